//! The ways that a turn may go, played side by side, one command at a time.
//!
//! Futures that come to the same battle are joined, which loses nothing. When more are left than there is time for,
//! the unlikely ones are joined to their nearest, and from then on everything is a guess.

use std::cmp::Reverse;

use super::cost::{Hurt, Ledger, TurnCost, both, share};
use super::next_to_act;
use super::omen::{Certainty, Omen, OmenAction, Peril, TurnSoFar, add_once};
use super::unknowns::{Doubt, Unknowns};
use crate::ai::{Decision, Planner, Player};
use crate::content::Side;
use crate::dice::{Odds, RollEnumerator};
use crate::rules::{self, Battle, Command, Decider, Ending, Event, Mission, Rolls, Unit, UnitId, observe};
use crate::step::{carry_out, play_reactions};

/// The decisions and commands that one foresight aims to play. One future is always played to its end.
const WORK: usize = 200;
/// What one monster's turn is reckoned to take of that, in each future.
const WORK_OF_A_TURN: usize = 5;
const MOST_FUTURES: usize = 16;
/// The falls of the dice that are followed for one command.
const MOST_RUNS: usize = 16;

#[derive(Clone)]
struct Future {
    battle: Battle,
    odds: Odds,
    ledger: Ledger,
    /// Of the monster whose turn is being played.
    turn: TurnSoFar,
    /// Those who have broken, and whose affliction has not yet made a difference.
    undrawn: Vec<UnitId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Order,
    /// The squad's turn is ending, and the monsters' beginning.
    Handover,
    TurnOf(UnitId),
    Between,
}

pub(super) struct Futures<'a> {
    mission: &'a Mission,
    planner: &'a mut Planner,
    unknowns: &'a mut Unknowns,
    /// Never empty, and the likeliest first.
    all: Vec<Future>,
    phase: Phase,
    perils: Vec<Peril>,
    /// Whom the monster in turn has struck, in any future.
    struck: Vec<UnitId>,
    work_done: usize,
    turns_left: usize,
    is_guess: bool,
    /// Those who were down in every future before anything was guessed.
    settled: Vec<UnitId>,
    /// The most that the squad's ignorance has cast on the monster in turn.
    doubt: Doubt,
}

impl<'a> Futures<'a> {
    pub fn new(mission: &'a Mission, known: &Battle, planner: &'a mut Planner, unknowns: &'a mut Unknowns) -> Self {
        let (ledger, turn) = (Ledger::new(known), TurnSoFar::default());
        Self {
            mission,
            planner,
            unknowns,
            all: vec![Future { battle: known.clone(), odds: Odds::CERTAIN, ledger, turn, undrawn: Vec::new() }],
            phase: Phase::Order,
            perils: Vec::new(),
            struck: Vec::new(),
            work_done: 0,
            turns_left: next_to_act(known).filter(|monster| monster.is_awake()).count(),
            is_guess: false,
            settled: Vec::new(),
            doubt: Doubt::None,
        }
    }

    pub fn likeliest(&self) -> &Battle {
        &self.all[0].battle
    }

    /// Carries out the squad's command, and all that follows before anyone else's turn.
    pub fn give(&mut self, command: &Command) {
        let mission = self.mission;
        for future in std::mem::take(&mut self.all) {
            self.split(&future, |battle, dice| {
                (rules::execute(mission, battle, command, dice).unwrap_or_default(), None)
            });
        }
        self.thin_out();
        self.play_while(|battle| battle.turn.side == Side::Squad && matches!(battle.decider(), Decider::Brain(_)));
    }

    pub fn end_turn(&mut self) {
        self.phase = Phase::Handover;
        self.give(&Command::EndTurn);
        self.phase = Phase::Between;
    }

    pub fn play_turn_of(&mut self, monster: &Unit) -> Omen {
        let unit = monster.id;
        // One who has changed sides since the order may come first.
        self.play_while(|battle| {
            battle.turn.side == Side::Monsters && matches!(battle.decider(), Decider::Brain(next) if next < unit)
        });
        for future in &mut self.all {
            future.ledger.recent = Hurt::default();
        }
        if !self.is_guess {
            let is_down = |id: &UnitId| self.all.iter().all(|it| it.battle.unit(*id).is_none_or(|unit| !unit.stands()));
            self.settled = self.likeliest().units.iter().map(|unit| unit.id).filter(is_down).collect();
        }
        (self.phase, self.doubt) = (Phase::TurnOf(unit), Doubt::None);
        self.play_while(|battle| battle.turn.side == Side::Monsters && battle.decider() == Decider::Brain(unit));
        let omen = self.omen(monster);
        for future in std::mem::take(&mut self.all) {
            self.keep(Future { turn: TurnSoFar::default(), ..future });
        }
        self.phase = Phase::Between;
        self.turns_left = self.turns_left.saturating_sub(monster.is_awake().into());
        self.thin_out();
        omen
    }

