//! The prologue, the morning's news, a level's upgrades, and the menu.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::painter::PagePainter;
use super::{Action, Dialog, cards};
use crate::chronicle::{Chapter, Member, News, Order, Outcome};
use crate::narration::town;
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, ICHOR, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Look, TextField, columns, cut, grown, inset, shares, sheet_room};

const BUTTON: f32 = 46.0;
/// The button under a dialog's lines, and the gap above it.
pub(super) const FOOT: f32 = BUTTON + 21.0;
const LINE: f32 = 19.0;
/// Room for the icon before a line.
const INDENT: f32 = 34.0;
/// Beside a level's upgrades.
const FIGURE_ROOM: f32 = 156.0;
/// Of the room under a wide dialog's title.
pub(super) const WIDTH: f32 = 812.0;

impl<'a> PagePainter<'a> {
    pub(super) fn draw_dialog(&mut self, new_name: &TextField) {
        match self.choices.dialog {
            Some(Dialog::Prologue | Dialog::News) if self.chronicle.chapter == Chapter(0) => self.draw_prologue(),
            Some(Dialog::Prologue | Dialog::News) => self.draw_news(),
            Some(Dialog::LevelUp(member)) => {
                self.chronicle.members.get(member).into_iter().for_each(|it| self.draw_level_up(it));
            }
            Some(Dialog::Lesson(place)) => self.draw_lesson(place),
            Some(Dialog::Dilemma) => self.draw_dilemma(),
            Some(Dialog::Outcome) => self.draw_outcome(),
            Some(Dialog::Sleeper) => self.draw_sleeper(),
            Some(Dialog::Story) => self.draw_story(),
            Some(Dialog::Rename) => self.draw_rename(new_name),
            Some(Dialog::Unready) => self.draw_worries(),
            Some(Dialog::Menu) => self.draw_menu(),
            None => {}
        }
    }

    fn draw_prologue(&mut self) {
        let (rules, sleeper) = (self.setup.rules(), self.setup.sleeper(self.chronicle));
        let mut space =
            self.hotspots.dialog(self.canvas, sleeper.map_or(&rules.name, |it| &it.name), TEXT, vec2(860.0, 584.0));
        let mut head = cut(&mut space, 116.0, 0.0);
        if let Some(sleeper) = sleeper {
            self.draw_looming(sleeper, Rect::new(head.x + 12.0, head.y - 10.0, 104.0, 130.0));
            (head.x, head.w) = (head.x + 144.0, head.w - 144.0);
        }
        self.canvas.paragraph(town::prologue(self.setup, self.chronicle), head, Face::Italic.at(20.0, TEXT), 23.0);
        let (row, count) = (cut(&mut space, 156.0, 8.0), self.chronicle.party().count());
        for (rect, member) in columns(row, count).zip(self.chronicle.party()) {
            let (kind, x) = (self.setup.kind(member.recruit), rect.center().x);
            self.figure(kind, Rect::new(x - 46.0, rect.y, 92.0, 115.0), Paint::PLAIN);
            self.canvas.text_within(
                &self.setup.label(member),
                vec2(x, rect.y + 124.0),
                Anchor::Centre,
                Face::Serif.at(20.0, TEXT),
                rect.w,
            );
            if let Some(quirk) = member.quirk {
                let text = format!(
                    "{}, {}",
                    self.setup.name(member.recruit),
                    self.content.statuses[quirk].name.to_lowercase()
                );
                self.canvas.text_within(
                    &text,
                    vec2(x, rect.y + 144.0),
                    Anchor::Centre,
                    Face::Sans.at(14.0, MUTED),
                    rect.w,
                );
                self.explain(rect, |sheet| cards::status(sheet.content, quirk));
            }
        }
        let mut lines = vec![
            (
                "map",
                format!(
                    "Each of {} nights, take one case. Those that you leave raise the Awakening, and send their monsters to the finale.",
                    rules.nights.len()
                ),
                TEXT,
            ),
            (
                "scar",
                format!(
                    "Wounds carry on, and coming home with {}% of one's HP or less leaves a scar. Death and madness are for good, so withdraw from a fight that is lost.",
                    rules.recovery.grave_percent
                ),
                TEXT,
            ),
        ];
        lines.extend(self.chronicle.portent.map(|id| {
            let portent = &self.content.portents[id];
            (self.content.portent_icon_of(id), format!("The portent is {}. {}", portent.name, portent.text), GOLD)
        }));
        if let Some(tier) = self.setup.tiers().last() {
            lines.push((
                "ladder",
                format!("Tier {}, with the rules of all below it. {}", self.setup.tier, tier.text),
                HURT,
            ));
        }
        self.draw_lines(space, &lines);
        self.go_on(space, &format!("Seed {}", self.setup.seed));
    }

