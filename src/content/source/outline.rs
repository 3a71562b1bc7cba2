//! Finds where a value stands in RON text, since parsed values keep no positions.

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
    let mut tokens = Tokens::of_value(text);
    for key in path {
        if let Key::Letter(index) = key {
            let token = tokens.span();
            let letter = letter(&text[token.clone()], *index);
            return letter.map_or(token.clone(), |letter| token.start + letter.start..token.start + letter.end);
        }
        match tokens.part(*key) {
            Some(inner) => tokens = inner,
            None => break,
        }
    }
    tokens.span()
}

/// The fields of the outermost value, which need not parse. Text that is not like RON has none.
pub fn fields(text: &str) -> Vec<&str> {
    let (mut tokens, mut fields) = (Tokens::of_value(text), Vec::new());
    if tokens.take() == "(" || tokens.take() == "(" {
        loop {
            let mut field = tokens;
            let name = field.take();
            if field.take() == ":" {
                fields.push(name);
            }
            if tokens.skip_value().is_none() {
                break;
            }
        }
    }
    fields
}

/// A value in brackets: a list, a tuple, a struct or a variant.
pub struct Group {
    name: Range<usize>,
    pub is_list: bool,
    pub parts: Vec<Part>,
    pub ends_in_comma: bool,
    /// Where its closing bracket is.
    pub close: usize,
}

pub struct Part {
    /// A field's name.
    pub label: Option<Range<usize>>,
    /// From its first token to its last.
    pub value: Range<usize>,
}

impl Part {
    pub fn start(&self) -> usize {
        self.label.as_ref().unwrap_or(&self.value).start
    }
}

impl Group {
    pub fn start_of_file(text: &str) -> usize {
        Tokens::of_value(text).span().start
    }

    pub fn of_file(text: &str) -> Option<Self> {
        Self::at(text, Self::start_of_file(text))
    }

    /// `None` if the value that starts there has no brackets, or they do not close.
    pub fn at(text: &str, at: usize) -> Option<Self> {
        let mut tokens = Tokens { text, at };
        let mut name = tokens.span();
        if tokens.peek().starts_with(char::is_alphabetic) {
            tokens.take();
        } else {
            name.end = name.start;
        }
        let is_list = Some(tokens.take()).filter(|open| ["(", "["].contains(open))? == "[";
        let (mut parts, mut ends_in_comma) = (Vec::new(), false);
        while !matches!(tokens.peek(), ")" | "]") {
            let (mut after, first) = (tokens, tokens.span());
            after.take();
            let label = (after.take() == ":").then_some(first);
            if label.is_some() {
                tokens = after;
            }
            parts.push(Part { label, value: tokens.take_value()? });
            ends_in_comma = tokens.peek() == ",";
            if ends_in_comma {
                tokens.take();
            }
        }
        Some(Self { name, is_list, parts, ends_in_comma, close: tokens.span().start })
    }

    /// The start of a field of the outermost value, which need not parse.
    pub fn first_token_of<'t>(text: &'t str, field: &'static str) -> Option<&'t str> {
        Tokens::of_value(text).part(Key::Field(field)).map(Tokens::peek)
    }

    /// Whether this could stand for a value without spilling into its neighbours.
    pub fn is_one_value(text: &str) -> bool {
        let closed = format!("{text},");
        Tokens { text: &closed, at: 0 }.take_value() == Some(0..text.len())
    }

    pub fn name<'t>(&self, text: &'t str) -> &'t str {
        &text[self.name.clone()]
    }

    pub fn field(&self, text: &str, name: &str) -> Option<Range<usize>> {
        let is_wanted = |part: &&Part| part.label.clone().is_some_and(|label| text[label] == *name);
        self.parts.iter().find(is_wanted).map(|part| part.value.clone())
    }
}

/// The text with its comments as spaces and its raw strings as letters, so that no quote or slash in them misleads.
/// Every other byte is where it was.
pub fn mask(text: &str) -> String {
    let (mut tokens, mut masked) = (Tokens { text, at: 0 }, String::new());
    let blank = |part: &str, with: char| -> String {
        part.bytes().map(|byte| if byte == b'\n' { '\n' } else { with }).collect()
    };
    while tokens.at < text.len() {
        let span = tokens.span();
        let token = &text[span.clone()];
        masked += &blank(&text[tokens.at..span.start], ' ');
        masked += &if raw_string(token).is_some() { blank(token, 'x') } else { token.to_owned() };
        tokens.at = span.end;
    }
    masked
}

/// Where a string's character is written in its token.
fn letter(token: &str, index: usize) -> Option<Range<usize>> {
    let mut at = token.find('"')? + 1;
    let width = |at: usize| match token.as_bytes().get(at..)? {
        [b'\\', b'x', ..] if token.starts_with('"') => Some(4),
        [b'\\', b'u', ..] if token.starts_with('"') => Some(token[at..].find('}')? + 1),
        [b'\\', ..] if token.starts_with('"') => Some(2),
        _ => token.get(at..)?.chars().next().map(char::len_utf8),
    };
    for _ in 0..index {
        at += width(at)?;
    }
    Some(at..at + width(at)?).filter(|letter| token.get(letter.clone()).is_some())
}

/// The length of the raw string, such as `r#"a "b""#`, that the text starts with.
fn raw_string(text: &str) -> Option<usize> {
    let opened = text.strip_prefix('r')?.trim_start_matches('#');
    let hashes = &text[1..text.len() - opened.len()];
    let after = opened.strip_prefix('"')?.split_once(&format!("\"{hashes}")).map_or("", |(_, after)| after);
    Some(text.len() - after.len())
}

/// The text after any spaces and comments. Block comments nest.
fn skip_blanks(mut text: &str) -> &str {
    let mut depth = 0;
    loop {
        text = text.trim_start();
        if let Some(rest) = text.strip_prefix("/*") {
            (text, depth) = (rest, depth + 1);
        } else if depth == 0 {
            let Some(comment) = text.strip_prefix("//") else { return text };
            text = comment.split_once('\n').map_or("", |(_, after)| after);
        } else if let Some(rest) = text.strip_prefix("*/") {
            (text, depth) = (rest, depth - 1);
        } else {
            let Some(first) = text.chars().next() else { return text };
            text = &text[first.len_utf8()..];
        }
    }
}

#[derive(Clone, Copy)]
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    /// From the file's value, after any attributes.
    fn of_value(text: &'a str) -> Self {
        let mut tokens = Self { text, at: 0 };
        while tokens.peek() == "#" {
            while !matches!(tokens.take(), "]" | "") {}
        }
        tokens
    }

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

    /// Moves up to the comma or bracket that ends a value.
    fn take_value(&mut self) -> Option<Range<usize>> {
        let (start, mut depth) = (self.span().start, 0_usize);
        loop {
            match self.peek() {
                "" => return None,
                "," | ")" | "]" | "}" if depth == 0 => return (start < self.at).then_some(start..self.at),
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            self.take();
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
        let rest = skip_blanks(&self.text[self.at..]);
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
            Some(first) if in_word(first) => {
                raw_string(rest).or_else(|| rest.find(|c| !in_word(c))).unwrap_or(rest.len())
            }
            Some(first) => first.len_utf8(),
        };
        let start = self.text.len() - rest.len();
        start..start + length
    }
}
