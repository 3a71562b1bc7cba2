//! The bestiary, which fills in as monsters are met.

mod known_monsters;

use std::sync::Arc;

pub use known_monsters::KnownMonsters;
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::battle::{ability_summary, innate, traits};
use super::gfx::palette::{GOOD, HURT, MONSTER, MUTED, TEXT};
use super::gfx::{Anchor, COMPACT, Canvas, Face, Paint};
use super::input::Input;
use super::screen::{Next, Screen, Shell};
use super::widgets::{Card, Heard, Hotspots, Look, Row, ScrollList};
use crate::content::{Archetype, Content, Id, Side};

/// For a monster that has not been met.
pub const SILHOUETTE: Paint = Paint { tint: Color::new(1.0, 1.0, 1.0, 0.22), flash: 1.0, ..Paint::PLAIN };
const UNMET: &str = "Not yet met";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Entry(usize),
    Close,
}

pub struct BestiaryScreen {
    content: Arc<Content>,
    known_monsters: KnownMonsters,
    /// Those that have been met come first.
    kinds: Vec<Id<Archetype>>,
    chosen: usize,
    list: ScrollList,
    hotspots: Hotspots<Action>,
}

pub fn monster_card(content: &Content, known_monsters: &KnownMonsters, id: Id<Archetype>) -> Card {
    let kind = &content.archetypes[id];
    let mut rows = vec![Row::Title(kind.name.clone(), MONSTER, format!("{} HP", kind.hp))];
    if known_monsters.knows(content, id) {
        rows.push(Row::Flavour(kind.text.clone()));
        rows.extend((!kind.counter.is_empty()).then(|| Row::Text(format!("Counter: {}", kind.counter), GOOD)));
    } else {
        rows.push(Row::Text(format!("{UNMET}. Its habit is still to be learnt."), MUTED));
    }
    Card(rows)
}

impl BestiaryScreen {
    pub fn new(content: Arc<Content>, known_monsters: KnownMonsters) -> Self {
        let monsters = content.archetypes.iter().filter(|(_, kind)| kind.side == Side::Monsters);
        let mut kinds: Vec<_> = monsters.map(|(id, _)| id).collect();
        kinds.sort_by_key(|&id| (!known_monsters.knows(&content, id), content.archetypes[id].hp));
        Self { content, known_monsters, kinds, chosen: 0, list: ScrollList::default(), hotspots: Hotspots::new() }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        for row in self.list.rows(canvas, &mut self.hotspots, area, (self.kinds.len(), 44.0), Action::Entry) {
            let (id, look) = (self.kinds[row.index], Look::of(row.index == self.chosen, row.is_pointed));
            let is_met = self.known_monsters.knows(&self.content, id);
            canvas.panel(row.rect, look);
            let figure = Rect::new(row.rect.x + 8.0, row.rect.y + 2.0, 32.0, 40.0);
            canvas.sprite(&canvas.figure(&self.content, id), figure, if is_met { Paint::PLAIN } else { SILHOUETTE });
            let (name, colour) =
                if is_met { (&*self.content.archetypes[id].name, look.text()) } else { (UNMET, MUTED) };
            let at = vec2(figure.right() + 10.0, row.rect.center().y);
            canvas.text_within(name, at, Anchor::Left, Face::Serif.at(20.0, colour), row.rect.w - 60.0);
        }
    }

    fn draw_entry(&self, canvas: &mut Canvas, id: Id<Archetype>, area: Rect) {
        let (content, kind, is_met) =
            (&*self.content, &self.content.archetypes[id], self.known_monsters.knows(&self.content, id));
        let figure = Rect::new(area.x, area.y + 20.0, 224.0, 280.0);
        canvas.glow(figure.center(), Vec2::splat(170.0), MONSTER.with_alpha(0.12));
        canvas.sprite(&canvas.figure(content, id), figure, if is_met { Paint::PLAIN } else { SILHOUETTE });
        let mut rest = Rect { x: figure.right() + 16.0, w: area.right() - figure.right() - 16.0, ..area };
        let mut write = |canvas: &mut Canvas, icon: Option<&str>, text: &str, face: Face, size: f32, colour| {
            if rest.h < size {
                return;
            }
            let indent = icon.map_or(0.0, |_| 28.0);
            if let Some(icon) = icon {
                canvas.icon(icon, rest.point() + vec2(10.0, 10.0), 20.0, colour);
            }
            let used = 7.0
                + canvas.paragraph(
                    text,
                    Rect { x: rest.x + indent, w: rest.w - indent, ..rest },
                    face.at(size, colour),
                    size + 4.0,
                );
            (rest.y, rest.h) = (rest.y + used, rest.h - used);
        };
        if !is_met {
            write(canvas, None, UNMET, Face::Serif, 34.0, MUTED);
            return write(canvas, None, "Its page is written when the squad first sees it.", Face::Italic, 20.0, MUTED);
        }
        write(canvas, None, &kind.name, Face::Serif, 34.0, MONSTER);
        write(
            canvas,
            Some("heart"),
            &format!("{} HP, {} AP, sight {}", kind.hp, kind.ap, kind.sight),
            Face::Sans,
            15.0,
            HURT,
        );
        write(canvas, None, &kind.text, Face::Italic, 20.0, TEXT);
        if !kind.counter.is_empty() {
            write(canvas, None, &format!("Counter: {}", kind.counter), Face::Sans, 15.0, GOOD);
        }
        for row in innate(content, kind) {
            if let Row::Noted(icon, text, colour) = row {
                write(canvas, Some(&icon), &text, Face::Sans, 14.0, colour);
            }
        }
        for own in &kind.abilities {
            let ability = &content.abilities[own.id];
            let text = format!("{}, {} AP. {}", ability.name, ability.ap, ability_summary(content, ability));
            write(canvas, Some(content.icon_of(own.id)), &text, Face::Sans, 14.0, TEXT);
        }
        for row in traits(kind) {
            if let Row::Noted(icon, text, _) = row {
                write(canvas, Some(&icon), &text, Face::Sans, 14.0, MUTED);
            }
        }
    }
}

impl Screen for BestiaryScreen {
    fn handle(&mut self, input: &Input, _: &mut Shell) -> Option<Next> {
        if self.list.handle(input, self.hotspots.pointer) {
            return None;
        }
        match (self.hotspots.handle(input), self.hotspots.focused()) {
            (Heard::Pressed(Action::Close), _) => return Some(Next::Back),
            (Heard::Pressed(Action::Entry(index)), _) | (_, Some(Action::Entry(index))) => self.chosen = index,
            _ => {}
        }
        input.is_back().then_some(Next::Back)
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        canvas.dim_backdrop();
        let body = canvas.sheet("Bestiary", TEXT, vec2(940.0, 640.0));
        let pages = Rect { h: body.h - 54.0, ..body };
        self.draw_list(canvas, Rect { w: 240.0, ..pages });
        if let Some(&id) = self.kinds.get(self.chosen) {
            self.draw_entry(canvas, id, Rect { x: pages.x + 250.0, w: pages.w - 250.0, ..pages });
        }
        let close = Rect::new(body.right() - 180.0, body.bottom() - 44.0, 180.0, 44.0);
        let met = self.kinds.iter().filter(|&&id| self.known_monsters.knows(&self.content, id)).count();
        canvas.text(
            &format!("{met} of {} met", self.kinds.len()),
            vec2(body.x, close.center().y),
            Anchor::Left,
            Face::Sans.at(15.0, MUTED),
        );
        self.hotspots.button(canvas, close, "Close", Action::Close);
        self.hotspots.finish(canvas);
        false
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
