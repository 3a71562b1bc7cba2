mod reasons;
mod recorded;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::args::{Options, StepArguments};
use super::table::{heading, table};
use super::{Answer, json_line};
use crate::ai::{TermValue, Vetoed};
use crate::analysis::{ExplainedTurn, Move, explain_turn};
use crate::content::{Content, unknown};
use crate::journal::Setup;
use crate::rules::{DelayedAttack, Target, Unit};
use crate::workshop::Position;

const FEW: usize = 12;

pub fn run(
    scene: &Path,
    label: Option<String>,
    step: &StepArguments,
    all: bool,
    options: &Options,
) -> anyhow::Result<Answer> {
    let (Position { setup, battle }, next) = match step.position(scene)? {
        Some((recorded, next)) => {
            let content = Content::load(recorded.layers(&options.layers()).sources()?)?;
            (recorded.under(Arc::new(content))?, next)
        }
        None => (Position::start_of(Setup::new(options.mission(scene)?, options.seed.unwrap_or_default())), None),
    };
    let next = next.and_then(|id| battle.unit(id)).map(|unit| unit.identity.label.to_string());
    let label = &label.or(next).context("no one unit takes the next step; name one with --unit")?;
    let labels = || battle.units.iter().map(|unit| &*unit.identity.label);
    let turn = explain_turn(&setup, battle.clone(), label).ok_or_else(|| anyhow!(unknown("unit", label, labels())))?;
    let report = Report { content: &setup.mission.content, turn };
    Ok(if options.json { json_line(&report.json())? } else { report.text(label, if all { usize::MAX } else { FEW }) }
        .into())
}

struct Report<'a> {
    content: &'a Content,
    turn: ExplainedTurn,
}

/// Tens of thousands of candidates would take hundreds of megabytes as values, so each is made as it is written.
#[derive(Serialize)]
struct Json<C: Iterator<Item = Value> + Clone> {
    #[serde(serialize_with = "one_by_one")]
    candidates: C,
    #[serde(flatten)]
    rest: Value,
}

fn one_by_one<S: Serializer>(values: &(impl Iterator<Item = Value> + Clone), serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(values.clone())
}

