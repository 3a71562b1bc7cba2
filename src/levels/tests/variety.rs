use std::collections::BTreeSet;

use super::built_in;
use crate::content::{Content, Scene, Severity, Venue};
use crate::dice::Seed;
use crate::grid::{Board, Grid};
use crate::levels::{RandomStream, Topic, varied};
use crate::testing::{GRIDS, on_both, sketch};

fn variations(scene: &Scene, seeds: u64) -> impl Iterator<Item = Scene> {
    (0..seeds).map(|seed| varied(scene, &mut RandomStream::new(Seed(seed), Topic::Venue)))
}

fn written(grid: Grid, rows: &[&str], fields: &str) -> Scene {
    Scene::clone(sketch(grid, rows).scene(fields).setup().mission.scene())
}

#[test]
fn a_scene_with_no_variety_stays_as_it_is_written() {
    on_both(|grid| {
        let scene = written(grid, &["D...", ".o..", "...x"], "landmark: (1, 0)");
        assert!(variations(&scene, 8).all(|it| it.to_ron() == scene.to_ron()));
    });
}

#[test]
fn a_mirror_keeps_every_distance_and_the_ground_under_every_place() {
    on_both(|grid| {
        for rows in [&["D.#~~", "..:.x", "~o..."][..], &["D.#~~", "..:.x", "~o...", "x..#."]] {
            let scene = written(grid, rows, "objective: Ritual([(4, 0), (3, 1)]), variety: (mirrors: true)");
            let shape = |scene: &Scene| {
                let (board, places) = (Board::from_rows(grid, &scene.map), scene.places());
                let far = |from| places.iter().map(|&to| board.distance(from, to)).collect::<Vec<_>>();
                places.iter().map(|&place| (board.at(place), far(place))).collect::<Vec<_>>()
            };
            assert!(variations(&scene, 24).all(|it| shape(&it) == shape(&scene)));
            assert_eq!(variations(&scene, 24).map(|it| it.map).collect::<BTreeSet<_>>().len(), 4);
        }
    });
}

#[test]
fn two_variants_that_would_wall_off_the_exit_never_come_together() {
    on_both(|grid| {
        let walls = r##"choices: [[(at: (2, 0), map: ["#"])], [(at: (2, 2), map: ["#"])]]"##;
        let scene =
            written(grid, &["D....", "..#..", "....."], &format!("objective: Escape((4, 1)), variety: ({walls})"));
        let maps: BTreeSet<_> = variations(&scene, 40).map(|it| it.map.concat()).collect();
        assert_eq!(Vec::from_iter(maps), ["..#....#.......", ".......#....#..", ".......#......."]);
    });
}

#[test]
fn a_variant_that_cannot_be_played_is_reported_with_its_cause() {
    for (variant, cause) in [
        (r##"at: (1, 0), map: ["#"]"##, "no way from (0, 0) to (3, 0)"),
        (r#"at: (3, 0), map: [":"]"#, "where nobody could stand"),
        (r#"at: (3, 0), map: [".."]"#, "runs off"),
        (r#"map: [" ?"]"#, "is not a terrain"),
        ("moves: [((1, 0), (2, 0))]", "places nothing on (1, 0)"),
        ("moves: [((0, 0), (3, 0))]", "would both stand on (3, 0)"),
    ] {
        let scene = sketch(Grid::Hex, &["D..x"]).scene(&format!("variety: (choices: [[({variant})]])"));
        let problems = Content::load(scene.all_sources()).map_or_else(|errors| errors, |it| it.warnings);
        let all = [Severity::Error, Severity::Warning].map(|severity| problems.listed(severity));
        assert!(all.iter().flat_map(|it| it.iter()).any(|it| it.cause.contains(cause)), "{variant}");
    }
}

#[test]
fn every_set_scene_of_the_chronicle_is_seldom_the_same_twice_and_can_always_be_walked() {
    let content = built_in();
    for (_, case) in content.cases.iter() {
        let Venue::Scene(id) = &case.mission else { continue };
        for grid in GRIDS {
            let scene = Scene { grid, ..content.scenes[id.id].clone() };
            let all: Vec<_> = variations(&scene, 20).collect();
            assert!(all.iter().all(|it| it.flaw(&scene, grid).is_none()), "{}", id.name);
            assert!(all.iter().map(|it| &it.map).collect::<BTreeSet<_>>().len() >= 16, "{}", id.name);
        }
    }
}
