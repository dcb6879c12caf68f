//! Errors, as the page shows them.

use bezzel_core::front::{Front, Subject, setting_at_fault};
use bezzel_core::{Error, ErrorKind};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Debug, Serialize)]
pub struct Refusal {
    /// Whether the request itself is at fault, and not what the user has typed.
    #[serde(skip)]
    pub is_malformed: bool,
    message: String,
    /// The setting at fault, or `piece` or `board`.
    setting: Option<&'static str>,
}

pub type Reply<T = Value> = Result<T, Refusal>;

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self { is_malformed: false, message: message.into(), setting: None }
    }

    pub fn to_json(&self) -> Value {
        json!({"error": self})
    }
}

/// Each verb, and what the page calls it.
pub const VERBS: [(&str, &str); 5] = [
    ("pack", "Fit the most in peace"),
    ("cover", "Guard with the fewest"),
    ("trap", "Trap the black king"),
    ("place", "Place an army at its best"),
    ("safe", "Count the safe squares"),
];

/// An error or a note in one line, with the page's names for the settings and the verbs.
pub fn words(error: &Error) -> String {
    let error = Front::Page.spell(error);
    let place = match (error.subject(), error.place()) {
        // A place in a word or two would say nothing.
        (Some(Subject::Setting(name)), _) if *name != "weights" => String::new(),
        (_, None) => String::new(),
        (_, Some(place)) => format!("line {}, column {}: ", place.line, place.column),
    };
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    let text = format!("{place}{}{help}", error.message());

    // The other kinds quote what the user has typed, which may be such a word too.
    if error.kind() != ErrorKind::Question {
        return text;
    }
    VERBS
        .iter()
        .fold(text, |text, (verb, label)| text.replace(&format!("`{verb}`"), &format!("“{label}”")))
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let setting = setting_at_fault(&error);
        let message = match setting {
            // The library's help speaks of naming a square, where the page paints one.
            Some("king") => format!("{}; it needs just one", error.message()),
            _ => words(&error),
        };
        Self { setting, ..Self::new(message) }
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        let cause: String = error.to_string().chars().take(300).collect();
        Self { is_malformed: true, ..Self::new(format!("the request is malformed: {cause}")) }
    }
}
