//! What delayed attacks will do to each cell.

use std::collections::BTreeMap;

use crate::content::Effect;
use crate::grid::Cell;
use crate::rules::Observation;

/// The turns until something first lands on a cell, and the HP and sanity taken by all that land then.
pub fn first_landings(view: &Observation) -> BTreeMap<Cell, (i32, i32)> {
    let mut cells = BTreeMap::new();
    for attack in &view.delayed {
        let turns = view.turn.moment().rounds_until(attack.lands).0.max(1);
        let amount = view.ability(attack.ability).effects.iter().find_map(|effect| match effect {
            Effect::Harm(hp) => Some(hp.0),
            Effect::Dread(sanity) => Some(sanity.0),
            _ => None,
        });
        for &cell in &attack.cells {
            let (soonest, total) = cells.entry(cell).or_insert((turns, 0));
            if turns < *soonest {
                (*soonest, *total) = (turns, 0);
            }
            *total += amount.filter(|_| turns == *soonest).unwrap_or(0);
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use crate::grid::Cell;
    use crate::testing::{on_both, sketch};

    #[test]
    fn attacks_that_land_together_add_up_and_a_later_one_does_not() {
        on_both(|grid| {
            let shell = |delay, harm| format!("target: Cell, range: 5, delay: {delay}, effects: [Harm({harm})]");
            let mut s = sketch(grid, &["H....e"])
                .ability("late", &shell(2, 20))
                .ability("light", &shell(1, 4))
                .ability("heavy", &shell(1, 5))
                .hero(r#"extends: "detective", abilities: ["late", "light", "heavy"], brain: [()]"#)
                .begin();
            for ability in ["late", "light", "heavy"] {
                s.cast("H", ability, (3, 0));
            }
            assert_eq!(super::first_landings(&s.view("H"))[&Cell::new(3, 0)], (1, 9));
        });
    }
}
