//! One shader paints, and a much cheaper one copies.

use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource};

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

pub struct Shaders {
    pub paint: Material,
    pub copy: Material,
}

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
}
