//! The rotations, reflections and shifts that map a question onto itself.

use std::collections::BTreeSet;

use bezzel_solve::{Budget, Idx, Reservation, Stop, Var};

use super::features::{Features, Quotas, keeps_weights};
use super::layout::Layout;
use crate::board::Topology;
use crate::board::geometry::Geometry;
use crate::board::step::{Step, merge_steps};
use crate::question::choices::Measure;
use crate::question::part::Part;
use crate::question::placement::Indices;

/// The most numbers that a search's symmetries may take.
const MOST_IMAGES: usize = 2_000_000;
/// A symmetry in its growing vector, and in the tree of those seen.
const BYTES_PER_SYMMETRY: usize = 160;
/// The turns and flips of a square.
const TURNS: usize = 8;
/// A search on a board with more images than this would never get far enough to gain by them.
const MOST_TURNED_IMAGES: usize = MOST_IMAGES / 16;

/// Swaps the axes or not, then maps each coordinate to `sign * coordinate + shift`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Symmetry {
    swaps: bool,
    signs: (i64, i64),
    shifts: (i64, i64),
    pub swaps_colors: bool,
}

impl Symmetry {
    const IDENTITY: Self =
        Self { swaps: false, signs: (1, 1), shifts: (0, 0), swaps_colors: false };

    fn turn(self, y: i64, x: i64) -> (i64, i64) {
        let (y, x) = if self.swaps { (x, y) } else { (y, x) };
        (y * self.signs.0, x * self.signs.1)
    }

    fn image(self, geometry: Geometry, y: i64, x: i64) -> usize {
        let (y, x) = self.turn(y, x);
        let wrap =
            |at: i64, length: i64| at + length * (i64::from(at < 0) - i64::from(at >= length));
        (wrap(y + self.shifts.0, geometry.rows) * geometry.columns
            + wrap(x + self.shifts.1, geometry.columns)) as usize
    }

    fn steps(self, steps: &[Step]) -> Vec<Step> {
        merge_steps(steps.iter().map(|step| step.turned(|dy, dx| self.turn(dy, dx))).collect())
    }

    pub fn index_image(self, geometry: Geometry, index: u32) -> u32 {
        let (y, x) = geometry.point(index as usize);
        self.image(geometry, y, x) as u32
    }
}

/// A group of symmetries. On a large torus it has millions.
pub(crate) struct Group<'a> {
    /// Each once, the identity first.
    pub members: Vec<Symmetry>,
    /// The part that each becomes under a member that swaps the colors.
    swapped: &'a [usize],
    _memory: Reservation<'a>,
}

impl<'a> Group<'a> {
    pub fn trivial(budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self { members: vec![Symmetry::IDENTITY], swapped: &[], _memory: budget.reserve(0)? })
    }

    /// The part that one becomes under a member.
    pub fn part_image(&self, symmetry: Symmetry, part: usize) -> usize {
        if symmetry.swaps_colors { self.swapped[part] } else { part }
    }

    pub fn apply(&self, symmetry: Symmetry, geometry: Geometry, placement: &Indices) -> Indices {
        let mut images = vec![Vec::new(); placement.len()];
        for (part, indices) in placement.iter().enumerate() {
            let own = &mut images[self.part_image(symmetry, part)];
            own.extend(indices.iter().map(|&index| symmetry.index_image(geometry, index)));
            own.sort_unstable();
        }
        images
    }

    /// Where each of a model's `len` variables goes. Its helpers stay.
    pub fn permutation(&self, symmetry: Symmetry, layout: &Layout, len: usize) -> Vec<Var> {
        let images = Var::below(layout.squares.len()).filter_map(|var| {
            let (y, x) = layout.position(var);
            let part = self.part_image(symmetry, layout.part(var));
            layout.var(part, symmetry.image(layout.geometry(), y.into(), x.into()))
        });
        images.chain((layout.squares.len()..len).map(Var::new)).collect()
    }

    /// As a model keeps it: the permutations of all members but the identity.
    pub fn permutations(
        &self,
        layout: &Layout,
        len: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Var>>, Stop> {
        let mut pace = budget.pace();
        let permutation =
            |symmetry: &Symmetry| pace.step(len).map(|()| self.permutation(*symmetry, layout, len));
        self.members[1..].iter().map(permutation).collect()
    }
}

/// The symmetries of the question. Without `shifts`, only the subgroup that maps the rectangle onto
/// itself as if it were flat. Beside a symmetric move, which has merged variables, none is used.
pub(crate) fn find<'a>(
    layout: &Layout,
    shifts: bool,
    budget: &'a Budget,
) -> Result<Group<'a>, Stop> {
    find_with_swaps(layout, shifts, &[], budget)
}

