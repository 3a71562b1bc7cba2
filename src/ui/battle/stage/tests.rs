use macroquad::color::RED;

use super::*;
use crate::content::Side;
use crate::grid::{Cell, Grid};
use crate::testing::sketch;

const EVERYTHING: Comfort = Comfort { motion: true, flashes: true };
const CALM: Comfort = Comfort { motion: false, flashes: false };
const HERO: UnitId = UnitId(0);
const BEAST: UnitId = UnitId(1);

/// A hero at x = 3, and a beast to its left.
fn figures() -> [Figure; 2] {
    let kind = sketch(Grid::Square, &["D.x"]).begin().unit("D").identity.kind;
    [(HERO, Side::Squad, 3.0), (BEAST, Side::Monsters, 1.0)].map(|(unit, side, x)| Figure {
        unit,
        kind,
        side,
        is_large: false,
        home: vec2(x, 0.0),
        stance: Stance::Standing,
    })
}

fn actor(stage: &Stage, unit: UnitId, comfort: Comfort) -> Option<Actor> {
    stage.snapshot(comfort).actors.into_iter().find(|actor| actor.figure.unit == unit)
}

fn slide(from: f32, to: f32) -> Piece {
    Piece::Slide(HERO, Slide { from: vec2(from, 0.0), to: vec2(to, 0.0), ease: Ease::Linear })
}

fn gesture(pose: Pose) -> Piece {
    Piece::Gesture(HERO, Gesture { from: pose, to: pose, ease: Ease::Linear })
}

fn splash(x: i16) -> Piece {
    Piece::Decal(Vec2::ZERO, Decal { cell: Cell::new(x, 0), stain: Stain::Splash(RED), radius: 0.3, way: Vec2::X })
}

fn spray() -> Piece {
    Piece::Burst(Burst { matter: Matter::Drop, colour: RED, count: 9, at: Vec2::ZERO, height: 0.5, push: Vec2::ZERO })
}

fn stained(stage: &Stage) -> Vec<i16> {
    stage.snapshot(EVERYTHING).decals.iter().map(|decal| decal.what.cell.x).collect()
}

#[test]
fn pieces_in_sequence_take_turns_and_the_figure_ends_at_home() {
    let mut stage = Stage::new(figures());
    stage.play(slide(0.0, 1.0).lasting(1.0).then(slide(1.0, 3.0).lasting(1.0)));
    let places = [0.5, 1.0, 1.0].map(|seconds| {
        stage.advance(seconds);
        actor(&stage, HERO, EVERYTHING).unwrap().at
    });
    assert_eq!(places, [0.5, 2.0, 3.0].map(|x| vec2(x, 0.0)));
    assert!(!stage.is_moving());
}

#[test]
fn pieces_in_parallel_add_up_and_one_in_the_background_holds_nothing_up() {
    let mut stage = Stage::new(figures());
    let [lean, nod] = [Pose { lean: 0.25, ..Pose::REST }, Pose { lean: 0.25, head: 1.0, ..Pose::REST }];
    let animation = gesture(lean).lasting(1.0).with(gesture(nod).lasting(3.0).in_background());
    assert!((animation.seconds() - 1.0).abs() < f32::EPSILON);
    stage.play(animation);
    stage.advance(0.5);
    assert_eq!(actor(&stage, HERO, EVERYTHING).unwrap().pose, lean + nod);
    stage.advance(2.0);
    assert_eq!(actor(&stage, HERO, EVERYTHING).unwrap().pose, nod);
}

#[test]
fn a_figure_watches_its_nearest_foe_until_it_turns() {
    let mut stage = Stage::new(figures());
    assert_eq!([HERO, BEAST].map(|unit| actor(&stage, unit, CALM).unwrap().faces_left), [true, false]);
    stage.play(Piece::Turn(HERO, Vec2::X).lasting(0.0));
    stage.set_figures(figures());
    assert!(!actor(&stage, HERO, CALM).unwrap().faces_left);
}

#[test]
fn a_figure_outlives_its_unit_only_while_it_is_leaving() {
    let [hero, beast] = figures();
    let mut stage = Stage::new([hero, beast]);
    stage.play(Piece::Leave(beast, Leaving::Dies).lasting(1.0));
    stage.set_figures([]);
    stage.advance(0.5);
    assert!(actor(&stage, HERO, EVERYTHING).is_none());
    assert_eq!(actor(&stage, BEAST, EVERYTHING).unwrap().leaving, Some((Leaving::Dies, 0.5)));
    assert_eq!(actor(&stage, BEAST, CALM).unwrap().leaving, Some((Leaving::Fades, 0.5)));
    stage.advance(0.5);
    assert!(stage.world.is_empty());
}

#[test]
fn skipping_leaves_only_the_figures_and_the_marks_even_those_not_yet_made() {
    let mut stage = Stage::new(figures());
    stage.play(slide(0.0, 3.0).lasting(5.0).then(spray().lasting(1.0)).then(splash(7).lasting(1.0)));
    stage.advance(1.0);
    assert_eq!(stained(&stage), [0; 0]);
    stage.skip();
    assert_eq!((stage.is_moving(), stage.world.len(), stained(&stage)), (false, 3, vec![7]));
}

#[test]
fn marks_can_be_taken_back_and_only_the_newest_are_kept() {
    let mut stage = Stage::new([]);
    stage.play(splash(-1).lasting(0.0));
    let before = stage.now();
    stage.play(splash(-2).lasting(0.0));
    stage.skip();
    stage.wipe_since(before);
    assert_eq!(stained(&stage), [-1]);
    for x in 0..MOST_STAINS as i16 {
        stage.play(splash(x).lasting(0.0));
    }
    stage.skip();
    assert!(stained(&stage).into_iter().eq(0..MOST_STAINS as i16));
}

#[test]
fn drops_land_on_the_ground_and_go_no_lower() {
    let mut stage = Stage::new([]);
    stage.play(spray().lasting(10.0));
    stage.advance(3.0);
    let drops = stage.snapshot(EVERYTHING).particles;
    assert!(drops.len() == 9 && drops.iter().all(|drop| (0.0..=0.3).contains(&drop.at.y)));
}

#[test]
fn with_motion_and_flashing_reduced_nothing_shakes_flies_or_flashes() {
    let mut stage = Stage::new(figures());
    let replay = gesture(Pose { lean: 1.0, flash: 1.0, fade: 0.5, ..Pose::REST });
    for piece in [replay, spray(), Piece::Shake(5.0), Piece::Light(Vec2::ZERO, Light { colour: RED, radius: 1.0 })] {
        stage.play(piece.lasting(1.0));
    }
    stage.advance(0.25);
    let stirs = |it: Snapshot| [it.shake != Vec2::ZERO, !it.particles.is_empty(), !it.lights.is_empty()];
    assert_eq!([EVERYTHING, CALM].map(|comfort| stirs(stage.snapshot(comfort))), [[true; 3], [false; 3]]);
    assert_eq!(actor(&stage, HERO, CALM).unwrap().pose, Pose { fade: 0.5, ..Pose::REST });
}
