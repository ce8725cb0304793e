//! Answers the questions of one request. Every choice among methods is made here, and so is every
//! check of a limit.
//!
//! No choice rests on a guess alone. Where it isn't known which of two methods is quicker, they
//! take turns, and the meter says whose turn it is. So a question costs a small multiple of its
//! best method at most.

use super::allowance::Allowance;
use super::board::Board;
use super::board::geometry::Square;
use super::board::survey::Survey;
use super::board::tile::{self, Bits};
use super::board::tile_map::{Numbering, TileMap};
use super::error::{ErrorKind, SEARCHES_IN_ALL};
use super::ledger::Ledger;
use super::methods::corridor::CorridorSearch;
use super::methods::dash::Dash;
use super::methods::journey::{Journey, Verdict};
use super::methods::wave::flood::Flood;
use super::methods::wave::loaded::{LoadedTiles, Tile};
use super::methods::wave::search::WaveSearch;
use super::methods::{chessboard, glance, open};
use super::questions::map::DistanceMap;
use super::questions::matrix::{Findings, Goals, Matrix, STEPS_FOR_A_GOAL};
use super::questions::path::Path;
use super::questions::reach::Reaches;
use crate::limits::Limits;
use crate::meter::{Meter, Stop};

/// When methods take turns, the likeliest one gets this many times the steps of another.
const LEAD: usize = 8;
/// A dash of up to so many moves is over before the others could be set up, so it takes no turns.
const SHORT_DASH: i64 = 256;
/// An index makes only some dashes needless, so only one in so many of their steps counts for it.
const DASH_STEPS_DIVISOR: usize = 8;
/// Floods that don't pay may lose twice this part of what a matrix costs pair by pair.
const FLOOD_STAKE_DIVISOR: usize = 16;
/// Where floods pay, this part of their steps still goes to pairs, to keep the comparison fresh.
const PAIR_SAMPLE_DIVISOR: usize = 32;

/// Every square that is given to it must be on the board.
pub(crate) struct Solver<'a> {
    pub meter: Meter<'a>,
    pub limits: Limits,
    /// All the searches of a request share these three.
    wave_tiles: Allowance,
    corridor_squares: Allowance,
    path_moves: Allowance,
    /// The room that one wave leaves for the next. Fresh pages would double a batch's time.
    scratch: Vec<Tile>,
}

impl<'a> Solver<'a> {
    pub fn new(limits: &Limits, meter: Meter<'a>) -> Self {
        let Limits { search_squares, path_moves, .. } = *limits;
        let tiles = search_squares.maximum.div_ceil(tile::SQUARES) * SEARCHES_IN_ALL;
        let squares = search_squares.maximum.saturating_mul(SEARCHES_IN_ALL);
        Self {
            meter,
            limits: *limits,
            wave_tiles: Allowance::new(tiles, ErrorKind::TooManySearches(search_squares)),
            corridor_squares: Allowance::new(squares, ErrorKind::SearchTooLarge(search_squares)),
            path_moves: Allowance::new(path_moves.maximum, ErrorKind::PathTooLong(path_moves)),
            scratch: Vec::new(),
        }
    }

