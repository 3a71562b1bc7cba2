//! One decision for one unit.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::brain::{Skill, choose_mode};
use super::candidates::Candidate;
use super::end_cells::EndCellScores;
use super::side_context::SideContext;
use super::unit_context::{Spot, UnitContext};
use super::{Decision, Score};
use crate::content::{Ability, Ap, Approach, Id, Mode, Pick, Side};
use crate::rules::{Command, Target, Unit, UnitId};

pub(super) struct Plan {
    pub unit: UnitId,
    pub decision: Decision,
    pub urgency: Urgency,
}

/// Which of a squad's plans to carry out first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
    Nothing,
    /// An ability that ends the turn waits until the others have shown what they can.
    Closing(Score),
    Moving(Score),
    Acting(Score),
}

/// A decision under way. Its actions are scored one at a time, the most promising first, and the cells last of all, so
/// that it can be dropped as soon as another is known to be more urgent.
pub(super) struct Draft<'s, 'a> {
    context: UnitContext<'s, 'a>,
    skill: Skill,
    /// The actions that are still to be scored, by place in the mode, each with the most that it could come to. The most
    /// urgent is last.
    unscored: SmallVec<[(Urgency, usize); 8]>,
    /// Those that score above zero.
    candidates: Vec<Candidate>,
    /// The most urgent that a move or any of the candidates could be.
    highest: Urgency,
}

impl<'s, 'a> Draft<'s, 'a> {
    pub(super) fn new(side: &'s SideContext<'a>, actor: &'s Unit, skill: Skill) -> Self {
        let (context, mut unscored) = (UnitContext::with(side, side.choices(actor)), SmallVec::new());
        for (index, action) in choose_mode(&context, skill).actions.iter().enumerate() {
            if side.view.ready(actor, action.ability.id).is_ok()
                && let most @ 1.. = context.most_for(action)
            {
                unscored.push((context.urgency(action.ability.id, most), index));
            }
        }
        unscored.sort_unstable();
        Self { context, skill, unscored, candidates: Vec::new(), highest: Urgency::Moving(Score::MAX) }
    }

    /// The decision will be no more urgent than this.
    pub(super) fn ceiling(&self) -> Urgency {
        self.unscored.last().map_or(self.highest, |&(most, _)| most.max(self.highest))
    }

    /// Scores the action that the ceiling rests on, and says whether there was one.
    pub(super) fn tighten(&mut self) -> bool {
        let is_loose = self.ceiling() > self.highest;
        if is_loose {
            self.score_next_action();
        }
        is_loose
    }

    fn score_next_action(&mut self) {
        let Self { context, skill, unscored, candidates, highest } = self;
        let Some((_, index)) = unscored.pop() else { return };
        let (action, first) = (&choose_mode(context, *skill).actions[index], candidates.len());
        let (mut table, spare) = (context.table([]), &mut context.side.spare_lists.borrow_mut());
        table.swap_lists(spare);
        if table.fill_promising(action) {
            candidates.reserve(table.rows.len());
            candidates.extend(table.candidates_above(0, index, action).filter(|it| it.is_preferred));
        }
        table.swap_lists(spare);
        if let Some(best) = candidates[first..].iter().map(|it| it.score).max() {
            *highest = context.urgency(action.ability.id, best).max(*highest);
        }
    }

    pub(super) fn decide(mut self) -> Plan {
        while !self.unscored.is_empty() {
            self.score_next_action();
        }
        let Self { context, skill, candidates, .. } = self;
        let mode = choose_mode(&context, skill);
        if context.actor.readiness.ap == Ap::ZERO {
            return context.finish(mode);
        }
        let end_cells = EndCellScores::new(&context, &mode.stand);
        let acting = context.act(mode, &end_cells, candidates).and_then(|plan| context.through_doors(plan));
        let moving = || context.through_doors(context.relocate(mode, &end_cells)?);
        acting.or_else(moving).unwrap_or_else(|| context.finish(mode))
    }
}

