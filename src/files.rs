//! Reading inputs, and writing outputs whole or not at all.

use std::borrow::Cow;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use bezzel_core::Control;

use crate::failure::{Failure, Outcome, Within};

/// No input that is within the other limits is larger.
const MOST_INPUT_BYTES: u64 = 1 << 33;

/// The bytes of a file, or of standard input for `-`.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: &Path) -> Outcome<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let mut bytes = Vec::new();
        let read = if is_stdin {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                crate::failure::note(&format!("reading standard input; end it with {keys}"));
            }
            io::stdin().take(MOST_INPUT_BYTES + 1).read_to_end(&mut bytes)
        } else {
            fs::File::open(path).and_then(|file| {
                bytes
                    .try_reserve_exact(file.metadata()?.len().min(MOST_INPUT_BYTES) as usize + 1)?;
                file.take(MOST_INPUT_BYTES + 1).read_to_end(&mut bytes)
            })
        };
        match read {
            Ok(length) if length as u64 <= MOST_INPUT_BYTES => Ok(Self { name, bytes }),
            Ok(_) => Err(Failure::usage(format!("{name} is longer than {MOST_INPUT_BYTES} bytes"))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Failure::usage(format!("no such file: {name}")))
            }
            Err(error) => Err(Failure::usage(format!("can't read {name}: {error}"))),
        }
    }

    pub fn text(&self) -> Outcome<Cow<'_, str>> {
        bezzel_core::decode(&self.bytes).within(&self.name)
    }
}

/// A file that appears only once all of it is written.
pub struct Pending<'a> {
    path: &'a Path,
    file: tempfile::NamedTempFile,
}

impl<'a> Pending<'a> {
    pub fn create(path: &'a Path) -> Outcome<Self> {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let mut builder = tempfile::Builder::new();
        // As for any new file, and not tempfile's owner-only default. The umask still applies.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = builder.prefix(".bezzel").tempfile_in(folder.unwrap_or(Path::new(".")));
        Ok(Self { path, file: file.map_err(|error| cannot_write(path, &error.kind().into()))? })
    }

    pub fn finish(mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        let mut writer = BufWriter::new(self.file.as_file_mut());
        let written = write(&mut writer).and_then(|()| writer.flush());
        drop(writer);
        written
            .and_then(|()| self.file.persist(self.path).map(drop).map_err(|error| error.error))
            .map_err(|error| cannot_write(self.path, &error))
    }
}

/// The value for the file's ending, in any letter case.
pub fn by_ending<T: Copy>(path: &Path, option: &str, endings: [(&str, T); 2]) -> Outcome<T> {
    let ending = path.extension().unwrap_or_default();
    endings
        .iter()
        .find(|known| ending.eq_ignore_ascii_case(known.0))
        .map(|known| known.1)
        .ok_or_else(|| {
            Failure::usage(format!(
                "{option}: {} must end in .{} or .{}",
                path.display(),
                endings[0].0,
                endings[1].0
            ))
        })
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    if error.kind() == io::ErrorKind::TimedOut {
        return Failure::Stopped;
    }
    Failure::usage(format!("can't write {}: {error}", path.display()))
}

struct Interruptible(Option<Control>);

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.as_ref().is_some_and(Control::is_cancelled) {
            return Err(io::ErrorKind::TimedOut.into());
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Buffered standard output, which knows whether to use color.
pub struct Stdout {
    writer: BufWriter<Interruptible>,
    pub colored: bool,
}

impl Stdout {
    pub fn new() -> Self {
        // This also asks a Windows console to obey the codes. One that is too old for them gets none.
        let colored = anstream::AutoStream::auto(io::stdout()).current_choice()
            == anstream::ColorChoice::AlwaysAnsi;
        Self { writer: BufWriter::with_capacity(1 << 16, Interruptible(None)), colored }
    }

    /// Runs `print`, which Ctrl-C ends between two buffers. What stopped work has to show is printed whole.
    pub fn until_cancelled(
        &mut self,
        control: &Control,
        print: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        self.writer.get_mut().0 = Some(control.clone()).filter(|control| !control.is_cancelled());
        let printed = print(self);
        self.writer.get_mut().0 = None;
        printed
    }
}

impl Write for Stdout {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
