//! Looks for the order of pairs that costs the planner the most, in steps.

use fastrand::Rng;

use super::costs::{SPARE_STEPS, anywhere, scattered, steps_within};
use super::planner::solver;
use crate::engine::allowance::Allowance;
use crate::engine::board::region::Region;
use crate::engine::meter::Meter;
use crate::engine::oracle::board_of;
use crate::engine::oracle::plain::Plain;
use crate::engine::search::bfs::{Flood, Tiles};
use crate::engine::{Board, Limits, Pair, Square};

/// The bound in `ski_rental.rs`: two floods' worth of single pairs, one flood, and two to raise the estimate again.
const FLOODS_FOR_A_SOURCE: usize = 5;
/// While the estimate is being found, it doubles up to a whole flood. That is paid once in a request.
const FLOODS_TO_FIND_THE_PRICE: usize = 8;
/// Grouping a pair, and making it the goal of a flood.
const STEPS_FOR_ANY_PAIR: usize = 40;
/// This one is no bound. A wrong forecast may cost more on boards that weren't tried.
const MULTIPLE_OF_PAIRS_ALONE: usize = 6;
/// A list is given up after this many steps, to keep the test quick.
const MOST_STEPS: usize = 3_000_000;

fn steps_alone(board: &Board, start: Square, target: Square) -> usize {
    steps_within(usize::MAX, |solver| solver.distance(board, start, target).ok().map(drop)).unwrap()
}

fn steps_of_a_whole_flood(board: &Board, source: Square) -> usize {
    let meter = &mut Meter::default();
    let mut flood =
        Flood::new(Tiles::new(board, Region::whole(board.extent), Allowance::unlimited()));
    flood.start(&[source], &mut Vec::new(), meter).unwrap();
    while flood.advance(meter).unwrap() {}
    meter.steps()
}

fn steps_of_a_matrix(
    board: &Board,
    starts: &[Square],
    targets: &[Square],
    most: usize,
) -> Option<usize> {
    steps_within(most, |solver| solver.matrix(board, starts, targets).ok().map(drop))
}

fn steps_of_a_batch(board: &Board, ends: &[(Square, Square)]) -> usize {
    let pairs = ends.iter().map(|&(start, target)| Pair { start, target, index: 0 });
    let steps = steps_within(usize::MAX, |solver| {
        solver.batch(board, pairs, ends.len(), &mut |_, _| ()).ok()
    });
    steps.unwrap()
}

/// A list from cheap to costly, the reverse, the two ends in turn, and a shuffle.
fn orders(rng: &mut Rng, list: &[Square], cost: impl Fn(Square) -> usize) -> [Vec<Square>; 4] {
    let mut sorted = list.to_vec();
    sorted.sort_by_cached_key(|&square| cost(square));
    let reversed: Vec<_> = sorted.iter().copied().rev().collect();
    let in_turn = sorted.iter().zip(&reversed).flat_map(|(&cheap, &costly)| [cheap, costly]);
    let alternating = in_turn.take(list.len()).collect();
    let mut shuffled = list.to_vec();
    rng.shuffle(&mut shuffled);
    [sorted, reversed, alternating, shuffled]
}

/// One passage that winds down the board.
pub fn winding(side: i64, height: i64) -> Plain {
    let mut plain = Plain::open(side, side);
    let is_wall = |&(row, col): &(i64, i64)| {
        let turns_right = row / (height + 2) % 2 == 0;
        let is_the_turn = if turns_right { col >= side - 3 } else { col < 3 };
        row % (height + 2) >= height && !is_the_turn
    };
    plain.blocked = plain.cells().filter(is_wall).collect();
    plain
}

fn mazes_and_open_boards(rng: &mut Rng) -> Vec<Board> {
    const SIDE: i64 = 100;
    let mut plains = vec![winding(SIDE, 3), winding(SIDE, 20)];
    for share in [0.001, 0.1, 0.4, 0.7] {
        let mut plain = Plain::open(SIDE, SIDE);
        plain.blocked = plain.cells().filter(|_| rng.f64() < share).collect();
        plains.push(plain);
    }
    plains.iter().map(board_of).collect()
}

/// Some squares are anywhere. The rest are in one corner, where their pairs are cheap.
fn mixed(rng: &mut Rng, board: &Board, count: usize, anywhere_count: usize) -> Vec<Square> {
    let mut square = |nth| {
        let in_the_corner = Square::new(rng.i64(0..3), rng.i64(0..40));
        if nth < anywhere_count { anywhere(rng, board) } else { in_the_corner }
    };
    (0..count).map(&mut square).collect()
}

