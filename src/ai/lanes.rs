//! Sums of terms in sixteen bits, which any processor works out eight at a time. Nearly all scores are that small. It
//! keeps a bound on what it has added, and so can say when they were not.

use wide::{i16x8, i32x8};

use super::Score;
use crate::content::Ramp;

/// Columns are padded with zeros to a multiple of this.
pub const WIDTH: usize = 2 * REGISTER;
pub const REGISTER: usize = 8;

/// When `Sums` is an array, each loop here unrolls to a few instructions.
pub struct Lanes<Sums> {
    sums: Sums,
    /// The extremes of the values that have been multiplied.
    highs: i16x8,
    lows: i16x8,
    /// No sum is farther from zero than `weight` times the farthest of those, plus `swing`.
    weight: Score,
    swing: Score,
}

#[expect(clippy::inline_always, reason = "tables are short, so a call costs as much as a column")]
impl<Sums: AsMut<[i16x8]>> Lanes<Sums> {
    #[inline(always)]
    pub fn new(zeros: Sums) -> Self {
        Self { sums: zeros, highs: i16x8::ZERO, lows: i16x8::ZERO, weight: 0, swing: 0 }
    }

    #[inline(always)]
    pub fn add_product(&mut self, values: &[i32], points: i32) {
        let (Self { sums, highs, lows, .. }, each) = (&mut *self, i16x8::splat(points as i16));
        add(sums.as_mut(), values, |values| {
            (*highs, *lows) = (highs.max(values), lows.min(values));
            values * each
        });
        self.weight += Score::from(points).abs();
    }

    #[inline(always)]
    pub fn add_unless_zero(&mut self, values: &[i32], points: Score) {
        let each = i16x8::splat(points as i16);
        add(self.sums.as_mut(), values, |values| !values.simd_eq(i16x8::ZERO) & each);
        self.swing += points.abs();
    }

    #[inline(always)]
    pub fn add_ramps(&mut self, values: &[i32], ramps: &[Ramp]) {
        for ramp in ramps {
            add(self.sums.as_mut(), values, |values| ramp.at(values));
            self.swing += Score::from(ramp.swing);
        }
    }

    /// Whether any term may have made a difference between rows.
    #[inline(always)]
    pub fn vary(&self) -> bool {
        self.weight + self.swing > 0
    }

    /// Whether no sum can have overflowed.
    #[inline(always)]
    pub fn are_exact(&self) -> bool {
        let peak = self.highs.max(i16x8::ZERO.saturating_sub(self.lows)).reduce_max();
        self.weight * Score::from(peak) + self.swing < i16::MAX.into()
    }

    /// Each row's sum plus `common`, a register at a time.
    #[inline(always)]
    pub fn sums(&mut self, common: Score) -> impl Iterator<Item = [Score; REGISTER]> {
        // Counted up from the least, since unsigned numbers are quicker to widen.
        let least = common + Score::from(i16::MIN);
        let widen =
            move |sums: i16x8| (sums ^ i16x8::MIN).cast_unsigned().to_array().map(|sum| least + Score::from(sum));
        self.sums.as_mut().iter().copied().map(widen)
    }
}

#[inline(always)]
#[expect(clippy::inline_always, reason = "tables are short, so a call costs as much as a column")]
fn add(sums: &mut [i16x8], values: &[i32], mut points: impl FnMut(i16x8) -> i16x8) {
    let values = &values.as_chunks::<REGISTER>().0[..sums.len()];
    for (sums, &values) in sums.iter_mut().zip(values) {
        *sums += points(i16x8::from_i32x8_saturate(i32x8::from_array(values)));
    }
}
