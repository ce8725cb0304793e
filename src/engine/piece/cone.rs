//! The convex hull of a piece's moves. Each edge of it gives a lower bound on a distance.
//!
//! Two neighbouring corners of the hull, `p` and `q`, span a *cone*. A long journey whose offset
//! lies in that cone is made mostly of those two moves. `docs/proof.md` has the argument.

use super::vector::{Vector, cross, greatest_common_divisor, minus, wide_cross};

/// The offsets between two neighbouring corners of the hull.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    pub p: Vector,
    pub q: Vector,
    /// The area of the parallelogram of `p` and `q`. It is also the number of remainders.
    pub area: i64,
    /// The greatest common divisor of the two numbers of `p`.
    unit_of_p: i64,
}

impl Cone {
    /// The cones that cover the first octant. `moves` must be sorted.
    pub(super) fn of_the_first_octant(moves: &[Vector]) -> Vec<Self> {
        const AXIS: Vector = (1, 0);
        const DIAGONAL: Vector = (1, 1);
        let mut corners = half_of_the_hull(moves.iter().copied());
        corners.extend(half_of_the_hull(moves.iter().copied().rev()));
        let next_corners = corners.iter().cycle().skip(1);
        let cones = corners.iter().zip(next_corners).map(|(&p, &q)| Self {
            p,
            q,
            area: cross(p, q),
            unit_of_p: greatest_common_divisor(p.0, p.1),
        });
        cones.filter(|cone| cross(AXIS, cone.q) > 0 && cross(cone.p, DIAGONAL) > 0).collect()
    }

    pub fn contains(&self, offset: Vector) -> bool {
        wide_cross(offset, self.q) >= 0 && wide_cross(self.p, offset) >= 0
    }

    /// The numbers `[i, j]` with `offset = i * p + j * q`. They must be whole.
    #[inline]
    pub fn counts(&self, offset: Vector) -> [i64; 2] {
        let scaled = [wide_cross(offset, self.q), wide_cross(self.p, offset)];
        scaled.map(|count| narrow(count / i128::from(self.area)))
    }

    /// How far a short offset leads toward the edge from `p` to `q`. Both of those have a progress
    /// of `area`, and no move has more.
    #[inline]
    pub fn progress(&self, offset: Vector) -> i64 {
        cross(offset, minus(self.q, self.p))
    }

    /// The fewest moves that can make the progress of an offset, and `loss` more.
    #[inline]
    pub fn lower_bound(&self, offset: Vector, loss: i64) -> i64 {
        let progress = wide_cross(offset, minus(self.q, self.p)) + i128::from(loss);
        let area = i128::from(self.area);
        // Most offsets fit 64 bits, where a division is several times as quick.
        match i64::try_from(progress + area - 1) {
            Ok(rounded_up) => rounded_up.div_euclid(self.area),
            Err(_) => narrow((progress + area - 1).div_euclid(area)),
        }
    }

    /// A number below `area`. Two offsets have the same one exactly if they differ by whole
    /// multiples of `p` and `q`.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "it is below the area"
    )]
    pub fn remainder(&self, offset: Vector) -> usize {
        const LONG: i64 = 1 << 40;
        let mut offset = offset;
        if offset.0.abs().max(offset.1.abs()) > LONG {
            // This keeps the remainder, and the products below then fit in 64 bits.
            offset = (offset.0 % self.area, offset.1 % self.area);
        }
        // This is a multiple of `unit_of_p`, and that many remainders share it.
        let across = cross(self.p, offset).rem_euclid(self.area);
        if self.unit_of_p == 1 {
            return across as usize;
        }
        let along = cross(offset, self.q).rem_euclid(self.area);
        (across + along / (self.area / self.unit_of_p)) as usize
    }
}

fn narrow(moves: i128) -> i64 {
    i64::try_from(moves).expect("a count of moves is a small multiple of its offset")
}

/// Andrew's monotone chain: the corners from the first point up to the last, which is left out.
fn half_of_the_hull(points: impl Iterator<Item = Vector>) -> Vec<Vector> {
    let mut corners: Vec<Vector> = Vec::new();
    for point in points {
        while let [.., before, last] = corners[..]
            && cross(minus(last, before), minus(point, last)) <= 0
        {
            corners.pop();
        }
        corners.push(point);
    }
    corners.pop();
    corners
}
