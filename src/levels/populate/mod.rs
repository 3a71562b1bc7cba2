//! From a map to a level: whatever the map leaves unmarked is chosen, a trail is laid, and monsters are posted.

mod chase;
mod ends;
mod packs;
mod sites;

use sites::Reserved;

use super::ground::{Ground, Reach};
use super::random::{RandomStream, Topic};
use super::trail::{self, Course};
use super::{Landmark, Level, LevelError, MarkedMap};
use crate::content::{Content, LevelRules, MonsterPacks, Side, Trails};
use crate::dice::Seed;
use crate::grid::{Cell, CellSet, Terrain};

/// A missing fork counts for as much as this many missing sites.
const FORK_WORTH: usize = 3;

/// A level on a hand-made or imported map. Its marks and its monsters stay as they are; if it has no start, its
/// first investigator stands for one.
pub fn populate(content: &Content, marked_map: &MarkedMap, seed: Seed) -> Result<Level, LevelError> {
    let populator = Populator::new(content, marked_map, None, &[])?;
    Ok(populator.best(&mut RandomStream::new(seed, Topic::Stock))?.level)
}

/// A level, and how near it comes to what the data asks for.
pub struct PopulatedLevel {
    pub level: Level,
    /// Sites, packs and forks for which no place was found, and one more if the trail gives the lair away.
    missing: usize,
}

impl PopulatedLevel {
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

pub struct Populator<'a> {
    content: &'a Content,
    marked_map: &'a MarkedMap,
    ground: Ground<'a>,
    trails: &'a Trails,
    settings: &'a LevelRules,
    monsters: &'a MonsterPacks,
    /// Cells made to hold a point of interest, which are tried before any other.
    nooks: &'a [Cell],
}

impl<'a> Populator<'a> {
    pub fn new(
        content: &'a Content,
        marked_map: &'a MarkedMap,
        monsters: Option<&'a MonsterPacks>,
        nooks: &'a [Cell],
    ) -> Result<Self, LevelError> {
        let trails = content.trails.as_ref().ok_or(LevelError::NoSettings("trails.ron"))?;
        let settings = content.level_rules.as_ref().ok_or(LevelError::NoSettings("levels.ron"))?;
        let landmarks = marked_map
            .start
            .map(|at| (Landmark::Start, at))
            .into_iter()
            .chain(marked_map.lair.map(|at| (Landmark::Goal, at)));
        for (landmark, at) in landmarks.chain(marked_map.pois.iter().map(|&at| (Landmark::Poi, at))) {
            trail::check_landmark(&marked_map.board, landmark, at)?;
        }
        let monsters = monsters.unwrap_or(&settings.monsters);
        Ok(Self { content, marked_map, ground: Ground::new(&marked_map.board), trails, settings, monsters, nooks })
    }

    pub fn best(&self, random: &mut RandomStream) -> Result<PopulatedLevel, LevelError> {
        PopulatedLevel::best_of(self.settings.tries, || self.attempt(random))
    }

    fn attempt(&self, random: &mut RandomStream) -> Result<PopulatedLevel, LevelError> {
        let MarkedMap { name, text, theme, board, lamps, pois, .. } = self.marked_map;
        let (start, lair) = self.ends(random)?;
        let from_start = Reach::from(&self.ground, &[start]);
        let lures = if pois.is_empty() { self.lures(&from_start, lair, random) } else { pois.clone() };
        let course = Course { start, goal: lair, pois: lures };
        let mut trail = trail::lay(board, &course, self.trails, random.seed())?;
        let hunt_rules = self.content.hunt_rules.as_ref();
        let rules = hunt_rules.and_then(|rules| rules.chase.as_ref());
        let chase = rules.and_then(|rules| self.chase(&mut trail, rules));
        let placings = chase
            .as_ref()
            .zip(hunt_rules)
            .map_or_else(Vec::new, |(it, rules)| self.placings(it, &trail.cells, rules, random));
        let prey: Vec<_> = chase.iter().flat_map(|it| [it.perch, it.haunt]).map(|place| trail.cells[place]).collect();
        let with_keys = Ground::unlocked(board);
        let mut from_squad = Reach::from(&with_keys, &[start]);
        if let Some(&at) = pois.iter().find(|&&poi| !from_squad.contains(poi)) {
            return Err(LevelError::CutOff {
                landmark: Landmark::Poi,
                at,
                other: Landmark::Start,
                other_at: start,
                locked: false,
            });
        }

        let view = TrailView::along(&self.ground, &trail.cells, self.settings.view);
        let branches: Vec<_> = chase.iter().flat_map(|it| it.branches(&trail.cells)).collect();
        let prizes = if pois.is_empty() {
            self.branch_prizes(&placings, &[&trail.cells[..], &branches].concat())
        } else {
            Vec::new()
        };
        let sites = self.sites(
            &course,
            &trail.cells,
            &view,
            &Reserved { branches: &branches, prizes: &prizes, prey: &prey },
            random,
        );
        let mut taken = board.empty_set();
        let placed = self.placed_packs();
        let monsters = placed.iter().flat_map(|pack| &pack.members).map(|&(_, at)| at);
        for cell in sites.iter().map(|site| site.at).chain(monsters).chain([lair]).chain(prey) {
            taken.set(cell, true);
        }
        let start = self.squad(&from_start, &mut taken)?;
        let (name, text, theme, board, lamps) =
            (name.clone(), text.clone(), theme.clone(), board.clone(), lamps.clone());
        let mut level = Level { name, text, theme, board, lamps, start, lair, sites, packs: placed, trail, chase };

        let wanted_sites = if pois.is_empty() { (self.settings.sites + self.settings.prizes) as usize } else { 0 };
        let mut missing = wanted_sites.saturating_sub(level.sites.len());
        missing += match rules {
            Some(rules) => {
                let forks = level.chase.as_ref().map_or(0, |it| it.junctions.len());
                FORK_WORTH * (rules.forks.count.0 as usize).saturating_sub(forks)
            }
            None => usize::from(self.gives_lair_away(&level)),
        };
        if level.packs.is_empty() {
            // Not near the squad, even for a monster that smashes doors.
            for &cell in from_squad.spread(&with_keys, &level.start, self.settings.safe_steps - 1).cells() {
                taken.set(cell, true);
            }
            missing += self.post_packs(&mut level, &view, &placings, taken, random);
        }
        Ok(PopulatedLevel { level, missing })
    }

    /// Whether the lair comes into sight while the trail has far to go, so that the last fight would start early.
    fn gives_lair_away(&self, Level { board, lair, trail, .. }: &Level) -> bool {
        let sight = board.sight(*lair, self.settings.view);
        trail.cells.iter().rev().skip(self.settings.view as usize * 3 / 2).any(|&cell| sight.contains(cell))
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.marked_map.board.at(cell) == Terrain::Floor
    }

    fn units_of(&self, side: Side) -> impl Iterator<Item = &super::MarkedUnit> {
        self.marked_map.units.iter().filter(move |unit| self.content.archetypes[unit.kind].side == side)
    }
}

/// The level as someone who keeps to the trail finds it.
struct TrailView {
    off_trail: Reach,
    seen: CellSet,
}

impl TrailView {
    fn along(ground: &Ground, trail: &[Cell], sight: i32) -> Self {
        let mut seen = ground.board.empty_set();
        for &cell in trail {
            seen.add(&ground.board.sight(cell, sight));
        }
        Self { off_trail: Reach::from(ground, trail), seen }
    }
}
