//! The figures in `docs/balance.md`. Run with `cargo test --release --test play -- --ignored --nocapture`.

use std::sync::LazyLock;

use serde_json::Value;

use crate::tricks::Trick;
use crate::{GRIDS, SCENES, ichor};

const BATTLES: u32 = 1000;
/// A trick squad gives up its trick in this round, while there is still time to win.
const SALLY: u32 = 6;
const NEVER: u32 = 99;

struct Figures(Value);

impl Figures {
    fn of(label: &str, scene: &str, options: &[&str]) -> Self {
        Self::over(BATTLES, label, scene, options)
    }

    fn over(battles: u32, label: &str, scene: &str, options: &[&str]) -> Self {
        let figures = Self(ichor(&[&["sim", scene, "--seeds", &format!("0..{battles}")], options].concat()));
        let (wins, clock, median) = (figures.wins(), figures.percent("/out_of_time"), &figures.0["median_rounds"]);
        println!("{scene}, {label}: wins {wins:.1}%, out of time {clock:.1}%, median {median} rounds");
        assert_eq!(figures.0["unfinished"], 0, "{scene}, {label}");
        figures
    }

    fn percent(&self, pointer: &str) -> f64 {
        100.0 * self.0.pointer(pointer).and_then(Value::as_f64).unwrap_or(0.0) / self.0["runs"].as_f64().unwrap()
    }

    fn wins(&self) -> f64 {
        self.percent("/squad_wins")
    }
}

fn skilled() -> impl Iterator<Item = (&'static str, &'static Figures)> {
    static FIGURES: LazyLock<[Figures; 2]> = LazyLock::new(|| SCENES.map(|scene| Figures::of("skilled", scene, &[])));
    SCENES.into_iter().zip(FIGURES.iter())
}

#[test]
#[ignore = "plays thousands of battles"]
fn a_fight_is_fair_and_short_and_is_mostly_lost_by_being_beaten() {
    for (scene, figures) in skilled() {
        assert!((40.0..=75.0).contains(&figures.wins()), "{scene}");
        assert!((5..=9).contains(&figures.0["median_rounds"].as_i64().unwrap()), "{scene}");
        assert!(2.0 * figures.percent("/out_of_time") < figures.percent("/monster_wins"), "{scene}");
    }
}

#[test]
#[ignore = "plays thousands of battles"]
fn each_habit_shows_in_four_battles_of_five() {
    for (scene, figures) in skilled() {
        for habit in ["leaps", "landed/roar", "landed/chain", "landed/summon"] {
            let share = figures.percent(&format!("/{habit}/battles"));
            println!("{scene}, {habit}: {share:.1}%");
            assert!(share >= 80.0, "{scene}, {habit}");
        }
    }
}

#[test]
#[ignore = "plays thousands of battles"]
fn each_side_wins_a_tenth_on_the_other_grid() {
    // Each scene's own grid is held to the narrower range above.
    for (scene, grid) in SCENES.into_iter().zip(GRIDS.into_iter().rev()) {
        let wins = Figures::of(grid, scene, &["--grid", grid]).wins();
        assert!((10.0..=90.0).contains(&wins), "{scene} on {grid}");
    }
}

#[test]
#[ignore = "plays thousands of battles"]
fn brains_beat_the_yardstick_on_both_sides() {
    for (scene, figures) in skilled() {
        assert!(Figures::of("naive monsters", scene, &["--monsters", "naive"]).wins() >= figures.wins() + 15.0);
        assert!(Figures::of("naive squad", scene, &["--squad", "naive"]).wins() <= figures.wins() - 25.0);
    }
}

fn does_not_pay(trick: Trick, until: u32, battles: u32) {
    let label = if until == NEVER { format!("only {trick:?}") } else { format!("{trick:?} until round {until}") };
    for (scene, figures) in skilled() {
        let squad = trick.squad(scene, until);
        let wins = Figures::over(battles, &label, scene, &["--data", squad.path().to_str().unwrap()]).wins();
        assert!(wins <= figures.wins() - 15.0, "{scene}, {label}");
    }
}

#[test]
#[ignore = "plays thousands of battles"]
fn no_trick_pays() {
    for trick in [Trick::Camp, Trick::Kite, Trick::Door] {
        does_not_pay(trick, NEVER, BATTLES);
    }
}

#[test]
#[ignore = "plays thousands of battles"]
fn no_trick_pays_as_an_opening() {
    for trick in [Trick::Camp, Trick::Kite, Trick::Door] {
        does_not_pay(trick, SALLY, BATTLES / 5);
    }
}
