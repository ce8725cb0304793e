//! Answers lines of text, with no server.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use clap::Args;

use super::line_ends::LineEnds;
use crate::api::{Request, read_line};
use crate::engine::Solver;
use crate::limits::Limits;
use crate::meter::Meter;

/// Far beyond any real query. Without it, a file with no line ends would fill the memory.
const MAX_LINE: u64 = 4096;

const EXAMPLES: &str = "Examples:
  knight-distance solve 8 a1 h8
  knight-distance solve '8x5 | 0 0 | 2 2'
  echo '4 7 2 6 2 4' | knight-distance solve --origin 1";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    /// The board (8, 8x5 or infinite), or a whole query in quotes: 'board | start | target', or
    /// 'rows cols row col row col'. Without it, each line of standard input is a query
    #[arg(value_name = "BOARD_OR_QUERY")]
    first: Option<OsString>,
    /// Like a1, 0,0 or '0 0'
    #[arg(allow_hyphen_values = true)]
    start: Option<OsString>,
    /// Written like the start
    #[arg(allow_hyphen_values = true)]
    target: Option<OsString>,
    /// The rest of six numbers that were typed without quotes.
    #[arg(hide = true, allow_negative_numbers = true)]
    more: Vec<OsString>,
    /// The number of the first row and column [default: 0, but six bare numbers need it]
    #[arg(long, value_name = "0|1", value_parser = 0..=1)]
    origin: Option<i64>,
    /// It has no effect, but scripts may pass it.
    #[arg(long, hide = true)]
    listen: Option<OsString>,
}

impl Solve {
    pub fn run(self) -> Result<(), String> {
        let Self { first, start, target, more, origin, .. } = self;
        let words: Vec<_> = [first, start, target].into_iter().flatten().chain(more).collect();
        let query = match &words[..] {
            [] => return super::ignoring_a_closed_pipe(solve_lines(origin)),
            [_board, _start, _target] => words.join(OsStr::new(" | ")),
            _ => words.join(OsStr::new(" ")),
        };
        let distance = solve_line(query.as_encoded_bytes(), origin)?;
        let distance = distance.ok_or("the query is empty or a comment: try '8 | 0 0 | 2 2'")?;
        super::ignoring_a_closed_pipe(writeln!(io::stdout(), "{distance}"))
    }
}

fn solve_lines(origin: Option<i64>) -> io::Result<()> {
    let mut input = BufReader::new(LineEnds::new(io::stdin().lock()));
    let mut output = BufWriter::new(io::stdout().lock());
    let mut line = Vec::new();
    for number in 1_u64.. {
        // Whoever waits for an answer before sending more gets it now.
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
        let answer = match input.by_ref().take(MAX_LINE + 1).read_until(b'\n', &mut line)? as u64 {
            0 => break,
            1..=MAX_LINE => solve_line(&line, origin),
            _ => Err(format!(
                "longer than {MAX_LINE} bytes: write one query a line, or give a large board to `knight-distance ask`."
            )),
        };
        let answer = answer.map_err(|cause| io::Error::other(format!("line {number}: {cause}")))?;
        if let Some(distance) = answer {
            writeln!(output, "{distance}")?;
        }
    }
    output.flush()
}

/// The distance that a line asks for, if it asks for one.
fn solve_line(line: &[u8], origin: Option<i64>) -> Result<Option<i64>, String> {
    let Some(request) = read_line(line, origin)? else { return Ok(None) };
    let solver = &mut Solver::new(&Limits::DEFAULT, Meter::default());
    let warned = request.answer(solver).map_err(|problem| problem.detail)?;
    Ok(Some(warned.response.distance.0))
}
