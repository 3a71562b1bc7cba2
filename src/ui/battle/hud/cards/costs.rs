//! The cost of the turn, in words.

use crate::analysis::{Loss, TurnCost};
use crate::rules::Observation;
use crate::ui::battle::wording::{hurt_in_words, loss_in_words};
use crate::ui::gfx::palette::{GOLD, HURT, MUTED, OMEN, TEXT};
use crate::ui::widgets::{Card, Row};

const GUESS: &str = "This is a guess: the dice can fall too many ways, or a monster's choice hangs on unseen ground.";

/// If the turn ended now.
pub fn cost(view: &Observation, cost: &TurnCost) -> Card {
    let mut rows = vec![Row::Title("The cost of the turn".to_owned(), GOLD, String::new())];
    for loss in cost.losses.iter().filter(|loss| is_told(loss)) {
        let Some(unit) = view.unit(loss.unit) else { continue };
        let colour = if loss.fates.is_empty() { TEXT } else { HURT };
        rows.push(Row::Text(format!("{}: {}.", view.kind(unit).name, loss_in_words(loss)), colour));
    }
    rows.extend(cost.is_guess.then(|| Row::Text(GUESS.to_owned(), OMEN)));
    let scope = "It counts all that you know of, up to your next order. A monster out of sight may add to it.";
    rows.push(Row::Text(scope.to_owned(), MUTED));
    Card(rows)
}

/// The whole squad's cost now, beside its cost after an order. There are none if the order changes nothing.
pub fn comparison(now: &TurnCost, after: &TurnCost) -> Vec<Row> {
    if (now.total, &now.losses) == (after.total, &after.losses) {
        return Vec::new();
    }
    let words = |cost: &TurnCost| hurt_in_words(cost.total) + if cost.is_guess { "?" } else { "" };
    vec![Row::Pair("Cost now".to_owned(), words(now), MUTED), Row::Pair("After this".to_owned(), words(after), OMEN)]
}

/// For an investigator's own card.
pub fn own(loss: &Loss) -> Option<Row> {
    let text = format!("If the turn ends now: {}.", loss_in_words(loss));
    is_told(loss).then(|| Row::Noted("threat".to_owned(), text, OMEN))
}

fn is_told(loss: &Loss) -> bool {
    !loss.hurt.is_nothing() || !loss.fates.is_empty()
}
