//! A dilemma, with all that each choice will do, and then what came of it.

use macroquad::math::{Rect, vec2};

use super::dialogs::{WIDTH, bottom};
use super::painter::PagePainter;
use super::{Action, cards};
use crate::chronicle::{News, Order};
use crate::narration::town;
use crate::ui::gfx::palette::{GOLD, HURT, LAMPLIGHT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Look, cut};

const CHOICE: f32 = 80.0;

impl PagePainter<'_> {
    pub(super) fn draw_dilemma(&mut self) {
        let Some(open) = self.chronicle.dilemma else { return };
        let (setup, chronicle, dilemma) = (self.setup, self.chronicle, &self.content.dilemmas[open.dilemma]);
        let named = |text: &str| town::naming(setup, chronicle, text, open.about);
        let size = vec2(780.0, 292.0 + (CHOICE + 8.0) * dilemma.choices.len() as f32);
        let mut space = self.hotspots.dialog(self.canvas, &dilemma.name, GOLD, size);
        let head = cut(&mut space, 144.0, 4.0);
        let picture = Rect::new(head.x + 6.0, head.y - 14.0, 120.0, 150.0);
        self.canvas.glow(picture.center(), vec2(90.0, 90.0), LAMPLIGHT.with_alpha(0.16));
        match open.about.and_then(|who| chronicle.member(who)) {
            Some(member) => {
                self.figure(setup.kind(member.recruit), picture, Paint::PLAIN);
                self.explain(picture, |sheet| cards::member(sheet.session, member, sheet.gauges(member)));
            }
            None => self.canvas.icon(dilemma.icon.as_deref().unwrap_or("moon"), picture.center(), 84.0, TEXT),
        }
        let story = Rect { x: head.x + 146.0, w: head.w - 150.0, ..head };
        self.canvas.paragraph(&named(&dilemma.text), story, Face::Italic.at(21.0, TEXT), 25.0);

        let whom = open.about.map_or("Everyone".to_owned(), |who| town::capitalised(&setup.called(chronicle, who)));
        for (place, choice) in dilemma.choices.iter().enumerate() {
            let (rect, is_too_dear) = (cut(&mut space, CHOICE, 8.0), choice.price() > chronicle.funds);
            let is_pointed = self.hotspots.add(rect, Action::Order(Order::Decide(place)));
            self.canvas.panel(rect, if is_too_dear { Look::Disabled } else { Look::of(false, is_pointed) });
            let key = (place + 1).to_string();
            self.canvas.text(&key, rect.point() + vec2(16.0, 22.0), Anchor::Left, Face::SansBold.at(14.0, MUTED));
            let (at, style) =
                (rect.point() + vec2(38.0, 21.0), Face::Serif.at(22.0, if is_too_dear { MUTED } else { GOLD }));
            self.canvas.text_within(&named(&choice.label), at, Anchor::Left, style, rect.w - 54.0);
            let terms: Vec<_> = choice.results.iter().map(|it| town::consequence(self.content, it, &whom)).collect();
            let terms =
                if terms.is_empty() { "Nothing comes of it, for now.".to_owned() } else { naming_once(&terms, &whom) };
            let room = Rect::new(rect.x + 38.0, rect.y + 36.0, rect.w - 54.0, 36.0);
            self.canvas.paragraph(&terms, room, Face::Sans.at(14.0, if is_too_dear { HURT } else { TEXT }), 18.0);
        }
        let later = Rect { x: space.right() - 220.0, w: 220.0, ..bottom(space) };
        let standing = format!(
            "You have ${}. The Awakening is at {} of {}.",
            chronicle.funds,
            chronicle.awakening,
            setup.rules().awakening.limit
        );
        self.canvas.text(&standing, vec2(space.x, later.center().y), Anchor::Left, Face::Sans.at(15.0, MUTED));
        self.hotspots.button(self.canvas, later, "Decide later", Action::Close);
    }

    pub(super) fn draw_outcome(&mut self) {
        let news = self.chronicle.split_news().1;
        let Some(News::Decided { open, .. }) = news.first() else { return };
        let (lines, width) = (self.news_lines(news), WIDTH - 200.0);
        let size = vec2(width, self.height_of(&lines, width - 48.0) + 162.0);
        let space = self.hotspots.dialog(self.canvas, &self.content.dilemmas[open.dilemma].name, GOLD, size);
        self.draw_lines(space, &lines);
        self.go_on(space, "");
    }
}

/// Results that follow one another for the same person have the name before the first alone.
fn naming_once(terms: &[String], whom: &str) -> String {
    let (prefix, mut text, mut is_named) = (format!("{whom}: "), Vec::new(), false);
    for term in terms {
        let rest = term.strip_prefix(&prefix);
        text.push(rest.filter(|_| is_named).unwrap_or(term));
        is_named = rest.is_some();
    }
    text.join(" ")
}
