//! Each mistake is reported once, with its path, its place and its cause.

use super::*;

/// `^` marks where the report must point, in fields that follow `lead` on a line of their own.
pub(super) fn check(path: &str, lead: &str, cases: &[(&str, &str)]) {
    for (fields, cause) in cases {
        let column = fields.chars().position(|c| c == '^').unwrap() + 1;
        let said = report(path, &format!("// A (comment, with \"marks\n({lead}\n{}\n)", fields.replace('^', "")));
        assert!(said.contains(cause), "{fields}\n{said}");
        assert!(said.contains(&format!("mod/{path}:3:{column}\n")), "{fields}\n{said}");
        assert_eq!(said.matches("error: ").count(), 1, "{said}");
    }
}

#[test]
fn slips_of_the_hand() {
    let cases = [
        ("hp: 5, ap: 3, ^sihgt: 4", "no field `sihgt`; did you mean `sight`?"),
        ("hp: 5^ ap: 3", "a comma is missing"),
        ("hp: 5^.5, ap: 3", "whole number"),
        ("hp: 5,^5, ap: 3", "decimal comma"),
        ("hp: 5, ap: 3, text: ^“grim”", "curly quote"),
        ("hp: 5, ap: 3, text: \"grim^”,", "curly quote"),
        ("hp: 5, ap: ^–3", "plain minus"),
        ("hp: ^.5, ap: 3", "not a fraction"),
        ("hp: ^\"5\", ap: 3", "with no quotes"),
        ("hp: 5, ap: 3, small: ^True", "in small letters"),
        ("hp: 5, ap: 3, text: ^grim", "in double quotes"),
        ("hp: 5, ap: 3, tags: ^\"boss\"", "square brackets"),
        ("hp: 5, ap: 3, hide: ^hide(beyond: 1, blocks: 1)", "did you mean `Hide`?"),
        ("hp: 5, ap: 3, brain: [(stand: [Flat(1)^)]", "does not match"),
        ("hp: 5, ap:^\u{a0}3", "no-break"),
        ("hp: 5, ap: 3, ^hp: 6", "`hp` is given twice"),
        ("hp: 5, ap: 3, movement: (doors: ^Smash)", "did you mean `Smashes`?"),
        ("hp: 5, ap: 3, brain: [(stand: [Per(^MoveAP, 1)])]", "did you mean `MoveAp`?"),
    ];
    check("monsters/new.ron", r#"name: "Ünï, (\"x\")","#, &cases);
}

#[test]
fn a_missing_field_or_an_empty_file() {
    assert!(report("monsters/new.ron", r#"(name: "", hp: 3)"#).contains("the field `ap` is missing"));
    assert!(report("monsters/new.ron", " \n").contains("the file is empty"));
}

#[test]
fn in_an_archetype() {
    let cases = [
        ("hp: ^0, ap: 3", "`hp` is 0, but must be from 1 to 9999"),
        ("hp: 5, ap: ^25", "from 0 to 24"),
        ("hp: 5, ap: 3, sight: ^16", "from 1 to 15"),
        ("hp: 5, ap: 3, sanity: ^4", "only investigators have sanity"),
        ("hp: 5, ap: 3, movement: (leap: (ap: ^0, range: 3))", "from 1 to 24"),
        (r#"hp: 5, ap: 3, abilities: ["bite", ^"raor"]"#, "no ability `raor`; did you mean `roar`?"),
        (r#"hp: 5, ap: 3, abilities: ["bite", ^"bite"]"#, "listed twice"),
    ];
    check("monsters/new.ron", r#"name: "","#, &cases);
    assert!(report("investigators/new.ron", r#"(name: "", hp: 5, ap: 3)"#).contains("needs `sanity`"));
    let summoner = [(r#"abilities: [^"summon"]"#, "no investigator can have it")];
    check("investigators/new.ron", r#"name: "", hp: 5, ap: 3, sanity: 5,"#, &summoner);
    assert!(report("investigators/wisp.ron", r#"(name: "", hp: 5, ap: 3, sanity: 1)"#).contains("already taken"));
}

#[test]
fn in_a_brain() {
    let cases = [
        (r#"brain: [(actions: [(ability: ^"bite")])]"#, "not in `abilities`"),
        (r#"brain: [(actions: [(ability: "roar", score: [Per(^TargetHp, 1)])])]"#, "centred on its user"),
        ("brain: [(stand: [Per(^Damage, 1)])]", "about an ability"),
        ("brain: [(), (when: [Not(Any([Above(^TargetHp, 1)]))])]", "about a target"),
        ("brain: [(approach: Lowest(^Hp))]", "the same for every foe"),
        ("brain: [(stand: [Curve(Hp, ^[])])]", "at least one point"),
        ("brain: [(stand: [Curve(Hp, [(3, 0), ^(3, 1)])])]", "rising order"),
        ("brain: [(stand: [Flat(^1000001)])]", "from -1000000 to 1000000"),
        (r#"brain: [(stand: [If(Has(^"slowd"), 1, 0)])]"#, "did you mean `slowed`?"),
    ];
    check("monsters/new.ron", r#"name: "", hp: 5, ap: 3, abilities: ["roar"],"#, &cases);
}

#[test]
fn in_an_ability() {
    let cases = [
        ("ap: ^0, target: Foe, effects: [Harm(1)]", "from 1 to 24"),
        ("ap: 1, target: Foe, effects: ^[]", "at least one effect"),
        ("ap: 1, target: Foe, range: ^16, effects: [Harm(1)]", "from 0 to 15"),
        ("ap: 1, target: Cell, effects: [^Harm(1)]", "needs a `radius`"),
        (r#"ap: 1, target: Cell, effects: [Hazard(^"fier", 1)]"#, "did you mean `fire`?"),
        (r#"ap: 1, target: Foe, effects: [Status(^"x", 1)]"#, "the choices are guarded, heedless"),
        (r#"ap: 1, target: FreeCell, effects: [Summon(kinds: [^"veteran"], cap: 1)]"#, "must be a monster"),
        (r#"ap: 1, target: FreeCell, effects: [Summon(kinds: [^"wsip"], cap: 1)]"#, "did you mean `wisp`?"),
    ];
    check("abilities/new.ron", r#"name: "","#, &cases);
    check("afflictions/new.ron", r#"name: "","#, &[(r#"scar: ^"tremors""#, "did you mean `tremor`?")]);
}

#[test]
fn in_a_map() {
    let cases = [
        ("map: ^[]", "0 cells wide"),
        (r#"map: ["...", ^".."]"#, "this row has 2 cells, but the first has 3"),
        (r#"map: ["...", ".^O."]"#, "`O` is not a terrain"),
    ];
    check("scenes/new.ron", r#"name: "", grid: Hex, units: [],"#, &cases);
}

#[test]
fn in_a_scene() {
    let cases = [
        (r#"(id: "b", kind: ^"creper", at: (1, 0))]"#, "did you mean `creeper`?"),
        (r#"(id: ^"a", kind: "wisp", at: (1, 0))]"#, "already has the id `a`"),
        (r#"(id: "b", kind: "wisp", at: ^(0, 0))]"#, "`a` already stands on (0, 0)"),
        (r#"(id: "b", kind: "wisp", at: ^(2, 0))]"#, "is a wall"),
        (r#"(id: "b", kind: "wisp", at: ^(-1, 0))]"#, "off the map, which runs from (0, 0) to (2, 0)"),
        (r#"(id: "b", kind: "wisp", at: (1, 0), hp: ^0)]"#, "from 1 to"),
        (r#"(id: "b", kind: "gunman", at: (1, 0), ammo: ^4)]"#, "from 0 to 3"),
        (r#"], objective: ^Slay("a")"#, "there is no monster with the id `a`"),
        (r#"], clock: [(round: ^1, text: "", happens: [])]"#, "from 2 to 999"),
        (r#"], clock: [(round: 2, text: "", happens: [Arrive("wisp", ^(2, 0))])]"#, "is a wall"),
    ];
    let lead = r#"name: "", grid: Hex, map: ["..#"], units: [(id: "a", kind: "veteran", at: (0, 0)),"#;
    check("scenes/new.ron", lead, &cases);
}

#[test]
fn whatever_is_too_large_is_refused() {
    let scene = |rows: Vec<String>| format!(r#"(name: "", grid: Hex, units: [], map: {rows:#?})"#);
    assert!(report("scenes/new.ron", &scene(vec![".".repeat(1025)])).contains("1025 cells wide"));
    assert!(report("scenes/new.ron", &scene(vec![".".to_owned(); 1025])).contains("the limit is 1024"));
    let monster = |mode: String| report("monsters/new.ron", &format!(r#"(name: "", hp: 1, ap: 1, brain: [({mode})])"#));
    assert!(monster(format!("stand: [{}]", "Flat(1),".repeat(101))).contains("the limit is 100"));
    assert!(
        monster(format!("when: [{}Above(Hp, 1){}]", "Not(".repeat(9999), ")".repeat(9999)))
            .contains("nested too deeply")
    );
    assert!(monster(format!("stand: [{}]", "Flat(9999999),".repeat(35))).ends_with("and 5 more"));
}

#[test]
fn in_the_name_of_a_picture() {
    let figures = [
        (r#"figure: ^"creper""#, "no figure `creper`; did you mean `creeper`?"),
        (r#"figure: ^"Creeper""#, "did you mean `creeper`?"),
        (r#"figure: ^"figures/creeper.svg""#, "did you mean `creeper`?"),
    ];
    check("monsters/new.ron", r#"extends: "wisp","#, &figures);
    let icon = [(r#"icon: ^"wisper""#, "no icon `wisper`; did you mean `whisper`?")];
    check("abilities/new.ron", r#"name: "", ap: 1, target: Foe, effects: [Harm(1)],"#, &icon);
    check("statuses/new.ron", r#"name: "","#, &icon);
    check("relics/new.ron", r#"name: "", offer: (price: 1),"#, &icon);
    check("portents/new.ron", r#"name: "", text: "","#, &icon);
    check("hazards/new.ron", r#"name: "","#, &[(r#"figure: ^"fier""#, "did you mean `fire`?")]);
    let theme = [(r#"theme: ^"warf""#, "no theme `warf`; did you mean `wharf`?")];
    check("scenes/new.ron", r#"name: "", grid: Hex, map: ["."], units: [],"#, &theme);
}

#[test]
fn raw_strings_and_nested_comments_do_not_move_a_report() {
    let cases = [("hp: ^0, ap: 3", "`hp` is 0"), ("hp: 5^ ap: 3", "a comma is missing"), ("hp: 5, ap: ^x", "whole")];
    for lead in [r##"name: r#"a ", (b"#,"##, r#"name: r"a\","#, r##"name: r#""a” //"#,"##, r#"/* /* */ ) */ name: "","#]
    {
        check("monsters/new.ron", lead, &cases);
    }
    check("monsters/new.ron", "hp: 5, ap: 3,", &[(r##"name: r#"" //"#^ sight: 3"##, "a comma is missing")]);
    let rows = [(r###"map: [r##".#^O"##]"###, "`O` is not"), (r#"map: ["\x2e\u{2e}^O"]"#, "`O` is not")];
    check("scenes/new.ron", r#"name: "", grid: Hex, units: [],"#, &rows);
}

#[test]
fn a_mistake_in_a_list_of_abilities_is_not_echoed_by_the_brains_that_score_them() {
    let shipped = Sources::built_in();
    let rules = &shipped.iter().find(|source| source.path == "rules.ron").unwrap().text;
    for (right, wrong, cause) in
        [("water_ap:", "// water_ap:", "`water_ap` is missing"), ("\"help_up\"", "\"halp_up\"", "`halp_up`")]
    {
        let mut sources = shipped.clone();
        sources.insert("rules.ron", "rules.ron", rules.replacen(right, wrong, 1));
        let problems = Content::load(sources).unwrap_err();
        assert!(matches!(problems.listed(Severity::Error), [only] if only.cause.contains(cause)), "{problems}");
    }
    let brain = r#"name: "", hp: 5, ap: 3, brain: [(actions: [(ability: "roar")])],"#;
    check("monsters/new.ron", brain, &[(r#"abilities: [^"raor"]"#, "did you mean `roar`?")]);
}
