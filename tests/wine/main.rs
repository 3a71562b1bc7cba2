//! Tries the zip for Windows under wine. `.ci/windows` prepares for these tests and runs them.

#[allow(dead_code, reason = "the window's tests use the rest")]
#[path = "../window/desktop.rs"]
mod desktop;
#[path = "../window/yard.rs"]
mod yard;

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use desktop::{Desktop, ICHOR, output_of, wait_for};
use yard::{CONFIRM, END_TURN, USUAL, assert_full_screen_is_left_for_the_same_place, cell, play_by_layout, write_yard};

const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// A desktop with the zip's two programs in its home folder.
fn windows(size: &str) -> Desktop {
    // Wine's own programs stay on the display that they were started on.
    for option in ["-k", "-w"] {
        Command::new("wineserver").arg(option).env("WINEPREFIX", variable("WINEPREFIX")).status().unwrap();
    }
    let desktop = Desktop::of_size(size);
    for name in ["ichor.exe", "ichor.com"] {
        fs::hard_link(Path::new(&variable("ICHOR_WINDOWS")).join(name), desktop.home.path().join(name)).unwrap();
    }
    desktop.write("settings.ron", "(speed: Instant)");
    write_yard(&desktop, "Square");
    // Otherwise they would hold open the output of the first command.
    assert!(wine(&desktop, &["wineboot"]).stdout(Stdio::null()).status().unwrap().success());
    desktop
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set; run .ci/windows"))
}

fn wine(desktop: &Desktop, arguments: &[&str]) -> Command {
    let mut command = desktop.command("wine");
    command.args(arguments);
    command
}

fn probe(desktop: &Desktop, question: &[&str]) -> String {
    output_of(wine(desktop, &[&variable("ICHOR_PROBE")]).args(question))
}

fn play(desktop: &mut Desktop, arguments: &[&str]) {
    desktop.start(wine(desktop, &["ichor.exe", "play"]).args(arguments));
    wait_for("the window to be centred, which follows its first frame", || desktop.place()[0] > 100);
}

fn open_yard(desktop: &mut Desktop) {
    play(desktop, &["yard.ron", "--seed", "7", "--data", &format!("{KEPT}/base")]);
}

#[test]
#[ignore = "needs wine"]
fn the_program_has_an_icon_and_a_version_and_only_its_twin_has_a_console() {
    let desktop = windows("1600x900");
    let version = output_of(Command::new(ICHOR).arg("-V"));
    let version = version.split_whitespace().nth(1).unwrap();
    assert_eq!(probe(&desktop, &["resources", "ichor.exe"]), format!("version {version}, icons 1"));
    assert_eq!(["ichor.exe", "ichor.com"].map(|name| probe(&desktop, &["subsystem", name])), ["window", "console"]);
}

#[test]
#[ignore = "needs wine"]
fn commands_print_in_a_terminal_or_where_they_are_sent_and_give_their_exit_codes() {
    let desktop = windows("1600x900");
    for program in ["ichor.com", "ichor.exe"] {
        let lines = [
            format!("{program} -V"),
            format!("{program} show monsters/creeper > shown"),
            format!("{program} verify missing.ichor > nothing"),
            "echo first=%errorlevel%".to_owned(),
            format!("{program} --no-such-flag 2> usage"),
            "echo second=%errorlevel%".to_owned(),
        ];
        desktop.write("typed.bat", &format!("@echo off\r\n{}\r\n", lines.join("\r\n")));
        let screen = probe(&desktop, &["terminal", "cmd /c typed.bat"]);
        for words in ["ichor 0.", "missing.ichor", "first=1", "second=2"] {
            assert!(screen.contains(words), "{program}: no `{words}` in {}", screen.trim_end());
        }
        assert!(!screen.contains("--no-such-flag") && desktop.read("usage").starts_with(b"error"), "{program}");
        assert_eq!(desktop.read("shown"), output_of(Command::new(ICHOR).args(["show", "monsters/creeper"])).as_bytes());
    }
}

#[test]
#[ignore = "needs wine"]
fn a_bot_plays_the_same_battle_as_on_linux() {
    let desktop = windows("1600x900");
    desktop.write("under-wine", "#!/bin/sh\nexec wine ichor.exe \"$@\"");
    output_of(desktop.command("chmod").args(["+x", "under-wine"]));
    let bot = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py");
    let [here, there] = [ICHOR, "./under-wine"]
        .map(|program| output_of(desktop.command("python3").args([bot, "wharf"]).env("ICHOR", program)));
    assert!(here.contains(" in round "), "{here}");
    assert_eq!(here, there);
}

