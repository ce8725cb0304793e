//! The distance to all squares, from the nearest of some starts.

use crate::engine::board::bits::Bits;
use crate::engine::board::tile::TilePos;
use crate::engine::error::Failure;
use crate::engine::geometry::{Extent, Square};

/// The distance to every square of a finite board, from one start or the nearest of several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap {
    pub(crate) cols: usize,
    /// Each distance plus one, or 0 for none, row after row.
    pub(in crate::engine) entries: Vec<u32>,
    /// The largest of the entries.
    pub(crate) layers: u32,
}

impl DistanceMap {
    /// The fewest moves to `target`, or `None` if it is unreachable or off the board.
    #[must_use]
    pub fn get(&self, target: Square) -> Option<u64> {
        u64::from(*self.entries.get(self.index(target)?)?).checked_sub(1)
    }

    /// Every square with its distance, row after row.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let map = Board::new(3, 3)?.map(Square::new(0, 0))?;
    /// let unreachable: Vec<_> = map.iter().filter(|(_, moves)| moves.is_none()).collect();
    /// assert_eq!(unreachable, [(Square::new(1, 1), None)]);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    pub fn iter(&self) -> Distances<'_> {
        let (_, cols) = self.size();
        Distances { entries: self.entries.iter(), cols, next: Square::new(0, 0) }
    }

    /// The rows and the columns of the board.
    #[must_use]
    #[expect(clippy::cast_possible_wrap, reason = "the map is in memory")]
    pub fn size(&self) -> (i64, i64) {
        (self.rows().len() as i64, self.cols as i64)
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.entries.chunks(self.cols)
    }

    /// The columns of a board that is small enough for a map.
    pub(crate) fn admit(extent: Extent, limit: usize) -> Result<usize, Failure> {
        match extent {
            Extent::Finite { cols, .. } if extent.area() <= limit => {
                Ok(usize::try_from(cols).expect("a side is no larger than the area"))
            }
            _ => Err(Failure::MapTooLarge(limit)),
        }
    }

    /// Gives some squares of a tile the entry of the latest layer, and returns how many they are.
    #[inline]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in memory")]
    pub(in crate::engine) fn fill(&mut self, pos: TilePos, squares: Bits) -> usize {
        let (entries, cols, entry) = (&mut self.entries[..], self.cols, self.layers);
        // A tile may begin before the board does, but its squares don't.
        let above = (pos.corner().row() as usize).wrapping_mul(cols);
        let corner = above.wrapping_add(pos.corner().col() as usize);
        squares.offsets().fold(0, |count, (row, col)| {
            entries[corner.wrapping_add(row * cols + col)] = entry;
            count + 1
        })
    }

    fn index(&self, square: Square) -> Option<usize> {
        let col = usize::try_from(square.col()).ok().filter(|&col| col < self.cols)?;
        usize::try_from(square.row()).ok()?.checked_mul(self.cols)?.checked_add(col)
    }
}

impl<'a> IntoIterator for &'a DistanceMap {
    type Item = (Square, Option<u64>);
    type IntoIter = Distances<'a>;

    fn into_iter(self) -> Distances<'a> {
        self.iter()
    }
}

/// An iterator over the squares of a [`DistanceMap`], each with its distance.
#[derive(Clone, Debug)]
#[must_use = "an iterator does nothing until it is used"]
pub struct Distances<'a> {
    entries: std::slice::Iter<'a, u32>,
    cols: i64,
    next: Square,
}

impl Iterator for Distances<'_> {
    type Item = (Square, Option<u64>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let moves = u64::from(*self.entries.next()?).checked_sub(1);
        let square = self.next;
        self.next = if square.col() + 1 < self.cols {
            Square::new(square.row(), square.col() + 1)
        } else {
            Square::new(square.row() + 1, 0)
        };
        Some((square, moves))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.entries.size_hint()
    }
}

impl ExactSizeIterator for Distances<'_> {}
