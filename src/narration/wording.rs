//! The words for each event of a battle.

use super::{Narrator, Phrase, Sentence, Tone, Viewpoint, outro, plain};
use crate::content::{Ability, Effect, Id, Objective, Occurrence, Side, Status};
use crate::grid::Cell;
use crate::rules::{Battle, Bond, Cause, Ending, Event, Exit, Gait, Mission, ShotResult, Track, Unit, UnitId};

/// An event is told just before it is applied to `battle`.
pub(super) struct Wording<'a> {
    pub narrator: &'a Narrator,
    pub mission: &'a Mission,
    pub battle: &'a Battle,
}

impl Wording<'_> {
    pub(super) fn event(&self, event: &Event) -> Option<Sentence> {
        let content = &self.mission.content;
        let about = |unit, text: &str| Some(vec![self.name(self.known(unit)?), plain(text)]);
        match *event {
            Event::TurnBegan { round, side: Side::Squad } => Some(vec![(Tone::Heading, format!("Round {round}"))]),
            Event::ClockTicked { tick } => {
                Some(vec![plain(format!("{}.", self.mission.scene().clock.get(tick)?.text))])
            }
            Event::Ended(Ending::TimeRanOut) => Some(vec![(Tone::Heading, "Defeat.".to_owned())]),
            Event::Ended(ending) => {
                let result = if ending.winner() == Side::Squad { "Victory" } else { "Defeat" };
                Some(vec![(Tone::Heading, format!("{result}. {}", outro(self.mission, ending)))])
            }
            Event::Moved { unit, to, gait } if self.narrator.viewpoint == Viewpoint::Detailed => {
                self.moved(unit, to, gait)
            }
            Event::Moved { unit, gait: Gait::Leap, .. } => about(unit, " leaps."),
            Event::Moved { unit, gait: Gait::Swapped, .. } => about(unit, " changes places."),
            Event::Reacted { unit, spent: false } => about(unit, " has nowhere to dodge to."),
            Event::Reacted { unit, .. } if self.narrator.viewpoint != Viewpoint::Detailed => about(unit, " dodges."),
            Event::Tracked { unit, track: Track::Seen } => self.sighted(unit),
            Event::Reached(_) => Some(vec![plain(match &self.mission.scene().objective {
                Objective::Rescue { kind, .. } => format!("The {} is free.", content.archetypes[kind.id].name),
                _ => "A sigil is scuffed out.".to_owned(),
            })]),
            Event::Hunt(event) => self.hunt(event),
            Event::HpChanged { unit, hp, cause: Cause::Passive } if self.is_mending(unit, hp) => None,
            Event::Used { unit, ability, at } => self.used(unit, &content.abilities[ability], at),
            Event::Triggered { unit, firing, .. } => {
                Some([self.doer(unit)?, vec![plain(format!(" is set off{}.", occasion(firing.on)))]].concat())
            }
            Event::Marked(ref attack) => {
                let rounds = self.battle.turn.moment().rounds_until(attack.lands).0;
                let when = if rounds > 1 { format!("in {rounds} rounds") } else { "next round".to_owned() };
                Some(
                    [self.doer(attack.user)?, vec![plain(format!(" marks the ground, and will land {when}."))]]
                        .concat(),
                )
            }
            Event::Landed { unit, .. } => Some([self.doer(unit)?, vec![plain(" lands.")]].concat()),
            Event::ApChanged { unit, by, .. } => {
                about(unit, &format!(" {} {} AP.", if by.0 > 0 { "gains" } else { "loses" }, by.0.abs()))
            }
            Event::Enthralled { unit, until: Some(_) } => about(unit, " is enthralled, and turns on friends."),
            Event::Enthralled { unit, until: None } => about(unit, " is no longer enthralled."),
            Event::StatusLost { unit, status } => {
                let active = self.known(unit)?.statuses.iter().find(|active| active.status == status)?;
                let is_cured =
                    active.until.is_none_or(|until| until > self.battle.turn.moment()) && !self.battle.is_travelling();
                about(unit, &format!(" is no longer {}.", content.statuses[status].name)).filter(|_| is_cured)
            }
            Event::StatusGained { unit, active }
                if active.until.is_some() && self.narrator.viewpoint == Viewpoint::Detailed =>
            {
                about(unit, &format!(" is {}.", content.statuses[active.status].name))
            }
            Event::Patrolled { unit } if self.narrator.viewpoint == Viewpoint::Detailed => {
                about(unit, " reaches a waypoint.")
            }
            Event::Shot { unit, target, chance, result: ShotResult::Miss } => {
                let mut sentence = self.doer(unit)?;
                sentence.extend([plain(" misses "), self.name(self.known(target)?), plain(format!(" at {chance}%."))]);
                Some(sentence)
            }
            Event::HpChanged { unit, hp, cause } => {
                let victim = self.known(unit)?;
                self.change(victim, hp.0 - victim.body.hp.0, Tone::Body, cause)
            }
            Event::SanityChanged { unit, sanity, cause } => {
                let victim = self.known(unit)?;
                self.change(victim, sanity.0 - victim.sanity().0, Tone::Mind, cause)
            }
            Event::Bleeding { unit, rounds } => match rounds.0 {
                0 => about(unit, " is back up."),
                1 => about(unit, " is down, and dies after one more turn."),
                left => about(unit, &format!(" is down, with {left} turns to live.")),
            },
            Event::Broke { unit, .. } => about(unit, "'s mind breaks."),
            Event::Possessed { unit } => {
                about(unit, &format!(" {}.", content.afflictions[self.known(unit)?.mind?.afflicted?.by].text))
            }
            Event::Bound { unit, bond } => self.bound(self.known(unit)?, bond),
            Event::StatusGained { unit, active } if active.until.is_none() => Some(self.lasting(unit, active.status)),
            Event::Appeared(ref unit) if self.narrator.viewpoint == Viewpoint::Detailed => {
                Some(vec![self.name(unit), plain(format!(" appears at {}.", unit.at))])
            }
            Event::BargainOffered { .. } | Event::BargainAnswered { .. } => self.bargain(event),
            Event::Removed { unit, exit } => about(unit, departure(exit)),
            _ => None,
        }
    }

    fn bargain(&self, event: &Event) -> Option<Sentence> {
        let content = &self.mission.content;
        let about = |unit, text: &str| Some(vec![self.name(self.known(unit)?), plain(text)]);
        match *event {
            Event::BargainOffered { unit } => {
                let offer = self.mission.scene().bargain.as_ref()?;
                let speaker = (Tone::Name(Side::Monsters), offer.speaker.clone());
                Some(vec![
                    speaker,
                    plain(" speaks to "),
                    self.name(self.known(unit)?),
                    plain(format!(": “{}”", offer.text)),
                ])
            }
            Event::BargainAnswered { unit, gift: None } => about(unit, " refuses the bargain."),
            Event::BargainAnswered { unit, gift: Some(gift) } => {
                about(unit, &format!(" takes the gift of {}.", content.statuses[gift].name))
            }
            _ => None,
        }
    }

    /// A status with no end.
    fn lasting(&self, unit: UnitId, status: Id<Status>) -> Sentence {
        let Status { name, text, .. } = &self.mission.content.statuses[status];
        match self.known(unit) {
            None => vec![(Tone::Name(Side::Monsters), "The prey".to_owned()), plain(format!(" is {name}. {text}"))],
            Some(unit) if self.mission.content.is_scar(status) => {
                vec![self.name(unit), plain(format!(" bears a scar: {name}."))]
            }
            Some(unit) => vec![self.name(unit), plain(format!(" is {name}."))],
        }
    }

    fn moved(&self, unit: UnitId, to: Cell, gait: Gait) -> Option<Sentence> {
        let verb = match gait {
            Gait::Walk => "walks",
            Gait::Leap => "leaps",
            Gait::Pushed => "is shoved",
            Gait::Pulled => "is pulled",
            Gait::Dragged => "is dragged",
            Gait::Dodge => "dodges",
            Gait::Dash => "rushes",
            Gait::Teleport => "vanishes, and comes",
            Gait::Swapped => "changes places, and goes",
            Gait::March if self.battle.units.iter().find(|it| it.side() == Side::Squad)?.id != unit => {
                return None;
            }
            Gait::March => "leads the squad",
        };
        Some(vec![self.name(self.known(unit)?), plain(format!(" {verb} to {to}."))])
    }

    /// An ability that changes one unit's HP or sanity is told by that result instead.
    fn used(&self, unit: UnitId, ability: &Ability, at: Cell) -> Option<Sentence> {
        let has_result = |effect: &Effect| {
            matches!(
                effect,
                Effect::Harm(_) | Effect::Dread(_) | Effect::Heal(_) | Effect::Soothe(_) | Effect::Raise(_)
            )
        };
        if ability.delay.0 > 0 || !ability.has_area() && ability.effects.iter().any(has_result) {
            return None;
        }
        let user = self.battle.unit(unit)?;
        let place = if self.narrator.viewpoint == Viewpoint::Detailed && at != user.at {
            format!(" on {at}")
        } else {
            String::new()
        };
        Some(vec![self.name(user), plain(format!(" uses {}{place}.", ability.name))])
    }

    fn change(&self, victim: &Unit, by: i32, tone: Tone, cause: Cause) -> Option<Sentence> {
        let name = self.name(victim);
        let mut sentence = match cause {
            Cause::Ability(doer) => {
                let verb = match self.narrator.shot {
                    _ if by > 0 => " restores ",
                    Some(ShotResult::Graze) => " grazes ",
                    _ if tone == Tone::Mind => " shakes ",
                    _ => " hits ",
                };
                [self.doer(doer)?, vec![plain(verb), name]].concat()
            }
            Cause::Spell => vec![name, plain(" pays the price")],
            Cause::Crash => vec![name, plain(" is slammed to a stop")],
            Cause::Pit => vec![name, plain(" is thrown against the pit's edge")],
            Cause::Hazard(kind) => vec![plain(format!("{} hurts ", self.mission.content.hazards[kind].name)), name],
            Cause::Captivity => vec![name, plain(" suffers in bonds")],
            Cause::Clock => vec![name, plain(" is shaken")],
            Cause::Passive => vec![name, plain(if by > 0 { " recovers" } else { " suffers" })],
            Cause::Recovery => vec![name, plain(" comes round")],
        };
        let unit = if tone == Tone::Mind { "sanity" } else { "HP" };
        sentence.extend([
            plain(": "),
            (tone, if by == 0 { "no harm".to_owned() } else { format!("{by:+} {unit}") }),
            plain("."),
        ]);
        Some(sentence)
    }

    fn bound(&self, captive: &Unit, bond: Option<Bond>) -> Option<Sentence> {
        match (captive.bond, bond) {
            (None, Some(bond)) => {
                Some(vec![self.name(self.battle.unit(bond.captor)?), plain(" seizes "), self.name(captive), plain(".")])
            }
            (_, None) => Some(vec![self.name(captive), plain(" is free.")]),
            _ => None,
        }
    }

    /// "Someone's ability".
    fn doer(&self, unit: UnitId) -> Option<Sentence> {
        let ability = &self.mission.content.abilities[self.narrator.ability?];
        let user = self.known(unit).or_else(|| self.narrator.departed.get(&unit));
        let name = user.map_or((Tone::Name(Side::Monsters), "Something".to_owned()), |unit| self.name(unit));
        Some(vec![name, plain(format!("'s {}", ability.name))])
    }

    pub(super) fn known(&self, id: UnitId) -> Option<&Unit> {
        self.battle.unit(id).filter(|unit| self.sees(unit))
    }

    fn sees(&self, unit: &Unit) -> bool {
        self.narrator.viewpoint != Viewpoint::Squad || unit.is_seen_by(Side::Squad)
    }

    pub(super) fn name(&self, unit: &Unit) -> Phrase {
        let (name, label) = (&self.mission.kind(unit).name, &*unit.identity.label);
        let is_only_one = label == self.mission.content.archetypes.name(unit.identity.kind);
        let text = if let Some(own) = self.narrator.names.get(&unit.id) {
            own.clone()
        } else if is_only_one || self.narrator.viewpoint != Viewpoint::Detailed {
            name.clone()
        } else {
            format!("{name} [{label}]")
        };
        (Tone::Name(unit.side()), text)
    }
}

fn departure(exit: Exit) -> &'static str {
    match exit {
        Exit::Killed => " dies.",
        Exit::Fell => " falls into the pit.",
        Exit::BledOut => " has bled to death.",
        Exit::Maddened => " is lost to madness.",
        Exit::Unravelled => " comes apart with its summoner.",
        Exit::Routed => " flees.",
    }
}

fn occasion(on: Occurrence) -> &'static str {
    match on {
        Occurrence::TurnStart | Occurrence::TurnEnd => "",
        Occurrence::Hurt | Occurrence::Harms => " by the wound",
        Occurrence::Kill | Occurrence::Death => " by the fall",
        Occurrence::Shaken | Occurrence::Touched | Occurrence::Break => " by the horror",
        Occurrence::Shoved => " by the shove",
    }
}
