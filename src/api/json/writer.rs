//! Writes JSON into memory that is asked for before it is taken.

use std::io;

use serde::Serialize;

use super::BYTES_IN_A_STEP;
use crate::engine::meter::{Meter, Stop};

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

/// The most bytes whose steps are counted at once. That keeps each write short.
const BYTES_COUNTED_AT_ONCE: usize = 4 << 10;

pub struct JsonWriter<'a, 'm> {
    pub bytes: Vec<u8>,
    pub meter: &'a mut Meter<'m>,
    /// Up to this length, there is room and the steps are counted.
    ready_until: usize,
}

impl<'a, 'm> JsonWriter<'a, 'm> {
    pub fn new(meter: &'a mut Meter<'m>) -> Self {
        Self { bytes: Vec::new(), meter, ready_until: 0 }
    }

    #[inline]
    pub fn text(&mut self, text: &[u8]) -> Result<(), Stop> {
        self.prepare(text.len())?;
        self.bytes.extend_from_slice(text);
        Ok(())
    }

    /// Takes the memory for a whole reply, since one that grew would need it twice over.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.meter.foresee(bytes / BYTES_IN_A_STEP)?;
        self.meter.reserve(&mut self.bytes, bytes)
    }

    /// Makes room for `more` bytes, and counts their steps.
    #[inline]
    pub fn prepare(&mut self, more: usize) -> Result<(), Stop> {
        if self.bytes.len() + more <= self.ready_until {
            return Ok(());
        }
        self.prepare_further(more)
    }

    #[cold]
    fn prepare_further(&mut self, more: usize) -> Result<(), Stop> {
        self.meter.reserve(&mut self.bytes, more)?;
        let until = (self.bytes.len() + more + BYTES_COUNTED_AT_ONCE).min(self.bytes.capacity());
        let counted = std::mem::replace(&mut self.ready_until, until);
        self.meter.spend((until - counted) / BYTES_IN_A_STEP)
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
