//! What `benches/chances.rs` counts: stated chances beside what then happens.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::chance::Playouts;
use crate::ai::Skill;
use crate::content::{Content, Side, Sources};
use crate::dice::Seed;
use crate::game::Game;
use crate::journal::{Journal, Setup};
use crate::replay::Replay;
use crate::rules::{Decider, Mission};

/// How often the skilled squad plays on from each position, with real dice of other seeds.
const SEQUELS: u64 = 4;

/// For every second turn of this many games: the chance that a review states, and whether each sequel was won. The
/// games take turns between the wharf and the chapel, and between a skilled, a careless, an expert and a naive squad.
#[must_use]
pub fn stated_chances(games: u64, data: Option<&Path>) -> Option<Vec<(i32, bool)>> {
    let mut sources = Sources::built_in();
    data.map(|folder| sources.add_mod(folder)).transpose().ok()?;
    let content = Arc::new(Content::load(sources).ok()?);
    let of_game = |seed: u64| {
        let scene = content.scenes.find(["wharf", "chapel"][seed as usize % 2])?;
        let setup = Setup::new(Mission::new(content.clone(), scene), Seed(seed));
        let replay = Replay::new(Journal::parse(&play(setup.clone(), seed / 2)).ok()?).ok()?;
        let replay = replay.mission(1).ok()?;
        let (mut found, mut round) = (Vec::new(), 0);
        for moment in 0..replay.steps() {
            let battle = replay.at(moment);
            if battle.decider() == Decider::Squad && battle.turn.round.0 > round + 1 {
                round = battle.turn.round.0;
                let chance = Playouts { replay, has_secrets: false }.chance(moment);
                for sequel in 1..=SEQUELS {
                    let mut game =
                        Game::starting_at(Setup { seed: Seed(seed + sequel * games), ..setup.clone() }, battle.clone());
                    while game.advance().is_some() {}
                    found.push((chance, game.battle().turn.ending?.winner() == Side::Squad));
                }
            }
        }
        Some(found)
    };
    Some((0..games).into_par_iter().map(of_game).collect::<Option<Vec<_>>>()?.concat())
}

/// Gives the recording. The careless squad takes some legal order or other in place of every sixth of its own.
fn play(setup: Setup, number: u64) -> String {
    let squads = [(Skill::Skilled, false), (Skill::Skilled, true), (Skill::Expert, false), (Skill::Naive, false)];
    let (skill, is_careless) = squads[number as usize % squads.len()];
    let mut game = Game::recorded(Setup { skills: [skill, Skill::Skilled], ..setup });
    for step in number as usize.. {
        if is_careless && step % 6 == 0 && game.battle().decider() == Decider::Squad {
            let mut orders = game.view(Side::Squad).legal_commands();
            drop(game.order(orders.swap_remove(step * 7_919 % orders.len())));
        } else if game.advance().is_none() {
            break;
        }
    }
    game.take_lines()
}
