use std::path::Path;

use anyhow::Context;
use serde_json::json;

use super::args::Options;
use super::table::heading;
use super::{Answer, inputs, json_line};
use crate::replay::Replay;
use crate::transcript::{Passage, full_log, story};

pub fn run(file: &Path, all: bool, options: &Options) -> anyhow::Result<Answer> {
    let replay = Replay::new(inputs::recording(file)?).with_context(|| file.display().to_string())?;
    let (summary, passages) = (&replay.summary, if all { full_log(&replay) } else { story(&replay) });
    let title = format!("{}, seed {}{}", summary.name, summary.seed, summary.caveats(", "));
    if options.json {
        let log: Vec<_> = passages.iter().map(|passage| &passage.text).collect();
        return Ok(json_line(&json!({"title": title, "log": log}))?.into());
    }
    // A paragraph is one line, so that it takes the width of whatever it is pasted into.
    let (mut text, mut follows_heading) = (heading(&title), false);
    for Passage { is_heading, text: words } in passages {
        text += if (all || follows_heading) && !is_heading { "" } else { "\n" };
        text += &if is_heading { heading(&words) } else { words + "\n" };
        follows_heading = is_heading;
    }
    Ok(text.into())
}
