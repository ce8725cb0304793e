//! `/v1/knight/map`: the distance from one square to all others.

use super::board::BoardSpec;
use super::distance::{MANY_ENDS, Moves};
use super::problem::Problem;
use super::request::Request;
use crate::engine::{Board, DistanceMap, Extent, Limits, Square};
use crate::json::{JsonWriter, Object, Shape, Value, WriteJson};
use crate::meter::{Meter, Stop};

const MAP: Shape = Shape {
    fields: &["start", "board", "origin", "blocked", "occupied"],
    usage: concat!(
        r#"an object like {"board": 8, "start": [0, 0]}, "#,
        r#"which may also have "origin", "blocked" and "occupied""#
    ),
    advice: &[(["starts", "targets"], MANY_ENDS)],
};

pub struct MapRequest {
    pub board: Board,
    pub start: Square,
}

impl Request for MapRequest {
    fn read(json: &Value, limits: &Limits, meter: &mut Meter) -> Result<Self, Problem> {
        let query = Object::read(json, &MAP)?;
        let BoardSpec { board, mut coordinates } = BoardSpec::read(&query, meter)?;
        if matches!(board.extent, Extent::Infinite) {
            return Err(query.field("board").expected("finite for a map, like 8").into());
        }
        let (start, _) = coordinates.read(&query, "start")?;
        limits.admit_map(board.extent)?;
        Ok(Self { board, start })
    }

    fn micros(&self) -> usize {
        self.board.flood_micros()
    }
}

pub struct MapResponse(pub DistanceMap);

/// A map repeats a few numbers millions of times, so each is spelled once, and then copied.
impl WriteJson for MapResponse {
    fn write_json(&self, json: &mut JsonWriter) -> Result<(), Stop> {
        /// Room for any entry and its comma. Copying all of it takes one instruction.
        const SLOT: usize = 16;
        let DistanceMap { cols, entries, layers } = &self.0;
        json.meter.reserve::<[u8; SLOT]>(*layers as usize + 1)?;
        let spellings: Vec<[u8; SLOT]> = (0..=u64::from(*layers))
            .map(|entry| {
                let text = format!("{},", Moves::from(entry.checked_sub(1)).0);
                let mut slot = [0; SLOT];
                slot[..text.len()].copy_from_slice(text.as_bytes());
                slot[SLOT - 1] = text.len().try_into().expect("a number is short");
                slot
            })
            .collect();
        let longest = usize::from(spellings[spellings.len() - 1][SLOT - 1]).max(3);
        json.text(br#"{"distances":["#)?;
        json.meter.make_room(
            &mut json.bytes,
            entries.len() * longest + 2 * entries.len() / cols + SLOT,
        )?;
        for row in entries.chunks(*cols) {
            json.meter.poll()?;
            json.bytes.push(b'[');
            let mut end = json.bytes.len();
            json.bytes.resize(end + cols * longest + SLOT, 0);
            for &entry in row {
                let slot = &spellings[entry as usize];
                json.bytes[end..][..SLOT].copy_from_slice(slot);
                end += usize::from(slot[SLOT - 1]);
            }
            json.bytes.truncate(end - 1);
            json.bytes.extend_from_slice(b"],");
        }
        json.bytes.pop();
        json.text(b"]}")
    }
}
