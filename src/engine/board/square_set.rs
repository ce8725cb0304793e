//! A set of a board's squares, stored in the tiles of the even tiling.

use super::band::Rectangle;
use super::bits::Bits;
use super::tile::{AROUND, Place, SIDE, TilePos, Tiling};
use super::tile_map::{Key, TileMap};
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Footprint, Meter, Stop};

/// Scanning this many tiles takes less time than using a hash table.
const FEW_TILES_TO_SCAN: usize = 32;
/// The same for clearing them.
pub const FEW_TILES_TO_CLEAR: usize = 2048;

/// A set of squares. Every square that is given to it must be on the board.
#[derive(Clone, Debug)]
pub struct SquareSet {
    extent: Extent,
    tiles: TileMap<Bits>,
    /// How many tiles have a square. It doesn't depend on how they are stored.
    tiles_in_use: usize,
}

impl SquareSet {
    pub fn new(extent: Extent) -> Self {
        Self {
            extent,
            tiles: TileMap::new(size_in_tiles(extent), FEW_TILES_TO_SCAN),
            tiles_in_use: 0,
        }
    }

    /// A set that is often looked into, and never scanned. So an array pays sooner.
    pub fn for_look_ups(extent: Extent) -> Self {
        Self { tiles: TileMap::new(size_in_tiles(extent), FEW_TILES_TO_CLEAR), ..Self::new(extent) }
    }

    /// The set with these `tiles`, which cover the whole board, row after row.
    pub fn from_tiles(extent: Extent, tiles: Vec<Bits>, meter: &mut Meter) -> Result<Self, Stop> {
        let tiles_in_use = tiles.iter().filter(|tile| !tile.is_empty()).count();
        let mut tiles = Self::new(extent).tiles.filled_with(tiles);
        tiles.shrink(tiles_in_use, meter)?;
        Ok(Self { extent, tiles, tiles_in_use })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tiles_in_use == 0
    }

    pub fn tiles_in_use(&self) -> usize {
        self.tiles_in_use
    }

    pub fn tiles_on_the_board(&self) -> usize {
        self.tiles.area()
    }

    /// The tiles that have a square, in no fixed order.
    pub fn tiles(&self) -> impl Iterator<Item = (TilePos, Bits)> {
        self.tiles.iter().map(|((row, col), &bits)| (TilePos { row: 2 * row, col: 2 * col }, bits))
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.tiles().flat_map(|(pos, bits)| pos.squares(bits))
    }

    /// The smallest rectangle around its squares.
    pub fn bounds(&self) -> Option<Rectangle> {
        self.tiles().map(|(pos, bits)| pos.bounds_of(bits)).reduce(Rectangle::joined)
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let place = Place::of(square, Tiling::Even);
        self.tiles.get(key_of(place.pos)).is_some_and(|bits| place.is_in(bits))
    }

    /// Its squares in a tile of either tiling.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as a call, it takes a tenth of a search")]
    pub fn in_tile(&self, pos: TilePos) -> Bits {
        if self.is_empty() {
            return Bits::EMPTY;
        }
        match pos.tiling() {
            Tiling::Even => *self.in_even_tile(pos),
            Tiling::Odd => {
                let quarter = |nth: usize| self.in_even_tile(pos.plus(AROUND[nth]));
                Bits::middle_of([quarter(0), quarter(1), quarter(2), quarter(3)])
            }
        }
    }

    #[inline]
    fn in_even_tile(&self, pos: TilePos) -> &Bits {
        let bits = self.extent.contains(pos.corner()).then(|| self.tiles.get(key_of(pos)));
        bits.flatten().unwrap_or(&Bits::EMPTY)
    }

    #[inline]
    pub fn insert(&mut self, square: Square, meter: &mut Meter) -> Result<(), Stop> {
        let place = Place::of(square, Tiling::Even);
        self.tiles.update(key_of(place.pos), meter, |bits| {
            self.tiles_in_use += usize::from(bits.is_empty());
            place.add_to(bits);
        })
    }

    /// Adds some squares of a tile of either tiling.
    pub fn insert_tile(&mut self, pos: TilePos, bits: Bits, meter: &mut Meter) -> Result<(), Stop> {
        if bits.is_empty() {
            return Ok(());
        }
        if pos.tiling() == Tiling::Odd {
            let mut quarters = AROUND.into_iter().zip(bits.quarters());
            return quarters
                .try_for_each(|(step, bits)| self.insert_tile(pos.plus(step), bits, meter));
        }
        self.tiles.update(key_of(pos), meter, |known| {
            self.tiles_in_use += usize::from(known.is_empty());
            *known = *known | bits;
        })
    }

    /// Removes a square, and returns whether the set had it.
    pub fn remove(&mut self, square: Square, meter: &mut Meter) -> Result<bool, Stop> {
        let place = Place::of(square, Tiling::Even);
        let Some(bits) = self.tiles.get_mut(key_of(place.pos)).filter(|bits| place.is_in(bits))
        else {
            return Ok(false);
        };
        place.remove_from(bits);
        if bits.is_empty() {
            self.tiles_in_use -= 1;
            self.tiles.shrink(self.tiles_in_use, meter)?;
        }
        Ok(true)
    }
}

impl PartialEq for SquareSet {
    fn eq(&self, other: &Self) -> bool {
        self.tiles_in_use == other.tiles_in_use
            && self.tiles().all(|(pos, bits)| other.in_tile(pos) == bits)
    }
}

impl Footprint for SquareSet {
    fn footprint(&self) -> usize {
        self.tiles.footprint()
    }
}

/// The rows and the columns of even tiles that a board has.
pub fn size_in_tiles(extent: Extent) -> Key {
    let Extent::Finite { rows, cols } = extent else { return extent.sides() };
    ((rows + SIDE - 1) / SIDE, (cols + SIDE - 1) / SIDE)
}

/// The row and the column of an even tile.
#[inline]
pub fn key_of(pos: TilePos) -> Key {
    (pos.row >> 1, pos.col >> 1)
}
