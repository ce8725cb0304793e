//! The distance to all squares, from the nearest of some starts.

use crate::engine::error::Failure;
use crate::engine::geometry::{Extent, Square};
use crate::engine::limits::Limit;
use crate::engine::meter::Meter;
use crate::engine::methods::flood::Flood;

/// The distance to every square of a finite board, from one start or the nearest of several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap {
    pub(crate) cols: usize,
    /// Each distance plus one, or 0 for none, row after row.
    entries: Vec<u32>,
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
    pub fn iter(&self) -> impl Iterator<Item = (Square, Option<u64>)> {
        self.rows().zip(0..).flat_map(|(entries, row)| {
            let squares = (0..).map(move |col| Square::new(row, col));
            squares.zip(entries.iter().map(|&entry| u64::from(entry).checked_sub(1)))
        })
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.entries.chunks(self.cols)
    }

    /// The columns of a board that is small enough for a map.
    pub(crate) fn admit(extent: Extent, limit: Limit) -> Result<usize, Failure> {
        match extent {
            Extent::Finite { cols, .. } if extent.area() <= limit.maximum => {
                Ok(usize::try_from(cols).expect("a side is no larger than the area"))
            }
            _ => Err(Failure::MapTooLarge(limit)),
        }
    }

    /// Runs a flood to its end, on a board that was admitted with `cols` columns.
    pub(crate) fn fill(
        flood: &mut Flood,
        area: usize,
        cols: usize,
        meter: &mut Meter,
    ) -> Result<Self, Failure> {
        // Filling in a square takes about a step.
        meter.foresee(area)?;
        let mut map = Self { cols, entries: meter.vec(0, area)?, layers: 0 };
        loop {
            map.layers += 1;
            flood.fill_layer(&mut map.entries, cols, map.layers, meter)?;
            if !flood.advance(meter)? {
                return Ok(map);
            }
        }
    }

    fn index(&self, square: Square) -> Option<usize> {
        let col = usize::try_from(square.col()).ok().filter(|&col| col < self.cols)?;
        usize::try_from(square.row()).ok()?.checked_mul(self.cols)?.checked_add(col)
    }
}
