//! `bezzel verify`.

use std::io::Write;
use std::path::Path;

use crate::failure::{Exit, Outcome, Within};
use crate::files::{Input, Stdout};

pub fn run(path: &Path, strict: bool, out: &mut Stdout) -> Outcome {
    let input = Input::read(path)?;
    let verdicts = bezzel_core::verify(&input.text()?).within(&input.name)?;
    let mut exit = Exit::ANSWERED;
    for (verdict, number) in verdicts.iter().zip(1..) {
        let answer =
            if verdicts.len() > 1 { format!("Answer {number}") } else { "The answer".to_owned() };
        match &verdict.fault {
            Some(fault) => writeln!(out, "{answer} is wrong: {fault}.")?,
            None if verdict.unchecked.is_empty() => writeln!(out, "{answer} is verified.")?,
            None => writeln!(out, "{answer} holds as far as it can be checked.")?,
        }
        verdict.proved.iter().try_for_each(|line| writeln!(out, "  proved: {line}"))?;
        verdict.unchecked.iter().try_for_each(|line| writeln!(out, "  not proved: {line}"))?;
        if verdict.fault.is_some() || (strict && !verdict.unchecked.is_empty()) {
            exit = Exit::NO;
        }
    }
    Ok(exit)
}
