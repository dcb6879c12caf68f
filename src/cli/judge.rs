//! The arguments of `bezzel judge`.

use std::path::PathBuf;

use bezzel_judge::{PROBLEMS, Problem};
use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub type Named = &'static dyn Problem;

fn problem() -> impl TypedValueParser<Value = Named> {
    let names = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name()));
    names.try_map(|name| {
        PROBLEMS.iter().copied().find(|problem| problem.name() == name).ok_or("no such problem")
    })
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the right output for an input
    #[command(after_help = "\
Examples:
  echo '3 2  1 1  3 3' | bezzel judge solve knights
  echo '1  2 2' | bezzel judge solve queenbl")]
    Solve {
        /// The problem
        #[arg(value_parser = problem())]
        problem: Named,
        /// The input file [default: standard input]
        input: Option<PathBuf>,
        /// Read kni.in and write kni.out in the working folder (knights only)
        #[arg(long, conflicts_with = "input")]
        files: bool,
    },
}
