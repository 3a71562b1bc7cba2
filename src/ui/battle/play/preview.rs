//! Everything that is shown before an order is given: reach, targets, odds, threats and omens.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::controls::{Controls, Overlay};
use super::orders::{Order, Orders, Proposal};
use super::outlook::{Footing, Outlook};
use super::travel_options::{TravelOption, travel_options};
use crate::ai::{self, Explanation, Threat};
use crate::analysis::{Foresight, in_a_sentence};
use crate::content::{Ability, Ap, Hp, Id, Side, Targets};
use crate::grid::{Cell, CellMask, Terrain};
use crate::rules::{
    AbilityUse, Area, Command, Event, Forecast, Goal, Leg, Observation, PreyPhase, Target, Track, Unit, UnitId, imagine,
};

/// What the pointer is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Nothing,
    Cell(Cell),
    /// An investigator's panel, or a monster's row of the strip.
    Unit(UnitId),
    /// A place on the ability bar.
    Slot(usize),
    /// The button that follows the trail.
    Trail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitOdds {
    pub unit: UnitId,
    pub chance: i32,
    /// What a hit would do, after hide and armour.
    pub harm: Hp,
}

/// Where a monster would get out of the way of the proposed order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dodge {
    pub unit: UnitId,
    pub to: Cell,
    /// It has no uncharted ground within its reach to prefer.
    pub is_certain: bool,
}

/// Why the pinned monster will choose as it will.
pub struct Reason {
    pub sentence: String,
    pub explanation: Explanation,
}

impl PartialEq for Reason {
    fn eq(&self, other: &Self) -> bool {
        (&self.sentence, &self.explanation.decision) == (&other.sentence, &other.explanation.decision)
    }
}

impl std::fmt::Debug for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.sentence)
    }
}

/// Uncharted ground this near a dodger casts doubt on where it will go.
const DODGE_REACH: i32 = 4;
/// The cells barred to a bolting prey are shown this far around it.
const HEMMING: i32 = 3;

#[derive(Debug, Default, PartialEq)]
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
    pub odds: Vec<HitOdds>,
    /// Whether an ability is in hand, so that its odds are wanted on every monster.
    pub is_aiming: bool,
    pub dodges: Vec<Dodge>,
    pub under_pointer: Option<UnitId>,
    /// Whose card is shown.
    pub inspected: Option<UnitId>,
    pub threat: BTreeSet<Cell>,
    /// If the turn ended as things stand, and after the proposed order.
    pub now: Rc<Foresight>,
    pub after: Option<Foresight>,
    /// Whether the board shows `after`. Merely pointing at a monster asks what it means to do now.
    pub is_board_after: bool,
    /// The omens as they last were, while events are being shown.
    pub foretold: Option<Rc<Foresight>>,
    pub reason: Option<Reason>,
    pub footings: BTreeMap<Cell, Footing>,
    /// The way that a travelling squad would go.
    pub journey: Option<Leg>,
    pub travel_options: Vec<TravelOption>,
    /// Whether a prey that is about to flee could, after the proposed move; and the cells that it dares not run on.
    pub has_way_out: Option<bool>,
    pub barred: BTreeSet<Cell>,
}

