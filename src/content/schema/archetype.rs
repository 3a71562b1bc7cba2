use serde::{Deserialize, Serialize};

use super::{Ability, Mode, Routine, Status, Trigger};
use crate::content::{Ap, Hp, Ref, Sanity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// A kind of monster or investigator, with all that it inherits. `load::inheritance` has its written form.
#[derive(Clone, Debug)]
pub struct Archetype {
    pub name: String,
    /// Set by the folder that the file is in.
    pub side: Side,
    /// Its habit, as the player is told it.
    pub text: String,
    pub counter: String,
    /// The archetype's own id if left out.
    pub figure: Option<String>,
    /// Drawn larger, as far as its neighbours leave room. It changes only the picture.
    pub large: bool,
    pub hp: Hp,
    pub sanity: Option<Sanity>,
    pub ap: Ap,
    pub sight: i32,
    pub clip: i32,
    /// Small things die in pits.
    pub small: bool,
    pub hide: Option<Hide>,
    /// Only blasphemous abilities harm it, and nothing moves it.
    pub unearthly: bool,
    pub movement: Movement,
    pub tags: Vec<String>,
    pub abilities: Vec<Ref<Ability>>,
    /// It is born with these.
    pub statuses: Vec<Ref<Status>>,
    pub triggers: Vec<Trigger>,
    /// The first mode whose `when` holds is used.
    pub brain: Vec<Mode>,
    /// Tried in turn when a foe lays a hazard under it, once a round.
    pub reactions: Vec<Ref<Routine>>,
    /// How its brain gets it through a door. Without one, it does the least that it must.
    pub door_routine: Option<Ref<Routine>>,
}

impl Archetype {
    /// A keg or an idol has none.
    pub fn has_turns(&self) -> bool {
        self.ap > Ap::ZERO
    }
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
