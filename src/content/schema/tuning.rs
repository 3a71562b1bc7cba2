use serde::{Deserialize, Serialize};

use super::{Ability, Mode, Status};
use crate::content::{Ap, Hp, Ref, Round, Sanity};

/// `rules.ron`: the numbers that belong to no one unit or ability.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
pub struct Tuning {
    /// Where a simulated battle is given up as unfinished.
    pub round_limit: Round,
    pub water_ap: Ap,
    /// What water lays on whoever enters it or starts a turn in it, and for how long.
    pub water_status: Option<(Ref<Status>, Round)>,
    pub open_ap: Ap,
    pub unlock_ap: Ap,
    pub smash_ap: Ap,
    /// Points off the odds of a shot across low cover.
    pub cover: i32,
    pub crash_harm: Hp,
    pub pit_harm: Hp,
    pub bleed_rounds: Round,
    pub rout_rounds: Round,
    /// Added to each assault on a Touched mind.
    pub touched_dread: Sanity,
    /// Added to the harm, healing and hazards of a Touched caster's spells.
    pub touched_power: i32,
    /// What every investigator can do, listed or not.
    pub common_abilities: Vec<Ref<Ability>>,
    /// Modes that every investigator tries before any brain.
    pub instincts: Vec<Mode>,
    pub story: Handicap,
    pub hard: Handicap,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handicap {
    pub monster_hp_percent: i32,
    /// Monsters also pick among options this many points below their best.
    pub slack: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Story,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    /// As it is typed, and as the ladder keeps it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Story => "story",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

impl Tuning {
    pub fn handicap(&self, difficulty: Difficulty) -> Handicap {
        match difficulty {
            Difficulty::Story => self.story,
            Difficulty::Normal => Handicap { monster_hp_percent: 100, slack: 0 },
            Difficulty::Hard => self.hard,
        }
    }
}
