//! Makes a flag and a variable for each limit on the size of a question.

use clap::error::Error;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::values::count;
use super::variables::PREFIX;
use crate::api::{RequestLimits, flag};
use crate::engine::Limits;

impl Args for RequestLimits {
    fn augment_args(command: Command) -> Command {
        let mut defaults = Self::DEFAULT;
        command.args(described(&mut defaults).map(|(flag, default, help)| {
            let variable = flag.to_uppercase().replace('-', "_");
            Arg::new(flag)
                .long(flag)
                .env(format!("{PREFIX}{variable}"))
                .value_name("N")
                .value_parser(count(1..=Limits::MAX))
                .default_value(default.to_string())
                .help(help)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RequestLimits {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut limits = Self::DEFAULT;
        limits.update_from_arg_matches(matches)?;
        Ok(limits)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        for (flag, value, _) in described(self) {
            *value = *matches.get_one(flag).expect("each flag has a default");
        }
        Ok(())
    }
}

/// Each limit's flag, its value, and its line in `--help`.
fn described(
    limits: &mut RequestLimits,
) -> impl Iterator<Item = (&'static str, &mut usize, &'static str)> {
    let Limits { matrix_pairs, path_moves, map_squares, search_squares } = &mut limits.engine;
    [
        (flag::BATCH, &mut limits.batch_queries, "Most queries in a batch"),
        (
            flag::MATRIX_PAIRS,
            matrix_pairs,
            "Most pairs in a matrix, and most squares in each of its lists",
        ),
        (flag::PATH_MOVES, path_moves, "Most moves listed in one reply"),
        (
            flag::MAP_SQUARES,
            map_squares,
            "Most squares in a map, in its starts, or listed in a reach",
        ),
        (
            flag::SEARCH_SQUARES,
            search_squares,
            "Area of the largest board that is always searched whole. On a larger board, it \
             limits the search for each journey",
        ),
    ]
    .into_iter()
}
