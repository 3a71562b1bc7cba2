//! Sums of terms in sixteen bits, which any processor works out many at a time. Nearly all scores are that small. It
//! keeps a bound on what it has added, and so can say when they were not.

use super::Score;
use crate::content::Ramp;

/// Columns are padded with zeros to a multiple of this.
pub const WIDTH: usize = 2 * REGISTER;
const REGISTER: usize = 8;

/// With a fixed number of rows, each loop here unrolls to a few instructions. `array::from_fn` can stay a call.
pub struct Lanes<const ROWS: usize> {
    /// Counted up from [`i16::MIN`], since unsigned numbers are quicker to widen.
    sums: [u16; ROWS],
    /// The extremes of the values that have been multiplied.
    highs: [i16; REGISTER],
    lows: [i16; REGISTER],
    /// No sum is farther from zero than `weight` times the farthest of those, plus `swing`.
    weight: Score,
    swing: Score,
}

#[expect(clippy::inline_always, reason = "tables are short, so a call costs as much as a column")]
impl<const ROWS: usize> Lanes<ROWS> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { sums: [i16::MIN.unsigned_abs(); ROWS], highs: [0; _], lows: [0; _], weight: 0, swing: 0 }
    }

    #[inline(always)]
    pub fn add_product(&mut self, values: &[i32], points: i32) {
        let values = Self::narrowed(values);
        for values in values.as_chunks::<REGISTER>().0 {
            for ((high, low), &value) in self.highs.iter_mut().zip(&mut self.lows).zip(values) {
                (*high, *low) = (value.max(*high), value.min(*low));
            }
        }
        self.weight += Score::from(points).abs();
        self.add(values, |value| value.wrapping_mul(points as i16));
    }

    #[inline(always)]
    pub fn add_unless_zero(&mut self, values: &[i32], points: Score) {
        self.swing += points.abs();
        self.add(Self::narrowed(values), |value| if value == 0 { 0 } else { points as i16 });
    }

    #[inline(always)]
    pub fn add_ramps(&mut self, values: &[i32], ramps: &[Ramp]) {
        let values = Self::narrowed(values);
        for ramp in ramps {
            self.swing += Score::from(ramp.swing);
            self.add(values, |value| ramp.at(value));
        }
    }

    /// Whether any term may have made a difference between rows.
    #[inline(always)]
    pub fn vary(&self) -> bool {
        self.weight + self.swing > 0
    }

    /// Each row's sum plus `common`, unless one might have overflowed.
    #[inline(always)]
    pub fn sums(&self, common: Score) -> Option<impl Iterator<Item = Score>> {
        let peak =
            self.highs.iter().zip(&self.lows).fold(0, |peak, (high, low)| low.saturating_neg().max(*high).max(peak));
        let bound = self.weight * Score::from(peak) + self.swing;
        let least = common + Score::from(i16::MIN);
        (bound < i16::MAX.into()).then_some(self.sums.into_iter().map(move |sum| least + Score::from(sum)))
    }

    #[inline(always)]
    fn add(&mut self, values: [i16; ROWS], points: impl Fn(i16) -> i16) {
        for (sum, value) in self.sums.iter_mut().zip(&values) {
            *sum = sum.wrapping_add_signed(points(*value));
        }
    }

    #[inline(always)]
    fn narrowed(values: &[i32]) -> [i16; ROWS] {
        let mut narrowed = [0; ROWS];
        for (narrow, value) in narrowed.iter_mut().zip(&values[..ROWS]) {
            *narrow = (*value).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        narrowed
    }
}
