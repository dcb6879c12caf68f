//! Betza notation, as `docs/rules.md` reads it.

use crate::board::space::Space;
use crate::board::step::{Mode, Step, UNLIMITED, merge_steps};
use crate::error::{Error, Result, shorten};
use crate::limits;

/// The longest leg of a leap.
const LONGEST_LEG: u64 = limits::SIDE;
const DIRECTIONS: &str = "fblrvsh";
/// Move, capture, en passant, initial, lame, hop, and hop as a grasshopper.
const MODES: &str = "mceinpg";

/// What some notation means.
pub(crate) struct Moves {
    /// Those that attack.
    pub steps: Vec<Step>,
    /// Few questions need them, so notation on which programs disagree is an error only then.
    pub quiet: Result<QuietMoves>,
    /// Where another program reads the notation otherwise.
    pub note: Option<String>,
}

/// The moves to empty squares.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct QuietMoves {
    pub anywhere: Vec<Step>,
    /// Those that a piece has only on its second row, as a pawn has its double step.
    pub initial: Vec<Step>,
}

impl Moves {
    pub fn none() -> Self {
        Self { steps: Vec::new(), quiet: Ok(QuietMoves::default()), note: None }
    }

    /// Those of a piece that has both.
    pub fn joined(self, other: Self) -> Result<Self> {
        let union = |one: Vec<Step>, other: Vec<Step>| {
            let steps = merge_steps([one, other].concat());
            limits::check("a piece", steps.len() as u128, limits::PIECE_STEPS as u64, "steps")?;
            Ok(steps)
        };
        let quiet = self.quiet.and_then(|own| {
            let other = other.quiet?;
            let anywhere = union(own.anywhere, other.anywhere)?;
            Ok(QuietMoves { anywhere, initial: union(own.initial, other.initial)? })
        });
        Ok(Self { steps: union(self.steps, other.steps)?, quiet, note: self.note.or(other.note) })
    }
}

/// Reads `notation`, a slice of `text`; errors point into `text`.
pub(crate) fn parse(text: &str, notation: &str, space: Space) -> Result<Moves> {
    let mut reader = Reader { text, space, rest: notation, note: None };
    if notation.is_empty() {
        return Err(reader.error("a piece is missing here"));
    }
    let mut moves = Moves::none();
    while !reader.rest.is_empty() {
        moves = moves.joined(reader.term()?)?;
    }
    Ok(moves)
}

enum Atom {
    /// The legs of each of its leaps.
    Leaps(Vec<Vec<i64>>),
    /// Just one vector.
    Vector(Vec<i64>),
}

struct Reader<'a> {
    text: &'a str,
    space: Space,
    rest: &'a str,
    /// On the term that is being read.
    note: Option<String>,
}

