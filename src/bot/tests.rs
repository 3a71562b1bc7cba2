use super::answer::LONGEST_LINE;
use super::*;
use crate::grid::Grid;
use crate::journal::Journal;
use crate::replay::{Verdict, verify};
use crate::testing::{Sketch, hunt_sketch, on_both, sketch};

/// All that the game says to this input, and its recording.
fn talk(scene: &Sketch, input: &[u8]) -> (Vec<Value>, String) {
    let (mut game, mut said, mut kept) = (Game::recorded(scene.setup()), Vec::new(), String::new());
    let say = |line: &Value| {
        said.push(line.clone());
        Ok(())
    };
    let keep = |lines: &str| {
        kept += lines;
        Ok(())
    };
    serve(&mut game, &mut io::Cursor::new(input), say, keep).unwrap();
    (said, kept)
}

fn answer(position: &Value, order: &Value) -> String {
    let index = position["orders"].as_array().unwrap().iter().position(|listed| listed == order).unwrap();
    json!({"order": index}).to_string() + "\n"
}

#[test]
fn a_listed_order_is_carried_out_and_the_game_ends_with_its_result() {
    on_both(|grid| {
        let scene = sketch(grid, &["V.c:"]);
        let first = &talk(&scene, b"").0[0];
        assert_eq!((&first["map"], &first["units"]["c"]["at"]), (&json!(["...:"]), &json!([2, 0])));
        let shove = json!({"unit": "V", "from": [1, 0], "ability": "shove", "target": "c"});
        let (said, recording) = talk(&scene, answer(first, &shove).as_bytes());
        assert_eq!((said.len(), &said[1]["result"], &said[1]["units"]["V"]["ap"]), (2, &json!("won"), &json!(2)));
        assert_eq!(verify(&Journal::parse(&recording).unwrap()), Verdict::Matches);
    });
}

#[test]
fn the_cost_is_what_ending_the_turn_then_takes() {
    on_both(|grid| {
        let scene = sketch(grid, &["Dc"]);
        let first = &talk(&scene, b"").0[0];
        assert_eq!(first["cost"], json!({"D": {"hp": [4, 4], "sanity": [0, 0]}}));
        let (said, _) = talk(&scene, answer(first, &json!({"end_turn": true})).as_bytes());
        assert_eq!((&said[1]["round"], &said[1]["units"]["D"]["hp"]), (&json!(2), &json!(6)));
    });
}

#[test]
fn a_bad_line_gets_one_error_and_changes_nothing() {
    let scene = sketch(Grid::Hex, &["D..c"]);
    let long = format!("{{\"order\": 0}}{}", " ".repeat(3 * LONGEST_LINE));
    let texts = ["", "hello", "{}", "[0]", "0", r#"{"order": -1}"#, r#"{"order": 0.5}"#, r#"{"order": "0"}"#];
    let more = [r#"{"order": 9999}"#, r#"{"order": 0, "also": 1}"#, &long];
    let (_, untouched) = talk(&scene, b"");
    for line in texts.into_iter().chain(more).map(str::as_bytes).chain([&b"\xff\xfe{"[..]]) {
        let (said, recording) = talk(&scene, &[line, b"\n"].concat());
        assert!(said.len() == 2 && said[1]["error"].is_string() && recording == untouched, "{said:?}");
    }
}

#[test]
fn a_line_may_have_a_mark_a_carriage_return_or_no_end() {
    let scene = sketch(Grid::Hex, &["D..c"]);
    let clean = talk(&scene, b"{\"order\": 0}\n");
    for line in ["\u{feff}{\"order\": 0}\n", " {\"order\":0}\r\n", "{\"order\": 0}"] {
        assert_eq!(talk(&scene, line.as_bytes()), clean);
    }
}

#[test]
fn nothing_behind_a_wall_changes_what_it_is_told_not_even_a_newcomers_name() {
    let clock = r#"clock: [(round: 2, text: "", happens: [Arrive("dummy", (1, 0))])]"#;
    on_both(|grid| {
        let [few, many] = ["D.##x..", "D.##xxx"].map(|row| {
            let scene = sketch(grid, &[row]).scene(clock);
            talk(&scene, answer(&talk(&scene, b"").0[0], &json!({"end_turn": true})).as_bytes()).0
        });
        assert_eq!((&few[0]["map"], &few[1]["units"]["dummy#1"]["at"]), (&json!(["..#    "]), &json!([1, 0])));
        assert_eq!(few, many);
    });
}

#[test]
fn it_can_follow_a_trail() {
    on_both(|grid| {
        let scene = hunt_sketch(grid, &["D=================.x"], "");
        let first = &talk(&scene, b"").0[0];
        let (said, _) = talk(&scene, answer(first, &json!({"travel": "trail"})).as_bytes());
        assert!(said[1]["hunt"]["dread"].as_i64() > Some(0) && said[1]["units"]["D"]["at"] != json!([0, 0]));
    });
}

#[test]
fn it_reads_the_signs_at_a_fork_and_takes_a_branch() {
    on_both(|grid| {
        let scene = crate::testing::fork_sketch(grid, "......g......", "..........!", "");
        let to_fork = answer(&talk(&scene, b"").0[0], &json!({"travel": "trail"}));
        let at_fork = talk(&scene, to_fork.as_bytes()).0.remove(1);
        let signs =
            at_fork["hunt"]["fork"].as_array().unwrap().iter().map(|it| (it["steps"].clone(), it["pack"].clone()));
        assert_eq!(signs.collect::<Vec<_>>(), [(json!(19), json!(true)), (json!(11), json!(false))]);
        let (said, _) =
            talk(&scene, (to_fork + &answer(&at_fork, &json!({"travel": "branch", "branch": 1}))).as_bytes());
        assert_eq!((&said[2]["hunt"]["fork"], &said[2]["units"]["D"]["at"][1]), (&Value::Null, &json!(4)));
    });
}
