//! Turns the case that the squad has taken into a scene: its map, its monsters, and the squad as it now is.

use super::{Chapter, Chronicle, ChronicleSetup, Member, OpenCase, scaled};
use crate::content::{
    Archetype, Case, Content, Hp, Id, Placement, Scene, Side, Status, Venue, limits, put_off_deadline,
};
use crate::dice::Seed;
use crate::grid::{Board, Cell, Terrain};
use crate::levels::ground::{Ground, Reach};
use crate::levels::{LevelError, Origin, RandomStream, Topic, hunt_scene, varied};

/// How far from its post a unit may be crowded.
const SPREAD: i32 = 8;

/// A scene that is being filled.
struct SceneBuilder<'a> {
    content: &'a Content,
    scene: Scene,
    board: Board,
}

/// The seed of the level on which a chronicle hunts that night.
pub fn level_seed(chronicle: Seed, chapter: Chapter) -> Seed {
    RandomStream::numbered(chronicle, Topic::Venue, chapter.0).seed()
}

impl ChronicleSetup {
    /// The party come first among its units, in marching order.
    pub fn mission_scene(&self, chronicle: &Chronicle, open_case: &OpenCase) -> Result<Scene, LevelError> {
        let (content, case) = (&*self.content, &self.content.cases[open_case.case]);
        let twists = || self.twists(chronicle, Some(open_case));
        let (written, mut posts) = self.venue(chronicle, case)?;
        let is_squad = |unit: &&Placement| content.side_of(unit) == Side::Squad;
        let board = Board::from_rows(written.grid, &written.map);
        let mut starts: Vec<_> =
            written.units.iter().filter(is_squad).map(|unit| unit.at).chain(written.start).collect();
        if starts.is_empty() {
            starts.push(board.cells().find(|&cell| board.at(cell).is_walkable()).ok_or(LevelError::Cramped)?);
        }
        let mut masters: Vec<_> =
            written.units.iter().filter(|unit| self.keeps(case, &written, unit)).cloned().collect();
        for master in &mut masters {
            let for_quarry = self.quarry_statuses(chronicle).filter(|_| written.objective.is_to_slay(&master.id));
            let stirred = self.finale_stirrings(chronicle).flat_map(|stirring| &stirring.masters);
            let laid = twists().flat_map(|twist| &twist.masters).chain(for_quarry).chain(stirred);
            let kind = &content.archetypes[master.kind.id];
            master.statuses.extend(laid.filter(|status| can_bear(content, kind, status.id)).cloned());
            master.statuses.truncate(limits::LIST);
            self.weaken_prey(chronicle, case, master);
        }
        if posts.is_empty() {
            posts.push(masters.iter().map(|unit| unit.at).collect());
        }

        let scene = Scene {
            name: case.name.clone(),
            text: self.case_text(open_case).to_owned(),
            bargain: self.bargain(chronicle),
            units: masters,
            lessons: Vec::new(),
            expect: Vec::new(),
            ..written
        };
        let mut builder = SceneBuilder { content, scene, board };
        let kept = builder.scene.units.len();
        for (member, &start) in chronicle.party().zip(starts.iter().cycle()) {
            let (vitals, unit) = (self.vitals(chronicle, member), builder.place(self.kind(member.recruit), start));
            let unit = unit.ok_or(LevelError::Cramped)?;
            (unit.hp, unit.sanity) = (Some(vitals.hp), Some(vitals.sanity));
            self.dress(unit, member, self.statuses(chronicle, member));
        }
        let nearest = |post: &Cell| (builder.board.distance(starts[0], *post), *post);
        let front = posts.iter().flatten().copied().min_by_key(nearest);
        let (shared, mut champions) = (self.band_statuses(chronicle, open_case), self.champions(open_case));
        for (mut posts, (number, band)) in posts.into_iter().zip(open_case.bands.iter().enumerate().cycle()) {
            posts.sort_by_key(|&post| (builder.board.distance(starts[0], post), post));
            for (rank, &kind) in band.iter().enumerate() {
                let post = (2 * rank + 1) * posts.len() / (2 * band.len());
                if let Some(monster) = posts.get(post).and_then(|&post| builder.place(kind, post)) {
                    // A hunt may use a band for several packs, but its champion is only in the first.
                    let own = champions.extract_if(.., |it| it.place == (number, rank));
                    let own = own.map(|it| content.statuses.reference(it.status));
                    monster.statuses = own.chain(shared.iter().cloned()).take(limits::LIST).collect();
                }
            }
        }
        for member in self.turncoats(chronicle) {
            if let Some(unit) = front.and_then(|post| builder.place(self.kind(member.recruit), post)) {
                unit.turned = true;
                self.dress(unit, member, member.own_statuses().chain(self.mark_status(member)).collect());
            }
        }
        put_off_deadline(&mut builder.scene.clock, self.extra_rounds(chronicle, open_case));
        // Masters act last, on minds that the rest have softened.
        builder.scene.units.rotate_left(kept);
        Ok(builder.scene)
    }

