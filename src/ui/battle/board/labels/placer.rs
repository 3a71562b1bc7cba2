//! Finds each label a place near where it is wanted: off every face and every other label, and hiding little.

use std::sync::LazyLock;

use macroquad::math::{Rect, Vec2, vec2};

use crate::ui::battle::board::rig::FEET;
use crate::ui::gfx::{Mask, Silhouette};
use crate::ui::widgets::{centred, inset};

/// With a margin, since a silhouette is coarse.
const MOST_HIDDEN: f32 = 0.175;
/// Places are tried this far apart.
const STEP: f32 = 3.0;
const MOST_STEPS: i32 = 36;
/// Each cost is as bad as being that far from where a label is wanted. These two are for hiding a whole figure.
const COST_OF_HIDING_ITS_OWN: f32 = 130.0;
const COST_OF_HIDING_ANOTHER: f32 = 700.0;
/// For lying where it would be read as another figure's.
const COST_OF_TRESPASS: f32 = 45.0;
const COST_OF_A_PANEL: f32 = 25.0;
const COST_OF_A_LESSER_FORM: f32 = 45.0;

/// Every place that is tried, from where a label is wanted, the nearest first.
static OFFSETS: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    let mut steps: Vec<_> =
        (-MOST_STEPS..=MOST_STEPS).flat_map(|y| (-MOST_STEPS..=MOST_STEPS).map(move |x| (x, y))).collect();
    steps.sort_by_key(|(x, y)| x * x + y * y);
    steps.into_iter().map(|(x, y)| vec2(x as f32, y as f32) * STEP).collect()
});

struct Body {
    frame: Rect,
    face: Rect,
    /// What is solid, and not yet hidden.
    shown: Mask,
    /// How many points are solid, and how many more of them may be hidden.
    whole: f32,
    spare: f32,
}

pub struct Placer {
    bodies: Vec<Body>,
    taken: Vec<Rect>,
    /// The part of the canvas that no panel covers.
    clear: Rect,
    most_cost: f32,
}

impl Placer {
    /// Each figure's picture and its silhouette, from the back of the board to the front.
    pub fn new(figures: &[(Rect, Silhouette)], clear: Rect) -> Self {
        let mut bodies = Vec::new();
        for (index, &(frame, own)) in figures.iter().enumerate() {
            let mut shown = own.solid;
            for (other, silhouette) in figures[index + 1..].iter().filter(|(other, _)| other.overlaps(&frame)) {
                hide_behind(&mut shown, frame, *other, &silhouette.solid);
            }
            let (face, whole) = (own.face_in(frame), count(&own.solid));
            bodies.push(Body { frame, face, shown, whole, spare: MOST_HIDDEN * whole - (whole - count(&shown)) });
        }
        Self { bodies, taken: Vec::new(), clear, most_cost: f32::MAX }
    }

    /// From now on a label is left out rather than placed at more than this cost.
    pub fn set_most_cost(&mut self, cost: f32) {
        self.most_cost = cost;
    }

    /// Takes the best place for one of a label's forms, whose `sizes` go from the fullest to the smallest, and says
    /// which. `room` holds the places that its centre may take. `feet` are those of the figure that it is about.
    pub fn place(&mut self, sizes: &[Vec2], wanted: Vec2, room: Rect, feet: Option<Vec2>) -> Option<(usize, Rect)> {
        let mut best: Option<(f32, usize, Rect)> = None;
        for (form, &size) in sizes.iter().enumerate() {
            let handicap = COST_OF_A_LESSER_FORM * form as f32;
            let limit = best.map_or(self.most_cost, |(cost, ..)| self.most_cost.min(cost - handicap));
            best =
                self.search(size, wanted, room, feet, limit).map(|(cost, rect)| (cost + handicap, form, rect)).or(best);
        }
        let (_, form, rect) = best?;
        self.take(rect);
        Some((form, rect))
    }

