//! The campaign: its nights, its cases and who takes part. Percentages are whole numbers.

use serde::Deserialize;

use super::{Archetype, Difficulty, Scene, SleeperRules, Span, Status, Twist};
use crate::content::{Awakening, Dollars, Hp, Ref, Sanity};

/// `chronicle.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Chronicle", deny_unknown_fields)]
pub struct ChronicleRules {
    pub name: String,
    pub prologue: String,
    pub victory: String,
    pub defeat: String,
    /// How many go out, and how many a chronicle begins with.
    pub squad: usize,
    pub funds: Dollars,
    pub nights: Vec<Night>,
    /// A night's cases each get a different one of these, the mildest first.
    pub stakes: Vec<Stake>,
    pub awakening: Stirrings,
    /// Its stages, which are never offered on a night.
    pub finale: Vec<Ref<Case>>,
    pub recovery: Recovery,
    pub town: Town,
    pub experience: Experience,
    pub score: Scoring,
    pub story: Terms,
    pub hard: Terms,
    pub steward: TownAiValues,
    pub sleepers: Option<SleeperRules>,
    pub people: Option<People>,
    pub relapse: Option<RelapseRules>,
    /// How likely a dilemma is, on each night after the first.
    #[serde(default)]
    pub dilemma_percent: i32,
    /// Each adds its rule to those before it.
    #[serde(default)]
    pub tiers: Vec<Tier>,
    /// Shown on a player's first night.
    #[serde(default)]
    pub lessons: Vec<TownLesson>,
    /// Each of a case's champions bears a different one of these.
    #[serde(default)]
    pub champions: Vec<Ref<Status>>,
}

/// Gives investigators names, quirks, bonds and grief.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct People {
    pub surnames: Vec<String>,
    /// How often two must help each other up, or set each other free, to form a bond.
    pub saves: usize,
    /// Each pair gets one of these, for the missions that both go out on.
    pub bonds: Vec<Ref<Status>>,
    /// What a death costs everyone else, and their status in the next mission.
    pub grief: Sanity,
    pub mourning: Ref<Status>,
    /// The scar of one whose bond is broken.
    pub bereft: Ref<Status>,
}

/// How a case that was left or lost comes back.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelapseRules {
    /// This many nights later, or as soon after as its turn comes.
    pub after: usize,
    /// Added to the price of leaving it again.
    pub awakening: Awakening,
    pub twist: Twist,
}

/// What is different about a case that has come back.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relapse {
    pub text: String,
    #[serde(default)]
    pub twist: Twist,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub text: String,
    #[serde(default)]
    pub twist: Twist,
    /// What the chronicle begins with, and what each investigator does.
    #[serde(default)]
    pub awakening: Awakening,
    #[serde(default)]
    pub marks: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
pub struct TownLesson {
    pub title: String,
    pub text: String,
    pub at: TownPart,
}

/// What a lesson points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum TownPart {
    Cases,
    Terms,
    Awakening,
    Roster,
    Funds,
}

