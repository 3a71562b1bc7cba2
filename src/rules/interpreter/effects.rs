//! What each effect does. They resolve one after another, each against the state that the last one left.

use std::slice;

use super::Interpreter;
use super::injury::Blame;
use crate::content::{Ability, Ap, Doors, Effect, HazardKind, Hp, Id, Round, Sanity, Side, limits};
use crate::grid::{Cell, Door, Terrain};
use crate::rules::{ApChange, Bond, Cause, Event, Hazard, Impact, Moment, Refusal, Track, UnitId, UnitIds, Watch};

/// One use of an ability. Its user need not still be on the board.
#[derive(Clone, Copy)]
pub(super) struct Cast<'c> {
    pub user: UnitId,
    pub side: Side,
    pub ability: &'c Ability,
    pub impact: &'c Impact,
    pub delivery: Delivery,
}

/// How the effects in hand reach their targets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Delivery {
    /// Harm is a shot, if the ability has an aim.
    Aimed,
    /// They follow a hit, and need no roll of their own.
    AfterHit,
    /// Nothing about the user stops them.
    OnUser,
}

impl<'c> Cast<'c> {
    pub fn new(user: UnitId, side: Side, ability: &'c Ability, impact: &'c Impact) -> Self {
        Self { user, side, ability, impact, delivery: Delivery::Aimed }
    }

    pub fn blame(&self) -> Blame {
        Blame { cause: Cause::Ability(self.user), by: Some(self.user) }
    }
}

