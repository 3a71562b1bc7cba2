//! The log: its last lines in the corner, and all of it in a dialog.

use std::ops::Range;

use macroquad::math::{Rect, Vec2, vec2};

use super::{BAR_HEIGHT, MARGIN, Panels};
use crate::content::Side;
use crate::narration::{Sentence, Tone};
use crate::ui::battle::play::{Action, Dialog};
use crate::ui::gfx::palette::{GOLD, HURT, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face, Style};
use crate::ui::widgets::{Look, inset};

const WIDEST: f32 = 352.0;
const NARROWEST: f32 = 280.0;
const LINE: f32 = 20.0;

impl Panels<'_> {
    /// The log's corner gives way to the abilities, in a narrow window or if there are many.
    pub(super) fn log_width(&self) -> Option<f32> {
        Some((self.end_turn_rect().x - self.least_bar_width() - 3.0 * MARGIN).min(WIDEST))
            .filter(|&width| width >= NARROWEST)
    }

    pub(super) fn log_rect(&self) -> Option<Rect> {
        Some(Rect::new(MARGIN, self.bar_top(), self.log_width()?, BAR_HEIGHT))
    }

    pub(super) fn draw_recent_log(&mut self) {
        let Some(rect) = self.log_rect() else { return };
        let look = Look::of(false, self.hotspots.add(rect, Action::Open(Dialog::Log)));
        self.canvas.panel(rect, look);
        let (lines, story) =
            (Rect { y: rect.y + 8.0, h: 3.0 * LINE, ..inset(rect, 12.0) }, &self.view.mission.scene().text);
        // Until something happens the log is only its heading, so the scene is set instead.
        if self.controller.playback.log().len() == 1 && !story.is_empty() {
            self.canvas.paragraph(story, lines, Face::Italic.at(17.0, TEXT), LINE);
        } else {
            self.draw_log(lines, &mut 0);
        }
    }

    /// Cuts `scroll` down to what the log allows.
    pub(super) fn draw_log(&mut self, area: Rect, scroll: &mut usize) {
        let (log, rows) = (self.controller.playback.log(), (area.h / LINE) as usize);
        *scroll = (*scroll).min(log.len().saturating_sub(rows / 2));
        let shown = &log[..log.len() - *scroll];
        let mut lines = Vec::new();
        for sentence in shown.iter().rev().take(rows) {
            let wrapped = wrap_sentence(self.canvas, sentence, area.w);
            if lines.len() + wrapped.len() > rows && !lines.is_empty() {
                break;
            }
            lines.splice(..0, wrapped);
        }
        for (row, sentence) in lines.iter().take(rows).enumerate() {
            draw_sentence(self.canvas, sentence, area.point() + vec2(0.0, LINE * (row as f32 + 0.5)), area.w);
        }
    }
}

pub fn draw_sentence(canvas: &mut Canvas, sentence: &Sentence, start: Vec2, room: f32) {
    let mut used = 0.0;
    for (tone, text) in sentence {
        let style = style_of(*tone);
        let fits = used + canvas.measure(text, style) <= room;
        used += canvas.text_within(text, start + vec2(used, 0.0), Anchor::Left, style, room - used);
        if !fits {
            return;
        }
    }
}

/// A sentence as lines no wider than `room`.
pub fn wrap_sentence(canvas: &Canvas, sentence: &Sentence, room: f32) -> Vec<Sentence> {
    const MOST_LINES: usize = 10;
    // Its parts are drawn one by one, with no kerning between them.
    const SPARE: f32 = 4.0;
    let (mut whole, mut parts) = (String::new(), Vec::new());
    for (tone, text) in sentence {
        let (start, is_amount) = (whole.len(), matches!(tone, Tone::Body | Tone::Mind) && sentence.len() > 1);
        whole += &text.replace(' ', if is_amount { "\u{a0}" } else { " " });
        parts.push((*tone, start..whole.len()));
    }
    let style = style_of(sentence.first().map_or(Tone::Plain, |(tone, _)| *tone));
    let line = |line: Range<usize>| {
        let shared = parts.iter().map(|(tone, part)| (*tone, part.start.max(line.start)..part.end.min(line.end)));
        shared.filter(|(_, bytes)| !bytes.is_empty()).map(|(tone, bytes)| (tone, whole[bytes].to_owned())).collect()
    };
    canvas.glyphs().lines(&whole, style, room - SPARE).take(MOST_LINES).map(line).collect()
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Face::Sans.at(14.0, TEXT),
        Tone::Heading => Face::Serif.at(17.0, MUTED),
        Tone::Name(Side::Squad) => Face::Sans.at(14.0, GOLD),
        Tone::Name(Side::Monsters) => Face::Sans.at(14.0, MONSTER),
        Tone::Body => Face::Sans.at(14.0, HURT),
        Tone::Mind => Face::Sans.at(14.0, SANITY),
    }
}
