//! Linux. On X11 the game makes a connection of its own, to ask and do what miniquad's does not.

mod accents;
mod keys;

use std::env;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Context;
use macroquad::math::vec2;
use macroquad::miniquad::conf::{Conf, LinuxBackend};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::keys::Keys;
use super::{Keyboard, NativeWindow, Plain, scaled};

/// Called before the window is opened with `conf`.
pub fn prepare(conf: &mut Conf) -> Box<dyn NativeWindow> {
    let Ok((server, screen)) = x11rb::connect(None) else {
        if wayland_socket().is_some_and(|socket| socket.exists()) {
            conf.platform.linux_backend = LinuxBackend::WaylandOnly;
            return Box::new(Plain);
        }
        // miniquad will say what is wrong, unless Xlib knows of some other way in.
        return Box::new(Window::default());
    };
    let screen = &server.setup().roots[screen];
    let resources = x11rb::resource_manager::new_from_resource_manager(&server).ok().flatten();
    let dpi: f32 = resources.and_then(|it| it.get_value("Xft.dpi", "Xft.Dpi").ok()?).unwrap_or(96.0);
    let pixels = vec2(screen.width_in_pixels.into(), screen.height_in_pixels.into());
    let size = scaled(vec2(conf.window_width as f32, conf.window_height as f32), dpi / 96.0, pixels);
    (conf.window_width, conf.window_height) = (size.x as i32, size.y as i32);

    // miniquad does not say which window is its own, so that has a title like no other until it is found.
    let first_title = format!("{} {}", conf.window_title, std::process::id());
    let title = std::mem::replace(&mut conf.window_title, first_title.clone());
    let root = screen.root;
    Box::new(Window { link: Some(Link { server: Rc::new(server), root, first_title, title }), id: None })
}

fn wayland_socket() -> Option<PathBuf> {
    Some(PathBuf::from(env::var_os("XDG_RUNTIME_DIR").unwrap_or_default()).join(env::var_os("WAYLAND_DISPLAY")?))
}

#[derive(Default)]
struct Window {
    link: Option<Link>,
    id: Option<xproto::Window>,
}

struct Link {
    server: Rc<RustConnection>,
    root: xproto::Window,
    first_title: String,
    title: String,
}

impl NativeWindow for Window {
    fn opened(&mut self, is_full_screen: bool) -> Box<dyn Keyboard> {
        self.id = self.link.as_ref().and_then(|link| link.find_and_rename().ok());
        if is_full_screen {
            self.set_full_screen(true);
        }
        match self.link.as_ref().zip(self.id).map(|(link, id)| Keys::listen(Rc::clone(&link.server), id)) {
            Some(Ok(keys)) => Box::new(keys),
            _ => Box::new(Plain),
        }
    }

    /// miniquad hides the window and shows it again, which loses its size and place.
    fn set_full_screen(&mut self, is_on: bool) {
        if self.link.as_ref().zip(self.id).is_none_or(|(link, id)| link.ask_for_full_screen(id, is_on).is_err()) {
            Plain.set_full_screen(is_on);
        }
    }

    fn notch(&self) -> f32 {
        1.0
    }
}

impl Link {
    fn find_and_rename(&self) -> anyhow::Result<xproto::Window> {
        let [name, icon_name, utf8] = self.atoms(["_NET_WM_NAME", "_NET_WM_ICON_NAME", "UTF8_STRING"])?;
        let id = self.find(name)?.context("the window is not there")?;
        for property in [AtomEnum::WM_NAME.into(), AtomEnum::WM_ICON_NAME.into(), name, icon_name] {
            let kind = if [name, icon_name].contains(&property) { utf8 } else { AtomEnum::STRING.into() };
            self.server.change_property8(PropMode::REPLACE, id, property, kind, self.title.as_bytes())?.check()?;
        }
        Ok(id)
    }

    /// A window manager puts it inside frames. Any other window may close meanwhile, which is no error.
    fn find(&self, name: xproto::Atom) -> anyhow::Result<Option<xproto::Window>> {
        let mut level = vec![self.root];
        while !level.is_empty() {
            let mut questions = Vec::new();
            for id in level.drain(..) {
                let title = self.server.get_property(false, id, name, AtomEnum::ANY, 0, 64)?;
                questions.push((id, title, self.server.query_tree(id)?));
            }
            for (id, title, tree) in questions {
                if title.reply().is_ok_and(|title| title.value == self.first_title.as_bytes()) {
                    return Ok(Some(id));
                }
                level.extend(tree.reply().map(|tree| tree.children).unwrap_or_default());
            }
        }
        Ok(None)
    }

    fn ask_for_full_screen(&self, id: xproto::Window, is_on: bool) -> anyhow::Result<()> {
        const FROM_A_PROGRAM: u32 = 1;
        let [state, full_screen] = self.atoms(["_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN"])?;
        let request = ClientMessageEvent::new(32, id, state, [is_on.into(), full_screen, 0, FROM_A_PROGRAM, 0]);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.server.send_event(false, self.root, manager, request)?.check()?)
    }

    fn atoms<const N: usize>(&self, names: [&str; N]) -> anyhow::Result<[xproto::Atom; N]> {
        let mut atoms = [0; N];
        for (atom, name) in atoms.iter_mut().zip(names) {
            *atom = self.server.intern_atom(false, name.as_bytes())?.reply()?.atom;
        }
        Ok(atoms)
    }
}
