//! An answer that may come with a warning for people.

use crate::json::{JsonWriter, WriteJson};
use crate::meter::Stop;

/// A sentence about a grid that has a second reading.
pub type Warning = Option<String>;

pub struct Warned<T> {
    pub response: T,
    pub warning: Warning,
}

/// Every response is an object, and the warning is its last field.
impl<T: WriteJson> WriteJson for Warned<T> {
    fn write_json(&self, json: &mut JsonWriter) -> Result<(), Stop> {
        self.response.write_json(json)?;
        let Some(warning) = &self.warning else { return Ok(()) };
        let closing = json.bytes.pop();
        debug_assert_eq!(closing, Some(b'}'));
        json.text(br#","warning":"#)?;
        warning.write_json(json)?;
        json.text(b"}")
    }
}
