//! The Mods screen: the folders and zips in the player's `mods` folder, to turn on and put in order.

mod installed;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use installed::{Enabled, folder};
use macroquad::math::{Rect, Vec2, vec2};

use super::gfx::palette::{GOLD, GOOD, HURT, MUTED, TEXT};
use super::gfx::{Anchor, COMPACT, Canvas, Face};
use super::input::Input;
use super::screen::{Next, Screen, Shell};
use super::widgets::{Card, Heard, Hotspots, Look, ScrollList, columns};
use crate::content::{About, Package, Problems, printable};

const SIZE: Vec2 = vec2(944.0, 584.0);
const ROW: f32 = 88.0;
const BUTTON: f32 = 44.0;
/// Seconds between looks at the folder.
const WATCH_EVERY: Duration = Duration::from_millis(500);

/// Each is about a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Toggle(usize),
    Earlier(usize),
    Later(usize),
    OpenFolder,
    Refresh,
    Back,
}

struct Listed {
    /// Of its folder or zip.
    file_name: String,
    about: About,
    is_on: bool,
    fault: Option<String>,
}

pub struct ModsScreen {
    folder: PathBuf,
    /// Those that are on come first, in their order.
    rows: Vec<Listed>,
    /// The player's choice as it was last listed.
    wanted: Vec<String>,
    hotspots: Hotspots<Action>,
    list: ScrollList,
    looked_at: Instant,
}

impl ModsScreen {
    pub fn new(folder: PathBuf, wanted: &[String]) -> Self {
        let (rows, hotspots, list) = (Vec::new(), Hotspots::new(), ScrollList::default());
        let mut screen = Self { folder, rows, wanted: wanted.to_vec(), hotspots, list, looked_at: Instant::now() };
        screen.refresh();
        screen
    }

