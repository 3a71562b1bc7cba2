//! The keyboard on X11. miniquad reports any key that a US keyboard lacks as `Unknown`, and types nothing for a dead
//! key. So the game hears each press a second time, with its scancode, and pairs the two.

use std::collections::VecDeque;
use std::rc::Rc;

use anyhow::{Context, ensure};
use macroquad::input::KeyCode;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _, GetMapReply, GetMapRequest, MapPart};
use x11rb::protocol::xproto::{self, ChangeWindowAttributesAux, ConnectionExt, EventMask, KeyPressEvent};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::accents::{Accent, Pending};
use crate::ui::system::Keyboard;
use crate::ui::system::keymap::Keymap;

/// X11's number for a key is its scancode and this.
const FIRST_KEY: u8 = 8;

pub struct Keys {
    server: Rc<RustConnection>,
    /// Those that miniquad has yet to report, each with the frames that it has waited.
    presses: VecDeque<(KeyPressEvent, u8)>,
    accent: Pending,
}

impl Keys {
    pub fn listen(server: Rc<RustConnection>, window: xproto::Window) -> anyhow::Result<Self> {
        ensure!(server.xkb_use_extension(1, 0)?.reply()?.supported, "the server has no XKB");
        let presses = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS);
        server.change_window_attributes(window, &presses)?.check()?;
        let keys = Self { server, presses: VecDeque::new(), accent: Pending::default() };
        keys.use_present_layout()?;
        Ok(keys)
    }

    fn use_present_layout(&self) -> anyhow::Result<()> {
        let state = self.server.xkb_get_state(xkb::ID::USE_CORE_KBD.into())?.reply()?;
        Symbols::ask(&self.server)?.keymap(state.group.into()).put_in_use();
        Ok(())
    }

    fn collect_presses(&mut self) {
        while let Ok(Some(event)) = self.server.poll_for_event() {
            if let Event::KeyPress(press) = event {
                self.presses.push_back((press, 0));
            }
        }
    }

    fn next_press(&mut self, reported: KeyCode) -> anyhow::Result<(KeyCode, Option<char>)> {
        // The answer comes after every press that miniquad can have heard.
        let symbols = Symbols::ask(&self.server)?;
        self.collect_presses();
        let (press, _) = self.presses.pop_front().context("it came before the game listened")?;
        let state = u16::from(press.state);
        let (group, modifiers) = ((state >> 13 & 3) as u8, state & 0xff);
        let keymap = symbols.keymap(group);
        let code = keymap.code_at(press.detail.saturating_sub(FIRST_KEY)).unwrap_or(reported);
        keymap.put_in_use();
        let accent = symbols.at(press.detail, group, modifiers).and_then(Accent::of);
        Ok((code, accent.and_then(|accent| self.accent.add(accent))))
    }
}

impl Keyboard for Keys {
    fn press(&mut self, reported: KeyCode) -> (KeyCode, Option<char>) {
        self.next_press(reported).unwrap_or((reported, None))
    }

    fn text(&mut self, reported: char) -> String {
        self.accent.put_on(reported)
    }

    fn clicked(&mut self) {
        self.accent = Pending::default();
        // If the server has gone, so has the window.
        let _ = self.use_present_layout();
    }

    /// miniquad drops events while it waits for a large selection. Such a press must not pair with the next.
    fn end_frame(&mut self) {
        self.collect_presses();
        self.presses.retain_mut(|(_, frames)| {
            *frames += 1;
            *frames <= 2
        });
    }
}

/// What every key types, in each of the layouts that XKB calls groups.
struct Symbols(GetMapReply);

impl Symbols {
    fn ask(server: &RustConnection) -> anyhow::Result<Self> {
        let (device_spec, full) = (xkb::ID::USE_CORE_KBD.into(), MapPart::KEY_TYPES | MapPart::KEY_SYMS);
        let request = GetMapRequest { device_spec, full, ..GetMapRequest::default() };
        Ok(Self(server.send_trait_request_with_reply(request)?.reply()?))
    }

    fn at(&self, key: u8, group: u8, modifiers: u16) -> Option<Keysym> {
        let key = self.0.map.syms_rtrn.as_ref()?.get(usize::from(key.checked_sub(self.0.first_key_sym)?))?;
        let group = usize::from(group.checked_rem(key.group_info & 0xf)?);
        let kind = self.0.map.types_rtrn.as_ref()?.get(usize::from(key.kt_index[group]))?;
        let held = modifiers & u16::from(kind.mods_mask);
        let entry = kind.map.iter().find(|entry| entry.active && u16::from(entry.mods_mask) == held);
        let level = entry.map_or(0, |entry| usize::from(entry.level));
        key.syms.get(group * usize::from(key.width) + level).copied().map(Keysym::new)
    }

    fn keymap(&self, group: u8) -> Keymap {
        Keymap::new(|scancode| {
            let symbol = self.at(scancode + FIRST_KEY, group, 0)?;
            Accent::of(symbol).map(|accent| accent.alone).or(symbol.key_char())
        })
    }
}
