//! What each archetype did in one battle.

use std::collections::BTreeMap;

use crate::content::{Content, Hp, Sanity, Side};
use crate::grid::Cell;
use crate::rules::{Cause, Event, Exit, Firing, Unit, UnitId};

/// The sum over all units of one archetype.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ArchetypeStats {
    pub side: Side,
    /// Those summoned and those that arrived count too.
    pub fielded: u64,
    /// Standing at the end, or fled.
    pub survived: u64,
    /// Taken from foes, also by hazards, shoves and holds, and without overkill.
    pub damage: u64,
    pub sanity_drained: u64,
    /// By ability. Those that it has are here even if unused, except the ones common to all investigators.
    pub uses: BTreeMap<String, u64>,
}

impl ArchetypeStats {
    pub fn never_used(&self) -> impl Iterator<Item = &str> {
        self.uses.iter().filter(|(_, uses)| **uses == 0).map(|(name, _)| name.as_str())
    }
}

/// Events give a unit's new HP and sanity, so the old ones are kept here.
struct Account {
    unit: Unit,
    at: Cell,
    hp: Hp,
    sanity: Sanity,
    captor: Option<UnitId>,
    is_dead: bool,
    damage: u64,
    sanity_drained: u64,
    /// By ability.
    uses: BTreeMap<usize, u64>,
}

#[derive(Default)]
pub struct Ledger {
    accounts: BTreeMap<UnitId, Account>,
    /// Who laid the hazard on each cell.
    laid_by: BTreeMap<Cell, Option<UnitId>>,
}

impl Ledger {
    pub fn enter(&mut self, unit: Unit) {
        let (at, hp, sanity, uses) = (unit.at, unit.body.hp, unit.sanity(), BTreeMap::new());
        let account =
            Account { unit, at, hp, sanity, captor: None, is_dead: false, damage: 0, sanity_drained: 0, uses };
        self.accounts.insert(account.unit.id, account);
    }

    /// The events of one command.
    pub fn count(&mut self, events: &[Event]) {
        let mut actor = None;
        for event in events {
            match *event {
                Event::Appeared(ref unit) => self.enter((**unit).clone()),
                Event::HazardLaid(hazard) => drop(self.laid_by.insert(hazard.at, hazard.laid_by)),
                Event::Landed { unit, .. } => actor = Some(unit),
                Event::Used { unit, ability, .. } | Event::Triggered { unit, firing: Firing { ability, .. }, .. } => {
                    actor = Some(unit);
                    self.amend(unit, |account| *account.uses.entry(ability.index()).or_default() += 1);
                }
                Event::Moved { unit, to, .. } => self.amend(unit, |account| account.at = to),
                Event::Bound { unit, bond } => self.amend(unit, |account| account.captor = bond.map(|it| it.captor)),
                Event::Removed { unit, exit } => self.amend(unit, |account| account.is_dead = exit != Exit::Routed),
                Event::HpChanged { unit, hp, cause } => {
                    let lost = self.accounts.get(&unit).map_or(0, |victim| victim.hp.saturating_sub(hp).0 as u64);
                    self.amend(unit, |victim| victim.hp = hp);
                    if let Some(culprit) = self.culprit(unit, cause, actor) {
                        culprit.damage += lost;
                    }
                }
                Event::SanityChanged { unit, sanity, cause } => {
                    let lost =
                        self.accounts.get(&unit).map_or(0, |victim| victim.sanity.saturating_sub(sanity).0 as u64);
                    self.amend(unit, |victim| victim.sanity = sanity);
                    if let Some(culprit) = self.culprit(unit, cause, actor) {
                        culprit.sanity_drained += lost;
                    }
                }
                _ => {}
            }
        }
    }

    pub fn add_to(&self, archetypes: &mut BTreeMap<String, ArchetypeStats>, content: &Content) {
        let abilities: Vec<_> = content.abilities.names().collect();
        for account in self.accounts.values() {
            let (kind, side) = (account.unit.identity.kind, account.unit.side());
            let stats = archetypes.entry(content.archetypes.name(kind).to_owned()).or_insert_with(|| {
                let own = content.archetypes[kind].abilities.iter();
                let own = own.filter(|it| side == Side::Monsters || !content.tuning.common_abilities.contains(it));
                ArchetypeStats {
                    side,
                    uses: own.map(|ability| (ability.name.clone(), 0)).collect(),
                    ..ArchetypeStats::default()
                }
            });
            stats.fielded += 1;
            stats.survived += u64::from(!account.is_dead && account.hp > Hp::ZERO);
            stats.damage += account.damage;
            stats.sanity_drained += account.sanity_drained;
            for (&ability, uses) in &account.uses {
                *stats.uses.entry(abilities[ability].to_owned()).or_default() += uses;
            }
        }
    }

    fn amend(&mut self, unit: UnitId, change: impl FnOnce(&mut Account)) {
        if let Some(account) = self.accounts.get_mut(&unit) {
            change(account);
        }
    }

    /// The foe of the victim's that a loss is owed to.
    fn culprit(&mut self, victim: UnitId, cause: Cause, actor: Option<UnitId>) -> Option<&mut Account> {
        let victim = self.accounts.get(&victim)?;
        let culprit = match cause {
            Cause::Ability(unit) => unit,
            Cause::Crash | Cause::Pit => actor?,
            Cause::Hazard(_) => (*self.laid_by.get(&victim.at)?)?,
            Cause::Captivity => victim.captor?,
            Cause::Spell | Cause::Clock | Cause::Recovery | Cause::Passive => return None,
        };
        let side = victim.unit.side();
        self.accounts.get_mut(&culprit).filter(|culprit| culprit.unit.side() != side)
    }
}
