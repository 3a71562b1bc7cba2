//! `ichor ladder`.

use std::path::Path;

use anyhow::Context;
use serde_json::json;

use super::args::Options;
use super::table::{heading, table};
use super::{Answer, complain, json_line};
use crate::content::Sources;
use crate::ladder::{Ladder, LadderEntry};
use crate::ui;

pub fn run(file: Option<&Path>, name: Option<&str>, options: &Options) -> anyhow::Result<Answer> {
    let mut ladder = Ladder::open(&ui::home().context(ui::NO_HOME)?)?;
    for damage in &ladder.damage {
        complain(&format!("warning: {damage}"));
    }
    if let Some(file) = file {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        ladder.add(file, name.unwrap_or(&stem), &Sources::built_in()).with_context(|| file.display().to_string())?;
    }
    let is_wanted = |entry: &LadderEntry| options.seed.is_none_or(|seed| entry.has_seed(seed));
    let ranked: Vec<_> = ladder
        .entries
        .iter()
        .enumerate()
        .filter(|(_, it)| is_wanted(it))
        .map(|(place, it)| (ladder.rank(place).0, it))
        .collect();
    if options.json {
        let run = |&(rank, it): &(usize, &LadderEntry)| {
            json!({"rank": rank, "name": it.name, "rules": it.rules, "edition": it.edition, "seed": it.seed,
                   "difficulty": it.difficulty, "tier": it.tier, "score": it.score, "won": it.won})
        };
        return Ok(json_line(&json!({"runs": ranked.iter().map(run).collect::<Vec<_>>()}))?.into());
    }
    if ranked.is_empty() {
        return Ok("No runs yet. Finish a chronicle, or add a friend's with `ichor ladder --add FILE`.\n"
            .to_owned()
            .into());
    }
    let groups = ranked.chunk_by(|a, b| a.1.group() == b.1.group()).map(|group| {
        let rows =
            group.iter().map(|(rank, it)| [rank.to_string(), it.name.clone(), it.result(), it.score.to_string()]);
        heading(&group[0].1.heading()) + &table(["", "name", "result", "score"], rows)
    });
    Ok(groups.collect::<Vec<_>>().join("\n").into())
}
