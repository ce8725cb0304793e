//! The command line: serve, `healthcheck` and `solve`.

mod healthcheck;
mod logging;
mod solve;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::server;
use crate::settings::Settings;
use logging::Log;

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
        /// Like '8 | 0 0 | 2 2', in quotes: the board (8, 8x5 or infinite), the start and the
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
    let Cli { command, settings } = parse_arguments();
    let log = Log::open();
    let outcome = match command {
        None => log.subscribe(settings.log_format).and_then(|()| server::serve(settings)),
        Some(Command::Healthcheck) => settings.address().and_then(healthcheck::ask),
        Some(Command::Solve { query, origin }) => solve::run(query, origin),
    };
    let Err(message) = outcome else { return ExitCode::SUCCESS };
    let _ = (&*log.queue).write_all(format!("error: {message}\n").as_bytes());
    ExitCode::FAILURE
}

/// Templates leave variables set but empty, which counts as unset.
fn parse_arguments() -> Cli {
    let command = Cli::command().mut_args(|flag| {
        let is_empty =
            flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
        if is_empty { flag.env(None) } else { flag }
    });
    Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}
