//! `ichor review`.

use std::fmt::Write;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow};
use serde_json::{Value, json};

use super::args::Options;
use super::table::{heading, table};
use super::{Answer, inputs, json_line, progress};
use crate::content::{Side, printable};
use crate::replay::{BattleReplay, Replay};
use crate::review::{Progress, Review, TurningPoint, order_in_words, review};
use crate::rules::{Ending, observe};

/// How many percent one mark of a bar stands for.
const PERCENT_TO_A_MARK: i32 = 4;

pub fn run(file: &Path, mission: Option<usize>, options: &Options) -> anyhow::Result<Answer> {
    let name = || file.display().to_string();
    let replay = Replay::new(inputs::recording(file)?).with_context(name)?;
    let number = mission.unwrap_or_else(|| replay.missions().count().max(1));
    let battle = replay.mission(number).with_context(name)?;
    let review = with_a_bar(battle, replay.has_secrets())?;
    Ok(if options.json { json_line(&as_json(battle, &review, number))? } else { as_text(battle, &review)? }.into())
}

fn with_a_bar(battle: &BattleReplay, has_secrets: bool) -> anyhow::Result<Review> {
    let (bar, progress) = (progress::bar(100)?, Progress::default());
    let review = thread::scope(|scope| {
        let worker = scope.spawn(|| review(battle, has_secrets, &progress));
        while !worker.is_finished() {
            bar.set_position(progress.percent() as u64);
            thread::sleep(Duration::from_millis(20));
        }
        worker.join()
    });
    review.ok().flatten().ok_or_else(|| anyhow!("the review was cut short"))
}

/// The order that was played, and the better one.
fn orders(battle: &BattleReplay, point: &TurningPoint) -> [String; 2] {
    let view = observe(battle.mission(), &battle.at(point.moment), Side::Squad);
    [&point.played, &point.better].map(|order| order_in_words(&view, order))
}

fn as_json(battle: &BattleReplay, review: &Review, mission: usize) -> Value {
    let share = |percent| f64::from(percent) / 100.0;
    let turns = review.turns.iter().map(|it| json!({"round": it.round.0,  "chance": share(it.percent)}));
    let points = review.turning_points.iter().map(|point| {
        let ([played, better], loss) = (orders(battle, point), share(point.loss_percent));
        json!({"step": point.moment + 1, "round": point.round.0, "loss": loss, "played": played, "better": better})
    });
    json!({"mission": mission, "turns": turns.collect::<Value>(), "turning_points": points.collect::<Value>()})
}

fn as_text(battle: &BattleReplay, review: &Review) -> anyhow::Result<String> {
    let result = match battle.ending.map(Ending::winner) {
        Some(Side::Squad) => "won",
        Some(Side::Monsters) => "lost",
        None => "unfinished",
    };
    let mut text =
        heading(&printable(&format!("{}, seed {}: {result}", battle.mission().scene().name, battle.setup.seed)));
    text += "How often the skilled squad wins from the start of each turn:\n\n";
    let rows = review.turns.iter().map(|turn| {
        [turn.round.to_string(), format!("{}%", turn.percent), "█".repeat((turn.percent / PERCENT_TO_A_MARK) as usize)]
    });
    text += &(table(["Round", "Chance", ""], rows) + "\n" + &heading("Turning points"));
    if review.turning_points.is_empty() {
        text += "None: by what the squad could know, no one order gave away a tenth of its chance.\n";
    }
    for point in &review.turning_points {
        let ([played, better], step) = (orders(battle, point), point.moment + 1);
        writeln!(text, "Round {}, step {step}: {} points lost", point.round, point.loss_percent)?;
        writeln!(text, "  Played: {played}\n  Better: {better}")?;
    }
    Ok(text)
}
