//! A sparse array with a byte for each square that a search has come near. The bytes are made a
//! block at a time, so a search costs only what it touches, however large the board is.

use super::cell::{self, CellMarks, OBSTACLE, WALL};
use super::directory::Directory;
use crate::engine::allowance::Allowance;
use crate::engine::answers::path::Path;
use crate::engine::board::Board;
use crate::engine::board::band::Band;
use crate::engine::board::tile::{Bits, PATCH};
use crate::engine::board::tile_map::TileMap;
use crate::engine::error::Failure;
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::Side;
use crate::engine::piece::Leaper;
use crate::engine::piece::vector::Vector;

/// The index of a square's byte. The bytes of a block are in one run, row after row.
pub type CellIndex = u32;

/// The side of a block for a search that fills an area, like a BFS.
pub const WIDE_BLOCKS: usize = 64;
/// The side of a block for a search that follows a line, like A\*.
pub const NARROW_BLOCKS: usize = 32;
/// A longer leap lands on few squares of each block, so its blocks are as small as they can be.
const LONGEST_LEAP_FOR_LARGE_BLOCKS: i64 = 10;
/// A search's blocks may take this many bytes for each square that it may visit.
const BYTES_FOR_A_SQUARE: usize = 8;
/// About what a block takes besides its cells: its corner, and its entry in a hash table.
const BYTES_BESIDE_A_BLOCK: usize = 64;
const STEPS_FOR_A_BLOCK: usize = 5;
const SQUARES_COPIED_IN_A_STEP: usize = 32;
/// Past this many bytes, blocks no longer stay in the processor's caches.
const CACHED_BYTES: usize = 1 << 20;
const STEPS_FOR_A_COLD_BLOCK: usize = 20;

/// What one search may use.
pub struct Room {
    pub squares_to_visit: Allowance,
    bytes: Allowance,
}

impl Room {
    /// The room to visit `squares`. A refusal names `limit`.
    pub fn new(squares: usize, limit: usize) -> Self {
        let error = Failure::SearchTooLarge(limit);
        Self {
            squares_to_visit: Allowance::new(squares, error),
            bytes: Allowance::new(squares.max(limit).saturating_mul(BYTES_FOR_A_SQUARE), error),
        }
    }

    /// The same, but a board of no more than `squares` may be searched whole.
    pub fn on(board: &Board, squares: usize, limit: usize) -> Self {
        Self::new(if board.extent.area() <= squares { usize::MAX } else { squares }, limit)
    }
}

pub struct Blocks<'a> {
    pub board: &'a Board,
    pub leaper: &'a Leaper,
    pub room: Room,
    /// The squares that a flood looks for. They have the target's mark, and no other.
    goals: Option<&'a TileMap<Bits>>,
    /// A search keeps to this band, if there is one.
    band: Option<Band>,
    /// The logarithms of a block's sides. A block is square, unless the board is narrower.
    rows_log: u32,
    cols_log: u32,
    pub(super) cells: Vec<CellMarks>,
    /// The most cells that the board can need.
    most_cells: usize,
    /// The top left square of each block.
    corners: Vec<Square>,
    directory: Directory,
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "they are offsets in memory"
)]
impl<'a> Blocks<'a> {
    /// Blocks with this `side`, or smaller ones if the piece has long leaps.
    pub fn new(board: &'a Board, leaper: &'a Leaper, side: usize, room: Room) -> Self {
        let side = if leaper.longest_leap <= LONGEST_LEAP_FOR_LARGE_BLOCKS { side } else { PATCH };
        let (rows, cols) = board.extent.sides();
        let log_for = |length: i64, most: u32| {
            length.cast_unsigned().next_power_of_two().ilog2().clamp(PATCH.ilog2(), most)
        };
        let short_log = log_for(rows.min(cols), side.ilog2());
        let long_log = log_for(rows.max(cols), 2 * side.ilog2() - short_log);
        let (rows_log, cols_log) =
            if rows <= cols { (short_log, long_log) } else { (long_log, short_log) };
        let (block_rows, block_cols) = (((rows - 1) >> rows_log) + 1, ((cols - 1) >> cols_log) + 1);
        let most_cells =
            block_rows.saturating_mul(block_cols).saturating_mul(1 << (rows_log + cols_log));
        Self {
            board,
            leaper,
            room,
            goals: None,
            band: None,
            rows_log,
            cols_log,
            cells: Vec::new(),
            most_cells: most_cells.try_into().unwrap_or(usize::MAX),
            corners: Vec::new(),
            directory: Directory::new(block_rows, block_cols),
        }
    }

