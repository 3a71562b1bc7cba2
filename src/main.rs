// A double-click opens no console. `cli::console` joins the one that a command was typed in.
#![windows_subsystem = "windows"]

/// Planning makes many small, short-lived lists, and the system's allocator is slow with those.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ichor::run()
}
