//! The dash, the corridor and the wave take turns at one journey, until one has the answer.
//!
//! It isn't known beforehand which is quickest. The likeliest one gets most of the steps, but the
//! others get some. So a journey costs a small multiple of its best method at most.

use crate::engine::board::Board;
use crate::engine::board::survey::Survey;
use crate::engine::error::ErrorKind;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::corridor::CorridorSearch;
use crate::engine::methods::dash::Dash;
use crate::engine::methods::journey::{Journey, Verdict};
use crate::engine::methods::wave::search::WaveSearch;

/// The likeliest method gets this many times the steps of another.
const LEAD: usize = 8;
/// A long dash is hardly likelier to win than the corridor.
const LEAD_OVER_THE_CORRIDOR: usize = 2;

pub struct Turns {
    journey: Journey,
    dash: Dash,
    dash_steps: usize,
    corridor: CorridorSearch,
    corridor_steps: usize,
    /// Whether the corridor has met a limit.
    corridor_is_stuck: bool,
}

/// The wave can pause at any time. The other two run a whole stage, whose price they know.
enum Next {
    Dash,
    Corridor,
    Neither,
}

impl Turns {
    pub fn new(journey: Journey, dash: Dash, corridor: CorridorSearch) -> Self {
        Self { journey, dash, dash_steps: 0, corridor, corridor_steps: 0, corridor_is_stuck: false }
    }

    /// An error is the wave's: the others may still go on without it.
    pub fn play(
        &mut self,
        wave: &mut WaveSearch,
        survey: &mut Survey,
        meter: &mut Meter,
    ) -> Result<Verdict, ErrorKind> {
        let mut wave_steps = 0;
        loop {
            let (next, wave_due) = self.next(survey);
            let before = meter.steps();
            if let Some(verdict) = wave.run(wave_due.saturating_sub(wave_steps), meter)? {
                return Ok(verdict);
            }
            wave_steps += meter.steps() - before;

            if let Some(verdict) = self.run_a_stage(&next, survey, meter)? {
                return Ok(verdict);
            }
        }
    }

    /// `None` if both the dash and the corridor give up.
    pub fn play_without_a_wave(
        &mut self,
        survey: &mut Survey,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Stop> {
        // The corridor may have lacked only the memory that the wave held.
        self.corridor_is_stuck = false;
        loop {
            let (next, _) = self.next(survey);
            let verdict = self.run_a_stage(&next, survey, meter)?;
            if verdict.is_some() || matches!(next, Next::Neither) {
                return Ok(verdict);
            }
        }
    }

    /// Whose stage comes next, and the steps that the wave may have had before it.
    fn next(&self, survey: &Survey) -> (Next, usize) {
        let corridor_due = self.corridor_steps.saturating_add(self.corridor.price(survey));
        let dash_due = self.dash_steps.saturating_add(Dash::price(self.journey));
        let dash_due = if self.dash.has_given_up() { usize::MAX } else { dash_due };
        // The dash leads until it gives up.
        let wave_due = dash_due / LEAD;
        if !self.corridor_is_stuck && corridor_due <= dash_due / LEAD_OVER_THE_CORRIDOR {
            (Next::Corridor, wave_due.min(self.wave_steps_beside(corridor_due, survey.board)))
        } else if self.dash.has_given_up() {
            (Next::Neither, usize::MAX)
        } else {
            (Next::Dash, wave_due)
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

    fn run_a_stage(
        &mut self,
        next: &Next,
        survey: &mut Survey,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Stop> {
        let before = meter.steps();
        match next {
            Next::Dash => {
                let moves = self.dash.run_once(survey.board, meter)?;
                self.dash_steps += meter.steps() - before;
                survey.note_a_dash(meter.steps() - before);
                Ok(moves.map(Verdict::Moves))
            }
            Next::Corridor => {
                let outcome = self.corridor.advance(survey, meter);
                self.corridor_steps += meter.steps() - before;
                self.corridor_is_stuck = outcome.is_err();
                ErrorKind::unless_over_a_limit(outcome).map(Option::flatten)
            }
            Next::Neither => Ok(None),
        }
    }
}

impl Footprint for Turns {
    fn footprint(&self) -> usize {
        self.corridor.footprint()
    }
}
