//! Answers lines of text, with no server.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use crate::api::{Request, read_line};
use crate::engine::Solver;
use crate::limits::Limits;
use crate::meter::Meter;

/// Far beyond any real query. Without it, a file with no line ends would fill the memory.
const MAX_LINE: u64 = 4096;

pub(super) fn run(query: Option<OsString>, origin: i64) -> Result<(), String> {
    let outcome = match query {
        Some(query) => {
            let distance = solve_line(query.as_encoded_bytes(), origin)?;
            let distance =
                distance.ok_or("the query is empty or a comment: try '8 | 0 0 | 2 2'")?;
            writeln!(io::stdout(), "{distance}")
        }
        None => solve_lines(origin),
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.to_string()),
        _ => Ok(()),
    }
}

fn solve_lines(origin: i64) -> io::Result<()> {
    let mut input = BufReader::new(io::stdin().lock());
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
            _ => Err(format!("longer than {MAX_LINE} bytes: write one query a line.")),
        };
        let answer = answer.map_err(|cause| io::Error::other(format!("line {number}: {cause}")))?;
        if let Some(distance) = answer {
            writeln!(output, "{distance}")?;
        }
    }
    output.flush()
}

/// The distance that a line asks for, if it asks for one.
fn solve_line(line: &[u8], origin: i64) -> Result<Option<i64>, String> {
    let Some(request) = read_line(line, origin)? else { return Ok(None) };
    let solver = &mut Solver::new(&Limits::DEFAULT, Meter::default());
    let response = request.answer(solver).map_err(|problem| problem.detail)?;
    Ok(Some(response.distance.0))
}
