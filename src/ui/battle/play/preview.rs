//! Everything that is shown before an order is given: reach, targets, odds, threats and omens.

use std::collections::BTreeSet;

use super::controls::Controls;
use super::orders::{Order, Orders, Proposal};
use crate::ai::Threat;
use crate::analysis::{Omen, OmenAction, foresee};
use crate::content::{Ability, Ap, Content, Id, Side, Targets};
use crate::grid::{Cell, CellMask, Terrain};
use crate::rules::{AbilityUse, Area, Event, Forecast, Goal, Leg, Observation, Target, Track, Unit, UnitId};
use crate::veil::VeiledGame;

/// What the pointer is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Nothing,
    Cell(Cell),
    /// An investigator's panel.
    Unit(UnitId),
    /// A place on the ability bar.
    Slot(usize),
    /// The button that follows the trail.
    Trail,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Preview {
    pub pointed: Option<Cell>,
    pub reach: BTreeSet<Cell>,
    /// The part of `reach` that leaves enough AP to attack.
    pub reach_with_attack: BTreeSet<Cell>,
    /// Where the ability in hand can be aimed.
    pub targets: BTreeSet<Cell>,
    pub proposal: Proposal,
    /// The cells that the proposed ability would cover.
    pub area: BTreeSet<Cell>,
    /// Whether it would only mark them.
    pub is_delayed: bool,
    /// The cells of the attacks that it could set off, such as a burst on dying.
    pub backlash: BTreeSet<Cell>,
    /// The odds against each monster from where the proposed move ends.
    pub odds: Vec<(UnitId, i32)>,
    pub under_pointer: Option<UnitId>,
    /// Whose card is shown.
    pub inspected: Option<UnitId>,
    pub threat: BTreeSet<Cell>,
    pub omens: Vec<Omen>,
    /// The way that a travelling squad would go.
    pub journey: Option<Leg>,
}

impl Preview {
    pub fn of(game: &VeiledGame, controls: &Controls, focus: Focus) -> Self {
        let view = game.view();
        let pointed = match focus {
            Focus::Cell(cell) if view.board.contains(cell) && view.board.at(cell) != Terrain::Uncharted => Some(cell),
            _ => None,
        };
        let under_pointer = match focus {
            Focus::Unit(id) => Some(id),
            // An investigator's card would only be in the way of a click on the board.
            _ => pointed
                .and_then(|cell| view.unit_at(cell))
                .filter(|unit| unit.side() == Side::Monsters || !unit.stands())
                .map(|unit| unit.id),
        };
        let mut preview =
            Self { pointed, under_pointer, inspected: under_pointer.or(controls.pinned), ..Self::default() };
        if view.turn.ending.is_some() {
            return preview;
        }
        if view.is_travelling() {
            let goal = if focus == Focus::Trail { Some(Goal::Trail) } else { pointed.map(Goal::Cell) };
            preview.journey = goal.and_then(|goal| view.leg(goal).ok());
        } else if let Some(actor) = controls.actor(&view) {
            preview.plan(&view, actor, controls.armed, focus);
        }
        let is_shown = |monster: &&Unit| {
            controls.shows_threats || preview.inspected == Some(monster.id) && controls.armed.is_none()
        };
        preview.threat =
            view.foes(Side::Squad).filter(is_shown).flat_map(|monster| threatened(&view, monster)).collect();
        let (command, skill) = (preview.order().map(Order::command), game.monster_skill());
        preview.omens = foresee(&view, skill, command.as_ref()).omens;
        preview
            .omens
            .retain(|omen| !omen.actions.is_empty() || view.unit(omen.unit).is_some_and(|it| !it.readiness.unaware));
        preview
    }

    pub fn order(&self) -> Option<&Order> {
        match &self.proposal {
            Proposal::Order(order) => Some(order),
            _ => None,
        }
    }