    /// Frees what the searches shared, and hands the meter on.
    pub fn finish(mut self) -> Meter<'a> {
        self.meter.free(self.scratch);
        self.meter
    }

    #[inline]
    pub fn distance(
        &mut self,
        survey: &mut Survey,
        start: Square,
        target: Square,
    ) -> Result<Option<u64>, ErrorKind> {
        Ok(self.find(survey, start, target, None)?.moves())
    }

    /// Each path has a survey of its own. An index could change which method wins, and a journey
    /// should get the same path in a batch as on its own.
    pub fn path(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
    ) -> Result<Option<Path>, ErrorKind> {
        let list_up_to = self.path_moves.remaining().try_into().ok();
        match self.find(&mut Survey::new(board), start, target, list_up_to)? {
            Verdict::NoPath => Ok(None),
            Verdict::Moves(_) => Err(self.path_moves.error()),
            Verdict::Listed(path) => {
                self.path_moves.spend(path.moves())?;
                Ok(Some(path))
            }
        }
    }

    pub fn map(&mut self, board: &Board, start: Square) -> Result<DistanceMap, ErrorKind> {
        let limit = self.limits.map_squares;
        let cols = DistanceMap::admit(board.extent, limit)?;
        // The limit on the squares bounds the tiles too.
        let tiles = Allowance::new(usize::MAX, ErrorKind::MapTooLarge(limit));
        self.flood(board, start, &board.occupied, tiles, |flood, meter| {
            DistanceMap::fill(flood, cols, meter)
        })
    }

    pub fn reach(
        &mut self,
        board: &Board,
        starts: &[Square],
        max_moves: u64,
    ) -> Result<Reaches, ErrorKind> {
        let limit = self.limits.map_squares;
        let mut squares = Allowance::new(limit.maximum, ErrorKind::MapTooLarge(limit));
        // The limit on the squares bounds the tiles too.
        let tiles = Allowance::new(usize::MAX, ErrorKind::MapTooLarge(limit));
        let mut reaches = Reaches::default();
        for &start in starts {
            self.flood(board, start, &board.occupied, tiles, |flood, meter| {
                reaches.add(flood, max_moves, &mut squares, meter)
            })?;
        }
        Ok(reaches)
    }

    /// Runs `work` on a flood that may load so many `tiles`, and frees the flood afterwards.
    fn flood<T>(
        &mut self,
        board: &Board,
        source: Square,
        goals: &TileMap<Bits>,
        tiles: Allowance,
        work: impl FnOnce(&mut Flood, &mut Meter) -> Result<T, ErrorKind>,
    ) -> Result<T, ErrorKind> {
        let meter = &mut self.meter;
        let tiles = LoadedTiles::new(board, Some(goals), &mut self.scratch, tiles, meter)?;
        let mut flood = Flood::new(tiles, source, meter)?;
        let outcome = work(&mut flood, meter);
        meter.free(flood);
        outcome
    }

    /// The tiles that the next wave may load.
    fn tiles_for_one_wave(&self, board: &Board) -> Allowance {
        let limit = self.limits.search_squares;
        // A board within the limit is searched whole, even a strip whose tiles are mostly off it.
        if board.extent.area() <= limit.maximum {
            return self.wave_tiles;
        }
        let tiles = limit.maximum.div_ceil(tile::SQUARES);
        Allowance::new(tiles, ErrorKind::SearchTooLarge(limit)).or_smaller(self.wave_tiles)
    }
}