    /// Marks the goals of a flood in each block that is made.
    pub fn with_goals(self, goals: Option<&'a TileMap<Bits>>) -> Self {
        Self { goals, ..self }
    }

    /// Treats the squares outside a band as obstacles.
    pub fn within(self, band: Option<Band>) -> Self {
        Self { band, ..self }
    }

    /// Marks a square as depth 0. If it is an obstacle, the other side may now land on it.
    pub fn add_source(
        &mut self,
        side: Side,
        source: Square,
        meter: &mut Meter,
    ) -> Result<CellIndex, Failure> {
        let index = self.index_of(source, meter)?;
        let marks = &mut self.cells[index as usize];
        *marks = *marks & OBSTACLE | cell::mark(side, 0);
        Ok(index)
    }

    /// The index of a square of the board. Its block is made if need be.
    #[inline]
    pub fn index_of(&mut self, square: Square, meter: &mut Meter) -> Result<CellIndex, Failure> {
        match self.known_index_of(square) {
            Some(index) => Ok(index),
            None => self.add_a_block_for(square, meter),
        }
    }

    /// The marks of any square. They are 0 if its block hasn't been made, even for an obstacle.
    #[inline]
    pub fn marks_of(&self, square: Square) -> CellMarks {
        if !self.board.extent.contains(square) {
            return WALL;
        }
        self.known_index_of(square).map_or(0, |index| self.cells[index as usize])
    }

    /// Whether a path from `source` may have `square` at `depth`. The square must be a neighbour
    /// of one that is a move further out.
    fn is_at(&self, side: Side, source: Square, square: Square, depth: i64) -> bool {
        if depth <= 0 {
            return depth == 0 && square == source;
        }
        self.marks_of(square) & (OBSTACLE | cell::bits_of(side)) == cell::mark(side, depth)
    }

    /// A path from `start`, which is at `depth`, to the `source` of a BFS. It has every first move.
    pub fn descend(
        &self,
        (side, source): (Side, Square),
        start: Square,
        depth: i64,
        meter: &mut Meter,
    ) -> Result<Path, Stop> {
        let moves = &self.leaper.moves;
        let is_at = |square, depth| self.is_at(side, source, square, depth);
        Path::descend(start, depth, moves, moves.len(), meter, is_at)
    }

    /// The squares after `from`, which is at `depth`, on a shortest path back to `source`.
    pub fn way_back(
        &self,
        side: Side,
        source: Square,
        from: Square,
        depth: i64,
    ) -> impl Iterator<Item = Square> {
        (0..depth).rev().scan(from, move |here, depth| {
            let mut neighbours = here.moved_by(&self.leaper.moves);
            let nearer = neighbours.find(|&square| self.is_at(side, source, square, depth));
            *here = nearer.expect("each marked square was reached from a nearer one");
            Some(*here)
        })
    }

    #[inline]
    pub fn square_at(&self, index: CellIndex) -> Square {
        let corner = self.corners[(index >> (self.rows_log + self.cols_log)) as usize];
        corner.plus(self.within_its_block(index))
    }

    /// Whether every move from a square lands in the same block.
    #[inline]
    pub fn is_deep_inside(&self, index: CellIndex) -> bool {
        let (row, col) = self.within_its_block(index);
        let leap = self.leaper.longest_leap;
        let is_inside = |at: i64, log: u32| leap <= at && at + leap < 1 << log;
        is_inside(row, self.rows_log) && is_inside(col, self.cols_log)
    }

    /// What a move adds to the index of a square that is deep inside its block.
    #[inline]
    pub fn stride_of(&self, (down, right): Vector) -> i32 {
        ((down << self.cols_log) + right) as i32
    }

    /// A bit for each of the `moves` that lands on a square with no mark of this side. The square at
    /// `index` must be deep inside its block.
    #[inline]
    pub fn moves_to_unmarked(&self, side: Side, index: CellIndex, moves: &[Vector]) -> u64 {
        let mut chosen = 0;
        for (nth, &step) in moves.iter().enumerate() {
            let marks = self.cells[index.wrapping_add_signed(self.stride_of(step)) as usize];
            chosen |= u64::from(marks & cell::bits_of(side) == 0) << nth;
        }
        chosen
    }

    /// About the steps to look at all neighbours of one square.
    pub fn steps_for_a_square(&self) -> usize {
        const MOVES_IN_A_STEP: usize = 6;
        let moves = self.leaper.moves.len();
        let is_scattered = self.leaper.longest_leap > LONGEST_LEAP_FOR_LARGE_BLOCKS;
        let is_cold = self.cells.len() > CACHED_BYTES && self.directory.is_hashed();
        1 + match (is_scattered, is_cold) {
            (false, _) => moves / MOVES_IN_A_STEP,
            (true, false) => moves / 2,
            (true, true) => 2 * moves,
        }
    }

