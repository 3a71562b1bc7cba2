//! The short chronicle in `tests/data/chronicle`: two nights, two stages, and a squad of three out of four.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::frozen;
use crate::chronicle::Premise;
use crate::content::{Content, Sources};
use crate::dice::Seed;
use crate::game::Campaign;
use crate::grid::Grid;
use crate::rules::Decider;

pub fn saga_sources() -> Sources {
    let mut sources = frozen();
    sources.add_mod(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/chronicle")).unwrap();
    sources
}

pub fn saga(grid: impl Into<Option<Grid>>, seed: u64) -> Premise {
    static CONTENT: LazyLock<Arc<Content>> =
        LazyLock::new(|| Arc::new(Content::load(saga_sources()).unwrap_or_else(|problems| panic!("{problems}"))));
    let mut premise = Premise::new(CONTENT.clone(), Seed(seed)).unwrap();
    premise.grid = grid.into();
    premise
}

/// Plays to the end, and gives the journal. With `as_player`, the computer's choices are given as a player's orders.
pub fn play_through(premise: Premise, as_player: bool) -> String {
    let mut campaign = Campaign::recorded(premise);
    while campaign.chronicle().close().is_none() {
        while campaign.chronicle().deal().is_none() {
            let order = campaign.premise().counsel(campaign.chronicle());
            if as_player { campaign.order(order).ok() } else { campaign.advance() }.unwrap();
        }
        let mut game = campaign.sortie().unwrap();
        while game.battle().turn.ending.is_none() {
            if as_player && game.battle().decider() == Decider::Squad {
                let command = game.advice();
                game.order(command).unwrap();
            } else {
                game.advance();
            }
        }
        campaign.come_home(&mut game).unwrap();
    }
    campaign.take_lines()
}