impl Interpreter<'_> {
    /// An effect that cannot be done is a refusal, and those after it are dropped.
    pub(super) fn apply_effects(&mut self, cast: Cast, effects: &[Effect], targets: &[UnitId]) -> Result<(), Refusal> {
        let mut felt = UnitIds::new();
        for &target in targets {
            if self.is_affected_by(cast, target) {
                felt.push(target);
            }
        }
        let (mut missed, mut has_summoned) = (UnitIds::new(), false);
        for effect in effects {
            match *effect {
                Effect::Harm(harm) => {
                    missed.clear();
                    for &target in &felt {
                        if !self.strike(cast, target, harm) {
                            missed.push(target);
                        }
                    }
                }
                Effect::OnHit(ref inner) => {
                    let hit: UnitIds = felt.iter().copied().filter(|target| !missed.contains(target)).collect();
                    if !hit.is_empty() {
                        self.apply_effects(Cast { delivery: Delivery::AfterHit, ..cast }, inner, &hit)?;
                    }
                }
                Effect::OnStatus(ref status, ref inner) => {
                    let has_it = |&target: &UnitId| self.standing(target).is_some_and(|unit| unit.has(status.id));
                    let bearers: UnitIds = felt.iter().copied().filter(has_it).collect();
                    if !bearers.is_empty() {
                        let delivery =
                            if cast.delivery == Delivery::OnUser { Delivery::OnUser } else { Delivery::AfterHit };
                        self.apply_effects(Cast { delivery, ..cast }, inner, &bearers)?;
                    }
                }
                Effect::OnUser(ref inner) => {
                    self.apply_effects(
                        Cast { delivery: Delivery::OnUser, ..cast },
                        inner,
                        slice::from_ref(&cast.user),
                    )?;
                }
                Effect::Dread(strength) => {
                    self.for_each(&felt, |it, unit| it.assault_mind(unit, strength, cast.blame()));
                }
                Effect::Heal(hp) | Effect::Raise(hp) => {
                    let hp = Hp(self.empowered(cast, hp.0));
                    self.for_each(&felt, |it, unit| it.heal(unit, hp, cast.blame().cause));
                }
                Effect::Soothe(sanity) => self.for_each(&felt, |it, unit| it.soothe(unit, sanity, cast.blame().cause)),
                Effect::Status(ref status, rounds) => {
                    let until = Some(self.battle.turn.moment().after(rounds));
                    self.for_each(&felt, |it, unit| it.give_status(unit, status.id, until));
                }
                Effect::Cure(ref status) => self.for_each(&felt, |it, unit| it.cure(unit, status.id)),
                Effect::Ap(by) => self.for_each(&felt, |it, unit| it.change_ap(unit, by)),
                Effect::Enthral(rounds) => self.for_each(&felt, |it, unit| it.enthral(unit, cast.side, rounds)),
                Effect::Push(cells) => self.for_each(&felt, |it, unit| it.push(cast, unit, cells)),
                Effect::Release => self.for_each(&felt, Self::release),
                Effect::Pull => felt.iter().try_for_each(|&unit| self.pull(cast, unit))?,
                Effect::Swap => felt.iter().try_for_each(|&unit| self.swap(cast, unit))?,
                Effect::Hold { grip, dread, breaks_at } => {
                    let bond = Bond { captor: cast.user, grip, dread, strength: breaks_at };
                    felt.iter().try_for_each(|&unit| self.hold(unit, bond))?;
                }
                Effect::Dash => self.dash(cast)?,
                Effect::Teleport => self.teleport(cast)?,
                Effect::Summon { ref kinds, cap, bound } => match self.summon(cast, kinds, cap, bound) {
                    // Room for one of two is still worth calling for.
                    Err(refusal) if !has_summoned => return Err(refusal),
                    _ => has_summoned = true,
                },
                Effect::Hazard(ref kind, rounds) => {
                    self.lay_hazards(Some(cast), kind.id, &self.ground(cast, &felt), rounds);
                }
                Effect::Ground(surface) => self.change_ground(&self.ground(cast, &felt), surface.terrain()),
                Effect::Struggle => self.struggle(cast.user),
                Effect::Reload => self.reload(cast.user)?,
                Effect::Overwatch(range) => self.keep_watch(cast.user, range)?,
                Effect::OpenDoor => self.open_door(cast)?,
                Effect::CloseDoor => self.close_door(cast.impact.centre)?,
            }
        }
        Ok(())
    }

    /// A blasphemous ability touches only the unearthly.
    fn is_affected_by(&self, cast: Cast, target: UnitId) -> bool {
        let is_unearthly = || self.battle.unit(target).is_some_and(|unit| self.mission.kind(unit).unearthly);
        !cast.ability.blasphemous || cast.delivery == Delivery::OnUser || is_unearthly()
    }

    pub(super) fn for_each(&mut self, units: &[UnitId], mut apply: impl FnMut(&mut Self, UnitId)) {
        for &unit in units {
            apply(self, unit);
        }
    }

    /// The cells that an effect on the ground covers.
    fn ground(&self, cast: Cast, felt: &[UnitId]) -> Vec<Cell> {
        match self.source(cast.user).filter(|_| cast.delivery == Delivery::OnUser) {
            Some(user) => vec![user.at],
            None if cast.delivery == Delivery::AfterHit => {
                felt.iter().filter_map(|&id| self.battle.unit(id)).map(|unit| unit.at).collect()
            }
            None => cast.impact.area.cells(&self.battle.board),
        }
    }

    /// No obstacle is made under anyone, nor where the objective sends the squad.
    fn change_ground(&mut self, cells: &[Cell], terrain: Terrain) {
        self.read_positions();
        let goals = self.mission.objective_cells(&self.battle.turn);
        for &at in cells {
            let was = self.battle.board.at(at);
            let is_needed = self.battle.unit_at(at).is_some() || goals.contains(&at);
            if matches!(was, Terrain::Floor | Terrain::Water) && was != terrain && (terrain.is_walkable() || !is_needed)
            {
                self.set_terrain(at, terrain);
            }
        }
    }

    /// The clock lays hazards with no cast.
    pub(super) fn lay_hazards(&mut self, cast: Option<Cast>, kind: Id<HazardKind>, cells: &[Cell], rounds: Round) {
        let written = &self.mission.content.hazards[kind];
        let [harm, dread] = [written.harm.0, written.dread.0].map(|n| cast.map_or(n, |cast| self.empowered(cast, n)));
        let (harm, dread, until) = (Hp(harm), Sanity(dread), self.battle.turn.moment().after(rounds));
        let (owner, laid_by) = (cast.map(|cast| cast.side), cast.map(|cast| cast.user));
        if cast.is_some_and(|cast| cast.delivery == Delivery::OnUser) {
            self.read_positions();
        }
        for &at in cells {
            self.read_occupant(at);
            if self.battle.board.is_walkable(at) {
                self.emit(Event::HazardLaid(Hazard { kind, at, harm, dread, until, owner, laid_by }));
            }
        }
    }

    /// A unit gains at most a turn's greatest AP in one turn, so that no ability can pay for itself for ever.
    fn change_ap(&mut self, unit: UnitId, by: i32) {
        let Some(readiness) = self.standing(unit).map(|it| &it.readiness) else { return };
        let most = (limits::AP - readiness.ap.0.max(readiness.ap_gained.0)).max(0);
        let (ap, gained, by) = (readiness.ap, readiness.ap_gained, by.clamp(-readiness.ap.0, most));
        // How much the user has left to lose or gain depends on its walk.
        self.read_positions();
        if by != 0 {
            self.emit(Event::ApChanged { unit, by: ApChange(by), ap: Ap(ap.0 + by), gained: gained + Ap(by.max(0)) });
        }
    }

    /// It has that many turns on the user's side, and goes back as its own side's next turn begins.
    fn enthral(&mut self, unit: UnitId, side: Side, rounds: Round) {
        let Some(thrall) = self.standing(unit).filter(|it| it.side() != side && !self.mission.is_steadfast(it)) else {
            return;
        };
        let now = self.battle.turn.moment();
        let last_turn = Moment(now.0 - i32::from(self.battle.turn.side != side)).after(rounds);
        let until = (thrall.identity.side != side).then_some(Moment(last_turn.0 + 1));
        self.change_allegiance(unit, until);
    }

    pub(super) fn change_allegiance(&mut self, unit: UnitId, until: Option<Moment>) {
        self.stagger(unit);
        self.release(unit);
        self.emit(Event::Enthralled { unit, until });
        self.emit(Event::Finished { unit, hiding: false });
        self.set_tracks(unit, Track::Seen, Track::Seen);
    }

    fn hold(&mut self, unit: UnitId, bond: Bond) -> Result<(), Refusal> {
        let Some((target, captor)) = self.standing(unit).zip(self.standing(bond.captor)) else { return Ok(()) };
        if self.mission.is_steadfast(target) || unit == bond.captor {
            return Ok(());
        }
        let is_chained = |id| self.battle.captive_of(id).is_some();
        if target.bond.is_some() || captor.bond.is_some() || is_chained(unit) || is_chained(bond.captor) {
            return Err(Refusal::AlreadyHeld);
        }
        self.drop_watch(unit);
        self.emit(Event::Bound { unit, bond: Some(bond) });
        Ok(())
    }

    fn struggle(&mut self, unit: UnitId) {
        if let Some(bond) = self.standing(unit).and_then(|captive| captive.bond) {
            self.emit(Event::Bound { unit, bond: (bond.grip > 1).then_some(Bond { grip: bond.grip - 1, ..bond }) });
        }
    }

    fn reload(&mut self, unit: UnitId) -> Result<(), Refusal> {
        let Some(user) = self.standing(unit) else { return Ok(()) };
        let ammo = self.mission.kind(user).clip;
        if user.readiness.ammo >= ammo {
            return Err(Refusal::ClipFull);
        }
        self.emit(Event::Loaded { unit, ammo });
        Ok(())
    }

    fn keep_watch(&mut self, unit: UnitId, range: i32) -> Result<(), Refusal> {
        let (mission, Some(user)) = (self.mission, self.standing(unit)) else { return Ok(()) };
        let gun = mission.abilities(user).iter().find(|own| mission.ability(own.id).aim.is_some());
        let gun = gun.ok_or(Refusal::NoEffect)?.id;
        mission.ready_but_for_ap(self.battle.turn.round, user, gun)?;
        self.emit(Event::Watching { unit, watch: Some(Watch { gun, range: range.min(mission.ability(gun).range) }) });
        Ok(())
    }

    fn open_door(&mut self, cast: Cast) -> Result<(), Refusal> {
        let can_unlock =
            self.source(cast.user).is_some_and(|it| self.mission.kind(it).movement.doors == Doors::Unlocks);
        match self.battle.board.at(cast.impact.centre) {
            Terrain::Door(Door::Locked) if !can_unlock => return Err(Refusal::Locked),
            Terrain::Door(Door::Closed | Door::Locked) => {
                self.set_terrain(cast.impact.centre, Terrain::Door(Door::Open));
            }
            _ => return Err(Refusal::NoEffect),
        }
        Ok(())
    }

    fn close_door(&mut self, at: Cell) -> Result<(), Refusal> {
        self.read_occupant(at);
        if self.battle.board.at(at) != Terrain::Door(Door::Open) {
            return Err(Refusal::NoEffect);
        }
        if self.battle.turn.opened.contains(&at) {
            return Err(Refusal::JustOpened);
        }
        if self.battle.unit_at(at).is_some() {
            return Err(Refusal::Occupied);
        }
        self.set_terrain(at, Terrain::Door(Door::Closed));
        Ok(())
    }
}
