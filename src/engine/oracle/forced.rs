//! Runs each method on its own, whether or not the solver would pick it.

use crate::engine::allowance::Allowance;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::board::region::Region;
use crate::engine::meter::Meter;
use crate::engine::methods::bit_bfs::bidirectional::BidirectionalBfs;
use crate::engine::methods::bit_bfs::loaded::LoadedTiles;
use crate::engine::methods::corridor::CorridorSearch;
use crate::engine::methods::dash::Dash;
use crate::engine::methods::journey::{Journey, Verdict};
use crate::engine::methods::{line_of_sight, open};
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{Expected, forced_leapers, square};
use crate::engine::{Board, Failure, Piece, Square};

/// One method, run to its end. Its verdict is `None` if it gives up.
pub type Method = fn(&Board, Journey, &mut Meter) -> Result<Option<Verdict>, Failure>;

const KNIGHT_METHODS: [(&str, Method); 7] = [
    ("chessboard", by_chessboard),
    ("line of sight", |board, journey, meter| {
        by_line_of_sight(&mut ObstacleIndex::new(board), journey, meter)
    }),
    ("indexed line of sight", |board, journey, meter| {
        by_line_of_sight(&mut indexed(board, meter)?, journey, meter)
    }),
    ("dash", by_dash),
    ("corridor", |board, journey, meter| {
        by_corridor(&mut ObstacleIndex::new(board), journey, meter)
    }),
    ("indexed corridor", |board, journey, meter| {
        by_corridor(&mut indexed(board, meter)?, journey, meter)
    }),
    ("bfs", by_bfs),
];

/// The methods of the board's piece, with their names.
pub fn methods_of(board: &Board) -> &'static [(&'static str, Method)] {
    match board.piece {
        Piece::Knight => &KNIGHT_METHODS,
        Piece::Leaper(_) => &forced_leapers::METHODS,
    }
}

/// Plays each method against the plain BFS, for the distance and for the path. Returns the names
/// of the methods that didn't give up, so that a test can tell that it has tried them.
pub fn check_methods(plain: &Plain, board: &Board, start: Cell, target: Cell) -> Vec<&'static str> {
    let mut checked = Vec::new();
    let Some(journey) = journey(board, square(start), square(target)) else { return checked };
    let expected = Expected::new(plain, start, target);
    for &(name, method) in methods_of(board) {
        for list_up_to in [None, Some(i64::MAX)] {
            let journey = Journey { list_up_to, ..journey };
            let Some(verdict) = method(board, journey, &mut Meter::default()).unwrap() else {
                continue;
            };
            checked.push(name);
            assert_eq!(verdict.moves(), expected.distance, "{name}: {expected}");
            match verdict {
                // The solver adds the first moves where a method leaves them out.
                Verdict::Listed(path) if path.first_moves.is_empty() => {
                    assert!(matches!(board.piece, Piece::Leaper(_)), "{name} lists no first move");
                    expected.check_squares(&path);
                }
                Verdict::Listed(path) => expected.check_path(Some(path)),
                Verdict::Moves(_) => assert!(list_up_to.is_none(), "{name} lists no path"),
                Verdict::NoPath | Verdict::Enclosed(_) => {}
            }
        }
    }
    checked
}

/// The journey between two squares, or `None` if the solver settles it before it picks a method.
pub fn journey(board: &Board, start: Square, target: Square) -> Option<Journey> {
    let offset = start.offset_to(target);
    let at_least = match &board.piece {
        Piece::Knight => open::distance(board.extent, start, target).filter(|&moves| moves > 1)?,
        Piece::Leaper(leaper) => leaper.can_span(offset).then(|| leaper.lower_bound(offset))?,
    };
    let needs_a_method = start != target && board.can_land_on(target);
    needs_a_method.then_some(Journey { start, target, at_least, list_up_to: None })
}

fn indexed<'a>(board: &'a Board, meter: &mut Meter) -> Result<ObstacleIndex<'a>, Failure> {
    let mut obstacles = ObstacleIndex::new(board);
    obstacles.build_tree(meter)?;
    Ok(obstacles)
}

#[expect(clippy::unnecessary_wraps, reason = "every method has the same type")]
fn by_chessboard(
    board: &Board,
    journey: Journey,
    _: &mut Meter,
) -> Result<Option<Verdict>, Failure> {
    let chessboard = board.chessboard.filter(|_| journey.list_up_to.is_none());
    let moves = chessboard.map(|chessboard| chessboard.distance(journey.start, journey.target));
    Ok(moves.map(|moves| moves.map_or(Verdict::NoPath, Verdict::Moves)))
}

fn by_line_of_sight(
    obstacles: &mut ObstacleIndex,
    journey: Journey,
    meter: &mut Meter,
) -> Result<Option<Verdict>, Failure> {
    if journey.list_up_to.is_some() {
        return Ok(None);
    }
    Ok(line_of_sight::distance(obstacles, journey, meter)?.map(Verdict::Moves))
}

fn by_dash(board: &Board, journey: Journey, meter: &mut Meter) -> Result<Option<Verdict>, Failure> {
    Ok(Dash::new(journey, Allowance::unlimited()).finish(board, meter)?.map(Verdict::Moves))
}

fn by_corridor(
    obstacles: &mut ObstacleIndex,
    journey: Journey,
    meter: &mut Meter,
) -> Result<Option<Verdict>, Failure> {
    let mut corridor = CorridorSearch::new(obstacles.board.extent, journey, Allowance::unlimited());
    loop {
        if let Some(verdict) = corridor.advance(obstacles, meter)? {
            return Ok(Some(verdict));
        }
    }
}

pub fn by_bfs(
    board: &Board,
    journey: Journey,
    meter: &mut Meter,
) -> Result<Option<Verdict>, Failure> {
    let scratch = &mut Vec::new();
    let region = Region::around(board, [journey.start, journey.target]);
    let tiles = LoadedTiles::new(board, region, None, scratch, Allowance::unlimited(), meter)?;
    BidirectionalBfs::new(tiles, journey).run(usize::MAX, meter)
}
