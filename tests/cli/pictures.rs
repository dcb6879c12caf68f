use std::fs;

use crate::run::{Ran, run_in};

/// What a command printed, and the picture if it drew one.
fn draw(line: &str, name: &str) -> (Ran, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let ran = run_in(folder.path(), &format!("{line} --picture {name}"), "");
    let bytes = fs::read(folder.path().join(name)).ok();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), usize::from(bytes.is_some()));
    (ran, bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

#[test]
fn each_format_shows_each_meaning() {
    let drawn = |name| draw("pack camel --hole a1 --wall b2 --put black:rook@h8", name).1.unwrap();
    let (svg, tex) = (drawn("a.svg"), drawn("a.tex"));
    for meaning in ["hole", "wall", "new camel", "black rook"] {
        assert!(svg.contains(&format!("aria-label=\"{meaning}\"")), "{meaning}");
        assert!(tex.contains(&format!("{{{meaning}}};")), "{meaning}");
    }
    assert!(
        svg.contains("<text")
            && drawn("a.PNG")[..8].contains("PNG")
            && drawn("a.pdf").starts_with("%PDF")
    );
}

#[test]
fn a_list_is_drawn_as_a_sheet() {
    let (ran, svg) = draw("pack queen 8 --all --distinct -q", "a.svg");
    let svg = svg.unwrap();
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("12\n", ""));
    assert!(svg.contains("placement 12\"") && !svg.contains("only the first"));
    assert!(draw("pack queen 8 --all --limit 5", "a.svg").1.unwrap().contains("only the first 5"));
    let (ran, svg) = draw("pack queen 11 --all -q", "a.svg");
    assert_eq!((ran.code, ran.out.as_str()), (0, "2680\n"));
    assert!(ran.err.contains("the sheet is full") && svg.unwrap().contains("only the first 541"));
}

#[test]
fn an_overlay_that_is_missing_does_not_cost_the_answer() {
    assert!(
        draw("pack knight 4 -q --overlay certificate", "a.svg").1.unwrap().contains("8 groups")
    );
    for (line, number, cause) in [
        ("cover queen 5 -q --overlay certificate", "3\n", "no certificate"),
        ("pack king 3 -q --overlay b2", "4\n", "no piece stands on b2"),
    ] {
        let (ran, svg) = draw(line, "a.svg");
        assert!(
            ran.code == 2 && ran.out == number && ran.err.contains(cause) && svg.is_none(),
            "{ran:?}"
        );
    }
}

#[test]
fn what_can_be_refused_before_the_work_is() {
    for (line, name, words) in [
        ("safe", "no/such.svg", "can't write no/such.svg"),
        ("safe", "a.gif", ".svg, .png, .pdf or .tex"),
        ("safe --width 100", "a.pdf", "--width is for a .png"),
        ("safe --overlay proof", "a.svg", "`proof` is no overlay"),
        ("safe --overlay j9", "a.svg", "j9 is off the board"),
        ("pack queen --all --overlay a1", "a.svg", "--all"),
    ] {
        draw(line, name).0.refused(&[words]);
    }
}
