//! What designers write: the RON schema, and its loading from the built-in data and from mods. A [`Content`] has
//! passed every hard check, so the rules can trust each reference and number in it.

pub mod assets;
mod catalog;
mod check;
mod editing;
pub mod limits;
mod load;

mod quantity;
mod schema;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use catalog::{Catalog, Id, Ref};

pub use editing::Change;
pub use load::{About, ModFile, Package, PendingMap, Sources};
pub use quantity::{Ap, Awakening, Dollars, Dread, Hp, Round, Sanity};
pub use schema::*;
pub use source::{Problem, Problems, Severity, Source, ZERO_BYTES, decode};
pub use text::{fold, nearest, printable, unknown};

#[derive(Debug)]
pub struct Content {
    pub tuning: Tuning,
    pub abilities: Catalog<Ability>,
    pub archetypes: Catalog<Archetype>,
    pub statuses: Catalog<Status>,
    pub hazards: Catalog<HazardKind>,
    pub afflictions: Catalog<Affliction>,
    pub scenes: Catalog<Scene>,
    pub generators: Catalog<Generator>,
    pub set_pieces: Catalog<SetPiece>,
    pub routines: Catalog<Routine>,
    pub terms: Catalog<TermList>,
    pub sites: Catalog<Site>,
    pub cases: Catalog<Case>,
    pub musters: Catalog<Muster>,
    pub portents: Catalog<Portent>,
    pub recruits: Catalog<Recruit>,
    pub sleepers: Catalog<Sleeper>,
    pub dilemmas: Catalog<Dilemma>,
    pub expert: ExpertRules,
    pub chronicle_rules: Option<ChronicleRules>,
    /// Only hunts need these three, so a battle's data may lack them.
    pub hunt_rules: Option<HuntRules>,
    pub trails: Option<Trails>,
    pub level_rules: Option<LevelRules>,
    /// The text that all of this was read from.
    pub sources: Sources,
    pub warnings: Problems,
    known: check::Known,
}

impl Content {
    /// Whether a scene is only a map to hunt on, with no squad for a battle.
    pub fn is_hunt_map(&self, scene: &Scene) -> bool {
        scene.has_hunt_marks() && !self.has_squad(scene)
    }

    /// Whether a scene is a stage of the chronicle's finale.
    pub fn is_finale(&self, scene: Id<Scene>) -> bool {
        self.finale_cases().any(|case| matches!(&self.cases[case].mission, Venue::Scene(it) if it.id == scene))
    }

    /// Every case that is a stage of some finale.
    pub fn finale_cases(&self) -> impl Iterator<Item = Id<Case>> {
        let shared = self.chronicle_rules.iter().flat_map(|chronicle_rules| &chronicle_rules.finale);
        shared.chain(self.sleepers.iter().flat_map(|(_, sleeper)| &sleeper.finale)).map(|part| part.id)
    }

    pub fn has_squad(&self, scene: &Scene) -> bool {
        scene.units.iter().any(|unit| self.side_of(unit) == Side::Squad)
    }

    pub fn side_of(&self, unit: &Placement) -> Side {
        if unit.turned { Side::Monsters } else { self.archetypes[unit.kind.id].side }
    }

    /// Whether a battle's ids mean the same under both.
    pub fn has_ids_of(&self, other: &Self) -> bool {
        self.sources.for_scenes(&[]).map(|it| &it.path).eq(other.sources.for_scenes(&[]).map(|it| &it.path))
    }

    /// Whether an affliction leaves this status behind.
    pub fn is_scar(&self, status: Id<Status>) -> bool {
        self.afflictions.iter().any(|(_, affliction)| affliction.scar.id == status)
    }
}
