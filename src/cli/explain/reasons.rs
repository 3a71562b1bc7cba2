//! What the lab draws, in text: scores over the board, curves, vetoes and the path through a routine.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::ai::{Score, TermValue};
use crate::analysis::{ExplainedTurn, Phrases, heat, standing_heat};
use crate::cli::table::{heading, table};
use crate::content::{Content, Side, limits, printable};
use crate::grid::{Cell, Frame, Grid};
use crate::rules::Unit;

/// How much of the board is drawn around the unit.
const AROUND: i32 = 12;

/// One board for each ability that has an option, one for standing, and one for moving if that differs.
pub fn boards(content: &Content, turn: &ExplainedTurn, label: &str) -> String {
    let Some(actor) = actor(turn, label) else { return String::new() };
    let explanation = &turn.explanation;
    let of_ability = |id| (format!("Totals for {}", content.abilities.name(id)), heat(explanation, Some(id)));
    let mut boards: Vec<_> = explanation.abilities.iter().map(|&(id, _)| of_ability(id)).collect();
    boards.push(("Scores for standing".to_owned(), standing_heat(explanation)));
    if explanation.stands.iter().any(|stand| stand.total != stand.score) {
        boards.push((
            "Totals for moving, if it does not act: standing and its approach".to_owned(),
            heat(explanation, None),
        ));
    }
    let mut text = String::new();
    for (title, scores) in boards {
        if !scores.is_empty() {
            text += &(heading(&title) + &board(turn, actor, &scores.into_iter().collect()) + "\n");
        }
    }
    text + "The unit is @, or in brackets. Investigators are capitals, and monsters small letters.\n"
}

fn board(turn: &ExplainedTurn, actor: &Unit, scores: &BTreeMap<Cell, Score>) -> String {
    let board = &turn.before.board;
    let mark = |cell: Cell| match (scores.get(&cell), turn.before.units.iter().find(|unit| unit.at == cell)) {
        (Some(score), _) if cell == actor.at => format!("[{score}]"),
        (None, _) if cell == actor.at => "@".to_owned(),
        (score, Some(unit)) => {
            let letter = unit.identity.label.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('u');
            let letter =
                if unit.side() == Side::Squad { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
            format!("{letter}{}", score.map(Score::to_string).unwrap_or_default())
        }
        (Some(score), None) => score.to_string(),
        (None, None) => board.at(cell).mark().to_string(),
    };
    let cells: Vec<_> = Frame::around(board, [actor.at], AROUND).cells().map(|cell| (cell, mark(cell))).collect();
    let width = cells.iter().map(|(_, mark)| mark.len() + 1).max().unwrap_or(0).max(4).next_multiple_of(2);
    let mut text = String::new();
    for (index, row) in cells.chunk_by(|(a, _), (b, _)| a.y == b.y).enumerate() {
        if index == 0 {
            text += &row.iter().fold("    ".to_owned(), |line, (cell, _)| line + &format!("{:>width$}", cell.x));
            text.push('\n');
        }
        let indent = if board.grid() == Grid::Hex && row[0].0.y % 2 == 1 { width / 2 } else { 0 };
        let marks = row.iter().fold(String::new(), |line, (_, mark)| line + &format!("{mark:>width$}"));
        let _ = writeln!(text, "{:>4}{:indent$}{marks}", row[0].0.y, "");
    }
    text
}

pub fn details(content: &Content, turn: &ExplainedTurn, label: &str) -> String {
    let (explanation, phrases) = (&turn.explanation, Phrases { content, units: &turn.before.units });
    let mut text = String::new();
    let refusals = explanation
        .abilities
        .iter()
        .filter_map(|&(id, why)| Some([content.abilities.name(id).to_owned(), why?.to_string()]));
    let vetoes =
        phrases.vetoes(explanation, None).into_iter().map(|(options, reason)| [options, format!("vetoed by {reason}")]);
    let unscored = actor(turn, label).into_iter().flat_map(|actor| phrases.unscored(actor, explanation));
    let unscored = unscored.map(|name| [name.to_owned(), "This mode does not score it".to_owned()]);
    let ruled_out: Vec<_> = refusals.chain(unscored).chain(vetoes).collect();
    if !ruled_out.is_empty() {
        text += &(heading("Ruled out") + &table(["option", "why"], ruled_out) + "\n");
    }
    if explanation.is_cut_short {
        let _ = writeln!(
            text,
            "It has more than {} options for one action, so it weighed only those from the nearest cells.\n",
            limits::OPTIONS
        );
    }
    let best = explanation
        .candidates
        .first()
        .into_iter()
        .flat_map(|best| TermValue::opened(&best.terms))
        .map(|(_, term)| term);
    let curves: Vec<_> =
        best.filter(|term| !term.curve.is_empty()).map(|term| [term.term.clone(), curve(term)]).collect();
    if !curves.is_empty() {
        text +=
            &(heading("The best candidate's curves") + &table(["term", "points, and where it stands"], curves) + "\n");
    }
    if !explanation.routine.is_empty() {
        text += &heading("Its routine");
        for visit in &explanation.routine {
            let result = if visit.succeeded { "yes" } else { "no" };
            let _ = writeln!(text, "{:indent$}{}: {result}", "", printable(&visit.node), indent = 2 * visit.depth);
        }
        text.push('\n');
    }
    text + &actor(turn, label).map(|actor| phrases.decision(actor.at, explanation) + "\n").unwrap_or_default()
}

/// "(0, 100) <4> (20, 0)".
fn curve(term: &TermValue) -> String {
    let mut parts: Vec<_> = term.curve.iter().map(|(x, y)| format!("({x}, {y})")).collect();
    parts.insert(term.curve.iter().take_while(|(x, _)| *x <= term.value).count(), format!("<{}>", term.value));
    parts.join(" ")
}

fn actor<'t>(turn: &'t ExplainedTurn, label: &str) -> Option<&'t Unit> {
    turn.before.units.iter().find(|unit| *unit.identity.label == *label)
}
