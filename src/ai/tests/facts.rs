//! The value of every fact, read through a brain as a designer would read it.

use super::*;
use crate::testing::Aim;

const ABILITIES: &str = r#"["knife", "rifle", "roar", "chain", "shove", "summon", "ward", "wither", "balefire", "mend", "soothe", "probe"]"#;

/// Facts with their expected values, for one use of an ability by the monster `s` or the investigator `H`.
struct Probe<'a> {
    ability: &'a str,
    expected: &'a [(&'a str, i32)],
}

impl Probe<'_> {
    fn prepared(&self, scene: Sketch) -> TestBattle {
        let terms: Vec<_> = self.expected.iter().map(|(fact, _)| format!("Per({fact}, 1)")).collect();
        let action = format!("(ability: {:?}, score: [{}])", self.ability, terms.join(", "));
        let body = format!(
            "hp: 10, ap: 6, clip: 4, sight: 12, abilities: {ABILITIES}, brain: [(actions: [{action}], approach: Nearest)]"
        );
        let probe = r#"(name: "", ap: 1, target: User, radius: 0, effects: [Harm(1)])"#;
        // An investigator cannot summon.
        let hero = format!("sanity: 20, {}", body.replacen(r#""summon", "#, "", 1).replace("summon", "probe"));
        scene.file("abilities/probe.ron", probe).hero(&hero).subject(&body).begin()
    }

    #[track_caller]
    fn check(&self, s: &TestBattle, id: &str, from: (i16, i16), aim: impl Aim) {
        let ability_use = s.ability_use(self.ability, aim);
        let found =
            candidates(s, id).into_iter().find(|found| found.from == from.into() && found.ability_use == ability_use);
        let terms = found.expect("no such candidate").terms;
        let values: Vec<_> = self.expected.iter().zip(terms).map(|((fact, _), term)| (*fact, term.value)).collect();
        assert_eq!(values, self.expected);
    }

    /// As the monsters' first turn begins, on each grid.
    #[track_caller]
    fn monster(&self, scene: impl Fn(Grid) -> Sketch, from: (i16, i16), aim: impl Aim + Copy) {
        for grid in crate::testing::GRIDS {
            let mut s = self.prepared(scene(grid));
            s.pass();
            self.check(&s, "s", from, aim);
        }
    }
}

fn probe<'a>(expected: &'a [(&'a str, i32)]) -> Probe<'a> {
    Probe { ability: "probe", expected }
}

fn using<'a>(ability: &'a str, expected: &'a [(&'a str, i32)]) -> Probe<'a> {
    Probe { ability, expected }
}

fn row(row: &'static str) -> impl Fn(Grid) -> Sketch {
    move |grid| sketch(grid, &[row])
}

