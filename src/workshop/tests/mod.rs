mod brains;
mod maps;
mod teaching;
mod tuning;

use super::*;
use crate::content::{Change, Content};
use crate::grid::Grid;
use crate::testing::{on_both, sketch};

#[test]
fn a_position_written_as_a_scene_keeps_who_each_unit_is() {
    on_both(|grid| {
        let setup = sketch(grid, &["D.V.x"]).with("V", r#"name: "Ada", marks: 3, turned: true"#).setup();
        let scene = Position::start_of(setup).to_scene();
        let veteran = scene.units.iter().find(|unit| unit.id == "V").unwrap();
        assert_eq!((veteran.name.as_deref(), veteran.marks, veteran.turned), (Some("Ada"), 3, true));
    });
}
