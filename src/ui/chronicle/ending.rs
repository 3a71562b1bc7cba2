//! How it ended, what became of each investigator, and the score.

use macroquad::math::{Rect, vec2};

use super::dialogs::WIDTH;
use super::painter::PagePainter;
use super::{Action, Dialog};
use crate::chronicle::{Availability, ChronicleEnding, Outcome};
use crate::narration::ending::{self, epilogue, retelling, survivors};
use crate::ui::gfx::palette::{FRAME, GOLD, HURT, INK, LAMPLIGHT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint, ROOMY};
use crate::ui::widgets::{Card, Look, centred, columns, cut, inset};

const LEFT_WIDTH: f32 = 560.0;
const BUTTON: f32 = 44.0;
const SCORE_WIDTH: f32 = 330.0;
/// Where there is room to stand, in the picture of a victory.
const QUAY: Rect = Rect { x: 640.0, y: 600.0, w: 270.0, h: 0.0 };
const ROW: f32 = 22.0;

impl PagePainter<'_> {
    pub(super) fn draw_ending(&mut self, ending: ChronicleEnding, ladder: &str, record: &str) {
        let (won, (title, text)) =
            (ending == ChronicleEnding::Victory, ending::ending(self.setup, self.chronicle, ending));
        if won {
            self.canvas.stepped_backdrop("pictures/victory");
            self.draw_watchers();
        } else {
            self.draw_awakened();
        }
        let (right, bottom) = (LEFT_WIDTH + 160.0, self.bounds.h);
        let shade = [(0.0, 0.0, 0.9), (right, 0.0, 0.0), (right, bottom, 0.0), (0.0, bottom, 0.9)];
        self.canvas.shade(shade.into_iter().map(|(x, y, alpha)| (vec2(x, y), INK.with_alpha(alpha).into())));
        let room = inset(self.bounds, 24.0);
        let mut space = Rect { w: LEFT_WIDTH, ..room };
        let head = cut(&mut space, 56.0, 4.0);
        self.canvas.text(
            title,
            vec2(head.x, head.center().y),
            Anchor::Left,
            Face::Serif.at(56.0, if won { GOLD } else { HURT }),
        );
        let used = self.canvas.paragraph(&text, Rect { h: 92.0, ..space }, Face::Italic.at(20.0, TEXT), 23.0);
        cut(&mut space, used, 12.0);

        self.draw_fates(Rect { h: space.h - BUTTON - 10.0, ..space }, ending);
        let buttons = Rect { y: room.bottom() - BUTTON, h: BUTTON, ..room };
        let choices = [
            ("New chronicle", Action::NewChronicle),
            ("Same seed", Action::Again),
            ("The story", Action::Open(Dialog::Story)),
            ("Past runs", Action::PastRuns),
            ("Ladder", Action::Ladder),
            ("Share", Action::Share),
            ("Title screen", Action::Title),
        ];
        for (rect, (label, action)) in columns(buttons, choices.len()).zip(choices) {
            self.hotspots.button(self.canvas, rect, label, action);
        }
        self.canvas.modded_mark(&self.setup.content().sources.mods);
        self.draw_score(Rect { h: room.h - BUTTON - 10.0, ..room }, ladder);
        if !record.is_empty() {
            let note = Rect::new(room.right() - SCORE_WIDTH, room.y + 40.0, SCORE_WIDTH, 82.0);
            self.canvas.panel(note, Look::Chosen);
            self.canvas.paragraph(record, inset(note, 13.0), Face::Sans.at(14.0, GOLD), 18.0);
        }
    }

    fn draw_awakened(&mut self) {
        let Some(sleeper) = self.setup.sleeper(self.chronicle) else {
            return self.canvas.stepped_backdrop("pictures/awakening");
        };
        if let Some(picture) = &sleeper.picture {
            let name = self.canvas.picture_or(format!("pictures/{picture}"), "pictures/awakening");
            return self.canvas.stepped_backdrop(&name);
        }
        let cover = ROOMY * (self.bounds.size() / ROOMY).max_element();
        self.draw_town(centred(self.bounds.center(), cover));
        self.canvas.rect(self.bounds, INK.with_alpha(0.7));
        let height = 0.85 * self.bounds.h;
        self.draw_looming(sleeper, Rect::new(0.68 * self.bounds.w - 0.4 * height, 0.0, 0.8 * height, height));
    }

    /// The living come first, and only they are drawn.
    fn draw_fates(&mut self, mut space: Rect, ending: ChronicleEnding) {
        let (setup, chronicle) = (self.setup, self.chronicle);
        let mut fates: Vec<_> =
            chronicle.members.iter().filter_map(|it| Some((it, epilogue(setup, chronicle, it, ending)?))).collect();
        fates.sort_by_key(|(member, _)| !member.serves());
        let step = (space.h / fates.len() as f32).min(92.0);
        for (member, text) in fates {
            let row = cut(&mut space, step, 0.0);
            let figure = Rect { w: (step - 4.0) * 0.8, h: step - 4.0, ..row };
            match member.availability {
                Availability::Dead => self.canvas.icon("skull", figure.center(), 24.0, MUTED),
                Availability::Mad => self.canvas.icon("broken", figure.center(), 24.0, MUTED),
                Availability::Turned => self.canvas.icon("mark", figure.center(), 24.0, MUTED),
                _ => self.figure(setup.kind(member.recruit), figure, Paint::PLAIN),
            }
            let mut words = Rect { x: figure.right() + 10.0, w: row.w - figure.w - 10.0, ..row };
            let colour = if member.serves() { TEXT } else { MUTED };
            if member.name.is_some() {
                let name = cut(&mut words, 18.0, 0.0);
                let style = Face::SansBold.at(14.0, if member.serves() { GOLD } else { MUTED });
                self.canvas.text(&setup.label(member), vec2(name.x, name.center().y), Anchor::Left, style);
            }
            self.canvas.paragraph(&text, words, Face::Serif.at(17.0, colour), 17.0);
            self.explain(row, |_| Card::note(&setup.label(member), "", &text));
        }
    }

    pub(super) fn draw_story(&mut self) {
        let tell = |(chapter, text)| {
            let record =
                self.chronicle.past.iter().find(|it| it.chapter == chapter && it.outcome != Outcome::Neglected);
            let is_won = record.is_some_and(|it| it.outcome == Outcome::Closed);
            (
                if is_won { "star" } else { "skull" },
                format!("{}. {text}", self.setup.title(chapter)),
                if is_won { TEXT } else { HURT },
            )
        };
        let lines: Vec<_> = retelling(self.setup, self.chronicle).into_iter().map(tell).collect();
        let space = self.dialog_for(("How it went", TEXT), &lines, vec2(WIDTH + 240.0, 0.0));
        self.draw_lines(space, &lines);
        self.go_on(space, &survivors(self.setup, self.chronicle));
    }

    /// Only those who have come through stand on the picture's quay, against the sunrise.
    fn draw_watchers(&mut self) {
        let scale = (self.bounds.size() / ROOMY).max_element();
        let survivors: Vec<_> = self.chronicle.members.iter().filter(|member| member.serves()).collect();
        let step = (QUAY.w / survivors.len() as f32).min(60.0);
        for (index, member) in survivors.into_iter().enumerate() {
            let feet = vec2(QUAY.right() - step * (index as f32 + 0.5), QUAY.y + 4.0 * (index % 2) as f32);
            let (feet, size) = (self.bounds.center() + (feet - ROOMY / 2.0) * scale, vec2(96.0, 120.0) * scale);
            let frame = Rect::new(feet.x - size.x / 2.0, feet.y - 0.92 * size.y, size.x, size.y);
            self.canvas.glow(feet, vec2(34.0, 7.0) * scale, INK);
            self.figure(self.setup.kind(member.recruit), frame, Paint::from(LAMPLIGHT).dimmed(0.6));
        }
    }

    fn draw_score(&mut self, room: Rect, ladder: &str) {
        let height = 138.0 + ROW * self.chronicle.score.len() as f32;
        let panel = Rect::new(room.right() - SCORE_WIDTH, room.bottom() - height, SCORE_WIDTH, height);
        self.canvas.panel(panel, Look::Plain);
        let mut space = inset(panel, 16.0);
        for score_line in &self.chronicle.score {
            let (row, style) = (cut(&mut space, ROW, 0.0), Face::Sans.at(14.0, TEXT));
            let y = row.center().y;
            self.canvas.text(score_line.kind.name(), vec2(row.x, y), Anchor::Left, style);
            self.canvas.text(
                &score_line.count.to_string(),
                vec2(row.right() - 70.0, y),
                Anchor::Right,
                Face::Sans.at(14.0, MUTED),
            );
            self.canvas.text(&score_line.points.to_string(), vec2(row.right(), y), Anchor::Right, style);
        }
        let total = cut(&mut space, 48.0, 0.0);
        self.canvas.line(&[total.x, total.right()].map(|x| vec2(x, total.y + 5.0)), 1.0, FRAME);
        self.canvas.text("Score", vec2(total.x, total.y + 28.0), Anchor::Left, Face::Serif.at(26.0, TEXT));
        self.canvas.text(
            &self.chronicle.total_score().to_string(),
            vec2(total.right(), total.y + 28.0),
            Anchor::Right,
            Face::Serif.at(36.0, GOLD),
        );
        let tier = if self.setup.tier > 0 { format!(", tier {}", self.setup.tier) } else { String::new() };
        let about = format!("Seed {}, {:?}{tier}. {ladder}", self.setup.seed, self.setup.difficulty);
        self.canvas.paragraph(&about, space, Face::Sans.at(14.0, MUTED), 18.0);
    }
}
