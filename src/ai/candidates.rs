//! Every legal (cell, target) for one action that no veto removes.

use super::facts::{Aimed, Tally};
use super::scoring::Sheet;
use super::situation::{Situation, Spot};
use super::standing::Standing;
use super::{Score, scoring::Witness};
use crate::content::{Ability, Action, Condition, Effect, Level, Targets};
use crate::grid::Frame;
use crate::rules::{Command, Deed, Forecast, Target};

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub spot: Spot,
    pub deed: Deed,
    pub score: Score,
    /// The score, plus that of the best cell still within reach afterwards.
    pub total: Score,
}

impl<'a> Situation<'a> {
    /// Adds an action's candidates to `out`, cell by cell and then target by target.
    pub fn candidates(&self, action: &Action, standing: &mut Standing, witness: Witness, out: &mut Vec<Candidate>) {
        let Some(sheet) = self.options(action) else { return };
        let ability = self.view.ability(action.ability.id);
        let summons = ability.effects.iter().any(|effect| matches!(effect, Effect::Summon { .. }));
        for (row, score) in self.score(&action.score, &action.times, &sheet, witness).into_iter().enumerate() {
            let (spot, Aimed { target, cell, .. }) = (sheet.spots[row], sheet.aims[sheet.targets[row]]);
            // A summoner cannot retreat to the cell where its creature now stands.
            let taken = self.reach.index_of(cell).filter(|&taken| summons && taken != spot);
            let spare = self.ap_left(ability, spot) as usize;
            let total = score.saturating_add(standing.best_from(self, spot, spare, taken));
            out.push(Candidate { spot, deed: Deed { ability: action.ability.id, target }, score, total });
        }
    }

    /// Best first. Among equals the shorter walk wins, and then the order in which they were found.
    pub fn rank(&self, candidate: &Candidate) -> (std::cmp::Reverse<Score>, i32) {
        (std::cmp::Reverse(candidate.total), self.move_ap(candidate.spot))
    }

    pub fn command(&self, spot: Spot, deed: Option<Deed>) -> Command {
        Command::Act { unit: self.actor.id, path: self.reach.route(spot), deed }
    }

    /// Each veto is tried as soon as what it reads is known, so that the costly forecasts are few.
    pub(super) fn options(&self, action: &Action) -> Option<Sheet<'a>> {
        let (id, ability) = (action.ability.id, self.view.ability(action.ability.id));
        self.view.ready(self.actor, id).ok()?;
        let veto = |stage: Stage, sheet: &mut Sheet| {
            for condition in action.veto.iter().filter(|condition| Stage::of(condition) == stage) {
                sheet.remove_rows(&self.holds(condition, sheet));
            }
            (sheet.len() > 0).then_some(())
        };
        let mut cells = Sheet::of_cells(self.stops(ability.ap.0));
        veto(Stage::Actor, &mut cells)?;
        let mut targets = Sheet::of_targets(self.aims(ability, &cells.spots));
        veto(Stage::Target, &mut targets)?;
        veto(Stage::Cell, &mut cells)?;

        let (mut sheet, mut forecast) = (Sheet::default(), Forecast::default());
        for &spot in &cells.spots {
            for &index in &targets.targets {
                let aimed = &targets.aims[index];
                let deed = Deed { ability: id, target: aimed.target };
                let in_range = aimed.target == Target::User || self.target_distance(spot, aimed) <= ability.range;
                if in_range && self.view.forecast_into(self.actor, self.cell(spot), deed, &mut forecast).is_ok() {
                    sheet.spots.push(spot);
                    sheet.targets.push(index);
                    sheet.tallies.push(Tally::of(
                        self.view,
                        self.actor,
                        ability,
                        &forecast,
                        self.ap_left(ability, spot),
                    ));
                }
            }
        }
        sheet.aims = targets.aims;
        veto(Stage::Whole, &mut sheet)?;
        Some(sheet)
    }

    fn aims(&self, ability: &Ability, spots: &[Spot]) -> Vec<Aimed<'a>> {
        let view = self.view;
        let suits = |aimed: &Aimed| view.suits(self.actor, ability, aimed.target);
        match ability.target {
            Targets::User => vec![Aimed { target: Target::User, ..Aimed::at_unit(self.actor) }],
            Targets::Cell | Targets::FreeCell | Targets::Door => {
                let cells =
                    Frame::around(&view.board, spots.iter().map(|&spot| self.cell(spot)), ability.range).cells();
                cells
                    .map(|cell| Aimed { target: Target::Cell(cell), cell, unit: view.unit_at(cell) })
                    .filter(suits)
                    .collect()
            }
            _ => view.units().iter().map(Aimed::at_unit).filter(suits).collect(),
        }
    }

    fn ap_left(&self, ability: &Ability, spot: Spot) -> i32 {
        if ability.ends_turn { 0 } else { self.actor.readiness.ap.0 - self.move_ap(spot) - ability.ap.0 }
    }
}

/// How much must be known before a condition can be tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Actor,
    Cell,
    Target,
    Whole,
}

impl Stage {
    fn of(condition: &Condition) -> Self {
        match condition {
            Condition::Above(fact, _) | Condition::Below(fact, _) => match fact.level() {
                Level::Actor => Self::Actor,
                Level::Cell => Self::Cell,
                Level::Target => Self::Target,
                Level::CellAndTarget | Level::Forecast => Self::Whole,
            },
            Condition::Not(inner) => Self::of(inner),
            Condition::Any(options) => {
                options.iter().map(Self::of).fold(Self::Actor, |so_far, next| match (so_far, next) {
                    (Self::Actor, stage) | (stage, Self::Actor) => stage,
                    _ if so_far == next => next,
                    _ => Self::Whole,
                })
            }
        }
    }
}
