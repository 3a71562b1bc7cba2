use std::sync::OnceLock;

use serde::Deserialize;
use wide::{i16x8, u16x8};

/// Piecewise linear, flat past its ends, and rounded towards zero.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Curve {
    /// Once checked, there is at least one, and they rise in x.
    pub points: Vec<(i32, i32)>,
    #[serde(skip)]
    ramps: OnceLock<Option<Vec<Ramp>>>,
}

/// What one stretch of a curve adds to the height before it, in sixteen bits and with no division. Each number is
/// repeated, to serve eight values at once.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    from: i16x8,
    to: i16x8,
    rise: i16x8,
    offset: i16x8,
    /// 65,536 over the run.
    reciprocal: u16x8,
    sign: i16x8,
    /// The most that it adds or takes away.
    pub swing: i16,
}

impl Curve {
    /// With the first point's height, these sum to just what [`Curve::at`] gives. A curve has none if it is too large
    /// for that, or crosses zero between whole heights.
    #[inline]
    pub fn ramps(&self) -> Option<&[Ramp]> {
        let sloping = || self.points.array_windows().filter(|[(_, y0), (_, y1)]| y0 != y1);
        self.ramps.get_or_init(|| sloping().map(|&[from, to]| self.ramp(from, to)).collect()).as_deref()
    }

    fn ramp(&self, (x0, y0): (i32, i32), (x1, y1): (i32, i32)) -> Option<Ramp> {
        let [from, to, swing] = [x0, x1, (y1 - y0).abs()].map(|number| i16::try_from(number).ok());
        let (from, to, swing, sign) = (from?, to?, swing?, (y1 - y0).signum());
        let (rise, run) = (i32::from(swing), x1 - x0);
        let factor = (1..=run).rfind(|factor| rise % factor == 0 && run % factor == 0)?;
        // A run of 1 has no reciprocal in sixteen bits.
        let [rise, run] = [rise, run].map(|length| length / factor * if factor == run { 2 } else { 1 });
        let rounding = if y0 * sign < 0 { run - 1 } else { 0 };
        let (offset, reciprocal) = ((rounding - x0 * rise) as i16, 0x1_0000_u32.div_ceil(run as u32) as u16);
        let [from, to, rise, offset, sign] = [from, to, rise as i16, offset, sign as i16].map(i16x8::splat);
        let ramp = Ramp { from, to, rise, offset, reciprocal: u16x8::splat(reciprocal), sign, swing };
        let is_exact = |x: i32| y0 + i32::from(ramp.at(i16x8::splat(x as i16)).as_array()[0]) == self.at(x);
        (x0..=x1).all(is_exact).then_some(ramp)
    }

    pub fn at(&self, x: i32) -> i32 {
        let points = &self.points;
        let next = points.iter().position(|&(at, _)| at > x).unwrap_or(points.len());
        let [(x0, y0), (x1, y1)] = [next.saturating_sub(1), next.min(points.len() - 1)]
            .map(|index| (i64::from(points[index].0), i64::from(points[index].1)));
        (if x0 == x1 { y0 } else { (y0 * (x1 - x0) + (y1 - y0) * (i64::from(x) - x0)) / (x1 - x0) }) as i32
    }
}

impl Ramp {
    #[inline]
    pub fn at(&self, x: i16x8) -> i16x8 {
        let climbed = x.max(self.from).min(self.to) * self.rise + self.offset;
        climbed.cast_unsigned().mul_keep_high(self.reciprocal).cast_signed() * self.sign
    }
}
