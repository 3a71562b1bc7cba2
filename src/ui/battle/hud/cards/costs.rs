//! The cost of the turn, in words.

use crate::analysis::{Loss, TurnCost};
use crate::rules::Observation;
use crate::ui::battle::wording::{loss_in_words, short_amount, with_odds};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MUTED, OMEN, TEXT};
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

/// What an order changes in the whole squad's cost: the amounts, and who is spared a fate or meets one.
pub fn comparison(view: &Observation, now: &TurnCost, after: &TurnCost) -> Vec<Row> {
    let (mut rows, doubt) = (Vec::new(), if after.is_guess { "?" } else { "" });
    let amounts = [(now.total.hp, after.total.hp, "HP"), (now.total.sanity, after.total.sanity, "sanity")];
    for (was, span, noun) in amounts.into_iter().filter(|(was, span, _)| was != span) {
        let colour = if span.least + span.most < was.least + was.most { GOOD } else { HURT };
        let text = format!("{} → {} {noun}{doubt}", short_amount(was), short_amount(span));
        rows.push(Row::Pair("Turn's cost".to_owned(), text, colour));
    }
    for (was, loss) in
        now.losses.iter().zip(&after.losses).filter(|(was, loss)| was.fates.first() != loss.fates.first())
    {
        let Some(unit) = view.unit(loss.unit) else { continue };
        let (text, colour) = match (was.fates.first(), loss.fates.first()) {
            (_, Some(&(fate, odds))) => (with_odds(fate.word(), odds, loss.is_guess), HURT),
            (Some((fate, _)), None) => (format!("not {}{doubt}", fate.word()), GOOD),
            (None, None) => continue,
        };
        rows.push(Row::Pair(view.kind(unit).name.clone(), text, colour));
    }
    rows
}

/// For an investigator's own card.
pub fn own(loss: &Loss) -> Option<Row> {
    let text = format!("If the turn ends now: {}.", loss_in_words(loss));
    is_told(loss).then(|| Row::Noted("threat".to_owned(), text, OMEN))
}

fn is_told(loss: &Loss) -> bool {
    !loss.hurt.is_nothing() || !loss.fates.is_empty()
}
