//! Writes JSON into memory that is asked for before it is taken.

use std::io;

use serde::Serialize;

use crate::meter::{Meter, Stop};

pub trait WriteJson {
    fn write_json(&self, json: &mut JsonWriter) -> Result<(), Stop>;
}

impl<T: Serialize> WriteJson for T {
    fn write_json(&self, json: &mut JsonWriter) -> Result<(), Stop> {
        serde_json::to_writer(json, self).map_err(|error| {
            io::Error::from(error).downcast().expect("only the meter can make a write fail")
        })
    }
}

pub struct JsonWriter<'a, 'm> {
    pub bytes: Vec<u8>,
    pub meter: &'a mut Meter<'m>,
}

impl JsonWriter<'_, '_> {
    #[inline]
    pub fn text(&mut self, text: &[u8]) -> Result<(), Stop> {
        self.meter.make_room(&mut self.bytes, text.len())?;
        self.bytes.extend_from_slice(text);
        Ok(())
    }
}

impl io::Write for JsonWriter<'_, '_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.write_all(text).map(|()| text.len())
    }

    #[inline]
    fn write_all(&mut self, text: &[u8]) -> io::Result<()> {
        self.text(text).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
