//! Every screen, drawn with no window.

mod fit;
mod monkey;

use std::path::Path;
use std::pin::pin;
use std::process::Command;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::{env, thread};

use super::*;
use crate::content::Content;
use crate::dice::Seed;
use crate::workshop::DataLayers;

const IS_APART: &str = "ICHOR_TEST_IS_APART";

/// Screens read and write the player's home and start other programs, so a test of them runs itself again, in a
/// process with an empty home, no display and no programs. A panic on any of its threads fails it.
fn apart(test: impl FnOnce(&Path)) {
    if env::var_os(IS_APART).is_some() {
        return test(&env::current_dir().unwrap());
    }
    let (home, mut again) = (tempfile::tempdir().unwrap(), Command::new(env::current_exe().unwrap()));
    again.args(["--exact", thread::current().name().unwrap(), "--nocapture", "--include-ignored"]).current_dir(&home);
    again.env(IS_APART, "1").env("ICHOR_HOME", home.path()).env("PATH", home.path());
    let output = again.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let [said, complaints] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    println!("{said}");
    assert!(said.contains("1 passed") && !complaints.contains("panicked"), "{complaints}");
}

fn games(mods: &[&Path]) -> ShotGames {
    let layers = DataLayers { mods: mods.iter().map(|&it| it.to_owned()).collect(), ..DataLayers::default() };
    let content = layers.sources().and_then(Content::load).unwrap_or_else(|problems| panic!("{problems}"));
    ShotGames { content: Arc::new(content), layers, seed: Seed(0), grid: None }
}

fn canvas() -> Canvas {
    Canvas::new(Art::load(&[]).unwrap()).unwrap()
}

/// With no window, no frame waits for another.
fn now<T>(work: impl Future<Output = T>) -> T {
    let Poll::Ready(result) = pin!(work).poll(&mut Context::from_waker(Waker::noop())) else { unreachable!() };
    result
}

impl Shot {
    fn reach(&self, games: &ShotGames, canvas: &mut Canvas) -> Driver {
        let mut driver = Driver { screen: (self.open)(games).unwrap(), shell: Shell::default() };
        now(driver.follow(canvas, self.script));
        driver
    }
}
