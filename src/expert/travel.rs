//! The expert between a hunt's fights. It plays each choice and each ambush out by the rules, and prices dread by how
//! much of it is to spare.

use super::Expert;
use super::dice::SampleDice;
use super::worth::Appraiser;
use crate::ai::Score;
use crate::content::{BranchPolicy, Dread, Id, Outcome, Round, Side, Site, TravelWorth};
use crate::grid::Cell;
use crate::rules::{Battle, Command, Find, Goal, Leg, Observation, PreyPhase, Signs, execute, imagine, try_outcomes};
use crate::step::play_next;

/// An imagined fight is given up after this many rounds.
const LONGEST_FIGHT: Round = Round(8);

pub struct Wayfinder<'a> {
    expert: &'a mut Expert,
    view: &'a Observation,
    rules: &'a TravelWorth,
    appraiser: Appraiser<'a>,
    /// Of ten dread.
    dread_price: Score,
}

impl<'a> Wayfinder<'a> {
    pub fn new(expert: &'a mut Expert, view: &'a Observation, rules: &'a TravelWorth) -> Self {
        Self { expert, view, rules, appraiser: Appraiser::new(view), dread_price: dread_price(view, rules) }
    }

    pub fn decide(&mut self) -> Command {
        let view = self.view;
        let unspent = view.finds().filter(|find| !find.is_spent && !self.rules.ignores_sites);
        let detours: Vec<_> = unspent.collect::<Vec<_>>().into_iter().filter_map(|find| self.detour(find)).collect();
        let best = detours.into_iter().filter(|(gain, _)| *gain > 0).min_by_key(|(gain, _)| -gain);
        best.map_or_else(|| self.onward(), |(_, command)| command)
    }

    fn onward(&mut self) -> Command {
        let view = self.view;
        if let Some(fork) = view.open_fork() {
            let way = (0..fork.branches.len()).max_by_key(|&way| self.branch(&fork.branches[way]));
            return Command::Travel(Goal::Branch(way.unwrap_or(0)));
        }
        let Some(leg) = view.leg(Goal::Trail).ok().filter(Leg::is_halted) else { return Command::Travel(Goal::Trail) };
        match view.leg(Goal::Round) {
            Ok(round) if -self.price(round.dread) >= self.ambush(&leg) => Command::Travel(Goal::Round),
            _ => Command::Engage,
        }
    }

    fn branch(&mut self, signs: &Signs) -> Score {
        match self.rules.branch {
            BranchPolicy::Shorter => -Score::from(signs.steps),
            BranchPolicy::Longer => Score::from(signs.steps),
            BranchPolicy::Weighed => {
                let named: Score = signs.site_kinds.iter().map(|&kind| self.best_choice(kind).1.max(0)).sum();
                let unnamed = (signs.sites - signs.site_kinds.len()) as Score * Score::from(self.rules.site);
                let sites = if self.rules.ignores_sites { 0 } else { named + unnamed };
                let passage = self.view.passage_along(signs).map_or(0, |passage| self.gain(&passage.outcomes));
                sites + passage - self.price(signs.dread) - Score::from(signs.has_pack) * Score::from(self.rules.pack)
            }
        }
    }

    /// What is to be gained at a point of interest, and the next command towards it.
    fn detour(&mut self, find: Find) -> Option<(Score, Command)> {
        let view = self.view;
        let (choice, gain) = self.best_choice(find.kind);
        if gain <= 0 {
            return None;
        }
        if view.can_visit(find.index).is_ok() {
            return Some((Score::MAX, Command::Visit { site: find.index, choice }));
        }
        let leg = view.leg(Goal::Cell(find.at)).ok()?;
        let gain = gain - self.price(leg.dread + self.way_back(&leg, find.at)?);
        if gain <= 0 || view.strays(&leg) {
            return None;
        }
        let fight = if leg.wakes_at.is_some() { self.ambush(&leg) } else { 0 };
        Some((gain + fight, if leg.is_halted() { Command::Engage } else { Command::Travel(Goal::Cell(find.at)) }))
    }

    /// The dread of coming back to the trail, which is no more than that of retracing the way.
    fn way_back(&self, leg: &Leg, from: Cell) -> Option<Dread> {
        let (view, hunt) = (self.view, self.view.hunt.as_ref()?);
        let ahead = view.marks().filter(|mark| mark.index >= hunt.passed && hunt.follows(mark));
        let steps = ahead
            .filter(|mark| view.board.clear_between(mark.at, from))
            .map(|mark| view.board.distance(mark.at, from))
            .min();
        let step = view.mission.hunt()?.1.dread.step;
        Some(steps.map_or(leg.dread, |steps| Dread(steps * step.0).min(leg.dread)))
    }

    fn best_choice(&mut self, kind: Id<Site>) -> (usize, Score) {
        let view = self.view;
        let choices = &view.content().sites[kind].choices;
        let gains = view.offers(kind).into_iter().map(|choice| (choice, self.gain(&choices[choice].outcomes)));
        gains.min_by_key(|(_, gain)| -gain).unwrap_or_default()
    }

