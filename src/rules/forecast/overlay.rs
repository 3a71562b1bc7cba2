//! Runs the interpreter on a copy of a battle, and then puts back only what it changed.

use super::UnitChange;
use super::changes::list_changes;
use crate::content::{Ability, Ap, Id};
use crate::dice::{Odds, RollEnumerator, RollSample, RollSource};
use crate::grid::Cell;
use crate::rules::interpreter::{Dependence, Interpreter, Shot, Trace};
use crate::rules::{
    Aimed, Area, Battle, DelayedAttack, Event, Impact, Mission, Observation, Readiness, Refusal, Unit, UnitId,
};

/// An ability with more doubtful rolls than this is sampled.
const MOST_ROLLS: usize = 5;
/// Rolls that lead to more rolls are followed for this many runs, and the last takes the odds of the rest.
const MOST_RUNS: usize = 64;

/// One way that it could go.
pub struct Run<'a> {
    pub odds: Odds,
    pub changes: &'a [UnitChange],
    pub events: &'a [Event],
    pub shots: &'a [Shot],
    pub after: &'a Battle,
}

/// What is true of all the runs together.
pub struct Report {
    /// A refusal, if every run met one.
    pub result: Result<(), Refusal>,
    pub impact: Impact,
    pub dependence: Dependence,
    pub is_exact: bool,
    /// How many events the runs took.
    pub work: usize,
}

/// It keeps its overlay and its buffers, so one is much quicker than several.
pub struct Forecaster<'a> {
    mission: &'a Mission,
    base: &'a Battle,
    overlay: Battle,
    events: Vec<Event>,
    changes: Vec<UnitChange>,
    trace: Trace,
}

/// A unit put on another cell, with less AP, for the length of a forecast.
#[derive(Clone, Copy)]
struct Stance {
    unit: UnitId,
    at: Cell,
    ap: Ap,
}

impl<'a> Forecaster<'a> {
    pub fn new(view: &'a Observation) -> Self {
        Self::over(&view.mission, view)
    }

    pub(super) fn over(mission: &'a Mission, base: &'a Battle) -> Self {
        let (events, changes) = (Vec::with_capacity(16), Vec::with_capacity(8));
        Self { mission, base, overlay: base.clone(), events, changes, trace: Trace::default() }
    }

    /// Visits each way that an ability could go, once `actor` has spent `move_ap` on getting to `from`. The actor must
    /// be ready, and able to aim.
    pub fn run(
        &mut self,
        actor: &Unit,
        from: Cell,
        move_ap: Ap,
        id: Id<Ability>,
        aimed: &Aimed,
        visit: impl FnMut(&Run),
    ) -> Report {
        let stance = Stance { unit: actor.id, at: from, ap: actor.readiness.ap.saturating_sub(move_ap) };
        let (ability, centre) = (self.mission.ability(id), aimed.centre(actor.id, from));
        self.take(stance);
        let user = self.overlay.unit(actor.id).unwrap_or(actor);
        let impact = Impact::of(&self.overlay, user, ability, aimed.target, centre);
        let dependence = Dependence::of(ability, centre);
        self.run_all(
            stance,
            impact,
            dependence,
            |interpreter, impact| interpreter.use_ability(actor.id, id, impact),
            visit,
        )
    }

    /// Visits each way that a delayed attack could land, if `unit` then stood on `at` and nobody else had moved.
    pub fn run_landing(&mut self, attack: &DelayedAttack, unit: &Unit, at: Cell, visit: impl FnMut(&Run)) {
        let stance = Stance { unit: unit.id, at, ap: unit.readiness.ap };
        self.take(stance);
        let impact = attack.impact(self.mission, &self.overlay);
        let dependence = Dependence::of(self.mission.ability(attack.ability), attack.centre);
        self.run_all(stance, impact, dependence, |interpreter, impact| interpreter.land(attack, impact), visit);
    }

