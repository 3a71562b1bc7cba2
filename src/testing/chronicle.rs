//! The short chronicle in `tests/data/chronicle`: two nights, two stages, and a squad of three out of four.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::frozen;
use crate::chronicle::ChronicleSetup;
use crate::content::{Content, Sources};
use crate::dice::Seed;
use crate::game::ChronicleSession;
use crate::grid::Grid;
use crate::rules::Decider;

pub fn chronicle_sources() -> Sources {
    let mut sources = frozen();
    sources.add_mod(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/chronicle")).unwrap();
    sources
}

fn setup_of(content: &Arc<Content>, grid: Option<Grid>, seed: u64) -> ChronicleSetup {
    let mut setup = ChronicleSetup::new(content.clone(), Seed(seed)).unwrap();
    setup.grid = grid;
    setup
}

pub fn test_chronicle(grid: impl Into<Option<Grid>>, seed: u64) -> ChronicleSetup {
    static CONTENT: LazyLock<Arc<Content>> =
        LazyLock::new(|| Arc::new(Content::load(chronicle_sources()).unwrap_or_else(|problems| panic!("{problems}"))));
    setup_of(&CONTENT, grid.into(), seed)
}

/// That with `tests/data/campaign` on top: three nights, two Sleepers, people, relapses, dilemmas and tiers.
pub fn campaign_sources() -> Sources {
    let mut sources = chronicle_sources();
    sources.add_mod(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/campaign")).unwrap();
    sources
}

pub fn test_campaign(grid: impl Into<Option<Grid>>, seed: u64) -> ChronicleSetup {
    static CONTENT: LazyLock<Arc<Content>> =
        LazyLock::new(|| Arc::new(Content::load(campaign_sources()).unwrap_or_else(|problems| panic!("{problems}"))));
    setup_of(&CONTENT, grid.into(), seed)
}

/// Plays to the end, and gives the journal. With `as_player`, the computer's choices are given as a player's orders.
pub fn play_through(setup: ChronicleSetup, as_player: bool) -> String {
    let mut session = ChronicleSession::recorded(setup);
    while session.chronicle().ending().is_none() {
        while session.chronicle().open_case().is_none() {
            let order = session.setup().choose_order(session.chronicle());
            if as_player { session.order(order).ok() } else { session.advance() }.unwrap();
        }
        let mut game = session.start_mission().unwrap();
        while game.battle().turn.ending.is_none() {
            if as_player && game.battle().decider() == Decider::Squad {
                let command = game.advice();
                game.order(command).unwrap();
            } else {
                game.advance();
            }
        }
        session.finish_mission(&mut game).unwrap();
    }
    session.take_lines()
}
