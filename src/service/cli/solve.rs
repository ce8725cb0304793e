//! Answers lines of text, with no server.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use clap::{Arg, Args};

use super::line_ends::LineEnds;
use crate::api::{LineReader, Problem, Request, flag};
use crate::engine::Solver;
use crate::engine::meter::Meter;
use crate::service::settings::Sizes;

const EXAMPLES: &str = "Examples:
  knight-distance solve a1 h8
  knight-distance solve '8x5 | 0 0 | 2 2'
  knight-distance solve --leap 0,1 --leap 1,1 8 a1 h3
  knight-distance solve --origin 0 8 0 0 2 2
  echo '4 7 2 6 2 4' | knight-distance solve --origin 1";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args = described_for_lines)]
pub(super) struct Solve {
    /// The board (8, 8x5 or infinite), or a whole query: 'board | start | target', two names on
    /// 8x8, or numbers alone. Without it, each line of standard input is a query
    #[arg(value_name = "BOARD_OR_QUERY")]
    first: Option<OsString>,
    /// A square, like a1, 0,0 or '0 0'
    #[arg(allow_hyphen_values = true)]
    start: Option<OsString>,
    /// A square, written like the start
    #[arg(allow_hyphen_values = true)]
    target: Option<OsString>,
    /// The rest of the numbers that were typed without quotes.
    #[arg(hide = true, allow_negative_numbers = true)]
    more: Vec<OsString>,
    /// The number of the first row and column [default: 0, but numbers alone need it]
    #[arg(long, value_name = "0|1", value_parser = 0..=1)]
    origin: Option<i64>,
    /// A leap of the piece, like 1,3. Repeat it for a piece that has several [default: 1,2, the knight]
    #[arg(long = "leap", value_name = "A,B", allow_hyphen_values = true)]
    leaps: Vec<String>,
    #[command(flatten)]
    sizes: Sizes,
}

impl Solve {
    pub fn run(self) -> Result<(), String> {
        let Self { first, start, target, more, origin, leaps, sizes } = self;
        let reader = LineReader::new(origin, &leaps, sizes.max_body);
        let reader = &reader.map_err(|problem| problem.detail)?;
        let words: Vec<_> = [first, start, target].into_iter().flatten().chain(more).collect();
        let query = match &words[..] {
            [] => return super::ignoring_a_closed_pipe(solve_lines(reader, &sizes)),
            [_board, _start, _target] => words.join(OsStr::new(" | ")),
            _ => words.join(OsStr::new(" ")),
        };
        let distance = solve_line(query.as_encoded_bytes(), reader, &sizes)
            .map_err(|problem| problem.detail)?;
        let distance = distance.ok_or("the query is empty or a comment: try '8 | 0 0 | 2 2'")?;
        super::ignoring_a_closed_pipe(writeln!(io::stdout(), "{distance}"))
    }
}

/// A line asks for one distance, so the limits on other questions have no effect here.
fn described_for_lines(argument: Arg) -> Arg {
    match argument.get_id().as_str() {
        flag::BODY => argument.help("Longest line"),
        flag::BATCH | flag::MATRIX_PAIRS | flag::PATH_MOVES | flag::MAP_SQUARES => {
            argument.hide(true)
        }
        _ => argument,
    }
}

fn solve_lines(reader: &LineReader, sizes: &Sizes) -> io::Result<()> {
    let mut input = BufReader::new(LineEnds::new(io::stdin().lock()));
    let mut output = BufWriter::new(io::stdout().lock());
    // One byte more shows that a line is too long, without reading all of it.
    let most_bytes = sizes.max_body as u64 + 1;
    let mut line = Vec::new();
    for number in 1_u64.. {
        // Whoever waits for an answer before sending more gets it now.
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
        if input.by_ref().take(most_bytes).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let answer = solve_line(line.strip_suffix(b"\n").unwrap_or(&line), reader, sizes);
        let answer = answer
            .map_err(|problem| io::Error::other(format!("line {number}: {}", problem.detail)))?;
        if let Some(distance) = answer {
            writeln!(output, "{distance}")?;
        }
    }
    output.flush()
}

/// The distance that a line asks for, if it asks for one.
fn solve_line(line: &[u8], reader: &LineReader, sizes: &Sizes) -> Result<Option<i64>, Problem> {
    let Some(request) = reader.read(line)? else { return Ok(None) };
    let solver = &mut Solver::new(&sizes.limits.engine, Meter::default());
    let response = request.answer(solver)?;
    Ok(Some(response.distance.0))
}
