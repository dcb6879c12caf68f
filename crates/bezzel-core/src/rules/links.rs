//! The groups into which attacks join the new pieces.

use bezzel_solve::{Forest, Idx, Var};

use super::fault::{Fault, Faults};
use super::position::{Attack, Paced, Position};
use crate::board::grid::Ground;

/// Gives `visit` each attack between new pieces, and whether it is the first to join their groups.
pub(super) fn groups(position: &Position, mut visit: impl FnMut(Attack, bool)) -> Paced<Forest> {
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
