//! How costs follow the size of a level and the number of monsters.

use ichor::internals::{MonstersTurn, Position, Scenes};

use crate::{LONG_ENOUGH, Limit, ROUNDS, Ratio, each, race, time};

const FRAME: f64 = 1.0 / 60.0;

pub fn level(scenes: &Scenes) -> Ratio {
    let (small, large) = (scenes.battles(2), scenes.battles_amid(512, 2));
    assert_eq!(small.len(), large.len(), "the same surroundings play differently");
    let [mut here, mut there] = [&small, &large].map(|positions| each(positions, 1, Position::decide));
    let [here, there] = race(LONG_ENOUGH, 1, [&mut here, &mut there]).map(|all| all * 1e6 / small.len() as f64);
    println!("\nA decision takes {here:.1} µs on the wharf, and {there:.1} µs with 512x512 cells around it.");
    Ratio { name: "level", value: there / here, limit: Limit::AtMost(2.0) }
}

pub fn monsters(scenes: &Scenes) -> Ratio {
    let [ten, hundred] = [10, 100].map(|monsters| {
        let mut commands = 0;
        let round = |_| {
            let mut turns = scenes.monsters_turns(monsters);
            time(|| commands = turns.iter_mut().map(MonstersTurn::play).sum::<usize>() / 2) / 2.0
        };
        let seconds = (0..ROUNDS).map(round).fold(f64::MAX, f64::min);
        println!("A turn of {monsters} monsters takes {:.2} ms, in {commands} commands.", seconds * 1e3);
        seconds
    });
    Ratio { name: "monsters", value: hundred / ten, limit: Limit::None }
}

pub fn omens(scenes: &Scenes) -> Ratio {
    let positions = scenes.sieges(12, 12);
    let jobs = positions.iter().filter_map(|position| position.omens(12));
    let mut shares: Vec<_> = jobs.map(|job| race(0.0, 1, [&mut |_| assert_eq!(job(), 12)])[0] / FRAME).collect();
    shares.sort_by(f64::total_cmp);
    let (mean, worst) = (shares.iter().sum::<f64>() / shares.len() as f64, shares[shares.len() - 1]);
    println!(
        "Omens and costs for 12 monsters take {mean:.3} of a 60 Hz frame, over {} positions: {:.3} at the median, {worst:.3} at worst.",
        shares.len(),
        shares[shares.len() / 2],
    );
    Ratio { name: "omens", value: worst, limit: Limit::AtMost(0.25) }
}
