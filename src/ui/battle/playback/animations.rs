//! The animation that each event sets off. It is given only what is seen, so the rest takes no time.

use macroquad::color::Color;

use super::acting::{self, Performer, Style};
use crate::content::{Ability, Effect, Shape, Side, Targets};
use crate::grid::Cell;
use crate::rules::{
    Area, Cause, DelayedAttack, Event, Exit, Gait, HuntEvent, Mission, Observation, PreyPhase, ShotResult, Track, Unit,
    UnitId,
};
use crate::ui::battle::layout::Layout;
use crate::ui::battle::stage::{Animation, Figure, Leaving, Piece, Stance};
use crate::ui::gfx::palette::{FIRE, GOLD, GOOD, HP, HURT, MARKED, MONSTER, SANITY, TEXT};
use crate::veil::EventFeed;

/// Within this many cells, a plain attack is a blow and not a missile.
const LONGEST_LIMB: i32 = 3;

/// Chooses the animation for one event.
pub(super) struct Animator<'a> {
    pub before: &'a Observation,
    /// It stands just after the event.
    pub feed: &'a EventFeed,
    pub has_met_boss: bool,
}

/// `unit` is as the squad knows it.
pub fn figure_of(mission: &Mission, unit: &Unit) -> Figure {
    let stance = match unit.side() {
        Side::Monsters if unit.track != Track::Seen => Stance::Remembered,
        Side::Squad if !unit.stands() => Stance::Down,
        Side::Monsters | Side::Squad => Stance::Standing,
    };
    let (home, is_large) = (Layout::unit(mission.grid).centre(unit.at), mission.kind(unit).large);
    Figure { unit: unit.id, kind: unit.identity.kind, side: unit.side(), is_large, home, stance }
}

