//! How a battle ended, and for whom.

use macroquad::math::{Rect, Vec2, vec2};

use super::Panels;
use super::cards::{counted, fate};
use super::dialogs::{BUTTON, slot};
use crate::content::Side;
use crate::narration::outro;
use crate::rules::{Exit, Unit};
use crate::ui::battle::play::{Action, Leave};
use crate::ui::gfx::palette::{GOLD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::settings::Binding;
use crate::ui::widgets::Card;

const HUNT_SIZE: Vec2 = vec2(1060.0, 700.0);

impl Panels<'_> {
    pub(super) fn draw_result(&mut self) {
        let Some(ending) = self.view.turn.ending else { return };
        let (title, colour) = if ending.winner() == Side::Squad { ("Victory", GOLD) } else { ("Defeat", HURT) };
        let leads_on = self.controller.onward().is_some();
        let is_hunt = self.view.hunt.is_some() && self.view.mission.scene().lessons.is_empty();
        let size = if is_hunt {
            (self.bounds.size() - 16.0).min(HUNT_SIZE)
        } else {
            vec2(660.0, if leads_on { 470.0 } else { 526.0 })
        };
        let body = self.dialog(title, colour, size);
        let ways_on = (BUTTON + 10.0) * if leads_on { 1.0 } else { 2.0 };
        let words = outro(&self.view.mission, ending);
        self.canvas.text_within(
            &words,
            vec2(body.center().x, body.y + 8.0),
            Anchor::Centre,
            Face::Italic.at(22.0, TEXT),
            body.w,
        );
        let summary = if is_hunt { body.h - ways_on - BUTTON - 16.0 } else { 236.0 };
        let losses = if is_hunt {
            self.draw_hunt_ending(Rect { y: body.y + 26.0, h: summary - 38.0, ..body });
            self.losses()
        } else {
            self.draw_survivors(body);
            String::new()
        };
        let (name, rounds) = (&self.view.mission.scene().name, counted(self.view.turn.round.0, "round"));
        let spoils = self
            .view
            .hunt
            .as_ref()
            .filter(|_| !self.controller.is_mission())
            .map(|hunt| format!(", ${} in spoils", hunt.spoils))
            .unwrap_or_default();
        self.line(
            body,
            summary,
            &format!("{name}, {rounds}{spoils}.{losses} Seed {}", self.controller.game.seed()),
            TEXT,
        );

        self.draw_ways_on(body);
        // It is drawn last, so that Tab comes first to the ways on.
        self.draw_looking_back(Rect { h: body.h - ways_on, ..body });
    }

    fn draw_ways_on(&mut self, body: Rect) {
        if let Some(onward) = self.controller.onward() {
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

    /// Along the bottom of `room`.
    fn draw_looking_back(&mut self, room: Rect) {
        let share = if self.controller.is_mission() { "chronicle" } else { "game" };
        let choices = [
            ("Review", Action::Review, "How the squad's chances went, and the orders that cost most.".to_owned()),
            ("Watch", Action::Watch, "The replay, with every monster's reasons.".to_owned()),
            ("Share", Action::Share, format!("Copies a short code that starts this {share} for a friend.")),
        ];
        for (index, (label, action, text)) in choices.into_iter().enumerate() {
            let rect = slot(room, index, 3);
            if self.hotspots.button(self.canvas, rect, label, action) {
                self.hotspots.tip(rect, Card::note(label, "", &text));
            }
        }
    }

    /// In a word or two, and whether that is good.
    fn fate_of(&self, unit: &Unit, exit: Option<Exit>) -> (&'static str, bool) {
        let is_left =
            self.controller.is_mission() && self.view.turn.ending.is_some_and(|it| it.abandons(unit)) && exit.is_none();
        if is_left { ("Left behind", false) } else { (fate(unit, exit), exit.is_none() && unit.stands()) }
    }

    fn losses(&self) -> String {
        let squad = self.controller.playback.squad();
        let fates = squad.iter().map(|(unit, exit)| (&self.view.kind(unit).name, self.fate_of(unit, *exit)));
        let lost = fates.filter(|(_, (_, is_well))| !is_well);
        lost.map(|(name, (fate, _))| format!(" {name}: {}.", fate.to_lowercase())).collect::<Vec<_>>().concat()
    }

    fn draw_survivors(&mut self, body: Rect) {
        let squad: Vec<_> = self.controller.playback.squad().into_iter().take(6).collect();
        let step = (body.w / squad.len() as f32).min(140.0);
        for (index, (unit, exit)) in squad.iter().enumerate() {
            let x = body.center().x + step * (index as f32 - (squad.len() - 1) as f32 / 2.0);
            let (fate, is_well) = self.fate_of(unit, *exit);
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
}
