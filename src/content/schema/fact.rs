use serde::Deserialize;

use super::Status;
use crate::content::Ref;

/// A whole number that a brain can read. `docs/data.md` defines each.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum Fact {
    Round,
    RoundsLeft,
    Hp,
    HpPercent,
    Sanity,
    SanityPercent,
    Ammo,
    AmmoPercent,
    Ap,
    IsCaptive,
    Holding,
    Has(Ref<Status>),
    Known(Who),
    Most(Box<Fact>),
    Least(Box<Fact>),

    MoveAp,
    Progress,
    InCover,
    InWater,
    InDoorway,
    NearestFoeDistance,
    Distance(Who),
    Count(Who, i32),
    InSight(Who, i32),
    Watchers,
    Flankers,
    Danger,
    MindDanger,
    Openness(i32),
    HazardHere,
    HazardOnPath,
    OverwatchOnPath,

    TargetHp,
    TargetHpPercent,
    TargetHpRank,
    TargetSanity,
    TargetSanityPercent,
    TargetSanityRank,
    TargetThreat,
    TargetDanger,
    TargetIs(Who),
    TargetHas(Ref<Status>),
    CountNearTarget(Who, i32),

    TargetDistance,

    FoesAffected,
    AlliesAffected,
    HitChance,
    Damage,
    FriendlyDamage,
    Kills,
    Healing,
    SanityDrained,
    SanityRestored,
    SanitySpent,
    MindsBroken,
    CaptivesFreed,
    ApLeft,
}

/// Units, as the actor's side knows them. The actor is never among them, and only `Downed` holds the downed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum Who {
    Foes,
    FreeFoes,
    Captives,
    Captors,
    Allies,
    Downed,
    Minions,
    Master,
    Tagged(String),
}

/// What a fact depends on, which says where it may be used and how often it must be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Actor,
    Cell,
    Target,
    CellAndTarget,
    Forecast,
}

impl Fact {
    pub fn level(&self) -> Level {
        #[allow(clippy::enum_glob_use, reason = "the table is the point")]
        use Fact::*;
        match self {
            Round | RoundsLeft | Hp | HpPercent | Sanity | SanityPercent | Ammo | AmmoPercent | Ap | IsCaptive
            | Holding | Has(_) | Known(_) | Most(_) | Least(_) => Level::Actor,
            MoveAp | Progress | InCover | InWater | InDoorway | NearestFoeDistance | Distance(_) | Count(..)
            | InSight(..) | Watchers | Flankers | Danger | MindDanger | Openness(_) | HazardHere | HazardOnPath
            | OverwatchOnPath => Level::Cell,
            TargetHp | TargetHpPercent | TargetHpRank | TargetSanity | TargetSanityPercent | TargetSanityRank
            | TargetThreat | TargetDanger | TargetIs(_) | TargetHas(_) | CountNearTarget(..) => Level::Target,
            TargetDistance => Level::CellAndTarget,
            FoesAffected | AlliesAffected | HitChance | Damage | FriendlyDamage | Kills | Healing | SanityDrained
            | SanityRestored | SanitySpent | MindsBroken | CaptivesFreed | ApLeft => Level::Forecast,
        }
    }
}
