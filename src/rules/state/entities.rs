//! The only owner of the hecs `World`. Its iteration order depends on history, so nothing here uses it: units
//! come in id order and hazards in cell order.
//!
//! Units are read hundreds of times for each change, so each is also kept assembled from its components.

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::{Component, Entity, World};

use super::{Body, Bond, Hazard, Lasting, Mind, Readiness, Rolls, Track, Unit, UnitId};
use crate::grid::Cell;

/// A component that changes, and where it goes in an assembled unit.
pub trait Part: Component + Clone {
    fn copy_to(&self, unit: &mut Unit);
}

macro_rules! parts {
    ($($part:ty => $field:ident,)*) => {$(
        impl Part for $part {
            fn copy_to(&self, unit: &mut Unit) {
                unit.$field.clone_from(self);
            }
        }
    )*};
}

parts! {
    Cell => at,
    Body => body,
    Readiness => readiness,
    Vec<Lasting> => statuses,
    Rolls => rolls,
    Track => track,
}

impl Part for Mind {
    fn copy_to(&self, unit: &mut Unit) {
        unit.mind = Some(*self);
    }
}

type Copier = fn(&mut World, Entity, &mut Unit);

#[derive(Default)]
pub struct Entities {
    world: World,
    /// In id order, as is `roster`.
    units: Vec<Entity>,
    roster: Arc<Vec<Unit>>,
    /// The place of a unit with a component that may have changed, and how to copy that to the roster.
    touched: Option<(usize, Copier)>,
    hazards: BTreeMap<Cell, Entity>,
}

impl Entities {
    pub fn spawn(&mut self, unit: Unit) {
        self.despawn(unit.id);
        let place = self.roster.partition_point(|other| other.id < unit.id);
        let Unit { id: _, identity, at, body, mind, readiness, statuses, bond, rolls, track } = unit.clone();
        let entity = match mind {
            Some(mind) => self.world.spawn((identity, at, body, mind, readiness, statuses, rolls, track)),
            None => self.world.spawn((identity, at, body, readiness, statuses, rolls, track)),
        };
        bond.map(|bond| self.world.insert_one(entity, bond));
        self.units.insert(place, entity);
        Arc::make_mut(&mut self.roster).insert(place, unit);
    }

    pub fn despawn(&mut self, id: UnitId) -> Option<()> {
        let place = self.place(id)?;
        self.settle();
        Arc::make_mut(&mut self.roster).remove(place);
        self.world.despawn(self.units.remove(place)).ok()
    }

    /// In id order.
    pub fn roster(&self) -> &Arc<Vec<Unit>> {
        debug_assert!(self.touched.is_none(), "a change has not been settled");
        &self.roster
    }

    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.place(id).map(|place| &self.roster()[place])
    }

    /// The change shows once it is [settled](Entities::settle).
    pub fn part<C: Part>(&mut self, id: UnitId) -> Option<&mut C> {
        self.settle();
        let place = self.place(id)?;
        let copy: Copier = |world, entity, unit| {
            if let Ok(part) = world.query_one_mut::<&C>(entity) {
                part.copy_to(unit);
            }
        };
        self.world.query_one_mut::<&mut C>(self.units[place]).ok().inspect(|_| self.touched = Some((place, copy)))
    }

    pub fn set_bond(&mut self, id: UnitId, bond: Option<Bond>) -> Option<()> {
        let place = self.place(id)?;
        match bond {
            Some(bond) => self.world.insert_one(self.units[place], bond).ok()?,
            None => self.world.remove_one::<Bond>(self.units[place]).ok().map(drop)?,
        }
        Arc::make_mut(&mut self.roster)[place].bond = bond;
        Some(())
    }

    /// Brings the roster up to date with the last change.
    pub fn settle(&mut self) {
        if let Some((place, copy)) = self.touched.take() {
            copy(&mut self.world, self.units[place], &mut Arc::make_mut(&mut self.roster)[place]);
        }
    }

    /// Makes these the units and hazards, leaving alone those that are already so.
    pub fn restore(&mut self, units: &[Unit], hazards: &[Hazard]) {
        let is_gone = |id: &UnitId| units.binary_search_by_key(id, |unit| unit.id).is_err();
        for id in self.roster.iter().map(|unit| unit.id).filter(is_gone).collect::<Vec<_>>() {
            self.despawn(id);
        }
        for unit in units {
            if self.unit(unit.id) != Some(unit) {
                self.spawn(unit.clone());
            }
        }
        if self.hazards() != hazards {
            for hazard in self.hazards() {
                self.clear(hazard.at);
            }
            for &hazard in hazards {
                self.lay(hazard);
            }
        }
    }

    fn place(&self, id: UnitId) -> Option<usize> {
        self.roster.binary_search_by_key(&id, |unit| unit.id).ok()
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
        if self.hazards.is_empty() {
            return Vec::new();
        }
        let view = self.world.view::<&Hazard>();
        self.hazards.values().filter_map(|&entity| view.get(entity).copied()).collect()
    }
}
