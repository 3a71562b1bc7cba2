//! Sets up the games that pictures are taken of.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use crate::chronicle::{Chronicle, ChronicleSetup};
use crate::content::{Content, Difficulty, Round, Side};
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game, HuntSetup};
use crate::grid::{Cell, Grid};
use crate::journal::{Recording, Setup};
use crate::rules::{Decider, Hazard, Mission, Observation};
use crate::ui::battle::BattleScreen;
use crate::ui::bestiary::BestiaryScreen;
use crate::ui::chronicle::ChronicleScreen;
use crate::ui::lab::LabScreen;
use crate::ui::saves::{BattleSession, Saver};
use crate::ui::screen::Screen;
use crate::workshop::DataLayers;

pub struct ShotGames {
    pub content: Arc<Content>,
    pub layers: DataLayers,
    pub seed: Seed,
    pub grid: Option<Grid>,
}

const MOST_CHRONICLES: u64 = 40;
const MOST_HUNTS: u64 = 20;

type Made = anyhow::Result<Box<dyn Screen>>;

impl ShotGames {
    /// A scene, or else a hunt on the map of that name.
    pub(super) fn setup(&self, name: &str, seed: Seed) -> anyhow::Result<Setup> {
        let content = self.content.clone();
        let Some(scene) = content.scenes.find(name) else {
            return HuntSetup { content, map: Some(name.to_owned()), grid: self.grid, difficulty: Difficulty::Normal }
                .setup(seed);
        };
        Ok(Setup::new(Mission::new(content, scene).played_on(self.grid, Difficulty::Normal), seed))
    }

    pub(super) fn battle(&self, name: &str, until: fn(&Observation) -> bool) -> Made {
        played(self.setup(name, self.seed)?, until)
    }

    /// The first hunt, from this seed on, in which `until` comes to hold. With none, the last of them at its end.
    pub(super) fn hunt(&self, until: fn(&Observation) -> bool) -> Made {
        let hunts =
            HuntSetup { content: self.content.clone(), map: None, grid: self.grid, difficulty: Difficulty::Normal };
        let mut setup = hunts.setup(self.seed)?;
        for later in 1..MOST_HUNTS {
            let mut game = Game::new(setup.clone());
            let is_there = |game: &Game| {
                matches!(game.battle().decider(), Decider::Squad | Decider::Over(_)) && until(&game.view(Side::Squad))
            };
            while !is_there(&game) && game.advance().is_some() {}
            if is_there(&game) {
                break;
            }
            setup = hunts.setup(Seed(self.seed.0.wrapping_add(later)))?;
        }
        played(setup, until)
    }

    /// From the text of a scene that is only for pictures.
    pub(super) fn staged(&self, scene: &str, grid: Grid) -> anyhow::Result<Setup> {
        let mut sources = self.content.sources.clone();
        sources.insert("scenes/staged.ron", "the screens", scene.to_owned());
        let content = Arc::new(Content::load(sources)?);
        let scene = content.scenes.find("staged").context("the scene is missing")?;
        Ok(Setup::new(Mission { grid, ..Mission::new(content, scene) }, self.seed))
    }

    pub(super) fn first_mission(&self) -> Made {
        let mut session = ChronicleSession::new(ChronicleSetup::new(self.content.clone(), self.seed)?);
        while session.advance().is_some() {}
        let game = session.start_mission()?.into();
        Ok(Box::new(BattleScreen::new(BattleSession { game, past: None, saver: Saver::never() }).within(session)))
    }

