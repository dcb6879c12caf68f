//! Runs a program on the hard cases and then on random ones, and shrinks the first that it fails.

use std::time::{Duration, Instant};

use bezzel_core::Error;

use crate::definition::{Fault, Result};
use crate::problem::Problem;
use crate::runner::{Ending, Run, Runner};

const SHRINK_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
        }
    }
}

pub struct Failure {
    pub verdict: Verdict,
    pub input: String,
    pub run: Run,
    /// For a wrong answer.
    pub fault: Option<Fault>,
}

pub enum Report {
    Accepted {
        inputs: u64,
    },
    /// With the family and the seed of the input that it was shrunk from.
    Failed(Box<Failure>, &'static str, u64),
    Cancelled,
}

pub struct Stress<'a> {
    pub problem: &'a dyn Problem,
    pub runner: Runner,
    pub time_limit: Duration,
    /// Told what is being done.
    pub status: &'a dyn Fn(String),
}

enum Trial {
    Passed,
    Failed(Box<Failure>),
    Cancelled,
}

impl Stress<'_> {
    pub fn run(&mut self, seed: u64, runs: u64) -> Result<Report> {
        let hard = self.problem.hard_cases();
        let inputs = runs.saturating_add(hard.len() as u64);
        // Far apart, so that two seeds share no input.
        let random =
            (0..runs).map(|run| ("random", seed.wrapping_mul(1_000_003).wrapping_add(run)));
        for ((family, seed), number) in hard.into_iter().chain(random).zip(1u64..) {
            (self.status)(format!("input {number} of {inputs}: {family}"));
            let input = self.problem.generate(family, seed, None)?;
            let mut trial = self.attempt(&input, self.time_limit)?;
            // A busy machine can make a quick program miss a short limit once.
            if matches!(&trial, Trial::Failed(failure) if failure.verdict == Verdict::TimeLimit)
                && self.time_limit <= Duration::from_secs(1)
            {
                trial = self.attempt(&input, self.time_limit)?;
            }
            match trial {
                Trial::Passed => {}
                Trial::Failed(failure) => {
                    return Ok(Report::Failed(self.shrink(failure)?, family, seed));
                }
                Trial::Cancelled => return Ok(Report::Cancelled),
            }
        }
        Ok(Report::Accepted { inputs })
    }

    fn attempt(&mut self, input: &str, time_limit: Duration) -> Result<Trial> {
        let run = self.runner.run(input, time_limit).map_err(|error| {
            Error::new(format!("can't start the command: {error}"))
                .with_help("after `--` give a program and its arguments, such as ./solution or python3 solution.py; no shell is started")
        })?;
        let (verdict, fault) = match run.ending {
            Ending::Cancelled => return Ok(Trial::Cancelled),
            Ending::OutOfTime => (Verdict::TimeLimit, None),
            Ending::OutOfMemory => (Verdict::MemoryLimit, None),
            Ending::Flooded => (Verdict::OutputLimit, None),
            Ending::Exited(status) if !status.success() => (Verdict::RuntimeError, None),
            Ending::Exited(_) => match self.problem.check(input, &run.output)? {
                None => return Ok(Trial::Passed),
                fault => (Verdict::WrongAnswer, fault),
            },
        };
        Ok(Trial::Failed(Box::new(Failure { verdict, input: input.to_owned(), run, fault })))
    }

    fn shrink(&mut self, mut smallest: Box<Failure>) -> Result<Box<Failure>> {
        let (start, problem, first) = (Instant::now(), self.problem, smallest.input.clone());
        problem.shrink(&first, &mut |input| {
            (self.status)(format!(
                "{}: shrinking from {} bytes",
                smallest.verdict.name(),
                smallest.input.len()
            ));
            let left = SHRINK_TIME.checked_sub(start.elapsed())?;
            match self.attempt(input, self.time_limit.min(left)).ok()? {
                Trial::Cancelled => None,
                // It was not given its full time.
                Trial::Failed(failure)
                    if failure.verdict == Verdict::TimeLimit && left < self.time_limit =>
                {
                    None
                }
                Trial::Failed(failure) if failure.verdict == smallest.verdict => {
                    smallest = failure;
                    Some(true)
                }
                _ => Some(false),
            }
        })?;
        Ok(smallest)
    }
}
