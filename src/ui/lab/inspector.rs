//! The selected unit's decision: its options in order, each of which opens into its terms.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Action;
use crate::ai::{Explanation, Score, Stand, TermValue};
use crate::content::{Ability, Id};
use crate::game::{Phrases, place_of};
use crate::grid::Cell;
use crate::rules::Deed;
use crate::ui::gfx::palette::{FRAME, GOLD, GOOD, HURT, INK, MUTED, PANEL_LIT, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Hotspots, Look, inset};

const LINE: f32 = 19.0;
const PLOT: f32 = 62.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    /// Every ability's options, over the map of whichever is best.
    #[default]
    All,
    /// By its place among the mode's abilities.
    Ability(usize),
    Standing,
}

pub struct Inspector {
    tab: Tab,
    open: Option<usize>,
    first: usize,
}

/// One thing that the unit could do, or one place where it could stand.
struct Row<'a> {
    place: Cell,
    from: Cell,
    deed: Option<Deed>,
    score: Score,
    total: Score,
    terms: &'a [TermValue],
}

/// Writes lines down a panel, until there is no room.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    room: Rect,
}

impl Default for Inspector {
    fn default() -> Self {
        Self::on(Tab::All)
    }
}

impl Inspector {
    pub fn on(tab: Tab) -> Self {
        Self { tab, open: Some(0), first: 0 }
    }

    pub fn toggle(&mut self, row: usize) {
        self.open = (self.open != Some(row)).then_some(row);
        self.first = self.first.max(row.saturating_sub(3));
    }

    pub fn scroll(&mut self, up: bool) {
        self.first = self.first.saturating_add_signed(if up { -2 } else { 2 });
    }

    /// Opens the best option that the map shows on this cell.
    pub fn open_at(&mut self, explanation: &Explanation, cell: Cell) {
        let ability = self.ability(explanation);
        let is_shown = |row: &Row| row.place == cell && row.deed.map(|deed| deed.ability) == ability;
        if let Some(row) = self.rows(explanation).iter().position(is_shown) {
            (self.open, self.first) = (Some(row), row.saturating_sub(1));
        }
    }

    /// Whose scores the map shows; `None` for standing.
    pub fn ability(&self, explanation: &Explanation) -> Option<Id<Ability>> {
        match self.tab {
            Tab::All => explanation.candidates.first().map(|best| best.deed.ability),
            Tab::Ability(index) => explanation.abilities.get(index).map(|(id, _)| *id),
            Tab::Standing => None,
        }
    }

    pub fn opened_cell(&self, explanation: &Explanation) -> Option<Cell> {
        self.rows(explanation).get(self.open?).map(|row| row.place)
    }

