//! A forecast, summed up for scoring.

use crate::ai::unit_context::{Spot, UnitContext};
use crate::content::{Ability, Ap, Fact, Id};
use crate::dice::Odds;
use crate::grid::Cell;
use crate::rules::{Aimed, Dependence, Run, SharingKey, Unit, UnitIds, Vantage};

/// Damage is the expected loss in tenths of a hit point, and kills are in percent, so that odds are not lost to
/// rounding. Neither counts overkill.
#[derive(Clone, Copy, Debug, Default)]
pub struct ForecastTotals {
    foes: i32,
    allies: i32,
    hit_chance: i32,
    damage: i32,
    friendly_damage: i32,
    kills: i32,
    healing: i32,
    drained: i32,
    restored: i32,
    spent: i32,
    broken: i32,
    freed: i32,
    /// The AP that it would leave with no walk before it, or `None` if it ends the turn; and what it gives back.
    ap: Option<i32>,
    ap_gained: i32,
    /// In the likeliest outcome: where the actor is moved to, and where a new creature stands.
    pub moves_to: Option<Cell>,
    pub fills: Option<Cell>,
}

/// Each amount, times the odds of its outcome.
#[derive(Default)]
struct Sums {
    damage: i64,
    friendly_damage: i64,
    kills: i64,
    healing: i64,
    drained: i64,
    restored: i64,
    broken: i64,
    freed: i64,
}

/// One forecast as the planner keeps it.
#[derive(Clone, Copy)]
pub struct SummedForecast {
    /// `None` if the ability is refused.
    pub totals: Option<ForecastTotals>,
    pub dependence: Dependence,
    /// Other cells with this key have the same forecast.
    pub key: Option<SharingKey>,
    /// It changes only its user, and those whom its dependence covers.
    pub is_local: bool,
    /// It would be the same in any turn.
    pub is_timeless: bool,
    pub work: usize,
}

impl UnitContext<'_, '_> {
    /// The ability must be ready, and able to aim.
    pub fn forecast(&self, spot: Spot, id: Id<Ability>, aimed: &Aimed, vantage: Vantage) -> SummedForecast {
        let (actor, from, make) = (self.actor.id, self.cell(spot), || self.fresh_forecast(spot, id, aimed));
        // A monster plays its whole turn at once, so each of its decisions finds much changed.
        if !self.actor.is_investigator() {
            return make();
        }
        let mut found = self.side.cache().forecast((actor, id), (aimed.target, from, vantage), make);
        if let Some(totals) = &mut found.totals {
            totals.ap = self.ap_after(id);
        }
        found
    }

    fn ap_after(&self, id: Id<Ability>) -> Option<i32> {
        let ability = self.view.ability(id);
        (!ability.ends_turn).then_some(self.actor.readiness.ap.0 - ability.ap.0)
    }

    pub fn fresh_forecast(&self, spot: Spot, id: Id<Ability>, aimed: &Aimed) -> SummedForecast {
        let (actor, ability) = (self.actor, self.view.ability(id));
        let ap = self.ap_after(id);
        let mut totals = ForecastTotals { hit_chance: 100, spent: ability.sanity.0, ap, ..ForecastTotals::default() };
        let (mut sums, mut likeliest, mut others) = (Sums::default(), Odds(0), UnitIds::new());
        let report = self.side.forecaster().run(actor, self.cell(spot), Ap(self.move_ap(spot)), id, aimed, |run| {
            sums.add(actor, run);
            for change in run.changes {
                if change.unit != actor.id && !others.contains(&change.unit) {
                    others.push(change.unit);
                }
            }
            for shot in run.shots.iter().filter(|shot| shot.shooter == actor.id) {
                if run.changes.iter().all(|change| change.unit != shot.target || change.side != actor.side()) {
                    totals.hit_chance = totals.hit_chance.min(shot.chance());
                }
            }
            if run.odds > likeliest {
                likeliest = run.odds;
                totals.note_likeliest(actor, run);
            }
        });
        for unit in report.impact.affected.iter().filter_map(|&id| self.view.unit(id)) {
            *(if unit.side() == actor.side() { &mut totals.allies } else { &mut totals.foes }) += 1;
        }
        let totals = report.result.ok().map(|()| sums.expected(totals));
        let (board, dependence, from) = (&self.view.board, report.dependence, self.cell(spot));
        let is_covered = |&id| self.view.unit(id).is_some_and(|unit| dependence.covers(board, unit.at));
        let (key, is_local) = (
            dependence.key(Vantage::of(board, ability, from, aimed.centre(actor.id, from))),
            others.iter().all(is_covered),
        );
        let is_timed =
            |unit: &Unit| unit.statuses.iter().any(|active| active.until.is_some()) || unit.enthralled.is_some();
        let is_recharging = actor.readiness.usage.iter().any(|usage| usage.ready > self.view.turn.round);
        let is_timeless = !is_recharging && !is_timed(actor) && !aimed.unit.is_some_and(is_timed);
        SummedForecast { totals, dependence, key, is_local, is_timeless, work: report.work }
    }
}

