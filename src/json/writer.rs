//! Writes JSON into memory that is asked for before it is taken.

use std::io;

use serde::Serialize;

use super::BYTES_IN_A_STEP;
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
        self.make_room(text.len())?;
        self.bytes.extend_from_slice(text);
        Ok(())
    }

    #[inline]
    pub fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        if more <= self.bytes.capacity() - self.bytes.len() {
            return Ok(());
        }
        self.grow(more)
    }

    /// The steps of filling the new room are counted now, which keeps each write short.
    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Stop> {
        let before = self.bytes.capacity();
        self.meter.make_room(&mut self.bytes, more)?;
        self.meter.spend((self.bytes.capacity() - before) / BYTES_IN_A_STEP)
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
