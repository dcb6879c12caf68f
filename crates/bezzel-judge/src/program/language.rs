//! The languages whose source files are taken, and what judges allow the slower ones.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Language {
    pub fn of_source(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?;
        Some(match ending.to_ascii_lowercase().as_str() {
            "c" if ending == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            _ => return None,
        })
    }

    /// For a command such as `python3.12` or `/usr/bin/java`.
    pub fn of_interpreter(command: &OsStr) -> Option<Self> {
        let name = Path::new(command).file_stem()?.to_str()?.to_ascii_lowercase();
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "java" => Some(Self::Java),
            "python" | "pypy" | "py" => Some(Self::Python),
            _ => None,
        }
    }

    /// The factors are HackerEarth's (hackerearth.com/docs/judge).
    pub fn allowance(self) -> Option<Allowance> {
        match self {
            Self::Java => Some(Allowance { language: "Java", factor: 2 }),
            Self::Python => Some(Allowance { language: "Python", factor: 5 }),
            _ => None,
        }
    }
}

/// What a virtual machine takes for itself, before the program's first line.
const STARTING: Duration = Duration::from_secs(1);
pub(super) const MACHINE_BYTES: u64 = 64 << 20;

#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub language: &'static str,
    factor: u32,
}

impl Allowance {
    /// The longer limit, and how it comes about.
    pub fn time(self, limit: Duration) -> (Duration, String) {
        let words = format!("{} times the time plus {} s", self.factor, STARTING.as_secs());
        (limit * self.factor + STARTING, words)
    }

    /// The same for memory. A collector needs room beside what is in use.
    pub fn memory(self, limit: u64) -> (u64, String) {
        (2 * limit + MACHINE_BYTES, format!("2 times the memory plus {} MiB", MACHINE_BYTES >> 20))
    }
}
