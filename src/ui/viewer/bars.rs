//! The bars along the top and the bottom, and the question over them.

use macroquad::math::{Rect, vec2};

use super::transport::Way;
use super::{Action, Pane, ViewerScreen};
use crate::content::Side;
use crate::replay::ReplayPart;
use crate::rules::Ending;
use crate::ui::battle::Playback;
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Card, Look, Row, centred, columns};

const CHIP: f32 = 42.0;

impl ViewerScreen {
    pub(super) fn draw_top(&mut self, canvas: &mut Canvas) {
        let top = self.places.top;
        let back = Rect { w: 84.0, ..top };
        if self.hotspots.button(canvas, back, "Back", Action::Leave) {
            self.hotspots.tip(back, Card::note("Back", "Esc", "Watching changes nothing in the file."));
        }
        let over = Rect { x: top.right() - 150.0, w: 150.0, ..top };
        let lab = Rect { x: over.x - 72.0, w: 64.0, ..top };
        if self.hotspots.button(canvas, lab, "Lab", Action::OpenInLab) {
            self.hotspots
                .tip(lab, Card::note("Open this step in the lab", "B", "Change a brain, and see what it does here."));
        }
        let views = Rect { x: lab.x - 268.0, w: 260.0, ..top };
        self.draw_plate(canvas, Rect { x: back.right() + 8.0, w: views.x - back.right() - 16.0, ..top });

        let everything = if self.transport.replay.is_over() {
            "Lifts the fog, and shows what the squad never saw."
        } else {
            "The fog lifts once the game is over."
        };
        let choices = [("Squad", false, "Only what the squad saw at the time."), ("Everything", true, everything)];
        for (rect, (label, unveils, text)) in columns(views, 2).zip(choices) {
            let is_pointed = self.hotspots.add(rect, Action::Unveil(unveils));
            let look = Look::of(self.transport.is_unveiled() == unveils, is_pointed);
            canvas.button(rect, label, if unveils && !self.transport.replay.is_over() { Look::Disabled } else { look });
            if is_pointed {
                self.hotspots.tip(rect, Card::note(label, "V", text));
            }
        }

        let is_pointed = self.hotspots.add(over, Action::AskToTakeOver);
        let look = if self.transport.can_take_over() { Look::of(false, is_pointed) } else { Look::Disabled };
        canvas.panel(over, look);
        canvas.icon("branch", vec2(over.x + 27.0, over.center().y), 24.0, look.text());
        canvas.text("Take over", vec2(over.x + 48.0, over.center().y), Anchor::Left, Face::Serif.at(20.0, look.text()));
        if is_pointed {
            let text = "Plays on from this very step, as a new game. The recording stays as it is.";
            self.hotspots.tip(over, Card::note("Take over from here", "T", text));
        }
    }

    fn draw_plate(&mut self, canvas: &mut Canvas, rect: Rect) {
        let summary = &self.transport.replay.summary;
        let name =
            self.transport.battle_replay().map_or(&summary.name, |battle_replay| &battle_replay.mission().scene().name);
        let caveats = summary.caveats(" · ");
        let facts = format!("{} · {:?} · seed {}{caveats}", summary.mode.name(), summary.difficulty, summary.seed);
        self.hotspots.block(rect);
        canvas.panel(rect, Look::Plain);
        let (left, room) = (rect.x + 14.0, rect.w - 28.0);
        let view = self.transport.playback.as_ref().map(Playback::view);
        let when = view.map(|view| {
            if view.is_travelling() { "On the trail".to_owned() } else { format!("Round {}", view.turn.round) }
        });
        let at = vec2(rect.right() - 14.0, rect.y + 16.0);
        let used = canvas.text(&when.unwrap_or_default(), at, Anchor::Right, Face::Serif.at(20.0, GOLD));
        canvas.text_within(name, vec2(left, at.y), Anchor::Left, Face::Serif.at(21.0, TEXT), room - used - 10.0);
        canvas.text_within(&facts, vec2(left, rect.y + 35.0), Anchor::Left, Face::Sans.at(14.0, MUTED), room);
    }

