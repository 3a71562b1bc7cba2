use serde::Deserialize;

use super::{Archetype, HazardKind, Status};
use crate::content::{Ap, Hp, Ref, Round, Sanity};
use crate::grid::Terrain;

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
    /// Makes it an area that runs from the user through the target.
    pub shape: Option<Shape>,
    /// Rounds between marking its area and landing on whoever is there.
    #[serde(default)]
    pub delay: Round,
    #[serde(default)]
    pub affects: Affects,
    /// Makes its harm a shot, which rolls to hit.
    pub aim: Option<Aim>,
    pub effects: Vec<Effect>,
}

fn yes() -> bool {
    true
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Shape {
    Line,
    Cone,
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
        /// Whether the creature dies with its summoner.
        #[serde(default = "yes")]
        bound: bool,
    },
    Status(Ref<Status>, Round),
    Hazard(Ref<HazardKind>, Round),
    Reload,
    /// Fires the user's gun at the first foe to move within this range.
    Overwatch(i32),
    OpenDoor,
    CloseDoor,
    /// Applies these to the user, once.
    OnUser(Vec<Effect>),
    /// Applies these only to those whom the harm before it hit.
    OnHit(Vec<Effect>),
    /// Applies these only to those who have the status.
    OnStatus(Ref<Status>, Vec<Effect>),
    /// Adds to the AP left, or takes from it.
    Ap(i32),
    /// The user rushes along the line to the cell beside the target.
    Dash,
    /// The user appears on the target cell.
    Teleport,
    /// The user changes places with the target.
    Swap,
    Cure(Ref<Status>),
    /// The target fights for the user's side for this many turns.
    Enthral(Round),
    /// Changes the floor and water in the area.
    Ground(Surface),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Surface {
    Floor,
    Water,
    Cover,
    Pit,
}

impl Surface {
    pub fn terrain(self) -> Terrain {
        match self {
            Self::Floor => Terrain::Floor,
            Self::Water => Terrain::Water,
            Self::Cover => Terrain::Cover,
            Self::Pit => Terrain::Pit,
        }
    }
}

impl Ability {
    pub fn is_spell(&self) -> bool {
        self.sanity > Sanity::ZERO
    }

    pub fn has_area(&self) -> bool {
        self.radius.is_some() || self.shape.is_some()
    }

    /// Whether it can hurt another's body or mind, or turn it.
    pub fn is_attack(&self) -> bool {
        self.effects.iter().any(Effect::is_attack)
    }

    /// Only such an ability can be used by a captive.
    pub fn is_struggle(&self) -> bool {
        self.has_effect(|effect| matches!(effect, Effect::Struggle))
    }

    /// Those inside other effects count too.
    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        fn search(effects: &[Effect], test: &impl Fn(&Effect) -> bool) -> bool {
            effects.iter().any(|effect| match effect {
                Effect::OnUser(inner) | Effect::OnHit(inner) | Effect::OnStatus(_, inner) => search(inner, test),
                _ => test(effect),
            })
        }
        search(&self.effects, &test)
    }
}

impl Effect {
    fn is_attack(&self) -> bool {
        match self {
            Self::Harm(_)
            | Self::Dread(_)
            | Self::Push(_)
            | Self::Hold { .. }
            | Self::Hazard(..)
            | Self::Enthral(_) => true,
            Self::OnHit(inner) | Self::OnStatus(_, inner) => inner.iter().any(Self::is_attack),
            Self::Heal(_)
            | Self::Soothe(_)
            | Self::Raise(_)
            | Self::Pull
            | Self::Release
            | Self::Struggle
            | Self::Summon { .. }
            | Self::Status(..)
            | Self::Reload
            | Self::Overwatch(_)
            | Self::OpenDoor
            | Self::CloseDoor
            | Self::OnUser(_)
            | Self::Ap(_)
            | Self::Dash
            | Self::Teleport
            | Self::Swap
            | Self::Ground(_)
            | Self::Cure(_) => false,
        }
    }
}
