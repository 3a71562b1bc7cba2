//! On Windows the game is a windowed program, which starts with no console.

use std::env;
use std::io::{stderr, stdin, stdout};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, RawHandle};

use winsafe::prelude::Handle;
use winsafe::{HWND, PidParent, co};

#[expect(unsafe_code, reason = "winsafe lacks this call, which only stores a number")]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetStdHandle(stream: u32, handle: RawHandle) -> i32;
}

/// Joins the console of the terminal that started the game, if one did.
pub fn join() {
    // Joining turns all three streams to the console, even those that were sent to a file or a pipe.
    let given = [
        (co::STD_HANDLE::INPUT, if_open(stdin().as_handle())),
        (co::STD_HANDLE::OUTPUT, if_open(stdout().as_handle())),
        (co::STD_HANDLE::ERROR, if_open(stderr().as_handle())),
    ];
    if winsafe::AttachConsole(PidParent::Parent).is_ok() {
        for (stream, handle) in given {
            if let Some(handle) = handle {
                SetStdHandle(stream.raw(), handle);
            }
        }
    }
}

/// After a double-click nobody can read standard error, so what stops the game is shown in a box.
pub fn show_if_unseen(message: &str) {
    if env::args_os().len() == 1 && if_open(stderr().as_handle()).is_none() {
        // There is no other way left to say it.
        let _ = HWND::NULL.MessageBox(message, "Ichor", co::MB::ICONERROR);
    }
}

fn if_open(handle: BorrowedHandle) -> Option<RawHandle> {
    let copy = std::fs::File::from(handle.try_clone_to_owned().ok()?);
    winapi_util::file::typ(&copy).is_ok_and(|kind| !kind.is_unknown()).then(|| handle.as_raw_handle())
}
