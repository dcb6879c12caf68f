//! What a symmetry of a question must keep.

use bezzel_solve::{Budget, Pace, Reservation, Stop};
use rustc_hash::FxHashMap;

use super::layout::Layout;
use crate::board::area::Area;
use crate::board::grid::Ground;
use crate::board::piece::Color;
use crate::board::step::Step;
use crate::question::choices::Measure;
use crate::question::part::Part;
use crate::question::quota::Quota;
use crate::rules::Rule;

/// What tells a square from a plain open one.
#[derive(PartialEq, Eq, Clone)]
struct Feature {
    ground: Ground,
    piece: Option<(Vec<Step>, Color)>,
    /// Those of a piece that may move.
    quiet_steps: Vec<Step>,
    is_target: bool,
    is_allowed: bool,
    /// Whether new white pieces have first moves there that count, and whether black ones have.
    is_home: [bool; 2],
}

pub(super) struct Features {
    /// Each different feature once; the first is the plain square's.
    kinds: Vec<Feature>,
    pub labels: Vec<u32>,
    /// The squares that are not plain.
    pub marked: Vec<u32>,
}

impl Features {
    pub fn of(layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        let (mut only, mut may_black_move): (&[Area], _) = (&[], false);
        for rule in &layout.rules.list {
            match rule {
                Rule::Only(areas) => only = areas,
                Rule::NoOtherMove(_) => may_black_move = true,
                // `Quotas` keeps the first, and beside the second no symmetry is used.
                Rule::Quotas { .. } | Rule::Symmetric(_) => {}
                // These see only the ground, the pieces, the targets and the king.
                Rule::Peace
                | Rule::Attacks(_)
                | Rule::Between(_)
                | Rule::Cover { .. }
                | Rule::Times { .. }
                | Rule::Connected
                | Rule::Minimal
                | Rule::Irredundant
                | Rule::Maximal(_)
                | Rule::Measures(..)
                | Rule::NoEscape(_)
                | Rule::Check(_)
                | Rule::NoCheck(_)
                | Rule::WhiteKingsSafe => {}
            }
        }

        let (has_targets, mut pace) = (layout.rules.has_targets(), budget.pace());

        let has_first_moves = [Color::White, Color::Black].map(|color| {
            let mut pieces = layout.rules.army.iter().filter_map(Part::piece);
            let counts = layout.rules.measure() == Some(Measure::Moves);
            (color, counts && pieces.any(|own| own.1 == color && own.0.has_first_move()))
        });

        let plain = Feature {
            ground: Ground::Open,
            piece: None,
            quiet_steps: Vec::new(),
            is_target: false,
            is_allowed: true,
            is_home: [false; 2],
        };
        let mut features = Self { kinds: vec![plain], labels: Vec::new(), marked: Vec::new() };
        for (square, &ground) in layout.board.squares().zip(&layout.grid.ground) {
            // The trapped king's square is the only barred one, so it stays in its place.
            let fixed = layout.board.pieces.get(&square).filter(|_| ground == Ground::Piece);
            let may_move = fixed.is_some_and(|fixed| fixed.1 == Color::Black) && may_black_move;
            let feature = Feature {
                ground,
                quiet_steps: if may_move { layout.board.quiet_steps(square) } else { Vec::new() },
                piece: fixed.map(|(piece, color)| (piece.steps(*color).to_vec(), *color)),
                is_target: has_targets && layout.board.targets.contains(square),
                is_allowed: only.is_empty()
                    || only.iter().any(|area| area.contains(layout.board, square)),
                is_home: has_first_moves.map(|(color, has)| {
                    has && ground == Ground::Open && layout.board.is_home(square, color)
                }),
            };

            let label =
                features.kinds.iter().position(|kind| *kind == feature).unwrap_or_else(|| {
                    features.kinds.push(feature);
                    features.kinds.len() - 1
                }) as u32;
            if label != 0 {
                features.marked.push(features.labels.len() as u32);
            }
            features.labels.push(label);
            let steps = fixed.map_or(0, |(piece, color)| piece.steps(*color).len());
            pace.step(label as usize + steps + only.len())?;
        }
        Ok(features)
    }

