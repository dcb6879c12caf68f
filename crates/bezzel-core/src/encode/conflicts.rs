//! Cliques of variables that attack each other: line segments, and clusters of leaps.
//!
//! It takes the direct steps, for which blocking never matters: a new piece that stood between two
//! others would be attacked itself, or would carry the attack on.

use std::collections::{BTreeMap, BTreeSet};

use bezzel_solve::{Budget, Clique, Pace, Sets, Stop, Var};

use super::layout::Layout;
use super::sides::Parts;
use crate::board::block::Block;
use crate::board::step::{Step, UNLIMITED};
use crate::board::vector::AXES;
use crate::board::vector::Vector;

/// How many squares one piece can attack at the most.
pub(crate) fn reach(layout: &Layout, part: usize) -> u64 {
    let geometry = layout.geometry();
    let mut ranges = BTreeMap::<Step, u64>::new();
    for &step in layout.ahead(part) {
        let both_ways =
            ranges.entry(geometry.undirected(&[Step { range: 1, ..step }])[0]).or_default();
        *both_ways = both_ways.saturating_add(step.range);
    }
    let along_lines = ranges.into_iter().map(|(line, range)| range.min(geometry.room(line)));
    along_lines.sum::<u64>().min(geometry.area() as u64 - 1)
}

/// The undirected steps by which two pieces of this part conflict.
fn steps_within(layout: &Layout, part: usize) -> Vec<Step> {
    let piece = layout.rules.army[part].piece();
    let clashes = piece.is_some_and(|piece| layout.rules.clash(piece, piece));
    layout.geometry().undirected(&if clashes {
        layout.sides.direct_steps(part)
    } else {
        Vec::new()
    })
}

pub(super) fn size(layout: &Layout, budget: &Budget) -> Result<u64, Stop> {
    let (parts, mut per_square) = (layout.rules.army.len(), 0);
    for part in 0..parts {
        let steps = steps_within(layout, part);
        let rides = steps.iter().filter(|step| step.range > 1);
        let in_rides: u64 =
            rides.map(|step| if step.range == UNLIMITED { 1 } else { step.range + 1 }).sum();
        let in_clusters: usize = clusters(&steps, budget)?.iter().map(Vec::len).sum();
        let across_parts = if parts > 1 { 1 + reach(layout, part) * parts as u64 } else { 0 };
        // At a twisted edge, lines and clusters come from both sides.
        let repeats = if layout.geometry().is_twisted() { 3 } else { 1 };
        per_square += repeats * (in_rides + in_clusters as u64) + across_parts;
    }
    Ok(per_square * layout.geometry().area() as u64)
}

struct Cliques<'a> {
    sets: Sets<Clique, Var>,
    members: Vec<Var>,
    pace: Pace<'a>,
}

impl Cliques<'_> {
    /// Takes a place for each square of the clique, which may hold no variable.
    fn add(&mut self, places: impl Iterator<Item = Option<Var>>) -> Result<(), Stop> {
        let mut looked_at = 0;
        self.members.extend(places.inspect(|_| looked_at += 1).flatten());
        self.members.sort_unstable();
        self.members.dedup();
        self.sets.push_at_least(2, self.members.drain(..));
        self.pace.step(4 * looked_at)
    }
}

/// They have no more than `size` members in all.
pub(super) fn cliques(
    layout: &Layout,
    size: usize,
    budget: &Budget,
) -> Result<Sets<Clique, Var>, Stop> {
    let mut cliques =
        Cliques { sets: Sets::with_capacity(0, size), members: Vec::new(), pace: budget.pace() };
    for part in 0..layout.rules.army.len() {
        let mut steps = steps_within(layout, part);
        // Rows come first, so that ties in a greedy partition go to them.
        steps.sort_by_key(|step| (step.by.length(), step.by.map(i64::abs)));
        let has_own_lines = |step: Step| {
            let geometry = layout.geometry();
            geometry.has_simple_lines(step) || step <= geometry.undirected(&[step.upside_down()])[0]
        };
        for &step in steps.iter().filter(|&&step| step.range > 1 && has_own_lines(step)) {
            add_segments(layout, part, step, &mut cliques, budget)?;
        }
        for cluster in clusters(&steps, budget)? {
            add_cluster(layout, part, &cluster, &mut cliques)?;
        }
    }
    if layout.rules.army.len() > 1 {
        add_across_parts(layout, &mut cliques)?;
    }
    Ok(cliques.sets)
}