/// The choice of a method for one journey.
impl Solver<'_> {
    /// Tries the methods that need no search, and then the others.
    #[inline]
    fn find(
        &mut self,
        survey: &mut Survey,
        start: Square,
        target: Square,
        list_up_to: Option<i64>,
    ) -> Result<Verdict, ErrorKind> {
        let board = survey.board;
        let extent = board.extent;
        debug_assert!(extent.contains(start) && extent.contains(target));
        self.meter.spend(open::steps(extent))?;
        if start != target && !board.can_land_on(target) {
            return Ok(Verdict::NoPath);
        }
        if let Some(chessboard) = board.chessboard
            && list_up_to.is_none()
            && !board.is_open()
        {
            self.meter.spend(chessboard::STEPS)?;
            return Ok(chessboard.distance(start, target).map_or(Verdict::NoPath, Verdict::Moves));
        }

        let Some(at_least) = open::distance(extent, start, target) else {
            return Ok(Verdict::NoPath);
        };
        let journey = Journey { start, target, at_least, list_up_to };
        let can_be_obstructed = at_least > 1 && !board.is_open();
        if can_be_obstructed {
            return self.search(survey, journey);
        }
        Ok(journey.verdict(at_least, || {
            let is_at = |square, moves| open::is_at(extent, square, moves, target);
            Path::descend(start, at_least, open::steps_for_a_move(extent), &mut self.meter, is_at)
        })?)
    }

    fn search(&mut self, survey: &mut Survey, journey: Journey) -> Result<Verdict, ErrorKind> {
        if let Some(moves) = self.try_a_glance(survey, journey)? {
            return Ok(Verdict::Moves(moves));
        }
        let board = survey.board;
        let mut dash = Dash::new(journey);
        if journey.at_least <= SHORT_DASH {
            let before = self.meter.steps();
            let moves = dash.finish(board, &mut self.meter)?;
            survey.note_avoidable_steps((self.meter.steps() - before) / DASH_STEPS_DIVISOR);
            if let Some(moves) = moves {
                return Ok(Verdict::Moves(moves));
            }
        }

        let mut corridor = CorridorSearch::new(board.extent, journey, self.corridor_squares);
        let verdict = match self.take_turns(survey, journey, &mut dash, &mut corridor) {
            Err(error) if !error.is_interruption() => {
                self.meter.free(std::mem::take(&mut self.scratch));
                self.finish_without_a_wave(survey, &mut dash, &mut corridor, error)
            }
            outcome => outcome,
        };
        self.meter.free(corridor);
        verdict
    }

    /// A glance can't list a path with its first moves. It is only tried if it is cheaper than a dash.
    #[inline]
    fn try_a_glance(&mut self, survey: &mut Survey, journey: Journey) -> Result<Option<i64>, Stop> {
        if journey.list_up_to.is_some() {
            return Ok(None);
        }
        let meter = &mut self.meter;
        // An index that doesn't fit the memory budget is simply done without.
        if survey.has_earned_an_index() && survey.build_index(meter) == Err(Stop::Interrupted) {
            return Err(Stop::Interrupted);
        }
        if survey.price() > dash_price(journey) {
            return Ok(None);
        }
        glance::distance(survey, journey, meter)
    }

    /// Only the method that finds the answer is charged to the request's allowances. An error is
    /// the wave's: the others may still go on.
    fn take_turns(
        &mut self,
        survey: &mut Survey,
        journey: Journey,
        dash: &mut Dash,
        corridor: &mut CorridorSearch,
    ) -> Result<Verdict, ErrorKind> {
        let allowance = self.tiles_for_one_wave(survey.board);
        let meter = &mut self.meter;
        let tiles = LoadedTiles::new(survey.board, None, &mut self.scratch, allowance, meter)?;
        let wave = WaveSearch::new(tiles, journey);
        let mut turns = Turns { journey, dash, corridor, wave, spent: Spent::default() };

        let outcome = turns.play(survey, meter);
        match outcome {
            Ok((Winner::Wave, _)) => self.wave_tiles.deduct(turns.wave.tiles.len()),
            Ok((Winner::Corridor, _)) => self.corridor_squares = turns.corridor.allowance,
            Ok((Winner::Dash, _)) | Err(_) => {}
        }
        meter.free(turns.wave);
        outcome.map(|(_, verdict)| verdict)
    }

    /// If the others fail too, the wave's error names the limit.
    fn finish_without_a_wave(
        &mut self,
        survey: &mut Survey,
        dash: &mut Dash,
        corridor: &mut CorridorSearch,
        wave_error: ErrorKind,
    ) -> Result<Verdict, ErrorKind> {
        if let Some(moves) = dash.finish(survey.board, &mut self.meter)? {
            return Ok(Verdict::Moves(moves));
        }
        loop {
            match corridor.advance(survey, &mut self.meter) {
                Ok(None) => {}
                Ok(Some(verdict)) => {
                    self.corridor_squares = corridor.allowance;
                    return Ok(verdict);
                }
                Err(error @ ErrorKind::Stopped(_)) => return Err(error),
                Err(_) => return Err(wave_error),
            }
        }
    }
}

/// The methods that search, while they take turns at one journey.
struct Turns<'a, 'w> {
    journey: Journey,
    dash: &'a mut Dash,
    corridor: &'a mut CorridorSearch,
    wave: WaveSearch<'w>,
    spent: Spent,
}

/// The steps that each method has had.
#[derive(Default)]
struct Spent {
    dash: usize,
    corridor: usize,
    wave: usize,
}

enum Winner {
    Dash,
    Corridor,
    Wave,
}

impl Turns<'_, '_> {
    fn play(
        &mut self,
        survey: &mut Survey,
        meter: &mut Meter,
    ) -> Result<(Winner, Verdict), ErrorKind> {
        loop {
            // The dash leads until it gives up.
            let corridor_due = self.spent.corridor.saturating_add(self.corridor.price(survey));
            let (wave_due, is_corridors_turn) = if self.dash.has_given_up() {
                (self.wave_steps_beside(corridor_due, survey.board), true)
            } else {
                let others_due = (self.spent.dash + dash_price(self.journey)) / LEAD;
                (others_due, corridor_due <= others_due)
            };

            let before = meter.steps();
            if let Some(verdict) = self.wave.run(wave_due.saturating_sub(self.spent.wave), meter)? {
                return Ok((Winner::Wave, verdict));
            }
            self.spent.wave += meter.steps() - before;

            if is_corridors_turn {
                if let Some(verdict) = self.corridors_turn(survey, meter)? {
                    return Ok((Winner::Corridor, verdict));
                }
            } else if let Some(moves) = self.dashes_turn(survey, meter)? {
                return Ok((Winner::Dash, Verdict::Moves(moves)));
            }
        }
    }

