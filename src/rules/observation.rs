//! A battle as one side knows it. Players, the planner and the window are given nothing else, so none can cheat.

use std::ops::Deref;

use super::hunt::KnownTrail;
use super::{
    Battle, Event, Hazard, Hunt, Knowledge, Mission, Mover, Readiness, Refusal, Rolls, SiteState, Track, Unit, UnitId,
};
use crate::content::{Ability, Ap, Archetype, Content, Id, Round, Side, Status};
use crate::grid::{Cell, CellMask};

/// Units that appear in an imagined battle are numbered from here, so that the count gives away no unseen ones.
pub(super) const FIRST_IMAGINED_ID: u32 = 1 << 30;

/// It reads as a battle whose board is the side's chart, and whose remembered foes are where, and as, they were last seen.
#[derive(Clone, Debug)]
pub struct Observation {
    /// Its scene has no map, placements or trail.
    pub mission: Mission,
    pub side: Side,
    /// The quarry's status with the fewest steps left of its other way to be beaten.
    pub other_way: Option<Id<Status>>,
    battle: Battle,
    pub(super) trail: KnownTrail,
}

impl Deref for Observation {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

pub fn observe(mission: &Mission, truth: &Battle, side: Side) -> Observation {
    let own = truth.knowledge(side);
    let mut units = Vec::with_capacity(truth.units.len());
    for unit in &truth.units {
        if unit.side() == side {
            // Whether it has been spotted depends on foes that the side may not know of.
            let track = if side == Side::Squad { unit.presumed_track() } else { Track::Unknown };
            units.push(Unit { track, presumed: None, ..unit.clone() });
        } else if unit.track != Track::Unknown {
            units.push(as_known(mission, unit));
        }
    }
    if !own.stale_units.is_empty() {
        units.extend(own.stale_units.iter().filter(|unit| unit.side() != side).cloned());
        units.sort_by_key(|unit| unit.id);
        units.dedup_by_key(|unit| unit.id);
    }
    let mut hazards = own.hazards.clone();
    // A recording from before sides remembered hazards has none in its knowledge.
    for hazard in truth.hazards.iter().filter(|hazard| !own.remembers(hazard) && notices(mission, truth, side, hazard))
    {
        Hazard::put(&mut hazards, *hazard);
    }
    for hazard in &mut hazards {
        hazard.laid_by = hazard.laid_by.filter(|id| units.binary_search_by_key(id, |unit| unit.id).is_ok());
    }
    let knowledge = Side::BOTH.map(|knower| Knowledge {
        lookouts: if knower == side { own.lookouts.clone() } else { Vec::new() },
        ..Knowledge::of(own.chart.clone())
    });
    let next_id = UnitId(units.last().map_or(0, |last| last.id.0 + 1).max(FIRST_IMAGINED_ID));
    let mut turn = truth.turn.clone();
    turn.postponed.clear();
    turn.startled.retain(|id| units.iter().any(|unit| unit.id == *id));
    let (board, delayed) = (own.chart.clone(), truth.delayed.clone());
    let hunt = truth.hunt.as_ref().map(|hunt| known_hunt(hunt, turn.round));
    let trail = if side == Side::Squad { KnownTrail::of(mission, truth, &board) } else { KnownTrail::default() };
    let battle = Battle { board, knowledge, turn, next_id, units, hazards, delayed, hunt };
    let other_way = other_way(mission, truth);
    Observation { mission: mission.without_secrets(), side, battle, trail, other_way }
}

/// It is a part of the objective, so both sides know how far it has got.
fn other_way(mission: &Mission, truth: &Battle) -> Option<Id<Status>> {
    let steps = |status: Id<Status>| mission.content.statuses[status].other_way.as_ref().map(|&(steps, _)| steps);
    mission.quarry_kind()?.statuses.iter().find_map(|born| steps(born.id))?;
    let quarry = truth.units.iter().find(|unit| mission.is_quarry(unit))?;
    quarry.statuses.iter().map(|it| it.status).filter(|&it| steps(it).is_some()).min_by_key(|&it| steps(it))
}

/// An unseen monster may have noticed the squad, so a side must suppose that one just has.
fn known_hunt(truth: &Hunt, now: Round) -> Hunt {
    let found = truth.sites.iter().rposition(|&site| site != SiteState::Unseen).map_or(0, |last| last + 1);
    Hunt { flight: None, last_noticed: now, sites: truth.sites[..found].to_vec(), ..truth.clone() }
}

/// A battle to try things on, under the observation's own mission. Its uncharted ground is as good as wall.
pub fn imagine(observation: &Observation) -> Battle {
    let mut battle = observation.battle.clone();
    for knowledge in &mut battle.knowledge {
        knowledge.hazards.clone_from(&observation.hazards);
    }
    battle
}

/// Whether a side can tell that this hazard is there now.
pub(super) fn notices(mission: &Mission, truth: &Battle, side: Side, hazard: &Hazard) -> bool {
    hazard.owner == Some(side) || is_seen(mission, truth, side, hazard.at)
}

pub(super) fn is_seen(mission: &Mission, truth: &Battle, side: Side, cell: Cell) -> bool {
    truth.units.iter().any(|unit| unit.side() == side && mission.sees(&truth.board, unit, cell))
}

/// A foe, cut down to what is known of it.
pub(super) fn as_known(mission: &Mission, foe: &Unit) -> Unit {
    let Track::Remembered { at, hp, sanity } = foe.track else { return Unit { presumed: None, ..foe.clone() } };
    let kind = mission.kind(foe);
    Unit {
        id: foe.id,
        identity: foe.identity.clone(),
        at,
        body: super::Body { hp, bleeding: Round::ZERO, ..foe.body },
        mind: foe.mind.map(|mind| super::Mind { sanity, has_broken: false, afflicted: None, ..mind }),
        readiness: Readiness { ammo: kind.clip, ..Readiness::default() },
        statuses: kind.statuses.iter().map(|innate| super::ActiveStatus { status: innate.id, until: None }).collect(),
        bond: None,
        rolls: Rolls::default(),
        track: foe.track,
        presumed: None,
        home: None,
        patrol: Vec::new(),
        enthralled: foe.enthralled,
    }
}

impl Observation {
    /// Everything, as if it were all in sight. It is for the lab and for finished games, and never for a player.
    pub fn unveiled(mission: &Mission, truth: &Battle) -> Self {
        let mut battle = truth.clone();
        for unit in &mut battle.units {
            unit.track = Track::Seen;
        }
        let trail = KnownTrail::of(mission, truth, &truth.board);
        Self { mission: mission.clone(), side: Side::Squad, other_way: other_way(mission, &battle), battle, trail }
    }

