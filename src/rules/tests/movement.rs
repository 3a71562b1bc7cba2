use pathfinding::prelude::dijkstra_all;

use super::*;
use crate::content::Doors;
use crate::game::Game;
use crate::grid::Flood;
use crate::testing::skirmishes;

#[test]
fn a_step_costs_one_ap_and_ap_do_not_carry_over() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D.......x"]);
        assert_eq!(s.try_go("D", (5, 0)), Err(Refusal::NeedsAp(Ap(5))));
        s.go("D", (3, 0));
        assert_eq!((s.at("D"), s.ap("D")), ((3, 0), 1));
        s.next_round();
        assert_eq!(s.ap("D"), 4);
    });
}

#[test]
fn each_terrain_has_its_cost_and_lets_sight_through_or_not() {
    let terrains = [
        ('.', Some(2), true),
        ('~', Some(3), true),
        ('/', Some(2), true),
        ('_', Some(2), true),
        ('o', None, true),
        (':', None, true),
        ('#', None, false),
        ('+', Some(3), false),
    ];
    on_both(|grid| {
        for (mark, cost, clear) in terrains {
            let s = test_battle(grid, &[&format!("x{mark}.D")]);
            assert_eq!((s.cost("x", (2, 0)), s.unit("x").track == Track::Seen), (cost, clear), "across {mark}");
        }
    });
}

#[test]
fn water_is_no_slower_for_a_swimmer() {
    on_both(|grid| {
        let s = test_battle(grid, &["D~~.~~e"]);
        assert_eq!((s.cost("D", (2, 0)), s.cost("e", (4, 0))), (Some(4), Some(2)));
    });
}

#[test]
fn a_diagonal_step_needs_both_cells_beside_it_walkable() {
    for (beside, cost) in [('.', 1), ('~', 1), ('V', 1), ('x', 1), ('#', 2), ('o', 2), (':', 2), ('+', 2)] {
        assert_eq!(
            test_battle(Grid::Square, &[&format!("D{beside}"), ".."]).cost("D", (1, 1)),
            Some(cost),
            "past {beside}"
        );
    }
    assert_eq!(test_battle(Grid::Square, &["Do", "o."]).cost("D", (1, 1)), None);
}

#[test]
fn a_hex_has_six_neighbours_and_a_square_eight() {
    for (grid, neighbours) in [(Grid::Hex, 6), (Grid::Square, 8)] {
        let s = test_battle(grid, &["...", ".D.", "..."]);
        let cells = s.game.battle().board.cells();
        assert_eq!(cells.filter(|&cell| s.cost("D", cell.into()) == Some(1)).count(), neighbours);
    }
}

#[test]
fn allies_are_walked_through_but_not_stood_on() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["DV...x"]);
        assert_eq!(s.try_go("D", (1, 0)), Err(Refusal::NoWay));
        s.go("D", (2, 0));
        assert_eq!((s.at("D"), s.at("V"), s.ap("D")), ((2, 0), (1, 0), 2));
    });
}

#[test]
fn foes_block_unless_they_are_down() {
    on_both(|grid| {
        assert_eq!(test_battle(grid, &["Dx."]).cost("D", (2, 0)), None);
        assert_eq!(test_battle(grid, &["xD.V"]).cost("x", (2, 0)), None);
        let s = sketch(grid, &["xD.V"]).with("D", "hp: 0").begin();
        assert_eq!((s.cost("x", (1, 0)), s.cost("x", (2, 0))), (None, Some(2)));
    });
}

#[test]
fn a_leap_clears_cover_pits_and_units_but_not_walls() {
    on_both(|grid| {
        for (between, cost) in [("o:", Some(2)), ("VV", Some(2)), ("~~", Some(2)), (":#", None), (":*", None)] {
            assert_eq!(test_battle(grid, &[&format!("r{between}.D")]).cost("r", (3, 0)), cost, "over {between}");
        }
        assert_eq!(test_battle(grid, &["r:::.D"]).cost("r", (4, 0)), None, "four cells is too far");
        assert_eq!(test_battle(grid, &["r::D"]).cost("r", (3, 0)), None, "it lands only on a free cell");
    });
}

