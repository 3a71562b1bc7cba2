use super::Checker;
use super::brains::Place;
use crate::content::ExpertRules;
use crate::content::limits::{LIST, PERCENT, RANGE, WEIGHT};

const MOST_NODES: i32 = 100_000;
const MOST_ROUNDS: i32 = 5;
const MOST_PLAYOUTS: i32 = 1_000;

impl Checker<'_> {
    pub fn expert(&mut self, expert: &mut ExpertRules) {
        let ExpertRules { search, other_uses, investigator, monster, mission, travel, town, review } = expert;
        self.at("search", |checker| {
            checker.hard_range("nodes", search.nodes, 0..=MOST_NODES);
            checker.hard_range("actions", search.actions, 1..=LIST as i32);
            checker.hard_range("moves", search.moves, 1..=LIST as i32);
            checker.hard_range("drift", search.drift, 0..=RANGE);
            checker.hard_range("rounds", search.rounds, 1..=MOST_ROUNDS);
            checker.points([("habit", search.habit)]);
        });
        self.each("other_uses", other_uses, |checker, term| checker.term(term, Place::Action { has_target: false }));
        self.at("investigator", |checker| {
            let it = investigator;
            checker.curve("hp", &mut it.hp);
            checker.curve("sanity", &mut it.sanity);
            checker.curve("apart", &mut it.apart);
            checker.points([("has_broken", it.has_broken), ("captive", it.captive)]);
            checker.points([("empty_clip", it.empty_clip), ("charge", it.charge)]);
        });
        self.at("monster", |checker| {
            checker.curve("hp", &mut monster.hp);
            checker.hard_range("bound_percent", monster.bound_percent, 0..=100);
            checker.points([("might", monster.might), ("quarry", monster.quarry)]);
        });
        self.at("mission", |checker| {
            checker.curve("step", &mut mission.step);
            checker.curve("lead", &mut mission.lead);
            checker.points([("victory", mission.victory), ("reached", mission.reached)]);
        });
        if let Some(it) = travel {
            self.at("travel", |checker| {
                checker.hard_range("samples", it.samples, 1..=MOST_PLAYOUTS);
                checker.curve("dread", &mut it.dread);
                checker.points([("clue", it.clue), ("boon", it.boon), ("spoils", it.spoils), ("charge", it.charge)]);
                checker.points([
                    ("prey_hp", it.prey_hp),
                    ("site", it.site),
                    ("pack", it.pack),
                    ("cut_off", it.cut_off),
                ]);
            });
        }

        self.at("town", |checker| {
            checker.hard_range("missions", town.missions, 0..=MOST_PLAYOUTS);
            checker.hard_range("trials", town.trials, 0..=MOST_PLAYOUTS);
            checker.hard_range("doubt", town.doubt, 0..=WEIGHT);
            checker.hard_range("trust_percent", town.trust_percent, 0..=PERCENT);
            checker.hard_range("bargain_rounds", town.bargain_rounds, 0..=MOST_ROUNDS);
        });
        self.at("review", |checker| {
            checker.hard_range("playouts", review.playouts, 1..=MOST_PLAYOUTS);
            checker.hard_range("certainty", review.certainty, 1..=WEIGHT);
        });
    }

    fn points<const N: usize>(&mut self, fields: [(&'static str, i32); N]) {
        for (name, points) in fields {
            self.hard_range(name, points, -WEIGHT..=WEIGHT);
        }
    }
}
