//! What can be started from the title screen.

use std::sync::Arc;

use crate::chronicle::ChronicleSetup;
use crate::content::{Content, Difficulty, Id, Objective, Scene};
use crate::dice::Seed;
use crate::game::HuntSetup;
use crate::grid::Grid;
use crate::journal::Setup;
use crate::replay::Mode;
use crate::rules::Mission;
use crate::ui::screen::Next;

pub struct StartOption {
    pub name: String,
    pub text: String,
    /// A chronicle has none of its own.
    pub grid: Option<Grid>,
    source: Source,
}

enum Source {
    Scene(Id<Scene>),
    /// A generator or a map to hunt on.
    Ground(String),
    Chronicle,
    Weekly,
}

impl StartOption {
    pub fn all(content: &Content, mode: Mode) -> Vec<Self> {
        let of =
            |name: &str, text: &str, grid, source| Self { name: name.to_owned(), text: text.to_owned(), grid, source };
        let scene =
            |(id, scene): (Id<Scene>, &Scene)| of(&scene.name, &scene.text, Some(scene.grid), Source::Scene(id));
        let (grounds, battles): (Vec<_>, Vec<_>) =
            content.scenes.iter().filter(|(_, scene)| scene.listed).partition(|(_, scene)| content.is_hunt_map(scene));
        let (mut battles, tutorials): (Vec<_>, Vec<_>) =
            battles.into_iter().partition(|(_, scene)| scene.lessons.is_empty());
        match mode {
            Mode::Chronicle => {
                let whole = "Seven nights to keep something asleep. It takes an hour or two, and is saved as you go.";
                let weekly =
                    "Everyone has the same seed until Monday. Finish it, and trade files with friends for the ladder.";
                let chronicles = [
                    of("A new chronicle", whole, None, Source::Chronicle),
                    of("This week's", weekly, None, Source::Weekly),
                ];
                chronicles
                    .into_iter()
                    .filter(|_| content.chronicle_rules.is_some())
                    .chain(tutorials.into_iter().map(scene))
                    .collect()
            }
            Mode::Battle => {
                // The fullest fights first.
                battles.sort_by_key(|(_, scene)| {
                    (!matches!(scene.objective, Objective::Slay(_)), scene.grid != Grid::Hex)
                });
                battles.into_iter().filter(|&(id, _)| !content.is_finale(id)).map(scene).collect()
            }
            Mode::Hunt => {
                let generated = content
                    .generators
                    .iter()
                    .map(|(id, it)| (&it.name, &it.text, it.grid, content.generators.name(id)));
                let hand_made =
                    grounds.into_iter().map(|(id, it)| (&it.name, &it.text, it.grid, content.scenes.name(id)));
                generated
                    .chain(hand_made)
                    .map(|(name, text, grid, id)| of(name, text, Some(grid), Source::Ground(id.to_owned())))
                    .collect()
            }
        }
    }

    /// The id of its scene, if it has one.
    pub fn scene<'a>(&'a self, content: &'a Content) -> Option<&'a str> {
        match &self.source {
            Source::Scene(id) => Some(content.scenes.name(*id)),
            Source::Ground(id) => content.scenes.find(id).map(|_| id.as_str()),
            Source::Chronicle | Source::Weekly => None,
        }
    }

    /// The week's chronicle is the same for everyone.
    pub fn has_tiers(&self) -> bool {
        matches!(self.source, Source::Chronicle)
    }

    /// The seed that it has whatever is typed.
    pub fn own_seed(&self) -> Option<Seed> {
        matches!(self.source, Source::Weekly).then(Seed::of_this_week)
    }

    pub fn begin(
        &self,
        content: Arc<Content>,
        grid: Option<Grid>,
        (difficulty, tier): (Difficulty, usize),
        seed: Seed,
    ) -> Next {
        match &self.source {
            Source::Scene(scene) => {
                let mission = Mission::new(content, *scene);
                Next::Battle(Setup::new(mission.played_on(grid, difficulty), seed))
            }
            Source::Ground(map) => HuntSetup { content, map: Some(map.clone()), grid, difficulty }.setup(seed).into(),
            Source::Chronicle | Source::Weekly => match ChronicleSetup::new(content, self.own_seed().unwrap_or(seed)) {
                Ok(mut setup) => {
                    (setup.grid, setup.difficulty) = (grid, difficulty);
                    setup.tier = if self.has_tiers() { tier } else { 0 };
                    Next::Chronicle(setup)
                }
                Err(error) => Next::Trouble(error.to_string()),
            },
        }
    }
}
