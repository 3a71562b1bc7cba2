//! A hunt: its rules, its prey and its points of interest.

use serde::Deserialize;

use super::{Ability, Archetype, Span, Status};
use crate::content::{Dread, Hp, Ref, Round, Sanity};
use crate::grid::Cell;

/// `hunt.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Hunt", deny_unknown_fields)]
pub struct HuntRules {
    /// In marching order.
    pub squad: Vec<Ref<Archetype>>,
    pub prey: Vec<Prey>,
    /// How many cells the trail stays broken for after a door or water.
    pub gap: i32,
    pub dread: DreadRates,
    pub stages: Vec<DreadThreshold>,
    pub senses: Senses,
    /// What the downed get up with when a fight ends.
    pub revive: Hp,
    pub worth: Worth,
    /// Statuses whose kits every investigator carries on a hunt.
    #[serde(default)]
    pub gear: Vec<Ref<Status>>,
    /// Without it, turns begin as soon as any monster is sighted.
    pub stealth: Option<Stealth>,
    /// Without it, one unforked trail leads to a prey that waits in its lair.
    pub chase: Option<ChaseRules>,
}

/// The squad travels on while monsters sleep.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stealth {
    /// No noise wakes a monster from farther than this.
    pub hearing: i32,
    /// The longest way round a pack that the squad finds by itself.
    pub way_round: i32,
    /// What an ambushed pack bears in its first turn.
    pub ambushed: Ref<Status>,
}

/// The trail forks, and the prey is met before its lair.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChaseRules {
    /// Where the prey is met, in percent of the way to its lair.
    pub haunt: Span,
    /// It is heard from this many steps behind it.
    pub earshot: i32,
    pub forks: ForkRules,
    /// Prey is cut off unless it can run this far, or out of the squad's chart.
    pub run: i32,
    /// What cutting it off brings.
    pub cut_off: Vec<Outcome>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForkRules {
    /// How many a level tries for, and the most that it takes.
    pub count: Span,
    /// The steps of a branch.
    pub steps: Span,
    /// Somewhere the two branches are this many steps apart.
    pub apart: i32,
    /// An investigator with this much sight reads more in the signs.
    pub sharp_sight: i32,
    /// One is drawn for each fork of a level.
    pub trades: Vec<Trade>,
    /// One is dealt to each branch, those of a flight too.
    #[serde(default)]
    pub passages: Vec<Passage>,
}

/// What a branch leads through, and what that does to a squad that goes by it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passage {
    pub name: String,
    /// Told as it is crossed.
    #[serde(default)]
    pub text: String,
    pub outcomes: Vec<Outcome>,
}

/// What lies along each branch of a fork.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trade {
    pub shorter: Vec<Feature>,
    pub longer: Vec<Feature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Feature {
    Pack,
    Prize,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prey {
    pub kind: Ref<Archetype>,
    pub reward: i32,
    /// Found in this order.
    pub clues: Vec<Clue>,
    /// The picture of its prints. Without one it leaves splashes.
    pub prints: Option<String>,
    /// Told as it is glimpsed, as it is heard, and as it is met.
    #[serde(default)]
    pub glimpsed: String,
    #[serde(default)]
    pub heard: String,
    #[serde(default)]
    pub met: String,
    /// Without it, the prey dies where it is met.
    pub flight: Option<Flight>,
}

/// How a wounded prey runs for its lair.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    /// It breaks away at this percentage of its HP.
    pub at_percent: i32,
    /// It regains 1 HP for each this much dread.
    pub mends_every: Dread,
    /// What it bears once it has turned, which its brain can read.
    pub turns: Ref<Status>,
    /// Told as it flees, and as it turns.
    #[serde(default)]
    pub fled: String,
    #[serde(default)]
    pub turned: String,
    /// Its trail misses this many cells at a time.
    #[serde(default)]
    pub skips: i32,
    /// It floods the floor this far around its lair.
    #[serde(default)]
    pub floods: i32,
    /// It leaves these asleep on its trail.
    #[serde(default)]
    pub leaves: Vec<Ref<Archetype>>,
    /// The most forks in its trail.
    #[serde(default)]
    pub forks: i32,
    #[serde(default)]
    pub outcomes: Vec<Outcome>,
}

impl Flight {
    /// The HP at which a prey with this many in all breaks away.
    pub fn threshold(&self, max: Hp) -> Hp {
        Hp(max.0 * self.at_percent / 100)
    }
}

