//! Where in a recording the viewer is, and how it moves on. Nothing here draws or needs a window.

use std::sync::Arc;

use crate::replay::{BattleReplay, ExplainedStep, Replay, ReplayPart};
use crate::rules::{Command, UnitId};
use crate::ui::battle::Playback;
use crate::veil::EventFeed;

/// Seconds of animation to a second.
pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
/// Seconds given to read each of the town's doings, and each part's beginning and end.
const LINE_REST: f32 = 1.0;
const PART_REST: f32 = 3.0;
/// The most steps that one frame plays.
const BURST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

pub struct Transport {
    pub replay: Arc<Replay>,
    part: usize,
    /// While a step is being animated, this is the moment that it leads to.
    moment: usize,
    /// `None` in town.
    pub playback: Option<Playback>,
    is_playing: bool,
    is_unveiled: bool,
    speed: usize,
    /// Seconds spent at this moment.
    rested: f32,
    /// The last one asked for, and where.
    decision: Option<((usize, usize, bool), Option<ExplainedStep>)>,
}

impl Transport {
    pub fn new(replay: Replay) -> Self {
        let (is_playing, is_unveiled) = (false, false);
        let mut transport = Self {
            replay: Arc::new(replay),
            part: 0,
            moment: 0,
            playback: None,
            is_playing,
            is_unveiled,
            speed: 1,
            rested: 0.0,
            decision: None,
        };
        transport.go_to(0, 0);
        transport
    }

    /// The part's number, and the moment in it.
    pub fn place(&self) -> (usize, usize) {
        (self.part, self.moment)
    }

    pub fn part(&self) -> &ReplayPart {
        &self.replay.parts[self.part]
    }

