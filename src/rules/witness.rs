//! Which events a side may learn of. The log, the stage, undo and the replay viewer all ask here.

use super::observation::is_seen;
use super::{Battle, Event, HuntEvent, Mission, UnitId};
use crate::content::Side;
use crate::grid::Terrain;

impl Event {
    /// `battle` is the state that it is about to be applied to.
    pub fn is_seen_by(&self, side: Side, mission: &Mission, battle: &Battle) -> bool {
        let sees = |id: UnitId| battle.unit(id).is_some_and(|unit| unit.is_seen_by(side));
        let owns = |id: UnitId| battle.unit(id).is_some_and(|unit| unit.side() == side);
        let sees_cell = |cell| is_seen(mission, battle, side, cell);
        match *self {
            Self::TurnBegan { .. }
            | Self::ClockTicked { .. }
            | Self::Ended(_)
            | Self::Reached(_)
            | Self::Marked(_)
            | Self::Unmarked { .. }
            | Self::Landed { .. } => true,
            Self::Readied { unit, .. }
            | Self::Spent { unit, .. }
            | Self::ApChanged { unit, .. }
            | Self::Finished { unit, .. }
            | Self::Moved { unit, .. }
            | Self::Used { unit, .. }
            | Self::Recharging { unit, .. }
            | Self::Loaded { unit, .. }
            | Self::Watching { unit, .. }
            | Self::HpChanged { unit, .. }
            | Self::Bleeding { unit, .. }
            | Self::SanityChanged { unit, .. }
            | Self::Broke { unit, .. }
            | Self::Possessed { unit }
            | Self::Recovered { unit }
            | Self::Bound { unit, .. }
            | Self::StatusGained { unit, .. }
            | Self::StatusLost { unit, .. }
            | Self::Enthralled { unit, .. }
            | Self::Patrolled { unit }
            | Self::Removed { unit, .. }
            | Self::Startled { unit }
            | Self::Reacted { unit, .. }
            | Self::Hunt(HuntEvent::Alerted { unit, .. }) => sees(unit),
            Self::Shot { target, .. } => sees(target),
            // Its owner may have just died.
            Self::Triggered { unit, from, .. } => sees(unit) || sees_cell(from),
            Self::Appeared(ref unit) => unit.side() == side || sees_cell(unit.at),
            Self::Rolled { unit, .. } | Self::Presumed { unit, .. } => owns(unit),
            Self::Tracked { unit, .. } => !owns(unit),
            Self::HazardLaid(hazard) => hazard.owner == Some(side) || sees_cell(hazard.at),
            Self::HazardGone(at) | Self::DoorOpened(at) | Self::TerrainChanged { at, terrain: Terrain::Door(_) } => {
                sees_cell(at)
            }
            Self::TerrainChanged { at, .. } => battle.knowledge(side).chart.at(at) != Terrain::Uncharted,
            Self::Charted { side: learner, .. }
            | Self::Looked { side: learner, .. }
            | Self::Forgot { side: learner, .. }
            | Self::HazardsNoticed { side: learner, .. }
            | Self::HazardsForgotten { side: learner, .. }
            | Self::FoundGone { side: learner, .. } => learner == side,
            Self::StillRemembered { .. }
            | Self::Postponed(_)
            | Self::TrailLaid(_)
            | Self::Hunt(HuntEvent::Noticed(_)) => false,
            Self::Hunt(_) | Self::BargainOffered { .. } | Self::BargainAnswered { .. } => side == Side::Squad,
        }
    }

    /// Whether a side is told of it in words, though it may not see where: a noise, or a change in a hunt's prey.
    pub fn is_heard_of_by(&self, side: Side, mission: &Mission, battle: &Battle) -> bool {
        match *self {
            Self::Used { unit, ability, .. } => battle.unit(unit).is_some_and(|user| {
                let mut listeners = battle.units.iter().filter(|it| it.side() == side);
                listeners.any(|it| battle.board.distance(it.at, user.at) <= mission.ability(ability).noise)
            }),
            Self::StatusGained { unit, active } if active.until.is_none() && mission.hunt().is_some() => {
                battle.unit(unit).is_some_and(|unit| mission.is_quarry(unit))
            }
            _ => false,
        }
    }
}
