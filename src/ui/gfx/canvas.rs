//! The surface that everything is drawn on. Its units are those of a 1280 by 720 window, scaled to the real one's
//! pixels, so layout is the same at every size and display scaling.

use macroquad::camera::{Camera2D, set_camera};
use macroquad::color::{Color, WHITE};
use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::math::{Rect, Vec2, Vec4, vec2};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource, window};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{FilterMode, Texture2D, get_screen_data};

use super::art::Art;
use super::atlas::Atlas;
use super::pictures::Pictures;
use super::text::Glyphs;

pub const BATCH_VERTICES: usize = 12_000;
pub const BATCH_INDICES: usize = 30_000;
const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying mediump vec4 tint;
varying mediump vec2 effects;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    tint = color0 / 255.0;
    tint.rgb *= tint.a * normal.z;
    effects = normal.xy;
}";

const FRAGMENT: &str = "#version 100
precision mediump float;
varying highp vec2 uv;
varying mediump vec4 tint;
varying mediump vec2 effects;
uniform sampler2D Texture;
void main() {
    vec4 colour = texture2D(Texture, fract(uv)) * tint;
    vec3 grey = vec3(dot(colour.rgb, vec3(0.3, 0.59, 0.11)));
    gl_FragColor = vec4(mix(mix(colour.rgb, grey, effects.x), vec3(colour.a), effects.y), colour.a);
}";

/// How a texture, or plain white, is coloured.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub tint: Color,
    /// Multiplies the tint, which cannot itself go above 1.
    pub gain: f32,
    /// From 0 to 1, how far it is drained of colour.
    pub grey: f32,
    /// From 0 to 1, how far it is washed to white.
    pub flash: f32,
}

impl Paint {
    pub const PLAIN: Self = Self { tint: WHITE, gain: 1.0, grey: 0.0, flash: 0.0 };

    pub fn faded(self, alpha: f32) -> Self {
        Self { tint: self.tint.with_alpha(self.tint.a * alpha), ..self }
    }
}

impl From<Color> for Paint {
    fn from(tint: Color) -> Self {
        Self { tint, ..Self::PLAIN }
    }
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Vec2,
    /// Repeats outside 0 to 1.
    pub uv: Vec2,
    pub paint: Paint,
}

pub struct Canvas {
    scale: f32,
    size: Vec2,
    mesh: Mesh,
    material: Material,
    pub(super) art: Art,
    pub(super) atlas: Atlas,
    pub(super) pictures: Pictures,
    pub(super) glyphs: Glyphs,
}

impl Canvas {
    pub fn new(art: Art) -> anyhow::Result<Self> {
        let premultiplied =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let pipeline_params = PipelineParams { color_blend: Some(premultiplied), ..PipelineParams::default() };
        let shader = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
        let material = load_material(shader, MaterialParams { pipeline_params, ..MaterialParams::default() })
            .map_err(|error| anyhow::anyhow!("this display's OpenGL cannot draw the game: {error}"))?;
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self {
            scale: 1.0,
            size: DESIGN_SIZE,
            mesh,
            material,
            art,
            atlas: Atlas::new(),
            pictures: Pictures::default(),
            glyphs: Glyphs::new()?,
        })
    }

    pub fn begin(&mut self) {
        let pixels = Vec2::from(window::screen_size()).max(Vec2::ONE);
        self.scale = (pixels / DESIGN_SIZE).min_element();
        self.size = pixels / self.scale;
        if self.atlas.is_bloated() {
            self.atlas = Atlas::new();
            self.pictures = Pictures::default();
            self.glyphs.forget();
        }
        set_camera(&Camera2D { target: self.size / 2.0, zoom: 2.0 / self.size, ..Camera2D::default() });
        gl_use_material(&self.material);
    }

    pub fn use_art(&mut self, art: Art) {
        (self.art, self.pictures) = (art, Pictures::default());
    }

    /// Pixels to a unit.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// At least 1280 by 720.
    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    pub fn flush(&mut self) {
        if !self.mesh.indices.is_empty() {
            draw_mesh(&self.mesh);
        }
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// The frame so far, for [`Canvas::restore`].
    pub fn capture(&mut self) -> Texture2D {
        self.flush();
        let picture = Texture2D::from_image(&get_screen_data());
        picture.set_filter(FilterMode::Nearest);
        picture
    }

    pub fn restore(&mut self, picture: &Texture2D) {
        // A captured frame is upside down.
        self.quad(picture, self.bounds(), Rect::new(0.0, 1.0, 1.0, -1.0), Paint::PLAIN);
    }

    /// Triangles that all share the first corner.
    pub fn fan(&mut self, texture: &Texture2D, corners: &[Corner]) {
        let triangles = (1..corners.len().saturating_sub(1) as u16).flat_map(|index| [0, index, index + 1]);
        self.triangles(texture, corners, triangles);
    }

    pub(super) fn triangles(&mut self, texture: &Texture2D, corners: &[Corner], indices: impl Iterator<Item = u16>) {
        // No shape here takes more than five indices a corner.
        let is_full = self.mesh.vertices.len() + corners.len() > BATCH_VERTICES
            || self.mesh.indices.len() + 5 * corners.len() > BATCH_INDICES;
        if is_full || self.mesh.texture.as_ref() != Some(texture) {
            self.flush();
            self.mesh.texture = Some(texture.clone());
        }
        let first = self.mesh.vertices.len() as u16;
        self.mesh.indices.extend(indices.map(|index| first + index));
        self.mesh.vertices.extend(corners.iter().map(|Corner { at, uv, paint }| Vertex {
            normal: Vec4::new(paint.grey, paint.flash, paint.gain, 0.0),
            ..Vertex::new2(at.extend(0.0), *uv, paint.tint)
        }));
    }

    pub(super) fn quad(&mut self, texture: &Texture2D, rect: Rect, uv: Rect, paint: Paint) {
        let corner =
            |part: Vec2| Corner { at: rect.point() + rect.size() * part, uv: uv.point() + uv.size() * part, paint };
        self.fan(texture, &[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
    }

    /// The nearest point on a whole pixel.
    pub(super) fn snap(&self, point: Vec2) -> Vec2 {
        (point * self.scale).round() / self.scale
    }
}
