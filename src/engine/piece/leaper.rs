//! A piece other than the knight: its moves, and a lower bound on its distances.

use super::cone::Cone;
use super::moves::Moves;
use super::remainders::Remainders;
use super::vector::{Symmetry, Vector, in_the_first_octant};
use crate::engine::meter::{Footprint, Meter, Stop};

/// The longest leap of a piece that can have tables. Its lower bounds still fit 64 bits.
const LONGEST_LEAP_WITH_TABLES: i64 = 100;

#[derive(Debug)]
pub struct Leaper {
    pub moves: Moves,
    cones: Vec<Cone>,
    /// A table for each of the `cones`, or none at all.
    tables: Vec<Remainders>,
    /// Each mirror image of a cone whose table has a loss, as a symmetry and the cone's index.
    /// Without them, the lower bound could fall by more than one in a move between octants.
    images: Vec<(Symmetry, usize)>,
}

impl Leaper {
    /// A piece with no tables.
    pub(super) fn new(moves: Moves) -> Self {
        let cones = Cone::of_the_first_octant(&moves.all);
        Self { moves, cones, tables: Vec::new(), images: Vec::new() }
    }

    /// The steps that [`with_tables`](Self::with_tables) takes. `None` if the leaps are too long.
    pub fn steps_for_tables(&self) -> Option<usize> {
        let steps = self.cones.iter().map(|cone| Remainders::steps(cone, &self.moves.all));
        (self.moves.longest_leap <= LONGEST_LEAP_WITH_TABLES).then(|| steps.sum())
    }

    /// The same piece with tables, and so with a sharper lower bound.
    pub fn with_tables(&self, meter: &mut Meter) -> Result<Self, Stop> {
        let best_first = self.moves.toward((0, 0));
        let tables = self.cones.iter().map(|cone| Remainders::new(cone, best_first, meter));
        let tables: Vec<_> = tables.collect::<Result<_, _>>()?;
        let images = images_of(&self.cones, &tables);
        Ok(Self { moves: self.moves.clone(), cones: self.cones.clone(), tables, images })
    }

    pub fn has_tables(&self) -> bool {
        !self.tables.is_empty()
    }

    /// The lengths of two walks between the same squares differ by a multiple of this, and so does
    /// the lower bound. It is 1 or 2.
    pub fn least_detour(&self) -> i64 {
        if self.moves.is_bipartite() && self.has_tables() { 2 } else { 1 }
    }

    /// The cone of an offset in the first octant, with its table if it has one.
    pub fn cone_of(&self, offset: Vector) -> (&Cone, Option<&Remainders>) {
        let index = self.cones.iter().position(|cone| cone.contains(offset));
        let index = index.expect("the cones cover the octant");
        (&self.cones[index], self.tables.get(index))
    }

    /// A lower bound on the moves that span an offset. It is *consistent*: a move changes it by one
    /// at most. The piece must be able to span the offset.
    pub fn lower_bound(&self, offset: Vector) -> i64 {
        let offset = in_the_first_octant(offset);
        let linear_bounds = self.cones.iter().map(|cone| cone.lower_bound(offset, 0));
        let mut bound = linear_bounds.fold(0, i64::max);
        for &(symmetry, index) in &self.images {
            let (cone, table, image) =
                (&self.cones[index], &self.tables[index], symmetry.apply(offset));
            // Leaps with tables are at most 100, so no offset overflows here.
            if cone.progress(image) + table.most_loss > bound * cone.area {
                bound = bound.max(cone.lower_bound(image, table.loss(cone, image)));
            }
        }
        bound
    }

    /// A bit for each of the moves `toward` an offset that might begin a journey of at most `moves`.
    /// It only rules moves out, and heeds only the cones of the offset's own octant.
    #[inline]
    pub fn promising_moves(&self, offset: Vector, moves: i64) -> u64 {
        let offset = in_the_first_octant(offset);
        let tables = self.cones.iter().zip(&self.tables);
        let all = u64::MAX >> (u64::BITS as usize - self.moves.all.len());
        tables.fold(all, |good, (cone, table)| good & table.good_moves(cone, offset, moves))
    }

    /// Whether the lower bound of an offset is at most `moves`. This is quicker than to find the
    /// bound, but `moves` must be within the limits of a search.
    #[inline]
    pub fn may_arrive(&self, offset: Vector, moves: i64) -> bool {
        let offset = in_the_first_octant(offset);
        let slack = |cone: &Cone, offset| moves * cone.area - cone.progress(offset);
        self.cones.iter().all(|cone| slack(cone, offset) >= 0)
            && self.images.iter().all(|&(symmetry, index)| {
                let (cone, table, image) =
                    (&self.cones[index], &self.tables[index], symmetry.apply(offset));
                let slack = slack(cone, image);
                slack >= table.most_loss || slack >= table.loss(cone, image)
            })
    }
}

/// The different mirror images of the cones whose tables have a loss.
fn images_of(cones: &[Cone], tables: &[Remainders]) -> Vec<(Symmetry, usize)> {
    let mut images: Vec<(Symmetry, usize)> = Vec::new();
    for symmetry in Symmetry::ALL {
        for (index, cone) in cones.iter().enumerate() {
            let slope = |symmetry: Symmetry| {
                [(1, 0), (0, 1)].map(|axis| cone.progress(symmetry.apply(axis)))
            };
            let is_known = images
                .iter()
                .any(|&(other, its_cone)| its_cone == index && slope(other) == slope(symmetry));
            if tables[index].most_loss > 0 && !is_known {
                images.push((symmetry, index));
            }
        }
    }
    images
}

impl Footprint for Leaper {
    fn footprint(&self) -> usize {
        let moves = self.moves.footprint();
        let tables = self.tables.iter().map(|table| size_of::<Remainders>() + table.footprint());
        moves + self.cones.footprint() + self.images.footprint() + tables.sum::<usize>()
    }
}