    #[inline]
    fn within_its_block(&self, index: CellIndex) -> Vector {
        let last = |log: u32| (1 << log) - 1;
        let row = index >> self.cols_log & last(self.rows_log);
        (row.into(), (index & last(self.cols_log)).into())
    }

    #[expect(clippy::inline_always, reason = "it runs for each move, and was left a call")]
    #[inline(always)]
    fn known_index_of(&self, square: Square) -> Option<CellIndex> {
        let (row, col) = (square.row() >> self.rows_log, square.col() >> self.cols_log);
        let number = self.directory.get((row, col))?;
        let down = (square.row() - (row << self.rows_log)) as CellIndex;
        let right = (square.col() - (col << self.cols_log)) as CellIndex;
        Some((number << self.rows_log | down) << self.cols_log | right)
    }

    #[inline(never)]
    fn add_a_block_for(&mut self, square: Square, meter: &mut Meter) -> Result<CellIndex, Failure> {
        let (first, size) = (self.cells.len(), 1 << (self.rows_log + self.cols_log));
        self.room.bytes.spend(size + BYTES_BESIDE_A_BLOCK)?;
        CellIndex::try_from(first + size).map_err(|_| self.room.bytes.error())?;
        meter.spend(if first < CACHED_BYTES {
            STEPS_FOR_A_BLOCK
        } else {
            STEPS_FOR_A_COLD_BLOCK
        })?;
        meter.spend(size / SQUARES_COPIED_IN_A_STEP)?;
        meter.make_room_within(&mut self.cells, size, self.most_cells)?;
        meter.make_room(&mut self.corners, 1)?;

        let (row, col) = (square.row() >> self.rows_log, square.col() >> self.cols_log);
        let corner = Square::new(row << self.rows_log, col << self.cols_log);
        self.directory.insert((row, col), self.corners.len() as u32, meter)?;
        self.corners.push(corner);
        self.cells.resize(first + size, 0);
        self.fill(first, corner, meter)?;
        Ok(self.known_index_of(square).expect("its block was just made"))
    }

    /// Marks the last block's obstacles, its goals, and its squares that are off the board.
    fn fill(&mut self, first: usize, corner: Square, meter: &mut Meter) -> Result<(), Stop> {
        let cells = &mut self.cells[first..];
        let width = 1 << self.cols_log;
        let (mut rows, mut cols) = (1 << self.rows_log, width);
        if let Extent::Finite { rows: all_rows, cols: all_cols } = self.board.extent {
            rows = (rows as u64).min((all_rows - corner.row()).cast_unsigned()) as usize;
            cols = (cols as u64).min((all_cols - corner.col()).cast_unsigned()) as usize;
        }
        if !self.board.is_open() {
            self.board.obstacles.change_in_table(corner, (rows, cols), cells, width, |_| WALL);
        }
        if let Some(goals) = self.goals.filter(|goals| goals.len() > 0) {
            meter.spend(cells.len() / SQUARES_COPIED_IN_A_STEP)?;
            let as_a_goal = |marks| marks & OBSTACLE | cell::bits_of(Side::Target);
            goals.change_in_table(corner, (rows, cols), cells, width, as_a_goal);
        }
        if let Some(band) = &self.band {
            wall_off(band, corner, cells, width, meter)?;
        }
        cells[rows * width..].fill(WALL);
        if cols < width {
            cells.chunks_mut(width).for_each(|row| row[cols..].fill(WALL));
        }
        Ok(())
    }
}

/// Makes a wall of each square of a block that is outside a band.
#[expect(clippy::cast_possible_wrap, reason = "a block is small")]
fn wall_off(
    band: &Band,
    corner: Square,
    cells: &mut [CellMarks],
    width: usize,
    meter: &mut Meter,
) -> Result<(), Stop> {
    meter.spend(cells.len() / width)?;
    for (row, down) in cells.chunks_mut(width).zip(0..) {
        let is_outside = |right: usize| !band.contains(corner.plus((down, right as i64)));
        // A band is convex, so the squares between two of its own are in it too.
        if is_outside(0) || is_outside(width - 1) {
            meter.spend(width / 2)?;
            (0..width).filter(|&right| is_outside(right)).for_each(|right| row[right] = WALL);
        }
    }
    Ok(())
}

impl Footprint for Blocks<'_> {
    fn footprint(&self) -> usize {
        self.cells.footprint() + self.corners.footprint() + self.directory.footprint()
    }
}
