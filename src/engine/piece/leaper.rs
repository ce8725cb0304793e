//! A piece other than the knight: its moves, and a lower bound on its distances.

use std::cmp::Reverse;

use super::cone::Cone;
use super::remainders::Remainders;
use super::vector::{Symmetry, Vector, greatest_common_divisor, in_the_first_octant};
use crate::engine::meter::{Footprint, Meter, Stop};

/// The longest leap of a piece that always has tables of remainders. They take about the square of
/// that in time.
const LONGEST_LEAP_WITH_TABLES: i64 = 16;
/// The longest leap of a piece that can get them later. Its lower bounds still fit 64 bits.
const LONGEST_LEAP_WITH_LATE_TABLES: i64 = 100;
const STEPS_FOR_A_MOVE: usize = 12;

#[derive(Debug)]
pub struct Leaper {
    /// Its moves, top row first, then leftmost.
    pub moves: Vec<Vector>,
    /// The most rows or columns that a move covers.
    pub longest_leap: i64,
    /// The greatest common divisor of all numbers of all moves.
    unit: i64,
    /// Whether every move covers an even number of units, as a bishop's move does.
    keeps_its_colour: bool,
    /// The moves once for each symmetry, with the most promising ones toward its octant first.
    moves_by_octant: Vec<Vector>,
    cones: Vec<Cone>,
    /// A table for each of the `cones`, or none at all if the leaps are long.
    tables: Vec<Remainders>,
    /// Each mirror image of a cone whose table has a loss, as a symmetry and the cone's index.
    /// Without them, the lower bound could fall by more than one in a move between octants.
    images: Vec<(Symmetry, usize)>,
    /// The lengths of two walks between the same squares differ by a multiple of this, and so does
    /// the lower bound. It is 1 or 2.
    pub least_detour: i64,
}

impl Leaper {
    /// A piece with these moves, which must be sorted and have all symmetries.
    pub(super) fn new(moves: Vec<Vector>) -> Self {
        let leaper = Self::build(moves, LONGEST_LEAP_WITH_TABLES, &mut Meter::default());
        leaper.expect("nothing stops a meter that has no supervisor")
    }

    /// The steps that [`with_tables`](Self::with_tables) takes. `None` if the piece has its tables
    /// already, or if its leaps are too long for any.
    pub fn steps_for_late_tables(&self) -> Option<usize> {
        let can_get_them = !self.has_tables() && self.longest_leap <= LONGEST_LEAP_WITH_LATE_TABLES;
        can_get_them.then(|| self.steps_for_tables())
    }

    /// The same piece with tables, and so with a sharper lower bound.
    pub fn with_tables(&self, meter: &mut Meter) -> Result<Self, Stop> {
        let moves = self.moves.clone();
        meter.scope(|meter| Self::build(moves, LONGEST_LEAP_WITH_LATE_TABLES, meter))
    }

    fn build(
        moves: Vec<Vector>,
        longest_with_tables: i64,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let numbers = || moves.iter().map(|&(down, _)| down);
        let longest_leap = numbers().fold(0, i64::max);
        let unit = numbers().fold(0, greatest_common_divisor);
        let is_odd = |number: i64| number / unit % 2 != 0;
        let keeps_its_colour = moves.iter().all(|(down, right)| !is_odd(down + right));
        let always_changes_colour = moves.iter().all(|(down, right)| is_odd(down + right));
        let is_bipartite = always_changes_colour || numbers().all(is_odd);

        let mut best_first = moves.clone();
        // This is the progress along the middle of the first octant.
        best_first.sort_by_key(|&(down, right)| Reverse(2 * down + right));
        let turned = |symmetry: Symmetry| best_first.iter().map(move |&step| symmetry.apply(step));

        let cones = Cone::of_the_first_octant(&moves);
        let has_tables = longest_leap <= longest_with_tables;
        let with_tables = cones.iter().filter(|_| has_tables);
        let tables = with_tables.map(|cone| Remainders::new(cone, &best_first, meter));
        let tables: Vec<_> = tables.collect::<Result<_, _>>()?;
        Ok(Self {
            longest_leap,
            unit,
            keeps_its_colour,
            moves_by_octant: Symmetry::ALL.into_iter().flat_map(turned).collect(),
            images: images_of(&cones, &tables),
            least_detour: if is_bipartite && has_tables { 2 } else { 1 },
            moves,
            cones,
            tables,
        })
    }

    pub(super) fn building_steps(&self) -> usize {
        let for_tables = if self.has_tables() { self.steps_for_tables() } else { 0 };
        self.moves.len() * STEPS_FOR_A_MOVE + for_tables
    }

    fn steps_for_tables(&self) -> usize {
        self.cones.iter().map(|cone| Remainders::steps(cone, &self.moves)).sum()
    }

    pub fn has_tables(&self) -> bool {
        !self.tables.is_empty()
    }

    /// Whether some moves add up to an offset, on a board with no edges and no obstacles.
    pub fn can_span(&self, (down, right): Vector) -> bool {
        let is_in_whole_units = down % self.unit == 0 && right % self.unit == 0;
        let changes_colour = (down + right) / self.unit % 2 != 0;
        is_in_whole_units && !(self.keeps_its_colour && changes_colour)
    }

    /// Its moves, with the most promising ones toward an offset first.
    #[inline]
    pub fn moves_toward(&self, offset: Vector) -> &[Vector] {
        let count = self.moves.len();
        &self.moves_by_octant[Symmetry::toward(offset).index() * count..][..count]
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

    /// A bit for each of the `moves_toward` an offset that might begin a journey of at most `moves`.
    /// It only rules moves out: `may_arrive` decides on the others.
    #[inline]
    pub fn promising_moves(&self, offset: Vector, moves: i64) -> u64 {
        let offset = in_the_first_octant(offset);
        let tables = self.cones.iter().zip(&self.tables);
        tables.fold(u64::MAX, |good, (cone, table)| good & table.good_moves(cone, offset, moves))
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
        for (index, cone) in cones.iter().enumerate().take(tables.len()) {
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
        let moves = self.moves.footprint() + self.moves_by_octant.footprint();
        let tables = self.tables.iter().map(|table| size_of::<Remainders>() + table.footprint());
        moves + self.cones.footprint() + self.images.footprint() + tables.sum::<usize>()
    }
}
