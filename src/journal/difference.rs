//! Names the first saved field in which a recording and a fresh run differ.

use serde_json::{Value, json};

use super::stored::Stored;
use super::{Step, TownStep};
use crate::chronicle::Chronicle;
use crate::content::Content;
use crate::rules::Battle;

pub fn step_difference(recorded: &Step, replayed: &Step, content: &Content) -> Option<String> {
    difference("command", &recorded.command, &replayed.command, content)
        .or_else(|| difference("events", &recorded.events, &replayed.events, content))
}

pub fn battle_difference(recorded: &Battle, replayed: &Battle, content: &Content) -> Option<String> {
    difference("start", recorded, replayed, content)
}

pub fn town_difference(recorded: &TownStep, replayed: &TownStep, content: &Content) -> Option<String> {
    difference("by", &recorded.by, &replayed.by, content)
        .or_else(|| difference("order", &recorded.order, &replayed.order, content))
        .or_else(|| difference("after", &recorded.after, &replayed.after, content))
}

pub fn chronicle_difference(recorded: &Chronicle, replayed: &Chronicle, content: &Content) -> Option<String> {
    difference("start", recorded, replayed, content)
}

fn difference<T: Stored + PartialEq>(name: &str, recorded: &T, replayed: &T, content: &Content) -> Option<String> {
    (recorded != replayed).then(|| descend(name, &json!(recorded.save(content)), &json!(replayed.save(content))))
}

fn descend(path: &str, recorded: &Value, replayed: &Value) -> String {
    let inner = match (recorded, replayed) {
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.keys().find(|key| a[*key] != b[*key]).map(|key| descend(&format!("{path}.{key}"), &a[key], &b[key]))
        }
        (Value::Array(a), Value::Array(b)) => (0..a.len().max(b.len()))
            .find(|&index| a.get(index) != b.get(index))
            .map(|index| descend(&format!("{path}[{index}]"), &recorded[index], &replayed[index])),
        _ => None,
    };
    let brief = |value: &Value| {
        if value.is_null() { "nothing".to_owned() } else { value.to_string().chars().take(120).collect() }
    };
    inner.unwrap_or_else(|| format!("{path} is {} in the file, but plays out as {}", brief(recorded), brief(replayed)))
}
