//! A byte for each square that a search has come near. The bytes are made a block at a time, so a
//! short journey on a huge board costs only what it touches.

use hashbrown::HashMap;

use crate::engine::allowance::Allowance;
use crate::engine::allowance::SEARCH_FACTOR;
use crate::engine::board::Board;
use crate::engine::board::tile::{Bits, PATCH};
use crate::engine::board::tile_map::TileMap;
use crate::engine::error::Failure;
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::MOST_LEAPS;

/// ```text
///  bit   4          3 2                 1 0
///        obstacle   the target's mark   the start's mark
/// ```
///
/// A mark is 0 until that end's frontier has been there. An obstacle has both marks from the beginning,
/// so no frontier lands on it.
pub type Cell = u8;
pub const START_MARK: Cell = 0b00011;
pub const TARGET_MARK: Cell = 0b01100;
pub const OBSTACLE: Cell = 0b10000;
const WALL: Cell = OBSTACLE | TARGET_MARK | START_MARK;

/// A block's number times `SQUARES`, plus a square's offset in that block.
pub type Place = u32;
pub const SQUARES: usize = 1 << SQUARES_LOG;
const SQUARES_LOG: u32 = 12;
/// With more blocks, clearing a table would cost more than a short journey.
const MOST_BLOCKS_IN_A_TABLE: i64 = 1 << 14;
const MOVES_IN_A_LEAP: usize = 8;
const STEPS_FOR_A_BLOCK: usize = 15;
const STEPS_TO_COPY_A_SET: usize = 150;

/// What one search may use on a board that is larger than so many squares.
pub struct Room {
    pub squares_to_visit: Allowance,
    squares_in_blocks: Allowance,
}

impl Room {
    /// A refusal names `limit`.
    pub fn on(board: &Board, squares: usize, limit: usize) -> Self {
        let most = if board.extent.area() <= squares { usize::MAX } else { squares };
        let error = Failure::SearchTooLarge(limit);
        Self {
            squares_to_visit: Allowance::new(most, error),
            squares_in_blocks: Allowance::new(most.saturating_mul(SEARCH_FACTOR), error),
        }
    }
}

pub struct Blocks<'a> {
    pub board: &'a Board,
    pub room: Room,
    /// The squares that a flood looks for. They have the target's mark, and no other.
    goals: Option<&'a TileMap<Bits>>,
    /// A block is 64 × 64, unless the board is narrower. These are the logarithms of its sides.
    rows_log: u32,
    cols_log: u32,
    made: Vec<Block>,
    /// Each block's number plus one, row after row. It is empty on a huge board.
    table: Vec<u32>,
    per_row: i64,
    on_a_huge_board: HashMap<(i64, i64), u32>,
}

struct Block {
    corner: Square,
    cells: Box<[Cell; SQUARES]>,
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "they are offsets in memory"
)]
impl<'a> Blocks<'a> {
    pub fn new(
        board: &'a Board,
        goals: Option<&'a TileMap<Bits>>,
        room: Room,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (rows, cols) = board.extent.sides();
        let narrow_log = rows.min(cols).cast_unsigned().next_power_of_two().ilog2();
        let narrow_log = narrow_log.clamp(PATCH.ilog2(), SQUARES_LOG / 2);
        let rows_log = if rows <= cols { narrow_log } else { SQUARES_LOG - narrow_log };
        let cols_log = SQUARES_LOG - rows_log;
        let per_row = ((cols - 1) >> cols_log) + 1;
        let count = per_row.saturating_mul(((rows - 1) >> rows_log) + 1);
        let table =
            meter.vec(0, if count <= MOST_BLOCKS_IN_A_TABLE { count as usize } else { 0 })?;
        let (made, on_a_huge_board) = Default::default();
        Ok(Self { board, room, goals, rows_log, cols_log, made, table, per_row, on_a_huge_board })
    }

    /// The place of a square of the board. Its block is made if need be.
    #[inline]
    pub fn place_of(&mut self, square: Square, meter: &mut Meter) -> Result<Place, Failure> {
        match self.known_place_of(square) {
            Some(place) => Ok(place),
            None => self.add_a_block_for(square, meter),
        }
    }

    /// The cell of any square, if its block has been made.
    pub fn find(&self, square: Square) -> Option<Cell> {
        let place = self.board.extent.contains(square).then(|| self.known_place_of(square))??;
        Some(self.cell(place))
    }

    #[inline]
    pub fn square_at(&self, place: Place) -> Square {
        let corner = self.made[place as usize / SQUARES].corner;
        let (row, col) = self.within_its_block(place);
        Square::new(corner.row() + row, corner.col() + col)
    }

    /// Whether every square within `reach` of this one is in the same block.
    #[inline]
    pub fn is_deep_inside(&self, place: Place, reach: i64) -> bool {
        let (row, col) = self.within_its_block(place);
        let is_inside = |at: i64, log: u32| reach <= at && at + reach < 1 << log;
        is_inside(row, self.rows_log) && is_inside(col, self.cols_log)
    }

