//! The kinds of board on which a piece's notation means different steps.

use std::collections::BTreeSet;

use crate::board::shape::{Form, Shape};
use crate::board::topology::Topology;
use crate::board::vector::{AXES, Vector};
use crate::error::{Error, Result};
use crate::limits;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Space {
    Plane,
    /// The same steps, of which some may be [one-way](crate::board::step::Mode::OneWay).
    Twisted,
    Hexagons,
    /// With its number of axes.
    Box(u8),
}

impl Space {
    pub const ALL: [Self; 7] = [
        Self::Plane,
        Self::Twisted,
        Self::Hexagons,
        Self::Box(3),
        Self::Box(4),
        Self::Box(5),
        Self::Box(6),
    ];

    #[inline]
    pub fn of(shape: Shape, topology: Topology) -> Self {
        match shape.form {
            Form::Rectangle if topology.is_twisted() => Self::Twisted,
            Form::Rectangle => Self::Plane,
            Form::Triangle | Form::Hexagon => Self::Hexagons,
            Form::Box(axes) => Self::Box(axes),
        }
    }

    /// Whether some way is forward, and another left.
    pub fn has_directions(self) -> bool {
        self <= Self::Twisted
    }

    /// Where it is, in words.
    pub fn place(self) -> String {
        match self {
            Self::Plane | Self::Twisted => "on a rectangle".into(),
            Self::Hexagons => "on hexagons".into(),
            Self::Box(axes) => format!("in a box of {axes} sides"),
        }
    }

    /// How many numbers a vector is written with.
    fn coordinates(self) -> usize {
        match self {
            Self::Plane | Self::Twisted => 2,
            Self::Hexagons => 3,
            Self::Box(axes) => axes.into(),
        }
    }

    /// The legs of each of the king's leaps, the wazir's first.
    pub fn royal_leaps(self) -> Vec<Vec<i64>> {
        let most = if let Self::Box(axes) = self { axes.into() } else { 2 };
        (1..=most).map(|axes| if axes == 1 { vec![0, 1] } else { vec![1; axes] }).collect()
    }

    pub fn king_steps(self) -> Vec<Vector> {
        self.royal_leaps().iter().flat_map(|legs| self.leaps(legs).unwrap_or_default()).collect()
    }

    /// Just the vector that these numbers name. On hexagons they are cube coordinates, of which the third follows from the others.
    pub fn vector(self, numbers: &[i64]) -> Result<Vector> {
        let (wanted, found) = (self.coordinates(), numbers.len());
        if found != wanted {
            return Err(Error::new(format!(
                "a vector there has {wanted} numbers, and this has {found}"
            )));
        } else if self == Self::Hexagons && numbers.iter().sum::<i64>() != 0 {
            return Err(Error::new(
                "the three numbers of a vector there add up to 0, as in (1,2,-3)",
            ));
        }

        let kept = if self == Self::Hexagons { &numbers[..2] } else { numbers };
        let mut axes = [0; AXES];
        axes[AXES - kept.len()..].copy_from_slice(kept);
        self.check_length(numbers).map(|()| Vector::of(axes))
    }

    /// The vectors of a leap: its legs in every order, and with every sign.
    ///
    /// On hexagons (a,b) is (a,b,-a-b). That makes W, F and N Gliński's, and each other leap the same sum of W and F as on squares.
    pub fn leaps(self, legs: &[i64]) -> Result<Vec<Vector>> {
        if self == Self::Hexagons {
            let Vector { y: a, x: b, .. } = match *legs {
                [a, b] => Vector::plane(a.abs(), b.abs()),
                _ => self.vector(legs)?,
            };
            let pairs =
                [(a, b), (b, -a - b), (-a - b, a)].into_iter().flat_map(|(y, x)| [(y, x), (x, y)]);
            let all = pairs.map(|(y, x)| Vector::plane(y, x)).flat_map(|by| [by, -by]);
            return Ok(all.collect::<BTreeSet<_>>().into_iter().collect());
        }

        let axes = self.coordinates();
        if legs.len() > axes {
            return Err(Error::new(format!("its leap needs {} axes", legs.len())));
        }
        self.check_length(legs)?;

        let mut vectors = vec![Vector::ZERO];
        for &leg in legs.iter().filter(|&&leg| leg != 0) {
            let extended = vectors.iter().flat_map(|&by| {
                let free = (AXES - axes..AXES).filter(move |&axis| by.axes()[axis] == 0);
                free.flat_map(move |axis| [leg, -leg].map(|leg| by + Vector::unit(axis) * leg))
            });
            vectors = extended.collect();
            vectors.sort_unstable();
            vectors.dedup();
        }
        Ok(vectors)
    }

    fn check_length(self, legs: &[i64]) -> Result<()> {
        let longest = legs.iter().map(|leg| leg.unsigned_abs()).max().unwrap_or(0).into();
        match self {
            Self::Box(_) => limits::check("a leap there", longest, limits::BOX_SIDE, "cells"),
            _ => Ok(()),
        }
    }
}
