//! The distance from each of some squares to each of some others.

use hashbrown::HashMap;

use crate::engine::board::Board;
use crate::engine::board::geometry::Square;
use crate::engine::board::tile::Bits;
use crate::engine::board::tile_map::TileMap;
use crate::engine::methods::wave::flood::Flood;
use crate::meter::{Meter, Stop};

/// Noting one goal, and looking it up again.
pub const STEPS_FOR_A_GOAL: usize = 3;

/// A matrix that is being filled in.
///
/// A journey is as long backwards as forwards. So the squares of the shorter list are the
/// *sources*, from which floods can set out, and those of the longer list are their *goals*.
pub struct Matrix<'a> {
    starts: &'a [Square],
    targets: &'a [Square],
    /// Row after row, with a row for each start.
    pub distances: Vec<Option<u64>>,
}

/// One entry of a matrix.
#[derive(Clone, Copy)]
pub struct Pair {
    pub start: Square,
    pub target: Square,
    pub goal: Square,
    /// Where it stands in `distances`.
    pub place: usize,
}

impl<'a> Matrix<'a> {
    pub fn new(
        starts: &'a [Square],
        targets: &'a [Square],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let pairs = starts.len() * targets.len();
        meter.foresee(pairs)?;
        Ok(Self { starts, targets, distances: meter.vec(None, pairs)? })
    }

    pub fn sources(&self) -> &'a [Square] {
        if self.is_forwards() { self.starts } else { self.targets }
    }

    pub fn goals(&self) -> &'a [Square] {
        if self.is_forwards() { self.targets } else { self.starts }
    }

    /// The pair of the source and the goal at these places in their lists.
    #[inline]
    pub fn pair(&self, source: usize, goal: usize) -> Pair {
        let (row, col) = if self.is_forwards() { (source, goal) } else { (goal, source) };
        Pair {
            start: self.starts[row],
            target: self.targets[col],
            goal: self.goals()[goal],
            place: row * self.targets.len() + col,
        }
    }

    fn is_forwards(&self) -> bool {
        self.starts.len() <= self.targets.len()
    }
}

/// The goals as floods look for them, each only once.
pub struct Goals {
    pub squares: TileMap<Bits>,
    count: usize,
}

impl Goals {
    pub fn new(board: &Board, list: &[Square], meter: &mut Meter) -> Result<Self, Stop> {
        meter.spend(STEPS_FOR_A_GOAL * list.len())?;
        let mut goals = Self { squares: TileMap::new(board.extent), count: 0 };
        for &square in list {
            if !goals.squares.contains(square) {
                goals.squares.insert(square, meter)?;
                goals.count += 1;
            }
        }
        Ok(goals)
    }
}

/// What floods from one source have found.
#[derive(Default)]
pub struct Findings {
    moves: HashMap<Square, u64>,
    /// Whether a flood came to its end, so that every other goal is unreachable.
    pub is_complete: bool,
}

impl Findings {
    /// Forgets everything, for the next source.
    pub fn clear(&mut self) {
        self.moves.clear();
        self.is_complete = false;
    }

    /// How many goals have been found.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether a flood has nothing more to look for.
    pub fn has_all(&self, goals: &Goals) -> bool {
        self.len() == goals.count
    }

    /// Starts again, with the source itself.
    pub fn begin(&mut self, source: Square, goals: &Goals, meter: &mut Meter) -> Result<(), Stop> {
        self.clear();
        meter.make_room_in_table(&mut self.moves, goals.count)?;
        if goals.squares.contains(source) {
            self.moves.insert(source, 0);
        }
        Ok(())
    }

    /// Notes the goals in the flood's current layer, and returns how many there were.
    #[inline]
    pub fn note(&mut self, flood: &Flood, meter: &mut Meter) -> Result<usize, Stop> {
        let before = self.len();
        for goal in flood.goals() {
            self.moves.insert(goal, flood.depth());
        }
        let found = self.len() - before;
        meter.spend(STEPS_FOR_A_GOAL * found)?;
        Ok(found)
    }

    /// Whether `distance` has the answer for this pair.
    #[inline]
    pub fn settles(&self, pair: Pair) -> bool {
        self.is_complete || self.moves.contains_key(&pair.goal)
    }

    /// A flood lands on every goal, and leaves any source. So the target is checked here.
    #[inline]
    pub fn distance(&self, board: &Board, pair: Pair) -> Option<u64> {
        debug_assert!(self.settles(pair));
        let moves = *self.moves.get(&pair.goal)?;
        (moves == 0 || board.can_land_on(pair.target)).then_some(moves)
    }
}