#[test]
fn in_any_order_a_source_costs_a_few_floods_at_most() {
    let rng = &mut Rng::with_seed(1);
    let corner = Square::new(0, 0);
    for board in &mazes_and_open_boards(rng) {
        for (far_starts, far_targets) in [(0, 2), (0, 20), (4, 4), (12, 2), (12, 75), (24, 150)] {
            let starts = mixed(rng, board, 24, far_starts);
            let targets = mixed(rng, board, 150, far_targets);
            let floods = starts.iter().map(|&start| steps_of_a_whole_flood(board, start));
            let costliest_flood = floods.max().unwrap();
            let costliest_pair = |&start| {
                let far = targets.iter().take(far_targets);
                far.map(|&target| steps_alone(board, start, target)).max().unwrap()
            };
            let most = (FLOODS_FOR_A_SOURCE * starts.len() + FLOODS_TO_FIND_THE_PRICE)
                * costliest_flood
                + starts.iter().map(costliest_pair).sum::<usize>()
                + STEPS_FOR_ANY_PAIR * starts.len() * targets.len();

            let cost = |square| steps_alone(board, corner, square);
            let target_orders = orders(rng, &targets, cost);
            for starts in &orders(rng, &starts, cost) {
                for targets in &target_orders {
                    let case = format!("{far_starts} far starts, {far_targets} far targets");
                    assert!(steps_of_a_matrix(board, starts, targets, most).is_some(), "{case}");
                    let from = |&start| targets.iter().map(move |&target| (target, start));
                    let ends: Vec<_> = starts.iter().flat_map(from).collect();
                    assert!(steps_of_a_batch(board, &ends) <= most, "a batch of {case}");
                }
            }
        }
    }
}

#[test]
fn a_matrix_costs_little_more_than_its_pairs_alone() {
    let rng = &mut Rng::with_seed(3);
    for round in 0..200 {
        let board = &scattered(rng);
        let [starts, targets] = [[1, 5, 30], [30, 60, 200]].map(|counts| {
            let count = rng.choice(counts).unwrap();
            (0..count).map(|_| anywhere(rng, board)).collect::<Vec<_>>()
        });
        let chosen = steps_of_a_matrix(board, &starts, &targets, MOST_STEPS);
        let far_cheaper =
            chosen.unwrap_or(MOST_STEPS).saturating_sub(SPARE_STEPS) / MULTIPLE_OF_PAIRS_ALONE;
        let mut alone = 0;
        let mut pairs = starts.iter().flat_map(|&start| targets.iter().map(move |&to| (start, to)));
        let is_no_cheaper = pairs.any(|(start, target)| {
            alone += steps_alone(board, start, target);
            alone >= far_cheaper
        });
        assert!(is_no_cheaper, "round {round}: the planner took {chosen:?}, and the pairs {alone}");
    }
}

#[test]
fn a_board_with_a_formula_is_never_flooded() {
    let targets: Vec<_> = Plain::open(4, 5000).cells().map(Square::from).collect();
    for board in [Board::infinite(), Board::new(4, 5000).unwrap(), Board::new(50, 5000).unwrap()] {
        let solver = &mut solver(&Limits::DEFAULT);
        solver.matrix(&board, &targets[..2], &targets).unwrap();
        assert!(solver.floods.is_empty(), "{:?}", board.extent);
    }
}

/// The obstacles lie along the journeys, so a k-d tree saves nothing, and must cost little.
#[test]
fn a_batch_along_a_crowded_band_costs_little_more_than_its_dashes() {
    const LENGTH: i64 = 8250;
    let rng = &mut Rng::with_seed(7);
    let mut board = Board::infinite();
    for _ in 0..20_000 {
        board.block(Square::new(rng.i64(0..200), rng.i64(0..9000))).unwrap();
    }
    let pair = |(row, col)| (Square::new(50 + row, col), Square::new(150 - row, LENGTH + col));
    let ends: Vec<_> = Plain::open(100, 5).cells().map(pair).collect();
    let alone: usize = ends.iter().map(|&(start, target)| steps_alone(&board, start, target)).sum();
    let together = steps_of_a_batch(&board, &ends);
    assert!(together < alone + alone / 5, "{together} steps against {alone}");
}

/// The maze is open to the plane, so a flood that waited for the far target would never end.
#[test]
fn one_far_target_does_not_make_the_floods_of_a_maze_costlier() {
    let rng = &mut Rng::with_seed(4);
    let maze = winding(150, 3);
    let starts = mixed(rng, &board_of(&maze), 40, 40);
    let mut targets = mixed(rng, &board_of(&maze), 200, 200);
    let right_wall = Plain::open(150, 2).cells().map(|(row, col)| (row, 150 + col));
    let blocked = maze.blocked.iter().copied().chain(right_wall).collect();
    let board = &board_of(&Plain { blocked, ..Plain::open(100_000, 100_000) });

    let without = steps_of_a_matrix(board, &starts, &targets, usize::MAX).unwrap();
    let far = Square::new(500, 500);
    let far_pairs: usize = starts.iter().map(|&start| steps_alone(board, start, far)).sum();
    targets.push(far);
    assert!(steps_of_a_matrix(board, &starts, &targets, 4 * (without + far_pairs)).is_some());
}