    /// The case's scene as it is written or generated, and the places of each group of monsters that is replaced.
    fn venue(&self, chronicle: &Chronicle, case: &Case) -> Result<(Scene, Vec<Vec<Cell>>), LevelError> {
        let content = &*self.content;
        match &case.mission {
            Venue::Scene(scene) => {
                let written = &content.scenes[scene.id];
                let written = Scene { grid: self.grid.unwrap_or(written.grid), ..written.clone() };
                let scene = varied(&written, &mut self.random(Topic::Venue, chronicle.chapter));
                let monsters = scene.units.iter().filter(|unit| content.side_of(unit) == Side::Monsters);
                let posts: Vec<_> =
                    monsters.filter(|unit| !self.keeps(case, &scene, unit)).map(|unit| unit.at).collect();

                Ok((scene, if posts.is_empty() { Vec::new() } else { vec![posts] }))
            }
            Venue::Hunt { map, prey } => {
                let rules = content.hunt_rules.as_ref().ok_or(LevelError::NoSettings("hunt.ron"))?;
                let origin = Origin::find(content, map).ok_or(LevelError::NoSettings("map for this case"))?;
                let seed = level_seed(self.seed, chronicle.chapter);
                let level = origin.level(content, self.grid, seed)?;
                let mut scene = hunt_scene(content, rules, &level, map, seed);
                scene.units.retain_mut(|unit| {
                    let is_prey = scene.objective.is_to_slay(&unit.id);
                    if is_prey {
                        unit.kind = prey.clone();
                    }
                    is_prey || content.side_of(unit) == Side::Squad
                });
                Ok((scene, level.packs.iter().map(|pack| pack.members.iter().map(|&(_, at)| at).collect()).collect()))
            }
        }
    }

    fn dress(&self, unit: &mut Placement, member: &Member, statuses: Vec<Id<Status>>) {
        unit.statuses = statuses.into_iter().take(limits::LIST).map(|id| self.content.statuses.reference(id)).collect();
        (unit.name, unit.marks) = (member.name.map(|name| name.to_string()), member.marks.min(limits::AMOUNT));
    }

    fn weaken_prey(&self, chronicle: &Chronicle, case: &Case, master: &mut Placement) {
        if matches!(case.mission, Venue::Hunt { .. }) {
            let percents = [
                self.night(chronicle.chapter).prey_percent,
                self.content.tuning.handicap(self.difficulty).monster_hp_percent,
            ];
            let hp = scaled(self.content.archetypes[master.kind.id].hp.0, &percents);
            master.hp = Some(Hp(hp.clamp(1, limits::AMOUNT)));
        }
    }
}

/// A thing with no AP, such as a keg, guards nobody. A step of the other way to win is only for whoever has that way.
fn can_bear(content: &Content, kind: &Archetype, status: Id<Status>) -> bool {
    let is_a_step = |status: Id<Status>| content.statuses[status].other_way.is_some();
    kind.has_turns() && (!is_a_step(status) || kind.statuses.iter().any(|born| is_a_step(born.id)))
}

impl SceneBuilder<'_> {
    /// Stands a unit on the free cell nearest to `post`, if there is one.
    fn place(&mut self, kind: Id<Archetype>, post: Cell) -> Option<&mut Placement> {
        let (ground, units) = (Ground::new(&self.board), &self.scene.units);
        let sites = self.scene.hunt.iter().flat_map(|hunt_layout| &hunt_layout.sites);
        let is_free = |cell: Cell| {
            units.iter().all(|unit| unit.at != cell)
                && sites.clone().all(|&(_, site)| site != cell)
                && (cell == post && self.board.at(cell).is_walkable() || self.board.at(cell) == Terrain::Floor)
        };
        let at = if is_free(post) {
            post
        } else {
            Reach::new(&ground).spread(&ground, &[post], SPREAD).cells().iter().copied().find(|&cell| is_free(cell))?
        };
        let (kind, id) =
            (self.content.archetypes.reference(kind), self.scene.fresh_id(self.content.archetypes.name(kind)));
        (units.len() < limits::UNITS).then_some(())?;
        self.scene.units.push(Placement::new(id, kind, at));
        self.scene.units.last_mut()
    }
}