    /// How many steps its pieces have.
    pub fn steps(&self) -> usize {
        self.kinds.iter().filter_map(|kind| Some(kind.piece.as_ref()?.0.len())).sum()
    }

    /// For each label, the one that its image must have.
    pub fn turned_labels(
        &self,
        turn: impl Fn(&[Step]) -> Vec<Step>,
        swaps_colors: bool,
    ) -> Vec<Option<u32>> {
        let turned = self.kinds.iter().map(|kind| {
            let color = |own: Color| if swaps_colors { own.other() } else { own };
            let piece = kind.piece.as_ref().map(|(steps, own)| (turn(steps), color(*own)));
            let is_home =
                if swaps_colors { [kind.is_home[1], kind.is_home[0]] } else { kind.is_home };
            let image = Feature { piece, quiet_steps: turn(&kind.quiet_steps), is_home, ..*kind };
            self.kinds.iter().position(|kind| *kind == image).map(|label| label as u32)
        });
        turned.collect()
    }
}

/// The quotas with the fixed pieces that each counts, by the indices of their squares. A family of
/// lines is kept by each symmetry that keeps the army's steps and the fixed pieces.
pub(super) struct Quotas<'a> {
    on: FxHashMap<Vec<u32>, Vec<(&'a Quota, u32)>>,
    _memory: Reservation<'a>,
}

impl<'a> Quotas<'a> {
    pub fn of(layout: &'a Layout, budget: &'a Budget) -> Result<Self, Stop> {
        let (geometry, mut pace) = (layout.geometry(), budget.pace());
        let squares: u128 = layout
            .rules
            .listed_quotas(layout.board)
            .map(|(quota, _)| quota.area.extent(layout.board))
            .sum();
        let _memory = budget.reserve(2 * size_of::<u32>() * squares as usize)?;
        let mut on = FxHashMap::<Vec<u32>, Vec<(&Quota, u32)>>::default();
        for (quota, given) in layout.rules.listed_quotas(layout.board) {
            let indices =
                quota.area.squares(layout.board).map(|square| geometry.index(square) as u32);
            on.entry(indices.collect()).or_default().push((quota, given));
            pace.step(quota.area.extent(layout.board) as usize)?;
        }
        Ok(Self { on, _memory })
    }

    /// Whether each quota's squares go onto those of a quota with the same piece and range.
    pub fn are_kept_by(
        &self,
        image: impl Fn(usize) -> usize,
        pace: &mut Pace,
    ) -> Result<bool, Stop> {
        for (indices, own) in &self.on {
            let mut images: Vec<u32> =
                indices.iter().map(|&index| image(index as usize) as u32).collect();
            images.sort_unstable();
            pace.step(10 * images.len())?;
            let theirs = self.on.get(&images).map_or(&[][..], Vec::as_slice);
            for &(quota, given) in own {
                pace.step(theirs.len())?;
                let is_alike = |&(other, theirs): &(&Quota, u32)| {
                    (&other.counted, other.range, theirs) == (&quota.counted, quota.range, given)
                };
                if !theirs.iter().any(is_alike) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Whether each open square goes onto one of the same weight. No other weight can ever count.
pub(super) fn keeps_weights(
    layout: &Layout,
    image: impl Fn(usize) -> usize,
    pace: &mut Pace,
) -> Result<bool, Stop> {
    let weights = layout.rules.weights();
    let changed = (0..weights.len()).position(|index| {
        layout.grid.ground[index] == Ground::Open && weights[index] != weights[image(index)]
    });
    pace.step(changed.unwrap_or(weights.len())).map(|()| changed.is_none())
}
