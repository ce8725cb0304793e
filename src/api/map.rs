//! The distance to all squares, from one start or from the nearest of several.

use std::io::Write;

use super::board::{BoardSpec, is_empty_list, query_shape};
use super::distance::Moves;
use super::limits::{Limit, RequestLimits, flag};
use super::problem::Problem;
use super::request::Request;
use super::squares::ListLimit;
use crate::api::json::{JsonWriter, Object, Shape, Value, WriteJson};
use crate::engine::meter::{Meter, Stop};
use crate::engine::{Board, DistanceMap, Extent, Solver, Square};

const MAP: Shape =
    query_shape(&["start", "starts"], r#"an object like {"board": 8, "start": [0, 0]}"#);
const OPENING: &[u8] = br#"{"distances":["#;
const STEPS_TO_SPELL: usize = 4;

pub struct MapRequest {
    board: Board,
    starts: Vec<Square>,
}

impl Request for MapRequest {
    const PATH: &str = "/v1/knight/map";
    const SHAPE: &Shape = &MAP;

    type Response = MapResponse;

    fn read(json: &Value, limits: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem> {
        let query = Object::read(json, &MAP)?;
        let BoardSpec { board, mut squares } = BoardSpec::read(&query, meter)?;
        if matches!(board.extent, Extent::Infinite) {
            return Err(query.field("board").expected("finite for a map, like 8").into());
        }
        let limit = Limit::new(flag::MAP_SQUARES, limits.engine.map_squares);
        let mut starts = Vec::new();
        if has_several_starts(&query)? {
            let refusal = || {
                let advice = format!("starts has more than {} squares: split it", limit.maximum);
                Problem::over_limit(&advice, limit).point_at(&query.field("starts"))
            };
            let limit = &ListLimit { most: limit.maximum, refusal };
            squares.list(&query, "starts", limit, meter, |start, _, meter| {
                meter.push(&mut starts, start)
            })?;
        } else {
            let (start, _) = squares.one(&query, "start", meter)?;
            meter.push(&mut starts, start)?;
        }
        DistanceMap::admit(board.extent, limit.maximum)?;
        Ok(Self { board, starts })
    }

    fn answer(self, solver: &mut Solver) -> Result<MapResponse, Problem> {
        Ok(MapResponse(solver.map(&self.board, &self.starts)?))
    }
}

fn has_several_starts(query: &Object) -> Result<bool, Problem> {
    let (start, starts) = (query.field("start"), query.field("starts"));
    if start.is_given() && starts.is_given() && !is_empty_list(&starts) {
        return Err(starts.invalid("can't stand beside start: remove one.").into());
    }
    Ok(starts.is_given() && !start.is_given())
}

pub struct MapResponse(DistanceMap);

/// A map repeats a few numbers millions of times, so each is spelled once, and then copied.
impl WriteJson for MapResponse {
    fn write_json(&self, json: &mut JsonWriter) -> Result<(), Stop> {
        let Self(map) = self;
        let mut spellings = json.meter.with_capacity(map.layers as usize + 1)?;
        for entry in 0..=u64::from(map.layers) {
            json.meter.spend(STEPS_TO_SPELL)?;
            spellings.push(Spelling::of(entry.checked_sub(1).into()));
        }
        let longest_entry = spellings[0].len().max(spellings[spellings.len() - 1].len());
        let longest_row = map.cols * longest_entry + "[]".len();

        json.reserve(OPENING.len() + map.rows().len() * longest_row + Spelling::BYTES)?;
        json.text(OPENING)?;
        for row in map.rows() {
            json.prepare(longest_row)?;
            json.bytes.push(b'[');
            write_entries(row, &spellings, longest_row, &mut json.bytes);
            json.bytes.extend_from_slice(b"],");
        }
        json.bytes.pop();
        json.text(b"]}")
    }
}

/// Appends a row's entries, with commas between them. They take at most `longest_row` bytes.
fn write_entries(row: &[u32], spellings: &[Spelling], longest_row: usize, json: &mut Vec<u8>) {
    let mut end = json.len();
    json.resize(end + longest_row + Spelling::BYTES - 1, 0);
    let bytes = &mut json[..];
    // Each copy has the same size, and the next one overwrites what was too much.
    let mut append = |spelling: Spelling| {
        bytes[end..end + Spelling::BYTES].copy_from_slice(&spelling.0.to_le_bytes());
        end += spelling.len();
    };
    let spell = |entry: u32| spellings[entry as usize];
    // Looking four up at once keeps the loads from waiting for the stores.
    let (fours, rest) = row.as_chunks::<4>();
    for four in fours {
        four.map(spell).into_iter().for_each(&mut append);
    }
    rest.iter().copied().map(spell).for_each(append);
    json.truncate(end - ",".len());
}

/// A number and its comma, as text. The last byte holds their length.
#[derive(Clone, Copy)]
struct Spelling(u128);

impl Spelling {
    const BYTES: usize = size_of::<Self>();

    fn of(Moves(moves): Moves) -> Self {
        let mut bytes = [0; Self::BYTES];
        let mut unused = &mut bytes[..];
        write!(unused, "{moves},").expect("an entry of a map has at most 10 digits");
        let length = Self::BYTES - unused.len();
        bytes[Self::BYTES - 1] = length.try_into().expect("the text fitted its bytes");
        Self(u128::from_le_bytes(bytes))
    }

    fn len(self) -> usize {
        self.0.to_le_bytes()[Self::BYTES - 1].into()
    }
}
