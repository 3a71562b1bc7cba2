//! Finds where a value stands in RON text that has already parsed, since parsed values keep no positions.

use std::ops::Range;

/// One move from a value to a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Field(&'static str),
    /// In a list, a tuple or a variant's brackets.
    Item(usize),
    /// A character of a string.
    Letter(usize),
}

/// The first token of the value at `path`, or of the nearest value around it that is written out.
pub fn locate(text: &str, path: &[Key]) -> Range<usize> {
    let mut tokens = Tokens { text, at: 0 };
    while tokens.peek() == "#" {
        while !matches!(tokens.take(), "]" | "") {}
    }
    for key in path {
        if let Key::Letter(index) = key {
            let token = tokens.span();
            let letter = text[token.clone()].char_indices().nth(index + 1);
            return letter.map_or(token.clone(), |(at, c)| token.start + at..token.start + at + c.len_utf8());
        }
        match tokens.part(*key) {
            Some(inner) => tokens = inner,
            None => break,
        }
    }
    tokens.span()
}

#[derive(Clone, Copy)]
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    fn part(mut self, key: Key) -> Option<Self> {
        if !matches!(self.take(), "(" | "[") && self.take() != "(" {
            return None;
        }
        for index in 0.. {
            let mut value = self;
            let label = value.take();
            match key {
                Key::Field(name) if label == name && value.take() == ":" => return Some(value),
                Key::Item(wanted) if wanted == index => return Some(self),
                _ => self.skip_value()?,
            }
        }
        None
    }

    /// Moves past the next comma at this depth, if there is one.
    fn skip_value(&mut self) -> Option<()> {
        let mut depth = 0_usize;
        loop {
            match self.take() {
                "" => return None,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.checked_sub(1)?,
                "," if depth == 0 => return Some(()),
                _ => {}
            }
        }
    }

    fn peek(self) -> &'a str {
        &self.text[self.span()]
    }

    fn take(&mut self) -> &'a str {
        let span = self.span();
        self.at = span.end;
        &self.text[span]
    }

    fn span(self) -> Range<usize> {
        let mut rest = self.text[self.at..].trim_start();
        while let Some(close) = [("//", "\n"), ("/*", "*/")].iter().find(|(open, _)| rest.starts_with(open)) {
            rest = rest.split_once(close.1).map_or("", |(_, after)| after).trim_start();
        }
        let in_word = |c: char| c.is_alphanumeric() || "_-+.".contains(c);
        let length = match rest.chars().next() {
            None => 0,
            Some('"') => {
                let mut escaped = true;
                let ends = |c: char| {
                    let closes = !escaped && c == '"';
                    escaped = !escaped && c == '\\';
                    closes
                };
                rest.find(ends).map_or(rest.len(), |end| end + 1)
            }
            Some(first) if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            Some(first) => first.len_utf8(),
        };
        let start = self.text.len() - rest.len();
        start..start + length
    }
}
