//! The lab's panels: tools on the left, the scene above, the battle below, and the selected unit on the right.

use macroquad::math::{Rect, vec2};

use super::background_sim::{BATTLES, Outcome};
use super::teaching::TeachAction;
use super::{Action, LabScreen, Pane, Tool};
use crate::analysis::{Move, Phrases, StepSize};
use crate::content::{Side, printable};
use crate::grid::{Door, Grid, Terrain};
use crate::rules::{Observation, Unit};
use crate::ui::battle::draw_sentence;
use crate::ui::gfx::palette::{GOLD, HURT, INK, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face, Paint};
use crate::ui::widgets::{Look, columns, inset};

const MARGIN: f32 = 8.0;
const TOOLS: f32 = 160.0;
const INSPECTOR: f32 = 392.0;
const TOP: f32 = 50.0;
const BOTTOM: f32 = 132.0;
const BUTTON: f32 = 32.0;
const BRUSHES: [(&str, Terrain); 7] = [
    ("Floor", Terrain::Floor),
    ("Wall", Terrain::Wall),
    ("Cover", Terrain::Cover),
    ("Water", Terrain::Water),
    ("Pit", Terrain::Pit),
    ("Door", Terrain::Door(Door::Closed)),
    ("Locked", Terrain::Door(Door::Locked)),
];
const WELCOME: [&str; 6] = [
    "Click a unit, or press N, to see what it would do, and why. Drag one to move it.",
    "Pick a terrain or a figure on the left, then click or drag on the board. Right-click to put it down.",
    "With a unit selected, drag its weights, teach it an option, or tune it to a win rate. S saves to your mod.",
    "Saving a file in your mod shows here at once.",
    "Space steps one decision, T one turn, and Backspace goes back. Z undoes an edit, and Delete removes a unit.",
    "F3 shows how a hunt's trail would be laid on this map.",
];

pub fn board_area(bounds: Rect) -> Rect {
    Rect::new(
        TOOLS + 2.0 * MARGIN,
        TOP + MARGIN,
        bounds.w - TOOLS - INSPECTOR - 4.0 * MARGIN,
        bounds.h - TOP - BOTTOM - 3.0 * MARGIN,
    )
}

impl LabScreen {
    pub(super) fn draw_panels(&mut self, canvas: &mut Canvas, view: &Observation) {
        let (bounds, area) = (canvas.bounds(), board_area(canvas.bounds()));
        let tall = bounds.h - 2.0 * MARGIN;
        let [tools, top, bottom, right] = [
            Rect::new(MARGIN, MARGIN, TOOLS, tall),
            Rect::new(area.x, MARGIN, area.w, TOP - 4.0),
            Rect::new(area.x, bounds.h - MARGIN - BOTTOM, area.w, BOTTOM),
            Rect::new(bounds.w - MARGIN - INSPECTOR, MARGIN, INSPECTOR, tall),
        ];
        for rect in [tools, top, bottom, right] {
            self.hotspots.block(rect);
            canvas.rect(inset(rect, 3.0), INK);
            canvas.panel(rect, Look::Plain);
        }
        self.draw_tools(canvas, inset(tools, 9.0), view);
        self.draw_scene_bar(canvas, inset(top, 7.0));
        self.draw_battle_bar(canvas, inset(bottom, 10.0), view);
        self.draw_unit(canvas, inset(right, 12.0), view);
        if !self.notice.is_empty() {
            let (strip, style) = (Rect { y: area.bottom() - 44.0, h: 44.0, ..area }, Face::Sans.at(14.0, GOLD));
            canvas.rect(strip, INK.with_alpha(0.92));
            canvas.paragraph(&self.notice, Rect::new(strip.x + 8.0, strip.y + 4.0, strip.w - 16.0, 36.0), style, 18.0);
        }
        if let Some(fault) = &self.state.fault {
            draw_fault(canvas, area, fault);
        }
    }

