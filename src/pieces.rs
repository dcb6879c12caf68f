//! `bezzel pieces`.

use std::collections::BTreeSet;
use std::io::Write;

use bezzel_core::{Board, Cell, Color, Piece, Shape, Square};

use crate::failure::{Exit, Failure, Outcome, note};
use crate::files::Stdout;
use crate::show::board::{Drawing, fits};

/// Boards to draw on, unless the user names one. The first that shows the piece's nearest attacks is taken.
const SHAPES: [&str; 6] = ["11", "21", "39", "hexagon:6", "5x5x5", "3x3x3x3"];

pub fn run(name: Option<&str>, shape: Option<&str>, out: &mut Stdout) -> Outcome {
    let Some(name) = name else {
        writeln!(out, "{:<24} Betza", "name")?;
        for (names, notation) in Piece::catalogue() {
            writeln!(out, "{:<24} {notation}", names.join(", "))?;
        }
        writeln!(out, "\nAny Betza notation works too, and parts joined by +, as in queen+camel.")?;
        return Ok(Exit::ANSWERED);
    };

    let piece: Piece = name.parse()?;
    note_piece(&piece);
    let shapes = shape.as_ref().map_or(&SHAPES[..], std::slice::from_ref);
    let mut view = attacks(&piece, shapes[0].parse()?);
    for shape in &shapes[1..] {
        let next = || attacks(&piece, shape.parse()?);
        view = match view {
            Ok(view) if !view.1.is_empty() => Ok(view),
            Ok(view) => Ok(next().ok().filter(|next| !next.1.is_empty()).unwrap_or(view)),
            Err(failure) => next().or(Err(failure)),
        };
    }
    let (board, attacked) = view?;

    let notation = Piece::catalogue().find(|(names, _)| names[0] == piece.name());
    let notation = notation.map(|(_, notation)| format!(" ({notation})")).unwrap_or_default();
    let noun = if board.shape().is_rectangle() { "square" } else { "cell" };
    let squares =
        format!("{} {noun}{}", attacked.len(), if attacked.len() == 1 { "" } else { "s" });
    writeln!(
        out,
        "{piece}{notation} attacks {squares} from the middle of a {} board.\n",
        board.shape()
    )?;
    writeln!(
        out,
        "{}",
        Drawing::new(&board).with_marks(attacked, 'x', "attacked").render(out.colored)
    )?;
    Ok(Exit::ANSWERED)
}

/// Tells the user if another program reads this piece's notation otherwise.
pub fn note_piece(piece: &Piece) {
    if let Some(remark) = piece.note() {
        note(&format!("in {piece}, {remark}"));
    }
}

fn attacks(piece: &Piece, shape: Shape) -> Outcome<(Board, BTreeSet<Square>)> {
    let mut board = Board::of_shape(shape);
    if !fits(&board) {
        return Err(Failure::usage(format!("{shape} is too large to draw here")));
    }

    let mut middle: Vec<u64> = shape.sides().iter().map(|side| side.div_ceil(2)).collect();
    let (row, last) = (middle.len() - 2, middle.len() - 1);
    middle[last] = shape.rows().nth(middle[row] as usize - 1).map_or(1, |row| row.1.div_ceil(2));
    board.set(Square::of(&middle)?, Cell::Piece(piece.clone(), Color::White))?;

    // A hopper attacks nothing without a hurdle, and a lame leaper shows its nature only beside one.
    let hurdle =
        Cell::Piece(if shape.is_rectangle() { "pawn" } else { "knight" }.parse()?, Color::Black);
    for (down, right) in
        [(-1, 0), (0, 2), (1, -1), (0, 4)].into_iter().filter(|_| piece.depends_on_others())
    {
        let mut at = middle.clone();
        (at[row], at[last]) =
            (at[row].saturating_add_signed(down), at[last].saturating_add_signed(right));
        if let Some(square) =
            Square::of(&at).ok().filter(|&square| board.cell(square) == Cell::Open)
        {
            board.set(square, hurdle.clone())?;
        }
    }
    let attacked = board.attacks(Square::of(&middle)?).collect();
    Ok((board, attacked))
}
