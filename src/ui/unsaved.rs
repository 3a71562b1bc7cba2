//! The question that is asked before anything that could not be saved is left behind.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::gfx::palette::{HURT, MUTED, TEXT};
use super::gfx::{COMPACT, Canvas, Face};
use super::input::Input;
use super::screen::{Next, Screen, Shell};
use super::widgets::{Heard, Hotspots, columns};
use crate::content::printable;

const BUTTON: f32 = 46.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    GoBack,
    GiveUp,
    TryAgain,
}

pub struct UnsavedScreen {
    cause: String,
    /// Where the player was going.
    next: Option<Next>,
    is_given_up: bool,
    hotspots: Hotspots<Answer>,
}

impl UnsavedScreen {
    pub fn new(cause: &str, next: Next) -> Self {
        Self { cause: printable(cause), next: Some(next), is_given_up: false, hotspots: Hotspots::new() }
    }

    /// Whether the player has chosen to lose it.
    pub fn is_given_up(&self) -> bool {
        self.is_given_up
    }
}

impl Screen for UnsavedScreen {
    fn handle(&mut self, input: &Input, _: &mut Shell) -> Option<Next> {
        let answer = match (self.hotspots.handle(input), input) {
            (Heard::Pressed(answer), _) => answer,
            (Heard::Nothing, Input::Key { code: KeyCode::Enter, repeat: false, .. }) => Answer::TryAgain,
            _ if input.is_back() => Answer::GoBack,
            _ => return None,
        };
        self.is_given_up = answer == Answer::GiveUp;
        if answer == Answer::GoBack { Some(Next::Back) } else { self.next.take() }
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        canvas.dim_backdrop();
        let body = canvas.sheet("Not saved", HURT, vec2(680.0, 300.0));
        let advice = "What was last done is not on the disk. Make room there, or mend the fault below, and try again.";
        canvas.paragraph(advice, Rect { h: 44.0, ..body }, Face::Sans.at(15.0, TEXT), 20.0);
        canvas.paragraph(&self.cause, Rect { y: body.y + 54.0, h: 90.0, ..body }, Face::Sans.at(14.0, MUTED), 18.0);
        let answers =
            [("Go back", Answer::GoBack), ("Leave and lose it", Answer::GiveUp), ("Try again", Answer::TryAgain)];
        let row = Rect { y: body.bottom() - BUTTON, h: BUTTON, ..body };
        for (rect, (label, answer)) in columns(row, answers.len()).zip(answers) {
            if answer == Answer::TryAgain {
                canvas.main_button(rect, label, "Enter", self.hotspots.add(rect, answer));
            } else {
                self.hotspots.button(canvas, rect, label, answer);
            }
        }
        self.hotspots.finish(canvas);
        false
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
