//! What a click on a cell would order. It reads only the squad's view, so it can give nothing away.

use std::ops::Deref;

use crate::content::{Ability, Ap, Effect, Id, Side, Targets};
use crate::grid::{Cell, Door, Flood, Terrain};
use crate::rules::{AbilityUse, Choices, Command, DelayedAttack, Forecast, Observation, Refusal, Target, Unit, UnitId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub unit: UnitId,
    pub path: Vec<Cell>,
    /// Where the unit would then stand.
    pub end: Cell,
    pub ability_use: Option<(AbilityUse, Forecast)>,
    pub cost: Ap,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Proposal {
    #[default]
    Nothing,
    Select(UnitId),
    Order(Order),
    Refused(Option<Id<Ability>>, Refusal),
}

impl Order {
    /// Where the unit would be left, after any rush or swap too.
    pub fn final_cell(&self) -> Cell {
        let after = self.ability_use.as_ref().and_then(|(_, forecast)| forecast.outcomes[0].after.unit(self.unit));
        after.map_or(self.end, |unit| unit.at)
    }

    /// The delayed attacks that would land on the unit there. One whose user it is sure to kill never will.
    pub fn marks_at_end<'v>(&self, view: &'v Observation) -> Vec<&'v DelayedAttack> {
        let is_stopped = |attack: &DelayedAttack| {
            self.ability_use.as_ref().is_some_and(|(_, forecast)| {
                forecast.outcomes.iter().all(|outcome| !outcome.after.delayed.contains(attack))
            })
        };
        let Some(unit) = view.unit(self.unit) else { return Vec::new() };
        view.delayed
            .iter()
            .filter(|it| it.would_catch(&view.mission, unit, self.final_cell()) && !is_stopped(it))
            .collect()
    }

    pub fn command(&self) -> Command {
        Command::Act {
            unit: self.unit,
            path: self.path.clone(),
            ability_use: self.ability_use.as_ref().map(|(ability_use, _)| *ability_use),
        }
    }
}

/// The orders open to one investigator.
pub struct Orders<'a> {
    choices: Choices<'a>,
}

impl<'a> Deref for Orders<'a> {
    type Target = Choices<'a>;

    fn deref(&self) -> &Choices<'a> {
        &self.choices
    }
}

impl<'a> Orders<'a> {
    pub fn of(view: &'a Observation, actor: &'a Unit) -> Self {
        let ap = if actor.can_act() { actor.readiness.ap } else { Ap::ZERO };
        Self { choices: Choices::reaching(view, actor, |mover, reach| mover.reach(ap, reach)) }
    }

    /// The cells within reach that leave at least `spare` AP.
    pub fn cells(&self, spare: Ap) -> impl Iterator<Item = Cell> {
        let most = self.actor.readiness.ap.0 - spare.0;
        self.reach.nodes().iter().filter(move |node| node.total.cost <= most).map(|node| node.cell)
    }

    /// Each with its slot, which is its key and never changes. Those that everyone has, and those for the unearthly,
    /// come last, and are left out while there is no use for them.
    pub fn abilities(&self) -> Vec<(usize, Id<Ability>)> {
        let common = &self.view.content().tuning.common_abilities;
        // An upgrade may put another way of helping up in the place of the common one.
        let is_common = |id: Id<Ability>| {
            common.iter().any(|it| it.id == id) || self.view.ability(id).target == Targets::DownedAlly
        };
        let is_occasional = |id| is_common(id) || self.view.ability(id).blasphemous;
        let mut all: Vec<_> = self.known().map(|(id, _)| id).collect();
        // A click on a friend or a shut door does what most common ones do, so the others come first by the keys.
        all.sort_by_key(|&id| (is_occasional(id), is_common(id), is_common(id) && has_a_click(self.view.ability(id))));
        all.into_iter().enumerate().filter(|&(_, id)| !is_occasional(id) || !self.targets(id).is_empty()).collect()
    }

    pub fn in_slot(&self, slot: usize) -> Option<Id<Ability>> {
        self.abilities().into_iter().find(|(own, _)| *own == slot).map(|(_, id)| id)
    }

    /// What a click on a monster uses when nothing else is chosen.
    pub fn usual_attack(&self) -> Option<Id<Ability>> {
        self.find(|ability| {
            ability.target == Targets::Foe && ability.effects.iter().any(|effect| matches!(effect, Effect::Harm(_)))
        })
    }

    /// Where an ability can be aimed: at units and doors after a move if need be, and at the ground from here.
    pub fn targets(&self, id: Id<Ability>) -> Vec<Cell> {
        let (view, ability) = (self.view, self.view.ability(id));
        let is_in_sight = |cell| view.sees(self.actor, cell);
        let mut cells: Vec<_> = self.aims(ability).iter().map(|aimed| aimed.cell).collect();
        match ability.target {
            Targets::Cell | Targets::FreeCell => {
                cells.retain(|&cell| view.board.distance(self.actor.at, cell) <= ability.range && is_in_sight(cell));
            }
            Targets::Door => cells.retain(|&cell| is_in_sight(cell)),
            _ => {}
        }
        cells.retain(|&cell| self.aim(id, cell).is_ok());
        cells
    }

