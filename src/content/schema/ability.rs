use serde::Deserialize;

use super::{Archetype, HazardKind, Status};
use crate::content::{Ap, Hp, Ref, Round, Sanity};

/// A cost, a shape and a list of primitive effects.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// The ability's own id if left out.
    pub icon: Option<String>,
    pub ap: Ap,
    /// Anything that costs sanity is a spell.
    #[serde(default)]
    pub sanity: Sanity,
    #[serde(default)]
    pub ammo: i32,
    /// Rounds until it can be used again: 1 is once a turn.
    #[serde(default)]
    pub cooldown: Round,
    /// Uses in a mission.
    pub charges: Option<i32>,
    #[serde(default)]
    pub ends_turn: bool,
    /// Harms the unearthly, and nothing else.
    #[serde(default)]
    pub blasphemous: bool,
    /// Foes within this many steps learn where the user stands.
    #[serde(default)]
    pub noise: i32,
    pub target: Targets,
    #[serde(default = "adjacent")]
    pub range: i32,
    /// Makes it an area around the target, stopped by walls.
    pub radius: Option<i32>,
    #[serde(default)]
    pub affects: Affects,
    /// Makes its harm a shot, which rolls to hit.
    pub aim: Option<Aim>,
    pub effects: Vec<Effect>,
}

fn adjacent() -> i32 {
    1
}

/// What an ability is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Targets {
    User,
    Foe,
    /// Another standing unit of the user's side.
    Ally,
    /// An ally or the user.
    Friend,
    /// A foe or an ally.
    Anyone,
    DownedAlly,
    /// Any walkable cell.
    Cell,
    FreeCell,
    Door,
}

/// Whom an area touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Affects {
    #[default]
    Foes,
    /// The user's side, the user too.
    Friends,
    Everyone,
}

/// The odds of a shot, in percent.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    pub chance: i32,
    /// Each step past this range costs `falloff`.
    pub within: i32,
    pub falloff: i32,
    /// What a miss still does to a target in the open.
    #[serde(default)]
    pub graze: Hp,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    Harm(Hp),
    /// An assault on the mind.
    Dread(Sanity),
    Heal(Hp),
    Soothe(Sanity),
    /// Helps up the downed, with this much HP.
    Raise(Hp),
    /// Shoves away from the user, by this many cells.
    Push(i32),
    /// Pulls along the line to the cell next to the user.
    Pull,
    /// Takes the target captive. It loses `dread` each round, and gets free after `grip` struggles, or once its
    /// captor has taken `breaks_at` harm.
    Hold {
        grip: i32,
        dread: Sanity,
        breaks_at: Hp,
    },
    /// Frees a captive.
    Release,
    /// Loosens the user's own bonds. Only an ability with this effect can be used by a captive.
    Struggle,
    /// Calls whichever of `kinds` the user has fewest of, while it has fewer than `cap` in all.
    Summon {
        kinds: Vec<Ref<Archetype>>,
        cap: i32,
    },
    Status(Ref<Status>, Round),
    Hazard(Ref<HazardKind>, Round),
    Reload,
    /// Fires the user's gun at the first foe to move within this range.
    Overwatch(i32),
    OpenDoor,
    CloseDoor,
}

impl Ability {
    pub fn is_spell(&self) -> bool {
        self.sanity > Sanity::ZERO
    }

    /// Whether it can hurt a body or a mind.
    pub fn is_attack(&self) -> bool {
        self.effects.iter().any(|effect| {
            matches!(
                effect,
                Effect::Harm(_) | Effect::Dread(_) | Effect::Push(_) | Effect::Hold { .. } | Effect::Hazard(..)
            )
        })
    }
}
