use serde_json::{Map, json};

use super::args::{Options, SimArguments};
use super::table::{heading, table};
use super::{Answer, json_line};
use crate::dice::Seed;
use crate::journal::Setup;
use crate::sim::{Landings, Report, simulate};

pub fn run(arguments: &SimArguments, options: &Options) -> anyhow::Result<Answer> {
    let Seed(only) = options.seed.unwrap_or_default();
    let seeds = arguments.seeds.clone().map_or(only..=only, |seeds| seeds.start..=seeds.end - 1);
    let (skills, jobs) = ([arguments.squad, arguments.monsters], arguments.jobs.map_or(0, usize::from));
    let record = arguments.record.as_deref();
    let (title, report) = if let Some(expedition) = options.expedition_for(&arguments.scene)? {
        let setup = |seed| Ok(Setup { skills, ..expedition.setup(seed)? });
        ("Hunts".to_owned(), simulate(setup, &expedition.content, seeds, jobs, record)?)
    } else {
        let mission = options.mission(&arguments.scene)?;
        let setup = |seed| Ok(Setup { mission: mission.clone(), seed, skills });
        (mission.scene().name.clone(), simulate(setup, &mission.content, seeds, jobs, record)?)
    };
    Ok(if options.json { json(&report)? } else { text(&title, &report) }.into())
}

fn json(report: &Report) -> anyhow::Result<String> {
    let landings = |landings: &Landings| json!({"times": landings.times, "battles": landings.battles});
    json_line(&json!({
        "runs": report.runs,
        "squad_wins": report.squad_wins,
        "monster_wins": report.monster_wins,
        "unfinished": report.unfinished,
        "out_of_time": report.out_of_time,
        "median_rounds": report.median_rounds().0,
        "commands": report.commands,
        "digest": format!("{:016x}", report.digest),
        "leaps": landings(&report.leaps),
        "downs": landings(&report.downs),
        "breaks": landings(&report.breaks),
        "landed": report.abilities.iter().map(|(name, count)| (name.clone(), landings(count))).collect::<Map<_, _>>(),
    }))
}

fn text(scene: &str, report: &Report) -> String {
    let per_run = |count: u64| count as f64 / report.runs as f64;
    let share = |count| format!("{:.1}%", 100.0 * per_run(count));
    let results = [
        ("squad wins", report.squad_wins),
        ("monsters win", report.monster_wins),
        ("  by the clock", report.out_of_time),
        ("unfinished", report.unfinished),
    ];
    let leaps = (report.leaps.times > 0).then_some(("(leap)", &report.leaps));
    let landed = leaps.into_iter().chain(report.abilities.iter().map(|(name, count)| (name.as_str(), count)));
    let casualties = [("goes down", &report.downs), ("breaks", &report.breaks)];
    let row = |(name, count): (&str, &Landings)| {
        [name.to_owned(), share(count.battles), format!("{:.2}", per_run(count.times))]
    };
    [
        heading(&format!("{scene}: {} battles, with a median of {} rounds", report.runs, report.median_rounds())),
        table(
            ["result", "battles", "share"],
            results.map(|(name, count)| [name.to_owned(), count.to_string(), share(count)]),
        ),
        table(["an investigator", "in", "times a battle"], casualties.map(row)),
        table(["ability", "lands in", "times a battle"], landed.map(row)),
        format!("{} commands, digest {:016x}\n", report.commands, report.digest),
    ]
    .join("\n")
}