fn add_segments(
    layout: &Layout,
    part: usize,
    step: Step,
    cliques: &mut Cliques,
    budget: &Budget,
) -> Result<(), Stop> {
    layout.view(part).for_each_run(step, budget, |run, is_ring| {
        // On a ring two squares are near if they are so either way round.
        let farthest = if is_ring { run.len() / 2 } else { run.len() - 1 };
        let (windows, width) = match step.range {
            range if range >= farthest as u64 => (1, run.len()),
            range if is_ring => (run.len(), range as usize + 1),
            range => (run.len() - range as usize, range as usize + 1),
        };
        for start in 0..windows {
            let window = run[start..].iter().chain(run).take(width);
            cliques.add(window.map(|&index| layout.var(part, index as usize)))?;
        }
        Ok(())
    })
}

/// Shapes whose squares are all one step apart, such as a king's 2x2 block, and that between them
/// hold every leap. The first step of a ride can't be blocked, so it serves as a leap.
fn clusters(steps: &[Step], budget: &Budget) -> Result<Vec<Vec<Vector>>, Stop> {
    let apart: BTreeSet<Vector> = steps.iter().flat_map(|step| [step.by, -step.by]).collect();
    let mut missing: BTreeSet<Vector> =
        steps.iter().filter(|step| step.range == 1).map(|step| step.by).collect();
    let (mut clusters, mut pace) = (Vec::new(), budget.pace());

    while let Some(leap) = missing.pop_last() {
        let mut cluster = vec![Vector::ZERO, leap];
        for &offset in &apart {
            if cluster.iter().all(|&member| apart.contains(&(offset - member))) {
                cluster.push(offset);
            }
        }
        for (&one, &other) in cluster.iter().flat_map(|a| cluster.iter().map(move |b| (a, b))) {
            missing.remove(&(one - other));
        }
        pace.step(apart.len() * cluster.len())?;
        clusters.push(cluster);
    }

    clusters.reverse();
    Ok(clusters)
}

fn add_cluster(
    layout: &Layout,
    part: usize,
    cluster: &[Vector],
    cliques: &mut Cliques,
) -> Result<(), Stop> {
    let geometry = layout.geometry();
    let [least, most] = [i64::min, i64::max]
        .map(|pick| cluster.iter().fold(Vector::ZERO, |end, &offset| end.zip(offset, pick)));

    // Unless an axis wraps plainly, a cluster may hang over its edge, and still hold a leap that no other does.
    let hangs_over = Vector::of(std::array::from_fn(|axis| {
        i64::from(!geometry.wraps_axis(axis) || (axis == AXES - 1 && geometry.is_twisted()))
    }));
    let [least, most] = [least, most].map(|end| end.zip(hangs_over, |end, counts| end * counts));

    let mut members = Vec::new();
    for (anchor, len) in Block::between(-most, geometry.shape.block().high - least).rows() {
        members.clear();
        members.extend(cluster.iter().map(|&offset| geometry.rightwards(anchor + offset)));
        for _ in 0..len {
            cliques.add(members.iter_mut().map(|member| layout.var(part, member.next()??)))?;
        }
    }
    Ok(())
}

/// One piece to a square, and none of another part where a piece attacks.
fn add_across_parts(layout: &Layout, cliques: &mut Cliques) -> Result<(), Stop> {
    let parts = 0..layout.rules.army.len();
    for index in 0..layout.geometry().area() {
        cliques.add(parts.clone().map(|part| layout.var(part, index)))?;
    }
    for part in parts {
        let Some(piece) = layout.rules.army[part].piece() else { continue };
        let others = layout.sides.victims(piece).without(Parts::of([part]));
        let steps = if others.is_empty() { Vec::new() } else { layout.sides.direct_steps(part) };
        for index in 0..layout.geometry().area() {
            let Some(var) = layout.var(part, index) else { continue };
            cliques.pace.step(steps.len())?;
            for attacked in steps.iter().flat_map(|&step| layout.view(part).ray(index, step)) {
                cliques.add(
                    others.iter().map(|other| layout.var(other, attacked)).chain([Some(var)]),
                )?;
            }
        }
    }
    Ok(())
}
