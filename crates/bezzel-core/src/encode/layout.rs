//! Where the new pieces may stand, and the variable of each part of the army on each square.

use bezzel_solve::{Budget, Idx, Reservation, Site, Stop, Var, Variable};

use super::sides::Sides;
use crate::board::Board;
use crate::board::geometry::{FittedSteps, Geometry};
use crate::board::grid::{Grid, Ground};
use crate::board::step::Step;
use crate::question::choices::{Between, Score};
use crate::question::part::Part;
use crate::question::placement::Indices;
use crate::rules::{Rule, Rules};

/// Variables are numbered part by part, and then row by row.
pub(crate) struct Layout<'a> {
    pub rules: &'a Rules,
    pub board: &'a Board,
    pub sides: Sides<'a>,
    /// A trapped king has left it.
    pub grid: Grid,
    /// The grid on which each part's attacks on pieces are judged, where that is another.
    views: Vec<Grid>,
    /// The squares that the rules on targets or on the king are about.
    pub targets: Vec<u32>,
    /// Each variable's square.
    pub squares: Vec<u32>,
    /// The variable after each part's last.
    ends: Vec<usize>,
    /// For each part, the variable on each square.
    vars: Vec<Vec<Var>>,
    _memory: Reservation<'a>,
}

impl<'a> Layout<'a> {
    pub fn new(rules: &'a Rules, board: &'a Board, budget: &'a Budget) -> Result<Self, Stop> {
        let (area, parts) = (board.area() as usize, rules.army.len());
        let has_views = rules.between() == Some(Between::SameKind)
            || (rules.king().is_some() && !rules.is_set_problem());
        let grids = 2 + if has_views { parts } else { 0 };
        let tables = 2 * parts + usize::from(rules.has_targets());
        let _memory =
            budget.reserve(area * (grids * size_of::<Ground>() + tables * size_of::<u32>()))?;

        let mut grid = Grid::of(board, rules.x_ray, budget)?;
        let sides = Sides::new(rules, grid.geometry);
        let (mut squares, mut ends) = (Vec::with_capacity(area * parts), Vec::new());
        let (mut vars, mut views) = (Vec::new(), Vec::new());

        for (number, part) in rules.army.iter().enumerate() {
            let mut own = view(rules, board, part, &grid);
            if has_views {
                views.push(own.clone());
            }
            bar_by_attacks(rules, board, &sides, number, &mut own, budget)?;
            bar_by_place(rules, board, part, &mut own, budget)?;

            let mut on_square = vec![Var::NONE; area];
            budget.in_chunks(area, |chunk| {
                for index in chunk.filter(|&index| own.ground[index] == Ground::Open) {
                    on_square[index] = Var::new(squares.len());
                    squares.push(index as u32);
                }
            })?;
            vars.push(on_square);
            ends.push(squares.len());
        }

        if let Some(king) = rules.king() {
            grid.ground[grid.geometry.index(king)] = Ground::Barred;
        }
        let targets = targets(rules, board, &grid);
        Ok(Self { rules, board, sides, grid, views, targets, squares, ends, vars, _memory })
    }

    pub fn geometry(&self) -> Geometry {
        self.grid.geometry
    }

    /// The grid on which a part's attacks on pieces are judged.
    #[inline]
    pub fn view(&self, part: usize) -> &Grid {
        self.views.get(part).unwrap_or(&self.grid)
    }

    /// The fitted steps of a part.
    pub fn ahead(&self, part: usize) -> &[Step] {
        self.sides.steps(part)
    }

    /// The steps that lead from a square to where a plain part attacks it from.
    pub fn toward(&self, part: usize) -> Vec<Step> {
        self.geometry().reversed(self.ahead(part))
    }

    /// One of each opposite pair of a part's fitted steps.
    pub fn undirected_steps(&self, part: usize) -> Vec<Step> {
        self.geometry().undirected(self.ahead(part))
    }

    /// The variables of a part.
    pub fn vars_of(&self, part: usize) -> impl ExactSizeIterator<Item = Var> + Clone + use<> {
        (part.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[part]).map(Var::new)
    }

    /// The variable of a part on a square.
    #[inline]
    pub fn var(&self, part: usize, index: usize) -> Option<Var> {
        Some(self.vars[part][index]).filter(|&var| var != Var::NONE)
    }

    /// The index of a variable's square.
    pub fn index(&self, var: Var) -> u32 {
        self.squares[var]
    }

    pub fn part(&self, var: Var) -> usize {
        self.ends.partition_point(|&end| end <= var.index())
    }

    pub fn variable(&self, var: Var) -> Variable {
        let part = self.part(var);
        let is_scored = match self.rules.score() {
            Some(Score::Measure(_)) => false,
            Some(Score::Unknown) => self.rules.unknown_part() == Some(part),
            Some(Score::Pieces) | None => true,
        };
        let cost = self.rules.sense().cost(is_scored.into()) as i32;
        Variable { site: Site(self.index(var)), part: part as u8, weight: 1, cost }
    }

    /// The variable that the question's symmetric move takes this one to.
    pub fn image(&self, var: Var) -> Var {
        let square = self.geometry().square(self.index(var) as usize);
        let image =
            self.rules.symmetric().map_or(square, |symmetric| symmetric.image(self.board, square));
        self.vars[self.part(var)][self.geometry().index(image)]
    }

    pub fn placement(&self, choice: impl IntoIterator<Item = Var>) -> Indices {
        let mut placement = vec![Vec::new(); self.vars.len()];
        for var in choice {
            placement[self.part(var)].push(self.index(var));
        }
        placement.iter_mut().for_each(|indices| indices.sort_unstable());
        placement
    }