    pub(super) fn draw_bottom(&mut self, canvas: &mut Canvas) {
        let bottom = self.places.bottom;
        self.hotspots.block(bottom);
        canvas.panel(bottom, Look::Plain);
        let (play, verb) = if self.transport.is_playing() { ("pause", "Pause") } else { ("play", "Play") };
        let buttons = [
            (
                "step_back",
                44.0,
                Action::Step(Way::Back),
                Card::note("Step back", "Left", "With Shift, to the last mark."),
            ),
            (play, 58.0, Action::PlayOrPause, Card::note(verb, "Space", "Home and End go to either end.")),
            ("step_on", 44.0, Action::Step(Way::On), Card::note("Step on", "Right", "With Shift, to the next mark.")),
            ("", 52.0, Action::CycleSpeed, Card::note("Speed", "Up, Down", "From half to eight times as fast.")),
        ];
        let (mut left, middle) = (bottom.x + 14.0, bottom.bottom() - 39.0);
        for (icon, width, action, card) in buttons {
            let is_main = action == Action::PlayOrPause;
            let rect = centred(vec2(left + width / 2.0, middle), vec2(width, if is_main { 54.0 } else { 44.0 }));
            let is_pointed = self.hotspots.add(rect, action);
            let look = Look::of(is_main && !is_pointed, is_pointed);
            canvas.panel(rect, look);
            if icon.is_empty() {
                let speed = self.transport.speed();
                let text = if speed < 1.0 { "½×".to_owned() } else { format!("{speed}×") };
                canvas.text(&text, rect.center(), Anchor::Centre, Face::SansBold.at(16.0, TEXT));
            } else {
                canvas.icon(icon, rect.center(), rect.h * 0.55, look.text());
            }
            if is_pointed {
                self.hotspots.tip(rect, card);
            }
            left += width + 6.0;
        }
        self.draw_chances(canvas);
        self.draw_timeline(canvas);
        if self.transport.replay.parts.len() > 1 {
            self.draw_parts(canvas, Rect::new(bottom.x + 14.0, bottom.y + 10.0, bottom.w - 28.0, 32.0));
        }
    }

    /// A chronicle's nights and missions: as many as fit, around the present one.
    fn draw_parts(&mut self, canvas: &mut Canvas, row: Rect) {
        let (parts, (now, _)) = (&self.transport.replay.parts, self.transport.place());
        let shown = ((row.w / CHIP) as usize).min(parts.len());
        let (first, step) = (now.saturating_sub(shown / 2).min(parts.len() - shown), (row.w + 4.0) / shown as f32);
        for (place, index) in (first..first + shown).enumerate() {
            let rect = Rect { x: row.x + step * place as f32, w: step - 4.0, ..row };
            let is_pointed = self.hotspots.add(rect, Action::ReplayPart(index));
            let look = Look::of(index == now, is_pointed);
            canvas.panel(rect, look);
            let (title, note, colour) = match &parts[index] {
                ReplayPart::Town(town_replay) => {
                    let is_end = town_replay.at(0).ending().is_some();
                    let colour = if look == Look::Plain { MUTED } else { look.text() };
                    canvas.icon(if is_end { "awakening" } else { "moon" }, rect.center(), 18.0, colour);
                    (
                        town_replay.title(),
                        if is_end { "How it ended." } else { "What was done between missions." },
                        TEXT,
                    )
                }
                ReplayPart::Battle(battle_replay) => {
                    let (sign, note, colour) = match battle_replay.ending.map(Ending::winner) {
                        Some(Side::Squad) => ("", "Won.", GOOD),
                        Some(Side::Monsters) => ("†", "Lost.", HURT),
                        None => ("…", "Unfinished.", TEXT),
                    };
                    let text = format!("{}{sign}", battle_replay.setup.number);
                    canvas.text(&text, rect.center(), Anchor::Centre, Face::SansBold.at(15.0, colour));
                    (battle_replay.mission().scene().name.clone(), note, colour)
                }
            };
            if is_pointed {
                let keys = Row::Text("M: the next. Shift M: the last.".to_owned(), MUTED);
                let rows = vec![Row::Title(title, GOLD, String::new()), Row::Text(note.to_owned(), colour), keys];
                self.hotspots.tip(rect, Card(rows));
            }
        }
    }

    pub(super) fn draw_hint(&mut self, canvas: &mut Canvas) {
        let is_fresh = self.pane == Pane::Log && self.transport.place() == (0, 0) && !self.transport.is_playing();
        let (text, colour) = match self.hint.as_str() {
            "" if is_fresh && self.transport.battle_replay().is_some() => {
                ("Space plays. Click a monster to see why it acts.", TEXT)
            }
            "" => return,
            hint => (hint, GOLD),
        };
        let centre = vec2(self.places.board.center().x, self.places.middle.bottom() - 12.0);
        canvas.hint(text, colour, centre, self.places.middle);
    }

    pub(super) fn draw_question(&mut self, canvas: &mut Canvas) {
        if !self.is_asking {
            return;
        }
        let room = self.hotspots.dialog(canvas, "Take over from here?", GOLD, vec2(500.0, 236.0));
        let text = if self.transport.replay.parts.len() > 1 && !self.transport.replay.is_over() {
            "You play on in a copy, which is marked as branched and stays off the ladder. The chronicle itself waits in the library, as it is."
        } else {
            "You play on from this step in a new save, which is marked as branched. The recording stays as it is."
        };
        let style = Face::Sans.at(15.0, TEXT);
        for (row, line) in canvas.wrap(text, style, room.w, 3).into_iter().enumerate() {
            canvas.text(&line, vec2(room.center().x, room.y + 18.0 + 21.0 * row as f32), Anchor::Centre, style);
        }
        self.hotspots.answers(canvas, room, ("Keep watching", Action::Cancel), ("Take over", Action::TakeOver));
    }
}
