//! A whole battle that agrees with what the squad knows.

use super::dice::SampleDice;
use crate::content::Side;
use crate::grid::{Cell, Flood};
use crate::rules::{Battle, Observation, Rolls, Unit, imagine};

/// It names the rolls that place a remembered monster, apart from every purpose of the rules' own.
const PLACING: u32 = u32::MAX;

pub struct Guesser {
    battle: Battle,
    /// Each remembered monster's place among the units, and the cells out of sight that it could have reached.
    hiding_places: Vec<(usize, Vec<Cell>)>,
}

impl Guesser {
    pub fn new(view: &Observation) -> Self {
        let mut battle = imagine(view);
        for unit in &mut battle.units {
            // A monster's count of rolls would tell what it did out of sight.
            unit.rolls = Rolls::default();
        }
        let remembered = view.units.iter().enumerate().filter(|(_, unit)| !unit.is_seen_by(Side::Squad));
        Self { battle, hiding_places: remembered.map(|(index, unit)| (index, hiding_places(view, unit))).collect() }
    }

    /// Half the time a monster is where it was last known to be.
    pub fn guess(&self, dice: SampleDice) -> Battle {
        let mut battle = self.battle.clone();
        for (index, cells) in self.hiding_places.iter().filter(|(_, cells)| !cells.is_empty()) {
            let roll = dice.roll([PLACING, battle.units[*index].id.0, 0], 2 * cells.len());
            if let Some(&cell) = cells.get(roll).filter(|&&cell| battle.unit_at(cell).is_none()) {
                battle.units[*index].at = cell;
            }
        }
        battle
    }
}

fn hiding_places(view: &Observation, monster: &Unit) -> Vec<Cell> {
    let mut reach = Flood::default();
    view.mover(monster).dodge_reach(view.content().expert.search.drift, &mut reach);
    let is_watched = |cell| view.foes(Side::Monsters).any(|investigator| view.sees(investigator, cell));
    reach.nodes().iter().skip(1).map(|node| node.cell).filter(|&cell| !is_watched(cell)).collect()
}
