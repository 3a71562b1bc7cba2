//! Makes units from archetypes, and a battle from a scene.

use std::sync::Arc;

use super::Interpreter;
use crate::content::{Archetype, Hp, Id, Placement, Round, Sanity, Side};
use crate::dice::RollSource;
use crate::grid::{Board, Cell, Terrain};
use crate::rules::{
    ActiveStatus, Battle, Body, Event, Hunt, Identity, Knowledge, Mind, Mission, Readiness, Rolls, Track, Turn, Unit,
    UnitId,
};

/// The scene as its first turn begins.
pub fn set_up(mission: &Mission, dice: &mut dyn RollSource) -> Battle {
    let scene = mission.scene();
    let board = Arc::new(Board::from_rows(mission.grid, &scene.map));
    let blank = Arc::new(Board::filled(mission.grid, board.width(), board.height(), Terrain::Uncharted));
    let mut battle = Battle {
        // The monsters are at home here.
        knowledge: [blank, board.clone()].map(|chart| Knowledge { chart, lookouts: Vec::new() }),
        board,
        turn: Turn {
            round: Round(1),
            side: Side::Squad,
            opened: Vec::new(),
            ending: None,
            startled: Vec::new(),
            reached: Vec::new(),
        },
        next_id: UnitId(scene.units.len() as u32),
        units: (0..).zip(&scene.units).map(|(id, placement)| place(mission, UnitId(id), placement)).collect(),
        hazards: Vec::new(),
        hunt: scene.hunt.as_ref().map(Hunt::new),
    };
    let mut interpreter = Interpreter::new(mission, &mut battle, dice);
    interpreter.unperceived = super::perception::Unperceived::Anything;
    for unit in interpreter.members(Side::Squad).into_iter().filter(|unit| unit.sanity() == Sanity::ZERO) {
        interpreter.break_mind(unit.id, false);
    }
    if scene.hunt.is_none() {
        interpreter.begin_turn(Round(1), Side::Squad);
    } else if interpreter.perceive().startles(Side::Squad, false) {
        interpreter.make_contact(Side::Squad);
    }
    battle
}

impl Interpreter<'_> {
    /// Adds a unit, which waits for its side's next turn.
    pub(super) fn spawn_unit(&mut self, kind: Id<Archetype>, at: Cell, master: Option<UnitId>) {
        let id = self.battle.next_id;
        let mut label = format!("{}-{}", self.mission.content.archetypes.name(kind), id.0);
        while self.mission.scene().units.iter().any(|placed| placed.id == label) {
            label.push('+');
        }
        let mut unit = fresh(self.mission, id, &label, kind, at);
        unit.identity.master = master;
        unit.readiness.last_acted = self.battle.turn.round;
        self.emit(Event::Appeared(Box::new(unit)));
        self.perceive();
    }
}

fn fresh(mission: &Mission, id: UnitId, label: &str, kind: Id<Archetype>, at: Cell) -> Unit {
    let archetype = mission.kind_of(id, kind);
    let percent = match archetype.side {
        Side::Squad => 100,
        Side::Monsters => mission.content.tuning.handicap(mission.difficulty).monster_hp_percent,
    };
    let hp = Hp(((archetype.hp.0 * percent + 50) / 100).max(1));
    Unit {
        id,
        identity: Identity { label: label.into(), kind, side: archetype.side, master: None },
        at,
        body: Body { hp, max: hp, bleeding: Round::ZERO },
        mind: archetype.sanity.map(|sanity| Mind { sanity, max: sanity, has_broken: false, afflicted: None }),
        readiness: Readiness {
            ammo: archetype.clip,
            finished: archetype.side == Side::Monsters,
            ..Readiness::default()
        },
        statuses: Vec::new(),
        bond: None,
        rolls: Rolls::default(),
        track: Track::Unknown,
    }
}

/// A current value above the archetype's raises the maximum with it.
fn place(mission: &Mission, id: UnitId, placement: &Placement) -> Unit {
    let mut unit = fresh(mission, id, &placement.id, placement.kind.id, placement.at);
    if let Some(hp) = placement.hp {
        let bleeding = if hp == Hp::ZERO { mission.content.tuning.bleed_rounds } else { Round::ZERO };
        unit.body = Body { hp, max: hp.max(unit.body.max), bleeding };
    }
    if let Some((mind, sanity)) = unit.mind.as_mut().zip(placement.sanity) {
        (mind.sanity, mind.max) = (sanity, sanity.max(mind.max));
    }
    for status in &placement.statuses {
        if !unit.has(status.id) {
            unit.statuses.push(ActiveStatus { status: status.id, until: None });
        }
    }
    unit.readiness.ammo = placement.ammo.unwrap_or(unit.readiness.ammo);
    match (unit.side(), mission.hunt()) {
        (Side::Squad, None) => unit.track = unit.last_glimpse(),
        (Side::Monsters, Some(_)) => unit.readiness.unaware = true,
        _ => {}
    }
    unit
}
