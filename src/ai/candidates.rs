//! Every legal (cell, target) for one action that no veto removes.

use super::Score;
use super::facts::{Aimed, Tally};
use super::scoring::Table;
use super::sheet::{Row, Sheet};
use super::situation::{Situation, Spot};
use crate::content::{Ability, Action, Condition, Effect, Level, Targets};
use crate::grid::Points;
use crate::rules::{Command, Deed, Target, View};

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// Its place in the mode.
    pub action: usize,
    pub spot: Spot,
    pub deed: Deed,
    pub score: Score,
    /// The AP that it leaves.
    pub spare: i32,
    /// A summoner cannot retreat to the cell where its creature now stands.
    pub taken: Option<Spot>,
    /// The score, plus that of the best cell still within reach afterwards. [`Standing`](super::standing::Standing)
    /// works it out.
    pub total: Score,
}

/// What is known so far of the forecast that is the same from every cell clear of a target.
#[derive(Clone, Copy)]
enum Shared {
    Unknown,
    Refused,
    Tally(usize),
}

impl<'a> Situation<'a> {
    /// A sheet's rows as candidates, cell by cell and then target by target.
    pub fn candidates(&self, index: usize, action: &Action, sheet: &mut Sheet) -> impl Iterator<Item = Candidate> {
        let (id, ability) = (action.ability.id, self.view.ability(action.ability.id));
        let summons = ability.effects.iter().any(|effect| matches!(effect, Effect::Summon { .. }));
        let scores = sheet.score(&action.score, &action.times);
        let Sheet { rows, aims, tallies, .. } = &*sheet;
        rows.iter().zip(scores).map(move |(&Row { spot, aim, tally }, score)| {
            let Aimed { target, cell, .. } = aims[aim];
            let taken = summons.then(|| self.reach.index_of(cell)).flatten().filter(|&taken| taken != spot);
            let spare = tallies[tally].ap_left(self.move_ap(spot));
            Candidate { action: index, spot, deed: Deed { ability: id, target }, score, spare, taken, total: score }
        })
    }

    /// Best first. Among equals the shorter walk wins, then the earlier action, and then the order found.
    pub fn rank(&self, candidate: &Candidate) -> (std::cmp::Reverse<Score>, i32, usize) {
        (std::cmp::Reverse(candidate.total), self.move_ap(candidate.spot), candidate.action)
    }

    pub fn command(&self, spot: Spot, deed: Option<Deed>) -> Command {
        Command::Act { unit: self.actor.id, path: self.reach.route(spot), deed }
    }

    /// Fills `sheet` for an ability that is ready, and says whether it has any rows. Each veto is tried as soon as what
    /// it reads is known, so that the costly forecasts are few.
    pub(super) fn options(&self, action: &Action, sheet: &mut Sheet<'_, 'a>) -> bool {
        let (id, ability) = (action.ability.id, self.view.ability(action.ability.id));
        let vetoes = |stage| action.veto.iter().filter(move |condition| Stage::of(condition) == stage);
        let survives = |stage, sheet: &mut Sheet| {
            for condition in vetoes(stage) {
                let gone = sheet.holds(condition);
                sheet.remove_rows(&gone);
            }
            !sheet.rows.is_empty()
        };
        sheet.rows.clear();
        sheet.rows.push(Row::default());
        if !survives(Stage::Actor, sheet) {
            return false;
        }
        self.find_aims(ability, &mut sheet.aims);
        sheet.rows.clear();
        sheet.rows.extend((0..sheet.aims.len()).map(|aim| Row { spot: 0, aim, tally: 0 }));
        if !survives(Stage::Target, sheet) {
            return false;
        }
        for (place, row) in sheet.rows.iter().enumerate() {
            sheet.aims[place] = sheet.aims[row.aim];
        }
        sheet.aims.truncate(sheet.rows.len());

        let stops = self.stops(ability.ap.0).map(|spot| Row { spot, aim: 0, tally: 0 });
        sheet.rows.clear();
        sheet.rows.reserve(self.cells().len());
        stops.for_each(|row| sheet.rows.push(row));
        survives(Stage::Cell, sheet) && {
            self.forecast_all(Deed { ability: id, target: Target::User }, sheet);
            survives(Stage::Whole, sheet)
        }
    }

    /// Turns a sheet's cells into the legal pairs of a cell and an aim.
    fn forecast_all(&self, deed: Deed, sheet: &mut Sheet) {
        let (view, actor, ability) = (self.view, self.actor, self.view.ability(deed.ability));
        let Sheet { rows, aims, tallies, forecast, .. } = sheet;
        let (cells, clear) = (rows.len(), View::is_alike_beyond(ability).unwrap_or(i32::MAX));
        let mut shared = vec![Shared::Unknown; aims.len()];
        let mut centres = Points::of(view.board.grid(), aims, |aimed| aimed.cell);
        let own = aims.iter().position(|aimed| aimed.target == Target::User || aimed.target == Target::Unit(actor.id));
        tallies.clear();
        rows.reserve(2 * cells);
        for row in 0..cells {
            let (spot, from) = (rows[row].spot, self.cell(rows[row].spot));
            if let Some(own) = own {
                centres.set(own, from);
            }
            centres.each_within(from, ability.range, |aim, distance| {
                let (aimed, shared, is_own) = (&aims[aim], &mut shared[aim], Some(aim) == own);
                let centre = if is_own { from } else { aimed.cell };
                let mut known = if distance > clear { *shared } else { Shared::Unknown };
                let unit = aimed.unit.filter(|_| matches!(aimed.target, Target::Unit(_)));
                if matches!(known, Shared::Refused)
                    || !is_own && view.can_aim(actor, ability, from, centre, unit).is_err()
                {
                    return;
                }
                if matches!(known, Shared::Unknown) {
                    known = Shared::Refused;
                    if view.forecast_at(actor, from, Deed { target: aimed.target, ..deed }, centre, forecast).is_ok() {
                        known = Shared::Tally(tallies.len());
                        tallies.push(Tally::of(view, actor, ability, forecast));
                    }
                    *shared = if distance > clear { known } else { *shared };
                }
                if let Shared::Tally(tally) = known {
                    rows.push(Row { spot, aim, tally });
                }
            });
        }
        rows.drain(..cells);
    }

    /// Whatever suits the ability and might be within its range.
    fn find_aims(&self, ability: &Ability, aims: &mut Vec<Aimed<'a>>) {
        let (view, actor) = (self.view, self.actor);
        let far = ability.range + self.mover.farthest(actor.readiness.ap - ability.ap);
        let is_near = |cell| view.board.distance(actor.at, cell) <= far;
        aims.clear();
        match ability.target {
            Targets::User => aims.push(Aimed { target: Target::User, ..Aimed::at_unit(actor) }),
            Targets::Cell | Targets::FreeCell | Targets::Door => {
                let suits = |terrain| View::suits_terrain(ability.target, terrain);
                view.board.each_within(actor.at, far, suits, |cell| {
                    aims.push(Aimed { target: Target::Cell(cell), cell, unit: view.unit_at(cell) });
                });
            }
            _ => {
                let suited =
                    view.units().iter().filter(|unit| View::suits_unit(actor, ability, unit) && is_near(unit.at));
                aims.extend(suited.map(Aimed::at_unit));
            }
        }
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
