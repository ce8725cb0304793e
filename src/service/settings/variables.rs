//! The environment variables that stand for flags.

use clap::{Args, Command};
use tracing::warn;

use super::Settings;
use crate::api::json::excerpt;
use crate::api::spelling;

pub(super) const PREFIX: &str = "KNIGHT_DISTANCE_";

/// Templates leave variables set but empty, which counts as unset.
pub fn ignoring_empty_variables(command: Command) -> Command {
    let command = command.mut_args(|flag| {
        let value = flag.get_env().and_then(std::env::var_os);
        if value.is_some_and(|value| value.is_empty()) { flag.env(None) } else { flag }
    });
    command.mut_subcommands(ignoring_empty_variables)
}

/// Logs each variable whose name is near that of a setting. It is only a warning, and only for near
/// misses, since Kubernetes sets others with this prefix.
pub fn warn_of_misspelt_variables() {
    let command = Settings::augment_args(Command::new(""));
    let variables = command.get_arguments().filter_map(|flag| flag.get_env()?.to_str());
    let known: Vec<_> = variables.filter_map(|name| name.strip_prefix(PREFIX)).collect();
    for (name, _) in std::env::vars_os() {
        let name = name.to_string_lossy();
        let Some(setting) = name.strip_prefix(PREFIX) else { continue };
        if !known.contains(&setting)
            && let Some(meant) = spelling::nearest(&setting.to_uppercase(), known.iter().copied())
        {
            warn!("{PREFIX}{} is no setting: did you mean {PREFIX}{meant}?", excerpt(setting));
        }
    }
}
