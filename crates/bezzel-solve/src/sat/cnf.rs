//! Clauses in the making. Variable `id` of a model is the literal `id + 1`.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Pace, Reservation, Stop};

/// A literal takes four bytes, and their vector doubles. The rest is for the tables.
const BYTES_PER_LITERAL: usize = 24;

pub struct Cnf<'a> {
    pub variables: i32,
    /// The clauses, each followed by 0.
    pub(super) literals: Vec<i32>,
    /// For each of the model's variables, its clique in a partition.
    pub(super) clique_of: Vec<u32>,
    /// The literals that [`Cnf::any`] has made.
    disjunctions: FxHashMap<Vec<i32>, i32>,
    /// For each sum that is counted in unary, the literals which say that it is above 0, 1, and so on.
    pub(super) counters: FxHashMap<Vec<(i32, u64)>, Vec<i32>>,
    /// For each that is added up in binary, its bits.
    pub(super) adders: FxHashMap<Vec<(i32, u64)>, Vec<i32>>,
    pub(super) budget: &'a Budget,
    pace: Pace<'a>,
    memory: Reservation<'a>,
}

impl<'a> Cnf<'a> {
    pub(super) fn new(variables: usize, budget: &'a Budget) -> Result<Self, Stop> {
        let (pace, memory) = (budget.pace(), budget.reserve(0)?);
        let (disjunctions, counters, adders) = Default::default();
        let (literals, clique_of) = Default::default();
        Ok(Self {
            variables: variables as i32,
            literals,
            clique_of,
            disjunctions,
            counters,
            adders,
            budget,
            pace,
            memory,
        })
    }

    /// The clauses, each followed by 0.
    pub fn into_literals(self) -> Vec<i32> {
        self.literals
    }

    /// Those that were added since there were so many literals.
    #[cfg(feature = "sat")]
    pub(super) fn clauses_from(&self, start: usize) -> impl Iterator<Item = &[i32]> {
        self.literals[start..]
            .split_inclusive(|&literal| literal == 0)
            .map(|clause| &clause[..clause.len() - 1])
    }

    pub(super) fn fresh(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = i32>) -> Result<(), Stop> {
        let start = self.literals.len();
        self.literals.extend(clause);
        if self.literals.len() == start {
            // Some readers take an empty clause for the end of the file.
            let impossible = self.fresh();
            self.literals.extend([impossible, 0, -impossible]);
        }
        self.literals.push(0);
        // Each variable is in a clause, so this keeps their numbers in range too.
        if self.literals.len() > i32::MAX as usize / 2 {
            return Err(Stop::TooLarge);
        }
        self.memory.cover((BYTES_PER_LITERAL * self.literals.len()).next_multiple_of(1 << 12))?;
        self.pace.step(self.literals.len() - start)
    }

    /// A literal that is true just when one of `members` is.
    pub(super) fn any(&mut self, members: impl Iterator<Item = i32> + Clone) -> Result<i32, Stop> {
        if let (Some(only), None) = (members.clone().next(), members.clone().nth(1)) {
            return Ok(only);
        }
        let key: Vec<i32> = members.clone().collect();
        if let Some(&known) = self.disjunctions.get(&key) {
            return Ok(known);
        }
        let any = self.fresh();
        self.disjunctions.insert(key, any);
        members.clone().try_for_each(|member| self.add([-member, any]))?;
        self.add(members.chain([-any]))?;
        Ok(any)
    }
}