/// How the computer's squad answers a bargain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Policy {
    #[default]
    Choose,
    Always,
    Never,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub text: String,
    pub cases: usize,
    /// What a case's monsters may cost. The finale has the last night's.
    pub budget: i32,
    /// How much of its HP a hunt's prey has left.
    pub prey_percent: i32,
    /// How many more champions each of its cases has.
    #[serde(default)]
    pub champions: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stake {
    pub name: String,
    pub budget_percent: i32,
    pub pay_percent: i32,
    /// Whether the case also yields a relic.
    #[serde(default)]
    pub relic: bool,
    /// Whether it yields lore.
    #[serde(default)]
    pub lore: bool,
    /// More experience, for winning it.
    #[serde(default)]
    pub experience: i32,
    /// For its band.
    #[serde(default)]
    pub monsters: Vec<Ref<Status>>,
    #[serde(default)]
    pub champions: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stirrings {
    /// The chronicle is lost on reaching this.
    pub limit: Awakening,
    pub stirrings: Vec<Stirring>,
}

/// What the Awakening does to the finale once it has come this far.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stirring {
    pub at: Awakening,
    pub text: String,
    #[serde(default)]
    pub squad: Vec<Ref<Status>>,
    /// For the monsters that each stage keeps.
    #[serde(default)]
    pub masters: Vec<Ref<Status>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    /// For those who went out.
    pub rest: (Hp, Sanity),
    /// For those who stayed in.
    pub bed: (Hp, Sanity),
    /// Between the finale's stages.
    pub breather: (Hp, Sanity),
    /// Whoever comes home with no more than this share of their HP gets one of `wounds` for a scar.
    pub grave_percent: i32,
    pub wounds: Vec<Ref<Status>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Town {
    /// Prices: of a point of each, and of treating a scar.
    pub hp: Dollars,
    pub sanity: Dollars,
    pub scar: Dollars,
    /// How many are for sale each night.
    pub relics: usize,
    pub spells: usize,
    /// How many spells one investigator can learn.
    pub learnt: usize,
    /// The price of making the whole squad well. With one, nobody is healed by the point.
    pub rest: Option<Dollars>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Experience {
    pub won: i32,
    pub lost: i32,
    /// For a night at home, and for each night before a recruit joined.
    pub idle: i32,
    /// What levels 1, 2 and so on take.
    pub levels: Vec<i32>,
    /// How many upgrades a level offers, from all that it has opened. Without it, two of that very level.
    pub draft: Option<usize>,
}

/// Points for one of each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    /// Times its stake, counted from 1.
    pub case: i32,
    pub stage: i32,
    pub monster: i32,
    pub survivor: i32,
    pub unscarred: i32,
    /// A point of the Awakening that was held back.
    pub margin: i32,
    /// Ten dollars left.
    pub savings: i32,
    pub victory: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub budget_percent: i32,
    pub pay_percent: i32,
    /// Added to each case's.
    #[serde(default)]
    pub champions: i32,
}

/// What the computer's squad would pay for one of each, between nights.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename = "Prudence", deny_unknown_fields)]
pub struct TownAiValues {
    pub hp: Dollars,
    pub sanity: Dollars,
    pub scar: Dollars,
    /// Someone to fill the squad.
    pub recruit: Dollars,
    /// Someone to spare.
    pub reserve: Dollars,
    pub awakening: Dollars,
    /// Being spared a point of a case's budget.
    pub danger: Dollars,
    /// How far its tastes differ from one seed to another.
    pub whim_percent: i32,
    /// How far short of its limit it means to keep the Awakening.
    pub margin: Option<Awakening>,
    /// Being spared a mark.
    #[serde(default)]
    pub mark: Dollars,
    #[serde(default)]
    pub lore: Dollars,
    /// A point of one investigator's experience.
    #[serde(default)]
    pub experience: Dollars,
    #[serde(default)]
    pub bargains: Policy,
    /// It takes any case, so that the stakes can be compared.
    #[serde(default)]
    pub blind: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    pub text: String,
    /// Told once it is won.
    #[serde(default)]
    pub closed: String,
    /// On the town's picture, which is 1280 by 720.
    pub place: (i32, i32),
    pub mission: Venue,
    /// The first and last night on which it can be offered.
    pub nights: Option<Span>,
    /// Its share of the night's budget. In a hunt, each pack has this much.
    pub budget_percent: i32,
    #[serde(default)]
    pub champions: i32,
    /// Monsters that are likelier here.
    #[serde(default)]
    pub favours: Vec<Ref<Archetype>>,
    /// The scene's own monsters of these kinds stay, as does one that must be slain. The rest give up their places.
    #[serde(default)]
    pub keeps: Vec<Ref<Archetype>>,
    #[serde(default)]
    pub pay: Dollars,
    #[serde(default)]
    pub neglect: Neglect,
    pub relapse: Option<Relapse>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Venue {
    Scene(Ref<Scene>),
    /// `map` is a generator or a scene.
    Hunt {
        map: String,
        prey: Ref<Archetype>,
    },
}

/// What comes of a case that is left alone, or lost.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Neglect {
    pub text: String,
    pub awakening: Awakening,
    /// It joins the finale.
    pub monster: Option<Ref<Archetype>>,
}

/// An investigator who takes part in chronicles.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recruit {
    pub kind: Ref<Archetype>,
    pub text: String,
    pub price: Dollars,
    pub epilogue: Epilogue,
    /// Given names, of which the seed picks one.
    #[serde(default)]
    pub names: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Epilogue {
    pub whole: String,
    pub scarred: String,
    pub dead: String,
    pub mad: String,
    /// For one who lived to see the chronicle lost.
    pub outlived: String,
}

/// A monster that encounters are composed from.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    pub kind: Ref<Archetype>,
    pub cost: i32,
    /// Higher ranks stand farther back.
    pub rank: i32,
    /// In one encounter.
    pub most: usize,
    /// The first on which it is met.
    #[serde(default)]
    pub night: i32,
    /// Monsters that it works well with. Each makes the other likelier.
    #[serde(default)]
    pub with: Vec<Ref<Archetype>>,
}

/// Changes a rule for a whole chronicle.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Portent {
    pub name: String,
    pub text: String,
    pub icon: Option<String>,
    #[serde(default)]
    pub squad: Vec<Ref<Status>>,
    #[serde(default = "whole")]
    pub budget_percent: i32,
    #[serde(default = "whole")]
    pub pay_percent: i32,
    #[serde(default = "whole")]
    pub rest_percent: i32,
}

fn whole() -> i32 {
    100
}

impl ChronicleRules {
    /// Whether someone with these marks comes home after being left behind on a night.
    pub fn spares(&self, marks: i32) -> bool {
        self.sleepers.as_ref().is_some_and(|rules| marks < rules.marks.spares_below)
    }

    pub fn terms(&self, difficulty: Difficulty) -> Terms {
        match difficulty {
            Difficulty::Story => self.story,
            Difficulty::Normal => Terms { budget_percent: whole(), pay_percent: whole(), champions: 0 },
            Difficulty::Hard => self.hard,
        }
    }
}
