//! Which key does what in a battle. Escape, and the keys that move about a menu, are fixed.

use std::collections::BTreeMap;
use std::fmt;

use macroquad::input::KeyCode as K;
use serde::{Deserialize, Serialize};

use crate::ui::system::printed_on;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Binding {
    Up,
    Down,
    Left,
    Right,
    Act,
    NextTarget,
    Inspect,
    NextInvestigator,
    EndTurn,
    Undo,
    /// From 1.
    Ability(u8),
    Threats,
    Footing,
    Counsel,
    FollowTrail,
    TakeTurns,
    Map,
    Log,
    Help,
    Panels,
    PanUp,
    PanDown,
    PanLeft,
    PanRight,
    ZoomIn,
    ZoomOut,
    Fit,
    Again,
    TrailStages,
}

/// Each with what it does and its usual keys.
pub const BINDINGS: [(Binding, &str, &[K]); 38] = [
    (Binding::Up, "Cursor up", &[K::Up]),
    (Binding::Down, "Cursor down", &[K::Down]),
    (Binding::Left, "Cursor left", &[K::Left]),
    (Binding::Right, "Cursor right", &[K::Right]),
    (Binding::Act, "Act at the cursor, or skip", &[K::Space]),
    (Binding::NextTarget, "Next target", &[K::N]),
    (Binding::Inspect, "Pin a card", &[K::I]),
    (Binding::NextInvestigator, "Next investigator", &[K::Tab]),
    (Binding::EndTurn, "End the turn", &[K::Enter]),
    (Binding::Undo, "Undo", &[K::Z, K::Backspace]),
    (Binding::Ability(1), "Ability 1", &[K::Key1, K::Kp1]),
    (Binding::Ability(2), "Ability 2", &[K::Key2, K::Kp2]),
    (Binding::Ability(3), "Ability 3", &[K::Key3, K::Kp3]),
    (Binding::Ability(4), "Ability 4", &[K::Key4, K::Kp4]),
    (Binding::Ability(5), "Ability 5", &[K::Key5, K::Kp5]),
    (Binding::Ability(6), "Ability 6", &[K::Key6, K::Kp6]),
    (Binding::Ability(7), "Ability 7", &[K::Key7, K::Kp7]),
    (Binding::Ability(8), "Ability 8", &[K::Key8, K::Kp8]),
    (Binding::Ability(9), "Ability 9", &[K::Key9, K::Kp9]),
    (Binding::Ability(10), "Ability 10", &[K::Key0, K::Kp0]),
    (Binding::Threats, "Show every threat", &[K::T]),
    (Binding::Footing, "Show each cell's cost", &[K::G]),
    (Binding::Counsel, "Ask for counsel, or follow it", &[K::C]),
    (Binding::FollowTrail, "Follow the trail", &[K::F]),
    (Binding::TakeTurns, "Take turns in a hunt", &[K::E]),
    (Binding::Map, "The hunt's map", &[K::M]),
    (Binding::Log, "The whole log", &[K::L]),
    (Binding::Help, "Help", &[K::H, K::F1]),
    (Binding::Panels, "Move among the panels", &[K::P]),
    (Binding::PanUp, "Pan up", &[K::W]),
    (Binding::PanDown, "Pan down", &[K::S]),
    (Binding::PanLeft, "Pan left", &[K::A]),
    (Binding::PanRight, "Pan right", &[K::D]),
    (Binding::ZoomIn, "Zoom in", &[K::Equal, K::KpAdd]),
    (Binding::ZoomOut, "Zoom out", &[K::Minus, K::KpSubtract]),
    (Binding::Fit, "Fit the board", &[K::Home]),
    (Binding::Again, "Again, from the result", &[K::R]),
    (Binding::TrailStages, "How the trail was laid", &[K::F3]),
];

#[rustfmt::skip]
const BINDABLE: &[K] = &[
    K::A, K::B, K::C, K::D, K::E, K::F, K::G, K::H, K::I, K::J, K::K, K::L, K::M, K::N, K::O, K::P, K::Q, K::R, K::S,
    K::T, K::U, K::V, K::W, K::X, K::Y, K::Z, K::Key0, K::Key1, K::Key2, K::Key3, K::Key4, K::Key5, K::Key6, K::Key7,
    K::Key8, K::Key9, K::Kp0, K::Kp1, K::Kp2, K::Kp3, K::Kp4, K::Kp5, K::Kp6, K::Kp7, K::Kp8, K::Kp9, K::KpDecimal,
    K::KpDivide, K::KpMultiply, K::KpSubtract, K::KpAdd, K::F1, K::F2, K::F3, K::F4, K::F5, K::F6, K::F7, K::F8, K::F9,
    K::F10, K::F11, K::F12, K::Up, K::Down, K::Left, K::Right, K::Space, K::Enter, K::Tab, K::Backspace, K::Insert,
    K::Delete, K::Home, K::End, K::PageUp, K::PageDown, K::Apostrophe, K::Comma, K::Minus, K::Period, K::Slash,
    K::Semicolon, K::Equal, K::LeftBracket, K::RightBracket, K::Backslash, K::GraveAccent, K::World1, K::World2,
];

/// A key that can be bound. It is shown as what is printed on it, and saved by a name that no layout changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key(K);

impl Key {
    pub fn new(code: K) -> Option<Self> {
        BINDABLE.contains(&code).then_some(Self(code))
    }

    fn saved_name(self) -> String {
        match self.0 {
            K::Equal => "=".to_owned(),
            K::Minus => "-".to_owned(),
            code => format!("{code:?}").replace("Key", "").replace("Kp", "Pad "),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match printed_on(self.0) {
            // Keys are listed with commas between them.
            Some(',') => out.write_str("Comma"),
            Some('.') => out.write_str("Period"),
            Some(printed) => write!(out, "{printed}"),
            None => out.write_str(&self.saved_name()),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.saved_name()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let mut keys = BINDABLE.iter().map(|&code| Self(code));
        keys.find(|key| key.saved_name().eq_ignore_ascii_case(&name)).ok_or(format!("there is no key called {name:?}"))
    }
}

/// Only what the player has changed, so that a binding added later gets its usual key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keys(BTreeMap<Binding, Key>);

impl Keys {
    pub fn of(&self, binding: Binding) -> Vec<Key> {
        let usual = BINDINGS.iter().filter(|(it, ..)| *it == binding).flat_map(|(.., codes)| *codes);
        let free = usual.map(|&code| Key(code)).filter(|key| self.0.values().all(|taken| taken != key));
        self.0.get(&binding).map_or_else(|| free.collect(), |&key| vec![key])
    }

    /// The name of its first key.
    pub fn name(&self, binding: Binding) -> String {
        self.of(binding).first().map(Key::to_string).unwrap_or_default()
    }

    pub fn binding(&self, code: K) -> Option<Binding> {
        BINDINGS.iter().map(|&(binding, ..)| binding).find(|&binding| self.of(binding).contains(&Key(code)))
    }

    /// Whatever would be left with no key gets this binding's old one, and is returned.
    pub fn bind(&mut self, binding: Binding, key: Key) -> Option<Binding> {
        let old = self.of(binding).first().copied();
        let loser = self.binding(key.0).filter(|&other| other != binding && self.of(other) == [key]);
        self.0.retain(|_, taken| *taken != key);
        self.0.insert(binding, key);
        self.0.extend(loser.zip(old));
        loser
    }
}