#[test]
fn a_walk_cut_short_on_an_ally_falls_back_to_a_free_cell() {
    on_both(|grid| {
        // The miasma takes the last of the walker's mind as he passes his friend.
        let mut s = sketch(grid, &["D.V....x"])
            .with("D", "sanity: 1")
            .scene(r#"clock: [(round: 2, text: "", happens: [Hazard("miasma", (3, 0), 2)])]"#)
            .begin();
        s.next_round();
        s.go("D", (4, 0));
        assert_eq!((s.at("D"), s.at("V"), s.sanity("D")), ((1, 0), (2, 0), 0));
    });
}

#[test]
fn a_walker_thrown_back_by_overwatch_stays_where_it_lands() {
    on_both(|grid| {
        let mut s = sketch(grid, &["H......x.."])
            .hero(r#"hp: 9, sanity: 9, ap: 4, sight: 9, abilities: ["blast", "overwatch"]"#)
            .file(
                "abilities/blast.ron",
                r#"(name: "", ap: 1, target: Foe, range: 5, aim: (chance: 100, within: 5, falloff: 0),
                    effects: [Harm(1), Push(3)])"#,
            )
            .begin();
        s.cast("H", "overwatch", ());
        s.pass();
        s.go("x", (4, 0));
        assert_eq!((s.at("x"), s.ap("x")), ((8, 0), 2));
    });
}

/// The movement rules stated afresh, for the `pathfinding` crate.
fn edges(view: &Observation, unit: &Unit, from: Cell) -> Vec<(Cell, i32)> {
    let (board, movement) = (&view.board, view.kind(unit).movement);
    let other = |cell| view.units.iter().find(|other| other.at == cell && other.id != unit.id);
    let step = |to: Cell| {
        let cost = match (board.at(to).mark(), movement.doors) {
            ('~', _) if !movement.swims => 2,
            ('.' | '~' | '/' | '_', _) => 1,
            ('+', Doors::Opens | Doors::Unlocks | Doors::Smashes) | ('*', Doors::Unlocks) => 2,
            ('*', Doors::Smashes) => 3,
            _ => return None,
        };
        let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let diagonal = board.grid() == Grid::Square && from.x != to.x && from.y != to.y;
        let squeezed = diagonal && beside.iter().any(|&cell| !board.at(cell).is_walkable());
        (!squeezed && other(to).is_none_or(|other| other.side() == unit.side())).then_some((to, cost))
    };
    let mut edges: Vec<_> = board.grid().neighbours(from).filter_map(step).collect();
    if movement.leap.is_some() && other(from).is_none() {
        let lands = |&to: &Cell| board.at(to).is_walkable() && other(to).is_none() && board.distance(from, to) <= 3;
        edges.extend(board.cells().filter(lands).filter(|&to| board.clear_between(from, to)).map(|to| (to, 2)));
    }
    edges
}

#[test]
fn reach_agrees_with_the_pathfinding_crate() {
    let (mut leaps, mut doors, mut reach) = (0, 0, Flood::default());
    for skirmish in skirmishes(40) {
        let game = Game::new(skirmish.sketch.setup());
        for (unit, ap) in game.battle().units.iter().zip([3, 5, 8].into_iter().cycle()) {
            let view = game.view(unit.side());
            let mover = view.mover(unit);
            mover.reach(Ap(ap), &mut reach);
            let theirs = dijkstra_all(&unit.at, |&cell| edges(&view, unit, cell));
            for cell in view.board.cells().filter(|&cell| cell != unit.at) {
                let cost = theirs.get(&cell).map(|(_, cost)| *cost).filter(|&cost| cost <= ap);
                assert_eq!(reach.cost(cell), cost, "{} to {cell}", unit.identity.label);
                if let Some(index) = reach.index_of(cell).filter(|_| mover.can_stop(cell)) {
                    let route = reach.route(index);
                    assert_eq!(mover.cost(&route).ok().map(i32::from), cost);
                    leaps += usize::from(view.board.distance(unit.at, route[0]) > 1);
                    doors += usize::from(route.iter().any(|&step| !view.board.at(step).is_walkable()));
                }
            }
        }
    }
    assert!(leaps > 50 && doors > 50, "{leaps} routes by a leap, {doors} through a door");
}
