//! A choice that the town puts to the squad.

use serde::Deserialize;

use super::{Archetype, Case, Sleeper, Status};
use crate::content::{Awakening, Dollars, Ref};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dilemma {
    pub name: String,
    /// Here and in its choices, `{name}` stands for whoever it is about.
    pub text: String,
    pub icon: Option<String>,
    /// It is about someone of whom all these are true. Without it, it is about the whole squad.
    pub about: Option<Vec<Trait>>,
    #[serde(default)]
    pub when: Vec<Circumstance>,
    #[serde(default = "one")]
    pub weight: usize,
    pub choices: Vec<DilemmaChoice>,
}

fn one() -> usize {
    1
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Choice", deny_unknown_fields)]
pub struct DilemmaChoice {
    pub label: String,
    pub told: String,
    #[serde(default)]
    pub results: Vec<Consequence>,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Trait {
    Kind(Ref<Archetype>),
    /// A quirk, gift, upgrade, spell, scar or relic.
    Has(Ref<Status>),
    /// At least this many marks.
    Marked(i32),
    /// Nobody who serves has more marks.
    MostMarked,
    Scarred,
    Carrying,
    Bonded,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Circumstance {
    /// From the first to the last.
    Nights(i32, i32),
    Against(Ref<Sleeper>),
    /// The Awakening is at least this high.
    Risen(Awakening),
    /// It has been left or lost, and not closed since.
    Neglected(Ref<Case>),
    Closed(Ref<Case>),
    /// Someone has died.
    Bereaved,
    /// This choice was made, counted from 1.
    Chose(Ref<Dilemma>, usize),
    /// The finale's last stage is next. Such a dilemma always comes, if it fits.
    LastFight,
}

/// Those about a person fall on whoever the dilemma is about, or else on everyone.
#[derive(Clone, Debug, Deserialize)]
pub enum Consequence {
    Pay(Dollars),
    Earn(Dollars),
    Awakening(i32),
    /// A piece of the Sleeper's lore.
    Lore,
    /// One that the squad does not own.
    Relic,
    /// It joins the finale.
    Monster(Ref<Archetype>),
    /// For the whole party, in the next mission.
    Boon(Ref<Status>),
    Hp(i32),
    Sanity(i32),
    Marks(i32),
    Experience(i32),
    /// For good.
    Gain(Ref<Status>),
    Scar(Ref<Status>),
    /// Removes the oldest scar.
    Cure,
    LoseRelic,
    /// For the monster that must be slain, in the next mission.
    Quarry(Ref<Status>),
    /// Whoever it is about gives their life.
    Dies,
}

impl Dilemma {
    pub fn is_for_the_last_fight(&self) -> bool {
        self.when.iter().any(|it| matches!(it, Circumstance::LastFight))
    }
}

impl DilemmaChoice {
    pub fn takes_a_life(&self) -> bool {
        self.results.iter().any(|it| matches!(it, Consequence::Dies))
    }

    pub fn price(&self) -> Dollars {
        let paid = |result: &Consequence| if let Consequence::Pay(sum) = result { sum.0 } else { 0 };
        Dollars(self.results.iter().map(paid).sum())
    }
}
