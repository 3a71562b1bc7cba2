//! The yardstick that brains are measured against.

use super::*;
use crate::game::Game;
use crate::journal::Setup;

fn naive(scene: &Sketch) -> TestBattle {
    TestBattle::from(Game::new(Setup { skills: [Skill::Naive; 2], ..scene.setup() }))
}

#[test]
fn it_walks_to_the_nearest_foe_whatever_its_brain_says() {
    on_both(|grid| {
        let mut s = naive(&sketch(grid, &["V......x.......O"]));
        s.monsters_play();
        assert_eq!(s.at("x"), (3, 0));
    });
}

#[test]
fn it_uses_what_harms_a_body_or_a_mind_most() {
    // A claw does 3 to one body, and a roar 2 to each mind.
    on_both(|grid| {
        for (row, ability) in [("eD", "claw"), ("eDV", "roar")] {
            let mut s = naive(&sketch(grid, &[row]));
            let events = s.monsters_play();
            assert_eq!(used(&s, &events), [ability]);
        }
    });
}

#[test]
fn it_summons_and_reloads_only_with_nothing_better_to_do() {
    on_both(|grid| {
        for (row, ammo, first) in
            [("g.D", 1, "rifle"), ("g.D", 0, "reload"), ("g#D", 1, "reload"), ("p.#Dg", 1, "summon")]
        {
            let mut s = naive(&sketch(grid, &[row]).with("g", &format!("ammo: {ammo}")));
            let events = s.monsters_play();
            assert_eq!(used(&s, &events)[0], first, "{row}");
        }
    });
}

#[test]
fn knowing_no_foe_it_makes_for_the_objective() {
    on_both(|grid| {
        for landmark in [0, 24] {
            let scene = sketch(grid, &["............D............#x"]).scene(&format!("landmark: ({landmark}, 0)"));
            let mut s = naive(&scene);
            s.game.advance();
            assert_eq!(s.at("D").0.cmp(&12), landmark.cmp(&12));
        }
    });
}
