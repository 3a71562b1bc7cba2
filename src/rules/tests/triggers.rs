//! When triggers fire, in what order, and what stops them.

use super::*;
use crate::testing::Sketch;

/// `H` has a jab of 3 and whatever `hero` adds. `s` has 10 HP and whatever `subject` adds.
fn with_jab(grid: Grid, rows: &[&str], hero: &str, subject: &str) -> Sketch {
    sketch(grid, rows)
        .ability("jab", "target: Foe, range: 3, effects: [Harm(3)]")
        .ability("burst", "target: User, radius: 1, affects: Everyone, effects: [Harm(4)]")
        .ability("rally", "target: User, effects: [Ap(1)]")
        .ability("steel", r#"target: User, effects: [Status("guarded", 5)]"#)
        .hero(&format!(r#"hp: 20, sanity: 10, ap: 6, abilities: ["jab", "shove", "balefire"], {hero}"#))
        .subject(&format!(r#"hp: 10, ap: 4, abilities: ["jab", "roar"], {subject}"#))
}

fn fired(s: &TestBattle, events: &[Event]) -> Vec<String> {
    let name = |event: &Event| match event {
        Event::Triggered { unit, firing, .. } => {
            Some(format!("{} {}", s.game.mission().content.abilities.name(firing.ability), unit.0))
        }
        _ => None,
    };
    events.iter().filter_map(name).collect()
}

const RIPOSTE: &str = r#"triggers: [(on: Hurt, ability: "jab", at: Other)]"#;
const BURSTS: &str = r#"triggers: [(on: Death, ability: "burst")]"#;

#[test]
fn a_trigger_is_free_and_fires_once_a_round() {
    on_both(|grid| {
        let mut s = with_jab(grid, &["Hs"], "", RIPOSTE).begin();
        s.cast("H", "jab", "s");
        s.cast("H", "jab", "s");
        assert_eq!((s.hp("H"), s.hp("s")), (17, 4));
        s.next_round();
        s.cast("H", "jab", "s");
        assert_eq!((s.hp("H"), s.ap("s")), (14, 4));
    });
}

#[test]
fn two_who_answer_each_other_stop_at_their_limits() {
    on_both(|grid| {
        let twice = r#"triggers: [(on: Hurt, ability: "jab", at: Other, per_round: 2)]"#;
        let mut s = with_jab(grid, &["Hs"], RIPOSTE, twice).begin();
        let events = s.cast("H", "jab", "s");
        assert_eq!(fired(&s, &events), ["jab 1", "jab 0", "jab 1"]);
        assert_eq!((s.hp("H"), s.hp("s")), (14, 4));
    });
}

#[test]
fn it_obeys_its_range_its_sight_and_its_conditions() {
    on_both(|grid| {
        for (row, fields, hp) in [("H..s", "", 17), ("H...s", "", 20), ("Hs", "when: [Below(HpPercent, 70)]", 20)] {
            let subject = format!(r#"triggers: [(on: Hurt, ability: "jab", at: Other, {fields})]"#);
            let scene =
                with_jab(grid, &[row], "", &subject).ability("shove", "target: Foe, range: 9, effects: [Harm(3)]");
            let mut s = scene.begin();
            s.cast("H", "shove", "s");
            assert_eq!(s.hp("H"), hp, "{row} {fields}");
        }
        let mut s = with_jab(grid, &["H/.s"], "", RIPOSTE).begin();
        s.cast("H", "balefire", (3, 0));
        s.cast("H", "close_door", (1, 0));
        s.pass();
        assert_eq!((s.hp("H"), s.hp("s")), (20, 7));
    });
}

#[test]
fn whoever_shoves_or_lights_a_fire_is_the_other() {
    on_both(|grid| {
        let mut s = with_jab(grid, &["Hs#"], "", RIPOSTE).begin();
        s.cast("H", "shove", "s");
        assert_eq!((s.hp("H"), s.hp("s")), (17, 8));
        let mut s = with_jab(grid, &["H.s."], "", RIPOSTE).begin();
        s.cast("H", "balefire", (3, 0));
        s.pass();
        assert_eq!((s.hp("H"), s.hp("s")), (17, 7));
    });
}

#[test]
fn all_of_an_abilitys_deaths_come_before_any_trigger_and_triggers_go_in_unit_order() {
    on_both(|grid| {
        let scene = with_jab(grid, &["H..sxs...x"], "", BURSTS).with("s", "hp: 1").with("s2", "hp: 1");
        let mut s = scene.ability("jab", "target: Cell, range: 5, radius: 1, effects: [Harm(1)]").begin();
        let events = s.cast("H", "jab", (4, 0));
        let first_trigger = events.iter().position(|event| matches!(event, Event::Triggered { .. })).unwrap();
        assert_eq!(exits(&events[..first_trigger]), [Exit::Killed; 2]);
        assert_eq!((fired(&s, &events), s.hp("x")), (vec!["burst 1".into(), "burst 3".into()], 11));
    });
}

#[test]
fn the_battle_is_judged_only_when_the_chain_has_ended() {
    on_both(|grid| {
        let mut s = with_jab(grid, &["Hs"], "", BURSTS).with("s", "hp: 1").with("H", "hp: 4").begin();
        s.cast("H", "jab", "s");
        assert_eq!(s.ending(), Some(Ending::SquadFell));
    });
}

#[test]
fn going_down_is_a_death_and_bleeding_out_is_not_another() {
    on_both(|grid| {
        let mut s = with_jab(grid, &["Hs...D"], BURSTS, "").with("H", "hp: 1").begin();
        s.pass();
        s.cast("s", "jab", "H");
        for _ in 0..5 {
            s.next_round();
        }
        assert_eq!((s.find("H"), s.hp("s")), (None, 6));
    });
}

#[test]
fn each_occurrence_sets_off_its_own_triggers() {
    on_both(|grid| {
        let script = |on: &str| {
            let hero = format!(r#"triggers: [(on: {on}, ability: "steel", per_round: 9)]"#);
            let scene = with_jab(grid, &[".Hsx"], &hero, "").with("H", "sanity: 7").with("x", "hp: 1");
            let scene = scene.ability("roar", "target: Foe, effects: [Dread(2)]");
            let mut s = scene.ability("jab", "target: Foe, range: 3, effects: [Harm(3), Push(1)]").begin();
            let mut steps = vec![s.cast("H", "jab", "x"), s.pass()];
            steps.extend([s.cast("s", "roar", "H"), s.cast("s", "roar", "H"), s.cast("s", "roar", "H")]);
            steps.extend([s.cast("s", "jab", "H"), s.pass()]);
            steps.iter().map(|events| fired(&s, events).len()).collect::<Vec<_>>()
        };
        let expected = [
            ("Harms", [1, 0, 0, 0, 0, 0, 0]),
            ("Kill", [1, 0, 0, 0, 0, 0, 0]),
            ("TurnEnd", [0, 1, 0, 0, 0, 0, 0]),
            ("Shaken", [0, 0, 1, 1, 1, 0, 0]),
            ("Touched", [0, 0, 1, 0, 0, 0, 0]),
            ("Break", [0, 0, 0, 0, 1, 0, 0]),
            ("Hurt", [0, 0, 0, 0, 0, 1, 0]),
            ("Shoved", [0, 0, 0, 0, 0, 1, 0]),
            ("TurnStart", [0, 0, 0, 0, 0, 0, 1]),
            ("Death", [0; 7]),
        ];
        for (on, counts) in expected {
            assert_eq!(script(on), counts, "{on}");
        }
    });
}

#[test]
fn a_trigger_can_watch_those_nearby_but_not_through_a_wall() {
    on_both(|grid| {
        for (row, of, hp) in
            [("Hx.s", "Foes(3)", 17), ("Hx.s", "Foes(2)", 20), ("Hx.s", "Allies(3)", 20), ("xH#s", "Foes(3)", 20)]
        {
            let subject = format!(r#"triggers: [(on: Harms, of: {of}, ability: "jab", at: Other)]"#);
            let mut s = with_jab(grid, &[row], "", &subject).begin();
            s.cast("H", "jab", "x");
            assert_eq!(s.hp("H"), hp, "{row} {of}");
        }
    });
}

#[test]
fn a_status_brings_its_triggers_and_takes_them_away() {
    on_both(|grid| {
        let scene = with_jab(grid, &["Hs"], "", "").file("statuses/thorns.ron", &format!(r#"(name: "", {RIPOSTE})"#));
        let mut s = scene
            .ability("shove", r#"target: Foe, effects: [Cure("thorns")]"#)
            .with("s", r#"statuses: ["thorns"]"#)
            .begin();
        s.cast("H", "jab", "s");
        s.next_round();
        s.cast("H", "shove", "s");
        s.cast("H", "jab", "s");
        assert_eq!((s.hp("H"), s.hp("s")), (17, 4));
    });
}

#[test]
fn a_trigger_stops_a_walk_and_what_was_to_follow_it() {
    on_both(|grid| {
        let hero = r#"triggers: [(on: Hurt, ability: "steel")]"#;
        let mut s = with_jab(grid, &["H....x"], hero, "")
            .ability("balefire", r#"target: Cell, range: 3, effects: [Hazard("fire", 2)]"#)
            .begin();
        s.cast("H", "balefire", (1, 0));
        s.give(s.move_order("H", (3, 0), Some(s.ability_use("jab", "x")))).unwrap();
        assert_eq!((s.at("H"), s.hp("x")), ((1, 0), 20));
    });
}

#[test]
fn creatures_that_die_as_they_are_born_do_not_go_on_for_ever() {
    on_both(|grid| {
        let scene = with_jab(grid, &["H..s."], "", r#"triggers: [(on: Death, ability: "breed")]"#);
        let scene =
            scene.ability("breed", r#"target: User, effects: [Summon(kinds: ["subject"], cap: 9, bound: false)]"#);
        let mut s = scene.file("hazards/fire.ron", r#"(name: "", harm: 99)"#).begin();
        s.cast("H", "balefire", (4, 0));
        let events = s.pass();
        assert_eq!((fired(&s, &events).len(), s.ending()), (crate::content::limits::TRIGGERS, Some(Ending::Cleared)));
    });
}

#[test]
fn an_ability_that_pays_for_itself_runs_out() {
    on_both(|grid| {
        let brain = r#"hp: 9, ap: 1, abilities: ["rally"], brain: [(actions: [(ability: "rally", score: [Flat(9)])])]"#;
        let events = with_jab(grid, &["H.s"], "", "").subject(brain).begin().monsters_play();
        assert_eq!(events.iter().filter(|event| matches!(event, Event::Used { .. })).count(), 24);
    });
}
