//! The bottom edge between a hunt's fights: following the trail, or the choice that the squad stands before.

use macroquad::math::{Rect, vec2};

use super::{BAR_HEIGHT, MARGIN, Panels};
use crate::ui::battle::play::{Action, TravelOption};
use crate::ui::gfx::palette::{GOLD, ICHOR, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Face};
use crate::ui::settings::Binding;
use crate::ui::widgets::{Card, Look};

const WIDEST_OPTION: f32 = 440.0;
const LEADING: f32 = 18.0;
/// How much taller a fork's cards are than the bar.
const FORK_RISE: f32 = 2.0 * LEADING;

impl Panels<'_> {
    /// `end` is where End turn is in a fight.
    pub(super) fn draw_travel(&mut self, end: Rect) {
        let travel_options = &self.controller.preview().travel_options;
        if !travel_options.is_empty() {
            return self.draw_travel_options(travel_options);
        }
        let follow = Rect { x: end.x - 50.0, w: end.w + 50.0, ..end };
        let is_pointed = self.hotspots.add(follow, Action::FollowTrail);
        self.canvas.main_button(follow, "Follow the trail", &self.key(Binding::FollowTrail), is_pointed);

        let Some((_, rules)) = self.view.mission.hunt() else { return };
        let is_near = |at| self.view.column().any(|unit| self.view.board.distance(unit.at, at) <= rules.senses.near);
        let (label, purpose) = if self.view.unaware_monsters().any(|unit| is_near(unit.at)) {
            (
                "Ambush",
                "To strike first at the sleeping pack near by, which is slow in its first turn. Click it to creep up first.",
            )
        } else {
            ("Take turns", "To heal, or to strike first at something that has not noticed you.")
        };
        let (engage, price) = (Rect { x: follow.x - 170.0 - MARGIN, w: 170.0, ..end }, rules.dread.round);
        let is_pointed = self.hotspots.add(engage, Action::Engage);
        self.canvas.panel(engage, Look::of(false, is_pointed));
        self.canvas.text(label, engage.center() - vec2(0.0, 9.0), Anchor::Centre, Face::Serif.at(20.0, TEXT));
        let note = format!("+{price} dread a round");
        self.canvas.text(&note, engage.center() + vec2(0.0, 12.0), Anchor::Centre, Face::Sans.at(14.0, SANITY));
        if is_pointed {
            let card =
                Card::note(label, &self.key(Binding::TakeTurns), &format!("{purpose} Each round adds {price} dread."));
            self.hotspots.tip(engage, card);
        }
    }

    /// The top of whatever lies along the bottom edge.
    pub(super) fn choices_top(&self) -> f32 {
        self.bar_top() - if self.view.open_fork().is_some() { FORK_RISE } else { 0.0 }
    }

    fn draw_travel_options(&mut self, travel_options: &[TravelOption]) {
        let height = BAR_HEIGHT + self.bar_top() - self.choices_top();
        let left = self.log_width().map_or(MARGIN, |width| width + 2.0 * MARGIN);
        let step = ((self.bounds.w - left) / travel_options.len() as f32).min(WIDEST_OPTION + MARGIN);
        let first = self.bounds.w - step * travel_options.len() as f32;
        for (slot, option) in travel_options.iter().enumerate() {
            let rect = Rect::new(first + step * slot as f32, self.choices_top(), step - MARGIN, height);
            let (key, is_pointed) =
                (self.key(Binding::Ability(slot as u8 + 1)), self.hotspots.add(rect, Action::Slot(slot)));
            let (canvas, top) = (&mut *self.canvas, rect.y + 19.0);
            canvas.panel(rect, Look::of(false, is_pointed));
            let indent =
                22.0 + canvas.text(&key, vec2(rect.x + 12.0, top), Anchor::Left, Face::SansBold.at(14.0, MUTED));
            let price =
                canvas.text(&option.price, vec2(rect.right() - 12.0, top), Anchor::Right, Face::Sans.at(14.0, SANITY));
            let room = rect.w - indent - 12.0;
            canvas.text_within(
                &option.title,
                vec2(rect.x + indent, top),
                Anchor::Left,
                Face::Serif.at(21.0, GOLD),
                room - price - 8.0,
            );
            let mut left = Rect::new(rect.x + indent, top + 14.0, room, height - 40.0);
            for (text, colour) in option.paragraphs.iter().zip([TEXT, ICHOR]) {
                if left.h >= LEADING {
                    let used = canvas.paragraph(text, left, Face::Sans.at(14.0, colour), LEADING);
                    left = Rect { y: left.y + used, h: left.h - used, ..left };
                }
            }
        }
    }
}
