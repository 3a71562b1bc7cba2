//! What the player has chosen so far, and what each click or key then asks of the game.

use super::orders::{Orders, Proposal};
use super::travel_options::travel_options;
use crate::content::{Ability, Id, Side, Targets};
use crate::grid::Cell;
use crate::rules::{Command, Goal, Observation, Refusal, Unit, UnitId};

/// Something that the player did, whether by mouse or by key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Cell(Cell),
    /// Puts an ability away, or else pins the card of whoever is there.
    Inspect(Cell),
    /// Pins a unit's card, or lets it go.
    Pin(UnitId),
    /// Shows the scores behind the pinned monster's choice, or hides them.
    ToggleScores,
    Select(UnitId),
    SelectNext,
    SelectPrevious,
    /// An ability by its place on the bar, or a choice by its place in a dialog.
    Slot(usize),
    /// Ends the turn, or answers yes.
    Confirm,
    Back,
    FollowTrail,
    /// Stops travelling, and takes turns.
    Engage,
    Undo,
    Skip,
    ToggleMap,
    ToggleThreats,
    /// Shows what it would cost to stand on each cell in reach, or hides that.
    ToggleFooting,
    /// Asks the expert, or gives the order that it has advised.
    Counsel,
    Open(Dialog),
    /// These three are for a battle that is over.
    Review,
    Watch,
    Share,
    Help,
    Settings,
    Leave(Leave),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    EndTurn,
    Menu,
    Withdrawal,
    /// Asks before counsel takes a chronicle off the ladder.
    Counsel,
    Log,
    Result,
    Site(usize),
    /// What came of a choice at a point of interest.
    SiteResult,
    TrailPhases,
    Bargain,
}

impl Dialog {
    /// Whether it waits until what led to it has been seen.
    pub fn is_an_outcome(self) -> bool {
        matches!(self, Self::Result | Self::Site(_) | Self::SiteResult | Self::Bargain)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    /// To the chronicle, once its mission is over.
    Home,
    SameSeed,
    NewSeed,
    Title,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Order(Command),
    /// Ends the turn, unless that deserves a question.
    EndTurn,
    Undo,
    Counsel,
    /// Counsel, though it costs a place on the ladder.
    CounselAnyway,
    Leave(Leave),
}

/// What the player has asked to have laid over the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Threats,
    Footing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub selected: Option<UnitId>,
    /// The ability that waits for a target.
    pub armed: Option<Id<Ability>>,
    pub pinned: Option<UnitId>,
    pub shows_scores: bool,
    pub overlay: Option<Overlay>,
    pub hides_map: bool,
    pub dialog: Option<Dialog>,
    /// The point of interest that the squad was last sent to.
    pub task: Option<usize>,
    /// Why the last click did nothing.
    pub refusal: Option<Refusal>,
}

impl Controls {
    pub fn handle(&mut self, action: Action, view: &Observation) -> Option<Request> {
        self.refusal = None;
        // The stages give the whole level away.
        if action == Action::Open(Dialog::TrailPhases) && (view.hunt.is_none() || view.turn.ending.is_none()) {
            return None;
        }
        match self.dialog {
            Some(Dialog::Bargain) if matches!(action, Action::Slot(_)) => {
                let Action::Slot(place) = action else { return None };
                let answer = view.open_bargain()?.answers().nth(place)?;
                self.dialog = None;
                Some(Request::Order(answer))
            }
            Some(dialog) => self.in_dialog(dialog, action, view),
            // Ending the turn would refuse it unawares.
            None if action == Action::Confirm && view.open_bargain().is_some() => {
                self.dialog = Some(Dialog::Bargain);
                None
            }
            None if view.is_travelling() && view.turn.ending.is_none() => self.on_the_move(action, view),
            None => self.on_board(action, view),
        }
    }

