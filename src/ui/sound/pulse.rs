//! A kira backend that plays through a `PulseAudio` or `PipeWire` server, which speak the same protocol. It links to no
//! library, so the game builds without their headers.

use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, anyhow};
use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, Prop, Props, ProtocolError};

use super::output::Device;
use super::synth::RATE;

/// Two channels of `f32`.
const FRAME_BYTES: u32 = 8;
/// How far the game mixes ahead of what is heard: 60 ms.
const LATENCY_BYTES: u32 = RATE * 60 / 1000 * FRAME_BYTES;
/// The longest wait for a server to answer.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Pulse {
    /// Until it is handed to the feeder.
    stream: Option<Stream>,
    feeder: Option<JoinHandle<Result<(), ProtocolError>>>,
}

impl Backend for Pulse {
    type Settings = ();
    type Error = anyhow::Error;

    fn setup((): (), _: usize) -> anyhow::Result<(Self, u32)> {
        let socket = pulseaudio::socket_path_from_env().and_then(|path| UnixStream::connect(path).ok());
        let socket = socket.context("neither PulseAudio nor PipeWire is running")?;
        let stream = Stream::open(socket).map_err(|error| anyhow!("the sound server will not play ({error})"))?;
        Ok((Self { stream: Some(stream), feeder: None }, RATE))
    }

    fn start(&mut self, renderer: Renderer) -> anyhow::Result<()> {
        let stream = self.stream.take().context("it has already started")?;
        self.feeder = Some(thread::spawn(move || stream.feed(renderer)));
        Ok(())
    }
}

impl Device for Pulse {
    fn is_lost(&mut self) -> bool {
        self.feeder.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

struct Stream {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    /// The bytes that the server has asked for.
    wanted: u32,
}

impl Stream {
    fn open(socket: UnixStream) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut stream = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION, channel: 0, wanted: 0 };

        // A server lets its own user in without a cookie, but only if what stands for one has the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let cookie = cookie.unwrap_or(vec![0; 256]);
        let auth = protocol::AuthParams { version: stream.version, supports_shm: false, supports_memfd: false, cookie };
        stream.version = stream.ask::<protocol::AuthReply>(&Command::Auth(auth))?.version.min(stream.version);

        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"Ichor");
        props.set(Prop::MediaName, c"Ichor");
        props.set(Prop::MediaRole, c"game");
        stream.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props.clone()))?;

        let format = protocol::SampleFormat::Float32Le;
        let playback = Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: RATE },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length: LATENCY_BYTES, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props,
            ..protocol::PlaybackStreamParams::default()
        });
        let made: protocol::CreatePlaybackStreamReply = stream.ask(&playback)?;
        // A server asks for nothing while its device sleeps.
        stream.socket.get_ref().set_read_timeout(None)?;
        Ok(Self { channel: made.channel, wanted: made.requested_bytes, ..stream })
    }

    fn ask<R: CommandReply>(&mut self, command: &Command) -> Result<R, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        protocol::read_reply_message(&mut self.socket, self.version).map(|(_, reply)| reply)
    }

    /// Goes on for as long as the server does.
    fn feed(mut self, mut renderer: Renderer) -> Result<(), ProtocolError> {
        let mut samples = Vec::new();
        loop {
            while self.wanted >= FRAME_BYTES {
                let frames = self.wanted.min(LATENCY_BYTES) / FRAME_BYTES;
                samples.resize(2 * frames as usize, 0.0);
                renderer.on_start_processing();
                renderer.process(&mut samples, 2);
                let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
                protocol::write_memblock(self.socket.get_mut(), self.channel, &bytes, 0)?;
                self.wanted -= frames * FRAME_BYTES;
            }
            match protocol::read_command_message(&mut self.socket, self.version)?.1 {
                Command::Request(request) => self.wanted = self.wanted.saturating_add(request.length),
                Command::PlaybackStreamKilled(_) => return Ok(()),
                _ => {}
            }
        }
    }
}
