//! Follows fields and indices through RON text.

use std::ops::Range;

use super::outline::Group;

/// The fields by which an entry of a list may be named, in place of its index.
const NAMING_FIELDS: [&str; 3] = ["id", "ability", "name"];

/// Text to put in place of a range.
pub struct Replacement {
    pub range: Range<usize>,
    pub text: String,
}

/// Where a path ends.
enum End {
    Value(Range<usize>),
    /// The group lacks the key at this place in the path.
    Absent(Group, usize),
    /// An optional value is `None`, so it lacks the key at this place.
    None(Range<usize>, usize),
}

/// The value at `keys`, if it is written out.
pub fn value<'t>(text: &'t str, keys: &[&str]) -> Option<&'t str> {
    match follow(text, keys).ok()? {
        End::Value(range) => Some(&text[range]),
        End::Absent(..) | End::None(..) => None,
    }
}

/// The number at `keys`, or the only one in the brackets there.
pub fn number(text: &str, keys: &[&str]) -> Option<i32> {
    let End::Value(range) = follow(text, keys).ok()? else { return None };
    parse_number(&text[only_number(text, &range).unwrap_or(range)])
}

/// What would give `keys` this value.
pub fn replacement(text: &str, keys: &[&str], value: &str) -> Result<Replacement, String> {
    let nested = |keys: &[&str]| keys.iter().rev().fold(value.to_owned(), |inner, key| format!("({key}: {inner})"));
    Ok(match follow(text, keys)? {
        // A shell takes the quotes off a name.
        End::Value(range) if text[range.clone()].starts_with('"') && !value.starts_with('"') && value != "None" => {
            Replacement { range, text: ron::to_string(value).unwrap_or_default() }
        }
        End::Value(range) => {
            let inner = only_number(text, &range).filter(|_| parse_number(value).is_some());
            Replacement { range: inner.unwrap_or(range), text: value.to_owned() }
        }
        End::Absent(group, place) => new_field(text, &group, keys[place], &nested(&keys[place + 1..])),
        End::None(range, place) => Replacement { range, text: nested(&keys[place..]) },
    })
}

/// A field after a group's last, laid out as the others are.
pub fn new_field(text: &str, group: &Group, name: &str, value: &str) -> Replacement {
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let (at, text) = match group.parts.last() {
        None => (group.close, format!("{name}: {value}")),
        Some(last) if group.ends_in_comma && text[line_start(group.close)..group.close].trim().is_empty() => {
            let indent: String = text[line_start(last.start())..].chars().take_while(|c| " \t".contains(*c)).collect();
            (line_start(group.close), format!("{indent}{name}: {value},\n"))
        }
        Some(last) => (last.value.end, format!(", {name}: {value}")),
    };
    Replacement { range: at..at, text }
}

fn follow(text: &str, keys: &[&str]) -> Result<End, String> {
    let mut range = Group::start_of_file(text)..text.len();
    for (place, key) in keys.iter().enumerate() {
        let holder = if place == 0 { "the file".to_owned() } else { format!("`{}`", keys[..place].join(".")) };
        let are_fields = keys[place..].iter().all(|key| key.parse::<usize>().is_err());
        let mut group = Group::at(text, range.start);
        if let Some(wrapper) = group.as_ref().filter(|group| group.name(text) == "Some") {
            group = wrapper.parts.first().and_then(|inner| Group::at(text, inner.value.start));
        }
        let Some(group) = group else {
            return match &text[range.clone()] {
                "None" if are_fields => Ok(End::None(range, place)),
                _ if place == 0 => Err("the file has a mistake in its brackets; run `ichor check`".to_owned()),
                _ => Err(format!("{holder} is a single value, with no `{key}` in it")),
            };
        };
        let has_fields = !group.is_list && group.parts.iter().all(|part| part.label.is_some());
        let found = match key.parse::<usize>() {
            Ok(_) if has_fields => return Err(format!("{holder} has fields, which go by name and not by number")),
            Ok(index) => group.parts.get(index).map(|part| part.value.clone()),
            Err(_) if has_fields => group.field(text, key),
            Err(_) => group.parts.iter().map(|part| part.value.clone()).find(|entry| is_named(text, entry, key)),
        };
        range = match found {
            Some(range) => range,
            None if has_fields && are_fields => return Ok(End::Absent(group, place)),
            None if has_fields => return Err(format!("{holder} does not give `{key}`; set that whole list instead")),
            None if group.parts.is_empty() => return Err(format!("{holder} is empty; set the whole list instead")),
            None => return Err(format!("{holder} has no entry `{key}`; they go from 0 to {}", group.parts.len() - 1)),
        };
    }
    Ok(End::Value(range))
}

fn is_named(text: &str, entry: &Range<usize>, name: &str) -> bool {
    let Some(group) = Group::at(text, entry.start) else { return false };
    NAMING_FIELDS.iter().filter_map(|field| group.field(text, field)).any(|it| text[it].trim_matches('"') == name)
}

/// The 3 of `Harm(3)` or of `Per(Damage, 3)`.
fn only_number(text: &str, range: &Range<usize>) -> Option<Range<usize>> {
    let group = Group::at(text, range.start).filter(|group| !group.name(text).is_empty())?;
    let mut numbers = group.parts.into_iter().filter(|part| parse_number(&text[part.value.clone()]).is_some());
    numbers.next().filter(|_| numbers.next().is_none()).map(|part| part.value)
}

fn parse_number(text: &str) -> Option<i32> {
    ron::from_str(text).ok()
}
