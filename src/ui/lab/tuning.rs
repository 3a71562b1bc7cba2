//! Tuning in the lab: tick some numbers and name a win rate, and see the rate plotted against each.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Context;
use macroquad::math::{Rect, Vec2, vec2};

use super::LabScreen;
use crate::content::{Content, printable};
use crate::journal::Setup;
use crate::sim::simulate;
use crate::ui::gfx::palette::{EMPTY, FRAME, GOLD, GOOD, HURT, INK, MUTED, PANEL_LIT, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::job::Job;
use crate::ui::widgets::{Look, columns, corners, cut};
use crate::workshop::{BrainPart, Fit, Goal, Number, Tuned, Vary, WinRate, carry_on, tune};

const GAMES: u64 = 200;
/// Each needs room for a plot.
const MOST_VARIED: usize = 3;
const ROW: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TuneAction {
    /// By its place in the list.
    Tick(usize),
    Target(i32),
    Widen,
    Start,
    /// Stops the search, or puts its result away.
    Close,
    Apply,
}

pub struct TunePane {
    /// Their paths.
    ticked: Vec<String>,
    percent: i32,
    is_wide: bool,
    first: usize,
    /// With the label of each number that it varies.
    job: Option<(Job<Tuned>, Vec<String>)>,
    pub result: Option<(Tuned, Vec<String>)>,
}

impl Default for TunePane {
    fn default() -> Self {
        Self { ticked: Vec::new(), percent: 60, is_wide: false, first: 0, job: None, result: None }
    }
}

impl TunePane {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn scroll(&mut self, up: bool) {
        self.first = self.first.saturating_add_signed(if up { -1 } else { 1 });
    }

    /// Whether the search has just ended, or else why it failed.
    pub fn poll(&mut self) -> Result<bool, String> {
        let Some(result) = self.job.as_mut().and_then(|(job, _)| job.finish()) else { return Ok(false) };
        let labels = self.job.take().map(|(_, labels)| labels).unwrap_or_default();
        self.result = Some((result?, labels));
        Ok(true)
    }

    /// An amount goes from half to double, and a weight as far each way as it is from zero.
    fn vary(&self, Number { path, value, limits, .. }: &Number) -> Vary {
        let (factor, (&least, &most)) = (if self.is_wide { 4 } else { 2 }, (limits.start(), limits.end()));
        let reach = value.abs().max(10) * (factor - 1);
        let [low, high] =
            if least < 0 { [value - reach, value + reach] } else { [value / factor, (value * factor).max(factor)] };
        Vary { path: path.clone(), range: low.clamp(least, most)..=high.clamp(least, most) }
    }
}

impl LabScreen {
    pub(super) fn tune(&mut self, action: TuneAction) {
        let (numbers, pane) = (self.tunable(), &mut self.tuning);
        pane.ticked.retain(|path| numbers.iter().any(|number| number.path == *path));
        match action {
            TuneAction::Tick(index) => {
                let Some(Number { path, .. }) = numbers.get(index) else { return };
                if pane.ticked.contains(path) {
                    pane.ticked.retain(|other| other != path);
                } else if pane.ticked.len() < MOST_VARIED {
                    pane.ticked.push(path.clone());
                } else {
                    self.notice =
                        format!("The lab varies up to {MOST_VARIED} numbers at once, and `ichor tune` {}.", Vary::MOST);
                }
            }
            TuneAction::Target(by) => pane.percent = (pane.percent + by).clamp(5, 95),
            TuneAction::Widen => pane.is_wide = !pane.is_wide,
            TuneAction::Start if pane.ticked.is_empty() => "Tick a number to vary first.".clone_into(&mut self.notice),
            TuneAction::Start => {
                let ticked: Vec<_> = numbers.iter().filter(|number| pane.ticked.contains(&number.path)).collect();
                let goal = Goal { share: f64::from(pane.percent) / 100.0, games: GAMES, first_seed: 0 };
                let job =
                    search(self.state.stepped.setup().clone(), ticked.iter().map(|it| pane.vary(it)).collect(), goal);
                pane.job = Some((job, ticked.iter().map(|number| number.label.clone()).collect()));
            }
            TuneAction::Close => (pane.job, pane.result) = (None, None),
            TuneAction::Apply => {
                let Some((tuned, _)) = pane.result.take() else { return };
                let numbers: Vec<_> = tuned.values.into_iter().map(|(vary, value)| (vary.path, value)).collect();
                let applied = "The values are in force. S saves them to the mod, and Z takes them back.";
                self.notice = self.state.set_numbers(&numbers, false).err().unwrap_or_else(|| applied.to_owned());
            }
        }
    }

    fn tunable(&self) -> Vec<Number> {
        let (mut numbers, parts) = (self.state.numbers().map(|it| it.stats()).unwrap_or_default(), self.brain_parts());
        // Two actions may share a list of terms.
        for weight in parts.iter().flat_map(BrainPart::weights) {
            if numbers.iter().all(|other| other.path != weight.path) {
                numbers.push(weight.clone());
            }
        }
        numbers
    }

    pub(super) fn draw_tuning(&mut self, canvas: &mut Canvas, mut room: Rect) {
        let (last, style) = (Rect { y: room.bottom() - 32.0, h: 32.0, ..room }, Face::Sans.at(14.0, TEXT));
        room.h -= 40.0;
        if let Some((job, _)) = &self.tuning.job {
            let progress = format!("Looking for {}%: {} battles played…", self.tuning.percent, job.ticks());
            canvas.text_within(&progress, room.center(), Anchor::Centre, style, room.w);
            self.button(canvas, last, "Stop", TuneAction::Close.into(), Look::Plain);
        } else if let Some((tuned, labels)) = &self.tuning.result {
            draw_result(canvas, room, tuned, labels);
            for (rect, (label, action)) in
                columns(last, 2).zip([("Back", TuneAction::Close), ("Use these values", TuneAction::Apply)])
            {
                self.button(canvas, rect, label, action.into(), Look::Plain);
            }
        } else {
            let row = cut(&mut room, 28.0, 6.0);
            let part = |x: f32, width: f32| Rect { x: row.x + x, w: width, ..row };
            self.button(canvas, part(0.0, 28.0), "−", TuneAction::Target(-5).into(), Look::Plain);
            let target = format!("The squad wins {}%", self.tuning.percent);
            canvas.text(&target, part(28.0, 176.0).center(), Anchor::Centre, Face::SansBold.at(14.0, GOLD));
            self.button(canvas, part(204.0, 28.0), "+", TuneAction::Target(5).into(), Look::Plain);
            let look = Look::of(self.tuning.is_wide, false);
            self.button(canvas, part(row.w - 120.0, 120.0), "Wider ranges", TuneAction::Widen.into(), look);
            let label = if self.draw_tunable(canvas, room) { "Find the values" } else { "Tick the numbers to vary" };
            self.button(canvas, last, label, TuneAction::Start.into(), Look::Plain);
        }
    }

    /// Says whether any is ticked.
    fn draw_tunable(&mut self, canvas: &mut Canvas, mut room: Rect) -> bool {
        let (numbers, shown) = (self.tunable(), (room.h / ROW) as usize);
        self.tuning.first = self.tuning.first.min(numbers.len().saturating_sub(shown));
        for (index, number) in numbers.iter().enumerate().skip(self.tuning.first).take(shown) {
            let (rect, is_ticked) = (cut(&mut room, ROW, 0.0), self.tuning.ticked.contains(&number.path));
            if self.hotspots.add(rect, TuneAction::Tick(index).into()) {
                canvas.rect(rect, PANEL_LIT);
            }
            let (range, y) = (self.tuning.vary(number).range, rect.center().y);
            let (value, colour) = if is_ticked {
                (format!("{} to {}", range.start(), range.end()), GOLD)
            } else {
                (number.value.to_string(), TEXT)
            };
            canvas.diamond(vec2(rect.x + 10.0, y), 7.0, is_ticked);
            let used = canvas.text(&value, vec2(rect.right() - 4.0, y), Anchor::Right, Face::SansBold.at(14.0, colour));
            let label = printable(&number.label);
            canvas.text_within(
                &label,
                vec2(rect.x + 26.0, y),
                Anchor::Left,
                Face::Sans.at(14.0, colour),
                rect.w - used - 38.0,
            );
        }
        numbers.iter().any(|number| self.tuning.ticked.contains(&number.path))
    }
}

fn search(setup: Setup, varied: Vec<Vary>, goal: Goal) -> Job<Tuned> {
    Job::start(move |tick| {
        let play = |content: Content, seeds: Range<u64>| {
            let mission = setup.mission.under(Arc::new(content)).context("the scene is not among the data")?;
            let seeded = |seed| carry_on(tick).map(|()| Setup::new(mission.clone(), seed));
            Ok(simulate(seeded, &mission.content, seeds.start..=seeds.end - 1, 0, None)?.squad_wins)
        };
        tune(&setup.mission.content.sources, &varied, goal, play)
    })
}

fn draw_result(canvas: &mut Canvas, mut room: Rect, tuned: &Tuned, labels: &[String]) {
    let style = Face::Sans.at(14.0, if tuned.fit == Fit::Reached { GOOD } else { HURT });
    let used = canvas.paragraph(&tuned.summary(), Rect { h: 76.0, ..room }, style, 19.0);
    cut(&mut room, used, 4.0);
    let height = (room.h / labels.len() as f32).min(300.0);
    for (((vary, value), plot), label) in tuned.values.iter().zip(&tuned.plots).zip(labels) {
        let (rect, title) = (cut(&mut room, height, 0.0), printable(&format!("{label} = {value}")));
        canvas.text_within(&title, vec2(rect.x, rect.y + 12.0), Anchor::Left, Face::SansBold.at(14.0, GOLD), rect.w);
        let frame = Rect::new(rect.x + 46.0, rect.y + 30.0, rect.w - 54.0, rect.h - 52.0);
        draw_plot(canvas, frame, (vary, *value), plot, tuned.goal.share);
    }
}

/// Each rate with its interval, the target across, and the chosen value upright.
fn draw_plot(canvas: &mut Canvas, frame: Rect, (vary, chosen): (&Vary, i32), plot: &[(i32, WinRate)], target: f64) {
    let (&first, &last) = (vary.range.start(), vary.range.end());
    let place = |value: i32, share: f64| {
        frame.point() + frame.size() * vec2((value - first) as f32 / (last - first).max(1) as f32, 1.0 - share as f32)
    };
    canvas.rect(frame, INK);
    canvas.outline(&corners(frame), 1.0, EMPTY);
    canvas.dashed(&[place(first, target), place(first, target) + Vec2::X * frame.w], 5.0, 1.0, GOLD);
    canvas.line(&[place(chosen, 0.0), place(chosen, 1.0)], 1.0, GOLD);
    let points: Vec<_> = plot.iter().map(|&(value, rate)| place(value, rate.share())).collect();
    for &(value, rate) in plot {
        canvas.line(&rate.interval().map(|end| place(value, end)), 2.0, FRAME);
    }
    if points.len() > 1 {
        canvas.line(&points, 1.8, SANITY);
    }
    for point in points {
        canvas.disc(point, 3.5, SANITY, INK, 1.0);
    }
    let (style, aside, below) = (Face::Sans.at(14.0, MUTED), vec2(-6.0, 0.0), vec2(0.0, 12.0));
    for share in [0.0, 1.0, target] {
        canvas.text(&format!("{:.0}%", share * 100.0), place(first, share) + aside, Anchor::Right, style);
    }
    canvas.text(&first.to_string(), place(first, 0.0) + below, Anchor::Left, style);
    canvas.text(&last.to_string(), vec2(frame.right(), frame.bottom()) + below, Anchor::Right, style);
}
