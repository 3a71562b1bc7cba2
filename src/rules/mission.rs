use std::sync::Arc;

use super::{Turn, Unit, UnitId};
use crate::content::{
    Ability, Archetype, Content, Difficulty, HuntLayout, HuntRules, Id, Objective, Occurrence, Placement, Prey, Ref,
    Round, Scene, Side, Status, Stealth, Trigger, Variety,
};
use crate::grid::{Cell, Grid};

const EXIT_RADIUS: i32 = 2;

/// What stays the same for a whole battle. It holds no seed, so nothing that reads it can see the dice.
#[derive(Clone, Debug)]
pub struct Mission {
    pub content: Arc<Content>,
    pub prepared: Arc<PreparedScene>,
    pub grid: Grid,
    pub difficulty: Difficulty,
}

/// A scene, ready to be played.
#[derive(Debug)]
pub struct PreparedScene {
    id: String,
    scene: Scene,
    derived: Arc<Derived>,
    /// The same with only what both sides are told. `None` if this is that one.
    public: Option<Arc<Self>>,
}

/// What the rules need of the placements, and may use without giving them away.
#[derive(Debug)]
struct Derived {
    /// By placed unit: its archetype, if its statuses have changed that.
    outfitted: Vec<Option<Archetype>>,
    /// What each investigator would become by each gift of the bargain that has a kit.
    gifted: Vec<(UnitId, Id<Status>, Archetype)>,
    starts_without_monsters: bool,
    quarry: Option<Id<Archetype>>,
    /// A place in the hunt's list of prey.
    prey: Option<usize>,
    /// By archetype, and by status: a bit for each occurrence that its triggers wait for.
    awaited_by_kind: Vec<u32>,
    awaited_by_status: Vec<u32>,
    awaited_by_any: u32,
}

impl Mission {
    /// The scene as it is written.
    pub fn new(content: Arc<Content>, scene: Id<Scene>) -> Self {
        let (id, scene) = (content.scenes.name(scene).to_owned(), content.scenes[scene].clone());
        Self::of_scene(content, id, scene)
    }

    /// A scene that has been checked against `content`, but need not be part of it.
    pub fn of_scene(content: Arc<Content>, id: String, scene: Scene) -> Self {
        let (derived, grid) = (Arc::new(Derived::of(&content, &scene)), scene.grid);
        let told = told_part(&content, &scene);
        let public = PreparedScene { id: String::new(), scene: told, derived: derived.clone(), public: None };
        let prepared = Arc::new(PreparedScene { id, scene, derived, public: Some(Arc::new(public)) });
        Self { content, prepared, grid, difficulty: Difficulty::Normal }
    }

    /// With no grid, it keeps the scene's own.
    pub fn played_on(self, grid: Option<Grid>, difficulty: Difficulty) -> Self {
        Self { grid: grid.unwrap_or(self.grid), difficulty, ..self }
    }

    /// The scene of the same id in other content, on this grid and at this difficulty.
    pub fn under(&self, content: Arc<Content>) -> Option<Self> {
        let scene = content.scenes.find(self.scene_id())?;
        Some(Self { grid: self.grid, difficulty: self.difficulty, ..Self::new(content, scene) })
    }

    /// It plays by the same rules, but its scene has no map, monsters or trail.
    pub(super) fn without_secrets(&self) -> Self {
        let prepared = self.prepared.public.as_ref().unwrap_or(&self.prepared).clone();
        Self { content: self.content.clone(), prepared, grid: self.grid, difficulty: self.difficulty }
    }

    pub fn scene(&self) -> &Scene {
        &self.prepared.scene
    }

    /// Whether the computer gives up playing this battle. Dread ends every hunt, so a hunt has no limit.
    pub fn is_past_round_limit(&self, round: Round) -> bool {
        self.hunt().is_none() && round > self.content.tuning.round_limit
    }

    pub fn scene_id(&self) -> &str {
        &self.prepared.id
    }

    /// Two units of one kind may differ, by the statuses that they were placed with.
    #[inline]
    pub fn kind(&self, unit: &Unit) -> &Archetype {
        if unit.mind.is_some()
            && let Some((.., kind)) = self.prepared.derived.gifted.iter().find(|it| it.0 == unit.id && unit.has(it.1))
        {
            return kind;
        }
        self.kind_of(unit.id, unit.identity.kind)
    }