    pub(super) fn button(&mut self, canvas: &mut Canvas, rect: Rect, label: &str, action: Action, look: Look) {
        let look = if self.hotspots.add(rect, action) && look == Look::Plain { Look::Hovered } else { look };
        canvas.panel(rect, look);
        canvas.text_within(label, rect.center(), Anchor::Centre, Face::Sans.at(14.0, look.text()), rect.w - 8.0);
    }

    fn draw_tools(&mut self, canvas: &mut Canvas, room: Rect, view: &Observation) {
        let half = (room.w - 4.0) / 2.0;
        let tools =
            [("Select", Tool::Select)].into_iter().chain(BRUSHES.map(|(name, terrain)| (name, Tool::Paint(terrain))));
        for (index, (name, tool)) in tools.enumerate() {
            let rect =
                Rect::new(room.x + (half + 4.0) * (index % 2) as f32, room.y + 36.0 * (index / 2) as f32, half, BUTTON);
            self.button(canvas, rect, name, Action::Tool(tool), Look::of(self.tool == tool, false));
        }
        let (archetypes, top) = (&view.content().archetypes, room.y + 178.0);
        let mut kinds: Vec<_> = archetypes.iter().collect();
        kinds.sort_by_key(|(_, kind)| kind.side == Side::Monsters);
        let per_page = 3 * ((room.bottom() - top - 2.0 * 36.0) / 56.0) as usize;
        let pages = kinds.len().div_ceil(per_page).max(1);
        let mut caption = if let Tool::Place(id) = self.tool { archetypes[id].name.as_str() } else { "Place a unit" };
        for (index, &(id, kind)) in kinds.iter().skip(self.kinds_page % pages * per_page).take(per_page).enumerate() {
            let rect = Rect::new(room.x + 48.0 * (index % 3) as f32, top + 56.0 * (index / 3) as f32, 45.0, 53.0);
            let is_pointed = self.hotspots.add(rect, Action::Tool(Tool::Place(id)));
            canvas.panel(rect, Look::of(self.tool == Tool::Place(id), is_pointed));
            let figure = canvas.figure(view.content(), id);
            canvas.sprite(&figure, Rect::new(rect.x + 3.5, rect.y + 2.0, 38.0, 48.0), Paint::PLAIN);
            caption = if is_pointed { &kind.name } else { caption };
        }
        canvas.text_within(
            caption,
            vec2(room.center().x, top - 16.0),
            Anchor::Centre,
            Face::Serif.at(19.0, TEXT),
            room.w,
        );
        let last = Rect { y: room.bottom() - BUTTON, h: BUTTON, ..room };
        if pages > 1 {
            self.button(canvas, Rect { y: last.y - 36.0, ..last }, "More units", Action::NextKinds, Look::Plain);
        }
        self.button(
            canvas,
            last,
            if self.is_over_replay { "Back" } else { "Title screen" },
            Action::Leave,
            Look::Plain,
        );
    }

    fn draw_scene_bar(&mut self, canvas: &mut Canvas, room: Rect) {
        let grid = self.state.stepped.mission().grid;
        let buttons = [
            ("Hexes", 70.0, Action::Grid(Grid::Hex), Look::of(grid == Grid::Hex, false)),
            ("Squares", 80.0, Action::Grid(Grid::Square), Look::of(grid == Grid::Square, false)),
            ("Undo edit", 92.0, Action::UndoEdit, if self.state.can_undo() { Look::Plain } else { Look::Disabled }),
            ("Save scene", 102.0, Action::SaveScene, Look::Plain),
        ];
        let mut right = room.right();
        for (label, width, action, look) in buttons.into_iter().rev() {
            self.button(canvas, Rect { x: right - width, w: width, ..room }, label, action, look);
            right -= width + 5.0;
        }
        let at = vec2(room.x + 6.0, room.center().y);
        canvas.text_within(
            &self.state.stepped.mission().scene().name,
            at,
            Anchor::Left,
            Face::Serif.at(24.0, TEXT),
            right - at.x,
        );
    }