    fn run_all(
        &mut self,
        stance: Stance,
        impact: Impact,
        dependence: Dependence,
        play: impl Fn(&mut Interpreter, &Impact) -> Result<(), Refusal>,
        mut visit: impl FnMut(&Run),
    ) -> Report {
        self.trace.dependence = dependence;
        let (mut result, mut work, mut is_exact) = (None, 0, true);
        let mut play_once = |this: &mut Self, dice: &mut dyn RollSource| {
            let played = this.play(stance, dice, |interpreter| play(interpreter, &impact));
            result = Some(result.map_or(played, |so_far: Result<_, _>| played.or(so_far)));
            work += this.events.len();
        };
        let (mut dice, mut odds_left) = (RollEnumerator::default(), Odds::CERTAIN);
        for run in 1..=MOST_RUNS {
            play_once(self, &mut dice);
            if run == 1 && dice.doubtful_rolls() > MOST_ROLLS {
                is_exact = false;
                self.put_back(stance);
                for sample in 0..RollSample::COUNT {
                    play_once(self, &mut RollSample::new(sample));
                    self.finish_run(stance, Odds(Odds::CERTAIN.0 / RollSample::COUNT as i64), &mut visit);
                }
                break;
            }
            let (odds, has_more) = (dice.odds(), dice.next_run());
            is_exact = !has_more;
            self.finish_run(stance, if run == MOST_RUNS { odds_left } else { odds }, &mut visit);
            odds_left.0 -= odds.0;
            if !has_more {
                break;
            }
        }
        Report { result: result.unwrap_or(Ok(())), impact, dependence: self.trace.dependence, is_exact, work }
    }

    fn take(&mut self, Stance { unit, at, ap }: Stance) {
        if let Some(unit) = self.overlay.unit_mut(unit) {
            (unit.at, unit.readiness.ap) = (at, ap);
        }
    }

    fn play(
        &mut self,
        stance: Stance,
        dice: &mut dyn RollSource,
        play: impl FnOnce(&mut Interpreter) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.take(stance);
        self.events.clear();
        self.trace.shots.clear();
        let mut interpreter = Interpreter::new(self.mission, &mut self.overlay, dice, &mut self.events);
        interpreter.trace = Some(&mut self.trace);
        let result = play(&mut interpreter);
        interpreter.settle();
        result
    }

    fn finish_run(&mut self, stance: Stance, odds: Odds, visit: &mut impl FnMut(&Run)) {
        list_changes(self.mission, self.base, &self.overlay, &self.events, &mut self.changes);
        let (changes, events, shots) = (&self.changes, &self.events, &self.trace.shots);
        visit(&Run { odds, changes, events, shots, after: &self.overlay });
        self.put_back(stance);
    }

    fn put_back(&mut self, stance: Stance) {
        let (overlay, base) = (&mut self.overlay, self.base);
        let (mut has_hazards, mut units) = (false, crate::rules::UnitIds::from_slice(&[stance.unit]));
        for event in &self.events {
            match event.changed_unit() {
                Some(unit) if units.contains(&unit) => {}
                Some(unit) => units.push(unit),
                None if matches!(event, Event::HazardLaid(_)) => has_hazards = true,
                None if event.is_only_news() => {}
                None => return overlay.clone_from(base),
            }
        }
        for id in units {
            match (overlay.index_of(id), base.unit(id)) {
                (Some(index), Some(unit)) => restore(&mut overlay.units[index], unit),
                (None, Some(unit)) => {
                    overlay.units.insert(overlay.units.partition_point(|it| it.id < id), unit.clone());
                }
                (Some(index), None) => drop(overlay.units.remove(index)),
                (None, None) => {}
            }
        }
        overlay.next_id = base.next_id;
        if has_hazards {
            overlay.hazards.clone_from(&base.hazards);
        }
    }
}

/// Makes a unit as it was, in the memory that it has. No event changes who it is.
fn restore(unit: &mut Unit, was: &Unit) {
    let Unit {
        id: _,
        identity: _,
        at,
        body,
        mind,
        ref readiness,
        ref statuses,
        bond,
        rolls,
        track,
        presumed,
        home,
        ref patrol,
        enthralled,
    } = *was;
    (unit.at, unit.body, unit.mind, unit.bond, unit.rolls) = (at, body, mind, bond, rolls);
    (unit.track, unit.presumed, unit.home, unit.enthralled) = (track, presumed, home, enthralled);
    let Readiness { ap, ammo, finished, hiding, last_acted, watch, ref usage, reacted, unaware, ap_gained, ref fired } =
        *readiness;
    let now = &mut unit.readiness;
    (now.ap, now.ammo, now.finished, now.hiding, now.last_acted) = (ap, ammo, finished, hiding, last_acted);
    (now.watch, now.reacted, now.unaware, now.ap_gained) = (watch, reacted, unaware, ap_gained);
    refill(&mut now.usage, usage);
    refill(&mut now.fired, fired);
    refill(&mut unit.statuses, statuses);
    refill(&mut unit.patrol, patrol);
}

fn refill<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    list.clear();
    for &item in items {
        list.push(item);
    }
}

impl DelayedAttack {
    /// Whom it would land on now.
    pub(in crate::rules) fn impact(&self, mission: &Mission, battle: &Battle) -> Impact {
        let area = Area::Cells(self.cells.clone());
        let affected = area.catches(battle, mission.ability(self.ability), self.side);
        Impact { centre: self.centre, area, affected }
    }
}
