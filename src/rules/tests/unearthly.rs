use super::*;

const HORROR: &str =
    r#"hp: 20, ap: 4, unearthly: true, movement: (crushes: true), abilities: ["knife"], brain: [(approach: Nearest)]"#;

fn facing(grid: Grid, rows: &[&str]) -> TestBattle {
    let word = r#"(name: "Word", ap: 1, sanity: 1, blasphemous: true, target: Foe, range: 6, effects: [Harm(5)])"#;
    let speaker =
        r#"hp: 8, sanity: 12, ap: 12, clip: 1, abilities: ["word", "revolver", "wither", "balefire", "shove"]"#;
    sketch(grid, rows).subject(HORROR).file("abilities/word.ron", word).hero(speaker).begin()
}

#[test]
fn only_blasphemy_harms_the_unearthly_and_it_harms_nothing_else() {
    on_both(|grid| {
        let mut scenario = facing(grid, &["xH.s#"]);
        scenario.luck = Some(true);
        scenario.cast("H", "revolver", "s");
        scenario.cast("H", "wither", "s");
        scenario.cast("H", "balefire", (3, 0));
        scenario.go("H", (2, 0));
        assert_eq!(scenario.try_cast("H", "shove", "s"), Err(Refusal::NoEffect));
        assert_eq!(scenario.try_cast("H", "word", "x"), Err(Refusal::NoEffect));
        scenario.cast("H", "word", "s");
        scenario.pass();
        assert_eq!(scenario.hp("s"), 15);
    });
}

#[test]
fn what_crushes_cover_leaves_floor_that_both_sides_know_of() {
    on_both(|grid| {
        let mut scenario = facing(grid, &["H...os"]);
        scenario.monsters_play();
        assert_eq!((scenario.at("s"), scenario.terrain((4, 0))), ((3, 0), '.'));
        assert_eq!(scenario.view("H").board.at(Cell::new(4, 0)).mark(), '.');
    });
}
