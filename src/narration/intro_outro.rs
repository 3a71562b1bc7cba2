//! How a battle's log opens and closes.

use crate::rules::{Battle, Ending, Mission};

/// The log's first line.
pub fn intro(mission: &Mission, start: &Battle) -> String {
    if mission.hunt().is_some() { "The trail begins".to_owned() } else { format!("Round {}", start.turn.round) }
}

/// How a battle ended, in a sentence.
pub fn outro(mission: &Mission, ending: Ending) -> String {
    match ending {
        Ending::Cleared => "The last of them is dead.".to_owned(),
        Ending::Slain => format!("The {} is struck down.", mission.quarry_kind().map_or("quarry", |kind| &kind.name)),
        Ending::Routed => "What was left of them has fled.".to_owned(),
        Ending::SquadFell => "Nobody is left standing.".to_owned(),
        Ending::Silenced => "The last sigil is scuffed out, and the chant falls apart.".to_owned(),
        Ending::Rescued => "The one they came for is safe.".to_owned(),
        Ending::Escaped => "They are out, and do not look back.".to_owned(),
        Ending::Bereft => "The one they came for is past saving.".to_owned(),
        Ending::Withdrew => "They leave it to the night.".to_owned(),
        Ending::TimeRanOut => {
            let last_threshold =
                mission.hunt().and_then(|(_, rules)| rules.stages.last()).map(|threshold| threshold.text.as_str());
            format!(
                "{}.",
                mission
                    .scene()
                    .deadline()
                    .map(|tick| tick.text.as_str())
                    .or(last_threshold)
                    .unwrap_or("Time has run out")
            )
        }
    }
}