impl<'a> Reader<'a> {
    /// An error at the next character.
    fn error(&self, message: impl Into<String>) -> Error {
        let next = &self.rest[..self.rest.ceil_char_boundary(1)];
        Error::new(message).at_part(self.text, next)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn number(&mut self) -> Option<u64> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(UNLIMITED))
    }

    /// Modifiers, an atom and its range.
    fn term(&mut self) -> Result<Moves> {
        let modifiers = self.take_while(|c| DIRECTIONS.contains(c) || MODES.contains(c));
        let start = self.rest;
        let (atom, mut range) = self.atom()?;
        let written = &start[..start.len() - self.rest.len()];
        let is_doubled = self.skip(written);
        if is_doubled {
            range = UNLIMITED;
        }
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        range = self.number().map_or(range, |number| if number == 0 { UNLIMITED } else { number });
        if digits > usize::from(!is_doubled) {
            let theirs =
                if is_doubled { "none after a doubled atom" } else { "only the first digit" };
            self.note = Some(format!(
                "the whole number is read as the range; Fairy-Stockfish reads {theirs}"
            ));
        }

        let directions: Vec<&str> = modifiers.matches(|c| DIRECTIONS.contains(c)).collect();
        let is_on_vector = matches!(atom, Atom::Vector(_));
        self.check_letters(modifiers, is_on_vector)?;

        let text = self.text;
        let placed = |error: Error| error.at_part(text, written);
        let ride = |by| Step { range, ..Step::leap(by) };
        let (mut steps, mut royal) = (Vec::new(), Ok(()));
        match atom {
            Atom::Vector(numbers) => {
                let by = self.space.vector(&numbers).map_err(placed)?;
                steps.extend([by, -by].map(ride).into_iter().take(if directions.is_empty() {
                    1
                } else {
                    2
                }));
            }
            Atom::Leaps(leaps) => {
                if leaps.len() > 1 {
                    royal = self.check_royal_directions(&directions);
                }
                for legs in leaps {
                    let all = self.space.leaps(&legs).map_err(placed)?.into_iter().map(ride);
                    steps.extend(self.directed(all.collect(), &directions)?);
                }
            }
        }
        let steps = royal.and_then(|()| self.with_mode(steps, modifiers));

        // As in Fairy-Stockfish, a first move never captures, and `e` changes nothing.
        let [has_m, has_c, is_initial] = ['m', 'c', 'i'].map(|letter| modifiers.contains(letter));
        let mut moves = Moves { note: self.note.take(), ..Moves::none() };
        if !is_initial && (has_c || !has_m) {
            moves.steps = steps.clone()?;
        }
        if has_m || !has_c {
            moves.quiet = steps.map(|steps| match is_initial {
                true => QuietMoves { initial: steps, ..QuietMoves::default() },
                false => QuietMoves { anywhere: steps, ..QuietMoves::default() },
            });
        }
        Ok(moves)
    }

    /// Refuses the letters that need a way to be forward, where none is.
    fn check_letters(&self, modifiers: &'a str, is_on_vector: bool) -> Result<()> {
        let mut directions =
            modifiers.matches(|c| DIRECTIONS.contains(c) && !(is_on_vector && c == 'v'));
        let (letter, message) = match (directions.next(), modifiers.matches('i').next()) {
            (Some(letter), _) if is_on_vector => (
                letter,
                "a vector has its own direction, and takes only `v`, which adds the opposite one",
            ),
            _ if self.space.has_directions() => return Ok(()),
            (Some(letter), _) | (_, Some(letter)) => (letter, "no way is forward there"),
            (None, None) => return Ok(()),
        };
        Err(Error::new(message).at_part(self.text, letter))
    }

    fn with_mode(&self, mut steps: Vec<Step>, modifiers: &'a str) -> Result<Vec<Step>> {
        if let Some(letter) = self.mode_letter(modifiers)? {
            for step in &mut steps {
                step.mode = mode(letter, *step, self.space)
                    .map_err(|error| error.at_part(self.text, letter))?;
            }
        }
        Ok(steps)
    }

    /// The letter that makes a lame leaper or a hopper.
    fn mode_letter(&self, modifiers: &'a str) -> Result<Option<&'a str>> {
        let mut letters = modifiers.matches(['n', 'p', 'g']);
        match (letters.next(), letters.next()) {
            (_, Some(second)) => Err(Error::new("a move takes only one of `n`, `p` and `g`")
                .with_help("write two moves, as in `pRgB`")
                .at_part(self.text, second)),
            (first, None) => Ok(first),
        }
    }

    /// On `K` and `Q` a direction picks from the straight and the diagonal steps alike. Programs
    /// agree on no reading of two directions that cross.
    fn check_royal_directions(&mut self, letters: &[&str]) -> Result<()> {
        if let Some(pair) =
            letters.windows(2).find(|pair| is_vertical(pair[0]) != is_vertical(pair[1]))
        {
            return Err(Error::new(format!(
                "programs disagree on `{}` before `K` or `Q`",
                pair.concat()
            ))
            .with_help("direct their parts instead, as in `fsWfF` or `flB`")
            .at_part(self.text, pair[0]));
        }
        if !letters.is_empty() {
            self.note = Some(format!(
                "`{}` before `K` or `Q` takes the diagonal steps too, as in Fairy-Stockfish; XBoard takes only the straight ones",
                letters.concat()
            ));
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<(Atom, u64)> {
        let leap = |a, b| vec![vec![a, b]];
        let (leaps, range) = match self.rest.chars().next() {
            Some('(') => return Ok((Atom::Leaps(vec![self.numbers("(", ")")?]), 1)),
            Some('[') => return Ok((Atom::Vector(self.numbers("[", "]")?), 1)),
            Some('W') => (leap(0, 1), 1),
            Some('F') => (leap(1, 1), 1),
            Some('D') => (leap(0, 2), 1),
            Some('N') => (leap(1, 2), 1),
            Some('A') => (leap(2, 2), 1),
            Some('H') => (leap(0, 3), 1),
            Some('C' | 'L') => (leap(1, 3), 1),
            Some('Z' | 'J') => (leap(2, 3), 1),
            Some('G') => (leap(3, 3), 1),
            Some('K') => (self.space.royal_leaps(), 1),
            Some('Q') => (self.space.royal_leaps(), UNLIMITED),
            Some('R') => (leap(0, 1), UNLIMITED),
            Some('B') => (leap(1, 1), UNLIMITED),
            other => {
                let message = match other {
                    Some(letter) => format!("{letter:?} means nothing in Betza notation here"),
                    None => "an atom must follow".to_owned(),
                };
                return Err(self
                    .error(message)
                    .with_help("the atoms are W F D N A H C L Z J G K Q R B and (a,b)"));
            }
        };
        self.rest = &self.rest[1..];
        Ok((Atom::Leaps(leaps), range))
    }

    /// Reads `(a,b)` or `[a,b]`, or the same with more numbers.
    fn numbers(&mut self, opener: &str, closer: &str) -> Result<Vec<i64>> {
        let (start, mut numbers) = (self.rest, Vec::new());
        while self.skip(if numbers.is_empty() { opener } else { "," }) {
            self.take_while(|c| c == ' ');
            let sign = if self.skip("-") { -1 } else { 1 };
            numbers.push(self.number().map(|number| sign * number.min(LONGEST_LEG + 1) as i64));
            self.take_while(|c| c == ' ');
        }

        let numbers: Option<Vec<i64>> = numbers.into_iter().collect();
        // Of a leap's two legs, a sign would suggest a direction that it does not have.
        let is_sound = |numbers: &Vec<i64>| match numbers[..] {
            [a, b] => opener == "[" || a.min(b) >= 0,
            _ => numbers.len() > 2,
        };
        let message = match numbers.filter(|numbers| is_sound(numbers) && self.skip(closer)) {
            None if opener == "[" => {
                "a vector is whole numbers in square brackets, such as `[-1,2]`".to_owned()
            }
            None => "a leap is two whole numbers in brackets, such as `(1,4)`".to_owned(),
            Some(numbers) if numbers.iter().all(|&number| number == 0) => {
                format!(
                    "the leap {} goes nowhere",
                    shorten(&start[..start.len() - self.rest.len()])
                )
            }
            Some(numbers) if numbers.iter().any(|number| number.unsigned_abs() > LONGEST_LEG) => {
                format!("a leap is at most {LONGEST_LEG} squares long")
            }
            Some(numbers) => return Ok(numbers),
        };
        Err(Error::new(message).at_part(self.text, &start[..start.len() - self.rest.len()]))
    }

    /// Where other programs do not take two direction letters together.
    fn note_pair(&mut self, first: &str, second: &str, is_oblique: bool) {
        let is_parted = second.as_ptr() != first.as_ptr().wrapping_add(1);
        let theirs = match first {
            _ if is_parted => {
                "Fairy-Stockfish takes them apart, since another letter stands between"
            }
            "v" | "s" if second == first => return,
            "v" | "s" if is_oblique && second != "h" => {
                "XBoard takes them apart, and Fairy-Stockfish gives them no step"
            }
            "v" | "s" => "Fairy-Stockfish gives them no step",
            _ => return,
        };
        self.note =
            Some(format!("`{first}` and `{second}` are read together, as one direction; {theirs}"));
    }

    /// Those of one atom's `steps` that the direction letters pick.
    fn directed(&mut self, steps: Vec<Step>, mut letters: &[&str]) -> Result<Vec<Step>> {
        if letters.is_empty() {
            return Ok(steps);
        }

        let straight = steps[0].by.y == 0 || steps[0].by.x == 0;
        let oblique = !straight && steps[0].by.y.abs() != steps[0].by.x.abs();
        let mut picked = Vec::new();

        while let [first, rest @ ..] = letters {
            if let ("h", [hand @ ("l" | "r"), rest @ ..], true) = (*first, rest, oblique) {
                picked.extend(steps.iter().filter(|step| bends_right(step) == (*hand == "r")));
                self.note_pair(first, hand, oblique);
                letters = rest;
                continue;
            } else if *first == "h" {
                return Err(Error::new(
                    "`h` goes with a direction on an oblique atom, as in `fhN` or `hlN`",
                )
                .at_part(self.text, first));
            }
            let second = rest.first().copied().filter(|&second| match second {
                "h" => oblique,
                _ => second == *first || (!straight && is_vertical(second) != is_vertical(first)),
            });
            second.inspect(|second| self.note_pair(first, second, oblique));
            picked.extend(steps.iter().filter(|step| match second {
                Some("h") => heads(step, first),
                Some(long) if long != *first => heads(step, first) && leads(step, long),
                _ => leads(step, first),
            }));
            letters = &rest[usize::from(second.is_some())..];
        }

        Ok(picked)
    }
}

/// What `n`, `p` or `g` makes of a step, where programs agree on it.
fn mode(letter: &str, Step { by, range, .. }: Step, space: Space) -> Result<Mode> {
    let (times, offsets) = (by.divisor(), by.axes().map(i64::abs));
    let unit = by.map(|offset| offset / times);
    let is_straight = match space {
        Space::Hexagons => space.king_steps().contains(&unit),
        _ => offsets.iter().all(|&offset| offset == 0 || offset == times),
    };
    let is_knights = space != Space::Hexagons && by.length() == 3 && offsets.contains(&2);
    let refuse = |message: &str, help: &str| Err(Error::new(message).with_help(help));

    match letter {
        "p" if range == UNLIMITED => Ok(Mode::Hop),
        "g" if range == UNLIMITED => Ok(Mode::Grasshop),
        "p" | "g" => refuse(
            "a hopper's move is a ride with no limit to its range",
            "as in `pR`, `gQ` or `pNN`",
        ),
        // No square lies between the ends of such a step.
        _ if is_straight && times == 1 => Ok(Mode::Plain),
        _ if range > 1 => refuse("a lame move is one leap, not a ride", "as in `nN` or `nA`"),
        _ if is_knights => Ok(Mode::lame(by.map(|offset| offset / 2), 1)),
        _ if is_straight => {
            limits::check("a lame leap", times as u128, limits::LAME_LEAP, "squares")?;
            Ok(Mode::lame(unit, times as u16 - 1))
        }
        _ => refuse(
            "programs disagree on which squares block this leap",
            "`n` goes with `N`, and with straight and diagonal leaps",
        ),
    }
}

fn is_vertical(letter: &str) -> bool {
    matches!(letter, "f" | "b" | "v")
}

/// Whether the step goes this way at all.
fn heads(step: &Step, letter: &str) -> bool {
    match letter {
        "f" => step.by.y < 0,
        "b" => step.by.y > 0,
        "v" => step.by.y != 0,
        "l" => step.by.x < 0,
        "r" => step.by.x > 0,
        _ => step.by.x != 0,
    }
}

/// Whether the step's long leg goes this way.
fn leads(step: &Step, letter: &str) -> bool {
    let (along, across) =
        if is_vertical(letter) { (step.by.y, step.by.x) } else { (step.by.x, step.by.y) };
    heads(step, letter) && along.abs() >= across.abs()
}

/// Whether an oblique step turns right after its long leg.
fn bends_right(step: &Step) -> bool {
    (step.by.y.abs() > step.by.x.abs()) == ((step.by.y < 0) == (step.by.x > 0))
}
