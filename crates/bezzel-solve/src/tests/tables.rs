//! The frontier table on models that have more than sets, and on tables that it takes in parts.

use super::counts::{assert_same, expected, filters};
use super::optima::cost;
use super::problem::problems;
use super::runs::{alone, budget};
use crate::engines::Goal;
use crate::plan::table::Method::Frontier;
use crate::work::Incumbent;
use crate::{Model, SizeFilter};

#[test]
fn it_takes_rows_helpers_and_connections() {
    let mut ran = [0; 3];
    for problem in problems(2500).filter(|problem| !problem.model.has_only_sets()) {
        let (model, budget) = (&problem.model, budget(problem.seed));
        let incumbent = &Incumbent::new(model);
        if alone(Frontier, model, Goal::Optimize { incumbent, by_cost: None }, &budget).is_none() {
            continue;
        }
        assert_eq!(cost(&problem, incumbent.best()), problem.optimum(), "seed {}", problem.seed);

        for (filter, choices) in filters(&problem) {
            let found = alone(Frontier, model, Goal::Count(&filter), &budget).unwrap();
            let counts = found.counts.within(filter.least(), filter.most());
            assert_same(&counts, &expected(&filter, &choices), (problem.seed, &filter));
        }

        let has_helper = model.variables.iter().any(|variable| variable.is_helper());
        for (ran, has) in
            ran.iter_mut().zip([!model.rows().is_empty(), has_helper, model.connection.is_some()])
        {
            *ran += usize::from(has && problem.legal.len() > 1);
        }
    }
    assert!(ran.iter().all(|&runs| runs >= 20), "{ran:?}");
}

#[test]
fn it_holds_each_part_to_its_size() {
    let mut ran = 0;
    for problem in problems(600).filter(|problem| !problem.has_empty_set()) {
        let mut model = Model { symmetries: Vec::new(), ..problem.model.clone() };
        model.variables.iter_mut().step_by(2).for_each(|variable| variable.part = 1);
        let sizes = [problem.seed as usize % 3, problem.seed as usize / 3 % 2];
        let filter = SizeFilter::exactly(&sizes);
        let Some(found) = alone(Frontier, &model, Goal::Count(&filter), &budget(problem.seed))
        else {
            continue;
        };

        let even = u128::MAX / 3;
        let has_sizes = |chosen: &u128| {
            [chosen & !even, chosen & even].map(|own| own.count_ones() as usize) == sizes
        };
        let choices = Vec::from_iter(problem.choices().into_iter().filter(has_sizes));
        assert_same(&found.counts, &expected(&filter, &choices), problem.seed);
        ran += usize::from(!choices.is_empty());
    }
    assert!(ran >= 50, "{ran}");
}
