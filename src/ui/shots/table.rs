//! Every screen that `ichor screens` draws. A new screen needs one entry: its name, how to open it, and what to press.

use macroquad::input::KeyCode::{
    Delete, Down, End, Enter, Escape, F3, Key1, Key3, L, Left, M, N, P, Right, S, Space, T, Tab, V,
};

use super::Step::{Press, Type, Wait};
use super::{Shot, Studio};
use crate::chronicle::{Chapter, Chronicle, Close, Premise};
use crate::content::{Difficulty, Side};
use crate::grid::Grid;
use crate::rules::{Observation, Track};
use crate::ui::battle::madness;
use crate::ui::help::HelpScreen;
use crate::ui::ladder::LadderScreen;
use crate::ui::screen::Next;
use crate::ui::settings::SettingsScreen;
use crate::ui::title::{Choices, TitleScreen};
use crate::ui::unsaved::UnsavedScreen;

#[rustfmt::skip]
pub const SHOTS: &[Shot] = &[
    Shot { name: "title", open: |studio| Ok(Box::new(title(studio))), script: &[] },
    Shot { name: "title-typed", open: |studio| Ok(Box::new(title(studio))), script: &[Type("Ктулху φθάνει à Innsmouth")] },
    Shot { name: "settings", open: |_| Ok(Box::new(SettingsScreen::new())), script: &[Press(Down), Press(Down)] },
    Shot { name: "help", open: |_| Ok(Box::new(HelpScreen::new())), script: &[] },
    Shot { name: "battle-opening", open: |studio| studio.battle("wharf", |_| true), script: &[] },
    Shot { name: "battle", open: |studio| studio.battle("wharf", is_joined), script: &[Press(N)] },
    Shot { name: "battle-crowd", open: |studio| studio.crowd(Grid::Hex), script: &[] },
    Shot { name: "battle-crowd-square", open: |studio| studio.crowd(Grid::Square), script: &[] },
    Shot { name: "battle-graves", open: |studio| studio.battle("burying_ground", is_joined), script: &[] },
    Shot { name: "battle-hazards", open: |studio| studio.battle("chapel", |view| view.hazards.len() > 2), script: &[] },
    Shot { name: "battle-blow", open: |studio| studio.crowd(Grid::Hex), script: &[Press(Enter), Press(Enter), Wait(1.0)] },
    Shot { name: "battle-move", open: |studio| studio.battle("chapel", is_joined), script: &[Press(Right), Press(Down)] },
    Shot { name: "battle-threats", open: |studio| studio.battle("chapel", is_joined), script: &[Press(T), Press(P)] },
    Shot { name: "battle-shot", open: |studio| studio.battle("wharf", is_joined), script: &[Press(N), Press(Space), Wait(0.15)] },
    Shot { name: "battle-frayed", open: |studio| studio.battle("wharf", |view| madness(view) > 0.6), script: &[] },
    Shot { name: "battle-end-turn", open: |studio| studio.battle("wharf", is_joined), script: &[Press(Enter)] },
    Shot { name: "battle-menu", open: |studio| studio.battle("wharf", is_joined), script: &[Press(Escape), Press(Tab)] },
    Shot { name: "battle-log", open: |studio| studio.battle("wharf", is_joined), script: &[Press(L)] },
    Shot { name: "battle-result", open: |studio| studio.battle("wharf", |_| false), script: &[] },
    Shot { name: "hunt", open: |studio| studio.battle("streets", is_under_way), script: &[Press(P)] },
    Shot { name: "hunt-fight", open: |studio| studio.battle("caves", is_joined), script: &[Press(N)] },
    Shot { name: "hunt-site", open: |studio| studio.battle("cellars", is_at_a_site), script: &[Press(N), Press(Space)] },
    Shot { name: "hunt-tidings", open: |studio| studio.battle("cellars", is_at_a_site), script: &[Press(N), Press(Space), Press(Key1)] },
    Shot { name: "hunt-stages", open: |studio| studio.battle("caves", |_| false), script: &[Press(F3)] },
    Shot { name: "tutorial", open: |studio| studio.battle("tutorial", |_| true), script: &[Press(Enter)] },
    Shot { name: "chronicle-prologue", open: |studio| studio.chronicle(|_, _| true), script: &[] },
    Shot { name: "chronicle-news", open: |studio| studio.chronicle(is_midway), script: &[] },
    Shot { name: "chronicle-level", open: |studio| studio.chronicle(|_, it| it.members.iter().any(|it| !it.choice.is_empty())), script: &[Press(Enter)] },
    Shot { name: "chronicle-map", open: |studio| studio.chronicle(is_midway), script: &[Press(Enter), Press(Key3)] },
    Shot { name: "chronicle-squad", open: |studio| studio.chronicle(is_midway), script: &[Press(Enter), Press(S)] },
    Shot { name: "chronicle-finale", open: |studio| studio.chronicle(|premise, it| premise.finale_stage(it.chapter).is_some()), script: &[Press(Enter), Press(Key1), Press(Key1), Press(Key1), Press(Key1)] },
    Shot { name: "chronicle-victory", open: |studio| studio.chronicle(|_, it| it.close() == Some(Close::Victory)), script: &[] },
    Shot { name: "chronicle-defeat", open: |studio| studio.chronicle(|_, it| it.close().is_some_and(|it| it != Close::Victory)), script: &[] },
    Shot { name: "bestiary", open: |studio| studio.bestiary("wharf"), script: &[Press(Down), Press(Down), Press(Down)] },
    Shot { name: "ladder", open: |_| Ok(Box::new(LadderScreen::new(None))), script: &[] },
    Shot { name: "library", open: Studio::library, script: &[] },
    Shot { name: "library-damaged", open: Studio::library, script: &[Press(Down), Press(Down), Press(Down), Press(Down)] },
    Shot { name: "library-delete", open: Studio::library, script: &[Press(Down), Press(Delete)] },
    Shot { name: "replay", open: |studio| studio.replay("wharf"), script: &[Press(End), Press(Left), Press(Left), Press(V)] },
    Shot { name: "replay-decision", open: |studio| studio.replay("wharf"), script: &[Press(End), Press(L)] },
    Shot { name: "replay-hunt", open: |studio| studio.replay("caves"), script: &[Press(End)] },
    Shot { name: "replay-town", open: |studio| studio.replay("chronicle"), script: &[Press(M), Press(M), Press(End)] },
    Shot { name: "replay-take-over", open: |studio| studio.replay("wharf"), script: &[Press(Right), Press(T)] },
    Shot { name: "lab", open: |studio| studio.lab("chapel"), script: &[Press(T), Press(N)] },
    Shot { name: "lab-stages", open: |studio| studio.lab("cannery"), script: &[Press(F3)] },
    Shot { name: "unsaved", open: |_| Ok(Box::new(UnsavedScreen::new("wharf-7.ichor: No space left on device", Next::Quit))), script: &[] },
];

fn title(studio: &Studio) -> TitleScreen {
    TitleScreen::new(
        studio.content.clone(),
        &Choices { seed: String::new(), grid: None, difficulty: Difficulty::Normal },
    )
}

/// A fresh turn, with a crowd in sight.
pub fn is_joined(view: &Observation) -> bool {
    let is_fresh = view.foes(Side::Monsters).all(|unit| unit.readiness.ap == view.full_ap(unit));
    let seen = view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen && !foe.readiness.unaware).count();
    is_fresh && view.turn.round.0 > 1 && !view.is_travelling() && seen >= if view.hunt.is_some() { 2 } else { 3 }
}

/// With no level to choose, so that the news gives way to the map.
fn is_midway(_: &Premise, chronicle: &Chronicle) -> bool {
    chronicle.chapter >= Chapter(3)
        && chronicle.close().is_none()
        && chronicle.members.iter().all(|it| it.choice.is_empty())
}

fn is_under_way(view: &Observation) -> bool {
    view.is_travelling() && view.hunt.as_ref().is_some_and(|hunt| hunt.passed > 15)
}

fn is_at_a_site(view: &Observation) -> bool {
    view.is_travelling() && view.finds().any(|find| view.can_visit(find.index).is_ok())
}
