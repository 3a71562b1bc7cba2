//! A machine with no window and no fonts, so that unit tests can draw any screen, and get the same on every system.

#![expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "the real device has these signatures")]

use macroquad::math::{Rect, UVec2, Vec2};
use macroquad::miniquad::{RawId, TextureId};
use macroquad::models::Mesh;
use macroquad::texture::{FilterMode, Texture2D};

pub struct Shaders;

#[derive(Clone)]
pub struct Target(UVec2, Texture2D);

impl Shaders {
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self)
    }

    pub fn use_paint(&self) {}

    pub fn use_copy(&self) {}
}

impl Target {
    pub fn new(size: UVec2) -> Self {
        Self(size, capture())
    }

    pub fn size(&self) -> Vec2 {
        self.0.as_vec2()
    }

    pub fn texture(&self) -> &Texture2D {
        &self.1
    }
}

pub fn aim(_: Option<&Target>, _: Rect) {}

pub fn draw_mesh(_: &Mesh) {}

pub fn next_frame() -> impl Future<Output = ()> {
    std::future::ready(())
}

pub fn window_size() -> Vec2 {
    super::ROOMY
}

pub fn texture(_: UVec2, _: &[u8], _: FilterMode) -> Texture2D {
    capture()
}

pub fn upload(_: &Texture2D, _: UVec2, _: UVec2, _: Vec<u8>) {}

pub fn capture() -> Texture2D {
    Texture2D::from_miniquad_texture(TextureId::from_raw_id(RawId::OpenGl(0)))
}

pub fn system_fonts() -> fontdb::Database {
    fontdb::Database::new()
}
