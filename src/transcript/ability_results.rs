//! What one unit brings about with one ability, gathered so that a sentence can tell it all.

use crate::content::{Ability, Id};
use crate::narration::listed;
use crate::rules::{Battle, Cause, Event, Exit, ShotResult, UnitId};

pub(super) struct AbilityResults {
    pub user: UnitId,
    pub ability: Id<Ability>,
    /// Whether its use is still to be told, should nothing come of it.
    pub is_news: bool,
    is_grazing: bool,
    consequences: Vec<Consequence>,
}

struct Consequence {
    victim: UnitId,
    kind: Kind,
    amount: i32,
    times: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Miss,
    Graze,
    Hit,
    Kill,
    Heal,
    Dread,
    Calm,
}

impl AbilityResults {
    pub fn new(user: UnitId, ability: Id<Ability>, is_news: bool) -> Self {
        Self { user, ability, is_news, is_grazing: false, consequences: Vec::new() }
    }

    /// `None` unless the event is one of its results.
    pub fn add(&mut self, battle: &Battle, event: &Event) -> Option<()> {
        let (victim, kind, amount) = match *event {
            Event::Shot { target, result: ShotResult::Miss, .. } => (target, Kind::Miss, 0),
            Event::Shot { result, .. } => {
                self.is_grazing = result == ShotResult::Graze;
                return Some(());
            }
            Event::HpChanged { unit, hp, cause: Cause::Ability(by) } if by == self.user => {
                match hp.0 - battle.unit(unit)?.body.hp.0 {
                    gain @ 1.. => (unit, Kind::Heal, gain),
                    loss => (unit, if self.is_grazing { Kind::Graze } else { Kind::Hit }, -loss),
                }
            }
            Event::SanityChanged { unit, sanity, cause: Cause::Ability(by) } if by == self.user => {
                let gain = sanity.0 - battle.unit(unit)?.sanity().0;
                (unit, if gain > 0 { Kind::Calm } else { Kind::Dread }, gain.abs())
            }
            Event::Removed { unit, exit: Exit::Killed }
                if self.consequences.iter().any(|consequence| consequence.victim == unit) =>
            {
                self.consequences.retain(|consequence| consequence.victim != unit);
                (unit, Kind::Kill, 0)
            }
            // Told by the death that caused it.
            Event::Bound { unit, bond: None }
                if battle.unit(battle.unit(unit)?.bond?.captor)?.body.hp.0 == 0 && !self.consequences.is_empty() =>
            {
                return Some(());
            }
            _ => return None,
        };
        match self.consequences.iter_mut().find(|consequence| (consequence.victim, consequence.kind) == (victim, kind))
        {
            Some(consequence) => {
                (consequence.amount, consequence.times) =
                    (consequence.amount.saturating_add(amount), consequence.times + 1);
            }
            None => self.consequences.push(Consequence { victim, kind, amount, times: 1 }),
        }
        Some(())
    }

    /// "hits the Veteran twice for 6 and kills the Detective", if anything has come of it since the last call.
    pub fn take_results(&mut self, name: &dyn Fn(UnitId) -> String) -> Option<String> {
        let consequences =
            Some(std::mem::take(&mut self.consequences)).filter(|consequences| !consequences.is_empty())?;
        let clauses =
            consequences.chunk_by(|a, b| (a.kind, a.amount, a.times) == (b.kind, b.amount, b.times)).map(|alike| {
                let Consequence { kind, amount, times, .. } = alike[0];
                let whom = listed(&alike.iter().map(|consequence| name(consequence.victim)).collect::<Vec<_>>());
                let each = if alike.len() > 1 { " each" } else { "" };
                let often = match times {
                    1 => String::new(),
                    2 => " twice".to_owned(),
                    _ => format!(" {times} times"),
                };
                match kind {
                    Kind::Miss => format!("misses {whom}{often}"),
                    Kind::Kill => format!("kills {whom}"),
                    _ if amount == 0 => format!("does {whom} no harm"),
                    Kind::Graze => format!("grazes {whom}{often} for {amount}{each}"),
                    Kind::Hit => format!("hits {whom}{often} for {amount}{each}"),
                    Kind::Heal => format!("heals {whom} for {amount}{each}"),
                    Kind::Dread => format!("shakes {whom} for {amount} sanity{each}"),
                    Kind::Calm => format!("steadies {whom} for {amount} sanity{each}"),
                }
            });
        Some(listed(&clauses.collect::<Vec<_>>()))
    }
}
