//! Makes a flag and a variable for each limit on the size of a question.

use clap::error::Error;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::MAX_COUNT;
use super::values::count;
use super::variables::PREFIX;
use crate::engine::limits::Limits;

impl Args for Limits {
    fn augment_args(command: Command) -> Command {
        let mut defaults = Self::DEFAULT;
        command.args(defaults.described().map(|(limit, help)| {
            let variable = limit.flag.to_uppercase().replace('-', "_");
            Arg::new(limit.flag)
                .long(limit.flag)
                .env(format!("{PREFIX}{variable}"))
                .value_name("N")
                .value_parser(count(1..=MAX_COUNT))
                .default_value(limit.maximum.to_string())
                .help(help)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Limits {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut limits = Self::DEFAULT;
        limits.update_from_arg_matches(matches)?;
        Ok(limits)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        for (limit, _) in self.described() {
            *limit = limit.at(*matches.get_one(limit.flag).expect("each flag has a default"));
        }
        Ok(())
    }
}
