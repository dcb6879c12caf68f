//! A model as the rows of an integer program.

use bezzel_solve::{Connection, Idx, Model, Row, Sense, SizeFilter, Var};

/// A coefficient, and the number of a variable from 0.
pub type Term = (i64, usize);

/// Where each kind of variable begins, after the model's own. All but the flows are 0 or 1.
pub(super) struct Columns {
    /// One for each path of a condition, which may be 1 only if the path is clear.
    pub paths: usize,
    /// One for each node of the connection: whether the flow starts there.
    pub roots: usize,
    /// One for each of its arcs.
    pub flows: usize,
    pub end: usize,
}

impl Columns {
    pub fn of(model: &Model) -> Self {
        let paths: usize = model.conditions.iter().map(|condition| condition.or_clear.len()).sum();
        let sizes = |graph: &Connection| (graph.nodes.len(), graph.neighbours.items().len());
        let ((nodes, arcs), roots) =
            (model.connection.as_ref().map_or((0, 0), sizes), model.len() + paths);
        Self { paths: model.len(), roots, flows: roots + nodes, end: roots + nodes + arcs }
    }

    /// No arc needs to carry more.
    pub fn most_flow(&self) -> i64 {
        (self.flows - self.roots) as i64
    }
}

/// What is made the most or the least.
pub(super) fn objective(model: &Model, sense: Sense) -> Vec<Term> {
    let gain = |&(var, cost): &(Var, i32)| (sense.cost(1) * i64::from(cost), var.index());
    model.cost_row(0).terms.iter().map(gain).collect()
}

/// Gives `visit` each row's name, terms, relation (`<=`, `>=` or `=`) and right side.
pub(super) fn rows<E>(
    model: &Model,
    sizes: Option<Vec<usize>>,
    mut visit: impl FnMut(&str, &mut dyn Iterator<Item = Term>, &'static str, i64) -> Result<(), E>,
) -> Result<(), E> {
    let once = |&var: &Var| (1, var.index());
    for (clique, number) in model.at_most_one.iter().zip(1..) {
        visit(&format!("peace{number}"), &mut clique.iter().map(once), "<=", 1)?;
    }
    for (element, number) in model.at_least_one.iter().zip(1..) {
        visit(&format!("need{number}"), &mut element.iter().map(once), ">=", 1)?;
    }

    let mut next = model.len();
    for (condition, number) in model.conditions.iter().zip(1..) {
        let clear = (next..next + condition.or_clear.len()).map(|path| (1, path));
        visit(
            &format!("either{number}"),
            &mut condition.any_of.iter().map(once).chain(clear),
            ">=",
            1,
        )?;
        for path in &condition.or_clear {
            for var in path.iter() {
                let name = format!("block{}_{}", next - model.len() + 1, var.index() + 1);
                visit(&name, &mut [(1, next), once(var)].into_iter(), "<=", 1)?;
            }
            next += 1;
        }
    }

    for (clause, number) in model.clauses().zip(1..) {
        let least = 1 - clause.clone().filter(|literal| literal.is_negated()).count() as i64;
        let mut terms = clause
            .map(|literal| (if literal.is_negated() { -1 } else { 1 }, literal.var().index()));
        visit(&format!("clause{number}"), &mut terms, ">=", least)?;
    }

    if let Some(connection) = &model.connection {
        flow_rows(connection, &Columns::of(model), &mut visit)?;
    }

    let sizes = sizes.map_or(Vec::new(), |sizes| SizeFilter::exactly(&sizes).rows(model));
    for (name, rows) in [("sum", model.rows()), ("size", &sizes)] {
        for (row, number) in rows.iter().zip(1..) {
            for (suffix, relation, side) in sides(row) {
                let mut terms =
                    row.terms.iter().map(|&(var, coefficient)| (coefficient.into(), var.index()));
                visit(&format!("{name}{number}{suffix}"), &mut terms, relation, side)?;
            }
        }
    }
    Ok(())
}

/// One root sends a unit of flow to each node that is on, and only such nodes pass any on.
fn flow_rows<E>(
    connection: &Connection,
    columns: &Columns,
    mut visit: impl FnMut(&str, &mut dyn Iterator<Item = Term>, &'static str, i64) -> Result<(), E>,
) -> Result<(), E> {
    let (most, mut entering) = (columns.most_flow(), vec![Vec::new(); connection.nodes.len()]);
    for (&to, arc) in connection.neighbours.items().iter().zip(columns.flows..) {
        entering[to as usize].push((1, arc));
    }
    visit("root", &mut (columns.roots..columns.flows).map(|root| (1, root)), "<=", 1)?;

    let mut leaving = columns.flows..columns.flows;
    for (number, (node, neighbours)) in
        connection.nodes.iter().zip(connection.neighbours.iter()).enumerate()
    {
        leaving = leaving.end..leaving.end + neighbours.len();
        // Whether the node is on is this term plus this constant.
        let on = |times: i64| {
            node.map(|lit| (if lit.is_negated() { -times } else { times }, lit.var().index()))
        };
        let constant = i64::from(node.is_none_or(|lit| lit.is_negated()));

        let mut passed = leaving.clone().map(|arc| (1, arc)).chain(on(-most));
        visit(&format!("pass{}", number + 1), &mut passed, "<=", most * constant)?;

        let kept = entering[number].iter().copied().chain(leaving.clone().map(|arc| (-1, arc)));
        let mut kept = kept.chain([(most, columns.roots + number)]).chain(on(-1));
        visit(&format!("keep{}", number + 1), &mut kept, ">=", constant)?;
    }
    Ok(())
}

/// Not every reader takes a row with two limits, so each gets a row of its own.
fn sides(row: &Row) -> Vec<(&'static str, &'static str, i64)> {
    if row.lower == row.upper {
        return vec![("", "=", row.lower)];
    }
    let (least, most) = row.extremes();
    let lower = (row.lower > least).then_some(("_least", ">=", row.lower));
    lower.into_iter().chain((row.upper < most).then_some(("_most", "<=", row.upper))).collect()
}
