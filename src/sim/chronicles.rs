//! Whole chronicles, and what is counted over them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64;

use super::{Battles, Recordings, Report, Scorecard, for_each_seed, play_out};
use crate::chronicle::{Availability, Chapter, Chronicle, ChronicleEnding, ChronicleSetup, News, OpenCase, Order};
use crate::content::{Content, Id, Objective, Side, Status};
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
    /// Chronicles in which someone died or went mad.
    pub with_a_loss: u64,
    pub sleepers: BTreeMap<String, WinCount>,
    /// A hash of each map that a mission was played on.
    pub maps: BTreeSet<u64>,
    /// The rituals, rescues and escapes that were won, and how many of those by killing everything.
    pub objectives_won: u64,
    pub won_by_killing_all: u64,
    /// By upgrade, relic, spell and gift.
    pub offers: BTreeMap<String, Uptake>,
    /// By dilemma, how often each choice was made.
    pub choices: BTreeMap<String, Vec<u64>>,
    /// Sums.
    pub dead: u64,
    pub mad: u64,
    pub turned: u64,
    pub bargains: u64,
    pub bonds: u64,
    pub awakening: u64,
    pub score: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Uptake {
    pub offered: u64,
    pub taken: u64,
}

#[derive(Default)]
struct Run {
    end: Chronicle,
    missions: Vec<PlayedMission>,
    orders: u64,
    offered: Vec<Id<Status>>,
    taken: Vec<Id<Status>>,
}

struct PlayedMission {
    chapter: Chapter,
    open_case: OpenCase,
    card: Scorecard,
    map: u64,
    /// Whether it is a ritual, a rescue or an escape.
    has_errand: bool,
}

impl Run {
    /// Gives the computer's orders until it has set out.
    fn play_town(&mut self, session: &mut ChronicleSession) {
        self.offered.extend(&session.chronicle().wares);
        for _ in 0..MOST_ORDERS {
            let drafts: Vec<_> = session.chronicle().members.iter().map(|it| (it.recruit, it.choice.clone())).collect();
            let Some(step) = session.advance() else { return };
            self.orders += 1;
            match step.order {
                Order::Upgrade { who, upgrade } => {
                    self.offered.extend(drafts.into_iter().filter(|it| it.0 == who).flat_map(|it| it.1));
                    self.taken.push(upgrade);
                }
                Order::Buy(ware) | Order::Learn { spell: ware, .. } => self.taken.push(ware),
                _ => {}
            }
        }
    }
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
        let (mut run, mut lines) = (Run::default(), String::new());
        loop {
            run.play_town(&mut session);
            let (chapter, Some(open_case)) = (session.chronicle().chapter, session.chronicle().open_case().cloned())
            else {
                break;
            };
            let mut game = session.start_mission()?;
            let (card, scene) = (play_out(&mut game), game.mission().scene());
            let has_errand =
                matches!(scene.objective, Objective::Ritual(_) | Objective::Rescue { .. } | Objective::Escape(_));
            run.missions.push(PlayedMission {
                chapter,
                open_case,
                card,
                map: xxh3_64(scene.map.join("\n").as_bytes()),
                has_errand,
            });
            let made = scene.bargain.iter().filter(|_| game.battle().turn.bargain.is_some());
            run.offered.extend(made.flat_map(|offer| &offer.gifts).map(|gift| gift.id));
            if session.finish_mission(&mut game).is_none() {
                lines = game.take_lines();
                break;
            }
            run.orders += 1;
        }
        Ok((Run { end: session.chronicle().clone(), ..run }, session.take_lines() + &lines))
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
        let commands = run.orders + run.missions.iter().map(|it| it.card.commands).sum::<u64>();
        self.add_result(run.end.ending().map(ChronicleEnding::winner), commands, chronicle_hash(&run.end, content));
        self.detail.add(run, content);
        self.detail.add_choices(run, content);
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
        for PlayedMission { chapter, open_case, card, map, has_errand } in missions {
            let (won, rounds) = (card.ending.map(Ending::winner) == Some(Side::Squad), card.rounds.0 as u64);
            self.missions.add(card, content);
            self.maps.insert(*map);
            self.objectives_won += u64::from(won && *has_errand);
            self.won_by_killing_all +=
                u64::from(*has_errand && matches!(card.ending, Some(Ending::Cleared | Ending::Routed)));
            self.chapters.entry(*chapter).or_default().add(won, rounds);
            self.cases.entry(content.cases.name(open_case.case).to_owned()).or_default().add(won, rounds);
            if content.chronicle_rules.as_ref().is_some_and(|rules| chapter.0 < rules.nights.len()) {
                self.stakes.entry(open_case.stake).or_default().add(won, rounds);
            }
        }
        self.mostly_touched += u64::from(2 * missions.iter().filter(|it| it.card.touched).count() > missions.len());
        self.with_a_break += u64::from(missions.iter().any(|it| it.card.breaks > 0));

        let count = |tallies: &mut BTreeMap<String, WinCount>, name: &str| {
            tallies.entry(name.to_owned()).or_default().add(won, 0);
        };
        if let Some(portent) = end.portent {
            count(&mut self.portents, content.portents.name(portent));
        }
        if let Some(sleeper) = end.sleeper {
            count(&mut self.sleepers, content.sleepers.name(sleeper));
        }
        self.with_a_loss +=
            u64::from(end.members.iter().any(|it| matches!(it.availability, Availability::Dead | Availability::Mad)));
        let mut held = Vec::new();
        for member in end.members.iter().filter(|member| member.availability != Availability::Stranger) {
            count(&mut self.recruits, content.recruits.name(member.recruit));
            held.extend(member.own_statuses().map(|id| content.statuses.name(id)));
            self.dead += u64::from(member.availability == Availability::Dead);
            self.mad += u64::from(member.availability == Availability::Mad);
            self.turned += u64::from(member.availability == Availability::Turned);
        }
        held.sort_unstable();
        held.dedup();
        for name in held {
            count(&mut self.statuses, name);
        }
        self.awakening += end.awakening.0 as u64;
        self.score += end.total_score() as u64;
    }

    fn add_choices(&mut self, run: &Run, content: &Content) {
        let mut taken = run.taken.clone();
        for memory in &run.end.memories {
            match memory.news {
                News::Bargained { gift: Some(gift), .. } => {
                    self.bargains += 1;
                    taken.push(gift);
                }
                News::Bonded { .. } => self.bonds += 1,
                News::Decided { open, choice } => {
                    let counts = self.choices.entry(content.dilemmas.name(open.dilemma).to_owned());
                    counts.or_insert_with(|| vec![0; content.dilemmas[open.dilemma].choices.len()])[choice] += 1;
                }
                _ => {}
            }
        }
        for &status in &run.offered {
            self.offers.entry(content.statuses.name(status).to_owned()).or_default().offered += 1;
        }
        for status in taken {
            self.offers.entry(content.statuses.name(status).to_owned()).or_default().taken += 1;
        }
    }
}
