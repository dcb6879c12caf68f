//! Which variables decide each helper.
//!
//! A table works a helper out as soon as those have had their turns. So helpers add no choices to a count, and the
//! states need not remember what they were made from.

use std::collections::BTreeMap;

use super::automaton::Automaton;
use crate::budget::{Budget, Pace, Reservation, Stop};
use crate::index::Var;
use crate::model::{Model, Row, Sets};
use crate::parallel::Meter;

/// A helper that takes more to see through counts as undecided.
const MOST_INPUTS: usize = 64;
const MOST_TRIES: usize = 5000;

/// Whatever the other variables of its rows are, those leave the helper at most one value.
struct Definition {
    helper: Var,
    rows: Vec<usize>,
}

/// The constraints that are more than a set of pieces, with the definitions among them.
pub(super) struct Constraints {
    pub rows: Vec<Row>,
    /// Each comes after those of the other helpers in its rows.
    definitions: Vec<Definition>,
}

impl Constraints {
    /// `None` unless the other variables decide every helper. Each row must have a term.
    pub fn of(model: &Model, rows: Vec<Row>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let is_helper = |var: Var| model.variables[var].is_helper();
        let members: Sets<u32, Var> =
            rows.iter().map(|row| row.terms.iter().map(|term| term.0)).collect();
        let (rows_of, mut pace) = (members.transpose(model.len(), budget)?, budget.pace());
        let mut unknown: Vec<usize> = members.iter().map(<[Var]>::len).collect();
        let mut is_known = vec![false; model.len()];

        // For each helper, the rows in which it is the only unknown. `waiting` have just come to that.
        let mut closed = vec![Vec::new(); model.len()];
        let mut waiting =
            Vec::from_iter((0..rows.len() as u32).filter(|&row| unknown[row as usize] == 1));
        let (mut others, mut definitions) =
            (model.vars().filter(|&var| !is_helper(var)), Vec::new());
        let mut suspects = Vec::new();
        loop {
            for row in waiting.drain(..) {
                let last = members[row].iter().find(|&&var| !is_known[var]);
                if let Some(&helper) = last.filter(|&&var| is_helper(var)) {
                    closed[helper].push(row as usize);
                    suspects.extend((suspects.last() != Some(&helper)).then_some(helper));
                }
            }

            let var = match suspects.pop() {
                Some(helper) if is_known[helper] => continue,
                Some(helper) => {
                    let Some(own) = deciding(helper, &closed[helper], &rows, &mut pace)? else {
                        continue;
                    };
                    definitions.push(Definition { helper, rows: own });
                    helper
                }
                None => match others.next() {
                    Some(var) => var,
                    None => {
                        return Ok(is_known
                            .iter()
                            .all(|&known| known)
                            .then_some(Self { rows, definitions }));
                    }
                },
            };

            is_known[var] = true;
            for &row in &rows_of[var] {
                unknown[row as usize] -= 1;
                waiting.extend((unknown[row as usize] == 1).then_some(row));
            }
            pace.step(20 * (1 + rows_of[var].len()))?;
        }
    }

    /// The other variables in this order, each with the helpers after it whose last input it is.
    pub fn weave(&self, mut order: Vec<Var>) -> Vec<Var> {
        let mut turn_of = vec![0; order.len() + self.definitions.len()];
        order.iter().zip(0u32..).for_each(|(&var, turn)| turn_of[var] = turn);
        for Definition { helper, rows } in &self.definitions {
            let terms = rows.iter().flat_map(|&row| &self.rows[row].terms);
            turn_of[*helper] = terms.map(|term| turn_of[term.0]).max().unwrap_or(0);
            order.push(*helper);
        }
        order.sort_by_key(|&var| turn_of[var]);
        order
    }

    /// A legal choice, given all of it but its helpers.
    pub fn with_helpers(&self, model: &Model, mut choice: Vec<Var>) -> Vec<Var> {
        let mut is_chosen = vec![false; model.len()];
        choice.iter().for_each(|&var| is_chosen[var] = true);
        for &Definition { helper, ref rows } in &self.definitions {
            if !rows.iter().all(|&row| self.rows[row].holds(|var| is_chosen[var])) {
                is_chosen[helper] = true;
                choice.push(helper);
            }
        }
        choice
    }

