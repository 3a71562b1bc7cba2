//! The only owner of the hecs `World`. Its iteration order depends on history, so nothing here uses it: units
//! come in id order and hazards in cell order.

use std::collections::BTreeMap;

use hecs::{Component, Entity, EntityBuilder, World};

use super::{Body, Bond, Hazard, Identity, Lasting, Mind, Readiness, Rolls, Track, Unit, UnitId};
use crate::grid::Cell;

type Parts<'a> = (
    &'a Identity,
    &'a Cell,
    &'a Body,
    Option<&'a Mind>,
    &'a Readiness,
    &'a Vec<Lasting>,
    Option<&'a Bond>,
    &'a Rolls,
    &'a Track,
);

#[derive(Default)]
pub struct Entities {
    world: World,
    units: BTreeMap<UnitId, Entity>,
    hazards: BTreeMap<Cell, Entity>,
}

impl Entities {
    pub fn spawn(&mut self, unit: Unit) {
        let Unit { id, identity, at, body, mind, readiness, statuses, bond, rolls, track } = unit;
        let mut builder = EntityBuilder::new();
        builder.add_bundle((identity, at, body, readiness, statuses, rolls, track));
        if let Some(mind) = mind {
            builder.add(mind);
        }
        if let Some(bond) = bond {
            builder.add(bond);
        }
        self.units.insert(id, self.world.spawn(builder.build()));
    }

    pub fn despawn(&mut self, id: UnitId) -> Option<()> {
        self.world.despawn(self.units.remove(&id)?).ok()
    }

    pub fn unit(&self, id: UnitId) -> Option<Unit> {
        self.world.view::<Parts>().get(*self.units.get(&id)?).map(|parts| assemble(id, parts))
    }

    pub fn units(&self) -> Vec<Unit> {
        let view = self.world.view::<Parts>();
        let mut units = Vec::with_capacity(self.units.len());
        units.extend(self.units.iter().filter_map(|(&id, &entity)| Some(assemble(id, view.get(entity)?))));
        units
    }

    /// The first unit whose components pass `test`.
    pub fn find(&self, test: impl Fn(&Identity, &Body, Option<&Mind>, &Readiness) -> bool) -> Option<UnitId> {
        let view = self.world.view::<(&Identity, &Body, Option<&Mind>, &Readiness)>();
        let passes =
            |entity| view.get(entity).is_some_and(|(who, body, mind, readiness)| test(who, body, mind, readiness));
        self.units.iter().find(|(_, entity)| passes(**entity)).map(|(id, _)| *id)
    }

    pub fn part<C: Component>(&mut self, id: UnitId) -> Option<&mut C> {
        self.world.query_one_mut::<&mut C>(*self.units.get(&id)?).ok()
    }

    pub fn set_bond(&mut self, id: UnitId, bond: Option<Bond>) -> Option<()> {
        let entity = *self.units.get(&id)?;
        match bond {
            Some(bond) => self.world.insert_one(entity, bond).ok(),
            None => self.world.remove_one::<Bond>(entity).ok().map(drop),
        }
    }

    /// A cell holds one hazard: the latest.
    pub fn lay(&mut self, hazard: Hazard) {
        self.clear(hazard.at);
        self.hazards.insert(hazard.at, self.world.spawn((hazard,)));
    }

    pub fn clear(&mut self, cell: Cell) -> Option<()> {
        self.world.despawn(self.hazards.remove(&cell)?).ok()
    }

    pub fn hazard(&self, cell: Cell) -> Option<Hazard> {
        self.world.get::<&Hazard>(*self.hazards.get(&cell)?).ok().map(|hazard| *hazard)
    }

    pub fn hazards(&self) -> Vec<Hazard> {
        self.hazards.keys().filter_map(|&cell| self.hazard(cell)).collect()
    }
}

fn assemble(id: UnitId, (identity, &at, &body, mind, readiness, statuses, bond, &rolls, &track): Parts) -> Unit {
    let (identity, readiness, statuses) = (identity.clone(), readiness.clone(), statuses.clone());
    Unit { id, identity, at, body, mind: mind.copied(), readiness, statuses, bond: bond.copied(), rolls, track }
}