/// A weakness, which the prey bears from the moment that it is learnt.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clue {
    pub text: String,
    pub status: Ref<Status>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DreadRates {
    pub trail_step: Dread,
    pub step: Dread,
    pub round: Dread,
    /// A hunt's limit is this, and `limit_per_step` for each step of its trail.
    pub limit: Dread,
    pub limit_per_step: Dread,
}

/// What dread brings as it reaches a share of its limit.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Stage", deny_unknown_fields)]
pub struct DreadThreshold {
    pub percent: i32,
    pub text: String,
    pub outcomes: Vec<Outcome>,
}

/// Distances are in steps on an empty board.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Senses {
    /// An unaware monster notices anyone this near and in sight.
    pub notice: i32,
    /// One that wakes rouses others this near.
    pub call: i32,
    /// A fight goes on while an aware monster is this near.
    pub near: i32,
    /// Rounds for which monsters search, with nobody in sight, before they give up.
    pub patience: Round,
}

/// What the computer's squad thinks one of each thing is worth.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Worth {
    pub hp: i32,
    pub sanity: i32,
    pub dread: i32,
    pub charge: i32,
    pub clue: i32,
    pub boon: i32,
    pub monster: i32,
    /// Of a hundred dollars.
    pub spoils: i32,
}

/// A point of interest.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub name: String,
    pub text: String,
    /// The site's own id if left out.
    pub figure: Option<String>,
    pub lies: Lies,
    /// Placed before any that is not.
    #[serde(default)]
    pub always: bool,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Lies {
    OnTrail,
    OffTrail,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub label: String,
    /// Told once it is chosen.
    #[serde(default)]
    pub text: String,
    pub outcomes: Vec<Outcome>,
}

/// Whatever touches an investigator touches all who stand. None takes the last point of a body or a mind.
#[derive(Clone, Debug, Deserialize)]
pub enum Outcome {
    Heal(Hp),
    Harm(Hp),
    Soothe(Sanity),
    Shock(Sanity),
    /// Every ability's charges come back.
    Restock,
    /// Everyone loses the charges that are left of this ability.
    Exhaust(Ref<Ability>),
    /// A status for the rest of the hunt.
    Boon(Ref<Status>),
    Clue,
    /// Takes HP from the prey, wherever it is, though never the last.
    Wound(Hp),
    /// A status for the prey, for the rest of the hunt.
    Snare(Ref<Status>),
    /// The same, but the status is to its good.
    Strengthen(Ref<Status>),
    /// Charts this many more cells of the trail.
    Reveal(i32),
    Spoils(i32),
    Alarm(Dread),
    Calm(Dread),
    /// Monsters appear close by, and act first.
    Ambush(Vec<Ref<Archetype>>),
    /// Monsters appear out of sight, knowing where the squad stands.
    Pursuit(Vec<Ref<Archetype>>),
    /// Happens this many times in a hundred.
    Chance(i32, Box<Outcome>),
    Defeat,
}

/// What makes a scene a whole hunt. `ichor hunt` writes it for each level.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Chase", deny_unknown_fields)]
pub struct HuntLayout {
    /// The generator or map that it was made from.
    #[serde(default)]
    pub origin: String,
    /// Its unbroken stretches, in order, without the branches of its forks.
    pub trail: Vec<Vec<Cell>>,
    #[serde(default)]
    pub forks: Vec<Fork>,
    #[serde(default)]
    pub sites: Vec<(Ref<Site>, Cell)>,
    pub dread_limit: Dread,
    /// Where the prey goes once it has been glimpsed.
    pub haunt: Option<Cell>,
    /// Where it flees to. Without one it never does.
    pub lair: Option<Cell>,
    #[serde(default)]
    pub gear: Vec<Ref<Status>>,
    /// Whether the squad travels on while monsters sleep.
    #[serde(default)]
    pub stealth: bool,
}

/// A place where prints lead two ways, which meet again.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fork {
    /// How many of the trail's stretches come before it.
    pub after: usize,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// Every step between the fork and the meeting.
    pub cells: Vec<Cell>,
    /// The stretches of those that hold prints.
    pub trail: Vec<Vec<Cell>>,
}

impl HuntLayout {
    pub fn dread_at(&self, threshold: &DreadThreshold) -> Dread {
        Dread((i64::from(self.dread_limit.0) * i64::from(threshold.percent) / 100) as i32)
    }
}
