use std::fs;

use crate::run::{feed, number, run, run_in};

#[test]
fn published_optima() {
    // OEIS A075458, A075324, A006075, A104519, A085801 and A190394.
    assert_eq!(number("cover queen 11"), "5");
    assert_eq!(number("cover queen 9 --independent"), "5");
    assert_eq!(number("cover knight 10"), "16");
    assert_eq!(number("cover wazir 10"), "24");
    assert_eq!(number("pack queen 10 --topology torus"), "9");
    assert_eq!(number("pack nightrider 8"), "20");
}

#[test]
fn a_new_piece_may_shield_the_king() {
    let answer = run("trap knight 3 --king a3 --put rook@a1 --put rook@b1 --json").json();
    let knights = answer["placement"]["knight"].as_array().unwrap();
    assert!(knights.contains(&serde_json::json!([2, 1])), "{answer}");
    assert_eq!(number("trap queen 1000 --king 500,500"), "2");
}

#[test]
fn each_kind_of_certificate_is_checked() {
    for (question, kind) in [
        ("pack queen 30", "groups"),
        ("cover king 9", "targets"),
        ("cover wazir 7", "weights"),
        ("cover pawn 3 --total", "targets"),
    ] {
        let ran = run(&format!("{question} --json"));
        feed("verify - --strict", &ran.out).ok();
        assert_eq!(ran.json()["evidence"]["kind"], kind, "{question}");
    }
    let mut answer = run("cover wazir 7 --json").json();
    answer["evidence"]["capacity"] = 1000.into();
    assert_eq!(feed("verify -", answer.to_string()).code, 1);
    assert_eq!(feed("verify - --strict", run("cover queen 8 --json").out).code, 1);
}

#[test]
fn a_stopped_search_gives_a_legal_placement_and_true_bounds() {
    for (question, optimum) in [
        ("cover knight 21 --time-limit 0.05", 68),
        ("cover rook 300 --time-limit 0", 300),
        ("cover knight 21 --memory 1K", 68),
    ] {
        let ran = run(&format!("{question} --json"));
        feed("verify -", &ran.out).ok();
        let code = ran.code;
        let answer = ran.json();
        assert_eq!(code, if answer["lower"] == answer["upper"] { 0 } else { 3 });
        assert!(
            answer["lower"].as_u64().unwrap() <= optimum
                && optimum <= answer["value"].as_u64().unwrap()
        );
    }
    let quiet = run("cover knight 40 --time-limit 0 -q");
    assert_eq!((quiet.code, quiet.out.as_str()), (3, ""));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_reports_what_is_known() {
    let ran = crate::run::shell(
        ".".as_ref(),
        "timeout --foreground --preserve-status -s INT 1 bezzel cover knight 40 --json",
    );
    assert_eq!(ran.code, 3, "{ran:?}");
    assert!(ran.json()["placement"].is_object());
    let twice =
        "bezzel cover knight 40 --json & sleep 1; kill -TERM $!; kill -INT $! 2>/dev/null; wait $!";
    assert_eq!(crate::run::shell(".".as_ref(), twice).json()["status"], "bounds");
}

#[test]
#[cfg(target_os = "linux")]
fn work_under_nohup_outlives_a_hang_up() {
    let script = "nohup bezzel cover knight 40 -q & sleep 1; kill -HUP $!; sleep 0.5; kill -KILL $!; wait $!";
    assert_eq!(crate::run::shell(".".as_ref(), script).code, 128 + 9);
}

#[test]
fn rooks_need_a_piece_for_every_line() {
    assert_eq!(number("cover rook 40x50"), "40");
    assert_eq!(number("cover rook 13 --independent --topology torus"), "13");
}

#[test]
fn one_thread_prints_the_same_bytes_every_time() {
    for question in ["cover knight 11", "pack knight 9 --topology torus", "cover queen 10"] {
        let once = || run(&format!("{question} --threads 1 --json")).ok();
        assert_eq!(once(), once());
    }
}

#[test]
fn no_placement_is_exit_1_and_contradictions_are_exit_2() {
    for question in [
        "pack queen 3 --pieces 3",
        "cover queen 8 --pieces 4",
        "cover pawn --total",
        "pack '3 queens, 1 rook' 3",
    ] {
        let ran = run(question);
        assert!(ran.code == 1 && ran.out.starts_with("No placement"), "{ran:?}");
    }
    run("cover queen --total --independent").refused(&["--total", "--independent"]);
    run("pack queen --engine matching").refused(&["does not fit"]);
    run("pack '2 kings' --pieces 3").refused(&["army"]);
    run("pack queen --time-limit=-1").refused(&["seconds"]);
    run("pack queen --export q.cnf").refused(&["--pieces"]);
    run("pack queen --export q.mps").refused(&[".lp", ".cnf"]);
}

#[test]
fn a_line_break_in_a_piece_stays_inside_the_comments_of_an_export() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "pack 'W+\nF' 2 --pieces 1 --export m.cnf", "").ok();
    let text = fs::read_to_string(folder.path().join("m.cnf")).unwrap();
    assert!(
        text.lines()
            .take_while(|line| !line.starts_with("p cnf"))
            .all(|line| line.starts_with("c "))
    );
    assert!(text.contains("c 4 2,2 W+ F\n"), "{text}");
}
