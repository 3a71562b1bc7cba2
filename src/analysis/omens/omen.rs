//! One monster's turn, and the other things that can hurt the squad.

use std::collections::BTreeSet;

use super::cost::Hurt;
use crate::content::{Ability, Content, HazardKind, Id};
use crate::grid::{Cell, Terrain};
use crate::rules::{Area, Battle, Cause, Event, Gait, Mission, Observation, UnitId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omen {
    pub unit: UnitId,
    /// Where it starts from.
    pub at: Cell,
    /// Its likeliest turn.
    pub actions: Vec<OmenAction>,
    /// Whom it would strike in that turn, or else whom it is making for.
    pub targets: Vec<UnitId>,
    /// Whom else it strikes, if its turn goes another way.
    pub others: Vec<UnitId>,
    /// What its turn takes from the squad, all together.
    pub hurt: Hurt,
    /// It would not live through its likeliest turn.
    pub dies: bool,
    pub certainty: Certainty,
    /// A Touched investigator sees it, so its whole plan may be shown.
    pub laid_bare: bool,
}

/// How much of a turn hangs on no die, and on nothing that the squad has not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    None,
    /// Which abilities it uses, and where it aims them.
    Abilities,
    /// Every step too.
    Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OmenAction {
    Move { to: Cell, gait: Gait },
    Use { ability: Id<Ability>, at: Cell },
}

/// Harm that comes outside any monster's own turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Peril {
    pub source: PerilSource,
    pub victims: Vec<UnitId>,
    /// It comes before any monster acts, and not after them all.
    pub is_early: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PerilSource {
    /// A delayed attack, a trigger, or the blow of a broken mind.
    Ability(Id<Ability>),
    Hazard(Id<HazardKind>),
    Captivity,
    Clock,
    /// A status, or a hunt's dread.
    Passive,
}

impl Omen {
    pub fn is_certain(&self) -> bool {
        self.certainty > Certainty::None
    }

    /// Each area that it would strike, with the cell that it would strike from. Anyone can read a line or a cone from
    /// how a monster stands, but a blast takes the Touched.
    pub fn areas(&self, view: &Observation) -> Vec<(Cell, BTreeSet<Cell>)> {
        let (mut from, mut areas) = (self.at, Vec::new());
        for omen_action in &self.actions {
            match *omen_action {
                OmenAction::Move { to, .. } if view.board.at(to) == Terrain::Uncharted => break,
                OmenAction::Move { to, .. } => from = to,
                OmenAction::Use { ability, at } => {
                    let ability = view.ability(ability);
                    if ability.shape.is_some() || self.laid_bare && (ability.has_area() || ability.delay.0 > 0) {
                        areas.push((
                            from,
                            Area::of(&view.board, ability, from, at).cells(&view.board).into_iter().collect(),
                        ));
                    }
                }
            }
        }
        areas
    }

    pub fn abilities(&self) -> impl Iterator<Item = Id<Ability>> {
        OmenAction::uses(&self.actions).map(|(ability, _)| ability)
    }

    pub fn attack(&self, content: &Content) -> Option<Id<Ability>> {
        self.abilities().find(|&id| content.abilities[id].is_attack())
    }
}

impl OmenAction {
    /// Each ability among `actions`, with the cell that it is aimed at.
    pub fn uses(actions: &[Self]) -> impl Iterator<Item = (Id<Ability>, Cell)> + Clone {
        actions.iter().filter_map(|action| match *action {
            Self::Use { ability, at } => Some((ability, at)),
            Self::Move { .. } => None,
        })
    }

    /// What `unit` does of its own will in these events.
    pub fn all_of(unit: UnitId, events: &[Event]) -> impl Iterator<Item = Self> {
        events.iter().filter_map(move |event| match *event {
            Event::Moved { unit: mover, to, gait } if mover == unit => Some(Self::Move { to, gait }),
            Event::Used { unit: user, ability, at } if user == unit => Some(Self::Use { ability, at }),
            _ => None,
        })
    }
}

/// What one monster has done so far, in one future.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TurnSoFar {
    pub actions: Vec<OmenAction>,
    pub struck: Vec<UnitId>,
    pub sought: Option<UnitId>,
}

impl TurnSoFar {
    /// `after` is the battle once these events have happened.
    pub fn note(&mut self, mission: &Mission, after: &Battle, unit: UnitId, events: &[Event]) {
        self.actions.extend(OmenAction::all_of(unit, events));
        for event in events {
            match *event {
                Event::Marked(ref attack) if attack.user == unit => {
                    for foe in after.foes(attack.side).filter(|foe| attack.would_catch(mission, foe, foe.at)) {
                        add_once(&mut self.struck, foe.id);
                    }
                }
                Event::HpChanged { unit: victim, cause, .. } | Event::SanityChanged { unit: victim, cause, .. }
                    if cause == Cause::Ability(unit) =>
                {
                    add_once(&mut self.struck, victim);
                }
                Event::Enthralled { unit: victim, until: Some(_) } => add_once(&mut self.struck, victim),
                Event::Shot { unit: shooter, target, .. } if shooter == unit => add_once(&mut self.struck, target),
                Event::Bound { unit: victim, bond: Some(bond) } if bond.captor == unit => {
                    add_once(&mut self.struck, victim);
                }
                _ => {}
            }
        }
        self.struck.retain(|&victim| victim != unit);
    }
}

impl Peril {
    /// `ability` is the last that was used, triggered or landed.
    pub(super) fn note(
        perils: &mut Vec<Self>,
        victim: UnitId,
        cause: Cause,
        ability: Option<Id<Ability>>,
        is_early: bool,
    ) {
        let source = match (cause, ability) {
            (Cause::Ability(_) | Cause::Crash | Cause::Pit | Cause::Spell, Some(id)) => PerilSource::Ability(id),
            (Cause::Hazard(kind), _) => PerilSource::Hazard(kind),
            (Cause::Captivity, _) => PerilSource::Captivity,
            (Cause::Clock, _) => PerilSource::Clock,
            (Cause::Ability(_) | Cause::Crash | Cause::Pit | Cause::Spell | Cause::Passive | Cause::Recovery, _) => {
                PerilSource::Passive
            }
        };
        match perils.iter_mut().find(|peril| (peril.source, peril.is_early) == (source, is_early)) {
            Some(peril) => add_once(&mut peril.victims, victim),
            None => perils.push(Self { source, victims: vec![victim], is_early }),
        }
    }
}

pub(super) fn add_once(units: &mut Vec<UnitId>, unit: UnitId) {
    if !units.contains(&unit) {
        units.push(unit);
    }
}
