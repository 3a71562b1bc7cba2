//! Other people's text, made safe and helpful to show.

use unicode_normalization::UnicodeNormalization;

/// Replaces control characters, so that a name cannot send escape codes to a terminal, break a line or turn it round.
pub fn printable(text: &str) -> String {
    let steers =
        |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || steers(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// Says that there is no `what` called `name`, and offers the nearest of `known`, or a short list of them.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST: usize = 60;
    const MOST_LISTED: usize = 12;
    let name: String = printable(name).chars().take(LONGEST).collect();
    let known: Vec<_> = known.into_iter().collect();
    let advice = match nearest(&name, known.iter().copied()) {
        Some(option) => format!("; did you mean `{}`?", printable(option)),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            format!("; the choices are {}", printable(&known.join(", ")))
        }
        None => String::new(),
    };
    format!("there is no {what} `{name}`{advice}")
}

/// The one of `known` that `name` could be a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let slips = known.into_iter().map(|option| (strsim::damerau_levenshtein(&name, &option.to_lowercase()), option));
    slips.filter(|(edits, option)| *edits <= (option.chars().count() / 3).max(1)).min().map(|(_, option)| option)
}

/// A name without the differences that people overlook: letter case, spaces, hyphens, underscores and normal form.
pub fn fold(name: &str) -> String {
    name.to_lowercase().nfc().filter(|&c| !c.is_whitespace() && c != '_' && c != '-').collect()
}
