//! The settings screen. A change takes hold at once.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::keys::{BINDINGS, Key};
use super::{Percent, SCALES, Settings, Speed};
use crate::ui::gfx::palette::{GOLD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, COMPACT, Canvas, Face};
use crate::ui::input::Input;
use crate::ui::screen::{Next, Screen, Shell};
use crate::ui::widgets::{Card, Heard, Hotspots, Look, ScrollList, columns};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Volume,
    Effects,
    Ambience,
    FullScreen(bool),
    Scale(Percent),
    Speed(Speed),
    ReduceMotion(bool),
    ReduceFlashing(bool),
    /// By its place in [`BINDINGS`].
    Rebind(usize),
    Reset,
    Back,
}

const SIZE: Vec2 = vec2(944.0, 584.0);
const LABEL: f32 = 132.0;
const KEYS_WIDTH: f32 = 352.0;
const ROW: f32 = 50.0;
const BUTTON: f32 = 44.0;

pub struct SettingsScreen {
    hotspots: Hotspots<Action>,
    list: ScrollList,
    /// The binding that waits for a key.
    rebinding: Option<usize>,
    remark: String,
}

impl SettingsScreen {
    pub fn new() -> Self {
        Self { hotspots: Hotspots::new(), list: ScrollList::default(), rebinding: None, remark: String::new() }
    }

    fn rebind(&mut self, index: usize, input: &Input, settings: &mut Settings) {
        match *input {
            Input::Key { code: KeyCode::Escape, .. } | Input::Click(_) | Input::RightClick(_) => self.remark.clear(),
            Input::Key { code, repeat: false, .. } => {
                let Some(key) = Key::new(code) else {
                    return "That key cannot be used. Try another.".clone_into(&mut self.remark);
                };
                let loser = settings.keys.bind(BINDINGS[index].0, key);
                let lost = BINDINGS.iter().find(|(binding, ..)| Some(*binding) == loser);
                self.remark = lost
                    .map(|&(binding, meaning, _)| format!("“{meaning}” is now {}.", settings.keys.name(binding)))
                    .unwrap_or_default();
            }
            _ => return,
        }
        self.rebinding = None;
    }

    fn draw_choices(&mut self, canvas: &mut Canvas, room: Rect, settings: &Settings) {
        let mut top = room.y - ROW;
        let mut row = |canvas: &mut Canvas, label: &str| {
            top += ROW;
            canvas.text(label, vec2(room.x, top + 20.0), Anchor::Left, Face::Serif.at(20.0, MUTED));
            Rect::new(room.x + LABEL, top, room.w - LABEL, 40.0)
        };
        let volumes = [
            ("Volume", settings.volume, Action::Volume),
            ("Effects", settings.effects, Action::Effects),
            ("Ambience", settings.ambience, Action::Ambience),
        ];
        for (label, volume, action) in volumes {
            let rect = row(canvas, label);
            self.hotspots.slider(canvas, rect, volume.share(), action);
        }
        let pair = |[off, on]: [&'static str; 2], action: fn(bool) -> Action, now: bool| {
            vec![(off, action(false), !now), (on, action(true), now)]
        };
        let names = SCALES.map(|scale| format!("{}%", scale.0));
        let scales = names.iter().zip(SCALES);
        let speeds =
            [("Slow", Speed::Slow), ("Normal", Speed::Normal), ("Fast", Speed::Fast), ("Instant", Speed::Instant)];
        let choices = [
            ("Display", pair(["Window", "Full screen"], Action::FullScreen, settings.full_screen), ""),
            (
                "Interface",
                scales.map(|(name, it)| (name.as_str(), Action::Scale(it), settings.interface_scale == it)).collect(),
                "The size of panels and text. They grow only as far as the window has room.",
            ),
            ("Animation", speeds.map(|(name, it)| (name, Action::Speed(it), settings.speed == it)).to_vec(), ""),
            (
                "Motion",
                pair(["Full", "Reduced"], Action::ReduceMotion, settings.reduce_motion),
                "Reduced, nothing shakes or flickers, and the camera cuts rather than glides.",
            ),
            (
                "Flashes",
                pair(["Full", "Reduced"], Action::ReduceFlashing, settings.reduce_flashing),
                "Reduced, shots and blows do not flash.",
            ),
        ];
        let pointed = |hotspots: &Hotspots<Action>, options: &[(&str, Action, bool)]| {
            options.iter().any(|&(_, action, _)| hotspots.pointed() == Some(action))
        };
        for (label, options, advice) in choices {
            let rect = row(canvas, label);
            self.hotspots.options(canvas, rect, &options);
            if !advice.is_empty() && pointed(&self.hotspots, &options) {
                self.hotspots.tip(rect, Card::note(label, "", advice));
            }
        }
    }