    fn rows<'a>(&self, explanation: &'a Explanation) -> Vec<Row<'a>> {
        let Some(ability) = self.ability(explanation) else {
            let row = |it: &'a Stand| Row {
                place: it.at,
                from: it.at,
                deed: None,
                score: it.score,
                total: it.total,
                terms: &it.terms,
            };
            return explanation.stands.iter().map(row).collect();
        };
        let shown = explanation.candidates.iter().filter(|it| self.tab == Tab::All || it.deed.ability == ability);
        shown
            .map(|it| Row {
                place: place_of(it.from, it.deed),
                from: it.from,
                deed: Some(it.deed),
                score: it.score,
                total: it.total,
                terms: &it.terms,
            })
            .collect()
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        hotspots: &mut Hotspots<Action>,
        room: Rect,
        at: Cell,
        (explanation, phrases): (&Explanation, &Phrases),
    ) {
        let mut pen = Pen { canvas, room };
        if !explanation.mode.is_empty() {
            pen.prose(&format!("Mode: {}", explanation.mode), SANITY);
        }
        pen.prose(&phrases.decision(at, explanation), GOLD);
        for visit in explanation.routine.iter().take(10) {
            let (word, colour) = if visit.succeeded { ("yes", GOOD) } else { ("no", HURT) };
            pen.pair(12.0 * visit.depth as f32, &visit.node, word, colour);
        }
        self.draw_tabs(&mut pen, hotspots, explanation, phrases);

        let only = self.ability(explanation).filter(|_| self.tab != Tab::All);
        if self.tab != Tab::Standing {
            for (id, refusal) in explanation.abilities.iter().filter(|(id, _)| only.is_none_or(|only| only == *id)) {
                if let Some(why) = refusal {
                    pen.prose(&format!("{}: {why}.", phrases.content.abilities.name(*id)), HURT);
                }
            }
            for (options, reason) in
                phrases.vetoes(explanation, only).into_iter().take(if only.is_some() { 5 } else { 2 })
            {
                pen.prose(&format!("Vetoed by {reason}: {options}."), HURT);
            }
        }
        let rows = self.rows(explanation);
        let heading = match rows.first().map(|row| row.deed) {
            None => "It has no option here.".to_owned(),
            Some(None) => format!("{} cells to go to, if it does not act", rows.len()),
            Some(_) => format!("{} options; moving alone totals {}", rows.len(), explanation.by_moving),
        };
        pen.pair(0.0, &heading, if rows.is_empty() { "" } else { "total" }, MUTED);
        self.first = self.first.min(rows.len().saturating_sub(1));
        for (index, row) in rows.iter().enumerate().skip(self.first) {
            let Some(rect) = pen.take(LINE + 3.0) else { break };
            let is_open = self.open == Some(index);
            if hotspots.add(rect, Action::Row(index)) || is_open {
                pen.canvas.rect(rect, PANEL_LIT);
            }
            let name = row.deed.map_or_else(|| format!("stand on {}", row.from), |deed| phrases.option(row.from, deed));
            let colour = if row.score > 0 || row.deed.is_none() { TEXT } else { MUTED };
            pen.write(
                inset(rect, 3.0),
                (&format!("{} {name}", if is_open { '▾' } else { '▸' }), colour),
                (&row.total.to_string(), colour),
            );
            if is_open {
                pen.terms(row);
            }
        }
    }

    fn draw_tabs(&self, pen: &mut Pen, hotspots: &mut Hotspots<Action>, explanation: &Explanation, phrases: &Phrases) {
        let abilities = explanation
            .abilities
            .iter()
            .enumerate()
            .map(|(index, (id, _))| (phrases.content.abilities.name(*id), Tab::Ability(index)));
        let (mut line, mut x) = (None::<Rect>, f32::MAX);
        for (name, tab) in [("all", Tab::All)].into_iter().chain(abilities).chain([("standing", Tab::Standing)]) {
            let width = (pen.canvas.measure(name, Face::Sans.at(14.0, TEXT)) + 22.0).min(pen.room.w);
            if x + width > pen.room.right() {
                (line, x) = (pen.take(33.0), pen.room.x);
            }
            let Some(line) = line else { return };
            let rect = Rect::new(x, line.y + 3.0, width, 27.0);
            let look = Look::of(self.tab == tab, hotspots.add(rect, Action::Tab(tab)));
            pen.canvas.panel(rect, look);
            pen.canvas.text_within(name, rect.center(), Anchor::Centre, Face::Sans.at(14.0, look.text()), width - 12.0);
            x += width + 6.0;
        }
    }
}

