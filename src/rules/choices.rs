//! What a side may do, judged only by what it knows: the list of legal commands, and the check on any one.

use std::sync::Arc;

use smallvec::SmallVec;

use super::legality::{suits_terrain, suits_unit};
use super::{AbilityUse, Aimed, Command, Decider, DoorStep, Forecaster, Goal, Mover, Observation, Refusal};
use super::{Target, Unit, UnitId};
use crate::content::{Ability, Ap, Side, Targets, limits};
use crate::grid::{Cell, Flood};

/// Room for the cells that most abilities can be aimed at.
const USUAL_CELLS: usize = 128;

/// One unit's options. The planner, the window and [`Observation::legal_commands`] all start from here.
pub struct Choices<'a> {
    pub view: &'a Observation,
    pub actor: &'a Unit,
    pub mover: Mover<'a>,
    /// The cheapest and then safest route to each cell. The actor's own is the first.
    pub reach: Arc<Flood>,
}

impl<'a> Choices<'a> {
    pub fn of(view: &'a Observation, actor: &'a Unit) -> Self {
        Self::reaching(view, actor, |mover, reach| mover.reach(actor.readiness.ap, reach))
    }

    /// With the cells that `spread` finds.
    pub fn reaching(view: &'a Observation, actor: &'a Unit, spread: impl FnOnce(&Mover, &mut Flood)) -> Self {
        let (mover, mut reach) = (view.mover(actor), Flood::default());
        spread(&mover, &mut reach);
        Self { view, actor, mover, reach: Arc::new(reach) }
    }

    /// The places in `reach` where the actor can stop with `spare` AP left.
    pub fn stops(&self, spare: Ap) -> impl Iterator<Item = usize> {
        let (nodes, budget) = (self.reach.nodes(), self.actor.readiness.ap.0 - spare.0);
        let others = self.view.units.iter().filter(|unit| unit.id != self.actor.id);
        let taken: SmallVec<[usize; 8]> = others.filter_map(|unit| self.reach.index_of(unit.at)).collect();
        (0..nodes.len())
            .filter(move |&index| nodes[index].total.cost <= budget && (index == 0 || !taken.contains(&index)))
    }

    /// Whatever suits the ability and might be within its range after a move.
    pub fn aims(&self, ability: &Ability) -> Vec<Aimed<'a>> {
        let (view, actor) = (self.view, self.actor);
        let far = ability.range + self.mover.farthest(actor.readiness.ap.saturating_sub(ability.ap));
        match ability.target {
            Targets::User => vec![Aimed { target: Target::User, ..Aimed::at_unit(actor) }],
            Targets::Cell | Targets::FreeCell | Targets::Door => {
                let mut aims = Vec::with_capacity(USUAL_CELLS);
                let suits = |terrain| suits_terrain(ability.target, terrain);
                view.board.each_within(actor.at, far, suits, |cell| {
                    aims.push(Aimed { target: Target::Cell(cell), cell, unit: None });
                });
                for unit in view.units.iter().rev() {
                    if let Ok(index) = aims.binary_search_by_key(&unit.at, |aimed| aimed.cell) {
                        aims[index].unit = Some(unit);
                    }
                }
                aims
            }
            Targets::Foe | Targets::Ally | Targets::Friend | Targets::Anyone | Targets::DownedAlly => {
                let is_near = |unit: &Unit| unit.id == actor.id || view.board.distance(actor.at, unit.at) <= far;
                let suited = view.units.iter().filter(|unit| suits_unit(actor, ability, unit) && is_near(unit));
                suited.map(Aimed::at_unit).collect()
            }
        }
    }

    /// The move to a place in `reach`, and then the ability.
    pub fn command(&self, index: usize, ability_use: Option<AbilityUse>) -> Command {
        Command::Act { unit: self.actor.id, path: self.reach.route(index), ability_use }
    }

    /// Every move, and every ability with every target from every cell.
    fn add_commands(&self, commands: &mut Vec<Command>) {
        let (view, actor) = (self.view, self.actor);
        commands.extend(self.stops(Ap::ZERO).skip(1).map(|index| self.command(index, None)));
        let mut forecaster = Forecaster::new(view);
        for own in view.mission.abilities(actor).iter().filter(|own| view.ready(actor, own.id).is_ok()) {
            let ability = view.ability(own.id);
            let aims = self.aims(ability);
            for index in self.stops(ability.ap) {
                let node = self.reach.nodes()[index];
                for aimed in &aims {
                    if view.mission.can_aim(view, actor, ability, node.cell, aimed).is_ok()
                        && forecaster.run(actor, node.cell, Ap(node.total.cost), own.id, aimed, |_| {}).result.is_ok()
                    {
                        commands.push(self.command(index, Some(AbilityUse { ability: own.id, target: aimed.target })));
                    }
                }
            }
        }
    }
}

