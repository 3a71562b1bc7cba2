//! Terms and facts, for one candidate at a time.

use super::Planner;
use super::ground::{self, Place, in_sight, sees};
use crate::ai::Score;
use crate::ai::facts::{Aimed, FAR, ForecastTotals};
use crate::ai::threat::{attacks, extent, force};
use crate::content::{Condition, Fact, FactScope, Term, Who};
use crate::grid::{Cell, CellMask, Terrain};
use crate::rules::{Mover, Unit};

pub struct Choice<'a> {
    pub place: usize,
    pub act: Option<(Aimed<'a>, ForecastTotals)>,
}

impl Choice<'_> {
    pub fn at(place: usize) -> Self {
        Self { place, act: None }
    }
}

/// What one of a foe's attacks could do to whoever is on a cell.
struct Blow {
    /// In tenths.
    harm: i32,
    dread: i32,
    is_area: bool,
}

impl Planner<'_> {
    pub fn score(&self, terms: &[Term], times: &[Term], choice: &Choice) -> Score {
        let sum = terms.iter().map(|term| self.points(term, choice)).sum();
        let scale = |sum: Score, term| if sum > 0 { sum.saturating_mul(self.points(term, choice)) / 100 } else { sum };
        times.iter().fold(sum, scale)
    }

    pub fn holds(&self, condition: &Condition, choice: &Choice) -> bool {
        match condition {
            Condition::Above(fact, bound) => self.fact(fact, choice) > *bound,
            Condition::Below(fact, bound) => self.fact(fact, choice) < *bound,
            Condition::Not(inner) => !self.holds(inner, choice),
            Condition::Any(options) => options.iter().any(|option| self.holds(option, choice)),
        }
    }

    fn points(&self, term: &Term, choice: &Choice) -> Score {
        match term {
            Term::Flat(points) => Score::from(*points),
            Term::Per(fact, points) => Score::from(self.fact(fact, choice)) * Score::from(*points),
            Term::If(fact, yes, no) => Score::from(if self.fact(fact, choice) == 0 { *no } else { *yes }),
            Term::Curve(fact, curve) => {
                let (x, points) = (Score::from(self.fact(fact, choice)), &curve.points);
                let [mut before, last] = [points[0], points[points.len() - 1]].map(|(x, y)| (x.into(), y.into()));
                for (x1, y1) in points.iter().map(|&(x, y)| (Score::from(x), Score::from(y))) {
                    let (x0, y0): (Score, Score) = std::mem::replace(&mut before, (x1, y1));
                    if x < x1 {
                        return if x0 == x1 { y0 } else { (y0 * (x1 - x) + y1 * (x - x0)) / (x1 - x0) };
                    }
                }
                last.1
            }
            Term::Scaled(term, percent) => {
                let most = Score::from(i32::MAX);
                (self.points(term, choice).saturating_mul(self.points(percent, choice)) / 100).clamp(-most, most)
            }
        }
    }

    fn fact(&self, fact: &Fact, choice: &Choice) -> i32 {
        let over_foes = |fact| self.shared.foes().map(move |foe| self.about(fact, 0, &Aimed::at_unit(foe)));
        let act = || choice.act.as_ref().expect("the data's checks allow it only in an action");
        match (fact, fact.scope()) {
            (Fact::Most(fact), _) => over_foes(fact).max().unwrap_or(0),
            (Fact::Least(fact), _) => over_foes(fact).min().unwrap_or(FAR),
            (Fact::ApLeft, _) => act().1.ap_left(self.places[choice.place].total.cost),
            (_, FactScope::Actor) => self.shared.actor_fact(fact),
            (_, FactScope::Cell) => self.cell_fact(fact, choice.place),
            (_, FactScope::Target | FactScope::CellAndTarget) => self.about(fact, choice.place, &act().0),
            (_, FactScope::Forecast) => ForecastTotals::reader(fact)(&act().1),
        }
    }

    /// A fact about a target.
    pub fn about(&self, fact: &Fact, place: usize, aimed: &Aimed) -> i32 {
        let board = &self.view.board;
        let is = |unit: &Unit| aimed.target == crate::rules::Target::Unit(unit.id);
        match fact {
            Fact::TargetDistance if is(self.actor) => 0,
            Fact::TargetDistance => board.distance(self.places[place].cell, aimed.cell),
            Fact::CountNearTarget(who, radius) => {
                count(self.shared.members(who).filter(|it| !is(it) && board.distance(aimed.cell, it.at) <= *radius))
            }
            Fact::TargetDanger => {
                let foe = self.foe_places().iter().find(|(foe, _)| aimed.unit.is_some_and(|unit| unit.id == foe.id));
                foe.map_or(0, |(foe, places)| self.worst(foe, places))
            }
            _ => self.shared.foe_fact(fact, aimed),
        }
    }

    fn cell_fact(&self, fact: &Fact, place: usize) -> i32 {
        let (view, board, cell) = (self.view, &*self.view.board, self.places[place].cell);
        let (grid, foes) = (board.grid(), self.shared.foes());
        let distance = |unit: &Unit| board.distance(cell, unit.at);
        let nearest = |who| self.shared.members(who).map(distance).min().unwrap_or(FAR);
        let watchers = foes.clone().filter(|foe| foe.keeps_watch() && sees(board, foe.at, cell, view.kind(foe).sight));
        let hazard = |cell| view.hazard_at(cell).map_or(0, |hazard| hazard.harm.0 + hazard.dread.0);
        let danger = |loss: fn(Blow) -> i32| {
            let worst = |(foe, places): &(&Unit, Vec<Place>)| {
                self.blows(foe, places, cell).into_iter().flatten().map(loss).max()
            };
            self.foe_places().iter().filter_map(worst).fold(0, i32::saturating_add)
        };
        match fact {
            Fact::MoveAp => self.places[place].total.cost,
            Fact::Progress => self.guidance().0[place] / 10,
            Fact::InCover => foes.min_by_key(|foe| distance(foe)).is_some_and(|foe| self.shields(cell, foe.at)).into(),
            Fact::InWater => (board.at(cell) == Terrain::Water).into(),
            Fact::InDoorway => {
                let walled = |side| [side, grid.beyond(side, cell)].iter().all(|&at| board.at(at) == Terrain::Wall);
                let is_gap = grid.neighbours(cell).any(|side| grid.corner(cell, side).is_none() && walled(side));
                (is_gap || matches!(board.at(cell), Terrain::Door(_))).into()
            }
            Fact::NearestFoeDistance => nearest(&Who::Foes),
            Fact::Distance(who) => nearest(who),
            Fact::Count(who, radius) => count(self.shared.members(who).filter(|unit| distance(unit) <= *radius)),
            Fact::InSight(who, radius) => {
                count(self.shared.members(who).filter(|it| sees(board, cell, it.at, *radius)))
            }
            Fact::Watchers => count(watchers),
            Fact::Flankers => count(watchers.filter(|foe| !self.shields(cell, foe.at))),
            Fact::Danger => danger(|blow| blow.harm),
            Fact::MindDanger => danger(|blow| blow.dread),
            Fact::Openness(radius) => count(in_sight(board, cell, *radius).filter(|&at| !board.at(at).blocks_sight())),
            Fact::HazardHere => hazard(cell),
            Fact::HazardOnPath => self.route(place).into_iter().map(hazard).sum(),
            Fact::OverwatchOnPath => {
                let guns = foes.filter_map(|foe| Some((foe.at, foe.readiness.watch?.range)));
                count(guns.filter(|&(at, range)| self.route(place).iter().any(|&step| sees(board, at, step, range))))
            }
            _ => unreachable!("{fact:?} is not about a cell"),
        }
    }

    fn shields(&self, cell: Cell, shooter: Cell) -> bool {
        let (board, grid) = (&self.view.board, self.view.board.grid());
        let is_across = |cover| board.at(cover) == Terrain::Cover && grid.in_arc(cell, cover, shooter);
        grid.distance(cell, shooter) > 1 && grid.neighbours(cell).any(is_across)
    }

    /// Each foe, with where it could stop and still attack.
    fn foe_places(&self) -> &[(&Unit, Vec<Place>)] {
        let stops = |foe| {
            let Some(cheapest) = attacks(self.view, foe).map(|(ability, _)| ability.ap).min() else {
                return Vec::new();
            };
            let (mover, places) =
                (Mover::new(self.view, foe), ground::reach(self.view, foe, foe.at, self.view.full_ap(foe) - cheapest));
            places.into_iter().filter(|place| mover.can_stop(place.cell)).collect()
        };
        self.foe_places.get_or_init(|| self.shared.foes().map(|foe| (foe, stops(foe))).collect())
    }

    /// One for each of a foe's attacks and each number of uses, and `None` where that cannot reach `cell`.
    fn blows(&self, foe: &Unit, places: &[Place], cell: Cell) -> Vec<Option<Blow>> {
        let view = self.view;
        // A threat is followed no farther than a window reaches.
        let is_near = [cell.x - foe.at.x, cell.y - foe.at.y]
            .iter()
            .all(|&by| (-CellMask::RADIUS..=CellMask::RADIUS + 1).contains(&by.into()));
        let each = attacks(view, foe).flat_map(|(ability, most)| (1..=most).map(move |uses| (ability, uses)));
        let blow = each.map(|(ability, uses)| {
            let spare = view.full_ap(foe).0 - uses * ability.ap.0;
            let strikes =
                |from: &Place| from.total.cost <= spare && sees(&view.board, from.cell, cell, extent(ability));
            (is_near && places.iter().any(strikes)).then(|| {
                let cover = if self.shields(cell, foe.at) { view.content().tuning.cover } else { 0 };
                let chance = ability.aim.map_or(100, |aim| (aim.chance.min(100) - cover).max(0));
                let (harm, dread) = force(view, ability);
                Blow { harm: harm.0 * uses * chance / 10, dread: dread.0 * uses, is_area: ability.radius.is_some() }
            })
        });
        blow.collect()
    }

    /// The most that one of a foe's attacks could take from the actor's side.
    fn worst(&self, foe: &Unit, places: &[Place]) -> i32 {
        let mut tolls = Vec::new();
        for friend in self.view.foes(foe.side()) {
            let blows = self.blows(foe, places, friend.at);
            tolls.resize(blows.len(), 0_i32);
            for (total, blow) in tolls.iter_mut().zip(blows).filter_map(|(total, blow)| Some((total, blow?))) {
                let loss = blow.harm + 10 * blow.dread;
                *total = if blow.is_area { total.saturating_add(loss) } else { loss.max(*total) };
            }
        }
        tolls.into_iter().max().unwrap_or(0)
    }
}

fn count<T>(items: impl Iterator<Item = T>) -> i32 {
    items.count() as i32
}
