//! Rows that scroll: by the wheel, by their bar, by Page Up and Page Down, and to follow the focus.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2};

use super::hotspots::Kind;
use super::{Hotspots, inset};
use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::{EMPTY, MUTED};
use crate::ui::input::Input;

const BAR: f32 = 20.0;
const GAP: f32 = 4.0;

#[derive(Default)]
pub struct ScrollList {
    first: usize,
    /// As last laid out.
    area: Rect,
    shown: usize,
    count: usize,
    focused: Option<usize>,
}

pub struct ListRow {
    pub index: usize,
    pub rect: Rect,
    /// By the pointer or the focus.
    pub is_pointed: bool,
}

impl ScrollList {
    /// Call it before [`Hotspots::handle`]. Says whether the input scrolled it.
    pub fn handle(&mut self, input: &Input, pointer: Vec2) -> bool {
        let by = match *input {
            Input::Wheel(up) if self.area.contains(pointer) => [2, -2][usize::from(up)],
            Input::Key { code: KeyCode::PageUp, .. } => -(self.shown as isize),
            Input::Key { code: KeyCode::PageDown, .. } => self.shown as isize,
            Input::Click(at) if self.is_on_bar(at) => self.rows_to(at.y),
            Input::Drag { from, by } if self.is_on_bar(from) => self.rows_to(pointer.y + by.y),
            _ => return false,
        };
        self.first = self.first.saturating_add_signed(by).min(self.count.saturating_sub(self.shown));
        true
    }

    /// Draws the bar, makes each row that is in view a button for `action(index)`, and gives those rows to draw.
    pub fn rows<A: Copy + PartialEq>(
        &mut self,
        canvas: &mut Canvas,
        hotspots: &mut Hotspots<A>,
        area: Rect,
        (count, height): (usize, f32),
        action: impl Fn(usize) -> A,
    ) -> Vec<ListRow> {
        let rows = self.lay_out(hotspots, area, (count, height), action);
        if count > self.shown {
            let (track, share) = (inset(self.bar(), 6.0), |rows: usize| rows as f32 / count as f32);
            let length = (track.h * share(self.shown)).max(24.0);
            let top = track.y + (track.h - length) * self.first as f32 / (count - self.shown) as f32;
            canvas.rect(track, EMPTY);
            canvas.rect(Rect { y: top, h: length, ..track }, MUTED);
        }
        rows
    }

    pub(super) fn lay_out<A: Copy + PartialEq>(
        &mut self,
        hotspots: &mut Hotspots<A>,
        area: Rect,
        (count, height): (usize, f32),
        action: impl Fn(usize) -> A,
    ) -> Vec<ListRow> {
        (self.area, self.count, self.shown) = (area, count, (((area.h + GAP) / (height + GAP)) as usize).max(1));
        let focused = (0..count).find(|&index| hotspots.has_focus(action(index)));
        if let Some(index) = focused.filter(|_| focused != self.focused) {
            self.first = self.first.clamp((index + 1).saturating_sub(self.shown), index);
        }
        (self.focused, self.first) = (focused, self.first.min(count.saturating_sub(self.shown)));

        let (shown, width) = (self.first..self.first + self.shown, area.w - if count > self.shown { BAR } else { 0.0 });
        let row = |index: usize| {
            let rect = Rect::new(area.x, area.y + (height + GAP) * (index as f32 - shown.start as f32), width, height);
            let kind = if shown.contains(&index) { Kind::Row } else { Kind::Offstage };
            let is_pointed = hotspots.add_kind(rect, action(index), kind);
            (kind == Kind::Row).then_some(ListRow { index, rect, is_pointed })
        };
        (shown.start.saturating_sub(1)..(shown.end + 1).min(count)).filter_map(row).collect()
    }

    fn bar(&self) -> Rect {
        Rect { x: self.area.right() - BAR, w: BAR, ..self.area }
    }

    fn is_on_bar(&self, point: Vec2) -> bool {
        self.count > self.shown && self.bar().contains(point)
    }

    /// How far to scroll to bring the middle of the bar's thumb to `y`.
    fn rows_to(&self, y: f32) -> isize {
        let middle = (y - self.area.y) / self.area.h * self.count as f32;
        (middle - self.shown as f32 / 2.0).round() as isize - self.first as isize
    }
}
