use super::{Availability, Friendship, Member, ScoreLine};
use crate::content::{Archetype, Awakening, Case, Dilemma, Dollars, Id, Portent, Recruit, Side, Sleeper, Status};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chronicle {
    pub portent: Option<Id<Portent>>,
    pub chapter: Chapter,
    pub phase: Phase,
    pub funds: Dollars,
    pub awakening: Awakening,
    /// Everyone who could take part, in marching order.
    pub members: Vec<Member>,
    /// Tonight's cases.
    pub open_cases: Vec<OpenCase>,
    /// The relics and spells that are for sale tonight.
    pub wares: Vec<Id<Status>>,
    /// Relics that nobody carries.
    pub stash: Vec<Id<Status>>,
    pub past: Vec<Record>,
    pub slain: i32,
    /// What the last mission led to.
    pub news: Vec<News>,
    /// Empty until the end.
    pub score: Vec<ScoreLine>,
    pub sleeper: Option<Id<Sleeper>>,
    /// Places among the Sleeper's lore.
    pub lore: Vec<usize>,
    /// It must be answered before the squad sets out.
    pub dilemma: Option<OpenDilemma>,
    /// The monsters that dilemmas have sent to the finale.
    pub summoned: Vec<Id<Archetype>>,
    /// The party's statuses for the next mission alone.
    pub passing: Vec<Id<Status>>,
    /// What the ending will retell, and later dilemmas can ask after.
    pub memories: Vec<Memory>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenDilemma {
    pub dilemma: Id<Dilemma>,
    pub about: Option<Id<Recruit>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub chapter: Chapter,
    pub news: News,
}

/// How many missions are behind the squad: the nights come first, and then the finale's stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chapter(pub usize);

impl Chapter {
    /// Counted from 1.
    pub fn night(self) -> i32 {
        self.0 as i32 + 1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Town,
    /// On the case with this place among tonight's.
    Field(usize),
    Over(ChronicleEnding),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChronicleEnding {
    Victory,
    /// The Awakening reached its limit.
    Awakened,
    /// Nobody is left to go out.
    Spent,
    /// A stage of the finale was lost.
    Overwhelmed,
}

impl ChronicleEnding {
    pub fn winner(self) -> Side {
        if self == Self::Victory { Side::Squad } else { Side::Monsters }
    }
}

/// A case as it is offered on one night.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenCase {
    pub case: Id<Case>,
    /// Its place among the stakes.
    pub stake: usize,
    pub pay: Dollars,
    pub relic: Option<Id<Status>>,
    /// One for a scene, and several for a hunt. Each is in rank order.
    pub bands: Vec<Vec<Id<Archetype>>>,
    /// The place of the lore that it yields.
    pub lore: Option<usize>,
    /// Whether it was left or lost before, and has come back worse.
    pub is_relapse: bool,
    /// A status for each of its champions, the dearest monster first.
    pub champions: Vec<Id<Status>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub chapter: Chapter,
    pub case: Id<Case>,
    pub stake: usize,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Closed,
    Failed,
    Neglected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Case {
        case: Id<Case>,
        outcome: Outcome,
    },
    Paid(Dollars),
    Found(Id<Status>),
    Died(Id<Recruit>),
    Maddened(Id<Recruit>),
    Scarred {
        who: Id<Recruit>,
        scar: Id<Status>,
    },
    Levelled(Id<Recruit>),
    /// The Awakening has reached the stirring with this place.
    Stirred(usize),
    /// These two give a place among the Sleeper's signs, and among its lore.
    Sign(usize),
    Learnt(usize),
    /// With no gift, the bargain was refused.
    Bargained {
        who: Id<Recruit>,
        gift: Option<Id<Status>>,
    },
    Turned(Id<Recruit>),
    /// They were left behind, and have come home with a mark.
    GivenBack(Id<Recruit>),
    Bonded {
        who: Id<Recruit>,
        friendship: Friendship,
    },
    Mourned {
        who: Id<Recruit>,
        by: Id<Recruit>,
    },
    RelicLost(Id<Status>),
    Decided {
        open: OpenDilemma,
        choice: usize,
    },
}

/// What became of an investigator in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Whole,
    Scarred,
    Dead,
    Mad,
    Outlived,
    Turned,
}

impl Chronicle {
    pub fn ending(&self) -> Option<ChronicleEnding> {
        if let Phase::Over(ending) = self.phase { Some(ending) } else { None }
    }

    /// The case that the squad is out on.
    pub fn open_case(&self) -> Option<&OpenCase> {
        if let Phase::Field(open_case) = self.phase { self.open_cases.get(open_case) } else { None }
    }

    /// Those who go out.
    pub fn party(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.availability == Availability::Out)
    }

    pub fn living(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.serves())
    }

    pub fn member(&self, who: Id<Recruit>) -> Option<&Member> {
        self.members.iter().find(|member| member.recruit == who)
    }

    pub fn total_score(&self) -> i64 {
        self.score.iter().map(|score_line| i64::from(score_line.points)).sum()
    }

    /// The morning's news, and then what came of answering tonight's dilemma.
    pub fn split_news(&self) -> (&[News], &[News]) {
        let answer = self.news.iter().position(|news| matches!(news, News::Decided { .. }));
        self.news.split_at(answer.unwrap_or(self.news.len()))
    }

    /// Whether the case has been left or lost, and not closed since.
    pub fn is_neglected(&self, case: Id<Case>) -> bool {
        self.past.iter().rfind(|record| record.case == case).is_some_and(|record| record.outcome != Outcome::Closed)
    }

    pub(super) fn member_mut(&mut self, who: Id<Recruit>) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.recruit == who)
    }

    /// Tells it now, and keeps it for the ending.
    pub(super) fn remember(&mut self, news: News) {
        self.news.push(news);
        self.memories.push(Memory { chapter: self.chapter, news });
    }

    /// Whether the relic is in anyone's hands, or in the stash.
    pub(super) fn owns(&self, relic: Id<Status>) -> bool {
        self.stash.contains(&relic) || self.members.iter().any(|member| member.relic == Some(relic))
    }
}
