//! Pan and zoom.

use std::cell::RefCell;

use macroquad::math::{BVec2, Rect, Vec2, vec2};

use crate::grid::{Board, Cell};
use crate::ui::battle::layout::Layout;
use crate::ui::gfx::Layer;
use crate::ui::widgets::inset;

/// Cell widths. Art is rasterised anew for each, so there are few.
const ZOOMS: [f32; 15] = [28.0, 34.0, 40.0, 46.0, 50.0, 54.0, 58.0, 64.0, 72.0, 82.0, 90.0, 96.0, 104.0, 112.0, 132.0];
/// No board is fitted to the window with wider cells than this.
const LARGEST_FIT: f32 = 82.0;

/// The share of the way that it goes towards its goal in a second.
const GLIDE_RATE: f32 = 6.0;
const ZOOM_RATE: f32 = 12.0;
const FEWEST_ROWS: f32 = 8.0;

/// In cell widths: how far inside the view's edges a cell is well in view, and the room that is left round a shot.
const CLEARANCE: Vec2 = vec2(0.5, 0.75);
const BREATHING_ROOM: Vec2 = vec2(0.7, 0.1);
/// A new round changes the zoom only by this factor or more.
const WORTH_A_CUT: f32 = 1.25;
/// The whole board is shown if that leaves the cells this share of the size that a shot could have.
const WORTH_THE_WHOLE: f32 = 0.85;

/// What the camera is asked to show.
pub struct CameraShot {
    /// In cell widths from the first cell's centre, the most needed first.
    pub sights: Vec<Rect>,
    /// The cell widths that it may choose between.
    pub widest: f32,
    pub closest: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reframe {
    /// Only if something is out of sight.
    IfNeeded,
    /// Also if the fight could be shown much closer.
    NewRound,
    /// At once, and centred.
    Afresh,
}

#[derive(Clone, Copy)]
enum Goal {
    Cell(Cell, Framing),
    Origin(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// Anywhere well in view.
    Near,
    Centre,
}

/// A change of zoom that the eye has yet to catch up with.
#[derive(Clone, Copy)]
struct Zooming {
    /// The point that stays where it is, and how large the board still seems, over its real size.
    about: Vec2,
    seems: f32,
    /// The smaller of the two cell widths, so that the picture is only ever enlarged.
    drawn: f32,
}

pub struct Camera {
    pub layout: Layout,
    /// The ground as it was last seen from here.
    pub(super) ground: RefCell<Layer>,
    last_cell: Cell,
    /// A board that would need narrower cells than this to fit is shown in part.
    smallest_fit: f32,
    /// How much of the cells around its edge may go under the panels, in cell widths.
    overhang: Vec2,
    /// The part of the canvas that no panel covers.
    area: Rect,
    /// Until the player moves it, it fits the board to the window.
    is_free: bool,
    /// Once the player has zoomed, it only pans.
    keeps_zoom: bool,
    /// Where it is gliding to, until the player moves it.
    goal: Option<Goal>,
    zooming: Option<Zooming>,
}

impl Camera {
    pub fn new(board: &Board, smallest_fit: f32) -> Self {
        let layout = Layout { grid: board.grid(), origin: Vec2::ZERO, size: smallest_fit };
        Self {
            layout,
            ground: RefCell::default(),
            last_cell: Cell::new(board.width() - 1, board.height() - 1),
            area: Rect::default(),
            smallest_fit,
            overhang: Vec2::splat(0.4),
            is_free: false,
            keeps_zoom: false,
            goal: None,
            zooming: None,
        }
    }

    /// Gives up the outermost cells, which are mostly walls, to show the rest larger.
    pub fn close_up(self) -> Self {
        Self { overhang: Vec2::new(1.9, 0.8), ..self }
    }

    /// Starts afresh if the board has changed its grid or its size.
    pub fn suit(&mut self, board: &Board) {
        let fresh = Self::new(board, self.smallest_fit);
        if (fresh.layout.grid, fresh.last_cell) != (self.layout.grid, self.last_cell) {
            *self = fresh;
        }
    }

    /// `home` is kept in view if the board is too large to fit.
    pub fn resize(&mut self, area: Rect, home: Cell) {
        let before = std::mem::replace(&mut self.area, area);
        if before != area && self.is_free {
            self.pan(area.center() - before.center());
        } else if before != area {
            self.fit(home);
        }
    }

    pub fn fit(&mut self, home: Cell) {
        // A small window has to show as far ahead as a large one.
        let smallest = self.smallest_fit.min(self.area.h / FEWEST_ROWS).max(ZOOMS[0]);
        let largest = self.whole_fit().max(smallest);
        self.layout.size = ZOOMS.into_iter().rfind(|&size| size <= largest).unwrap_or(self.smallest_fit);
        self.layout.origin = self.area.center() - self.span() / 2.0;
        // It slides towards `home` only as far as there is more board to show.
        let excess = ((self.inner_span() - self.area.size()) / 2.0).max(Vec2::ZERO);
        let slack = Vec2::select(excess.cmpgt(Vec2::ZERO), excess + 1.5 * self.layout.size, Vec2::ZERO);
        self.layout.origin += (self.area.center() - self.layout.centre(home)).clamp(-slack, slack);
        (self.is_free, self.goal) = (false, None);
    }

