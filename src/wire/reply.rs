//! Answers as JSON, in memory that is asked for before it is taken.

use std::io;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Problem;
use super::frame::{Spelled, Spelling};
use crate::engine::{Budget, Cause, DistanceMap, Path, Square};

/// What one query comes to.
pub(super) enum Outcome {
    Distance(Option<u64>),
    Path(Option<Path>, Spelling),
    Map(DistanceMap),
    Failed(Problem),
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        match self {
            Self::Distance(moves) => fields.serialize_entry("distance", &or_minus_one(*moves))?,
            Self::Path(path, spelling) => {
                let squares = path.as_ref().map_or(&[][..], Path::squares);
                let next = path.as_ref().map_or(&[][..], Path::first_moves);
                let spell = |&square: &Square| Spelled(square, *spelling);
                let moves = (squares.len() as u64).checked_sub(1);
                fields.serialize_entry("distance", &or_minus_one(moves))?;
                fields.serialize_entry("path", &List(|| squares.iter().map(spell)))?;
                fields.serialize_entry("next", &List(|| next.iter().map(spell)))?;
            }
            Self::Map(map) => {
                let rows = || map.rows().map(|row| List(move || row.clone().map(or_minus_one)));
                fields.serialize_entry("distances", &List(rows))?;
            }
            Self::Failed(problem) => fields.serialize_entry("error", problem)?,
        }
        fields.end()
    }
}

pub(super) fn or_minus_one(moves: Option<u64>) -> i64 {
    moves.map_or(-1, u64::cast_signed)
}

/// A JSON array that is written without being collected first.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub(super) struct Reply<'a, 'b> {
    pub json: Vec<u8>,
    pub budget: &'a mut Budget<'b>,
}

impl Reply<'_, '_> {
    pub fn outcome(&mut self, outcome: &Outcome) -> Result<(), Cause> {
        // Only the budget can make a write fail.
        serde_json::to_writer(self, outcome).map_err(|_| Cause::Interrupted)
    }

    #[inline]
    pub fn text(&mut self, text: &[u8]) -> Result<(), Cause> {
        if text.len() > self.json.capacity() - self.json.len() {
            self.grow(text.len())?;
        }
        self.json.extend_from_slice(text);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, at_least: usize) -> Result<(), Cause> {
        let more = at_least.max(self.json.capacity() / 2).max(32);
        self.budget.reserve(more)?;
        self.json.reserve_exact(self.json.capacity() - self.json.len() + more);
        Ok(())
    }
}

impl io::Write for Reply<'_, '_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.write_all(text).map(|()| text.len())
    }

    #[inline]
    fn write_all(&mut self, text: &[u8]) -> io::Result<()> {
        self.text(text).map_err(|_| io::ErrorKind::OutOfMemory.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
