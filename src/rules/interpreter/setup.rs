//! Makes units from archetypes, and a battle from a scene.

use std::sync::Arc;

use super::Interpreter;
use super::perception::Unperceived;
use crate::content::{Archetype, Hp, Id, Placement, Round, Sanity, Side};
use crate::dice::RollSource;
use crate::grid::{Board, Cell, Terrain};
use crate::rules::{ActiveStatus, Battle, Body, Hunt, Identity, Mind, Mission, Readiness, Rolls, Track, Unit, UnitId};

/// The scene as its first turn begins.
pub fn set_up(mission: &Mission, dice: &mut dyn RollSource) -> Battle {
    let scene = mission.scene();
    let board = Arc::new(Board::from_rows(mission.grid, &scene.map));
    let blank = Board::filled(mission.grid, board.width(), board.height(), Terrain::Uncharted);
    let units = (0..).zip(&scene.units).map(|(id, placement)| place(mission, UnitId(id), placement));
    let mut battle = Battle { hunt: scene.hunt.as_ref().map(Hunt::new), ..Battle::new(board, units.collect()) };
    // Only the monsters are at home here.
    battle.knowledge[Side::Squad as usize].chart = Arc::new(blank);
    let mut events = Vec::new();
    let mut interpreter = Interpreter::new(mission, &mut battle, dice, &mut events);
    interpreter.unperceived = Unperceived::Anything;
    for unit in interpreter.members(Side::Squad) {
        if interpreter.battle.unit(unit).is_some_and(|unit| unit.sanity() == Sanity::ZERO) {
            interpreter.break_mind(unit, false);
        }
    }
    if scene.hunt.is_none() {
        interpreter.begin_turn(Round(1), Side::Squad);
    } else {
        interpreter.look_around();
    }
    // A trigger may have decided the battle already.
    if !interpreter.departed.is_empty() {
        interpreter.judge();
    }
    interpreter.offer_bargain();
    battle
}

impl Unit {
    /// Whole, with its innate statuses, and waiting for its side's turn.
    pub(in crate::rules) fn new(mission: &Mission, id: UnitId, label: &str, kind: Id<Archetype>, at: Cell) -> Self {
        let archetype = mission.kind_of(id, kind);
        let percent = match archetype.side {
            Side::Squad => 100,
            Side::Monsters => mission.content.tuning.handicap(mission.difficulty).monster_hp_percent,
        };
        let (hp, side) = (Hp(((archetype.hp.0 * percent + 50) / 100).max(1)), archetype.side);
        let mut unit = Self {
            id,
            identity: Identity { label: label.into(), kind, side, master: None, unbound: false },
            at,
            body: Body { hp, max: hp, bleeding: Round::ZERO },
            mind: archetype.sanity.map(|sanity| Mind { sanity, max: sanity, has_broken: false, afflicted: None }),
            readiness: Readiness { ammo: archetype.clip, finished: side == Side::Monsters, ..Readiness::default() },
            statuses: Vec::new(),
            bond: None,
            rolls: Rolls::default(),
            track: Track::Unknown,
            presumed: None,
            home: Some(at),
            patrol: Vec::new(),
            enthralled: None,
        };
        unit.add_statuses(&archetype.statuses);
        unit
    }

    fn add_statuses(&mut self, statuses: &[crate::content::Ref<crate::content::Status>]) {
        for status in statuses {
            if !self.has(status.id) {
                self.statuses.push(ActiveStatus { status: status.id, until: None });
            }
        }
    }
}

/// A current value above the archetype's raises the maximum with it.
fn place(mission: &Mission, id: UnitId, placement: &Placement) -> Unit {
    let mut unit = Unit::new(mission, id, &placement.id, placement.kind.id, placement.at);
    if let Some(hp) = placement.hp {
        let bleeding = if hp == Hp::ZERO { mission.content.tuning.bleed_rounds } else { Round::ZERO };
        unit.body = Body { hp, max: hp.max(unit.body.max), bleeding };
    }
    if let Some((mind, sanity)) = unit.mind.as_mut().zip(placement.sanity) {
        (mind.sanity, mind.max) = (sanity, sanity.max(mind.max));
    }
    if placement.turned {
        (unit.identity.side, unit.readiness.finished) = (Side::Monsters, true);
    }
    unit.add_statuses(&placement.statuses);
    unit.readiness.ammo = placement.ammo.unwrap_or(unit.readiness.ammo);
    unit.patrol.clone_from(&placement.patrol);
    match (unit.side(), mission.hunt()) {
        // In a set scene the monsters know where the squad starts.
        (Side::Squad, None) => unit.track = unit.last_glimpse(),
        (Side::Monsters, Some(_)) => unit.readiness.unaware = true,
        (Side::Squad, Some(_)) | (Side::Monsters, None) => {}
    }
    unit
}
