//! The distance from one square to all others.

use super::terrain::Terrain;
use super::wave::{Side, Wave};
use super::{Board, Budget, Cause, Square};

/// The distance from one square to every square of a finite board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap {
    cols: usize,
    /// Each distance plus one, row after row, so that an `Option` needs no room of its own.
    entries: Vec<u32>,
}

impl DistanceMap {
    /// The fewest moves to `target`, or `None` if it is unreachable or off the board.
    #[must_use]
    pub fn get(&self, target: Square) -> Option<u64> {
        distance(*self.entries.get(self.index(target)?)?)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Option<u64>> + Clone> {
        self.entries.chunks(self.cols).map(|row| row.iter().copied().map(distance))
    }

    fn index(&self, square: Square) -> Option<usize> {
        let col = usize::try_from(square.col()).ok().filter(|&col| col < self.cols)?;
        usize::try_from(square.row()).ok()?.checked_mul(self.cols)?.checked_add(col)
    }
}

fn distance(entry: u32) -> Option<u64> {
    u64::from(entry).checked_sub(1)
}

pub(super) fn flood(
    board: &Board,
    start: Square,
    budget: &mut Budget,
) -> Result<DistanceMap, Cause> {
    let cols = budget.pay_for_map(board.extent)?;
    budget.reserve(board.extent.area().saturating_mul(size_of::<u32>()))?;
    let mut map = DistanceMap { cols, entries: vec![0; board.extent.area()] };
    let mut terrain = Terrain::new(board, start, budget)?;
    let mut wave = Wave::new(&mut terrain, Side::Start, start, None, budget)?;
    let mut entry = 1;
    while !wave.front.is_empty() {
        for &(id, squares) in &wave.front {
            for square in terrain[id].place.squares(squares) {
                let index = map.index(square).expect("waves stay on the board");
                map.entries[index] = entry;
            }
        }
        wave.advance(&mut terrain, budget)?;
        entry += 1;
    }
    Ok(map)
}
