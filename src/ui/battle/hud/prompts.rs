//! Words over the board: what to do next, and what has just come about.

use macroquad::math::{Rect, vec2};

use super::{MARGIN, Panels, ROSTER_WIDTH};
use crate::content::Side;
use crate::rules::{Track, Unit};
use crate::ui::gfx::palette::{GOLD, HURT, INK, MARKED, TEXT};
use crate::ui::gfx::{Anchor, Face};
use crate::ui::settings::Binding;

impl Panels<'_> {
    /// One line over the bar: what is wrong, or else what to do next.
    pub(super) fn draw_hint(&mut self) {
        let controls = &self.controller.controls;
        let is_fresh = self.view.turn.round.0 == 1
            && self.controller.playback.log().len() == 1
            && !self.controller.game.can_undo();
        let seen: Vec<_> = self.view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen).collect();
        let is_unnoticed = !seen.is_empty() && seen.iter().all(|foe| foe.readiness.unaware);
        let is_marked = |unit: &&Unit| {
            let mut due = self.view.delayed.iter().filter(|it| self.view.turn.moment().rounds_until(it.lands).0 <= 1);
            due.any(|it| it.would_catch(&self.view.mission, unit, unit.at) && self.view.ability(it.ability).is_attack())
        };
        let marked: Vec<_> =
            self.view.foes(Side::Monsters).filter(is_marked).map(|it| &*self.view.kind(it).name).collect();
        let (text, colour) = match (controls.refusal, controls.armed, self.outside.trouble) {
            (Some(why), ..) => (format!("{why}."), HURT),
            (_, Some(id), _) if self.outside.cursor.is_some() => {
                let (next, act) = (self.key(Binding::NextTarget), self.key(Binding::Act));
                (
                    format!("{}: {next} finds a target, {act} uses it, and Esc cancels.", self.view.ability(id).name),
                    GOLD,
                )
            }
            (_, Some(id), _) => {
                (format!("Choose a target for {}. Right-click to cancel.", self.view.ability(id).name), GOLD)
            }
            (.., Some(trouble)) => (trouble.to_owned(), HURT),
            _ if self.controller.counsel().is_some() => return,
            _ if !self.controller.preview().footings.is_empty() => {
                ("What they would lose on each cell. ▼ is better for the whole squad, and ▲ worse.".to_owned(), TEXT)
            }
            _ if !marked.is_empty() && self.view.turn.ending.is_none() && !self.controller.playback.is_busy() => {
                (format!("On marked ground, and struck unless they move this turn: {}.", marked.join(", ")), MARKED)
            }
            _ if !self.view.mission.scene().lessons.is_empty() => return,
            _ if let Some(hint) = self.chase_hint() => (hint.to_owned(), GOLD),
            _ if self.view.is_travelling() && self.view.hunt.as_ref().is_some_and(|hunt| hunt.dread.0 == 0) => (
                format!(
                    "Press {} to follow the green trail, or click where to go. Dread rises faster off the trail.",
                    self.key(Binding::FollowTrail)
                ),
                TEXT,
            ),
            _ if self.view.is_travelling() => return,
            _ if is_unnoticed && !self.controller.playback.is_busy() => {
                ("They have not noticed you. Strike first, or end the turn to travel on.".to_owned(), TEXT)
            }
            _ if is_fresh && self.outside.cursor.is_some() => {
                let (act, next) = (self.key(Binding::Act), self.key(Binding::NextTarget));
                (format!("{act} moves or attacks at the cursor. {next} finds the next target."), TEXT)
            }
            _ if is_fresh && !self.controller.playback.is_busy() => {
                let advice = "Click a cell to move, or a monster to attack. White pips will be lost.";
                (format!("{advice} {} for help.", self.key(Binding::Help)), TEXT)
            }
            _ => return,
        };
        // A long roster comes down beside the hint.
        let left = if self.roster_bottom() > self.bar_top() - 50.0 { ROSTER_WIDTH + 2.0 * MARGIN } else { 0.0 };
        let room = Rect { x: left, w: self.end_turn_rect().x - left, ..self.bounds };
        self.canvas.hint(
            &text,
            colour,
            vec2(
                self.bounds.center().x.min(room.center().x + 18.0),
                self.counsel_rect().map_or(self.choices_top(), |it| it.y) - 19.0,
            ),
            room,
        );
    }

    fn chase_hint(&self) -> Option<&'static str> {
        let (view, preview) = (self.view, self.controller.preview());
        if self.controller.playback.is_busy() || view.turn.ending.is_some() {
            return None;
        }
        match (view.open_fork(), preview.travel_options.len(), preview.has_way_out) {
            (Some(_), ..) => Some("The trail forks, and the branches meet again. Read the signs, and choose."),
            (None, 1, _) => {
                Some("A pack sleeps across the trail, with no way round. A step on the ringed ground wakes it.")
            }
            (None, 2.., _) => Some("A pack sleeps across the trail. A step on the ringed ground wakes it."),
            (.., Some(true)) => {
                Some("It will flee this turn. It dares not run beside anyone, or into fire: hem it in to cut it off.")
            }
            (.., Some(false)) => Some("It has no way out, and will be cut off."),
            (.., None) => None,
        }
    }

    pub(super) fn draw_caption(&mut self) {
        let Some((text, alpha)) = self.controller.playback.stage().caption() else { return };
        let centre = vec2(self.bounds.center().x, 112.0);
        let style = Face::Serif.at(34.0, TEXT.with_alpha(alpha));
        let half = self.canvas.measure(&text, style) * 0.5;
        for _ in 0..3 {
            self.canvas.glow(centre, vec2(half * 1.5 + 140.0, 46.0), INK.with_alpha(alpha));
        }
        // The glow is its panel.
        #[cfg(test)]
        self.canvas.proof.note_panel(crate::ui::widgets::centred(centre, vec2(2.0 * half + 8.0, 46.0)));
        self.canvas.text_within(&text, centre, Anchor::Centre, style, self.bounds.w - 2.0 * ROSTER_WIDTH);
    }
}
