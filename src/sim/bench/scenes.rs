//! The battles that positions are taken from. All are on both grids.

use std::sync::Arc;

use super::{MonstersTurn, Position};
use crate::content::{
    Content, Difficulty, Happening, Hp, Objective, Placement, Sanity, Scene, Side, Sources, Variety, limits,
};
use crate::dice::Seed;
use crate::game::HuntSetup;
use crate::grid::{Cell, Grid};
use crate::rules::Mission;

const GRIDS: [Grid; 2] = [Grid::Hex, Grid::Square];

/// The built-in data, and one of its scenes.
pub struct Scenes {
    content: Arc<Content>,
    scene: Scene,
}

impl Scenes {
    #[must_use]
    pub fn like(name: &str) -> Option<Self> {
        let content = Arc::new(Content::load(Sources::built_in()).ok()?);
        Some(Self { scene: content.scenes[content.scenes.find(name)?].clone(), content })
    }

    /// From the scene as it is written.
    #[must_use]
    pub fn battles(&self, seeds: u64) -> Vec<Position> {
        self.positions(&self.scene, seeds)
    }

    #[must_use]
    pub fn hunts(&self, seeds: u64) -> Vec<Position> {
        let hunt = |(grid, seed)| {
            let hunt_setup = HuntSetup {
                content: self.content.clone(),
                map: None,
                grid: Some(grid),
                difficulty: Difficulty::Normal,
            };
            hunt_setup.setup(Seed(seed)).ok().map(|setup| Position::all_of(&setup.mission, seed))
        };
        GRIDS.into_iter().flat_map(|grid| (0..seeds).map(move |seed| (grid, seed))).filter_map(hunt).flatten().collect()
    }

    /// From the same battles, walled off in the middle of an open level this wide and high.
    #[must_use]
    pub fn battles_amid(&self, side: usize, seeds: u64) -> Vec<Position> {
        // An even shift keeps each hex's neighbours.
        let (mut scene, shift) = (self.scene.clone(), side / 4 * 2);
        let wall = "#".repeat(scene.map[0].len());
        let walled = [&wall].into_iter().chain(&self.scene.map).chain([&wall]);
        let rows = walled.map(|row| format!("{:.<side$}", format!("{}#{row}#", ".".repeat(shift - 1))));
        scene.map = vec![".".repeat(side); side];
        for (open, row) in scene.map[shift - 1..].iter_mut().zip(rows) {
            *open = row;
        }
        let happenings = scene.clock.iter_mut().flat_map(|tick| &mut tick.happens);
        let arrivals = happenings.filter_map(|happening| match happening {
            Happening::Arrive(_, at) | Happening::Hazard(_, at, _) => Some(at),
            _ => None,
        });
        for at in scene.units.iter_mut().map(|unit| &mut unit.at).chain(&mut scene.landmark).chain(arrivals) {
            *at = at.offset(shift as i16, shift as i16);
        }
        self.positions(&scene, seeds)
    }

    /// From battles in which the scene's squad is ringed by this many of its monsters.
    #[must_use]
    pub fn sieges(&self, monsters: usize, seeds: u64) -> Vec<Position> {
        self.positions(&self.siege(monsters), seeds)
    }

    /// The first turn of such a siege, against a squad that will outlast it.
    #[must_use]
    pub fn monsters_turns(&self, monsters: usize) -> [MonstersTurn; 2] {
        let mut scene = self.siege(monsters);
        for unit in scene.units.iter_mut().filter(|unit| self.is_of(Side::Squad, unit)) {
            (unit.hp, unit.sanity) = (Some(Hp(limits::AMOUNT)), Some(Sanity(limits::AMOUNT)));
        }
        GRIDS.map(|grid| MonstersTurn::of(self.mission(&scene, grid)))
    }

    /// A yard strewn with cover and puddles. The monsters take every fourth free cell from five steps out.
    fn siege(&self, monsters: usize) -> Scene {
        const SIDE: i16 = 41;
        let mark = |Cell { x, y }| match (7 * x + 11 * y) % 23 {
            0 | 9 => 'o',
            4 => '~',
            _ => '.',
        };
        let row = |y| (0..SIDE).map(move |x| Cell::new(x, y));
        let distance = |cell| Grid::Hex.distance(Cell::new(SIDE / 2, SIDE / 2), cell);
        let mut floor: Vec<_> = (0..SIDE).flat_map(row).filter(|&cell| mark(cell) == '.').collect();
        floor.sort_by_key(|&cell| distance(cell));
        let ring = floor.iter().filter(|&&cell| distance(cell) >= 5).step_by(4).take(monsters);
        let of = |side| self.scene.units.iter().filter(move |unit| self.is_of(side, unit));
        let placed = of(Side::Squad).zip(floor.iter().step_by(2)).chain(of(Side::Monsters).cycle().zip(ring));
        let units = placed.enumerate().map(|(id, (like, &at))| Placement::new(id.to_string(), like.kind.clone(), at));
        let map = (0..SIDE).map(|y| row(y).map(mark).collect()).collect();
        Scene {
            map,
            units: units.collect(),
            objective: Objective::DestroyAll,
            landmark: None,
            clock: Vec::new(),
            waves: false,
            variety: Variety::default(),
            ..self.scene.clone()
        }
    }

    fn is_of(&self, side: Side, unit: &Placement) -> bool {
        self.content.archetypes[unit.kind.id].side == side
    }

    fn positions(&self, scene: &Scene, seeds: u64) -> Vec<Position> {
        let missions = GRIDS.map(|grid| self.mission(scene, grid));
        missions.iter().flat_map(|mission| (0..seeds).flat_map(|seed| Position::all_of(mission, seed))).collect()
    }

    fn mission(&self, scene: &Scene, grid: Grid) -> Mission {
        Mission { grid, ..Mission::of_scene(self.content.clone(), "bench".to_owned(), scene.clone()) }
    }
}
