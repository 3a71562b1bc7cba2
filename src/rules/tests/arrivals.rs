//! Units that join a battle, and when a battle is over.

use super::*;

fn arrivals(ticks: &[(i32, &str)]) -> String {
    let tick = |(round, at): &(i32, &str)| format!(r#"(round: {round}, text: "", happens: [Arrive("wisp", {at})])"#);
    format!("clock: [{}]", ticks.iter().map(tick).collect::<Vec<_>>().join(", "))
}

#[test]
fn an_arrival_at_a_crowded_cell_walks_to_the_nearest_free_one() {
    on_both(|grid| {
        let mut s = sketch(grid, &["D.:xxxxxxx.."]).scene(&arrivals(&[(2, "(3, 0)")])).begin();
        s.next_round();
        assert_eq!(s.at("wisp-8"), (10, 0));
    });
}

#[test]
fn an_arrival_with_no_room_comes_in_a_later_round() {
    on_both(|grid| {
        let scene = sketch(grid, &["O.:x:x"]).with("x", "hp: 1").scene(&arrivals(&[(2, "(3, 0)")]));
        let mut s = scene.begin();
        s.next_round();
        s.next_round();
        s.cast("O", "wither", "x");
        assert_eq!(s.battle().units.len(), 2);
        s.next_round();
        assert_eq!((s.at("wisp-3"), s.battle().turn.postponed.len()), ((3, 0), 0));
    });
}

#[test]
fn a_prisoner_is_never_put_across_a_pit() {
    on_both(|grid| {
        let rescue = r#"objective: Rescue(kind: "alienist", at: (2, 0), exit: (9, 0))"#;
        let mut s = sketch(grid, &[".:xVOD....."]).scene(rescue).begin();
        s.go("D", (6, 0));
        assert_eq!(s.at("alienist-4"), (5, 0));
    });
}

#[test]
fn appearing_in_a_fire_is_entering_it_once() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["O.....p"]);
        s.cast("O", "balefire", (3, 0));
        s.pass();
        let forecast = s.forecast("p", "summon", (4, 0)).unwrap();
        s.cast("p", "summon", (4, 0));
        let creature = s.battle().units.last().unwrap();
        assert_eq!(creature.body.max.0 - creature.body.hp.0, 3);
        assert!(matches!(forecast.outcomes[0].changes[..], [.., UnitChange { is_new: true, hp_lost: Hp(3), .. }]));
    });
}

#[test]
fn a_scene_whose_monsters_all_arrive_is_played_to_its_last_wave() {
    on_both(|grid| {
        let mut s = sketch(grid, &["O...."]).scene(&arrivals(&[(3, "(3, 0)"), (5, "(3, 0)")])).begin();
        for wisp in ["wisp-1", "wisp-2"] {
            s.next_round();
            s.next_round();
            assert_eq!(s.ending(), None);
            s.cast("O", "wither", wisp);
        }
        assert_eq!(s.ending(), Some(Ending::Cleared));
    });
}

#[test]
fn a_scene_with_no_monsters_is_played_to_its_objective() {
    on_both(|grid| {
        let mut s = sketch(grid, &["D........"]).scene("objective: Escape((8, 0))").begin();
        s.go("D", (4, 0));
        s.next_round();
        assert_eq!(s.ending(), None);
        s.go("D", (6, 0));
        assert_eq!(s.ending(), Some(Ending::Escaped));
    });
}

#[test]
fn nothing_is_won_with_nobody_standing() {
    on_both(|grid| {
        for (row, objective) in [("Hx.x", r#"objective: Slay("x")"#), ("Hx", "objective: DestroyAll")] {
            let scene =
                sketch(grid, &[row]).ability("bomb", "target: Foe, radius: 1, affects: Everyone, effects: [Harm(60)]");
            let mut s = scene.hero(r#"hp: 9, sanity: 9, ap: 1, abilities: ["bomb"]"#).scene(objective).begin();
            s.cast("H", "bomb", "x");
            assert_eq!(s.ending(), Some(Ending::SquadFell), "{objective}");
        }
    });
}
