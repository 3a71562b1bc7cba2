//! What a chronicle is fought against, and the rules that it bends.

use serde::Deserialize;

use super::{Archetype, Case, Status};
use crate::content::{Awakening, Dollars, Ref};

/// One of these is drawn for each chronicle.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sleeper {
    pub name: String,
    /// The monster whose figure stands for it.
    pub kind: Ref<Archetype>,
    /// Told on the first night, in place of the chronicle's prologue.
    pub prologue: String,
    pub victory: String,
    pub defeat: String,
    /// Shown with the defeat. Without one, its figure stands over the town.
    pub picture: Option<String>,
    /// The picture of the water that the town stands on.
    pub bay: Option<String>,
    /// The epilogue of someone who went over to it.
    pub turned: String,
    /// Takes the place of the last stages of the chronicle's finale.
    pub finale: Vec<Ref<Case>>,
    pub cult: Cult,
    /// What it says as it offers a bargain.
    pub voice: Vec<String>,
    /// One for each night, in place of the chronicle's own.
    #[serde(default)]
    pub nights: Vec<String>,
    #[serde(default)]
    pub signs: Vec<WakingSign>,
    #[serde(default)]
    pub lore: Vec<Lore>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cult {
    pub name: String,
    /// Likelier in every band, and in no band of another Sleeper's chronicle.
    pub monsters: Vec<Ref<Archetype>>,
}

/// Changes the town while the Awakening is this high.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WakingSign {
    pub at: Awakening,
    pub text: String,
    pub twist: Twist,
}

/// Changes the finale, once a case or a dilemma has yielded it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    pub name: String,
    pub text: String,
    pub twist: Twist,
}

/// A change to the rules, by a sign, lore, a tier or a case that has come back.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twist {
    pub squad: Vec<Ref<Status>>,
    /// For the band that a mission begins with.
    pub monsters: Vec<Ref<Status>>,
    /// For those that its case keeps.
    pub masters: Vec<Ref<Status>>,
    pub budget_percent: i32,
    pub pay_percent: i32,
    pub rest_percent: i32,
    pub price_percent: i32,
    /// Added to a mission's deadline.
    pub rounds: i32,
    /// Added to each case's.
    pub champions: i32,
}

impl Default for Twist {
    fn default() -> Self {
        Self {
            squad: Vec::new(),
            monsters: Vec::new(),
            masters: Vec::new(),
            budget_percent: 100,
            pay_percent: 100,
            rest_percent: 100,
            price_percent: 100,
            rounds: 0,
            champions: 0,
        }
    }
}

/// The part of `chronicle.ron` that brings the Sleepers in.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SleeperRules {
    /// How many gifts a bargain offers.
    pub gifts: usize,
    /// The share of the monsters outside any cult that one chronicle meets.
    pub bestiary_percent: i32,
    pub marks: MarkRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkRules {
    /// For each mark that a bargain leaves.
    pub awakening: Awakening,
    /// Added to the town's prices, for each mark in the squad.
    pub price_percent: i32,
    /// The status of someone with one mark, with two, and so on.
    pub borne: Vec<Ref<Status>>,
    /// Whoever has this many goes over before the finale's last stage.
    pub turns_at: i32,
    /// Whoever is left behind on a night with fewer marks than this comes home, with one more.
    #[serde(default)]
    pub spares_below: i32,
    /// Told wherever the price of a mark is.
    #[serde(default)]
    pub warning: String,
}

impl MarkRules {
    /// Whether someone who has `marks`, and gains `more`, comes by them to the number that goes over.
    pub fn reaches_limit(&self, marks: i32, more: i32) -> bool {
        (marks + 1..=marks + more).contains(&self.turns_at)
    }
}

/// What makes a status in `bargains/` a gift.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gift {
    /// The Sleeper that offers it; any, if left out. A battle's save has no Sleepers, so it is not linked.
    pub from: Option<String>,
    pub marks: i32,
    /// How the mark shows.
    pub mark: String,
    /// What becomes of it, for one who lives.
    pub epilogue: String,
}

/// A scene's bargain, which is offered once, to the first mind that is Touched.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BargainOffer {
    pub speaker: String,
    pub text: String,
    pub gifts: Vec<Ref<Status>>,
    /// The computer's squad reckons that a gift serves in this many later missions, and that a mark costs this much.
    #[serde(default)]
    pub later_missions: i32,
    #[serde(default)]
    pub mark_price: Dollars,
}
