use std::path::Path;

use serde_json::json;

use super::args::Options;
use super::{Answer, json_line};
use crate::content::{Content, Problem, Problems, Severity, printable};
use crate::levels::{case_maps, check_maps};
use crate::ui::Art;

pub fn run(folder: Option<&Path>, options: &Options) -> anyhow::Result<Answer> {
    let (layers, mut problems) = (options.with_mod(folder).layers(), Problems::default());
    let sources = layers.gather(&mut problems);
    for root in &layers.mods {
        problems.absorb(Art::faults(root));
    }
    let files = sources.iter().count();
    match Content::load(sources) {
        Ok(content) => {
            let grounds = content.scenes.iter().filter(|(_, scene)| content.is_hunt_map(scene));
            let maps: Vec<_> = grounds.map(|(id, _)| id).chain(case_maps(&content)).collect();
            problems.absorb(check_maps(&content, &maps, options.grid));
            problems.absorb(content.warnings);
        }
        Err(found) => problems.absorb(found),
    }
    let text = if options.json { json(files, &problems)? } else { text(files, &problems) };
    Ok(Answer { text, held: problems.count(Severity::Error) == 0 })
}

fn listed(problems: &Problems) -> impl Iterator<Item = &Problem> {
    problems.listed(Severity::Error).iter().chain(problems.listed(Severity::Warning))
}

fn json(files: usize, problems: &Problems) -> anyhow::Result<String> {
    let entry = |problem: &Problem| {
        json!({
            "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
            "path": problem.path,
            "line": problem.place.map(|(line, _)| line),
            "column": problem.place.map(|(_, column)| column),
            "message": problem.cause,
        })
    };
    json_line(&json!({
        "files": files,
        "errors": problems.count(Severity::Error),
        "warnings": problems.count(Severity::Warning),
        "problems": listed(problems).map(entry).collect::<Vec<_>>(),
    }))
}

fn text(files: usize, problems: &Problems) -> String {
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| problems.count(severity));
    let counted = |count: usize, noun: &str| match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    };
    let unlisted = match errors + warnings - listed(problems).count() {
        0 => String::new(),
        more => format!(", of which {more} are not shown"),
    };
    let lines = listed(problems).flat_map(|problem| problem.report.lines().chain([""]));
    let reports: String = lines.map(|line| printable(line) + "\n").collect();
    let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
    format!("{reports}Checked {files} files: {errors}, {warnings}{unlisted}.\n")
}
