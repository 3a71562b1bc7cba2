//! What can be pressed, by mouse or by keyboard. A screen notes each thing as it draws it:
//!
//! - `frame`: [`Hotspots::clear`], then [`Hotspots::add`] for each button, then [`Hotspots::finish`].
//! - `handle`: [`Hotspots::handle`], and then its own keys for whatever that leaves alone.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Card, Row, bevelled, inset};
use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::{FOCUS, INK, TEXT};
use crate::ui::input::Input;

/// How far one press of an arrow moves a slider.
const SLIDER_STEP: f32 = 0.05;

/// What an input came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heard<A> {
    Pressed(A),
    /// A slider's new value, from 0 to 1.
    Slid(A, f32),
    /// It moved the focus, or fell on a panel or a dialog.
    Taken,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Button,
    /// Keeps Left, Right and Space for its text.
    Field,
    Slider(f32),
    Row,
    /// A row just outside its list, which only the keyboard can step to.
    Offstage,
}

struct Spot<A> {
    rect: Rect,
    /// `None` only swallows clicks.
    name: Option<Name<A>>,
    kind: Kind,
}

/// An action, and how many spots with the same one were drawn before it.
type Name<A> = (A, usize);

/// The last drawn is on top, and hides whatever lies under it.
pub struct Hotspots<A> {
    pub pointer: Vec2,
    /// The screen's, and then each open dialog's.
    layers: Vec<Vec<Spot<A>>>,
    /// One for each of the last frame's layers, so that closing a dialog goes back to what opened it.
    focus: Vec<Option<Name<A>>>,
    /// Whether the keyboard was used more lately than the mouse.
    by_keys: bool,
    tip: Option<(Rect, Card)>,
}

impl<A: Copy + PartialEq> Hotspots<A> {
    pub fn new() -> Self {
        Self { pointer: Vec2::NEG_ONE, layers: vec![Vec::new()], focus: vec![None], by_keys: false, tip: None }
    }

    pub fn clear(&mut self) {
        self.focus.resize(self.layers.len(), None);
        self.layers = vec![Vec::new()];
    }

    /// Says whether the pointer or the focus is on it.
    pub fn add(&mut self, rect: Rect, action: A) -> bool {
        self.add_kind(rect, action, Kind::Button)
    }

    /// Swallows clicks, and says whether the pointer is over it.
    pub fn block(&mut self, rect: Rect) -> bool {
        self.push(Spot { rect, name: None, kind: Kind::Button });
        self.is_on_top() && !self.by_keys && rect.contains(self.pointer)
    }

    /// Starts a dialog: nothing added so far can be pointed at, pressed or focused.
    pub fn trap(&mut self) {
        self.layers.push(Vec::new());
        self.tip = None;
    }

    /// Has [`Self::finish`] show a card beside `rect`.
    pub fn tip(&mut self, rect: Rect, card: Card) {
        self.tip = Some((rect, card));
    }

    pub fn has_tip(&self) -> bool {
        self.tip.is_some()
    }

    /// Draws the focus ring and the tooltip, over everything.
    pub fn finish(&mut self, canvas: &mut Canvas) {
        self.focus.resize(self.layers.len(), None);
        if let Some(spot) = self.focused_spot().filter(|_| self.by_keys) {
            let ring = bevelled(inset(spot.rect, -3.5), 9.0);
            canvas.outline(&ring, 5.5, INK);
            canvas.outline(&ring, 2.5, FOCUS);
        }
        if let Some((rect, card)) = self.tip.take().or_else(|| self.whole_text(canvas)) {
            let (size, is_low) = (card.size(canvas), rect.center().y > canvas.bounds().center().y);
            let top = if is_low { rect.y - size.y - 10.0 } else { rect.bottom() + 10.0 };
            card.draw(canvas, vec2(rect.center().x - size.x / 2.0, top));
        }
    }

    pub fn covers(&self, point: Vec2) -> bool {
        self.layers.len() > 1 || self.spot_at(point).is_some()
    }

