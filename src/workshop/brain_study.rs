//! What brains do over many battles: the turns spent in each mode, and the terms that never change a decision.
//!
//! A term is tested by taking it out and asking the planner again, until the first time that the answer differs.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;

use super::Numbers;
use crate::ai::{self, Decision, Planner, Player, Skill};
use crate::content::{Archetype, Change, Content, Id, Side, Term};
use crate::dice::Seed;
use crate::game::Game;
use crate::journal::Setup;
use crate::rules::{Decider, Mission, Observation, Unit, observe};

/// One mode of one archetype that took the field.
#[derive(Debug, PartialEq, Eq)]
pub struct BrainUse {
    pub archetype: String,
    pub mode: String,
    /// Turns that began in it.
    pub turns: u64,
    /// Each with its path, and its words. Empty if no decision was ever made in the mode.
    pub idle_terms: Vec<(String, String)>,
}

#[derive(Default)]
struct ModeRecord {
    terms: Vec<TermRecord>,
    turns: Mutex<u64>,
    was_used: AtomicBool,
}

struct TermRecord {
    words: String,
    /// Puts in its place a term that does nothing.
    removal: Change,
    without: OnceLock<Option<Arc<Content>>>,
    has_mattered: AtomicBool,
}

struct Study<'a> {
    content: &'a Content,
    /// By archetype, and then by mode.
    modes: Vec<Vec<ModeRecord>>,
    fielded: Vec<AtomicBool>,
}

/// Plays the games that `sim` plays. Only the sides that play by their brains are studied.
pub fn study_brains(
    setup: impl Fn(Seed) -> anyhow::Result<Setup> + Sync,
    content: &Content,
    seeds: RangeInclusive<u64>,
    jobs: usize,
) -> anyhow::Result<Vec<BrainUse>> {
    let study = Study {
        content,
        modes: content.archetypes.iter().map(|(id, _)| records(content, id)).collect(),
        fielded: content.archetypes.iter().map(|_| AtomicBool::new(false)).collect(),
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    pool.install(|| seeds.into_par_iter().try_for_each(|seed| setup(Seed(seed)).map(|setup| study.play(setup))))?;
    Ok(study.report())
}

fn records(content: &Content, id: Id<Archetype>) -> Vec<ModeRecord> {
    let (file, mut modes) = (Numbers::of(content, id, None).own_file, Vec::new());
    for (index, mode) in content.archetypes[id].brain.iter().enumerate() {
        let mut record = ModeRecord::default();
        let mut add = |name: &str, list: String, terms: &[Term], nothing: &str| {
            record.terms.extend(terms.iter().enumerate().map(|(place, term)| TermRecord {
                words: format!("{name}: {term}"),
                removal: Change::new(&format!("{file}.brain.{index}.{list}.{place}"), nothing),
                without: OnceLock::new(),
                has_mattered: AtomicBool::new(false),
            }));
        };
        for (place, action) in mode.actions.iter().enumerate() {
            let name = &action.ability.name;
            add(name, format!("actions.{place}.score"), &action.score, "Flat(0)");
            add(&format!("{name}, times"), format!("actions.{place}.times"), &action.times, "Flat(100)");
        }
        add("standing", "stand".to_owned(), &mode.stand, "Flat(0)");
        modes.push(record);
    }
    modes
}

impl Study<'_> {
    fn play(&self, setup: Setup) {
        let (skills, mut game) = (setup.skills, Game::new(setup));

        let (mut counted, mut missions) = (BTreeSet::new(), BTreeMap::new());
        while !game.mission().is_past_round_limit(game.battle().turn.round) {
            let view = game.view(game.battle().deciding_side());
            let mut decision = None;
            for unit in deciders(&view).filter(|_| skills[view.side as usize] == Skill::Skilled) {
                let kind = unit.identity.kind.index();
                self.fielded[kind].store(true, Ordering::Relaxed);
                let Some(mode) = ai::mode_index(&view, unit).and_then(|index| self.modes[kind].get(index)) else {
                    continue;
                };
                mode.was_used.store(true, Ordering::Relaxed);
                if counted.insert((unit.id, view.turn.moment())) {
                    *mode.turns.lock().expect("no count panics") += 1;
                }
                for term in mode.terms.iter().filter(|term| !term.has_mattered.load(Ordering::Relaxed)) {
                    let mission =
                        missions.entry(&term.removal.path).or_insert_with(|| self.without(term, game.mission()));
                    let Some(mission) = mission else { continue };
                    let usual = decision.get_or_insert_with(|| Planner::default().decide(&view));
                    if differ(usual, &Planner::default().decide(&observe(mission, game.battle(), view.side))) {
                        term.has_mattered.store(true, Ordering::Relaxed);
                    }
                }
            }
            if game.advance().is_none() {
                break;
            }
        }
    }

    /// Taking a term out moves no id, so the same battle can be read under either content.
    fn without(&self, term: &TermRecord, mission: &Mission) -> Option<Mission> {
        let load = || Content::load(self.content.sources.with_changes([&term.removal]).ok()?).ok().map(Arc::new);
        let content = term.without.get_or_init(load).clone()?;
        let changed = Mission::of_scene(content, mission.scene_id().to_owned(), mission.scene().clone());
        Some(Mission { grid: mission.grid, difficulty: mission.difficulty, ..changed })
    }

    fn report(&self) -> Vec<BrainUse> {
        let mut kinds: Vec<_> = self.content.archetypes.iter().collect();
        kinds.retain(|(id, _)| self.fielded[id.index()].load(Ordering::Relaxed));
        kinds.sort_by_key(|(_, kind)| kind.side == Side::Monsters);
        let mut uses = Vec::new();
        for (id, _) in kinds {
            for (index, mode) in self.modes[id.index()].iter().enumerate() {
                let is_idle = |term: &&TermRecord| {
                    mode.was_used.load(Ordering::Relaxed) && !term.has_mattered.load(Ordering::Relaxed)
                };
                uses.push(BrainUse {
                    archetype: self.content.archetypes.name(id).to_owned(),
                    mode: Numbers::of(self.content, id, None).mode_name(index),
                    turns: *mode.turns.lock().expect("no count panics"),
                    idle_terms: mode
                        .terms
                        .iter()
                        .filter(is_idle)
                        .map(|it| (it.removal.path.clone(), it.words.clone()))
                        .collect(),
                });
            }
        }
        uses
    }
}

/// Those whose brains have a say in the next command.
fn deciders(view: &Observation) -> impl Iterator<Item = &Unit> {
    let decider = view.decider();
    view.units.iter().filter(|unit| unit.can_act()).filter(move |unit| match decider {
        Decider::Brain(id) => unit.id == id,
        Decider::Squad => unit.side() == Side::Squad && !view.is_travelling(),
        Decider::Reaction(_) | Decider::Clock | Decider::Over(_) => false,
    })
}

/// The dice choose among the options, so their order does not count.
fn differ(one: &Decision, other: &Decision) -> bool {
    one.options.len() != other.options.len() || one.options.iter().any(|option| !other.options.contains(option))
}
