//! Where the viewer's panels lie.

use macroquad::math::Rect;

const MARGIN: f32 = 10.0;
const TOP_HEIGHT: f32 = 48.0;
const SIDE_WIDTH: f32 = 320.0;
/// What the graph of chances adds to the bottom bar.
const GRAPH_HEIGHT: f32 = 78.0;
pub const ROSTER_WIDTH: f32 = 60.0;

#[derive(Clone, Copy, Default)]
pub struct Places {
    pub top: Rect,
    pub bottom: Rect,
    pub timeline: Rect,
    pub graph: Option<Rect>,
    /// All between the top and the bottom.
    pub middle: Rect,
    pub side: Rect,
    pub board: Rect,
}

impl Places {
    pub fn new(bounds: Rect, has_parts: bool, has_graph: bool) -> Self {
        let (width, height) = (bounds.w - 2.0 * MARGIN, if has_parts { 116.0 } else { 78.0 });
        let height = height + if has_graph { GRAPH_HEIGHT } else { 0.0 };
        let top = Rect::new(MARGIN, MARGIN, width, TOP_HEIGHT);
        let bottom = Rect::new(MARGIN, bounds.h - MARGIN - height, width, height);
        let timeline = Rect::new(bottom.x + 236.0, bottom.bottom() - 72.0, bottom.w - 250.0, 64.0);
        let graph =
            has_graph.then_some(Rect { y: timeline.y - GRAPH_HEIGHT + 10.0, h: GRAPH_HEIGHT - 12.0, ..timeline });
        let middle = Rect::new(MARGIN, top.bottom() + MARGIN, width, bottom.y - top.bottom() - 2.0 * MARGIN);
        let side = Rect { x: middle.right() - SIDE_WIDTH, w: SIDE_WIDTH, ..middle };
        let left = middle.x + ROSTER_WIDTH + MARGIN;
        Self {
            top,
            bottom,
            timeline,
            graph,
            middle,
            side,
            board: Rect { x: left, w: side.x - MARGIN - left, ..middle },
        }
    }
}