    /// Nothing done in a dialog reaches the board.
    fn in_dialog(&mut self, dialog: Dialog, action: Action, view: &Observation) -> Option<Request> {
        match (dialog, action) {
            (Dialog::EndTurn, Action::Confirm) => {
                self.dialog = None;
                return Some(Request::Order(Command::EndTurn));
            }
            (Dialog::Counsel, Action::Confirm) => {
                self.dialog = None;
                return Some(Request::CounselAnyway);
            }
            (Dialog::Withdrawal, Action::Confirm) => return Some(Request::Order(Command::Withdraw)),
            (Dialog::Menu | Dialog::Result, Action::Leave(leave)) => return Some(Request::Leave(leave)),
            (Dialog::Site(site), Action::Slot(slot)) => {
                let choice = *view.offers(view.can_visit(site).ok()?.kind).get(slot)?;
                return Some(Request::Order(Command::Visit { site, choice }));
            }
            (Dialog::Log | Dialog::Menu | Dialog::SiteResult | Dialog::TrailPhases, Action::Confirm)
            | (_, Action::Back | Action::Inspect(_)) => {
                self.dialog = None;
            }
            (_, Action::Open(other)) => self.dialog = (other != dialog).then_some(other),
            _ => {}
        }
        None
    }

    fn on_the_move(&mut self, action: Action, view: &Observation) -> Option<Request> {
        let command = match action {
            // The key that is pressed over and over must make no choice by accident.
            Action::Confirm | Action::FollowTrail if !travel_options(view).is_empty() => {
                self.refusal = Some(Refusal::Undecided);
                return None;
            }
            Action::Confirm | Action::FollowTrail => Command::Travel(Goal::Trail),
            Action::Engage => Command::Engage,
            Action::Cell(cell) if view.unit_at(cell).is_some_and(|unit| unit.side() == Side::Monsters) => {
                let can_creep_up = view.leg(Goal::Cell(cell)).is_ok_and(|leg| !leg.is_halted());
                if can_creep_up { Command::Travel(Goal::Cell(cell)) } else { Command::Engage }
            }
            Action::Cell(cell) => {
                self.task = view.finds().find(|find| find.at == cell && !find.is_spent).map(|find| find.index);
                if self.task.is_some_and(|site| view.can_visit(site).is_ok()) {
                    self.dialog = self.task.take().map(Dialog::Site);
                    return None;
                }
                Command::Travel(Goal::Cell(cell))
            }
            Action::Slot(slot) => travel_options(view).into_iter().nth(slot)?.command,
            _ => return self.on_board(action, view),
        };
        Some(Request::Order(command))
    }

    fn on_board(&mut self, action: Action, view: &Observation) -> Option<Request> {
        let is_over = view.turn.ending.is_some();
        match action {
            Action::Confirm if is_over => self.dialog = Some(Dialog::Result),
            Action::Confirm => return Some(Request::EndTurn),
            Action::Cell(cell) if !is_over => return self.click(cell, self.armed, view),
            Action::Slot(slot) if !is_over => return self.arm(slot, view),
            Action::Back | Action::Inspect(_) if self.armed.is_some() => self.armed = None,
            Action::Back if self.pinned.is_some() => self.pinned = None,
            Action::Back => self.dialog = Some(Dialog::Menu),
            Action::Inspect(cell) => {
                self.pinned = view.unit_at(cell).map(|unit| unit.id).filter(|&id| self.pinned != Some(id));
            }
            Action::Pin(unit) => self.pinned = Some(unit).filter(|&id| self.pinned != Some(id)),
            Action::ToggleScores => self.shows_scores = !self.shows_scores,
            Action::Select(unit) => {
                // With healing in hand, a friend's panel is as good a target as their figure.
                let aimed = self.armed.filter(|&id| matches!(view.ability(id).target, Targets::Friend | Targets::Ally));
                match (aimed, view.unit(unit)?) {
                    (Some(_), friend) => return self.click(friend.at, aimed, view),
                    (None, friend) if takes_orders(friend) => self.select(Some(unit)),
                    (None, _) => self.pinned = Some(unit),
                }
            }
            Action::SelectNext => self.select(self.next(view, false)),
            Action::SelectPrevious => self.select(self.next(view, true)),
            Action::Undo => return Some(Request::Undo),
            Action::Counsel if !is_over => return Some(Request::Counsel),
            Action::ToggleThreats => self.toggle(Overlay::Threats),
            Action::ToggleFooting => self.toggle(Overlay::Footing),
            Action::ToggleMap => self.hides_map = !self.hides_map,
            Action::Open(dialog) => self.dialog = Some(dialog),
            Action::FollowTrail if view.hunt.is_some() && !is_over => self.refusal = Some(Refusal::Fighting),
            Action::Cell(_)
            | Action::Slot(_)
            | Action::FollowTrail
            | Action::Engage
            | Action::Skip
            | Action::Counsel
            | Action::Review
            | Action::Watch
            | Action::Share
            | Action::Help
            | Action::Settings
            | Action::Leave(_) => {}
        }
        None
    }

