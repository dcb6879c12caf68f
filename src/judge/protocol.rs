//! How judging systems call a validator or a checker.

use std::ffi::OsString;

use clap::ValueEnum;

use crate::cli::judge::Protocol;
use crate::failure::{Exit, Failure, Outcome};

pub const KATTIS_YES: Exit = Exit(42);
pub const KATTIS_NO: Exit = Exit(43);
pub const TESTLIB_FAIL: Exit = Exit(3);

/// Takes each use of an option out of the words, and returns its last value.
///
/// The systems put flags of their own among the files, such as `-appes`. So clap passes on whatever
/// follows the first of either.
pub fn take(words: &mut Vec<OsString>, option: &str) -> Outcome<Option<OsString>> {
    let mut value = None;
    let joined =
        |word: &OsString| Some(word.to_str()?.strip_prefix(option)?.strip_prefix('=')?.into());
    while let Some(at) = words.iter().position(|word| word == option || joined(word).is_some()) {
        let own =
            joined(&words.remove(at)).or_else(|| (at < words.len()).then(|| words.remove(at)));
        value = Some(own.ok_or_else(|| Failure::usage(format!("{option} needs a value")))?);
    }
    Ok(value)
}

/// The protocol, wherever it was named.
pub fn named(before: Option<Protocol>, words: &mut Vec<OsString>) -> Outcome<Option<Protocol>> {
    let Some(name) = take(words, "--protocol")? else { return Ok(before) };
    let unknown =
        |_| Failure::usage(format!("there is no --protocol {}; --help lists them", name.display()));
    Protocol::from_str(&name.to_string_lossy(), false).map(Some).map_err(unknown)
}

/// These say which test is being judged, and no verdict here depends on that.
pub fn drop_testset(words: &mut Vec<OsString>) -> Outcome<()> {
    take(words, "--testset").and_then(|_| take(words, "--group")).map(drop)
}

/// Without a system that adds flags, one that is left over is a slip.
pub fn refuse_flags(words: &[OsString]) -> Outcome<()> {
    match words.iter().find(|word| word.as_encoded_bytes().starts_with(b"--")) {
        Some(flag) => Err(Failure::usage(format!(
            "unexpected argument {}; --help lists them",
            flag.display()
        ))),
        None => Ok(()),
    }
}