    fn draw_keys(&mut self, canvas: &mut Canvas, room: Rect, settings: &Settings) {
        for row in self.list.rows(canvas, &mut self.hotspots, room, (BINDINGS.len(), 32.0), Action::Rebind) {
            let ((binding, meaning, _), is_waiting) = (BINDINGS[row.index], self.rebinding == Some(row.index));
            let names: Vec<_> = settings.keys.of(binding).iter().map(Key::to_string).collect();
            let keys = if is_waiting { "Press a key".to_owned() } else { names.join(", ") };
            canvas.panel(row.rect, Look::of(is_waiting, row.is_pointed));
            let [left, right] = [row.rect.x + 12.0, row.rect.right() - 12.0].map(|x| vec2(x, row.rect.center().y));
            let used = canvas.text(&keys, right, Anchor::Right, Face::SansBold.at(14.0, GOLD));
            canvas.text_within(meaning, left, Anchor::Left, Face::Sans.at(14.0, TEXT), right.x - left.x - used - 8.0);
        }
    }
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        let settings = &mut shell.settings;
        if let Some(index) = self.rebinding {
            self.rebind(index, input, settings);
            return None;
        }
        if self.list.handle(input, self.hotspots.pointer) {
            return None;
        }
        let percent = |value: f32| Percent((value * 20.0).round() as u8 * 5);
        match self.hotspots.handle(input) {
            Heard::Slid(Action::Volume, value) => settings.volume = percent(value),
            Heard::Slid(Action::Effects, value) => settings.effects = percent(value),
            Heard::Slid(Action::Ambience, value) => settings.ambience = percent(value),
            Heard::Pressed(Action::FullScreen(is_on)) => settings.full_screen = is_on,
            Heard::Pressed(Action::Scale(scale)) => settings.interface_scale = scale,
            Heard::Pressed(Action::Speed(speed)) => settings.speed = speed,
            Heard::Pressed(Action::ReduceMotion(is_on)) => settings.reduce_motion = is_on,
            Heard::Pressed(Action::ReduceFlashing(is_on)) => settings.reduce_flashing = is_on,
            Heard::Pressed(Action::Rebind(index)) => {
                (self.rebinding, self.remark) = (Some(index), "Escape keeps the key as it is.".to_owned());
            }
            Heard::Pressed(Action::Reset) => (settings.keys, self.remark) = Default::default(),
            Heard::Pressed(Action::Back) => return Some(Next::Back),
            _ if input.is_back() => return Some(Next::Back),
            _ => {}
        }
        None
    }

    fn frame(&mut self, canvas: &mut Canvas, shell: &mut Shell, _: f32) -> bool {
        self.hotspots.clear();
        canvas.dim_backdrop();
        let body = canvas.sheet("Settings", TEXT, SIZE);
        let upper = Rect { h: body.h - BUTTON - 42.0, ..body };
        let (choices, keys) = (
            Rect { w: body.w - KEYS_WIDTH - 32.0, ..upper },
            Rect { x: body.right() - KEYS_WIDTH, w: KEYS_WIDTH, ..upper },
        );
        self.draw_choices(canvas, choices, &shell.settings);
        if let Some(why) = shell.speaker.why_silent() {
            let (at, style) = (vec2(choices.x, choices.bottom() + 14.0), Face::Sans.at(14.0, HURT));
            canvas.text_within(&format!("No sound: {why}."), at, Anchor::Left, style, choices.w);
        }
        let bottom = |rect: Rect| Rect { y: body.bottom() - BUTTON, h: BUTTON, ..rect };
        for rect in columns(bottom(choices), 2).take(1) {
            self.hotspots.button(canvas, rect, "Back", Action::Back);
        }
        self.draw_keys(canvas, keys, &shell.settings);
        let remark = vec2(keys.center().x, keys.bottom() + 14.0);
        canvas.text_within(&self.remark, remark, Anchor::Centre, Face::Sans.at(14.0, GOLD), keys.w);
        self.hotspots.button(canvas, bottom(keys), "Use the usual keys", Action::Reset);
        self.hotspots.finish(canvas);
        false
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
