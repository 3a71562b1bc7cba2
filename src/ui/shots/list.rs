//! Every screen that `ichor screens` draws. A new screen needs one entry: its name, how to open it, and what to press.

use macroquad::input::KeyCode::{
    C, Delete, Down, End, Enter, Escape, F3, G, I, Insert, Key1, Key2, Key3, L, Left, M, N, P, R, Right, S, Space, T,
    Tab, Up, V,
};

use super::Step::{Press, Type, Wait};
use super::{Shot, ShotGames};
use crate::chronicle::{Chapter, Chronicle, ChronicleEnding, ChronicleSetup};
use crate::content::{Difficulty, Side};
use crate::grid::Grid;
use crate::rules::{Ending, Goal, Observation, PreyPhase, Track, Unit};
use crate::ui::battle::madness;
use crate::ui::help::HelpScreen;
use crate::ui::ladder::LadderScreen;
use crate::ui::mods::ModsScreen;
use crate::ui::screen::Next;
use crate::ui::settings::SettingsScreen;
use crate::ui::title::{Choices, TitleScreen};
use crate::ui::unsaved::UnsavedScreen;

#[rustfmt::skip]
pub const SHOTS: &[Shot] = &[
    Shot { name: "title", open: |games| Ok(Box::new(title(games))), script: &[] },
    Shot { name: "title-typed", open: |games| Ok(Box::new(title(games))), script: &[Type("Ктулху φθάνει à Innsmouth")] },
    Shot { name: "title-code", open: |games| Ok(Box::new(title(games))), script: &[Type("I"), Type("CHOR-WHARF-3NQK-8N34-B9Z"), Type("5")] },
    Shot { name: "settings", open: |_| Ok(Box::new(SettingsScreen::new())), script: &[Press(Down), Press(Down)] },
    Shot { name: "help", open: |_| Ok(Box::new(HelpScreen::new())), script: &[] },
    Shot { name: "battle-opening", open: |games| games.battle("wharf", |_| true), script: &[] },
    Shot { name: "battle", open: |games| games.battle("wharf", is_joined), script: &[Press(N)] },
    Shot { name: "battle-crowd", open: |games| games.crowd(Grid::Hex), script: &[] },
    Shot { name: "battle-crowd-square", open: |games| games.crowd(Grid::Square), script: &[] },
    Shot { name: "battle-aim", open: |games| games.crowd(Grid::Hex), script: &[Press(Key1), Press(N)] },
    Shot { name: "battle-footing", open: |games| games.battle("chapel", is_joined), script: &[Press(G)] },
    Shot { name: "battle-reason", open: |games| games.crowd(Grid::Hex), script: &[Press(N), Press(N), Press(I)] },
    Shot { name: "battle-counsel", open: |games| games.crowd(Grid::Hex), script: &[Press(C)] },
    Shot { name: "battle-counsel-question", open: ShotGames::first_mission, script: &[Press(C)] },
    Shot { name: "battle-graves", open: |games| games.battle("burying_ground", is_joined), script: &[] },
    Shot { name: "battle-hazards", open: |games| games.battle("chapel", |view| view.hazards.len() > 2), script: &[] },
    Shot { name: "battle-blow", open: |games| games.crowd(Grid::Hex), script: &[Press(Enter), Press(Enter), Wait(1.0)] },
    Shot { name: "battle-move", open: |games| games.battle("chapel", is_joined), script: &[Press(Right), Press(Down)] },
    Shot { name: "battle-threats", open: |games| games.battle("chapel", is_joined), script: &[Press(T), Press(P)] },
    Shot { name: "battle-shot", open: |games| games.battle("wharf", is_joined), script: &[Press(N), Press(Space), Wait(0.15)] },
    Shot { name: "battle-frayed", open: |games| games.battle("wharf", |view| madness(view) > 0.6), script: &[] },
    Shot { name: "battle-end-turn", open: |games| games.crowd(Grid::Hex), script: &[Press(Enter)] },
    Shot { name: "battle-menu", open: |games| games.battle("wharf", is_joined), script: &[Press(Escape), Press(Tab)] },
    Shot { name: "battle-log", open: |games| games.battle("wharf", is_joined), script: &[Press(L)] },
    Shot { name: "battle-result", open: |games| games.battle("wharf", |_| false), script: &[] },
    Shot { name: "share", open: |games| games.battle("wharf", |_| false), script: &[Press(Up), Press(Enter)] },
    Shot { name: "hunt", open: |games| games.battle("streets", is_under_way), script: &[Press(P)] },
    Shot { name: "hunt-counsel", open: |games| games.battle("streets", is_under_way), script: &[Press(C)] },
    Shot { name: "hunt-fight", open: |games| games.battle("caves", is_joined), script: &[Press(N)] },
    Shot { name: "hunt-site", open: |games| games.battle("cellars", is_at_a_site), script: &[Press(N), Press(Space)] },
    Shot { name: "hunt-tidings", open: |games| games.battle("cellars", is_at_a_site), script: &[Press(N), Press(Space), Press(Key1)] },
    Shot { name: "hunt-fork", open: |games| games.hunt(|view| view.open_fork().is_some()), script: &[] },
    Shot { name: "hunt-pack", open: |games| games.hunt(|view| view.leg(Goal::Round).is_ok()), script: &[] },
    Shot { name: "hunt-bolting", open: |games| games.hunt(is_bolting), script: &[] },
    Shot { name: "hunt-ending", open: |games| games.hunt(is_won_at_the_lair), script: &[] },
    Shot { name: "hunt-stages", open: |games| games.battle("caves", |_| false), script: &[Press(F3)] },
    Shot { name: "tutorial", open: |games| games.battle("tutorial", |_| true), script: &[Press(Enter)] },
    Shot { name: "chronicle-prologue", open: |games| games.chronicle(|_, _| true), script: &[] },
    Shot { name: "chronicle-news", open: |games| games.chronicle(is_midway), script: &[] },
    Shot { name: "chronicle-lesson", open: |games| games.chronicle(|_, _| true), script: &[Press(Enter), Press(Escape), Press(Down), Press(Down), Press(Down), Press(Enter), Press(Enter)] },
    Shot { name: "chronicle-dilemma", open: |games| games.chronicle(|_, it| it.dilemma.is_some_and(|it| it.about.is_some())), script: &[Press(Enter)] },
    Shot { name: "chronicle-level", open: |games| games.chronicle(|_, it| it.dilemma.is_none() && it.members.iter().any(|it| !it.choice.is_empty())), script: &[Press(Enter)] },
    Shot { name: "chronicle-bargain", open: ShotGames::bargain, script: &[] },
    Shot { name: "chronicle-map", open: |games| games.chronicle(is_midway), script: &[Press(Enter), Press(Escape), Press(Key3)] },
    Shot { name: "chronicle-squad", open: |games| games.chronicle(is_midway), script: &[Press(Enter), Press(Escape), Press(S)] },
    Shot { name: "chronicle-finale", open: |games| games.chronicle(|setup, it| setup.finale_part(it.chapter).is_some_and(|part| part > 0)), script: &[Press(Enter)] },
    Shot { name: "chronicle-story", open: |games| games.chronicle(is_won), script: &[] },
    Shot { name: "chronicle-victory", open: |games| games.chronicle(is_won), script: &[Press(Enter)] },
    Shot { name: "chronicle-defeat", open: |games| games.chronicle(|_, it| it.ending().is_some_and(|it| it != ChronicleEnding::Victory)), script: &[Press(Enter)] },
    Shot { name: "bestiary", open: |games| games.bestiary("wharf"), script: &[Press(Down), Press(Down), Press(Down)] },
    Shot { name: "ladder", open: |_| Ok(Box::new(LadderScreen::new(None))), script: &[] },
    Shot { name: "library", open: ShotGames::library, script: &[] },
    Shot { name: "library-damaged", open: ShotGames::library, script: &[Press(Down), Press(Down), Press(Down), Press(Down)] },
    Shot { name: "library-delete", open: ShotGames::library, script: &[Press(Down), Press(Delete)] },
    Shot { name: "library-add", open: ShotGames::library, script: &[Press(Insert), Type("from_a_friend.ichor"), Press(Enter)] },
    Shot { name: "replay", open: |games| games.replay("wharf"), script: &[Press(End), Press(Left), Press(Left), Press(V)] },
    Shot { name: "replay-decision", open: |games| games.replay("wharf"), script: &[Press(End), Press(L)] },
    Shot { name: "replay-hunt", open: |games| games.replay("caves"), script: &[Press(End)] },
    Shot { name: "replay-town", open: |games| games.replay("chronicle"), script: &[Press(M), Press(M), Press(End)] },
    Shot { name: "replay-take-over", open: |games| games.replay("wharf"), script: &[Press(Right), Press(T)] },
    Shot { name: "review", open: ShotGames::blunders, script: &[Press(R)] },
    Shot { name: "review-show-me", open: ShotGames::blunders, script: &[Press(R), Press(I)] },
    Shot { name: "lab", open: |games| games.lab("chapel"), script: &[Press(T), Press(N)] },
    Shot { name: "lab-weights", open: |games| games.lab("chapel"), script: &[Press(T), Press(N), Press(Key2)] },
    Shot { name: "lab-tune", open: |games| games.lab("chapel"), script: &[Press(N), Press(Key3)] },
    Shot { name: "mods", open: |_| Ok(Box::new(ModsScreen::new("mods".into(), &[]))), script: &[] },
    Shot { name: "lab-stages", open: |games| games.lab("cannery"), script: &[Press(F3)] },
    Shot { name: "unsaved", open: |_| Ok(Box::new(UnsavedScreen::new("wharf-7.ichor: No space left on device", Next::Quit))), script: &[] },
];

