//! The file of `--picture`.

use std::path::Path;

use bezzel_core::Error;
use bezzel_core::front::Pending;

use crate::failure::Outcome;

pub struct Picture<'a> {
    path: &'a Path,
    is_png: bool,
}

impl<'a> Picture<'a> {
    pub fn create(path: &'a Path) -> Outcome<Self> {
        let is_png = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        if !is_png && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Err(Error::new(format!(
                "--picture: {} must end in .svg or .png",
                path.display()
            ))
            .into());
        }
        // A folder that can't be written fails now, and no file waits there during a long search.
        Pending::create(path)?;
        Ok(Self { path, is_png })
    }

    pub fn finish(
        self,
        svg: impl FnOnce() -> Result<String, Error>,
        png: impl FnOnce() -> Result<Vec<u8>, Error>,
    ) -> Outcome<()> {
        let bytes = if self.is_png { png()? } else { svg()?.into_bytes() };
        Ok(Pending::create(self.path)?.finish(|file| file.write_all(&bytes))?)
    }
}
