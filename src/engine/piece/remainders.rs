//! Gomory's group relaxation: the cheapest way to each remainder of a cone.
//!
//! The moves `p` and `q` never change an offset's remainder, so the other moves must make it. Each
//! of them *loses* some progress, compared with `p` or `q`. Dijkstra's algorithm finds the least
//! loss for each remainder. That sharpens the cone's lower bound, and mostly makes it exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cone::Cone;
use super::vector::{Vector, minus, plus};
use crate::engine::meter::{Footprint, Meter, Stop};

const UNREACHED: i64 = i64::MAX;

#[derive(Debug)]
pub struct Remainders {
    ways: Vec<Way>,
    /// The largest loss of any remainder that the piece can reach.
    pub most_loss: i64,
}

/// The cheapest way to one remainder.
#[derive(Clone, Copy, Debug, Default)]
struct Way {
    loss: i64,
    last_move: Vector,
    /// The sum of all its moves.
    sum: Vector,
    /// From an offset with this remainder: a bit for each move that costs no extra move by this
    /// cone's bound, and then a bit for each that costs one at most.
    good_moves: [u64; 2],
}

impl Remainders {
    /// The table of a cone. Each bit of `good_moves` stands for one of these `moves`.
    pub fn new(cone: &Cone, moves: &[Vector], meter: &mut Meter) -> Result<Self, Stop> {
        let mut ways = meter.vec(Way { loss: UNREACHED, ..Way::default() }, count_in(cone))?;
        ways[0].loss = 0;
        let mut queue = BinaryHeap::new();
        meter.reserve_in_heap(&mut queue, 1)?;
        queue.push(Reverse((0, (0, 0))));
        let mut most_loss = 0;
        while let Some(Reverse((loss, sum))) = queue.pop() {
            if loss > ways[cone.remainder(sum)].loss {
                continue;
            }
            most_loss = loss;
            meter.spend(moves.len())?;
            meter.reserve_in_heap(&mut queue, moves.len())?;
            for &last_move in moves {
                let sum = plus(sum, last_move);
                let loss = loss + cone.area - cone.progress(last_move);
                let way = &mut ways[cone.remainder(sum)];
                if loss < way.loss {
                    *way = Way { loss, last_move, sum, ..*way };
                    queue.push(Reverse((loss, sum)));
                }
            }
        }
        let mut table = Self { ways, most_loss };
        meter.free(queue);
        table.find_good_moves(cone, moves, meter)?;
        Ok(table)
    }

    /// About the steps that building a table takes. It tries each move from each remainder twice.
    pub fn steps(cone: &Cone, moves: &[Vector]) -> usize {
        2 * count_in(cone) * moves.len()
    }

    fn find_good_moves(
        &mut self,
        cone: &Cone,
        moves: &[Vector],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for remainder in 0..self.ways.len() {
            meter.spend(moves.len())?;
            let Way { loss, sum, .. } = self.ways[remainder];
            for (nth, &step) in moves.iter().enumerate().filter(|_| loss != UNREACHED) {
                let loss_by_this_move =
                    cone.area - cone.progress(step) + self.loss(cone, minus(sum, step));
                for (good, extra_moves) in self.ways[remainder].good_moves.iter_mut().zip(0..) {
                    *good |= u64::from(loss_by_this_move <= loss + extra_moves * cone.area) << nth;
                }
            }
        }
        Ok(())
    }

    /// A bit for each move after which this cone's bound still lets a journey end within `moves`.
    #[inline]
    pub fn good_moves(&self, cone: &Cone, offset: Vector, moves: i64) -> u64 {
        let way = &self.ways[cone.remainder(offset)];
        let slack = moves * cone.area - cone.progress(offset) - way.loss;
        match slack {
            ..0 => 0,
            _ if slack >= 2 * cone.area => u64::MAX,
            _ => way.good_moves[usize::from(slack > 0)],
        }
    }

    /// The least loss of the moves that add up to an offset, which the piece must be able to reach.
    #[inline]
    pub fn loss(&self, cone: &Cone, offset: Vector) -> i64 {
        self.ways[cone.remainder(offset)].loss
    }

    /// The sum of the moves with that loss.
    #[inline]
    pub fn sum(&self, cone: &Cone, offset: Vector) -> Vector {
        self.ways[cone.remainder(offset)].sum
    }

    /// The moves with that loss. What they leave of the offset is made of `p` and `q`.
    pub fn moves(&self, cone: &Cone, mut offset: Vector) -> impl Iterator<Item = Vector> {
        std::iter::from_fn(move || {
            let remainder = Some(cone.remainder(offset)).filter(|&remainder| remainder != 0)?;
            let last_move = self.ways[remainder].last_move;
            offset = minus(offset, last_move);
            Some(last_move)
        })
    }
}

fn count_in(cone: &Cone) -> usize {
    cone.area.try_into().expect("only small cones have a table")
}

impl Footprint for Remainders {
    fn footprint(&self) -> usize {
        self.ways.footprint()
    }
}
