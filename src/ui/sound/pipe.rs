//! A kira backend that pipes samples to whichever of the system's own players works. It links to no sound library,
//! so the game builds without their headers.

use std::convert::Infallible;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use kira::backend::{Backend, Renderer};

use super::Silence;
use super::synth::RATE;

/// Frames to a write.
const CHUNK: usize = 512;

/// Command lines to try in turn, each of which reads 16-bit stereo from its standard input.
#[derive(Clone)]
pub struct Players {
    pub lines: Vec<Vec<String>>,
    pub silence: Silence,
}

impl Players {
    pub fn usual(silence: Silence) -> Self {
        let lines = [
            format!("pacat --raw --format=s16le --channels=2 --rate={RATE} --latency-msec=50 --client-name=Ichor"),
            format!("pw-cat --playback --raw --format=s16 --channels=2 --rate={RATE} --latency=50ms -"),
            format!("aplay --quiet --file-type=raw --format=S16_LE --channels=2 --rate={RATE} --buffer-time=80000"),
        ];
        Self { lines: lines.map(|line| line.split(' ').map(str::to_owned).collect()).into(), silence }
    }
}

pub struct Pipe(Players);

impl Backend for Pipe {
    type Settings = Players;
    type Error = Infallible;

    fn setup(players: Players, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(players), RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), Infallible> {
        let Players { lines, silence } = self.0.clone();
        thread::spawn(move || {
            for line in lines {
                // However it failed, the next is tried.
                let _ = feed(&line, &mut renderer);
            }
            silence.fall("none of pacat, pw-cat and aplay could play it");
        });
        Ok(())
    }
}

/// Goes on for as long as the player does. The player ends with the game, when its input closes.
fn feed(line: &[String], renderer: &mut Renderer) -> io::Result<()> {
    let (program, arguments) = line.split_first().ok_or(io::ErrorKind::NotFound)?;
    let (reader, mut writer) = io::pipe()?;
    // A pipe of the usual size would put every sound half a second late.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&writer, 4096);
    let mut player =
        Command::new(program).args(arguments).stdin(reader).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let (mut samples, mut bytes) = ([0.0; 2 * CHUNK], Vec::new());
    while writer.write_all(&bytes).is_ok() {
        // The player sets the pace. This only keeps one that swallows everything from costing a whole core.
        thread::sleep(Duration::from_secs_f32(CHUNK as f32 / RATE as f32 / 4.0));
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        bytes.clear();
        bytes.extend(samples.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()));
    }
    player.wait().map(drop)
}
