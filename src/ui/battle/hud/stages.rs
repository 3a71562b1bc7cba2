//! The designer's overlay: each stage in the making of this hunt's trail, on the whole level.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::texture::{FilterMode, Texture2D};

use super::Panels;
use super::minimap::shade_of;
use crate::game::{Expedition, Game};
use crate::grid::Cell;
use crate::levels::Level;
use crate::ui::battle::play::Action;
use crate::ui::gfx::palette::{FIRE, GOLD, GOOD, HURT, ICHOR, INK, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Face};

const PATH_COLOURS: [Color; 6] = [FIRE, SANITY, HURT, MONSTER, GOLD, GOOD];
const NAMES: [&str; 4] = ["The shortest path", "Discovered paths", "Their graph", "The chosen trail"];

pub struct Survey {
    level: Level,
    ground: Texture2D,
}

impl Survey {
    /// Makes the level again from its seed.
    pub fn of(game: &Game) -> Option<Self> {
        let level = Expedition::like(game.mission())?.level(game.setup().seed).ok()?;
        let board = &level.board;
        let pixels: Vec<_> = board.cells().flat_map(|cell| <[u8; 4]>::from(shade_of(board.at(cell)))).collect();
        let ground = Texture2D::from_rgba8(board.width() as u16, board.height() as u16, &pixels);
        ground.set_filter(FilterMode::Nearest);
        Some(Self { level, ground })
    }
}

impl Panels<'_> {
    pub(super) fn draw_stages(&mut self, survey: Option<&Survey>) {
        let body = self.dialog("How the trail was laid", TEXT, vec2(860.0, 700.0));
        self.buttons(body, &[("Close", Action::Back)]);
        let Some(Survey { level, ground }) = survey else {
            return self.line(body, 40.0, "This was not made from a map, so it has no stages to show.", MUTED);
        };
        let (cells, room) = (ground.size(), vec2(body.w / 2.0, (body.h - 54.0) / 2.0));
        let scale = ((room - vec2(12.0, 30.0)) / cells).min_element();
        for (index, name) in NAMES.into_iter().enumerate() {
            let middle = body.point() + room * vec2((index % 2) as f32 + 0.5, (index / 2) as f32);
            let frame = Rect::new(middle.x - cells.x * scale / 2.0, middle.y + 22.0, cells.x * scale, cells.y * scale);
            self.canvas.text(name, middle + vec2(0.0, 8.0), Anchor::Centre, Face::Sans.at(14.0, TEXT));
            self.canvas.picture(ground, frame);
            let place = |cell: &Cell| frame.point() + (vec2(cell.x.into(), cell.y.into()) + 0.5) * scale;
            let line = |cells: &[Cell]| cells.iter().map(place).collect::<Vec<Vec2>>();
            let trail = &level.trail;
            match index {
                0 => self.canvas.line(&line(&trail.shortest), 2.0, TEXT),
                1 => trail
                    .discovered
                    .iter()
                    .zip(PATH_COLOURS.iter().cycle())
                    .for_each(|(path, &colour)| self.canvas.line(&line(path), 1.6, colour)),
                2 => trail.edges.iter().for_each(|&(from, to)| self.canvas.line(&line(&[from, to]), 1.4, TEXT)),
                _ => self.canvas.arrow(&line(&trail.cells), 2.2, ICHOR, false),
            }
            for site in &level.sites {
                self.canvas.diamond(place(&site.at), 4.0, site.on_trail);
            }
            self.canvas.disc(place(&level.lair), 4.5, HURT, INK, 1.0);
        }
    }
}
