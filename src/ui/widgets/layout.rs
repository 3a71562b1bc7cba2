//! Sizes that follow from text. A panel grows taller, then wider, and only then cuts its longest parts short.

use macroquad::math::{Vec2, vec2};

const STEP: f32 = 64.0;

/// The narrowest size, from `width` up, whose content fits `room`. If none does, all of `room`.
pub fn grown(width: f32, room: Vec2, height_at: impl Fn(f32) -> f32) -> Vec2 {
    let mut width = width.min(room.x);
    loop {
        let height = height_at(width);
        if height <= room.y || width >= room.x {
            return vec2(width, height.min(room.y));
        }
        width = (width + STEP).min(room.x);
    }
}

/// Shares a height among parts. Each has what it wants, unless that is more than an equal share of what the smaller
/// ones leave.
pub fn shares(wanted: &[f32], height: f32) -> Vec<f32> {
    let (mut sorted, mut left) = (wanted.to_vec(), height);
    sorted.sort_by(f32::total_cmp);
    for (served, part) in sorted.iter().enumerate() {
        let equal = left / (sorted.len() - served) as f32;
        // A panel that was sized to its parts must not cut one for an error of rounding.
        if *part > equal + 0.01 {
            return wanted.iter().map(|part| part.min(equal)).collect();
        }
        left -= part;
    }
    wanted.to_vec()
}
