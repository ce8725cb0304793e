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
        /// Room for any entry and its comma. The last byte holds their length.
        const SLOT: usize = size_of::<u128>();
        let length = |slot: u128| usize::from(slot.to_le_bytes()[SLOT - 1]);
        let Self(map) = self;
        json.meter.reserve::<u128>(map.layers as usize + 1)?;
        let spell = |entry: u64| {
            let (text, mut slot) = (format!("{},", Moves::from(entry.checked_sub(1)).0), [0; SLOT]);
            slot[..text.len()].copy_from_slice(text.as_bytes());
            slot[SLOT - 1] = text.len().try_into().expect("a number is short");
            u128::from_le_bytes(slot)
        };
        let slots: Vec<_> = (0..=map.layers.into()).map(spell).collect();
        let longest_row = map.cols * length(slots[0]).max(length(slots[slots.len() - 1])) + 2;
        json.text(br#"{"distances":["#)?;
        json.meter.make_room(&mut json.bytes, map.rows().len() * longest_row + SLOT)?;
        for row in map.rows() {
            json.meter.poll()?;
            json.bytes.push(b'[');
            let mut end = json.bytes.len();
            json.bytes.resize(end + longest_row + SLOT - 1, 0);
            let bytes = &mut json.bytes[..];
            let mut append = |slot: u128| {
                bytes[end..end + SLOT].copy_from_slice(&slot.to_le_bytes());
                end += length(slot);
            };
            // Looking four up at once keeps the loads from waiting for the stores.
            let (fours, rest) = row.as_chunks::<4>();
            for four in fours {
                four.map(|entry| slots[entry as usize]).into_iter().for_each(&mut append);
            }
            rest.iter().map(|&entry| slots[entry as usize]).for_each(append);
            json.bytes.truncate(end - 1);
            json.bytes.extend_from_slice(b"],");
        }
        json.bytes.pop();
        json.text(b"]}")
    }
}
