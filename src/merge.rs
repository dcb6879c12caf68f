//! `bezzel merge`.

use std::io::Write;
use std::path::PathBuf;

use bezzel_core::Merge;

use crate::cli::request::{Format, Output};
use crate::failure::{Exit, Outcome, Within};
use crate::files::{Input, Stdout};
use crate::show;

pub fn run(paths: &[PathBuf], format: Format, out: &mut Stdout) -> Outcome {
    let (mut merge, mut listed) = (Merge::default(), Vec::new());
    for path in paths {
        let input = Input::read(path)?;
        let text = input.text()?;
        let added = if format.json {
            merge.add_list(&text, |line| listed.push(line))
        } else {
            merge.add(&text)
        };
        added.within(&input.name)?;
    }
    let answer = merge.finish()?;
    listed.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    show::answer(&answer, &Output { format, ..Output::default() }, false, out)?;
    Ok(Exit::of(&answer))
}
