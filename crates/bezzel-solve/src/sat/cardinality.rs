//! Clauses that add up literals.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::cnf::Cnf;
use crate::budget::Stop;

impl Cnf<'_> {
    /// The weights of the true literals add up to a number in `range`.
    pub(super) fn sum_within(
        &mut self,
        terms: &[(i32, u64)],
        range: RangeInclusive<u64>,
    ) -> Result<(), Stop> {
        let total: u64 = terms.iter().map(|term| term.1).sum();
        let (low, high) = (*range.start(), total.min(*range.end()));
        if low > high {
            return self.add([]);
        }

        // The highest sum that has to be told from those above it.
        let top = |low: u64, high: u64| if high < total { high + 1 } else { low };
        if top(total - high, total - low) < top(low, high) && !self.counters.contains_key(terms) {
            let negated: Vec<_> =
                terms.iter().map(|&(literal, weight)| (-literal, weight)).collect();
            self.sum_within(&negated, total - high..=total - low)?;
        } else if total.saturating_mul(top(low, high)) > self.budget.tuning.most_unary as u64 {
            let bits = self.binary(terms)?;
            self.binary_at_most(&bits, high)?;
            let negated: Vec<i32> = bits.iter().map(|bit| -bit).collect();
            self.binary_at_most(&negated, (1 << bits.len()) - 1 - low)?;
        } else if top(low, high) > 0 {
            let more_than = self.counter(terms, top(low, high) as usize)?;
            more_than[..low as usize].iter().try_for_each(|&literal| self.add([literal]))?;
            if let Some(&passed) = more_than.get(high as usize).filter(|_| high < total) {
                self.add([-passed])?;
            }
        }
        Ok(())
    }

    /// The sum of `plus` less that of `minus` lies in `range`. Each is counted on its own, and so only once
    /// for all the rows that have it. Says whether they were small enough for that.
    pub(super) fn difference_within(
        &mut self,
        [plus, minus]: [&[(i32, u64)]; 2],
        range: RangeInclusive<i64>,
    ) -> Result<bool, Stop> {
        let totals = [plus, minus].map(|terms| terms.iter().map(|term| term.1).sum::<u64>());
        if totals.iter().any(|total| {
            *total == 0 || total.saturating_mul(*total) > self.budget.tuning.most_unary as u64
        }) {
            return Ok(false);
        }
        let (plus, minus) =
            (self.counter(plus, totals[0] as usize)?, self.counter(minus, totals[1] as usize)?);
        for (one, other, gap) in [(&minus, &plus, *range.start()), (&plus, &minus, -*range.end())] {
            // If one sum reaches a number, the other reaches that and the gap.
            for reached in 0..=one.len() {
                if let Ok(index) = usize::try_from(reached as i64 + gap - 1) {
                    let unless = reached.checked_sub(1).map(|index| -one[index]);
                    self.add(unless.into_iter().chain(other.get(index).copied()))?;
                }
            }
        }
        Ok(true)
    }

    /// [`Cnf::unary`], or a counter of the same sum that is there already and goes as high.
    fn counter(&mut self, terms: &[(i32, u64)], top: usize) -> Result<Vec<i32>, Stop> {
        let known = self.counters.get(terms).map_or(0, Vec::len);
        if known < top {
            // A bound that keeps rising then needs few counters.
            let counter = self.unary(terms, top.max(2 * known))?;
            self.counters.insert(terms.to_vec(), counter);
        }
        Ok(self.counters[terms].clone())
    }

    /// Bailleux and Boufkhad's totalizer, cut off at `top`: item `i` says that the sum is above `i`.
    fn unary(&mut self, terms: &[(i32, u64)], top: usize) -> Result<Vec<i32>, Stop> {
        if let &[(literal, weight)] = terms {
            return Ok(vec![literal; weight.min(top as u64) as usize]);
        }
        let (left, right) = terms.split_at(terms.len() / 2);
        let (left, right) = (self.unary(left, top)?, self.unary(right, top)?);
        let sum: Vec<i32> = (0..top.min(left.len() + right.len())).map(|_| self.fresh()).collect();
        let reaches = |sums: &[i32], sum: usize| sum.checked_sub(1).map(|index| sums[index]);
        for a in 0..=left.len() {
            for b in 0..=right.len().min(sum.len() - a) {
                if let Some(reached) = reaches(&sum, a + b) {
                    let both = [reaches(&left, a), reaches(&right, b)].into_iter().flatten();
                    self.add(both.map(|literal| -literal).chain([reached]))?;
                }
                if let Some(&passed) = sum.get(a + b) {
                    self.add(
                        left.get(a).into_iter().chain(right.get(b)).copied().chain([-passed]),
                    )?;
                }
            }
        }
        Ok(sum)
    }

    /// A network of adders (Warners, 1998): the bits of the sum, lowest first.
    fn binary(&mut self, terms: &[(i32, u64)]) -> Result<Vec<i32>, Stop> {
        if let Some(known) = self.adders.get(terms) {
            return Ok(known.clone());
        }

        let heaviest = terms.iter().map(|term| term.1).max().unwrap_or(0);
        let (mut bits, mut column) = (Vec::new(), VecDeque::new());
        while !column.is_empty() || heaviest >> bits.len() > 0 {
            column.extend(
                terms.iter().filter(|term| term.1 >> bits.len() & 1 == 1).map(|term| term.0),
            );
            let mut carries = VecDeque::new();
            while column.len() > 1 {
                let inputs: Vec<i32> = column.drain(..column.len().min(3)).collect();
                let (sum, carry) = self.adder(&inputs)?;
                column.push_back(sum);
                carries.push_back(carry);
            }
            bits.push(match column.pop_front() {
                Some(bit) => bit,
                None => self.any([].into_iter())?,
            });
            column = carries;
        }
        self.adders.insert(terms.to_vec(), bits.clone());
        Ok(bits)
    }

    /// The sum and the carry of two or three bits.
    fn adder(&mut self, inputs: &[i32]) -> Result<(i32, i32), Stop> {
        let (sum, carry) = (self.fresh(), self.fresh());
        let signed = |literal: i32, is_true: bool| if is_true { literal } else { -literal };
        for case in 0..1u32 << inputs.len() {
            let differs =
                inputs.iter().zip(0..).map(|(&input, bit)| signed(input, case >> bit & 1 == 0));
            self.add(differs.clone().chain([signed(sum, case.count_ones() % 2 == 1)]))?;
            self.add(differs.chain([signed(carry, case.count_ones() >= 2)]))?;
        }
        Ok((sum, carry))
    }

    fn binary_at_most(&mut self, bits: &[i32], most: u64) -> Result<(), Stop> {
        for place in (0..bits.len()).filter(|place| most >> place & 1 == 0) {
            let ones_above = (place + 1..bits.len()).filter(|above| most >> above & 1 == 1);
            self.add(ones_above.chain([place]).map(|place| -bits[place]))?;
        }
        Ok(())
    }
}

