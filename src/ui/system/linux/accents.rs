//! Dead keys, which type nothing but put an accent on the next letter.

use unicode_normalization::char::compose;
use xkeysym::Keysym;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Accent {
    combining: char,
    pub alone: char,
}

impl Accent {
    pub fn of(symbol: Keysym) -> Option<Self> {
        let (combining, alone) = match symbol {
            Keysym::dead_grave => ('\u{300}', '`'),
            Keysym::dead_acute => ('\u{301}', '´'),
            Keysym::dead_circumflex => ('\u{302}', '^'),
            Keysym::dead_tilde => ('\u{303}', '~'),
            Keysym::dead_macron => ('\u{304}', '¯'),
            Keysym::dead_breve => ('\u{306}', '˘'),
            Keysym::dead_abovedot => ('\u{307}', '˙'),
            Keysym::dead_diaeresis => ('\u{308}', '¨'),
            Keysym::dead_hook => ('\u{309}', 'ˀ'),
            Keysym::dead_abovering => ('\u{30a}', '°'),
            Keysym::dead_doubleacute => ('\u{30b}', '˝'),
            Keysym::dead_caron => ('\u{30c}', 'ˇ'),
            Keysym::dead_belowdot => ('\u{323}', '.'),
            Keysym::dead_cedilla => ('\u{327}', '¸'),
            Keysym::dead_ogonek => ('\u{328}', '˛'),
            _ => return None,
        };
        Some(Self { combining, alone })
    }
}

/// The accent that waits for its letter.
#[derive(Default)]
pub struct Pending(Option<Accent>);

impl Pending {
    /// Gives the accent that was already waiting, which is typed by itself.
    pub fn add(&mut self, accent: Accent) -> Option<char> {
        let earlier = self.0.take();
        self.0 = Some(accent).filter(|_| earlier != Some(accent));
        earlier.map(|earlier| earlier.alone)
    }

    pub fn put_on(&mut self, typed: char) -> String {
        match self.0.take().filter(|_| !typed.is_control()) {
            None => typed.to_string(),
            Some(accent) if typed == ' ' => accent.alone.to_string(),
            Some(accent) => compose(typed, accent.combining).map_or(format!("{}{typed}", accent.alone), String::from),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_goes_on_the_next_letter_or_else_stands_alone() {
        let circumflex = Accent::of(Keysym::dead_circumflex).unwrap();
        for (keys, text) in [("^ee", "êe"), ("^E", "Ê"), ("^ e", "^e"), ("^^e", "^e"), ("^x", "^x"), ("^\te", "\te")]
        {
            let (mut pending, mut typed) = (Pending::default(), String::new());
            for key in keys.chars() {
                if key == '^' {
                    typed.extend(pending.add(circumflex));
                } else {
                    typed += &pending.put_on(key);
                }
            }
            assert_eq!(typed, text);
        }
    }
}
