//! Standard input and output.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use bezzel_core::Control;
use bezzel_core::front::Input;

use crate::failure::{Outcome, note};

/// A file, or standard input for `-`.
pub fn read(path: &Path) -> Outcome<Input> {
    if path != Path::new("-") {
        return Ok(Input::of_file(path)?);
    }
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(&format!("reading standard input; end it with {keys}"));
    }
    Ok(Input::of_stream("standard input", io::stdin())?)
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
