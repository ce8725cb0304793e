//! The command line: serve, `healthcheck` and `solve`.

mod healthcheck;
mod logging;
mod solve;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::server;
use crate::settings::Settings;

/// Serves the fewest knight moves between two squares over HTTP, exactly, on any board.
#[derive(Parser)]
#[command(version, after_help = EXAMPLE)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    settings: Settings,
}

const EXAMPLE: &str = r#"With no command it serves. Then open http://127.0.0.1:8080, or try:
  curl 127.0.0.1:8080/v1/knight/distance -d '{"board":8,"start":[0,0],"target":[2,2]}'"#;

#[derive(Subcommand)]
enum Command {
    /// Ask the local service's /healthz, and exit 0 if it is well
    Healthcheck,
    /// Print a distance, with no server
    Solve {
        /// Like '8 | 0 0 | 2 2', in quotes: a side (or rows and columns), the start and the
        /// target. Without it, each line of standard input is answered
        query: Option<OsString>,
        /// The number of the first row and column
        #[arg(long, value_name = "0|1", default_value_t = 0, value_parser = 0..=1)]
        origin: i64,
    },
}

/// Runs the `knight-distance` command with this process's arguments and environment.
#[must_use]
pub fn run() -> ExitCode {
    let Cli { command, settings } = Cli::parse();
    let outcome = match command {
        None => logging::start(settings.log_format).and_then(|()| server::serve(settings)),
        Some(Command::Healthcheck) => settings.address().and_then(healthcheck::ask),
        Some(Command::Solve { query, origin }) => solve::run(query, origin),
    };
    let Err(message) = outcome else { return ExitCode::SUCCESS };
    // Unlike eprintln, this doesn't panic if nobody is reading.
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::FAILURE
}
