//! The `knight-distance` command.

fn main() -> std::process::ExitCode {
    knight_distance::run()
}
