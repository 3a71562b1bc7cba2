//! Keyboard layouts, the clipboard, the window manager and the sound server.

use std::fs;
use std::process::Stdio;

use super::desktop::{Desktop, ICHOR, Process, output_of, wait_for};
use super::yard;
use super::yard::{TO_SETTINGS, assert_full_screen_is_left_for_the_same_place, play_by_layout};

/// On the title screen, when there is a game to continue.
const LIBRARY: (f32, f32) = (974.0, 674.0);

#[test]
#[ignore = "needs Xvfb"]
fn keys_work_and_can_be_bound_in_other_layouts() {
    // The key right of P is a dead ^ in French, Ü in German and Х in Russian.
    for (layout, z_key) in [("fr", "25"), ("de", "29"), ("ru", "52")] {
        let mut desktop = Desktop::new();
        desktop.write("settings.ron", "(speed: Instant)");
        yard(&mut desktop, "Square");
        desktop.set_layout(layout);
        play_by_layout(&desktop, "yard-7", z_key);
        desktop.keys(&TO_SETTINGS);
        desktop.click((900.0, 155.0));
        desktop.keys(&["34", "Escape", "Escape", "34", "space"]);
        desktop.wait_for_log("yard-7", "walks to (3, 1)", true);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dead_key_puts_its_accent_on_a_typed_seed() {
    let mut desktop = Desktop::new();
    desktop.set_layout("fr");
    desktop.open(&[]);
    desktop.keys(&["f", "34", "e", "t", "e", "space", "shift+34", "u", "Return"]);
    output_of(desktop.command(ICHOR).args(["sim", "wharf", "--seed", "fête ü", "--record", "same"]));
    let same = fs::read_dir(desktop.home.path().join("same")).unwrap().next().unwrap().unwrap().path();
    desktop.wait_for_log(&format!("tutorial-{}", same.file_stem().unwrap().display()), "The trail begins", true);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_seed_is_pasted_from_another_program_and_copied_for_one_that_asks_what_is_offered() {
    let mut desktop = Desktop::new();
    desktop.set_layout("ru");
    let owner = desktop.copy("42");
    desktop.open(&[]);
    desktop.keys(&["ctrl+55", "Return"]);
    desktop.wait_for_log("tutorial-42", "The trail begins", true);
    drop(owner);

    desktop.open(&[]);
    desktop.click(LIBRARY);
    wait_for("the seed to be copied", || {
        desktop.keys(&["54"]);
        desktop.pasted("UTF8_STRING") == "42"
    });
    assert!(desktop.pasted("TARGETS").contains("UTF8_STRING"));
}

#[test]
#[ignore = "needs Xvfb"]
fn leaving_the_full_screen_puts_the_window_back() {
    let mut desktop = Desktop::of_size("1600x900");
    let _manager = desktop.start_window_manager();
    yard(&mut desktop, "Square");
    // The title bar lights the screen before the first frame does.
    desktop.wait_for_log("yard-7", "Round 1", true);
    assert_full_screen_is_left_for_the_same_place(&desktop);
}

/// A server with no device, and a recorder that writes what it plays to the file `heard`.
fn sound_server(desktop: &Desktop) -> [Process; 2] {
    let socket = format!("module-native-protocol-unix socket={}/sound", desktop.home.path().display());
    let mut server = desktop.command("pulseaudio");
    server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "-L", "module-null-sink", "-L", &socket]);
    let server = Process(server.stderr(Stdio::null()).spawn().unwrap());
    wait_for("the sound server", || desktop.command("pactl").arg("info").output().unwrap().status.success());
    let mut recorder = desktop.command("parec");
    recorder.args(["--device=null.monitor", "--format=s16le", "--latency-msec=50"]).stderr(Stdio::null());
    [Process(recorder.stdout(fs::File::create(desktop.home.path().join("heard")).unwrap()).spawn().unwrap()), server]
}

#[test]
#[ignore = "needs Xvfb"]
fn sound_comes_when_its_server_starts_and_again_after_a_restart() {
    let mut desktop = Desktop::new();
    desktop.write("settings.ron", "(ambience: 0, volume: 100)");
    yard(&mut desktop, "Hex");
    for outage in 1..=2 {
        let complaints = || String::from_utf8_lossy(&desktop.read("stderr")).matches("no sound").count();
        wait_for("word of the silence", || complaints() >= outage);
        let _server = sound_server(&desktop);
        wait_for("a click to be heard", || {
            desktop.keys(&["Escape"]);
            desktop.read("heard").chunks_exact(2).any(|pair| i16::from_le_bytes([pair[0], pair[1]]) > 500)
        });
        assert_eq!(complaints(), outage);
    }
}
