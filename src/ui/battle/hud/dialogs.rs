//! Dialogs. Each covers the whole window, so that no click gets past it.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Panels;
use super::trail_phases::TrailPhases;
use crate::content::Side;
use crate::rules::Ending;
use crate::ui::battle::play::{Action, Dialog, Leave};
use crate::ui::gfx::palette::{HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face};

pub(super) const BUTTON: f32 = 46.0;

impl Panels<'_> {
    pub(super) fn draw_dialog(&mut self, dialog: Dialog, scroll: &mut usize, survey: Option<&TrailPhases>) {
        match dialog {
            Dialog::EndTurn => self.draw_end_turn_question(),
            Dialog::Menu => self.draw_menu(),
            Dialog::Withdrawal => self.draw_withdrawal(),
            Dialog::Counsel => self.draw_counsel_question(),
            Dialog::Site(site) => self.draw_site(site),
            Dialog::SiteResult => self.draw_site_result(),
            Dialog::TrailPhases => self.draw_trail_phases(survey),
            Dialog::Bargain => self.draw_bargain(),
            Dialog::Result => self.draw_result(),
            Dialog::Log => {
                let body = self.dialog("The log", TEXT, vec2(660.0, 620.0));
                self.draw_log(Rect { h: body.h - BUTTON - 10.0, ..body }, scroll);
                self.buttons(body, &[("Close", Action::Back)]);
            }
        }
    }

    fn draw_menu(&mut self) {
        let mut choices = vec![("Go on", Action::Back), ("Help", Action::Help), ("Settings", Action::Settings)];
        if !self.controller.is_mission() {
            choices.push(("Start again, same seed", Action::Leave(Leave::SameSeed)));
            choices.push(("Start again, new seed", Action::Leave(Leave::NewSeed)));
        } else if self.view.turn.ending.is_none() {
            choices.push(("Withdraw", Action::Open(Dialog::Withdrawal)));
        }
        choices.extend([("Title screen", Action::Leave(Leave::Title)), ("Quit", Action::Leave(Leave::Quit))]);
        let size = vec2(400.0, 122.0 + (BUTTON + 8.0) * choices.len() as f32);
        let body = self.dialog(&self.view.mission.scene().name, TEXT, size);
        self.line(body, 6.0, &format!("Seed {}", self.controller.game.seed()), MUTED);
        for (row, (label, action)) in choices.into_iter().enumerate() {
            self.button(Rect { y: body.y + 32.0 + (BUTTON + 8.0) * row as f32, h: BUTTON, ..body }, label, action);
        }
    }

    fn draw_withdrawal(&mut self) {
        let body = self.dialog("Withdraw?", TEXT, vec2(520.0, 240.0));
        let rules = self.view.content().chronicle_rules.as_ref();
        let is_finale = rules.is_some_and(|rules| self.controller.game.mission_number() as usize > rules.nights.len());
        let price = if is_finale { "The chronicle is lost." } else { "The case is lost, and the Awakening rises." };
        self.line(body, 10.0, price, TEXT);
        let left = self.view.units.iter().filter(|unit| unit.side() == Side::Squad && Ending::Withdrew.abandons(unit));
        let (spared, doomed): (Vec<_>, Vec<_>) = left.partition(|unit| {
            let placed = self.view.mission.scene().units.iter().find(|it| *it.id == *unit.identity.label);
            !is_finale && rules.zip(placed).is_some_and(|(rules, placed)| rules.spares(placed.marks))
        });
        let fates = [("to die", doomed), ("to come back marked", spared)];
        let mut down = 40.0;
        for (fate, units) in fates.iter().filter(|(_, units)| !units.is_empty()) {
            let names: Vec<_> = units.iter().map(|unit| self.view.kind(unit).name.as_str()).collect();
            self.line(body, down, &format!("Left behind, {fate}: {}.", names.join(", ")), HURT);
            down += 24.0;
        }
        if fates.iter().all(|(_, units)| units.is_empty()) {
            self.line(body, down, "Everyone gets away.", MUTED);
        }
        self.buttons(body, &[("Fight on", Action::Back), ("Withdraw", Action::Confirm)]);
    }

    /// Draws the panel and its title, and gives the room under that.
    pub(super) fn dialog(&mut self, title: &str, colour: Color, size: Vec2) -> Rect {
        self.hotspots.dialog(self.canvas, title, colour, size)
    }

    pub(super) fn line(&mut self, body: Rect, down: f32, text: &str, colour: Color) {
        self.canvas.text_within(
            text,
            vec2(body.center().x, body.y + down),
            Anchor::Centre,
            Face::Sans.at(15.0, colour),
            body.w,
        );
    }

    pub(super) fn buttons(&mut self, body: Rect, choices: &[(&str, Action)]) {
        for (index, &(label, action)) in choices.iter().enumerate() {
            self.button(slot(body, index, choices.len()), label, action);
        }
    }

    pub(super) fn button(&mut self, rect: Rect, label: &str, action: Action) {
        self.hotspots.button(self.canvas, rect, label, action);
    }
}

/// One of `count` places for a button along the bottom of `body`.
pub(super) fn slot(body: Rect, index: usize, count: usize) -> Rect {
    let step = (body.w + 12.0) / count as f32;
    Rect::new(body.x + step * index as f32, body.bottom() - BUTTON, step - 12.0, BUTTON)
}
