//! The moves of all pieces on one tile, in vector instructions.
//!
//! A move up or down is a load at an offset, and a move sideways is a shift. Its helpers must not be
//! closures: one that isn't inlined makes the BFS three times as slow.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u16x32};

use super::tiles::Tile;
use crate::engine::board::bits::{Bits, SIDE};
use crate::engine::board::tile::{self, STRIDE};
use crate::engine::piece::vector::Vector;
use crate::engine::search::journey::End;

const HALF: usize = SIDE / 2;
const HALF_A_ROW: u32 = u16::BITS / 2;

/// The rows of a tile, between those of two empty tiles.
pub type Padded = [u16; 3 * SIDE];

/// The squares of the four tiles `AROUND` one, in reading order.
pub type Quarters<S> = [u16x16<S>; 4];

/// Where the pieces of a tile can land with these short leaps.
#[inline(always)]
pub fn short_moves<S: Simd>(simd: S, from: &Padded, leaps: &[(usize, u32)]) -> Quarters<S> {
    let (mut left, mut right) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
    for &(down, across) in leaps {
        // This changes nothing, but it saves the checks of the bounds.
        let down = down % HALF;
        let moved = two_tiles(simd, from, HALF - down) | two_tiles(simd, from, HALF + down);
        // A tile to the left sees every square 8 columns further right.
        left |= moved << (HALF_A_ROW + across) | moved << (HALF_A_ROW - across);
        right |= moved >> (HALF_A_ROW + across) | moved >> (HALF_A_ROW - across);
    }
    quarters(left, right)
}

/// The squares of a tile, as the other tiling sees them.
#[inline(always)]
pub fn no_move<S: Simd>(simd: S, from: &Padded) -> Quarters<S> {
    let squares = two_tiles(simd, from, HALF);
    quarters(squares << HALF_A_ROW, squares >> HALF_A_ROW)
}

/// A move of any length, as some whole tiles and a rest of -8 to 7 squares.
#[derive(Clone, Copy)]
pub struct LongMove {
    /// The whole tiles, in strides.
    pub strides: Vector,
    first_row: usize,
    shift: u32,
}

impl LongMove {
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is below 16")]
    pub fn new((down, right): Vector) -> Self {
        let strides = |length: i64| 2 * (length + STRIDE).div_euclid(tile::SIDE);
        let rest = |length: i64| (length + STRIDE).rem_euclid(tile::SIDE);
        Self {
            strides: (strides(down), strides(right)),
            first_row: SIDE - rest(down) as usize,
            shift: rest(right) as u32,
        }
    }

    /// Where the pieces of a tile land, around the tile that is `strides` away.
    #[inline(always)]
    pub fn of<S: Simd>(self, simd: S, from: &Padded) -> Quarters<S> {
        let moved = two_tiles(simd, from, self.first_row);
        // One shift by all 16 bits would do nothing.
        quarters(moved << self.shift, moved >> 1 >> (u16::BITS - 1 - self.shift))
    }
}

/// A bit for each quarter that has pieces.
#[inline(always)]
pub fn filled_quarters<S: Simd>(quarters: &Quarters<S>) -> u32 {
    let mut filled = 0;
    for (nth, &squares) in quarters.iter().enumerate() {
        filled |= u32::from(!is_empty(squares)) << nth;
    }
    filled
}

/// Lets pieces land in a tile, and returns whether they are the first new ones of this layer.
#[inline(always)]
pub fn land<S: Simd>(simd: S, tile: &mut Tile, end: End, squares: u16x16<S>) -> bool {
    let before = vector(simd, &tile.arriving);
    let fresh = squares & vector(simd, &tile.unseen[end as usize]);
    tile.arriving = bits(before | fresh);
    is_empty(before) & !is_empty(fresh)
}

/// Marks squares as seen from one end. Returns those that were new to it, and not to the other end.
#[inline(always)]
pub fn mark<S: Simd>(simd: S, tile: &mut Tile, end: End, squares: u16x16<S>) -> u16x16<S> {
    let unseen = vector(simd, &tile.unseen[end as usize]);
    tile.unseen[end as usize] = bits(unseen & !squares);
    squares & unseen & !vector(simd, &tile.unseen[end.other() as usize])
}

#[inline(always)]
pub fn vector<S: Simd>(simd: S, bits: &Bits) -> u16x16<S> {
    u16x16::from_slice(simd, &bits.0)
}

#[inline(always)]
pub fn bits<S: Simd>(squares: u16x16<S>) -> Bits {
    Bits(squares.into())
}

#[inline(always)]
pub fn is_empty<S: Simd>(squares: u16x16<S>) -> bool {
    squares.simd_eq(0).all_true()
}

/// The 32 rows from one on: those of an upper and a lower tile of the other tiling.
#[inline(always)]
fn two_tiles<S: Simd>(simd: S, from: &Padded, first_row: usize) -> u16x32<S> {
    u16x32::from_slice(simd, &from[first_row..][..2 * SIDE])
}

#[inline(always)]
fn quarters<S: Simd>(left: u16x32<S>, right: u16x32<S>) -> Quarters<S> {
    let (up_left, down_left) = left.split();
    let (up_right, down_right) = right.split();
    [up_left, up_right, down_left, down_right]
}
