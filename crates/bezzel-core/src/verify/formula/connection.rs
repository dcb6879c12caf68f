//! The rule that the new pieces hang together: a group grows from the first, round by round, and gets them all.

use std::collections::BTreeMap;

use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use super::scene::{Scene, carries, named};
use crate::question::Size;
use crate::verify::cells::Spot;

pub(super) fn write(scene: &Scene, draft: &mut Draft) -> Drafted {
    draft.comment(
        "Each new piece is joined to the first. earlier_R_C says that one stands on R,C or before it, and\n\
         joined_R_C, once for each round, that one stands there which so many attacks or fewer link to the first.",
    );

    let (mut stands, mut joined, mut earlier) =
        (BTreeMap::new(), BTreeMap::new(), Bit::Known(false));
    for &at in &scene.open {
        let piece = draft.any(scene.occupants(at, |_| true), || named("piece", at))?;
        stands.insert(at, piece);
        joined.insert(at, draft.all([piece, !earlier], || named("joined", at))?);
        earlier = draft.any([earlier, piece], || named("earlier", at))?;
    }

    // Only links between two pieces are asked about, so with one kind it goes without saying that the attacker stands.
    let is_one_kind = scene.parts().count() == 1;
    let mut links = BTreeMap::<Spot, Vec<(Spot, Bit)>>::new();
    for attacker in scene.attackers().filter(|attacker| attacker.part.is_some()) {
        let counts = |to, _: &mut Draft| match stands.contains_key(&to) {
            true if !is_one_kind => Ok(attacker.stands),
            is_open => Ok(Bit::Known(is_open)),
        };
        for (to, link) in scene.reach("attack", attacker, &carries, draft, counts)? {
            draft.grow(2)?;
            links.entry(to).or_default().push((attacker.at, link));
            links.entry(attacker.at).or_default().push((to, link));
        }
    }

    let size = if let Size::Exactly(size) = scene.question.size() { size } else { u64::MAX };
    for _ in 1..size.min(scene.open.len() as u64) {
        let before = joined.clone();
        for (&at, links) in &links {
            let (name, mut ways) = (|| named("joined", at), vec![before[&at]]);
            for &(other, link) in links {
                ways.push(draft.all([before[&other], link], name)?);
            }
            draft.spend(ways.len())?;
            let is_reached = draft.any(ways, name)?;
            joined.insert(at, draft.all([stands[&at], is_reached], name)?);
        }
        draft.spend(before.len())?;
    }

    scene.open.iter().try_for_each(|at| draft.one_of([!stands[at], joined[at]]).map(drop))
}
