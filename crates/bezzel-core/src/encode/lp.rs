//! A model as an integer program, in the LP format of CPLEX.

use std::io::{self, Write};

use bezzel_solve::{Model, Sense};

use super::linear::{self, Columns};

/// Readers of LP files limit the length of a line.
const TERMS_PER_LINE: usize = 10;

/// A coefficient, and the letter and the number of a variable.
type Term = (i64, char, usize);

/// `x` is a piece on a square, `h` a helper, `p` a path that is clear, `r` the root of a flow and `f` its
/// amount on an arc. `zero` stands in an empty sum.
pub(super) fn write(
    out: &mut impl Write,
    model: &Model,
    sense: Sense,
    objective: &str,
    sizes: Option<Vec<usize>>,
) -> io::Result<()> {
    let Columns { paths, roots, flows, .. } = Columns::of(model);
    let term = |(coefficient, var): linear::Term| match model.variables.get(var) {
        Some(variable) => (coefficient, if variable.is_helper() { 'h' } else { 'x' }, var + 1),
        None if var < roots => (coefficient, 'p', var - paths + 1),
        None if var < flows => (coefficient, 'r', var - roots + 1),
        None => (coefficient, 'f', var - flows + 1),
    };
    writeln!(out, "{}", if sense == Sense::Most { "Maximize" } else { "Minimize" })?;
    write_sum(out, objective, linear::objective(model, sense).into_iter().map(term), "")?;
    writeln!(out, "Subject To\n nothing: zero = 0")?;
    linear::rows(model, sizes, |name, terms, relation, side| {
        write_sum(out, name, terms.map(term), &format!(" {relation} {side}"))
    })?;
    writeln!(out, "Binary\n zero")?;
    let mut all = (0..flows).map(|var| term((1, var)));
    all.try_for_each(|(_, letter, number)| writeln!(out, " {letter}{number}"))?;
    writeln!(out, "End")
}

fn write_sum(
    out: &mut impl Write,
    name: &str,
    terms: impl Iterator<Item = Term>,
    ending: &str,
) -> io::Result<()> {
    write!(out, " {name}:")?;
    let mut written = 0;
    for (coefficient, letter, number) in terms {
        let gap = if written > 0 && written % TERMS_PER_LINE == 0 { "\n  " } else { " " };
        let sign = match coefficient {
            ..0 => "- ",
            _ if written > 0 => "+ ",
            _ => "",
        };
        match coefficient.abs() {
            1 => write!(out, "{gap}{sign}{letter}{number}")?,
            factor => write!(out, "{gap}{sign}{factor} {letter}{number}")?,
        }
        written += 1;
    }
    writeln!(out, "{}{ending}", if written == 0 { " zero" } else { "" })
}
