//! A scene's lessons, shown one at a time beside the play that they are about.

use macroquad::math::{Rect, Vec2, vec2};

use super::board::Camera;
use super::hud::board_area;
use super::playback::Playback;
use crate::content::{Lesson, Round, Side, Sign};
use crate::grid::Terrain;
use crate::rules::{Observation, SiteState, Track, Unit};
use crate::ui::gfx::palette::{GOLD, INK, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face, ellipse};
use crate::ui::input::Input;
use crate::ui::widgets::{Heard, Hotspots, Look};
use crate::veil::VeiledRecording;

const WIDTH: f32 = 470.0;
const LINE: f32 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Next,
    SkipAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Unseen,
    ShownIn(Round),
    Done,
}

pub struct Tutor {
    progress: Vec<Progress>,
    shown: Option<usize>,
    hotspots: Hotspots<Action>,
}

impl Tutor {
    /// A game that is resumed from `past` has had the lessons that its steps went through.
    pub fn new(lessons: &[Lesson], past: Option<&VeiledRecording>) -> Self {
        let mut tutor =
            Self { progress: vec![Progress::Unseen; lessons.len()], shown: None, hotspots: Hotspots::new() };
        if let Some(past) = past.filter(|_| !lessons.is_empty()) {
            Playback::retrace(past, |playback| tutor.follow(&playback.view()));
        }
        tutor
    }

    /// Moves on to the first lesson that is due and not done. There is none outside the squad's turn.
    pub fn follow(&mut self, view: &Observation) {
        self.shown = None;
        if view.turn.ending.is_some() || view.turn.side == Side::Monsters {
            return;
        }
        for (index, (lesson, progress)) in view.mission.scene().lessons.iter().zip(&mut self.progress).enumerate() {
            let since = if let Progress::ShownIn(round) = *progress { round } else { view.turn.round };
            let holds = |sign| holds(sign, view, since);
            let is_due = self.shown.is_none() && lesson.when.iter().all(holds);
            match *progress {
                Progress::Done => {}
                Progress::Unseen if !is_due => {}
                _ if lesson.until.iter().any(holds) => *progress = Progress::Done,
                _ if is_due => (*progress, self.shown) = (Progress::ShownIn(since), Some(index)),
                _ => {}
            }
        }
    }

    /// Says whether the input was meant for it. Every lesson also ends by being done, so it needs no keys.
    pub fn handle(&mut self, input: &Input) -> bool {
        if !matches!(input, Input::Point(_) | Input::Click(_)) {
            return false;
        }
        match (self.hotspots.handle(input), self.shown) {
            (Heard::Pressed(Action::Next), Some(lesson)) => self.progress[lesson] = Progress::Done,
            (Heard::Pressed(Action::SkipAll), _) => self.progress.fill(Progress::Done),
            _ => {}
        }
        matches!(*input, Input::Click(at) if self.hotspots.covers(at))
    }

    pub fn hide(&mut self) {
        self.hotspots.clear();
    }

    pub fn draw(&mut self, canvas: &mut Canvas, view: &Observation, camera: &Camera) {
        self.hotspots.clear();
        let Some((index, lesson)) = self.shown.map(|index| (index, &view.mission.scene().lessons[index])) else {
            return;
        };
        if let Some(at) =
            lesson.at.filter(|&cell| view.board.at(cell) != Terrain::Uncharted).map(|cell| camera.layout.centre(cell))
        {
            let size = camera.layout.size;
            canvas.glow(at, Vec2::splat(size * 0.9), GOLD.with_alpha(0.4));
            canvas.outline(&ellipse(at, vec2(0.4, 0.33) * size), 3.0, GOLD);
            canvas.arrow(&[at - Vec2::Y * size * 1.5, at - Vec2::Y * size * 0.8], 4.0, GOLD, false);
        }
        let (area, style) = (board_area(canvas.bounds()), Face::Sans.at(15.0, TEXT));
        let lines = canvas.wrap(&lesson.text, style, WIDTH - 32.0, 8).len() as f32;
        let rect = Rect::new(area.x + 4.0, area.y + 2.0, WIDTH, 56.0 + LINE * lines);
        canvas.rect(rect, INK.with_alpha(0.8));
        canvas.panel(rect, Look::Chosen);
        self.hotspots.block(rect);
        let mut right = rect.right() - 12.0;
        for (label, action) in [("Skip all", Action::SkipAll), ("Next", Action::Next)] {
            let width = canvas.measure(label, Face::Sans.at(14.0, MUTED)) + 16.0;
            let button = Rect::new(right - width, rect.y + 10.0, width, 26.0);
            let colour = if self.hotspots.add(button, action) { TEXT } else { MUTED };
            canvas.text(label, button.center(), Anchor::Centre, Face::Sans.at(14.0, colour));
            right = button.x;
        }
        let title = format!("{} of {}: {}", index + 1, self.progress.len(), lesson.title);
        canvas.text_within(
            &title,
            rect.point() + vec2(16.0, 23.0),
            Anchor::Left,
            Face::Serif.at(23.0, GOLD),
            right - rect.x - 20.0,
        );
        canvas.paragraph(
            &lesson.text,
            Rect::new(rect.x + 16.0, rect.y + 42.0, WIDTH - 32.0, LINE * lines + 1.0),
            style,
            LINE,
        );
    }
}

