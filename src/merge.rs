//! `bezzel merge`.

use std::io::Write;
use std::path::{Path, PathBuf};

use bezzel_core::Merge;

use crate::cli::request::{Format, Output};
use crate::failure::{Exit, Outcome, Within};
use crate::files::{self, Stdout};
use crate::show;

pub fn run(paths: &[PathBuf], format: Format, out: &mut Stdout) -> Outcome {
    let (mut merge, mut listed) = (Merge::default(), Vec::new());
    for path in paths.iter().flat_map(|path| expanded(path)) {
        let input = files::read(&path)?;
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

/// The files that `*` and `?` stand for, since the shells of Windows leave those to the program.
fn expanded(path: &Path) -> Vec<PathBuf> {
    // A bracket is only a part of a name there.
    let pattern = path.to_str().filter(|_| !path.exists()).map(|text| text.replace('[', "[[]"));
    let options =
        glob::MatchOptions { case_sensitive: !cfg!(windows), ..glob::MatchOptions::new() };
    let found = pattern.and_then(|pattern| glob::glob_with(&pattern, options).ok());
    let found: Vec<PathBuf> = found.into_iter().flatten().flatten().collect();
    if found.is_empty() { vec![path.into()] } else { found }
}
