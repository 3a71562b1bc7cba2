//! All that is written on the board at rest: pips, costs, intents, odds and badges.
//!
//! The most needed is placed first. One that finds no room gives way to a smaller form, and then to nothing, since the
//! portraits and the strip carry the same numbers. Only drawing them needs a window.

mod badges;
mod drawing;
mod marked_ground;
mod placer;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use macroquad::math::{Rect, Vec2, vec2};

use self::placer::Placer;
use super::figures::PlacedFigure;
use crate::analysis::{Fate, Hurt, Span};
use crate::grid::{Cell, Grid, Terrain};
use crate::rules::{Observation, Unit, UnitId};
use crate::ui::battle::layout::Layout;
use crate::ui::battle::play::{Footing, Order, Preview};
use crate::ui::battle::stage::Stance;
use crate::ui::battle::wording::{Detail, chips, cost_parts};
use crate::ui::gfx::Glyphs;
use crate::ui::gfx::palette::{FRAME, GOLD, GOOD, HURT, INK, MARKED, MONSTER, MUTED};
use crate::ui::widgets::{Gauge, Tag, TagPart, centred};

/// In cell widths. Any wider, and on hexes it would reach the heads of the two in front.
const WIDEST_GAUGE: f32 = 0.58;
/// On cells narrower than this, numbers are left to the panels.
const NARROWEST_FOR_NUMBERS: f32 = 50.0;
/// In cell widths. A wider plate would be taken for a neighbour's.
const WIDEST_PLATE: f32 = 1.15;
/// On narrower cells, two plates go one under the other.
const NARROWEST_FOR_TWO_ABREAST: f32 = 80.0;
/// A label is left out rather than laid across someone else. A number is held nearer, since it is easier to mistake.
const MOST_COST: f32 = 95.0;
const MOST_COST_OF_A_NUMBER: f32 = 70.0;

enum LabelKind {
    Gauges(Vec<Gauge>),
    Tag(Tag),
}

pub(super) struct Label {
    rect: Rect,
    kind: LabelKind,
    /// It moves with this unit's figure.
    owner: Option<UnitId>,
}

/// All that labels are made from.
#[derive(Clone, Copy)]
pub(super) struct LabelInputs<'a> {
    pub view: &'a Observation,
    pub preview: &'a Preview,
    pub layout: Layout,
    /// With the ghosts of those who would move, from the back of the board to the front.
    pub figures: &'a [PlacedFigure],
    /// The part of the canvas that no panel covers.
    pub clear: Rect,
}

/// Where a unit's labels gather.
#[derive(Clone, Copy)]
struct Post {
    owner: Option<UnitId>,
    feet: Vec2,
    /// Where the next one is wanted.
    next: Vec2,
}

struct Labeller<'a> {
    inputs: LabelInputs<'a>,
    glyphs: &'a Glyphs,
    placer: Placer,
    labels: Vec<Label>,
}

impl LabelInputs<'_> {
    pub fn labels(self, glyphs: &Glyphs) -> Vec<Label> {
        let bodies: Vec<_> = self.figures.iter().map(|it| (it.home_frame(&self.layout), it.silhouette)).collect();
        let mut labeller =
            Labeller { inputs: self, glyphs, placer: Placer::new(&bodies, self.clear), labels: Vec::new() };
        labeller.label_all();
        labeller.labels
    }
}

