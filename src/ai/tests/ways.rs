//! No monster idles before something that it could walk round.

use pathfinding::prelude::dijkstra;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::grid::Cell;
use crate::testing::GRIDS;

/// `s` waits out the first round, and `H` outlasts it.
fn chaser(scene: Sketch, body: &str, fear: i32) -> Sketch {
    let hunt = format!(
        r#"(actions: [(ability: "jab", score: [Flat(100), Per(MoveAp, -1)])], approach: Nearest,
            stand: [Per(HazardHere, -{fear}), Per(HazardOnPath, -{fear})])"#
    );
    let scene = scene.ability("jab", "target: Foe, effects: [Harm(1)]").hero("hp: 999, sanity: 9, ap: 1");
    scene.subject(&format!(r#"sight: 15, {body}, abilities: ["jab"], brain: [(when: [Below(Round, 2)]), {hunt}]"#))
}

fn fires(cells: &[Cell], rounds: i32) -> String {
    let fires: Vec<_> = cells.iter().map(|cell| format!(r#"Hazard("fire", {cell}, {rounds})"#)).collect();
    format!(r#"clock: [(round: 2, text: "", happens: [{}])]"#, fires.join(", "))
}

/// The round in which it first strikes, and its HP then.
fn arrival(scene: &Sketch) -> Option<(i32, i32)> {
    let mut s = scene.begin();
    (1..40).find_map(|round| {
        s.monsters_play();
        (s.hp("H") < 999).then(|| (round, s.hp("s")))
    })
}

const LOOP: [&str; 5] = [".......#", ".#####.#", ".#####.#", ".#####.#", "s......H"];

#[test]
fn it_goes_round_a_fire_that_it_shuns() {
    on_both(|grid| {
        for fear in [10, 1000] {
            let scene = chaser(sketch(grid, &LOOP), "hp: 20, ap: 4", fear).scene(&fires(&[Cell::new(3, 4)], 60));
            assert!(matches!(arrival(&scene), Some((..=6, 20))), "{fear}: {:?}", arrival(&scene));
        }
    });
}

#[test]
fn it_crosses_a_fire_that_it_hardly_minds_unless_that_would_kill_it() {
    on_both(|grid| {
        for (hp, left) in [(20, 11), (9, 9)] {
            let scene =
                chaser(sketch(grid, &LOOP), &format!("hp: {hp}, ap: 9"), 1).scene(&fires(&[Cell::new(3, 4)], 60));
            assert_eq!(arrival(&scene).map(|(_, hp)| hp), Some(left));
        }
    });
}

#[test]
fn it_counts_the_burns_that_would_kill_it_as_its_turn_ends() {
    on_both(|grid| {
        // The fire is three cells wide.
        for (hp, crosses) in [(6, true), (5, false)] {
            let scene = chaser(sketch(grid, &LOOP), &format!("hp: {hp}, ap: 9"), 1)
                .file("statuses/alight.ron", r#"(name: "Alight", burns: 2)"#)
                .file("hazards/fire.ron", r#"(name: "Fire", harm: 1, status: ("alight", 2))"#)
                .scene(&fires(&[Cell::new(3, 4)], 60));
            assert_eq!(arrival(&scene).map(|(_, left)| left < hp), Some(crosses));
        }
    });
}

#[test]
fn with_no_way_round_it_waits_for_a_short_fire_and_crosses_a_long_one() {
    on_both(|grid| {
        for (rounds, hp) in [(2, 20), (60, 11)] {
            let scene =
                chaser(sketch(grid, &["s......H"]), "hp: 20, ap: 9", 20).scene(&fires(&[Cell::new(3, 0)], rounds));
            assert!(matches!(arrival(&scene), Some((..=4, left)) if left == hp), "{rounds}: {:?}", arrival(&scene));
        }
    });
}

#[test]
fn it_goes_round_a_step_that_it_can_never_afford() {
    on_both(|grid| {
        for obstacle in ['~', '+', '*'] {
            let rows = [format!(".s.{obstacle}.H."), ".#####.".to_owned(), ".......".to_owned()];
            let scene = chaser(sketch(grid, &rows), "hp: 9, ap: 1, movement: (doors: Smashes)", 0);
            assert!(arrival(&scene).is_some(), "{obstacle}");
        }
    });
}

#[test]
fn it_goes_round_a_chasm_however_long_and_to_a_foe_however_far() {
    on_both(|grid| {
        let rows: Vec<_> = ["s:H"].into_iter().chain([".:."; 150]).chain(["..."]).collect();
        assert!(arrival(&chaser(sketch(grid, &rows), "hp: 9, ap: 12", 0)).is_some());
        let far = ".".repeat(90);
        let rows = [format!(".s#{far}H"), format!(".##{far}."), format!("...{far}.")];
        assert!(arrival(&chaser(sketch(grid, &rows), "hp: 9, ap: 12", 0)).is_some());
    });
}

#[test]
fn the_unearthly_do_not_fear_fire_however_wounded() {
    on_both(|grid| {
        let scene = chaser(sketch(grid, &["s......H"]), "hp: 1, ap: 9, unearthly: true", 1000);
        assert_eq!(arrival(&scene.scene(&fires(&[Cell::new(3, 0)], 60))), Some((2, 1)));
    });
}

/// The AP to come beside `H` by steps that `s` can afford and that touch no hazard which it knows of.
fn safe_distance(s: &TestBattle) -> Option<i32> {
    let (view, actor, goal) = (s.view("s"), s.unit("s"), s.unit("H").at);
    let (mover, board) = (view.mover(&actor), &view.board);
    let steps = |&from: &Cell| {
        let around = board.sight(from, 3).cells().filter(|&to| view.hazard_at(to).is_none());
        let strides = around.filter_map(|to| Some((to, mover.stride(from, to)?.ap)));
        strides.filter(|&(_, ap)| ap <= view.full_ap(&actor)).map(|(to, ap)| (to, ap.0)).collect::<Vec<_>>()
    };
    let is_beside = |&cell: &Cell| board.distance(cell, goal) == 1 && board.rounds_corner(cell, goal);
    dijkstra(&actor.at, steps, is_beside).map(|(_, ap)| ap)
}

#[test]
fn on_any_map_a_monster_with_a_way_to_its_foe_gets_nearer_or_acts() {
    const BODIES: [&str; 5] = [
        "ap: 1",
        "ap: 2",
        "ap: 4, movement: (doors: Smashes)",
        "ap: 3, movement: (doors: Never)",
        "ap: 2, movement: (leap: (ap: 2, range: 3))",
    ];
    let (mut turns, mut arrivals) = (0, 0);
    for seed in 0..120 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (grid, width, height) = (GRIDS[seed as usize % 2], rng.random_range(10..26), rng.random_range(6..12));
        let mut marks = b"Hs".to_vec();
        marks.resize_with(width * height, || *b"................###o~~::+*".choose(&mut rng).unwrap());
        marks.shuffle(&mut rng);
        let rows: Vec<_> = marks.chunks(width).map(|row| String::from_utf8_lossy(row).into_owned()).collect();
        let blazes = [(); 3].map(|()| Cell::new(rng.random_range(0..width as i16), rng.random_range(0..height as i16)));
        let body = format!("hp: 999, {}", BODIES.choose(&mut rng).unwrap());
        println!("seed {seed} on {grid:?}, {body}, fires at {blazes:?}: {rows:#?}");
        let mut s = chaser(sketch(grid, &rows), &body, 1000).scene(&fires(&blazes, 60)).begin();
        s.monsters_play();
        while let Some(before) = safe_distance(&s).filter(|_| s.hp("H") == 999 && s.battle().turn.round.0 < 55) {
            let known = s.view("s").hazards.len();
            s.monsters_play();
            // A fire that it has just seen may lengthen the way.
            let has_learnt = s.view("s").hazards.len() != known;
            let is_nearer = safe_distance(&s).is_some_and(|after| after < before);
            assert!(s.hp("H") < 999 || is_nearer || has_learnt, "it idles at {:?}, {before} AP away", s.at("s"));
            turns += 1;
        }
        arrivals += usize::from(s.hp("H") < 999);
    }
    assert!(turns > 300 && arrivals > 60, "{turns} turns, {arrivals} arrivals");
}
