//! The moves of a piece, in the forms and the orders that the searches need.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::vector::{Symmetry, Vector, greatest_common_divisor};
use crate::engine::board::tile::{STRIDE, Tiling};
use crate::engine::geometry::{KNIGHT_MOVES, Square};
use crate::engine::meter::Footprint;

static KNIGHT: LazyLock<Moves> = LazyLock::new(|| Moves::new(KNIGHT_MOVES.into()));

#[derive(Clone, Debug)]
pub struct Moves {
    /// The rows down and the columns right of each move, top row first, then leftmost.
    pub all: Vec<Vector>,
    /// The most rows or columns that a move covers.
    pub longest_leap: i64,
    /// The most rows and columns that a move covers together.
    pub longest_sum: i64,
    /// The moves of less than a stride that go down and right. Each stands for its mirror images too.
    pub short_leaps: Vec<(usize, u32)>,
    /// Each move that isn't among those.
    pub long: Vec<Vector>,
    /// The greatest common divisor of all numbers of all moves.
    unit: i64,
    /// Whether every move covers an even number of units, as a bishop's move does.
    keeps_its_colour: bool,
    /// How to colour the board so that every move changes colour, if that can be done.
    colouring: Option<Colouring>,
    /// The moves once for each symmetry, with the most promising ones toward its octant first.
    by_octant: Vec<Vector>,
    /// The indices of an octant's moves, with those of the shortest moves first.
    shortest_first: Vec<usize>,
}

/// A pattern of two colours, in cells that are one unit wide.
#[derive(Clone, Copy, Debug)]
enum Colouring {
    Checkered,
    Striped,
}

impl Moves {
    #[inline]
    pub fn of_the_knight() -> &'static Self {
        &KNIGHT
    }

    /// `all` must be sorted, and have every mirror image of each move.
    pub(super) fn new(all: Vec<Vector>) -> Self {
        let numbers = || all.iter().map(|&(down, _)| down);
        let unit = numbers().fold(0, greatest_common_divisor);
        let is_odd = |number: i64| number / unit % 2 != 0;
        let colouring = if all.iter().all(|(down, right)| is_odd(down + right)) {
            Some(Colouring::Checkered)
        } else {
            numbers().all(is_odd).then_some(Colouring::Striped)
        };

        let is_short = |&(down, right): &Vector| down.abs().max(right.abs()) < STRIDE;
        let without_signs = |(down, right): Vector| down.try_into().ok().zip(right.try_into().ok());

        let mut best_first = all.clone();
        // This is the progress along the middle of the first octant.
        best_first.sort_by_key(|&(down, right)| Reverse(2 * down + right));
        let turned = |symmetry: Symmetry| best_first.iter().map(move |&step| symmetry.apply(step));
        let mut shortest_first: Vec<_> = (0..all.len()).collect();
        shortest_first.sort_by_key(|&nth| best_first[nth].0.pow(2) + best_first[nth].1.pow(2));
        Self {
            longest_leap: numbers().fold(0, i64::max),
            longest_sum: all.iter().map(|(down, right)| down + right).fold(0, i64::max),
            short_leaps: all.iter().copied().filter(is_short).filter_map(without_signs).collect(),
            long: all.iter().copied().filter(|step| !is_short(step)).collect(),
            unit,
            keeps_its_colour: all.iter().all(|(down, right)| !is_odd(down + right)),
            colouring,
            by_octant: Symmetry::ALL.into_iter().flat_map(turned).collect(),
            shortest_first,
            all,
        }
    }

    /// Whether some moves add up to an offset, on a board with no edges and no obstacles.
    #[inline]
    pub fn can_span(&self, (down, right): Vector) -> bool {
        let is_in_whole_units = down % self.unit == 0 && right % self.unit == 0;
        let changes_colour = (down + right) / self.unit % 2 != 0;
        is_in_whole_units && !(self.keeps_its_colour && changes_colour)
    }

    /// Whether all walks between two squares have an even length, or all have an odd one.
    #[inline]
    pub fn is_bipartite(&self) -> bool {
        self.colouring.is_some()
    }

    /// The tiling in which a search sets out from a square. A bipartite piece then finds each square
    /// in one tiling only, wherever it came from.
    #[inline]
    pub fn tiling_of(&self, square: Square) -> Tiling {
        let cell = |line: i64| if self.unit == 1 { line } else { line.div_euclid(self.unit) };
        Tiling::Even.after(match self.colouring {
            Some(Colouring::Checkered) => cell(square.row()) + cell(square.col()),
            Some(Colouring::Striped) => cell(square.row()),
            None => 0,
        })
    }

    /// The moves, with the most promising ones toward an offset first.
    #[inline]
    pub fn toward(&self, offset: Vector) -> &[Vector] {
        let count = self.all.len();
        &self.by_octant[Symmetry::toward(offset).index() * count..][..count]
    }

    /// The moves in the order in which a path prefers them, each with its index in
    /// [`toward`](Self::toward). The shorter of two comes first, and then the more promising one.
    /// So a path looks natural: a king makes no diagonal move where a straight one would do.
    #[inline]
    pub fn preferred(&self, offset: Vector) -> impl Iterator<Item = (usize, Vector)> {
        let moves = self.toward(offset);
        self.shortest_first.iter().map(|&nth| (nth, moves[nth]))
    }

    /// The square that a path from `here` to `target` prefers, among those that it `may_take`.
    #[inline]
    pub fn next_square(
        &self,
        here: Square,
        target: Square,
        mut may_take: impl FnMut(Square) -> bool,
    ) -> Option<Square> {
        let mut squares = self.preferred(here.offset_to(target)).map(|(_, step)| here.plus(step));
        squares.find(|&square| may_take(square))
    }
}

impl Footprint for Moves {
    fn footprint(&self) -> usize {
        let lists = [&self.all, &self.long, &self.by_octant].map(Footprint::footprint);
        lists.iter().sum::<usize>() + self.short_leaps.footprint() + self.shortest_first.footprint()
    }
}