    fn draw_battle_bar(&mut self, canvas: &mut Canvas, room: Rect, view: &Observation) {
        let able = |is_able| if is_able { Look::Plain } else { Look::Disabled };
        let (goes_on, background_sim) = (able(view.turn.ending.is_none()), &self.state.background_sim);
        let simulate = background_sim
            .progress()
            .map_or(format!("Simulate {BATTLES}"), |begun| format!("Simulating: {begun} of {BATTLES}"));
        let results =
            [("The squad wins", background_sim.latest, GOLD), ("Before the edit:", background_sim.earlier, MUTED)];
        let buttons = [
            ("Back", Action::Back, able(self.state.stepped.has_begun())),
            ("Step", Action::Advance(StepSize::Decision), goes_on),
            ("Turn", Action::Advance(StepSize::Turn), goes_on),
        ];
        let column = room.right() - 270.0;
        let look = able(background_sim.progress().is_none());
        self.button(canvas, Rect::new(column, room.y, 270.0, BUTTON), &simulate, Action::Simulate, look);
        let known = results.into_iter().filter_map(|(label, outcome, colour)| Some((label, outcome?, colour)));
        for (row, (label, Outcome { wins, median_rounds }, colour)) in known.enumerate() {
            let (at, share) =
                (vec2(column + 4.0, room.y + 50.0 + 38.0 * row as f32), 100.0 * wins as f32 / BATTLES as f32);
            canvas.text(&format!("{label} {share:.1}%"), at, Anchor::Left, Face::SansBold.at(16.0, colour));
            canvas.text(
                &format!("in a median of {median_rounds} rounds"),
                at + vec2(0.0, 17.0),
                Anchor::Left,
                Face::Sans.at(14.0, MUTED),
            );
        }
        for (index, (label, action, look)) in buttons.into_iter().enumerate() {
            self.button(canvas, Rect::new(room.x + 69.0 * index as f32, room.y, 64.0, BUTTON), label, action, look);
        }
        let whose = if view.turn.side == Side::Squad { "the squad" } else { "monsters" };
        let at = vec2(room.x + 214.0, room.y + BUTTON / 2.0);
        canvas.text_within(
            &format!("Round {}, {whose}", view.turn.round),
            at,
            Anchor::Left,
            Face::Sans.at(14.0, MUTED),
            column - at.x,
        );
        let log = self.state.stepped.log();
        for (row, sentence) in log[log.len().saturating_sub(4)..].iter().enumerate() {
            draw_sentence(
                canvas,
                sentence,
                vec2(room.x + 2.0, room.y + 48.0 + 18.0 * row as f32),
                column - room.x - 10.0,
            );
        }
    }

    fn draw_unit(&mut self, canvas: &mut Canvas, room: Rect, view: &Observation) {
        let Some(unit) = self.state.selected() else {
            canvas.text("The lab", room.point() + vec2(0.0, 14.0), Anchor::Left, Face::Serif.at(26.0, GOLD));
            let (style, mut y) = (Face::Sans.at(15.0, TEXT), room.y + 40.0);
            for advice in WELCOME {
                y += 12.0 + canvas.paragraph(advice, Rect { y, h: 80.0, ..room }, style, 20.0);
            }
            return;
        };
        self.draw_vitals(canvas, room, view, &unit);
        let panes = [("Options", Pane::Options), ("Weights", Pane::Weights), ("Tune", Pane::Tune)];
        for (rect, (label, pane)) in columns(Rect { y: room.y + 70.0, h: 30.0, ..room }, panes.len()).zip(panes) {
            self.button(canvas, rect, label, Action::Pane(pane), Look::of(self.pane == pane, false));
        }
        let rest = Rect { y: room.y + 108.0, h: room.h - 108.0, ..room };
        match self.pane {
            Pane::Options => self.draw_options(canvas, rest, view, &unit),
            Pane::Weights => self.draw_weights(canvas, rest, view, &unit),
            Pane::Tune => self.draw_tuning(canvas, rest),
        }
    }

