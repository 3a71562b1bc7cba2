use std::fs;
use std::path::PathBuf;

use super::entry::Ineligible;
use super::{Ladder, could_be_listed};
use crate::content::{Difficulty, Sources};
use crate::game::ChronicleSession;
use crate::grid::Grid;
use crate::journal::Journal;
use crate::rules::{self, Command};
use crate::testing::{chronicle_sources, play_through, released_home, sketch, test_chronicle};

struct Home(tempfile::TempDir);

impl Home {
    fn add(&self, name: &str, text: &str, official: &Sources) -> anyhow::Result<usize> {
        let file = self.0.path().join("run.ichor");
        fs::write(&file, text).unwrap();
        Ladder::open(self.0.path()).unwrap().add(&file, name, official)
    }

    fn index(&self) -> PathBuf {
        self.0.path().join("ladder/index.ron")
    }

    /// The names on the ladder, in the alphabet's order, and how many lines are damaged.
    fn listed(&self) -> (Vec<String>, usize) {
        let ladder = Ladder::open(self.0.path()).unwrap();
        let mut names: Vec<_> = ladder.entries.into_iter().map(|entry| entry.name).collect();
        names.sort();
        (names, ladder.damage.len())
    }
}

#[test]
fn runs_are_ranked_by_seed_and_difficulty_and_listed_once() {
    let (home, official) = (Home(tempfile::tempdir().unwrap()), chronicle_sources());
    let mut quitter = ChronicleSession::recorded(test_chronicle(None, 3));
    while quitter.order(crate::chronicle::Order::Embark(0)).is_ok() {
        let mut game = quitter.start_mission().unwrap();
        game.order(Command::Withdraw).unwrap();
        quitter.finish_mission(&mut game).unwrap();
    }
    let mut story = test_chronicle(None, 3);
    story.difficulty = Difficulty::Story;
    let fighter = play_through(test_chronicle(None, 3), true);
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
    let entries: Vec<_> =
        ladder.entries.iter().enumerate().map(|(place, it)| (it.name.as_str(), it.won, ladder.rank(place))).collect();
    assert_eq!(entries, [("fighter\u{fffd}[2J", false, (1, 2)), ("quitter", false, (2, 2)), ("story", true, (1, 1))]);
    assert!(ladder.damage[0].contains("index.ron: line 7"), "{:?}", ladder.damage);
    let proof = home.0.path().join(format!("ladder/{}.ichor", ladder.entries[0].proof));
    assert_eq!(fs::read_to_string(proof).unwrap(), fighter);
}

#[test]
fn only_a_finished_unmodded_unbranched_run_by_a_person_that_verifies_is_listed() {
    let (home, official) = (Home(tempfile::tempdir().unwrap()), chronicle_sources());
    let barred =
        |text: &str, official: &Sources| home.add("", text, official).unwrap_err().downcast::<Ineligible>().unwrap();
    let fair = play_through(test_chronicle(None, 3), true);
    assert_eq!(barred(&fair, &Sources::built_in()), Ineligible::Modded);
    assert_eq!(barred(&play_through(test_chronicle(None, 3), false), &official), Ineligible::Assisted);
    assert_eq!(barred(&play_through(test_chronicle(Grid::Square, 3), true), &official), Ineligible::Altered);
    for skills in ["skills:(Naive,Skilled)", "skills:(Skilled,Naive)"] {
        assert_eq!(barred(&fair.replacen("skills:(Skilled,Skilled)", skills, 1), &official), Ineligible::Altered);
    }
    assert_eq!(barred(&fair[..fair.rfind("Town(").unwrap()], &official), Ineligible::Unfinished);
    assert_eq!(barred(&fair.replacen("\nStep(", "\nBranched\nStep(", 1), &official), Ineligible::Branched);
    assert_eq!(barred(&fair.replacen("\nStep(", "\nCounselled\nStep(", 1), &official), Ineligible::Counselled);
    assert_eq!(barred(&fair.replacen("\nStep(", "\nRules(0)\nStep(", 1), &official), Ineligible::OtherRules);
    assert!(matches!(barred(&fair.replace("points:", "points:9"), &official), Ineligible::Diverges { .. }));
    assert_eq!(barred(&sketch(Grid::Hex, &["D.x"]).record().game.take_lines(), &official), Ineligible::NoChronicle);
    assert_eq!(Ladder::open(home.0.path()).unwrap().entries, []);
}

