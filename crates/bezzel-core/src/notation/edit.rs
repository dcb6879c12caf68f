//! Edits of a board that name their squares as text: `d4`, `n,n`, a rectangle `a1:c3`, or such as `border`.

use crate::board::area::{Area, Pattern};
use crate::board::piece::parse_colored;
use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::error::{Error, ErrorKind, Result, shorten, suggestion};
use crate::limits;
use crate::machine;

/// A fixed piece in the board's tree, whose nodes are half full.
const BYTES_PER_PIECE: u128 = 56;
/// For less than this, the system is not asked whether it has room.
const SURE_BYTES: u128 = 1 << 20;

impl Board {
    /// The squares of `d4`, `5,4`, or the rectangle between two such corners, `a1:c3`.
    pub fn rectangle(&self, name: &str) -> Result<impl Iterator<Item = Square> + use<>> {
        let (from, to) = self.corners(name, name, self.shape().n())?;
        self.check_extent(&Area::Rectangle { from, to }, self.most_marked())?;
        Ok(Area::between(from, to))
    }

    /// [Sets](Self::set) each square of a [rectangle](Self::rectangle), or of `border`, `light`, `dark`,
    /// `diagonal` or `antidiagonal`. Holes and walls take time and memory for each row of a rectangle,
    /// not for each square.
    pub fn set_rectangle(&mut self, name: &str, cell: Cell) -> Result<()> {
        self.set_named(name, cell, self.shape().n())
    }

    /// Makes each square that [`set_rectangle`](Self::set_rectangle) would set a [target](Self::add_target).
    /// A name such as `dark` leaves out the holes and walls.
    pub fn add_targets(&mut self, name: &str) -> Result<()> {
        self.add_named_targets(name, self.shape().n())
    }

    /// Puts fixed pieces as `queen@d4`, `black:pawn@a7:h7` or `rook@diagonal` says.
    pub fn put(&mut self, text: &str) -> Result<()> {
        self.put_named(text, self.shape().n())
    }

    pub(crate) fn set_named(&mut self, name: &str, cell: Cell, n: u64) -> Result<()> {
        let area = self.read_area(name, name.trim(), n, &[])?;
        if matches!(cell, Cell::Hole | Cell::Wall) {
            self.check_extent(&area, self.most_marked())?;
            return self.remove_runs(area.runs(self), cell == Cell::Wall);
        }

        self.check_extent(&area, limits::FIXED_PIECES)?;
        // An allocation that fails can't be turned into an error.
        let bytes = area.extent(self) * BYTES_PER_PIECE;
        if bytes > SURE_BYTES
            && machine::free_address_space().is_some_and(|free| bytes > free.into())
        {
            return Err(Error::of(
                ErrorKind::Limit,
                "the system has no more memory for so many pieces",
            ));
        }
        area.squares(self).try_for_each(|square| self.set(square, cell.clone()))
    }

    pub(crate) fn add_named_targets(&mut self, name: &str, n: u64) -> Result<()> {
        let area = self.read_area(name, name.trim(), n, &[])?;
        self.check_extent(&area, self.most_marked())?;
        let Area::Pattern(_) = area else { return self.add_target_runs(area.runs(self)) };

        let (holes, walls) = (self.holes.clone(), self.walls.clone());
        let runs = area.runs(self).filter(|run| {
            holes.first_in(run.clone()).is_none() && walls.first_in(run.clone()).is_none()
        });
        self.add_target_runs(runs)
    }

    pub(crate) fn put_named(&mut self, text: &str, n: u64) -> Result<()> {
        let Some((piece, squares)) = text.rsplit_once('@') else {
            return Err(Error::new(format!("`{}` names no square", shorten(text)))
                .with_help("write PIECE@SQUARE, such as `queen@d4` or `black:king@1,5`"));
        };
        let (piece, color) = parse_colored(piece)?;
        self.set_named(squares, Cell::Piece(piece, color), n)
    }

    /// Reads `name`, a slice of `text`. `more` are other names that would have been right there.
    pub(crate) fn read_area(&self, text: &str, name: &str, n: u64, more: &[&str]) -> Result<Area> {
        if let Some(named) = Pattern::NAMED.iter().find(|named| name.eq_ignore_ascii_case(named.0))
        {
            let area = Area::Pattern(named.1);
            return area.check(self).map(|()| area).map_err(|error| error.at_part(text, name));
        } else if name.contains(|c: char| c.is_ascii_digit() || c == ',') {
            let (from, to) = self.corners(text, name, n)?;
            return Ok(Area::Rectangle { from, to });
        }

        let names = || Pattern::NAMED.iter().map(|named| named.0).chain(more.iter().copied());
        let all = format!(
            "write a square such as d4 or 5,4, a rectangle such as a1:c3, or one of {}",
            names().collect::<Vec<_>>().join(", ")
        );
        Err(Error::new(format!("`{}` names no squares", shorten(name)))
            .with_help(suggestion(name, names()).unwrap_or(all))
            .at_part(text, name))
    }

    fn most_marked(&self) -> u64 {
        if self.area() > limits::BITMAP_SQUARES.into() { limits::SPARSE_SQUARES } else { u64::MAX }
    }

    fn check_extent(&self, area: &Area, most: u64) -> Result<()> {
        let (subject, most) = match area {
            Area::Rectangle { .. } => ("this rectangle", most),
            _ => ("this name", most.min(limits::NAMED_SQUARES)),
        };
        limits::check(subject, area.extent(self), most, "squares")
    }

    /// The top left and the bottom right of the rectangle `name`, a slice of `text`.
    fn corners(&self, text: &str, name: &str, n: u64) -> Result<(Square, Square)> {
        let (first, second) = name.split_once(':').unwrap_or((name, name));
        let corner = |part| self.square_with_n(part, n).map_err(|error| error.at_part(text, part));
        let (from, to) = Area::corners(corner(first)?, corner(second)?);
        Area::Rectangle { from, to }.check(self).map_err(|error| error.at_part(text, name))?;
        Ok((from, to))
    }
}
