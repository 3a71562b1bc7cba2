//! What can never happen is warned of, and still loads.

use super::*;

fn warnings(fields: &str) -> Vec<(usize, String)> {
    let mut sources = frozen();
    sources.insert("monsters/new.ron", "new", format!("(name: \"\", hp: 5,\n{fields})"));
    let content = Content::load(sources).unwrap();
    let own = content.warnings.listed(Severity::Warning).iter().filter(|warning| warning.path == "new");
    own.map(|warning| (warning.place.unwrap().1, warning.cause.clone())).collect()
}

#[test]
fn each_is_placed_with_its_reason() {
    let biter =
        |action: &str| format!(r#"ap: 3, abilities: ["bite"], brain: [(actions: [^(ability: "bite", {action})])]"#);
    let cases = [
        (r#"ap: 1, abilities: [^"bite"]"#, "it costs 2, and `ap` is only 1"),
        (r#"ap: 4, abilities: [^"revolver"]"#, "`clip` is only 0"),
        (r#"ap: 4, abilities: [^"bite"]"#, "no action in the brain scores it"),
        ("ap: 1, brain: [(), ^(when: [Below(Hp, 3)])]", "mode 1 holds whenever this does"),
        ("ap: 1, brain: [(when: [Below(Hp, 4)]), ^(when: [Above(Round, 2), Below(Hp, 3)])]", "never reached"),
        ("ap: 1, brain: [(when: ^[Above(Hp, 3), Below(Hp, 4)])]", "cannot hold"),
        ("ap: 1, brain: [(when: ^[Above(InCover, 1)])]", "cannot hold"),
        (r#"ap: 1, brain: [(approach: Away(Tagged(^"bos")))]"#, "tagged `bos`; did you mean `boss`?"),
        (r#"ap: 1, brain: [(stand: [Per(Count(Tagged(^"bos"), 2), 1)])]"#, "did you mean `boss`?"),
        (&biter("score: [Per(MoveAp, -1), Flat(0)]"), "must score above zero"),
        (&biter("score: [Flat(1)], veto: [Not(Below(Hp, 0))]"), "`veto` always holds"),
    ];
    for (fields, cause) in cases {
        let said = warnings(&fields.replace('^', ""));
        let column = fields.find('^').unwrap() + 1;
        assert!(matches!(&said[..], [(at, it)] if *at == column && it.contains(cause)), "{fields}: {said:?}");
    }
}

#[test]
fn what_can_only_just_happen_is_left_alone() {
    for fields in [
        "ap: 1, brain: [(when: [Below(Hp, 3)]), (when: [Below(Hp, 4)]), ()]",
        "ap: 1, brain: [(when: [Above(Hp, 3), Below(Hp, 5)])]",
        r#"ap: 2, abilities: ["bite"], brain: [(actions: [(ability: "bite", score: [Per(Progress, -1)])])]"#,
    ] {
        assert_eq!(warnings(fields), [], "{fields}");
    }
}

#[test]
fn a_hunts_squad_may_not_outnumber_its_start_cells_in_silence() {
    let warned = |cells: &str| {
        let mut sources = crate::testing::chronicle_sources();
        let levels = sources.iter().find(|source| source.path == "levels.ron").unwrap().text.replace("squad: 4", cells);
        sources.insert("levels.ron", "levels.ron", levels);
        let content = Content::load(sources).unwrap();
        let own = content.warnings.listed(Severity::Warning).iter().filter(|it| it.path.ends_with("hunt.ron"));
        own.map(|warning| warning.cause.clone()).collect::<Vec<_>>()
    };
    assert_eq!(warned("squad: 3"), ["only the first 3 will go out; raise `squad` in levels.ron"]);
    assert_eq!(warned("squad: 4"), [""; 0]);
}

#[test]
fn a_chase_that_could_not_work_is_explained() {
    let rules = include_str!("../../../tests/data/chase.ron");
    let (head, tail) = (rules.split("    chase:").next().unwrap(), rules.split("    stealth:").nth(1).unwrap());
    for (text, cause) in [
        (format!("{head}stealth:{tail}"), "prey flees only if hunt.ron has `chase`"),
        (rules.replace("gap: 1,", r#"gap: 1, gear: ["slowed"],"#), "`slowed` has no `kit`"),
        (rules.replace("steps: (7, 36)", "steps: (4, 7)"), "no branch is long enough"),
        (rules.replace("reward: 100,", r#"reward: 100, prints: "claw","#), "did you mean `claws`"),
    ] {
        let mut sources = crate::testing::chronicle_sources();
        sources.insert("hunt.ron", "hunt.ron", text);
        let problems = Content::load(sources).unwrap_err().to_string();
        assert!(problems.contains(cause), "{problems}");
    }
}
