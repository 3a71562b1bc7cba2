//! The campaign's rules, over the short chronicle in `tests/data/chronicle`.

mod cases;
mod homecoming;
mod town;

use super::aftermath::{Aftermath, Fared};
use super::*;
use crate::content::{Dollars, Hp, Sanity, Status};
use crate::testing::{on_both, saga};

const UNHURT: Fared = Fared::Home { wounds: Hp(0), strain: Sanity(0), is_grave: false, scars: Vec::new() };

/// A chronicle that a test gives orders in. The detective, the veteran and the occultist go out.
struct Town {
    premise: Premise,
    now: Chronicle,
}

impl Town {
    fn new(grid: Grid) -> Self {
        let premise = saga(grid, 1);
        let mut town = Self { now: premise.begin(), premise };
        let standings = [
            ("detective", Standing::Out),
            ("veteran", Standing::Out),
            ("occultist", Standing::Out),
            ("alienist", Standing::Stranger),
        ];
        town.now.members = standings.map(|(id, standing)| Member::new(town.who(id), standing)).into();
        town
    }

    fn who(&self, id: &str) -> Id<Recruit> {
        self.premise.content.recruits.find(id).unwrap()
    }

    fn thing(&self, id: &str) -> Id<Status> {
        self.premise.content.statuses.find(id).unwrap()
    }

    fn member(&mut self, id: &str) -> &mut Member {
        let who = self.who(id);
        self.now.members.iter_mut().find(|member| member.recruit == who).unwrap()
    }

    /// HP and its most, and sanity and its most.
    fn vitals(&self, id: &str) -> [i32; 4] {
        let vitals = self.premise.vitals(&self.now, self.now.member(self.who(id)).unwrap());
        [vitals.hp.0, vitals.max_hp.0, vitals.sanity.0, vitals.max_sanity.0]
    }

    fn give(&mut self, order: Order) -> Result<(), Denial> {
        self.premise.obey(&self.now, order).map(|after| self.now = after)
    }

    fn deal(&self, case: &str) -> usize {
        self.now.deals.iter().position(|deal| self.premise.content.cases.name(deal.case) == case).unwrap()
    }

    /// Takes a case and comes home from it.
    fn play(&mut self, deal: usize, won: bool, party: &[Fared]) {
        self.give(Order::Embark(deal)).unwrap();
        let aftermath = Aftermath { won, party: party.to_vec(), slain: 2, spoils: Dollars(0) };
        self.now = self.premise.come_home(&self.now, &aftermath).unwrap();
    }

    fn win(&mut self) {
        self.play(0, true, &[UNHURT; 3]);
    }
}