impl Animator<'_> {
    pub fn animate(&self, event: &Event) -> Option<Animation> {
        let speech = self.feed.spoken().and_then(|(unit, line)| Some(self.performer(*unit)?.speak(line)));
        match (self.act_out(event), speech) {
            (Some(act), Some(speech)) => Some(act.with(speech)),
            (act, speech) => act.or(speech),
        }
    }

    fn act_out(&self, event: &Event) -> Option<Animation> {
        let content = &self.before.mission.content;
        let say =
            |unit, text: &str, colour, wait| Some(self.performer(unit)?.say(text, colour).then(Animation::pause(wait)));
        match *event {
            Event::Moved { unit, to, gait } => {
                let step = self.performer(unit)?.go(to, gait);
                // A captive moves with its captor, a column all together, and two who swap at once.
                let has_company = matches!(self.feed.upcoming().next(), Some(&Event::Moved { unit: other, gait: Gait::Dragged | Gait::March | Gait::Swapped, .. }) if other != unit);
                Some(if has_company { step.in_background() } else { step })
            }
            Event::Used { unit, ability, at } => self.used(unit, &content.abilities[ability], at),
            Event::Triggered { unit, firing, from, at } => {
                Some(self.triggered(unit, &content.abilities[firing.ability], from, at))
            }
            Event::Marked(ref attack) => Some(self.on_ground(attack.user, attack.centre).sweep(&attack.cells, MARKED)),
            Event::Unmarked { index } => Some(self.unmarked(self.before.delayed.get(index)?)),
            Event::ApChanged { unit, by, .. } => {
                let (sign, colour) = if by.0 > 0 { ('+', GOLD) } else { ('−', HURT) };
                Some(self.performer(unit)?.count(format!("{sign}{} AP", by.0.abs()), colour))
            }
            Event::Enthralled { unit, until } => {
                let colour = if self.visible(unit)?.side() == Side::Squad { MONSTER } else { GOLD };
                Some(
                    self.performer(unit)?
                        .change_sides(if until.is_some() { "Enthralled" } else { "The spell breaks" }, colour),
                )
            }
            Event::Appeared(ref unit) => Some(self.performer_of(self.feed.view().unit_in_sight(unit.id)?).appear()),
            Event::Shot { target, result: ShotResult::Miss, .. } => {
                Some(say(target, "Miss", TEXT, 0.3)?.with(self.performer(target)?.duck()))
            }
            Event::Shot { target, result: ShotResult::Graze, .. } => say(target, "Graze", TEXT, 0.0),
            Event::HpChanged { unit, hp, cause } => self.hp_changed(unit, hp.0, cause),
            Event::SanityChanged { unit, sanity, .. } => {
                let (performer, by) = (self.performer(unit)?, sanity.0 - self.visible(unit)?.sanity().0);
                Some(match by {
                    0 => say(unit, "No harm", TEXT, 0.22)?,
                    1.. => performer.mend(format!("+{by} sanity")),
                    _ => performer.shudder(-by),
                })
            }
            Event::Broke { unit, .. } => Some(self.performer(unit)?.break_down(format!("{} breaks", self.name(unit)?))),
            Event::Possessed { unit } => {
                say(unit, &content.afflictions[self.visible(unit)?.mind?.afflicted?.by].name, SANITY, 0.3)
            }
            Event::Bound { unit, bond: None } => say(unit, "Free", GOOD, 0.3),
            Event::Bound { unit, .. } if self.visible(unit)?.bond.is_none() => say(unit, "Captive", HURT, 0.3),
            Event::StatusGained { unit, active } => say(unit, &content.statuses[active.status].name, TEXT, 0.05),
            Event::Removed { unit, exit } => self.removed(unit, exit),
            Event::Tracked { unit, track: Track::Seen } if self.visible(unit).is_none() => self.sighted(unit),
            Event::Finished { unit, .. } => self.performer(unit).map(|_| Animation::pause(0.12)),
            Event::TurnBegan { round, side: Side::Squad } => Some(brief_caption(format!("Round {round}"), 0.45)),
            Event::ClockTicked { tick } => {
                Some(acting::caption(self.before.mission.scene().clock.get(tick)?.text.clone()))
            }
            Event::Reacted { unit, spent } => say(unit, if spent { "Dodge" } else { "Trapped" }, MONSTER, 0.3),
            Event::Hunt(HuntEvent::Alerted { unit, aware: true }) => say(unit, "!", MONSTER, 0.1),
            Event::Hunt(HuntEvent::Contact(Side::Monsters)) => Some(acting::caption("Ambush!".to_owned())),
            Event::Hunt(HuntEvent::Lull(_)) => Some(brief_caption("All is quiet".to_owned(), 0.3)),
            Event::Hunt(HuntEvent::Forked { .. }) => Some(brief_caption("The trail forks".to_owned(), 0.0)),
            Event::Hunt(HuntEvent::Crossed { passage, .. }) => {
                Some(brief_caption(self.before.mission.passage(passage)?.name.clone(), 0.3))
            }
            Event::Hunt(HuntEvent::Phase(phase)) => self.phase(phase),
            Event::Hunt(HuntEvent::TrailLost) => Some(brief_caption("The trail breaks off".to_owned(), 0.0)),
            Event::Hunt(HuntEvent::ThresholdReached { index: step }) => {
                Some(acting::caption(self.before.mission.hunt()?.1.stages.get(step)?.text.clone()))
            }
            Event::BargainOffered { .. } => {
                Some(acting::caption(format!("{} speaks", self.before.mission.scene().bargain.as_ref()?.speaker)))
            }
            Event::Ended(_) => Some(Animation::pause(0.9)),
            _ => None,
        }
    }

    pub fn opening(&self) -> Option<Animation> {
        let view = self.before;
        let boss = view.units.iter().find(|unit| view.mission.is_quarry(unit) && unit.is_seen_by(Side::Squad))?;
        Some(self.performer_of(boss).make_entrance(view.kind(boss).name.clone()))
    }

    fn phase(&self, phase: PreyPhase) -> Option<Animation> {
        let name = &self.before.mission.quarry_kind()?.name;
        Some(match phase {
            PreyPhase::Ahead | PreyPhase::Glimpsed => return None,
            PreyPhase::Heard => brief_caption(format!("The {name} is heard ahead"), 0.0),
            PreyPhase::Met => brief_caption(format!("The {name} is here"), 0.6),
            PreyPhase::Bolting => brief_caption(format!("The {name} looks for a way out"), 0.4),
            PreyPhase::Fled => brief_caption(format!("The {name} breaks away"), 0.6),
            PreyPhase::AtLair => acting::caption(format!("The {name} turns at its lair")),
            PreyPhase::CutOff => acting::caption(format!("The {name} is cut off")),
        })
    }

    fn visible(&self, unit: UnitId) -> Option<&Unit> {
        self.before.unit_in_sight(unit)
    }

    fn performer(&self, unit: UnitId) -> Option<Performer> {
        Some(self.performer_of(self.visible(unit)?))
    }

    fn performer_of(&self, unit: &Unit) -> Performer {
        Performer {
            unit: unit.id,
            side: unit.identity.side,
            cell: unit.at,
            layout: Layout::unit(self.before.mission.grid),
        }
    }

    fn name(&self, unit: UnitId) -> Option<&str> {
        Some(&self.before.mission.kind(self.visible(unit)?).name)
    }

    /// For what happens on a cell where the unit has no figure to move.
    fn on_ground(&self, unit: UnitId, cell: Cell) -> Performer {
        Performer { unit, side: Side::Monsters, cell, layout: Layout::unit(self.before.mission.grid) }
    }

    fn used(&self, unit: UnitId, ability: &Ability, at: Cell) -> Option<Animation> {
        let user = self.performer(unit)?;
        let name = user.say(&ability.name, if self.visible(unit)?.side() == Side::Monsters { MONSTER } else { TEXT });
        let strike = name.with(user.strike(at, style(ability)));
        Some(if ability.shape.is_some() { strike.then(self.area(user, ability, at)) } else { strike })
    }

    /// Its name comes first, so that it is not taken for part of the blow that set it off.
    fn triggered(&self, unit: UnitId, ability: &Ability, from: Cell, at: Cell) -> Animation {
        let standing = self.visible(unit).filter(|owner| owner.stands()).map(|owner| self.performer_of(owner));
        let owner = standing.unwrap_or(self.on_ground(unit, from));
        let name = owner.say(&format!("{}!", ability.name), GOLD).with(Piece::Focus(from).lasting(0.3));
        let strike = standing.map(|owner| owner.strike(at, style(ability))).unwrap_or_default();
        name.then(strike).then(self.area(owner, ability, at))
    }

    /// The very cells that it covers. Those of a delayed attack wait until they are marked.
    fn area(&self, user: Performer, ability: &Ability, at: Cell) -> Animation {
        if !ability.has_area() || ability.delay.0 > 0 {
            return Animation::default();
        }
        let board = &self.before.board;
        let cells = Area::of(board, ability, user.cell, at).cells(board);
        let sweep = user.sweep(&cells, colour_of(ability));
        match cells.last() {
            Some(&end) if ability.shape == Some(Shape::Line) => sweep.with(user.beam(end, colour_of(ability))),
            _ => sweep,
        }
    }

    fn unmarked(&self, attack: &DelayedAttack) -> Animation {
        let (ground, name) = (self.on_ground(attack.user, attack.centre), &self.before.ability(attack.ability).name);
        let lands = matches!(self.feed.upcoming().next(), Some(&Event::Landed { unit, .. }) if unit == attack.user);
        if lands { ground.land(name, &attack.cells) } else { ground.say(&format!("{name} is stopped"), MARKED) }
    }

    fn hp_changed(&self, id: UnitId, hp: i32, cause: Cause) -> Option<Animation> {
        let unit = self.visible(id)?;
        let (performer, by) = (self.performer_of(unit), hp - unit.body.hp.0);
        // Which way it reels must not point to an attacker that is out of sight.
        let attacker = if let Cause::Ability(attacker) = cause { self.visible(attacker).map(|it| it.at) } else { None };
        Some(match by {
            0 => performer.say("No harm", TEXT).then(Animation::pause(0.22)),
            1.. if !unit.stands() => performer.mend(format!("+{by}")).with(performer.get_up()),
            1.. => performer.mend(format!("+{by}")),
            _ if hp <= 0 && unit.is_investigator() => {
                performer.flinch(-by, attacker).with(performer.go_down(format!("{} is down", self.name(id)?)))
            }
            _ => performer.flinch(-by, attacker),
        })
    }

    fn removed(&self, id: UnitId, exit: Exit) -> Option<Animation> {
        let unit = Unit { track: Track::Seen, ..self.visible(id)?.clone() };
        let performer = self.performer_of(&unit);
        let how = match exit {
            Exit::Killed | Exit::BledOut | Exit::Unravelled => Leaving::Dies,
            Exit::Fell => Leaving::Plummets,
            Exit::Maddened | Exit::Routed => Leaving::Fades,
        };
        let is_grave = unit.is_investigator() || self.before.mission.is_quarry(&unit);
        let seconds = if is_grave { 1.6 } else { 0.9 };
        let mut leave = Piece::Leave(figure_of(&self.before.mission, &unit), how).lasting(seconds).in_background();
        if exit == Exit::Killed {
            leave = leave.with(performer.spill(seconds));
        }
        if unit.is_investigator() {
            leave = leave.with(acting::caption(format!("{} is lost", self.name(id)?)));
        }
        Some(leave.with(if is_grave { performer.spotlight(HP, seconds) } else { Animation::pause(0.45) }))
    }

    fn sighted(&self, id: UnitId) -> Option<Animation> {
        let after = self.feed.view();
        let unit = after.unit(id)?;
        let performer = self.performer_of(unit);
        if !self.has_met_boss && self.before.mission.is_quarry(unit) {
            Some(performer.make_entrance(self.before.mission.kind(unit).name.clone()))
        } else {
            Some(performer.appear())
        }
    }
}

