use serde::Deserialize;

/// Piecewise linear, flat past its ends, and rounded towards zero.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Curve {
    /// Once checked, there is at least one, and they rise in x.
    pub points: Vec<(i32, i32)>,
}

impl Curve {
    pub fn at(&self, x: i32) -> i32 {
        let points = &self.points;
        let next = points.iter().position(|&(at, _)| at > x).unwrap_or(points.len());
        if next == 0 || next == points.len() {
            return points[next.saturating_sub(1)].1;
        }
        let [(x0, y0), (x1, y1)] = [points[next - 1], points[next]].map(|(x, y)| (i64::from(x), i64::from(y)));
        ((y0 * (x1 - x0) + (y1 - y0) * (i64::from(x) - x0)) / (x1 - x0)) as i32
    }
}