#[test]
fn a_run_is_listed_once_however_its_file_is_padded() {
    let (home, official) = (Home(tempfile::tempdir().unwrap()), chronicle_sources());
    let run = play_through(test_chronicle(None, 3), true);
    let copies = [
        run.clone(),
        run.replace('\n', "\n\n"),
        run.replace(")\nStep(", ") // again\n  Step( "),
        run.replacen("\nStep(", &format!("\nRules({})\nStep(", rules::VERSION), 1),
        run.replacen("seed:\"3\"", "seed:\"03\"", 1),
        run.clone() + "Town(cut sh",
        with_an_undo(&run),
    ];
    for (number, copy) in copies.iter().enumerate() {
        assert_eq!(home.add(&number.to_string(), copy, &official).unwrap(), 0);
    }
    assert_eq!(home.listed(), (vec!["0".to_owned()], 0));
}

/// The same run, with a walk taken and taken back at the first moment when one can be.
fn with_an_undo(run: &str) -> String {
    for (end, _) in run.match_indices("\nStep(by:Player") {
        let (before, after) = run.split_at(end + 1);
        let Journal::Chronicle(chronicle_recording) = Journal::parse(before).unwrap() else {
            panic!("it is no chronicle")
        };
        let resume = || ChronicleSession::resume(&chronicle_recording).unwrap().1.unwrap();
        let mut game = resume();
        let start = game.battle().clone();
        for (unit, cell) in start.units.iter().flat_map(|unit| start.board.cells().map(|cell| (unit.id, cell))) {
            if game.order(Command::Act { unit, path: vec![cell], ability_use: None }).is_ok() {
                if game.undo() {
                    return [before, &game.take_lines(), after].concat();
                }
                game = resume();
            }
        }
    }
    panic!("no walk can be undone")
}

#[test]
fn a_bad_byte_or_a_cut_anywhere_in_a_line_leaves_the_other_runs_standing() {
    let home = Home(released_home());
    let sound = fs::read_to_string(home.index()).unwrap();
    let line = sound.trim().replace("You", "Zoë").replace("proof:\"", "proof:\"2").into_bytes();
    let name = 7..11;
    for place in 1..line.len() {
        let mut spoilt = line.clone();
        spoilt[place] = 0xFF;
        for (line, is_listed) in [(&line[..place], false), (&spoilt, name.contains(&place))] {
            fs::write(home.index(), [line, sound.as_bytes(), line].concat()).unwrap();
            let (names, damaged) = home.listed();
            assert!(names.contains(&"You".to_owned()));
            assert_eq!((names.len(), damaged), if is_listed { (2, 0) } else { (1, 2) }, "byte {place}");
        }
    }
}

#[test]
fn a_ladder_saved_as_utf_16_takes_another_run() {
    let run = play_through(test_chronicle(None, 3), true);
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let home = Home(released_home());
        let text = format!("\u{feff}{}", fs::read_to_string(home.index()).unwrap());
        fs::write(home.index(), text.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>()).unwrap();
        home.add("Zoë", &run, &chronicle_sources()).unwrap();
        assert_eq!(home.listed(), (vec!["You".to_owned(), "Zoë".to_owned()], 0));
    }
}

#[test]
fn counsel_in_one_mission_keeps_the_whole_chronicle_off_the_ladder() {
    let official = chronicle_sources();
    let mut session = ChronicleSession::recorded(test_chronicle(None, 3));
    assert!(could_be_listed(&session, &official) && !could_be_listed(&session, &Sources::built_in()));
    while session.advance().is_some() {}
    let mut game = session.start_mission().unwrap();
    game.mark_counselled();
    game.order(Command::Withdraw).unwrap();
    session.finish_mission(&mut game).unwrap();
    let Journal::Chronicle(saved) = Journal::parse(&session.take_lines()).unwrap() else { unreachable!() };
    let (resumed, _) = ChronicleSession::resume(&saved).unwrap();
    assert!(!could_be_listed(&session, &official) && !could_be_listed(&resumed, &official));
}

#[test]
fn a_past_run_is_kept_once_and_a_victory_opens_the_next_tier() {
    use super::{PastRun, PastRuns};
    use crate::files;

    let (home, setup) = (tempfile::tempdir().unwrap(), crate::testing::test_campaign(None, 1).at_tier(1).unwrap());
    let ended = |ending| crate::chronicle::Chronicle { phase: crate::chronicle::Phase::Over(ending), ..setup.begin() };
    let add = |ending| {
        PastRuns::open(home.path()).unwrap().add(PastRun::of(&setup, &ended(ending)).unwrap()).unwrap();
        let past = PastRuns::open(home.path()).unwrap();
        (past.runs.len(), past.highest_open_tier(), past.damage.len())
    };
    assert_eq!(PastRun::of(&setup, &setup.begin()), None);
    assert_eq!(add(crate::chronicle::ChronicleEnding::Spent), (1, 0, 0));
    files::append_line(&home.path().join("chronicles.ron"), "(seed: ").unwrap();
    assert_eq!(add(crate::chronicle::ChronicleEnding::Victory), (2, 2, 1));
    assert_eq!(add(crate::chronicle::ChronicleEnding::Victory), (2, 2, 1));
}
