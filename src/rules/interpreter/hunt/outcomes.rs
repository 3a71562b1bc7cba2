//! What dread and points of interest bring.

use crate::content::{Archetype, Dread, Hp, Id, Outcome, Ref, Round, Sanity, Side, Status, limits};
use crate::dice::Purpose;
use crate::grid::{Cell, Flood, Frame, Terrain};
use crate::rules::hunt::WholeTrail;
use crate::rules::interpreter::Interpreter;
use crate::rules::interpreter::injury::Blame;
use crate::rules::{Cause, Ending, Event, Hunt, HuntEvent, Unit, Usage};

/// The fewest steps from the squad at which an ambush, and a pursuit, appear.
const AMBUSH_STEPS: i32 = 3;
const PURSUIT_STEPS: i32 = 7;
/// How far around the trail a revelation charts.
const REVEALED: i32 = 2;

impl Interpreter<'_> {
    pub(in crate::rules::interpreter) fn visit(&mut self, site: usize, choice: usize) {
        let Some((layout, _)) = self.mission.hunt() else { return };
        self.note(HuntEvent::Chose { site, choice });
        self.apply_outcomes(&self.mission.content.sites[layout.sites[site].0.id].choices[choice].outcomes);
    }

    pub(in crate::rules::interpreter) fn pay_reward(&mut self) {
        if let Some(prey) = self.mission.prey() {
            self.apply_outcome(&Outcome::Spoils(prey.reward));
        }
    }

    pub(super) fn raise_dread(&mut self, by: Dread) {
        let Some((hunt, layout, _)) = self.hunt() else { return };
        let dread = (hunt.dread + by).min(layout.dread_limit);
        self.note(HuntEvent::Dread(dread));
        self.mend_prey(hunt.dread, dread);
        self.reach_stages();
    }

    pub(super) fn reach_stages(&mut self) {
        let Some((Hunt { dread, .. }, layout, rules)) = self.hunt() else { return };
        // With stealth a stage waits for the fight to end, so that no pursuit piles onto it unasked.
        if self.mission.stealth().is_some() && !self.battle.is_travelling() && dread < layout.dread_limit {
            return;
        }
        // A stage that has come stays come, however dread may fall afterwards.
        while let Some((hunt, ..)) = self.hunt().filter(|_| !self.is_over())
            && let Some(threshold) =
                rules.stages.get(hunt.thresholds_reached).filter(|threshold| layout.dread_at(threshold) <= hunt.dread)
        {
            self.note(HuntEvent::ThresholdReached { index: hunt.thresholds_reached });
            self.apply_outcomes(&threshold.outcomes);
        }
    }

    pub(in crate::rules::interpreter) fn apply_outcomes(&mut self, outcomes: &[Outcome]) {
        let mut first = Side::Squad;
        for outcome in outcomes {
            if !self.is_over() && self.apply_outcome(outcome) {
                first = Side::Monsters;
            }
        }
        self.settle();
        self.judge();
        if self.anyone_is_aware() {
            self.make_contact(first);
        }
    }

    /// Says whether the squad has been ambushed.
    fn apply_outcome(&mut self, outcome: &Outcome) -> bool {
        let Some((hunt, ..)) = self.hunt() else { return false };
        let squad: Vec<_> = self.battle.column().cloned().collect();
        let (ids, blame) = (squad.iter().map(|unit| unit.id).collect::<Vec<_>>(), Blame::nobody(Cause::Passive));
        match outcome {
            Outcome::Clue => self.learn(hunt.clues),
            Outcome::Wound(hp) => {
                if let Some(prey) = self.battle.quarry(self.mission).filter(|prey| prey.body.hp > Hp(1)) {
                    self.hurt(prey.id, (*hp).min(prey.body.hp.saturating_sub(Hp(1))), blame);
                }
            }
            Outcome::Snare(status) | Outcome::Strengthen(status) => self.snare(status.id),
            Outcome::Reveal(marks) => self.chart_trail(&hunt, *marks as usize),
            Outcome::Spoils(more) => self.note(HuntEvent::Spoils((hunt.spoils + more).min(limits::DREAD))),
            Outcome::Alarm(by) => self.raise_dread(*by),
            Outcome::Calm(by) => self.note(HuntEvent::Dread(hunt.dread.saturating_sub(*by))),
            Outcome::Pursuit(kinds) => self.send(kinds, &squad, true),
            Outcome::Ambush(kinds) => {
                self.send(kinds, &squad, false);
                return true;
            }
            Outcome::Chance(percent, inner) => {
                let Some(leader) = squad.first() else { return false };
                let key = self.next_roll(leader.id, Purpose::Pick);
                return self.dice.happens(key, *percent) && self.apply_outcome(inner);
            }
            Outcome::Defeat => self.end(Ending::TimeRanOut),
            Outcome::Heal(hp) => self.for_each(&ids, |it, unit| it.heal(unit, *hp, Cause::Passive)),
            Outcome::Soothe(sanity) => self.for_each(&ids, |it, unit| it.soothe(unit, *sanity, Cause::Passive)),
            Outcome::Boon(status) => self.for_each(&ids, |it, unit| it.give_status(unit, status.id, None)),
            Outcome::Harm(hp) => {
                for unit in squad.iter().filter(|unit| unit.body.hp > Hp(1)) {
                    self.hurt(unit.id, (*hp).min(unit.body.hp.saturating_sub(Hp(1))), blame);
                }
            }
            Outcome::Shock(sanity) => {
                for unit in &squad {
                    self.lose_sanity(unit.id, (*sanity).min(unit.sanity().saturating_sub(Sanity(1))), blame);
                }
            }
            Outcome::Exhaust(ability) => {
                for unit in &squad {
                    let (usage, left) = (unit.usage(ability.id), self.mission.charges_left(unit, ability.id));
                    if left > 0 {
                        self.emit(Event::Recharging {
                            unit: unit.id,
                            usage: Usage { times: usage.times + left, ..usage },
                        });
                    }
                }
            }
            Outcome::Restock => {
                for unit in &squad {
                    for &usage in unit.readiness.usage.iter().filter(|usage| usage.times > 0) {
                        let usage = Usage { times: 0, ready: Round::ZERO, ..usage };
                        self.emit(Event::Recharging { unit: unit.id, usage });
                    }
                }
            }
        }
        false
    }

    fn learn(&mut self, clue: usize) {
        let Some(weakness) = self.mission.prey().and_then(|prey| prey.clues.get(clue)) else { return };
        self.note(HuntEvent::Learnt { clue });
        self.snare(weakness.status.id);
    }

    fn snare(&mut self, status: Id<Status>) {
        if let Some(prey) = self.battle.quarry(self.mission) {
            self.give_status(prey.id, status, None);
        }
    }

    fn chart_trail(&mut self, hunt: &Hunt, marks: usize) {
        let Some((layout, _)) = self.mission.hunt() else { return };
        let chart = self.battle.knowledge(Side::Squad).chart.clone();
        let ahead = WholeTrail::of(layout, hunt).marks.into_iter().skip(hunt.passed).map(|mark| mark.at);
        self.chart_around(ahead.filter(|&cell| chart.at(cell) == Terrain::Uncharted).take(marks), REVEALED);
    }

    /// Brings in monsters that know where the squad stands, on the nearest ground that is far enough off.
    fn send(&mut self, kinds: &[Ref<Archetype>], squad: &[Unit], unseen: bool) {
        let (truth, mut ways) = (self.battle.clone(), Flood::default());
        let (board, least) = (&truth.board, if unseen { PURSUIT_STEPS } else { AMBUSH_STEPS });
        let frame = Frame::around(board, squad.iter().map(|unit| unit.at), 2 * least);
        ways.run(frame, squad.iter().map(|unit| (unit.at, 0)), least + PURSUIT_STEPS / 2, |flood, node| {
            flood.offer_steps(board.grid(), |to| board.is_walkable(to) && board.rounds_corner(node.cell, to));
        });
        let is_exposed = |cell: Cell| unseen && squad.iter().any(|unit| self.mission.sees(board, unit, cell));
        let mut places: Vec<_> = ways.nodes().iter().filter(|node| truth.unit_at(node.cell).is_none()).collect();
        places
            .sort_by_key(|node| ((least - node.total.cost).max(0), is_exposed(node.cell), node.total.cost, node.cell));
        for unit in squad {
            self.reveal(unit.id, true);
        }
        for (kind, place) in kinds.iter().zip(places).take(limits::UNITS.saturating_sub(truth.units.len())) {
            self.spawn_unit(self.newcomer(kind.id, place.cell));
        }
        self.note_engagement();
    }
}