    fn gain(&mut self, outcomes: &[Outcome]) -> Score {
        let view = self.view;
        let against_prey: Score = outcomes.iter().map(|outcome| self.against_prey(outcome)).sum();
        self.mean(|battle, dice| try_outcomes(&view.mission, battle, outcomes, dice)) + against_prey
    }

    /// The prey is out of sight, so an imagined battle cannot show these.
    fn against_prey(&self, outcome: &Outcome) -> Score {
        match outcome {
            Outcome::Wound(hp) => Score::from(hp.0) * Score::from(self.rules.prey_hp),
            Outcome::Snare(_) if self.view.would_help(outcome) == Some(true) => self.rules.boon.into(),
            Outcome::Strengthen(status) if !self.view.prey_statuses().contains(&status.id) => {
                -Score::from(self.rules.boon)
            }
            Outcome::Chance(percent, inner) => self.against_prey(inner) * Score::from(*percent) / 100,
            _ => 0,
        }
    }

    /// What setting on the sleeping pack in a leg's way would gain, which is seldom above zero.
    fn ambush(&mut self, leg: &Leg) -> Score {
        let view = self.view;
        let approach = [&[leg.from], &leg.path[..leg.wakes_at.unwrap_or(0)]].concat();
        self.mean(|battle, dice| {
            let mut places = approach.iter().rev().copied().chain(view.column().map(|unit| unit.at).skip(1));
            for unit in battle.units.iter_mut().filter(|unit| unit.side() == Side::Squad) {
                unit.at = places.next().unwrap_or(unit.at);
            }
            let _ = execute(&view.mission, battle, &Command::Engage, dice);
        })
    }

    /// What `begin` gains on average, once any fight that it starts has been played out by the brains.
    fn mean(&mut self, begin: impl Fn(&mut Battle, &mut SampleDice)) -> Score {
        let mut start = imagine(self.view);
        for unit in start.units.iter_mut().filter(|unit| unit.side() == Side::Monsters) {
            unit.readiness.unaware = true;
        }
        let mut sum = 0;
        for sample in 0..self.rules.samples as u64 {
            let (mut battle, mut dice) = (start.clone(), SampleDice { salt: 0, sample });
            begin(&mut battle, &mut dice);
            while !battle.is_travelling()
                && battle.turn.round < start.turn.round + LONGEST_FIGHT
                && play_next(&self.view.mission, &mut battle, &mut self.expert.planners, &mut dice).is_some()
            {
            }
            sum += self.worth(&battle) - self.worth(&start);
        }
        sum / Score::from(self.rules.samples)
    }

    fn worth(&self, battle: &Battle) -> Score {
        let (rules, Some(hunt)) = (self.rules, &battle.hunt) else { return 0 };
        let is_lost = battle.turn.ending.is_some_and(|ending| ending.winner() == Side::Monsters);
        let squad = || battle.units.iter().filter(|unit| unit.is_investigator());
        let charges: i32 = squad().map(|unit| self.appraiser.charges(unit)).sum();
        // A boon is one that everyone has, which tells it from a scar.
        let boons = squad().map(|unit| unit.statuses.iter().filter(|it| it.until.is_none()).count()).min().unwrap_or(0);
        let parts = [
            (hunt.clues as i32, rules.clue),
            (boons as i32, rules.boon),
            (charges, rules.charge),
            (-i32::from(is_lost), self.view.content().expert.mission.victory),
        ];
        let counted: Score = parts.into_iter().map(|(count, each)| Score::from(count) * Score::from(each)).sum();
        let spoils = Score::from(hunt.spoils) * Score::from(rules.spoils) / 100;
        squad().map(|unit| self.appraiser.investigator(battle, unit)).sum::<Score>() + counted + spoils
            - self.price(hunt.dread)
    }

    fn price(&self, dread: Dread) -> Score {
        Score::from(dread.0) * self.dread_price / 10
    }
}

/// Of ten dread: dearer as the limit nears, and while it mends the prey.
fn dread_price(view: &Observation, worth: &TravelWorth) -> Score {
    let Some((hunt, (layout, rules))) = view.hunt.as_ref().zip(view.mission.hunt()) else { return 0 };
    let on_arrival =
        i64::from(hunt.dread.0) + i64::from(view.steps_behind().unwrap_or(0)) * i64::from(rules.dread.trail_step.0);
    let percent = (100 * on_arrival / i64::from(layout.dread_limit.0)).min(100) as i32;
    let flight =
        view.mission.prey().and_then(|prey| prey.flight.as_ref()).filter(|_| hunt.phase == Some(PreyPhase::Fled));
    Score::from(worth.dread.at(percent))
        + flight.map_or(0, |it| 10 * Score::from(worth.prey_hp) / Score::from(it.mends_every.0))
}
