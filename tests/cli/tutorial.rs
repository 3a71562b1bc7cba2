//! Follows `docs/tutorial.md`, with its own commands and files.

use super::*;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

impl Desk {
    /// A block is a whole file under its path, or else lines that replace those that start most like them.
    fn type_in(&self, block: &str) {
        let (label, text) = block.split_once('\n').unwrap();
        let Some(path) = label.strip_prefix("// In ") else { return self.write(&label["// ".len()..], block) };
        let mut file = self.read(path);
        for new in text.lines() {
            let likeness = |old: &&str| old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
            let old = file.lines().map(str::trim).max_by_key(likeness).unwrap();
            assert_ne!(old, new);
            file = file.replace(old, new);
        }
        self.write(path, &file);
    }

    fn copy(&self, from: &str, to: &str) {
        for entry in std::fs::read_dir(self.path().join(from)).unwrap().map(Result::unwrap) {
            let [from, to] = [from, to].map(|folder| format!("{folder}/{}", entry.file_name().display()));
            if entry.path().is_dir() { self.copy(&from, &to) } else { self.write(&to, &self.read(&from)) }
        }
    }

    /// What the lab would show: the Mourner's best candidate, and the squad's share of 200 battles.
    fn study(&self) -> (String, i64, f64) {
        let best = &self.json("explain wake --unit mourner --data my_mod")["candidates"][0];
        let rate = self.json("sim wake --data my_mod --seeds 0..200")["win_rate"].as_f64().unwrap();
        (best["ability"].as_str().unwrap().to_owned(), best["score"].as_i64().unwrap(), rate)
    }
}

#[test]
fn the_tutorial_goes_as_it_says() {
    let desk = Desk::new();
    let (mut studies, mut reports) = (Vec::new(), Vec::new());
    for block in TUTORIAL.replace('\r', "").split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        match (language, &text.split_whitespace().collect::<Vec<_>>()[..]) {
            ("ron", _) => {
                desk.type_in(text);
                assert!(desk.text("check my_mod").ends_with("no errors, no warnings.\n"), "{text}");
                if studies.len() == 1 {
                    studies.push(desk.study());
                }
            }
            ("sh", ["cp", "-r", from, to]) => desk.copy(from, to),
            ("sh", ["ichor", "lab", rest @ ..]) if rest == ["wake", "--data", "my_mod"] => studies.push(desk.study()),
            ("sh", ["ichor", "play", rest @ ..]) => drop(desk.text(&format!("sim {}", rest.join(" ")))),
            ("sh", ["ichor", words @ ..]) => reports.push(desk.json(&words.join(" "))),
            _ => panic!("this block cannot be followed: {block}"),
        }
    }
    let [(first, 50, before), (second, 70, after)] = &studies[..] else { panic!("{studies:?}") };
    assert_eq!([first, second], ["keen", "claw"]);
    assert!((0.28..0.4).contains(before) && (0.42..0.5).contains(after), "{studies:?}");

    let [.., lopsided, mended] = &reports[..] else { panic!("{reports:?}") };
    assert!(lopsided["win_rate"].as_f64().unwrap() < 0.1, "{lopsided}");
    assert!((0.35..0.65).contains(&mended["win_rate"].as_f64().unwrap()), "{mended}");
    assert_eq!(&mended["against"], lopsided);
}
