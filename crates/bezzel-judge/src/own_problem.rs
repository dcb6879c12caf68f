//! Any other problem, which is given by a generator, a reference solution and perhaps a checker.

use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use bezzel_core::Error;

use crate::definition::Fault;
use crate::halt::{self, Halt, Outcome};
use crate::program::Program;
use crate::runner::{Ending, Limits, Run, Runner};
use crate::tokens::{BLANKS, quoted};

/// A reference is often a brute force, so it gets this, or so many times the contestant's time.
const LEAST_TIME: Duration = Duration::from_secs(20);
const TIMES_LONGER: u32 = 10;
/// testlib's exit codes for a wrong answer, a wrong format, text after the answer, and an early end.
const REJECTIONS: [i32; 4] = [1, 2, 4, 8];

pub struct OwnProblem {
    generator: Program,
    reference: Program,
    checker: Option<Program>,
    limits: Limits,
}

/// An input with the reference's output.
pub(crate) struct Test {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// Says how it was made.
    origin: String,
}

impl OwnProblem {
    /// `time` is what the contestant gets.
    pub fn prepare(
        generator: &[OsString],
        reference: &[OsString],
        checker: Option<&[OsString]>,
        time: Duration,
        runner: &mut Runner,
    ) -> Outcome<Self> {
        let limits = halt::generous(time.saturating_mul(TIMES_LONGER).max(LEAST_TIME));
        let mut prepare = |words| Program::prepare(words, None, &limits, runner);
        let (generator, reference) = (prepare(generator)?, prepare(reference)?);
        Ok(Self { generator, reference, checker: checker.map(prepare).transpose()?, limits })
    }

    fn blame(&self, who: &str, run: Run, origin: &str, input: Option<&[u8]>) -> Halt {
        let error =
            Error::new(format!("{who} {}, for {origin}", run.ending.describe(&self.limits)));
        let help = match run.ending {
            Ending::Exited(_) => "this is no verdict on your program",
            _ => "this is no verdict on your program; --size keeps the inputs smaller",
        };
        Halt::saying(error.with_help(help), run.errors, input)
    }

    /// The reference runs first, so that a bad input is never held against the contestant.
    pub(crate) fn test(&self, seed: u64, size: u64, runner: &mut Runner) -> Outcome<Test> {
        let (mut generator, origin) =
            (self.generator.command(), format!("seed {seed} and size {size}"));
        generator.args([seed, size].map(|number| number.to_string()));
        let mut output_of = |who, command, input: Option<&[u8]>| {
            let run =
                halt::run_trusted(runner, who, command, input.unwrap_or_default(), &self.limits)?;
            if run.is_success() {
                Ok(run.output)
            } else {
                Err(self.blame(who, run, &origin, input))
            }
        };
        let input = output_of("the generator", generator, None)?;
        // Two programs that agree on nothing at all would show nothing.
        if input.trim_ascii().is_empty() {
            return Err(Error::new(format!("the generator printed nothing, for {origin}")).into());
        }
        let answer = output_of("the reference", self.reference.command(), Some(&input))?;
        Ok(Test { input, answer, origin })
    }

    pub(crate) fn check(
        &self,
        test: &Test,
        output: &[u8],
        runner: &mut Runner,
    ) -> Outcome<Option<Fault>> {
        let Some(checker) = &self.checker else {
            return Ok(difference(&test.answer, output).map(Fault::from));
        };
        let Some(message) = self.ask(checker, test, output, runner)? else { return Ok(None) };
        // A script that crashes exits with 1 too.
        if let Some(said) = self.ask(checker, test, &test.answer, runner)? {
            let error =
                format!("the checker rejects the reference's own output, for {}", test.origin);
            return Err(Halt::saying(Error::new(error), said, Some(&test.input)));
        }
        let message = String::from_utf8_lossy(&message);
        let words = message.split(char::is_control).find(|line| !line.trim().is_empty());
        let words = words.map_or("the output is wrong".into(), |line| {
            line.chars().take(300).collect::<String>()
        });
        Ok(Some(format!("the checker says: {}", words.trim()).into()))
    }

    /// What the checker says, if it rejects the output.
    fn ask(
        &self,
        checker: &Program,
        test: &Test,
        output: &[u8],
        runner: &mut Runner,
    ) -> Outcome<Option<Vec<u8>>> {
        let (folder, mut command) =
            (tempfile::tempdir().map_err(halt::no_temporary_file)?, checker.command());
        for (name, bytes) in
            [("input", &test.input[..]), ("output", output), ("answer", &test.answer)]
        {
            let path = folder.path().join(name);
            fs::write(&path, bytes).map_err(halt::no_temporary_file)?;
            command.arg(path);
        }
        let run = halt::run_trusted(runner, "the checker", command, b"", &self.limits)?;
        match run.ending {
            _ if run.is_success() => Ok(None),
            Ending::Exited(status)
                if status.code().is_some_and(|code| REJECTIONS.contains(&code)) =>
            {
                Ok(Some([run.errors, run.output].concat()))
            }
            _ => Err(self.blame("the checker", run, &test.origin, Some(&test.input))),
        }
    }
}

/// The first word in which the output differs from the answer. They may be in any encoding.
fn difference(answer: &[u8], output: &[u8]) -> Option<String> {
    let [mut wanted, mut said] = [answer, output].map(|bytes| {
        bytes.split(|&byte| BLANKS.contains(&char::from(byte))).filter(|word| !word.is_empty())
    });
    let mut pairs = std::iter::repeat_with(|| (wanted.next(), said.next())).zip(1u64..);
    let (pair, number) = pairs.find(|(pair, _)| pair.0 != pair.1 || pair.0.is_none())?;
    let shown = |word: Option<&[u8]>| {
        word.map_or("nothing".into(), |word| quoted(&String::from_utf8_lossy(word)))
    };
    (pair.0 != pair.1).then(|| {
        format!(
            "as word {number} the reference has {}, and the output has {}",
            shown(pair.0),
            shown(pair.1)
        )
    })
}
