//! A board as rows of text. Every step's hash needs three, and they seldom change, so the last few are remembered.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use crate::grid::Board;

const REMEMBERED: usize = 4;

pub fn rows_of(board: &Arc<Board>) -> Vec<String> {
    thread_local! {
        // A board that is weakly held moves when it is changed, and no other can take its address.
        static RECENT: RefCell<VecDeque<(Weak<Board>, Vec<String>)>> = RefCell::default();
    }
    RECENT.with_borrow_mut(|recent| {
        let known = recent.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(board));
        let entry = known.and_then(|place| recent.remove(place));
        let entry = entry.unwrap_or_else(|| (Arc::downgrade(board), board.to_rows()));
        let rows = entry.1.clone();
        recent.push_front(entry);
        recent.truncate(REMEMBERED);
        rows
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Grid, Terrain};

    #[test]
    fn a_board_that_is_changed_in_place_gets_new_rows() {
        let mut board = Arc::new(Board::from_rows(Grid::Hex, &[".."]));
        assert_eq!(rows_of(&board), [".."]);
        Arc::make_mut(&mut board).set(Cell::new(1, 0), Terrain::Wall);
        assert_eq!(rows_of(&board), [".#"]);
    }
}
