//! The fuzzers' targets, on seeded changes to well-formed input. `ICHOR_SOAK` multiplies the number of cases.

use std::panic;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::share::ShareOffer;
use crate::testing::{corrupt, files_in, mutate, soaked, zipped};

const TILED_MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="0">
<tile id="0" type="floor"/><tile id="1" type="wall"/></tileset>
<layer id="1" name="ground" width="4" height="2"><data encoding="csv">1,1,1,2,1,1,1,1</data></layer></map>"#;

fn soak(target: fn(&[u8]), cases: u32, mut input: impl FnMut(&mut ChaCha8Rng) -> Vec<u8>) {
    for case in 0..soaked(cases) {
        let bytes = input(&mut ChaCha8Rng::seed_from_u64(case.into()));
        let start = &bytes[..bytes.len().min(2000)];
        assert!(panic::catch_unwind(|| target(&bytes)).is_ok(), "case {case}: {}", start.escape_ascii());
    }
}

/// With up to three changes, and now and then one that may leave it no text at all.
fn damaged(text: &str, rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = (0..rng.random_range(0..=3)).fold(text.to_owned(), |text, _| mutate(&text, rng)).into_bytes();
    if rng.random_ratio(1, 5) {
        corrupt(&mut bytes, rng);
    }
    bytes
}

#[test]
fn a_zip_with_damaged_headers_names_or_files_is_read_or_refused() {
    let mut files = files_in("assets/template");
    files.push(("scenes/yard.tmx".into(), TILED_MAP.into()));
    files.push(("abilities/bite.ron".into(), r#"(extends: "bite", range: 2)"#.into()));
    soak(zip, 60, |rng| {
        let (mut files, chosen) = (files.clone(), rng.random_range(0..files.len()));
        let (name, text) = &mut files[chosen];
        let kind = rng.random_range(0..6);
        match kind {
            0 => *text = mutate(text, rng),
            1 => {
                *name =
                    format!("{}{}", ["", "mod/", "../", "/", "C:\\", "a//./"].choose(rng).unwrap(), mutate(name, rng));
            }
            _ => {}
        }
        let mut bytes = zipped(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
        // Nearly all that is trusted before a checksum is in the list of files at the end.
        let mut end = bytes.split_off(if kind == 2 { 0 } else { bytes.len() - 500 });
        for _ in 1..kind.min(3) {
            corrupt(&mut end, rng);
        }
        [bytes, end].concat()
    });
}

#[test]
fn a_mistyped_share_code_is_read_or_refused() {
    let battles = BUILT_IN.scenes.iter().map(|(scene, _)| Mission::new(BUILT_IN.clone(), scene));
    let setups =
        battles.zip([0, 7, 1 << 40, u64::MAX].into_iter().cycle()).map(|(it, seed)| Setup::new(it, Seed(seed)));
    let offers = setups.map(|setup| ShareOffer::of_mission(&setup, &BUILT_IN.sources));
    let chronicle =
        ShareOffer::of_chronicle(&ChronicleSetup::new(BUILT_IN.clone(), Seed(1)).unwrap(), &BUILT_IN.sources);
    let codes: Vec<_> = offers.chain([chronicle]).filter_map(|offer| Some(offer.code()?.to_string())).collect();
    soak(code, 2000, |rng| damaged(codes.choose(rng).unwrap(), rng));
}

#[test]
fn any_path_and_value_is_set_or_refused() {
    let files = files_in("data");
    soak(change, 50, |rng| {
        let (name, text) = files.choose(rng).unwrap();
        let fields: Vec<_> = text.split([',', '(', '\n']).filter_map(|part| part.trim().split_once(": ")).collect();
        let field = |rng: &mut ChaCha8Rng| fields.choose(rng).copied().unwrap_or(("0", "1"));
        let (key, mut value) = field(rng);
        let mut path = format!("{}.{key}", name.trim_end_matches(".ron"));
        while rng.random_ratio(2, 5) {
            let (index, (key, inner)) = (rng.random_range(0..3), field(rng));
            path += [format!(".{index}"), format!("[{index}]"), format!(".{key}")].choose(rng).unwrap();
            value = inner;
        }
        let line = format!("{path}={value}");
        if rng.random() { damaged(&line, rng) } else { format!("{line}\n{path}={}", mutate(value, rng)).into_bytes() }
    });
}

#[test]
fn whatever_a_bot_says_the_game_goes_on_and_its_recording_plays_back() {
    soak(bot, 10, |rng| {
        let line = |_| {
            let line = format!("{{\"order\": {}}}\n", rng.random_range(0..40));
            if rng.random_ratio(1, 4) { line.into_bytes() } else { damaged(&line, rng) }
        };
        (0..40).flat_map(line).collect()
    });
}

#[test]
fn the_other_targets_take_damaged_input() {
    let files = files_in("data");
    let mut file = |rng: &mut ChaCha8Rng| {
        let (name, text) = files.choose(rng).unwrap();
        [format!("{name}\n").into_bytes(), damaged(text, rng)].concat()
    };
    soak(data, 3, &mut file);
    soak(patch, 3, &mut file);
    soak(recording, 3, |rng| damaged(include_str!("../../tests/data/format-1.ichor"), rng));
    soak(map, 3, |rng| damaged("type octile\nheight 2\nwidth 6\nmap\n..@...\n....T.\n", rng));
    soak(seed, 3, |rng| damaged("low tide 1926", rng));
}
