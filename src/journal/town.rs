//! A chronicle's part of format 1. Every name and order here is in players' files, and must not change.

use serde::{Deserialize, Serialize};

use super::canonical::Canonical;
use super::stored::{Scope, Stored};
use super::wire::{Sparse, saved_enums, saved_structs};
use crate::chronicle::{
    Availability, Chapter, Chronicle, ChronicleEnding, Friendship, Member, Memory, Name, News, OpenCase, OpenDilemma,
    Order, Outcome, Phase, Record, ScoreKind, ScoreLine,
};
use crate::content::{
    Archetype, Awakening, Case, Content, Dilemma, Dollars, Hp, Id, Portent, Recruit, Sanity, Sleeper, Status, limits,
};

saved_structs! {
    SavedChronicle for Chronicle {
        portent = "portent": Option<Id<Portent>>, chapter = "chapter": Chapter, phase = "phase": Phase,
        funds = "funds": Dollars, awakening = "awakening": Awakening, members = "members": Vec<Member>,
        open_cases = "deals": Vec<OpenCase>, wares = "wares": Vec<Id<Status>>, stash = "stash": Vec<Id<Status>>,
        past = "past": Vec<Record>, slain = "slain": i32, news = "news": Vec<News>, score = "score": Vec<ScoreLine>;
        sleeper = "sleeper": Option<Id<Sleeper>>, lore = "lore": Vec<usize>, dilemma = "dilemma": Option<OpenDilemma>,
        summoned = "summoned": Vec<Id<Archetype>>, passing = "passing": Vec<Id<Status>>,
        memories = "memories": Vec<Memory>,
    }
    SavedMember for Member {
        recruit = "recruit": Id<Recruit>, availability = "standing": Availability, wounds = "wounds": Hp,
        strain = "strain": Sanity, experience = "experience": i32, experience_level = "level": usize,
        gifts = "gifts": Vec<Id<Status>>, scars = "scars": Vec<Id<Status>>, relic = "relic": Option<Id<Status>>,
        choice = "choice": Vec<Id<Status>>;
        name = "name": Option<Name>, quirk = "quirk": Option<Id<Status>>, marks = "marks": i32,
        saved = "saved": Vec<Id<Recruit>>, friendship = "bond": Option<Friendship>,
    }
    SavedFriendship for Friendship { with = "with": Id<Recruit>, status = "status": Id<Status> }
    SavedOpenDilemma for OpenDilemma { dilemma = "dilemma": Id<Dilemma>, about = "about": Option<Id<Recruit>> }
    SavedMemory for Memory { chapter = "chapter": Chapter, news = "news": News }
    SavedOpenCase for OpenCase {
        case = "case": Id<Case>, stake = "stake": usize, pay = "pay": Dollars, relic = "relic": Option<Id<Status>>,
        bands = "bands": Vec<Vec<Id<Archetype>>>;
        lore = "lore": Option<usize>, is_relapse = "relapse": bool, champions = "champions": Vec<Id<Status>>,
    }
    SavedRecord for Record {
        chapter = "chapter": Chapter, case = "case": Id<Case>, stake = "stake": usize, outcome = "outcome": Outcome,
    }
    SavedScoreLine for ScoreLine { kind = "merit": ScoreKind, count = "count": i32, points = "points": i32 }
}

