//! A whole recording, a deed or a move to a line, with cells and ids.

use super::story::words;
use super::{Narrator, Passage, Sentence, Tone, Witness, opening};
use crate::game::{Part, Reel};
use crate::rules::{Event, Gait};

pub fn minutes(reel: &Reel) -> Vec<Passage> {
    let mut lines = Vec::new();
    let passage = |sentence: &Sentence| Passage { is_heading: sentence[0].0 == Tone::Heading, text: words(sentence) };
    for part in &reel.parts {
        let take = match part {
            Part::Field(take) => take,
            Part::Town(stay) => {
                lines.extend(stay.told().iter().map(|(_, sentence)| passage(sentence)));
                continue;
            }
        };
        lines.push(Passage { is_heading: true, text: opening(take.mission(), take.start()) });
        let (mut narrator, mut last_move) = (Narrator::new(Witness::Chronicler), None);
        take.each_event(|moment, battle, event| {
            let Some(sentence) = narrator.tell(take.mission(), battle, event) else { return };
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
