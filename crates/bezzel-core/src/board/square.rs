//! A square, and the two ways of naming one.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::vector::{AXES, FRONT_AXES};
use crate::error::{Error, Result, shorten};
use crate::limits;
use crate::term::Term;

/// A square of a board, or a cell of hexagons or of a box. Squares sort row by row from the top left, in a box layer by layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// In a box, the coordinates before the row: 16 bits for each, from 1, and the last in the lowest.
    pub(crate) front: u64,
    /// Rows above this one.
    pub(crate) y: u32,
    /// Squares left of this one in its row.
    pub(crate) x: u32,
}

impl Square {
    /// The square in this row and column, counted from 1 at the top left. On hexagons, the column is the place in the row.
    pub fn new(row: u64, column: u64) -> Result<Self> {
        Self::of(&[row, column])
    }

    /// The square with these coordinates: a row and a column, and in a box its layer and any further axes before them.
    pub fn of(coordinates: &[u64]) -> Result<Self> {
        let [ref leading @ .., row, column] = *coordinates else {
            return Err(miscounted(coordinates.len()));
        };
        if leading.len() > FRONT_AXES {
            return Err(miscounted(coordinates.len()));
        }

        let offset = |number: u64| u32::try_from(number.checked_sub(1)?).ok();
        let front = leading.iter().try_fold(0, |front, number| {
            (1..=limits::BOX_SIDE).contains(number).then_some(front << 16 | number)
        });
        match (front, offset(row), offset(column)) {
            (Some(front), Some(y), Some(x)) => Ok(Self { front, y, x }),
            _ => {
                let name = comma_separated(coordinates.iter().copied());
                Err(Error::new(format!("the square {name} is off the board"))
                    .with_help("rows and columns count from 1"))
            }
        }
    }

    /// The square with so many rows above it, and so many squares left of it.
    #[inline]
    pub(crate) const fn plane(y: u32, x: u32) -> Self {
        Self { front: 0, y, x }
    }

    /// The same row and column in a layer of a box with so many axes.
    pub(crate) fn in_layer(self, layer: [i32; FRONT_AXES], axes: usize) -> Self {
        let front = layer[AXES - axes..].iter().fold(0, |front, &at| front << 16 | (at as u64 + 1));
        Self { front, ..self }
    }

    /// The coordinates before the row, from 0.
    #[inline]
    pub(crate) fn layer(self) -> [i32; FRONT_AXES] {
        [48, 32, 16, 0].map(|shift| ((self.front >> shift) as u16).saturating_sub(1).into())
    }

    /// How many coordinates it has.
    #[inline]
    pub(crate) fn axes(self) -> usize {
        AXES - self.front.leading_zeros() as usize / 16
    }

    /// What [`of`](Self::of) takes.
    pub fn coordinates(self) -> impl ExactSizeIterator<Item = u64> + Clone {
        let [a, b, c, d] = self.layer().map(|at| at as u64 + 1);
        [a, b, c, d, self.row(), self.column()].into_iter().skip(AXES - self.axes())
    }

    /// In a box, its coordinates before the row: `2`, or with further axes `1,3`.
    pub fn layer_name(self) -> Option<String> {
        (self.front != 0).then(|| comma_separated(self.coordinates().take(self.axes() - 2)))
    }

    /// Its coordinates as an argument has them: `5,4`.
    pub fn numbers(self) -> String {
        comma_separated(self.coordinates())
    }

    /// The row, from 1 at the top.
    pub fn row(self) -> u64 {
        u64::from(self.y) + 1
    }

    /// The column, from 1 at the left.
    pub fn column(self) -> u64 {
        u64::from(self.x) + 1
    }

    /// The column as chess names it: `a` to `z`, then `aa`, `ab` and so on.
    pub fn file(self) -> String {
        let mut letters = Vec::new();
        let mut rest = self.column();
        while rest > 0 {
            letters.push(char::from(b'a' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        letters.iter().rev().collect()
    }

    /// Reads `d4` or `5,4`, or `n,n-1`. Ranks count from the bottom, so they need the number of rows.
    pub(crate) fn parse(text: &str, rows: u64, n: u64) -> Result<Self> {
        let name = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let malformed = || {
            Error::new(format!("`{}` is not a square", shorten(text)))
                .with_help("write a file and a rank such as `d4`, or row,column such as `5,4`")
        };
        let off_board = || Error::new(format!("the square {} is off the board", shorten(name)));

        let number = |digits: &str| {
            let digits = digits.trim();
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(malformed());
            }
            digits.parse::<u64>().map_err(|_| off_board())
        };

        let coordinate = |part: &str| match Term::split(part.trim()) {
            Some((term, "")) => u64::try_from(term.at(n))
                .map_err(|_| off_board().with_help(format!("n is {n} here"))),
            _ => number(part),
        };

        if name.contains(',') {
            return Self::of(&name.split(',').map(coordinate).collect::<Result<Vec<_>>>()?);
        }

        let rank = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let file = &name[..name.len() - rank.len()];
        let rank = if file.is_empty() { return Err(malformed()) } else { number(rank)? };
        let column = file.bytes().fold(0u64, |column, letter| {
            column.saturating_mul(26).saturating_add(u64::from(letter & 31))
        });

        if rank == 0 || rank > rows || column > limits::SIDE {
            return Err(off_board().with_help(format!("ranks run from 1 to {rows}")));
        }
        Self::new(rows + 1 - rank, column)
    }
}

fn comma_separated(numbers: impl Iterator<Item = u64>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

fn miscounted(coordinates: usize) -> Error {
    Error::new(format!(
        "a square has 2 coordinates, or in a box up to {AXES}, and this has {coordinates}"
    ))
}

/// A list of two to six numbers, and its length. A file may hold millions, so none is allocated.
pub(crate) fn read_coordinates<'de, D: Deserializer<'de>, T: Deserialize<'de> + Copy + Default>(
    deserializer: D,
) -> std::result::Result<([T; AXES], usize), D::Error> {
    struct List<T>([T; AXES]);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = ([T; AXES], usize);

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a square, such as [5,4]")
        }

        fn visit_seq<A: SeqAccess<'de>>(
            mut self,
            mut list: A,
        ) -> std::result::Result<Self::Value, A::Error> {
            let mut len = 0;
            while let Some(number) = list.next_element()? {
                self.0[len.min(AXES - 1)] = number;
                len += 1;
            }
            match len {
                2..=AXES => Ok((self.0, len)),
                _ => Err(serde::de::Error::custom(miscounted(len))),
            }
        }
    }
    deserializer.deserialize_seq(List([T::default(); AXES]))
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Square{self}")
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", self.numbers())
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.front {
            0 => [self.row(), self.column()].serialize(serializer),
            _ => serializer.collect_seq(self.coordinates()),
        }
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let (coordinates, len) = read_coordinates(deserializer)?;
        Self::of(&coordinates[..len]).map_err(serde::de::Error::custom)
    }
}
