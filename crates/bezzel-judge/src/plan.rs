//! The inputs of a stress test, family by family.

use crate::problem::Problem;

/// What an input is made from.
#[derive(Debug, Clone, Copy)]
pub struct Origin {
    pub family: &'static str,
    pub seed: u64,
    /// For the user's own generator.
    pub size: Option<u64>,
}

/// The inputs of one family: those of its hard seeds, and then some random ones.
#[derive(Debug, Clone, Copy)]
pub struct Batch {
    pub family: &'static str,
    hard_seeds: u64,
    seed: u64,
    runs: u64,
    largest: Option<u64>,
}

const USUAL_RUNS: u64 = 200;
const USUAL_LARGEST: u64 = 100;

impl Batch {
    /// Just the `named` families, if there are any. Only they and `random` get random inputs.
    pub fn of_contest(
        problem: &dyn Problem,
        named: &[String],
        seed: u64,
        runs: Option<u64>,
    ) -> Vec<Self> {
        let batch = |(family, _, hard_seeds)| {
            let runs = match family {
                "random" => runs.unwrap_or(USUAL_RUNS),
                _ => runs.filter(|_| !named.is_empty()).unwrap_or(0),
            };
            Self { family, hard_seeds, seed, runs, largest: None }
        };
        let all = problem.families().into_iter().map(batch);
        all.filter(|batch| named.is_empty() || named.iter().any(|name| name == batch.family))
            .collect()
    }

    /// Unless the `largest` is given, no size is skipped.
    pub fn of_generator(seed: u64, runs: Option<u64>, largest: Option<u64>) -> Self {
        let runs = runs.unwrap_or(USUAL_RUNS);
        let largest = largest.unwrap_or(runs.div_ceil(2).clamp(1, USUAL_LARGEST));
        Self { family: "generated", hard_seeds: 0, seed, runs, largest: Some(largest) }
    }

    pub fn inputs(&self) -> u64 {
        self.hard_seeds.saturating_add(self.runs)
    }

    pub(crate) fn origins(self) -> impl Iterator<Item = Origin> {
        let Self { family, hard_seeds, seed, runs, largest } = self;
        let random = (0..runs).map(move |run| {
            // Sizes rise as a square, since a failure is of most use where it is small.
            let part = run as f64 / (runs - 1).max(1) as f64;
            let size = largest
                .map(|largest| 1 + (((largest - 1) as f64 * part * part) as u64).min(largest - 1));
            // Far apart, so that two seeds share no input.
            Origin { family, seed: seed.wrapping_mul(1_000_003).wrapping_add(run), size }
        });
        (0..hard_seeds).map(move |seed| Origin { family, seed, size: None }).chain(random)
    }
}

#[cfg(test)]
mod tests {
    use super::Batch;

    #[test]
    fn sizes_rise_from_one_and_skip_none() {
        for runs in 1..500 {
            let origins = Batch::of_generator(0, Some(runs), None).origins();
            let mut sizes: Vec<u64> = origins.filter_map(|origin| origin.size).collect();
            sizes.dedup();
            assert_eq!(sizes, Vec::from_iter(1..=runs.div_ceil(2).min(100)), "{runs}");
        }
    }
}
