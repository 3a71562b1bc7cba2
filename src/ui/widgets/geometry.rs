//! Cutting up rectangles.

use macroquad::math::{Rect, Vec2};

const GAP: f32 = 8.0;

pub fn inset(rect: Rect, by: f32) -> Rect {
    Rect::new(rect.x + by, rect.y + by, rect.w - 2.0 * by, rect.h - 2.0 * by)
}

pub fn centred(centre: Vec2, size: Vec2) -> Rect {
    Rect::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
}

pub fn bevelled(rect: Rect, cut: f32) -> [Vec2; 8] {
    let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
    [
        (left + cut, top),
        (right - cut, top),
        (right, top + cut),
        (right, bottom - cut),
        (right - cut, bottom),
        (left + cut, bottom),
        (left, bottom - cut),
        (left, top + cut),
    ]
    .map(Vec2::from)
}

/// Splits `rect` into `count` places side by side.
pub fn columns(rect: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let step = (rect.w + GAP) / count as f32;
    (0..count).map(move |index| Rect { x: rect.x + step * index as f32, w: step - GAP, ..rect })
}

/// Cuts a strip of this height off the top of `space`, and a gap after it.
pub fn cut(space: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = Rect { h: height, ..*space };
    (space.y, space.h) = (space.y + height + gap, space.h - height - gap);
    strip
}

/// Clockwise from the top left.
pub fn corners(rect: Rect) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|part| rect.point() + rect.size() * part)
}