    /// The `automata` of the rows, each with the definitions of its helpers put in their place as far as it stays small.
    ///
    /// A state then holds only what a constraint still asks of the pieces to come, and ends as soon as that is
    /// impossible. A helper that `is_needed` keeps its definition.
    pub async fn without_helpers(
        &self,
        automata: &[Automaton],
        turn_of: &[u32],
        mut is_needed: Vec<bool>,
        memory: &mut Reservation<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Automaton>, Stop> {
        let (mut automata, mut bytes) = (automata.to_vec(), 0);
        let mut defined: Vec<Option<Automaton>> = vec![None; turn_of.len()];
        let mut expand = async |own: &mut Automaton, defined: &[Option<Automaton>]| {
            for helper in Vec::from_iter(own.vars()) {
                let Some(definition) = &defined[helper] else { continue };
                let product = own.and(definition, Some(helper), turn_of);
                meter.spend(product.as_ref().map_or(50_000, |product| 3 * product.size()))?;
                *own = product.unwrap_or_else(|| std::mem::take(own));
            }
            bytes += 3 * own.size();
            meter.give_way().await;
            memory.cover(bytes)
        };

        for Definition { helper, rows } in &self.definitions {
            let mut whole = Some(Automaton::default());
            for &row in rows {
                expand(&mut automata[row], &defined).await?;
                whole = whole.and_then(|whole| whole.and(&automata[row], None, turn_of));
            }
            defined[*helper] = whole;
        }
        let mut definitions = Vec::new();
        for Definition { helper, rows } in &self.definitions {
            definitions.push((
                *helper,
                Vec::from_iter(rows.iter().map(|&row| std::mem::take(&mut automata[row]))),
            ));
        }
        for own in &mut automata {
            expand(own, &defined).await?;
            own.vars().for_each(|var| is_needed[var] = true);
        }

        // What is left of a definition that nothing reads is seldom more than always true.
        for (helper, rows) in definitions.into_iter().rev() {
            let unread = defined[helper].as_ref().filter(|_| !is_needed[helper]);
            let left =
                unread.and_then(|whole| Automaton::default().and(whole, Some(helper), turn_of));
            for own in
                left.map_or(rows, |left| vec![left]).into_iter().filter(|own| !own.always_holds())
            {
                own.vars().for_each(|var| is_needed[var] = true);
                automata.push(own);
            }
        }
        automata.retain(|own| !own.always_holds());
        Ok(automata)
    }
}

/// Some of the `closed` rows that decide the helper, if all of them do.
fn deciding(
    helper: Var,
    closed: &[usize],
    rows: &[Row],
    pace: &mut Pace,
) -> Result<Option<Vec<usize>>, Stop> {
    if !is_decided(helper, closed.iter().map(|&row| &rows[row]), pace)? {
        return Ok(None);
    }

    // A row with a variable that no other has is most likely a use of the helper.
    let mut uses = BTreeMap::<Var, usize>::new();
    closed
        .iter()
        .flat_map(|&row| &rows[row].terms)
        .for_each(|term| *uses.entry(term.0).or_default() += 1);
    let mut fewer = closed.to_vec();
    fewer.retain(|&row| rows[row].terms.iter().all(|term| uses[&term.0] > 1));
    let suffice = fewer.len() == closed.len()
        || is_decided(helper, fewer.iter().map(|&row| &rows[row]), pace)?;
    Ok(Some(if suffice { fewer } else { closed.to_vec() }))
}

/// How far a row's sum may yet rise and fall before it is broken.
type Room = [i64; 2];

/// Whether no values of the other variables of these rows let the helper be either.
fn is_decided<'r>(
    helper: Var,
    rows: impl Iterator<Item = &'r Row>,
    pace: &mut Pace,
) -> Result<bool, Stop> {
    // To hold either way, a row needs room for the helper's term in both directions.
    let (mut rooms, mut terms_of) = (Vec::new(), BTreeMap::<Var, Vec<(usize, i64)>>::new());
    for (number, row) in rows.enumerate() {
        let (least, most) = row.extremes();
        let mut room = [row.upper.min(most) - least, most - row.lower.max(least)];
        for &(var, coefficient) in &row.terms {
            if var == helper {
                room = room.map(|room| room - i64::from(coefficient).abs());
            } else {
                terms_of.entry(var).or_default().push((number, coefficient.into()));
            }
        }
        rooms.push(room);
        pace.step(50 * row.terms.len())?;
    }

    let terms = Vec::from_iter(terms_of.into_values());
    let mut tries = MOST_TRIES;
    let is_decided = terms.len() <= MOST_INPUTS && !may_fit(&terms, &mut rooms, &mut tries);
    pace.step(10 * rooms.len() * (MOST_TRIES - tries))?;
    Ok(is_decided)
}

/// Whether some values of these variables may stay within the rooms. When the tries run out, they may.
fn may_fit(variables: &[Vec<(usize, i64)>], rooms: &mut [Room], tries: &mut usize) -> bool {
    if rooms.iter().flatten().any(|&room| room < 0) {
        return false;
    }
    let Some((terms, later)) = variables.split_first().filter(|_| *tries > 0) else { return true };
    *tries -= 1;

    [false, true].into_iter().any(|is_chosen| {
        let shift = |rooms: &mut [Room], sign: i64| {
            for &(row, coefficient) in terms {
                let is_lower = is_chosen != (coefficient > 0);
                rooms[row][usize::from(is_lower)] += sign * coefficient.abs();
            }
        };
        shift(rooms, -1);
        let fits = may_fit(later, rooms, tries);
        shift(rooms, 1);
        fits
    })
}
