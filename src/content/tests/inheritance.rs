//! Archetypes that extend others.

use super::*;

const ELDER: &str = r#"(name: "Elder", hp: 9, ap: 3, sight: 5, hide: (beyond: 1, blocks: 1), abilities: ["bite"],
    brain: [(actions: [(ability: "bite", score: [Flat(7)])])])"#;

/// The frozen data, with these monsters.
fn load(monsters: &[(&str, &str)]) -> Result<Content, Problems> {
    let mut sources = frozen();
    for (id, text) in monsters {
        sources.insert(&format!("monsters/{id}.ron"), id, (*text).to_owned());
    }
    Content::load(sources)
}

fn errors(monsters: &[(&str, &str)]) -> Vec<String> {
    let line = |it: &Problem| format!("{}:{}: {}", it.path, it.place.unwrap().1, it.cause);
    load(monsters).unwrap_err().listed(Severity::Error).iter().map(line).collect()
}

#[test]
fn a_chain_inherits_whatever_it_does_not_give() {
    let (middle, young) = (r#"(extends: "elder", hp: 4, hide: None)"#, r#"(extends: "middle", name: "Young")"#);
    let content = load(&[("elder", ELDER), ("middle", middle), ("a_young", young)]).unwrap();
    let kind = |id| &content.archetypes[content.archetypes.find(id).unwrap()];
    let young = kind("a_young");
    assert_eq!((young.name.as_str(), young.hp, young.ap, young.sight), ("Young", Hp(4), Ap(3), 5));
    assert_eq!((young.hide.is_some(), kind("elder").hide.is_some()), (false, true));
    assert_eq!((young.figure.as_deref(), kind("elder").figure.as_deref()), (Some("elder"), None));
    assert_eq!(Some(young.brain[0].actions[0].ability.id), content.abilities.find("bite"));
}

#[test]
fn a_broken_line_is_reported_where_it_breaks() {
    let heir = ("heir", r#"(extends: "a")"#);
    assert_eq!(
        errors(&[("a", r#"(extends: "wsip")"#), heir]),
        ["a:11: there is no monster or investigator `wsip`; did you mean `wisp`?"]
    );
    assert_eq!(
        errors(&[("a", r#"(extends: "b")"#), ("b", r#"(extends: "a")"#), heir]),
        ["a:11: this goes in a circle: a extends b extends a", "b:11: this goes in a circle: b extends a extends b"]
    );
    assert!(errors(&[("wisp", r#"(extends: "wisp")"#)])[0].starts_with("wisp:11: a file that extends `wisp`"));
    assert_eq!(errors(&[("a", r#"(name: "", hp: 1)"#), heir]), ["a:1: the field `ap` is missing"]);
}

#[test]
fn a_mistake_is_placed_in_the_file_that_holds_it() {
    let said = errors(&[("a", r#"(name: "", hp: 0, ap: 1)"#), ("heir", r#"(extends: "a", ap: 99)"#)]);
    assert_eq!(said, ["a:16: `hp` is 0, but must be from 1 to 9999", "heir:20: `ap` is 99, but must be from 0 to 24"]);
    assert_eq!(
        errors(&[("elder", ELDER), ("heir", r#"(extends: "elder", abilities: [])"#)]),
        ["heir:11: the brain scores `bite`, which is not in `abilities` (`brain` comes from `elder`)"]
    );
}
