//! A file or folder that stands beside its place until it is whole.

use std::io;
use std::path::Path;

use tempfile::Builder;

use crate::error::{Error, ErrorKind};

/// Lets `create` make `PATH.partial-XXXXXX`.
pub(super) fn partial<T>(
    path: &Path,
    create: impl FnOnce(&mut Builder, &Path) -> io::Result<T>,
) -> io::Result<T> {
    let mut prefix = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?.to_owned();
    prefix.push(".partial-");
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    // The library's own message would name the partial file.
    create(Builder::new().prefix(&prefix), parent.unwrap_or(Path::new(".")))
        .map_err(|error| error.kind().into())
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::of(ErrorKind::File, format!("can't write {}: {error}", path.display()))
}
