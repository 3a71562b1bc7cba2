use serde::Deserialize;

use super::{Ability, Mode, Routine};
use crate::content::{Ap, Hp, Ref, Sanity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Squad,
    Monsters,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Squad, Self::Monsters];

    pub fn other(self) -> Self {
        if self == Self::Squad { Self::Monsters } else { Self::Squad }
    }
}

/// A kind of monster or investigator.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archetype {
    pub name: String,
    /// Set by the folder that the file is in.
    #[serde(skip)]
    pub side: Side,
    /// Its habit, as the player is told it.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub counter: String,
    /// The archetype's own id if left out.
    pub figure: Option<String>,
    /// Drawn half as large again. It changes only the picture.
    #[serde(default)]
    pub large: bool,
    pub hp: Hp,
    pub sanity: Option<Sanity>,
    pub ap: Ap,
    #[serde(default = "usual_sight")]
    pub sight: i32,
    #[serde(default)]
    pub clip: i32,
    /// Small things die in pits.
    #[serde(default)]
    pub small: bool,
    pub hide: Option<Hide>,
    /// Only blasphemous abilities harm it, and nothing moves it.
    #[serde(default)]
    pub unearthly: bool,
    #[serde(default)]
    pub movement: Movement,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub abilities: Vec<Ref<Ability>>,
    /// The first mode whose `when` holds is used.
    #[serde(default)]
    pub brain: Vec<Mode>,
    /// Tried in turn when a foe lays a hazard under it, once a round.
    #[serde(default)]
    pub reactions: Vec<Ref<Routine>>,
    /// How its brain gets it through a door. Without one, it does the least that it must.
    pub door_routine: Option<Ref<Routine>>,
}

fn usual_sight() -> i32 {
    8
}

/// Takes `blocks` off each shot from more than `beyond` steps away.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hide {
    pub beyond: i32,
    pub blocks: Hp,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Movement {
    pub swims: bool,
    pub leap: Option<Leap>,
    pub doors: Doors,
    /// Smashes its way through low cover.
    pub crushes: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leap {
    pub ap: Ap,
    pub range: i32,
}

/// What a unit does about a door in its way. `Unlocks` and `Smashes` open unlocked doors too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Doors {
    Never,
    #[default]
    Opens,
    Unlocks,
    Smashes,
}
