//! What each visible monster would do if the turn ended now.
//!
//! The real planner plays their whole turn on a snapshot from which everything unseen has been taken. It never
//! reads the dice: wherever one would be rolled, each result is followed, and an omen is certain only if it comes
//! out the same in all of them.

use super::decide::{play_next, play_reactions};
use crate::ai::Skill;
use crate::content::{Ability, Id, Side};
use crate::dice::{Key, Purpose, RollSource};
use crate::grid::Cell;
use crate::rules::{self, Battle, Cause, Command, Decider, Event, Gait, Mission, Unit, UnitId, View};

/// Past this many ways for the turn to go, the rest are not followed and later omens are marked uncertain.
const MOST_FUTURES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omen {
    pub unit: UnitId,
    /// Where it starts from.
    pub at: Cell,
    pub beats: Vec<Beat>,
    /// Whom it would strike, or else whom it is making for.
    pub quarries: Vec<UnitId>,
    /// It would not live through its turn.
    pub dies: bool,
    pub certain: bool,
    /// A Touched investigator sees it, so its whole plan may be shown.
    pub laid_bare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Move { to: Cell, gait: Gait },
    Use { ability: Id<Ability>, at: Cell },
}

impl Beat {
    /// What `unit` does of its own will in these events.
    pub fn all_of(unit: UnitId, events: &[Event]) -> impl Iterator<Item = Self> {
        events.iter().filter_map(move |event| match *event {
            Event::Moved { unit: mover, to, gait } if mover == unit => Some(Self::Move { to, gait }),
            Event::Used { unit: user, ability, at } if user == unit => Some(Self::Use { ability, at }),
            _ => None,
        })
    }
}

/// The omens, in the order that the monsters act, as they would be after `order` if one is given.
pub fn foresee(mission: &Mission, battle: &Battle, skill: Skill, order: Option<&Command>) -> Vec<Omen> {
    if battle.decider() != Decider::Squad || battle.is_travelling() {
        return Vec::new();
    }
    let known = rules::without_secrets(mission, battle);
    let mut futures = Futures { battle: known.clone(), worlds: vec![known], complete: true };
    let monsters: Vec<_> =
        futures.worlds[0].units.iter().filter(|unit| unit.side() == Side::Monsters).cloned().collect();
    if let Some(order) = order {
        futures.branch(|battle, dice| {
            drop(rules::execute(mission, battle, order, dice));
            play_reactions(mission, battle, dice);
        });
    }
    futures.battle.clone_from(&futures.worlds[0]);
    let view = View::of(mission, &futures.battle, Side::Squad);
    let now = futures.battle.units.clone();
    futures.branch(|battle, dice| drop(rules::execute(mission, battle, &Command::EndTurn, dice)));

    let omen = |monster: Unit| {
        let at = now.iter().find(|unit| unit.id == monster.id).map_or(monster.at, |moved| moved.at);
        let mut turns = futures.branch(|battle, dice| rehearse(mission, battle, monster.id, at, skill, dice));
        let certain =
            futures.complete && turns.iter().all(|turn| turn.beats == turns[0].beats && turn.dies == turns[0].dies);
        let laid_bare = view.units.iter().any(|seer| seer.is_touched() && view.sees(seer, at));
        Omen { certain, laid_bare, ..turns.swap_remove(0) }
    };
    monsters.into_iter().map(omen).collect()
}

fn rehearse(
    mission: &Mission,
    battle: &mut Battle,
    unit: UnitId,
    at: Cell,
    skill: Skill,
    dice: &mut dyn RollSource,
) -> Omen {
    let (mut beats, mut struck, mut sought) = (Vec::new(), Vec::new(), None);
    while battle.decider() == Decider::Brain(unit) {
        let Some(played) = play_next(mission, battle, [skill; 2], dice) else { break };
        play_reactions(mission, battle, dice);
        beats.extend(Beat::all_of(unit, &played.step.events));
        sought = sought.or(played.quarry);
        for event in &played.step.events {
            let victim = match *event {
                Event::HpChanged { unit: victim, cause, .. } | Event::SanityChanged { unit: victim, cause, .. } => {
                    (cause == Cause::Ability(unit)).then_some(victim)
                }
                Event::Shot { unit: shooter, target, .. } => (shooter == unit).then_some(target),
                Event::Bound { unit: victim, bond } => bond.filter(|bond| bond.captor == unit).map(|_| victim),
                _ => None,
            };
            struck.extend(victim.filter(|victim| *victim != unit && !struck.contains(victim)));
        }
    }
    let quarries = if struck.is_empty() { sought.into_iter().collect() } else { struck };
    Omen { unit, at, beats, quarries, dies: battle.unit(unit).is_none(), certain: true, laid_bare: false }
}

/// The ways that the turn may have gone so far, with the likeliest first.
struct Futures {
    worlds: Vec<Battle>,
    complete: bool,
    /// Where each is played.
    battle: Battle,
}

impl Futures {
    /// Plays on in every world under every run of the dice, and gives each result.
    fn branch<R>(&mut self, mut play: impl FnMut(&mut Battle, &mut dyn RollSource) -> R) -> Vec<R> {
        let (mut results, mut worlds) = (Vec::new(), Vec::new());
        'worlds: for world in &self.worlds {
            let mut rehearsal = RollEnumerator::default();
            loop {
                self.battle.clone_from(world);
                results.push(play(&mut self.battle, &mut rehearsal));
                let after = self.battle.clone();
                if !worlds.contains(&after) {
                    worlds.push(after);
                }
                self.complete &= worlds.len() <= MOST_FUTURES && results.len() <= 2 * MOST_FUTURES;
                if !self.complete {
                    worlds.truncate(1);
                    break 'worlds;
                }
                if !rehearsal.next_run() {
                    break;
                }
            }
        }
        self.worlds = worlds;
        results
    }
}

/// Stands in for the dice, and counts through every run of results like an odometer.
#[derive(Default)]
struct RollEnumerator {
    /// Each roll's result in this run, and how many it has.
    rolls: Vec<(usize, usize)>,
    next: usize,
}

impl RollEnumerator {
    fn next_run(&mut self) -> bool {
        self.next = 0;
        while let Some((result, sides)) = self.rolls.pop() {
            if result + 1 < sides {
                self.rolls.push((result + 1, sides));
                return true;
            }
        }
        false
    }
}

impl RollSource for RollEnumerator {
    fn happens(&mut self, key: Key, percent: i32) -> bool {
        let in_doubt = (1..100).contains(&percent);
        (percent >= 50) == (!in_doubt || self.choose(key, 2) == 0)
    }

    fn choose(&mut self, key: Key, options: usize) -> usize {
        // No monster can tell one affliction from another.
        if key.purpose == Purpose::Affliction {
            return 0;
        }
        if self.next == self.rolls.len() {
            self.rolls.push((0, options));
        }
        self.next += 1;
        self.rolls[self.next - 1].0
    }
}
