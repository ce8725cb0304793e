//! A shortest path, traced once its length is known.

use super::search::Found;
use super::terrain::Terrain;
use super::tile::{Bits, Place};
use super::wave::{Bound, Side, Wave};
use super::{Budget, Cause, Extent, Square, open};

/// One shortest path, and the first moves of all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    squares: Vec<Square>,
    first_moves: Vec<Square>,
}

impl Path {
    /// The squares from the start to the target, both included.
    #[must_use]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Every first move that lies on some shortest path, top row first, then leftmost.
    #[must_use]
    pub fn first_moves(&self) -> &[Square] {
        &self.first_moves
    }

    /// Steps to the first neighbour that `is_at` one move less from the target, `moves` times.
    fn descend(
        extent: Extent,
        start: Square,
        moves: i64,
        is_at: impl Fn(Square, i64) -> bool,
    ) -> Self {
        let is_at = &|square, left| extent.contains(square) && is_at(square, left);
        let closer = |from: Square, left| from.knight_moves().filter(move |&to| is_at(to, left));
        let steps = (0..moves).rev().scan(start, |here, left| {
            *here = closer(*here, left).next().expect("a shortest path has a next square");
            Some(*here)
        });
        let squares = [start].into_iter().chain(steps).collect();
        Self { squares, first_moves: closer(start, moves - 1).collect() }
    }
}

pub(super) fn trace(
    extent: Extent,
    start: Square,
    target: Square,
    Found { moves, terrain }: Found,
    budget: &mut Budget,
) -> Result<Path, Cause> {
    // Twice the squares, since a growing list doubles.
    let squares = budget.pay_for_path(moves)? + 1;
    budget.reserve(2 * squares * size_of::<Square>())?;
    let Some(mut terrain) = terrain else {
        return Ok(Path::descend(extent, start, moves, |square, left| {
            open::distance(extent, square, target) == Some(left)
        }));
    };
    let twos = mark_twos(&mut terrain, target, Bound { goal: start, moves }, budget)?;
    Ok(Path::descend(extent, start, moves, |square, left| {
        let (place, bit) = Place::of(square);
        terrain.find(place).is_some_and(|id| {
            let reached = terrain.free(place) & !terrain[id].unseen[Side::Target as usize];
            let has_two = twos.get(id as usize).is_some_and(|twos| twos & bit != 0);
            reached & bit != 0 && has_two == (left & 2 != 0)
        })
    }))
}

/// Sends a wave from the target over every shortest path, and returns for each tile the squares
/// whose distance has the bit worth 2 set. Every move changes colour, so a square's neighbours are
/// exactly one move nearer or further, and that one bit tells which.
fn mark_twos(
    terrain: &mut Terrain,
    target: Square,
    bound: Bound,
    budget: &mut Budget,
) -> Result<Vec<Bits>, Cause> {
    terrain.forget_waves();
    let mut wave = Wave::new(terrain, Side::Target, target, Some(bound), budget)?;
    let mut twos = Vec::new();
    while wave.depth < bound.moves - 1 {
        wave.advance(terrain, budget)?;
        if wave.depth & 2 != 0 {
            for &(id, squares) in &wave.front {
                twos.resize(twos.len().max(id as usize + 1), 0);
                twos[id as usize] |= squares;
            }
        }
    }
    Ok(twos)
}
