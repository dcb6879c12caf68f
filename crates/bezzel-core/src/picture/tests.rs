use std::ops::ControlFlow;

use proptest::prelude::*;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::{Document, Node};

use crate::testing::{all_pieces, any_boards, boards_with, seeded};
use crate::{
    Answer, Board, Cell, Certificate, Options, Overlay, Picture, PictureFormat, PictureOptions,
    Question, Regions, Square, Style, list, solve,
};

fn answer(question: &Question, board: &Board) -> Answer {
    solve(question, board, &Options::default()).unwrap()
}

fn text(picture: &Picture, format: PictureFormat, options: &PictureOptions) -> String {
    String::from_utf8(picture.render(format, options).unwrap()).unwrap()
}

fn with(overlay: Overlay) -> PictureOptions {
    PictureOptions { overlay: Some(overlay), ..PictureOptions::default() }
}

fn labelled<'a>(svg: &'a Document, label: &str) -> Vec<Node<'a, 'a>> {
    svg.descendants().filter(|node| node.attribute("aria-label") == Some(label)).collect()
}

/// The squares that have the mark of this meaning.
fn stamped(svg: &str, meaning: &str) -> Vec<Square> {
    let svg = Document::parse(svg).unwrap();
    let line = |node: Node, name| node.attribute(name).unwrap().parse::<u64>().unwrap() / 40 + 1;
    let stamps = labelled(&svg, meaning)
        .into_iter()
        .flat_map(|group| group.children())
        .filter(Node::is_element);
    stamps.map(|stamp| Square::new(line(stamp, "y"), line(stamp, "x")).unwrap()).collect()
}

fn words(svg: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    svg.descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().trim().into())
        .collect()
}