    pub fn battle_replay(&self) -> Option<&BattleReplay> {
        if let ReplayPart::Battle(battle_replay) = self.part() { Some(battle_replay) } else { None }
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn is_unveiled(&self) -> bool {
        self.is_unveiled
    }

    pub fn is_busy(&self) -> bool {
        self.playback.as_ref().is_some_and(Playback::is_busy)
    }

    pub fn is_at_end(&self) -> bool {
        (self.part + 1, self.moment) == (self.replay.parts.len(), self.part().steps())
    }

    pub fn can_take_over(&self) -> bool {
        !(self.is_at_end() && self.replay.is_over())
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    /// Says whether there was such a speed.
    pub fn change_speed(&mut self, way: Way) -> bool {
        way.next(self.speed, SPEEDS.len() - 1).map(|speed| self.speed = speed).is_some()
    }

    pub fn cycle_speed(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
    }

    /// Nothing that the squad has not seen is shown while the game can be gone on with. Says whether it was allowed.
    pub fn unveil(&mut self, is_unveiled: bool) -> bool {
        self.is_unveiled = is_unveiled && self.replay.is_over();
        self.go_to(self.part, self.moment);
        self.is_unveiled == is_unveiled
    }

    pub fn play(&mut self) {
        if self.is_at_end() {
            self.go_to(0, 0);
        }
        (self.is_playing, self.rested) = (true, if self.battle_replay().is_some() { PART_REST } else { self.rested });
    }

    /// The step under way is finished at once.
    pub fn pause(&mut self) {
        self.is_playing = false;
        if let Some(playback) = &mut self.playback {
            playback.skip();
        }
    }

    pub fn go_to(&mut self, part: usize, moment: usize) {
        self.part = part.min(self.replay.parts.len() - 1);
        (self.moment, self.rested) = (moment.min(self.part().steps()), 0.0);
        self.playback = self.battle_replay().map(|battle_replay| {
            let feed = if self.is_unveiled { EventFeed::unveiled } else { EventFeed::new };
            Playback::part_way(
                feed(battle_replay.mission(), battle_replay.at(self.moment)),
                battle_replay.remains(self.moment, self.is_unveiled),
                battle_replay.wounds(self.moment, self.is_unveiled),
            )
        });
    }

    pub fn seek(&mut self, moment: usize) {
        self.is_playing = false;
        self.go_to(self.part, moment);
    }

    /// One step in which there is something to see, or with `is_exact` any one step.
    pub fn step(&mut self, way: Way, is_exact: bool) {
        self.pause();
        let (steps, now) = (self.part().steps(), self.moment);
        let counts = |moment: &usize| {
            is_exact || self.battle_replay().is_none_or(|battle_replay| battle_replay.shows(*moment, self.is_unveiled))
        };
        match way {
            Way::Back if now > 0 => self.seek((0..now).rfind(counts).unwrap_or(0)),
            Way::Back if self.part > 0 => self.go_to(self.part - 1, usize::MAX),
            Way::On if now < steps => {
                let last = (now..steps).find(counts).unwrap_or(steps - 1);
                for _ in now..=last {
                    self.pause();
                    self.play_step();
                }
            }
            Way::On if !self.is_at_end() => self.go_to(self.part + 1, 0),
            _ => {}
        }
    }

    /// To the nearest mark on the timeline, or else to that end of it.
    pub fn jump_to_mark(&mut self, way: Way) {
        let marks = self
            .battle_replay()
            .into_iter()
            .flat_map(|battle_replay| battle_replay.marks(self.is_unveiled))
            .map(|mark| mark.moment);
        self.seek(way.nearest(self.moment, marks.chain([0, self.part().steps()])).unwrap_or(self.moment));
    }

    pub fn jump_to_part(&mut self, way: Way) {
        self.go_to(way.next(self.part, self.replay.parts.len() - 1).unwrap_or(self.part), 0);
    }

    /// To the nearest moment at which a brain decides, or only `unit`'s. Says whether there is one.
    pub fn jump_to_decision(&mut self, way: Way, unit: Option<UnitId>) -> bool {
        let Some(battle_replay) = self.battle_replay() else { return false };
        let decides = |moment: &usize| {
            battle_replay.decider(*moment, self.is_unveiled).is_some_and(|it| unit.is_none_or(|unit| unit == it))
        };
        way.nearest(self.moment, (0..battle_replay.steps()).filter(decides)).map(|moment| self.seek(moment)).is_some()
    }

    pub fn decider(&self) -> Option<UnitId> {
        self.battle_replay()?.decider(self.moment, self.is_unveiled)
    }

    /// Works out the decision that is about to be made, if one is and all is still.
    pub fn explain_step(&mut self) {
        let key = (self.part, self.moment, self.is_unveiled);
        if self.is_playing || self.is_busy() {
            self.decision = None;
        } else if self.decision.as_ref().is_none_or(|(at, _)| *at != key) {
            self.decision = Some((
                key,
                self.battle_replay().and_then(|battle_replay| battle_replay.decision(self.moment, self.is_unveiled)),
            ));
        }
    }

    pub fn decision(&self) -> Option<&ExplainedStep> {
        self.decision.as_ref().filter(|(at, _)| *at == (self.part, self.moment, self.is_unveiled))?.1.as_ref()
    }

    /// Whoever acts in the next step.
    pub fn actor(&self) -> Option<UnitId> {
        match self.battle_replay()?.step(self.moment)?.command {
            Command::Act { unit, .. } | Command::Perform { unit, .. } | Command::React { unit, .. } => Some(unit),
            _ => None,
        }
    }

    pub fn advance(&mut self, elapsed: f32) {
        let seconds = elapsed * self.speed();
        if let Some(playback) = &mut self.playback {
            playback.advance(seconds);
        }
        self.rested += if self.is_busy() { 0.0 } else { seconds };
        for _ in 0..BURST {
            let is_at_part_end = self.moment == self.part().steps();
            let rest = match self.part() {
                _ if self.is_at_end() => 0.0,
                ReplayPart::Town(_) if self.moment == 0 => 2.0 * PART_REST,
                ReplayPart::Town(_) => LINE_REST,
                ReplayPart::Battle(_) if is_at_part_end => PART_REST,
                ReplayPart::Battle(_) if self.moment == 0 => LINE_REST,
                ReplayPart::Battle(_) => 0.0,
            };
            if !self.is_playing || self.is_busy() || self.rested < rest {
                return;
            }
            match (self.is_at_end(), is_at_part_end) {
                (true, _) => self.is_playing = false,
                (_, true) => self.go_to(self.part + 1, 0),
                _ => self.play_step(),
            }
        }
    }

    fn play_step(&mut self) {
        if let (ReplayPart::Battle(battle_replay), Some(playback)) = (&self.replay.parts[self.part], &mut self.playback)
        {
            if let Some(step) = battle_replay.step(self.moment) {
                playback.push(step.clone().into());
            }
            playback.advance(0.0);
        }
        (self.moment, self.rested) = (self.moment + 1, 0.0);
    }
}

impl Way {
    fn next(self, index: usize, last: usize) -> Option<usize> {
        match self {
            Self::Back => index.checked_sub(1),
            Self::On => (index < last).then_some(index + 1),
        }
    }

    fn nearest(self, now: usize, moments: impl Iterator<Item = usize>) -> Option<usize> {
        match self {
            Self::Back => moments.filter(|&moment| moment < now).max(),
            Self::On => moments.filter(|&moment| moment > now).min(),
        }
    }
}
