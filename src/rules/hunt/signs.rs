//! What the ground at a fork tells of each branch.

use super::trail::PlacedFork;
use super::{BranchId, Hunt, SiteState, deal_passage};
use crate::content::{Archetype, Dread, HuntLayout, HuntRules, Id, Side, Site};
use crate::grid::{Cell, Terrain};
use crate::levels::trail::PASSING;
use crate::rules::{Battle, Mission, Unit};

/// A branch is pointed at by the cell this far along it.
pub const POINTER: usize = 4;

/// The fork at which the squad has yet to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenFork {
    pub index: usize,
    pub at: Cell,
    pub branches: Vec<Signs>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signs {
    /// A cell near its start.
    pub towards: Cell,
    pub steps: i32,
    /// What walking it would raise.
    pub dread: Dread,
    /// What it leads through, as a place in the rules' list.
    pub passage: Option<usize>,
    pub has_water: bool,
    pub has_pack: bool,
    /// How many points of interest it passes.
    pub sites: usize,
    /// These two are empty unless the squad has a clue, or sharp eyes.
    pub monsters: Vec<Id<Archetype>>,
    pub site_kinds: Vec<Id<Site>>,
}

pub(super) struct SignReader<'a> {
    pub mission: &'a Mission,
    pub truth: &'a Battle,
    pub hunt: &'a Hunt,
    pub layout: &'a HuntLayout,
    pub rules: &'a HuntRules,
}

impl SignReader<'_> {
    pub fn read(&self, index: usize, placed: &PlacedFork) -> OpenFork {
        let branches = (0..placed.fork.branches.len()).map(|way| self.signs(placed, BranchId { fork: index, way }));
        OpenFork { index, at: placed.at, branches: branches.collect() }
    }

    fn signs(&self, placed: &PlacedFork, id: BranchId) -> Signs {
        let (board, branch) = (&self.truth.board, &placed.fork.branches[id.way]);
        let passes = |cells: &[Cell], at, radius| {
            cells.iter().any(|&it| board.distance(it, at) <= radius && board.clear_between(it, at))
        };
        let wakes =
            |unit: &&Unit| !self.mission.is_quarry(unit) && passes(&branch.cells, unit.at, self.rules.senses.notice);
        let woken: Vec<_> = self.truth.foes(Side::Squad).filter(wakes).collect();
        let is_called = |unit: &&Unit| woken.iter().any(|it| board.distance(it.at, unit.at) <= self.rules.senses.call);
        let pack = self.truth.foes(Side::Squad).filter(|unit| is_called(unit) && !self.mission.is_quarry(unit));
        let unspent = self.layout.sites.iter().zip(&self.hunt.sites).filter(|(_, state)| **state != SiteState::Spent);
        let beside = unspent.filter(|((_, at), _)| passes(&branch.cells, *at, PASSING));
        let sites: Vec<_> = beside.map(|((kind, _), _)| kind.id).collect();
        let (steps, printed) = (branch.cells.len() as i32, branch.trail.iter().map(Vec::len).sum::<usize>() as i32);
        let reads_more = self.reads_more();
        Signs {
            towards: branch.cells.iter().take(POINTER).next_back().copied().unwrap_or(placed.at),
            steps,
            dread: Dread(printed * self.rules.dread.trail_step.0 + (steps - printed).max(0) * self.rules.dread.step.0),
            passage: deal_passage(self.layout, self.rules, id),
            has_water: branch.cells.iter().any(|&cell| board.at(cell) == Terrain::Water),
            has_pack: !woken.is_empty(),
            sites: sites.len(),
            monsters: pack.filter(|_| reads_more).map(|unit| unit.identity.kind).collect(),
            site_kinds: if reads_more { sites } else { Vec::new() },
        }
    }

    fn reads_more(&self) -> bool {
        let is_sharp =
            |unit| self.rules.chase.as_ref().is_some_and(|it| self.mission.kind(unit).sight >= it.forks.sharp_sight);
        self.hunt.clues > 0 || self.truth.column().any(is_sharp)
    }
}
