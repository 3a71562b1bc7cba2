//! A trail's four phases, drawn side by side on its map.

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};
use anyhow::Context;
use resvg::tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Point, Rect, Stroke, Transform,
};

use crate::grid::{Board, Cell, Door, Grid, Terrain};
use crate::levels::{Level, Post};

const FONT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sans.ttf"));
const PANEL_SIDE: f32 = 760.0;
const LEAST_PANEL_WIDTH: u32 = 620;
const MARGIN: u32 = 12;
const CAPTION: u32 = 30;
const LINE_HEIGHT: f32 = 17.5;

const INK: u32 = 0x0b_0a_10;
const TEXT: u32 = 0xea_df_c4;
const ICHOR: u32 = 0x8c_f0_70;
const LAMP: u32 = 0xff_c8_78;
const SITE: u32 = 0x6c_c4_ec;
const PREY: u32 = 0xe5_48_3c;
const MONSTER: u32 = 0x54_d0_b4;
const PATHS: [u32; 8] = [0xf8_8a_28, SITE, 0xff_e0_66, 0xf0_78_b4, MONSTER, PREY, 0xa0_a8_ff, 0xc8_e0_a0];

pub fn png(level: &Level) -> anyhow::Result<Vec<u8>> {
    let trail = &level.trail;
    let map = Panel::of(&level.board).context("the map is too large to draw")?;
    let mut panels = [map.clone(), map.clone(), map.clone(), map];
    let [shortest, discovered, graph, chosen] = &mut panels;
    shortest.lines([trail.shortest.as_slice()], TEXT, 1.0);
    for (path, colour) in trail.discovered.iter().zip(PATHS.iter().cycle()) {
        discovered.lines([path.as_slice()], *colour, 0.6);
    }
    let edges: Vec<_> = trail.edges.iter().map(|&(from, to)| [from, to]).collect();
    graph.lines(edges.iter().map(<[_; 2]>::as_slice), TEXT, 0.6);
    let mut sources: Vec<_> = trail.edges.iter().map(|&(from, _)| from).collect();
    sources.sort_unstable();
    for junction in sources.chunk_by(|a, b| a == b).filter(|ways| ways.len() > 1) {
        graph.dot(junction[0], PATHS[0], 0.5);
    }
    chosen.lines([trail.cells.as_slice()], ICHOR, 1.3);
    for pack in &level.packs {
        let colour = if pack.post == Post::Lair { PREY } else { MONSTER };
        for &(_, at) in &pack.members {
            chosen.dot(at, colour, 0.7);
        }
    }
    for &lamp in &level.lamps {
        chosen.dot(lamp, LAMP, 0.4);
    }
    for &cell in &level.start {
        chosen.dot(cell, TEXT, 0.7);
    }
    let captions = [
        "1. The shortest path: start white, goal red, points of interest blue".to_owned(),
        format!("2. Discovered paths: {}", trail.discovered.len()),
        "3. Their acyclic graph, with its junctions".to_owned(),
        format!("4. The trail: {} steps; the points that it misses are hollow", trail.measures.steps),
    ];

    let column = panels[0].pixmap.width().max(LEAST_PANEL_WIDTH) + MARGIN;
    let row = panels[0].pixmap.height() + CAPTION;
    let mut sheet = Pixmap::new(2 * column + MARGIN, 2 * row + MARGIN).context("the map is too large to draw")?;
    sheet.fill(colour(INK));
    let font = FontRef::try_from_slice(FONT)?;
    for (index, (mut panel, caption)) in (0..).zip(panels.into_iter().zip(captions)) {
        panel.marks(level, index == 3);
        let (left, top) = (MARGIN + index % 2 * column, CAPTION + index / 2 * row);
        let whole = Transform::identity();
        sheet.draw_pixmap(left as i32, top as i32, panel.pixmap.as_ref(), &PixmapPaint::default(), whole, None);
        write(&mut sheet, &font, &caption, Point::from_xy(left as f32, top as f32 - 8.0));
    }
    Ok(sheet.encode_png()?)
}

