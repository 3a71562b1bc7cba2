//! What the player has chosen so far, and what each click or key then asks of the game.

use super::orders::{Orders, Proposal};
use crate::content::{Ability, Id, Side, Targets};
use crate::grid::Cell;
use crate::rules::{Command, Refusal, Unit, UnitId, View};

/// Something that the player did, whether by mouse or by key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Cell(Cell),
    /// Puts an ability away, or else pins the card of whoever is there.
    Inspect(Cell),
    Select(UnitId),
    SelectNext,
    SelectPrevious,
    /// By its place on the bar.
    Ability(usize),
    /// Ends the turn, or answers yes.
    Confirm,
    Back,
    Undo,
    Skip,
    ToggleThreats,
    Open(Dialog),
    Leave(Leave),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    UnspentAp,
    Menu,
    Help,
    Log,
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    SameSeed,
    NewSeed,
    Title,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Order(Command),
    Undo,
    Leave(Leave),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub selected: Option<UnitId>,
    /// The ability that waits for a target.
    pub armed: Option<Id<Ability>>,
    pub pinned: Option<UnitId>,
    pub shows_threats: bool,
    pub dialog: Option<Dialog>,
    /// Why the last click did nothing.
    pub refusal: Option<Refusal>,
}

impl Controls {
    pub fn handle(&mut self, action: Action, view: &View) -> Option<Request> {
        self.refusal = None;
        match self.dialog {
            Some(dialog) => self.in_dialog(dialog, action),
            None => self.on_board(action, view),
        }
    }

    /// Nothing done in a dialog reaches the board.
    fn in_dialog(&mut self, dialog: Dialog, action: Action) -> Option<Request> {
        match (dialog, action) {
            (Dialog::UnspentAp, Action::Confirm) => {
                self.dialog = None;
                return Some(Request::Order(Command::EndTurn));
            }
            (Dialog::Menu | Dialog::Result, Action::Leave(leave)) => return Some(Request::Leave(leave)),
            (Dialog::Help | Dialog::Log | Dialog::Menu, Action::Confirm) | (_, Action::Back | Action::Inspect(_)) => {
                self.dialog = None;
            }
            (_, Action::Open(other)) => self.dialog = (other != dialog).then_some(other),
            _ => {}
        }
        None
    }

    fn on_board(&mut self, action: Action, view: &View) -> Option<Request> {
        let is_over = view.turn.ending.is_some();
        match action {
            Action::Confirm if is_over => self.dialog = Some(Dialog::Result),
            Action::Confirm if idle(view).next().is_some() => self.dialog = Some(Dialog::UnspentAp),
            Action::Confirm => return Some(Request::Order(Command::EndTurn)),
            Action::Cell(cell) if !is_over => return self.click(cell, self.armed, view),
            Action::Ability(slot) if !is_over => return self.arm(slot, view),
            Action::Back | Action::Inspect(_) if self.armed.is_some() => self.armed = None,
            Action::Back if self.pinned.is_some() => self.pinned = None,
            Action::Back => self.dialog = Some(Dialog::Menu),
            Action::Inspect(cell) => {
                self.pinned = view.unit_at(cell).map(|unit| unit.id).filter(|&id| self.pinned != Some(id));
            }
            Action::Select(unit) => {
                // With healing in hand, a friend's panel is as good a target as their figure.
                let aimed = self.armed.filter(|&id| matches!(view.ability(id).target, Targets::Friend | Targets::Ally));
                match (aimed, view.unit(unit)?) {
                    (Some(_), friend) => return self.click(friend.at, aimed, view),
                    (None, friend) if friend.stands() => self.select(Some(unit)),
                    (None, _) => self.pinned = Some(unit),
                }
            }
            Action::SelectNext => self.select(self.next(view, false)),
            Action::SelectPrevious => self.select(self.next(view, true)),
            Action::Undo => return Some(Request::Undo),
            Action::ToggleThreats => self.shows_threats = !self.shows_threats,
            Action::Open(dialog) => self.dialog = Some(dialog),
            Action::Cell(_) | Action::Ability(_) | Action::Skip | Action::Leave(_) => {}
        }
        None
    }

    /// Keeps the choices sound once the battle has changed.
    pub fn settle(&mut self, view: &View) {
        self.armed = None;
        self.pinned = self.pinned.filter(|&id| view.unit(id).is_some());
        if !self.actor(view).is_some_and(Unit::can_act) {
            self.selected = idle(view).next().or(self.actor(view)).or(standing(view).next()).map(|unit| unit.id);
        }
        if view.turn.ending.is_some() {
            self.dialog = Some(Dialog::Result);
        }
    }

    pub fn actor<'v>(&self, view: &'v View) -> Option<&'v Unit> {
        view.unit(self.selected?).filter(|unit| unit.stands())
    }

    fn click(&mut self, cell: Cell, armed: Option<Id<Ability>>, view: &View) -> Option<Request> {
        match Orders::of(view, self.actor(view)?).propose(armed, cell) {
            Proposal::Order(order) => return Some(Request::Order(order.command())),
            Proposal::Select(unit) => self.select(Some(unit)),
            Proposal::Refused(_, why) => self.refusal = Some(why),
            Proposal::Nothing => {}
        }
        None
    }

    fn arm(&mut self, slot: usize, view: &View) -> Option<Request> {
        let actor = self.actor(view)?;
        let id = *Orders::of(view, actor).abilities().get(slot)?;
        if view.ability(id).target == Targets::User {
            return self.click(actor.at, Some(id), view);
        }
        self.refusal = view.ready(actor, id).err();
        self.armed = (self.refusal.is_none() && self.armed != Some(id)).then_some(id);
        None
    }

    fn select(&mut self, unit: Option<UnitId>) {
        (self.selected, self.armed) = (unit, None);
    }

    /// Passes over those with nothing left, while anyone has something.
    fn next(&self, view: &View, backwards: bool) -> Option<UnitId> {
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

fn standing<'v>(view: &'v View) -> impl Iterator<Item = &'v Unit> {
    view.units().iter().filter(|unit| unit.side() == Side::Squad && unit.stands())
}

/// The investigators who still have AP.
pub fn idle<'v>(view: &'v View) -> impl Iterator<Item = &'v Unit> {
    standing(view).filter(|unit| unit.can_act())
}
