//! What a bot is told. It is all read from the squad's observation.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::hunt;
use crate::ai::Skill;
use crate::analysis::{Span, foresee};
use crate::content::{Objective, Side};
use crate::grid::Terrain;
use crate::journal::Setup;
use crate::rules::{Command, Ending, Goal, Observation, Target, Unit, UnitId};

pub struct Describer {
    monster_skill: Skill,
    /// The ids that a scene's author wrote. Any other was made up with a number that would tell how many are unseen.
    written: BTreeSet<String>,
    names: BTreeMap<UnitId, String>,
}

impl Describer {
    pub fn new(setup: &Setup) -> Self {
        let (mission, monster_skill) = (&setup.mission, setup.skills[Side::Monsters as usize]);
        let is_written = |unit: &&_| mission.hunt().is_none() || mission.content.side_of(unit) == Side::Squad;
        let written = mission.scene().units.iter().filter(is_written).map(|unit| unit.id.clone()).collect();
        Self { monster_skill, written, names: BTreeMap::new() }
    }

    pub fn position(&mut self, view: &Observation, orders: &[Command]) -> Value {
        let units = self.units(view);
        let map: Vec<_> = view.board.to_rows().iter().map(|row| row.replace(Terrain::UNCHARTED_MARK, " ")).collect();
        let hazards = view.hazards.iter().map(|it| json!({"kind": view.content().hazards.name(it.kind), "at": it.at}));
        let marked: BTreeSet<_> = view.delayed.iter().flat_map(|attack| &attack.cells).collect();
        let cost = foresee(view, self.monster_skill, None).cost;
        let losses = view.units.iter().filter(|unit| unit.is_investigator()).map(|unit| {
            let hurt = cost.of(unit.id).map(|loss| loss.hurt).unwrap_or_default();
            let [hp, sanity] = [hurt.hp, hurt.sanity].map(|Span { least, most }| [least, most]);
            (self.names[&unit.id].clone(), json!({"hp": hp, "sanity": sanity}))
        });
        let mut line = json!({
            "round": view.turn.round.0,
            "grid": format!("{:?}", view.board.grid()).to_lowercase(),
            "map": map,
            "units": units,
            "hazards": hazards.collect::<Value>(),
            "marked": marked,
            "objective": objective(view),
            "cost": losses.collect::<Value>(),
            "cost_is_a_guess": cost.is_guess,
            "orders": orders.iter().map(|order| self.order(view, order)).collect::<Value>(),
        });
        if let Some(hunt) = hunt::describe(view, orders) {
            line["hunt"] = hunt;
        }
        line
    }

    pub fn result(&mut self, view: &Observation, ending: Ending) -> Value {
        let result = if ending.winner() == Side::Squad { "won" } else { "lost" };
        json!({"result": result, "round": view.turn.round.0, "units": self.units(view)})
    }

    fn units(&mut self, view: &Observation) -> Value {
        view.units.iter().map(|unit| (self.name(view, unit), describe(view, unit))).collect()
    }

    /// One with no written id is numbered in the order that the squad meets its kind.
    fn name(&mut self, view: &Observation, unit: &Unit) -> String {
        if !self.names.contains_key(&unit.id) {
            let (label, kind) = (&*unit.identity.label, view.content().archetypes.name(unit.identity.kind));
            let is_free = |name: &String| !self.written.contains(name) && self.names.values().all(|used| used != name);
            let made_up = || (1..=u32::MAX).map(|number| format!("{kind}#{number}")).find(is_free).unwrap_or_default();
            let name = if self.written.contains(label) { label.to_owned() } else { made_up() };
            self.names.insert(unit.id, name);
        }
        self.names[&unit.id].clone()
    }

    fn order(&self, view: &Observation, order: &Command) -> Value {
        match *order {
            Command::Act { unit, ref path, ability_use } => {
                let target = match ability_use.map(|it| it.target) {
                    Some(Target::Unit(target)) => json!(self.names.get(&target)),
                    Some(Target::Cell(cell)) => json!(cell),
                    Some(Target::User) | None => Value::Null,
                };
                let from = path.last().copied().or_else(|| view.unit(unit).map(|unit| unit.at));
                let ability = ability_use.map(|it| view.content().abilities.name(it.ability));
                json!({"unit": self.names.get(&unit), "from": from, "ability": ability, "target": target})
            }
            Command::Travel(Goal::Trail) => json!({"travel": "trail"}),
            Command::Travel(Goal::Branch(way)) => json!({"travel": "branch", "branch": way}),
            Command::Travel(Goal::Round) => json!({"travel": "round"}),
            Command::Travel(Goal::Cell(cell)) => json!({"travel": cell}),
            Command::Visit { site, choice } => {
                let find = view.finds().find(|find| find.index == site);
                let kind = find.map(|find| view.content().sites.name(find.kind));
                json!({"visit": find.map(|find| find.at), "site": kind, "choice": choice})
            }
            Command::Bargain(gift) => json!({"bargain": gift.map(|gift| view.content().statuses.name(gift))}),
            Command::Engage => json!({"engage": true}),
            Command::EndTurn => json!({"end_turn": true}),
            Command::Finish { .. } | Command::Perform { .. } | Command::React { .. } | Command::Withdraw => {
                unreachable!("{order:?} is never listed for the squad")
            }
        }
    }
}

fn describe(view: &Observation, unit: &Unit) -> Value {
    let statuses = unit.statuses.iter().map(|active| view.content().statuses.name(active.status));
    json!({
        "kind": view.content().archetypes.name(unit.identity.kind),
        "side": if unit.side() == Side::Squad { "squad" } else { "monsters" },
        "at": unit.at,
        "hp": unit.body.hp.0,
        "sanity": unit.mind.map(|mind| mind.sanity.0),
        "ap": if unit.side() == Side::Squad { unit.readiness.ap.0 } else { view.full_ap(unit).0 },
        "ammo": unit.readiness.ammo,
        "statuses": statuses.collect::<Value>(),
        "captive": unit.bond.is_some(),
        "quarry": view.mission.is_quarry(unit),
        "remembered": !unit.is_seen_by(Side::Squad),
    })
}

fn objective(view: &Observation) -> Value {
    let scene = view.mission.scene();
    let kind = match scene.objective {
        Objective::DestroyAll => "destroy_all",
        Objective::Slay(_) => "slay",
        Objective::Ritual(_) => "ritual",
        Objective::Rescue { .. } => "rescue",
        Objective::Escape(_) => "escape",
        Objective::Bind { .. } => "bind",
    };
    let (cells, deadline) = (view.mission.objective_cells(&view.turn), scene.deadline().map(|tick| tick.round.0));
    json!({"kind": kind, "cells": cells, "landmark": scene.landmark, "deadline": deadline})
}
