//! `ichor sim chronicle`. Every JSON key is a promise.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::anyhow;
use serde_json::{Map, Value, json};

use super::text::{mean, share};
use super::{json, progress_bar, text};
use crate::chronicle::{Chapter, ChronicleSetup};
use crate::cli::args::{Options, SimArguments};
use crate::cli::json_line;
use crate::cli::table::{heading, table};
use crate::content::{printable, unknown};
use crate::dice::Seed;
use crate::sim::{Chronicles, Recordings, Report, Uptake, WinCount, simulate_chronicles};

pub fn run(arguments: &SimArguments, options: &Options, seeds: &RangeInclusive<u64>) -> anyhow::Result<String> {
    anyhow::ensure!(!arguments.brains, "--brains is for a battle or a hunt");
    arguments.players.refuse_jitter()?;
    let load = |options: &Options| -> anyhow::Result<ChronicleSetup> {
        let mut chronicle_setup = options.chronicle_setup(Seed::default())?;
        let recruits = &chronicle_setup.content().recruits;
        let find =
            |name: &String| recruits.find(name).ok_or_else(|| anyhow!(unknown("recruit", name, recruits.names())));
        let absent: Vec<_> = arguments.without.iter().map(find).collect::<Result<_, _>>()?;
        anyhow::ensure!(recruits.iter().any(|(id, _)| !absent.contains(&id)), "--without leaves nobody to take part");
        (chronicle_setup.absent, chronicle_setup.skills) = (absent, arguments.players.skills());
        Ok(chronicle_setup)
    };
    let (chronicle_setup, other) = (load(options)?, super::against(arguments, options, load)?);
    let progress = progress_bar(seeds, 1 + u64::from(other.is_some()))?;
    let play = |chronicle_setup: &ChronicleSetup, record: Option<Recordings>| {
        let seeded = |seed| {
            progress.inc(1);
            let mut chronicle_setup = chronicle_setup.clone();
            chronicle_setup.seed = seed;
            chronicle_setup
        };
        simulate_chronicles(seeded, chronicle_setup.content(), seeds.clone(), arguments.players.jobs(), record)
    };
    let report = play(&chronicle_setup, arguments.recordings())?;
    let against = other.as_ref().map(|other| play(other, None).map(|report| (other, report))).transpose()?;
    if !options.json {
        return Ok(for_people(
            &chronicle_setup,
            &report,
            against.as_ref().map(|(_, report)| report),
            &super::version_names(arguments, options),
        ));
    }
    let mut object = for_programs(&chronicle_setup, &report);
    if let Some((other, against)) = &against {
        (object["against"], object["change"]) = (for_programs(other, against), json::change(&report, against));
    }
    json_line(&object)
}

fn chapters(chronicle_setup: &ChronicleSetup) -> impl Iterator<Item = Chapter> {
    (0..chronicle_setup.rules().nights.len() + chronicle_setup.rules().finale.len()).map(Chapter)
}

fn win_count(count: &WinCount) -> Value {
    json!({"played": count.played, "won": count.won})
}

/// A count for each key, so that one which was never played does not move those after it.
fn in_place<K: Ord>(counts: &BTreeMap<K, WinCount>, keys: impl Iterator<Item = K>) -> Vec<Value> {
    keys.map(|key| win_count(&counts.get(&key).copied().unwrap_or_default())).collect()
}

fn for_programs(chronicle_setup: &ChronicleSetup, report: &Report<Chronicles>) -> Value {
    let tallies = |all: &BTreeMap<String, WinCount>| {
        all.iter().map(|(id, it)| (id.clone(), win_count(it))).collect::<Map<_, _>>()
    };
    let uptake = |(id, it): (&String, &Uptake)| (id.clone(), json!({"offered": it.offered, "taken": it.taken}));
    let (mut object, detail) = (json::results(report), &report.detail);
    let more = json!({
        "losses": chapters(chronicle_setup).map(|it| detail.losses.get(&it).copied().unwrap_or(0)).collect::<Vec<_>>(),
        "lost_to_awakening": detail.lost_to_awakening,
        "mostly_touched": detail.mostly_touched,
        "with_a_break": detail.with_a_break,
        "with_a_loss": detail.with_a_loss,
        "sleepers": tallies(&detail.sleepers),
        "bargains": detail.bargains,
        "turned": detail.turned,
        "bonds": detail.bonds,
        "distinct_maps": detail.maps.len(),
        "objective_wins": {"won": detail.objectives_won, "by_killing_all": detail.won_by_killing_all},
        "stakes": in_place(&detail.stakes, 0..chronicle_setup.rules().stakes.len()),
        "chapters": in_place(&detail.chapters, chapters(chronicle_setup)),
        "offers": detail.offers.iter().map(uptake).collect::<Map<_, _>>(),
        "dilemmas": detail.choices,
        "dead": detail.dead,
        "mad": detail.mad,
        "never_used": detail.never_used(chronicle_setup.content()),
        "cases": tallies(&detail.cases),
        "portents": tallies(&detail.portents),
        "recruits": tallies(&detail.recruits),
        "statuses": tallies(&detail.statuses),
        "missions": json::report(&detail.missions, None),
    });
    json::merge(&mut object, more);
    object
}

