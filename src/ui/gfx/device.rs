//! All that drawing asks of the machine: OpenGL, and its fonts. Unit tests have `testing/device.rs` in its place.

use macroquad::camera::{Camera2D, set_camera};
use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::math::{Rect, UVec2, Vec2};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource, window};
pub use macroquad::models::draw_mesh;
use macroquad::texture::{FilterMode, Image, RenderTarget, Texture2D, get_screen_data, render_target};
pub use macroquad::window::next_frame;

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
    vec4 colour = texture2D(Texture, fract(uv));
    vec3 grey = vec3(dot(colour.rgb, vec3(0.3, 0.59, 0.11)));
    colour = vec4(mix(colour.rgb, grey, effects.x), colour.a) * tint;
    gl_FragColor = vec4(mix(colour.rgb, vec3(colour.a), effects.y), colour.a);
}";

const COPY: &str = "#version 100
precision mediump float;
varying highp vec2 uv;
uniform sampler2D Texture;
void main() {
    gl_FragColor = texture2D(Texture, uv);
}";

/// One shader paints, and a much cheaper one copies.
pub struct Shaders {
    paint: Material,
    copy: Material,
}

/// A texture to draw on in place of the window.
#[derive(Clone)]
pub struct Target(RenderTarget);

impl Shaders {
    pub fn new() -> anyhow::Result<Self> {
        let load = |fragment, color_blend| {
            let pipeline_params = PipelineParams { color_blend, ..PipelineParams::default() };
            let shader = ShaderSource::Glsl { vertex: VERTEX, fragment };
            load_material(shader, MaterialParams { pipeline_params, ..MaterialParams::default() })
                .map_err(|error| anyhow::anyhow!("this display's OpenGL cannot draw the game: {error}"))
        };
        let premultiplied =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        Ok(Self { paint: load(FRAGMENT, Some(premultiplied))?, copy: load(COPY, None)? })
    }

    pub fn use_paint(&self) {
        gl_use_material(&self.paint);
    }

    pub fn use_copy(&self) {
        gl_use_material(&self.copy);
    }
}

impl Target {
    pub fn new(size: UVec2) -> Self {
        let target = render_target(size.x, size.y);
        target.texture.set_filter(FilterMode::Nearest);
        Self(target)
    }

    pub fn size(&self) -> Vec2 {
        self.0.texture.size()
    }

    pub fn texture(&self) -> &Texture2D {
        &self.0.texture
    }
}

/// Makes `area` fill the target, or else the window.
pub fn aim(target: Option<&Target>, area: Rect) {
    let render_target = target.map(|target| target.0.clone());
    set_camera(&Camera2D { target: area.center(), zoom: 2.0 / area.size(), render_target, ..Camera2D::default() });
}

/// In pixels.
pub fn window_size() -> Vec2 {
    window::screen_size().into()
}

pub fn texture(size: UVec2, rgba: &[u8], filter: FilterMode) -> Texture2D {
    let texture = Texture2D::from_rgba8(size.x as u16, size.y as u16, rgba);
    texture.set_filter(filter);
    texture
}

pub fn upload(texture: &Texture2D, at: UVec2, size: UVec2, rgba: Vec<u8>) {
    let image = Image { bytes: rgba, width: size.x as u16, height: size.y as u16 };
    texture.update_part(&image, at.x as i32, at.y as i32, size.x as i32, size.y as i32);
}

/// What is in the window, upside down.
pub fn capture() -> Texture2D {
    let image = get_screen_data();
    texture(UVec2::new(image.width.into(), image.height.into()), &image.bytes, FilterMode::Nearest)
}

pub fn system_fonts() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
}
