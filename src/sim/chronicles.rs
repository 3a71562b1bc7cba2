//! Whole chronicles, and what is counted over them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Battles, Recordings, Report, Scorecard, for_each_seed, play_out};
use crate::chronicle::{Availability, Chapter, Chronicle, ChronicleEnding, ChronicleSetup, OpenCase};
use crate::content::{Content, Side};
use crate::dice::Seed;
use crate::game::ChronicleSession;
use crate::journal::chronicle_hash;
use crate::rules::Ending;

/// In one night. Past this the computer is dithering over a mod's prices, and the chronicle counts as unfinished.
const MOST_ORDERS: usize = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WinCount {
    pub played: u64,
    pub won: u64,
    /// Of fighting, where it counts missions.
    pub rounds: u64,
}

/// What is counted over whole chronicles.
#[derive(Debug, Default)]
pub struct Chronicles {
    /// Every mission of every chronicle.
    pub missions: Report<Battles>,
    /// Chronicles lost, by the chapter that they ended on.
    pub losses: BTreeMap<Chapter, u64>,
    pub lost_to_awakening: u64,
    /// Missions, by chapter, by case and by stake.
    pub chapters: BTreeMap<Chapter, WinCount>,
    pub cases: BTreeMap<String, WinCount>,
    pub stakes: BTreeMap<usize, WinCount>,
    /// Chronicles, by portent, by who took part, and by each upgrade, spell, relic and scar held at the end.
    pub portents: BTreeMap<String, WinCount>,
    pub recruits: BTreeMap<String, WinCount>,
    pub statuses: BTreeMap<String, WinCount>,
    /// Chronicles in which someone was Touched in more than half of the missions.
    pub mostly_touched: u64,
    pub with_a_break: u64,
    /// Sums.
    pub dead: u64,
    pub mad: u64,
    pub awakening: u64,
    pub score: u64,
}

struct Run {
    end: Chronicle,
    missions: Vec<(Chapter, OpenCase, Scorecard)>,
    orders: u64,
}

/// Plays one chronicle for each seed. The report is the same for any number of `jobs`; 0 uses every core.
pub fn simulate_chronicles(
    setup: impl Fn(Seed) -> ChronicleSetup + Sync,
    content: &Content,
    seeds: RangeInclusive<u64>,
    jobs: usize,
    record: Option<Recordings>,
) -> anyhow::Result<Report<Chronicles>> {
    let mut report = Report::<Chronicles>::default();
    let play = |(): &mut (), seed| {
        let mut session =
            if record.is_some() { ChronicleSession::recorded(setup(seed)) } else { ChronicleSession::new(setup(seed)) };
        let (mut missions, mut orders, mut lines) = (Vec::new(), 0, String::new());
        loop {
            orders += std::iter::from_fn(|| session.advance()).take(MOST_ORDERS).count() as u64;
            let (chapter, Some(open_case)) = (session.chronicle().chapter, session.chronicle().open_case().cloned())
            else {
                break;
            };
            let mut game = session.start_mission()?;
            missions.push((chapter, open_case, play_out(&mut game)));
            if session.finish_mission(&mut game).is_none() {
                lines = game.take_lines();
                break;
            }
            orders += 1;
        }
        Ok((Run { end: session.chronicle().clone(), missions, orders }, session.take_lines() + &lines))
    };
    for_each_seed(seeds, jobs, record, play, |run| report.add(&run, content))?;
    Ok(report)
}

impl WinCount {
    fn add(&mut self, won: bool, rounds: u64) {
        *self = Self { played: self.played + 1, won: self.won + u64::from(won), rounds: self.rounds + rounds };
    }
}

impl Report<Chronicles> {
    fn add(&mut self, run: &Run, content: &Content) {
        let commands = run.orders + run.missions.iter().map(|(.., card)| card.commands).sum::<u64>();
        self.add_result(run.end.ending().map(ChronicleEnding::winner), commands, chronicle_hash(&run.end, content));
        self.detail.add(run, content);
    }
}

impl Chronicles {
    /// The abilities in the data that nobody used.
    pub fn never_used<'a>(&self, content: &'a Content) -> Vec<&'a str> {
        let is_used = |name: &str| {
            self.missions.detail.archetypes.values().any(|stats| stats.uses.get(name).is_some_and(|&uses| uses > 0))
        };
        content.abilities.names().filter(|name| !is_used(name)).collect()
    }

    fn add(&mut self, Run { end, missions, .. }: &Run, content: &Content) {
        let won = end.ending() == Some(ChronicleEnding::Victory);
        if end.ending().is_some() && !won {
            *self.losses.entry(end.chapter).or_default() += 1;
        }
        self.lost_to_awakening += u64::from(end.ending() == Some(ChronicleEnding::Awakened));
        for (chapter, open_case, card) in missions {
            let (won, rounds) = (card.ending.map(Ending::winner) == Some(Side::Squad), card.rounds.0 as u64);
            self.missions.add(card, content);
            self.chapters.entry(*chapter).or_default().add(won, rounds);
            self.cases.entry(content.cases.name(open_case.case).to_owned()).or_default().add(won, rounds);
            if content.chronicle_rules.as_ref().is_some_and(|rules| chapter.0 < rules.nights.len()) {
                self.stakes.entry(open_case.stake).or_default().add(won, rounds);
            }
        }
        self.mostly_touched += u64::from(2 * missions.iter().filter(|it| it.2.touched).count() > missions.len());
        self.with_a_break += u64::from(missions.iter().any(|it| it.2.breaks > 0));

        let count = |tallies: &mut BTreeMap<String, WinCount>, name: &str| {
            tallies.entry(name.to_owned()).or_default().add(won, 0);
        };
        if let Some(portent) = end.portent {
            count(&mut self.portents, content.portents.name(portent));
        }
        let mut held = Vec::new();
        for member in end.members.iter().filter(|member| member.availability != Availability::Stranger) {
            count(&mut self.recruits, content.recruits.name(member.recruit));
            held.extend(
                member.gifts.iter().chain(&member.scars).chain(&member.relic).map(|&id| content.statuses.name(id)),
            );
            self.dead += u64::from(member.availability == Availability::Dead);
            self.mad += u64::from(member.availability == Availability::Mad);
        }
        held.sort_unstable();
        held.dedup();
        for name in held {
            count(&mut self.statuses, name);
        }
        self.awakening += end.awakening.0 as u64;
        self.score += end.total_score() as u64;
    }
}