/// Holds the next event up for only `wait` seconds.
fn brief_caption(text: String, wait: f32) -> Animation {
    acting::caption(text).in_background().then(Animation::pause(wait))
}

fn colour_of(ability: &Ability) -> Color {
    if ability.has_effect(|effect| matches!(effect, Effect::Dread(_) | Effect::Enthral(_))) {
        SANITY
    } else if ability.has_effect(|effect| matches!(effect, Effect::Summon { .. })) {
        MONSTER
    } else if ability.is_attack() {
        FIRE
    } else {
        GOOD
    }
}

/// An ability's look follows from its shape and effects, so a modded one has a look too.
fn style(ability: &Ability) -> Style {
    let has = |wanted: fn(&Effect) -> bool| ability.has_effect(wanted);
    let (summons, colour) = (has(|effect| matches!(effect, Effect::Summon { .. })), colour_of(ability));
    let is_thrown = ability.radius.is_some() || has(|effect| matches!(effect, Effect::Hazard(..)));
    let is_long = ability.range <= LONGEST_LIMB && !is_thrown && !ability.is_spell() && colour == FIRE;
    let is_blow = ability.is_attack() && (ability.range <= 1 || is_long);
    match ability.target {
        _ if ability.delay.0 > 0 => Style::Aura { radius: 0, colour: MARKED },
        _ if has(|effect| matches!(effect, Effect::Dash | Effect::Teleport | Effect::Swap)) => Style::Crouch,
        _ if ability.shape.is_some() && ability.aim.is_none() => Style::Throw,
        Targets::User => Style::Aura { radius: ability.radius.unwrap_or(0), colour },
        _ if ability.aim.is_some() => Style::Shot,
        _ if has(|effect| matches!(effect, Effect::Pull)) => Style::Chain,
        _ if summons => Style::Summon,
        _ if is_blow => Style::Lunge,
        Targets::Door => Style::Reach,
        _ => Style::Bolt { radius: ability.radius, colour, scorches: colour == FIRE && ability.radius.is_some() },
    }
}
