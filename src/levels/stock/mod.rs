//! From a map to a level: whatever the map leaves unmarked is chosen, a trail is laid, and monsters are posted.

mod ends;
mod packs;
mod sites;

use super::chance::{Chance, Topic};
use super::ground::{Ground, Reach};
use super::trail::{self, Course};
use super::{Level, LevelError, Mark, Sketch};
use crate::content::{Bestiary, Content, Side, Stocking, Trails};
use crate::dice::Seed;
use crate::grid::{Cell, CellSet, Terrain};

/// A level on a hand-made or imported map. Its marks and its monsters stay as they are; if it has no start, its
/// first investigator stands for one.
pub fn stock(content: &Content, sketch: &Sketch, seed: Seed) -> Result<Level, LevelError> {
    let stocker = Stocker::new(content, sketch, None, &[])?;
    Ok(stocker.best(&mut Chance::new(seed, Topic::Stock))?.level)
}

/// A level, and how near it comes to what the data asks for.
pub struct Stocked {
    pub level: Level,
    /// Sites and packs for which no place was found, and one more if the trail gives the lair away.
    missing: usize,
}

impl Stocked {
    /// Keeps trying until a level lacks nothing, and else gives the best.
    pub fn best_of(tries: i32, mut make: impl FnMut() -> Result<Self, LevelError>) -> Result<Self, LevelError> {
        let merit = |made: &Self| (made.level.trail.measures.is_interesting(), std::cmp::Reverse(made.missing));
        let mut best = make();
        for _ in 1..tries {
            if best.as_ref().is_ok_and(|made| made.level.trail.measures.is_interesting() && made.missing == 0) {
                break;
            }
            let next = make();
            if next.as_ref().ok().map(merit) > best.as_ref().ok().map(merit) {
                best = next;
            }
        }
        best
    }
}

pub struct Stocker<'a> {
    content: &'a Content,
    sketch: &'a Sketch,
    ground: Ground<'a>,
    trails: &'a Trails,
    settings: &'a Stocking,
    bestiary: &'a Bestiary,
    /// Cells made to hold a point of interest, which are tried before any other.
    nooks: &'a [Cell],
}

impl<'a> Stocker<'a> {
    pub fn new(
        content: &'a Content,
        sketch: &'a Sketch,
        bestiary: Option<&'a Bestiary>,
        nooks: &'a [Cell],
    ) -> Result<Self, LevelError> {
        let trails = content.trails.as_ref().ok_or(LevelError::NoSettings("trails.ron"))?;
        let settings = content.stocking.as_ref().ok_or(LevelError::NoSettings("levels.ron"))?;
        let marks = sketch.start.map(|at| (Mark::Start, at)).into_iter().chain(sketch.lair.map(|at| (Mark::Goal, at)));
        for (mark, at) in marks.chain(sketch.pois.iter().map(|&at| (Mark::Poi, at))) {
            trail::check_mark(&sketch.board, mark, at)?;
        }
        let bestiary = bestiary.unwrap_or(&settings.monsters);
        Ok(Self { content, sketch, ground: Ground::new(&sketch.board), trails, settings, bestiary, nooks })
    }

    pub fn best(&self, chance: &mut Chance) -> Result<Stocked, LevelError> {
        Stocked::best_of(self.settings.tries, || self.attempt(chance))
    }

    fn attempt(&self, chance: &mut Chance) -> Result<Stocked, LevelError> {
        let Sketch { name, text, theme, board, lamps, pois, .. } = self.sketch;
        let (start, lair) = self.ends(chance)?;
        let from_start = Reach::from(&self.ground, &[start]);
        let lures = if pois.is_empty() { self.lures(&from_start, lair, chance) } else { pois.clone() };
        let course = Course { start, goal: lair, pois: lures };
        let trail = trail::lay(board, &course, self.trails, chance.seed())?;
        let with_keys = Ground::unlocked(board);
        let mut from_squad = Reach::from(&with_keys, &[start]);
        if let Some(&at) = pois.iter().find(|&&poi| !from_squad.contains(poi)) {
            return Err(LevelError::CutOff { mark: Mark::Poi, at, other: Mark::Start, other_at: start, locked: false });
        }

        let view = View::along(&self.ground, &trail.cells, self.settings.view);
        let sites = self.sites(&course, &trail.cells, &view, chance);
        let mut taken = board.empty_set();
        let placed = self.placed_packs();
        let monsters = placed.iter().flat_map(|pack| &pack.members).map(|&(_, at)| at);
        for cell in sites.iter().map(|site| site.at).chain(monsters).chain([lair]) {
            taken.set(cell, true);
        }
        let start = self.squad(&from_start, &mut taken)?;
        let (name, text, theme, board, lamps) =
            (name.clone(), text.clone(), theme.clone(), board.clone(), lamps.clone());
        let mut level = Level { name, text, theme, board, lamps, start, lair, sites, packs: placed, trail };

        let wanted_sites = if pois.is_empty() { (self.settings.sites + self.settings.prizes) as usize } else { 0 };
        let mut missing = wanted_sites.saturating_sub(level.sites.len());
        missing += usize::from(self.gives_lair_away(&level));
        if level.packs.is_empty() {
            // Not near the squad, even for a monster that smashes doors.
            for &cell in from_squad.spread(&with_keys, &level.start, self.settings.safe_steps - 1).cells() {
                taken.set(cell, true);
            }
            missing += self.post_packs(&mut level, &view, taken, chance);
        }
        Ok(Stocked { level, missing })
    }

    /// Whether the lair comes into sight while the trail has far to go, so that the last fight would start early.
    fn gives_lair_away(&self, Level { board, lair, trail, .. }: &Level) -> bool {
        let sight = board.sight(*lair, self.settings.view);
        trail.cells.iter().rev().skip(self.settings.view as usize * 3 / 2).any(|&cell| sight.contains(cell))
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.sketch.board.at(cell) == Terrain::Floor
    }

    fn figures(&self, side: Side) -> impl Iterator<Item = &super::Figure> {
        self.sketch.units.iter().filter(move |unit| self.content.archetypes[unit.kind].side == side)
    }
}

/// The level as someone who keeps to the trail finds it.
struct View {
    off_trail: Reach,
    seen: CellSet,
}

impl View {
    fn along(ground: &Ground, trail: &[Cell], sight: i32) -> Self {
        let mut seen = ground.board.empty_set();
        for &cell in trail {
            seen.add(&ground.board.sight(cell, sight));
        }
        Self { off_trail: Reach::from(ground, trail), seen }
    }
}
