//! Finds a block by its position: in a hash table at first, and in an array once that is no larger.

use hashbrown::HashMap;

use crate::engine::meter::{Footprint, Meter, Stop};

/// Clearing an array of this many entries costs less than a short journey.
const SMALL_ARRAY: usize = 1 << 12;
/// An entry of the hash table takes as much memory as this many entries of the array.
const ARRAY_ENTRIES_FOR_A_HASHED_ONE: usize = 16;

/// A block's row and column, counted in blocks.
pub type BlockPos = (i64, i64);

pub struct Directory {
    blocks_in_a_row: i64,
    blocks_on_the_board: usize,
    hashed: HashMap<BlockPos, u32>,
    /// Each block's number plus one, row after row. It is empty until it takes over.
    array: Vec<u32>,
}

impl Directory {
    /// An empty directory for a board of these rows and columns of blocks.
    pub fn new(rows: i64, cols: i64) -> Self {
        Self {
            blocks_in_a_row: cols,
            blocks_on_the_board: rows.saturating_mul(cols).try_into().unwrap_or(usize::MAX),
            hashed: HashMap::new(),
            array: Vec::new(),
        }
    }

    /// The number of a block of the board, if it has one.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> Option<u32> {
        if self.array.is_empty() {
            self.hashed_at(pos)
        } else {
            self.array[self.index(pos)].checked_sub(1)
        }
    }

    pub fn is_hashed(&self) -> bool {
        self.array.is_empty()
    }

    pub fn insert(&mut self, pos: BlockPos, number: u32, meter: &mut Meter) -> Result<(), Stop> {
        let largest_array = SMALL_ARRAY.max(ARRAY_ENTRIES_FOR_A_HASHED_ONE * self.hashed.len());
        if self.is_hashed() && self.blocks_on_the_board <= largest_array {
            self.array = meter.vec(0, self.blocks_on_the_board)?;
            for (&pos, &number) in &self.hashed {
                let index = self.index(pos);
                self.array[index] = number + 1;
            }
            meter.free(std::mem::take(&mut self.hashed));
        }
        if self.is_hashed() {
            meter.make_room_in_table(&mut self.hashed, 1)?;
            self.hashed.insert(pos, number);
        } else {
            let index = self.index(pos);
            self.array[index] = number + 1;
        }
        Ok(())
    }

    /// Looks a block up in the hash table. It is kept apart so that `get` is small enough to be
    /// inlined.
    #[inline(never)]
    fn hashed_at(&self, pos: BlockPos) -> Option<u32> {
        self.hashed.get(&pos).copied()
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in memory")]
    fn index(&self, (row, col): BlockPos) -> usize {
        (row * self.blocks_in_a_row + col) as usize
    }
}

impl Footprint for Directory {
    fn footprint(&self) -> usize {
        self.hashed.footprint() + self.array.footprint()
    }
}