impl Labeller<'_> {
    fn label_all(&mut self) {
        let LabelInputs { view, preview, figures, .. } = self.inputs;
        let is_present = |figure: &&PlacedFigure| !figure.is_ghost && figure.actor.figure.stance != Stance::Remembered;
        let units = figures.iter().filter(is_present).filter_map(|it| Some((view.unit(it.actor.figure.unit)?, it)));
        let mut posts: Vec<_> = units.map(|(unit, figure)| (unit, self.add_gauges(unit, figure))).collect();
        self.add_order_notes();
        for (unit, post) in &mut posts {
            self.add_odds(unit, post);
        }
        // The player has asked for these, so they come before what the portraits and the strip also say.
        for (&cell, footing) in &preview.footings {
            self.add_footing(cell, footing);
        }
        for (unit, post) in &mut posts {
            self.add_cost(unit, post);
        }
        self.placer.set_most_cost(MOST_COST);
        for (unit, post) in &mut posts {
            if let Some(omen) = preview.on_board().omens.iter().find(|omen| omen.unit == unit.id) {
                let chips = chips(view, omen);
                self.add(post, self.at_this_zoom(chips));
            }
        }
        self.add_marks();
        for (unit, post) in &posts {
            self.add_badges(unit, post);
        }
    }

    /// Every unit has its pips, even if there is no good place for them.
    fn add_gauges(&mut self, unit: &Unit, figure: &PlacedFigure) -> Post {
        let (layout, Hurt { hp, sanity }) = (self.inputs.layout, self.losing(unit));
        let gauges: Vec<_> =
            Gauge::of_unit(unit).zip([hp, sanity]).map(|(it, losing)| Gauge { losing, ..it }).collect();
        let (feet, pitch) = (figure.home_feet(&layout), pip_height(layout.size) + 1.0);
        let longest = gauges.iter().map(|gauge| gauge.most).max().unwrap_or(1) as f32;
        let size =
            vec2((longest * pitch * 1.2).min(layout.size * WIDEST_GAUGE), gauges.len() as f32 * pitch - 1.0) + 2.0;
        // On squares a head is straight in front, so the pips end just short of it.
        let down =
            if layout.grid == Grid::Hex { layout.size * 0.09 + size.y / 2.0 } else { layout.size * 0.1 - size.y / 2.0 };
        let wanted = feet + Vec2::Y * down;
        let placed = self
            .placer
            .place(&[size, size * vec2(0.7, 1.0)], wanted, self.around(feet), Some(feet))
            .map(|(_, rect)| rect);
        let rect = placed.unwrap_or_else(|| {
            self.placer.take(centred(wanted, size));
            centred(wanted, size)
        });
        self.labels.push(Label { rect, kind: LabelKind::Gauges(gauges), owner: Some(unit.id) });
        Post { owner: Some(unit.id), feet, next: vec2(feet.x, rect.bottom() + 1.0 + Tag::HEIGHT / 2.0) }
    }

    /// What the turn takes from an investigator, or what the proposed order takes from a monster.
    fn losing(&self, unit: &Unit) -> Hurt {
        let preview = self.inputs.preview;
        if unit.is_investigator() {
            return preview.on_board().cost.of(unit.id).map(|loss| loss.hurt).unwrap_or_default();
        }
        let Some((_, forecast)) = preview.order().and_then(|order| order.ability_use.as_ref()) else {
            return Hurt::default();
        };
        let dodges = preview.dodges.iter().any(|dodge| dodge.unit == unit.id);
        let (least, most) = forecast.range(unit.id, |change| if dodges { change.hp_lost.0 } else { change.harm().0 });
        Hurt { hp: Span { least, most }, ..Hurt::default() }
    }

    fn add_odds(&mut self, unit: &Unit, post: &mut Post) {
        let preview = self.inputs.preview;
        let is_asked = preview.is_aiming || preview.under_pointer == Some(unit.id);
        if let Some(odds) = preview.odds.iter().find(|odds| odds.unit == unit.id && is_asked) {
            let chance = TagPart::Text(format!("{}%", odds.chance), GOLD);
            let harm = TagPart::Text(format!("−{}", odds.harm), if odds.harm.0 > 0 { HURT } else { MUTED });
            let tags = [vec![chance.clone(), TagPart::Space, harm], vec![chance]].map(|parts| Tag::new(parts, GOLD));
            self.add(post, tags);
        }
    }

    /// One who would move has their cost at their ghost.
    fn add_cost(&mut self, unit: &Unit, post: &mut Post) {
        let (preview, cost) = (self.inputs.preview, &self.inputs.preview.on_board().cost);
        let Some(loss) = cost.of(unit.id) else { return };
        let goal = preview.order().filter(|order| order.unit == unit.id && preview.is_board_after);
        let mut at_ghost = goal.map(Order::final_cell).filter(|&cell| cell != unit.at).map(|it| self.post_at(it));
        let post = at_ghost.as_mut().unwrap_or(post);
        let size = self.inputs.layout.size;
        let fate = loss.fates.first().into_iter().flat_map(|&(fate, odds)| fate.tags(odds, loss.is_guess));
        let fate: Vec<_> = fate.filter(|tag| tag.size(self.glyphs).x <= 1.1 * size).collect();
        // A grave word has already said that it is a guess.
        let mut is_guess = loss.is_guess && fate.is_empty();
        self.placer.set_most_cost(f32::MAX);
        self.add(post, self.at_this_zoom(fate));
        self.placer.set_most_cost(MOST_COST_OF_A_NUMBER);
        if size < NARROWEST_FOR_NUMBERS {
            return;
        }
        let before = preview.now.cost.of(unit.id).map_or(loss.hurt, |loss| loss.hurt);
        let is_narrow = |tag: &Tag| !tag.parts.is_empty() && tag.size(self.glyphs).x <= WIDEST_PLATE * size;
        let whole: Vec<_> = plates_for(loss.hurt, before, is_guess).into_iter().filter(is_narrow).collect();
        if self.add(post, whole) {
            return;
        }
        // HP and sanity each get a plate of their own, which is easier to find room for.
        let halves = |hurt: Hurt| [Hurt { sanity: Span::default(), ..hurt }, Hurt { hp: Span::default(), ..hurt }];
        let mut plates: Vec<_> = halves(loss.hurt).into_iter().zip(halves(before)).zip([-1.0, 1.0]).collect();
        plates.retain(|((hurt, before), _)| !hurt.is_nothing() || !before.is_nothing());
        let apart = if plates.len() > 1 && size >= NARROWEST_FOR_TWO_ABREAST { 0.5 } else { 0.0 };
        let first_label = self.labels.len();
        for ((hurt, before), side) in plates {
            let forms = plates_for(hurt, before, is_guess);
            let wanted = post.next + Vec2::X * side * apart * (forms[0].size(self.glyphs).x + 2.0);
            let room = self.around(post.feet).offset(Vec2::X * side * apart * 0.3 * size);
            self.add_within(room, wanted, Some(*post), forms.into_iter().filter(|tag| !tag.parts.is_empty()));
            is_guess = false;
        }
        // One small plate out of place, and tied to its owner, is better than no number at all.
        if self.labels.len() == first_label {
            self.placer.set_most_cost(f32::MAX);
            let [.., bare] = plates_for(loss.hurt, before, loss.is_guess);
            self.add(post, Some(bare).filter(|tag| !tag.parts.is_empty()));
        }
    }

    fn add_order_notes(&mut self) {
        let LabelInputs { view, preview, .. } = self.inputs;
        for dodge in &preview.dodges {
            let will = if dodge.is_certain { "Will" } else { "May" };
            let texts = [format!("{will} dodge here"), "Dodges".to_owned()];
            self.add(
                &mut self.post_at(dodge.to),
                texts.map(|text| Tag::new(vec![TagPart::Text(text, MONSTER)], MONSTER)),
            );
        }
        if let Some(order) = preview.order().filter(|order| !order.path.is_empty()) {
            let mut tag = Tag::new(vec![TagPart::Text(format!("{} AP", order.cost), GOLD)], GOLD);
            if !order.marks_at_end(view).is_empty() {
                tag.parts.push(TagPart::icon("hourglass", MARKED));
            }
            self.add(&mut self.post_at(order.end), [tag]);
        }
    }

    /// Each free cell under a delayed attack has its harm. Whoever stands on one has a badge.
    fn add_marks(&mut self) {
        let (view, layout) = (self.inputs.view, self.inputs.layout);
        let is_free = |cell: Cell| view.board.at(cell).is_walkable() && view.unit_at(cell).is_none();
        for (cell, (turns, amount)) in marked_ground::first_landings(view).into_iter().filter(|it| is_free(it.0)) {
            let mut parts = vec![TagPart::icon("hourglass", INK)];
            parts.extend((amount > 0).then(|| TagPart::Text(format!("−{amount}"), INK)));
            parts.extend((turns > 1).then(|| TagPart::Text(format!(" in {turns}"), INK)));
            let tags = vec![Tag::bright(parts.clone(), MARKED), Tag::bright(parts[..1].to_vec(), MARKED)];
            self.add_on(layout.centre(cell), self.at_this_zoom(tags));
        }
    }

    fn add_badges(&mut self, unit: &Unit, post: &Post) {
        let size = self.inputs.layout.size;
        let (wanted, corner) = (post.feet + vec2(0.38, -0.1) * size, post.feet - vec2(0.45, 0.85) * size);
        for (icon, colour) in badges::of(self.inputs.view, unit).into_iter().take(4) {
            let tag = Tag { is_round: true, ..Tag::new(vec![TagPart::Icon(icon, colour)], colour) };
            let room = Rect::new(corner.x, corner.y, 0.9 * size, 0.95 * size);
            self.add_within(room, wanted, Some(*post), [tag]);
        }
    }

    fn add_footing(&mut self, cell: Cell, footing: &Footing) {
        let LabelInputs { view, preview, layout, .. } = self.inputs;
        if preview.order().is_some_and(|order| order.end == cell) || view.board.at(cell) == Terrain::Uncharted {
            return;
        }
        let (arrow, border) = match footing.for_squad {
            Ordering::Less => (Some("▼"), GOOD),
            Ordering::Equal => (None, FRAME),
            Ordering::Greater => (Some("▲"), HURT),
        };
        let plate = |hurt: Hurt, is_last: bool, detail| {
            let mut parts = cost_parts(hurt, None, footing.is_guess && is_last, detail);
            if parts.is_empty() {
                parts.push(TagPart::Text(if footing.is_guess { "0?" } else { "0" }.to_owned(), MUTED));
            }
            parts.extend(arrow.filter(|_| is_last).map(|arrow| TagPart::Text(arrow.to_owned(), border)));
            Tag::new(parts, border)
        };
        // Nothing may be wider than the cell, or it would push out its neighbour's.
        let (Hurt { hp, sanity }, room) = (footing.hurt, layout.size - 3.0);
        let line = |hurt, is_last| {
            Tag::fitting([Detail::Short, Detail::Bare].map(|it| plate(hurt, is_last, it)), self.glyphs, room)
        };
        let whole =
            line(footing.hurt, true).filter(|tag| tag.size(self.glyphs).x <= room || hp.most.min(sanity.most) == 0);
        let halves = [(Hurt { hp, ..Hurt::default() }, false), (Hurt { sanity, ..Hurt::default() }, true)];
        let mut lines: Vec<_> = match whole {
            Some(whole) => vec![whole],
            // Three lines would run into the next cell's, so a grave word keeps only the number that leads to it.
            None if footing.fate.is_some() => {
                let is_of_mind = matches!(footing.fate, Some((Fate::Breaks | Fate::GoesMad, _)));
                Vec::from_iter(line(halves[usize::from(is_of_mind)].0, true))
            }
            None => halves.into_iter().filter_map(|(hurt, is_last)| line(hurt, is_last)).collect(),
        };
        if let Some(word) =
            footing.fate.and_then(|(fate, odds)| Tag::fitting(fate.tags(odds, footing.is_guess), self.glyphs, room))
        {
            lines.insert(0, word);
        }
        let first = -(lines.len() as f32 - 1.0) / 2.0;
        for (row, tag) in lines.into_iter().enumerate() {
            self.add_on(layout.centre(cell) + Vec2::Y * (first + row as f32) * (Tag::HEIGHT + 1.0), vec![tag]);
        }
    }

    /// Only the smallest form, once the view has drawn back.
    fn at_this_zoom(&self, mut tags: Vec<Tag>) -> Vec<Tag> {
        let kept = if self.inputs.layout.size < NARROWEST_FOR_NUMBERS { 1 } else { tags.len() };
        tags.split_off(tags.len().saturating_sub(kept))
    }

    fn post_at(&self, cell: Cell) -> Post {
        let feet = self.inputs.layout.feet(cell);
        Post { owner: None, feet, next: feet + Vec2::Y * (0.05 * self.inputs.layout.size + Tag::HEIGHT / 2.0) }
    }

    /// Where a label's centre may be, and still be read as that of whoever stands at `feet`.
    fn around(&self, feet: Vec2) -> Rect {
        let size = self.inputs.layout.size;
        Rect::new(feet.x - 0.24 * size, feet.y - 0.45 * size, 0.48 * size, 0.62 * size + 2.3 * Tag::HEIGHT)
    }

    /// Adds the first of `tags` that there is room for, and says whether there was one.
    fn add(&mut self, post: &mut Post, tags: impl IntoIterator<Item = Tag>) -> bool {
        let placed = self.add_within(self.around(post.feet), post.next, Some(*post), tags);
        if let Some(rect) = placed {
            post.next.y = post.next.y.max(rect.bottom() + 1.0 + Tag::HEIGHT / 2.0);
        }
        placed.is_some()
    }

    fn add_on(&mut self, centre: Vec2, tags: Vec<Tag>) {
        self.add_within(centred(centre, vec2(0.2, 0.35) * self.inputs.layout.size), centre, None, tags);
    }

    fn add_within(
        &mut self,
        room: Rect,
        wanted: Vec2,
        post: Option<Post>,
        tags: impl IntoIterator<Item = Tag>,
    ) -> Option<Rect> {
        let mut tags: Vec<_> = tags.into_iter().collect();
        let sizes: Vec<_> = tags.iter().map(|tag| tag.size(self.glyphs)).collect();
        let (form, rect) = self.placer.place(&sizes, wanted, room, post.map(|it| it.feet))?;
        self.labels.push(Label {
            rect,
            kind: LabelKind::Tag(tags.swap_remove(form)),
            owner: post.and_then(|it| it.owner),
        });
        Some(rect)
    }
}

/// From the fullest to the smallest.
fn plates_for(hurt: Hurt, before: Hurt, is_guess: bool) -> [Tag; 3] {
    let forms = [(Some(before), Detail::Short), (Some(before), Detail::Bare), (None, Detail::Bare)];
    forms.map(|(before, detail)| Tag::new(cost_parts(hurt, before, is_guess, detail), FRAME))
}

fn pip_height(cell: f32) -> f32 {
    (cell * 0.06).round().max(if cell < 40.0 { 2.0 } else { 4.0 })
}
