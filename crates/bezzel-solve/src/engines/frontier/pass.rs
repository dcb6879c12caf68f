//! One pass of a table through its turns.
//!
//! Two states can only become one if they agree in all the bits that the turns between leave alone. So a large table is
//! sorted into parts by those bits, and each part goes through a block of turns by itself: within the cache, and on any
//! thread. The parts do not depend on the number of threads, so neither does the result.

use std::hash::BuildHasher;

use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;

use super::layer::Layer;
use super::states::States;
use super::table::{Next, Payload, Pricing, Transition, bytes_of_turn, take_turn};
use crate::bit_set::Bits;
use crate::budget::{Budget, Stop};
use crate::parallel::{Meter, WorkQueue};
use crate::work::Shelf;

/// A stop loses the work of a block, and a part may double in each of its turns.
const LONGEST_BLOCK: usize = 16;
/// The states that are looked at to tell how large the parts would be.
const SAMPLE: usize = 1024;
/// A thread takes so large a share of the parts at once, since what a turn has worked out serves them all.
const BATCHES: usize = 16;

/// Takes every turn, from where an earlier run stopped. At most one state is then left.
pub(crate) async fn advance<const W: usize, T: Transition<W>, P: Payload>(
    turns: &[T],
    pricing: Pricing<'_>,
    payload: P,
    shelf: &Shelf<'_>,
    meter: &mut Meter<'_>,
) -> Result<Layer<W, P>, Stop> {
    let (shelf, budget) = (shelf.within("layer", &(turns, pricing)), meter.budget);
    let mut layer =
        Layer::load(&shelf).unwrap_or_else(|| Layer::first(pricing.weights.iter().sum(), payload));
    let (mut next, mut memory) = (Next::default(), budget.reserve(0)?);
    // A table that goes on from a saved layer has let the searches try in an earlier run.
    let mut ceded = (layer.turns == 0).then_some(0);

    while let Some(turn) = turns.get(layer.turns) {
        meter.show(layer.turns as f64 / turns.len() as f64);
        let before = (layer.turns, layer.work);
        let ahead = &turns[layer.turns..];

        // A table that is still growing fast looks up soon, to tell the searches how far it has to go.
        let paid_for = layer.work / (layer.keys.len().max(1) as u64 * turn.work() as u64);
        let most = if T::IS_PRUNED {
            ahead.len()
        } else {
            (1 + paid_for / 3).min(ahead.len() as u64) as usize
        };
        let step = match next_block(&layer.keys, &ahead[..most], budget.tuning.part_of_table) {
            [] => memory
                .cover_table(shelf.with_room(bytes_of_turn(turn, &layer) + T::BYTES))
                .and_then(|()| {
                    take_turn(turn, &mut turn.moves(pricing), pricing, &mut layer, &mut next, meter)
                }),
            block => {
                (next, memory) = (Next::default(), budget.reserve(0)?);
                match memory.cover_table(
                    shelf.with_room(held(&layer) + size_of::<u32>() * layer.keys.len()),
                ) {
                    Ok(()) => take_block(block, pricing, &mut layer, meter).await,
                    refused => refused,
                }
            }
        };

        // A table that has far to go lets the searches try first. That costs it a part of its time, and may save them all of it.
        let per_turn = (layer.work - before.1) / (layer.turns - before.0).max(1) as u64;
        let to_come = per_turn.saturating_mul((turns.len() - layer.turns) as u64);
        let ceded = ceded.get_or_insert(to_come);
        let more = if T::IS_PRUNED { 0 } else { to_come.saturating_sub(*ceded) };
        *ceded += more;
        let step = step.and_then(|()| meter.stand_back(more));
        shelf.after_step(step, budget, || layer.trimmed())?;
        meter.give_way().await;
    }
    shelf.clear();
    Ok(layer)
}

fn held<const W: usize>(layer: &Layer<W, impl Payload>) -> usize {
    size_of::<Bits<W>>() * layer.keys.capacity()
        + size_of::<i64>() * layer.costs.capacity()
        + layer.cargo.held()
}

/// As many of the turns as leave the states in parts of about this size. A small table gets none.
fn next_block<'t, const W: usize, T: Transition<W>>(
    keys: &[Bits<W>],
    turns: &'t [T],
    part: usize,
) -> &'t [T] {
    if keys.len() < 4 * part {
        return &[];
    }
    let pick = |number: usize| keys[(scrambled(number as u64) % keys.len() as u64) as usize];
    let mut sample = Vec::from_iter((0..SAMPLE.min(keys.len())).map(pick));

    let keeps_parts_small = |turn: &&T| {
        sample.iter_mut().for_each(|key| *key = *key - turn.touched());
        sample.sort_unstable();
        let alike = sample.chunk_by(|one, other| one == other).map(<[_]>::len);
        let pairs: u64 = alike.map(|len| (len * (len - 1)) as u64).sum();
        pairs * keys.len() as u64 <= part as u64 * sample.len().pow(2) as u64
    };
    &turns[..turns.iter().take(LONGEST_BLOCK).take_while(keeps_parts_small).count()]
}