    /// A mod that is off is tried on top of those that are on.
    fn refresh(&mut self) {
        let Enabled { usable, faults } = Enabled::among(&self.folder, &self.wanted, &[]);
        let mut names = installed::names(&self.folder);
        names.sort_by_key(|name| self.wanted.iter().position(|it| it == name).unwrap_or(usize::MAX));
        let row = |file_name: String| {
            let (root, is_on, problems) =
                (self.folder.join(&file_name), self.wanted.contains(&file_name), &mut Problems::default());
            let about = Package::open(&root, problems).about(problems);
            let fault = if is_on {
                faults.iter().find(|(name, _)| *name == file_name).map(|(_, cause)| cause.clone())
            } else {
                installed::fault(&[&usable[..], &[root]].concat())
            };
            Listed { file_name, about, is_on, fault }
        };
        self.rows = names.into_iter().map(row).collect();
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Option<Next> {
        let mut wanted: Vec<_> = self.rows.iter().filter(|row| row.is_on).map(|row| row.file_name.clone()).collect();
        match action {
            // The list may have changed since the rows were drawn.
            Action::Toggle(row) if self.rows.get(row)?.is_on => drop(wanted.remove(row)),
            Action::Toggle(row) => wanted.push(self.rows[row].file_name.clone()),
            Action::Earlier(row) if (1..wanted.len()).contains(&row) => wanted.swap(row - 1, row),
            Action::Later(row) if row + 1 < wanted.len() => wanted.swap(row, row + 1),
            Action::Earlier(_) | Action::Later(_) => return None,
            Action::OpenFolder => {
                shell.notice = super::saves::show_folder(&self.folder).err();
                return None;
            }
            Action::Refresh => wanted.clone_from(&self.wanted),
            Action::Back => return Some(Next::Title),
        }
        shell.settings.mods.clone_from(&wanted);
        self.wanted = wanted;
        self.refresh();
        None
    }

    fn draw_rows(&mut self, canvas: &mut Canvas, area: Rect) {
        if self.rows.is_empty() {
            let advice = "There are no mods yet. Put a mod's folder or zip in the folder below.";
            canvas.text_within(advice, area.center(), Anchor::Centre, Face::Italic.at(21.0, MUTED), area.w);
        }
        let on = self.rows.iter().filter(|row| row.is_on).count();
        // The arrows stand beside the rows, so that the keyboard can reach them.
        let rows = Rect { x: area.x + 46.0, w: area.w - 46.0, ..area };
        for row in self.list.rows(canvas, &mut self.hotspots, rows, (self.rows.len(), ROW), Action::Toggle) {
            draw_row(canvas, row.rect, &self.rows[row.index], row.is_pointed);
            let arrows = [
                ("▴", 0.0, Action::Earlier(row.index), (1..on).contains(&row.index), "Earlier"),
                ("▾", ROW / 2.0 + 2.0, Action::Later(row.index), row.index + 1 < on, "Later"),
            ];
            for (arrow, down, action, _, title) in arrows.into_iter().filter(|arrow| arrow.3) {
                let rect = Rect::new(area.x, row.rect.y + down, 40.0, ROW / 2.0 - 2.0);
                let is_pointed = self.hotspots.add(rect, action);
                canvas.panel(rect, Look::of(false, is_pointed));
                canvas.text(arrow, rect.center(), Anchor::Centre, Face::Sans.at(22.0, TEXT));
                if is_pointed {
                    self.hotspots
                        .tip(rect, Card::note(title, "", "Where two mods change the same thing, the later wins."));
                }
            }
        }
    }
}

fn draw_row(canvas: &mut Canvas, rect: Rect, row: &Listed, is_pointed: bool) {
    canvas.panel(rect, Look::of(row.is_on, is_pointed));
    let (word, colour) = match (row.is_on, &row.fault) {
        (true, None) => ("On", GOOD),
        (true, Some(_)) => ("Left off", HURT),
        (false, _) => ("Off", MUTED),
    };
    canvas.diamond(vec2(rect.x + 44.0, rect.y + 30.0), 12.0, row.is_on && row.fault.is_none());
    canvas.text(word, vec2(rect.x + 44.0, rect.y + 62.0), Anchor::Centre, Face::SansBold.at(15.0, colour));
    let (words, line) = (Rect::new(rect.x + 88.0, rect.y + 40.0, rect.w - 104.0, 40.0), rect.y + 23.0);
    let used = canvas.text_within(
        &printable(&row.file_name),
        vec2(words.right(), line),
        Anchor::Right,
        Face::Sans.at(14.0, MUTED),
        240.0,
    );
    let name = Face::Serif.at(24.0, if row.is_on { GOLD } else { TEXT });
    canvas.text_within(&row.about.name, vec2(words.x, line), Anchor::Left, name, words.w - used - 12.0);
    let (text, colour) = row.fault.as_ref().map_or((&row.about.description, TEXT), |fault| (fault, HURT));
    let text = printable(&text.split_whitespace().take(200).collect::<Vec<_>>().join(" "));
    canvas.paragraph(&text, words, Face::Sans.at(14.0, colour), 19.0);
}

impl Screen for ModsScreen {
    /// Notices a mod that has been put in the folder, or taken out.
    fn poll(&mut self, _: &mut Canvas) -> bool {
        if self.looked_at.elapsed() < WATCH_EVERY {
            return false;
        }
        self.looked_at = Instant::now();
        let names = installed::names(&self.folder);
        let has_changed = names.len() != self.rows.len() || self.rows.iter().any(|row| !names.contains(&row.file_name));
        if has_changed {
            self.refresh();
        }
        has_changed
    }

    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        if self.list.handle(input, self.hotspots.pointer) {
            return None;
        }
        match self.hotspots.handle(input) {
            Heard::Pressed(action) => self.act(action, shell),
            _ if input.is_back() => self.act(Action::Back, shell),
            _ => None,
        }
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        canvas.dim_backdrop();
        let body = canvas.sheet("Mods", TEXT, SIZE);
        self.draw_rows(canvas, Rect { h: body.h - BUTTON - 62.0, ..body });
        let lines = [
            "Click a mod to turn it on or off. A saved game keeps the data that it began with.".to_owned(),
            printable(&self.folder.to_string_lossy()),
        ];
        for (line, up) in lines.iter().zip([42.0, 20.0]) {
            let at = vec2(body.center().x, body.bottom() - BUTTON - up);
            canvas.text_within(line, at, Anchor::Centre, Face::Sans.at(14.0, MUTED), body.w);
        }
        let buttons =
            [("Back", Action::Back), ("Check again", Action::Refresh), ("Open the folder", Action::OpenFolder)];
        for (rect, (label, action)) in columns(Rect { y: body.bottom() - BUTTON, h: BUTTON, ..body }, 3).zip(buttons) {
            self.hotspots.button(canvas, rect, label, action);
        }
        self.hotspots.finish(canvas);
        false
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
