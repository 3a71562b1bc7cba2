//! The words for each fact that a brain can read.

use crate::content::{Fact, FactScope, Who};
use crate::rules::Observation;

/// How a fact's value stands against its value in the other options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rank {
    Least,
    Low,
    High,
    Most,
}

#[derive(PartialEq, Eq)]
pub(super) enum Clause {
    /// It follows "who".
    OfTarget(String),
    /// It follows "because".
    Cause(String),
}

pub(super) fn group(who: &Who) -> &'static str {
    match who {
        Who::Foes | Who::FreeFoes => "its foes",
        Who::Captives => "the captives",
        Who::Captors => "the captors",
        Who::Allies | Who::ReadyAllies | Who::Tagged(_) => "its allies",
        Who::Downed => "the fallen",
        Who::Minions => "its creatures",
        Who::Master => "its master",
        Who::Prey => "the prey",
        Who::Home => "its post",
        Who::Waypoint => "the next point of its patrol",
    }
}

/// For the facts that need no value to be told.
pub(super) fn superlative(fact: &Fact, rank: Rank) -> Option<Clause> {
    let by = |words: [&'static str; 4]| words[rank as usize];
    let amount = by(["the least", "little", "much", "the most"]);
    Some(match fact {
        Fact::TargetHp | Fact::TargetHpRank => Clause::OfTarget(format!("has {amount} HP")),
        Fact::TargetSanity | Fact::TargetSanityRank => Clause::OfTarget(format!("has {amount} sanity")),
        Fact::TargetHpPercent => {
            of_target(by(["is the worst hurt", "is badly hurt", "is little hurt", "is the least hurt"]))
        }
        Fact::TargetSanityPercent => {
            of_target(by(["is the most shaken", "is badly shaken", "is little shaken", "is the least shaken"]))
        }
        Fact::TargetThreat | Fact::TargetDanger => {
            of_target(by(["is the least dangerous", "is less dangerous", "is dangerous", "is the most dangerous"]))
        }
        Fact::TargetDistance => of_target(by(["is the nearest", "is near", "is far off", "is the farthest off"])),
        Fact::TargetBleeding => of_target(by(["is the nearest to death", "is near death", "can wait", "can wait"])),
        Fact::CountNearTarget(..) => {
            of_target(by(["stands most alone", "stands apart", "is in a crowd", "is in the thickest crowd"]))
        }
        Fact::MoveAp if rank == Rank::Least => of_target("is the quickest to reach"),
        Fact::MoveAp | Fact::ApLeft => {
            let is_short = matches!(rank, Rank::Least | Rank::Low) == (*fact == Fact::MoveAp);
            Clause::Cause(format!("the way there is {}", if is_short { "short" } else { "long" }))
        }
        Fact::HitChance => Clause::Cause(format!("the odds are {}", by(["the worst", "poor", "good", "the best"]))),
        Fact::Damage => Clause::Cause(format!("that does {amount} harm")),
        Fact::SanityDrained => Clause::Cause(format!("that takes {amount} sanity")),
        _ => return None,
    })
}

fn of_target(words: &str) -> Clause {
    Clause::OfTarget(words.to_owned())
}

/// `None` for a fact about the actor alone, which is the same whatever it chooses.
pub(super) fn clause(view: &Observation, fact: &Fact, value: i32, rank: Rank) -> Option<Clause> {
    let is_low = matches!(rank, Rank::Least | Rank::Low);
    let either = |low: &str, high: &str| (if is_low { low } else { high }).to_owned();
    let cause = match fact {
        Fact::TargetHas(status) => {
            let name = &view.content().statuses[status.id].name;
            return Some(Clause::OfTarget(format!("is {}{name}", either("not ", ""))));
        }
        Fact::TargetIs(who) => return Some(Clause::OfTarget(format!("is {}among {}", either("not ", ""), group(who)))),
        Fact::TargetHazard => return Some(of_target(&either("is on safe ground", "stands in a hazard"))),
        Fact::Kills if value >= 100 => "that is sure to be a killing blow".to_owned(),
        Fact::Kills => either("that kills nobody", "that may be a killing blow"),
        Fact::MindsBroken => either("that breaks no mind", "that breaks a mind"),
        Fact::CaptivesFreed => either("that frees nobody", "that frees a captive"),
        Fact::FoesAffected => format!("that catches {value} of its foes"),
        Fact::AlliesAffected => format!("that takes in {value} of its allies"),
        Fact::FriendlyDamage => either("that spares its own side", "that hurts its own side"),
        Fact::Healing => format!("that heals {value} HP"),
        Fact::SanityRestored => format!("that restores {value} sanity"),
        Fact::SanitySpent => either("that costs little sanity", "that spends sanity"),
        Fact::Progress => either("that keeps it back", "that brings it closer"),
        Fact::InCover => either("it is in the open there", "it has cover there"),
        Fact::InWater => either("it is on dry ground there", "it is in water there"),
        Fact::InDoorway => either("it is clear of a doorway there", "it holds a doorway there"),
        Fact::NearestFoeDistance => either("it is close to a foe there", "it keeps its distance there"),
        Fact::Distance(who) => format!("it is {} {} there", either("nearer to", "farther from"), group(who)),
        Fact::Count(who, _) => format!("{} of {} are near there", either("fewer", "more"), group(who)),
        Fact::InSight(who, _) => format!("it sees {} of {} from there", either("fewer", "more"), group(who)),
        Fact::Watchers if value == 0 => "it is out of sight there".to_owned(),
        Fact::Watchers => either("fewer foes see it there", "more foes see it there"),
        Fact::Flankers => either("fewer foes have a clear shot there", "more foes have a clear shot there"),
        Fact::Danger | Fact::MindDanger => either("it is safer there", "it draws fire there"),
        Fact::Openness(_) => either("it is closed in there", "it has a wide view there"),
        Fact::HazardHere | Fact::HazardOnPath => either("that keeps it out of a hazard", "it likes a hazard"),
        Fact::OverwatchOnPath => either("that avoids overwatch", "that draws overwatch"),
        Fact::Incoming => either("that takes it off marked ground", "it likes marked ground"),
        _ => {
            let clause = superlative(fact, rank);
            debug_assert!(clause.is_some() || fact.scope() == FactScope::Actor, "{fact:?} has no words");
            return clause;
        }
    };
    Some(Clause::Cause(cause))
}
