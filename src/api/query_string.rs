//! Refuses a field of the request in the URL, where it would have no effect.

use super::board::BOARD;
use super::distance::END_FIELDS;
use super::problem::{Code, Problem};
use super::request::Request;

/// How clients go on after a name: with its value, or with the brackets of a list.
const AFTER_A_NAME: [&str; 4] = ["=", "[", "%5B", "%5b"];

/// Refuses a parameter that has the name of a request's field. Any other parameter is ignored,
/// since gateways add their own.
pub fn check_query_string<R: Request>(query_string: &str) -> Result<(), Problem> {
    let own_fields = R::SHAPE.names();
    let fields_of_queries = if own_fields.contains(&"queries") { END_FIELDS } else { &[] };
    let mut fields = own_fields.iter().chain(fields_of_queries).chain(BOARD.names());
    let is_named = |field: &&&str| {
        let mut rests = query_string.split('&').filter_map(|part| part.strip_prefix(**field));
        rests.any(|rest| rest.is_empty() || AFTER_A_NAME.iter().any(|end| rest.starts_with(end)))
    };
    match fields.find(is_named) {
        None => Ok(()),
        Some(field) => Err(Code::InvalidRequest.because(format!(
            "the query string has \"{field}\", which is only read from the JSON body: put it there."
        ))),
    }
}
