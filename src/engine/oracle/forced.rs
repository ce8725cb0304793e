//! Runs each method on its own, whether or not the solver would pick it.

use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::leaper::Task;
use crate::engine::meter::Meter;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{Expected, square};
use crate::engine::piece::Leaper;
use crate::engine::search::journey::{Journey, Verdict};
use crate::engine::search::method::{Turn, Workspace};
use crate::engine::search::portfolio::Entry;
use crate::engine::{Board, Failure, Piece, Square, knight};

/// Turns this short make each method pause often.
const STEPS_IN_A_TURN: usize = 50;

/// A board, and what the solver may or may not have built for it.
pub struct Setting<'a> {
    board: &'a Board,
    /// The piece with its tables, if it is to have them.
    with_tables: Option<Leaper>,
    has_a_tree: bool,
}

impl<'a> Setting<'a> {
    /// A setting with a k-d tree and with the piece's tables, or with neither.
    pub fn new(board: &'a Board, has_all: bool) -> Self {
        let setting = Self { board, with_tables: None, has_a_tree: has_all };
        if has_all { setting.with_tables() } else { setting }
    }

    /// The same setting with the piece's tables, if it can have any.
    pub fn with_tables(self) -> Self {
        let leaper = self.leaper().filter(|leaper| leaper.steps_for_tables().is_some());
        let with_tables = leaper.map(|leaper| leaper.with_tables(&mut Meter::default()).unwrap());
        Self { with_tables, ..self }
    }

    #[cfg(test)]
    pub fn steps_for_tables(&self) -> usize {
        self.leaper().and_then(Leaper::steps_for_tables).unwrap_or(0)
    }

    pub fn leaper(&self) -> Option<&Leaper> {
        let Piece::Leaper(lazy) = &self.board.piece else { return None };
        Some(self.with_tables.as_ref().unwrap_or(&lazy.prepared().without_tables))
    }

    /// The journey between two squares, or `None` if the solver settles it before it picks a method.
    pub fn journey(&self, start: Square, target: Square) -> Option<Journey> {
        let offset = start.offset_to(target);
        let at_least = match self.leaper() {
            None => knight::open::distance(self.board.extent, start, target)
                .filter(|&moves| moves > 1)?,
            Some(leaper) => leaper.moves.can_span(offset).then(|| leaper.lower_bound(offset))?,
        };
        let needs_a_method = start != target && self.board.can_land_on(target);
        needs_a_method.then_some(Journey { start, target, at_least, list_up_to: None })
    }

    /// The names of the methods in the piece's portfolio.
    pub fn names(&self) -> [&'static str; 3] {
        let journey = Journey::new([Square::new(0, 0), Square::new(0, 4)], 2, None);
        self.with_work(&mut Meter::default(), |work| {
            self.methods(journey, work).unwrap().map(|entry| entry.name)
        })
    }

    /// Runs one method to its end. Its verdict is `None` if it gives up.
    pub fn run(
        &self,
        name: &str,
        journey: Journey,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Failure> {
        self.with_work(meter, |work| {
            let mut entries = self.methods(journey, work)?.into_iter();
            let mut method = entries.find(|entry| entry.name == name).unwrap().method;
            loop {
                match method.run(STEPS_IN_A_TURN, work)? {
                    Turn::Answered(verdict) => return Ok(Some(verdict)),
                    Turn::GaveUp => return Ok(None),
                    Turn::Paused => {}
                }
            }
        })
    }

    fn methods<'b: 'c, 'c>(
        &'c self,
        journey: Journey,
        work: &mut Workspace<'_, 'b, '_>,
    ) -> Result<[Entry<'c>; 3], Failure> {
        Ok(match self.leaper() {
            None => knight::methods(self.board, journey, work.limit),
            Some(leaper) => Task::new(leaper, journey, work)?.methods(),
        })
    }

    fn with_work<T>(
        &self,
        meter: &mut Meter,
        run: impl FnOnce(&mut Workspace<'_, 'a, '_>) -> T,
    ) -> T {
        let obstacles = &mut ObstacleIndex::new(self.board);
        if self.has_a_tree {
            obstacles.build_tree(&mut Meter::default()).unwrap();
        }
        let limit = self.board.limits.search_squares;
        run(&mut Workspace { obstacles, spare_tiles: &mut Vec::new(), meter, limit })
    }

    /// Plays each method against the plain BFS, for the distance and for the path. Returns the names
    /// of the methods that didn't give up, so that a test can tell that it has tried them.
    pub fn check_methods(&self, plain: &Plain, start: Cell, target: Cell) -> Vec<&'static str> {
        let mut checked = Vec::new();
        let Some(journey) = self.journey(square(start), square(target)) else { return checked };
        let expected = Expected::new(plain, start, target);
        // With no tables, the depth-first search is never run, and may take very long.
        let lacks_tables = self.leaper().is_some_and(|leaper| !leaper.has_tables());
        for name in
            self.names().into_iter().filter(|&name| !(lacks_tables && name == "depth first"))
        {
            for list_up_to in [None, Some(i64::MAX)] {
                let journey = Journey { list_up_to, ..journey };
                let verdict = match self.run(name, journey, &mut Meter::default()) {
                    Ok(None) if name != "bfs" => continue,
                    // The search for a plan ignores the board, so a small one doesn't bound it.
                    Err(Failure::SearchTooLarge(_)) if name == "straight" => continue,
                    outcome => outcome.unwrap().expect("the BFS never gives up"),
                };
                checked.push(name);
                assert_eq!(verdict.moves(), expected.distance, "{name}: {expected}");
                match verdict {
                    Verdict::Listed(path) => expected.check_path(Some(path)),
                    Verdict::Moves(_) => assert!(list_up_to.is_none(), "{name} lists no path"),
                    Verdict::NoPath | Verdict::Enclosed(_) => {}
                }
            }
        }
        checked
    }
}
