//! Adding a friend's file to the library.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use macroquad::math::{Rect, vec2};

use super::save_list::SaveList;
use super::{Action, Filter, LibraryScreen};
use crate::content::printable;
use crate::journal::{Journal, SaveFile, read_text};
use crate::replay::Summary;
use crate::ui::gfx::palette::{HURT, TEXT};
use crate::ui::gfx::{Canvas, Face};
use crate::ui::widgets::{ScrollList, TextField, cut};

const LONGEST_PATH: usize = 4096;

impl LibraryScreen {
    pub(super) fn ask_for_path(&mut self, text: &str) {
        self.path_field = Some(TextField::new(text, LONGEST_PATH));
    }

    /// Shows the game in the list, or says why it cannot be added.
    pub(super) fn add(&mut self, file: &Path) {
        let name = file.file_name().unwrap_or(file.as_os_str()).to_string_lossy();
        let (copy, said) = match self.copy_in(file) {
            Ok(added) => added,
            Err(error) => {
                let cause = format!("{error:#}").lines().take(2).collect::<Vec<_>>().join(" ");
                return self.outcome = Some(Err(printable(&format!("{name} was not added: {cause}"))));
            }
        };
        (self.save_list, self.filter, self.list) = (SaveList::open(&self.folder), Filter::All, ScrollList::default());
        self.chosen = self.save_list.saves.iter().position(|(info, _)| info.path == copy).unwrap_or(0);
        let copy_name = copy.file_name().unwrap_or_default().to_string_lossy();
        self.outcome = Some(Ok(printable(&format!("{name} {said} {copy_name}."))));
        (self.path_field, self.is_asking) = (None, false);
        self.hotspots.blur();
    }

    /// Gives the library's copy, and how it came by that. Only a file that plays back is copied.
    fn copy_in(&self, file: &Path) -> anyhow::Result<(PathBuf, &'static str)> {
        ensure!(file.is_file(), if file.is_dir() { "it is a folder" } else { "there is no such file" });
        let text = read_text(file)?;
        let summary = Summary::of(&Journal::parse(&text)?)?;
        let mut alike = self.save_list.saves.iter().filter(|(info, _)| info.bytes == text.len() as u64);
        if let Some((info, _)) = alike.find(|(info, _)| read_text(&info.path).is_ok_and(|own| own == text)) {
            return Ok((info.path.clone(), "is already here, as"));
        }
        let copy = SaveFile::write_new(&self.folder, &(summary.stem() + "-added"), &text);
        Ok((copy.with_context(|| format!("it cannot be written to {}", self.folder.display()))?, "is added, as"))
    }

    pub(super) fn draw_path_question(&mut self, canvas: &mut Canvas) {
        let Some(field) = &self.path_field else { return };
        let whole = self.hotspots.dialog(canvas, "Add a friend's game", TEXT, vec2(680.0, 300.0));
        let (mut room, how) = (whole, "Paste or type the path of its file. It is checked first, and then copied.");
        canvas.paragraph(how, cut(&mut room, 22.0, 10.0), Face::Sans.at(15.0, TEXT), 20.0);
        if self.hotspots.focused().is_none() {
            self.hotspots.focus_on(Action::PathField);
        }
        field.draw(
            canvas,
            &mut self.hotspots,
            cut(&mut room, 40.0, 10.0),
            "the path of an .ichor file",
            Action::PathField,
        );
        if let Some(Err(why)) = &self.outcome {
            canvas.paragraph(why, Rect { h: 60.0, ..room }, Face::Sans.at(14.0, HURT), 19.0);
        }
        self.hotspots.answers(canvas, whole, ("Cancel", Action::Cancel), ("Add", Action::Add));
    }
}
