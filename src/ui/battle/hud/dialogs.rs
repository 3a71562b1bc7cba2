//! Dialogs. Each covers the whole window, so that no click gets past it.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Panels;
use super::cards::{counted, fate};
use super::stages::Survey;
use crate::content::Side;
use crate::game::epitaph;
use crate::rules::Ending;
use crate::ui::battle::play::{Action, Dialog, Leave, idle};
use crate::ui::gfx::palette::{GOLD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::settings::Binding;

const BUTTON: f32 = 46.0;

impl Panels<'_> {
    pub(super) fn draw_dialog(&mut self, dialog: Dialog, scroll: &mut usize, survey: Option<&Survey>) {
        match dialog {
            Dialog::UnspentAp => self.draw_warning(),
            Dialog::Menu => self.draw_menu(),
            Dialog::Withdrawal => self.draw_withdrawal(),
            Dialog::Site(site) => self.draw_site(site),
            Dialog::Tidings => self.draw_tidings(),
            Dialog::TrailStages => self.draw_stages(survey),
            Dialog::Result => self.draw_result(),
            Dialog::Log => {
                let body = self.frame("The log", TEXT, vec2(660.0, 620.0));
                self.draw_log(Rect { h: body.h - BUTTON - 10.0, ..body }, scroll);
                self.buttons(body, &[("Close", Action::Back)]);
            }
        }
    }

    fn draw_warning(&mut self) {
        let unspent: Vec<_> = idle(self.view).take(8).collect();
        let body = self.frame("End the turn?", TEXT, vec2(460.0, 186.0 + 26.0 * unspent.len() as f32));
        self.line(body, 6.0, "Action points do not carry over.", MUTED);
        for (row, unit) in unspent.into_iter().enumerate() {
            let at = vec2(body.center().x, body.y + 38.0 + 26.0 * row as f32);
            self.canvas.text_within(
                &self.view.kind(unit).name,
                at,
                Anchor::Right,
                Face::Serif.at(20.0, TEXT),
                body.w / 2.0,
            );
            for point in 0..unit.readiness.ap.0.min(10) {
                self.canvas.diamond(at + vec2(20.0 + 16.0 * point as f32, 0.0), 6.0, true);
            }
        }
        self.hotspots.answers(self.canvas, body, ("Go back", Action::Back), ("End turn", Action::Confirm));
    }

    fn draw_menu(&mut self) {
        let mut choices = vec![("Go on", Action::Back), ("Help", Action::Help), ("Settings", Action::Settings)];
        if !self.is_mission() {
            choices.push(("Start again, same seed", Action::Leave(Leave::SameSeed)));
            choices.push(("Start again, new seed", Action::Leave(Leave::NewSeed)));
        } else if self.view.turn.ending.is_none() {
            choices.push(("Withdraw", Action::Open(Dialog::Withdrawal)));
        }
        choices.extend([("Title screen", Action::Leave(Leave::Title)), ("Quit", Action::Leave(Leave::Quit))]);
        let size = vec2(400.0, 122.0 + (BUTTON + 8.0) * choices.len() as f32);
        let body = self.frame(&self.view.mission.scene().name, TEXT, size);
        self.line(body, 6.0, &format!("Seed {}", self.table.game.setup().seed), MUTED);
        for (row, (label, action)) in choices.into_iter().enumerate() {
            self.button(Rect { y: body.y + 32.0 + (BUTTON + 8.0) * row as f32, h: BUTTON, ..body }, label, action);
        }
    }

    fn draw_withdrawal(&mut self) {
        let body = self.frame("Withdraw?", TEXT, vec2(520.0, 240.0));
        let saga = self.view.content().saga.as_ref();
        let is_finale = saga.is_some_and(|saga| self.table.game.setup().number as usize > saga.nights.len());
        let price = if is_finale { "The chronicle is lost." } else { "The case is lost, and the Awakening rises." };
        self.line(body, 10.0, price, TEXT);
        let left =
            self.view.units().iter().filter(|unit| unit.side() == Side::Squad && Ending::Withdrew.abandons(unit));
        match left.map(|unit| self.view.kind(unit).name.as_str()).collect::<Vec<_>>().as_slice() {
            [] => self.line(body, 40.0, "Everyone gets away.", MUTED),
            names => self.line(body, 40.0, &format!("Left behind, to die: {}.", names.join(", ")), HURT),
        }
        self.buttons(body, &[("Fight on", Action::Back), ("Withdraw", Action::Confirm)]);
    }

    /// Whether the battle is part of a chronicle.
    fn is_mission(&self) -> bool {
        self.table.game.setup().number > 0
    }

    fn draw_result(&mut self) {
        let Some(ending) = self.view.turn.ending else { return };
        let (title, colour) = if ending.winner() == Side::Squad { ("Victory", GOLD) } else { ("Defeat", HURT) };
        let leads_on = self.table.onward().is_some();
        let body = self.frame(title, colour, vec2(660.0, if leads_on { 414.0 } else { 470.0 }));
        let words = epitaph(self.view.mission, ending);
        self.canvas.text_within(
            &words,
            vec2(body.center().x, body.y + 8.0),
            Anchor::Centre,
            Face::Italic.at(22.0, TEXT),
            body.w,
        );
        self.draw_survivors(body);
        let (name, rounds) = (&self.view.mission.scene().name, counted(self.view.turn.round.0, "round"));
        let spoils = self
            .view
            .hunt
            .as_ref()
            .filter(|_| !self.is_mission())
            .map(|hunt| format!(", ${} in spoils", hunt.spoils))
            .unwrap_or_default();
        self.line(body, 236.0, &format!("{name}, {rounds}{spoils}. Seed {}", self.table.game.setup().seed), TEXT);

        if let Some(onward) = self.table.onward() {
            return self.hotspots.answers(
                self.canvas,
                body,
                ("See the board", Action::Back),
                ("Go on", Action::Leave(onward)),
            );
        }
        let upper = Rect { h: body.h - BUTTON - 10.0, ..body };
        let again = slot(upper, 0, 2);
        self.canvas.main_button(
            again,
            "Again",
            &self.outside.keys.name(Binding::Again),
            self.hotspots.add(again, Action::Leave(Leave::SameSeed)),
        );
        self.button(slot(upper, 1, 2), "Again, with a new seed", Action::Leave(Leave::NewSeed));
        self.buttons(body, &[("See the board", Action::Back), ("Title screen", Action::Leave(Leave::Title))]);
    }

    fn draw_survivors(&mut self, body: Rect) {
        let squad: Vec<_> = self.table.playback.squad().into_iter().take(6).collect();
        let step = (body.w / squad.len() as f32).min(140.0);
        for (index, (unit, exit)) in squad.iter().enumerate() {
            let x = body.center().x + step * (index as f32 - (squad.len() - 1) as f32 / 2.0);
            let is_left =
                self.is_mission() && self.view.turn.ending.is_some_and(|it| it.abandons(unit)) && exit.is_none();
            let fate = if is_left { "Left behind" } else { fate(unit, *exit) };
            let is_well = exit.is_none() && unit.stands() && !is_left;
            let paint = if is_well { Paint::PLAIN } else { Paint::DRAINED };
            self.canvas.sprite(
                &self.canvas.figure(self.view.content(), unit.identity.kind),
                Rect::new(x - 52.0, body.y + 32.0, 104.0, 130.0),
                paint,
            );
            self.canvas.text_within(
                &self.view.kind(unit).name,
                vec2(x, body.y + 176.0),
                Anchor::Centre,
                Face::Serif.at(19.0, TEXT),
                step,
            );
            self.canvas.text(
                fate,
                vec2(x, body.y + 198.0),
                Anchor::Centre,
                Face::Sans.at(14.0, if is_well { MUTED } else { HURT }),
            );
        }
    }

    /// Draws the panel and its title, and gives the room under that.
    pub(super) fn frame(&mut self, title: &str, colour: Color, size: Vec2) -> Rect {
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

    fn button(&mut self, rect: Rect, label: &str, action: Action) {
        self.hotspots.button(self.canvas, rect, label, action);
    }
}

/// One of `count` places for a button along the bottom of `body`.
fn slot(body: Rect, index: usize, count: usize) -> Rect {
    let step = (body.w + 12.0) / count as f32;
    Rect::new(body.x + step * index as f32, body.bottom() - BUTTON, step - 12.0, BUTTON)
}
