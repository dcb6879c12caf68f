//! Writes the folder of a proof, whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use bezzel_solve::certify::{self, Claim, Failure, Inequality};
use bezzel_solve::{Budget, Certificate, Lit, Reservation, Sense, Stop};
use tempfile::TempDir;

use crate::answer::Answer;
use crate::answer::gate::{self, Evidence};
use crate::answer::status::Status;
use crate::board::Board;
use crate::board::geometry::Geometry;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{cannot_write, partial};
use crate::limits;
use crate::question::Question;
use crate::verify::formula::Formula;
use crate::verify::formula::constraint::Constraint;
use crate::verify::formula::draft::Halt;
use crate::verify::proof::{ANSWER, FORMULA, PROOF};

/// A term of the formula, with the search's copies of it and its indexes into them.
const BYTES_PER_TERM: usize = 64;
/// Symmetries are used if their number times the formula's size is no more than this.
const MOST_PERMUTED: usize = 1 << 24;

pub(super) struct Proof<'a> {
    folder: &'a Path,
    draft: TempDir,
    /// With its size, unless a limit ended it.
    formula: std::result::Result<(Formula<'a>, usize), Stop>,
    budget: &'a Budget,
    _memory: Reservation<'a>,
}

impl<'a> Proof<'a> {
    /// Does all that can fail without the answer, so that no long search is in vain.
    pub fn begin(
        folder: &'a Path,
        question: &'a Question,
        board: &'a Board,
        budget: &'a Budget,
    ) -> Result<Self> {
        let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
        if folder.symlink_metadata().is_ok_and(|found| !found.is_dir() || !is_empty) {
            let message =
                format!("{} exists already, and `proof` writes a new folder", folder.display());
            return Err(Error::of(ErrorKind::File, message).naming(&["proof"]));
        }
        let draft = partial(folder, |builder, parent| builder.tempdir_in(parent))
            .map_err(|error| cannot_write(folder, &error))?;
        let (mut memory, mut watched) = (budget.reserve(0).map_err(Error::stopped)?, Ok(0));
        let formula = Formula::of(question, board, &mut |size| {
            watched =
                budget.check().and_then(|()| memory.cover(BYTES_PER_TERM * size)).map(|()| size);
            watched.is_ok()
        });
        let formula = match formula {
            Ok(formula) => watched.map(|size| (formula, size)),
            Err(Halt::Stopped) => {
                memory = budget.reserve(0).map_err(Error::stopped)?;
                Err(watched.err().unwrap_or(Stop::Time))
            }
            Err(Halt::TooLarge) => {
                let message = format!(
                    "`proof` takes a formula of at most {} terms, and this needs more",
                    limits::FORMULA_WORK
                );
                return Err(Error::of(ErrorKind::Limit, message).naming(&["proof"]));
            }
        };
        Ok(Self { folder, draft, formula, budget, _memory: memory })
    }

    /// The answer with its new evidence; or as it was, and with no folder, if a limit came first.
    pub fn finish(self, mut answer: Answer) -> Result<Answer> {
        let written = match &self.formula {
            _ if answer.status() == Status::Bounds => return Ok(answer),
            Ok((formula, size)) => self.write(formula, *size, &answer),
            Err(why) => Err(Failure::Stopped(*why)),
        };
        match written {
            Ok(proved) => answer = proved,
            Err(Failure::Stopped(why)) => {
                answer.memory_needed =
                    self.budget.memory.least_refused().filter(|_| why == Stop::Memory);
            }
            Err(Failure::Write(error)) => return Err(cannot_write(self.folder, &error)),
            Err(Failure::Refuted) => {
                return Err(gate::refused(
                    "the search for its proof found a placement that it rules out",
                ));
            }
        }
        Ok(answer)
    }

