//! A private X server with the game on it, driven by real clicks and keys. `tests/wine` shares this file, and
//! is built with no crates.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub const ICHOR: &str = env!("CARGO_BIN_EXE_ichor");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A folder that is removed with all that it holds.
pub struct Home(PathBuf);

impl Home {
    pub fn new() -> Self {
        Self(output_of(Command::new("mktemp").arg("-d")).trim().into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub struct Desktop {
    game: Option<Process>,
    _server: Process,
    display: String,
    window: String,
    pub home: Home,
}

impl Desktop {
    pub fn new() -> Self {
        Self::of_size("3840x2160")
    }

    pub fn of_size(size: &str) -> Self {
        let (home, mut xvfb) = (Home::new(), Command::new("Xvfb"));
        xvfb.arg("-fbdir").arg(home.path());
        xvfb.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &format!("{size}x24")]);
        let mut server = Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        Self { game: None, _server: server, display, window: String::new(), home }
    }

    pub fn set_dpi(&self, dpi: u32) {
        let resource = format!("Xft.dpi:\t{dpi}\n");
        self.tool("xprop", &["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", &resource]);
    }

    /// A program that has this display and this home folder, and none of the user's.
    pub fn command(&self, program: &str) -> Command {
        let (mut command, home) = (Command::new(program), self.home.path());
        command
            .current_dir(home)
            .envs(["HOME", "ICHOR_HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|it| (it, home)));
        // Only a sound server that the test has started is found, so no test is heard on real speakers.
        command.env("PULSE_SERVER", format!("unix:{}/sound", home.display()));
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env_remove("DBUS_SESSION_BUS_ADDRESS");
        command
    }

    pub fn set_layout(&self, layout: &str) {
        self.tool("setxkbmap", &[layout]);
    }

    pub fn start_window_manager(&self) -> Process {
        let manager = Process(self.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        wait_for("a window manager", || self.tool("xprop", &["-root", "_NET_SUPPORTED"]).contains("FULLSCREEN"));
        manager
    }

    /// Owns the clipboard, with `text` on it, until it is dropped.
    pub fn copy(&self, text: &str) -> Process {
        self.write("copied", text);
        let mut xclip = self.command("xclip");
        xclip.args(["-quiet", "-selection", "clipboard", "copied"]).stdout(Stdio::null()).stderr(Stdio::null());
        let owner = Process(xclip.spawn().unwrap());
        wait_for("the text to be copied", || self.pasted("UTF8_STRING") == text);
        owner
    }

    /// What the clipboard gives when it is asked for `target`.
    pub fn pasted(&self, target: &str) -> String {
        let xclip = self.command("xclip").args(["-o", "-selection", "clipboard", "-t", target]).output().unwrap();
        String::from_utf8_lossy(&xclip.stdout).into_owned()
    }

    /// Kills any game that is running, and starts another on the frozen test data.
    pub fn open(&mut self, arguments: &[&str]) {
        let frozen = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/base");
        let (verb, rest) = arguments.split_at(arguments.len().min(1));
        self.open_unmodded(&[verb, &["--data", frozen], rest].concat());
    }

    pub fn close(&mut self) {
        self.game = None;
        wait_for("the old window to go", || self.find_window().is_none() && !self.is_lit());
    }

    pub fn open_unmodded(&mut self, arguments: &[&str]) {
        // With no programs to find, no button can open a file manager.
        self.start(self.command(ICHOR).args(arguments).env("PATH", self.home.path()));
    }

    pub fn start(&mut self, game: &mut Command) {
        self.close();
        game.stderr(fs::File::create(self.home.path().join("stderr")).unwrap());
        self.game = Some(Process(game.spawn().unwrap()));
        // Input that comes before the first frame is lost.
        wait_for("a first frame", || self.find_window().is_some() && self.is_lit());
        self.window = self.find_window().unwrap();
        // With no window manager, keys go to the window under the pointer.
        self.point((5.0, 5.0));
    }

    /// Runs a line of xdotool's commands for the window. Says whether the game still runs; it may only have been quit.
    pub fn send(&mut self, line: impl FnOnce(&str) -> String) -> bool {
        let mut xdotool = Command::new("xdotool");
        let sent = xdotool.args(line(&self.window).split(' ')).env("DISPLAY", &self.display).output().unwrap();
        // It fails only if the window has gone.
        if !sent.status.success() {
            wait_for("the game to end with its window", || !self.is_running());
        }
        self.is_running()
    }

    /// A game that has hung does not fill a wider window.
    pub fn assert_answers(&mut self) {
        let mut widths = 2400..;
        wait_for("the wider window to be drawn", || {
            !self.send(|window| format!("windowsize {window} {} 720", widths.next().unwrap()))
                || self.lit_bytes() > 330_000
        });
    }

    /// `name` is a signal's, such as `TERM`.
    pub fn signal(&self, name: &str) {
        self.tool("sh", &["-c", &format!("kill -s {name} {}", self.game.as_ref().unwrap().0.id())]);
    }

    pub fn is_running(&mut self) -> bool {
        let status = self.game.as_mut().unwrap().0.try_wait().unwrap();
        assert!(status.is_none_or(|it| it.success()), "{}", String::from_utf8_lossy(&self.read("stderr")));
        status.is_none()
    }

    pub fn resize(&self, (width, height): (f32, f32)) {
        self.tool("xdotool", &["windowsize", "--sync", &self.window, &width.to_string(), &height.to_string()]);
    }

    /// The window's left, top, width and height.
    pub fn place(&self) -> [i32; 4] {
        let facts = self.tool("xwininfo", &["-id", &self.window]);
        ["upper-left X:", "upper-left Y:", "Width:", "Height:"]
            .map(|name| facts.split_once(name).unwrap().1.split_whitespace().next().unwrap().parse().unwrap())
    }

    pub fn point(&self, (x, y): (f32, f32)) {
        self.tool("xdotool", &["mousemove", "--window", &self.window, &format!("{x:.0}"), &format!("{y:.0}")]);
    }

    pub fn click(&self, at: (f32, f32)) {
        self.point(at);
        self.tool("xdotool", &["click", "1"]);
    }

    pub fn drag(&self, from: (f32, f32), to: (f32, f32)) {
        self.point(from);
        self.tool("xdotool", &["mousedown", "1"]);
        self.point(to);
        self.tool("xdotool", &["mouseup", "1"]);
    }

    /// A number above 9 is the X11 code of a key, whatever is printed on it.
    pub fn keys(&self, keys: &[&str]) {
        self.tool("xdotool", &[&["key"], keys].concat());
    }

    pub fn save(&self, name: &str) -> PathBuf {
        self.home.path().join("saves").join(name).with_extension("ichor")
    }

    /// Waits until the save's log has, or no longer has, a line that holds `words`.
    pub fn wait_for_log(&self, save: &str, words: &str, present: bool) {
        wait_for(&format!("`{words}` to be {} {save}", if present { "in" } else { "gone from" }), || {
            self.log(save).is_some_and(|log| log.contains(words) == present)
        });
    }

    /// It may take any time on a busy machine, so long as the log keeps growing.
    pub fn repeat_until_log(&self, save: &str, words: &str, act: impl Fn()) {
        let mut log = String::new();
        while !log.contains(words) {
            let before = log.len();
            wait_for(&format!("{save} to go on towards `{words}`"), || {
                act();
                log = self.log(save).unwrap_or_default();
                log.len() > before
            });
        }
    }

    fn log(&self, save: &str) -> Option<String> {
        let log = Command::new(ICHOR).args(["log", "--all"]).arg(self.save(save)).output().unwrap();
        log.status.success().then(|| String::from_utf8_lossy(&log.stdout).into_owned())
    }

    /// Has the lab save its scene, again and again, until one of the files holds `words`.
    pub fn wait_for_scene(&self, mod_folder: &Path, words: &str) {
        wait_for(&format!("a scene with `{words}`"), || {
            self.keys(&["s"]);
            let mut saved = fs::read_dir(mod_folder.join("scenes")).into_iter().flatten().flatten();
            saved.any(|file| fs::read_to_string(file.path()).is_ok_and(|text| text.contains(words)))
        });
    }

    pub fn assert_verifies(&mut self, save: &str) {
        assert_eq!(self.game.as_mut().unwrap().0.try_wait().unwrap(), None, "the game has stopped");
        let verdict = Command::new(ICHOR).args(["verify", "--json"]).arg(self.save(save)).output().unwrap();
        assert!(String::from_utf8_lossy(&verdict.stdout).contains("\"matches\""), "{verdict:?}");
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.home.path().join(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.home.path().join(name), text).unwrap();
    }

    /// Whether there is more on the top of the screen than a pointer.
    fn is_lit(&self) -> bool {
        self.lit_bytes() > 50_000
    }

    /// In the screen's top 68 rows. A window 1280 wide has at most 262,000.
    fn lit_bytes(&self) -> usize {
        let mut top = vec![0; 1 << 20];
        fs::File::open(self.home.path().join("Xvfb_screen0")).unwrap().read_exact(&mut top).unwrap();
        top.iter().filter(|&&byte| byte != 0).count()
    }

    fn find_window(&self) -> Option<String> {
        let mut search = Command::new("xdotool");
        let found = search
            .args(["search", "--onlyvisible", "--name", "^Ichor$"])
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8_lossy(&found.stdout).lines().next().map(str::to_owned)
    }

    fn tool(&self, name: &str, arguments: &[&str]) -> String {
        output_of(self.command(name).args(arguments))
    }
}

/// The command must succeed.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(100));
    }
}
