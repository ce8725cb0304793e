//! A value for each tile of a board, in memory that follows the tiles in use and not the board.

use hashbrown::HashMap;

use super::tile::{Bits, PATCH, STRIDE, TilePos};
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Footprint, Meter, Stop};

/// Clearing this much takes less time than a few insertions into a hash table.
const SMALL_BYTES: usize = 16 << 10;

/// A value for each tile of a board. Every position that is given to it must be on the board.
#[derive(Clone, Debug)]
pub struct TileMap<T> {
    numbering: Numbering,
    /// Only the tiles in use, until `dense` takes over.
    sparse: HashMap<TilePos, T>,
    /// Every tile, once that takes no more memory. It is faster, too.
    dense: Vec<T>,
}

impl<T: Copy + Default> TileMap<T> {
    /// The most that an entry costs in a hash table that has just doubled, the old table included.
    const SPARSE_BYTES: usize = 4 * size_of::<(TilePos, T)>();

    pub fn new(extent: Extent) -> Self {
        Self::dense(extent, Vec::new())
    }

    /// `tiles` are in the order of their [`Numbering`].
    pub fn dense(extent: Extent, tiles: Vec<T>) -> Self {
        Self { numbering: Numbering::new(extent), sparse: HashMap::new(), dense: tiles }
    }

    /// How many tiles it stores.
    pub fn len(&self) -> usize {
        self.sparse.len() + self.dense.len()
    }

    pub fn is_dense(&self) -> bool {
        !self.dense.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (TilePos, T)> {
        let sparse = self.sparse.iter().map(|(&pos, &value)| (pos, value));
        let rows = self.dense.chunks(self.numbering.per_row).zip(-1..);
        let dense = rows.flat_map(|(values, row)| {
            // In odd rows, the first tile begins before the board does.
            let positions = (0..).map(move |nth| TilePos { row, col: 2 * nth - (row & 1) });
            positions.zip(values.iter().copied())
        });
        sparse.chain(dense)
    }

    #[inline]
    pub fn at(&self, pos: TilePos) -> T {
        if self.dense.is_empty() { self.sparse_at(pos) } else { self.dense[self.numbering.of(pos)] }
    }

    /// Looks a tile up in the hash table. It is kept apart so that `at` is small enough to be
    /// inlined.
    #[inline(never)]
    fn sparse_at(&self, pos: TilePos) -> T {
        self.sparse.get(&pos).copied().unwrap_or_default()
    }

    #[inline]
    pub fn entry(&mut self, pos: TilePos, meter: &mut Meter) -> Result<&mut T, Stop> {
        if self.dense.is_empty() && !self.sparse.contains_key(&pos) {
            self.make_room(meter)?;
        }
        Ok(if self.dense.is_empty() {
            self.sparse.entry(pos).or_default()
        } else {
            &mut self.dense[self.numbering.of(pos)]
        })
    }

    fn make_room(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let count = self.numbering.count;
        if count > SMALL_BYTES.max(self.sparse.len() * Self::SPARSE_BYTES) / size_of::<T>() {
            return meter.make_room_in_table(&mut self.sparse, 1);
        }
        self.dense = meter.vec(T::default(), count)?;
        for (&pos, &value) in &self.sparse {
            self.dense[self.numbering.of(pos)] = value;
        }
        meter.free(std::mem::take(&mut self.sparse));
        Ok(())
    }
}

impl<T: Copy> Footprint for TileMap<T> {
    fn footprint(&self) -> usize {
        self.sparse.footprint() + self.dense.footprint()
    }
}

/// A set of squares.
impl TileMap<Bits> {
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.iter().flat_map(|(pos, bits)| pos.squares(bits))
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let (pos, bit) = TilePos::of(square);
        self.at(pos) & bit != 0
    }

    #[inline]
    pub fn insert(&mut self, square: Square, meter: &mut Meter) -> Result<(), Stop> {
        let (pos, bit) = TilePos::of(square);
        *self.entry(pos, meter)? |= bit;
        Ok(())
    }

    /// Changes the entry of each of its squares, in a table with `width` entries a row. The table
    /// has `rows` and `cols` of the board from `corner` on, and is made of whole patches.
    #[inline]
    pub fn change_in_table(
        &self,
        corner: Square,
        (rows, cols): (usize, usize),
        table: &mut [u8],
        width: usize,
        change: impl Fn(u8) -> u8,
    ) {
        let patches =
            |count: usize, first: i64| (0..count).step_by(PATCH).zip((first..).step_by(PATCH));
        for (top, row) in patches(rows, corner.row()) {
            for (left, col) in patches(cols, corner.col()) {
                let tiles = [col, col + 1].map(|col| TilePos::of(Square::new(row, col)).0);
                let sets = tiles.map(|pos| self.at(pos));
                if sets == [0, 0] {
                    continue;
                }
                let [light, dark] =
                    [0, 1].map(|nth| tiles[nth].unpack_patch(sets[nth], Square::new(row, col)));
                for down in 0..PATCH {
                    let entries = table[(top + down) * width + left..]
                        .first_chunk_mut()
                        .expect("the patch is whole");
                    let chosen = light[down] | dark[down];
                    let [kept, changed] = [*entries, entries.map(&change)].map(u64::from_le_bytes);
                    *entries = (kept & !chosen | changed & chosen).to_le_bytes();
                }
            }
        }
    }

    pub fn remove(&mut self, square: Square) {
        let (pos, bit) = TilePos::of(square);
        if self.is_dense() {
            self.dense[self.numbering.of(pos)] &= !bit;
        } else if let Some(bits) = self.sparse.get_mut(&pos) {
            *bits &= !bit;
            if *bits == 0 {
                self.sparse.remove(&pos);
            }
        }
    }
}

/// Numbers the tiles of a board, row after row. Its counts saturate.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub per_row: usize,
    pub count: usize,
}

impl Numbering {
    pub fn new(extent: Extent) -> Self {
        let Extent::Finite { rows, cols } = extent else {
            return Self { per_row: usize::MAX, count: usize::MAX };
        };
        // The first tiles start a stride before the board does. A row of tiles begins at every
        // stride, and within that row a tile begins at every second one.
        let beginnings = |side: i64, apart: i64| {
            let count = (STRIDE + side + apart - 1) / apart;
            usize::try_from(count).unwrap_or(usize::MAX)
        };
        let rows = beginnings(rows, STRIDE);
        let per_row = beginnings(cols, 2 * STRIDE);
        Self { per_row, count: rows.saturating_mul(per_row) }
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in memory")]
    pub fn of(self, pos: TilePos) -> usize {
        debug_assert!(pos.row >= -1 && pos.col >= -1);
        (pos.row + 1) as usize * self.per_row + (pos.col + 1) as usize / 2
    }
}