    /// Whether a piece on a target covers it.
    pub fn occupying_covers(&self) -> bool {
        self.rules.has(Rule::Cover { total: false })
    }

    /// Adds the variables that cover a square to `found`. `toward` are the piece's reversed steps.
    pub fn coverers(&self, target: usize, toward: &[Step], found: &mut Vec<Var>) {
        if self.occupying_covers() {
            found.extend(self.var(0, target));
        }
        for &step in toward {
            found.extend(self.grid.ray(target, step).filter_map(|index| self.var(0, index)));
        }
    }

    /// Visits each square that a fixed piece attacks unless a new one stands on the way, with the
    /// variables on that way. It walks each ray once.
    pub fn for_each_fixed_attack(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[Var]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (mut fitted, mut pace, mut way) =
            (FittedSteps::new(self.geometry()), budget.pace(), Vec::new());
        for (square, steps) in self.board.attackers(self.rules.attacking_side()) {
            for &step in fitted.of(steps) {
                way.clear();
                pace.step(0)?;
                for index in self.grid.ray(self.geometry().index(square), step) {
                    visit(index, &way)?;
                    way.extend(self.var(0, index).filter(|_| !self.rules.x_ray));
                    pace.step(0)?;
                }
            }
        }
        Ok(())
    }
}

/// Where kinds are judged apart, the fixed pieces of other kinds only take up their squares.
fn view(rules: &Rules, board: &Board, part: &Part, grid: &Grid) -> Grid {
    let mut view = grid.clone();
    if let (Some(Between::SameKind), Some((kind, _))) = (rules.between(), part.piece()) {
        for (square, ..) in board.pieces().filter(|fixed| !rules.meet(kind, fixed.1)) {
            view.ground[grid.geometry.index(square)] = Ground::Barred;
        }
    }
    view
}

/// Bars the squares where a piece of the part would break a rule with a fixed piece, whatever else is placed.
fn bar_by_attacks(
    rules: &Rules,
    board: &Board,
    sides: &Sides,
    part: usize,
    grid: &mut Grid,
    budget: &Budget,
) -> Result<(), Stop> {
    let Some(new) = rules.army[part].piece() else { return Ok(()) };
    let (geometry, pace) = (grid.geometry, &mut budget.pace());

    if rules.has(Rule::Peace) {
        let (toward, mut fitted) =
            (geometry.reversed(&sides.direct_steps(part)), FittedSteps::new(geometry));
        let are_all_direct = rules.is_set_problem();
        for (square, piece, color) in
            board.pieces().filter(|fixed| rules.clash(new, (fixed.1, fixed.2)))
        {
            grid.bar(geometry.index(square), &toward, pace)?;
            for &step in fitted.of(piece.steps(color)) {
                if are_all_direct || sides.is_direct((piece, color), step) {
                    grid.bar(geometry.index(square), &[step], pace)?;
                }
            }
        }
    }

    match rules.king() {
        // Of the new pieces on one ride to the king, the nearest would give check.
        Some(king) if rules.has(Rule::NoCheck(king)) && rules.is_one_plain_kind() => {
            grid.bar(geometry.index(king), &geometry.reversed(sides.steps(part)), pace)
        }
        _ => Ok(()),
    }
}

/// Bars the squares that are not allowed, whose quota is full, or that have a barred image.
fn bar_by_place(
    rules: &Rules,
    board: &Board,
    part: &Part,
    grid: &mut Grid,
    budget: &Budget,
) -> Result<(), Stop> {
    let (geometry, mut pace) = (grid.geometry, budget.pace());
    grid.keep_to(board, rules.only(), budget)?;
    for (quota, given) in rules.quotas(board) {
        if quota.range.most == Some(given) && quota.counted.includes(part) {
            quota.area.squares(board).for_each(|square| grid.bar_square(geometry.index(square)));
        }
        pace.step(quota.area.extent(board) as usize)?;
    }
    if let Some(symmetric) = rules.symmetric() {
        for square in board.squares() {
            let orbit = std::iter::successors(Some(square), |&at| Some(symmetric.image(board, at)));
            if orbit
                .take(symmetric.order())
                .any(|at| grid.ground[geometry.index(at)] != Ground::Open)
            {
                grid.bar_square(geometry.index(square));
            }
            pace.step(4)?;
        }
    }
    Ok(())
}

fn targets(rules: &Rules, board: &Board, grid: &Grid) -> Vec<u32> {
    if let Some(king) = rules.king() {
        let own = rules.has(Rule::Check(king)).then(|| grid.geometry.index(king));
        return grid
            .king_moves(board, king)
            .into_iter()
            .chain(own)
            .map(|index| index as u32)
            .collect();
    } else if !rules.has_targets() {
        return Vec::new();
    }

    // A fixed piece on a target settles a plain cover's demand for it.
    board_targets(board, grid, !rules.has(Rule::Cover { total: false }))
}

/// The open targets, and if it `keeps_pieces` those under fixed pieces too.
pub(super) fn board_targets(board: &Board, grid: &Grid, keeps_pieces: bool) -> Vec<u32> {
    let is_kept = |&index: &usize| {
        grid.ground[index] == Ground::Open || (keeps_pieces && grid.ground[index] == Ground::Piece)
    };
    let unnamed = if board.has_named_targets { 0 } else { grid.ground.len() };
    let mut targets = Vec::with_capacity(grid.ground.len());
    targets.extend(
        board.targets.indices().chain(0..unnamed).filter(is_kept).map(|index| index as u32),
    );
    targets
}
