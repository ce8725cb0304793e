//! The bitboard of one tile.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not, RangeInclusive};

/// A tile has this many rows and columns.
pub const SIDE: usize = 16;
const HALF: usize = SIDE / 2;
const ROWS_IN_A_WORD: usize = size_of::<u64>() / size_of::<u16>();

/// A set of one tile's squares. Each row is a `u16`, whose lowest bit is its leftmost square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bits(pub [u16; SIDE]);

impl Bits {
    pub const EMPTY: Self = Self([0; SIDE]);
    pub const FULL: Self = Self([u16::MAX; SIDE]);

    /// The squares in these rows and columns, which may reach outside the tile.
    #[inline]
    pub fn rectangle(rows: &RangeInclusive<i64>, cols: &RangeInclusive<i64>) -> Self {
        const ROW_BITS: [u16; SIDE] =
            [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        let (rows, cols) = (lines(rows), lines(cols));
        Self(from_fn(|row| if rows & ROW_BITS[row] == 0 { 0 } else { cols }))
    }

    /// The middle of four tiles that lie side by side. They are given in reading order.
    #[inline]
    pub fn middle_of([up_left, up_right, down_left, down_right]: [&Self; 4]) -> Self {
        let mut middle = Self::EMPTY;
        for row in 0..HALF {
            middle.0[row] = up_left.0[HALF + row] >> HALF | up_right.0[HALF + row] << HALF;
            middle.0[HALF + row] = down_left.0[row] >> HALF | down_right.0[row] << HALF;
        }
        middle
    }

    /// The reverse of [`middle_of`](Self::middle_of): these squares as the four tiles see them.
    pub fn quarters(self) -> [Self; 4] {
        let mut quarters = [Self::EMPTY; 4];
        let [up_left, up_right, down_left, down_right] = &mut quarters;
        for row in 0..HALF {
            up_left.0[HALF + row] = self.0[row] << HALF;
            up_right.0[HALF + row] = self.0[row] >> HALF;
            down_left.0[row] = self.0[HALF + row] << HALF;
            down_right.0[row] = self.0[HALF + row] >> HALF;
        }
        quarters
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words().into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.words().into_iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The row and the column of each square, in reading order.
    #[inline]
    pub fn offsets(self) -> impl Iterator<Item = (usize, usize)> {
        let first_bits = (0..).step_by(u64::BITS as usize);
        self.words().into_iter().zip(first_bits).flat_map(|(mut word, first_bit)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| first_bit + word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some((bit / SIDE, bit % SIDE))
            })
        })
    }

    #[inline]
    fn words(&self) -> [u64; SIDE / ROWS_IN_A_WORD] {
        let (words, _) = self.0.as_chunks::<ROWS_IN_A_WORD>();
        from_fn(|nth| words[nth].iter().rfold(0, |word, &row| word << SIDE | u64::from(row)))
    }
}

/// A bit for each of these rows or columns that a tile has.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "only 16 bits are set")]
fn lines(range: &RangeInclusive<i64>) -> u16 {
    let before = |line: i64| (1_u32 << line.clamp(0, u16::BITS.into())) - 1;
    (before(range.end() + 1) & !before(*range.start())) as u16
}

impl BitAnd for Bits {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for Bits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl Not for Bits {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
