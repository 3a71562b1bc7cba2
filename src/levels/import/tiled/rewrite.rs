//! A copy of a file's text with parts of it replaced, and every line where it was.

use std::ops::Range;

pub struct Rewrite<'a> {
    original: &'a str,
    /// The output for the original up to `copied`.
    output: String,
    copied: usize,
}

impl<'a> Rewrite<'a> {
    pub fn of(original: &'a str) -> Self {
        Self { original, output: String::new(), copied: 0 }
    }

    /// Spans must come in order. Their line breaks are kept, after `with`.
    pub fn replace(&mut self, span: Range<usize>, with: &str) {
        let part = |span| self.original.get(span).unwrap_or_default();
        self.output.extend([part(self.copied..span.start), with]);
        self.output.extend(part(span.clone()).matches('\n'));
        self.copied = span.end;
    }

    pub fn finish(self) -> String {
        self.output + &self.original[self.copied..]
    }
}
