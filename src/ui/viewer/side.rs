//! The side panel: the log so far, or the reasons for the decision that is about to be made.

use macroquad::math::{Rect, vec2};

use super::transport::Way;
use super::{Action, Pane, ViewerScreen};
use crate::analysis::{Phrases, in_a_sentence};
use crate::narration::Tone;
use crate::ui::battle::{draw_sentence, wrap_sentence};
use crate::ui::gfx::palette::{HURT, MONSTER, MUTED, PANEL_LIT, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Card, Look, columns, cut, inset};

const LINE: f32 = 19.0;

impl ViewerScreen {
    pub(super) fn draw_side(&mut self, canvas: &mut Canvas) {
        let (panel, room) = (self.places.side, inset(self.places.side, 12.0));
        self.hotspots.block(panel);
        canvas.panel(panel, Look::Plain);
        let tabs = [
            ("Log", Pane::Log, "L", "Click a line to go to it. Page Up and Page Down scroll."),
            ("Decision", Pane::Decision, "L", "Why a monster does what it does next, and the scores behind that."),
            ("Review", Pane::Review, "R", "How the squad's chances went, and the orders that cost most."),
        ];
        for (rect, (label, pane, key, text)) in columns(Rect { h: 34.0, ..room }, tabs.len()).zip(tabs) {
            let is_pointed = self.hotspots.add(rect, Action::Pane(pane));
            canvas.button(rect, label, Look::of(self.pane == pane, is_pointed));
            if is_pointed {
                self.hotspots.tip(rect, Card::note(label, key, text));
            }
        }
        let rest = Rect { y: room.y + 42.0, h: room.h - 42.0, ..room };
        match self.pane {
            Pane::Log => self.draw_log(canvas, rest),
            Pane::Decision => self.draw_decision(canvas, rest),
            Pane::Review => self.draw_review(canvas, rest),
        }
    }

    fn draw_log(&mut self, canvas: &mut Canvas, room: Rect) {
        let Some(battle_replay) = self.transport.battle_replay() else { return };
        // A step is told once it has been seen.
        let (told, now) = (
            battle_replay.told(self.transport.is_unveiled()),
            self.transport.place().1 - usize::from(self.transport.is_busy()),
        );
        let told = &told[..told.partition_point(|(moment, _)| *moment <= now)];
        self.scroll = self.scroll.min(told.len().saturating_sub(1));
        let (mut shown, mut used) = (Vec::new(), 0.0);
        for (moment, sentence) in told.iter().rev().skip(self.scroll) {
            let lines = wrap_sentence(canvas, sentence, room.w - 8.0);
            let height = LINE * lines.len() as f32 + if sentence[0].0 == Tone::Heading { 8.0 } else { 3.0 };
            if used + height > room.h {
                break;
            }
            used += height;
            shown.push((*moment, lines, height));
        }
        let mut top = room.y;
        for (moment, lines, height) in shown.into_iter().rev() {
            let rect = Rect { y: top, h: height, ..room };
            let is_pointed = self.hotspots.add(rect, Action::Line(moment));
            if is_pointed || moment == now && now > 0 {
                canvas.rect(rect, PANEL_LIT.with_alpha(if is_pointed { 1.0 } else { 0.5 }));
            }
            for (row, line) in lines.iter().rev().enumerate() {
                draw_sentence(
                    canvas,
                    line,
                    vec2(rect.x + 4.0, rect.bottom() - 1.5 - LINE * (row as f32 + 0.5)),
                    room.w,
                );
            }
            top += height;
        }
    }

    fn draw_decision(&mut self, canvas: &mut Canvas, room: Rect) {
        let ends = [
            (room.x, "step_back", Way::Back, Card::note("The last decision", "Shift N", "")),
            (
                room.right() - 40.0,
                "step_on",
                Way::On,
                Card::note("The next decision", "N", "Or click a monster, for its own next."),
            ),
        ];
        for (x, icon, way, card) in ends {
            self.hotspots.tool(canvas, Rect::new(x, room.y, 40.0, 32.0), icon, Action::Decision(way), card);
        }
        let mut rest = Rect { y: room.y + 38.0, h: room.h - 38.0, ..room };
        let mut remark = |canvas: &mut Canvas, text: &str, colour| {
            let used = canvas.paragraph(text, Rect { h: 4.0 * LINE, ..rest }, Face::Sans.at(14.0, colour), LINE);
            cut(&mut rest, used, 0.0);
        };
        let Some((battle_replay, decision)) = self.transport.battle_replay().zip(self.transport.decision()) else {
            let text = "No monster decides at this step. The arrows go to one that does.";
            return remark(canvas, if self.transport.is_busy() { "" } else { text }, MUTED);
        };
        let (name, at) = (&battle_replay.mission().kind(&decision.unit).name, vec2(room.center().x, room.y + 16.0));
        canvas.text_within(name, at, Anchor::Centre, Face::Serif.at(24.0, MONSTER), room.w - 96.0);
        if !decision.is_as_recorded {
            remark(canvas, "These are today's scores. As recorded, it thought otherwise.", HURT);
        }
        let sentence = in_a_sentence(&decision.known, &decision.unit, &decision.explanation);
        let used = canvas.paragraph(&sentence, Rect { h: 7.0 * 22.0, ..rest }, Face::Italic.at(20.0, TEXT), 22.0);
        cut(&mut rest, used, 8.0);
        let label = if self.shows_scores { "Hide the scores" } else { "Show the scores" };
        self.hotspots.button(canvas, cut(&mut rest, 32.0, 8.0), label, Action::ToggleScores);
        if !self.shows_scores {
            return;
        }
        let phrases = Phrases { content: &battle_replay.mission().content, units: &decision.known.units };
        self.inspector.draw(canvas, &mut self.hotspots, rest, decision.unit.at, (&decision.explanation, &phrases));
    }
}
