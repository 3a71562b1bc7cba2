//! Aligned tables for people.

use anstyle::Style;
use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};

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
    let mut table = Table::new();
    table.load_style(NOTHING).set_header(titles.map(printable)).add_rows(rows.iter().cloned());
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
        if rows.iter().all(|row| is_number(&row[column.index])) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let line = |(index, line): (usize, String)| {
        if index == 0 { heading(line.trim_end()) } else { format!("{}\n", line.trim_end()) }
    };
    table.lines().enumerate().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_by_their_width_on_screen_and_a_name_cannot_steer_the_terminal() {
        let rows = [["海神", "7%", ""], ["a\u{1b}[2J\nb", "100%", "x"]].map(|row| row.map(String::from));
        let expected = "海神       7%\na\u{fffd}[2J\u{fffd}b  100%  x\n";
        assert_eq!(table(["who", "won", ""], rows), heading("who       won") + expected);
        assert_eq!(table(["who", "won"], []), heading("who  won"));
    }
}
