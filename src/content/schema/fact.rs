use serde::Deserialize;

use super::{Ability, Status};
use crate::content::Ref;

/// A whole number that a brain can read. Distances are steps on an empty board, and 99 if there is nobody.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum Fact {
    Round,
    /// Until the scene's deadline, and 99 if it has none.
    RoundsLeft,
    /// How many places the objective still sends the squad to.
    Errands,
    Hp,
    HpPercent,
    Sanity,
    SanityPercent,
    Ammo,
    AmmoPercent,
    Ap,
    /// Rounds until the ability is ready again.
    Cooldown(Ref<Ability>),
    IsCaptive,
    /// 1 while it has a captive.
    Holding,
    Has(Ref<Status>),
    /// How many its side knows of.
    Known(Who),
    /// The highest value of a fact about a target, over the known foes.
    Most(Box<Fact>),
    Least(Box<Fact>),

    MoveAp,
    /// Steps gained in the mode's approach.
    Progress,
    /// 1 if low cover shields the cell from the nearest foe.
    InCover,
    InWater,
    /// 1 in a door, or in a gap one cell wide.
    InDoorway,
    NearestFoeDistance,
    Distance(Who),
    /// How many are within a radius.
    Count(Who, i32),
    /// How many are within a radius, with no wall between.
    InSight(Who, i32),
    /// Foes that see the cell.
    Watchers,
    /// Foes that see the cell with no cover between.
    Flankers,
    /// Tenths of a hit point that the known foes could take here in their next turn, all together.
    Danger,
    /// Sanity that the known foes could take here in their next turn, all together.
    MindDanger,
    /// Cells in sight within a radius.
    Openness(i32),
    /// HP plus sanity that the cell's hazard takes.
    HazardHere,
    /// The same, summed over the walk to the cell.
    HazardOnPath,
    /// Foes whose overwatch covers part of the walk.
    OverwatchOnPath,
    /// Tenths of a hit point that delayed attacks will take here.
    Incoming,

    TargetHp,
    TargetHpPercent,
    /// How many standing units of its side have less.
    TargetHpRank,
    /// Turns that a downed target has left to live.
    TargetBleeding,
    TargetSanity,
    TargetSanityPercent,
    /// How many standing units of its side have less.
    TargetSanityRank,
    /// The most HP plus sanity that it can take in a turn, wherever it is.
    TargetThreat,
    /// Tenths of HP plus sanity that it could take in its next turn from the actor's side, as that stands now.
    TargetDanger,
    TargetIs(Who),
    TargetHas(Ref<Status>),
    /// HP plus sanity that the hazard on its cell takes.
    TargetHazard,
    /// How many are within a radius of the target, which is not counted itself.
    CountNearTarget(Who, i32),

    TargetDistance,

    FoesAffected,
    AlliesAffected,
    /// In percent.
    HitChance,
    /// Tenths of a hit point that foes can expect to lose, with no overkill.
    Damage,
    /// Tenths of HP plus sanity that its own side can expect to lose.
    FriendlyDamage,
    /// Expected kills, in percent: 100 is one certain kill.
    Kills,
    Healing,
    SanityDrained,
    SanityRestored,
    SanitySpent,
    MindsBroken,
    CaptivesFreed,
    /// After the walk and the ability.
    ApLeft,
}

/// Units, as the actor's side knows them. The actor is never among them, and only `Downed` holds the downed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum Who {
    Foes,
    /// Foes that are not captive.
    FreeFoes,
    Captives,
    Captors,
    Allies,
    /// Free allies that can still act this turn.
    ReadyAllies,
    Downed,
    Minions,
    Master,
    /// The monster that the scene's objective is to slay.
    Prey,
    Tagged(String),
    /// The cell where the actor first stood.
    Home,
    /// The next cell of its patrol, or with none its home.
    Waypoint,
}

/// What a fact depends on, which says where it may be used and how often it must be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FactScope {
    Actor,
    Cell,
    Target,
    CellAndTarget,
    Forecast,
}

impl Fact {
    pub fn who(&self) -> Option<&Who> {
        match self {
            Self::Known(who)
            | Self::Distance(who)
            | Self::Count(who, _)
            | Self::InSight(who, _)
            | Self::TargetIs(who)
            | Self::CountNearTarget(who, _) => Some(who),
            _ => None,
        }
    }

    /// Whether only a brain can read it, since it is about a route, a forecast or what a foe might do.
    pub fn needs_planning(&self) -> bool {
        match self {
            Self::Most(inner) | Self::Least(inner) => inner.needs_planning(),
            Self::MoveAp
            | Self::Progress
            | Self::Danger
            | Self::MindDanger
            | Self::HazardOnPath
            | Self::OverwatchOnPath
            | Self::Incoming
            | Self::TargetThreat
            | Self::TargetDanger => true,
            _ => self.scope() == FactScope::Forecast,
        }
    }

    #[inline]
    pub fn scope(&self) -> FactScope {
        #[allow(clippy::enum_glob_use, reason = "the table is the point")]
        use Fact::*;
        match self {
            Round | RoundsLeft | Errands | Hp | HpPercent | Sanity | SanityPercent | Ammo | AmmoPercent | Ap
            | Cooldown(_) | IsCaptive | Holding | Has(_) | Known(_) | Most(_) | Least(_) => FactScope::Actor,
            MoveAp | Progress | InCover | InWater | InDoorway | NearestFoeDistance | Distance(_) | Count(..)
            | InSight(..) | Watchers | Flankers | Danger | MindDanger | Openness(_) | HazardHere | HazardOnPath
            | OverwatchOnPath | Incoming => FactScope::Cell,
            TargetHp | TargetHpPercent | TargetHpRank | TargetBleeding | TargetSanity | TargetSanityPercent
            | TargetSanityRank | TargetThreat | TargetDanger | TargetIs(_) | TargetHas(_) | TargetHazard
            | CountNearTarget(..) => FactScope::Target,
            TargetDistance => FactScope::CellAndTarget,
            FoesAffected | AlliesAffected | HitChance | Damage | FriendlyDamage | Kills | Healing | SanityDrained
            | SanityRestored | SanitySpent | MindsBroken | CaptivesFreed | ApLeft => FactScope::Forecast,
        }
    }
}