/// The same, and those that swap the colors too, if there are [`swapped`](crate::Question::swapped_parts) parts.
pub(crate) fn find_with_swaps<'a>(
    layout: &Layout,
    shifts: bool,
    swapped: &'a [usize],
    budget: &'a Budget,
) -> Result<Group<'a>, Stop> {
    if layout.rules.symmetric().is_some() {
        return Group::trivial(budget);
    }

    let geometry = layout.geometry();
    // On each of these boards, every flip and every shift along an axis that wraps keeps the edges.
    let may_swap = match layout.board.topology() {
        Topology::Flat | Topology::Torus => geometry.rows == geometry.columns,
        Topology::Cylinder => false,
    };
    let offsets = |sign: i64, length: i64, wraps: bool| match () {
        () if wraps && shifts => 0..length,
        () if sign < 0 => length - 1..length,
        () => 0..1,
    };

    let _labels = budget.reserve(geometry.area() * 2 * size_of::<u32>())?;
    let (features, quotas) = (Features::of(layout, budget)?, Quotas::of(layout, budget)?);
    let (mut memory, mut pace) = (budget.reserve(0)?, budget.pace());
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());

    let either = |may: bool| [false, true].into_iter().take(1 + usize::from(may));
    let exchanges = either(!swapped.is_empty())
        .flat_map(|colors| either(may_swap).map(move |axes| (colors, axes)));
    for (swaps_colors, swaps) in exchanges {
        for signs in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let turn = Symmetry { swaps, signs, shifts: (0, 0), swaps_colors };
            let army = &layout.rules.army;
            let keeps = |part: usize| {
                let image = &army[if swaps_colors { swapped[part] } else { part }];
                let own = steps_that_count(layout, &army[part]);
                own.iter().map(|steps| turn.steps(steps)).eq(steps_that_count(layout, image))
            };
            if !(0..army.len()).all(keeps) {
                continue;
            }
            let turned = features.turned_labels(|steps| turn.steps(steps), swaps_colors);
            for dy in offsets(signs.0, geometry.rows, geometry.wraps_rows) {
                for dx in offsets(signs.1, geometry.columns, geometry.wraps_columns) {
                    let symmetry = Symmetry { shifts: (dy, dx), ..turn };
                    let is_misplaced = |&index: &u32| {
                        let (y, x) = (
                            i64::from(index) / geometry.columns,
                            i64::from(index) % geometry.columns,
                        );
                        Some(features.labels[symmetry.image(geometry, y, x)])
                            != turned[features.labels[index as usize] as usize]
                    };
                    let misplaced = features.marked.iter().position(is_misplaced);
                    pace.step(20 + misplaced.unwrap_or(features.marked.len()))?;
                    // Three squares fix a map of this form.
                    let probes = [(0, 0), (1 % geometry.rows, 0), (0, 1 % geometry.columns)];
                    let image = |(y, x)| symmetry.image(geometry, y, x);
                    if misplaced.is_none()
                        && quotas.are_kept_by(image, &mut pace)?
                        && keeps_weights(layout, image, &mut pace)?
                        && seen.insert((probes.map(image), swaps_colors))
                    {
                        found.push(symmetry);
                        memory.cover(BYTES_PER_SYMMETRY * found.len())?;
                    }
                }
            }
        }
    }

    Ok(Group { members: found, swapped, _memory: memory })
}

/// A part's attacks, and where moves are the measure its quiet moves, without and with a first move.
fn steps_that_count(layout: &Layout, part: &Part) -> Vec<Vec<Step>> {
    let mover = part.piece().filter(|_| layout.rules.measure() == Some(Measure::Moves));
    let quiet = mover
        .map(|(piece, color)| [false, true].map(|is_home| piece.clear_quiet_steps(color, is_home)));
    quiet.into_iter().flatten().chain([part.steps().to_vec()]).collect()
}

/// A group that is small enough to carry through a search.
pub(super) fn for_search<'a>(
    layout: &Layout,
    variables: usize,
    budget: &'a Budget,
) -> Result<Group<'a>, Stop> {
    let geometry = layout.geometry();
    let len = variables.max(geometry.area() * layout.rules.army.len());
    let shifts = if geometry.wraps_rows { geometry.area() } else { geometry.columns as usize };
    if TURNS * len > MOST_TURNED_IMAGES {
        return Group::trivial(budget);
    }
    find(layout, TURNS * shifts * len <= MOST_IMAGES, budget)
}

/// On a torus whose squares are all alike, the symmetries that keep the first square in its place.
pub(crate) fn about_first_square<'a>(
    layout: &Layout,
    budget: &'a Budget,
) -> Result<Group<'a>, Stop> {
    let mut group = find(layout, false, budget)?;
    group.members.iter_mut().for_each(|symmetry| symmetry.shifts = (0, 0));
    Ok(group)
}