    /// The steps that the wave may have had by the time that the corridor has had so many.
    ///
    /// The corridor leads among scattered obstacles, while it has cost less than a wave over the
    /// whole journey would. On a narrow board it never needs to widen, so there it keeps level,
    /// unless it still has many obstacles to sort. Everywhere else the wave leads.
    fn wave_steps_beside(&self, corridor_steps: usize, board: &Board) -> usize {
        let half_way = usize::try_from(self.journey.at_least / 2).unwrap_or(usize::MAX);
        let whole_wave = half_way.saturating_mul(half_way);
        let is_scattered = !board.obstacles.is_dense();
        let is_narrow = CorridorSearch::spans(board.extent);
        if is_scattered && corridor_steps < whole_wave {
            corridor_steps / LEAD
        } else if is_narrow && (is_scattered || self.corridor.has_a_plan()) {
            corridor_steps
        } else {
            corridor_steps.saturating_mul(LEAD)
        }
    }

    fn corridors_turn(
        &mut self,
        survey: &mut Survey,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, ErrorKind> {
        let before = meter.steps();
        match self.corridor.advance(survey, meter) {
            Err(error) if !error.is_interruption() => {
                // The corridor can't go on, so its next turn never comes.
                self.spent.corridor = usize::MAX;
                Ok(None)
            }
            outcome => {
                self.spent.corridor += meter.steps() - before;
                outcome
            }
        }
    }

    fn dashes_turn(&mut self, survey: &mut Survey, meter: &mut Meter) -> Result<Option<i64>, Stop> {
        let before = meter.steps();
        let moves = self.dash.run_once(survey.board, meter)?;
        let steps = meter.steps() - before;
        self.spent.dash += steps;
        survey.note_avoidable_steps(steps / DASH_STEPS_DIVISOR);
        Ok(moves)
    }
}

/// A dash takes a step for each move, at best.
fn dash_price(journey: Journey) -> usize {
    usize::try_from(journey.at_least).unwrap_or(usize::MAX)
}

/// The state of a matrix between its pairs.
struct Floods<'a> {
    list: &'a [Square],
    /// They are gathered for the first flood.
    goals: Option<Goals>,
    findings: Findings,
    ledger: Ledger,
}

/// How long a flood may go on, in steps.
#[derive(Clone, Copy)]
struct Leash {
    /// It may cost this much more than the pairs that it has settled.
    stake: usize,
    /// The pairs of its source that were open when it set out.
    open_pairs: usize,
}

