//! Mistakes in Sleepers, bargains and dilemmas.

use super::*;
use crate::testing::campaign_sources;

#[test]
fn each_mistake_is_explained() {
    let dilemma = |fields: &str| ("dilemmas/new.ron", format!(r#"(name: "", {fields})"#));
    let leave = r#"choices: [(label: "", told: "")]"#;
    let gift =
        |path, from| (path, format!(r#"(name: "", bargain: (from: "{from}", marks: 1, mark: "", epilogue: ""))"#));
    let cases = [
        (dilemma(r#"text: "", choices: [(label: "", told: "", results: [Pay(1)])]"#), "a choice with no `Pay`"),
        (dilemma(&format!(r#"text: "{{name}} waits.", {leave}"#)), "only if it has `about`"),
        (dilemma(&format!(r#"text: "{{Name}} waits.", about: [], {leave}"#)), "only `{name}`"),
        (dilemma(&format!(r#"text: "", when: [Chose("priest", 0)], {leave}"#)), "3 choices, which are counted from 1"),
        (dilemma(&format!(r#"text: "", when: [Against("tyde")], {leave}"#)), "did you mean `tide`?"),
        (dilemma(&format!(r#"text: "", about: [Kind("cultist")], {leave}"#)), "must be an investigator"),
        (dilemma(r#"text: "", choices: [(label: "", told: "", results: [Dies])]"#), "so it needs `about`"),
        (gift("bargains/new.ron", "wnd"), "did you mean `wind`?"),
        (gift("statuses/new.ron", "wind"), "move it there"),
        (("bargains/new.ron", r#"(name: "")"#.to_owned()), "needs `bargain:"),
    ];
    for ((path, text), cause) in cases {
        let mut sources = campaign_sources();
        sources.insert(path, path, text.clone());
        let report = Content::load(sources).err().unwrap_or_else(|| panic!("{text} was accepted")).to_string();
        assert!(report.contains(path) && report.contains(cause), "{report}");
    }
}

#[test]
fn the_shipped_campaign_is_as_large_as_the_manual_says() {
    let content = Content::load(Sources::built_in()).unwrap();
    for sleeper in content.sleepers.names() {
        let gifts = content.statuses.iter().filter_map(|(_, status)| status.bargain.as_ref()?.from.as_deref());
        assert!(gifts.filter(|&from| from == sleeper).count() >= 7, "{sleeper}");
    }
    assert!(content.dilemmas.iter().len() >= 40 && content.chronicle_rules.unwrap().tiers.len() == 10);
}