impl Sums {
    fn add(&mut self, actor: &Unit, run: &Run) {
        let weigh = |amount: i32| run.odds.0 * i64::from(amount);
        for change in run.changes {
            if change.side == actor.side() {
                self.friendly_damage += weigh(change.harm().0 + change.dread().0);
                self.freed += weigh(change.is_freed.into());
                self.healing += weigh(change.hp_gained.0);
                self.restored += weigh(change.sanity_gained.0);
            } else {
                self.damage += weigh(change.harm().0);
                self.kills += weigh(change.is_lethal().into());
                self.drained += weigh(change.dread().0);
                self.broken += weigh(change.breaks().into());
            }
        }
    }

    fn expected(&self, totals: ForecastTotals) -> ForecastTotals {
        let whole = Odds::CERTAIN.0;
        let nearest = |sum: i64| ((sum + whole / 2) / whole) as i32;
        ForecastTotals {
            damage: (self.damage / (whole / 10)) as i32,
            friendly_damage: (self.friendly_damage / (whole / 10)) as i32,
            kills: (self.kills / (whole / 100)) as i32,
            healing: nearest(self.healing),
            drained: nearest(self.drained),
            restored: nearest(self.restored),
            broken: nearest(self.broken),
            freed: nearest(self.freed),
            ..totals
        }
    }
}

impl ForecastTotals {
    pub fn ap_left(&self, move_ap: i32) -> i32 {
        (self.ap.map_or(0, |ap| ap - move_ap) + self.ap_gained).max(0)
    }

    /// How to read any fact but the AP left.
    pub fn reader(fact: &Fact) -> fn(&Self) -> i32 {
        match fact {
            Fact::FoesAffected => |totals| totals.foes,
            Fact::AlliesAffected => |totals| totals.allies,
            Fact::HitChance => |totals| totals.hit_chance,
            Fact::Damage => |totals| totals.damage,
            Fact::FriendlyDamage => |totals| totals.friendly_damage,
            Fact::Kills => |totals| totals.kills,
            Fact::Healing => |totals| totals.healing,
            Fact::SanityDrained => |totals| totals.drained,
            Fact::SanityRestored => |totals| totals.restored,
            Fact::SanitySpent => |totals| totals.spent,
            Fact::MindsBroken => |totals| totals.broken,
            Fact::CaptivesFreed => |totals| totals.freed,
            _ => unreachable!("{fact:?} is not about a forecast"),
        }
    }

    fn note_likeliest(&mut self, actor: &Unit, run: &Run) {
        let own = run.changes.iter().find(|change| change.unit == actor.id);
        (self.moves_to, self.ap_gained) = own.map_or((None, 0), |own| (own.moved_to, own.ap_gained));
        let mut new = run.changes.iter().filter(|change| change.is_new);
        self.fills = new.find_map(|change| run.after.unit(change.unit)).map(|creature| creature.at);
        // One who ends in a pit has no cell to score.
        self.moves_to = self.moves_to.filter(|&cell| run.after.board.is_walkable(cell));
    }
}