    pub fn propose(&self, armed: Option<Id<Ability>>, cell: Cell) -> Proposal {
        let using = |id| self.aim(id, cell).map_or_else(|why| Proposal::Refused(Some(id), why), Proposal::Order);
        let if_possible = |id: Option<_>| self.aim(id?, cell).ok().map(Proposal::Order);
        let having = |wanted: fn(&Effect) -> bool| self.find(|ability| ability.effects.iter().any(wanted));
        match (armed, self.view.unit_at(cell)) {
            (Some(id), _) => using(id),
            // A thrall takes no orders, and a friend is not shot by a stray click.
            (None, Some(unit)) if unit.enthralled.is_some() => Proposal::Nothing,
            (None, Some(unit)) if self.view.kind(unit).unearthly => {
                self.find(|ability| ability.blasphemous).or(self.usual_attack()).map_or(Proposal::Nothing, using)
            }
            (None, Some(unit)) if unit.side() == Side::Monsters => self.usual_attack().map_or(Proposal::Nothing, using),
            (None, Some(unit)) if !unit.stands() => {
                having(|e| matches!(e, Effect::Raise(_))).map_or(Proposal::Nothing, using)
            }
            (None, Some(unit)) => {
                if_possible(having(|e| matches!(e, Effect::Release))).unwrap_or(Proposal::Select(unit.id))
            }
            (None, None) => {
                let opener = having(|e| matches!(e, Effect::OpenDoor));
                if_possible(opener).unwrap_or_else(|| self.walk(cell))
            }
        }
    }

    fn walk(&self, end: Cell) -> Proposal {
        if let Some(index) = self.reach.index_of(end) {
            let (path, cost) = (self.reach.route(index), Ap(self.reach.nodes()[index].total.cost));
            return Proposal::Order(Order { unit: self.actor.id, path, end, ability_use: None, cost });
        }
        let mover = self.view.mover(self.actor);
        let why = match self.view.board.at(end) {
            Terrain::Door(Door::Locked) if mover.entry(Terrain::Door(Door::Locked)).is_none() => Refusal::Locked,
            terrain if mover.entry(terrain).is_none() => return Proposal::Nothing,
            _ if self.actor.bond.is_some() => Refusal::Captive,
            _ => {
                let mut farther = Flood::default();
                mover.reach(Ap(4 * self.view.kind(self.actor).ap.0), &mut farther);
                farther.cost(end).map_or(Refusal::OutOfRange, |cost| Refusal::NeedsAp(Ap(cost)))
            }
        };
        Proposal::Refused(None, why)
    }

    /// Uses an ability on whatever is at `cell`, from the cheapest cell that allows it, and of those the safest
    /// and the one with the best odds.
    fn aim(&self, id: Id<Ability>, cell: Cell) -> Result<Order, Refusal> {
        let (view, actor, ability) = (self.view, self.actor, self.view.ability(id));
        let target = match ability.target {
            Targets::User => Target::User,
            Targets::Cell | Targets::FreeCell | Targets::Door => Target::Cell(cell),
            _ => Target::Unit(view.unit_at(cell).ok_or(Refusal::WrongTarget)?.id),
        };
        let ability_use = AbilityUse { ability: id, target };
        let why = match view.forecast(actor, actor.at, ability_use) {
            Ok(forecast) => {
                return Ok(Order {
                    unit: actor.id,
                    path: Vec::new(),
                    end: actor.at,
                    ability_use: Some((ability_use, forecast)),
                    cost: ability.ap,
                });
            }
            Err(why @ (Refusal::OutOfRange | Refusal::OutOfSight | Refusal::NoPull | Refusal::NoWay)) => why,
            Err(why) => return Err(why),
        };
        let nodes = self.stops(ability.ap).map(|index| (index, &self.reach.nodes()[index]));
        let options =
            nodes.filter_map(|(index, node)| Some((index, node, view.forecast(actor, node.cell, ability_use).ok()?)));
        let best = options.min_by_key(|(index, node, forecast)| {
            let burns = self.reach.route_back(*index).any(|step| view.hazard_at(step).is_some());
            (burns, node.total.cost, -forecast.hit_chance().unwrap_or(0), node.total.tiebreak, node.cell)
        });
        let (index, node, forecast) = best.ok_or(why)?;
        let cost = Ap(node.total.cost) + ability.ap;
        Ok(Order {
            unit: actor.id,
            path: self.reach.route(index),
            end: node.cell,
            ability_use: Some((ability_use, forecast)),
            cost,
        })
    }

    fn known(&self) -> impl Iterator<Item = (Id<Ability>, &'a Ability)> {
        self.view.mission.abilities(self.actor).iter().map(|own| (own.id, self.view.ability(own.id)))
    }

    fn find(&self, wanted: impl Fn(&Ability) -> bool) -> Option<Id<Ability>> {
        self.known().find(|(_, ability)| wanted(ability)).map(|(id, _)| id)
    }
}

/// Whether a plain click on its target uses it.
fn has_a_click(ability: &Ability) -> bool {
    ability.has_effect(|effect| matches!(effect, Effect::Raise(_) | Effect::Release | Effect::OpenDoor))
}
