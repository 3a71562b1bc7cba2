//! What one run of the interpreter came to, unit by unit.

use smallvec::SmallVec;

use crate::content::{Hp, Sanity, Side};
use crate::grid::Cell;
use crate::rules::{Battle, Cause, Event, Exit, Hazard, Mission, Unit, UnitId};

/// Losses count no overkill. For statuses and the rest, compare the unit in the battle afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitChange {
    pub unit: UnitId,
    /// The side that it fought for beforehand.
    pub side: Side,
    /// What it is left with.
    pub hp: Hp,
    pub sanity: Sanity,
    pub hp_lost: Hp,
    pub hp_gained: Hp,
    /// The price of its own spell is not counted.
    pub sanity_lost: Sanity,
    pub sanity_gained: Sanity,
    /// What a new hazard under it, or a new hold on it, will take as its next turn begins.
    pub hp_due: Hp,
    pub sanity_due: Sanity,
    /// Beyond the price of what it did.
    pub ap_gained: i32,
    pub moved_to: Option<Cell>,
    pub exit: Option<Exit>,
    /// It did not exist beforehand.
    pub is_new: bool,
    pub is_freed: bool,
}

impl UnitChange {
    fn none(unit: &Unit) -> Self {
        Self {
            unit: unit.id,
            side: unit.side(),
            hp: unit.body.hp,
            sanity: unit.sanity(),
            hp_lost: Hp::ZERO,
            hp_gained: Hp::ZERO,
            sanity_lost: Sanity::ZERO,
            sanity_gained: Sanity::ZERO,
            hp_due: Hp::ZERO,
            sanity_due: Sanity::ZERO,
            ap_gained: 0,
            moved_to: None,
            exit: None,
            is_new: false,
            is_freed: false,
        }
    }

    /// Lost now, or due.
    pub fn harm(&self) -> Hp {
        self.hp_lost + self.hp_due
    }

    pub fn dread(&self) -> Sanity {
        self.sanity_lost + self.sanity_due
    }

    /// Whether it dies or goes down, now or by what is due.
    pub fn is_lethal(&self) -> bool {
        self.harm() > Hp::ZERO && self.hp_due >= self.hp
    }

    /// Whether its mind breaks, now or by what is due.
    pub fn breaks(&self) -> bool {
        self.dread() > Sanity::ZERO && self.sanity_due >= self.sanity
    }
}

pub(super) fn list_changes(
    mission: &Mission,
    before: &Battle,
    after: &Battle,
    events: &[Event],
    changes: &mut Vec<UnitChange>,
) {
    changes.clear();
    let mut laid = SmallVec::<[Cell; 16]>::new();
    for event in events {
        match *event {
            Event::Appeared(ref unit) => changes.push(UnitChange { is_new: true, ..UnitChange::none(unit) }),
            Event::HazardLaid(Hazard { at, .. }) => laid.push(at),
            // Paying for the ability changes nothing that a forecast is asked about.
            Event::Spent { .. } | Event::Used { .. } | Event::Rolled { .. } => {}
            _ => {
                if let Some(change) = event.changed_unit().and_then(|id| entry(changes, before, id)) {
                    add(change, event, before);
                }
            }
        }
    }
    // Whoever was in a hazard already is no worse off, and whoever was moved into one has just paid.
    if !laid.is_empty() {
        let is_caught = |unit: &&Unit| laid.contains(&unit.at) && unit.stands() && before.hazard_at(unit.at).is_none();
        for unit in after.units.iter().filter(is_caught) {
            if let Some(hazard) = after.hazard_at(unit.at)
                && let Some(change) = entry(changes, before, unit.id)
            {
                let (hp, sanity) = mission.hazard_loss(unit, hazard);
                (change.hp_due, change.sanity_due) = (hp.min(unit.body.hp), sanity);
            }
        }
    }
    for change in changes.iter_mut().filter(|change| change.sanity > Sanity::ZERO) {
        if let Some((unit, bond)) = after.unit(change.unit).and_then(|unit| Some((unit, unit.bond?)))
            && before.unit(unit.id).is_none_or(|was| was.bond.is_none())
        {
            change.sanity_due = (change.sanity_due + mission.dread_on(unit, bond.dread)).min(change.sanity);
        }
    }
}

fn entry<'c>(changes: &'c mut Vec<UnitChange>, before: &Battle, id: UnitId) -> Option<&'c mut UnitChange> {
    if let Some(index) = changes.iter().rposition(|change| change.unit == id) {
        return changes.get_mut(index);
    }
    changes.push(UnitChange::none(before.unit(id)?));
    changes.last_mut()
}

fn add(change: &mut UnitChange, event: &Event, before: &Battle) {
    match *event {
        Event::HpChanged { hp, .. } => {
            change.hp_lost += change.hp.saturating_sub(hp);
            change.hp_gained += hp.saturating_sub(change.hp);
            change.hp = hp;
        }
        Event::SanityChanged { sanity, cause, .. } => {
            if cause != Cause::Spell {
                change.sanity_lost += change.sanity.saturating_sub(sanity);
            }
            change.sanity_gained += sanity.saturating_sub(change.sanity);
            change.sanity = sanity;
        }
        Event::Removed { exit, .. } => {
            change.exit = Some(exit);
            if exit != Exit::Maddened {
                change.hp_lost += std::mem::take(&mut change.hp);
            }
        }
        Event::Moved { to, .. } => change.moved_to = Some(to),
        Event::ApChanged { by, .. } => change.ap_gained += by.0,
        Event::Bound { unit, bond } => {
            change.is_freed = bond.is_none() && before.unit(unit).is_some_and(|was| was.bond.is_some());
        }
        _ => {}
    }
}