#[cfg(all(test, feature = "sat"))]
mod tests {
    use super::*;
    use crate::budget::Budget;

    #[test]
    fn both_adders_allow_just_the_range() {
        let cases: [&[u64]; 5] = [&[1], &[1; 7], &[4, 4], &[1, 2, 8, 8], &[5, 3, 9, 1, 6]];
        for (weights, most_unary) in cases.into_iter().flat_map(|case| [(case, 0), (case, 9999)]) {
            let mut budget = Budget::unlimited();
            budget.tuning.most_unary = most_unary;
            let terms: Vec<(i32, u64)> = (1..).zip(weights.iter().copied()).collect();
            let total: u64 = weights.iter().sum();
            for (low, high) in
                (0..total + 2).flat_map(|low| (0..total + 2).map(move |high| (low, high)))
            {
                let mut cnf = Cnf::new(terms.len(), &budget).unwrap();
                cnf.sum_within(&terms, low..=high).unwrap();
                let mut solver: cadical::Solver = cadical::Solver::new();
                cnf.clauses_from(0).for_each(|clause| solver.add_clause(clause.iter().copied()));
                for mask in 0..1 << terms.len() {
                    let is_true = |literal: i32| mask >> (literal - 1) & 1 == 1;
                    let sum = terms.iter().filter(|term| is_true(term.0)).map(|term| term.1).sum();
                    let assumed =
                        terms.iter().map(|term| if is_true(term.0) { term.0 } else { -term.0 });
                    let expected = Some((low..=high).contains(&sum));
                    assert_eq!(solver.solve_with(assumed), expected, "{sum} of {weights:?}");
                }
            }
        }
    }
}
