//! The small animations that each event sets off. What the squad cannot see sets off none, and takes no time.

use crate::content::{Ability, Effect, Side, Targets};
use crate::grid::Cell;
use crate::rules::{Event, Gait, HuntEvent, Mission, ShotResult, Track, Unit, UnitId};

pub struct Cue {
    pub motion: Motion,
    age: f32,
    /// How many words were already floating over the same cell.
    pub stack: usize,
}

pub enum Motion {
    Move {
        unit: UnitId,
        from: Cell,
        to: Cell,
        gait: Gait,
    },
    Strike {
        unit: UnitId,
        from: Cell,
        to: Cell,
        style: Strike,
    },
    Flinch(UnitId),
    Spray {
        at: Cell,
        tint: Tint,
    },
    Appear(UnitId),
    Vanish(Box<Unit>),
    Word {
        at: Cell,
        text: String,
        tint: Tint,
    },
    /// Words across the screen.
    Herald(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strike {
    Lunge,
    Shot,
    Chain,
    Bolt(Tint),
    /// A bolt that bursts over a radius.
    Blast(i32, Tint),
    Summon,
    Ring(i32, Tint),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    Plain,
    Harm,
    Mind,
    Boon,
    Monster,
}

impl Cue {
    pub(super) fn new(motion: Motion, playing: &[Self]) -> Self {
        let shares_cell = |other: &&Self| match (&motion, &other.motion) {
            (Motion::Word { at, .. }, Motion::Word { at: there, .. }) => at == there && other.progress() < 0.6,
            _ => false,
        };
        Self { stack: playing.iter().filter(shares_cell).count(), motion, age: 0.0 }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.age / self.motion.seconds()).min(1.0)
    }

    /// Says whether it goes on.
    pub(super) fn grow(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.progress() < 1.0
    }
}

impl Motion {
    fn seconds(&self) -> f32 {
        match self {
            Self::Move { gait: Gait::Walk | Gait::Dragged, .. } => 0.15,
            Self::Move { gait: Gait::Pushed | Gait::March, .. } => 0.1,
            Self::Move { gait: Gait::Dodge, .. } => 0.09,
            Self::Move { gait: Gait::Pulled, .. } => 0.25,
            Self::Strike { style: Strike::Summon, .. } => 1.0,
            Self::Strike { style: Strike::Ring(..) | Strike::Blast(..), .. } | Self::Vanish(_) => 0.7,
            Self::Strike { style: Strike::Bolt(_), .. } | Self::Spray { .. } => 0.55,
            Self::Move { gait: Gait::Leap, .. } | Self::Strike { .. } => 0.42,
            Self::Flinch(_) | Self::Appear(_) => 0.3,
            Self::Word { .. } => 1.2,
            Self::Herald(text) => 0.5 + 0.035 * text.chars().count().min(60) as f32,
        }
    }

