use std::path::Path;

use anyhow::Context;
use serde_json::json;

use super::args::Options;
use super::table::heading;
use super::{Answer, json_line, verify};
use crate::game::{Game, Narrator, Tone, Witness, opening};
use crate::journal::{Entry, Recording};
use crate::rules::{Battle, Event, Gait};

pub fn run(file: &Path, options: &Options) -> anyhow::Result<Answer> {
    let recording = verify::read(file)?;
    Game::resume(&recording).with_context(|| file.display().to_string())?;
    let title = format!("{}, seed {}", recording.setup.mission.scene().name, recording.setup.seed);
    let lines = tell(&recording);
    if options.json {
        return Ok(
            json_line(&json!({"title": title, "log": lines.iter().map(|(_, line)| line).collect::<Vec<_>>()}))?.into()
        );
    }
    let lines = lines
        .iter()
        .map(|(is_heading, line)| if *is_heading { format!("\n{}", heading(line)) } else { format!("  {line}\n") });
    Ok((heading(&title) + &lines.collect::<String>()).into())
}

/// Each line, and whether it is a heading. What was undone is left out.
fn tell(recording: &Recording) -> Vec<(bool, String)> {
    let mut steps = Vec::new();
    for (_, entry) in recording.steps() {
        match entry {
            Entry::Step(step, _) => steps.push(step),
            _ => drop(steps.pop()),
        }
    }
    let (mut battle, mut narrator) = (Battle::from(recording.start.clone()), Narrator::new(Witness::Chronicler));
    let mut lines = vec![(true, opening(&recording.setup.mission, &recording.start))];
    for step in steps {
        for (index, event) in step.events.iter().enumerate() {
            let sentence = narrator.tell(&recording.setup.mission, &battle, event);
            if let Some(sentence) = sentence.filter(|_| !goes_on(event, &step.events[index + 1..])) {
                lines.push((sentence[0].0 == Tone::Heading, sentence.into_iter().map(|(_, text)| text).collect()));
            }
            battle.apply(event);
        }
    }
    lines
}

/// Whether this is a step that the same unit follows with another like it, so that only the last need be told.
fn goes_on(event: &Event, later: &[Event]) -> bool {
    let Event::Moved { unit, gait, .. } = event else { return false };
    let next = later.iter().find_map(|event| match event {
        Event::Moved { unit: mover, gait, .. } if mover == unit => Some(gait),
        _ => None,
    });
    *gait != Gait::Leap && next == Some(gait)
}
