use std::cell::RefCell;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::*;

/// Tunes the wisp's HP, and its sight if there is a second range, in a game that the squad wins at these odds in 100.
fn tuned(ranges: &[&str], percent: u32, odds: impl Fn(i32, i32) -> i32) -> (Tuned, Vec<Range<u64>>) {
    let paths = ["monsters/wisp.hp", "monsters/wisp.sight"].iter().zip(ranges);
    let varied: Vec<Vary> = paths.map(|(path, range)| format!("{path}={range}").parse().unwrap()).collect();
    let played = RefCell::new(Vec::new());
    let play = |content: Content, seeds: Range<u64>| {
        let wisp = &content.archetypes[content.archetypes.find("wisp").unwrap()];
        played.borrow_mut().push(seeds.clone());
        Ok(seeds.filter(|seed| ((xxh3_64(&seed.to_le_bytes()) % 100) as i32) < odds(wisp.hp.0, wisp.sight)).count()
            as u64)
    };
    let goal = Goal { share: f64::from(percent) / 100.0, games: 400, first_seed: 0 };
    (tune(&crate::testing::frozen(), &varied, goal, play).unwrap(), played.into_inner())
}

#[test]
fn a_value_is_found_with_few_games_and_confirmed_on_fresh_seeds() {
    let (tuned, played) = tuned(&["1..1000"], 60, |hp, _| 100 - hp / 10);
    assert!(tuned.fit == Fit::Reached && (340..=460).contains(&tuned.values[0].1), "{tuned:?}");
    assert!(tuned.games < 3_000, "{} games, where trying every value would take 400,000", tuned.games);
    let (last, search) = played.split_last().unwrap();
    assert!(search.iter().all(|seeds| seeds.end <= last.start) && tuned.confirmed.games == 400);
    assert_eq!(tuned.games, played.iter().map(|seeds| seeds.end - seeds.start).sum::<u64>());
}

#[test]
fn a_hump_is_found_between_two_ends_that_both_fall_short() {
    let (tuned, _) = tuned(&["1..100"], 60, |hp, _| 90 - 2 * (hp - 50).abs());
    assert!(tuned.fit == Fit::Reached && ((tuned.values[0].1 - 50).abs() - 15).abs() <= 3, "{tuned:?}");
}

#[test]
fn two_values_reach_what_neither_can_alone() {
    let (tuned, _) = tuned(&["1..40", "1..15"], 30, |hp, sight| 100 - hp * sight / 7);
    let odds = 100 - tuned.values[0].1 * tuned.values[1].1 / 7;
    assert!(tuned.fit == Fit::Reached && (24..=36).contains(&odds) && tuned.plots.len() == 2, "{tuned:?}");
}

#[test]
fn a_target_out_of_reach_is_said_to_be_with_the_nearest_value() {
    let (beyond, _) = tuned(&["1..20"], 20, |hp, _| 100 - 2 * hp);
    assert!(beyond.fit == Fit::OutOfRange && beyond.values[0].1 >= 17, "{beyond:?}");
    let (stepped, _) = tuned(&["1..20"], 50, |hp, _| if hp < 10 { 95 } else { 20 });
    assert!(stepped.fit == Fit::SteppedOver && stepped.values[0].1 == 10, "{stepped:?}");
    assert!([beyond, stepped].iter().all(|tuned| tuned.summary().contains("out of reach")));
}