    /// As it would be once one of the side's own units had finished its turn.
    pub fn with_finished(mut self, unit: UnitId) -> Self {
        self.battle.apply(&Event::Finished { unit, hiding: false });
        self
    }

    /// `None` for a foe that is only remembered.
    pub fn unit_in_sight(&self, id: UnitId) -> Option<&Unit> {
        self.unit(id).filter(|unit| unit.is_seen_by(self.side))
    }

    pub fn content(&self) -> &Content {
        &self.mission.content
    }

    pub fn kind(&self, unit: &Unit) -> &Archetype {
        self.mission.kind(unit)
    }

    pub fn ability(&self, id: Id<Ability>) -> &Ability {
        self.mission.ability(id)
    }

    pub fn full_ap(&self, unit: &Unit) -> Ap {
        self.mission.full_ap(unit)
    }

    pub fn sight(&self, unit: &Unit) -> CellMask {
        self.mission.sight(&self.board, unit)
    }

    pub fn sees(&self, unit: &Unit, cell: Cell) -> bool {
        self.mission.sees(&self.board, unit, cell)
    }

    pub fn ready(&self, actor: &Unit, id: Id<Ability>) -> Result<(), Refusal> {
        self.mission.ready(self.turn.round, actor, id)
    }

    pub fn mover<'a>(&'a self, unit: &'a Unit) -> Mover<'a> {
        Mover::new(&self.mission, self, unit)
    }
}
