use std::collections::BTreeSet;

use super::{built_in, oracle};
use crate::content::Content;
use crate::dice::Seed;
use crate::grid::{Board, Cell, Grid, Terrain};
use crate::levels::{Landmark, Level, LevelError, MarkedMap, Origin, Post, populate};
use crate::testing::GRIDS;

/// Everything can be reached, nothing shares a cell, and the squad starts in peace.
pub fn assert_playable(content: &Content, level: &Level) {
    let Level { board, start, lair, sites, packs, trail, .. } = level;
    let level_rules = content.level_rules.as_ref().unwrap();
    oracle::assert_sound(board, trail, start[0], *lair);
    assert_eq!(start.len(), level_rules.squad as usize);

    let monsters: Vec<_> = packs.iter().flat_map(|pack| &pack.members).map(|&(_, at)| at).collect();
    let used: Vec<_> = sites.iter().map(|site| &site.at).chain(start).chain(&monsters).chain([lair]).collect();
    let reached = oracle::steps(board, &start[..1], i32::MAX, false);
    assert!(used.iter().all(|&cell| board.at(*cell).is_walkable() && reached.contains_key(cell)));
    assert_eq!(used.iter().collect::<BTreeSet<_>>().len(), used.len(), "two things share a cell");

    let near = oracle::steps(board, start, level_rules.safe_steps - 1, true);
    for monster in monsters {
        assert!(!near.contains_key(&monster), "{monster} is near the start");
        assert!(start.iter().all(|&eye| !board.clear_between(eye, monster)), "{monster} is seen from the start");
    }
    let beside = oracle::steps(board, &trail.cells, 3, false);
    assert!(sites.iter().all(|site| site.on_trail == beside.contains_key(&site.at)));
}

/// Halls of nine by nine, each open to the next.
fn halls(grid: Grid) -> Board {
    let mut board = Board::filled(grid, 51, 41, Terrain::Floor);
    for cell in board.cells().filter(|cell| cell.x % 10 == 0 && cell.y % 10 < 6 || cell.y % 10 == 0 && cell.x % 10 < 6)
    {
        board.set(cell, Terrain::Wall);
    }
    board
}

#[test]
fn an_unmarked_map_is_stocked_unaided() {
    let content = built_in();
    for (grid, seed) in GRIDS.into_iter().flat_map(|grid| (0..5).map(move |seed| (grid, Seed(seed)))) {
        let level = populate(&content, &MarkedMap::bare("halls", halls(grid)), seed).unwrap();
        assert_playable(&content, &level);
        assert!(level.trail.measures.is_interesting(), "{grid:?} {seed:?}");
        assert!(level.packs.iter().any(|pack| matches!(pack.post, Post::Trail | Post::Branch)), "{grid:?} {seed:?}");
        let prizes: Vec<_> = level.sites.iter().filter(|site| site.is_prize).collect();
        let ways =
            || level.trail.cells.iter().chain(level.chase.iter().flat_map(|it| &it.junctions).flat_map(|it| &it.cells));
        let in_view = |at| ways().any(|&eye| level.board.clear_between(eye, at));
        assert!(!prizes.is_empty() && prizes.iter().all(|prize| in_view(prize.at)));
    }
}

#[test]
fn a_map_keeps_its_own_marks_and_monsters() {
    let content = built_in();
    let (start, lair, pois) = (Cell::new(3, 3), Cell::new(45, 35), vec![Cell::new(25, 5), Cell::new(45, 15)]);
    let mut marked_map =
        MarkedMap { start: Some(start), lair: Some(lair), pois, ..MarkedMap::bare("halls", halls(Grid::Hex)) };
    let kind = content.level_rules.as_ref().unwrap().monsters.packs[0][0].id;
    for at in [(25, 25), (5, 35), (26, 26)] {
        marked_map.add_unit("guard", kind, at.into());
    }
    let level = populate(&content, &marked_map, Seed(0)).unwrap();
    assert_eq!((level.start[0], level.lair), (start, lair));
    assert_eq!(level.sites.iter().map(|site| site.at).collect::<Vec<_>>(), marked_map.pois);
    assert_eq!(level.packs.iter().map(|pack| pack.members.len()).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn hopeless_maps_are_refused() {
    let content = built_in();
    let marked_map = |row: &str| MarkedMap::bare("hopeless", Board::from_rows(Grid::Square, &[row]));
    for row in ["###", ".", "..#.."] {
        assert_eq!(populate(&content, &marked_map(row), Seed(0)), Err(LevelError::Cramped), "{row}");
    }
    let walled_in = MarkedMap { start: Some(Cell::new(0, 0)), pois: vec![Cell::new(9, 0)], ..marked_map("........#.") };
    assert!(matches!(populate(&content, &walled_in, Seed(0)), Err(LevelError::CutOff { landmark: Landmark::Poi, .. })));
}

#[test]
fn the_shipped_hunt_scenes_give_interesting_trails_on_both_grids() {
    let content = built_in();
    let hunts: Vec<_> = content.scenes.iter().filter(|(_, scene)| scene.has_hunt_marks()).collect();
    assert!(hunts.len() >= 2);
    for ((id, scene), grid) in hunts.into_iter().flat_map(|hunt| GRIDS.map(|grid| (hunt, grid))) {
        for seed in 0..10 {
            let level = Origin::Scene(id).level(&content, Some(grid), Seed(seed)).unwrap();
            assert_playable(&content, &level);
            let measures = oracle::measures(&level.board, &level.trail.cells, &scene.pois);
            assert!(oracle::is_interesting(&measures), "{} {grid:?} {seed}: {measures:?}", scene.name);
        }
    }
}

#[test]
fn forks_are_real_choices_that_lie_in_the_graph_and_come_before_the_prey() {
    let content = built_in();
    let rules = &content.hunt_rules.as_ref().unwrap().chase.as_ref().unwrap().forks;
    for (grid, seed) in GRIDS.into_iter().flat_map(|grid| (0..3).map(move |seed| (grid, Seed(seed)))) {
        let Level { board, trail, chase, .. } =
            populate(&content, &MarkedMap::bare("halls", halls(grid)), seed).unwrap();
        let chase = chase.unwrap();
        assert!(!chase.junctions.is_empty() && chase.junctions.is_sorted_by(|a, b| a.to < b.from));
        let off_trail = oracle::steps(&board, &trail.cells[..=chase.haunt], i32::MAX, false);
        for junction in &chase.junctions {
            let way = [&[trail.cells[junction.from]], &junction.cells[..], &[trail.cells[junction.to]]].concat();
            assert!(way.windows(2).all(|step| trail.edges.contains(&(step[0], step[1]))));
            assert!(junction.cells.iter().any(|cell| off_trail[cell] >= rules.apart));
            assert!(junction.to < chase.haunt && junction.cells.len() != junction.bypassed().len());
        }
    }
}
