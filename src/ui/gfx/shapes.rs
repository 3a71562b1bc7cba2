//! Plain shapes. Lines fade out over one pixel, which looks as smooth as multisampling at a fraction of its cost.

use std::f32::consts::TAU;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::canvas::{Canvas, Corner, Paint};
use super::palette::INK;

pub fn ellipse(centre: Vec2, radii: Vec2) -> Vec<Vec2> {
    let sides = (radii.max_element() * 1.5).clamp(12.0, 48.0) as usize;
    (0..sides).map(|side| centre + Vec2::from_angle(TAU * side as f32 / sides as f32) * radii).collect()
}

/// A curve from `a` to `b` that is pulled `bow` out of the straight at its middle.
pub fn arc(a: Vec2, b: Vec2, bow: Vec2) -> Vec<Vec2> {
    const PIECES: usize = 24;
    (0..=PIECES).map(|piece| piece as f32 / PIECES as f32).map(|t| a.lerp(b, t) + bow * 4.0 * t * (1.0 - t)).collect()
}

impl Canvas {
    /// Any shape that can be seen whole from its first point.
    pub fn fill(&mut self, points: &[Vec2], colour: Color) {
        self.shade(points.iter().map(|&at| (at, colour.into())));
    }

    /// A fill with its own paint at each point.
    pub fn shade(&mut self, points: impl Iterator<Item = (Vec2, Paint)>) {
        let (texture, uv) = self.atlas.white();
        let corners: Vec<_> = points.map(|(at, paint)| Corner { at, uv, paint }).collect();
        #[cfg(test)]
        self.proof.note_fill(&corners);
        self.fan(&texture, &corners);
    }

    pub fn rect(&mut self, rect: Rect, colour: Color) {
        let (a, b) = (self.snap(rect.point()), self.snap(rect.point() + rect.size()));
        self.fill(&[a, vec2(b.x, a.y), b, vec2(a.x, b.y)], colour);
    }

    /// A fill with a smooth border.
    pub fn shape(&mut self, points: &[Vec2], inside: Color, border: Color, width: f32) {
        self.fill(points, inside);
        self.outline(points, width, border);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, inside: Color, border: Color, width: f32) {
        self.shape(&ellipse(centre, Vec2::splat(radius)), inside, border, width);
    }

    /// Bright at the centre, and fading to nothing.
    pub fn glow(&mut self, centre: Vec2, radii: Vec2, colour: Color) {
        self.radiate(centre, radii, colour.into());
    }

    /// A glow that adds its light to what is under it.
    pub fn shine(&mut self, centre: Vec2, radii: Vec2, colour: Color) {
        // Almost clear and very bright is, with premultiplied alpha, the same as adding.
        const FAINT: f32 = 4.0 / 255.0;
        self.radiate(centre, radii, Paint { gain: colour.a / FAINT, ..colour.with_alpha(FAINT).into() });
    }

    fn radiate(&mut self, centre: Vec2, radii: Vec2, paint: Paint) {
        if paint.tint.a * paint.gain > 0.0 {
            let rim = ellipse(centre, radii);
            self.shade(
                [(centre, paint)].into_iter().chain(rim.iter().chain(&rim[..1]).map(|&at| (at, paint.faded(0.0)))),
            );
        }
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: Color) {
        self.stroke(points, false, width, colour);
    }

    pub fn outline(&mut self, points: &[Vec2], width: f32, colour: Color) {
        self.stroke(points, true, width, colour);
    }

    pub fn dashed(&mut self, points: &[Vec2], dash: f32, width: f32, colour: Color) {
        let mut gone = 0.0;
        for pair in points.windows(2) {
            let length = pair[0].distance(pair[1]);
            let at = |along: f32| pair[0].lerp(pair[1], ((along - gone) / length).clamp(0.0, 1.0));
            let period = dash * 1.7;
            for index in (gone / period) as u32..=((gone + length) / period) as u32 {
                let (from, to) = (at(index as f32 * period), at(index as f32 * period + dash));
                if from.distance(to) > 0.1 {
                    self.line(&[from, to], width, colour);
                }
            }
            gone += length;
        }
    }

    /// An inked line with a head at its end.
    pub fn arrow(&mut self, points: &[Vec2], width: f32, colour: Color, is_dashed: bool) {
        let [.., before, tip] = *points else { return };
        let (way, ink) = ((tip - before).normalize_or_zero() * (6.0 + 2.0 * width), INK.with_alpha(0.8 * colour.a));
        self.line(points, width + 2.5, ink);
        if is_dashed {
            self.dashed(points, 7.0, width, colour);
        } else {
            self.line(points, width, colour);
        }
        self.shape(&[tip + way * 0.3, tip - way + way.perp() * 0.55, tip - way - way.perp() * 0.55], colour, ink, 1.0);
    }

    fn stroke(&mut self, points: &[Vec2], closed: bool, width: f32, colour: Color) {
        let count = points.len();
        if count < 2 {
            return;
        }
        let (pixel, (texture, [top, bottom])) = (1.0 / self.scale(), self.atlas.bar(width * self.scale()));
        let (half, paint) =
            (f32::midpoint(width.max(pixel), pixel), Paint::from(colour).faded((width / pixel).min(1.0)));
        let mut corners = Vec::with_capacity(2 * count);
        for (index, &point) in points.iter().enumerate() {
            let before = if closed || index > 0 { points[(index + count - 1) % count] } else { point };
            let after = if closed || index + 1 < count { points[(index + 1) % count] } else { point };
            let (into, out) = ((point - before).normalize_or_zero(), (after - point).normalize_or_zero());
            let along = (into + out).normalize_or_zero();
            let mitre = along.perp() / along.dot(into).max(along.dot(out)).max(0.5);
            corners.extend([(-half, top), (half, bottom)].map(|(offset, uv)| Corner {
                at: point + mitre * offset,
                uv,
                paint,
            }));
        }
        let pieces =
            (0..count - usize::from(!closed)).map(|index| (2 * index as u16, 2 * ((index + 1) % count) as u16));
        self.triangles(&texture, &corners, pieces.flat_map(|(a, b)| [a, a + 1, b, a + 1, b + 1, b]));
    }
}
