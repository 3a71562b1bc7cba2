//! A chronicle's part of format 1. Every name and order here is in players' files, and must not change.

use serde::{Deserialize, Serialize};

use super::canonical::Canonical;
use super::stored::{Scope, Stored};
use super::twins::{saved_enums, saved_structs};
use crate::chronicle::{
    Chapter, Chronicle, Close, Credit, Deal, Member, Merit, News, Order, Outcome, Phase, Record, Standing,
};
use crate::content::{Archetype, Awakening, Case, Content, Dollars, Hp, Id, Portent, Recruit, Sanity, Status, limits};

saved_structs! {
    SavedChronicle for Chronicle {
        portent: Option<Id<Portent>>, chapter: Chapter, phase: Phase, funds: Dollars, awakening: Awakening,
        members: Vec<Member>, deals: Vec<Deal>, wares: Vec<Id<Status>>, stash: Vec<Id<Status>>, past: Vec<Record>,
        slain: i32, news: Vec<News>, score: Vec<Credit>,
    }
    SavedMember for Member {
        recruit: Id<Recruit>, standing: Standing, wounds: Hp, strain: Sanity, experience: i32, level: usize,
        gifts: Vec<Id<Status>>, scars: Vec<Id<Status>>, relic: Option<Id<Status>>, choice: Vec<Id<Status>>,
    }
    SavedDeal for Deal { case: Id<Case>, stake: usize, pay: Dollars, relic: Option<Id<Status>>, bands: Vec<Vec<Id<Archetype>>> }
    SavedRecord for Record { chapter: Chapter, case: Id<Case>, stake: usize, outcome: Outcome }
    SavedCredit for Credit { merit: Merit, count: i32, points: i32 }
}

saved_enums! {
    SavedPhase for Phase { Town, Field(deal: usize), Over(close: Close) }
    SavedClose for Close { Victory, Awakened, Spent, Overwhelmed }
    SavedStanding for Standing { Stranger, Out, In, Dead, Mad }
    SavedOutcome for Outcome { Closed, Failed, Neglected }
    SavedMerit for Merit { Cases, Stages, Monsters, Survivors, Unscarred, Margin, Savings, Victory }
    SavedNews for News {
        Case { case: Id<Case>, outcome: Outcome },
        Paid(sum: Dollars),
        Found(relic: Id<Status>),
        Died(who: Id<Recruit>),
        Maddened(who: Id<Recruit>),
        Scarred { who: Id<Recruit>, scar: Id<Status> },
        Levelled(who: Id<Recruit>),
        Stirred(stirring: usize),
    }
    SavedOrder for Order {
        Heal(who: Id<Recruit>),
        Calm(who: Id<Recruit>),
        Treat { who: Id<Recruit>, scar: Id<Status> },
        Learn { who: Id<Recruit>, spell: Id<Status> },
        Buy(relic: Id<Status>),
        Equip { who: Id<Recruit>, relic: Option<Id<Status>> },
        Upgrade { who: Id<Recruit>, upgrade: Id<Status> },
        Hire(who: Id<Recruit>),
        Post { who: Id<Recruit>, out: bool },
        Embark(deal: usize),
        Return,
    }
}

/// Files come from strangers: no list is longer than play could make it.
pub fn load_chronicle(saved: SavedChronicle, content: &Content) -> Result<Chronicle, String> {
    let chronicle = Chronicle::load(saved, &Scope::bare(content))?;
    let Chronicle { members, deals, wares, stash, past, news, score, .. } = &chronicle;
    let own = members.iter().flat_map(|member| [member.gifts.len(), member.scars.len(), member.choice.len()]);
    let bands = deals.iter().flat_map(|deal| deal.bands.iter().map(Vec::len).chain([deal.bands.len()]));
    let mut lengths = own.chain(bands).chain([
        members.len(),
        deals.len(),
        wares.len(),
        stash.len(),
        past.len(),
        news.len(),
        score.len(),
    ]);
    if lengths.any(|length| length > limits::UNITS) {
        Err(format!("a list is over the limit of {} entries", limits::UNITS))
    } else if matches!(chronicle.phase, Phase::Field(_)) && chronicle.deal().is_none() {
        Err("the squad is out on a case that is not offered".to_owned())
    } else {
        Ok(chronicle)
    }
}
