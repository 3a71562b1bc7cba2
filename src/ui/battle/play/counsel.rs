//! The order that the expert would give. It is worked out on another thread, from the squad's view alone.

use super::preview::clicked_cell;
use super::{BattleController, Dialog, Focus, Preview};
use crate::analysis::TurnCost;

use crate::expert::Expert;

use crate::review::order_in_words;
use crate::rules::Command;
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
        let site = view.finds().find(|find| view.is_travelling() && clicked_cell(&view, &command) == Some(find.at));
        if let Some(find) = site {
            words = format!("{}: {words}", view.content().sites[find.kind].name);
        }
        Advice { command, words, costs }
    }
}
