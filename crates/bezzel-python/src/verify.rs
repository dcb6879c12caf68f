//! The verifier.

use bezzel_core::Verdict;
use pyo3::prelude::*;

use crate::text::Text;
use crate::worker;

/// The fault, what is proved, what is not, and whether the work was stopped.
type Fields = (Option<String>, Vec<String>, Vec<String>, bool);

/// Of each answer in a text or a file, or of a proof's folder.
#[pyfunction]
pub fn verify(py: Python, source: Text) -> PyResult<Vec<Fields>> {
    let verdicts = worker::run(py, move || match source {
        Text::File(path) if path.is_dir() => {
            let name = path.join("answer.json").display().to_string();
            Ok(vec![bezzel_core::verify_proof(path).map_err(|error| error.in_text(&name))?])
        }
        text => {
            let input = text.input("the answer")?;
            bezzel_core::verify(&input.text()?).map_err(|error| error.in_text(&input.name))
        }
    })?;
    let fields =
        |verdict: Verdict| (verdict.fault, verdict.proved, verdict.unchecked, verdict.is_stopped);
    Ok(verdicts.into_iter().map(fields).collect())
}
