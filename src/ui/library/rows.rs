//! The library's sheet: its filters, the list of games, and the line at its foot.

use std::time::SystemTime;

use chrono::{DateTime, Local};
use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::save_list::{Reading, SaveInfo};
use super::{Action, Filter, LibraryScreen};
use crate::content::Side;
use crate::replay::{Mode, Summary};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Card, Look};

/// The window hears of no dropped file on Windows.
const ADDING: &str =
    if cfg!(windows) { "Or just paste its path." } else { "Or paste its path, or drop it on the window." };
const DETAILS_WIDTH: f32 = 296.0;
const ROW_HEIGHT: f32 = 54.0;
const FILTERS: [(&str, Filter); 5] = [
    ("All", Filter::All),
    ("Unfinished", Filter::Unfinished),
    ("Battles", Filter::Only(Mode::Battle)),
    ("Hunts", Filter::Only(Mode::Hunt)),
    ("Chronicles", Filter::Only(Mode::Chronicle)),
];

pub(super) fn result_colour(summary: &Summary) -> Color {
    match summary.winner {
        Some(Side::Squad) => GOOD,
        Some(Side::Monsters) => HURT,
        None => GOLD,
    }
}

/// In the player's own time zone.
fn date(time: SystemTime) -> String {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let time = DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default().with_timezone(&Local);
    let pattern = match (Local::now().date_naive() - time.date_naive()).num_days() {
        0 => "Today, %H:%M",
        1 => "Yesterday, %H:%M",
        _ => "%-d %b %Y, %H:%M",
    };
    time.format(pattern).to_string()
}

impl LibraryScreen {
    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        canvas.dim_backdrop();
        let room = canvas.sheet("Library", TEXT, vec2(1140.0, 680.0));
        let left = Rect { w: room.w - DETAILS_WIDTH - 14.0, h: room.h - 88.0, ..room };
        let list = Rect { y: left.y + 46.0, h: left.h - 46.0, ..left };
        self.draw_list(canvas, list);
        self.draw_details(canvas, Rect { x: room.right() - DETAILS_WIDTH, w: DETAILS_WIDTH, ..room });
        self.draw_filters(canvas, Rect { h: 38.0, ..left });

