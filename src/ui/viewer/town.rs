//! A chronicle between missions: who is left and how they fare, and what has been done so far tonight.

use macroquad::math::{Rect, vec2};

use super::ViewerScreen;
use crate::analysis::Span;
use crate::chronicle::{Availability, Chronicle, ChronicleEnding, ChronicleSetup, Member};
use crate::narration::Tone;
use crate::replay::{PortraitInfo, ReplayPart, TimedSentence};
use crate::ui::gfx::palette::{FRAME, GOLD, ICHOR, INK, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Card, Gauge, Look, Row, inset};

const ROLL_WIDTH: f32 = 290.0;
const WIDEST_PAGE: f32 = 640.0;
const LINE: f32 = 23.0;

impl ViewerScreen {
    pub(super) fn draw_town(&mut self, canvas: &mut Canvas) {
        let ReplayPart::Town(town_replay) = self.transport.part() else { return };
        let (now, middle) = (self.transport.place().1, self.places.middle);
        let (setup, chronicle) = (&town_replay.setup, town_replay.at(now));
        let picture = match chronicle.ending() {
            None => "pictures/parlour",
            Some(ChronicleEnding::Victory) => "pictures/victory",
            Some(_) => "pictures/awakening",
        };
        canvas.stepped_backdrop(picture);
        canvas.rect(canvas.bounds(), INK.with_alpha(0.2));

        let members: Vec<_> = chronicle.members.iter().filter(|it| it.availability != Availability::Stranger).collect();
        let step = ((middle.h - 76.0) / members.len().max(1) as f32).clamp(30.0, 58.0);
        let roll = Rect { w: ROLL_WIDTH, h: (76.0 + step * members.len() as f32).min(middle.h), ..middle };
        canvas.panel(roll, Look::Plain);
        draw_purse(canvas, setup, chronicle, Rect { h: 48.0, ..inset(roll, 14.0) });
        let rows =
            (0..).map(|row| Rect::new(roll.x + 14.0, roll.y + 68.0 + step * row as f32, roll.w - 28.0, step - 4.0));
        for (rect, member) in rows.take_while(|rect| rect.bottom() < roll.bottom()).zip(members) {
            draw_member(canvas, setup, chronicle, member, rect);
            if self.hotspots.block(rect) {
                self.hotspots.tip(rect, card(setup, member));
            }
        }

        let width = (middle.w - ROLL_WIDTH - 10.0).min(WIDEST_PAGE);
        let told = &town_replay.told()[..town_replay.told().partition_point(|(moment, _)| *moment <= now)];
        let page =
            draw_page(canvas, Rect { x: middle.right() - width, w: width, ..middle }, told, now, &mut self.scroll);
        self.hotspots.block(page);
    }
}

fn draw_purse(canvas: &mut Canvas, setup: &ChronicleSetup, chronicle: &Chronicle, rect: Rect) {
    let (limit, y) = (setup.rules().awakening.limit.0, rect.y + 9.0);
    canvas.text("The Awakening", vec2(rect.x, y), Anchor::Left, Face::Serif.at(19.0, TEXT));
    canvas.text(&format!("${}", chronicle.funds), vec2(rect.right(), y), Anchor::Right, Face::SansBold.at(16.0, GOLD));
    let gauge = Gauge { now: chronicle.awakening.0, most: limit, losing: Span::default(), colour: ICHOR, round: false };
    canvas.gauge(Rect::new(rect.x, y + 16.0, rect.w - 60.0, 12.0), gauge);
    let count = format!("{}/{limit}", chronicle.awakening);
    canvas.text(&count, vec2(rect.right(), y + 22.0), Anchor::Right, Face::Sans.at(14.0, TEXT));
    canvas.line(&[rect.x, rect.right()].map(|x| vec2(x, rect.bottom() - 1.0)), 1.0, FRAME);
}

