//! Which key code each key of the main block has in a layout, and what is printed on it.
//!
//! The digit row is always `Key1` to `Key0`. In a Latin layout any other key has the code of its character, so Z is the
//! key marked Z. A key whose character has no code, as in Russian, has the code that its place has on a US keyboard.

#![cfg_attr(not(any(windows, target_os = "linux")), allow(dead_code, reason = "macOS is not asked for its layout"))]

use std::cell::RefCell;

use macroquad::input::KeyCode as K;

/// Each key's scancode, with its code and character on a US keyboard.
#[rustfmt::skip]
pub(super) const PLACES: [(u8, K, char); 49] = [
    (2, K::Key1, '1'), (3, K::Key2, '2'), (4, K::Key3, '3'), (5, K::Key4, '4'), (6, K::Key5, '5'), (7, K::Key6, '6'),
    (8, K::Key7, '7'), (9, K::Key8, '8'), (10, K::Key9, '9'), (11, K::Key0, '0'), (12, K::Minus, '-'),
    (13, K::Equal, '='), (16, K::Q, 'q'), (17, K::W, 'w'), (18, K::E, 'e'), (19, K::R, 'r'), (20, K::T, 't'),
    (21, K::Y, 'y'), (22, K::U, 'u'), (23, K::I, 'i'), (24, K::O, 'o'), (25, K::P, 'p'), (26, K::LeftBracket, '['),
    (27, K::RightBracket, ']'), (30, K::A, 'a'), (31, K::S, 's'), (32, K::D, 'd'), (33, K::F, 'f'), (34, K::G, 'g'),
    (35, K::H, 'h'), (36, K::J, 'j'), (37, K::K, 'k'), (38, K::L, 'l'), (39, K::Semicolon, ';'),
    (40, K::Apostrophe, '\''), (41, K::GraveAccent, '`'), (43, K::Backslash, '\\'), (44, K::Z, 'z'), (45, K::X, 'x'),
    (46, K::C, 'c'), (47, K::V, 'v'), (48, K::B, 'b'), (49, K::N, 'n'), (50, K::M, 'm'), (51, K::Comma, ','),
    (52, K::Period, '.'), (53, K::Slash, '/'),
    // The extra keys beside the left Shift in Europe, and the right Shift in Brazil and Japan.
    (86, K::World2, '<'), (89, K::World1, '_'),
];

#[derive(Default)]
pub(super) struct Keymap(Vec<MappedKey>);

struct MappedKey {
    scancode: u8,
    code: K,
    printed: char,
}

/// Whether a key has a right to a code, given that code's US character.
type Claim<'a> = &'a dyn Fn(&MappedKey, K, char) -> bool;

thread_local! {
    static IN_USE: RefCell<Keymap> = RefCell::default();
}

impl Keymap {
    /// `character_at` gives what the key with a scancode types by itself.
    pub fn new(character_at: impl Fn(u8) -> Option<char>) -> Self {
        let mut left = Vec::new();
        for (scancode, code, usual) in PLACES {
            if let Some(typed) = character_at(scancode).filter(|typed| !typed.is_control()) {
                let printed = if usual.is_ascii_digit() { usual } else { typed };
                left.push(MappedKey { scancode, code, printed });
            }
        }
        let is_latin = left.iter().filter(|key| key.printed.is_ascii_alphabetic()).count() > 13;
        // The strongest comes first.
        let claims: [Claim; 4] = [
            &|key, _, usual| is_latin && key.printed.eq_ignore_ascii_case(&usual),
            // `Equal` zooms in.
            &|key, code, _| is_latin && (key.printed, code) == ('+', K::Equal),
            &|key, code, _| key.code == code,
            &|_, _, _| true,
        ];
        let (mut keys, mut free) = (Vec::new(), PLACES.to_vec());
        for has_claim in claims {
            for key in std::mem::take(&mut left) {
                match free.iter().position(|&(_, code, usual)| has_claim(&key, code, usual)) {
                    Some(index) => keys.push(MappedKey { code: free.remove(index).1, ..key }),
                    None => left.push(key),
                }
            }
        }
        Self(keys)
    }

    pub fn code_at(&self, scancode: u8) -> Option<K> {
        self.0.iter().find(|key| key.scancode == scancode).map(|key| key.code)
    }

    /// Makes it the one that [`printed_on`] goes by.
    pub fn put_in_use(self) {
        IN_USE.set(self);
    }

    fn printed_on(&self, code: K) -> Option<char> {
        let own = self.0.iter().find(|key| key.code == code).map(|key| key.printed);
        let printed = own.or(PLACES.iter().find(|place| place.1 == code).map(|place| place.2))?;
        // The capital of ß is two letters.
        let mut capital = printed.to_uppercase();
        if capital.len() == 1 { capital.next() } else { Some(printed) }
    }
}

/// The character on a key of the main block, in the layout that was last typed or clicked in.
pub fn printed_on(code: K) -> Option<char> {
    IN_USE.with_borrow(|keymap| keymap.printed_on(code))
}

#[cfg(test)]
mod tests {
    use super::*;

    const US: &str = r"1234567890-=qwertyuiop[]asdfghjkl;'`\zxcvbnm,./";
    const FRENCH: &str = r#"&é"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!<"#;
    const GERMAN: &str = "1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-<";
    const RUSSIAN: &str = r"1234567890-=йцукенгшщзхъфывапролджэё\ячсмитьбю./";
    const DVORAK: &str = r"1234567890[]',.pyfgcrl/=aoeuidhtns-`\;qjkxbmwvz<";

    fn keymap(layout: &str) -> Keymap {
        Keymap::new(|scancode| layout.chars().nth(PLACES.iter().position(|place| place.0 == scancode)?))
    }

    #[test]
    fn a_key_has_the_code_of_its_character_or_else_of_its_place() {
        for (layout, typed, code, printed) in [
            (US, '/', K::Slash, '/'),
            (FRENCH, '&', K::Key1, '1'),
            (FRENCH, '-', K::Key6, '6'),
            (FRENCH, 'z', K::Z, 'Z'),
            (FRENCH, 'm', K::M, 'M'),
            (FRENCH, ')', K::Minus, ')'),
            (GERMAN, 'z', K::Z, 'Z'),
            (GERMAN, '+', K::Equal, '+'),
            (GERMAN, '-', K::Minus, '-'),
            (GERMAN, 'ö', K::Semicolon, 'Ö'),
            (RUSSIAN, 'я', K::Z, 'Я'),
            (RUSSIAN, 'ю', K::Period, 'Ю'),
            (DVORAK, 's', K::S, 'S'),
        ] {
            let (keymap, scancode) = (keymap(layout), PLACES[layout.chars().position(|it| it == typed).unwrap()].0);
            assert_eq!((keymap.code_at(scancode), keymap.printed_on(code)), (Some(code), Some(printed)), "{typed}");
        }
    }

    #[test]
    fn every_key_has_a_code_of_its_own() {
        for layout in [US, FRENCH, GERMAN, RUSSIAN, DVORAK, &"a".repeat(PLACES.len())] {
            let (keymap, mut codes) = (keymap(layout), Vec::new());
            for (scancode, ..) in &PLACES[..layout.chars().count()] {
                let code = keymap.code_at(*scancode).unwrap();
                assert!(!codes.contains(&code), "{layout}: {code:?}");
                codes.push(code);
            }
        }
    }
}
