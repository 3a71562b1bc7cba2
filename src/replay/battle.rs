//! One battle or hunt of a recording, with what was undone left out.

use std::sync::OnceLock;

use super::TimedSentence;
use crate::ai::{self, Explanation};
use crate::content::{Side, printable};
use crate::grid::Cell;
use crate::journal::{Author, Entry, Recording, Setup, Step};
use crate::narration::{Narrator, Tone, Viewpoint, intro};
use crate::rules::{
    Battle, Cause, Command, Decider, Ending, Event, Exit, HuntEvent, Mission, Observation, PreyPhase, Track, Unit,
    UnitId, observe,
};

/// A whole state is kept once in this many steps, so a seek never applies more.
const STRIDE: usize = 32;

/// Moment `n` is the state after `n` steps.
pub struct BattleReplay {
    pub setup: Setup,
    pub ending: Option<Ending>,
    start_line: usize,
    frames: Vec<KeptStep>,
    snapshots: Vec<Battle>,
    marks: Vec<TimelineMark>,
    wounds: Vec<Wound>,
    /// As the squad saw it, and with everything.
    told: [OnceLock<Vec<TimedSentence>>; 2],
}

struct KeptStep {
    line: usize,
    step: Step,
    /// Whether there is anything to see in it: for the squad, and with everything shown.
    shows: [bool; 2],
    /// The unit whose own brain decided it, and whether the squad could see that unit.
    decider: Option<(UnitId, bool)>,
}

pub struct TimelineMark {
    /// The moment just after it.
    pub moment: usize,
    pub kind: MarkKind,
    pub text: String,
    is_seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Round(i32),
    /// In a hunt: a fight, a fork, or the prey's flight.
    Contact,
    /// With the cell, if a body is left on it.
    Death(Side, Option<Cell>),
    Break,
}

/// A loss of HP, which leaves a stain.
pub struct Wound {
    /// The moment just after it.
    moment: usize,
    is_seen: bool,
    pub side: Side,
    pub at: Cell,
    pub harm: i32,
    /// Where the blow came from, if the squad could see that.
    pub from: Option<Cell>,
}

/// The scores behind one step, as today's planner gives them.
pub struct ExplainedStep {
    pub unit: Unit,
    /// What it knew.
    pub known: Observation,
    pub explanation: Explanation,
    /// Whether the recorded command is among those that these scores lead to.
    pub is_as_recorded: bool,
}

impl BattleReplay {
    /// The recording has been played back, so all its events apply.
    pub(super) fn new(Recording { setup, start, start_line, entries, .. }: Recording) -> Self {
        let mut kept = Vec::new();
        for (line, entry) in entries {
            match entry {
                Entry::Step(step, _) => kept.push((line, step)),
                Entry::Undo(_) => drop(kept.pop()),
                Entry::Rules(_) | Entry::Branched | Entry::Counselled => {}
            }
        }
        let (frames, snapshots, marks, told) = (Vec::new(), vec![start.clone()], Vec::new(), Default::default());
        let (mut battle_replay, mut battle) =
            (Self { setup, ending: None, start_line, frames, snapshots, marks, wounds: Vec::new(), told }, start);
        for (line, step) in kept {
            battle_replay.add(&mut battle, line, step);
        }
        Self { ending: battle.turn.ending, ..battle_replay }
    }

    pub fn mission(&self) -> &Mission {
        &self.setup.mission
    }

    pub fn start(&self) -> &Battle {
        &self.snapshots[0]
    }

    pub fn steps(&self) -> usize {
        self.frames.len()
    }

    /// The step that follows a moment.
    pub fn step(&self, moment: usize) -> Option<&Step> {
        self.frames.get(moment).map(|frame| &frame.step)
    }

    pub fn line(&self, moment: usize) -> usize {
        moment.checked_sub(1).map_or(self.start_line, |index| self.frames[index].line)
    }

    pub fn at(&self, moment: usize) -> Battle {
        let mut battle = self.snapshots[moment / STRIDE].clone();
        for event in self.frames[moment / STRIDE * STRIDE..moment].iter().flat_map(|frame| &frame.step.events) {
            battle.apply(event);
        }
        battle
    }

    /// Whether there is anything to see in the step that follows a moment.
    pub fn shows(&self, moment: usize, is_unveiled: bool) -> bool {
        self.frames.get(moment).is_some_and(|frame| frame.shows[usize::from(is_unveiled)])
    }

    pub fn marks(&self, is_unveiled: bool) -> impl DoubleEndedIterator<Item = &TimelineMark> {
        self.marks.iter().filter(move |mark| is_unveiled || mark.is_seen)
    }

    /// Where bodies lie.
    pub fn remains(&self, moment: usize, is_unveiled: bool) -> Vec<Cell> {
        let past = self.marks(is_unveiled).take_while(|mark| mark.moment <= moment);
        past.filter_map(|mark| if let MarkKind::Death(_, body) = mark.kind { body } else { None }).collect()
    }

    /// Those before a moment, the latest first.
    pub fn wounds(&self, moment: usize, is_unveiled: bool) -> impl Iterator<Item = &Wound> {
        let past = &self.wounds[..self.wounds.partition_point(|wound| wound.moment <= moment)];
        past.iter().rev().filter(move |wound| is_unveiled || wound.is_seen)
    }

    /// Whose brain decides at a moment. Unless all is unveiled, it must be in the squad's sight.
    pub fn decider(&self, moment: usize, is_unveiled: bool) -> Option<UnitId> {
        self.frames.get(moment)?.decider.filter(|&(_, is_seen)| is_unveiled || is_seen).map(|(unit, _)| unit)
    }

