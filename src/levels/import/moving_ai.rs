//! The text format of the Moving AI grid benchmarks: `type`, `height` and `width` lines, `map`, then the rows.

use super::{LineError, excerpt, side};
use crate::grid::{Board, Cell, Grid, Terrain};

pub fn board(text: &str, grid: Grid) -> Result<Board, LineError> {
    let mut lines = (1..).zip(text.trim_end().lines().map(str::trim_end));
    let (width, height, mut last) = header(&mut lines)?;
    let mut board = Board::filled(grid, width, height, Terrain::Wall);
    for y in 0..height {
        let short = || LineError(last, format!("the map ends after {y} rows, but its height is {height}"));
        let (line, row) = lines.next().ok_or_else(short)?;
        let length = row.chars().count();
        if length != width as usize {
            return Err(LineError(line, format!("this row has {length} cells, but the width is {width}")));
        }
        for (x, mark) in (0..).zip(row.chars()) {
            match mark {
                '.' | 'G' | 'S' => board.set(Cell::new(x, y), Terrain::Floor),
                '@' | 'O' | 'T' | 'W' => {}
                _ => {
                    let cause = format!("`{mark}` in column {} is not a terrain; use one of . G S @ O T W", x + 1);
                    return Err(LineError(line, cause));
                }
            }
        }
        last = line;
    }
    match lines.next() {
        Some((line, _)) => Err(LineError(line, format!("the map has more rows than its height of {height}"))),
        None => Ok(board),
    }
}

/// The width, the height, and the number of the line that ends the header.
fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<(i16, i16, usize), LineError> {
    let (mut width, mut height, mut last) = (None, None, 1);
    for (line, text) in lines {
        last = line;
        let length = |what: &str, number: &str| {
            let cells = number.parse().map_err(|_| format!("the {what} `{}` is not a whole number", excerpt(number)));
            cells.and_then(|cells| side(what, cells)).map_err(|cause| LineError(line, cause))
        };
        match text.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            [] | ["type", _] => {}
            ["width", number] => width = Some(length("width", number)?),
            ["height", number] => height = Some(length("height", number)?),
            ["map"] => {
                let missing = |what| LineError(line, format!("no `{what}` line comes before the map"));
                return Ok((width.ok_or_else(|| missing("width"))?, height.ok_or_else(|| missing("height"))?, line));
            }
            _ => {
                let cause = format!("expected `type octile`, `height N`, `width N` or `map`, not `{}`", excerpt(text));
                return Err(LineError(line, cause));
            }
        }
    }
    Err(LineError(last, "the file ends before its `map` line".to_owned()))
}
