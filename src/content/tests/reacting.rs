//! What is said of mistakes in triggers, shapes, delays, lists of terms and expectations.

use super::mistakes::check;
use super::*;

fn with(files: &[(&str, &str)]) -> Problems {
    let mut sources = frozen();
    for (path, text) in files {
        sources.insert(path, path, (*text).to_owned());
    }
    Content::load(sources).map_or_else(|problems| problems, |content| content.warnings)
}

/// Each is "path:column: cause".
fn said(files: &[(&str, &str)], severity: Severity) -> Vec<String> {
    let problems = with(files);
    let own = problems.listed(severity).iter().filter(|it| files.iter().any(|(path, _)| *path == it.path));
    own.map(|it| format!("{}:{}: {}", it.path, it.place.unwrap().1, it.cause)).collect()
}

#[test]
fn in_a_trigger() {
    let cases = [
        (r#"triggers: [(on: Hurt, ability: ^"bite")]"#, "needs `at: Other`"),
        (r#"triggers: [(on: Hurt, ability: ^"roar", at: Other)]"#, "centred on its user"),
        (r#"triggers: [(on: Kill, ability: ^"bite", at: Other)]"#, "the cell of the fallen"),
        (r#"triggers: [(on: Hurt, ability: ^"open_door")]"#, "aimed at a door"),
        (r#"triggers: [(on: Death, ability: ^"summon")]"#, "add `bound: false`"),
        (r#"triggers: [(on: TurnStart, ability: "bite", at: ^Other)]"#, "no `Other` to aim at"),
        (r#"triggers: [(on: Hurt, ability: "roar", per_round: ^0)]"#, "from 1 to 100"),
        (r#"triggers: [(on: Hurt, of: Allies(^16), ability: "roar")]"#, "from 1 to 15"),
        (r#"triggers: [(on: Hurt, ability: "roar", when: [Is(^Danger)])]"#, "known only to a brain"),
        (r#"triggers: [(on: TurnEnd, ability: "roar", when: [Is(^TargetHp)])]"#, "this trigger has none"),
        (r#"triggers: [(on: ^Deth, ability: "roar")]"#, "did you mean `Death`?"),
    ];
    check("monsters/new.ron", r#"name: "", hp: 5, ap: 3,"#, &cases);
    let summoner = [(r#"triggers: [(on: Hurt, ability: ^"summon")]"#, "no investigator can have it")];
    check("investigators/new.ron", r#"name: "", hp: 5, ap: 3, sanity: 5,"#, &summoner);

    let late = ("abilities/late.ron", r#"(name: "", ap: 1, target: User, radius: 1, delay: 1, effects: [Harm(1)])"#);
    let on = |on: &str| format!(r#"(name: "", hp: 1, ap: 1, triggers: [(on: {on}, ability: "late")])"#);
    assert!(said(&[late, ("monsters/m.ron", &on("Death"))], Severity::Error)[0].contains("dies with its user"));
    assert!(said(&[late, ("monsters/m.ron", &on("Break"))], Severity::Warning)[0].contains("a monster has no sanity"));
}

#[test]
fn in_a_shape_a_delay_or_an_effect_within_another() {
    let cases = [
        ("target: Foe, shape: ^Line, radius: 1, effects: [Harm(1)]", "either a `shape` or a `radius`"),
        ("target: User, shape: ^Cone, effects: [Harm(1)]", "needs a target such as `Foe`"),
        ("target: Foe, shape: ^Cnoe, effects: [Harm(1)]", "did you mean `Cone`?"),
        ("target: Foe, delay: ^-1, effects: [Harm(1)]", "from 0 to 999"),
        ("target: Foe, shape: Line, effects: [^Pull]", "one other unit"),
        ("target: Foe, effects: [OnUser([^Swap])]", "cannot be in `OnUser`"),
        ("target: Foe, effects: [OnUser(^[])]", "at least one effect"),
        ("target: Foe, aim: (chance: 9, within: 1, falloff: 0), effects: [^OnHit([Pull])]", "needs a `Harm` before it"),
        ("target: Foe, effects: [^Teleport]", "needs `target: FreeCell`"),
        ("target: User, effects: [^Dash]", "a dash needs"),
        ("target: Ally, effects: [^Enthral(1)]", "only a foe"),
        ("target: Ally, effects: [Ap(^0)]", "would change nothing"),
    ];
    check("abilities/new.ron", r#"name: "", ap: 1,"#, &cases);
}

#[test]
fn in_a_list_of_terms() {
    let errors = |files: &[(&str, &str)]| said(files, Severity::Error);
    let user = ("monsters/m.ron", r#"(name: "", hp: 1, ap: 1, brain: [(stand: [Use("a")])])"#);
    assert!(errors(&[user])[0].starts_with("monsters/m.ron:47: there is no list of terms `a`"));
    let about_target = errors(&[user, ("terms/a.ron", r#"([Use("b")])"#), ("terms/b.ron", "([Per(TargetHp, 1)])")]);
    assert!(matches!(&about_target[..], [only] if only.starts_with("monsters/m.ron:47: `a` cannot be used here")));
    let circle = errors(&[user, ("terms/a.ron", r#"([When(Is(Hp), [Use("a")])])"#)]);
    assert_eq!(circle, ["terms/a.ron:1: this goes in a circle: a uses a"]);

    for (uses, depth, cause) in [(1, 10, "more than 8 deep"), (50, 3, "more than 2000 terms")] {
        let body =
            |level: usize| if level == depth { "Flat(1),".to_owned() } else { format!("Use(\"{}\"),", level + 1) };
        let files: Vec<_> = (1..=depth)
            .map(|level| (format!("terms/{level}.ron"), format!("([{}])", body(level).repeat(uses))))
            .collect();
        let said = errors(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>());
        assert!(said[0].starts_with("terms/1.ron") && said[0].contains(cause), "{said:?}");
    }
}

#[test]
fn ap_that_a_foe_would_get_back_is_warned_of() {
    let warnings = |fields: &str, owner: &str| {
        let (sap, owner) = (format!(r#"(name: "", ap: 1, {fields})"#), format!(r#"(name: "", hp: 1, ap: 1, {owner})"#));
        said(&[("abilities/sap.ron", &sap), ("monsters/m.ron", &owner)], Severity::Warning)
    };
    let wasted = warnings("target: Foe, effects: [Harm(1), OnHit([Ap(-1)])]", "");
    assert!(matches!(&wasted[..], [it] if it.starts_with("abilities/sap.ron:58: this changes nothing")), "{wasted:?}");
    assert_eq!(warnings("target: User, radius: 2, effects: [Ap(-1)]", "").len(), 1);
    for (fields, owner) in [
        ("target: Foe, effects: [Ap(-1)]", r#"triggers: [(on: Hurt, ability: "sap", at: Other)]"#),
        ("target: Foe, effects: [OnUser([Ap(1)])]", ""),
        ("target: Ally, effects: [Ap(-1)]", ""),
    ] {
        assert_eq!(warnings(fields, owner), [""; 0], "{fields}");
    }
}

#[test]
fn in_an_expectation() {
    let cases = [
        (r#"expect: [(unit: ^"eal", acts: true)]"#, "did you mean `eel`?"),
        (r#"expect: [(unit: "eel", target: ^"ada")]"#, "no unit with the id `ada`"),
        (r#"expect: [(unit: "eel", ability: ^"raor")]"#, "did you mean `roar`?"),
        (r#"expect: [(unit: "eel", from: ^(5, 0))]"#, "off the map"),
        (r#"expect: [(unit: "eel", ability: "bite", acts: ^false)]"#, "does not act"),
    ];
    check(
        "scenes/new.ron",
        r#"name: "", grid: Hex, map: [".."], units: [(id: "eel", kind: "wisp", at: (0, 0))],"#,
        &cases,
    );
}
