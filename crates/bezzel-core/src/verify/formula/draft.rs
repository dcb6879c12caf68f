//! A formula while it is written: its variables, its constraints, and what defines its helpers.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;

use super::constraint::{Bit, Constraint, Literal};
use crate::limits;
use crate::question::range::Range;

/// A constraint or a variable takes as much room as this many terms.
const OVERHEAD: usize = 4;
/// The watcher is asked again after this much work.
const WATCH_INTERVAL: usize = 1 << 14;

const HELPERS: &str = "\
Each other variable is 1 just if all of some literals are, or just if any is. It is named for its first use:
  attack_R_C_P_on_S_D: part P (0 is a fixed piece) stands on R,C, and has a clear way to S,D;
  hit_R_C_P_on_S_D: part P would have a clear way from R,C to a piece on S,D;
  piece_R_C, safe_R_C, covered_R_C, attacked_R_C: so it is with that square.";

/// Why there is no formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    TooLarge,
    /// The watcher ended it.
    Stopped,
}

pub(super) type Drafted<T = ()> = Result<T, Halt>;

/// Is told the formula's size so far, in terms, and says whether to go on.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(usize) -> bool;

/// Which way round a constraint reads best.
#[derive(Clone, Copy)]
pub(super) enum Wording {
    AtLeast,
    AtMost,
}

#[derive(Default)]
pub(super) struct Text {
    pub names: Vec<String>,
    pub constraints: IndexMap<Constraint, Wording>,
    /// Each with the number of the constraint that it comes before.
    pub comments: Vec<(usize, String)>,
    /// The helpers: for some literals, the one that is true just if all of them are.
    pub gates: IndexMap<Vec<Literal>, Literal>,
}

pub(super) struct Draft<'a> {
    text: Text,
    /// It is written only if a constraint follows.
    comment: Option<String>,
    /// How many helpers have asked for each name.
    namesakes: HashMap<String, usize>,
    size: usize,
    work: usize,
    watcher: Watcher<'a>,
}

impl<'a> Draft<'a> {
    pub fn new(watcher: Watcher<'a>) -> Self {
        let (text, namesakes) = Default::default();
        Self { text, comment: None, namesakes, size: 0, work: 0, watcher }
    }