    /// Where the eye should be.
    pub fn place(&self) -> Option<Cell> {
        match self {
            Self::Move { to, .. } | Self::Strike { to, .. } => Some(*to),
            _ => None,
        }
    }
}

pub(super) struct Staged {
    pub motions: Vec<Motion>,
    /// Seconds before the next event.
    pub wait: f32,
}

fn alone(motion: Motion) -> Staged {
    Staged { wait: motion.seconds(), motions: vec![motion] }
}

fn word(unit: &Unit, text: impl Into<String>, tint: Tint) -> Motion {
    Motion::Word { at: unit.at, text: text.into(), tint }
}

/// `visible` gives a unit as it is before the event, if the squad can see it.
pub(super) fn stage(
    mission: &Mission,
    visible: &impl Fn(UnitId) -> Option<Unit>,
    event: &Event,
    next: Option<&Event>,
) -> Option<Staged> {
    let content = &mission.content;
    let say = |unit, text: &str, tint| Some(Staged { motions: vec![word(&visible(unit)?, text, tint)], wait: 0.3 });
    match *event {
        Event::Moved { unit, to, gait } => {
            let mut staged = alone(Motion::Move { unit, from: visible(unit)?.at, to, gait });
            // A captive moves with its captor, and a column all together.
            if matches!(next, Some(&Event::Moved { unit: other, gait: Gait::Dragged | Gait::March, .. }) if other != unit)
            {
                staged.wait = 0.0;
            }
            Some(staged)
        }
        Event::Used { unit, ability, at } => {
            let (user, ability) = (visible(unit)?, &content.abilities[ability]);
            let strike = Motion::Strike { unit, from: user.at, to: at, style: style(ability) };
            let tint = if user.side() == Side::Monsters { Tint::Monster } else { Tint::Plain };
            Some(Staged { wait: strike.seconds() * 0.7, motions: vec![strike, word(&user, &ability.name, tint)] })
        }
        Event::Shot { target, result: ShotResult::Miss, .. } => say(target, "Miss", Tint::Plain),
        Event::Shot { target, result: ShotResult::Graze, .. } => {
            Some(Staged { wait: 0.0, ..say(target, "Graze", Tint::Plain)? })
        }
        Event::HpChanged { unit, hp, .. } => visible(unit).map(|it| change(&it, hp.0 - it.body.hp.0, "", Tint::Harm)),
        Event::SanityChanged { unit, sanity, .. } => {
            visible(unit).map(|it| change(&it, sanity.0 - it.sanity().0, " sanity", Tint::Mind))
        }
        Event::Broke { unit, .. } => say(unit, "Broken", Tint::Mind),
        Event::Possessed { unit } => {
            say(unit, &content.afflictions[visible(unit)?.mind?.afflicted?.by].name, Tint::Mind)
        }
        Event::Bound { unit, bond: None } => say(unit, "Free", Tint::Boon),
        Event::Bound { unit, .. } if visible(unit)?.bond.is_none() => say(unit, "Captive", Tint::Harm),
        Event::StatusGained { unit, active } => {
            Some(Staged { wait: 0.05, ..say(unit, &content.statuses[active.status].name, Tint::Plain)? })
        }
        Event::Removed { unit, .. } => Some(Staged { wait: 0.4, ..alone(Motion::Vanish(Box::new(visible(unit)?))) }),
        Event::Tracked { unit, track: Track::Seen } if visible(unit).is_none() => {
            Some(Staged { motions: vec![Motion::Appear(unit)], wait: 0.12 })
        }
        Event::Finished { unit, .. } => visible(unit).map(|_| Staged { motions: Vec::new(), wait: 0.12 }),
        Event::TurnBegan { round, side: Side::Squad } => {
            Some(Staged { wait: 0.45, ..alone(Motion::Herald(format!("Round {round}"))) })
        }
        Event::ClockTicked { tick } => Some(alone(Motion::Herald(mission.scene().clock.get(tick)?.text.clone()))),
        Event::Reacted { unit, spent } => say(unit, if spent { "Dodge" } else { "Trapped" }, Tint::Monster),
        Event::Hunt(HuntEvent::Alerted { unit, aware: true }) => {
            Some(Staged { wait: 0.1, ..say(unit, "!", Tint::Monster)? })
        }
        Event::Hunt(HuntEvent::Contact(Side::Monsters)) => Some(alone(Motion::Herald("Ambush!".to_owned()))),
        Event::Hunt(HuntEvent::Lull(_)) => {
            Some(Staged { wait: 0.3, ..alone(Motion::Herald("All is quiet".to_owned())) })
        }
        Event::Hunt(HuntEvent::TrailLost) => {
            Some(Staged { wait: 0.0, ..alone(Motion::Herald("The trail breaks off".to_owned())) })
        }
        Event::Hunt(HuntEvent::ThresholdReached { stage }) => {
            Some(alone(Motion::Herald(mission.hunt()?.1.stages.get(stage)?.text.clone())))
        }
        Event::Ended(_) => Some(Staged { motions: Vec::new(), wait: 0.9 }),
        _ => None,
    }
}

fn change(unit: &Unit, by: i32, of: &str, tint: Tint) -> Staged {
    let spray = |tint| Motion::Spray { at: unit.at, tint };
    let wound = if tint == Tint::Harm && unit.side() == Side::Monsters { Tint::Monster } else { tint };
    let motions = match by {
        0 => vec![word(unit, "No harm", Tint::Plain)],
        1.. => vec![word(unit, format!("+{by}{of}"), Tint::Boon), spray(Tint::Boon)],
        _ => vec![word(unit, format!("−{}{of}", -by), tint), spray(wound), Motion::Flinch(unit.id)],
    };
    Staged { motions, wait: 0.22 }
}

/// An ability's look follows from its shape and effects, so a modded one has a look too.
fn style(ability: &Ability) -> Strike {
    let has = |wanted: fn(&Effect) -> bool| ability.effects.iter().any(wanted);
    let tint = match () {
        () if has(|effect| matches!(effect, Effect::Dread(_))) => Tint::Mind,
        () if has(|effect| matches!(effect, Effect::Summon { .. })) => Tint::Monster,
        () if ability.is_attack() => Tint::Harm,
        () => Tint::Boon,
    };
    match ability.target {
        Targets::User => Strike::Ring(ability.radius.unwrap_or(0), tint),
        _ if ability.aim.is_some() => Strike::Shot,
        _ if has(|effect| matches!(effect, Effect::Pull)) => Strike::Chain,
        _ if tint == Tint::Monster => Strike::Summon,
        _ if ability.range <= 1 && ability.is_attack() => Strike::Lunge,
        Targets::Door => Strike::Ring(0, Tint::Plain),
        _ => ability.radius.map_or(Strike::Bolt(tint), |radius| Strike::Blast(radius, tint)),
    }
}
