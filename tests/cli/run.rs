use std::path::Path;

use serde_json::Value;
use snapbox::cmd::Command;

pub const BEZZEL: &str = env!("CARGO_BIN_EXE_bezzel");

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run_in(folder: &Path, line: &str, input: impl AsRef<[u8]>) -> Ran {
    let command = Command::new(BEZZEL).args(shlex::split(line).unwrap()).current_dir(folder);
    let output = command.stdin(input.as_ref().to_vec()).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap(),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

pub fn feed(line: &str, input: impl AsRef<[u8]>) -> Ran {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), line, input)
}

pub fn run(line: &str) -> Ran {
    feed(line, "")
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(self.out.lines().last().unwrap_or_else(|| panic!("{self:?}"))).unwrap()
    }

    /// Exit 2, nothing on standard output, and an error that has each of `words`.
    #[track_caller]
    pub fn refused(self, words: &[&str]) {
        assert_eq!((self.code, self.out.as_str()), (2, ""), "{self:?}");
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} in {}", self.err);
    }
}

/// The bare number that `line` prints with `-q`.
#[track_caller]
pub fn number(line: &str) -> String {
    run(&format!("{line} -q")).ok().trim().to_owned()
}

/// Runs a shell script in which `bezzel` is the binary under test.
pub fn shell(folder: &Path, script: &str) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(BEZZEL).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let output = Command::new("bash")
        .args(["-o", "pipefail", "-c", script])
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap_or(-1),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

#[track_caller]
pub fn assert_numbers(cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        assert_eq!(number(line), *expected, "{line}");
    }
}