saved_enums! {
    SavedPhase for Phase { Town = "Town", Field = "Field" (open_case: usize), Over = "Over" (close: ChronicleEnding) }
    SavedChronicleEnding for ChronicleEnding { Victory = "Victory", Awakened = "Awakened", Spent = "Spent", Overwhelmed = "Overwhelmed" }
    SavedAvailability for Availability {
        Stranger = "Stranger", Out = "Out", In = "In", Dead = "Dead", Mad = "Mad", Turned = "Turned",
    }
    SavedOutcome for Outcome { Closed = "Closed", Failed = "Failed", Neglected = "Neglected" }
    SavedScoreKind for ScoreKind {
        Cases = "Cases", FinaleParts = "Stages", Monsters = "Monsters", Survivors = "Survivors", Unscarred = "Unscarred",
        Margin = "Margin", Savings = "Savings", Victory = "Victory",
    }
    SavedNews for News {
        Case = "Case" { case = "case": Id<Case>, outcome = "outcome": Outcome },
        Paid = "Paid" (sum: Dollars),
        Found = "Found" (relic: Id<Status>),
        Died = "Died" (who: Id<Recruit>),
        Maddened = "Maddened" (who: Id<Recruit>),
        Scarred = "Scarred" { who = "who": Id<Recruit>, scar = "scar": Id<Status> },
        Levelled = "Levelled" (who: Id<Recruit>),
        Stirred = "Stirred" (stirring: usize),
        Sign = "Sign" (sign: usize),
        Learnt = "Learnt" (lore: usize),
        Bargained = "Bargained" { who = "who": Id<Recruit>, gift = "gift": Option<Id<Status>> },
        Turned = "Turned" (who: Id<Recruit>),
        Bonded = "Bonded" { who = "who": Id<Recruit>, friendship = "bond": Friendship },
        Mourned = "Mourned" { who = "who": Id<Recruit>, by = "by": Id<Recruit> },
        RelicLost = "RelicLost" (relic: Id<Status>),
        Decided = "Decided" { open = "dilemma": OpenDilemma, choice = "choice": usize },
        GivenBack = "GivenBack" (who: Id<Recruit>),
    }
    SavedOrder for Order {
        Heal = "Heal" (who: Id<Recruit>),
        Calm = "Calm" (who: Id<Recruit>),
        Treat = "Treat" { who = "who": Id<Recruit>, scar = "scar": Id<Status> },
        Learn = "Learn" { who = "who": Id<Recruit>, spell = "spell": Id<Status> },
        Buy = "Buy" (relic: Id<Status>),
        Equip = "Equip" { who = "who": Id<Recruit>, relic = "relic": Option<Id<Status>> },
        Upgrade = "Upgrade" { who = "who": Id<Recruit>, upgrade = "upgrade": Id<Status> },
        Hire = "Hire" (who: Id<Recruit>),
        Post = "Post" { who = "who": Id<Recruit>, out = "out": bool },
        Embark = "Embark" (open_case: usize),
        Return = "Return",
        Rest = "Rest",
        Decide = "Decide" (choice: usize),
        Rename = "Rename" { who = "who": Id<Recruit>, name = "name": Name },
    }
}

/// Files come from strangers: no list is longer than play could make it.
pub fn load_chronicle(saved: SavedChronicle, content: &Content) -> Result<Chronicle, String> {
    let chronicle = Chronicle::load(saved, &Scope::bare(content))?;
    let Chronicle { members, open_cases, wares, stash, past, news, score, .. } = &chronicle;
    let own = members
        .iter()
        .flat_map(|member| [member.gifts.len(), member.scars.len(), member.choice.len(), member.saved.len()]);
    let bands = open_cases.iter().flat_map(|open_case| {
        open_case.bands.iter().map(Vec::len).chain([open_case.bands.len(), open_case.champions.len()])
    });
    let mut lengths = own.chain(bands).chain([
        members.len(),
        open_cases.len(),
        wares.len(),
        stash.len(),
        past.len(),
        news.len(),
        score.len(),
        chronicle.lore.len(),
        chronicle.summoned.len(),
        chronicle.passing.len(),
        chronicle.memories.len(),
    ]);
    if lengths.any(|length| length > limits::UNITS) {
        Err(format!("a list is over the limit of {} entries", limits::UNITS))
    } else if matches!(chronicle.phase, Phase::Field(_)) && chronicle.open_case().is_none() {
        Err("the squad is out on a case that is not offered".to_owned())
    } else {
        Ok(chronicle)
    }
}
