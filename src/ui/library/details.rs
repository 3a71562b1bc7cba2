//! The chosen game: who was in it, how it stands, and what can be done with it.

use macroquad::math::{Rect, vec2};

use super::rows::result_colour;
use super::save_list::SaveInfo;
use super::{Action, LibraryScreen};
use crate::grid::Grid;
use crate::replay::Summary;
use crate::ui::gfx::palette::{FRAME, GOLD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face, Style};
use crate::ui::widgets::{Card, Look, bevelled, columns, inset};

const BUTTON: f32 = 42.0;
const GAP: f32 = 8.0;

/// Writes down from the top of `room`, as far as it goes, and leaves `room` below what it wrote.
fn write(canvas: &mut Canvas, room: &mut Rect, text: &str, style: Style, most: usize) {
    let height = style.size + 3.0;
    for line in canvas.wrap(text, style, room.w, most.min((room.h / height) as usize)) {
        canvas.text(&line, vec2(room.x, room.y + height / 2.0), Anchor::Left, style);
        (room.y, room.h) = (room.y + height, room.h - height);
    }
    (room.y, room.h) = (room.y + 6.0, room.h - 6.0);
}

impl LibraryScreen {
    pub(super) fn draw_details(&mut self, canvas: &mut Canvas, panel: Rect) {
        canvas.panel(panel, Look::Disabled);
        let Some((info, reading)) = self.current().map(|index| self.save_list.saves[index].clone()) else { return };
        let whole = inset(panel, 14.0);
        let tools = Rect { y: whole.bottom() - BUTTON, h: BUTTON, ..whole };
        let second = Rect { y: tools.y - GAP - BUTTON, ..tools };
        let main = Rect { y: second.y - GAP - 50.0, h: 50.0, ..tools };
        let mut room = Rect { h: main.y - whole.y - GAP, ..whole };
        let delete = ("trash", Action::AskToDelete, Card::note("Delete", "Del", "It asks first."));
        match reading.as_deref() {
            None => write(canvas, &mut room, &info.name(), Face::Serif.at(24.0, MUTED), 2),
            Some(Err(damage)) => {
                write(canvas, &mut room, &info.name(), Face::Serif.at(24.0, TEXT), 3);
                write(
                    canvas,
                    &mut room,
                    &format!("It cannot be opened: {}", damage.cause),
                    Face::Sans.at(14.0, HURT),
                    9,
                );
                let advice = match damage.sound_lines {
                    Some(_) => {
                        "All that comes before the fault can be recovered, as a new game. This file stays as it is."
                    }
                    None => "The file is left as it is.",
                };
                write(canvas, &mut room, advice, Face::Sans.at(14.0, TEXT), 4);
                if damage.sound_lines.is_some() {
                    let rect = Rect { y: main.y + GAP + BUTTON, ..main };
                    canvas.main_button(rect, "Recover", "Enter", self.hotspots.add(rect, Action::Recover));
                }
                self.draw_tools(canvas, tools, vec![delete]);
            }
            Some(Ok(summary)) => {
                self.draw_summary(canvas, room, &info, summary);
                let again =
                    ("Same seed", Action::Again, "R", "Plays it again from the start, with the same seed and data.");
                let watch = ("Watch", Action::Watch, "W", "Opens the replay. You can take over from any step.");
                let (first, action, others) = match summary.winner {
                    None => ("Resume", Action::Resume, vec![watch, again]),
                    Some(_) => ("Watch", Action::Watch, vec![again]),
                };
                canvas.main_button(main, first, "Enter", self.hotspots.add(main, action));
                for (rect, (label, action, key, text)) in columns(second, others.len()).zip(others) {
                    if self.hotspots.button(canvas, rect, label, action) {
                        self.hotspots.tip(rect, Card::note(label, key, text));
                    }
                }
                let copy = Card::note("Copy the seed", "C", "Paste it on the title screen, or send it to a friend.");
                let share = Card::note("Share", "S", "Copies a short code that starts this game for a friend.");
                let export = Card::note("Export", "E", &format!("Puts a copy to send in {}", self.outbox.display()));
                self.draw_tools(
                    canvas,
                    tools,
                    vec![
                        ("share", Action::Share, share),
                        ("copy", Action::CopySeed, copy),
                        ("export", Action::Export, export),
                        delete,
                    ],
                );
            }
        }
    }

