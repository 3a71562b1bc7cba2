//! Parses one file, and puts the parser's errors into a designer's words.

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::outline::mask;
use super::{Source, ZERO_BYTES};
use crate::content::{Problems, Severity, unknown};

const CURLY: &str = "this is a curly quote; use a straight one, \"";

pub fn parse<T: DeserializeOwned>(source: &Source, problems: &mut Problems) -> Option<T> {
    if let Some(cause) = &source.fault {
        problems.in_file(&source.origin, cause);
        return None;
    }
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let report = |error: SpannedError| {
        let (cause, at) = diagnose(&source.text, &error);
        let width = source.text[at..].chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8);
        problems.in_text(Severity::Error, source, &cause, || at..at + width);
    };
    options.from_str(&source.text).map_err(report).ok()
}

/// The cause, and the byte at which to point.
fn diagnose(text: &str, error: &SpannedError) -> (String, usize) {
    if let Some(at) = text.find('\0') {
        return (ZERO_BYTES.to_owned(), at);
    }
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    let (before, after) = text.split_at(end);
    let word = start + text[start..].len() - text[start..].trim_start().len();
    let reached = end + after.find('\n').unwrap_or(after.len());
    let is_adrift = matches!(
        error.code,
        Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::ExpectedArrayEnd | Error::ExpectedStringEnd
    );
    if let Some(at) = curly_ending(&mask(&text[..reached])).filter(|_| is_adrift) {
        return (CURLY.to_owned(), at);
    }
    let cause = match &error.code {
        Error::NoSuchStructField { found, .. } if found == "extends" => {
            "only monsters and investigators extend other ids; this file can only patch its own, given in double quotes"
                .to_owned()
        }
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected.iter().copied()),
        Error::NoSuchEnumVariant { expected, found, outer } => {
            unknown(&outer.as_deref().unwrap_or("name").to_lowercase(), found, expected.iter().copied())
        }
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        Error::ExceededRecursionLimit => "this is nested too deeply".to_owned(),
        _ if text.trim().is_empty() => return ("the file is empty".to_owned(), 0),
        _ if after.starts_with(['“', '”', '‘', '’', '„', '«']) => {
            return (CURLY.to_owned(), end);
        }
        _ if after.starts_with(['–', '—', '−']) => {
            return ("this is a dash; type a plain minus, -".to_owned(), end);
        }
        _ if after.starts_with(|c: char| c.is_whitespace() && !c.is_ascii()) => {
            return ("this is a no-break or wide space; type an ordinary one".to_owned(), end);
        }
        _ if after.starts_with('.')
            && (error.code == Error::ExpectedInteger || before.ends_with(|c: char| c.is_ascii_digit())) =>
        {
            "this must be a whole number, not a fraction".to_owned()
        }
        _ if is_decimal_comma(text, word) => "this must be a whole number, with no decimal comma".to_owned(),
        Error::ExpectedAttribute => {
            return ("a comment starts with //, not #".to_owned(), before.rfind('#').unwrap_or(0));
        }
        Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::ExpectedArrayEnd
            if after.starts_with(|c: char| c.is_alphanumeric() || "(\"".contains(c)) =>
        {
            return ("a comma is missing here".to_owned(), mask(before).trim_end().len());
        }
        other => reword(other, after),
    };
    (cause, word.min(text.trim_end().len()))
}

/// `after` is the text from where the parser stopped.
fn reword(error: &Error, after: &str) -> String {
    match error {
        Error::ExpectedDifferentStructName { expected, found } => {
            return format!("`{found}` does not belong here; did you mean `{expected}`?");
        }
        Error::ExpectedDifferentLength { found, .. } => {
            return format!("these brackets hold too few values or too many ({found})");
        }
        Error::ExpectedBoolean => "this must be `true` or `false`, in small letters",
        Error::ExpectedString => "this must be text in double quotes, \"like this\"",
        Error::ExpectedStringEnd => "this text has no closing quote",
        Error::ExpectedInteger => "this must be a whole number, with no quotes",
        Error::IntegerOutOfBounds => "this number is far too large",
        Error::ExpectedMapColon => "a colon must follow a field's name, as in `hp: 5`",
        Error::ExpectedArray => "this must be a list in square brackets, even if it has one entry",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => "values in round brackets are needed here",
        Error::ExpectedIdentifier if after.starts_with('"') => "this name is written without quotes",
        Error::ExpectedIdentifier => "a name is needed here",
        Error::Eof => "the file ends before a bracket is closed",
        Error::ExpectedComma if after.trim().is_empty() => "the file ends before a bracket is closed",
        Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::ExpectedArrayEnd => {
            if after.starts_with([')', ']', '}']) {
                "this bracket does not match the last one opened"
            } else {
                "a comma or a closing bracket is needed here"
            }
        }
        Error::TrailingCharacters => "a file holds one thing, and this comes after its last bracket",
        other => return other.to_string(),
    }
    .to_owned()
}

/// Where a curly quote ends a string that a straight one began. The parser runs on past it, and fails later.
fn curly_ending(text: &str) -> Option<usize> {
    let mut start = 0;
    text.split_inclusive('\n').find_map(|line| {
        start += line.len();
        let is_open = line.matches('"').count() % 2 == 1;
        let opening = line.rfind('"').filter(|_| is_open)?;
        Some(start - line.len() + opening + line[opening..].rfind(['“', '”'])?)
    })
}

fn is_decimal_comma(text: &str, at: usize) -> bool {
    let digit = |c: char| c.is_ascii_digit();
    text[at..].starts_with(digit) && text[..at].strip_suffix(',').is_some_and(|before| before.ends_with(digit))
}

fn offset(text: &str, position: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    line_start + text[line_start..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}