    /// Where the moves lead, from a place that is deep inside its block.
    #[inline]
    pub fn neighbours_inside<'m>(
        &self,
        place: Place,
        moves: &'m [(i64, i64)],
    ) -> impl Iterator<Item = Place> + use<'m> {
        let cols_log = self.cols_log;
        let offsets = moves.iter().map(move |&(down, right)| (down << cols_log) + right);
        offsets.map(move |offset| place.wrapping_add_signed(offset as i32))
    }

    /// Where the moves lead from any place, if that is on the board and doesn't have the mark.
    #[inline]
    pub fn neighbours_without<'m>(
        &self,
        mark: Cell,
        place: Place,
        moves: &'m [(i64, i64)],
    ) -> impl Iterator<Item = Square> + use<'m> {
        let from = self.square_at(place);
        let mut chosen = self.moves_to_squares_without(mark, from, moves);
        std::iter::from_fn(move || {
            let (down, right) = moves.get(chosen.trailing_zeros() as usize)?;
            chosen &= chosen - 1;
            Some(Square::new(from.row() + down, from.col() + right))
        })
    }

    /// A bit for each such move. In a function of its own, which writes nothing, this loop keeps
    /// its values in registers.
    #[inline(never)]
    fn moves_to_squares_without(&self, mark: Cell, from: Square, moves: &[(i64, i64)]) -> u64 {
        const { assert!(MOVES_IN_A_LEAP * MOST_LEAPS <= u64::BITS as usize) };
        let mut chosen = 0;
        for (nth, square) in from.moved_by(moves).enumerate() {
            if self.board.extent.contains(square) {
                let cell = self.known_place_of(square).map_or(0, |place| self.cell(place));
                chosen |= u64::from(cell & mark == 0) << nth;
            }
        }
        chosen
    }

    #[inline]
    pub fn cell(&self, place: Place) -> Cell {
        self.made[place as usize / SQUARES].cells[place as usize % SQUARES]
    }

    /// All cells of the block that has this place.
    #[inline]
    pub fn cells_around(&mut self, place: Place) -> &mut [Cell; SQUARES] {
        &mut self.made[place as usize / SQUARES].cells
    }

    #[inline]
    fn within_its_block(&self, place: Place) -> (i64, i64) {
        let offset = i64::from(place % SQUARES as Place);
        (offset >> self.cols_log, offset & ((1 << self.cols_log) - 1))
    }

    #[expect(clippy::inline_always, reason = "it runs for each move, and was left a call")]
    #[inline(always)]
    fn known_place_of(&self, square: Square) -> Option<Place> {
        let (row, col) = (square.row() >> self.rows_log, square.col() >> self.cols_log);
        let number = if self.table.is_empty() {
            *self.on_a_huge_board.get(&(row, col))?
        } else {
            self.table[(row * self.per_row + col) as usize]
        };
        let down = square.row() - (row << self.rows_log);
        let right = square.col() - (col << self.cols_log);
        Some(number.checked_sub(1)? << SQUARES_LOG | (down << self.cols_log | right) as Place)
    }

    #[inline(never)]
    fn add_a_block_for(&mut self, square: Square, meter: &mut Meter) -> Result<Place, Failure> {
        self.room.squares_in_blocks.spend(SQUARES)?;
        if self.made.len() > Place::MAX as usize / SQUARES {
            return Err(self.room.squares_in_blocks.error());
        }
        let (row, col) = (square.row() >> self.rows_log, square.col() >> self.cols_log);
        let corner = Square::new(row << self.rows_log, col << self.cols_log);
        let mut cells = meter.boxed([0; SQUARES])?;
        self.fill(&mut cells, corner, meter)?;
        meter.push(&mut self.made, Block { corner, cells })?;

        let number = self.made.len() as u32;
        if self.table.is_empty() {
            meter.make_room_in_table(&mut self.on_a_huge_board, 1)?;
            self.on_a_huge_board.insert((row, col), number);
        } else {
            self.table[(row * self.per_row + col) as usize] = number;
        }
        Ok(self.known_place_of(square).expect("its block was just made"))
    }

    /// Marks a block's obstacles, its goals, and its squares that are off the board.
    fn fill(
        &self,
        cells: &mut [Cell; SQUARES],
        corner: Square,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.spend(STEPS_FOR_A_BLOCK)?;
        let width = 1 << self.cols_log;
        let (mut rows, mut cols) = (SQUARES / width, width);
        if let Extent::Finite { rows: all_rows, cols: all_cols } = self.board.extent {
            rows = (rows as u64).min((all_rows - corner.row()).cast_unsigned()) as usize;
            cols = (cols as u64).min((all_cols - corner.col()).cast_unsigned()) as usize;
        }
        if !self.board.is_open() {
            meter.spend(STEPS_TO_COPY_A_SET)?;
            self.board.obstacles.change_in_table(corner, (rows, cols), cells, width, |_| WALL);
        }
        if let Some(goals) = self.goals.filter(|goals| goals.len() > 0) {
            meter.spend(STEPS_TO_COPY_A_SET)?;
            goals.change_in_table(corner, (rows, cols), cells, width, |cell| {
                cell & OBSTACLE | TARGET_MARK
            });
        }
        cells[rows * width..].fill(WALL);
        if cols < width {
            cells.chunks_mut(width).for_each(|row| row[cols..].fill(WALL));
        }
        Ok(())
    }
}

impl Footprint for Blocks<'_> {
    fn footprint(&self) -> usize {
        let blocks = self.made.capacity() * size_of::<Block>() + self.made.len() * SQUARES;
        blocks + self.table.footprint() + self.on_a_huge_board.footprint()
    }
}
