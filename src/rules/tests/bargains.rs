//! A scene's bargain, and those who have gone over.

use super::*;

/// One spell more makes the occultist Touched.
fn tempted(grid: Grid) -> TestBattle {
    let gift = r#"(name: "Blade", kit: (abilities: ["claw"]), bargain: (marks: 1, mark: "", epilogue: ""))"#;
    sketch(grid, &["Ox....", "D....."])
        .hero(r#"hp: 9, sanity: 2, ap: 6, abilities: ["wither"]"#)
        .kind("O", "hero")
        .file("bargains/blade.ron", gift)
        .scene(r#"bargain: (speaker: "It", text: "", gifts: ["bargains/blade"])"#)
        .begin()
}

#[test]
fn a_mind_that_becomes_touched_is_offered_a_gift_that_works_at_once() {
    on_both(|grid| {
        let mut battle = tempted(grid);
        let statuses = |id| battle.view("O").content().statuses.find(id);
        let (blade, other) = (statuses("bargains/blade"), statuses("guarded"));
        assert_eq!(battle.give(Command::Bargain(blade)), Err(Refusal::NotOffered));
        battle.cast("O", "wither", "x");
        assert_eq!(battle.view("O").legal_commands()[..2], [Command::Bargain(blade), Command::Bargain(None)]);
        assert_eq!(battle.give(Command::Bargain(other)), Err(Refusal::NotOffered));
        assert_eq!(battle.try_cast("O", "claw", "x"), Err(Refusal::NotTheirs));
        battle.give(Command::Bargain(blade)).unwrap();
        assert!(battle.try_cast("O", "claw", "x").is_ok());
        assert_eq!(battle.give(Command::Bargain(blade)), Err(Refusal::NotOffered));
    });
}

#[test]
fn ending_the_turn_refuses_it_for_the_whole_mission() {
    on_both(|grid| {
        let mut battle = tempted(grid);
        battle.cast("O", "wither", "x");
        battle.next_round();
        assert!(battle.unit("O").is_touched() && battle.view("O").open_bargain().is_none());
        assert!(battle.unit("O").statuses.is_empty());
    });
}

#[test]
fn one_who_has_turned_is_played_by_their_own_brain_and_dies_like_a_monster() {
    on_both(|grid| {
        let turned = r#"turned: true, name: "Lew Ames", hp: 1"#;
        let mut battle = sketch(grid, &["OD...."]).with("D", turned).begin();
        assert_eq!((battle.unit("D").side(), battle.battle().decider()), (Side::Monsters, Decider::Squad));
        assert_eq!(battle.view("O").mission.the(&battle.unit("D")), "Lew Ames");
        let (mut passive, whole) = (sketch(grid, &["O.D..."]).with("D", turned).begin(), battle.hp("O"));
        passive.monsters_play();
        assert!(passive.hp("O") < whole);
        battle.cast("O", "wither", "D");
        assert_eq!((battle.find("D"), battle.ending()), (None, Some(Ending::Cleared)));
    });
}
