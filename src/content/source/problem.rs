use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Source;
use crate::content::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// The data loads, but a part of it can never happen.
    Warning,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub path: String,
    /// Line and column, from 1, unless the whole file is at fault.
    pub place: Option<(usize, usize)>,
    pub cause: String,
    /// All of that for people, with the line shown.
    pub report: String,
}

impl Problem {
    fn in_file(severity: Severity, origin: &str, cause: &str) -> Self {
        let label = if severity == Severity::Error { "error" } else { "warning" };
        let report = printable(&format!("{label}: {origin}: {cause}"));
        Self { severity, path: origin.into(), place: None, cause: cause.into(), report }
    }
}

/// Everything found wrong with some data, each with its file, line and cause. It displays as its first errors.
#[derive(Debug, Default)]
pub struct Problems {
    /// Both are by severity.
    kept: [Vec<Problem>; 2],
    counts: [usize; 2],
}

impl Problems {
    /// Past this many, a longer report helps nobody, and placing each would cost more than reading the file.
    const MOST_KEPT: usize = 200;
    const MOST_DISPLAYED: usize = 30;

    /// The first problems of this severity, in the order found.
    pub fn listed(&self, severity: Severity) -> &[Problem] {
        &self.kept[severity as usize]
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.counts[severity as usize]
    }

    /// Takes in whichever of the others are new.
    pub fn absorb(&mut self, others: Self) {
        for (index, problems) in others.kept.into_iter().enumerate() {
            self.counts[index] += others.counts[index] - problems.len();
            for problem in problems {
                if !self.kept[index].contains(&problem) {
                    self.add(problem.severity, || problem);
                }
            }
        }
    }

    pub fn of_file(origin: &str, cause: &str) -> Self {
        let mut problems = Self::default();
        problems.in_file(origin, cause);
        problems
    }

    pub fn in_file(&mut self, origin: &str, cause: &str) {
        self.about_file(Severity::Error, origin, cause);
    }

    pub fn about_file(&mut self, severity: Severity, origin: &str, cause: &str) {
        self.add(severity, || Problem::in_file(severity, origin, cause));
    }

    pub(in crate::content) fn in_text(
        &mut self,
        severity: Severity,
        source: &Source,
        cause: &str,
        span: impl FnOnce() -> Range<usize>,
    ) {
        self.add(severity, || {
            let written = source.trace(span());
            let Some((text, span)) = written.place else { return Problem::in_file(severity, written.origin, cause) };
            let is_beneath = written.origin != source.origin;
            let cause =
                &if is_beneath { format!("{cause} (as changed by {})", source.origin) } else { cause.to_owned() };
            let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
            let end = text[span.start..].find('\n').map_or(text.len(), |end| span.start + end);
            let (line, column) = (text[..start].matches('\n').count() + 1, text[start..span.start].chars().count() + 1);
            let mark = AnnotationKind::Primary.span(span.start - start..span.end.min(end) - start);
            let snippet =
                Snippet::source(&text[start..end]).line_start(line).path(printable(written.origin)).annotation(mark);
            let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
            let report = Renderer::plain().render(&[level.primary_title(printable(cause)).element(snippet)]);
            Problem {
                severity,
                path: written.origin.to_owned(),
                place: Some((line, column)),
                cause: cause.into(),
                report,
            }
        });
    }

    /// `value`, unless there is an error.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.count(Severity::Error) == 0 { Ok(value) } else { Err(self) }
    }

    fn add(&mut self, severity: Severity, problem: impl FnOnce() -> Problem) {
        self.counts[severity as usize] += 1;
        if self.listed(severity).len() < Self::MOST_KEPT {
            self.kept[severity as usize].push(problem());
        }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.listed(Severity::Error).iter().take(Self::MOST_DISPLAYED);
        let reports: Vec<_> = errors.map(|problem| problem.report.as_str()).collect();
        f.write_str(&reports.join("\n\n"))?;
        match self.count(Severity::Error) - reports.len() {
            0 => Ok(()),
            more => write!(f, "\n\nand {more} more"),
        }
    }
}

impl std::error::Error for Problems {}