    /// Plays on to the squad's next decision.
    pub fn finish(mut self) -> (Vec<Peril>, TurnCost) {
        self.play_while(|battle| !matches!(battle.decider(), Decider::Squad | Decider::Over(_)));
        let is_lost = |future: &Future| future.battle.turn.ending.is_some_and(|it| it.winner() == Side::Monsters);
        let defeat = share(self.all.iter().map(|future| (is_lost(future), future.odds)));
        let mut ledger = self.all[0].ledger.clone();
        for future in &self.all[1..] {
            ledger.join(&future.ledger);
        }
        (self.perils, ledger.into_cost(defeat, self.is_guess, &self.settled))
    }

    fn omen(&mut self, monster: &Unit) -> Omen {
        let dies = |future: &Future| future.battle.unit(monster.id).is_none();
        // Futures that differ only in whether a shot hit are one turn, and their odds count together.
        let is_alike = |a: &Future, b: &Future| a.turn.actions == b.turn.actions && dies(a) == dies(b);
        let odds = |future| self.all.iter().filter(|it| is_alike(it, future)).map(|it| it.odds).sum::<Odds>();
        let likeliest = self.all.iter().min_by_key(|future| Reverse(odds(future))).unwrap_or(&self.all[0]);
        let TurnSoFar { actions, struck, sought } = likeliest.turn.clone();
        let mut others = std::mem::take(&mut self.struck);
        others.retain(|victim| !struck.contains(victim));
        let does_the_same = |future: &Future| {
            OmenAction::uses(&future.turn.actions).eq(OmenAction::uses(&actions)) && dies(future) == dies(likeliest)
        };
        let certainty = if self.is_guess || self.doubt == Doubt::Choice || !self.all.iter().all(does_the_same) {
            Certainty::None
        } else if self.doubt == Doubt::Way || !self.all.iter().all(|future| is_alike(future, likeliest)) {
            Certainty::Abilities
        } else {
            Certainty::Steps
        };
        Omen {
            unit: monster.id,
            at: monster.at,
            actions,
            targets: if struck.is_empty() { sought.into_iter().collect() } else { struck },
            others,
            hurt: self.all.iter().map(|future| future.ledger.recent).reduce(Hurt::or).unwrap_or_default(),
            dies: dies(likeliest),
            certainty,
            laid_bare: false,
        }
    }

    fn play_while(&mut self, is_due: impl Fn(&Battle) -> bool) {
        while self.all.iter().any(|future| is_due(&future.battle)) {
            for future in std::mem::take(&mut self.all) {
                if is_due(&future.battle) {
                    self.step(future);
                } else {
                    self.keep(future);
                }
            }
            self.thin_out();
        }
    }

    fn step(&mut self, mut future: Future) {
        let (mission, decider) = (self.mission, future.battle.decider());
        let decision = match decider {
            Decider::Brain(unit) if future.undrawn.contains(&unit) => return self.draw_affliction(future, unit),
            Decider::Brain(unit) => self.decide(&mut future.battle, unit),
            _ => Command::EndTurn.into(),
        };
        self.split(&future, |battle, dice| {
            let played = carry_out(mission, battle, decision.clone(), dice);
            (played.step.events, played.sought)
        });
    }

    fn decide(&mut self, battle: &mut Battle, unit: UnitId) -> Decision {
        let view = observe(self.mission, battle, battle.turn.side);
        let decision = self.planner.decide(&view);
        self.work_done += 1;
        if let Some(actor) = view.unit(unit).filter(|actor| actor.side() == Side::Monsters && !self.is_guess) {
            let doubt = self.unknowns.doubt(&view, battle, actor, &decision, |other| {
                self.work_done += 1;
                self.planner.decide(other)
            });
            // Whichever way a captor goes, it takes an investigator with it.
            let moves_a_captive = doubt == Doubt::Way && view.captive_of(unit).is_some();
            self.is_guess = moves_a_captive || doubt == Doubt::Choice && Unknowns::may_matter(&view, actor);
            self.doubt = self.doubt.max(doubt);
        }
        decision
    }

    /// The dice leave an affliction undrawn until its turn comes, since it changes nothing before that.
    fn draw_affliction(&mut self, mut future: Future, unit: UnitId) {
        let afflictions = self.mission.content.afflictions.iter();
        future.undrawn.retain(|&other| other != unit);
        future.scale(Odds(Odds::CERTAIN.0 / afflictions.len() as i64));
        for (by, _) in afflictions {
            let mut drawn = future.clone();
            let broken = drawn.battle.units.iter_mut().find(|it| it.id == unit);
            if let Some(afflicted) = broken.and_then(|it| it.mind.as_mut()?.afflicted.as_mut()) {
                afflicted.by = by;
            }
            self.keep(drawn);
        }
    }