#[test]
fn a_component_is_found_once_however_many_journeys_would_leave_it() {
    const SIDE: i64 = 300;
    const JOURNEYS: usize = 2000;
    let rng = &mut Rng::with_seed(5);
    let mut plain = Plain::open(SIDE, SIDE);
    plain.blocked =
        plain.cells().filter(|&(_, col)| col % 100 >= 98 || rng.u8(..10) == 0).collect();
    let board = &board_of(&plain);
    // An end may be an obstacle, but it is not beside another room.
    let mut inside = |room: i64| Square::new(rng.i64(0..SIDE), 100 * room + rng.i64(0..98));
    let rooms = [(0, 1), (1, 2), (2, 0)].into_iter().cycle();
    let ends: Vec<_> = rooms.take(JOURNEYS).map(|(from, to)| (inside(from), inside(to))).collect();

    let one_room = steps_of_a_whole_flood(board, Square::new(SIDE / 2, 50));
    assert!(steps_of_a_batch(board, &ends) < 20 * one_room + STEPS_FOR_ANY_PAIR * JOURNEYS);
}

/// A small maze is shut off in the corner of a large one.
#[test]
fn one_costly_source_costs_a_few_of_its_floods_wherever_it_stands_among_cheap_ones() {
    const ROOM: i64 = 28;
    /// Its own five, and the four that cheap sources may spend until the estimate has fallen.
    const COSTLY_FLOODS: usize = 9;
    let rng = &mut Rng::with_seed(6);
    let mut plain = winding(1200, 3);
    plain.blocked.retain(|&(row, col)| row.max(col) >= ROOM + 10);
    plain.blocked.extend(winding(ROOM, 3).blocked);
    plain
        .blocked
        .extend(Plain::open(ROOM + 2, ROOM + 2).cells().filter(|&(row, col)| row.max(col) >= ROOM));
    let board = &board_of(&plain);
    let mut inside: Vec<_> =
        Plain::open(ROOM, ROOM).cells().map(Square::from).filter(|&at| board.is_free(at)).collect();
    rng.shuffle(&mut inside);
    let (cheap, costly) = (&inside[..400], Square::new(100, 600));
    let outside = (1..10).map(|nth| Square::new(100 + 120 * nth, 600));
    let targets: Vec<_> = outside.chain(inside.iter().copied()).collect();

    let [cheap_flood, costly_flood] =
        [cheap[0], costly].map(|source| steps_of_a_whole_flood(board, source));
    assert!(costly_flood > 1000 * cheap_flood, "{costly_flood} and {cheap_flood}");
    let without = steps_of_a_matrix(board, cheap, &targets, usize::MAX).unwrap();
    for index in [0, 1, 50, 200, 399, 400] {
        let starts = [&cheap[..index], &[costly], &cheap[index..]].concat();
        let steps = steps_of_a_matrix(board, &starts, &targets, usize::MAX).unwrap();
        assert!(
            steps <= without + COSTLY_FLOODS * costly_flood,
            "at {index}: {steps}, {without}, {costly_flood}"
        );
    }
}

#[test]
fn a_square_that_is_named_again_is_not_searched_again() {
    const REPEATS: usize = 200;
    let board = &board_of(&winding(300, 3));
    let (start, target) = (Square::new(0, 0), Square::new(20, 150));
    let most = 2 * steps_alone(board, start, target) + STEPS_FOR_ANY_PAIR * REPEATS;
    assert!(steps_of_a_matrix(board, &[start; REPEATS], &[target], most).is_some());
    assert!(steps_of_a_matrix(board, &[start; 14], &[target; 14], most).is_some());
    assert!(
        steps_of_a_batch(board, &[(start, target); REPEATS])
            <= most + steps_alone(board, start, target)
    );
}

#[test]
fn the_doors_of_an_occupied_end_are_looked_at_once_and_each_look_is_counted() {
    let is_a_wall = |&(row, col): &(i64, i64)| (70..72).contains(&row.max(col));
    let mut plain = Plain { leaps: vec![(0, 1), (1, 1)], ..Plain::open(300, 300) };
    plain.blocked = plain.cells().filter(is_a_wall).collect();
    let spread_from = |first: i64| -> Vec<_> {
        let cells = Plain::open(15, 15).cells();
        cells.map(|(row, col)| Square::new(first + 4 * row, first + 4 * col)).collect()
    };
    let (starts, targets) = (spread_from(1), spread_from(200));
    let mut board = board_of(&plain);
    let free = steps_of_a_matrix(&board, &starts, &targets, usize::MAX).unwrap();
    for &end in starts.iter().chain(&targets) {
        board.occupy(end).unwrap();
    }
    let occupied = steps_of_a_matrix(&board, &starts, &targets, usize::MAX).unwrap();
    let pairs = starts.len() * targets.len();
    assert!((2 * pairs..2 * free).contains(&occupied), "{occupied} steps against {free}");
}