    #[inline]
    pub(super) fn kind_of(&self, unit: UnitId, kind: Id<Archetype>) -> &Archetype {
        let outfitted = self.prepared.derived.outfitted.get(unit.0 as usize).and_then(Option::as_ref);
        outfitted.unwrap_or_else(|| &self.content.archetypes[kind])
    }

    pub fn ability(&self, id: Id<Ability>) -> &Ability {
        &self.content.abilities[id]
    }

    /// An affliction's abilities replace the unit's own while it plays.
    pub fn abilities(&self, unit: &Unit) -> &[Ref<Ability>] {
        match unit.possessed_by() {
            Some(affliction) => &self.content.afflictions[affliction].abilities,
            None => &self.kind(unit).abilities,
        }
    }

    /// Its archetype's, and then those of its statuses.
    pub fn triggers<'m>(&'m self, unit: &Unit) -> impl Iterator<Item = &'m Trigger> {
        let borne = unit.statuses.iter().flat_map(|active| &self.content.statuses[active.status].triggers);
        self.kind(unit).triggers.iter().chain(borne)
    }

    /// Whether any trigger in the content waits for this.
    #[inline]
    pub(super) fn is_awaited(&self, on: Occurrence) -> bool {
        self.prepared.derived.awaited_by_any >> on as u32 & 1 == 1
    }

    /// Whether any of a unit's triggers waits for this.
    #[inline]
    pub(super) fn awaits(&self, unit: &Unit, on: Occurrence) -> bool {
        let Derived { awaited_by_kind, awaited_by_status, .. } = &*self.prepared.derived;
        let borne = unit.statuses.iter().fold(0, |all, active| all | awaited_by_status[active.status.index()]);
        (awaited_by_kind[unit.identity.kind.index()] | borne) >> on as u32 & 1 == 1
    }

    pub(super) fn starts_without_monsters(&self) -> bool {
        self.prepared.derived.starts_without_monsters
    }

    pub fn hunt(&self) -> Option<(&HuntLayout, &HuntRules)> {
        self.scene().hunt.as_ref().zip(self.content.hunt_rules.as_ref())
    }

    /// If this is a hunt in which the squad travels on while monsters sleep.
    pub fn stealth(&self) -> Option<&Stealth> {
        self.hunt().filter(|(layout, _)| layout.stealth)?.1.stealth.as_ref()
    }

    /// What `hunt.ron` says of the monster that this scene says to kill.
    pub fn prey(&self) -> Option<&Prey> {
        self.hunt()?.1.prey.get(self.prepared.derived.prey?)
    }

    /// The kind of the one to be slain, which the squad is told.
    pub fn quarry_kind(&self) -> Option<&Archetype> {
        Some(&self.content.archetypes[self.prepared.derived.quarry?])
    }

    /// Where the objective still sends the squad.
    pub fn objective_cells(&self, turn: &Turn) -> Vec<Cell> {
        match self.scene().objective {
            Objective::DestroyAll | Objective::Slay(_) => Vec::new(),
            Objective::Ritual(ref sigils) | Objective::Bind { ref sigils, .. } => {
                sigils.iter().copied().filter(|it| !turn.reached.contains(it)).collect()
            }
            Objective::Rescue { at, .. } if turn.reached.is_empty() => vec![at],
            Objective::Rescue { exit, .. } | Objective::Escape(exit) => vec![exit],
        }
    }

    /// How near to one of those, and in sight of it, an investigator must stop.
    pub fn objective_radius(&self, turn: &Turn) -> i32 {
        match self.scene().objective {
            Objective::Rescue { .. } if turn.reached.is_empty() => 1,
            Objective::Rescue { .. } | Objective::Escape(_) => EXIT_RADIUS,
            _ => 0,
        }
    }

    /// Whether this is the one whom the squad came to slay.
    pub fn is_quarry(&self, unit: &Unit) -> bool {
        self.scene().objective.is_to_slay(&unit.identity.label)
    }

    /// Whether it goes by a name of its own, and not its kind's.
    pub fn is_named(&self, unit: &Unit) -> bool {
        self.kind(unit).name != self.content.archetypes[unit.identity.kind].name
    }

    /// "The Cultist" or "Ada Thorne", as it is written within a sentence.
    pub fn the(&self, unit: &Unit) -> String {
        let name = &self.kind(unit).name;
        if self.is_named(unit) { name.clone() } else { format!("the {name}") }
    }

    /// Whether this is the one whom the squad came to rescue.
    pub fn is_ward(&self, unit: &Unit) -> bool {
        let is_placed = (unit.id.0 as usize) < self.prepared.derived.outfitted.len();
        matches!(&self.scene().objective, Objective::Rescue { kind, .. } if kind.id == unit.identity.kind && !is_placed)
    }
}

