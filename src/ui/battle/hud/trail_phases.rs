//! Each phase in the making of a hunt's trail. It shows the whole level, so it is for the lab and for finished hunts.

use std::cell::OnceCell;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::texture::{FilterMode, Texture2D};

use super::Panels;
use super::minimap::shade_of;
use crate::chronicle::{Chapter, level_seed};
use crate::game::HuntSetup;
use crate::grid::Cell;
use crate::journal::Setup;
use crate::levels::Level;
use crate::ui::battle::play::Action;
use crate::ui::gfx::palette::{FIRE, GOLD, GOOD, HURT, ICHOR, INK, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face, texture};

const PATH_COLOURS: [Color; 6] = [FIRE, SANITY, HURT, MONSTER, GOLD, GOOD];
const NAMES: [&str; 4] = ["The shortest path", "Discovered paths", "Their graph", "The chosen trail"];

pub struct TrailPhases {
    level: Level,
    ground: OnceCell<Texture2D>,
}

impl Panels<'_> {
    pub(super) fn draw_trail_phases(&mut self, phases: Option<&TrailPhases>) {
        let body = self.dialog(TrailPhases::TITLE, TEXT, TrailPhases::SIZE);
        self.buttons(body, &[("Close", Action::Back)]);
        match phases {
            Some(phases) => phases.draw(self.canvas, body),
            None => self.line(
                body,
                40.0,
                "This trail was laid by hand or by another version, so it has no phases to show.",
                MUTED,
            ),
        }
    }
}

impl TrailPhases {
    pub const TITLE: &str = "How the trail was laid";
    pub const SIZE: Vec2 = vec2(860.0, 700.0);

    pub fn new(level: Level) -> Self {
        Self { level, ground: OnceCell::new() }
    }

    /// Makes a hunt's level again from its seed. `None` if that does not give the level that was played.
    pub fn of(setup: &Setup) -> Option<Self> {
        let chapter = setup.number.checked_sub(1).map(|night| Chapter(night as usize));
        let seed = chapter.map_or(setup.seed, |chapter| level_seed(setup.seed, chapter));
        let level = HuntSetup::like(&setup.mission)?.level(seed).ok()?;
        let mut cells = level.trail.cells.iter();
        let is_same_trail = setup.mission.hunt()?.0.trail.iter().flatten().all(|mark| cells.any(|cell| cell == mark));
        (is_same_trail && level.board.to_rows() == setup.mission.scene().map).then(|| Self::new(level))
    }

    /// Leaves room for a button along the bottom of `body`.
    pub fn draw(&self, canvas: &mut Canvas, body: Rect) {
        let (level, board) = (&self.level, &self.level.board);
        let size = vec2(board.width().into(), board.height().into());
        let ground = self.ground.get_or_init(|| {
            let pixels: Vec<_> = board.cells().flat_map(|cell| <[u8; 4]>::from(shade_of(board.at(cell)))).collect();
            texture(size.as_uvec2(), &pixels, FilterMode::Nearest)
        });
        let room = vec2(body.w / 2.0, (body.h - 54.0) / 2.0);
        let scale = ((room - vec2(12.0, 30.0)) / size).min_element();
        for (index, name) in NAMES.into_iter().enumerate() {
            let middle = body.point() + room * vec2((index % 2) as f32 + 0.5, (index / 2) as f32);
            let frame = Rect::new(middle.x - size.x * scale / 2.0, middle.y + 22.0, size.x * scale, size.y * scale);
            canvas.text(name, middle + vec2(0.0, 8.0), Anchor::Centre, Face::Sans.at(14.0, TEXT));
            canvas.picture(ground, frame);
            let place = |cell: &Cell| frame.point() + (vec2(cell.x.into(), cell.y.into()) + 0.5) * scale;
            let line = |cells: &[Cell]| cells.iter().map(place).collect::<Vec<Vec2>>();
            let trail = &level.trail;
            match index {
                0 => canvas.line(&line(&trail.shortest), 2.0, TEXT),
                1 => trail
                    .discovered
                    .iter()
                    .zip(PATH_COLOURS.iter().cycle())
                    .for_each(|(path, &colour)| canvas.line(&line(path), 1.6, colour)),
                2 => trail.edges.iter().for_each(|&(from, to)| canvas.line(&line(&[from, to]), 1.4, TEXT)),
                _ => canvas.arrow(&line(&trail.cells), 2.2, ICHOR, false),
            }
            for site in &level.sites {
                canvas.diamond(place(&site.at), 4.0, site.on_trail);
            }
            canvas.disc(place(&level.lair), 4.5, HURT, INK, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::chronicle::ChronicleSetup;
    use crate::content::{Content, Sources};
    use crate::dice::Seed;
    use crate::journal::{ChronicleEntry, Journal};
    use crate::testing::play_through;

    #[test]
    fn the_phases_are_those_of_the_level_played_or_none() {
        let content = Arc::new(Content::load(Sources::built_in()).unwrap());
        let mut hunts = Vec::new();
        // Which runs take a hunt depends on the balance.
        for seed in (0..20).map(Seed) {
            if hunts.len() > 1 {
                break;
            }
            let setup = ChronicleSetup::new(content.clone(), seed).unwrap();
            let text = play_through(setup, false);
            let Journal::Chronicle(chronicle_recording) = Journal::parse(&text).unwrap() else {
                panic!("it is no chronicle")
            };
            for (_, entry) in chronicle_recording.entries {
                if let ChronicleEntry::Mission(mission) = entry
                    && mission.setup.mission.hunt().is_some()
                {
                    hunts.push(mission.setup);
                }
            }
        }
        assert!(hunts.len() > 1);
        for setup in hunts {
            let alone = HuntSetup::like(&setup.mission).unwrap().setup(Seed(5)).unwrap();
            for setup in [setup, alone] {
                let level = TrailPhases::of(&setup).unwrap().level;
                assert_eq!(Some(level.lair), setup.mission.hunt().unwrap().0.lair);
                assert!(TrailPhases::of(&Setup { seed: Seed(77), ..setup }).is_none());
            }
        }
    }
}
