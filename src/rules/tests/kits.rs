//! Statuses that a unit is placed with.

use crate::grid::Grid;
use crate::rules::Refusal;
use crate::testing::{Sketch, on_both, sketch};

/// `id` begins with a status that has these fields.
fn bearing(grid: Grid, rows: &[&str], id: &str, fields: &str) -> Sketch {
    let status = format!(r#"(name: "Gift", {fields}, offer: (price: 1))"#);
    sketch(grid, rows).file("relics/gift.ron", &status).with(id, r#"statuses: ["relics/gift"]"#)
}

#[test]
fn a_kit_changes_one_unit_and_not_its_twin() {
    on_both(|grid| {
        let kit =
            r#"kit: (hp: 3, sanity: -2, clip: 1, swims: true, abilities: ["knife"], swaps: [("revolver", "shotgun")])"#;
        let s = bearing(grid, &["~DxD~"], "D", kit).begin();
        let ammo = |id| s.unit(id).readiness.ammo;
        assert_eq!((s.hp("D") - s.hp("D2"), s.sanity("D") - s.sanity("D2"), ammo("D") - ammo("D2")), (3, -2, 1));
        assert_eq!((s.cost("D", (0, 0)), s.cost("D2", (4, 0))), (Some(1), Some(2)));
        let refusals = |id| ["knife", "shotgun", "revolver"].map(|ability| s.forecast(id, ability, "x").err());
        let no = Some(Refusal::NotTheirs);
        assert_eq!((refusals("D"), refusals("D2")), ([None, None, no], [no, no, None]));
    });
}

#[test]
fn the_computer_uses_what_a_kit_teaches() {
    on_both(|grid| {
        let kit = r#"kit: (abilities: ["knife"], actions: [(ability: "knife", score: [Flat(10)])])"#;
        let mut s = bearing(grid, &["H.x"], "H", kit).hero("hp: 8, sanity: 8, ap: 4").begin();
        let before = s.hp("x");
        s.game.advance();
        assert!(s.hp("x") < before);
    });
}

#[test]
fn harm_is_added_to_blows_and_power_to_spells() {
    on_both(|grid| {
        let dealt = |fields: &str, ability: &str| {
            let hero = r#"hp: 8, sanity: 8, ap: 4, abilities: ["knife", "wither"]"#;
            let mut s = bearing(grid, &["Hx"], "H", fields).hero(hero).with("x", "hp: 30").begin();
            s.cast("H", ability, "x");
            30 - s.hp("x")
        };
        let [knife, wither] = ["knife", "wither"].map(|ability| dealt("aim: 0", ability));
        assert_eq!(["knife", "wither"].map(|ability| dealt("harm: 2, power: 1", ability)), [knife + 2, wither + 1]);
        assert_eq!(["knife", "wither"].map(|ability| dealt("harm: -9, power: -9", ability)), [1, 1]);
    });
}

#[test]
fn a_status_mends_and_haunts_each_turn_but_breaks_no_mind() {
    on_both(|grid| {
        let mut s = bearing(grid, &["D...x"], "D", "mends: 1, haunts: 2").with("D", "hp: 3, sanity: 4").begin();
        assert_eq!((s.hp("D"), s.sanity("D")), (4, 2));
        s.next_round();
        assert_eq!((s.hp("D"), s.sanity("D")), (5, 1));
    });
}