fn for_people(
    chronicle_setup: &ChronicleSetup,
    report: &Report<Chronicles>,
    against: Option<&Report<Chronicles>>,
    names: &[String; 2],
) -> String {
    let (runs, detail) = (report.runs, &report.detail);
    let (of, each) =
        (|part, whole| share(part, whole).unwrap_or_default(), |sum, count| mean(sum, count).unwrap_or_default());
    let missions =
        |name: String, it: &WinCount| [name, it.played.to_string(), of(it.won, it.played), each(it.rounds, it.played)];
    let whole = |title, all: &BTreeMap<String, WinCount>| {
        let rows = all.iter().map(|(id, it)| [id.clone(), it.played.to_string(), of(it.won, it.played)]);
        table([title, "chronicles", "won"], rows)
    };
    let by_chapter = chapters(chronicle_setup).map(|chapter| {
        let [name, played, won, rounds] =
            missions(chronicle_setup.title(chapter), &detail.chapters.get(&chapter).copied().unwrap_or_default());
        [name, played, won, rounds, of(detail.losses.get(&chapter).copied().unwrap_or(0), runs)]
    });
    let stake = |index: usize| chronicle_setup.rules().stakes.get(index).map(|it| it.name.clone()).unwrap_or_default();
    let figures = [
        ("unfinished", of(report.unfinished, runs)),
        ("lost to the Awakening's limit", of(detail.lost_to_awakening, runs)),
        ("someone Touched in most missions", of(detail.mostly_touched, runs)),
        ("someone breaks", of(detail.with_a_break, runs)),
        ("someone dies or goes mad", of(detail.with_a_loss, runs)),
        ("missions on a map of their own", of(detail.maps.len() as u64, detail.missions.runs)),
        ("objectives won by killing all", of(detail.won_by_killing_all, detail.objectives_won)),
        ("mean bargains struck", each(detail.bargains, runs)),
        ("mean gone over", each(detail.turned, runs)),
        ("mean bonds", each(detail.bonds, runs)),
        ("mean dead", each(detail.dead, runs)),
        ("mean mad", each(detail.mad, runs)),
        ("mean Awakening", each(detail.awakening, runs)),
        ("mean score", each(detail.score, runs)),
    ];
    let unused = detail.never_used(chronicle_setup.content());
    [
        heading(&format!("{}: {runs} chronicle{}", chronicle_setup.rules().name, if runs == 1 { "" } else { "s" }))
            + &text::verdict(report, against, names, |_| String::new()),
        table(["chronicles", ""], figures.map(|(name, figure)| [name.to_owned(), figure])),
        table(["chapter", "missions", "won", "rounds", "chronicles lost here"], by_chapter),
        table(
            ["stake", "missions", "won", "rounds"],
            detail.stakes.iter().map(|(&index, it)| missions(stake(index), it)),
        ),
        table(["case", "missions", "won", "rounds"], detail.cases.iter().map(|(id, it)| missions(id.clone(), it))),
        whole("Sleeper", &detail.sleepers),
        whole("portent", &detail.portents),
        whole("took part", &detail.recruits),
        whole("held at the end", &detail.statuses),
        table(
            ["on offer", "times", "taken"],
            detail.offers.iter().map(|(id, it)| [id.clone(), it.offered.to_string(), of(it.taken, it.offered)]),
        ),
        text::units(&detail.missions),
        printable(&format!("Never used: {}.", if unused.is_empty() { "none".to_owned() } else { unused.join(", ") }))
            + &format!("\n{} commands, digest {:016x}\n", report.commands, report.digest),
    ]
    .join("\n")
}
