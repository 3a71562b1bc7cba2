//! The campaign's rules, over the short chronicle in `tests/data/chronicle`.

mod cases;
mod dilemmas;
mod mission_results;
mod people;
mod sleepers;
mod town;

use super::mission_report::{MemberReport, MissionReport};
use super::*;
use crate::content::{Dollars, Hp, Sanity, Status};
use crate::testing::{on_both, test_campaign, test_chronicle};

const UNHURT: MemberReport =
    MemberReport::Home { wounds: Hp(0), strain: Sanity(0), is_grave: false, scars: Vec::new() };

/// A chronicle that a test gives orders in. The detective, the veteran and the occultist go out.
struct Town {
    setup: ChronicleSetup,
    now: Chronicle,
}

impl Town {
    fn new(grid: Grid) -> Self {
        Self::of(test_chronicle(grid, 1))
    }

    /// The longer chronicle of `tests/data/campaign`, against the Tide.
    fn campaign(grid: Grid) -> Self {
        let mut town = Self::of(test_campaign(grid, 1));
        town.now.sleeper = town.setup.content.sleepers.find("tide");
        town
    }

    /// Wins the first case, with more to report.
    fn come_home(&mut self, report: MissionReport) {
        self.now.dilemma = None;
        self.give(Order::Embark(0)).unwrap();
        let party = if report.party.is_empty() { vec![UNHURT; self.now.party().count()] } else { report.party };
        self.now = self.setup.finish_mission(&self.now, &MissionReport { won: true, party, ..report }).unwrap();
    }

    fn scene(&self, open_case: usize) -> crate::content::Scene {
        let field = Chronicle { phase: Phase::Field(open_case), ..self.now.clone() };
        self.setup.mission_scene(&field, &field.open_cases[open_case]).unwrap()
    }

    fn of(setup: ChronicleSetup) -> Self {
        let mut town = Self { now: setup.begin(), setup };
        let availabilities = [
            ("detective", Availability::Out),
            ("veteran", Availability::Out),
            ("occultist", Availability::Out),
            ("alienist", Availability::Stranger),
        ];
        town.now.members = availabilities.map(|(id, availability)| Member::new(town.who(id), availability)).into();
        town
    }

    fn who(&self, id: &str) -> Id<Recruit> {
        self.setup.content.recruits.find(id).unwrap()
    }

    fn thing(&self, id: &str) -> Id<Status> {
        self.setup.content.statuses.find(id).unwrap()
    }

    fn member(&mut self, id: &str) -> &mut Member {
        let who = self.who(id);
        self.now.members.iter_mut().find(|member| member.recruit == who).unwrap()
    }

    /// HP and its most, and sanity and its most.
    fn vitals(&self, id: &str) -> [i32; 4] {
        let vitals = self.setup.vitals(&self.now, self.now.member(self.who(id)).unwrap());
        [vitals.hp.0, vitals.max_hp.0, vitals.sanity.0, vitals.max_sanity.0]
    }

    fn give(&mut self, order: Order) -> Result<(), OrderRefusal> {
        self.setup.apply_order(&self.now, order).map(|after| self.now = after)
    }

    fn open_case(&self, case: &str) -> usize {
        self.now.open_cases.iter().position(|open_case| self.setup.content.cases.name(open_case.case) == case).unwrap()
    }

    /// Takes a case and comes home from it.
    fn play(&mut self, open_case: usize, won: bool, party: &[MemberReport]) {
        self.give(Order::Embark(open_case)).unwrap();
        let mission_report = MissionReport { won, party: party.to_vec(), slain: 2, ..MissionReport::default() };
        self.now = self.setup.finish_mission(&self.now, &mission_report).unwrap();
    }

    fn win(&mut self) {
        self.play(0, true, &[UNHURT; 3]);
    }
}