#[test]
fn about_the_actor() {
    let facts = probe(&[
        ("Round", 2),
        ("RoundsLeft", 5),
        ("Hp", 7),
        ("HpPercent", 70),
        ("Sanity", 13),
        ("SanityPercent", 65),
        ("Ammo", 3),
        ("AmmoPercent", 75),
        ("Ap", 5),
        (r#"Has("warded")"#, 1),
        (r#"Has("slowed")"#, 0),
        ("IsCaptive", 0),
        ("Holding", 0),
        ("Most(TargetHp)", 20),
        ("Least(TargetHp)", 2),
        ("Least(TargetDistance)", 3),
    ]);
    on_both(|grid| {
        let scene = sketch(grid, &["H..xw"]).with("H", "hp: 7, sanity: 13, ammo: 3");
        let mut s = facts.prepared(scene.scene(r#"clock: [(round: 7, text: "", happens: [Defeat])]"#));
        s.next_round();
        s.cast("H", "ward", ());
        facts.check(&s, "H", (0, 0), ());
    });
}

#[test]
fn about_what_is_not_there() {
    let facts = [("RoundsLeft", 99), ("Sanity", 0), ("SanityPercent", 0), ("Distance(Allies)", 99)];
    probe(&facts).monster(row("s.D"), (0, 0), ());
    let blind = probe(&[("Most(TargetHp)", 0), ("Least(TargetHp)", 99), ("NearestFoeDistance", 99), ("InCover", 0)]);
    on_both(|grid| blind.check(&blind.prepared(sketch(grid, &["Ho#x"])), "H", (0, 0), ()));
}

#[test]
fn a_captive_knows_that_it_is_one() {
    on_both(|grid| {
        let mut s = their_turn(&sketch(grid, &["Dm.V"]));
        s.cast("m", "chain", "D");
        s.pass();
        assert_eq!(["D", "V"].map(|id| explain(&s.view(id), &s.unit(id)).mode), ["captive", ""]);
    });
}

#[test]
fn each_who_holds_its_own_units() {
    let facts = probe(&[
        ("Holding", 1),
        ("Known(Foes)", 4),
        ("Known(FreeFoes)", 2),
        ("Known(Captives)", 2),
        ("Known(Captors)", 1),
        ("Known(Allies)", 3),
        ("Known(Downed)", 0),
        ("Known(Master)", 0),
        ("Distance(Minions)", 2),
        (r#"Distance(Tagged("boss"))"#, 5),
        (r#"Known(Tagged("other"))"#, 0),
    ]);
    on_both(|grid| {
        let mut s = facts.prepared(sketch(grid, &["Dm.Vs....p.OAD"]).with("D2", "hp: 0"));
        s.pass();
        s.cast("m", "chain", "D");
        s.cast("s", "chain", "V");
        s.cast("s", "summon", (6, 0));
        facts.check(&s, "s", (4, 0), ());

        let fallen = probe(&[("Distance(Downed)", 1), ("Distance(Allies)", 2)]);
        fallen.check(&fallen.prepared(sketch(grid, &["HDV.x"]).with("D", "hp: 0")), "H", (0, 0), ());
    });
}

#[test]
fn a_minion_knows_its_master() {
    let facts = probe(&[("Distance(Master)", 2), ("Distance(Allies)", 1)]);
    let call = r#"(name: "", ap: 2, target: FreeCell, range: 2, effects: [Summon(kinds: ["subject"], cap: 1)])"#;
    on_both(|grid| {
        let mut s = facts.prepared(sketch(grid, &["px..D"]).file("abilities/summon.ron", call));
        s.pass();
        s.cast("p", "summon", (2, 0));
        s.pass();
        s.pass();
        facts.check(&s, "subject-3", (2, 0), ());
    });
}

#[test]
fn about_a_cell() {
    let facts = [
        ("MoveAp", 3),
        ("Progress", 3),
        ("InWater", 1),
        ("NearestFoeDistance", 2),
        ("Distance(Allies)", 3),
        ("Count(Foes, 1)", 0),
        ("Count(Foes, 3)", 2),
        ("Count(Foes, 5)", 3),
        ("InSight(Foes, 5)", 2),
        ("InSight(Foes, 2)", 1),
        ("Watchers", 2),
        ("Openness(2)", 5),
        ("Openness(4)", 7),
    ];
    probe(&facts).monster(row("xs.~.DV#O"), (3, 0), ());
    probe(&[("MoveAp", 1), ("Progress", -1), ("InWater", 0)]).monster(row(".s..D"), (0, 0), ());
}

#[test]
fn cover_is_judged_against_the_nearest_foe() {
    probe(&[("InCover", 1), ("Flankers", 2)]).monster(row("VO...so.D"), (5, 0), ());
    probe(&[("InCover", 0), ("Flankers", 1)]).monster(row("V.so.D"), (2, 0), ());
}

#[test]
fn a_doorway_is_a_door_or_a_gap_between_walls() {
    for (cell, value) in [((1, 1), 1), ((3, 1), 1), ((1, 2), 0)] {
        let scene = |grid| sketch(grid, &["D....", "#.#/.", ".s...", "....."]);
        probe(&[("InDoorway", value)]).monster(scene, cell, ());
    }
}

#[test]
fn danger_is_what_foes_could_do_there_next_turn() {
    // A dummy stabs twice for 2 where it stands, or once after two steps. A Deep One roars for 2 after one step.
    // A gunman does 3 four times in five, and a miss in the open grazes for 1.
    let cases = [
        ("Hx", 40, 0),
        ("H..x", 20, 0),
        ("H...x", 0, 0),
        ("H..e", 0, 2),
        ("H...e", 0, 0),
        ("H..g", 26, 0),
        ("Ho.g", 13, 0),
    ];
    on_both(|grid| {
        for (row, body, mind) in cases {
            let expected = [("Danger", body), ("MindDanger", mind)];
            probe(&expected).check(&probe(&expected).prepared(sketch(grid, &[row])), "H", (0, 0), ());
        }
    });
}

#[test]
fn hazards_and_overwatch_along_the_way() {
    on_both(|grid| {
        for (x, here, path, watchers) in [(0, 0, 0, 0), (1, 3, 3, 0), (2, 3, 6, 0), (4, 0, 9, 1)] {
            let expected = [("HazardHere", here), ("HazardOnPath", path), ("OverwatchOnPath", watchers)];
            let mut s = probe(&expected).prepared(sketch(grid, &["s......O.D"]));
            s.cast("O", "balefire", (2, 0));
            s.cast("D", "overwatch", ());
            s.pass();
            probe(&expected).check(&s, "s", (x, 0), ());
        }
    });
}

#[test]
fn about_a_target() {
    let facts = using(
        "rifle",
        &[
            ("TargetHp", 9),
            ("TargetHpPercent", 90),
            ("TargetHpRank", 1),
            ("TargetSanity", 4),
            ("TargetSanityPercent", 40),
            ("TargetSanityRank", 2),
            ("TargetThreat", 6),
            ("TargetIs(Foes)", 1),
            ("TargetIs(Captives)", 0),
            (r#"TargetHas("guarded")"#, 1),
            (r#"TargetHas("warded")"#, 0),
            ("CountNearTarget(Foes, 2)", 2),
            ("TargetDistance", 2),
        ],
    );
    on_both(|grid| {
        let scene = sketch(grid, &["s..DVOA"]).with("D", "hp: 9, sanity: 4");
        let mut s = facts.prepared(scene.with("V", "sanity: 2").with("O", "sanity: 3"));
        s.cast("V", "guard", ());
        s.pass();
        facts.check(&s, "s", (1, 0), "D");
    });
}

#[test]
fn a_targets_danger_is_its_worst_attack_on_the_actors_side() {
    // Two stabs land on one body, and a roar on both minds.
    on_both(|grid| {
        for (row, target, danger) in [("HxV", "x", 40), ("H.e.V", "e", 40), ("H..e", "e", 20), ("H....x", "x", 0)] {
            let expected = [("TargetDanger", danger)];
            let facts = using("rifle", &expected);
            facts.check(&facts.prepared(sketch(grid, &[row])), "H", (0, 0), target);
        }
    });
}

#[test]
fn about_a_shot() {
    // Four shots in five do 3, and the rest graze for 1.
    for (hp, damage, kills) in [(10, 26, 0), (2, 18, 80), (1, 10, 100)] {
        let facts = [("HitChance", 80), ("Damage", damage), ("Kills", kills), ("FoesAffected", 1), ("ApLeft", 3)];
        using("rifle", &facts).monster(|grid| sketch(grid, &["s..D"]).with("D", &format!("hp: {hp}")), (1, 0), "D");
    }
}

#[test]
fn about_an_assault_on_minds() {
    let facts =
        [("FoesAffected", 3), ("SanityDrained", 2 + 3 + 1), ("MindsBroken", 1), ("Damage", 0), ("HitChance", 100)];
    let scene = |grid| sketch(grid, &["DVsOxA"]).with("V", "sanity: 4").with("O", "sanity: 1");
    using("roar", &facts).monster(scene, (2, 0), ());
}

#[test]
fn about_a_spell_and_a_cure() {
    on_both(|grid| {
        let scene = || sketch(grid, &["HD.Vxw"]).with("D", "hp: 7, sanity: 2");
        let facts = [
            ("FoesAffected", 2),
            ("AlliesAffected", 1),
            ("Damage", 30 + 20),
            ("FriendlyDamage", 30),
            ("Kills", 100),
            ("SanitySpent", 2),
        ];
        let fire = using("balefire", &facts);
        fire.check(&fire.prepared(scene()), "H", (0, 0), (4, 0));
        for cure in [using("mend", &[("Healing", 3)]), using("soothe", &[("SanityRestored", 4)])] {
            cure.check(&cure.prepared(scene()), "H", (0, 0), "D");
        }
    });
}

#[test]
fn healing_a_foe_is_no_healing() {
    let wasted = using("mend", &[("Healing", 0)]);
    on_both(|grid| {
        let scene = sketch(grid, &["Hc"]).with("c", "hp: 1").ability("mend", "target: Anyone, effects: [Heal(3)]");
        wasted.check(&wasted.prepared(scene), "H", (0, 0), "c");
    });
}

#[test]
fn a_hide_counts_from_just_the_cells_beyond_it_though_the_aim_is_the_same() {
    on_both(|grid| {
        for (from, damage) in [(0, 9), (1, 28)] {
            let facts = [("Damage", damage)];
            let shot = using("knife", &facts);
            let gun = "target: Foe, range: 8, aim: (chance: 90, within: 3, falloff: 7, graze: 1), effects: [Harm(3)]";
            shot.check(&shot.prepared(sketch(grid, &["H..e"]).ability("knife", gun)), "H", (from, 0), "e");
        }
    });
}

#[test]
fn about_an_errand_and_a_friend_who_is_down() {
    let facts = using("mend", &[("Errands", 2), ("TargetBleeding", 3)]);
    on_both(|grid| {
        let scene = sketch(grid, &["HD...x"]).with("D", "hp: 0").scene("objective: Ritual([(2, 0), (3, 0)])");
        let scene = scene.ability("mend", "target: DownedAlly, effects: [Raise(3)]");
        facts.check(&facts.prepared(scene), "H", (0, 0), "D");
    });
}

#[test]
fn about_a_rescue() {
    let rescue = using("shove", &[("CaptivesFreed", 1), ("TargetIs(Captors)", 1), ("Damage", 20)]);
    on_both(|grid| {
        let mut s = rescue.prepared(sketch(grid, &["DmH"]));
        s.pass();
        s.cast("m", "chain", "D");
        s.pass();
        rescue.check(&s, "H", (2, 0), "m");
    });
}

#[test]
fn two_shots_that_must_both_hit_kill_at_the_product_of_their_odds() {
    let pair = "target: Foe, aim: (chance: 50, within: 3, falloff: 0), effects: [Harm(1), Harm(1)]";
    let scene = |grid| sketch(grid, &["sD"]).with("D", "hp: 2").ability("knife", pair);
    using("knife", &[("Kills", 25), ("Damage", 10), ("HitChance", 50)]).monster(scene, (0, 0), "D");
}

#[test]
fn danger_counts_only_what_would_get_through() {
    on_both(|grid| {
        for (ability, armour, danger) in [("", "", 40), ("blasphemous: true,", "", 0), ("", r#""guarded""#, 20)] {
            let knife = format!(r#"(name: "", ap: 2, {ability} target: Foe, effects: [Harm(2)])"#);
            let scene =
                sketch(grid, &["Hx"]).file("abilities/knife.ron", &knife).with("H", &format!("statuses: [{armour}]"));
            let expected = [("Danger", danger)];
            probe(&expected).check(&probe(&expected).prepared(scene), "H", (0, 0), ());
        }
    });
}

#[test]
fn a_hazard_costs_a_monster_no_sanity() {
    let clock = r#"clock: [(round: 2, text: "", happens: [Hazard("miasma", (3, 0), 2)])]"#;
    let facts = using("rifle", &[("HazardHere", 1), ("TargetHazard", 2)]);
    on_both(|grid| {
        let mut s = facts.prepared(sketch(grid, &["s...D"]).scene(clock));
        s.next_round();
        s.pass();
        facts.check(&s, "s", (2, 0), "D");
    });
}

#[test]
fn a_summons_into_fire_is_friendly_damage() {
    on_both(|grid| {
        for (cell, damage) in [((4, 0), 30), ((5, 0), 0)] {
            let expected = [("FriendlyDamage", damage)];
            let mut s = using("summon", &expected).prepared(sketch(grid, &["O.....s"]));
            s.cast("O", "balefire", (3, 0));
            s.pass();
            using("summon", &expected).check(&s, "s", (6, 0), cell);
        }
    });
}

#[test]
fn about_home_a_patrol_a_cooldown_and_marked_ground() {
    on_both(|grid| {
        for (x, incoming) in [(3, 0), (4, 40)] {
            let expected = [
                ("Distance(Home)", x - 1),
                ("Distance(Waypoint)", x),
                (r#"Cooldown("ward")"#, 2),
                ("Incoming", incoming),
            ];
            let scene = sketch(grid, &[".H.....x"]).with("H", "patrol: [(0, 0), (1, 0)]");
            let blast = "target: Cell, range: 9, radius: 1, delay: 1, affects: Everyone, effects: [Harm(4)]";
            let mut s = probe(&expected).prepared(scene.ability("knife", blast));
            s.cast("H", "ward", ());
            s.cast("H", "knife", (5, 0));
            probe(&expected).check(&s, "H", (x as i16, 0), ());
        }
    });
}