fn draw_member(canvas: &mut Canvas, setup: &ChronicleSetup, chronicle: &Chronicle, member: &Member, rect: Rect) {
    let portrait_info = PortraitInfo::of(setup.content(), setup.kind(member.recruit), !member.serves());
    canvas.portrait_of(&portrait_info, Rect { w: rect.h * 0.8, ..rect });
    let (left, y) = (rect.x + rect.h * 0.8 + 9.0, rect.y + rect.h * 0.28);
    let note = match member.availability {
        Availability::Dead => "Dead".to_owned(),
        Availability::Mad => "Lost to madness".to_owned(),
        Availability::Turned => "Gone over".to_owned(),
        Availability::In => "In bed".to_owned(),
        _ => format!("Level {}", member.experience_level),
    };
    let used = canvas.text(&note, vec2(rect.right(), y), Anchor::Right, Face::Sans.at(14.0, MUTED));
    let style = Face::Serif.at(19.0, if member.serves() { TEXT } else { MUTED });
    canvas.text_within(&setup.label(member), vec2(left, y), Anchor::Left, style, rect.right() - left - used - 6.0);
    if member.serves() {
        let half = (rect.right() - left) / 2.0;
        for (gauge, x) in Gauge::of_member(setup, chronicle, member).into_iter().zip([left, left + half + 3.0]) {
            canvas.gauge(Rect::new(x, rect.y + rect.h * 0.7 - 3.0, half - 3.0, 9.0), gauge);
        }
    }
}

fn card(setup: &ChronicleSetup, member: &Member) -> Card {
    let title = Row::Title(setup.label(member), GOLD, format!("Level {}", member.experience_level));
    let held = [("star", &member.gifts[..]), ("relic", member.relic.as_slice()), ("scar", &member.scars)];
    let rows = held.into_iter().flat_map(|(icon, statuses)| {
        statuses.iter().map(move |&id| Row::Noted(icon.to_owned(), setup.content().statuses[id].name.clone(), TEXT))
    });
    Card([title].into_iter().chain(rows).collect())
}

/// Shows the end of what is told, `scroll` lines back, on a panel no taller than it needs. Gives the panel.
fn draw_page(canvas: &mut Canvas, room: Rect, told: &[TimedSentence], now: usize, scroll: &mut usize) -> Rect {
    let mut lines = Vec::new();
    for (moment, (tone, text)) in told.iter().filter_map(|(moment, sentence)| Some((*moment, sentence.first()?))) {
        let (style, height) = match tone {
            Tone::Heading => (Face::Serif.at(30.0, GOLD), 38.0),
            Tone::Mind => (Face::Italic.at(19.0, SANITY), LINE),
            _ if moment == 0 => (Face::Italic.at(19.0, TEXT), LINE),
            _ => (Face::Serif.at(19.0, if moment == now { GOLD } else { TEXT }), LINE),
        };
        lines.extend(canvas.wrap(text, style, room.w - 48.0, 40).into_iter().map(|line| (line, style, height)));
        if let Some((.., height)) = lines.last_mut() {
            *height += 5.0;
        }
    }
    let fitting = |lines: &mut dyn Iterator<Item = f32>| {
        let tops = lines.scan(0.0, |used, height| Some(std::mem::replace(used, *used + height) + height));
        tops.take_while(|&used| used <= room.h - 36.0).count()
    };
    let hidden = lines.len() - fitting(&mut lines.iter().rev().map(|line| line.2));
    *scroll = (*scroll).min(hidden);
    let rest = &lines[hidden - *scroll..];
    let shown = &rest[..fitting(&mut rest.iter().map(|line| line.2))];
    let page = Rect { h: 36.0 + shown.iter().map(|line| line.2).sum::<f32>(), ..room };
    canvas.panel(page, Look::Plain);
    let mut top = page.y + 20.0;
    for &(ref line, style, height) in shown {
        canvas.text(line, vec2(page.x + 24.0, top + style.size * 0.6), Anchor::Left, style);
        top += height;
    }
    for (is_more, sign, y) in [(hidden > *scroll, "▴", page.y + 16.0), (*scroll > 0, "▾", page.bottom() - 16.0)] {
        canvas.text(
            if is_more { sign } else { "" },
            vec2(page.right() - 16.0, y),
            Anchor::Centre,
            Face::Sans.at(16.0, MUTED),
        );
    }
    page
}
