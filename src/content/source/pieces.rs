//! Where each part of an edited file was written, so that a mistake is shown where it can be mended.

use std::ops::Range;
use std::sync::Arc;

use crate::content::Source;

/// A run of a source's text.
#[derive(Clone, Debug)]
pub struct Piece {
    length: usize,
    origin: Arc<str>,
    /// The file that it was cut from, and where in it. An argument has none.
    cut_from: Option<(Arc<str>, usize)>,
}

/// Where some of a source's text was written.
pub struct Written<'a> {
    pub origin: &'a str,
    pub place: Option<(&'a str, Range<usize>)>,
}

impl Source {
    pub(in crate::content) fn trace(&self, span: Range<usize>) -> Written<'_> {
        let mut start = 0;
        for (index, piece) in self.pieces.iter().enumerate() {
            if span.start < start + piece.length || index + 1 == self.pieces.len() {
                let within = |at: usize| (at - start).min(piece.length);
                let place =
                    piece.cut_from.as_ref().map(|(text, at)| (&**text, at + within(span.start)..at + within(span.end)));
                return Written { origin: &piece.origin, place };
            }
            start += piece.length;
        }
        Written { origin: &self.origin, place: Some((&self.text, span)) }
    }

    /// Replaces a range with text that is in no file.
    pub(in crate::content) fn splice(&mut self, range: Range<usize>, text: &str, origin: &str) {
        self.replace(range, text, vec![Piece { length: text.len(), origin: origin.into(), cut_from: None }]);
    }

    /// Replaces a range with a part of another file.
    pub(in crate::content) fn splice_from(&mut self, range: Range<usize>, other: &Self, part: Range<usize>) {
        self.replace(range, &other.text[part.clone()], other.pieces_in(part));
    }

    fn replace(&mut self, range: Range<usize>, text: &str, pieces: Vec<Piece>) {
        self.pieces = [self.pieces_in(0..range.start), pieces, self.pieces_in(range.end..self.text.len())].concat();
        self.text.replace_range(range, text);
    }

    fn pieces_in(&self, range: Range<usize>) -> Vec<Piece> {
        if self.pieces.is_empty() {
            let cut_from = Some((self.text.as_str().into(), range.start));
            return vec![Piece { length: range.len(), origin: self.origin.as_str().into(), cut_from }];
        }
        let (mut kept, mut start) = (Vec::new(), 0);
        for piece in &self.pieces {
            let (from, to) = (range.start.max(start), range.end.min(start + piece.length));
            if from < to {
                let cut_from = piece.cut_from.clone().map(|(text, at)| (text, at + from - start));
                kept.push(Piece { length: to - from, origin: piece.origin.clone(), cut_from });
            }
            start += piece.length;
        }
        kept
    }
}
