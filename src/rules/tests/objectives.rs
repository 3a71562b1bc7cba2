//! The ritual, rescue and escape objectives, and withdrawing.

use crate::rules::{Command, Ending};
use crate::testing::{on_both, sketch};

#[test]
fn a_ritual_ends_with_its_last_sigil_and_passing_over_one_does_nothing() {
    on_both(|grid| {
        let mut s = sketch(grid, &["D........x"]).scene("objective: Ritual([(1, 0), (3, 0)])").begin();
        s.go("D", (3, 0));
        assert_eq!((s.game.mission().objective_cells(&s.game.battle().turn), s.ending()), (vec![(1, 0).into()], None));
        s.next_round();
        s.go("D", (1, 0));
        assert_eq!(s.ending(), Some(Ending::Silenced));
    });
}

#[test]
fn an_escape_needs_everyone_who_stands() {
    on_both(|grid| {
        let mut s = sketch(grid, &["...OVD.....x"]).with("O", "hp: 0").scene("objective: Escape((9, 0))").begin();
        s.go("D", (8, 0));
        s.go("V", (6, 0));
        assert_eq!(s.ending(), None);
        s.go("V", (7, 0));
        assert_eq!(s.ending(), Some(Ending::Escaped));
        assert_eq!(["O", "V"].map(|id| Ending::Escaped.abandons(&s.unit(id))), [true, false]);
    });
}

#[test]
fn a_prisoner_is_freed_from_beside_and_must_reach_the_exit_alive() {
    on_both(|grid| {
        let scene = sketch(grid, &["..D.....x"]).scene(r#"objective: Rescue(kind: "hero", at: (6, 0), exit: (0, 0))"#);
        let freed = || {
            let mut s = scene.clone().hero("hp: 2, sanity: 8, ap: 4").begin();
            s.go("D", (4, 0));
            assert_eq!((s.find("hero-2"), s.ending()), (None, None), "the squad alone at the exit wins nothing");
            s.go("D", (5, 0));
            s
        };
        let mut s = freed();
        s.next_round();
        s.go("hero-2", (2, 0));
        assert_eq!(s.ending(), Some(Ending::Rescued));

        let mut s = freed();
        s.pass();
        s.go("x", (7, 0));
        s.cast("x", "knife", "hero-2");
        (0..4).for_each(|_| {
            if s.ending().is_none() {
                s.next_round();
            }
        });
        assert_eq!(s.ending(), Some(Ending::Bereft));
    });
}

#[test]
fn the_squad_can_withdraw_only_in_its_own_turn() {
    on_both(|grid| {
        let mut s = sketch(grid, &["D...x"]).begin();
        s.pass();
        assert!(s.give(Command::Withdraw).is_err());
        s.pass();
        s.give(Command::Withdraw).unwrap();
        assert_eq!(s.ending(), Some(Ending::Withdrew));
    });
}

#[test]
fn a_brain_makes_for_each_place_that_the_objective_names() {
    for (objective, ending) in [
        ("Ritual([(0, 0), (8, 0)])", Ending::Silenced),
        ("Escape((9, 0))", Ending::Escaped),
        (r#"Rescue(kind: "hero", at: (9, 0), exit: (0, 0))"#, Ending::Rescued),
    ] {
        on_both(|grid| {
            let scene = sketch(grid, &["...H......#x"]).hero("hp: 8, sanity: 8, ap: 4, brain: [(approach: Objective)]");
            let mut s = scene.scene(&format!("objective: {objective}")).begin();
            (0..100).for_each(|_| drop(s.game.advance()));
            assert_eq!(s.ending(), Some(ending));
        });
    }
}

#[test]
fn a_bound_monster_is_beaten_by_its_death_or_by_its_sigils() {
    on_both(|grid| {
        let scene = sketch(grid, &["..Vc#x"]).with("c", "hp: 1");
        let scene = scene.scene(r#"objective: Bind(monster: "c", sigils: [(0, 0), (1, 0)])"#);
        let (mut killing, mut binding) = (scene.begin(), scene.begin());
        killing.cast("V", "shove", "c");
        binding.go("V", (1, 0));
        assert_eq!(binding.ending(), None);
        binding.go("V", (0, 0));
        assert_eq!((killing.ending(), binding.ending()), (Some(Ending::Slain), Some(Ending::Silenced)));
    });
}

#[test]
fn killing_everything_does_not_win_while_waves_are_to_come() {
    on_both(|grid| {
        for (waves, ending) in [(false, Some(Ending::Cleared)), (true, None)] {
            let clock = r#"clock: [(round: 3, text: "", happens: [Arrive("cultist", (0, 0))])]"#;
            let scene = sketch(grid, &["..Vc#"]).with("c", "hp: 1");
            let mut s = scene.scene(&format!("objective: Ritual([(0, 0)]), waves: {waves}, {clock}")).begin();
            s.cast("V", "shove", "c");
            assert_eq!(s.ending(), ending);
        }
    });
}
