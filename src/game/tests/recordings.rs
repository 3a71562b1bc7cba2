use super::*;
use crate::dice::Seed;
use crate::journal::{Unreadable, limits};
use crate::replay::{Verdict, verify};
use crate::testing::{play_through, test_chronicle};

/// A move, an undo, a shot and a monster's turn.
fn recording(grid: Grid, seed: u64) -> (TestBattle, String) {
    let mut s = sketch(grid, &["D....c"]).seed(seed).record();
    s.go("D", (1, 0));
    assert!(s.game.undo());
    s.cast("D", "revolver", "c");
    s.monsters_play();
    let text = s.game.take_lines();
    (s, text)
}

fn edited(from: &str, to: &str) -> String {
    let (_, text) = recording(Grid::Hex, 0);
    assert!(text.contains(from), "no {from} in {text}");
    text.replacen(from, to, 1)
}

#[test]
fn the_least_and_the_greatest_seed_survive() {
    on_both(|grid| {
        for seed in [0, u64::MAX] {
            let (_, text) = recording(grid, seed);
            assert_eq!((resumed(&text).setup().seed, verdict(&text)), (Seed(seed), Verdict::Matches));
        }
    });
}

#[test]
fn a_refused_order_leaves_no_line_and_rolls_no_die() {
    on_both(|grid| {
        let mut s = sketch(grid, &["D....c"]).record();
        s.game.take_lines();
        let before = s.battle().clone();
        assert!(s.game.order(s.move_order("D", (3, 0), Some(s.ability_use("revolver", "c")))).is_err());
        assert!(!s.game.undo());
        assert_eq!((s.game.take_lines(), s.battle().clone()), (String::new(), before));
    });
}

#[test]
fn save_load_and_summon_gives_the_same_ids_as_never_stopping() {
    on_both(|grid| {
        let mut s = sketch(grid, &["O.w#..p.."]).record();
        s.cast("O", "wither", "w");
        let mut loaded = TestBattle::from(resumed(&s.game.take_lines()));
        assert_eq!(loaded.monsters_play(), s.monsters_play());
        assert_eq!(loaded.id("drowned-3"), rules::UnitId(3));
    });
}

#[test]
fn cut_at_any_byte_a_recording_keeps_its_last_whole_step() {
    let mut s = sketch(Grid::Hex, &["D....c"]).record();
    let mut text = s.game.take_lines();
    for cell in [(1, 0), (2, 0)] {
        let before = s.battle().clone();
        s.go("D", cell);
        let line = s.game.take_lines();
        for cut in 1..line.len() - 1 {
            let recording = Recording::parse(&(text.clone() + &line[..cut])).unwrap();
            assert_eq!(recording.unfinished_line, Some(text.lines().count() + 1));
            assert_eq!(Game::resume(&recording).unwrap().battle().clone(), before);
        }
        text += &line;
    }
    assert_eq!(resumed(text.trim_end()).hash(), s.game.hash(), "a whole last line needs no line feed");
}

#[test]
fn tampering_is_named_by_its_step_and_field() {
    let cases = [
        ("chance:76", "chance:99", 3, "Shot.chance is 99 in the file, but plays out as 76"),
        ("path:[(1,0)]", "path:[(2,0)]", 1, "the command is refused"),
        ("max:10,", "max:11,", 0, "start.units[0].body.max is 11"),
        ("Undo(hash:\"", "Undo(hash:\"0\")//", 2, "hash is 0000000000000000 in the file"),
    ];
    for (from, to, at, expected) in &cases {
        let found = verdict(&edited(from, to));
        assert!(
            matches!(&found, Verdict::Diverges { step, cause } if step == at && cause.contains(expected)),
            "{found:?}"
        );
    }
}

#[test]
fn changing_any_number_in_a_step_or_the_result_is_caught() {
    let chronicle = play_through(test_chronicle(None, 4), true);
    let (first, last) = (chronicle.find("\nTown(").unwrap(), chronicle.rfind("\nTown(").unwrap());
    let first_order = &chronicle[..first + 2 + chronicle[first + 1..].find('\n').unwrap()];
    let (battle, mut tried) = (recording(Grid::Square, 0).1, 0);
    for (text, from) in [(&*battle, battle.find("\nStep(").unwrap()), (first_order, first), (&chronicle, last)] {
        assert_eq!(verdict(text), Verdict::Matches);
        let bytes = text.as_bytes();
        for at in (from..bytes.len()).filter(|&at| bytes[at].is_ascii_digit() && !bytes[at + 1].is_ascii_digit()) {
            let forged = format!("{}{}{}", &text[..at], char::from(bytes[at] ^ 1), &text[at + 1..]);
            let found = Journal::parse(&forged).map(|journal| verify(&journal));
            assert!(matches!(found, Err(_) | Ok(Verdict::Diverges { .. })), "{}", &forged[at - 60..=at]);
            tried += 1;
        }
    }
    assert!(tried > 100, "only {tried} were tried");
    let (before, after) = chronicle.split_once("phase:Over(").unwrap();
    let forged = if after.starts_with("Victory") { "Spent" } else { "Victory" };
    let found = verdict(&format!("{before}phase:Over({forged}{}", &after[after.find(')').unwrap()..]));
    assert!(matches!(&found, Verdict::Diverges { cause, .. } if cause.contains("after.phase.Over")), "{found:?}");
}

