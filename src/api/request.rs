//! What every request type can do: be read from a body, and be answered.

use super::gzip;
use super::limits::{Limit, RequestLimits, flag};
use super::problem::{Code, Problem};
use crate::api::json::{self, JsonWriter, Shape, Value, WriteJson};
use crate::engine::Solver;
use crate::engine::meter::Meter;

/// A value of such a type has passed every check that needs no search.
pub trait Request: Sized + Send + 'static {
    /// The route that takes it.
    const PATH: &str;

    /// The fields of its body.
    const SHAPE: &Shape;

    type Response: WriteJson;

    fn read(json: &Value, limits: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem>;

    fn answer(self, solver: &mut Solver) -> Result<Self::Response, Problem>;

    /// How the response's queries ended. Only a batch has queries to count.
    fn tally(_response: &Self::Response) -> Option<Tally> {
        None
    }

    fn parse(body: &[u8], limits: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem> {
        json::read(body, meter, |json, meter| {
            if json.is_string() {
                let complaint =
                    "is a string, but must be an object: serialise it as JSON only once.";
                return Err(json.invalid(complaint).into());
            }
            Self::read(json, limits, meter)
        })
    }

    fn answer_as_json(self, limits: &RequestLimits, meter: Meter) -> Result<Answer, Problem> {
        let mut solver = Solver::new(&limits.engine, meter);
        let response = self.answer(&mut solver)?;
        let mut meter = solver.finish();
        let mut writer = JsonWriter::new(&mut meter);
        response.write_json(&mut writer)?;
        Ok(Answer { json: writer.bytes, tally: Self::tally(&response) })
    }

    /// The whole way, from a body to its answer.
    fn answer_body(
        body: &[u8],
        limits: &RequestLimits,
        mut meter: Meter,
    ) -> Result<Answer, Problem> {
        Self::parse(body, limits, &mut meter)?.answer_as_json(limits, meter)
    }

    /// The same for a gzip stream, which may hold at most `max_body` bytes.
    fn answer_gzip(
        stream: &[u8],
        max_body: usize,
        limits: &RequestLimits,
        mut meter: Meter,
    ) -> Result<Answer, Problem> {
        let body = gzip::decompress(stream, max_body, &mut meter)?;
        let request = Self::parse(&body, limits, &mut meter)?;
        meter.free(body);
        request.answer_as_json(limits, meter)
    }
}

/// A response that has been written.
pub struct Answer {
    pub json: Vec<u8>,
    pub tally: Option<Tally>,
}

/// How the queries of a batch ended.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub answered: u64,
    pub failed: u64,
}

/// A request type as plain data, for code that picks one while it runs.
#[derive(Clone, Copy)]
pub struct Route {
    pub path: &'static str,
    pub answer_body: fn(&[u8], &RequestLimits, Meter) -> Result<Answer, Problem>,
}

impl Route {
    pub const fn of<R: Request>() -> Self {
        Self { path: R::PATH, answer_body: R::answer_body }
    }

    /// The last part of its path.
    pub fn name(&self) -> &'static str {
        self.path.rsplit_once('/').map_or(self.path, |(_, name)| name)
    }
}

pub fn check_body_length(length: usize, max_body: usize) -> Result<(), Problem> {
    if length <= max_body {
        return Ok(());
    }
    let limit = Limit::new(flag::BODY, max_body);
    let detail =
        format!("the body is over {max_body} bytes: send less, or raise --{}.", limit.flag);
    Err(Code::BodyTooLarge.because(detail).with_limit(limit))
}
