//! What every request type can do.

use super::problem::Problem;
use crate::engine::Limits;
use crate::json::{self, Value};
use crate::meter::Meter;

/// A value of such a type has passed every check that needs no search.
pub trait Request: Sized + Send + 'static {
    fn read(json: &Value, limits: &Limits, meter: &mut Meter) -> Result<Self, Problem>;

    /// About the most microseconds that answering takes.
    fn micros(&self) -> usize;

    fn parse(body: &[u8], limits: &Limits, meter: &mut Meter) -> Result<Self, Problem> {
        json::read(body, |json| {
            if json.is_string() {
                let complaint =
                    "is a string, but must be an object: serialise it as JSON only once.";
                return Err(json.invalid(complaint).into());
            }
            Self::read(json, limits, meter)
        })
    }
}