        let back = Rect::new(room.x, room.bottom() - 40.0, 100.0, 40.0);
        if self.hotspots.button(canvas, back, "Back", Action::Leave) {
            self.hotspots.tip(back, Card::note("Back", "Esc", "To the title."));
        }
        let (add, open) =
            (Rect { x: back.right() + 8.0, w: 200.0, ..back }, Rect { x: back.right() + 216.0, w: 170.0, ..back });
        if self.hotspots.button(canvas, add, "Add a friend's file", Action::AskToAdd) {
            self.hotspots.tip(add, Card::note("Add a file", "Insert", ADDING));
        }
        if self.hotspots.button(canvas, open, "Open the folder", Action::OpenFolder) {
            self.hotspots.tip(open, Card::note("Open the folder", "O", "Shows the games in your file manager."));
        }
        let (count, unread) = (self.save_list.saves.len(), self.save_list.unread());
        let (text, colour) = match &self.outcome {
            Some(Ok(said)) => (said.clone(), GOOD),
            Some(Err(why)) => (why.clone(), HURT),
            None if unread > 0 => (format!("Reading {} of {count}…", count - unread + 1), MUTED),
            None => (format!("They are kept in {}", self.folder.display()), MUTED),
        };
        let style = Face::Sans.at(14.0, colour);
        let lines = canvas.wrap(&text, style, left.w, 2);
        for (row, line) in lines.iter().enumerate() {
            let y = back.y - 24.0 + 18.0 * row as f32 - 9.0 * (lines.len() - 1) as f32;
            canvas.text(line, vec2(left.x, y), Anchor::Left, style);
        }
        self.draw_question(canvas);
        self.draw_path_question(canvas);
    }

    /// Each is as wide as its word, and they share what room is left.
    fn draw_filters(&mut self, canvas: &mut Canvas, row: Rect) {
        let widths = FILTERS.map(|(label, _)| canvas.measure(label, Face::Serif.at(20.0, TEXT)));
        let (spare, mut x) = ((row.w + 8.0 - widths.iter().sum::<f32>()) / widths.len() as f32, row.x);
        for ((label, filter), width) in FILTERS.into_iter().zip(widths) {
            let rect = Rect { x, w: width + spare - 8.0, ..row };
            canvas.button(
                rect,
                label,
                Look::of(self.filter == filter, self.hotspots.add(rect, Action::Filter(filter))),
            );
            x += width + spare;
        }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let (listed, current) = (self.listed(), self.current());
        if listed.is_empty() {
            let text = match (self.save_list.saves.len(), self.save_list.unread()) {
                (0, _) => "Nothing is written here yet. Every game is kept as you play it.",
                (_, 0) => "There is no such game here.",
                _ => "",
            };
            canvas.icon("book", area.center() - vec2(0.0, 50.0), 56.0, MUTED.with_alpha(0.6));
            canvas.text_within(text, area.center(), Anchor::Centre, Face::Italic.at(21.0, MUTED), area.w);
            return;
        }
        // The rows stretch to fill the list.
        let height = (area.h + 4.0) / ((area.h + 4.0) / (ROW_HEIGHT + 4.0)).round().max(1.0) - 4.01;
        let rows =
            self.list.rows(canvas, &mut self.hotspots, area, (listed.len(), height), |row| Action::Row(listed[row]));
        for row in rows.into_iter().rev() {
            let (info, reading) = &self.save_list.saves[listed[row.index]];
            if reading.is_none() {
                self.save_list.hurry(info);
            }
            draw_row(
                canvas,
                row.rect,
                info,
                reading.as_ref(),
                Look::of(current == Some(listed[row.index]), row.is_pointed),
            );
        }
    }
}

fn draw_row(canvas: &mut Canvas, rect: Rect, info: &SaveInfo, reading: Option<&Reading>, look: Look) {
    let (icon, name, facts, (result, colour)) = match reading.map(|reading| &**reading) {
        None => ("hourglass", info.name(), String::new(), (String::new(), MUTED)),
        Some(Err(damage)) => {
            let word = if damage.is_newer { "From a newer Ichor" } else { "Damaged" };
            ("unknown", info.name(), damage.cause.clone(), (word.to_owned(), HURT))
        }
        Some(Ok(summary)) => {
            let icon = match summary.mode {
                Mode::Battle => "revolver",
                Mode::Hunt => "trail",
                Mode::Chronicle => "moon",
            };
            let modded = if summary.mods.is_empty() { "" } else { " · modded" };
            let facts = format!("{}{modded} · seed {}{}", summary.mode.name(), summary.seed, summary.caveats(" · "));
            (
                icon,
                summary.name.clone(),
                facts,
                (format!("{} · {}", summary.result(), summary.progress), result_colour(summary)),
            )
        }
    };
    canvas.panel(rect, look);
    canvas.icon(
        icon,
        vec2(rect.x + 30.0, rect.center().y),
        28.0,
        if look == Look::Plain { MUTED } else { look.text() },
    );
    let (left, right) = (rect.x + 56.0, rect.right() - 14.0);
    let lines = [
        (-9.0, name, Face::Serif.at(21.0, look.text()), result, Face::Sans.at(14.0, colour)),
        (12.0, facts, Face::Sans.at(14.0, MUTED), date(info.modified), Face::Sans.at(14.0, MUTED)),
    ];
    for (drop, first, style, second, second_style) in lines {
        let y = rect.center().y + drop;
        let used = canvas.text(&second, vec2(right, y), Anchor::Right, second_style);
        canvas.text_within(&first, vec2(left, y), Anchor::Left, style, right - left - used - 12.0);
    }
}
