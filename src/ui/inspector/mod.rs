//! A unit's decision, in the lab or a replay: its options in order, each of which opens into its terms.

mod heat;
mod pen;

use std::cmp::Reverse;

use macroquad::math::Rect;

pub use self::heat::Heat;
use self::pen::{LINE, Pen};
use crate::ai::{Explanation, Score, Stand, TermValue};
use crate::analysis::{Move, Phrases, place_of};
use crate::content::{Ability, Id, limits};
use crate::grid::Cell;
use crate::rules::AbilityUse;
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MUTED, PANEL_LIT, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Hotspots, Look, inset};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    /// Every ability's options, over the map of whichever is best.
    #[default]
    All,
    /// By its place among the mode's abilities.
    Ability(usize),
    Standing,
    /// Standing and the approach together.
    Moving,
}

/// What can be pressed in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Tab(Tab),
    /// Opens or shuts a row.
    Row(usize),
}

pub struct Inspector {
    tab: Tab,
    open: Option<usize>,
    first: usize,
    /// How many of the open row's terms have been scrolled past, and whether any more are below the panel.
    passed_terms: usize,
    overflows: bool,
}

/// One thing that the unit could do, or one place where it could stand.
struct Row<'a> {
    place: Cell,
    from: Cell,
    ability_use: Option<AbilityUse>,
    score: Score,
    total: Score,
    is_preferred: bool,
    terms: &'a [TermValue],
}

impl Default for Inspector {
    fn default() -> Self {
        Self::on(Tab::All)
    }
}

impl Inspector {
    fn on(tab: Tab) -> Self {
        Self { tab, open: Some(0), first: 0, passed_terms: 0, overflows: false }
    }

