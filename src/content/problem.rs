use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Source, printable};

/// Everything found wrong with some data, each with its file, line and cause.
#[derive(Debug, Default)]
pub struct Problems {
    shown: Vec<String>,
    count: usize,
}

impl Problems {
    /// Past this many, a longer report helps nobody, and placing each would cost more than reading the file.
    const MOST_SHOWN: usize = 30;

    pub(super) fn in_text(&mut self, source: &Source, cause: &str, span: impl FnOnce() -> Range<usize>) {
        self.add(|| {
            let mark = AnnotationKind::Primary.span(span());
            let snippet = Snippet::source(&source.text).path(printable(&source.origin)).annotation(mark);
            Renderer::plain().render(&[Level::ERROR.primary_title(printable(cause)).element(snippet)])
        });
    }

    pub(super) fn with_file(&mut self, origin: &str, cause: &str) {
        self.add(|| printable(&format!("error: {origin}: {cause}")));
    }

    pub(super) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.count == 0 { Ok(value) } else { Err(self) }
    }

    fn add(&mut self, report: impl FnOnce() -> String) {
        self.count += 1;
        if self.count <= Self::MOST_SHOWN {
            self.shown.push(report());
        }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown.join("\n\n"))?;
        match self.count - self.shown.len() {
            0 => Ok(()),
            more => write!(f, "\n\nand {more} more"),
        }
    }
}

impl std::error::Error for Problems {}
