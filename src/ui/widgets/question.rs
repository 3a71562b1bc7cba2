//! A dialog that tells a story beside a picture, over numbered choices. It is as large as its text needs.

use macroquad::math::{Rect, vec2};

use super::{Hotspots, Look, cut, grown, shares, sheet_room};
use crate::ui::gfx::palette::{GOLD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face, Style};

const WIDTH: f32 = 732.0;
const PICTURE_ROOM: f32 = 150.0;
const STORY: Style = Face::Italic.at(21.0, TEXT);
const STORY_LINE: f32 = 25.0;
const TERMS: Style = Face::Sans.at(14.0, TEXT);
const TERMS_LINE: f32 = 18.0;
/// Round a choice's terms: its number on the left, and its label above.
const LEFT: f32 = 38.0;
const RIGHT: f32 = 16.0;
const ABOVE: f32 = 36.0;
const BELOW: f32 = 8.0;
const GAP: f32 = 8.0;
const FOOT: f32 = 48.0;

pub struct Choice<A> {
    pub label: String,
    /// What it would do.
    pub terms: String,
    pub action: A,
    pub is_open: bool,
}

impl<A: Copy + PartialEq> Hotspots<A> {
    /// Gives the place of the picture, and the room for a row of buttons.
    pub fn question(&mut self, canvas: &mut Canvas, title: &str, story: &str, choices: &[Choice<A>]) -> (Rect, Rect) {
        let wanted = |canvas: &Canvas, width: f32| -> Vec<f32> {
            let head = canvas.paragraph_height(story, width - PICTURE_ROOM, STORY, STORY_LINE).max(140.0);
            let terms =
                choices.iter().map(|it| canvas.paragraph_height(&it.terms, width - LEFT - RIGHT, TERMS, TERMS_LINE));
            [head].into_iter().chain(terms.map(|terms| ABOVE + terms.max(2.0 * TERMS_LINE) + BELOW)).collect()
        };
        let fixed = GAP * (choices.len() + 1) as f32 + FOOT;
        let size = grown(WIDTH, sheet_room(canvas.bounds()), |width| fixed + wanted(canvas, width).iter().sum::<f32>());
        let mut space = self.dialog_around(canvas, title, GOLD, size);
        let heights = shares(&wanted(canvas, size.x), size.y - fixed);

        let head = cut(&mut space, heights[0], GAP);
        let width = size.x - PICTURE_ROOM;
        let height = canvas.paragraph_height(story, width, STORY, STORY_LINE).min(head.h);
        let middle = Rect::new(head.x + PICTURE_ROOM, head.center().y - height / 2.0, width, height);
        canvas.paragraph(story, middle, STORY, STORY_LINE);
        for (number, choice) in (1..).zip(choices) {
            self.choice(canvas, cut(&mut space, heights[number], GAP), number, choice);
        }
        let tall = (head.h + 10.0).min(150.0);
        (Rect::new(head.x + 6.0, head.y - 14.0, 0.8 * tall, tall), space)
    }

    fn choice(&mut self, canvas: &mut Canvas, rect: Rect, number: usize, choice: &Choice<A>) {
        let is_pointed = self.add(rect, choice.action);
        let (look, label, terms) =
            if choice.is_open { (Look::of(false, is_pointed), GOLD, TEXT) } else { (Look::Disabled, MUTED, HURT) };
        canvas.panel(rect, look);
        let room = Rect::new(rect.x + LEFT, rect.y + ABOVE, rect.w - LEFT - RIGHT, rect.h - ABOVE - BELOW);
        canvas.text(&number.to_string(), rect.point() + vec2(16.0, 22.0), Anchor::Left, Face::SansBold.at(14.0, MUTED));
        canvas.text_within(
            &choice.label,
            vec2(room.x, rect.y + 21.0),
            Anchor::Left,
            Face::Serif.at(22.0, label),
            room.w,
        );
        canvas.paragraph(&choice.terms, room, Style { colour: terms, ..TERMS }, TERMS_LINE);
    }
}
