//! The ladder's screen.

mod past_runs;
mod submission;

use macroquad::math::{Rect, Vec2, vec2};

pub use self::past_runs::{PastRunsScreen, past_runs};
pub use self::submission::Submission;
use super::gfx::palette::{GOLD, GOOD, HURT, MUTED, TEXT};
use super::gfx::{Anchor, COMPACT, Canvas, Face};
use super::input::Input;
use super::screen::{Next, Screen, Shell};
use super::typed_path::path_in;
use super::widgets::{Heard, Hotspots, Look, ScrollList, TextField};
use crate::dice::Seed;

const LONGEST_PATH: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Line(usize),
    Path,
    Add,
    Close,
}

enum Line {
    Group(String),
    Run { rank: usize, name: String, result: String, won: bool, score: i64 },
}

pub struct LadderScreen {
    /// Its runs are listed first.
    seed: Seed,
    lines: Vec<Line>,
    trouble: String,
    submission: Option<Submission>,
    path: TextField,
    list: ScrollList,
    hotspots: Hotspots<Action>,
}

impl LadderScreen {
    pub fn new(seed: Option<Seed>) -> Self {
        let (seed, path) = (seed.unwrap_or_else(Seed::of_this_week), TextField::new("", LONGEST_PATH));
        let mut screen = Self {
            seed,
            lines: Vec::new(),
            trouble: String::new(),
            submission: None,
            path,
            list: ScrollList::default(),
            hotspots: Hotspots::new(),
        };
        screen.refresh();
        screen
    }

    fn refresh(&mut self) {
        let ladder = match submission::open() {
            Ok(ladder) => ladder,
            Err(error) => return self.trouble = format!("{error:#}"),
        };
        let mut places: Vec<_> = (0..ladder.entries.len()).collect();
        places.sort_by_key(|&place| (ladder.entries[place].group().0, !ladder.entries[place].has_seed(self.seed)));
        self.lines.clear();
        for group in places.chunk_by(|&a, &b| ladder.entries[a].group() == ladder.entries[b].group()) {
            let first = &ladder.entries[group[0]];
            self.lines.push(Line::Group(
                first.heading() + if first.has_seed(Seed::of_this_week()) { " (this week's)" } else { "" },
            ));
            self.lines.extend(group.iter().map(|&place| {
                let entry = &ladder.entries[place];
                Line::Run {
                    rank: ladder.rank(place).0,
                    name: entry.name.clone(),
                    result: entry.result(),
                    won: entry.won,
                    score: entry.score,
                }
            }));
        }
        self.trouble = ladder.damage.first().cloned().unwrap_or_default();
    }

    fn add(&mut self) {
        let file = path_in(self.path.text());
        if let Some(stem) = file.file_stem().filter(|_| self.submission.as_ref().is_none_or(|it| !it.is_pending())) {
            let name = stem.to_string_lossy().into_owned();
            self.submission = Some(Submission::new(file, name));
        }
    }

    fn draw_lines(&mut self, canvas: &mut Canvas, area: Rect) {
        if self.lines.is_empty() {
            let text = "No runs yet. A finished chronicle is entered here if it verifies, and was played by a person, without mods \
                        and never branched or counselled. Friends can race on this week's chronicle, and add each other's files.";
            canvas.paragraph(text, Rect { y: area.y + 20.0, ..area }, Face::Italic.at(20.0, MUTED), 26.0);
        }
        for row in self.list.rows(canvas, &mut self.hotspots, area, (self.lines.len(), 34.0), Action::Line) {
            let (rect, y) = (row.rect, row.rect.center().y);
            match &self.lines[row.index] {
                Line::Group(heading) => drop(canvas.text_within(
                    heading,
                    vec2(rect.x, y + 3.0),
                    Anchor::Left,
                    Face::Serif.at(21.0, GOLD),
                    rect.w,
                )),
                Line::Run { rank, name, result, won, score } => {
                    canvas.panel(rect, Look::Plain);
                    canvas.text(
                        &rank.to_string(),
                        vec2(rect.x + 36.0, y),
                        Anchor::Right,
                        Face::SansBold.at(15.0, MUTED),
                    );
                    canvas.text_within(
                        name,
                        vec2(rect.x + 52.0, y),
                        Anchor::Left,
                        Face::Serif.at(20.0, TEXT),
                        rect.w * 0.42,
                    );
                    let style = Face::Sans.at(14.0, if *won { GOOD } else { HURT });
                    canvas.text_within(result, vec2(rect.x + rect.w * 0.52, y), Anchor::Left, style, rect.w * 0.33);
                    canvas.text(
                        &score.to_string(),
                        vec2(rect.right() - 16.0, y),
                        Anchor::Right,
                        Face::Serif.at(22.0, GOLD),
                    );
                }
            }
        }
    }
}

impl Screen for LadderScreen {
    fn handle(&mut self, input: &Input, _: &mut Shell) -> Option<Next> {
        if self.list.handle(input, self.hotspots.pointer) {
            return None;
        }
        match self.hotspots.handle(input) {
            Heard::Pressed(Action::Close) => return Some(Next::Back),
            Heard::Pressed(Action::Add | Action::Path) => self.add(),
            Heard::Nothing if matches!(input, Input::Text(_)) || self.hotspots.focused() == Some(Action::Path) => {
                self.hotspots.focus_on(Action::Path);
                self.path.handle(input);
            }
            _ => {}
        }
        input.is_back().then_some(Next::Back)
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        canvas.dim_backdrop();
        let body = canvas.sheet("The ladder", TEXT, vec2(860.0, 640.0));
        self.draw_lines(canvas, Rect { h: body.h - 96.0, ..body });
        let status = self.submission.as_ref().map_or(self.trouble.as_str(), Submission::status);
        canvas.paragraph(status, Rect { y: body.bottom() - 88.0, h: 38.0, ..body }, Face::Sans.at(14.0, TEXT), 18.0);
        let field = Rect { y: body.bottom() - 44.0, w: body.w - 296.0, h: 44.0, ..body };
        self.path.draw(
            canvas,
            &mut self.hotspots,
            field,
            "type or paste the path of a friend's .ichor file",
            Action::Path,
        );
        for (x, label, action) in [(8.0, "Add", Action::Add), (156.0, "Close", Action::Close)] {
            self.hotspots.button(canvas, Rect { x: field.right() + x, w: 140.0, ..field }, label, action);
        }
        self.hotspots.finish(canvas);
        false
    }

    fn poll(&mut self, _: &mut Canvas) -> bool {
        let is_done = self.submission.as_mut().is_some_and(Submission::poll);
        if is_done {
            self.refresh();
        }
        is_done
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
