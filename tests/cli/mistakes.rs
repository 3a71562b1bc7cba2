use super::*;

#[test]
fn bad_input_exits_1_and_says_why() {
    let desk = Desk::new();
    desk.write("notes.txt", "hello");
    desk.write("bad/monsters/x.ron", "(\n    name: \"X\", hp: 3, ap: 2,\n    abilities: [\"raor\"],\n)");
    let cases = [
        ("sim warf", "no scene `warf`; did you mean `wharf`?"),
        ("sim cavs", "did you mean `caves`?"),
        ("sim chronicel", "did you mean `chronicle`?"),
        ("explain caves --unit prey", "`caves` is a map for hunts"),
        ("sim nowhere/x.ron", "nowhere/x.ron: it cannot be read"),
        ("sim notes.txt", "notes.txt:1:1"),
        ("sim wharf --data nowhere", "nowhere: the folder cannot be read"),
        ("sim wharf --data bad --json", "x.ron:3:17"),
        ("sim wharf --data bad", "did you mean `roar`?"),
        ("sim wharf --record notes.txt", "notes.txt: the folder cannot be made"),
        ("explain crypt --data MOD --unit goul", "no unit `goul`; did you mean `ghoul`?"),
        ("verify nowhere.ichor", "nowhere.ichor: "),
        ("verify notes.txt", "notes.txt: it is not an Ichor recording"),
        ("log bad", "bad: "),
    ];
    for (line, cause) in cases {
        let outcome = desk.run(line);
        assert_eq!((outcome.code, outcome.out.as_str()), (1, ""), "{line}");
        assert!(outcome.err.starts_with("error: ") && outcome.err.contains(cause), "{line}: {}", outcome.err);
    }
}

#[test]
fn bad_usage_exits_2() {
    let desk = Desk::new();
    let lines = [
        "simulate wharf",
        "sim",
        "sim wharf --seeds 5..5",
        "sim wharf --seeds 5",
        "sim wharf --jobs 0",
        "sim wharf --grid round",
        "sim wharf --squad clever",
        "sim wharf --difficulty easy",
        "explain wharf",
    ];
    for line in lines {
        assert_eq!(desk.run(line).code, 2, "{line}");
    }
}

#[test]
fn no_name_in_a_mod_can_send_an_escape_code_to_the_terminal() {
    let desk = Desk::new();
    let crypt = desk.read(&format!("{MOD}/scenes/crypt.ron"));
    desk.write("loud.ron", &crypt.replace("Crypt", "a\u{1b}[2Jb"));
    assert!(desk.text("sim loud.ron --data MOD").starts_with("a\u{fffd}[2Jb"));
    desk.write("loud.ron", &crypt.replace("urchin", "a\u{1b}[2Jb"));
    let said = desk.run("sim loud.ron --data MOD").err;
    assert!(said.contains("a\u{fffd}[2Jb") && !said.contains('\u{1b}'), "{said}");
}
