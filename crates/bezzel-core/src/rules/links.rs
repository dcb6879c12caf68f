//! The groups into which attacks join the new pieces.

use bezzel_solve::{Forest, Idx, Var};

use std::collections::BTreeSet;

use super::fault::{Fault, Faults};
use super::position::{Attack, Paced, Position};
use crate::board::grid::Ground;

/// Under x-ray a full board has billions of links. Past this many, only those are drawn that join two groups.
const MOST_SPARE_LINKS: usize = 1 << 14;

/// Gives `visit` each attack between new pieces, and whether it is the first to join their groups.
fn groups(position: &Position, mut visit: impl FnMut(Attack, bool)) -> Paced<Forest> {
    let ground = &position.grid.ground;
    let _memory = position.budget.reserve(size_of::<Var>() * ground.len())?;
    let mut groups = Forest::new(ground.len());

    position.for_each_attack(Ok, |attack| {
        if ground[attack.from] == Ground::New && ground[attack.to] == Ground::New {
            let roots = [attack.from, attack.to].map(|index| groups.root(Var::new(index)));
            groups.join(roots.into_iter());
            visit(attack, roots[0] != roots[1]);
        }
        Ok(())
    })?;
    Ok(groups)
}

/// Each group but the first is one fault.
pub(super) fn apart(position: &Position, faults: &mut Faults) -> Paced {
    let (mut groups, ground) = (groups(position, |_, _| {})?, &position.grid.ground);
    let is_first = |&index: &usize| {
        ground[index] == Ground::New && groups.root(Var::new(index)).index() == index
    };
    let mut firsts = (0..ground.len()).filter(is_first).map(|index| position.square(index));

    let Some(one) = firsts.next() else { return Ok(()) };
    faults.extend(firsts.map(|other| Fault::Apart { one, other }))
}

/// The indices of the squares of each two new pieces that an attack joins.
pub(super) fn pairs(position: &Position) -> Paced<BTreeSet<[usize; 2]>> {
    let mut pairs = BTreeSet::new();
    groups(position, |Attack { from, to, .. }, joins| {
        if joins || pairs.len() < MOST_SPARE_LINKS {
            pairs.insert([from.min(to), from.max(to)]);
        }
    })?;
    Ok(pairs)
}