impl Preview {
    pub fn of(view: &Observation, outlook: &mut Outlook, controls: &Controls, focus: Focus) -> Self {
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
            preview.travel_options = travel_options(view);
            let goal = match focus {
                Focus::Trail => Some(Goal::Trail),
                Focus::Slot(slot) => match preview.travel_options.get(slot).map(|option| &option.command) {
                    Some(&Command::Travel(goal)) => Some(goal),
                    _ => None,
                },
                // With nothing else pointed at, the way round is what there is to see.
                Focus::Nothing | Focus::Unit(_) => Some(Goal::Round),
                Focus::Cell(_) => Some(pointed.map_or(Goal::Round, Goal::Cell)),
            };
            preview.journey = goal.and_then(|goal| view.leg(goal).ok());
        } else if let Some(actor) = controls.actor(view) {
            preview.plan(view, actor, controls.armed, focus);
        }
        let is_shown = |monster: &&Unit| {
            controls.overlay == Some(Overlay::Threats)
                || preview.inspected == Some(monster.id) && controls.armed.is_none()
        };
        preview.threat =
            view.foes(Side::Squad).filter(is_shown).flat_map(|monster| threatened(view, monster)).collect();
        preview.foresee(view, outlook);
        if let Some(unit) = controls.pinned.filter(|&unit| preview.inspected == Some(unit))
            && let Some(known) = outlook.seer.view_of(unit)
            && let Some(actor) = known.unit(unit)
        {
            let explanation = ai::explain(&known, actor);
            preview.reason = Some(Reason { sentence: in_a_sentence(&known, actor, &explanation), explanation });
        }
        preview
    }

    pub(super) fn foresee(&mut self, view: &Observation, outlook: &mut Outlook) {
        self.now = outlook.now.clone();
        self.after = self.order().map(|order| outlook.after(&order.command()));
        self.is_board_after = self.after.is_some() && (self.is_aiming || self.under_pointer.is_none());
        self.dodges = self.dodges(view);
        self.hem_in(view);
    }

    fn hem_in(&mut self, view: &Observation) {
        if view.is_travelling() || view.hunt.as_ref().is_none_or(|hunt| hunt.phase != Some(PreyPhase::Bolting)) {
            return;
        }
        let mut after = imagine(view);
        if let Some((order, mover)) =
            self.order().and_then(|order| Some((order, after.units.iter_mut().find(|it| it.id == order.unit)?)))
        {
            mover.at = order.final_cell();
        }
        if let Some(prey) = after.quarry(&view.mission) {
            self.has_way_out = Some(after.has_way_out(&view.mission, prey));
            self.barred = after
                .barred_to(prey)
                .into_iter()
                .filter(|&cell| view.board.is_walkable(cell) && view.board.distance(cell, prey.at) <= HEMMING)
                .collect();
        }
    }

    pub fn while_busy(&self) -> Self {
        Self { foretold: Some(self.now.clone()), ..Self::default() }
    }

    pub fn on_board(&self) -> &Foresight {
        if self.is_board_after { self.latest() } else { &self.now }
    }

    /// After the proposed order, if there is one.
    pub fn latest(&self) -> &Foresight {
        self.after.as_ref().unwrap_or(&self.now)
    }

    /// A forecast stops short of reactions, so whoever an omen starts from elsewhere has dodged.
    fn dodges(&self, view: &Observation) -> Vec<Dodge> {
        let Some((_, forecast)) = self.order().and_then(|order| order.ability_use.as_ref()) else { return Vec::new() };
        let mut dodges = Vec::new();
        for omen in &self.latest().omens {
            let cell_in = |outcome: usize| forecast.outcomes[outcome].after.unit(omen.unit).map(|unit| unit.at);
            let may_react = view.unit(omen.unit).is_some_and(|unit| view.mission.may_react(view, unit));
            if let Some(from) = cell_in(0)
                && may_react
                && (0..forecast.outcomes.len()).all(|outcome| cell_in(outcome) != Some(omen.at))
            {
                let mut is_certain = forecast.outcomes.len() == 1;
                view.board.each_within(from, DODGE_REACH, |it| it == Terrain::Uncharted, |_| is_certain = false);
                dodges.push(Dodge { unit: omen.unit, to: omen.at, is_certain });
            }
        }
        dodges
    }

    pub fn order(&self) -> Option<&Order> {
        match &self.proposal {
            Proposal::Order(order) => Some(order),
            _ => None,
        }
    }

    fn plan(&mut self, view: &Observation, actor: &Unit, armed: Option<Id<Ability>>, focus: Focus) {
        let orders = Orders::of(view, actor);
        let in_hand = if let Focus::Slot(slot) = focus { orders.in_slot(slot) } else { armed };
        self.is_aiming = in_hand.is_some();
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
        self.trace(view, actor, in_hand.or(orders.usual_attack()));
    }

    /// What the proposed order would cover, and the odds of `attack` from where it ends.
    pub(super) fn trace(&mut self, view: &Observation, actor: &Unit, attack: Option<Id<Ability>>) {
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
        }
        if let Some(ability) = attack {
            let odds = |foe: &Unit| {
                let forecast = view.forecast(actor, from, AbilityUse { ability, target: Target::Unit(foe.id) }).ok()?;
                let shot = forecast.shots.iter().find(|shot| shot.target == foe.id)?;
                Some(HitOdds { unit: foe.id, chance: shot.chance(), harm: shot.hit })
            };
            self.odds = view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen).filter_map(odds).collect();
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

impl Preview {
    /// How an order looks when it is pointed at, without the omens.
    pub fn of_command(view: &Observation, command: &Command) -> Self {
        let mut preview = Self { pointed: clicked_cell(view, command), ..Self::default() };
        match *command {
            Command::Act { unit, ref path, ability_use } => {
                let Some(actor) = view.unit(unit) else { return preview };
                let end = path.last().copied().unwrap_or(actor.at);
                let cost = Ap(Orders::of(view, actor).reach.cost(end).unwrap_or(0))
                    + ability_use.map_or(Ap::ZERO, |it| view.ability(it.ability).ap);
                let ability_use = ability_use.and_then(|it| Some((it, view.forecast(actor, end, it).ok()?)));
                let in_hand = ability_use.as_ref().map(|(it, _)| it.ability);
                preview.proposal = Proposal::Order(Order { unit, path: path.clone(), end, ability_use, cost });
                preview.trace(view, actor, in_hand);
            }
            Command::Travel(goal) => preview.journey = view.leg(goal).ok(),
            _ => {}
        }
        preview
    }
}

/// The cell that a player would click to give an order.
pub(super) fn clicked_cell(view: &Observation, command: &Command) -> Option<Cell> {
    match *command {
        Command::Act { unit, ref path, ability_use } => match ability_use.map(|it| it.target) {
            Some(Target::Unit(target)) if target != unit => view.unit(target).map(|it| it.at),
            Some(Target::Cell(cell)) => Some(cell),
            _ => path.last().copied().or(view.unit(unit).map(|it| it.at)),
        },
        Command::Travel(Goal::Cell(cell)) => Some(cell),
        Command::Visit { site, .. } => view.finds().find(|find| find.index == site).map(|find| find.at),
        _ => None,
    }
}
