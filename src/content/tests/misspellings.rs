//! Each sort of place where the shipped data names another thing, misspelt in turn.

use std::collections::BTreeSet;

use super::*;

/// What follows these is a new name, and not a mention.
const NO_MENTIONS: [&str; 3] = ["id", "name", "tags"];

/// The last field or variant that the text opens.
fn opener(text: &str) -> &str {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut words = text.rmatch_indices([':', '(']).filter_map(|(at, _)| text[..at].rsplit(|c| !is_word(c)).next());
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

#[test]
fn every_misspelt_mention_is_placed_and_the_right_id_suggested() {
    let (shipped, mut tried) = (Sources::built_in(), BTreeSet::new());
    let is_id = |text: &str| text.len() > 2 && text.chars().all(|c| c.is_ascii_lowercase() || "_/".contains(c));
    for file in shipped.iter() {
        let quotes: Vec<_> = file.text.match_indices('"').map(|(at, _)| at).collect();
        for &[open, close] in quotes.as_chunks().0 {
            let (before, id) = (&file.text[..open], &file.text[open + 1..close]);
            let (folder, field) = (file.path.split('/').next().unwrap(), opener(before));
            if !is_id(id) || NO_MENTIONS.contains(&field) || !tried.insert((folder, field)) {
                continue;
            }
            let mut sources = shipped.clone();
            sources.insert(&file.path, "typo", format!("{before}\"{id}q{}", &file.text[close..]));
            let problems = Content::load(sources).map_or_else(|problems| problems, |content| content.warnings);
            let line = before.matches('\n').count() + 1;
            let is_told = |it: &Problem| {
                (it.path.as_str(), it.place.map(|(line, _)| line)) == ("typo", Some(line))
                    && it.cause.ends_with(&format!("`{id}q`; did you mean `{id}`?"))
            };
            let mut all = problems.listed(Severity::Error).iter().chain(problems.listed(Severity::Warning));
            assert!(all.any(is_told), "{}:{line}: `{id}` after `{field}`: {problems}", file.path);
        }
    }
    assert!(tried.len() >= 50, "only {tried:?} were tried");
}