    fn write(
        &self,
        formula: &Formula,
        size: usize,
        answer: &Answer,
    ) -> std::result::Result<Answer, Failure> {
        self.budget.report(|progress| {
            (progress.fraction, progress.lower_bound) = (None, progress.best_cost)
        });
        let claim = claim(formula, answer).ok_or(Failure::Refuted)?;
        let symmetries = formula.symmetries(MOST_PERMUTED / size.max(1));
        let _memory =
            self.budget.reserve(size_of::<u32>() * symmetries.len() * formula.names().len())?;
        let stated = certify::Formula {
            names: formula.names().to_vec(),
            choices: formula.choices(),
            inequalities: formula.constraints().map(inequality).collect(),
            symmetries,
        };
        let certificate = certificate(formula, answer);
        self.file(PROOF, |out| {
            certify::prove(stated, claim, certificate.as_ref(), out, self.budget)
        })?;
        self.file(FORMULA, |out| {
            let mut pace = self.budget.pace();
            for line in formula.lines(answer.status() != Status::Infeasible) {
                pace.step(line.len())?;
                writeln!(out, "{line}")?;
            }
            Ok(())
        })?;
        let proved = Answer { found: answer.found.clone().with_proof(), ..answer.clone() };
        self.file(ANSWER, |out| Ok(proved.write_json(&mut *out).and_then(|()| writeln!(out))?))?;
        // Only an empty folder can be removed so, and not every system renames onto one.
        let _ = fs::remove_dir(self.folder);
        fs::rename(self.draft.path(), self.folder)?;
        Ok(proved)
    }

    fn file(
        &self,
        name: &str,
        write: impl FnOnce(&mut (dyn Write + Send)) -> std::result::Result<(), Failure>,
    ) -> std::result::Result<(), Failure> {
        let mut out = BufWriter::new(File::create(self.draft.path().join(name))?);
        write(&mut out)?;
        Ok(out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?)
    }
}

fn inequality(Constraint { terms, degree }: &Constraint) -> Inequality {
    let terms = terms.iter().map(|&(literal, coefficient)| {
        let plain = Lit::of(literal.variable);
        (if literal.is_negated { !plain } else { plain }, coefficient)
    });
    Inequality::new(terms, *degree)
}

/// `None` if the formula has no variable for one of the pieces.
fn claim(formula: &Formula, answer: &Answer) -> Option<Claim> {
    let (question, geometry) = (answer.question(), Geometry::of(answer.board()));
    let sense = if question.seeks_most() { Sense::Most } else { Sense::Fewest };
    let Some(placement) = &answer.found.placement else { return Some(Claim::Infeasible(sense)) };
    let pieces = placement.iter().enumerate().flat_map(|(part, indices)| {
        indices.iter().map(move |&index| formula.variable(part, geometry.square(index as usize)))
    });
    let chosen = pieces.collect::<Option<_>>()?;
    if question.objective().is_none() {
        return Some(Claim::Solution(chosen));
    }
    let value = sense.cost(answer.objective().or(answer.value())? as usize);
    Some(Claim::Optimum { chosen, value, better: inequality(&formula.below(value)) })
}

/// The answer's certificate, with variables and constraints in the place of its squares.
fn certificate(formula: &Formula, answer: &Answer) -> Option<Certificate> {
    let Some(Evidence::Certificate(certificate)) = &answer.found.evidence else { return None };
    let geometry = Geometry::of(answer.board());
    let variable = |&index: &u32| formula.variable(0, geometry.square(index as usize));
    let demand =
        |&index: &u32| formula.demand(geometry.square(index as usize)).map(|number| number as u32);
    Some(match certificate {
        Certificate::Cliques(groups) => Certificate::Cliques(
            groups.iter().map(|group| group.iter().filter_map(variable)).collect(),
        ),
        Certificate::Elements(targets) => {
            Certificate::Elements(targets.iter().filter_map(demand).collect())
        }
        Certificate::Weights { weights, capacity } => {
            let weights =
                weights.iter().filter_map(|(target, weight)| Some((demand(target)?, *weight)));
            Certificate::Weights { weights: weights.collect(), capacity: *capacity }
        }
    })
}