/// Its high bits are unlike those of the hash within a part.
fn scrambled(number: u64) -> u64 {
    let mixed = FxBuildHasher.hash_one(number);
    (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}

/// The numbers of the states in each part.
fn sort_into_parts<const W: usize>(
    keys: &[Bits<W>],
    touched: Bits<W>,
    budget: &Budget,
) -> Result<Vec<Vec<u32>>, Stop> {
    let parts = keys.len().div_ceil(budget.tuning.part_of_table);
    let part_of = |state: usize| {
        let hash = States::hash(&(keys[state] - touched));
        ((scrambled(hash) * parts as u64) >> 32) as usize
    };

    let mut sizes = vec![0; parts];
    budget.in_chunks(keys.len(), |states| states.for_each(|state| sizes[part_of(state)] += 1))?;
    let mut states_of = Vec::from_iter(sizes.into_iter().map(Vec::with_capacity));
    budget.in_chunks(keys.len(), |states| {
        states.for_each(|state| states_of[part_of(state)].push(state as u32))
    })?;
    states_of.retain(|states| !states.is_empty());
    Ok(states_of)
}

/// If it is stopped, the layer is as it was.
async fn take_block<const W: usize, T: Transition<W>, P: Payload>(
    block: &[T],
    pricing: Pricing<'_>,
    layer: &mut Layer<W, P>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    if layer.keys.len() > u32::MAX as usize {
        return Err(Stop::TooLarge);
    }
    let (budget, whole) = (meter.budget, &*layer);
    let touched = block.iter().fold(Bits::EMPTY, |all, turn| all | turn.touched());
    let states_of = sort_into_parts(&whole.keys, touched, budget)?;

    // The parts that are done are held once as they are, and once more when they are gathered.
    let (mut done, held_by_done) = (Vec::new(), Mutex::new((0, budget.reserve(0)?)));
    let batches = states_of.chunks(states_of.len().div_ceil(BATCHES));
    done.resize_with(batches.len(), Vec::new);
    WorkQueue::run_each(meter, batches.zip(&mut done), async |(batch, done), meter| {
        let mut moves = Vec::from_iter(block.iter().map(|turn| turn.moves(pricing)));
        let (mut next, mut memory) = (Next::default(), budget.reserve(0)?);
        for states in batch {
            let mut part = Layer {
                turns: whole.turns,
                work: 0,
                keys: states.iter().map(|&state| whole.keys[state as usize]).collect(),
                costs: states.iter().map(|&state| whole.costs[state as usize]).collect(),
                cargo: whole.cargo.part(states),
            };
            for (turn, moves) in block.iter().zip(&mut moves) {
                memory.cover_table(bytes_of_turn(turn, &part) + block.len() * T::BYTES)?;
                take_turn(turn, moves, pricing, &mut part, &mut next, meter)?;
            }

            part.cargo.trim();
            (part.keys, part.costs) = (part.keys.to_vec(), part.costs.to_vec());
            {
                let (bytes, memory) = &mut *held_by_done.lock();
                *bytes += 2 * held(&part);
                memory.cover_table(*bytes)?;
            }
            done.push(part);
            meter.give_way().await;
        }
        Ok(())
    })
    .await?;

    let (len, mut pace) = (done.iter().flatten().map(|part| part.keys.len()).sum(), budget.pace());
    let (mut keys, mut costs) = (Vec::with_capacity(len), Vec::with_capacity(len));
    let (mut cargoes, mut work) = (Vec::new(), 0);
    for part in done.into_iter().flatten() {
        pace.step(4 * W * part.keys.len())?;
        keys.extend(part.keys);
        costs.extend(part.costs);
        cargoes.push(part.cargo);
        work += part.work;
    }
    layer.cargo.gather(cargoes, &mut pace)?;
    (layer.keys, layer.costs) = (keys, costs);
    layer.turns += block.len();
    layer.work += work;
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde::Serialize;

    use super::*;
    use crate::engines::frontier::table::Moves;
    use crate::engines::frontier::ways::Ways;
    use crate::index::Var;

    const WIDTH: u32 = 10;

    /// A variable of a strip that is coiled up. It can't be chosen if the one a coil before it was.
    #[derive(Serialize)]
    struct Coiled(u32, i64);

    impl Transition<1> for Coiled {
        const BYTES: usize = 0;

        fn variable(&self) -> (Var, u32) {
            (Var(self.0), 1)
        }

        fn touched(&self) -> Bits<1> {
            [self.0 % WIDTH].into_iter().collect()
        }

        fn work(&self) -> usize {
            1
        }

        fn moves(&self, _: Pricing) -> impl FnMut(Bits<1>, &mut usize) -> Moves<1> {
            let own = self.touched();
            move |key, _| {
                [Some((key - own, 0)), (key & own).is_empty().then_some((key | own, self.1))]
            }
        }
    }

    #[test]
    fn parts_end_in_the_states_and_ways_of_the_whole() {
        let turns =
            Vec::from_iter((0..5 * WIDTH).map(|var| Coiled(var, i64::from(var * var % 13) - 9)));
        let pricing = Pricing { price: 0, weights: &[], limit: i64::MAX, completions: &[] };
        let last_layer = |part: usize, threads: usize| {
            let mut budget = Budget::unlimited();
            (budget.tuning.part_of_table, budget.threads) = (part, threads);
            let (meter, shelf) = (&mut Meter::new(&budget), &Shelf::default());
            crate::parallel::block_on(advance(&turns, pricing, Ways::new(), shelf, meter)).unwrap()
        };
        let sorted = |layer: &Layer<1, Ways>| {
            std::collections::BTreeSet::from_iter(
                layer.keys.iter().copied().zip(layer.costs.iter().copied()),
            )
        };

        let (whole, parted) = (last_layer(1 << WIDTH, 1), last_layer(20, 3));
        assert_eq!(next_block(&whole.keys, &turns, 20).len(), 4);
        assert_eq!((sorted(&parted), parted.keys.len()), (sorted(&whole), 1 << WIDTH));
        assert_eq!(parted.keys, last_layer(20, 1).keys);
        let cost = parted.costs[0];
        assert_eq!(
            parted.cargo.choice().iter().map(|var| turns[var.0 as usize].1).sum::<i64>(),
            cost
        );
    }
}
