//! Aligned tables for people.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::content::printable;

pub fn heading(text: &str) -> String {
    let bold = Style::new().bold();
    format!("{bold}{}{bold:#}\n", printable(text))
}

/// The first row is the heading. Columns of numbers are set to the right.
pub fn table<const N: usize>(titles: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
    let is_figure = |text: &str| text.trim_end_matches('%').parse::<f64>().is_ok();
    // A figure may have another after it in brackets, and either may then be a dash.
    let is_number = |cell: &str| match cell.strip_suffix(')').and_then(|pair| pair.split_once(" (")) {
        Some(pair) => <[_; 2]>::from(pair).iter().all(|half| is_figure(half) || *half == "-"),
        None => is_figure(cell) || cell.is_empty(),
    };
    let columns: [_; N] = std::array::from_fn(|column| {
        let cells = || rows.iter().map(|row| row[column].as_str());
        (cells().chain([titles[column]]).map(str::width).max().unwrap_or(0), cells().all(is_number))
    });
    let line = |cells: [&str; N]| {
        let padded = cells.iter().zip(columns).map(|(cell, (width, right))| {
            let gap = " ".repeat(width - cell.width());
            if right { gap + cell } else { format!("{cell}{gap}") }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    heading(&line(titles)) + &rows.iter().map(|row| line(row.each_ref().map(String::as_str)) + "\n").collect::<String>()
}