    pub(super) fn news_lines(&self, all: &[News]) -> Vec<(&'a str, String, Color)> {
        let content = self.content;
        let line = |(news, text)| {
            let (icon, colour) = match news {
                News::Case { outcome: Outcome::Closed, .. } | News::Levelled(_) => ("star", GOOD),
                News::Case { outcome: Outcome::Failed, .. } | News::Died(_) => ("skull", HURT),
                News::Case { .. } => ("awakening", MUTED),
                News::Paid(_) => ("spoils", GOLD),
                News::Found(relic) => (content.status_icon_of(relic), GOLD),
                News::Maddened(_) => ("broken", HURT),
                News::Scarred { scar: status, .. } | News::RelicLost(status) => (content.status_icon_of(status), HURT),
                News::Stirred(_) | News::Sign(_) => ("awakening", ICHOR),
                News::Learnt(_) => ("book", GOLD),
                News::Bargained { gift, .. } => ("mark", if gift.is_some() { ICHOR } else { MUTED }),
                News::Turned(_) | News::GivenBack(_) => ("mark", HURT),
                News::Bonded { .. } => ("bond", GOOD),
                News::Mourned { .. } => ("bond", TEXT),
                News::Decided { .. } => ("log", TEXT),
            };
            (icon, text, colour)
        };
        town::headlines(self.setup, self.chronicle, all).into_iter().map(line).collect()
    }

    fn draw_rename(&mut self, field: &TextField) {
        let Some(member) = self.chronicle.members.get(self.choices.member) else { return };
        let mut space = self.hotspots.dialog(self.canvas, "Rename", TEXT, vec2(440.0, 206.0));
        field.draw(self.canvas, self.hotspots, cut(&mut space, 44.0, 0.0), &self.setup.label(member), Action::Rename);
        self.hotspots.answers(self.canvas, space, ("Go back", Action::Close), ("Rename", Action::Rename));
    }

    fn draw_news(&mut self) {
        let lines = self.news_lines(self.chronicle.split_news().0);
        let mut space = self.dialog_for((&self.setup.title(self.chronicle.chapter), TEXT), &lines, vec2(WIDTH, 36.0));
        let is_under_way = self.setup.finale_part(self.chronicle.chapter).is_some_and(|part| part > 0);
        let of_finale = if is_under_way { "There is no way back now." } else { "The last night has come." };
        let weather = self.setup.weather(self.chronicle).unwrap_or(of_finale);
        let top = cut(&mut space, 20.0, 14.0);
        self.canvas.text_within(weather, top.center(), Anchor::Centre, Face::Italic.at(20.0, TEXT), top.w);
        self.draw_lines(space, &lines);
        self.go_on(space, "");
    }

    fn draw_worries(&mut self) {
        let lines: Vec<_> =
            cards::worries(self.session, self.choices.open_case).into_iter().map(|it| ("threat", it, TEXT)).collect();
        let space = self.dialog_for(("Set out as you are?", TEXT), &lines, vec2(472.0, 0.0));
        self.draw_lines(space, &lines);
        self.hotspots.answers(self.canvas, space, ("Go back", Action::Close), ("Set out", Action::SetOut));
    }

    fn draw_level_up(&mut self, member: &Member) {
        let title = format!("{}: level {}", self.setup.label(member), member.experience_level + 1);
        let (count, style) = (member.choice.len(), Face::Sans.at(14.0, TEXT));
        let texts = member.choice.iter().map(|&upgrade| {
            let status = &self.content.statuses[upgrade];
            let details = cards::taught(self.content, status).map(|(_, text)| (text, MUTED));
            [(status.text.clone(), TEXT)].into_iter().chain(details).collect()
        });
        let texts: Vec<Vec<_>> = texts.collect();
        let size = grown(252.0 + 240.0 * count as f32, sheet_room(self.bounds), |width| {
            let column = (width - FIGURE_ROOM) / count as f32 - 40.0;
            let height = |(text, _): &(String, _)| self.canvas.paragraph_height(text, column, style, 18.0) + 6.0;
            182.0 + texts.iter().map(|texts| texts.iter().map(height).sum()).fold(164.0, f32::max)
        });
        let space = self.hotspots.dialog_around(self.canvas, &title, GOLD, size);
        self.figure(
            self.setup.kind(member.recruit),
            Rect::new(space.x - 10.0, space.y + 20.0, 160.0, 200.0),
            Paint::PLAIN,
        );
        let held: Vec<_> = member
            .gifts
            .iter()
            .chain(&member.relic)
            .map(|&it| (self.content.status_icon_of(it), cards::status(self.content, it), GOOD))
            .collect();
        let mut badges = Rect::new(space.x, space.y + 226.0, 144.0, 80.0);
        for row in held.chunks(4).take(3) {
            self.draw_badges(&mut badges, row.to_vec(), "");
        }
        let room = Rect { x: space.x + FIGURE_ROOM, w: space.w - FIGURE_ROOM, h: space.h - BUTTON - 12.0, ..space };
        for ((rect, &upgrade), key) in columns(room, member.choice.len()).zip(&member.choice).zip(1..) {
            let status = &self.content.statuses[upgrade];
            let is_pointed = self.hotspots.add(rect, Action::Order(Order::Upgrade { who: member.recruit, upgrade }));
            self.canvas.panel(rect, Look::of(is_pointed, false));
            let mut inside = inset(rect, 16.0);
            self.canvas.text(
                &format!("{key}"),
                inside.point() + vec2(0.0, 4.0),
                Anchor::Left,
                Face::SansBold.at(14.0, MUTED),
            );
            self.canvas.icon(self.content.status_icon_of(upgrade), cut(&mut inside, 56.0, 2.0).center(), 52.0, GOLD);
            let name = cut(&mut inside, 30.0, 4.0);
            self.canvas.text_within(&status.name, name.center(), Anchor::Centre, Face::Serif.at(26.0, TEXT), name.w);
            for (text, colour) in &texts[key - 1] {
                let used = if inside.h > LINE {
                    self.canvas.paragraph(text, inside, Face::Sans.at(14.0, *colour), 18.0)
                } else {
                    0.0
                };
                cut(&mut inside, used, 6.0);
            }
        }
        let later = Rect { x: room.center().x - 90.0, w: 180.0, ..bottom(space) };
        self.hotspots.button(self.canvas, later, "Decide later", Action::Close);
    }