    pub fn spend(&mut self, work: usize) -> Drafted {
        let before = self.work;
        self.work += work;
        if self.work as u64 > limits::FORMULA_WORK {
            return Err(Halt::TooLarge);
        }
        let is_due = before / WATCH_INTERVAL != self.work / WATCH_INTERVAL;
        if is_due && !(self.watcher)(self.size) { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// Notes terms that are kept.
    pub fn grow(&mut self, terms: usize) -> Drafted {
        self.size += terms;
        self.spend(terms)
    }

    pub fn variable(&mut self, name: String) -> Drafted<u32> {
        self.text.names.push(name);
        self.grow(OVERHEAD).map(|()| self.text.names.len() as u32 - 1)
    }

    /// Says what the next constraints mean.
    pub fn comment(&mut self, text: impl Into<String>) {
        self.comment = Some(text.into());
    }

    /// Its number from 0, unless every placement meets it. No constraint is written twice.
    fn add(&mut self, mut constraint: Constraint, mut wording: Wording) -> Drafted<Option<usize>> {
        if constraint.degree <= 0 {
            return self.spend(1 + constraint.terms.len()).map(|()| None);
        } else if constraint.terms.is_empty() {
            (constraint, wording) = (Constraint::new([(!self.always()?, 1)], 1), Wording::AtLeast);
        }
        self.grow(OVERHEAD + constraint.terms.len())?;
        let next = self.text.constraints.len();
        let entry = self.text.constraints.entry(constraint);
        let number = entry.index();
        entry.or_insert(wording);
        self.text
            .comments
            .extend(self.comment.take_if(|_| number == next).map(|text| (next, text)));
        Ok(Some(number))
    }

    pub fn at_least(&mut self, terms: impl IntoIterator<Item = (Bit, i64)>, least: i64) -> Drafted {
        self.add(Constraint::new(terms, least), Wording::AtLeast).map(drop)
    }

    pub fn at_most(&mut self, terms: impl IntoIterator<Item = (Bit, i64)>, most: i64) -> Drafted {
        let negated = terms.into_iter().map(|(bit, coefficient)| (bit, -coefficient));
        self.add(Constraint::new(negated, -most), Wording::AtMost).map(drop)
    }

    /// One of the bits is true. Returns the constraint's number, if it needs one.
    pub fn one_of(&mut self, bits: impl IntoIterator<Item = Bit>) -> Drafted<Option<usize>> {
        let terms = BTreeSet::from_iter(bits).into_iter().map(|bit| (bit, 1));
        self.add(Constraint::new(terms, 1), Wording::AtLeast)
    }

    /// If `given` is true, so many of the bits are.
    pub fn so_many_if(&mut self, given: Bit, bits: &[Bit], range: Range) -> Drafted {
        let (terms, all) = (bits.iter().map(|&bit| (bit, 1)), bits.len() as i64);
        let least = i64::from(range.least).min(all + 1);
        self.at_least(terms.clone().chain([(!given, least)]), least)?;
        match range.most.map(i64::from).filter(|&most| most < all) {
            Some(most) => self.at_most(terms.chain([(given, all - most)]), all),
            None => Ok(()),
        }
    }

    pub fn so_many(&mut self, bits: &[Bit], range: Range) -> Drafted {
        self.so_many_if(Bit::Known(true), bits, range)
    }

    /// A variable that is always true, since the format has no constants.
    pub fn always(&mut self) -> Drafted<Bit> {
        self.gate(Vec::new(), false, || "always".into())
    }

    /// True just if all the bits are. If that takes a new helper, it gets the `name`.
    pub fn all(
        &mut self,
        bits: impl IntoIterator<Item = Bit>,
        name: impl FnOnce() -> String,
    ) -> Drafted<Bit> {
        self.conjunction(bits, false, name)
    }

    /// The same for any of the bits.
    pub fn any(
        &mut self,
        bits: impl IntoIterator<Item = Bit>,
        name: impl FnOnce() -> String,
    ) -> Drafted<Bit> {
        self.conjunction(bits.into_iter().map(|bit| !bit), true, name).map(|none| !none)
    }

    /// True just if so many of the bits are, or more. It counts them one by one.
    pub fn reaches(&mut self, bits: &[Bit], least: u64, name: impl Fn() -> String) -> Drafted<Bit> {
        if least > bits.len() as u64 {
            return Ok(Bit::Known(false));
        } else if least == 1 {
            return self.any(bits.iter().copied(), name);
        }

        let mut reached: Vec<Bit> = (0..=least).map(|number| Bit::Known(number == 0)).collect();
        for &bit in bits {
            self.spend(reached.len())?;
            for number in (1..reached.len()).rev() {
                let now = self.all([reached[number - 1], bit], &name)?;
                reached[number] = self.any([reached[number], now], &name)?;
            }
        }
        Ok(reached[least as usize])
    }

    fn conjunction(
        &mut self,
        bits: impl IntoIterator<Item = Bit>,
        is_negated: bool,
        name: impl FnOnce() -> String,
    ) -> Drafted<Bit> {
        let mut inputs = Vec::new();
        for bit in bits {
            match bit {
                Bit::Known(true) => {}
                Bit::Known(false) => return Ok(bit),
                Bit::Open(literal) => inputs.push(literal),
            }
        }
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => Ok(Bit::Known(true)),
            [only] => Ok(Bit::Open(only)),
            _ if inputs.windows(2).any(|pair| pair[0] == !pair[1]) => Ok(Bit::Known(false)),
            _ => self.gate(inputs, is_negated, name),
        }
    }

    fn gate(
        &mut self,
        inputs: Vec<Literal>,
        is_negated: bool,
        name: impl FnOnce() -> String,
    ) -> Drafted<Bit> {
        if let Some(&known) = self.text.gates.get(&inputs) {
            return Ok(Bit::Open(known));
        }
        let mut name = name();
        let earlier = self.namesakes.entry(name.clone()).or_default();
        *earlier += 1;
        if *earlier > 1 {
            name = format!("{name}_v{earlier}");
        }
        self.grow(OVERHEAD + inputs.len())?;
        let output = Literal { variable: self.variable(name)?, is_negated };
        self.text.gates.insert(inputs, output);
        Ok(Bit::Open(output))
    }

    /// Ends with two constraints for each helper, which leave it just one value in any placement.
    pub fn finish(mut self) -> Drafted<Text> {
        self.comment(HELPERS);
        let gates = std::mem::take(&mut self.text.gates);
        for (inputs, &output) in &gates {
            let (bits, len) = (inputs.iter().map(|&input| Bit::Open(input)), inputs.len() as i64);
            self.at_least(
                bits.clone().map(|bit| (bit, 1)).chain([(Bit::Open(!output), len)]),
                len,
            )?;
            self.one_of(bits.map(|bit| !bit).chain([Bit::Open(output)]))?;
        }
        if (self.watcher)(self.size) { Ok(Text { gates, ..self.text }) } else { Err(Halt::Stopped) }
    }
}
