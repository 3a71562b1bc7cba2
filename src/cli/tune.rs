//! `ichor tune`.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
use clap::Args;
use serde_json::{Map, Value, json};

use super::args::{Options, Players};
use super::inputs::{CHRONICLE, is_word};
use super::sim::rounded;
use super::table::{heading, table};
use super::teach::{paths_json, written_text};
use super::{Answer, complain, json_line, progress};

use crate::content::{Content, printable};
use crate::dice::Seed;
use crate::sim::{simulate, simulate_chronicles};
use crate::workshop::{Fit, Goal, Tuned, Vary, WinRate, tune};

/// Columns for a whole plot, from 0% to 100%.
const PLOT: usize = 51;

#[derive(Args)]
pub struct TuneArguments {
    /// A scene's name or file; for hunts `hunt`, a generator or a map; or `chronicle`
    scene: PathBuf,
    /// A value to search, from A to B with both included; may be repeated
    #[arg(long, value_name = "PATH=A..B", required = true)]
    vary: Vec<Vary>,
    /// The share of games that the squad should win
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    win_rate: f64,
    /// The most games for one setting, and how many confirm the answer
    #[arg(long, value_name = "N", default_value = "400", value_parser = clap::value_parser!(u64).range(20..=1_000_000))]
    games: u64,
    /// Put the values in the last mod's files, keeping their comments and layout
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    players: Players,
}

pub fn run(arguments: &TuneArguments, options: &Options) -> anyhow::Result<Answer> {
    let TuneArguments { scene, vary, players, .. } = arguments;
    let (layers, (sources, name)) = (options.layers(), options.sources_with(scene)?);
    for Vary { path, .. } in vary.iter().filter(|_| arguments.write) {
        let target = sources.resolve(path).and_then(|(source, _)| source.file_to_change(layers.folder()));
        target.map_err(|cause| anyhow!("{path}: {cause}"))?;
    }
    let counter = progress::counter("games played")?;
    let play = |content: Content, seeds: Range<u64>| {
        let (content, seeds) = (Arc::new(content), seeds.start..=seeds.end - 1);
        if is_word(scene, CHRONICLE) {
            players.refuse_jitter()?;
            let mut setup = options.chronicle_in(content.clone(), Seed::default())?;
            setup.skills = players.skills();
            let seeded = |seed| {
                counter.inc(1);
                let mut setup = setup.clone();
                setup.seed = seed;
                setup
            };
            return Ok(simulate_chronicles(seeded, &content, seeds, players.jobs(), None)?.squad_wins);
        }
        let subject = options.subject_in(content.clone(), scene, name.clone())?;
        let setup = |seed| {
            counter.inc(1);
            players.setup(&subject, seed)
        };
        Ok(simulate(setup, &content, seeds, players.jobs(), None)?.squad_wins)
    };
    // Half of all seeds leaves room for any number of games.
    let first_seed = options.seed.unwrap_or_default().0 % (1 << 63);
    let tuned =
        tune(&sources, vary, Goal { share: arguments.win_rate / 100.0, games: arguments.games, first_seed }, play)?;
    counter.finish_and_clear();
    let mut written = Vec::new();
    if arguments.write {
        written = layers.on_disk().with_scene(scene)?.sources.write_changes(layers.folder(), &tuned.changes())?;
    }
    if !options.json {
        return Ok((text(&tuned) + &written_text(&written)).into());
    }
    if tuned.fit != Fit::Reached {
        complain(&format!("warning: {}", tuned.summary()));
    }
    Ok(json_line(&object(&tuned, &written))?.into())
}

fn object(tuned: &Tuned, written: &[PathBuf]) -> Value {
    let point = |(value, rate): &(i32, WinRate)| json!({"value": value, "win_rate": rounded(rate.share()), "games": rate.games});
    let plots = tuned
        .values
        .iter()
        .zip(&tuned.plots)
        .map(|((vary, _), plot)| (vary.path.clone(), plot.iter().map(point).collect()));
    json!({
        "set": tuned.values.iter().map(|(vary, value)| (vary.path.clone(), json!(value))).collect::<Map<_, _>>(),
        "win_rate": rounded(tuned.confirmed.share()),
        "win_rate_interval": tuned.confirmed.interval().map(rounded),
        "reached": tuned.fit == Fit::Reached,
        "games": tuned.games,
        "plots": plots.collect::<Map<_, _>>(),
        "written": paths_json(written),
    })
}

fn text(tuned: &Tuned) -> String {
    let is_alone = tuned.values.len() == 1;
    let mut text = String::new();
    for ((vary, chosen), plot) in tuned.values.iter().zip(&tuned.plots) {
        let row = |&(value, rate): &(i32, WinRate)| {
            let mark = if is_alone && value == *chosen { "chosen" } else { "" };
            let share = format!("{:.0}%", 100.0 * rate.share());
            [value.to_string(), rate.games.to_string(), share, plotted(rate, tuned.goal.share), mark.to_owned()]
        };
        text += &heading(&format!("{}{}", vary.path, if is_alone { "" } else { ", with the others as they were" }));
        text += &table(["value", "games", "wins", &format!("0%{:>1$}", "100%", PLOT - 2), ""], plot.iter().map(row));
        text += "\n";
    }
    text += "O is the squad's win rate, the dashes are its 95% interval, and | is the target.\n\n";
    for change in tuned.changes() {
        text += &heading(&format!("--set {change}"));
    }
    text + &printable(&format!("{} It took {} games in all.", tuned.summary(), tuned.games)) + "\n"
}

fn plotted(rate: WinRate, target: f64) -> String {
    let column = |share: f64| (share * (PLOT - 1) as f64).round() as usize;
    let (mut line, [low, high]) = (vec!['.'; PLOT], rate.interval().map(column));
    line[low..=high].fill('-');
    line[column(target)] = '|';
    line[column(rate.share())] = 'O';
    line.into_iter().collect()
}

fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim().trim_end_matches('%').parse::<f64>() {
        Ok(number) if number > 0.0 && number < 1.0 => Err("write a percentage, such as 60, and not a fraction"),
        Ok(number) if (0.0..=100.0).contains(&number) => Ok(number),
        _ => Err("write a percentage from 0 to 100, such as 60"),
    }
}
