use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::spelling::Mistyped;
use super::*;
use crate::content::Sources;
use crate::game::{ChronicleSession, Game};
use crate::journal::{Journal, Setup};
use crate::testing::{GRIDS, chronicle_sources, seeded, sketch, test_chronicle};

fn codes() -> impl Strategy<Value = ShareCode> {
    let choices = (
        select(vec![Mode::Battle, Mode::Hunt, Mode::Chronicle]),
        select(vec![None, Some(Grid::Hex), Some(Grid::Square)]),
        select(vec![Difficulty::Story, Difficulty::Normal, Difficulty::Hard]),
    );
    let seeds = prop_oneof![Just(0), Just(u64::MAX), (any::<u64>(), 0..64).prop_map(|(seed, shift)| seed >> shift)];
    (choices, prop_oneof!["[a-z0-9_]{1,30}", ".{0,12}"], seeds, any::<bool>()).prop_map(
        |((mode, grid, difficulty), map, seed, is_modded)| ShareCode {
            mode,
            map: MapWord::of(&map),
            grid,
            difficulty,
            seed: Seed(seed),
            is_modded,
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_code_is_plain_and_reads_back_however_it_is_passed_on(code in codes()) {
        let text = code.to_string();
        prop_assert!(text.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '-'), "{}", text);
        for passed in [
            text.clone(),
            format!("\u{feff} “`{}`”.\r\n", text.to_lowercase()),
            text.replace('-', " "),
            text.replace('-', "").replace('0', "o").replace('1', "l"),
            format!("Beat this: {text}, if you can!"),
            format!("123456789{text}"),
            text.replacen("ICHOR", "ICOR", 1),
        ] {
            prop_assert_eq!(ShareCode::read(&passed), Some(Ok(code.clone())), "{}", passed);
        }
    }

    #[test]
    fn a_slip_is_refused_and_never_gives_another_game(code in codes(), at in any::<Index>(), typed in "[A-Z0-9é]") {
        let text = code.to_string();
        let at = 6 + at.index(text.len() - 7);
        let (before, this, next, after) = (&text[..at], &text[at..=at], &text[at + 1..at + 2], &text[at + 2..]);
        for slip in [
            format!("{before}{typed}{next}{after}"),
            format!("{before}{next}{this}{after}"),
            format!("{before}{next}{after}"),
            format!("{before}{typed}{this}{next}{after}"),
            text[..at.max(11)].to_owned(),
        ] {
            let read = ShareCode::read(&slip);
            prop_assert!(read == Some(Err(Mistyped)) || read == Some(Ok(code.clone())), "{}: {:?}", slip, read);
        }
    }
}

#[test]
fn the_spelling_is_fixed() {
    let (map, grid, seed) = (MapWord::of("wharf"), Some(Grid::Hex), Seed(123_456_789));
    let code = ShareCode { mode: Mode::Battle, map, grid, difficulty: Difficulty::Normal, seed, is_modded: false };
    assert_eq!(code.to_string(), "ICHOR-WHARF-3NQK-8N34-B9Z5");
}

#[test]
fn seeds_and_names_are_not_taken_for_codes() {
    for text in [
        "",
        "42",
        "18446744073709551615",
        "low tide",
        "ichor",
        "ichor of the gods",
        "wharf-7",
        "petrichor-1926",
        "Ктулху",
    ] {
        assert_eq!(ShareCode::read(text), None, "{text}");
    }
}

fn opening(code: &ShareCode, content: &Arc<Content>) -> String {
    match code.game(content.clone()).unwrap() {
        SharedGame::Battle(mission) => Game::recorded(Setup::new(mission, code.seed)).take_lines(),
        SharedGame::Hunt(hunt_setup) => Game::recorded(hunt_setup.setup(code.seed).unwrap()).take_lines(),
        SharedGame::Chronicle(setup) => ChronicleSession::recorded(setup).take_lines(),
    }
}

#[test]
fn the_code_of_a_recording_starts_the_very_same_game() {
    let official = Sources::built_in();
    let (content, seed) = (Arc::new(Content::load(official.clone()).unwrap()), Seed(u64::MAX));
    let difficulty = Difficulty::Hard;
    for grid in GRIDS {
        let battle = Mission::new(content.clone(), content.scenes.find("burying_ground").unwrap());
        let hunt = HuntSetup { content: content.clone(), map: None, grid: Some(grid), difficulty };
        let mut chronicle = ChronicleSetup::new(content.clone(), seed).unwrap();
        (chronicle.grid, chronicle.difficulty) = (Some(grid), difficulty);
        for text in [
            Game::recorded(Setup::new(Mission { grid, difficulty, ..battle }, seed)).take_lines(),
            Game::recorded(hunt.setup(seed).unwrap()).take_lines(),
            ChronicleSession::recorded(chronicle).take_lines(),
        ] {
            let offer = ShareOffer::of_journal(&Journal::parse(&text).unwrap(), &official);
            let ShareOffer::Exact(code) = offer else { panic!("{offer:?}") };
            assert!(opening(&ShareCode::read(&code.to_string()).unwrap().unwrap(), &content) == text, "{code}");
        }
    }
}

#[test]
fn a_scene_file_has_no_code_and_a_modded_game_needs_its_mods() {
    let official = Sources::built_in();
    let offer = ShareOffer::of_mission(&sketch(Grid::Hex, &["D.x"]).setup(), &official);
    assert!(matches!(offer, ShareOffer::Impossible(_)), "{offer:?}");
    let offer = ShareOffer::of_chronicle(&test_chronicle(None, 3), &chronicle_sources());
    assert!(matches!(&offer, ShareOffer::Inexact(_, why) if why.contains("mods: chronicle")), "{offer:?}");

    let mut sources = official.clone();
    sources.add_mod(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/mod")).unwrap();
    let modded = Arc::new(Content::load(sources).unwrap());
    let setup = Setup::new(Mission::new(modded.clone(), modded.scenes.find("crypt").unwrap()), Seed(7));
    let code = ShareOffer::of_mission(&setup, &official).code().unwrap().clone();
    assert!(opening(&code, &modded) == Game::recorded(setup).take_lines());
    let refusal = code.game(Arc::new(Content::load(official).unwrap())).err().unwrap().to_string();
    assert!(refusal.contains("with mods"), "{refusal}");
    assert!(code.warning(&modded).is_none() && ShareCode { is_modded: false, ..code }.warning(&modded).is_some());
}

#[test]
fn a_chronicles_code_keeps_its_tier() {
    let setup = crate::testing::test_campaign(None, 9).at_tier(2).unwrap();
    let text = ShareOffer::of_chronicle(&setup, &setup.content().sources).code().unwrap().to_string();
    let code = ShareCode::read(&text).unwrap().unwrap();
    assert!(matches!(code.game(setup.content().clone()), Ok(SharedGame::Chronicle(it)) if it.tier == 2), "{text}");
    assert!(code.game(crate::testing::test_chronicle(None, 9).content().clone()).is_err());
}
