//! Writes the folder of a proof, whole or not at all.

use std::fs;
use std::path::Path;

use bezzel_solve::certify::{self, Claim, Failure, Inequality};
use bezzel_solve::{Budget, Certificate, Lit, Reservation, Sense, Stop, Var};

use crate::answer::Answer;
use crate::answer::gate::{self, Evidence};
use crate::board::Board;
use crate::board::geometry::Geometry;
use crate::error::{Error, ErrorKind, Result};
use crate::files::output::{Pending, cannot_write, is_same_file};
use crate::limits;
use crate::plan::checkpoint::lock::Lock;
use crate::question::Question;
use crate::status::Status;
use crate::verify::formula::Formula;
use crate::verify::formula::constraint::Constraint;
use crate::verify::formula::draft::Halt;
use crate::verify::proof::{ANSWER, FORMULA, PROOF};

/// A term of the formula, with the search's copies of it and its indexes into them.
const BYTES_PER_TERM: usize = 64;
/// Symmetries are used if their number times the formula's size is no more than this.
const MOST_PERMUTED: usize = 1 << 24;

/// It must be new, or hold nothing but the run's own checkpoint.
struct Folder<'a> {
    path: &'a Path,
    checkpoint: Option<&'a Path>,
}

impl Folder<'_> {
    /// Makes the folder if there is none, and takes that away again unless `work` has put something in it.
    fn fill<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let refusal = |message: String| {
            Err(Error::of(ErrorKind::File, message).naming(&["proof", "checkpoint"]))
        };
        let is_checkpoint =
            |path: &Path| self.checkpoint.is_some_and(|own| is_same_file(own, path));
        if let Some(name) =
            [ANSWER, FORMULA, PROOF].iter().find(|name| is_checkpoint(&self.path.join(name)))
        {
            return refusal(format!("`proof` writes {name}, so that can't be the `checkpoint`"));
        }

        let is_own = |path: &Path| {
            is_checkpoint(path)
                || self.checkpoint.is_some_and(|own| is_same_file(&Lock::path(own), path))
        };
        let is_free = |mut entries: fs::ReadDir| {
            entries.all(|entry| entry.is_ok_and(|entry| is_own(&entry.path())))
        };

        let is_new = !self.path.exists();
        if is_new {
            fs::create_dir(self.path).map_err(|error| cannot_write(self.path, &error))?;
        } else if !fs::read_dir(self.path).is_ok_and(is_free) {
            let name = self.path.display();
            return refusal(format!(
                "{name} exists already, and `proof` needs a new or empty folder"
            ));
        }

        let outcome = work();
        if is_new {
            // This fails for a folder that is not empty.
            let _ = fs::remove_dir(self.path);
        }
        outcome
    }
}

pub(super) struct Proof<'a> {
    folder: Folder<'a>,
    /// With its size, unless a limit ended it.
    formula: std::result::Result<(Formula<'a>, usize), Stop>,
    budget: &'a Budget,
    _memory: Reservation<'a>,
}

impl<'a> Proof<'a> {
    /// Does all that can fail without the answer, so that no long search is in vain.
    pub fn begin(
        folder: &'a Path,
        checkpoint: Option<&'a Path>,
        question: &'a Question,
        board: &'a Board,
        budget: &'a Budget,
    ) -> Result<Self> {
        let folder = Folder { path: folder, checkpoint };
        folder.fill(|| Pending::check(&folder.path.join(ANSWER)))?;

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
        Ok(Self { folder, formula, budget, _memory: memory })
    }

    /// Gives the answer its new evidence. If a limit comes first, it stays as it is and nothing is written.
    pub fn finish(self, answer: &mut Answer) -> Result<()> {
        if answer.status() == Status::Bounds {
            return Ok(());
        }

        self.folder.fill(|| {
            let paths = [PROOF, FORMULA, ANSWER].map(|name| self.folder.path.join(name));
            let mut files = [
                Pending::create(&paths[0])?,
                Pending::create(&paths[1])?,
                Pending::create(&paths[2])?,
            ];
            let proved = match self.write(answer, &mut files) {
                Ok(proved) => proved,
                Err(Failure::Stopped(why)) => {
                    answer.shortage = self.budget.memory.shortage().filter(|_| why == Stop::Memory);
                    return Ok(());
                }
                Err(Failure::Write(error)) => return Err(cannot_write(self.folder.path, &error)),
                Err(Failure::Refuted) => {
                    return Err(gate::refused(
                        "the search for its proof found a placement that it rules out",
                    ));
                }
            };

            // The answer comes last, so a folder that has one is whole.
            let committed = files.into_iter().try_for_each(|file| file.finish(|_| Ok(())));
            committed.inspect_err(|_| paths.iter().for_each(|path| drop(fs::remove_file(path))))?;
            *answer = proved;
            Ok(())
        })
    }

    /// Returns the answer with its new evidence.
    fn write(
        &self,
        answer: &Answer,
        [proof_file, formula_file, answer_file]: &mut [Pending; 3],
    ) -> std::result::Result<Answer, Failure> {
        let &(ref formula, size) = self.formula.as_ref().map_err(|why| *why)?;
        self.budget.report(|progress| {
            (progress.fraction, progress.lower_bound) = (None, progress.best_cost)
        });
        let claim = claim(formula, answer).ok_or(Failure::Refuted)?;
        let symmetries = formula.symmetries(MOST_PERMUTED / size.max(1));
        let _memory =
            self.budget.reserve(size_of::<u32>() * symmetries.len() * formula.names().len())?;
        let symmetries =
            symmetries.into_iter().map(|image| image.into_iter().map(Var).collect()).collect();
        let stated = certify::Formula {
            names: formula.names().to_vec(),
            choices: formula.choices(),
            inequalities: formula.constraints().map(inequality).collect(),
            symmetries,
        };
        let certificate = certificate(formula, answer);
        certify::prove(stated, claim, certificate.as_ref(), proof_file.writer(), self.budget)?;

        let mut pace = self.budget.pace();
        for line in formula.lines(answer.status() != Status::Infeasible) {
            pace.step(line.len())?;
            writeln!(formula_file.writer(), "{line}")?;
        }
        let proved = Answer { found: answer.found.clone().with_proof(), ..answer.clone() };
        proved.write_json(answer_file.writer())?;
        writeln!(answer_file.writer())?;
        Ok(proved)
    }
}

fn inequality(Constraint { terms, degree }: &Constraint) -> Inequality {
    let terms = terms.iter().map(|&(literal, coefficient)| {
        let plain = Lit::of(Var(literal.variable));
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
    let chosen = pieces.map(|variable| variable.map(Var)).collect::<Option<_>>()?;
    if question.objective().is_none() {
        return Some(Claim::Solution(chosen));
    }
    let value = sense.cost(1) * answer.score()?;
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
        Certificate::Flow { cliques, amounts } => Certificate::Flow {
            cliques: cliques.iter().map(|group| group.iter().filter_map(variable)).collect(),
            amounts: amounts.clone(),
        },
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