    /// Keeps a future for each fall of the dice in `play`, which gives its events and whom it was aimed at.
    fn split(
        &mut self,
        before: &Future,
        play: impl Fn(&mut Battle, &mut RollEnumerator) -> (Vec<Event>, Option<UnitId>),
    ) {
        let mut dice = RollEnumerator::default();
        for _ in 0..MOST_RUNS {
            let mut future = before.clone();
            let (mut events, sought) = play(&mut future.battle, &mut dice);
            if let Phase::TurnOf(unit) = self.phase {
                future.turn.note(self.mission, &future.battle, unit, &events);
                future.turn.sought = future.turn.sought.or(sought);
                for &victim in &future.turn.struck {
                    add_once(&mut self.struck, victim);
                }
            }
            let reactions = play_reactions(self.mission, &mut future.battle, self.planner, &mut dice);
            events.extend(reactions.into_iter().flat_map(|step| step.events));
            future.scale(dice.odds());
            self.record(&mut future, &events);
            self.keep(future);
            self.work_done += 1;
            if !dice.next_run() {
                return;
            }
        }
        self.is_guess = true;
    }

    fn record(&mut self, future: &mut Future, events: &[Event]) {
        let mut ability = None;
        for event in events {
            ability = event.ability_use().map(|(_, id, _)| id).or(ability);
            let is_loss = future.ledger.note(event);
            match *event {
                Event::Broke { unit, .. } => future.undrawn.push(unit),
                Event::HpChanged { unit, cause, .. } | Event::SanityChanged { unit, cause, .. }
                    if is_loss && matches!(self.phase, Phase::Handover | Phase::Between) =>
                {
                    Peril::note(&mut self.perils, unit, cause, ability, self.phase == Phase::Handover);
                }
                _ => {}
            }
        }
        // A count of rolls only keys the real dice, and would keep like futures apart.
        for unit in &mut future.battle.units {
            unit.rolls = Rolls::default();
        }
        let turn = &mut future.battle.turn;
        if self.unknowns.has_monsters && matches!(turn.ending, Some(Ending::Cleared | Ending::Routed)) {
            turn.ending = None;
            // The battle seemed over before the turn could pass.
            if self.phase == Phase::Handover && turn.side == Side::Squad {
                turn.side = Side::Monsters;
            }
        }
    }

    fn keep(&mut self, future: Future) {
        let is_same = |known: &&mut Future| {
            known.ledger.distance(&future.ledger) == 0
                && (&known.turn, &known.undrawn, &known.battle) == (&future.turn, &future.undrawn, &future.battle)
        };
        match self.all.iter_mut().find(is_same) {
            Some(known) => known.join(&future),
            None => self.all.push(future),
        }
    }

    fn thin_out(&mut self) {
        self.all.sort_by_key(|future| Reverse(future.odds));
        let work_left = WORK.saturating_sub(self.work_done);
        // Most of the futures within one monster's turn come together again by its end.
        let turns = if matches!(self.phase, Phase::TurnOf(_)) { self.turns_left / 2 } else { self.turns_left };
        let room = (work_left / (WORK_OF_A_TURN * turns).max(2)).clamp(1, MOST_FUTURES);
        let is_waiting = |future: &Future| matches!(future.battle.decider(), Decider::Squad | Decider::Over(_));
        if self.all.len() <= room || self.turns_left == 0 && self.all.iter().all(is_waiting) {
            return;
        }
        self.is_guess = true;
        // No blow is counted past its victim's last point, so the future with the most left to lose always stays.
        let healthiest = (0..self.all.len()).min_by_key(|&index| Reverse(self.all[index].ledger.health()));
        self.all.swap(room - 1, healthiest.unwrap_or(0).max(room - 1));
        for dropped in self.all.split_off(room) {
            let gap = |kept: &&mut Future| {
                (kept.ledger.health() < dropped.ledger.health(), kept.ledger.distance(&dropped.ledger))
            };
            if let Some(nearest) = self.all.iter_mut().min_by_key(gap) {
                nearest.join(&dropped);
            }
        }
        self.all.sort_by_key(|future| Reverse(future.odds));
    }
}

impl Future {
    fn scale(&mut self, share: Odds) {
        if share != Odds::CERTAIN {
            self.odds = both(self.odds, share);
            self.ledger.scale(share);
        }
    }

    fn join(&mut self, other: &Self) {
        self.odds.0 += other.odds.0;
        self.ledger.join(&other.ledger);
    }
}