    /// Keeps the choices sound once the battle has changed.
    pub fn settle(&mut self, view: &Observation) {
        self.armed = None;
        self.pinned = self.pinned.filter(|&id| view.unit(id).is_some());
        if !self.actor(view).is_some_and(Unit::can_act) {
            self.selected = idle(view).next().or(self.actor(view)).or(standing(view).next()).map(|unit| unit.id);
        }
        let arrival = self.task.take().filter(|&site| view.can_visit(site).is_ok());
        self.dialog = match self.dialog {
            _ if view.turn.ending.is_some() => Some(Dialog::Result),
            _ if view.open_bargain().is_some() => Some(Dialog::Bargain),
            Some(Dialog::Site(_)) => view.is_travelling().then_some(Dialog::SiteResult),
            other => arrival.map(Dialog::Site).or(other),
        };
        if view.is_travelling() {
            self.selected = view.column().next().map(|leader| leader.id);
        }
    }

    pub fn actor<'v>(&self, view: &'v Observation) -> Option<&'v Unit> {
        view.unit(self.selected?).filter(|unit| takes_orders(unit))
    }

    fn click(&mut self, cell: Cell, armed: Option<Id<Ability>>, view: &Observation) -> Option<Request> {
        match Orders::of(view, self.actor(view)?).propose(armed, cell) {
            Proposal::Order(order) => return Some(Request::Order(order.command())),
            Proposal::Select(unit) => self.select(Some(unit)),
            Proposal::Refused(_, why) => self.refusal = Some(why),
            Proposal::Nothing => {}
        }
        None
    }

    fn arm(&mut self, slot: usize, view: &Observation) -> Option<Request> {
        let actor = self.actor(view)?;
        let id = Orders::of(view, actor).in_slot(slot)?;
        if view.ability(id).target == Targets::User {
            return self.click(actor.at, Some(id), view);
        }
        self.refusal = view.ready(actor, id).err();
        self.armed = (self.refusal.is_none() && self.armed != Some(id)).then_some(id);
        None
    }

    fn toggle(&mut self, overlay: Overlay) {
        self.overlay = (self.overlay != Some(overlay)).then_some(overlay);
    }

    fn select(&mut self, unit: Option<UnitId>) {
        (self.selected, self.armed) = (unit, None);
    }

    /// Passes over those with nothing left, while anyone has something.
    fn next(&self, view: &Observation, backwards: bool) -> Option<UnitId> {
        let anyone_idle = idle(view).next().is_some();
        let mut ids: Vec<_> =
            standing(view).filter(|unit| unit.can_act() || !anyone_idle).map(|unit| unit.id).collect();
        if backwards {
            ids.reverse();
        }
        let follows = |id: &UnitId| self.selected.is_some_and(|now| if backwards { *id < now } else { *id > now });
        ids.iter().copied().find(follows).or(ids.first().copied())
    }
}

fn standing(view: &Observation) -> impl Iterator<Item = &Unit> {
    view.units.iter().filter(|unit| takes_orders(unit))
}

/// A thrall of either side is played by its own brain.
fn takes_orders(unit: &Unit) -> bool {
    unit.is_investigator() && unit.enthralled.is_none() && unit.stands()
}

/// The investigators who still have AP.
pub fn idle(view: &Observation) -> impl Iterator<Item = &Unit> {
    standing(view).filter(|unit| unit.can_act())
}
