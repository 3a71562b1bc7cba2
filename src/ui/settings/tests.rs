use std::fs;

use macroquad::input::KeyCode;

use super::keys::{BINDINGS, Key};
use super::*;
use crate::testing::released_home;

fn key(code: KeyCode) -> Key {
    Key::new(code).unwrap()
}

#[test]
fn settings_come_back_as_they_were_saved() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(Settings::load(home.path()), (Settings::default(), None));
    let mut settings =
        Settings { ambience: Percent(5), speed: Speed::Instant, full_screen: true, ..Settings::default() };
    settings.keys.bind(Binding::Ability(2), key(KeyCode::KpAdd));
    settings.keys.bind(Binding::Undo, key(KeyCode::Equal));
    settings.keys.bind(Binding::Map, key(KeyCode::World2));
    settings.save(&home.path().join("new")).unwrap();
    assert_eq!(Settings::load(&home.path().join("new")), (settings, None));
}

#[test]
fn a_file_of_the_first_version_keeps_opening() {
    let home = tempfile::tempdir().unwrap();
    let text = r#"(version: 1, volume: 10, interface_scale: 120, speed: Fast, keys: {Ability(1): "Q", Undo: "Pad 0", Map: "Slash"})"#;
    fs::write(home.path().join("settings.ron"), text).unwrap();
    let (settings, notice) = Settings::load(home.path());
    assert_eq!((settings.volume, settings.speed, notice), (Percent(10), Speed::Fast, None));
    assert_eq!(settings.keys.binding(KeyCode::Kp0), Some(Binding::Undo));
    assert_eq!(settings.keys.name(Binding::Map), "/");
}

#[test]
fn the_settings_that_0_1_0_wrote_open_whole() {
    let mut expected = Settings {
        volume: Percent(50),
        effects: Percent(75),
        ambience: Percent(25),
        interface_scale: Percent(85),
        speed: Speed::Instant,
        reduce_motion: true,
        ..Settings::default()
    };
    expected.keys.bind(Binding::Inspect, key(KeyCode::K));
    assert_eq!(Settings::load(released_home().path()), (expected, None));
}

#[test]
fn each_damaged_file_is_kept_aside_and_its_fault_is_named() {
    let home = tempfile::tempdir().unwrap();
    let faults: [(&[u8], &str); 6] = [
        (b"", "line 1"),
        (b"(\nvolume: loud)", "line 2"),
        (b"(volume: 101)", "over 100"),
        (b"(interface_scale: 0)", "70 to 120"),
        (br#"(keys: {Undo: "Escape"})"#, "no key called"),
        (b"\xff\x00\xc3", "damaged"),
    ];
    for (index, (bytes, cause)) in faults.into_iter().enumerate() {
        fs::write(home.path().join("settings.ron"), bytes).unwrap();
        let (settings, notice) = Settings::load(home.path());
        assert_eq!(settings, Settings::default());
        assert!(notice.as_ref().unwrap().contains(cause), "{notice:?}");
        assert_eq!(fs::read(home.path().join(format!("settings-damaged-{}.ron", index + 1))).unwrap(), bytes);
        assert_eq!(Settings::load(home.path()).1, None);
    }
}

#[test]
fn settings_from_a_later_version_are_left_as_they_are() {
    let later = [
        "(version: 3)",
        r#"Settings(shadows: Soft(radius: 1.5), speed: Brisk, keys: {Ability(1): "Ё", Dash: "Q"}, version: 70)"#,
    ];
    for text in later {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.ron"), text).unwrap();
        let (settings, notice) = Settings::load(home.path());
        assert!(notice.as_ref().unwrap().contains("later version"), "{notice:?}");
        assert!(settings.save(home.path()).unwrap_err().to_string().contains("later version"));
        assert_eq!(fs::read_to_string(home.path().join("settings.ron")).unwrap(), text);
        assert_eq!(home.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn settings_open_as_editors_save_them() {
    let text = "\u{feff}( // café\r\nvolume: 10)";
    let utf16 = |bytes_of: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes_of).collect();
    for bytes in [text.into(), b"( // caf\xe9\nvolume: 10)".to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.ron"), bytes).unwrap();
        assert_eq!(Settings::load(home.path()), (Settings { volume: Percent(10), ..Settings::default() }, None));
    }
}

#[test]
fn saving_over_a_file_that_was_damaged_meanwhile_keeps_that_file() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.ron"), "(volume: ").unwrap();
    Settings::default().save(home.path()).unwrap();
    assert_eq!(fs::read_to_string(home.path().join("settings-damaged-1.ron")).unwrap(), "(volume: ");
}

#[test]
fn however_keys_are_rebound_everything_has_a_key_of_its_own() {
    let mut keys = Keys::default();
    let codes: Vec<_> = BINDINGS.iter().flat_map(|(.., codes)| *codes).copied().collect();
    for step in 0..200 {
        let (binding, code) = (BINDINGS[step * 11 % BINDINGS.len()].0, codes[step * step % codes.len()]);
        keys.bind(binding, key(code));
        assert_eq!(keys.binding(code), Some(binding));
        let all: Vec<_> = BINDINGS.iter().map(|&(binding, ..)| keys.of(binding)).collect();
        assert!(all.iter().all(|own| !own.is_empty()));
        assert!(codes.iter().all(|&code| all.iter().filter(|own| own.contains(&key(code))).count() <= 1));
    }
}