    /// The cheapest place, if any costs less than `limit`.
    fn search(&self, size: Vec2, wanted: Vec2, room: Rect, feet: Option<Vec2>, limit: f32) -> Option<(f32, Rect)> {
        let reach = centred(room.center(), room.size() + size + 2.0);
        let bodies: Vec<_> = self.bodies.iter().filter(|body| body.frame.overlaps(&reach)).collect();
        let taken: Vec<_> = self.taken.iter().filter(|other| other.overlaps(&reach)).collect();
        let farthest = (room.center() - wanted).abs() + room.size() / 2.0;
        let mut best: Option<(f32, Rect)> = None;
        let offsets = OFFSETS.iter().take_while(|offset| offset.length_squared() <= farthest.length_squared());
        for &offset in offsets.filter(|&&offset| room.contains(wanted + offset)) {
            let least = best.map_or(limit, |(cost, _)| cost);
            if least <= offset.length() {
                break;
            }
            let rect = centred(wanted + offset, size);
            let edge = inset(rect, -0.5);
            if taken.iter().any(|other| other.overlaps(&edge)) || bodies.iter().any(|body| body.face.overlaps(&edge)) {
                continue;
            }
            let is_clear = self.clear.contains(rect.point()) && self.clear.contains(rect.point() + size);
            let hiding: Option<f32> = bodies.iter().map(|body| body.cost_of(rect, feet)).sum();
            let cost = hiding.map(|hiding| hiding + offset.length() + if is_clear { 0.0 } else { COST_OF_A_PANEL });
            if let Some(cost) = cost.filter(|&cost| cost < least - 0.01) {
                best = Some((cost, rect));
            }
        }
        best
    }

    /// Puts a label there, whatever it hides.
    pub fn take(&mut self, rect: Rect) {
        for body in &mut self.bodies {
            let (rows, columns) = Silhouette::under(body.frame, rect);
            for row in &mut body.shown[rows] {
                body.spare -= (*row & columns).count_ones() as f32;
                *row &= !columns;
            }
        }
        self.taken.push(rect);
    }
}

impl Body {
    /// `None` if a label there would hide too much.
    fn cost_of(&self, rect: Rect, feet: Option<Vec2>) -> Option<f32> {
        let (rows, columns) = Silhouette::under(self.frame, rect);
        let hidden = self.shown[rows].iter().map(|row| (row & columns).count_ones()).sum::<u32>() as f32;
        let is_own = feet.is_some_and(|feet| feet.distance(self.frame.point() + self.frame.size() * FEET) < 1.0);
        let trunk =
            centred(self.frame.point() + self.frame.size() * vec2(0.5, 0.6), self.frame.size() * vec2(0.75, 0.8));
        let trespass = if !is_own && trunk.contains(rect.center()) { COST_OF_TRESPASS } else { 0.0 };
        let weight = if is_own { COST_OF_HIDING_ITS_OWN } else { COST_OF_HIDING_ANOTHER };
        (hidden <= self.spare.max(0.0)).then(|| trespass + weight * hidden / self.whole.max(1.0))
    }
}

fn count(mask: &Mask) -> f32 {
    mask.iter().map(|row| row.count_ones()).sum::<u32>() as f32
}

fn hide_behind(shown: &mut Mask, frame: Rect, other: Rect, solid: &Mask) {
    let size = Silhouette::SIZE.as_vec2();
    let in_other = |x: u32, y: usize| {
        (frame.point() + (vec2(x as f32, y as f32) + 0.5) / size * frame.size() - other.point()) / other.size() * size
    };
    // For each of its columns, the bit of the other's column that lies over it.
    let over: [u32; Silhouette::SIZE.x as usize] = std::array::from_fn(|x| {
        let across = in_other(x as u32, 0).x;
        if (0.0..size.x).contains(&across) { 1 << across as u32 } else { 0 }
    });
    for (y, row) in shown.iter_mut().enumerate() {
        let down = in_other(0, y).y;
        let Some(cover) = solid.get(down as usize).filter(|_| down >= 0.0) else { continue };
        for (x, bit) in over.iter().enumerate() {
            *row &= !(u32::from(cover & bit != 0) << x);
        }
    }
}
