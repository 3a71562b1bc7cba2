//! The order that the expert would give. It is worked out on another thread, from the squad's view alone.

use super::orders::{Order, Orders, Proposal};
use super::{BattleController, Dialog, Focus, Preview};
use crate::analysis::TurnCost;
use crate::content::Ap;
use crate::expert::Expert;
use crate::grid::Cell;
use crate::review::order_in_words;
use crate::rules::{Command, Goal, Observation, Target};
use crate::ui::job::Job;

/// It lasts until the game changes.
pub enum Counsel {
    Thinking(Job<Command>),
    Given(Box<Advice>),
    Failed,
}

pub struct Advice {
    pub command: Command,
    pub words: String,
    /// The turn's cost now, and after the order. `None` in travel.
    pub costs: Option<[TurnCost; 2]>,
}

impl BattleController {
    pub fn counsel(&self) -> Option<&Counsel> {
        self.counsel.as_ref()
    }

    /// Takes in the expert's answer, and says whether it has just come.
    pub fn poll_counsel(&mut self) -> bool {
        let Some(Counsel::Thinking(job)) = &mut self.counsel else { return false };
        let Some(answer) = job.finish() else { return false };
        self.counsel = Some(answer.map_or(Counsel::Failed, |command| Counsel::Given(Box::new(self.advise(command)))));
        self.preview_of = None;
        true
    }

    /// Asks for counsel, or carries out what has been given.
    pub(super) fn press_counsel(&mut self) {
        match &self.counsel {
            Some(Counsel::Thinking(_)) => {}
            Some(Counsel::Given(advice)) => {
                let command = advice.command.clone();
                if let Command::Visit { site, .. } = command {
                    // What comes of it is then shown, as after a choice made by hand.
                    self.controls.dialog = Some(Dialog::Site(site));
                }
                self.order(command);
            }
            _ if self.is_for_ladder => self.controls.dialog = Some(Dialog::Counsel),
            None | Some(Counsel::Failed) => {
                let view = self.game.view_for_counsel();
                self.counsel = Some(Counsel::Thinking(Job::start(move |_| Ok(Expert::default().counsel(&view)))));
            }
        }
    }

    /// The advised order as if it were pointed at, unless something else is.
    pub(super) fn counsel_preview(&mut self, focus: Focus) -> Option<Preview> {
        let Some(Counsel::Given(advice)) = &self.counsel else { return None };
        if focus != Focus::Nothing || self.controls.armed.is_some() || self.controls.pinned.is_some() {
            return None;
        }
        let command = advice.command.clone();
        let (view, outlook) = (self.game.view(), self.outlook());
        let mut preview = Preview::of_command(&view, &command);
        preview.foresee(&view, outlook);
        Some(preview)
    }

    fn advise(&mut self, command: Command) -> Advice {
        let view = self.game.view();
        (self.controls.selected, self.controls.armed, self.controls.pinned) =
            (command.unit().or(self.controls.selected), None, None);
        let costs = (!view.is_travelling()).then(|| {
            let outlook = self.outlook();
            let now = outlook.now.cost.clone();
            let after = if command.unit().is_some() { outlook.after(&command).cost } else { now.clone() };
            [now, after]
        });
        let mut words = order_in_words(&view, &command);
        let site = view.finds().find(|find| view.is_travelling() && place(&view, &command) == Some(find.at));
        if let Some(find) = site {
            words = format!("{}: {words}", view.content().sites[find.kind].name);
        }
        Advice { command, words, costs }
    }
}

impl Preview {
    /// How an order looks when it is pointed at, without the omens.
    pub fn of_command(view: &Observation, command: &Command) -> Self {
        let mut preview = Self { pointed: place(view, command), ..Self::default() };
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
fn place(view: &Observation, command: &Command) -> Option<Cell> {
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