    /// What has the keyboard.
    pub fn focused(&self) -> Option<A> {
        Some(self.focused_spot()?.name?.0)
    }

    /// What the focus is on, or else the pointer.
    pub fn pointed(&self) -> Option<A> {
        if self.by_keys { self.focused() } else { Some(self.spot_at(self.pointer)?.name?.0) }
    }

    pub fn focus_on(&mut self, action: A) {
        self.set_focus(Some((action, 0)));
        self.by_keys = true;
    }

    pub fn blur(&mut self) {
        self.set_focus(None);
    }

    /// Enter and Space are left to the screen while nothing has the focus, and Escape always is.
    pub fn handle(&mut self, input: &Input) -> Heard<A> {
        match *input {
            Input::Point(at) => {
                (self.pointer, self.by_keys) = (at, false);
                if self.focused_spot().is_some_and(|spot| spot.kind != Kind::Field) {
                    self.blur();
                }
                Heard::Nothing
            }
            Input::Click(at) => self.click(at),
            Input::Drag { from, by } => match self.spot_at(from) {
                Some(&Spot { rect, name: Some((action, _)), kind: Kind::Slider(_) }) => {
                    Heard::Slid(action, super::slider::value_at(rect, self.pointer.x + by.x))
                }
                _ => Heard::Nothing,
            },
            Input::Key { code, shift, repeat } => self.key(code, shift, repeat),
            _ => Heard::Nothing,
        }
    }

    pub(super) fn add_kind(&mut self, rect: Rect, action: A, kind: Kind) -> bool {
        let twins = self.spots().iter().filter(|spot| spot.name.is_some_and(|(other, _)| other == action)).count();
        let name = Some((action, twins));
        self.push(Spot { rect, name, kind });
        self.is_on_top() && if self.by_keys { self.focus_name() == name } else { rect.contains(self.pointer) }
    }

    /// Like [`Self::focused`], but it holds while the frame is still being drawn.
    pub(super) fn has_focus(&self, action: A) -> bool {
        self.is_on_top() && self.focus_name().is_some_and(|(focused, _)| focused == action)
    }

    /// A tooltip for a text under the pointer or the focus that was cut short.
    fn whole_text(&self, canvas: &Canvas) -> Option<(Rect, Card)> {
        let focus = self.focused_spot().map(|spot| spot.rect);
        let is_pointed = |text: Rect| {
            if self.by_keys { focus.is_some_and(|it| it.contains(text.center())) } else { text.contains(self.pointer) }
        };
        let texts: Vec<_> = canvas.cut_texts.iter().filter(|(rect, _)| is_pointed(*rect)).collect();
        let rect = texts.iter().map(|(rect, _)| *rect).reduce(Rect::combine_with)?;
        Some((rect, Card(texts.into_iter().map(|(_, text)| Row::Text(text.clone(), TEXT)).collect())))
    }

    fn click(&mut self, at: Vec2) -> Heard<A> {
        let spot = self.spot_at(at).map(|spot| (spot.rect, spot.name, spot.kind));
        self.by_keys = false;
        self.set_focus(spot.and_then(|(_, name, kind)| name.filter(|_| kind == Kind::Field)));
        match spot {
            Some((rect, Some((action, _)), Kind::Slider(_))) => {
                Heard::Slid(action, super::slider::value_at(rect, at.x))
            }
            Some((_, Some((action, _)), Kind::Button | Kind::Row)) => Heard::Pressed(action),
            _ if self.covers(at) => Heard::Taken,
            _ => Heard::Nothing,
        }
    }