impl UnitContext<'_, '_> {
    pub(super) fn finish(&self, mode: &Mode) -> Plan {
        let (unit, hiding) = (self.actor.id, mode.hiding || matches!(mode.approach, Approach::Away(_)));
        Plan { unit, decision: Command::Finish { unit, hiding }.into(), urgency: Urgency::Nothing }
    }

    /// `None` if the door routine lets none of its options through.
    pub(super) fn through_doors(&self, mut plan: Plan) -> Option<Plan> {
        let options = plan.decision.options.into_iter().filter_map(|command| self.by_door_routine(command));
        plan.decision.options = options.collect();
        Some(plan).filter(|plan| !plan.decision.options.is_empty())
    }

    fn act(&self, mode: &Mode, end_cells: &EndCellScores, mut candidates: Vec<Candidate>) -> Option<Plan> {
        // Moving without acting always competes, so no trifle is worth giving up a good cell.
        let by_moving = end_cells.best_anywhere();

        end_cells.total(self, &mode.stand, &mut candidates);
        candidates.retain(|candidate| candidate.total >= by_moving);
        let best = *candidates.iter().min_by_key(|candidate| self.rank(candidate))?;
        let good_enough = self.threshold(mode.pick, best.total);
        let chosen = good_enough.map_or_else(|| vec![best], |threshold| self.best_of_each_use(candidates, threshold));
        let options =
            chosen.iter().map(|candidate| self.command(candidate.spot, Some(candidate.ability_use))).collect();
        let urgency = self.urgency(best.ability_use.ability, best.score);
        let sought = if let Target::Unit(unit) = best.ability_use.target { Some(unit) } else { None };
        Some(Plan { unit: self.actor.id, decision: Decision { options, sought }, urgency })
    }

    fn urgency(&self, ability: Id<Ability>, score: Score) -> Urgency {
        if self.view.ability(ability).ends_turn { Urgency::Closing(score) } else { Urgency::Acting(score) }
    }

    /// The total that an option needs to be picked at random, or `None` if the best is simply taken.
    pub(super) fn threshold(&self, pick: Pick, best: Score) -> Option<Score> {
        let handicap = self.view.content().tuning.handicap(self.view.mission.difficulty);
        let slack = Score::from(if self.actor.side() == Side::Monsters { handicap.slack } else { 0 });
        match pick {
            Pick::Within(points) => Some(best - Score::from(points) - slack),
            Pick::AtLeast(points) if best >= points.into() => Some(Score::from(points) - slack),
            Pick::Best | Pick::AtLeast(_) => (slack > 0).then(|| best - slack),
        }
    }

    /// Only the best cell for each ability and target, or an ability with many cells would crowd out the rest.
    fn best_of_each_use(&self, mut candidates: Vec<Candidate>, threshold: Score) -> Vec<Candidate> {
        candidates.retain(|candidate| candidate.total >= threshold);
        candidates.sort_by_key(|candidate| self.rank(candidate));
        let mut listed = std::collections::BTreeSet::new();
        candidates
            .retain(|candidate| listed.insert((candidate.ability_use.ability.index(), candidate.ability_use.target)));
        candidates
    }

    /// A spot's `stand` score and the steps gained there, in tenths of a point.
    pub(super) fn appeal(&self, mode: &Mode, spot: Spot, stand: Score) -> Score {
        10 * stand + Score::from(mode.pace) * Score::from(self.guidance().tenths_gained(spot))
    }

    /// Goes to the best cell by `stand` and by the steps gained, if that beats staying.
    pub(super) fn relocate(&self, mode: &Mode, end_cells: &EndCellScores) -> Option<Plan> {
        let guidance = self.guidance();
        let tenths = |spot| self.appeal(mode, spot, end_cells.at(spot));
        let best = self.safe_stops(0).min_by_key(|&spot| (Reverse(tenths(spot)), self.reach.nodes()[spot].total))?;
        let gain = tenths(best) - tenths(0);
        (gain > 0).then(|| Plan {
            unit: self.actor.id,
            decision: Decision {
                options: vec![self.command(best, None)],
                sought: guidance.sought_from(self, self.cell(best)),
            },
            urgency: Urgency::Moving(gain),
        })
    }
}