    pub fn decision(&self, moment: usize, is_unveiled: bool) -> Option<ExplainedStep> {
        let (battle, command) = (self.at(moment), &self.step(moment)?.command);
        let id = self.decider(moment, is_unveiled)?;
        let view = observe(self.mission(), &battle, battle.unit(id)?.side());
        let unit = view.unit(id).filter(|unit| unit.stands())?;
        let explanation = ai::explain(&view, unit);
        let is_as_recorded = explanation.decision.contains(command);
        Some(ExplainedStep { unit: unit.clone(), known: view.clone(), explanation, is_as_recorded })
    }

    pub fn told(&self, is_unveiled: bool) -> &[TimedSentence] {
        self.told[usize::from(is_unveiled)].get_or_init(|| {
            let mut narrator = Narrator::new(if is_unveiled { Viewpoint::AllSeeing } else { Viewpoint::Squad });
            let mut told = vec![(0, vec![(Tone::Heading, intro(self.mission(), &self.snapshots[0]))])];
            self.each_event(|moment, battle, event| {
                told.extend(narrator.tell(self.mission(), battle, event).map(|sentence| (moment, sentence)));
            });
            told
        })
    }

    /// Gives each event, with the moment that its step leads to and the battle that it is about to be applied to.
    pub fn each_event(&self, mut hear: impl FnMut(usize, &Battle, &Event)) {
        let mut battle = self.at(0);
        for (moment, frame) in (1..).zip(&self.frames) {
            for event in &frame.step.events {
                hear(moment, &battle, event);
                battle.apply(event);
            }
        }
    }

    fn add(&mut self, battle: &mut Battle, line: usize, step: Step) {
        let (decider, is_reaction) = match battle.decider() {
            Decider::Brain(unit) => (battle.unit(unit), false),
            Decider::Reaction(unit) => (battle.unit(unit), true),
            _ => (None, false),
        };
        // Finishing with no AP left is no choice.
        let had_choice =
            |unit: &Unit| is_reaction || unit.readiness.ap.0 > 0 || !matches!(step.command, Command::Finish { .. });
        let decider = decider.filter(|unit| step.by == Author::Computer && had_choice(unit));
        let (decider, mut shows) = (decider.map(|unit| (unit.id, unit.is_seen_by(Side::Squad))), [false; 2]);
        for event in &step.events {
            if is_a_sight(battle, event) {
                shows = [shows[0] || event.is_seen_by(Side::Squad, self.mission(), battle), true];
            }
            self.marks.extend(self.mark(battle, event));
            self.wounds.extend(self.wound(battle, event));
            battle.apply(event);
        }
        self.frames.push(KeptStep { line, step, shows, decider });
        if self.frames.len().is_multiple_of(STRIDE) {
            self.snapshots.push(battle.clone());
        }
    }

    fn wound(&self, battle: &Battle, event: &Event) -> Option<Wound> {
        let Event::HpChanged { unit, hp, cause } = *event else { return None };
        let victim = battle.unit(unit).filter(|victim| victim.body.hp > hp)?;
        let attacker = if let Cause::Ability(attacker) = cause { battle.unit(attacker) } else { None };
        Some(Wound {
            moment: self.frames.len() + 1,
            is_seen: victim.is_seen_by(Side::Squad),
            side: victim.identity.side,
            at: victim.at,
            harm: victim.body.hp.saturating_sub(hp).0,
            from: attacker.filter(|it| it.is_seen_by(Side::Squad)).map(|it| it.at),
        })
    }

    fn mark(&self, battle: &Battle, event: &Event) -> Option<TimelineMark> {
        let about = |unit: &Unit, what| format!("{} {what}", self.mission().kind(unit).name);
        let (kind, text) = match *event {
            Event::TurnBegan { round, side: Side::Squad } => (MarkKind::Round(round.0), format!("Round {round}")),
            Event::Hunt(HuntEvent::Contact(first)) => {
                (MarkKind::Contact, if first == Side::Squad { "A fight begins" } else { "Ambush" }.to_owned())
            }
            Event::Hunt(HuntEvent::Took(_)) => (MarkKind::Contact, "A fork".to_owned()),
            Event::Hunt(HuntEvent::Phase(PreyPhase::Fled)) => (MarkKind::Contact, "The prey flees".to_owned()),
            Event::Hunt(HuntEvent::Phase(PreyPhase::CutOff)) => (MarkKind::Contact, "The prey is cut off".to_owned()),
            Event::Broke { unit, .. } => (MarkKind::Break, about(battle.unit(unit)?, "breaks")),
            Event::Removed { unit, exit } if exit != Exit::Routed => {
                let (unit, what) =
                    (battle.unit(unit)?, if exit == Exit::Maddened { "is lost to madness" } else { "dies" });
                (MarkKind::Death(unit.identity.side, (exit == Exit::Killed).then_some(unit.at)), about(unit, what))
            }
            _ => return None,
        };
        let is_seen = event.is_seen_by(Side::Squad, self.mission(), battle);
        Some(TimelineMark { moment: self.frames.len() + 1, kind, text: printable(&text), is_seen })
    }
}

/// Whether there is anything to see in an event.
fn is_a_sight(battle: &Battle, event: &Event) -> bool {
    match *event {
        Event::Tracked { unit, track } => {
            track == Track::Seen && battle.unit(unit).is_some_and(|it| it.side() == Side::Monsters)
        }
        Event::Moved { .. }
        | Event::HpChanged { .. }
        | Event::SanityChanged { .. }
        | Event::Reacted { .. }
        | Event::Removed { .. }
        | Event::TurnBegan { .. }
        | Event::Ended(_)
        | Event::Hunt(_)
        | Event::Reached(_)
        | Event::TerrainChanged { .. } => true,
        _ => event.ability_use().is_some(),
    }
}