fn holds(sign: &Sign, view: &Observation, since: Round) -> bool {
    let mut squad = view.foes(Side::Monsters);
    let mut seen = view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen);
    match sign {
        Sign::Travelling => view.is_travelling(),
        Sign::Fighting => !view.is_travelling(),
        Sign::NextRound => view.turn.round > since,
        Sign::Covered => {
            squad.any(|unit| view.board.grid().neighbours(unit.at).any(|it| view.board.at(it) == Terrain::Cover))
        }
        Sign::Fired => squad.any(|unit| unit.readiness.ammo < view.kind(unit).clip),
        Sign::Touched => squad.any(Unit::is_touched),
        Sign::Noticed => seen.any(|foe| !foe.readiness.unaware),
        Sign::Visited => view.hunt.as_ref().is_some_and(|hunt| hunt.sites.contains(&SiteState::Spent)),
        Sign::Watching => squad.any(|unit| unit.readiness.watch.is_some()),
        Sign::Down => view.units.iter().any(|unit| !unit.stands()),
        Sign::AllStand => view.units.iter().all(Unit::stands),
        Sign::Reached(cell) => squad.any(|unit| unit.at == *cell),
        Sign::Left(cell) => squad.all(|unit| unit.at != *cell),
        Sign::Gone(id) => view.units.iter().all(|unit| *unit.identity.label != **id),
        Sign::Sees(id) => seen.any(|foe| *foe.identity.label == **id),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{on_both, sketch};

    #[test]
    fn lessons_come_when_they_are_due_and_go_once_done() {
        on_both(|grid| {
            let mut s = sketch(grid, &["D...o....x"])
                .scene(
                    r#"lessons: [
                        (title: "", text: "", when: [Fired], until: [NextRound]),
                        (title: "", text: "", when: [Sees("x")], until: [Covered]),
                        (title: "", text: "", when: [Touched]),
                    ]"#,
                )
                .begin();
            let mut tutor = Tutor::new(&s.game.mission().scene().lessons, None);
            let mut shown = |s: &crate::testing::TestBattle| {
                tutor.follow(&s.view("D"));
                tutor.shown
            };
            assert_eq!(shown(&s), Some(1));
            s.go("D", (3, 0));
            assert_eq!(shown(&s), None);
            s.next_round();
            s.cast("D", "revolver", "x");
            s.go("D", (2, 0));
            assert_eq!(shown(&s), Some(0), "a round that began before it was shown does not end it");
            s.next_round();
            assert_eq!(shown(&s), None, "and leaving cover brings no lesson back");
        });
    }

    #[test]
    fn a_resumed_game_does_not_repeat_a_lesson_that_is_done() {
        on_both(|grid| {
            let lessons = r#"lessons: [(title: "", text: "", until: [Covered]), (title: "", text: "")]"#;
            let mut s = sketch(grid, &["D.o.......x"]).scene(lessons).record();
            s.go("D", (1, 0));
            s.go("D", (0, 0));
            let past = crate::journal::Recording::parse(&s.game.take_lines()).unwrap().into();
            let shown = [None, Some(&past)].map(|past| {
                let mut tutor = Tutor::new(&s.game.mission().scene().lessons, past);
                tutor.follow(&s.view("D"));
                tutor.shown
            });
            assert_eq!(shown, [Some(0), Some(1)]);
        });
    }
}
