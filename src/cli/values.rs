//! Values that several commands take.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn choice<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(choices.iter().map(|choice| choice.0));
    names.try_map(|name| {
        choices
            .iter()
            .find(|choice| choice.0 == name)
            .map(|choice| choice.1)
            .ok_or("no such choice")
    })
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds, such as 10 or 0.5")
}
