use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::content::Sources;
use crate::testing::{Sketch, seeded, write_files};

/// The HP and sanity of `D`, to the left of the subject, and of `V`, to its right.
type Victims = [(i32, i32); 2];

struct School {
    content: Arc<Content>,
    folder: tempfile::TempDir,
}

fn between(grid: Grid, [left, right]: Victims, expect: &str) -> Sketch {
    let fields = |(hp, sanity)| format!("hp: {hp}, sanity: {sanity}");
    sketch(grid, &["DsV"])
        .with("D", &fields(left))
        .with("V", &fields(right))
        .scene(&format!("expect: [(unit: \"s\", {expect})]"))
}

fn stabs(score: &str) -> String {
    format!(r#"actions: [(ability: "knife", score: [{score}])]"#)
}

/// A mod of the subject, with this mode, and of the scenes `0`, `1` and so on.
fn school(mode: &str, scenes: &[Sketch]) -> School {
    let subject = format!(r#"(name: "", hp: 9, ap: 4, sight: 15, abilities: ["knife", "roar"], brain: [({mode})])"#);
    let mut files = vec![("monsters/subject.ron".to_owned(), subject)];
    for (index, scene) in scenes.iter().enumerate() {
        files.push((format!("scenes/{index}.ron"), scene.all_sources().find("scenes/sketch").unwrap().text.clone()));
    }
    let folder = write_files(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>());
    let mut sources: Sources = scenes[0].sources.clone();
    sources.add_mod(folder.path()).unwrap();
    School { content: Arc::new(Content::load(sources).unwrap()), folder }
}

impl School {
    fn failures(&self, changes: &[Change]) -> Vec<String> {
        let content = Arc::new(Content::load(self.content.sources.with_changes(changes).unwrap()).unwrap());
        let verdicts = Example::all(&content, None).into_iter().map(|it| it.check(&content, Conditions::default()));
        verdicts.filter(|verdict| verdict.instead.is_some()).map(|verdict| verdict.to_string()).collect()
    }

    /// What it changes, which is seen to work, or else why it cannot.
    fn teach_as(&self, owner: &Path) -> Result<Vec<(String, i32)>, String> {
        let examples = Example::all(&self.content, None);
        match teach(&self.content, &examples, (Some(owner), None), Conditions::default(), &|| true).unwrap() {
            Taught::Stuck(stuck) => Err(stuck.to_string()),
            Taught::Changes(found) => {
                let changes: Vec<_> = found.iter().map(|(weight, value)| Change::new(&weight.path, value)).collect();
                assert_eq!(self.failures(&changes), [""; 0]);
                Ok(found.into_iter().map(|(weight, value)| (weight.label, value)).collect())
            }
        }
    }

    fn teach(&self) -> Result<Vec<(String, i32)>, String> {
        self.teach_as(self.folder.path())
    }
}

#[test]
fn an_expectation_holds_only_if_every_option_that_might_be_picked_meets_it() {
    on_both(|grid| {
        let scene = [between(grid, [(4, 9), (6, 9)], r#"ability: "knife", target: "D", from: (1, 0)"#)];
        let failures = |pick: &str| school(&(stabs("Flat(99), Per(TargetHp, -1)") + pick), &scene).failures(&[]);
        assert_eq!(failures(", pick: Within(1)"), [""; 0]);
        let loose = "0: s should use knife on D from (1, 0), but it might use knife on V from (1, 0)";
        assert_eq!(failures(", pick: Within(2)"), [loose]);
    });
}

#[test]
fn one_weight_is_changed_by_the_least_that_meets_every_lesson() {
    on_both(|grid| {
        let scenes = [
            between(grid, [(10, 20), (20, 13)], r#"target: "V""#),
            between(grid, [(5, 20), (25, 15)], r#"target: "D""#),
        ];
        let school = school(&stabs("Flat(100), Per(TargetHp, -1), Per(TargetSanity, -1)"), &scenes);
        assert_eq!(school.teach(), Ok(vec![("knife: Per TargetSanity".to_owned(), -2)]));
    });
}

#[test]
fn curves_multipliers_loose_picks_and_standing_are_taught_too() {
    let roar = r#"(ability: "roar", score: [Flat(10)])"#;
    on_both(|grid| {
        let weak = |expect| between(grid, [(4, 9), (8, 9)], expect);
        let field = |expect: &str| sketch(grid, &["..s...D"]).scene(&format!("expect: [(unit: \"s\", {expect})]"));
        for (mode, scene) in [
            (stabs("Curve(TargetHp, [(0, 90), (12, 30)])"), weak(r#"target: "V""#)),
            (stabs("Flat(99), Per(TargetHp, -1)") + ", pick: Within(9)", weak(r#"target: "D""#)),
            (stabs("Flat(99), Per(TargetHp, -1)") + ", pick: AtLeast(50)", weak(r#"target: "D""#)),
            ("approach: Nearest".to_owned(), field("from: (2, 0)")),
            (stabs("Flat(9)"), weak("acts: false")),
            (r#"actions: [(ability: "knife", score: [Flat(30)], times: [Flat(150), Curve(TargetHp, [(4, 200), (8, 90)])])]"#.to_owned(), weak(r#"target: "V""#)),
            (format!(r#"actions: [(ability: "knife", score: [Scaled(Flat(70), Per(TargetHp, 20))]), {roar}]"#), weak(r#"ability: "roar""#)),
            ("stand: [Per(MoveAp, -2), Per(NearestFoeDistance, 1)], approach: Nearest".to_owned(), field("from: (0, 0)")),
            (format!("actions: [{}], stand: [Per(NearestFoeDistance, 20)]", roar.replace("10)", "10), Per(MoveAp, 1)")), field(r#"ability: "roar", from: (4, 0)"#)),
        ] {
            let taught = school(&mode, &[scene]).teach();
            assert!(matches!(taught.as_deref(), Ok([_])), "{mode}: {taught:?}");
        }
    });
}

#[test]
fn only_the_lessons_that_conflict_are_named() {
    let lesson = |victims, target: &str| between(Grid::Hex, victims, &format!("target: {target:?}"));
    let scenes = [lesson([(4, 9), (8, 9)], "V"), lesson([(5, 2), (5, 9)], "D"), lesson([(4, 9), (8, 9)], "D")];
    let said = school(&stabs("Flat(99), Per(TargetHp, -1), Per(TargetSanity, -1)"), &scenes).teach().unwrap_err();
    assert!(
        said.starts_with("These conflict:\n  0: s should act on V")
            && said.contains("\n  2: ")
            && !said.contains("  1: "),
        "{said}"
    );
    assert!(!said.contains("new term"), "{said}");
}

#[test]
fn what_no_weight_can_do_is_told_with_its_cause() {
    let scene = |expect| [between(Grid::Square, [(5, 9), (5, 3)], expect)];
    for (mode, expect, cause) in [
        (stabs("Flat(99), Per(TargetHp, -1)"), r#"target: "V""#, "A new term for `TargetSanity` would tell"),
        (stabs("Flat(9)"), r#"ability: "roar""#, "has no action for `roar`"),
        (stabs("Flat(9)], veto: [Below(TargetSanity, 5)"), r#"target: "V""#, "The veto `Below(TargetSanity, 5)`"),
        (stabs("Flat(9)], prefer: [Highest(TargetSanity)"), r#"target: "V""#, "`prefer` rules that option out"),
    ] {
        let said = school(&mode, &scene(expect)).teach().unwrap_err();
        assert!(said.starts_with("No weight can do this") && said.contains(cause), "{said}");
    }
    let anothers = school(&stabs("Per(TargetSanity, 1)"), &scene(r#"target: "V""#));
    assert!(anothers.teach_as(Path::new("other")).unwrap_err().contains("no weights of `subject`"));
}

proptest! {
    #![proptest_config(seeded(12))]

    /// A brain with other weights makes the lessons, so some change is known to meet them all.
    #[test]
    fn whatever_some_weights_can_do_is_learnt(
        [hp, sanity] in [-6..=6, -6..=6],
        cases in prop::collection::vec([(1..20, 6..20), (1..20, 6..20)], 2..6),
    ) {
        let worth = |(own_hp, own_sanity)| hp * own_hp + sanity * own_sanity;
        let lesson = |victims: &Victims| {
            let target = if worth(victims[0]) > worth(victims[1]) { "D" } else { "V" };
            between(Grid::Hex, *victims, &format!("target: {target:?}"))
        };
        let scenes: Vec<_> = cases.iter().filter(|[left, right]| worth(*left) != worth(*right)).map(lesson).collect();
        prop_assume!(!scenes.is_empty());
        let taught = school(&stabs("Flat(100), Per(TargetHp, -1), Per(TargetSanity, 2)"), &scenes).teach();
        prop_assert!(taught.is_ok(), "{taught:?}");
    }
}
