//! What a hunt adds to a battle's state, and what the squad knows of it. `interpreter::hunt` holds its rules.

mod escape;
mod known;
mod offers;
mod passages;
mod route;
mod signs;
mod trail;

pub use known::Find;
pub(super) use known::KnownTrail;
pub(super) use passages::deal_passage;
pub use route::Leg;
pub(super) use signs::POINTER;
pub use signs::{OpenFork, Signs};
pub use trail::{BranchId, Mark, WholeTrail};

use std::sync::Arc;

use super::{Battle, UnitId};
use crate::content::{Dread, Hp, HuntLayout, Round, Side};
use crate::grid::Cell;
use crate::levels::FlightTrail;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunt {
    pub pace: Pace,
    pub dread: Dread,
    /// How many of dread's stages have come.
    pub thresholds_reached: usize,
    /// How many of the trail's marks are behind the squad.
    pub passed: usize,
    /// In the order of the scene's list.
    pub sites: Vec<SiteState>,
    pub clues: usize,
    pub spoils: i32,
    /// The last round in which the two sides had to do with each other.
    pub last_noticed: Round,
    /// `None` if the prey only waits in its lair.
    pub phase: Option<PreyPhase>,
    /// At most one for each fork.
    pub taken: Vec<BranchId>,
    /// The forks at which the squad has come through a passage.
    pub crossed: Vec<usize>,
    /// The trail that the prey laid as it fled. It is left out of an observation.
    pub flight: Option<Arc<FlightTrail>>,
    /// What the prey has regained since it fled.
    pub mended: Hp,
}

/// How far the chase has come. The squad is told of each change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PreyPhase {
    Ahead,
    Glimpsed,
    Heard,
    Met,
    /// It will break away as its turn begins, unless it is cut off.
    Bolting,
    Fled,
    AtLair,
    CutOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The squad moves as one, with no turns and no AP.
    Travel,
    Fight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteState {
    Unseen,
    Found,
    Spent,
}

/// Where the squad is told to travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Trail,
    Cell(Cell),
    /// Down this branch of the fork that the squad has reached, and on along the trail.
    Branch(usize),
    /// Round the sleeping pack that lies across the trail, and back onto it.
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HuntEvent {
    /// Turns begin, with this side's.
    Contact(Side),
    /// Turns end. The next fight begins with this round.
    Lull(Round),
    Noticed(Round),
    Alerted {
        unit: UnitId,
        aware: bool,
    },
    Dread(Dread),
    ThresholdReached {
        index: usize,
    },
    Followed {
        passed: usize,
    },
    TrailLost,
    Found {
        site: usize,
    },
    Chose {
        site: usize,
        choice: usize,
    },
    Learnt {
        clue: usize,
    },
    Spoils(i32),
    /// The squad has come to a fork.
    Forked {
        fork: usize,
    },
    Took(BranchId),
    /// The squad has come through a passage, which is given by its place in the rules' list.
    Crossed {
        fork: usize,
        passage: usize,
    },
    /// The squad has stopped short of ground that would wake something.
    Halted,
    WentRound,
    /// The squad has walked into a sleeping pack that it knew of.
    Blundered,
    /// The squad has set on a sleeping pack.
    Ambushed,
    Phase(PreyPhase),
    /// What the prey has regained in all.
    Mended(Hp),
}

impl Hunt {
    pub(super) fn new(layout: &HuntLayout) -> Self {
        let sites = vec![SiteState::Unseen; layout.sites.len()];
        Self {
            pace: Pace::Travel,
            dread: Dread::ZERO,
            thresholds_reached: 0,
            passed: 0,
            sites,
            clues: 0,
            spoils: 0,
            last_noticed: Round::ZERO,
            phase: layout.lair.map(|_| PreyPhase::Ahead),
            taken: Vec::new(),
            crossed: Vec::new(),
            flight: None,
            mended: Hp::ZERO,
        }
    }

    /// Whether the squad follows the prints on this mark.
    pub fn follows(&self, mark: &Mark) -> bool {
        mark.branch.is_none_or(|branch| self.taken.contains(&branch))
    }
}

impl Battle {
    pub fn is_travelling(&self) -> bool {
        self.hunt.as_ref().is_some_and(|hunt| hunt.pace == Pace::Travel)
    }

    /// Like the rest of [`Battle::apply`], it holds no rule.
    pub(super) fn apply_to_hunt(&mut self, event: HuntEvent) -> Option<()> {
        let hunt = self.hunt.as_mut()?;
        match event {
            HuntEvent::Contact(_) => hunt.pace = Pace::Fight,
            HuntEvent::Lull(round) => {
                (hunt.pace, self.turn.round, self.turn.side) = (Pace::Travel, round, Side::Squad);
                self.turn.opened.clear();
            }
            HuntEvent::Noticed(round) => hunt.last_noticed = round,
            HuntEvent::Alerted { unit, aware } => self.unit_mut(unit)?.readiness.unaware = !aware,
            HuntEvent::Dread(dread) => hunt.dread = dread,
            HuntEvent::ThresholdReached { index } => hunt.thresholds_reached = index + 1,
            HuntEvent::Followed { passed } => hunt.passed = passed,
            HuntEvent::TrailLost
            | HuntEvent::Forked { .. }
            | HuntEvent::Halted
            | HuntEvent::WentRound
            | HuntEvent::Blundered
            | HuntEvent::Ambushed => {}
            HuntEvent::Took(branch) => {
                hunt.taken.retain(|old| old.fork != branch.fork);
                hunt.taken.push(branch);
            }
            HuntEvent::Crossed { fork, .. } => hunt.crossed.push(fork),
            HuntEvent::Phase(phase) => hunt.phase = Some(phase),
            HuntEvent::Mended(hp) => hunt.mended = hp,
            HuntEvent::Found { site } => *hunt.sites.get_mut(site)? = SiteState::Found,
            HuntEvent::Chose { site, .. } => *hunt.sites.get_mut(site)? = SiteState::Spent,
            HuntEvent::Learnt { clue } => hunt.clues = clue + 1,
            HuntEvent::Spoils(spoils) => hunt.spoils = spoils,
        }
        Some(())
    }
}