impl Pen<'_> {
    fn take(&mut self, height: f32) -> Option<Rect> {
        let rect = Rect { h: height, ..self.room };
        (self.room.y, self.room.h) = (self.room.y + height, self.room.h - height);
        (self.room.h >= 0.0).then_some(rect)
    }

    fn write(&mut self, rect: Rect, (label, colour): (&str, Color), (value, value_colour): (&str, Color)) {
        let used = self.canvas.text(
            value,
            vec2(rect.right(), rect.center().y),
            Anchor::Right,
            Face::SansBold.at(14.0, value_colour),
        );
        self.canvas.text_within(
            label,
            vec2(rect.x, rect.center().y),
            Anchor::Left,
            Face::Sans.at(14.0, colour),
            rect.w - used - 8.0,
        );
    }

    fn pair(&mut self, indent: f32, label: &str, value: &str, colour: Color) {
        if let Some(rect) = self.take(LINE) {
            self.write(Rect { x: rect.x + indent, w: rect.w - indent - 3.0, ..rect }, (label, MUTED), (value, colour));
        }
    }

    fn prose(&mut self, text: &str, colour: Color) {
        for line in self.canvas.wrap(text, Face::Sans.at(14.0, colour), self.room.w - 8.0, 3) {
            if let Some(rect) = self.take(LINE) {
                self.write(rect, (line, colour), ("", colour));
            }
        }
    }

    fn terms(&mut self, row: &Row) {
        let signed = |points: Score| (format!("{points:+}"), if points < 0 { HURT } else { GOOD });
        for term in row.terms {
            let label = if term.term.starts_with("Flat") {
                term.term.clone()
            } else {
                format!("{}, at {}", term.term, term.value)
            };
            let (points, colour) = signed(term.points);
            let lines = self.canvas.wrap(&label, Face::Sans.at(14.0, MUTED), self.room.w - 84.0, 3);
            for (index, line) in lines.into_iter().enumerate() {
                let (indent, points) = if index == 0 { (18.0, points.as_str()) } else { (30.0, "") };
                self.pair(indent, line, points, if term.points == 0 { MUTED } else { colour });
            }
            if let Some(rect) = (!term.curve.is_empty()).then(|| self.take(PLOT)).flatten() {
                plot(self.canvas, Rect::new(rect.x + 66.0, rect.y + 3.0, rect.w - 120.0, PLOT - 22.0), term);
            }
        }
        let (points, colour) = signed(row.total - row.score);
        self.pair(
            18.0,
            if row.deed.is_some() { "Where it can stand afterwards" } else { "Steps gained in its approach" },
            &points,
            colour,
        );
    }
}

/// A curve, with the fact's value marked on it.
fn plot(canvas: &mut Canvas, frame: Rect, term: &TermValue) {
    let mut points: Vec<_> = term.curve.iter().map(|&(x, y)| vec2(x as f32, y as f32)).collect();
    let (first, last, value) = (points[0], points[points.len() - 1], term.value as f32);
    points.insert(0, vec2(first.x.min(value), first.y));
    points.push(vec2(last.x.max(value), last.y));
    points.dedup();
    let (low, high) =
        points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)));
    let place = |point: Vec2| {
        let share = (point - low) / (high - low).max(Vec2::ONE);
        vec2(frame.x + share.x * frame.w, frame.bottom() - share.y * frame.h)
    };
    let piece = points.windows(2).find(|pair| value <= pair[1].x);
    let now = piece.map_or(last, |pair| pair[0].lerp(pair[1], (value - pair[0].x) / (pair[1].x - pair[0].x)));
    canvas.rect(inset(frame, -2.0), INK);
    canvas.line(&[place(vec2(now.x, low.y)), place(vec2(now.x, high.y))], 1.0, FRAME);
    canvas.line(&points.iter().map(|&point| place(point)).collect::<Vec<_>>(), 1.8, SANITY);
    canvas.disc(place(now), 4.0, GOLD, INK, 1.0);
    let style = Face::Sans.at(14.0, MUTED);
    for (number, at, anchor) in [
        (high.y, vec2(frame.x - 8.0, frame.y + 5.0), Anchor::Right),
        (low.y, vec2(frame.x - 8.0, frame.bottom() - 5.0), Anchor::Right),
        (low.x, vec2(frame.x, frame.bottom() + 11.0), Anchor::Left),
        (high.x, vec2(frame.right(), frame.bottom() + 11.0), Anchor::Right),
    ] {
        canvas.text(&number.to_string(), at, anchor, style);
    }
}
