use super::Checker;
use crate::content::limits::{AMOUNT, DISTANCE, DREAD, LARGEST_SQUAD, RANGE, ROUNDS, TRAIL, UNITS, WEIGHT};
use crate::content::{ChaseRules, DreadThreshold, Flight, Fork, HuntLayout, HuntRules, Outcome, Ref, Site, Status};
use crate::grid::{Board, Cell};

const MOST_CHOICES: usize = 3;
const MOST_FORKS: i32 = 8;
const LONGEST_SKIP: i32 = 4;

impl Checker<'_> {
    pub fn hunt_rules(&mut self, hunt_rules: &mut HuntRules) {
        self.hard_require("squad", !hunt_rules.squad.is_empty(), "a hunt needs at least one investigator");
        self.each_of_at_most(LARGEST_SQUAD, "squad", &mut hunt_rules.squad, Self::link_investigator);
        if let Some(cells) = self.known.start_cells.filter(|&cells| (1..hunt_rules.squad.len() as i32).contains(&cells))
        {
            self.warn("squad", &format!("only the first {cells} will go out; raise `squad` in levels.ron"));
        }
        self.hard_require("prey", !hunt_rules.prey.is_empty(), "a hunt needs at least one kind of prey");
        let has_chase = hunt_rules.chase.is_some();
        self.each("prey", &mut hunt_rules.prey, |checker, prey| {
            checker.at("kind", |checker| checker.link_monster(&mut prey.kind));
            checker.hard_range("reward", prey.reward, 0..=AMOUNT);
            checker.each("clues", &mut prey.clues, |checker, clue| _ = checker.link_at("status", &mut clue.status));
            checker.prints(prey.prints.as_deref());
            if let Some(flight) = &mut prey.flight {
                checker.require(
                    "flight",
                    has_chase,
                    "prey flees only if hunt.ron has `chase`; add that, or remove this",
                );
                checker.at("flight", |checker| checker.flight(flight));
            }
        });
        self.gear(&mut hunt_rules.gear);
        if let Some(stealth) = &mut hunt_rules.stealth {
            self.at("stealth", |checker| {
                checker.hard_range("hearing", stealth.hearing, 0..=DISTANCE);
                checker.hard_range("way_round", stealth.way_round, 0..=DISTANCE);
                checker.link_at("ambushed", &mut stealth.ambushed);
            });
        }
        if let Some(chase) = &mut hunt_rules.chase {
            self.at("chase", |checker| checker.chase(chase));
        }
        self.hard_range("gap", hunt_rules.gap, 0..=RANGE);
        self.hard_range("revive", hunt_rules.revive, 1..=AMOUNT);
        let (dread, senses, worth) = (hunt_rules.dread, hunt_rules.senses, hunt_rules.worth);
        self.at("dread", |checker| {
            for (name, rate) in [("trail_step", dread.trail_step), ("step", dread.step), ("round", dread.round)] {
                checker.hard_range(name, rate, 1..=100);
            }
            checker.hard_range("limit", dread.limit, 1..=AMOUNT);
            checker.hard_range("limit_per_step", dread.limit_per_step, 0..=100);
        });
        let mut last = 0;
        self.each("stages", &mut hunt_rules.stages, |checker, threshold| {
            checker.hard_range("percent", threshold.percent, last + 1..=100);
            last = threshold.percent.clamp(last, 99);
            checker.each("outcomes", &mut threshold.outcomes, Self::outcome);
        });
        let ends = |threshold: &DreadThreshold| threshold.outcomes.iter().any(|it| matches!(it, Outcome::Defeat));
        self.hard_require(
            "stages",
            hunt_rules.stages.last().is_some_and(ends),
            "the last stage must be a `Defeat`, so that every hunt ends",
        );
        self.at("senses", |checker| {
            checker.hard_range("notice", senses.notice, 1..=RANGE);
            checker.hard_range("call", senses.call, 0..=RANGE);
            checker.hard_range("near", senses.near, 1..=DISTANCE);
            checker.hard_range("patience", senses.patience, 1..=ROUNDS);
        });
        self.at("worth", |checker| {
            let all = [
                worth.hp,
                worth.sanity,
                worth.dread,
                worth.charge,
                worth.clue,
                worth.boon,
                worth.monster,
                worth.spoils,
            ];
            for (name, points) in
                ["hp", "sanity", "dread", "charge", "clue", "boon", "monster", "spoils"].into_iter().zip(all)
            {
                checker.hard_range(name, points, 0..=WEIGHT);
            }
        });
    }

    fn gear(&mut self, gear: &mut [Ref<Status>]) {
        self.each("gear", gear, |checker, status| {
            if checker.link(status).is_some_and(|id| checker.known.kits[id.index()] == Some(false)) {
                checker.report(&format!("`{}` has no `kit`, and gear gives nothing else", status.name));
            }
        });
    }

    fn chase(&mut self, chase: &mut ChaseRules) {
        self.hard_span("haunt", chase.haunt, 10..=90);
        self.hard_range("earshot", chase.earshot, 0..=DISTANCE);
        self.hard_range("run", chase.run, 1..=2 * RANGE);
        self.each("cut_off", &mut chase.cut_off, Self::outcome);
        let forks = &mut chase.forks;
        self.at("forks", |checker| {
            checker.hard_span("count", forks.count, 0..=MOST_FORKS);
            checker.hard_span("steps", forks.steps, 4..=200);
            checker.hard_range("apart", forks.apart, 2..=RANGE);
            checker.hard_range("sharp_sight", forks.sharp_sight, 1..=DISTANCE);
            let can_part = 2 * forks.apart <= forks.steps.1;
            checker.require("apart", can_part, "no branch is long enough to go so far and come back; raise `steps`");
            checker.each("passages", &mut forks.passages, |checker, passage| {
                checker.each("outcomes", &mut passage.outcomes, Self::outcome);
            });
        });
    }

    fn flight(&mut self, flight: &mut Flight) {
        self.hard_range("at_percent", flight.at_percent, 1..=99);
        self.hard_range("mends_every", flight.mends_every, 1..=AMOUNT);
        self.link_at("turns", &mut flight.turns);
        self.hard_range("skips", flight.skips, 0..=LONGEST_SKIP);
        self.hard_range("floods", flight.floods, 0..=RANGE);
        self.hard_range("forks", flight.forks, 0..=MOST_FORKS);
        self.each("leaves", &mut flight.leaves, Self::link_monster);
        self.each("outcomes", &mut flight.outcomes, Self::outcome);
    }

    pub fn site(&mut self, site: &mut Site) {
        self.site_figure(site.figure.as_deref());
        self.hard_require("choices", !site.choices.is_empty(), "a point of interest needs at least one choice");
        self.each_of_at_most(MOST_CHOICES, "choices", &mut site.choices, |checker, choice| {
            checker.each("outcomes", &mut choice.outcomes, Self::outcome);
        });
    }

    pub(super) fn hunt_layout(&mut self, board: Option<&Board>, hunt_layout: &mut HuntLayout) {
        if !self.known.has_hunt_rules {
            self.hard_report("a hunt needs hunt.ron");
        }
        self.hard_range("dread_limit", hunt_layout.dread_limit, 1..=DREAD);
        self.stretches(board, &mut hunt_layout.trail);
        let (mut after, stretches) = (0, hunt_layout.trail.len());
        self.each("forks", &mut hunt_layout.forks, |checker, fork| {
            let is_in_order = (after + 1..stretches).contains(&fork.after);
            checker.hard_require(
                "after",
                is_in_order,
                "a fork comes between two stretches of `trail`, and after the last fork",
            );
            after = fork.after.min(stretches);
            checker.fork(board, fork);
        });
        for (key, cell) in [("haunt", hunt_layout.haunt), ("lair", hunt_layout.lair)] {
            if let Some(cell) = cell {
                self.at(key, |checker| checker.hard_cell(board, cell, true));
            }
        }
        self.gear(&mut hunt_layout.gear);
        self.each_of_at_most(UNITS, "sites", &mut hunt_layout.sites, |checker, (site, cell)| {
            checker.link_at(0, site);
            checker.at(1, |checker| checker.hard_cell(board, *cell, true));
        });
    }

    fn fork(&mut self, board: Option<&Board>, fork: &mut Fork) {
        self.hard_require("branches", fork.branches.len() == 2, "a fork has two branches");
        self.each("branches", &mut fork.branches, |checker, branch| {
            checker.hard_require("cells", !branch.cells.is_empty(), "a branch needs at least one cell");
            checker.each_of_at_most(TRAIL, "cells", &mut branch.cells, |checker, cell| {
                checker.hard_cell(board, *cell, false);
            });
            checker.stretches(board, &mut branch.trail);
        });
    }

    fn stretches(&mut self, board: Option<&Board>, stretches: &mut [Vec<Cell>]) {
        self.each_of_at_most(TRAIL, "trail", stretches, |checker, stretch| {
            for (index, &cell) in stretch.iter().enumerate() {
                checker.at(index, |checker| checker.hard_cell(board, cell, false));
            }
        });
    }

    fn outcome(&mut self, outcome: &mut Outcome) {
        match outcome {
            Outcome::Heal(hp) | Outcome::Harm(hp) | Outcome::Wound(hp) => self.hard_range(0, *hp, 1..=AMOUNT),
            Outcome::Soothe(sanity) | Outcome::Shock(sanity) => self.hard_range(0, *sanity, 1..=AMOUNT),
            Outcome::Alarm(dread) | Outcome::Calm(dread) => self.hard_range(0, *dread, 1..=AMOUNT),
            Outcome::Reveal(amount) | Outcome::Spoils(amount) => self.hard_range(0, *amount, 1..=AMOUNT),
            Outcome::Boon(status) | Outcome::Snare(status) | Outcome::Strengthen(status) => {
                self.link_at(0, status);
            }
            Outcome::Exhaust(ability) => drop(self.link_at(0, ability)),
            Outcome::Ambush(kinds) | Outcome::Pursuit(kinds) => self.each(0, kinds, Self::link_monster),
            Outcome::Chance(percent, inner) => {
                self.hard_range(0, *percent, 1..=99);
                self.at(1, |checker| checker.outcome(inner));
            }
            Outcome::Restock | Outcome::Clue | Outcome::Defeat => {}
        }
    }
}