impl Derived {
    fn of(content: &Content, scene: &Scene) -> Self {
        let outfit = |unit: &Placement, gift: Option<Id<Status>>| {
            let gear = scene.hunt.iter().flat_map(|hunt| &hunt.gear).filter(|_| content.side_of(unit) == Side::Squad);
            let (written, statuses) =
                (&content.archetypes[unit.kind.id], unit.statuses.iter().chain(gear).map(|it| it.id).chain(gift));
            let outfitted = written.outfitted(statuses.map(|id| &content.statuses[id]));
            match &unit.name {
                Some(name) => Some(Archetype { name: name.clone(), ..outfitted.unwrap_or_else(|| written.clone()) }),
                None => outfitted,
            }
        };
        let mut gifted = Vec::new();
        for gift in
            scene.bargain.iter().flat_map(|offer| &offer.gifts).filter(|it| content.statuses[it.id].kit.is_some())
        {
            for (id, unit) in (0..).zip(&scene.units) {
                if content.side_of(unit) == Side::Squad && !unit.statuses.contains(gift) {
                    gifted.extend(outfit(unit, Some(gift.id)).map(|kind| (UnitId(id), gift.id, kind)));
                }
            }
        }
        let quarry = scene.units.iter().find(|unit| scene.objective.is_to_slay(&unit.id));
        let all_prey = content.hunt_rules.iter().flat_map(|rules| &rules.prey);
        let awaited = |triggers: &[Trigger]| triggers.iter().fold(0, |all, trigger| all | 1 << trigger.on as u32);
        let awaited_by_kind: Vec<u32> = content.archetypes.iter().map(|(_, kind)| awaited(&kind.triggers)).collect();
        let awaited_by_status: Vec<u32> = content.statuses.iter().map(|(_, it)| awaited(&it.triggers)).collect();
        Self {
            outfitted: scene.units.iter().map(|unit| outfit(unit, None)).collect(),
            gifted,
            starts_without_monsters: scene.units.iter().all(|unit| content.side_of(unit) == Side::Squad),
            quarry: quarry.map(|quarry| quarry.kind.id),
            prey: quarry.and_then(|quarry| all_prey.into_iter().position(|prey| prey.kind == quarry.kind)),
            awaited_by_any: awaited_by_kind.iter().chain(&awaited_by_status).fold(0, |all, bits| all | bits),
            awaited_by_kind,
            awaited_by_status,
        }
    }
}

fn told_part(content: &Content, scene: &Scene) -> Scene {
    let hunt = scene.hunt.as_ref().map(|hunt| HuntLayout {
        origin: hunt.origin.clone(),
        trail: Vec::new(),
        sites: Vec::new(),
        forks: Vec::new(),
        dread_limit: hunt.dread_limit,
        haunt: None,
        lair: None,
        gear: hunt.gear.clone(),
        stealth: hunt.stealth,
    });
    Scene {
        name: scene.name.clone(),
        text: scene.text.clone(),
        grid: scene.grid,
        map: Vec::new(),
        units: scene.units.iter().filter(|unit| content.side_of(unit) == Side::Squad).cloned().collect(),
        objective: scene.objective.clone(),
        landmark: scene.landmark,
        clock: scene.clock.clone(),
        waves: scene.waves,
        variety: Variety::default(),
        theme: scene.theme.clone(),
        lamps: scene.lamps.clone(),
        start: None,
        lair: None,
        pois: Vec::new(),
        hunt,
        lessons: scene.lessons.clone(),
        expect: Vec::new(),
        listed: scene.listed,
        bargain: scene.bargain.clone(),
    }
}
