use super::Checker;
use crate::content::limits::{AMOUNT, LARGEST_SQUAD, LIST, NAME, PERCENT};
use crate::content::{Case, ChronicleRules, Muster, Portent, Recruit, Span, Venue, unknown};

const MOST_CASES: usize = 4;
const MOST_WARES: i32 = 4;
/// Letters in a given name or a surname.
const NAME_PART: usize = (NAME - 1) / 2;
pub(super) const MOST_CHAPTERS: usize = 30;
const TOWN_PICTURE: (i32, i32) = (1280, 720);

pub(super) fn count(number: usize) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

impl Checker<'_> {
    pub fn chronicle_rules(&mut self, chronicle_rules: &mut ChronicleRules) {
        self.hard_range("squad", count(chronicle_rules.squad), 1..=LARGEST_SQUAD as i32);
        self.hard_require("squad", self.known.has_recruits, "a chronicle needs at least one file in recruits/");
        self.hard_range("funds", chronicle_rules.funds, 0..=AMOUNT);
        self.hard_require("nights", !chronicle_rules.nights.is_empty(), "a chronicle needs at least one night");
        self.each_of_at_most(MOST_CHAPTERS, "nights", &mut chronicle_rules.nights, |checker, night| {
            checker.hard_range("cases", count(night.cases), 1..=MOST_CASES as i32);
            checker.hard_range("budget", night.budget, 0..=AMOUNT);
            checker.hard_range("prey_percent", night.prey_percent, 1..=100);
            checker.champions(night.champions);
        });
        self.hard_require("stakes", !chronicle_rules.stakes.is_empty(), "a chronicle needs at least one stake");
        self.each_of_at_most(MOST_CASES, "stakes", &mut chronicle_rules.stakes, |checker, stake| {
            checker.hard_percents([("budget_percent", stake.budget_percent), ("pay_percent", stake.pay_percent)]);
            checker.hard_amounts([("experience", stake.experience)]);
            checker.link_all("monsters", &mut stake.monsters);
            checker.champions(stake.champions);
        });
        self.at("awakening", |checker| {
            checker.hard_range("limit", chronicle_rules.awakening.limit, 1..=AMOUNT);
            checker.each("stirrings", &mut chronicle_rules.awakening.stirrings, |checker, stirring| {
                checker.hard_range("at", stirring.at, 1..=AMOUNT);
                checker.link_all("squad", &mut stirring.squad);
                checker.link_all("masters", &mut stirring.masters);
            });
        });
        self.hard_require("finale", !chronicle_rules.finale.is_empty(), "a finale needs at least one stage");
        self.each_of_at_most(MOST_CHAPTERS, "finale", &mut chronicle_rules.finale, |checker, part| {
            _ = checker.link(part);
        });
        let has_case = self.known.cases.iter().any(|id| chronicle_rules.finale.iter().all(|part| part.name != *id));
        self.hard_require("finale", has_case, "every case is a stage of the finale, which leaves none for the nights");
        self.upkeep(chronicle_rules);
        self.weights(chronicle_rules);
        self.options(chronicle_rules);
    }

    /// The parts that a chronicle can do without.
    fn options(&mut self, rules: &mut ChronicleRules) {
        self.hard_range("dilemma_percent", rules.dilemma_percent, 0..=100);
        if let Some(sleepers) = &mut rules.sleepers {
            self.at("sleepers", |checker| checker.sleeper_rules(sleepers));
        }
        if let Some(people) = &mut rules.people {
            self.at("people", |checker| {
                checker.names("surnames", &mut people.surnames);
                checker.hard_range("saves", count(people.saves), 1..=LIST as i32);
                checker.link_all("bonds", &mut people.bonds);
                checker.hard_range("grief", people.grief, 0..=AMOUNT);
                checker.link_at("mourning", &mut people.mourning);
                checker.link_at("bereft", &mut people.bereft);
            });
        }
        if let Some(relapse) = &mut rules.relapse {
            self.at("relapse", |checker| {
                checker.hard_range("after", count(relapse.after), 1..=MOST_CHAPTERS as i32);
                checker.hard_range("awakening", relapse.awakening, 0..=AMOUNT);
                checker.twist(&mut relapse.twist);
            });
        }
        let (limit, mut risen) = (rules.awakening.limit.0, 0);
        self.each_of_at_most(MOST_CHAPTERS, "tiers", &mut rules.tiers, |checker, tier| {
            checker.hard_amounts([("awakening", tier.awakening.0), ("marks", tier.marks)]);
            checker.twist(&mut tier.twist);
            risen += tier.awakening.0.clamp(0, AMOUNT);
            checker.require(
                "awakening",
                risen < limit || tier.awakening.0 == 0,
                "at this tier the chronicle would begin with the Awakening complete",
            );
        });
        self.each("lessons", &mut rules.lessons, |_, _| {});
        self.link_all("champions", &mut rules.champions);
    }

    pub(super) fn champions(&mut self, more: i32) {
        self.hard_range("champions", more, -(LIST as i32)..=LIST as i32);
    }

    fn names(&mut self, field: &'static str, names: &mut [String]) {
        self.each(field, names, |checker, name| {
            if !(1..=NAME_PART).contains(&name.trim().chars().count()) {
                checker.report(&format!("a name must have from 1 to {NAME_PART} letters, to fit its panel"));
            }
        });
    }

    fn upkeep(&mut self, ChronicleRules { recovery, town, experience, .. }: &mut ChronicleRules) {
        self.at("recovery", |checker| {
            for (name, (hp, sanity)) in
                [("rest", recovery.rest), ("bed", recovery.bed), ("breather", recovery.breather)]
            {
                checker.at(name, |checker| {
                    checker.hard_range(0, hp, 0..=AMOUNT);
                    checker.hard_range(1, sanity, 0..=AMOUNT);
                });
            }
            checker.hard_range("grave_percent", recovery.grave_percent, 0..=100);
            checker.link_all("wounds", &mut recovery.wounds);
        });
        self.at("town", |checker| {
            checker.hard_amounts([("hp", town.hp.0), ("sanity", town.sanity.0), ("scar", town.scar.0)]);
            checker.hard_range("rest", town.rest.unwrap_or_default(), 0..=AMOUNT);
            for (name, most) in [("relics", town.relics), ("spells", town.spells), ("learnt", town.learnt)] {
                checker.hard_range(name, count(most), 0..=MOST_WARES);
            }
        });
        self.at("experience", |checker| {
            checker.hard_amounts([("won", experience.won), ("lost", experience.lost), ("idle", experience.idle)]);
            checker.hard_range("draft", experience.draft.map_or(1, count), 1..=MOST_WARES);
            let mut last = 0;
            checker.each_of_at_most(MOST_CHAPTERS, "levels", &mut experience.levels, |checker, &mut takes| {
                if !(last + 1..=AMOUNT).contains(&takes) {
                    checker
                        .hard_report(&format!("this level takes {takes}, but must take from {} to {AMOUNT}", last + 1));
                }
                last = takes.clamp(last, AMOUNT - 1);
            });
        });
    }

    fn weights(&mut self, ChronicleRules { score, story, hard, steward, .. }: &ChronicleRules) {
        self.at("score", |checker| {
            checker.hard_amounts([("case", score.case), ("stage", score.stage), ("monster", score.monster)]);
            checker.hard_amounts([
                ("survivor", score.survivor),
                ("unscarred", score.unscarred),
                ("margin", score.margin),
            ]);
            checker.hard_amounts([("savings", score.savings), ("victory", score.victory)]);
        });
        for (name, terms) in [("story", story), ("hard", hard)] {
            self.at(name, |checker| {
                checker.hard_percents([("budget_percent", terms.budget_percent), ("pay_percent", terms.pay_percent)]);
                checker.champions(terms.champions);
            });
        }
        self.at("steward", |checker| {
            checker.hard_amounts([("hp", steward.hp.0), ("sanity", steward.sanity.0), ("scar", steward.scar.0)]);
            checker.hard_amounts([("recruit", steward.recruit.0), ("reserve", steward.reserve.0)]);
            checker.hard_amounts([("awakening", steward.awakening.0), ("danger", steward.danger.0)]);
            checker.hard_amounts([
                ("mark", steward.mark.0),
                ("lore", steward.lore.0),
                ("experience", steward.experience.0),
            ]);
            checker.hard_range("margin", steward.margin.unwrap_or_default(), 0..=AMOUNT);
            checker.hard_range("whim_percent", steward.whim_percent, 0..=100);
        });
    }

    pub fn case(&mut self, case: &mut Case) {
        self.at("place", |checker| {
            checker.hard_range(0, case.place.0, 0..=TOWN_PICTURE.0);
            checker.hard_range(1, case.place.1, 0..=TOWN_PICTURE.1);
        });
        self.at("mission", |checker| match &mut case.mission {
            Venue::Scene(scene) => drop(checker.link_at(0, scene)),
            Venue::Hunt { map, prey } => {
                let maps = || checker.known.generators.iter().chain(&checker.known.scenes).map(String::as_str);
                if maps().all(|known| known != map) {
                    checker.hard_require("map", false, &unknown("generator or scene", map, maps()));
                }
                checker.hard_require("map", checker.known.has_hunt_rules, "a hunt needs hunt.ron");
                checker.at("prey", |checker| checker.link_monster(prey));
            }
        });
        if let Some(Span(first, last)) = case.nights {
            self.at("nights", |checker| {
                checker.hard_range(0, first, 1..=LIST as i32);
                checker.hard_range(1, last, first..=LIST as i32);
            });
        }
        self.hard_percents([("budget_percent", case.budget_percent)]);
        self.champions(case.champions);
        self.each("favours", &mut case.favours, Self::link_monster);
        self.each("keeps", &mut case.keeps, Self::link_monster);
        self.hard_range("pay", case.pay, 0..=AMOUNT);
        if let Some(relapse) = &mut case.relapse {
            self.at("relapse", |checker| checker.twist(&mut relapse.twist));
        }
        self.at("neglect", |checker| {
            checker.hard_range("awakening", case.neglect.awakening, 0..=AMOUNT);
            if let Some(monster) = &mut case.neglect.monster {
                checker.at("monster", |checker| checker.link_monster(monster));
            }
        });
    }

    pub fn recruit(&mut self, recruit: &mut Recruit) {
        self.at("kind", |checker| checker.link_investigator(&mut recruit.kind));
        self.hard_range("price", recruit.price, 0..=AMOUNT);
        self.names("names", &mut recruit.names);
    }

    pub fn muster(&mut self, muster: &mut Muster) {
        self.at("kind", |checker| checker.link_monster(&mut muster.kind));
        self.hard_range("cost", muster.cost, 1..=AMOUNT);
        self.hard_amounts([("rank", muster.rank), ("most", count(muster.most)), ("night", muster.night)]);
        self.each("with", &mut muster.with, Self::link_monster);
    }

    pub fn portent(&mut self, portent: &mut Portent) {
        self.icon(portent.icon.as_deref());
        self.link_all("squad", &mut portent.squad);
        self.hard_percents([("budget_percent", portent.budget_percent), ("pay_percent", portent.pay_percent)]);
        self.hard_percents([("rest_percent", portent.rest_percent)]);
    }

    pub(super) fn hard_amounts<const N: usize>(&mut self, fields: [(&'static str, i32); N]) {
        for (name, amount) in fields {
            self.hard_range(name, amount, 0..=AMOUNT);
        }
    }

    pub(super) fn hard_percents<const N: usize>(&mut self, fields: [(&'static str, i32); N]) {
        for (name, percent) in fields {
            self.hard_range(name, percent, 0..=PERCENT);
        }
    }
}
