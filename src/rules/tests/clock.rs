//! The clock, the ways that a battle ends, and difficulty.

use super::*;
use crate::content::Difficulty;

fn in_round_two(grid: Grid, rows: &[&str], happens: &str) -> TestBattle {
    let mut s = sketch(grid, rows).scene(&format!(r#"clock: [(round: 2, text: "", happens: [{happens}])]"#)).begin();
    let before = s.battle().clone();
    s.pass();
    assert_eq!((s.battle().clone().board, s.ending()), (before.board, None), "nothing happens early");
    s.pass();
    s
}

#[test]
fn a_flood_spreads_one_cell_over_floor() {
    for (grid, after) in [(Grid::Square, ["..~..", ".~~o.", "..~.."]), (Grid::Hex, ["..~~.", ".~~o.", "..~~."])] {
        let s = in_round_two(grid, &["D...x", "..~o.", "....."], "Flood");
        assert_eq!(s.game.battle().board.to_rows(), after);
        assert_eq!(s.view("D").board.to_rows(), after);
    }
}

#[test]
fn a_flood_does_not_chart_what_was_never_seen() {
    on_both(|grid| assert_eq!(in_round_two(grid, &["D#.~.x"], "Flood").view("D").board.to_rows(), [".#????"]));
}

#[test]
fn an_arrival_takes_the_nearest_free_cell_and_acts_in_that_round() {
    on_both(|grid| {
        let mut s = in_round_two(grid, &["D..x"], r#"Arrive("cultist", (0, 0))"#);
        assert_eq!(s.at("cultist-2"), (1, 0));
        s.monsters_play();
        assert_eq!(s.hp("D"), 6);
    });
}

#[test]
fn dread_from_the_clock_reaches_everyone() {
    let s = in_round_two(Grid::Hex, &["D#V#x"], "Dread(3)");
    assert_eq!((s.sanity("D"), s.sanity("V")), (7, 6));
}

#[test]
fn the_deadline_is_a_defeat() {
    on_both(|grid| assert_eq!(in_round_two(grid, &["D.x"], "Defeat").ending(), Some(Ending::TimeRanOut)));
}

#[test]
fn by_default_every_monster_must_die() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["O.ww"]);
        s.cast("O", "wither", "w");
        assert_eq!(s.ending(), None);
        s.cast("O", "wither", "w2");
        assert_eq!(s.ending(), Some(Ending::Cleared));
    });
}

#[test]
fn slaying_the_prey_wins_however_it_dies() {
    on_both(|grid| {
        let hunt = || sketch(grid, &["O.x..w"]).scene(r#"objective: Slay("w")"#).begin();
        let (mut struck, mut burnt) = (hunt(), hunt());
        struck.cast("O", "wither", "w");
        burnt.cast("O", "balefire", (5, 0));
        burnt.pass();
        assert_eq!([struck.ending(), burnt.ending()], [Some(Ending::Slain); 2]);
    });
}

/// The round in which the battle ends, if the squad only waits.
fn routs_in(grid: Grid, row: &str, mode: &str) -> Option<i32> {
    let mut s =
        sketch(grid, &[row]).subject(&format!(r#"hp: 5, ap: 2, abilities: ["whisper"], brain: [{mode}]"#)).begin();
    (1..=6).find(|_| {
        s.monsters_play();
        s.ending() == Some(Ending::Routed)
    })
}

#[test]
fn monsters_rout_when_all_hide_or_flee_and_none_has_acted_for_two_rounds() {
    on_both(|grid| {
        assert_eq!(routs_in(grid, "D.s", "(hiding: true)"), Some(2));
        assert_eq!(routs_in(grid, "D.s....", "(approach: Away(Foes))"), Some(2));
        let once = r#"(hiding: true, actions: [(ability: "whisper", score: [Flat(1)], veto: [Above(Round, 1)])])"#;
        assert_eq!(routs_in(grid, "D.s", once), Some(3));
        assert_eq!(routs_in(grid, "D.s", "()"), None, "standing still is not hiding");
        assert_eq!(routs_in(grid, "D.sx", "(hiding: true)"), None, "one of them is not hiding");
    });
}

#[test]
fn difficulty_scales_monsters_and_leaves_the_squad_and_the_dice_alone() {
    let play = |difficulty| {
        let mut s = sketch(Grid::Hex, &["D.ox"]).difficulty(difficulty).seed(3).begin();
        let (monster, own) = (s.hp("x"), s.hp("D"));
        let mut events = [s.cast("D", "revolver", "x"), s.cast("D", "revolver", "x")].concat();
        events.retain(|event| matches!(event, Event::Shot { .. }));
        (monster, (own, events))
    };
    let [story, normal, hard] = [Difficulty::Story, Difficulty::Normal, Difficulty::Hard].map(play);
    assert_eq!([story.0, normal.0, hard.0], [15, 20, 24]);
    assert!(story.1 == normal.1 && hard.1 == normal.1);
}
