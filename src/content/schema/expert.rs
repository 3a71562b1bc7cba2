use serde::Deserialize;

use super::{Curve, Term};

/// `expert.ron`: how hard the expert looks ahead, and what it makes of what it finds. Worth is in points.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Expert", deny_unknown_fields)]
pub struct ExpertRules {
    pub search: Search,
    /// Picks the one use to try of each ability that the brain does not want.
    pub other_uses: Vec<Term>,
    pub investigator: InvestigatorWorth,
    pub monster: MonsterWorth,
    pub mission: MissionWorth,
    /// Without it, the expert travels as the skilled squad does.
    pub travel: Option<TravelWorth>,
    pub town: TownSearch,
    pub review: ReviewSearch,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// The imagined commands that one decision may take.
    pub nodes: i32,
    /// How many of a brain's best actions are tried, and how many of its best moves.
    pub actions: i32,
    pub moves: i32,
    /// An order must beat the brain's own choice by this much.
    pub habit: i32,
    /// How far a remembered monster is guessed to have gone.
    pub drift: i32,
    /// How many rounds an order is played out for.
    pub rounds: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InvestigatorWorth {
    /// At 0 HP it is down. One who is dead or mad is worth nothing.
    pub hp: Curve,
    pub sanity: Curve,
    pub has_broken: i32,
    pub captive: i32,
    pub empty_clip: i32,
    /// For each use that is left of an ability with charges.
    pub charge: i32,
    /// By the steps to the nearest other who stands.
    pub apart: Curve,
}

/// What the squad gains by being rid of one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterWorth {
    pub hp: Curve,
    /// For each point of HP and sanity that it can take in a turn.
    pub might: i32,
    /// For one that dies with its summoner.
    pub bound_percent: i32,
    /// More, for the whole HP of the one whom the squad came to slay.
    pub quarry: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionWorth {
    pub victory: i32,
    /// For each of the objective's places that has been reached.
    pub reached: i32,
    /// By the rounds left: for each investigator's step towards the goal, and more for the foremost's.
    pub step: Curve,
    pub lead: Curve,
}

/// What the expert makes of a hunt's choices.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TravelWorth {
    /// How often a fight or a gamble is played out.
    pub samples: i32,
    /// The price of ten dread, by the percentage of the limit that it would stand at on reaching the prey.
    pub dread: Curve,
    pub clue: i32,
    /// A lasting status, for the squad or against the prey.
    pub boon: i32,
    /// Of a hundred dollars.
    pub spoils: i32,
    /// More for each use that is left of an ability with charges, since a fight is still to come.
    pub charge: i32,
    /// For each HP of the prey's.
    pub prey_hp: i32,
    /// For a point of interest, and against a pack, of which there are only signs.
    pub site: i32,
    pub pack: i32,
    /// For a prey that is cut off.
    pub cut_off: i32,
    /// These two make it play worse, to measure what the choices are worth.
    #[serde(default)]
    pub branch: BranchPolicy,
    #[serde(default)]
    pub ignores_sites: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum BranchPolicy {
    #[default]
    Weighed,
    Shorter,
    Longer,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownSearch {
    /// How often each case is played out.
    pub missions: i32,
    /// How often a mission is played out with each upgrade, purchase or answer to a dilemma.
    #[serde(default)]
    pub trials: i32,
    /// How much of what those show is added to the steward's price.
    #[serde(default)]
    pub trust_percent: i32,
    /// Only what the steward prices within this much of the best is tried.
    #[serde(default)]
    pub doubt: i32,
    /// For how many rounds the fight in hand is played on with each gift of a bargain, `trials` times.
    #[serde(default)]
    pub bargain_rounds: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReviewSearch {
    /// How often the mission is played out from the start of each turn.
    pub playouts: i32,
    /// The points that stand for the whole of the squad's chance. An order is blamed for no more than it could be seen to lose.
    pub certainty: i32,
}
