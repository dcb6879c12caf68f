//! Values that people type.

use crate::board::Cell;
use crate::board::piece::parse_colored;
use crate::error::Error;

/// What a key of a placement stands for: `queen`, `black:queen` or `wall`.
pub fn cell_of(key: &str) -> Result<Cell, Error> {
    if key == "wall" {
        return Ok(Cell::Wall);
    }
    parse_colored(key).map(|(piece, color)| Cell::Piece(piece, color))
}

pub fn parse_bytes(text: &str) -> Result<u64, String> {
    // `64M` means 64 MiB to judges and schedulers, where bytesize would read 64 million.
    let is_bare = text.ends_with(['K', 'M', 'G', 'T', 'k', 'm', 'g', 't']);
    let size = format!("{text}{}", if is_bare { "iB" } else { "" }).parse::<bytesize::ByteSize>();
    size.ok()
        .map(|size| size.as_u64())
        .filter(|&bytes| bytes > 0)
        .ok_or("write a size such as 500M or 8G".into())
}