    /// The computer plays chronicles until a bargain is on offer.
    pub(super) fn bargain(&self) -> Made {
        for seed in (0..MOST_CHRONICLES).map(|later| Seed(self.seed.0.wrapping_add(later))) {
            let mut session = ChronicleSession::new(ChronicleSetup::new(self.content.clone(), seed)?);
            while session.advance().is_some() {}
            let mut game = session.start_mission()?;
            while game.battle().turn.round <= self.content.tuning.round_limit && game.advance().is_some() {
                if game.view(Side::Squad).open_bargain().is_some() {
                    return Ok(Box::new(BattleScreen::new(BattleSession {
                        game: game.into(),
                        past: None,
                        saver: Saver::never(),
                    })));
                }
            }
        }
        anyhow::bail!("no bargain was offered on {MOST_CHRONICLES} first nights")
    }

    /// Twelve units in a crush.
    pub(super) fn crowd(&self, grid: Grid) -> Made {
        let setup = self.staged(include_str!("../../../assets/screens/crowd.ron"), grid)?;
        let content = setup.mission.content.clone();
        // A scene cannot begin with hazards, so two cells of each kind are laid here.
        let mut battle = Game::new(setup.clone()).battle().clone();
        let until = battle.turn.moment().after(Round(3));
        for ((kind, hazard), cells) in content.hazards.iter().zip([[(4, 5), (6, 4)], [(10, 5), (11, 5)]]) {
            for at in cells.map(Cell::from) {
                let (harm, dread) = (hazard.harm, hazard.dread);
                Hazard::put(&mut battle.hazards, Hazard { kind, at, harm, dread, until, owner: None, laid_by: None });
            }
        }
        let game = Game::starting_at(setup, battle).into();
        Ok(Box::new(BattleScreen::new(BattleSession { game, past: None, saver: Saver::never() })))
    }

    /// The computer plays a chronicle until `until` holds in town, trying further seeds if it ends before that.
    pub(super) fn chronicle(&self, until: fn(&ChronicleSetup, &Chronicle) -> bool) -> Made {
        for seed in (0..MOST_CHRONICLES).map(|later| Seed(self.seed.0.wrapping_add(later))) {
            let mut setup = ChronicleSetup::new(self.content.clone(), seed)?;
            setup.grid = self.grid;
            let (mut session, mut saver) = (ChronicleSession::new(setup), Saver::never());
            while !until(session.setup(), session.chronicle()) && session.chronicle().ending().is_none() {
                while session.advance().is_some() {}
                let mut game = session.start_mission()?;
                while game.battle().turn.round <= self.content.tuning.round_limit && game.advance().is_some() {
                    saver.note_monsters(&game.view(Side::Squad));
                }
                session.finish_mission(&mut game).context("a mission does not end")?;
            }
            if until(session.setup(), session.chronicle()) {
                return Ok(Box::new(ChronicleScreen::new(session, saver)));
            }
        }
        anyhow::bail!("none of {MOST_CHRONICLES} chronicles came to that")
    }

    /// With the monsters of one battle met.
    pub(super) fn bestiary(&self, scene: &str) -> Made {
        let (mut game, mut saver) = (Game::new(self.setup(scene, self.seed)?), Saver::never());
        while game.battle().turn.round <= self.content.tuning.round_limit && game.advance().is_some() {
            saver.note_monsters(&game.view(Side::Squad));
        }
        Ok(Box::new(BestiaryScreen::new(self.content.clone(), saver.known_monsters().clone())))
    }

    pub(super) fn lab(&self, scene: &str) -> Made {
        Ok(Box::new(LabScreen::open(self.layers.clone(), Path::new(scene), self.grid, self.seed, Difficulty::Normal)?))
    }
}

/// The computer plays both sides until `until` holds when the squad is to decide, or the game ends.
pub fn played(setup: Setup, until: fn(&Observation) -> bool) -> Made {
    let mut game = Game::recorded(setup);
    let is_there = |game: &Game| game.battle().decider() == Decider::Squad && until(&game.view(Side::Squad));
    while !is_there(&game) && game.advance().is_some() {}
    let past = Some(Recording::parse(&game.take_lines())?.into());
    Ok(Box::new(BattleScreen::new(BattleSession { game: game.into(), past, saver: Saver::never() })))
}
