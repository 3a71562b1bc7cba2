//! A dilemma, with all that each choice will do, and then what came of it.

use macroquad::math::{Rect, vec2};

use super::dialogs::{WIDTH, bottom};
use super::painter::PagePainter;
use super::{Action, cards};
use crate::chronicle::{News, Order};
use crate::narration::town;
use crate::ui::gfx::palette::{GOLD, LAMPLIGHT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::Choice;

impl PagePainter<'_> {
    pub(super) fn draw_dilemma(&mut self) {
        let Some(open) = self.chronicle.dilemma else { return };
        let (setup, chronicle, dilemma) = (self.setup, self.chronicle, &self.content.dilemmas[open.dilemma]);
        let named = |text: &str| town::naming(setup, chronicle, text, open.about);
        let whom = open.about.map_or("Everyone".to_owned(), |who| town::capitalised(&setup.called(chronicle, who)));
        let choices = dilemma.choices.iter().enumerate().map(|(place, choice)| Choice {
            label: named(&choice.label),
            terms: [
                town::consequences(self.content, &choice.results, &whom),
                town::would_go_over(setup, chronicle, Order::Decide(place)),
            ]
            .join(" ")
            .trim_end()
            .to_owned(),
            action: Action::Order(Order::Decide(place)),
            is_open: choice.price() <= chronicle.funds,
        });
        let choices: Vec<_> = choices.collect();
        let (picture, space) = self.hotspots.question(self.canvas, &dilemma.name, &named(&dilemma.text), &choices);
        self.canvas.glow(picture.center(), vec2(90.0, 90.0), LAMPLIGHT.with_alpha(0.16));
        match open.about.and_then(|who| chronicle.member(who)) {
            Some(member) => {
                self.figure(setup.kind(member.recruit), picture, Paint::PLAIN);
                self.explain(picture, |sheet| cards::member(sheet.session, member, sheet.gauges(member)));
            }
            None => self.canvas.icon(dilemma.icon.as_deref().unwrap_or("moon"), picture.center(), 84.0, TEXT),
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
        let (lines, name) = (self.news_lines(news), &self.content.dilemmas[open.dilemma].name);
        let space = self.dialog_for((name, GOLD), &lines, vec2(WIDTH - 200.0, 0.0));
        self.draw_lines(space, &lines);
        self.go_on(space, "");
    }
}
