//! Decompresses a gzip body, within the limit on a body's size and under the meter.

use std::io::Write;

use flate2::write::MultiGzDecoder;

use super::problem::{Code, Problem};
use super::request::check_body_length;
use crate::engine::meter::Meter;

/// The decoder gets this much at once. A stream can take long and yield nothing, so the meter must
/// count what goes in as well as what comes out.
const BYTES_IN_A_PART: usize = 512;
const STEPS_FOR_A_COMPRESSED_BYTE: usize = 2;
const BYTES_WRITTEN_IN_A_STEP: usize = 32;
/// The decoder's window, its tables and its buffers.
const BYTES_OF_THE_DECODER: usize = 128 << 10;
const STEPS_TO_MAKE_THE_DECODER: usize = 200;

/// The bytes that a gzip stream holds. There may be at most `max_body` of them.
pub fn decompress(stream: &[u8], max_body: usize, meter: &mut Meter) -> Result<Vec<u8>, Problem> {
    meter.scope(|meter| decode(stream, max_body, meter))
}

fn decode(mut stream: &[u8], max_body: usize, meter: &mut Meter) -> Result<Vec<u8>, Problem> {
    meter.spend(STEPS_TO_MAKE_THE_DECODER)?;
    meter.count(BYTES_OF_THE_DECODER)?;
    let mut decoder = MultiGzDecoder::new(Vec::new());
    let mut body = Vec::new();
    loop {
        let part = &stream[..stream.len().min(BYTES_IN_A_PART)];
        // One call yields a bounded amount, however much the part expands.
        let outcome =
            if part.is_empty() { decoder.try_finish().map(|()| 0) } else { decoder.write(part) };
        let taken = outcome.map_err(|error| damaged(&error))?;
        let output = decoder.get_mut();
        meter
            .spend(taken * STEPS_FOR_A_COMPRESSED_BYTE + output.len() / BYTES_WRITTEN_IN_A_STEP)?;
        check_body_length(body.len() + output.len(), max_body).map_err(once_decompressed)?;
        meter.reserve_within(&mut body, output.len(), max_body)?;
        body.append(output);
        if part.is_empty() {
            return Ok(body);
        }
        if taken == 0 {
            return Err(damaged(&"the stream makes no progress"));
        }
        stream = &stream[taken..];
    }
}

fn damaged(cause: &impl std::fmt::Display) -> Problem {
    Code::MalformedJson.because(format!(
        "the body has Content-Encoding: gzip, but it is damaged or isn't gzip: {cause}."
    ))
}

fn once_decompressed(mut problem: Problem) -> Problem {
    problem.detail.insert_str(0, "once it is decompressed, ");
    problem
}
