//! The rotations, reflections and shifts that map a question onto itself.

use std::collections::BTreeSet;

use bezzel_solve::{Budget, Idx, Reservation, Stop, Var};

use super::features::{Features, Quotas, keeps_weights};
use super::layout::Layout;
use crate::board::geometry::Geometry;
use crate::board::motion::{Motion, Scope};
use crate::board::step::{Step, merge_steps};
use crate::board::vector::Vector;
use crate::question::choices::Measure;
use crate::question::part::Part;
use crate::question::placement::Indices;

/// The most numbers that a search's symmetries may take.
const MOST_IMAGES: usize = 2_000_000;
/// A symmetry in its growing vector, and in the tree of those seen.
const BYTES_PER_SYMMETRY: usize = 200;
/// A search with more variables than this would never get far enough to gain by symmetries.
const MOST_TURNED: usize = MOST_IMAGES / 128;
/// A count always has room for so many, which are all the turns of a square or a hexagon.
const FEW_TURNS: usize = 12;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Symmetry {
    motion: Motion,
    pub swaps_colors: bool,
}

impl Symmetry {
    const IDENTITY: Self = Self { motion: Motion::IDENTITY, swaps_colors: false };

    #[inline]
    pub fn index_image(&self, geometry: Geometry, index: u32) -> u32 {
        self.motion.image(&geometry, index as usize) as u32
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
            let part = self.part_image(symmetry, layout.part(var));
            layout.var(part, symmetry.index_image(layout.geometry(), layout.index(var)) as usize)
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

/// The symmetries of the question within a scope, and those that swap the colors too, if there are
/// [`swapped`](crate::Question::swapped_parts) parts. Beside a symmetric move, which has merged variables, none is used.
pub(crate) fn find<'a>(
    layout: &Layout,
    scope: Scope,
    swapped: &'a [usize],
    budget: &'a Budget,
) -> Result<Group<'a>, Stop> {
    if layout.rules.symmetric().is_some() || scope == Scope::Identity {
        return Group::trivial(budget);
    }

    let (geometry, army) = (layout.geometry(), &layout.rules.army);
    let _labels = budget.reserve(geometry.area() * 2 * size_of::<u32>())?;
    let (features, quotas) = (Features::of(layout, budget)?, Quotas::of(layout, budget)?);
    let (mut memory, mut pace) = (budget.reserve(0)?, budget.pace());
    let (mut found, mut seen, landmarks) = (Vec::new(), BTreeSet::new(), geometry.landmarks());
    let counted: Vec<_> = army.iter().map(|part| steps_that_count(layout, part)).collect();
    let work = 50 * counted.iter().flatten().map(Vec::len).sum::<usize>() + 50 * features.steps();

    for swaps_colors in [false, true].into_iter().take(1 + usize::from(!swapped.is_empty())) {
        for turn in geometry.turns(scope) {
            // A square that passes a twisted edge has its steps turned over as well.
            let turned = |steps: &[Step], is_upside_down: bool| {
                let turn =
                    |by| if is_upside_down { turn.apply(by).upside_down() } else { turn.apply(by) };
                merge_steps(steps.iter().map(|step| step.turned(turn)).collect())
            };
            let keeps_army = |is_upside_down| {
                (0..army.len()).all(|part| {
                    let image = &counted[if swaps_colors { swapped[part] } else { part }];
                    counted[part]
                        .iter()
                        .map(|steps| turned(steps, is_upside_down))
                        .eq(image.iter().cloned())
                })
            };
            pace.step(work)?;
            if !keeps_army(false) {
                continue;
            }

            // Any other shift across takes some squares over the edge.
            let (may_cross, still) =
                (!geometry.is_twisted() || keeps_army(true), Motion::about_middle(turn, geometry));
            let ways = [false, true].into_iter().take(1 + usize::from(geometry.is_twisted()));
            let labels: Vec<_> = ways
                .map(|way| features.turned_labels(|steps| turned(steps, way), swaps_colors))
                .collect();

            for motion in geometry
                .motions(turn, scope)
                .filter(|motion| may_cross || motion.shift.x == still.shift.x)
            {
                let is_misplaced = |&index: &u32| {
                    let (image, is_upside_down) = motion.carry(&geometry, index as usize);
                    let wanted = labels[usize::from(is_upside_down)]
                        [features.labels[index as usize] as usize];
                    Some(features.labels[image]) != wanted
                };
                let misplaced = features.marked.iter().position(is_misplaced);
                pace.step(40 + misplaced.unwrap_or(features.marked.len()))?;

                let image = |index| motion.image(&geometry, index);
                if misplaced.is_none()
                    && quotas.are_kept_by(image, &mut pace)?
                    && keeps_weights(layout, image, &mut pace)?
                    && seen.insert((landmarks.map(|index| image(index) as u32), swaps_colors))
                {
                    found.push(Symmetry { motion, swaps_colors });
                    memory.cover(BYTES_PER_SYMMETRY * found.len())?;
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

/// The widest scope, up to `most`, whose permutations of so many variables have room.
fn affordable(layout: &Layout, variables: usize, most: Scope) -> Scope {
    let geometry = layout.geometry();
    let room = MOST_IMAGES / variables.max(geometry.area() * layout.rules.army.len());
    let fits = |&scope: &Scope| {
        geometry.most_motions(scope) <= if scope == Scope::All { room } else { room.max(FEW_TURNS) }
    };
    let scopes =
        [Scope::All, Scope::Turns, Scope::Flips].into_iter().filter(|&scope| scope <= most);
    scopes.into_iter().find(fits).unwrap_or(Scope::Identity)
}

/// A group that is small enough to carry through a search.
pub(super) fn for_search<'a>(
    layout: &Layout,
    variables: usize,
    budget: &'a Budget,
) -> Result<Group<'a>, Stop> {
    if variables.max(layout.geometry().area() * layout.rules.army.len()) > MOST_TURNED {
        return Group::trivial(budget);
    }
    find(layout, affordable(layout, variables, Scope::All), &[], budget)
}

/// As many as there is room for of those that the board would have if it were flat.
pub(crate) fn unshifted<'a>(layout: &Layout, budget: &'a Budget) -> Result<Group<'a>, Stop> {
    find(layout, affordable(layout, 0, Scope::Turns), &[], budget)
}

/// On a torus whose squares are all alike, symmetries that keep the first square in its place.
pub(crate) fn about_first_square<'a>(
    layout: &Layout,
    budget: &'a Budget,
) -> Result<Group<'a>, Stop> {
    let mut group = unshifted(layout, budget)?;
    group.members.iter_mut().for_each(|symmetry| symmetry.motion.shift = Vector::ZERO);
    Ok(group)
}