#[derive(Clone)]
struct Panel {
    pixmap: Pixmap,
    grid: Grid,
    /// Pixels to a cell.
    scale: f32,
}

impl Panel {
    /// Hexes are drawn as bricks, which have the same neighbours.
    fn of(board: &Board) -> Option<Self> {
        let scale = (PANEL_SIDE / f32::from(board.width().max(board.height()))).floor().clamp(1.0, 24.0);
        let shift = if board.grid() == Grid::Hex { 0.5 } else { 0.0 };
        let width = ((f32::from(board.width()) + shift) * scale).ceil();
        let pixmap = Pixmap::new(width as u32, (f32::from(board.height()) * scale) as u32)?;
        let mut panel = Self { pixmap, grid: board.grid(), scale };
        panel.pixmap.fill(colour(shade(Terrain::Wall)));
        for cell in board.cells().filter(|&cell| board.at(cell) != Terrain::Wall) {
            let middle = panel.middle(cell);
            let rect = Rect::from_xywh(middle.x - scale / 2.0, middle.y - scale / 2.0, scale, scale)?;
            let paint = Paint { anti_alias: false, ..paint(shade(board.at(cell))) };
            panel.pixmap.fill_rect(rect, &paint, Transform::identity(), None);
        }
        Some(panel)
    }

    fn marks(&mut self, level: &Level, tell_prizes: bool) {
        for site in &level.sites {
            self.dot(site.at, SITE, 1.0);
            if tell_prizes && !site.on_trail {
                self.dot(site.at, INK, 0.5);
            }
        }
        self.dot(level.trail.cells[0], TEXT, 1.2);
        self.dot(level.lair, PREY, 1.2);
    }

    fn middle(&self, cell: Cell) -> Point {
        let shift = if self.grid == Grid::Hex && cell.y % 2 == 1 { 1.0 } else { 0.5 };
        Point::from_xy((f32::from(cell.x) + shift) * self.scale, (f32::from(cell.y) + 0.5) * self.scale)
    }

    fn lines<'a>(&mut self, paths: impl IntoIterator<Item = &'a [Cell]>, colour: u32, weight: f32) {
        let mut builder = PathBuilder::new();
        for (index, cell) in paths.into_iter().flat_map(|path| path.iter().enumerate()) {
            let Point { x, y } = self.middle(*cell);
            if index == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
        }
        let width = weight * (self.scale / 4.0).max(2.2);
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = builder.finish() {
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    fn dot(&mut self, cell: Cell, colour: u32, size: f32) {
        let Point { x, y } = self.middle(cell);
        if let Some(circle) = PathBuilder::from_circle(x, y, size * (self.scale * 0.42).max(4.5)) {
            self.pixmap.fill_path(&circle, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }
}

fn shade(terrain: Terrain) -> u32 {
    match terrain {
        Terrain::Floor => 0x44_50_5c,
        Terrain::Wall | Terrain::Uncharted => 0x1c_1a_20,
        Terrain::Cover => 0x7a_62_38,
        Terrain::Water => 0x1e_4a_68,
        Terrain::Pit => 0x00_00_00,
        Terrain::Door(Door::Locked) => 0xa0_38_30,
        Terrain::Door(_) => 0xc0_90_48,
    }
}

fn colour(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn paint(rgb: u32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(rgb));
    paint
}

/// `pen` is on the baseline.
fn write(sheet: &mut Pixmap, font: &FontRef, text: &str, mut pen: Point) {
    let font = font.as_scaled(LINE_HEIGHT);
    for letter in text.chars() {
        let glyph = Glyph { position: point(pen.x, pen.y), ..font.scaled_glyph(letter) };
        pen.x += font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let (mut ink, mut paint) = (colour(TEXT), Paint::default());
            ink.apply_opacity(coverage);
            paint.set_color(ink);
            if let Some(pixel) = Rect::from_xywh(corner.x + x as f32, corner.y + y as f32, 1.0, 1.0) {
                sheet.fill_rect(pixel, &paint, Transform::identity(), None);
            }
        });
    }
}