    pub fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Tab(tab) => *self = Self::on(tab),
            Choice::Row(row) => self.toggle(row),
        }
    }

    fn toggle(&mut self, row: usize) {
        self.open = (self.open != Some(row)).then_some(row);
        self.first = self.first.max(row.saturating_sub(3));
        self.passed_terms = 0;
    }

    pub fn scroll(&mut self, up: bool) {
        let is_in_terms = self.open == Some(self.first) && if up { self.passed_terms > 0 } else { self.overflows };
        let place = if is_in_terms { &mut self.passed_terms } else { &mut self.first };
        *place = place.saturating_add_signed(if up { -1 } else { 1 });
    }

    /// Opens the best option that the map shows on this cell.
    pub fn open_at(&mut self, explanation: &Explanation, cell: Cell) {
        let ability = self.ability(explanation);
        let is_shown =
            |row: &Row| row.place == cell && row.ability_use.map(|ability_use| ability_use.ability) == ability;
        if let Some(row) = self.rows(explanation).iter().position(is_shown) {
            (self.open, self.first, self.passed_terms) = (Some(row), row.saturating_sub(1), 0);
        }
    }

    /// Whose scores the map shows; `None` for standing.
    fn ability(&self, explanation: &Explanation) -> Option<Id<Ability>> {
        match self.tab {
            Tab::All => explanation.candidates.first().map(|best| best.ability_use.ability),
            Tab::Ability(index) => explanation.abilities.get(index).map(|(id, _)| *id),
            Tab::Standing | Tab::Moving => None,
        }
    }

    /// The option whose row is open.
    pub fn opened(&self, explanation: &Explanation) -> Option<Move> {
        self.rows(explanation).get(self.open?).map(|row| Move { from: row.from, ability_use: row.ability_use })
    }

    fn opened_cell(&self, explanation: &Explanation) -> Option<Cell> {
        self.rows(explanation).get(self.open?).map(|row| row.place)
    }

    fn rows<'a>(&self, explanation: &'a Explanation) -> Vec<Row<'a>> {
        let Some(ability) = self.ability(explanation) else {
            let row = |it: &'a Stand| Row {
                place: it.at,
                from: it.at,
                ability_use: None,
                is_preferred: true,
                score: it.score,
                total: if self.tab == Tab::Standing { it.score } else { it.total },
                terms: &it.terms,
            };
            let mut rows: Vec<_> = explanation.stands.iter().map(row).collect();
            rows.sort_by_key(|row| Reverse(row.total));
            return rows;
        };
        let shown =
            explanation.candidates.iter().filter(|it| self.tab == Tab::All || it.ability_use.ability == ability);
        shown
            .map(|it| Row {
                place: place_of(it.from, it.ability_use),
                from: it.from,
                ability_use: Some(it.ability_use),
                is_preferred: it.is_preferred,
                score: it.score,
                total: it.total,
                terms: &it.terms,
            })
            .collect()
    }

    pub fn draw<A: Copy + PartialEq + From<Choice>>(
        &mut self,
        canvas: &mut Canvas,
        hotspots: &mut Hotspots<A>,
        room: Rect,
        at: Cell,
        (explanation, phrases): (&Explanation, &Phrases),
    ) {
        let mut pen = Pen { canvas, room };
        if !explanation.mode.is_empty() {
            pen.prose(&format!("Mode: {}", explanation.mode), SANITY);
        }
        pen.prose(&phrases.decision(at, explanation), GOLD);
        if explanation.is_cut_short {
            pen.prose(
                &format!(
                    "Cut short: an action has over {} options, so only those from the nearest cells were weighed.",
                    limits::OPTIONS
                ),
                HURT,
            );
        }
        for visit in explanation.routine.iter().take(10) {
            let (word, colour) = if visit.succeeded { ("yes", GOOD) } else { ("no", HURT) };
            pen.pair(12.0 * visit.depth as f32, &visit.node, word, colour);
        }
        self.draw_tabs(&mut pen, hotspots, explanation, phrases);

        let only = self.ability(explanation).filter(|_| self.tab != Tab::All);
        if !matches!(self.tab, Tab::Standing | Tab::Moving) {
            for (id, refusal) in explanation.abilities.iter().filter(|(id, _)| only.is_none_or(|only| only == *id)) {
                if let Some(why) = refusal {
                    pen.prose(&format!("{}: {why}.", phrases.content.abilities.name(*id)), HURT);
                }
            }
            let unit = phrases.units.iter().find(|unit| unit.at == at).filter(|_| only.is_none());
            if let Some(names) = unit.map(|unit| phrases.unscored(unit, explanation)).filter(|it| !it.is_empty()) {
                pen.prose(&format!("This mode does not score {}.", names.join(", ")), MUTED);
            }
            for (options, reason) in
                phrases.vetoes(explanation, only).into_iter().take(if only.is_some() { 5 } else { 2 })
            {
                pen.prose(&format!("Vetoed by {reason}: {options}."), HURT);
            }
        }
        let rows = self.rows(explanation);
        let heading = match rows.first().map(|row| row.ability_use) {
            None => "It has no option here.".to_owned(),
            Some(None) if self.tab == Tab::Standing => "An action must total the best of these".to_owned(),
            Some(None) => format!("{} cells to go to, if it does not act", rows.len()),
            Some(_) => format!("{} options; the best standing is {}", rows.len(), explanation.by_moving),
        };
        pen.pair(0.0, &heading, if rows.is_empty() { "" } else { "total" }, MUTED);
        self.first = self.first.min(rows.len().saturating_sub(1));
        for (index, row) in rows.iter().enumerate().skip(self.first) {
            let Some(rect) = pen.take(LINE + 3.0) else { break };
            let is_open = self.open == Some(index);
            if hotspots.add(rect, Choice::Row(index).into()) || is_open {
                pen.canvas.rect(rect, PANEL_LIT);
            }
            let name = row
                .ability_use
                .map_or_else(|| format!("stand on {}", row.from), |ability_use| phrases.option(row.from, ability_use));
            let colour = if row.is_preferred && row.score > 0 || row.ability_use.is_none() { TEXT } else { MUTED };
            let total = if row.is_preferred { row.total.to_string() } else { format!("not preferred, {}", row.total) };
            pen.write(
                inset(rect, 3.0),
                (&format!("{} {name}", if is_open { '▾' } else { '▸' }), colour),
                (&total, colour),
            );
            if is_open {
                let remainder = match row.ability_use {
                    Some(_) => Some("Where it can stand afterwards"),
                    None => (self.tab != Tab::Standing).then_some("Steps gained in its approach"),
                };
                let terms = TermValue::opened(row.terms);
                pen.terms(
                    terms.get(self.passed_terms..).unwrap_or_default(),
                    remainder.zip(Some(row.total - row.score)),
                );
                self.overflows = pen.room.h < 0.0 && self.passed_terms < terms.len();
            }
        }
    }

    fn draw_tabs<A: Copy + PartialEq + From<Choice>>(
        &self,
        pen: &mut Pen,
        hotspots: &mut Hotspots<A>,
        explanation: &Explanation,
        phrases: &Phrases,
    ) {
        let abilities = explanation
            .abilities
            .iter()
            .enumerate()
            .map(|(index, (id, _))| (phrases.content.abilities.name(*id), Tab::Ability(index)));
        let (mut line, mut x) = (None::<Rect>, f32::MAX);
        for (name, tab) in [("all", Tab::All)]
            .into_iter()
            .chain(abilities)
            .chain([("standing", Tab::Standing), ("moving", Tab::Moving)])
        {
            let width = (pen.canvas.measure(name, Face::Sans.at(14.0, TEXT)) + 22.0).min(pen.room.w);
            if x + width > pen.room.right() {
                (line, x) = (pen.take(33.0), pen.room.x);
            }
            let Some(line) = line else { return };
            let rect = Rect::new(x, line.y + 3.0, width, 27.0);
            let look = Look::of(self.tab == tab, hotspots.add(rect, Choice::Tab(tab).into()));
            pen.canvas.panel(rect, look);
            pen.canvas.text_within(name, rect.center(), Anchor::Centre, Face::Sans.at(14.0, look.text()), width - 12.0);
            x += width + 6.0;
        }
    }
}
