//! `ichor test` and `ichor teach`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::args::Options;
use super::table::table;
use super::{Answer, json_line, progress};
use crate::content::{Change, Content, printable};
use crate::workshop::{self, Conditions, Example, Taught, Verdict};

pub fn test(folder: Option<&Path>, options: &Options) -> anyhow::Result<Answer> {
    let (content, examples) = examples(folder, &options.with_mod(folder))?;
    let bar = progress::bar(examples.len() as u64)?;
    let verdicts: Vec<_> = bar.wrap_iter(examples.iter()).map(|it| it.check(&content, conditions(options))).collect();
    let failed = verdicts.iter().filter(|verdict| verdict.instead.is_some()).count();
    let mut text = String::new();
    if options.json {
        let all: Vec<_> = verdicts.iter().map(verdict_json).collect();
        text = json_line(&json!({"passed": verdicts.len() - failed, "failed": failed, "expectations": all}))?;
    } else if verdicts.is_empty() {
        text += "No scene has an `expect`, so there is nothing to test.\n";
    } else {
        for verdict in &verdicts {
            writeln!(text, "{}  {verdict}", if verdict.instead.is_some() { "FAIL" } else { "ok  " })?;
        }
        writeln!(text, "{} of {} hold.", verdicts.len() - failed, verdicts.len())?;
    }
    Ok(Answer { text, held: failed == 0 })
}

pub fn teach(folder: &Path, write: bool, options: &Options) -> anyhow::Result<Answer> {
    anyhow::ensure!(!write || !folder.is_file(), "{}: a zip cannot be changed; unpack it first", folder.display());
    let options = &options.with_mod(Some(folder));
    let (content, examples) = examples(Some(folder), options)?;
    let counter = progress::counter("sets of weights tried")?;
    let tick = || {
        counter.inc(1);
        true
    };
    let found = match workshop::teach(&content, &examples, (Some(folder), None), conditions(options), &tick)? {
        Taught::Changes(found) => found,
        Taught::Stuck(stuck) => {
            let conflict: Vec<_> = stuck.examples.iter().map(verdict_json).collect();
            let object = json!({"set": {}, "conflict": conflict, "reason": stuck.reason, "facts": stuck.facts});
            return Ok(Answer {
                text: if options.json { json_line(&object)? } else { format!("{stuck}\n") },
                held: false,
            });
        }
    };
    let changes: Vec<_> = found.iter().map(|(weight, value)| Change::new(&weight.path, value)).collect();
    let written =
        if write { options.layers().on_disk().sources()?.write_changes(Some(folder), &changes)? } else { Vec::new() };
    if options.json {
        let set: Map<_, _> = found.iter().map(|(weight, value)| (weight.path.clone(), json!(value))).collect();
        return Ok(json_line(&json!({"set": set, "written": paths_json(&written)}))?.into());
    }
    let all = match examples.len() {
        0 => return Ok("No scene in the mod has an `expect`, so there is nothing to teach.\n".to_owned().into()),
        1 => "the expectation".to_owned(),
        2 => "both expectations".to_owned(),
        count => format!("all {count} expectations"),
    };
    if found.is_empty() {
        return Ok(format!("The weights already meet {all}.\n").into());
    }
    let rows =
        found.iter().map(|(it, value)| [it.label.clone(), it.value.to_string(), value.to_string(), it.path.clone()]);
    Ok(format!("This meets {all}:\n{}\n{}", table(["weight", "was", "now", "path"], rows), written_text(&written))
        .into())
}

pub fn written_text(files: &[PathBuf]) -> String {
    if files.is_empty() {
        return "Nothing is changed yet. --write puts it in the mod's files.\n".to_owned();
    }
    files.iter().map(|file| printable(&format!("Wrote {}", file.display())) + "\n").collect()
}

pub fn paths_json(files: &[PathBuf]) -> Value {
    files.iter().map(|file| file.to_string_lossy()).collect()
}

fn examples(folder: Option<&Path>, options: &Options) -> anyhow::Result<(Arc<Content>, Vec<Example>)> {
    let content = Arc::new(Content::load(options.layers().sources()?)?);
    let examples = Example::all(&content, folder);
    Ok((content, examples))
}

fn conditions(options: &Options) -> Conditions {
    Conditions { seed: options.seed.unwrap_or_default(), grid: options.grid, difficulty: options.difficulty }
}

fn verdict_json(Verdict { scene, unit, expected, instead }: &Verdict) -> Value {
    json!({"scene": scene, "unit": unit, "expected": expected, "holds": instead.is_none(), "instead": instead})
}