fn sheet(question: &Question, board: &Board) -> Picture {
    let mut sheet = Picture::sheet(question, board).unwrap();
    let add = |placement: crate::Placement| match sheet.add(placement).unwrap() {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    list(question, board, &Options::default(), add).unwrap();
    sheet
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_overlay_marks_just_what_the_piece_attacks(board in boards_with(1..7, 1..7, all_pieces().boxed())) {
        for (square, ..) in board.pieces() {
            let svg = text(&Picture::of_board(&board).unwrap(), PictureFormat::Svg, &with(Overlay::Attacks(square)));
            let mut marked = [stamped(&svg, "attacked"), stamped(&svg, "attacked piece")].concat();
            let mut attacked: Vec<_> = board.attacks(square).collect();
            marked.sort();
            attacked.sort();
            prop_assert_eq!(marked, attacked);
            prop_assert_eq!(stamped(&svg, "attacker"), [square]);
        }
    }

    #[test]
    fn print_has_no_color(board in any_boards(1..7, 1..7, all_pieces().boxed())) {
        let picture = Picture::of_answer(&answer(&Question::pack("any king, 1 black rook, 1 wall").unwrap(), &board)).unwrap();
        let svg = text(&picture, PictureFormat::Svg, &PictureOptions { style: Style::Print, ..PictureOptions::default() });
        let svg = Document::parse(&svg).unwrap();
        let inks = svg.descendants().flat_map(|node| [node.attribute("fill"), node.attribute("stroke")]);
        let inks: std::collections::BTreeSet<_> = inks.flatten().filter(|&ink| ink != "none").collect();
        prop_assert_eq!(Vec::from_iter(inks), ["#000000", "#ffffff"]);
    }
}

#[test]
fn each_certificate_is_drawn_whole() {
    let drawn = |question: Question, side| {
        let answer = answer(&question, &Board::new(side, side).unwrap());
        let svg = text(
            &Picture::of_answer(&answer).unwrap(),
            PictureFormat::Svg,
            &with(Overlay::Certificate),
        );
        (answer.certificate().unwrap(), svg)
    };
    let parts = |svg: &str, label| {
        labelled(&Document::parse(svg).unwrap(), label)[0]
            .children()
            .filter(Node::is_element)
            .count()
    };
    let (Certificate::Groups(groups), svg) = drawn(Question::pack("knight").unwrap(), 5) else {
        panic!()
    };
    assert_eq!((groups.len(), parts(&svg, "groups")), (13, 13));
    let (Certificate::Targets(targets), svg) = drawn(Question::cover("king").unwrap(), 7) else {
        panic!()
    };
    assert_eq!(stamped(&svg, "needs a piece of its own"), targets);
    let (Certificate::Weights { weights, .. }, svg) = drawn(Question::cover("wazir").unwrap(), 5)
    else {
        panic!()
    };
    assert_eq!(parts(&svg, "weights"), weights.len());
}

#[test]
fn a_sheet_has_each_placement_or_says_that_it_has_not() {
    let (queens, options) = (Question::pack("queen").unwrap(), PictureOptions::default());
    let svg = |question: &Question, side| {
        text(&sheet(question, &Board::new(side, side).unwrap()), PictureFormat::Svg, &options)
    };
    let whole = svg(&queens, 6);
    assert_eq!(stamped(&whole, "new queen").len(), 4 * 6);
    assert!(!whole.contains("only the first"));
    assert!(
        words(&svg(&Question::pack("rook").unwrap(), 16))
            .contains(&"only the first 256 placements".into())
    );
    assert!(words(&svg(&Question::pack("3 queens").unwrap(), 3)).contains(&"no placement".into()));

    let other = answer(&queens, &Board::new(9, 9).unwrap());
    assert!(sheet(&queens, &Board::new(4, 4).unwrap()).add(other.placement().unwrap()).is_err());
    assert!(Picture::of_answer(&other).unwrap().add(other.placement().unwrap()).is_err());
}

#[test]
fn the_key_and_the_coordinates_can_be_left_out() {
    let mut board = Board::new(2, 2).unwrap();
    board.set(board.square("a1").unwrap(), Cell::Hole).unwrap();
    let lettering = |key, coordinates| {
        let options = PictureOptions { key, coordinates, ..PictureOptions::default() };
        words(&text(&Picture::of_board(&board).unwrap(), PictureFormat::Svg, &options)).join(" ")
    };
    assert_eq!(
        [lettering(true, true), lettering(true, false), lettering(false, true)],
        ["a b 2 1 hole", "hole", "a b 2 1"]
    );
}

#[test]
fn a_png_has_its_stated_width_and_its_lettering() {
    let picture = Picture::of_board(&Board::new(3, 3).unwrap()).unwrap();
    let png = |width: u32| {
        picture.render(
            PictureFormat::Png,
            &PictureOptions { width: width.try_into().ok(), ..PictureOptions::default() },
        )
    };
    let pixmap = Pixmap::decode_png(&png(500).unwrap()).unwrap();
    assert_eq!(pixmap.width(), 500);
    let below_the_board = &pixmap.pixels()[pixmap.pixels().len() * 88 / 100..];
    assert!(below_the_board.iter().any(|pixel| pixel.red() < 80));
    assert!(png(1).is_ok() && png(u32::MAX).unwrap_err().message().contains("at most"));
}

#[test]
fn labels_stay_text() {
    let regions: Regions = "<b> &lt\n\\ab %}$".parse().unwrap();
    let (mut question, board) =
        (Question::pack("wazir\n+\u{b}ferz").unwrap(), Board::new(2, 2).unwrap());
    question.add_quota(&board, "regions=..1", Some(&regions)).unwrap();
    let (picture, options) =
        (Picture::of_answer(&answer(&question, &board)).unwrap(), PictureOptions::default());
    let written = words(&text(&picture, PictureFormat::Svg, &options));
    for label in ["<b>", "&lt", "\\ab", "%}$", "new wazir + ferz"] {
        assert!(written.contains(&label.into()), "{label} in {written:?}");
    }
    let tex = text(&picture, PictureFormat::Tex, &options);
    assert!(
        tex.contains(r"{\%\}\$}") && tex.contains(r"{\texttt{\char92}ab}") && !tex.contains("\n+"),
        "{tex}"
    );
}

#[test]
fn weights_links_and_flows_are_drawn() {
    let drawn = |question: &Question, board: &Board, options: &PictureOptions| {
        let picture = Picture::of_answer(&answer(question, board)).unwrap();
        picture.render(PictureFormat::Tex, options).unwrap();
        text(&picture, PictureFormat::Svg, options)
    };
    let (mut board, mut question) = (Board::new(2, 3).unwrap(), Question::pack("knight").unwrap());
    board.set(board.square("b1").unwrap(), Cell::Hole).unwrap();
    question.weights = Some("17 -28 39\n41 52 63".parse().unwrap());

    let shown = words(&drawn(&question, &board, &PictureOptions::default()));
    let has = |word: &str| shown.contains(&word.to_owned());
    assert!(
        ["17", "-28", "39", "41", "63", "weight"].into_iter().all(has) && !has("52"),
        "{shown:?}"
    );
    // Each of the two conflicts has a line, and the lesser of its weights as its amount.
    let flow = drawn(&question, &board, &with(Overlay::Certificate));
    assert_eq!(words(&flow).iter().filter(|word| ["17", "39"].contains(&word.as_str())).count(), 4);

    question.weights = Some(vec![(0..70).collect::<Vec<i64>>()].try_into().unwrap());
    let map = drawn(&question, &Board::new(1, 70).unwrap(), &PictureOptions::default());
    assert!(words(&map).contains(&"weight 54 to 69".to_owned()));

    let mut question = Question::cover("king").unwrap();
    question.connected = true;
    let svg = drawn(&question, &Board::new(1, 5).unwrap(), &PictureOptions::default());
    assert!(svg.contains(r#"d="M60 20L100 20M100 20L140 20""#), "{svg}");
    let tower = Board::of_shape("4x1x1".parse().unwrap());
    let svg = drawn(&question, &tower, &PictureOptions::default());
    let links = svg.split("link by an attack").nth(1).unwrap().split("</g>").next().unwrap();
    assert!(links.contains('Q') && !links.contains('L'), "{links}");
}
