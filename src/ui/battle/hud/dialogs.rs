//! Dialogs. Each covers the whole window, so that no click gets past it.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Panels;
use super::cards::{counted, fate};
use super::stages::Survey;
use crate::content::Side;
use crate::game::epitaph;
use crate::ui::battle::board::figure_of;
use crate::ui::battle::play::{Action, Dialog, KEYS, Leave, idle};
use crate::ui::gfx::palette::{GOLD, HURT, ICHOR, INK, MUTED, OMEN, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Look, centred, inset};

const RULES: [(&str, Color, &str); 7] = [
    ("move", GOLD, "A step costs 1 AP. Stay inside the dashed line, and enough is left to attack."),
    (
        "threat",
        OMEN,
        "Violet omens show whom each monster will go for, and change as you point at a move. A dashed one hangs on a die.",
    ),
    (
        "cover",
        TEXT,
        "Low cover shields whoever is beside it from shots across it. Claws, chains and spells always land.",
    ),
    (
        "touched",
        SANITY,
        "At half sanity an investigator is Touched: spells grow stronger and omens show whole plans, but horrors cut deeper.",
    ),
    ("broken", SANITY, "At no sanity a mind breaks for a turn, and keeps a scar. A second break is the last."),
    ("downed", HURT, "At no HP an investigator is down, and soon dies unless a friend helps them up."),
    (
        "trail",
        ICHOR,
        "In a hunt, follow the ichor to the prey before dread fills. Prizes lie off the trail, and so does more dread.",
    ),
];
const BUTTON: f32 = 46.0;

impl Panels<'_> {
    pub(super) fn draw_dialog(&mut self, dialog: Dialog, scroll: &mut usize, survey: Option<&Survey>) {
        self.canvas.rect(self.bounds, INK.with_alpha(0.62));
        self.hotspots.block(self.bounds);
        match dialog {
            Dialog::UnspentAp => self.draw_warning(),
            Dialog::Menu => self.draw_menu(),
            Dialog::Help => self.draw_help(),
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
        let [back, end] = [0, 1].map(|index| slot(body, index, 2));
        self.button(back, "Go back", Action::Back);
        self.canvas.main_button(end, "End turn", "Enter", self.hotspots.add(end, Action::Confirm));
    }

    fn draw_menu(&mut self) {
        let body = self.frame(&self.view.mission.scene().name, TEXT, vec2(400.0, 446.0));
        self.line(body, 6.0, &format!("Seed {}", self.table.game.setup().seed), MUTED);
        let choices = [
            ("Go on", Action::Back),
            ("Help", Action::Open(Dialog::Help)),
            ("Start again, same seed", Action::Leave(Leave::SameSeed)),
            ("Start again, new seed", Action::Leave(Leave::NewSeed)),
            ("Title screen", Action::Leave(Leave::Title)),
            ("Quit", Action::Leave(Leave::Quit)),
        ];
        for (row, (label, action)) in choices.into_iter().enumerate() {
            self.button(Rect { y: body.y + 32.0 + (BUTTON + 8.0) * row as f32, h: BUTTON, ..body }, label, action);
        }
    }

    fn draw_help(&mut self) {
        let body = self.frame("How to play", TEXT, vec2(960.0, 552.0));
        let (style, mut y) = (Face::Sans.at(15.0, TEXT), body.y + 14.0);
        for (icon, colour, text) in RULES {
            self.canvas.icon(icon, vec2(body.x + 14.0, y + 8.0), 28.0, colour);
            for line in self.canvas.wrap(text, style, 480.0, 3) {
                self.canvas.text(line, vec2(body.x + 42.0, y), Anchor::Left, style);
                y += 20.0;
            }
            y += 15.0;
        }
        for (row, (key, meaning)) in KEYS.into_iter().enumerate() {
            let at = vec2(body.x + 672.0, body.y + 14.0 + 27.0 * row as f32);
            self.canvas.text(key, at, Anchor::Right, Face::SansBold.at(14.0, GOLD));
            self.canvas.text(meaning, at + vec2(14.0, 0.0), Anchor::Left, Face::Sans.at(14.0, TEXT));
        }
        self.button(slot(body, 1, 3), "Close", Action::Back);
    }

    fn draw_result(&mut self) {
        let Some(ending) = self.view.turn.ending else { return };
        let (title, colour) = if ending.winner() == Side::Squad { ("Victory", GOLD) } else { ("Defeat", HURT) };
        let body = self.frame(title, colour, vec2(660.0, 470.0));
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
        let spoils = self.view.hunt.as_ref().map(|hunt| format!(", ${} in spoils", hunt.spoils)).unwrap_or_default();
        self.line(body, 236.0, &format!("{name}, {rounds}{spoils}. Seed {}", self.table.game.setup().seed), TEXT);

        let upper = Rect { h: body.h - BUTTON - 10.0, ..body };
        let again = slot(upper, 0, 2);
        self.canvas.main_button(again, "Again", "R", self.hotspots.add(again, Action::Leave(Leave::SameSeed)));
        self.button(slot(upper, 1, 2), "Again, with a new seed", Action::Leave(Leave::NewSeed));
        self.buttons(body, &[("See the board", Action::Back), ("Title screen", Action::Leave(Leave::Title))]);
    }

    fn draw_survivors(&mut self, body: Rect) {
        let squad: Vec<_> = self.table.playback.squad().into_iter().take(6).collect();
        let step = (body.w / squad.len() as f32).min(140.0);
        for (index, (unit, exit)) in squad.iter().enumerate() {
            let x = body.center().x + step * (index as f32 - (squad.len() - 1) as f32 / 2.0);
            let fate = fate(unit, *exit);
            let is_well = exit.is_none() && unit.stands();
            let paint = if is_well { Paint::PLAIN } else { Paint { grey: 1.0, gain: 0.55, ..Paint::PLAIN } };
            self.canvas.sprite(
                &figure_of(self.canvas, self.view, unit),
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
        let rect = centred(self.bounds.center(), size);
        self.canvas.rect(inset(rect, 3.0), INK);
        self.canvas.panel(rect, Look::Plain);
        self.canvas.text_within(
            title,
            vec2(rect.center().x, rect.y + 38.0),
            Anchor::Centre,
            Face::Serif.at(36.0, colour),
            rect.w - 40.0,
        );
        Rect::new(rect.x + 24.0, rect.y + 72.0, rect.w - 48.0, rect.h - 94.0)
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
        self.canvas.button(rect, label, Look::of(false, self.hotspots.add(rect, action)));
    }
}

/// One of `count` places for a button along the bottom of `body`.
fn slot(body: Rect, index: usize, count: usize) -> Rect {
    let step = (body.w + 12.0) / count as f32;
    Rect::new(body.x + step * index as f32, body.bottom() - BUTTON, step - 12.0, BUTTON)
}
