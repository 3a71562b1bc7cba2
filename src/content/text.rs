//! Other people's text, made safe and helpful to show.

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
    let nearest = known
        .iter()
        .map(|option| (strsim::damerau_levenshtein(&name.to_lowercase(), &option.to_lowercase()), *option))
        .filter(|(edits, option)| *edits <= (option.chars().count() / 3).max(1))
        .min();
    let advice = match nearest {
        Some((_, option)) => format!("; did you mean `{}`?", printable(option)),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            format!("; the choices are {}", printable(&known.join(", ")))
        }
        None => String::new(),
    };
    format!("there is no {what} `{name}`{advice}")
}
