//! `validate` and `check`, in the protocols of other judging systems.

use std::io::Write;
use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use bezzel_judge::Fault;

use crate::cli::judge::{Named, Protocol};
use crate::failure::{self, Exit, Failure, Outcome, Within};
use crate::files::{Input, Pending, Stdout};

const KATTIS_YES: Exit = Exit(42);
const KATTIS_NO: Exit = Exit(43);
const TESTLIB_FAIL: Exit = Exit(3);

pub fn validate(
    problem: Named,
    path: Option<&Path>,
    protocol: Option<Protocol>,
    out: &mut Stdout,
) -> Outcome {
    let input = Input::read(path.unwrap_or(Path::new("-")))?;
    // Not decoded: a byte-order mark or UTF-16 is itself a fault here.
    let result = problem.validate(&String::from_utf8_lossy(&input.bytes));
    match &result {
        Ok(()) if protocol.is_none() => writeln!(out, "The input is valid.")?,
        Ok(()) => {}
        Err(error) => failure::show(Level::ERROR, error, Some(&input.name)),
    }
    Ok(match (protocol, result.is_ok()) {
        (Some(Protocol::Kattis), true) => KATTIS_YES,
        (Some(Protocol::Kattis), false) => KATTIS_NO,
        (_, true) => Exit::ANSWERED,
        (Some(_), false) => TESTLIB_FAIL,
        (None, false) => Exit::NO,
    })
}

pub fn check(
    problem: Named,
    protocol: Option<Protocol>,
    files: &[PathBuf],
    out: &mut Stdout,
) -> Outcome {
    let fault = match judge(problem, protocol, files) {
        Ok(fault) => fault,
        Err(failure) => {
            let exit = failure.report();
            return Ok(if protocol == Some(Protocol::Testlib) { TESTLIB_FAIL } else { exit });
        }
    };
    let message = fault
        .as_ref()
        .map_or("accepted\n".into(), |fault| format!("wrong answer: {}\n", fault.message));
    let (yes, no) = match protocol {
        None => {
            // The verdict is the exit code, so a closed pipe must not turn it into 0.
            let _ = out.write_all(message.as_bytes()).and_then(|()| out.flush());
            (Exit::ANSWERED, Exit::NO)
        }
        Some(Protocol::Kattis) => {
            Pending::create(&files[2].join("judgemessage.txt"))?
                .finish(|file| file.write_all(message.as_bytes()))?;
            (KATTIS_YES, KATTIS_NO)
        }
        Some(protocol) => {
            let _ = std::io::stderr().write_all(message.as_bytes());
            if protocol == Protocol::Cms {
                writeln!(out, "{}", if fault.is_none() { "1.0" } else { "0.0" })?;
            }
            (Exit::ANSWERED, if protocol == Protocol::Cms { Exit::ANSWERED } else { Exit::NO })
        }
    };
    Ok(if fault.is_none() { yes } else { no })
}

/// An error is the judge's fault.
fn judge(problem: Named, protocol: Option<Protocol>, files: &[PathBuf]) -> Outcome<Option<Fault>> {
    let (input, output, answer) = match (protocol, files) {
        (None, [input, output]) => (input, output.as_path(), None),
        (None | Some(Protocol::Testlib), [input, output, answer])
        | (Some(Protocol::Cms), [input, answer, output]) => (input, output.as_path(), Some(answer)),
        (Some(Protocol::Kattis), [input, answer, _, ..]) => (input, Path::new("-"), Some(answer)),
        (None, _) => return Err(Failure::usage("check takes INPUT OUTPUT [ANSWER]")),
        _ => {
            return Err(Failure::usage(
                "this protocol takes three files; --help gives their order",
            ));
        }
    };
    let input = Input::read(input)?;
    let text = input.text()?;
    let check = |output: &[u8]| {
        problem.check(&text, output).within(format!("{} (the judge's input)", input.name))
    };
    if let Some(answer) = answer.map(|path| Input::read(path)).transpose()?
        && let Some(fault) = check(&answer.bytes)?
    {
        return Err(Failure::usage(format!(
            "the judge's own answer, {}, is wrong: {}",
            answer.name, fault.message
        )));
    }
    match Input::read(output) {
        // Under a judging system it is the contestant who wrote no file.
        Err(_) if protocol.is_some() && !output.exists() => check(b""),
        read => check(&read?.bytes),
    }
}
