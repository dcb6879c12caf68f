//! The contest problems.

use bezzel_core::Error;
use bezzel_judge::tidied;
use pyo3::prelude::*;

use crate::errors::{OrRaise, words};
use crate::text::Text;
use crate::worker;

#[pyclass(frozen, module = "bezzel._native")]
pub struct Problem(&'static dyn bezzel_judge::Problem);

impl Problem {
    /// Runs `work` on the text of an input, whose name its errors then have.
    fn on<T: Send + 'static>(
        &self,
        py: Python,
        input: Text,
        work: impl FnOnce(&dyn bezzel_judge::Problem, &str) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let problem = self.0;
        worker::run(py, move || {
            let input = input.input("the input")?;
            work(problem, &input.text()?).map_err(|error| error.in_text(&input.name))
        })
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        bezzel_judge::problem(name).map(Self).or_raise()
    }

    /// The output, and any warnings.
    fn solve(&self, py: Python, input: Text) -> PyResult<(String, Vec<String>)> {
        let solved = self.on(py, input, |problem, text| problem.solve(text))?;
        Ok((solved.output, solved.warnings.iter().map(words).collect()))
    }

    fn validate(&self, py: Python, input: Text) -> PyResult<()> {
        self.on(py, input, |problem, text| problem.validate(text))
    }

    fn check(&self, py: Python, input: Text, output: Text) -> PyResult<Option<String>> {
        let output = output.input("the output").or_raise()?.bytes;
        let fault =
            self.on(py, input, move |problem, text| problem.check(text, &tidied(&output)))?;
        Ok(fault.map(|fault| fault.message))
    }

    fn families(&self) -> Vec<(&'static str, &'static str)> {
        self.0.families().into_iter().map(|(name, purpose, _)| (name, purpose)).collect()
    }

    fn generate(
        &self,
        py: Python,
        family: String,
        seed: u64,
        size: Option<u64>,
    ) -> PyResult<String> {
        let problem = self.0;
        worker::run(py, move || problem.generate(&family, seed, size))
    }
}