impl Observation {
    /// Every command that the side may give now, each move by its best route. It leaves out withdrawing, the door
    /// steps and dodges that only routines give, and travel to anywhere but the trail and points of interest.
    /// The last is the one that passes.
    pub fn legal_commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        if let Some(bargain) =
            self.open_bargain().filter(|_| self.side == Side::Squad && self.decider() == Decider::Squad)
        {
            commands.extend(bargain.answers());
        }
        match self.decider() {
            Decider::Reaction(unit) => commands.push(Command::React { unit, path: Vec::new() }),
            Decider::Over(_) => {}
            _ if self.turn.side != self.side => {}
            Decider::Clock => commands.push(Command::EndTurn),
            Decider::Brain(unit) => {
                if let Some(actor) = self.unit(unit) {
                    Choices::of(self, actor).add_commands(&mut commands);
                }
                commands.push(Command::Finish { unit, hiding: false });
            }
            Decider::Squad if self.is_travelling() => {
                let branches = (0..self.open_fork().map_or(0, |fork| fork.branches.len())).map(Goal::Branch);
                let sites = self.finds().map(|find| Goal::Cell(find.at));
                let goals = [Goal::Trail, Goal::Round].into_iter().chain(branches).chain(sites);
                commands.extend(goals.filter(|&goal| self.leg(goal).is_ok()).map(Command::Travel));
                for find in self.finds().filter(|find| self.can_visit(find.index).is_ok()) {
                    let choices = self.offers(find.kind).into_iter();
                    commands.extend(choices.map(|choice| Command::Visit { site: find.index, choice }));
                }
                commands.push(Command::Engage);
            }
            Decider::Squad => {
                for actor in self.able(self.side) {
                    Choices::of(self, actor).add_commands(&mut commands);
                }
                commands.push(Command::EndTurn);
            }
        }
        commands
    }

    /// Whether the side may give this command, once it is known to be the side's to give.
    pub(super) fn check(&self, command: &Command) -> Result<(), Refusal> {
        match *command {
            Command::Act { unit, ref path, ability_use } => self.check_act(self.actor(unit)?, path, ability_use),
            Command::Perform { unit, ref door_steps } => check_door_steps(self.actor(unit)?, door_steps),
            Command::React { unit, ref path } => {
                let actor = self.unit(unit).ok_or(Refusal::OutOfTurn)?;
                let is_sound = path.len() <= limits::LEAP as usize && self.mover(actor).dodge_along(path) == path;
                if is_sound { Ok(()) } else { Err(Refusal::NoWay) }
            }
            Command::Travel(goal) => self.leg(goal).map(drop),
            Command::Visit { site, choice } => {
                let choices = &self.content().sites[self.can_visit(site)?.kind].choices;
                if choice < choices.len() { Ok(()) } else { Err(Refusal::WrongTarget) }
            }
            Command::Finish { unit, .. } => self.actor(unit).map(drop),
            Command::Bargain(_) => {
                let is_offered = self.open_bargain().is_some_and(|bargain| bargain.answers().any(|it| it == *command));
                if is_offered { Ok(()) } else { Err(Refusal::NotOffered) }
            }
            Command::EndTurn | Command::Engage | Command::Withdraw => Ok(()),
        }
    }

    /// Whether `actor` could use an ability from `from`, if it had the AP to get there.
    #[cfg(test)]
    pub fn can_use(&self, actor: &Unit, from: Cell, ability_use: AbilityUse) -> Result<(), Refusal> {
        self.check_use(actor, from, Ap::ZERO, ability_use)
    }

    fn check_use(&self, actor: &Unit, from: Cell, move_ap: Ap, ability_use: AbilityUse) -> Result<(), Refusal> {
        self.ready(actor, ability_use.ability)?;
        let aimed = self.mission.aim(self, actor, from, ability_use)?;
        Forecaster::new(self).run(actor, from, move_ap, ability_use.ability, &aimed, |_| {}).result
    }

    fn check_act(&self, actor: &Unit, path: &[Cell], ability_use: Option<AbilityUse>) -> Result<(), Refusal> {
        if path.is_empty() && ability_use.is_none() {
            return Err(Refusal::Idle);
        }
        let mut cost = self.mover(actor).cost(path)?;
        if let Some(ability_use) = ability_use {
            self.check_use(actor, path.last().copied().unwrap_or(actor.at), cost, ability_use)?;
            cost += self.ability(ability_use.ability).ap;
        }
        if cost > actor.readiness.ap { Err(Refusal::NeedsAp(cost)) } else { Ok(()) }
    }

    fn actor(&self, unit: UnitId) -> Result<&Unit, Refusal> {
        let in_turn = |actor: &&Unit| actor.side() == self.turn.side && actor.stands() && !actor.readiness.finished;
        self.unit(unit).filter(in_turn).ok_or(Refusal::OutOfTurn)
    }
}

/// Each step is checked as its time comes, since the ones before it change the board.
fn check_door_steps(actor: &Unit, steps: &[DoorStep]) -> Result<(), Refusal> {
    if actor.bond.is_some() {
        Err(Refusal::Captive)
    } else if !actor.can_act() {
        Err(Refusal::NeedsAp(Ap(1)))
    } else if steps.is_empty() {
        Err(Refusal::Idle)
    } else {
        Ok(())
    }
}