fn title(games: &ShotGames) -> TitleScreen {
    TitleScreen::new(
        games.content.clone(),
        &Choices { seed: String::new(), grid: None, difficulty: Difficulty::Normal },
    )
}

/// A fresh turn, with a crowd in sight.
pub fn is_joined(view: &Observation) -> bool {
    let is_fresh = view.foes(Side::Monsters).all(|unit| unit.readiness.ap == view.full_ap(unit));
    let seen = view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen && !foe.readiness.unaware).count();
    is_fresh && view.turn.round.0 > 1 && !view.is_travelling() && seen >= if view.hunt.is_some() { 2 } else { 3 }
}

/// With a dilemma to put off, so that the same keys always lead to the map.
fn is_midway(_: &ChronicleSetup, chronicle: &Chronicle) -> bool {
    chronicle.chapter >= Chapter(3) && chronicle.ending().is_none() && chronicle.dilemma.is_some()
}

fn is_won(_: &ChronicleSetup, chronicle: &Chronicle) -> bool {
    chronicle.ending() == Some(ChronicleEnding::Victory)
}

fn is_under_way(view: &Observation) -> bool {
    view.is_travelling() && view.hunt.as_ref().is_some_and(|hunt| hunt.passed > 15)
}

fn is_bolting(view: &Observation) -> bool {
    view.hunt.as_ref().is_some_and(|hunt| hunt.phase == Some(PreyPhase::Bolting)) && view.column().any(Unit::can_act)
}

fn is_won_at_the_lair(view: &Observation) -> bool {
    view.turn.ending == Some(Ending::Slain)
        && view.hunt.as_ref().is_some_and(|hunt| hunt.phase == Some(PreyPhase::AtLair))
}

fn is_at_a_site(view: &Observation) -> bool {
    view.is_travelling() && view.finds().any(|find| view.can_visit(find.index).is_ok())
}