/// The choice between pairs and floods for a matrix.
impl Solver<'_> {
    /// Row after row, with a row for each start.
    ///
    /// It searches pair by pair, and stakes a small part of that cost on floods. What a flood
    /// saves is staked again, so where floods pay they soon do nearly all the work.
    pub fn matrix(
        &mut self,
        board: &Board,
        starts: &[Square],
        targets: &[Square],
    ) -> Result<Vec<Option<u64>>, ErrorKind> {
        let mut matrix = Matrix::new(starts, targets, &mut self.meter)?;
        let (sources, goals) = (matrix.sources(), matrix.goals());
        // If floods alone would fit, trying pairs first must not lead to a refusal.
        let tiles_on_board = Numbering::new(board.extent).count;
        if tiles_on_board.saturating_mul(sources.len()) <= self.wave_tiles.remaining() {
            self.wave_tiles.lift();
        }

        let is_plain_arithmetic = board.is_open() && !open::is_strip(board.extent);
        let survey = &mut Survey::new(board);
        let floods = &mut Floods {
            list: goals,
            goals: None,
            findings: Findings::default(),
            ledger: Ledger::default(),
        };
        for nth_source in 0..sources.len() {
            floods.findings.clear();
            floods.ledger.begin_source();
            for nth_goal in 0..goals.len() {
                let pair = matrix.pair(nth_source, nth_goal);
                matrix.distances[pair.place] = if is_plain_arithmetic {
                    self.distance(survey, pair.start, pair.target)?
                } else {
                    self.matrix_entry(survey, floods, &matrix, nth_source, nth_goal)?
                };
            }
        }
        Ok(matrix.distances)
    }

    #[inline]
    fn matrix_entry(
        &mut self,
        survey: &mut Survey,
        floods: &mut Floods,
        matrix: &Matrix,
        nth_source: usize,
        nth_goal: usize,
    ) -> Result<Option<u64>, ErrorKind> {
        let board = survey.board;
        let pair = matrix.pair(nth_source, nth_goal);
        let source = matrix.sources()[nth_source];
        let open_pairs = floods.list.len() - nth_goal;

        let mut is_settled = floods.findings.settles(pair);
        if !is_settled && let Some(stake) = floods.stake(matrix.distances.len()) {
            self.flood_to_goals(board, source, floods, Leash { stake, open_pairs })?;
            is_settled = floods.findings.settles(pair);
        }
        if is_settled {
            self.meter.spend(1)?;
            floods.ledger.pairs_flooded += 1;
            return Ok(floods.findings.distance(board, pair));
        }

        let before = self.meter.steps();
        let outcome = self.distance(survey, pair.start, pair.target);
        floods.ledger.note_search(self.meter.steps() - before);
        outcome.or_else(|error| {
            if error.is_interruption() {
                return Err(error);
            }
            // One wave from the source may fit the limits where two from the ends don't.
            let leash = Leash { stake: usize::MAX, open_pairs: usize::MAX };
            self.flood_to_goals(board, source, floods, leash)?;
            let findings = &floods.findings;
            findings.settles(pair).then(|| findings.distance(board, pair)).ok_or(error)
        })
    }

    /// A flood that meets a limit simply ends. What it has found by then stays true.
    fn flood_to_goals(
        &mut self,
        board: &Board,
        source: Square,
        floods: &mut Floods,
        leash: Leash,
    ) -> Result<(), ErrorKind> {
        let Floods { list, goals, findings, ledger } = floods;
        let began = self.meter.steps();
        let goals = match goals {
            Some(goals) => goals,
            None => goals.insert(Goals::new(board, list, &mut self.meter)?),
        };
        findings.begin(source, goals, &mut self.meter)?;

        let allowance = self.tiles_for_one_wave(board);
        let mut tiles_loaded = 0;
        let outcome = self.flood(board, source, &goals.squares, allowance, |flood, meter| {
            let mut stop_at = leash.end(began, began, findings.len(), ledger);
            while meter.steps() < stop_at {
                findings.is_complete = findings.has_all(goals) || !flood.advance(meter)?;
                tiles_loaded = flood.tiles.len();
                if findings.is_complete {
                    break;
                }
                if findings.note(flood, meter)? > 0 {
                    stop_at = leash.end(began, meter.steps(), findings.len(), ledger);
                }
            }
            Ok(())
        });

        let settled = if findings.is_complete { list.len() } else { findings.len() };
        ledger.note_flood(self.meter.steps() - began, settled.min(leash.open_pairs));
        // A flood that was of no use mustn't use up what the pairs need.
        if findings.is_complete || ledger.last_loss == 0 {
            self.wave_tiles.deduct(tiles_loaded);
        }
        match outcome {
            Err(error) if error.is_interruption() => Err(error),
            _ => Ok(()),
        }
    }
}

impl Floods<'_> {
    /// The steps that a flood may lose now. `None` if it is the turn of a pair.
    #[inline]
    fn stake(&self, pairs_in_all: usize) -> Option<usize> {
        let ledger = &self.ledger;
        let sample_is_due = ledger.pair_steps < ledger.flood_steps / PAIR_SAMPLE_DIVISOR;
        let has_just_flooded = ledger.pair_steps_here < ledger.flood_steps_here;
        if sample_is_due || has_just_flooded {
            return None;
        }
        // The first part is there early, to find out soon. The second keeps coming until the end.
        let early = ledger.pair_steps.min(ledger.worth(pairs_in_all) / FLOOD_STAKE_DIVISOR);
        let steady = ledger.pair_steps / FLOOD_STAKE_DIVISOR;
        let saved = ledger.worth(ledger.pairs_flooded);
        let stake = (early + steady).saturating_add(saved).checked_sub(ledger.flood_steps)?;
        // After a loss, many small floods would all stop short. So the next one is twice as long.
        let least_stake = (2 * ledger.last_loss).max(STEPS_FOR_A_GOAL * self.list.len());
        (stake >= least_stake).then_some(stake)
    }
}

impl Leash {
    /// The reading of the meter at which a flood stops, unless it finds another goal before then.
    fn end(self, began: usize, last_find: usize, found: usize, ledger: &Ledger) -> usize {
        let out_of_stake = began.saturating_add(self.stake).saturating_add(ledger.worth(found));
        // Goals that are walled in or far away are better left to the pairs.
        let still_open = self.open_pairs.saturating_sub(found).max(1);
        let patience = ledger.worth(still_open).saturating_add(ledger.pair_steps_here);
        out_of_stake.min(last_find.saturating_add(patience))
    }
}
