//! Upgrades and relics: enough to draft from, and pairs that do far more together than apart.

use super::*;
use crate::content::{Ability, Content, Ref, Sort, Sources, Status};
use crate::testing::Aim;

/// The window has this many keys for abilities.
const KEYS: usize = 9;

#[test]
fn every_recruit_has_a_deep_pool_that_never_clashes_or_outgrows_the_keys() {
    let content = Content::load(Sources::built_in()).unwrap();
    let of_sort = |sort| content.statuses.iter().map(|(_, status)| status).filter(move |it| it.sort == sort);
    let added = |status: &Status| status.kit.as_ref().map_or(0, |kit| kit.abilities.len());
    let bought = content.chronicle_rules.as_ref().unwrap().town.learnt + of_sort(Sort::Relic).map(added).max().unwrap();
    for (name, recruit) in content.recruits.names().zip(content.recruits.iter().map(|(_, it)| it)) {
        let is_theirs = |it: &&Status| it.offer.to.is_empty() || it.offer.to.contains(&recruit.kind);
        let pool: Vec<_> = of_sort(Sort::Upgrade).filter(is_theirs).collect();
        let own = content.archetypes[recruit.kind.id].abilities.len() - content.tuning.common_abilities.len();
        assert!(pool.len() >= 16, "{name} would be offered the same few in every run");
        assert!(own + pool.iter().map(|it| added(it)).sum::<usize>() + bought <= KEYS, "{name}");
        let mut swapped: Vec<_> =
            pool.iter().flat_map(|it| &it.kit).flat_map(|kit| &kit.swaps).map(|it| &it.0.name).collect();
        swapped.sort();
        assert!(swapped.is_sorted_by(|one, next| one < next), "two of {name}'s replace one ability: {swapped:?}");
    }
    let all: Vec<_> = of_sort(Sort::Upgrade).chain(of_sort(Sort::Relic)).collect();
    let area = |it: &Ref<Ability>| (content.abilities[it.id].radius, content.abilities[it.id].shape);
    let reshapes = |it: &Status| it.kit.iter().flat_map(|kit| &kit.swaps).any(|(old, new)| area(old) != area(new));
    let lively = all.iter().filter(|it| !it.triggers.is_empty() || reshapes(it)).count();
    println!("{lively} of {} have a trigger or a new shape", all.len());
    assert!(all.len() >= 70 && 2 * lively >= all.len());
}

/// Gives the same orders with neither, each and both of two investigators' items, and counts what the monsters lose by
/// the squad's next turn. An order that cannot be given is passed over.
fn is_a_pair(scene: &Sketch, pair: [(&str, &str); 2], orders: impl Fn(&mut TestBattle)) {
    let harm = |items: &[(&str, &str)]| {
        let equip = |scene: Sketch, (id, item): &(&str, &str)| scene.with(id, &format!("statuses: [{item:?}]"));
        let mut s = lucky(&items.iter().fold(scene.clone(), equip));
        let left = |s: &TestBattle| s.battle().foes(Side::Squad).map(|unit| unit.body.hp.0).sum::<i32>();
        let before = left(&s);
        orders(&mut s);
        s.next_round();
        before - left(&s)
    };
    let neither = harm(&[]);
    let [one, other, both] = [&pair[..1], &pair[1..], &pair].map(|items| harm(items) - neither);
    println!("{pair:?} add {one} and {other} apart, and {both} together");
    assert!(both >= 2 * (one + other) && both >= one + other + 5, "{one} and {other} apart, {both} together");
}

fn try_each(s: &mut TestBattle, id: &str, abilities: &[&str], aim: impl Aim + Copy) {
    for ability in abilities {
        let _ = s.try_cast(id, ability, aim);
    }
}

#[test]
fn brush_fire() {
    on_both(|grid| {
        let scene = with_targets(grid, &["O....ss", "D..s.s.", ".....ss"], 6).kind("D", "bootlegger");
        is_a_pair(&scene, [("D", "upgrades/tracers"), ("O", "upgrades/wildfire")], |s| {
            try_each(s, "D", &["tommy_gun", "tommy_gun"], "s3");
        });
    });
}

#[test]
fn short_circuit() {
    on_both(|grid| {
        let scene = with_targets(grid, &["..V.s...", ".A.s....", "...ss..."], 12);
        is_a_pair(&scene, [("V", "relics/weeping_compass"), ("A", "upgrades/galvanic_arc")], |s| {
            try_each(s, "A", &["coil", "galvanic_arc"], "s2");
        });
    });
}

#[test]
fn open_and_shut() {
    on_both(|grid| {
        let scene = with_targets(grid, &["V...ss", "D...ss", "....ss"], 4).kind("V", "reporter");
        is_a_pair(&scene, [("V", "upgrades/scoop"), ("D", "upgrades/case_closed")], |s| {
            try_each(s, "V", &["scoop"], "s3");
            for target in ["s", "s2", "s3", "s4", "s5"] {
                try_each(s, "D", &["revolver"], target);
            }
        });
    });
}

#[test]
fn skittles() {
    on_both(|grid| {
        let scene = with_targets(grid, &["..V....", "...s...", "D.s.s..", "...s...", "......."], 12);
        is_a_pair(&scene, [("D", "upgrades/fan_the_hammer"), ("V", "upgrades/hard_landing")], |s| {
            try_each(s, "D", &["warning_shot", "fan_the_hammer"], "s2");
        });
    });
}

#[test]
fn cocktail_shaker() {
    on_both(|grid| {
        let scene = with_targets(grid, &[".D..s..", "O...ss.", "....s.."], 14).kind("D", "bootlegger");
        is_a_pair(&scene, [("D", "upgrades/flashpoint"), ("O", "upgrades/unseen_hand")], |s| {
            s.cast("D", "firebomb", (4, 1));
            try_each(s, "O", &["unseen_hand"], "s2");
        });
    });
}

#[test]
fn shooting_gallery() {
    on_both(|grid| {
        let scene = with_targets(grid, &["D......", ".......", "...s...", "..sVs..", ".......", "......."], 12);
        let scene = scene.subject(r#"hp: 12, ap: 2, abilities: ["knife"]"#);
        is_a_pair(&scene, [("V", "relics/fog_bell"), ("D", "upgrades/clay_pigeon")], |s| {
            s.pass();
            s.cast("s", "knife", "V");
        });
    });
}
