//! A hunt's ways and episodes, gathered from its events for the ending.

use super::hunt_choices::{length_in_words, names};
use crate::content::Side;
use crate::grid::Cell;
use crate::rules::{Battle, Event, Gait, HuntEvent, Mission, PreyPhase, Track, WholeTrail};

#[derive(Clone, Debug, Default)]
pub struct HuntAccount {
    /// Each cell that the leader marched onto.
    pub way: Vec<Cell>,
    pub episodes: Vec<Episode>,
}

/// A choice or a fight, and what changed while it lasted. A fight on a branch counts for the fight alone.
#[derive(Clone, Debug)]
pub struct Episode {
    pub at: Cell,
    pub text: String,
    pub dread: i32,
    /// Over the whole squad.
    pub hp: i32,
    pub sanity: i32,
    lasts: Lasts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lasts {
    /// Until more than this many marks are behind the squad.
    Branch(usize),
    UntilOnTrail,
    UntilMarching,
    Fight,
    Over,
}

impl Episode {
    /// Such as "+40 dread, −7 HP".
    pub fn cost(&self) -> String {
        let parts = [(self.dread, "dread"), (self.hp, "HP"), (self.sanity, "sanity")];
        let changed = parts.into_iter().filter(|&(by, _)| by != 0);
        let words: Vec<_> =
            changed.map(|(by, what)| format!("{}{} {what}", if by > 0 { '+' } else { '−' }, by.abs())).collect();
        if words.is_empty() { "no cost".to_owned() } else { words.join(", ") }
    }
}

impl HuntAccount {
    /// `battle` is the state that the event is about to be applied to.
    pub fn note(&mut self, mission: &Mission, battle: &Battle, event: &Event) {
        let Some(hunt) = &battle.hunt else { return };
        let investigator = |id| battle.unit(id).filter(|unit| unit.is_investigator());
        match *event {
            Event::Moved { unit, to, gait: Gait::March } if battle.column().next().is_some_and(|it| it.id == unit) => {
                self.way.push(to);
                self.close(|lasts| lasts == Lasts::UntilMarching);
            }
            Event::HpChanged { unit, hp, .. } => {
                self.charge(|episode| episode.hp += investigator(unit).map_or(0, |it| hp.0 - it.body.hp.0));
            }
            Event::SanityChanged { unit, sanity, .. } => {
                self.charge(|episode| episode.sanity += investigator(unit).map_or(0, |it| sanity.0 - it.sanity().0));
            }
            Event::Hunt(HuntEvent::Dread(dread)) => self.charge(|episode| episode.dread += dread.0 - hunt.dread.0),
            Event::Hunt(HuntEvent::Followed { passed }) => {
                self.close(|lasts| lasts == Lasts::UntilOnTrail || matches!(lasts, Lasts::Branch(end) if passed > end));
            }
            Event::Hunt(HuntEvent::Lull(_)) => self.close(|lasts| lasts == Lasts::Fight),
            Event::Hunt(event) => {
                if let Some(((text, lasts), leader)) = self.begun_by(mission, battle, event).zip(battle.column().next())
                {
                    self.close(|old| {
                        old == Lasts::UntilMarching || std::mem::discriminant(&old) == std::mem::discriminant(&lasts)
                    });
                    self.episodes.push(Episode { at: leader.at, text, dread: 0, hp: 0, sanity: 0, lasts });
                }
            }
            _ => {}
        }
    }

    fn begun_by(&self, mission: &Mission, battle: &Battle, event: HuntEvent) -> Option<(String, Lasts)> {
        let ((layout, rules), hunt) = mission.hunt().zip(battle.hunt.as_ref())?;
        let prey = &mission.quarry_kind()?.name;
        let is_near = |at| battle.column().any(|unit| battle.board.distance(unit.at, at) <= rules.senses.near);
        let pack = |is_asleep: bool| {
            let near = battle.foes(Side::Squad).filter(|it| is_near(it.at) && it.readiness.unaware == is_asleep);
            let known = near.filter(|it| !is_asleep || it.track != Track::Unknown);
            names(&mission.content, known.map(|it| it.identity.kind))
        };
        let fight = |text: String| Some((text, Lasts::Fight));
        match event {
            HuntEvent::Took(branch) => {
                let whole = WholeTrail::of(layout, hunt);
                let placed = whole.forks.get(branch.fork)?;
                let length = length_in_words(placed.fork.branches.iter().map(|it| it.cells.len()), branch.way);
                Some((format!("Took {length}"), Lasts::Branch(placed.marks.end)))
            }
            HuntEvent::Crossed { passage, .. } => Some((mission.passage(passage)?.name.clone(), Lasts::UntilMarching)),
            HuntEvent::Chose { site, choice } => {
                let site = &mission.content.sites[layout.sites.get(site)?.0.id];
                Some((format!("{}: {}", site.name, site.choices.get(choice)?.label), Lasts::UntilMarching))
            }
            HuntEvent::WentRound => Some((format!("Went round {}", pack(true)), Lasts::UntilOnTrail)),
            HuntEvent::Ambushed => fight(format!("Ambushed {}", pack(true))),
            HuntEvent::Blundered => fight(format!("Walked into {}", pack(true))),
            HuntEvent::Phase(PreyPhase::Met) => fight(format!("Met the {prey}")),
            HuntEvent::Phase(PreyPhase::CutOff) => fight(format!("Cut the {prey} off")),
            HuntEvent::Phase(PreyPhase::AtLair) => fight(format!("At the lair: it had mended {} HP", hunt.mended)),
            HuntEvent::Contact(_) if self.episodes.iter().all(|it| it.lasts != Lasts::Fight) => {
                let is_anyone_awake = battle.foes(Side::Squad).any(|it| is_near(it.at) && !it.readiness.unaware);
                fight(if is_anyone_awake { format!("Fought {}", pack(false)) } else { "Took turns".to_owned() })
            }
            _ => None,
        }
    }

    /// The latest episode that still lasts bears it.
    fn charge(&mut self, change: impl FnOnce(&mut Episode)) {
        if let Some(episode) = self.episodes.iter_mut().rfind(|episode| episode.lasts != Lasts::Over) {
            change(episode);
        }
    }

    fn close(&mut self, is_over: impl Fn(Lasts) -> bool) {
        for episode in self.episodes.iter_mut().filter(|episode| is_over(episode.lasts)) {
            episode.lasts = Lasts::Over;
        }
    }
}
