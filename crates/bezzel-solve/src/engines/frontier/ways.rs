//! For each state of a table, the variables of the cheapest way to it. Ways share their beginnings.

use serde::{Deserialize, Serialize};

use super::layer::Cargo;
use super::table::{Arrival, Payload, TABLE_FACTOR, renew};
use crate::budget::{Pace, Stop};
use crate::index::Var;

/// The links grow in blocks of this length, so they are never copied.
const BLOCK: usize = 1 << 12;

/// The number of the link that stands for no variable, where every way begins.
const START: u32 = 0;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Link {
    /// An earlier one.
    before: u32,
    var: Var,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ways {
    /// The last link of each state.
    present: Vec<u32>,
    blocks: Vec<Vec<Link>>,
    #[serde(skip)]
    next: Vec<u32>,
    /// The variable of the turn.
    #[serde(skip)]
    var: Var,
}

impl Ways {
    pub fn new() -> Self {
        Self {
            present: vec![START],
            blocks: vec![vec![Link { before: START, var: Var::NONE }]],
            next: Vec::new(),
            var: Var::NONE,
        }
    }

    fn links(&self) -> usize {
        self.blocks.last().map_or(0, |last| (self.blocks.len() - 1) * BLOCK + last.len())
    }

    fn link(&mut self, number: u32) -> &mut Link {
        &mut self.blocks[number as usize / BLOCK][number as usize % BLOCK]
    }

    #[inline(always)]
    fn extend(&mut self, before: u32, var: Var) -> u32 {
        let number = self.links();
        if number.is_multiple_of(BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        self.blocks[number / BLOCK].push(Link { before, var });
        number as u32
    }

    /// Takes a whole turn, in which each next state comes from a present one and may add a variable.
    pub fn follow(
        &mut self,
        steps: impl ExactSizeIterator<Item = (u32, Option<Var>)>,
    ) -> Result<(), Stop> {
        self.make_room(steps.len())?;
        for (from, var) in steps {
            let before = self.present[from as usize];
            let link = var.map_or(before, |var| self.extend(before, var));
            self.next.push(link);
        }
        std::mem::swap(&mut self.present, &mut self.next);
        Ok(())
    }

    fn make_room(&mut self, states: usize) -> Result<(), Stop> {
        if self.links() + states > u32::MAX as usize {
            return Err(Stop::TooLarge);
        }
        renew(&mut self.next, states);
        Ok(())
    }

    /// The way to the first state.
    pub fn choice(mut self) -> Vec<Var> {
        let (mut choice, mut number) = (Vec::new(), self.present[0]);
        while number != START {
            let Link { before, var } = *self.link(number);
            choice.push(var);
            number = before;
        }
        choice
    }
}

impl Cargo for Ways {
    fn is_sound(&self, states: usize) -> bool {
        let Some((last, full)) = self.blocks.split_last() else { return false };
        let mut links = self.blocks.iter().flatten().zip(0..).skip(1);
        full.iter().all(|block| block.len() == BLOCK)
            && (1..=BLOCK).contains(&last.len())
            && links.all(|(link, number)| link.before < number)
            && self.present.len() == states
            && self.present.iter().all(|&number| (number as usize) < self.links())
    }

    /// Most links are of ways that have died out.
    fn trim(&mut self) {
        const DEAD: u32 = u32::MAX;
        let mut new_number = vec![DEAD; self.links()];
        self.present.iter().chain([&START]).for_each(|&number| new_number[number as usize] = START);
        for number in (1..self.links() as u32).rev() {
            if new_number[number as usize] != DEAD {
                new_number[self.link(number).before as usize] = START;
            }
        }

        let mut kept = 0;
        for number in 0..self.links() as u32 {
            if new_number[number as usize] != DEAD {
                let Link { before, var } = *self.link(number);
                *self.link(kept) = Link { before: new_number[before as usize], var };
                new_number[number as usize] = kept;
                kept += 1;
            }
        }

        self.present.iter_mut().for_each(|number| *number = new_number[*number as usize]);
        self.present.shrink_to_fit();
        self.next = Vec::new();
        let last = (kept as usize - 1) / BLOCK;
        self.blocks.truncate(last + 1);
        self.blocks[last].truncate(kept as usize - last * BLOCK);
    }
}

impl Payload for Ways {
    fn bytes(&self, states: usize, _: u32) -> usize {
        size_of::<Link>() * (self.links() + states) + TABLE_FACTOR * size_of::<u32>() * states
    }

    fn begin(&mut self, var: Var, _: u32, states: usize, _: &mut Pace) -> Result<usize, Stop> {
        self.var = var;
        self.make_room(2 * states).map(|()| 24)
    }

    #[inline(always)]
    fn carry(&mut self, from: usize, is_chosen: bool, arrival: Arrival) {
        if let Arrival::Equal(_) | Arrival::Dearer(_) = arrival {
            return;
        }
        let link =
            if is_chosen { self.extend(self.present[from], self.var) } else { self.present[from] };
        match arrival {
            Arrival::Cheaper(state) => self.next[state] = link,
            _ => self.next.push(link),
        }
    }

    fn end(&mut self, _: &[i64]) {
        std::mem::swap(&mut self.present, &mut self.next);
    }

    fn held(&self) -> usize {
        size_of::<Link>() * BLOCK * self.blocks.len()
            + size_of::<u32>() * (self.present.capacity() + self.next.capacity())
    }

    /// The first link of each of its ways holds no variable, but the number of the link that the way goes on from.
    fn part(&self, states: &[u32]) -> Self {
        let mut part = Self::new();
        part.present = states
            .iter()
            .map(|&state| part.extend(START, Var(self.present[state as usize])))
            .collect();
        part
    }

    fn gather(&mut self, parts: Vec<Self>, pace: &mut Pace) -> Result<(), Stop> {
        if self.links() + parts.iter().map(Self::links).sum::<usize>() > u32::MAX as usize {
            return Err(Stop::TooLarge);
        }
        let mut present = Vec::with_capacity(parts.iter().map(|part| part.present.len()).sum());
        for part in parts {
            pace.step(8 * part.links())?;
            let mut numbers = vec![START];
            for &Link { before, var } in part.blocks.iter().flatten().skip(1) {
                numbers.push(if before == START {
                    var.0
                } else {
                    self.extend(numbers[before as usize], var)
                });
            }
            present.extend(part.present.iter().map(|&number| numbers[number as usize]));
        }
        (self.present, self.next) = (present, Vec::new());
        Ok(())
    }
}
