fn main() -> std::process::ExitCode {
    ichor::run()
}