#[test]
#[ignore = "needs wine"]
fn simulations_have_the_digests_and_the_recordings_that_they_have_on_linux() {
    let desktop = windows("1600x900");
    for (index, game) in ["wharf --grid hex", "chapel --grid square", "hunt", "chronicle"].into_iter().enumerate() {
        let [here, there] = [("linux", desktop.command(ICHOR)), ("windows", wine(&desktop, &["ichor.exe"]))].map(
            |(system, mut program)| {
                let folder = format!("{system}-{index}");
                program.arg("sim").args(game.split(' ')).args(["--seeds", "0..2", "--json", "--record", &folder]);
                let report = output_of(&mut program);
                let digests: Vec<_> = report.split(',').filter(|it| it.contains("\"digest\"")).collect();
                (digests.join(","), desktop.read(&format!("{folder}/1.ichor")))
            },
        );
        assert!(!here.0.is_empty() && !here.1.is_empty(), "{game}");
        assert_eq!(here.0, there.0, "{game}");
        assert!(here.1 == there.1, "{game}: the recordings differ");
    }
}

#[test]
#[ignore = "needs wine"]
fn the_kept_recordings_verify() {
    let desktop = windows("1600x900");
    let kept = output_of(Command::new("find").args([KEPT, "-name", "*.ichor"]));
    assert!(kept.lines().count() >= 9, "{kept}");
    for file in kept.lines() {
        let verdict = output_of(&mut wine(&desktop, &["ichor.exe", "verify", "--json", file]));
        assert_eq!(verdict, output_of(Command::new(ICHOR).args(["verify", "--json", file])), "{file}");
    }
}

#[test]
#[ignore = "needs wine"]
fn a_turn_is_played_by_clicks_and_resumed_and_meanwhile_its_save_can_only_be_read() {
    const SAVE: &str = "saves/yard-7.ichor";
    let mut desktop = windows("1600x900");
    let _manager = desktop.start_window_manager();
    open_yard(&mut desktop);
    desktop.click(cell(4, USUAL));
    desktop.wait_for_log("yard-7", "walks to (4, 2)", true);
    desktop.click(END_TURN);
    desktop.click(CONFIRM);
    desktop.wait_for_log("yard-7", "Round 2", true);

    assert_eq!(probe(&desktop, &["lock", SAVE]), "free, then locked");
    assert!(output_of(&mut wine(&desktop, &["ichor.exe", "verify", "--json", SAVE])).contains("\"matches\""));
    let second = desktop.command("timeout").args(["60", "wine", "ichor.exe", "play", SAVE]).output().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another copy of Ichor"), "{second:?}");

    play(&mut desktop, &[SAVE]);
    desktop.click(cell(3, USUAL));
    desktop.wait_for_log("yard-7", "walks to (3, 2)", true);
    desktop.assert_verifies("yard-7");
}

#[test]
#[ignore = "needs wine"]
fn the_window_follows_a_french_keyboard_refuses_drops_and_comes_back_from_the_full_screen() {
    let mut desktop = windows("1600x900");
    let _manager = desktop.start_window_manager();
    desktop.set_layout("fr");
    open_yard(&mut desktop);
    play_by_layout(&desktop, "yard-7", "25");
    assert_eq!(probe(&desktop, &["drops"]), "refused");
    assert_full_screen_is_left_for_the_same_place(&desktop);
}

#[test]
#[ignore = "needs wine"]
fn at_twice_the_scaling_the_window_is_twice_the_size_and_a_seed_is_pasted_into_it() {
    let mut desktop = windows("2800x1600");
    let _manager = desktop.start_window_manager();
    let set_dpi = |desktop: &Desktop, dpi| {
        let key = r"HKCU\Control Panel\Desktop";
        output_of(&mut wine(desktop, &["reg", "add", key, "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi, "/f"]));
    };
    set_dpi(&desktop, "192");
    desktop.start(&mut wine(&desktop, &["ichor.exe"]));
    set_dpi(&desktop, "96");
    wait_for("a window of twice the size", || desktop.place()[2..] == [2560, 1440]);
    let _owner = desktop.copy("42");
    desktop.keys(&["ctrl+v", "Return"]);
    desktop.wait_for_log("tutorial-42", "The trail begins", true);
}
