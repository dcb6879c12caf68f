//! The rule that the new pieces hang together, as a graph on their variables.

use bezzel_solve::{Connection, Idx, Lit, Sets, Stop, Var};

use super::logic::{Bit, TRUE};
use super::sight::{Sight, View};
use crate::question::Size;

pub(super) fn connect(sight: &mut Sight) -> Result<(), Stop> {
    let (layout, pieces) = (sight.layout, sight.layout.sides.pieces());
    let vars: Vec<Var> = pieces.iter().flat_map(|part| layout.vars_of(part)).collect();
    let node_of = |var: Var| vars.partition_point(|&other| other < var) as u32;
    let (mut nodes, mut edges): (Vec<Lit>, _) =
        (vars.iter().copied().map(Lit::of).collect(), Vec::new());

    // The rules on targets see the board without a trapped king, but he stands in the way of links.
    let view = View(layout.rules.king().map(|_| 0));
    for &var in &vars {
        for &step in layout.ahead(layout.part(var)) {
            // A piece in the way that carries the ride on is joined to both ends.
            let blockers = match step.is_plain() {
                true => layout.sides.stoppers().without(layout.sides.carriers(step)),
                false => layout.sides.stoppers(),
            };
            for (to, reaches) in sight.reaches(view, blockers, layout.index(var) as usize, step)? {
                let mut from = node_of(var);
                if reaches != TRUE {
                    let link = [Bit::of(var), reaches, sight.stands(pieces, to)?];
                    let Bit::Open(link) = sight.logic.all(link)? else { continue };
                    nodes.push(link);
                    edges.push((
                        std::mem::replace(&mut from, nodes.len() as u32 - 1),
                        nodes.len() as u32 - 1,
                    ));
                }
                edges.extend(sight.vars(pieces, to).map(|other| (from, node_of(other))));
                sight.logic.grow(0)?;
            }
        }
    }

    let mut arcs: Vec<(u32, u32)> =
        edges.iter().flat_map(|&(one, other)| [(one, other), (other, one)]).collect();
    arcs.sort_unstable();
    arcs.dedup();
    let neighbours = Sets::from_pairs(nodes.len(), arcs.iter().copied());

    add_neighbourhoods(sight, &vars, &nodes, &neighbours)?;
    sight.logic.model.connection =
        Some(Connection { nodes: nodes.into_iter().map(Some).collect(), neighbours });
    Ok(())
}

/// A piece that can't be the only one has a neighbour. The rule implies this, but the engines that
/// know only clauses or sets would not see it.
fn add_neighbourhoods(
    sight: &mut Sight,
    vars: &[Var],
    nodes: &[Lit],
    neighbours: &Sets,
) -> Result<(), Stop> {
    let (layout, rules, model) = (sight.layout, sight.layout.rules, &sight.logic.model);
    let stated = match rules.size {
        Size::Exactly(size) if layout.sides.walls().is_empty() => size,
        _ => layout.sides.pieces().iter().filter_map(|part| rules.army[part].number()).sum(),
    };

    // A piece that is the only one meets each element of pieces.
    let (mut met, mut elements) = (vec![0; model.len()], 0);
    let is_piece = |var: &Var| vars.binary_search(var).is_ok();
    for element in model.at_least_one.iter().filter(|element| element.iter().all(is_piece)) {
        element.iter().for_each(|&var| met[var] += 1);
        elements += 1;
    }

    // An element that only a piece or its neighbours meet needs a neighbour in any case.
    let mut is_hemmed_in = vec![false; model.len()];
    for (element, site) in
        model.at_least_one.iter().zip(&model.hints.targets).filter(|_| rules.army.len() == 1)
    {
        if let Some(var) = layout.var(0, site.0 as usize) {
            let is_near = |other: &Var| {
                *other == var || neighbours[var.index() as u32].binary_search(&other.0).is_ok()
            };
            is_hemmed_in[var] |= element.iter().all(is_near);
        }
    }

    for (&var, own) in
        vars.iter().zip(neighbours.iter()).filter(|node| stated > 1 || met[*node.0] < elements)
    {
        let around = own.iter().map(|&node| Bit::Open(nodes[node as usize]));
        sight.logic.require_any(around.chain((!is_hemmed_in[var]).then_some(!Bit::of(var))))?;
    }
    Ok(())
}