    fn draw_menu(&mut self) {
        let mut choices = vec![
            ("Go on", Action::Close),
            ("Help", Action::Help),
            ("Settings", Action::Settings),
            ("Title screen", Action::Title),
            ("Quit", Action::Quit),
        ];
        if !self.setup.rules().lessons.is_empty() {
            choices.insert(2, ("How the town works", Action::Open(Dialog::Lesson(0))));
        }
        let size = vec2(400.0, 122.0 + (BUTTON + 8.0) * choices.len() as f32);
        let mut space = self.hotspots.dialog(self.canvas, &self.setup.rules().name, TEXT, size);
        let top = cut(&mut space, 14.0, 18.0);
        self.canvas.text(
            &format!("Seed {}", self.setup.seed),
            top.center(),
            Anchor::Centre,
            Face::Sans.at(15.0, MUTED),
        );
        for (label, action) in choices {
            self.hotspots.button(self.canvas, cut(&mut space, BUTTON, 8.0), label, action);
        }
    }

    /// A dialog as tall as `lines` and a button need. `head` is its usual width, and the height of what stands above them.
    pub(super) fn dialog_for(
        &mut self,
        (title, colour): (&str, Color),
        lines: &[(&str, String, Color)],
        head: Vec2,
    ) -> Rect {
        let room = grown(head.x, sheet_room(self.bounds), |width| head.y + self.height_of(lines, width) + FOOT);
        self.hotspots.dialog_around(self.canvas, title, colour, room)
    }

    pub(super) fn height_of(&self, lines: &[(&str, String, Color)], width: f32) -> f32 {
        self.heights_of(lines, width).iter().map(|height| height + 8.0).sum()
    }

    fn heights_of(&self, lines: &[(&str, String, Color)], width: f32) -> Vec<f32> {
        let height = |text: &str| self.canvas.paragraph_height(text, width - INDENT, Face::Sans.at(15.0, TEXT), LINE);
        lines.iter().map(|(_, text, _)| height(text)).collect()
    }

    /// If the window is too low for them they close up, and then the longest are cut short. They stop above the button.
    pub(super) fn draw_lines(&mut self, room: Rect, lines: &[(&str, String, Color)]) {
        let mut space = Rect { h: room.h - BUTTON - 6.0, ..room };
        let heights = shares(&self.heights_of(lines, space.w), space.h);
        let gap = ((space.h - heights.iter().sum::<f32>()) / lines.len() as f32).clamp(0.0, 8.0);
        for ((icon, text, colour), height) in lines.iter().zip(heights) {
            if space.h >= LINE {
                self.canvas.icon(icon, space.point() + vec2(11.0, LINE / 2.0), 21.0, *colour);
                let used = self.canvas.paragraph(
                    text,
                    Rect::new(space.x + INDENT, space.y, space.w - INDENT, height),
                    Face::Sans.at(15.0, *colour),
                    LINE,
                );
                cut(&mut space, used, gap);
            }
        }
    }

    pub(super) fn go_on(&mut self, room: Rect, note: &str) {
        let button = Rect { x: room.right() - 220.0, w: 220.0, ..bottom(room) };
        self.canvas.text(note, vec2(room.x, button.center().y), Anchor::Left, Face::Sans.at(15.0, MUTED));
        self.canvas.main_button(button, "Go on", "Enter", self.hotspots.add(button, Action::Close));
    }
}

pub(super) fn bottom(room: Rect) -> Rect {
    Rect { y: room.bottom() - BUTTON, h: BUTTON, ..room }
}