    fn draw_summary(&mut self, canvas: &mut Canvas, mut room: Rect, info: &SaveInfo, summary: &Summary) {
        write(canvas, &mut room, &summary.name, Face::Serif.at(26.0, TEXT), 2);
        let step = ((room.w + 4.0) / summary.squad.len().max(1) as f32).min(62.0);
        for (place, portrait_info) in summary.squad.iter().enumerate() {
            let rect = Rect::new(room.x + step * place as f32, room.y, (step - 4.0).max(1.0), 66.0);
            canvas.portrait_of(portrait_info, rect);
            canvas.outline(&bevelled(rect, 0.5), 1.0, FRAME);
            if self.hotspots.block(rect) {
                self.hotspots
                    .tip(rect, Card::note(&portrait_info.name, if portrait_info.is_lost { "Lost" } else { "" }, ""));
            }
        }
        (room.y, room.h) = (room.y + 74.0, room.h - 74.0);
        let board = summary.grid.map_or("Mixed boards", |grid| if grid == Grid::Hex { "Hexes" } else { "Squares" });
        let mut facts = vec![
            (summary.result(), summary.progress.clone(), result_colour(summary)),
            ("Seed", summary.seed.to_string(), MUTED),
            ("Played on", format!("{:?}, {}", summary.difficulty, board.to_lowercase()), MUTED),
            ("Length", format!("{} steps, {} KB", summary.steps, info.bytes.div_ceil(1000)), MUTED),
            ("File", info.name(), MUTED),
        ];
        facts.extend((!summary.mods.is_empty()).then(|| ("Modded", summary.mods.join(", "), GOLD)));
        facts.extend(summary.is_branched.then(|| ("Branched", "from a recording".to_owned(), GOLD)));
        facts.extend(summary.is_counselled.then(|| ("Counselled", "by the expert".to_owned(), GOLD)));
        facts.extend(summary.unfinished_line.map(|_| ("Cut short", "its last step is lost".to_owned(), HURT)));
        for (label, value, colour) in facts {
            let y = room.y + 10.0;
            let used = canvas.text(label, vec2(room.x, y), Anchor::Left, Face::Sans.at(14.0, colour));
            canvas.text_within(
                &value,
                vec2(room.right(), y),
                Anchor::Right,
                Face::Sans.at(14.0, TEXT),
                room.w - used - 10.0,
            );
            (room.y, room.h) = (room.y + 20.0, room.h - 20.0);
        }
        (room.y, room.h) = (room.y + 8.0, room.h - 8.0);
        let style = Face::Italic.at(18.0, TEXT);
        // Better none of it than half a sentence.
        if canvas.wrap(&summary.text, style, room.w, 20).len() as f32 * 21.0 <= room.h {
            write(canvas, &mut room, &summary.text, style, 20);
        }
    }

    fn draw_tools(&mut self, canvas: &mut Canvas, row: Rect, tools: Vec<(&str, Action, Card)>) {
        for (rect, (icon, action, card)) in columns(row, tools.len()).zip(tools) {
            self.hotspots.tool(canvas, rect, icon, action, card);
        }
    }

    pub(super) fn draw_question(&mut self, canvas: &mut Canvas) {
        let Some(index) = self.current().filter(|_| self.is_asking) else { return };
        let room = self.hotspots.dialog(canvas, "Delete this game?", HURT, vec2(500.0, 230.0));
        let lines = [(self.save_list.saves[index].0.name(), TEXT), ("It cannot be brought back.".to_owned(), MUTED)];
        for ((text, colour), y) in lines.into_iter().zip([14.0, 38.0]) {
            canvas.text_within(
                &text,
                vec2(room.center().x, room.y + y),
                Anchor::Centre,
                Face::Sans.at(15.0, colour),
                room.w,
            );
        }
        self.hotspots.answers(canvas, room, ("Keep it", Action::Cancel), ("Delete", Action::Delete));
    }
}
