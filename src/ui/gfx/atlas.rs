//! Packs small pictures and glyphs into a few large textures, so that a frame takes few draw calls.

use macroquad::math::{Rect, UVec2, Vec2};
use macroquad::texture::{FilterMode, Texture2D};

use super::device::{texture, upload};

const SIDE: u32 = 2048;
/// Past this many, most of what they hold is for sizes no longer in use.
const MOST_PAGES: usize = 4;
/// A white block in each page's corner lets plain shapes share a batch with any picture.
const WHITE: u32 = 4;
/// Beside it stand white bars of every height up to this, whose filtered ends give lines their smooth edges.
const BARS: u32 = 24;

#[derive(Clone)]
pub struct Slot {
    pub texture: Texture2D,
    pub uv: Rect,
}

pub struct Atlas {
    page: Texture2D,
    pages: usize,
    cursor: UVec2,
    row_height: u32,
}

impl Atlas {
    pub const LARGEST: u32 = SIDE / 2;

    pub fn new() -> Self {
        let page = texture(UVec2::splat(SIDE), &vec![0; (SIDE * SIDE * 4) as usize], FilterMode::Linear);
        upload(&page, UVec2::ZERO, UVec2::splat(WHITE), vec![255; (WHITE * WHITE * 4) as usize]);
        for height in 1..=BARS {
            let size = UVec2::new(WHITE, height);
            upload(&page, UVec2::new(height * (WHITE + 1), 1), size, vec![255; (WHITE * height * 4) as usize]);
        }
        Self { page, pages: 1, cursor: UVec2::new((BARS + 1) * (WHITE + 1) + 2, 1), row_height: BARS }
    }

    pub fn is_bloated(&self) -> bool {
        self.pages > MOST_PAGES
    }

    pub fn white(&self) -> (Texture2D, Vec2) {
        (self.page.clone(), Vec2::splat(WHITE as f32 / 2.0 / SIDE as f32))
    }

    /// The clear texels at each end of the bar that is nearest `height` pixels.
    pub fn bar(&self, height: f32) -> (Texture2D, [Vec2; 2]) {
        let height = height.round().clamp(1.0, BARS as f32);
        let x = height * (WHITE + 1) as f32 + WHITE as f32 / 2.0;
        (self.page.clone(), [0.5, height + 1.5].map(|y| Vec2::new(x, y) / SIDE as f32))
    }

    /// `size` is at most [`Atlas::LARGEST`] each way.
    pub fn add(&mut self, size: UVec2, pixels: Vec<u8>) -> Slot {
        if self.cursor.x + size.x >= SIDE {
            self.cursor = UVec2::new(1, self.cursor.y + self.row_height + 2);
            self.row_height = 0;
        }
        if self.cursor.y + size.y >= SIDE {
            *self = Self { pages: self.pages + 1, ..Self::new() };
        }
        upload(&self.page, self.cursor, size, pixels);
        let (corner, extent) = (self.cursor.as_vec2() / SIDE as f32, size.as_vec2() / SIDE as f32);
        self.cursor.x += size.x + 2;
        self.row_height = self.row_height.max(size.y);
        Slot { texture: self.page.clone(), uv: Rect::new(corner.x, corner.y, extent.x, extent.y) }
    }
}
