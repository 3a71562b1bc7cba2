//! The selected brain's weights and curves, to drag.

use macroquad::math::{Rect, Vec2, vec2};

use super::LabScreen;
use crate::analysis::Phrases;
use crate::content::printable;
use crate::rules::{Observation, Unit};
use crate::ui::gfx::palette::{EMPTY, FRAME, GOLD, GOOD, HURT, INK, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::inspector::{Choice, Tab};
use crate::ui::widgets::{Look, corners, cut, inset};
use crate::workshop::{BrainPart, Number, NumberPlace, Shown};

const ROW: f32 = 26.0;
const CURVE: f32 = 112.0;
const TRACK: f32 = 80.0;
const STEPPER: f32 = 22.0;
/// How near to a curve's point a drag must begin.
const GRIP: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightsAction {
    NextMode,
    /// A line of the mode, and how much to add.
    Step(usize, i32),
    Save,
}

#[derive(Default)]
pub struct WeightsPane {
    /// With none, the mode in force is shown.
    mode: Option<usize>,
    first: usize,
    /// As last drawn.
    handles: Vec<Handle>,
    /// The one being dragged, and whether the drag has changed anything yet.
    held: Option<(Handle, bool)>,
    /// How far the drag has come. It is applied once a frame.
    pending: Option<Vec2>,
}

/// Something to drag: a weight's knob, or a curve's point.
#[derive(Clone)]
struct Handle {
    grip: Rect,
    line: usize,
    place: NumberPlace,
    scale: Scale,
    across: Number,
    up: Option<Number>,
}

/// What the corners of a frame stand for.
#[derive(Clone, Copy)]
struct Scale {
    frame: Rect,
    low: Vec2,
    high: Vec2,
}

impl Scale {
    fn of_weight(frame: Rect, value: i32) -> Self {
        let spans = (1..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
        let span = spans.into_iter().find(|span| 2 * span >= 3 * value.abs()).unwrap_or(value.abs()) as f32;
        Self { frame, low: vec2(-span, -1.0), high: vec2(span, 1.0) }
    }

    fn of_curve(frame: Rect, points: &[Vec2]) -> Self {
        let (low, high) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let margin = ((high - low) * vec2(0.15, 0.25)).max(vec2(1.0, 5.0));
        Self { frame, low: low - margin, high: high + margin }
    }

    fn place(self, point: Vec2) -> Vec2 {
        let share = ((point - self.low) / (self.high - self.low)).clamp(Vec2::ZERO, Vec2::ONE);
        vec2(self.frame.x + share.x * self.frame.w, self.frame.bottom() - share.y * self.frame.h)
    }

    /// What a move on the screen comes to. It goes on past the frame's edge.
    fn change_for(self, by: Vec2) -> Vec2 {
        (self.high - self.low) * vec2(by.x, -by.y) / self.frame.size()
    }
}

impl Handle {
    fn numbers_after(&self, by: Vec2) -> Vec<(String, i32)> {
        let change = self.scale.change_for(by).round();
        let moved = |Number { path, value, limits, .. }: &Number, change: f32| {
            (path.clone(), value.saturating_add(change as i32).clamp(*limits.start(), *limits.end()))
        };
        [moved(&self.across, change.x)].into_iter().chain(self.up.as_ref().map(|up| moved(up, change.y))).collect()
    }
}

impl WeightsPane {
    pub fn scroll(&mut self, up: bool) {
        self.first = self.first.saturating_add_signed(if up { -1 } else { 1 });
    }

    /// A dragged line keeps its scale, or the handle would run from the pointer.
    fn scale(&self, line: usize, fresh: Scale) -> Scale {
        self.held.as_ref().filter(|(held, _)| held.line == line).map_or(fresh, |(held, _)| held.scale)
    }
}

impl LabScreen {
    /// A drag that began at `from` takes hold of the number there, if there is one.
    pub(super) fn drag_weight(&mut self, from: Vec2, to: Vec2) {
        if self.weights.held.is_none() {
            let near = self.weights.handles.iter().filter(|handle| handle.grip.contains(from));
            let nearest = near.min_by_key(|handle| handle.grip.center().distance(from) as i32);
            let Some(handle) = nearest.cloned() else { return };
            self.show_heat_of(handle.place);
            self.weights.held = Some((handle, false));
        }
        self.weights.pending = Some(to - from);
    }

    pub(super) fn apply_drag(&mut self) {
        let Some((by, (handle, amends))) = self.weights.pending.take().zip(self.weights.held.as_mut()) else { return };
        match self.state.set_numbers(&handle.numbers_after(by), *amends) {
            Ok(()) => *amends = true,
            Err(cause) => self.notice = cause,
        }
    }

    pub(super) fn drop_weight(&mut self) {
        self.apply_drag();
        self.weights.held = None;
    }

    pub(super) fn show_next_mode(&mut self) {
        let count = self.state.numbers().map_or(0, |numbers| numbers.mode_count()).max(1);
        self.weights = WeightsPane { mode: Some((self.shown_mode() + 1) % count), ..WeightsPane::default() };
    }

    pub(super) fn step_weight(&mut self, line: usize, by: i32) {
        let Some(BrainPart { place, shown: Shown::Weight(_, number), .. }) = self.brain_parts().into_iter().nth(line)
        else {
            return;
        };
        self.show_heat_of(place);
        if let Err(cause) = self.state.set_numbers(&[(number.path, number.value + by)], false) {
            self.notice = cause;
        }
    }

    pub(super) fn brain_parts(&self) -> Vec<BrainPart> {
        self.state.numbers().map(|numbers| numbers.mode(self.shown_mode())).unwrap_or_default()
    }

    fn shown_mode(&self) -> usize {
        self.weights.mode.or(self.mode_in_force()).unwrap_or(0)
    }

    fn mode_in_force(&self) -> Option<usize> {
        self.state.explanation.as_ref()?.mode_index
    }

    fn show_heat_of(&mut self, place: NumberPlace) {
        let mut abilities = self.state.explanation.iter().flat_map(|it| &it.abilities);
        self.inspector.choose(Choice::Tab(match place {
            NumberPlace::Action(ability) => abilities.position(|(id, _)| *id == ability).map_or(Tab::All, Tab::Ability),
            NumberPlace::Standing => Tab::Standing,
            NumberPlace::Approach => Tab::Moving,
        }));
    }

    pub(super) fn draw_weights(&mut self, canvas: &mut Canvas, mut room: Rect, view: &Observation, unit: &Unit) {
        self.weights.handles.clear();
        let mode = self.shown_mode();
        let Some(numbers) = self.state.numbers().filter(|numbers| mode < numbers.mode_count()) else {
            canvas.paragraph("It has no brain to change.", room, Face::Sans.at(14.0, MUTED), 19.0);
            return;
        };
        let (name, count) = (printable(&numbers.mode_name(mode)), numbers.mode_count());
        // Its height is fixed, so that nothing moves under a drag.
        let words = cut(&mut room, 38.0, 2.0);
        if let Some(explanation) = &self.state.explanation {
            let decision = Phrases { content: view.content(), units: &view.units }.decision(unit.at, explanation);
            canvas.paragraph(&decision, words, Face::Sans.at(14.0, GOLD), 19.0);
        }
        if count > 1 {
            let remark = if self.mode_in_force() == Some(mode) { "in force" } else { "not in force" };
            let label = format!("{name}: {remark} ({} of {count}) ▸", mode + 1);
            self.button(canvas, cut(&mut room, 28.0, 4.0), &label, WeightsAction::NextMode.into(), Look::Plain);
        }
        let (label, look) = match self.state.unsaved_numbers().len() {
            0 => ("Drag a weight or a point".to_owned(), Look::Disabled),
            1 => (format!("Save 1 change to {}", self.folder_name()), Look::Plain),
            count => (format!("Save {count} changes to {}", self.folder_name()), Look::Plain),
        };
        self.button(
            canvas,
            Rect { y: room.bottom() - 32.0, h: 32.0, ..room },
            &label,
            WeightsAction::Save.into(),
            look,
        );
        room.h -= 38.0;
        self.draw_parts(canvas, room);
    }

    fn draw_parts(&mut self, canvas: &mut Canvas, mut room: Rect) {
        let (parts, unsaved) = (self.brain_parts(), self.state.unsaved_numbers());
        let height = |part: &BrainPart| if matches!(part.shown, Shown::Curve(..)) { CURVE } else { ROW };
        let mut left = room.h - ROW;
        let fitting = parts.iter().rev().take_while(|part| {
            left -= height(part);
            left >= 0.0
        });
        self.weights.first = self.weights.first.min(parts.len() - fitting.count());
        for (line, part) in parts.iter().enumerate().skip(self.weights.first) {
            if height(part) + ROW > room.h && line + 1 < parts.len() {
                let more = format!("{} more below: turn the wheel", parts.len() - line);
                canvas.text(
                    &more,
                    vec2(room.center().x, room.y + ROW / 2.0),
                    Anchor::Centre,
                    Face::Sans.at(14.0, MUTED),
                );
                break;
            }
            let (rect, indent) = (cut(&mut room, height(part), 0.0), 8.0 * part.depth.min(4) as f32);
            let rect = Rect { x: rect.x + indent, w: rect.w - indent, ..rect };
            let at = vec2(rect.x, rect.y + ROW / 2.0);
            match &part.shown {
                Shown::Heading(text) => {
                    let style =
                        if part.depth == 0 { Face::SansBold.at(15.0, SANITY) } else { Face::Sans.at(14.0, MUTED) };
                    canvas.text_within(&printable(text), at, Anchor::Left, style, rect.w);
                }
                Shown::Weight(name, number) => {
                    let colour = if unsaved.iter().any(|change| change.path == number.path) { GOLD } else { TEXT };
                    let controls = TRACK + 2.0 * STEPPER + 62.0;
                    canvas.text_within(
                        &printable(name),
                        at,
                        Anchor::Left,
                        Face::Sans.at(14.0, colour),
                        rect.w - controls - 4.0,
                    );
                    let end = vec2(rect.right(), at.y);
                    canvas.text_within(
                        &number.value.to_string(),
                        end,
                        Anchor::Right,
                        Face::SansBold.at(14.0, colour),
                        44.0,
                    );
                    self.draw_track(
                        canvas,
                        Rect { x: rect.right() - controls, w: controls - 46.0, ..rect },
                        (line, part),
                        number,
                    );
                }
                Shown::Curve(name, points) => {
                    canvas.text_within(&printable(name), at, Anchor::Left, Face::Sans.at(14.0, TEXT), rect.w);
                    self.draw_curve(
                        canvas,
                        Rect::new(rect.x + 8.0, rect.y + ROW, rect.w - 16.0, CURVE - ROW - 6.0),
                        (line, part),
                        points,
                    );
                }
            }
        }
    }

    fn draw_track(&mut self, canvas: &mut Canvas, rect: Rect, (line, part): (usize, &BrainPart), number: &Number) {
        for (x, label, by) in [(rect.x, "−", -1), (rect.right() - STEPPER, "+", 1)] {
            let button = Rect::new(x, rect.y + 2.0, STEPPER, STEPPER);
            let is_pointed = self.hotspots.add(button, WeightsAction::Step(line, by).into());
            canvas.rect(button, if is_pointed { FRAME } else { EMPTY });
            canvas.text(label, button.center(), Anchor::Centre, Face::SansBold.at(14.0, TEXT));
        }
        let track = Rect::new(rect.center().x - TRACK / 2.0, rect.center().y - 3.0, TRACK, 6.0);
        let scale = self.weights.scale(line, Scale::of_weight(track, number.value));
        let (zero, knob) = (track.center(), scale.place(vec2(number.value as f32, 0.0)));
        canvas.rect(track, EMPTY);
        canvas.rect(
            Rect { x: zero.x.min(knob.x), w: (knob.x - zero.x).abs(), ..track },
            if number.value < 0 { HURT } else { GOOD },
        );
        canvas.line(&[zero - Vec2::Y * 7.0, zero + Vec2::Y * 7.0], 1.0, MUTED);
        let grip = Rect { x: track.x - 7.0, w: TRACK + 14.0, ..rect };
        canvas.disc(knob, if grip.contains(self.hotspots.pointer) { 8.0 } else { 6.5 }, GOLD, INK, 1.5);
        self.weights.handles.push(Handle { grip, line, place: part.place, scale, across: number.clone(), up: None });
    }

    fn draw_curve(
        &mut self,
        canvas: &mut Canvas,
        frame: Rect,
        (line, part): (usize, &BrainPart),
        points: &[[Number; 2]],
    ) {
        let values: Vec<_> = points.iter().map(|[x, y]| vec2(x.value as f32, y.value as f32)).collect();
        let scale = self.weights.scale(line, Scale::of_curve(frame, &values));
        let mut places: Vec<_> = values.iter().map(|&value| scale.place(value)).collect();
        canvas.rect(frame, INK);
        canvas.outline(&corners(frame), 1.0, EMPTY);
        let [first, last] = [places[0], places[places.len() - 1]];
        let mut outline: Vec<_> =
            [vec2(frame.x, first.y)].into_iter().chain(places.clone()).chain([vec2(frame.right(), last.y)]).collect();
        outline.dedup();
        canvas.line(&outline, 1.8, SANITY);
        for (index, ([x, y], at)) in points.iter().zip(places.drain(..)).enumerate() {
            let grip = inset(Rect::new(at.x, at.y, 0.0, 0.0), -GRIP);
            let is_pointed = grip.contains(self.hotspots.pointer);
            canvas.disc(at, if is_pointed { 7.0 } else { 5.5 }, GOLD, INK, 1.5);
            if is_pointed || points.len() <= 5 {
                let label = vec2(
                    at.x.clamp(frame.x + 34.0, frame.right() - 34.0),
                    at.y + if at.y < frame.center().y { 17.0 } else { -17.0 },
                );
                canvas.inked_text(&format!("{}, {}", x.value, y.value), label, Face::Sans.at(14.0, TEXT));
            }
            // A point stays between its neighbours.
            let lowest = index.checked_sub(1).map_or(*x.limits.start(), |before| points[before][0].value + 1);
            let highest = points.get(index + 1).map_or(*x.limits.end(), |[after, _]| after.value - 1);
            let across = Number { limits: lowest..=highest, ..x.clone() };
            self.weights.handles.push(Handle { grip, line, place: part.place, scale, across, up: Some(y.clone()) });
        }
    }
}
