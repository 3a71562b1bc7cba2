//! How a hunt's trail would be laid on the scene in the lab.

use macroquad::input::KeyCode;
use macroquad::math::Rect;

use crate::game::HuntSetup;
use crate::journal::Setup;
use crate::ui::battle::TrailPhases;
use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::TEXT;
use crate::ui::input::Input;
use crate::ui::screen::{Next, Screen, Shell};
use crate::ui::widgets::{Heard, Hotspots};

const BUTTON: f32 = 46.0;

pub struct TrailPhasesScreen {
    phases: TrailPhases,
    hotspots: Hotspots<()>,
}

impl TrailPhasesScreen {
    pub fn of(Setup { mission, seed, .. }: &Setup) -> anyhow::Result<Self> {
        anyhow::ensure!(mission.hunt().is_none(), "this scene's trail is written in its file");
        let hunt_setup = HuntSetup {
            content: mission.content.clone(),
            map: Some(mission.scene_id().to_owned()),
            grid: Some(mission.grid),
            difficulty: mission.difficulty,
        };
        Ok(Self { phases: TrailPhases::new(hunt_setup.level(*seed)?), hotspots: Hotspots::new() })
    }
}

impl Screen for TrailPhasesScreen {
    fn handle(&mut self, input: &Input, _: &mut Shell) -> Option<Next> {
        let is_pressed = matches!(self.hotspots.handle(input), Heard::Pressed(()));
        let is_key =
            matches!(input, Input::Key { code: KeyCode::Escape | KeyCode::Enter | KeyCode::F3, repeat: false, .. });
        (is_pressed || is_key).then_some(Next::Back)
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        canvas.dim_backdrop();
        let body = canvas.sheet(TrailPhases::TITLE, TEXT, TrailPhases::SIZE);
        self.phases.draw(canvas, body);
        self.hotspots.button(canvas, Rect { y: body.bottom() - BUTTON, h: BUTTON, ..body }, "Close", ());
        self.hotspots.finish(canvas);
        false
    }
}
