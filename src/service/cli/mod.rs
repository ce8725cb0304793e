//! The command line: serve, `ask`, `solve` and `healthcheck`.

mod ask;
mod healthcheck;
mod line_ends;
mod logging;
mod solve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::service::server;
use crate::service::settings::{self, Settings};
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
    /// Answer one JSON request of any route, with no server
    Ask(ask::Ask),
    /// Print the distance for each line of text, with no server
    Solve(solve::Solve),
    /// Ask the local service's /healthz, and exit 0 if it is well
    Healthcheck(healthcheck::Healthcheck),
}

/// Runs the `knight-distance` command with this process's arguments and environment.
#[must_use]
pub fn run() -> ExitCode {
    let Cli { command, settings } = parse_arguments();
    let log = Log::open();
    let outcome = match command {
        None => serve(settings, &log),
        Some(Command::Ask(ask)) => ask.run(),
        Some(Command::Solve(solve)) => solve.run(),
        Some(Command::Healthcheck(healthcheck)) => healthcheck.run(&settings),
    };
    let Err(message) = outcome else { return ExitCode::SUCCESS };
    let _ = (&*log.queue).write_all(format!("error: {message}\n").as_bytes());
    ExitCode::FAILURE
}

fn serve(settings: Settings, log: &Log) -> Result<(), String> {
    log.subscribe(settings.log_format)?;
    settings::warn_of_misspelt_variables();
    server::serve(settings)
}

fn parse_arguments() -> Cli {
    let mut command = settings::ignoring_empty_variables(Cli::command());
    let matches = command.get_matches_mut();
    // A flag in front of `ask` or `solve` would be the server's, and so it would have no effect.
    let is_typed =
        |id: &clap::Id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine);
    if let Some(name @ ("ask" | "solve")) = matches.subcommand_name()
        && matches.ids().any(is_typed)
    {
        command.error(ErrorKind::ArgumentConflict, format!("put the flags after `{name}`")).exit();
    }
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// A reader that has left, such as `head`, has all that it wanted.
fn ignoring_a_closed_pipe(outcome: io::Result<()>) -> Result<(), String> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.to_string()),
        _ => Ok(()),
    }
}