impl Report<'_> {
    fn json(&self) -> impl Serialize {
        let candidates = self.turn.explanation.candidates.iter().map(|candidate| {
            let mut entry = self.move_json(&Move { from: candidate.from, ability_use: Some(candidate.ability_use) });
            entry["score"] = candidate.score.into();
            entry["total"] = candidate.total.into();
            entry["terms"] = terms_json(&candidate.terms);
            entry["preferred"] = candidate.is_preferred.into();
            entry
        });
        let vetoed = |vetoed: &Vetoed| {
            let mut entry = self.move_json(&Move { from: vetoed.from, ability_use: Some(vetoed.ability_use) });
            entry["reason"] = vetoed.reason.as_str().into();
            entry
        };
        let unusable = |&(id, why): &(_, Option<_>)| {
            Some(json!({"ability": self.content.abilities.name(id), "reason": format!("{}", why?)}))
        };
        let after = self.turn.after.units.iter().map(|unit| {
            let sanity = unit.mind.map(|mind| mind.sanity.0);
            (
                unit.identity.label.to_string(),
                json!({"kind": self.kind(unit), "at": unit.at, "hp": unit.body.hp.0, "sanity": sanity,
                       "statuses": self.statuses(unit), "enthralled": unit.enthralled.is_some()}),
            )
        });
        let marked = |attack: &DelayedAttack| json!({"ability": self.content.abilities.name(attack.ability), "cells": attack.cells});
        let rest = json!({
            "mode": self.turn.explanation.mode,
            "vetoed": self.turn.explanation.vetoed.iter().map(vetoed).collect::<Value>(),
            "stands": self.turn.explanation.stands.iter().map(|it| json!({"at": it.at, "score": it.score, "total": it.total})).collect::<Value>(),
            "bar": self.turn.explanation.by_moving,
            "unusable": self.turn.explanation.abilities.iter().filter_map(unusable).collect::<Value>(),
            "turn": self.turn.moves.iter().map(|played| self.move_json(played)).collect::<Value>(),
            "cut_short": self.turn.explanation.is_cut_short,
            "log": self.log(),
            "marked": self.turn.after.delayed.iter().map(marked).collect::<Value>(),
            "after": after.collect::<Map<_, _>>(),
        });
        Json { candidates, rest }
    }

    fn move_json(&self, played: &Move) -> Value {
        let target = match played.ability_use.map(|ability_use| ability_use.target) {
            None | Some(Target::User) => Value::Null,
            Some(Target::Cell(cell)) => json!(cell),
            Some(unit) => self.target(unit).into(),
        };
        json!({"ability": played.ability_use.map(|ability_use| self.content.abilities.name(ability_use.ability)), "from": played.from, "target": target})
    }

    fn text(&self, label: &str, most: usize) -> String {
        let explanation = &self.turn.explanation;
        let (shown, mode) = (explanation.candidates.len().min(most), &explanation.mode);
        let mode = if mode.is_empty() { String::new() } else { format!(", in mode \"{mode}\"") };
        let title = format!("{label}{mode}: {shown} of {} candidates", explanation.candidates.len());
        let candidates = explanation.candidates[..shown].iter().map(|candidate| {
            let [ability, from, target] =
                self.move_row(&Move { from: candidate.from, ability_use: Some(candidate.ability_use) });
            [
                ability,
                from,
                target,
                candidate.score.to_string(),
                candidate.total.to_string(),
                terms_text(&candidate.terms) + if candidate.is_preferred { "" } else { "  [not preferred]" },
            ]
        });
        let after = self.turn.after.units.iter().map(|unit| {
            let sanity = unit.mind.map(|mind| mind.sanity.to_string()).unwrap_or_default();
            [
                unit.identity.label.to_string(),
                self.kind(unit).to_owned(),
                unit.at.to_string(),
                unit.body.hp.to_string(),
                sanity,
                self.statuses(unit).join(", "),
            ]
        });
        let moves = match self.turn.moves.as_slice() {
            [] => "It does nothing.\n".to_owned(),
            moves => table(["ability", "from", "target"], moves.iter().map(|played| self.move_row(played))),
        };
        [
            reasons::boards(self.content, &self.turn, label),
            heading(&title) + &table(["ability", "from", "target", "score", "total", "terms"], candidates),
            format!(
                "An action needs a score above 0, and a total of at least {}, the best score for standing.\n",
                explanation.by_moving
            ),
            reasons::details(self.content, &self.turn, label),
            heading("Its turn")
                + &moves
                + &self.log().iter().fold(String::new(), |text, line| text + "  " + line + "\n"),
            heading("Afterwards") + &table(["unit", "kind", "at", "HP", "sanity", "statuses"], after),
        ]
        .join("\n")
    }

    fn move_row(&self, played: &Move) -> [String; 3] {
        let ability =
            played.ability_use.map_or("(move)", |ability_use| self.content.abilities.name(ability_use.ability));
        [
            ability.to_owned(),
            played.from.to_string(),
            played.ability_use.map_or("-".to_owned(), |ability_use| self.target(ability_use.target)),
        ]
    }

    fn target(&self, target: Target) -> String {
        match target {
            Target::User => "-".to_owned(),
            Target::Cell(cell) => cell.to_string(),
            Target::Unit(id) => {
                let mut units = self.turn.before.units.iter().chain(&self.turn.after.units);
                units.find(|unit| unit.id == id).map(|unit| unit.identity.label.to_string()).unwrap_or_default()
            }
        }
    }

    fn log(&self) -> Vec<String> {
        self.turn.log.iter().map(|sentence| sentence.iter().map(|(_, text)| text.as_str()).collect()).collect()
    }

    fn statuses(&self, unit: &Unit) -> Vec<&str> {
        unit.statuses.iter().map(|active| self.content.statuses.name(active.status)).collect()
    }

    fn kind(&self, unit: &Unit) -> &str {
        self.content.archetypes.name(unit.identity.kind)
    }
}

fn terms_json(terms: &[TermValue]) -> Value {
    let entry = |term: &TermValue| {
        let mut entry = json!({"term": term.term, "value": term.value, "points": term.points});
        if !term.parts.is_empty() {
            entry["terms"] = terms_json(&term.parts);
        }
        entry
    };
    terms.iter().map(entry).collect()
}

fn terms_text(terms: &[TermValue]) -> String {
    let text = |term: &TermValue| match term.parts.as_slice() {
        [] => format!("{:+} ({} at {})", term.points, term.term, term.value),
        parts => format!("{:+} ({}: {})", term.points, term.term, terms_text(parts)),
    };
    terms.iter().map(text).collect::<Vec<_>>().join("  ")
}
