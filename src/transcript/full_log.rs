//! A whole recording, an action or a move to a line, with cells and ids. Until a person's game is over, it holds only what
//! the squad has seen.

use super::Passage;

use super::story::words;
use crate::content::Side;
use crate::grid::Cell;
use crate::narration::{Narrator, Sentence, Tone, Viewpoint, intro};
use crate::replay::{Replay, ReplayPart};
use crate::rules::{Battle, Event, Gait, Mission, observe};

pub fn full_log(replay: &Replay) -> Vec<Passage> {
    let mut lines = Vec::new();
    let has_secrets = replay.has_secrets();
    let passage = |sentence: &Sentence| Passage { is_heading: sentence[0].0 == Tone::Heading, text: words(sentence) };
    for part in &replay.parts {
        let battle_replay = match part {
            ReplayPart::Battle(battle_replay) => battle_replay,
            ReplayPart::Town(town_replay) => {
                lines.extend(town_replay.told().iter().map(|(_, sentence)| passage(sentence)));
                continue;
            }
        };
        lines.push(Passage { is_heading: true, text: intro(battle_replay.mission(), battle_replay.start()) });
        let (mut narrator, mut last_move) = (Narrator::new(Viewpoint::Detailed), None);
        let mut squad = Narrator::new(Viewpoint::Squad);
        battle_replay.each_event(|moment, battle, event| {
            let mut sentence = narrator.tell(battle_replay.mission(), battle, event);
            if has_secrets && !is_in_plain_sight(battle_replay.mission(), battle, event) {
                sentence = squad
                    .tell(battle_replay.mission(), battle, event)
                    .zip(sentence)
                    .map(|(seen, all)| with_ids(seen, &all));
            } else {
                // The squad's narrator must still learn which ability is in use.
                squad.tell(battle_replay.mission(), battle, event);
            }
            let Some(sentence) = sentence else { return };
            // Of a run of steps, only the last is told.
            let this_move = match *event {
                Event::Moved { unit, gait, .. } if gait != Gait::Leap => Some((moment, unit, gait)),
                _ => None,
            };
            lines.pop_if(|_| this_move.is_some() && this_move == last_move);
            lines.push(passage(&sentence));
            last_move = this_move;
        });
    }
    lines
}

/// Whether an event names a cell, and the squad sees both that and who is there.
fn is_in_plain_sight(mission: &Mission, battle: &Battle, event: &Event) -> bool {
    let sees = |cell: Cell| {
        let view = observe(mission, battle, Side::Squad);
        view.units.iter().any(|unit| unit.side() == Side::Squad && unit.is_awake() && view.sees(unit, cell))
    };
    let is_ours = |id| battle.unit(id).is_some_and(|unit| unit.side() == Side::Squad);
    let is_seen = |id| battle.unit(id).is_some_and(|unit| unit.is_seen_by(Side::Squad));
    match *event {
        Event::Moved { unit, to, .. } => is_ours(unit) || sees(to),
        Event::Used { unit, at, .. } => is_ours(unit) || is_seen(unit) && sees(at),
        Event::Appeared(ref unit) => unit.side() == Side::Squad || sees(unit.at),
        _ => false,
    }
}

/// The squad's own sentence, with an id after each name that it knows.
fn with_ids(mut seen: Sentence, all: &Sentence) -> Sentence {
    for ((tone, text), (_, full)) in seen.iter_mut().zip(all) {
        if matches!(tone, Tone::Name(_)) && full.starts_with(text.as_str()) {
            text.clone_from(full);
        }
    }
    seen
}
