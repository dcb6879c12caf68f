//! How a question is worked on.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use bezzel_core::Error;
use bezzel_core::front::parse_bytes;
use pyo3::prelude::*;

use crate::errors::OrRaise;

#[pyclass(frozen, module = "bezzel._native")]
pub struct Options(bezzel_core::Options);

impl Options {
    /// For one run, with a control of its own.
    pub fn fresh(&self) -> bezzel_core::Options {
        let mut options = self.0.clone();
        options.control = Default::default();
        options
    }
}

fn read<T, U>(
    setting: &'static str,
    value: Option<T>,
    read: impl FnOnce(T) -> Result<U, Error>,
) -> PyResult<Option<U>> {
    value.map(read).transpose().map_err(|error| error.in_setting(setting)).or_raise()
}

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (*, time_limit=None, threads=None, memory=None, engine=None, shard=None, checkpoint=None, proof=None, quiet=false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        time_limit: Option<f64>,
        threads: Option<&str>,
        memory: Option<&str>,
        engine: Option<&str>,
        shard: Option<&str>,
        checkpoint: Option<PathBuf>,
        proof: Option<PathBuf>,
        quiet: bool,
    ) -> PyResult<Self> {
        let mut options = bezzel_core::Options::default();
        options.time_limit = read("time_limit", time_limit, |seconds| {
            Duration::try_from_secs_f64(seconds)
                .map_err(|_| Error::new("write a number of seconds, such as 10 or 0.5"))
        })?;
        options.threads = read("threads", threads, |text| {
            text.parse::<NonZeroUsize>().map_err(|_| Error::new("write a whole number from 1 up"))
        })?;
        options.memory = read("memory", memory, |text| parse_bytes(text).map_err(Error::new))?;
        options.engine = read("engine", engine, str::parse)?;
        options.shard = read("shard", shard, str::parse)?;
        (options.checkpoint, options.proof, options.number_only) = (checkpoint, proof, quiet);
        Ok(Self(options))
    }
}
