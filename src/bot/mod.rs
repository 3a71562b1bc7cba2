//! Another program in the player's place: one line of JSON out whenever the squad decides, and one line back.

mod answer;
mod hunt;
mod position;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead};

use serde_json::{Value, json};

use self::answer::read_answer;
use self::position::Describer;
use crate::content::Side;
use crate::game::Game;
use crate::rules::Decider;

/// Plays until the game or the input ends. `say` writes a line to the bot, and `keep` takes the journal's new lines.
pub fn serve(
    game: &mut Game,
    input: &mut impl BufRead,
    mut say: impl FnMut(&Value) -> io::Result<()>,
    mut keep: impl FnMut(&str) -> io::Result<()>,
) -> io::Result<()> {
    let mut describer = Describer::new(game.setup());
    loop {
        while game.battle().decider() != Decider::Squad && game.advance().is_some() {}
        keep(&game.take_lines())?;
        let view = game.view(Side::Squad);
        if let Some(ending) = view.turn.ending {
            return say(&describer.result(&view, ending));
        }
        let orders = view.legal_commands();
        say(&describer.position(&view, &orders))?;
        loop {
            let Some(answer) = read_answer(input, orders.len())? else { return Ok(()) };
            let mut obey = |index: usize| game.order(orders[index].clone());
            match answer.and_then(|index| obey(index).map_err(|refusal| refusal.to_string())) {
                Ok(_) => break,
                Err(cause) => say(&json!({"error": cause}))?,
            }
        }
    }
}
