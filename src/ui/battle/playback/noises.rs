//! What each event sounds like. What the squad cannot see is not heard either, so sound gives nothing away.

use crate::content::{Ability, Effect, Side};
use crate::grid::{Cell, Door, Terrain};
use crate::rules::{Cause, Event, Exit, Gait, HuntEvent, Observation, ShotResult, Track, Unit, UnitId};
use crate::ui::sound::{Cry, Sfx, Sound};
use crate::veil::EventFeed;

/// A sound, and where it comes from.
pub type Noise = (Sound, Option<Cell>);

/// `feed` stands just after the event.
pub(super) fn of(before: &Observation, feed: &EventFeed, event: &Event) -> Option<Vec<Noise>> {
    let content = before.content();
    let visible = |unit| before.unit_in_sight(unit);
    let from = |unit: UnitId, effect: Sfx| Some(vec![(effect.into(), Some(visible(unit)?.at))]);
    let sound_of =
        |id| Sound::Ability { id: content.abilities.name(id).to_owned(), kind: kind_of(&content.abilities[id]) };
    let everywhere = |effect: Sfx| Some(vec![(effect.into(), None)]);
    let voice = |unit: &Unit, cry| {
        let (id, hp) = (content.archetypes.name(unit.identity.kind).to_owned(), before.kind(unit).hp.0);
        (!unit.is_investigator()).then_some((Sound::Voice { id, hp, cry }, Some(unit.at)))
    };
    let with_voice = |unit: UnitId, sound: Sound, cry: Option<Cry>| {
        let unit = visible(unit)?;
        Some([(sound, Some(unit.at))].into_iter().chain(cry.and_then(|cry| voice(unit, cry))).collect())
    };
    match *event {
        Event::Moved { unit, gait: Gait::Teleport, .. } => from(unit, Sfx::Spell),
        Event::Moved { unit, gait: Gait::Leap | Gait::Swapped, .. } => from(unit, Sfx::Leap),
        Event::Moved { unit, gait: Gait::Dodge | Gait::Dash, .. } => from(unit, Sfx::Dodge),
        Event::Moved { unit, gait: Gait::Dragged | Gait::Pulled | Gait::Pushed, .. } => from(unit, Sfx::Drag),
        Event::Moved { unit, .. } if before.board.at(visible(unit)?.at) == Terrain::Water => from(unit, Sfx::Splash),
        Event::Moved { unit, .. } => from(unit, Sfx::Step),
        Event::Used { unit, ability, .. } => {
            let kind = kind_of(&content.abilities[ability]);
            let is_fierce = content.abilities[ability].is_attack() || kind == Sfx::Summon;
            with_voice(unit, sound_of(ability), is_fierce.then_some(Cry::Threat))
        }
        Event::Triggered { firing, from, .. } => Some(vec![(sound_of(firing.ability), Some(from))]),
        Event::Marked(ref attack) => Some(vec![(Sfx::Watch.into(), Some(attack.centre))]),
        Event::Landed { ability, at, .. } => Some(vec![(Sfx::Smash.into(), Some(at)), (sound_of(ability), Some(at))]),
        Event::ApChanged { unit, by, .. } => from(unit, if by.0 > 0 { Sfx::Ward } else { Sfx::Drag }),
        Event::Enthralled { unit, until } => from(unit, if until.is_some() { Sfx::Break } else { Sfx::Soothe }),
        Event::Shot { target, result: ShotResult::Miss, .. } => from(target, Sfx::Miss),
        Event::HpChanged { unit, hp, .. } if hp < visible(unit)?.body.hp => {
            match (hp.0 > 0, visible(unit)?.identity.side) {
                (false, Side::Squad) => from(unit, Sfx::Fall),
                (lives, _) => with_voice(unit, Sfx::Hit.into(), lives.then_some(Cry::Pain)),
            }
        }
        Event::SanityChanged { unit, sanity, cause } if cause != Cause::Spell && sanity < visible(unit)?.sanity() => {
            from(unit, Sfx::Shock)
        }
        Event::Broke { unit, .. } => from(unit, Sfx::Break),
        Event::Removed { unit, exit: Exit::Killed | Exit::Fell | Exit::BledOut } => {
            with_voice(unit, Sfx::Fall.into(), Some(Cry::Death))
        }
        Event::Tracked { unit, track: Track::Seen } => {
            let after = feed.view();
            let newcomer = after.unit(unit).filter(|it| before.unit(unit).is_none() && !it.readiness.unaware)?;
            Some(vec![voice(newcomer, Cry::Threat)?])
        }
        Event::Hunt(HuntEvent::Alerted { unit, aware: true }) => Some(vec![voice(visible(unit)?, Cry::Threat)?]),
        Event::Charted { side: Side::Squad, ref cells } => {
            let chart = &before.knowledge(Side::Squad).chart;
            cells.iter().find_map(|&(cell, now)| match (chart.at(cell), now) {
                (Terrain::Door(_), Terrain::Door(Door::Smashed)) | (Terrain::Cover, Terrain::Floor) => {
                    Some(vec![(Sfx::Smash.into(), Some(cell))])
                }
                (Terrain::Door(_), Terrain::Door(_)) => Some(vec![(Sfx::Door.into(), Some(cell))]),
                _ => None,
            })
        }
        Event::TurnBegan { side: Side::Squad, .. } => everywhere(Sfx::Round),
        Event::ClockTicked { .. } | Event::Hunt(HuntEvent::ThresholdReached { .. }) => everywhere(Sfx::Bell),
        Event::Hunt(HuntEvent::Contact(_)) => everywhere(Sfx::Alarm),
        Event::Hunt(HuntEvent::Phase(_)) => {
            let kind = before.mission.prey()?.kind.id;
            let (id, hp) = (content.archetypes.name(kind).to_owned(), content.archetypes[kind].hp.0);
            Some(vec![(Sound::Voice { id, hp, cry: Cry::Threat }, None)])
        }
        Event::Hunt(HuntEvent::Forked { .. } | HuntEvent::Found { .. } | HuntEvent::Learnt { .. }) => {
            everywhere(Sfx::Find)
        }
        Event::Ended(ending) => everywhere(if ending.winner() == Side::Squad { Sfx::Victory } else { Sfx::Defeat }),
        _ => None,
    }
}

/// By the first of its effects that is more than harm, so a modded ability has a sound too.
fn kind_of(ability: &Ability) -> Sfx {
    let special = ability.effects.iter().find_map(|effect| {
        Some(match effect {
            Effect::Dread(_) | Effect::Enthral(_) => Sfx::Dread,
            Effect::Heal(_) | Effect::Raise(_) => Sfx::Heal,
            Effect::Soothe(_) => Sfx::Soothe,
            Effect::Push(_) => Sfx::Shove,
            Effect::Pull | Effect::Hold { .. } => Sfx::Chain,
            Effect::Release | Effect::Struggle => Sfx::Struggle,
            Effect::Summon { .. } => Sfx::Summon,
            Effect::Hazard(..) => Sfx::Hazard,
            Effect::Reload => Sfx::Reload,
            Effect::Overwatch(_) => Sfx::Watch,
            // The door itself is heard when it moves.
            Effect::OpenDoor | Effect::CloseDoor => Sfx::Click,
            _ => return None,
        })
    });
    match special {
        _ if ability.aim.is_some() => Sfx::Shot,
        Some(kind) => kind,
        None if !ability.is_attack() => Sfx::Ward,
        None if ability.range > 1 || ability.is_spell() => Sfx::Spell,
        None => Sfx::Blow,
    }
}
