//! The record of past runs: a list, and the story of the chosen one.

use anyhow::Context;
use macroquad::math::{Rect, Vec2, vec2};

use crate::content::printable;
use crate::ladder::{PastRun, PastRuns};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, COMPACT, Canvas, Face};
use crate::ui::input::Input;
use crate::ui::saves::{NO_HOME, home};
use crate::ui::screen::{Next, Screen, Shell};
use crate::ui::widgets::{Heard, Hotspots, Look, ScrollList, cut};

const LIST_WIDTH: f32 = 330.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Run(usize),
    Close,
}

pub struct PastRunsScreen {
    /// The latest first.
    runs: Vec<PastRun>,
    note: String,
    chosen: usize,
    list: ScrollList,
    hotspots: Hotspots<Action>,
}

pub fn past_runs() -> anyhow::Result<PastRuns> {
    PastRuns::open(&home().context(NO_HOME)?)
}

impl PastRunsScreen {
    pub fn new() -> Self {
        match past_runs() {
            Ok(past) => {
                let (played, won) = (past.runs.len(), past.runs.iter().filter(|run| run.won).count());
                let note = past.damage.first().cloned().unwrap_or_else(|| format!("{won} won, of {played}."));
                Self::of(past.runs, note)
            }
            Err(error) => Self::of(Vec::new(), format!("{error:#}")),
        }
    }

    pub fn of(mut runs: Vec<PastRun>, note: String) -> Self {
        runs.reverse();
        Self { runs, note, chosen: 0, list: ScrollList::default(), hotspots: Hotspots::new() }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        for row in self.list.rows(canvas, &mut self.hotspots, area, (self.runs.len(), 54.0), Action::Run) {
            let (rect, run) = (row.rect, &self.runs[row.index]);
            canvas.panel(rect, Look::of(row.index == self.chosen, false));
            let at = |x, down| vec2(x, rect.y + down);
            let used = canvas.text(
                &run.score.to_string(),
                at(rect.right() - 12.0, 16.0),
                Anchor::Right,
                Face::Serif.at(21.0, GOLD),
            );
            canvas.text_within(
                &printable(&run.against),
                at(rect.x + 12.0, 16.0),
                Anchor::Left,
                Face::Serif.at(20.0, TEXT),
                rect.w - used - 32.0,
            );
            let result = if run.won { "Victory".to_owned() } else { format!("Lost: {}", run.reached) };
            let text = printable(&format!("{result}; {}, tier {}", run.difficulty, run.tier));
            canvas.text_within(
                &text,
                at(rect.x + 12.0, 36.0),
                Anchor::Left,
                Face::Sans.at(14.0, if run.won { GOOD } else { HURT }),
                rect.w - 24.0,
            );
        }
    }
}

fn draw_story(canvas: &mut Canvas, run: &PastRun, mut space: Rect) {
    let heading = [(format!("Seed {}. {}", run.seed, run.survivors), GOLD)];
    for (text, colour) in heading.into_iter().chain(run.story.iter().map(|line| (line.clone(), TEXT))) {
        if space.h >= 17.0 {
            let used = canvas.paragraph(&printable(&text), space, Face::Sans.at(14.0, colour), 17.0);
            cut(&mut space, used, 4.0);
        }
    }
}

impl Screen for PastRunsScreen {
    fn handle(&mut self, input: &Input, _: &mut Shell) -> Option<Next> {
        if self.list.handle(input, self.hotspots.pointer) {
            return None;
        }
        match (self.hotspots.handle(input), self.hotspots.focused()) {
            (Heard::Pressed(Action::Close), _) => return Some(Next::Back),
            (Heard::Pressed(Action::Run(place)), _) | (_, Some(Action::Run(place))) => self.chosen = place,
            _ => {}
        }
        input.is_back().then_some(Next::Back)
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        canvas.dim_backdrop();
        let body = canvas.sheet("Past runs", TEXT, vec2(1180.0, 680.0));
        let room = Rect { h: body.h - 54.0, ..body };
        self.draw_list(canvas, Rect { w: LIST_WIDTH, ..room });
        if let Some(run) = self.runs.get(self.chosen) {
            draw_story(canvas, run, Rect { x: room.x + LIST_WIDTH + 16.0, w: room.w - LIST_WIDTH - 16.0, ..room });
        } else {
            let text = "Each chronicle that you finish is kept here. A victory opens the next tier.";
            canvas.paragraph(text, room, Face::Italic.at(20.0, MUTED), 26.0);
        }
        let close = Rect::new(body.right() - 140.0, body.bottom() - 44.0, 140.0, 44.0);
        canvas.text_within(
            &self.note,
            vec2(body.x, close.center().y),
            Anchor::Left,
            Face::Sans.at(14.0, MUTED),
            body.w - 150.0,
        );
        self.hotspots.button(canvas, close, "Close", Action::Close);
        self.hotspots.finish(canvas);
        false
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