    fn draw_options(&mut self, canvas: &mut Canvas, room: Rect, view: &Observation, unit: &Unit) {
        let Some(explanation) = &self.state.explanation else { return };
        let (phrases, list) =
            (Phrases { content: view.content(), units: &view.units }, Rect { h: room.h - BUTTON - 6.0, ..room });
        self.inspector.draw(canvas, &mut self.hotspots, list, unit.at, (explanation, &phrases));
        let (label, look) = match self.inspector.opened(explanation) {
            Some(Move { from, ability_use: Some(it) }) => (format!("Teach: {}", phrases.option(from, it)), Look::Plain),
            Some(Move { from, ability_use: None }) => (format!("Teach: stand on {from}"), Look::Plain),
            None => ("Open an option to teach it".to_owned(), Look::Disabled),
        };
        self.button(
            canvas,
            Rect { y: room.bottom() - BUTTON, h: BUTTON, ..room },
            &label,
            TeachAction::Begin.into(),
            look,
        );
    }

    fn draw_vitals(&mut self, canvas: &mut Canvas, room: Rect, view: &Observation, unit: &Unit) {
        let (colour, line) = (if unit.side() == Side::Squad { GOLD } else { MONSTER }, room.y + 13.0);
        let id = canvas.text_within(
            &unit.identity.label,
            vec2(room.right(), line),
            Anchor::Right,
            Face::Sans.at(14.0, MUTED),
            140.0,
        );
        canvas.text_within(
            &view.kind(unit).name,
            vec2(room.x, line),
            Anchor::Left,
            Face::Serif.at(26.0, colour),
            room.w - id - 8.0,
        );
        let row = |x: f32, width: f32| Rect::new(room.x + x, room.y + 34.0, width, 28.0);
        let body = (0.0, format!("{} HP", unit.body.hp), HURT, [Action::Hp(-1), Action::Hp(1)]);
        let mind = unit
            .mind
            .map(|mind| (132.0, format!("{} sanity", mind.sanity), SANITY, [Action::Sanity(-1), Action::Sanity(1)]));
        for ((x, text, colour, [less, more]), width) in [body].into_iter().chain(mind).zip([64.0, 90.0]) {
            self.button(canvas, row(x, 28.0), "−", less, Look::Plain);
            canvas.text_within(
                &text,
                row(x + 28.0, width).center(),
                Anchor::Centre,
                Face::SansBold.at(14.0, colour),
                width,
            );
            self.button(canvas, row(x + 28.0 + width, 28.0), "+", more, Look::Plain);
        }
        self.button(canvas, row(room.w - 78.0, 78.0), "Remove", Action::Remove, Look::Plain);
    }
}

/// The checker's own report, one character to a column so that its carets line up.
fn draw_fault(canvas: &mut Canvas, area: Rect, fault: &str) {
    const COLUMN: f32 = 9.0;
    let columns = ((area.w - 24.0) / COLUMN) as usize;
    let letters = |line: &str| printable(line).chars().collect::<Vec<_>>();
    let wrapped =
        fault.lines().map(letters).flat_map(|line| line.chunks(columns).map(<[char]>::to_vec).collect::<Vec<_>>());
    let lines: Vec<_> = wrapped.take(12).collect();
    let rect = Rect { h: 48.0 + 18.0 * lines.len() as f32, ..area };
    canvas.rect(inset(rect, 3.0), INK);
    canvas.panel(rect, Look::Hovered);
    canvas.text(
        "A file is broken, so the last good data is still in force.",
        rect.point() + vec2(12.0, 19.0),
        Anchor::Left,
        Face::SansBold.at(14.0, HURT),
    );
    for (row, line) in lines.iter().enumerate() {
        for (column, letter) in line.iter().enumerate() {
            let at = rect.point() + vec2(16.0 + COLUMN * column as f32, 44.0 + 18.0 * row as f32);
            canvas.text(letter.encode_utf8(&mut [0; 4]), at, Anchor::Centre, Face::Sans.at(14.0, TEXT));
        }
    }
}