    /// For a camera that is aimed by [`Self::frame`].
    pub fn set_area(&mut self, area: Rect) {
        self.area = area;
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn forget_zoom(&mut self) {
        self.keeps_zoom = false;
    }

    /// Shows as many of the sights as it can, as close as they allow.
    pub fn frame(&mut self, shot: &CameraShot, why: Reframe) {
        let now = self.layout.size;
        let room = self.area.size() / if self.keeps_zoom { now } else { shot.widest };
        let Some(&first) = shot.sights.first() else { return };
        let mut all = first;
        for sight in &shot.sights {
            if all.combine_with(*sight).size().cmple(room).all() {
                all = all.combine_with(*sight);
            }
        }
        let best = if self.keeps_zoom { now } else { self.closest_for(all.size(), shot) };
        let corners = [all.point(), all.point() + all.size()];
        let is_shown = corners.iter().all(|&at| inset(self.area, -3.0).contains(self.layout.place(at)));
        let is_far_off = (best / now).max(now / best) >= WORTH_A_CUT;
        let is_due = why == Reframe::Afresh || why == Reframe::NewRound && is_far_off;
        if is_shown && !is_due {
            self.goal = None;
            return;
        }
        if is_due || (all.size() * now).cmpgt(self.area.size()).any() {
            self.layout.size = best;
        }
        self.layout.origin += all.center() * (now - self.layout.size);
        self.begin_zoom(now, self.layout.place(all.center()));
        (self.is_free, self.goal) = (true, Some(Goal::Origin(self.origin_for(all))));
        if why == Reframe::Afresh {
            self.glide(None);
        }
    }

    /// The cell width for a shot that spans `cells`.
    fn closest_for(&self, cells: Vec2, shot: &CameraShot) -> f32 {
        let at_most = |size: f32| ZOOMS.into_iter().rfind(|&zoom| zoom <= size).unwrap_or(ZOOMS[0]);
        let roomy = (self.area.size() / (cells + 2.0 * BREATHING_ROOM)).min_element();
        let close = at_most(roomy.clamp(shot.widest, shot.closest));
        let whole = at_most(self.whole_fit().min((self.area.size() / cells).min_element()));
        if whole >= (WORTH_THE_WHOLE * close).min(LARGEST_FIT).max(shot.widest) { whole } else { close }
    }

    /// Centres `sight`, and then slides to show board rather than mist, as far as that keeps it in view.
    fn origin_for(&self, sight: Rect) -> Vec2 {
        let (size, half) = (self.layout.size, self.area.size() / 2.0);
        let on_sight = self.area.center() - sight.center() * size;
        let on_board = self.area.center() - self.span() / 2.0;
        let spare_board = (self.span() / 2.0 + 0.5 * size - half).max(Vec2::ZERO);
        let spare_view = (half - sight.size() * size / 2.0).max(Vec2::ZERO);
        on_sight
            .clamp(on_board - spare_board, on_board + spare_board)
            .clamp(on_sight - spare_view, on_sight + spare_view)
    }

    /// The cell width at which the whole board would be shown.
    fn whole_fit(&self) -> f32 {
        (self.area.size() / self.inner_span() * self.layout.size).min_element().min(LARGEST_FIT)
    }

    /// Some of the board always stays in the middle.
    pub fn pan(&mut self, by: Vec2) {
        self.layout.origin = (self.layout.origin + by).clamp(self.area.center() - self.span(), self.area.center());
        (self.is_free, self.goal) = (true, None);
    }

    pub fn centre_on(&mut self, cell: Cell) {
        self.pan(self.area.center() - self.layout.centre(cell));
    }

    /// The cells at the top left and bottom right of the view.
    pub fn window(&self) -> (Cell, Cell) {
        (self.layout.cell_at(self.area.point()), self.layout.cell_at(self.area.point() + self.area.size()))
    }

    /// The point under `about` stays there.
    pub fn zoom(&mut self, closer: bool, about: Option<Vec2>) {
        let (now, about) = (self.layout.size, about.unwrap_or(self.area.center()));
        let mut wanted = ZOOMS.into_iter().filter(|&size| if closer { size >= now * 1.12 } else { size <= now / 1.12 });
        self.layout.size = if closer { wanted.next() } else { wanted.next_back() }.unwrap_or(now);
        self.keeps_zoom = true;
        self.begin_zoom(now, about);
        self.pan((self.layout.origin - about) * (self.layout.size / now - 1.0));
    }

    fn begin_zoom(&mut self, from: f32, about: Vec2) {
        let size = self.layout.size;
        if (size - from).abs() > 0.5 {
            let (seems, drawn) = self.zooming.map_or((1.0, from), |zooming| (zooming.seems, zooming.drawn));
            self.zooming = Some(Zooming { about, seems: seems * from / size, drawn: drawn.min(size) });
        }
    }

    pub fn is_zooming(&self) -> bool {
        self.zooming.is_some()
    }

    /// The layout to draw, and how many times to enlarge that about `middle`.
    pub(super) fn picture(&self, middle: Vec2) -> (Layout, f32) {
        let Some(Zooming { about, seems, drawn }) = self.zooming else { return (self.layout, 1.0) };
        let (origin, times) = (about + (self.layout.origin - about) * seems, self.layout.size * seems / drawn);
        (Layout { origin: middle + (origin - middle) / times, size: drawn, ..self.layout }, times)
    }

    pub fn look_at(&mut self, subject: Option<(Cell, Framing)>) {
        self.goal = subject.map(|(cell, framing)| Goal::Cell(cell, framing));
    }

    /// Moves towards its goal for `seconds`, or with `None` cuts to it. Says whether it is still on its way.
    pub fn glide(&mut self, seconds: Option<f32>) -> bool {
        let gap = match self.goal {
            Some(Goal::Cell(cell, framing)) => self.gap(cell, framing),
            Some(Goal::Origin(origin)) => origin - self.layout.origin,
            None => Vec2::ZERO,
        };
        self.layout.origin += gap * seconds.map_or(1.0, |seconds| (seconds * GLIDE_RATE).min(1.0));
        self.goal.take_if(|_| gap.length() <= 2.0);
        if let Some(zooming) = &mut self.zooming {
            zooming.seems += (1.0 - zooming.seems) * seconds.map_or(1.0, |seconds| (seconds * ZOOM_RATE).min(1.0));
        }
        self.zooming.take_if(|zooming| (zooming.seems - 1.0).abs() < 0.004);
        self.goal.is_some() || self.zooming.is_some()
    }

    pub fn shows_well(&self, cell: Cell) -> bool {
        self.gap(cell, Framing::Near) == Vec2::ZERO
    }

    /// From -1 at the left of the view to 1 at its right.
    pub fn bearing(&self, cell: Cell) -> f32 {
        (self.layout.centre(cell).x - self.area.center().x) / (self.area.w / 2.0)
    }

    /// How far the board must move to frame a cell. It need never move along a side that is shown whole.
    fn gap(&self, cell: Cell, framing: Framing) -> Vec2 {
        let fits = self.inner_span().cmple(self.area.size()) & BVec2::splat(!self.is_free);
        let (point, half) = (self.layout.centre(cell), self.area.size() / 2.0);
        let slack = match framing {
            Framing::Near => (half - CLEARANCE * self.layout.size).max(Vec2::ZERO),
            Framing::Centre => Vec2::ZERO,
        };
        Vec2::select(fits, Vec2::ZERO, point.clamp(self.area.center() - slack, self.area.center() + slack) - point)
    }

    fn inner_span(&self) -> Vec2 {
        (self.span() - self.layout.size * self.overhang).max(Vec2::ONE)
    }

    /// From the first cell's centre to the last one's.
    fn span(&self) -> Vec2 {
        self.layout.centre(self.last_cell) - self.layout.origin
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Terrain;
    use crate::testing::GRIDS;

    const AREA: Rect = Rect { x: 200.0, y: 60.0, w: 1000.0, h: 560.0 };

    #[test]
    fn a_small_board_is_shown_whole_and_a_large_one_around_its_subject() {
        for grid in GRIDS {
            let shows = |side: i16, subject: Cell, cell: Cell| {
                let mut camera = Camera::new(&Board::filled(grid, side, side, Terrain::Floor), 54.0);
                camera.resize(AREA, subject);
                AREA.contains(camera.layout.centre(cell))
            };
            assert!(shows(10, Cell::new(0, 0), Cell::new(0, 0)) && shows(10, Cell::new(0, 0), Cell::new(9, 9)));
            assert!(
                shows(200, Cell::new(190, 3), Cell::new(190, 3)) && !shows(200, Cell::new(190, 3), Cell::new(0, 0))
            );
        }
    }

    #[test]
    fn zooming_glides_and_keeps_the_cell_under_the_pointer() {
        for grid in GRIDS {
            let mut camera = Camera::new(&Board::filled(grid, 19, 12, Terrain::Floor), 54.0);
            camera.resize(AREA, Cell::new(4, 4));
            let (pointer, before) = (camera.layout.centre(Cell::new(7, 5)), camera.layout.size);
            camera.zoom(true, Some(pointer));
            assert!(camera.layout.size > before);
            assert_eq!(camera.layout.cell_at(pointer), Cell::new(7, 5));

            let mut sizes = Vec::new();
            loop {
                let (layout, times) = camera.picture(AREA.center());
                let seen = AREA.center() + (layout.centre(Cell::new(7, 5)) - AREA.center()) * times;
                assert!(times > 0.999 && seen.distance(pointer) < 0.1);
                sizes.push(layout.size * times);
                if !camera.glide(Some(0.02)) {
                    break;
                }
            }
            assert!(sizes.len() > 5 && sizes.is_sorted() && (sizes[0] - before).abs() < 0.01, "{sizes:?}");
        }
    }
}