    fn key(&mut self, code: KeyCode, shift: bool, repeat: bool) -> Heard<A> {
        let focused = self.focused_spot().and_then(|spot| Some((spot.name?.0, spot.kind)));
        let next = match (code, focused) {
            (KeyCode::Left | KeyCode::Right | KeyCode::Space, Some((_, Kind::Field))) => return Heard::Nothing,
            (KeyCode::Left | KeyCode::Right, Some((action, Kind::Slider(value)))) => {
                let step = if code == KeyCode::Left { -SLIDER_STEP } else { SLIDER_STEP };
                return Heard::Slid(action, (value + step).clamp(0.0, 1.0));
            }
            (KeyCode::Enter | KeyCode::Space, Some(_)) if repeat => return Heard::Taken,
            (KeyCode::Enter | KeyCode::Space, Some((action, _))) => return Heard::Pressed(action),
            (KeyCode::Tab, _) => self.in_order(shift),
            (KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right, None) => self.in_order(code == KeyCode::Up),
            (KeyCode::Up, _) => self.towards(Vec2::NEG_Y),
            (KeyCode::Down, _) => self.towards(Vec2::Y),
            (KeyCode::Left, _) => self.towards(Vec2::NEG_X),
            (KeyCode::Right, _) => self.towards(Vec2::X),
            _ => return Heard::Nothing,
        };
        self.set_focus(next.or(self.focus_name()));
        self.by_keys = true;
        Heard::Taken
    }

    /// The next in the order that they were drawn, round and round.
    fn in_order(&self, backwards: bool) -> Option<Name<A>> {
        let mut names: Vec<_> = self.reachable().filter_map(|spot| spot.name).collect();
        if backwards {
            names.reverse();
        }
        let now = names.iter().position(|&name| Some(name) == self.focus_name());
        names.get(now.map_or(0, |index| (index + 1) % names.len())).copied()
    }

    /// The nearest that lies that way, with those straight ahead much preferred.
    fn towards(&self, way: Vec2) -> Option<Name<A>> {
        let from = self.focused_spot()?.rect;
        let cost = |spot: &Spot<A>| {
            let offset = spot.rect.center() - from.center();
            let gap = offset.abs() - (spot.rect.size() + from.size()) / 2.0;
            let (ahead, aside) = (gap.dot(way.abs()), gap.dot(way.perp().abs()));
            let is_ahead = offset.dot(way) > 0.0 && ahead > -4.0 && (spot.kind != Kind::Offstage || way.x == 0.0);
            let stray = if aside < 0.0 { 0.0 } else { 60.0 + 3.0 * aside };
            is_ahead.then(|| ahead + stray + 0.01 * offset.dot(way.perp()).abs())
        };
        let costs = self.reachable().filter_map(|spot| Some((cost(spot)?, spot.name?)));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
    }

    fn reachable(&self) -> impl Iterator<Item = &Spot<A>> {
        let is_in_list = self.focused_spot().is_some_and(|spot| spot.kind == Kind::Row);
        self.spots().iter().filter(move |spot| is_in_list || spot.kind != Kind::Offstage)
    }

    fn spots(&self) -> &[Spot<A>] {
        self.layers.last().map_or(&[], Vec::as_slice)
    }

    fn push(&mut self, spot: Spot<A>) {
        if let Some(layer) = self.layers.last_mut() {
            layer.push(spot);
        }
    }

    fn spot_at(&self, point: Vec2) -> Option<&Spot<A>> {
        self.spots().iter().rev().find(|spot| spot.kind != Kind::Offstage && spot.rect.contains(point))
    }

    /// Whether no dialog lay over the layer being drawn, as of the last frame.
    fn is_on_top(&self) -> bool {
        self.layers.len() >= self.focus.len()
    }

    fn focus_name(&self) -> Option<Name<A>> {
        *self.focus.get(self.layers.len() - 1)?
    }

    fn focused_spot(&self) -> Option<&Spot<A>> {
        let name = self.focus_name()?;
        self.spots().iter().find(|spot| spot.name == Some(name))
    }

    fn set_focus(&mut self, name: Option<Name<A>>) {
        self.focus.resize(self.layers.len(), None);
        self.focus[self.layers.len() - 1] = name;
    }
}