    fn plan(&mut self, view: &Observation, actor: &Unit, armed: Option<Id<Ability>>, focus: Focus) {
        let orders = Orders::of(view, actor);
        let in_hand = if let Focus::Slot(slot) = focus { orders.abilities().get(slot).copied() } else { armed };
        match in_hand {
            Some(id) if view.ability(id).target == Targets::User => self.proposal = orders.propose(in_hand, actor.at),
            Some(id) => self.targets = orders.targets(id).into_iter().collect(),
            None if actor.can_act() => {
                self.reach = orders.cells(Ap::ZERO).collect();
                let attack = orders.usual_attack().filter(|&id| view.ready(actor, id).is_ok());
                self.reach_with_attack = attack.into_iter().flat_map(|id| orders.cells(view.ability(id).ap)).collect();
            }
            None => {}
        }
        if let Some(cell) = self.pointed {
            self.proposal = orders.propose(armed, cell);
        }

        let from = self.order().map_or(actor.at, |order| order.end);
        if let Proposal::Order(Order { ability_use: Some((ability_use, forecast)), .. }) = &self.proposal {
            let ability = view.ability(ability_use.ability);
            (self.is_delayed, self.backlash) = (ability.delay.0 > 0, backlash(view, forecast));
            let watch = forecast.outcomes[0].after.unit(actor.id).and_then(|after| after.readiness.watch);
            self.area = match watch.filter(|_| watch != actor.readiness.watch) {
                Some(watch) => view.board.walkable(&view.board.sight(from, watch.range)).cells().collect(),
                None if ability.has_area() || ability.delay.0 > 0 => {
                    forecast.impact.area.cells(&view.board).into_iter().collect()
                }
                None => BTreeSet::new(),
            };
        } else if let Some(ability) = in_hand.or(orders.usual_attack()) {
            let chance = |foe: &Unit| {
                view.forecast(actor, from, AbilityUse { ability, target: Target::Unit(foe.id) }).ok()?.hit_chance()
            };
            let seen = view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen);
            self.odds = seen.filter_map(|foe| Some((foe.id, chance(foe)?))).collect();
        }
    }
}

fn backlash(view: &Observation, forecast: &Forecast) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    for event in forecast.outcomes.iter().flat_map(|outcome| &outcome.events) {
        if let Event::Triggered { firing, from, at, .. } = *event
            && view.ability(firing.ability).is_attack()
        {
            cells.extend(Area::of(&view.board, view.ability(firing.ability), from, at).cells(&view.board));
        }
    }
    cells
}

/// The known ground on which a monster could strike next turn.
fn threatened(view: &Observation, monster: &Unit) -> Vec<Cell> {
    let (threat, far) = (Threat::of(view, monster), CellMask::RADIUS as i16);
    let near = (-far..=far).flat_map(|dy| (-far..=far).map(move |dx| monster.at.offset(dx, dy)));
    near.filter(|&cell| view.board.at(cell).is_walkable() && threat.covers(cell)).collect()
}

impl Omen {
    /// Each area that it would strike, with the cell that it would strike from. Anyone can read a line or a cone from
    /// how a monster stands, but a blast takes the Touched.
    pub(in crate::ui::battle) fn areas(&self, view: &Observation) -> Vec<(Cell, BTreeSet<Cell>)> {
        let (mut from, mut areas) = (self.at, Vec::new());
        for omen_action in &self.actions {
            match *omen_action {
                OmenAction::Move { to, .. } if view.board.at(to) == Terrain::Uncharted => break,
                OmenAction::Move { to, .. } => from = to,
                OmenAction::Use { ability, at } => {
                    let ability = view.ability(ability);
                    if ability.shape.is_some() || self.laid_bare && (ability.has_area() || ability.delay.0 > 0) {
                        areas.push((
                            from,
                            Area::of(&view.board, ability, from, at).cells(&view.board).into_iter().collect(),
                        ));
                    }
                }
            }
        }
        areas
    }

    pub(in crate::ui::battle) fn abilities(&self) -> impl Iterator<Item = Id<Ability>> {
        self.actions.iter().filter_map(|omen_action| match *omen_action {
            OmenAction::Use { ability, .. } => Some(ability),
            OmenAction::Move { .. } => None,
        })
    }

    pub(in crate::ui::battle) fn attack(&self, content: &Content) -> Option<Id<Ability>> {
        self.abilities().find(|&id| content.abilities[id].is_attack())
    }
}
