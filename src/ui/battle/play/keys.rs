use macroquad::input::KeyCode;

use super::{Action, Dialog, Leave};

/// For the help screen.
pub const KEYS: [(&str, &str); 14] = [
    ("Click", "Select, move or attack"),
    ("Right click", "Cancel, or pin a card"),
    ("1 to 9", "Choose an ability"),
    ("Tab", "Next investigator"),
    ("Enter", "End the turn"),
    ("Z", "Undo"),
    ("T", "Show every threat"),
    ("L", "The whole log"),
    ("F, E", "Follow the trail; take turns"),
    ("M", "The hunt's map"),
    ("Space", "Skip an animation"),
    ("Drag, arrows", "Pan"),
    ("Wheel, + and −", "Zoom; Home fits the board"),
    ("Esc", "Back, or the menu"),
];

pub fn action_for(code: KeyCode, shift: bool) -> Option<Action> {
    use KeyCode::{Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9};
    let digits =
        [[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9], [Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9]];
    Some(match code {
        KeyCode::Enter => Action::Confirm,
        KeyCode::Escape => Action::Back,
        KeyCode::Tab if shift => Action::SelectPrevious,
        KeyCode::Tab => Action::SelectNext,
        KeyCode::Z | KeyCode::Backspace => Action::Undo,
        KeyCode::Space => Action::Skip,
        KeyCode::T => Action::ToggleThreats,
        KeyCode::F => Action::FollowTrail,
        KeyCode::E => Action::Engage,
        KeyCode::M => Action::ToggleMap,
        KeyCode::F3 => Action::Open(Dialog::TrailStages),
        KeyCode::L => Action::Open(Dialog::Log),
        KeyCode::H | KeyCode::F1 => Action::Open(Dialog::Help),
        KeyCode::R => Action::Leave(Leave::SameSeed),
        _ => Action::Slot(digits.iter().find_map(|row| row.iter().position(|&digit| digit == code))?),
    })
}
