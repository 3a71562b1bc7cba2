use std::fs;

use super::super::ladder::Barred;
use super::*;
use crate::content::{Difficulty, Sources};
use crate::testing::{play_through, saga, saga_sources};

struct Home(tempfile::TempDir);

impl Home {
    fn add(&self, name: &str, text: &str, official: &Sources) -> anyhow::Result<usize> {
        let file = self.0.path().join("run.ichor");
        fs::write(&file, text).unwrap();
        Ladder::open(self.0.path()).unwrap().add(&file, name, official)
    }
}

#[test]
fn runs_are_ranked_by_seed_and_difficulty_and_listed_once() {
    let (home, official) = (Home(tempfile::tempdir().unwrap()), saga_sources());
    let mut quitter = Campaign::recorded(saga(None, 3));
    while quitter.order(crate::chronicle::Order::Embark(0)).is_ok() {
        let mut game = quitter.sortie().unwrap();
        game.order(Command::Withdraw).unwrap();
        quitter.come_home(&mut game).unwrap();
    }
    let mut story = saga(None, 3);
    story.difficulty = Difficulty::Story;
    let fighter = play_through(saga(None, 3), true);
    for (name, text) in [
        ("quitter", quitter.take_lines()),
        ("fighter\x1b[2J", fighter.clone()),
        ("again", fighter.replace('\n', "\r\n")),
        ("story", play_through(story, true)),
    ] {
        home.add(name, &text, &official).unwrap();
    }
    let index = home.0.path().join("ladder/index.ron");
    fs::write(&index, fs::read_to_string(&index).unwrap() + "(name: \"cut sh").unwrap();
    let ladder = Ladder::open(home.0.path()).unwrap();
    let rungs: Vec<_> =
        ladder.rungs.iter().enumerate().map(|(place, it)| (it.name.as_str(), it.won, ladder.rank(place))).collect();
    assert_eq!(rungs, [("fighter\u{fffd}[2J", false, (1, 2)), ("quitter", false, (2, 2)), ("story", true, (1, 1))]);
    assert!(ladder.damage[0].contains("index.ron: line 7"), "{:?}", ladder.damage);
    let proof = home.0.path().join(format!("ladder/{}.ichor", ladder.rungs[0].proof));
    assert_eq!(fs::read_to_string(proof).unwrap(), fighter);
}

#[test]
fn only_a_finished_unmodded_unbranched_run_by_a_person_that_verifies_is_listed() {
    let (home, official) = (Home(tempfile::tempdir().unwrap()), saga_sources());
    let barred =
        |text: &str, official: &Sources| home.add("", text, official).unwrap_err().downcast::<Barred>().unwrap();
    let fair = play_through(saga(None, 3), true);
    assert_eq!(barred(&fair, &Sources::built_in()), Barred::Modded);
    assert_eq!(barred(&play_through(saga(None, 3), false), &official), Barred::Assisted);
    assert_eq!(barred(&play_through(saga(Grid::Square, 3), true), &official), Barred::Altered);
    assert_eq!(barred(&fair[..fair.rfind("Town(").unwrap()], &official), Barred::Unfinished);
    assert_eq!(barred(&fair.replacen("\nStep(", "\nBranched\nStep(", 1), &official), Barred::Branched);
    assert_eq!(barred(&fair.replacen("\nStep(", "\nRules(0)\nStep(", 1), &official), Barred::OtherRules);
    assert!(matches!(barred(&fair.replace("points:", "points:9"), &official), Barred::Diverges { .. }));
    assert_eq!(barred(&sketch(Grid::Hex, &["D.x"]).record().game.take_lines(), &official), Barred::NoChronicle);
    assert_eq!(Ladder::open(home.0.path()).unwrap().rungs, []);
}
