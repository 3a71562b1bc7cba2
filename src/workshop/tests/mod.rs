mod brains;
mod maps;
mod teaching;
mod tuning;

use super::*;
use crate::content::{Change, Content};
use crate::grid::Grid;
use crate::testing::{on_both, sketch};