#[test]
fn the_part_of_a_path_that_was_never_walked_is_checked_as_an_order() {
    // The monster comes into sight after one step, which ends the walk.
    let ordered = |to| {
        let mut s = sketch(Grid::Hex, &["D.........x"]).record();
        s.go("D", (to, 0));
        assert_eq!(s.at("D"), (1, 0));
        s.game.take_lines()
    };
    let with_tail = |tail: &str| ordered(3).replace("path:[(1,0),(2,0),(3,0)]", &format!("path:[(1,0),{tail}]"));
    assert!(matches!(verdict(&with_tail("(2,0),(4,0)")), Verdict::Diverges { step: 1, .. }));
    assert_eq!(with_tail("(2,0)"), ordered(2), "a legal edit is the true recording of another order");

    let mut s = sketch(Grid::Hex, &["D.....c"]).record();
    s.cast("D", "overwatch", ());
    s.monsters_play();
    let text = s.game.take_lines();
    let planned = text.lines().find(|line| line.contains("by:Computer") && line.contains("Shot(")).unwrap();
    let (order, events) = planned.split_once("],deed:").unwrap();
    let (shorter, unwalked) = order.rsplit_once(",(").unwrap();
    assert!(!events.contains(&format!("to:({unwalked}")), "{planned}");
    let found = verdict(&text.replace(planned, &format!("{shorter}],deed:{events}")));
    assert!(matches!(&found, Verdict::Diverges { cause, .. } if cause.contains("command.Act.path")), "{found:?}");
}

#[test]
fn past_a_limit_a_file_is_refused_before_any_line_is_parsed() {
    let start = "Ichor(format:1,rules:1)\nnonsense\n";
    for (rest, limit) in
        [("x\n".repeat(limits::LINES), "1000000 lines"), ("x".repeat(limits::LINE_BYTES + 1), "32 MiB")]
    {
        let error = Journal::parse(&(start.to_owned() + &rest)).err().unwrap().to_string();
        assert!(error.contains(&format!("over the limit of {limit}")), "{error}");
    }
}

#[test]
fn an_undo_that_was_not_allowed_does_not_verify() {
    let mut s = sketch(Grid::Hex, &["D....c"]).record();
    let hash = s.game.hash();
    s.cast("D", "revolver", "c");
    let text = s.game.take_lines() + &journal::entry_line(&Entry::Undo(hash), &s.game.mission().content);
    assert!(matches!(verdict(&text), Verdict::Diverges { step: 2, cause } if cause.contains("not allowed")));
}

#[test]
fn under_other_rules_it_plays_back_and_resumes_with_a_mark() {
    let now = format!("rules:{}", rules::VERSION);
    // Under these numbers the shot could not have had the odds that are recorded.
    let text = edited(&now, "rules:0").replace("chance: 90", "chance: 50");
    assert_eq!(verdict(&text), Verdict::OtherRules);

    let mut game = resumed(&text);
    assert_eq!(game.hash(), recording(Grid::Hex, 0).0.game.hash());
    game.advance();
    let more = game.take_lines();
    assert!(more.starts_with(&format!("Rules({})\n", rules::VERSION)));
    assert_eq!(verdict(&(text + &more)), Verdict::OtherRules);
}

#[test]
fn an_unreadable_file_says_why() {
    let cases = [
        (String::new(), "not an Ichor recording"),
        ("Scene(name: \"x\")".to_owned(), "not an Ichor recording"),
        (edited("format:1", "format:2"), "from a newer Ichor"),
        ("Ichor(format:12,tides:[])\n".to_owned(), "format 12, from a newer Ichor"),
        ("Ichor(format:1,rules:1)\n".to_owned(), "ends before its battle begins"),
        (edited("seed:\"0\"", "seed:\"tide\""), "line 2: the seed is not a number"),
        (edited("to:(1,0)", "to:(6,0)"), "(6, 0) is off the map"),
        (edited("ability:\"revolver\"", "ability:\"revolvr\""), "did you mean `revolver`?"),
        (edited("left:3", "left:-3"), "-3 is not from 0 to 24"),
        (edited("next_id:2", "next_id:1"), "out of order"),
        (edited("Undo(", "Undo(("), "column"),
        (edited("hp: 10", "hp: 0"), "investigators/detective.ron:3"),
    ];
    for (text, cause) in cases {
        let error = Recording::parse(&text).err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_save_whose_events_do_not_fit_is_not_resumed() {
    for (from, to, expected) in [("Moved(unit:0", "Moved(unit:7", "not there"), ("left:3", "left:4", "hash")] {
        let error = Game::resume(&Recording::parse(&edited(from, to)).unwrap()).err();
        assert!(matches!(&error, Some(Unreadable::Line { cause, .. }) if cause.contains(expected)), "{error:?}");
    }
}
