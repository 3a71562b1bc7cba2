//! The orders for one unit that are worth a closer look: its brain's best, and the best use of everything else.

use std::cmp::Reverse;

use super::brain::{Skill, choose_mode, plain_action};
use super::candidates::Candidate;
use super::end_cells::EndCellScores;
use super::unit_context::{Spot, UnitContext};
use crate::content::{Action, Fact, Mode, Term};
use crate::rules::Command;

/// Each list is best first.
#[derive(Default)]
pub struct Shortlist {
    pub uses: Vec<Command>,
    pub moves: Vec<Command>,
}

impl UnitContext<'_, '_> {
    /// `actions` and `moves` say how many to take from the brain.
    pub(super) fn shortlist_orders(&self, skill: Skill, actions: usize, moves: usize) -> Shortlist {
        let mode = choose_mode(self, skill);
        let end_cells = EndCellScores::new(self, &mode.stand);
        let ranked = self.ranked(mode, &end_cells, &mode.actions);
        let mut chosen: Vec<Candidate> = Vec::new();
        for candidate in &ranked {
            if chosen.len() < actions && chosen.iter().all(|it| it.ability_use != candidate.ability_use) {
                chosen.push(*candidate);
            }
        }
        // The best of all is tried from a second cell too.
        let again = |it: &&Candidate| it.ability_use == ranked[0].ability_use;
        chosen.extend(ranked.iter().skip(1).find(again));
        for own in self.view.mission.abilities(self.actor) {
            if chosen.iter().all(|it| it.ability_use.ability != own.id) {
                let by_brain = ranked.iter().find(|it| it.ability_use.ability == own.id).copied();
                let action =
                    || plain_action(own, self.view.ability(own.id), self.view.content().expert.other_uses.clone());
                chosen.extend(by_brain.or_else(|| self.ranked(mode, &end_cells, &[action()]).first().copied()));
            }
        }
        Shortlist {
            uses: chosen.iter().map(|it| self.command(it.spot, Some(it.ability_use))).collect(),
            moves: self.varied_stops(mode, &end_cells, moves).into_iter().map(|it| self.command(it, None)).collect(),
        }
    }

    /// Those that score above zero.
    fn ranked(&self, mode: &Mode, end_cells: &EndCellScores, actions: &[Action]) -> Vec<Candidate> {
        let (mut table, mut candidates) = (self.table([]), Vec::new());
        for (index, action) in actions.iter().enumerate() {
            if self.view.ready(self.actor, action.ability.id).is_ok() && table.fill_promising(action) {
                candidates.extend(table.candidates_above(0, index, action));
            }
        }
        end_cells.total(self, &mode.stand, &mut candidates);
        candidates.sort_by_key(|candidate| self.rank(candidate));
        candidates
    }

    /// The brain's best few that are not side by side, then the farthest on, and then the least threatened.
    fn varied_stops(&self, mode: &Mode, end_cells: &EndCellScores, count: usize) -> Vec<Spot> {
        let mut stops: Vec<_> = self.safe_stops(0).collect();
        stops.sort_by_cached_key(|&spot| (Reverse(self.appeal(mode, spot, end_cells.at(spot))), self.move_ap(spot)));
        let mut chosen: Vec<Spot> = Vec::new();
        for &spot in stops.iter().filter(|&&spot| spot != 0) {
            let is_apart = |&other: &Spot| self.view.board.distance(self.cell(other), self.cell(spot)) > 1;
            if chosen.len() < count && chosen.iter().all(is_apart) {
                chosen.push(spot);
            }
        }
        let threats = [Term::Per(Fact::Danger, 1), Term::Per(Fact::MindDanger, 10)];
        let threats = self.table(0..self.cells().len()).score(&threats, &[]);
        let farthest = stops.iter().min_by_key(|&&spot| Reverse(self.guidance().tenths_gained(spot)));
        for &spot in farthest.into_iter().chain(stops.iter().min_by_key(|&&spot| threats[spot])) {
            if spot != 0 && !chosen.contains(&spot) {
                chosen.push(spot);
            }
        }
        chosen
    }
}
