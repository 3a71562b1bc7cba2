use super::*;
use crate::dice::{Odds, Seed};
use crate::game::Game;
use crate::game::tests::next_step;
use crate::journal::{Setup, Step};
use crate::rules::{self, Event, Exit, Track, UnitId};
use crate::testing::{TestBattle, modded_skirmishes, on_both, reactive_skirmishes, sketch, skirmishes, test_battle};

fn omens(s: &TestBattle, order: Option<&Command>) -> Vec<Omen> {
    foresee(&s.game.view(Side::Squad), Skill::Skilled, order).omens
}

fn cost(s: &TestBattle, order: Option<&Command>) -> TurnCost {
    foresee(&s.game.view(Side::Squad), Skill::Skilled, order).cost
}

#[test]
fn hovering_over_a_move_shows_the_new_target_and_changes_nothing() {
    on_both(|grid| {
        let mut s = sketch(grid, &["..D.c..V"]).record();
        s.game.take_lines();
        let before = s.battle().clone();
        assert_eq!(omens(&s, None)[0].targets, [s.id("D")]);
        assert_eq!(omens(&s, Some(&s.move_order("D", (0, 0), None)))[0].targets, [s.id("V")]);
        assert_eq!((s.battle().clone(), s.game.take_lines()), (before, String::new()));
    });
}

#[test]
fn one_monsters_roar_changes_the_next_ones_victim() {
    on_both(|grid| {
        for (row, victim) in [("x.D..m..V", "V"), ("e.D..m..V", "D")] {
            let s = sketch(grid, &[row]).with("D", "sanity: 8").with("V", "sanity: 7").begin();
            let seen = omens(&s, None);
            assert_eq!((&seen[1].targets, seen[1].is_certain()), (&vec![s.id(victim)], true));
        }
    });
}

#[test]
fn a_thrall_has_an_omen_once_its_time_is_up() {
    on_both(|grid| {
        let mut s = sketch(grid, &["Hcx"])
            .hero(r#"hp: 8, sanity: 8, ap: 4, abilities: ["turn"]"#)
            .ability("turn", "target: Foe, effects: [Enthral(2)]")
            .begin();
        let foreseen = |s: &TestBattle| foresee(&s.game.view(Side::Squad), Skill::Skilled, None);
        let omen = |s: &TestBattle| foreseen(s).omens.into_iter().find(|omen| omen.unit == s.id("c"));
        s.cast("H", "turn", "c");
        while s.unit("c").enthralled > Some(Moment::of(s.battle().turn.round, Side::Monsters)) {
            assert_eq!(omen(&s), None);
            s.next_round();
            s.let_brains_play();
        }
        assert_eq!(s.unit("c").side(), Side::Squad);
        assert_eq!((omen(&s).unwrap().targets, foreseen(&s).perils), (vec![s.id("H")], Vec::new()));
    });
}

#[test]
fn what_hangs_on_a_die_or_a_pick_is_uncertain() {
    on_both(|grid| {
        assert!(!omens(&test_battle(grid, &["D...ogo...D"]), None)[0].is_certain(), "either of two targets");

        let mut s = sketch(grid, &["D....c"]).with("c", "hp: 3").begin();
        assert!(omens(&s, None)[0].is_certain());
        let shot = s.move_order("D", (0, 0), Some(s.ability_use("revolver", "c")));
        assert!(matches!(omens(&s, Some(&shot))[..], [Omen { dies: true, certainty: Certainty::None, .. }]));
        s.cast("D", "overwatch", ());
        assert!(matches!(omens(&s, None)[..], [Omen { dies: true, certainty: Certainty::None, .. }]));
    });
}

#[test]
fn only_the_touched_who_see_a_monster_lay_its_plan_bare() {
    on_both(|grid| {
        let bare = |sanity: &str| omens(&sketch(grid, &["cD#Vc"]).with("D", sanity).begin(), None);
        assert_eq!(bare("sanity: 6").iter().map(|omen| omen.laid_bare).collect::<Vec<_>>(), [false, false]);
        assert_eq!(bare("sanity: 5").iter().map(|omen| omen.laid_bare).collect::<Vec<_>>(), [true, false]);
    });
}

#[test]
fn an_unseen_monster_has_no_omen_and_bends_none() {
    on_both(|grid| {
        // The hidden Deep One would come through the door and roar, and so turn the Maniac from V to D.
        let told = |row| omens(&sketch(grid, &[row]).with("D", "sanity: 8").with("V", "sanity: 7").begin(), None);
        assert_eq!(told("e+D..m..V").len(), 1);
        assert_eq!(told("e+D..m..V"), told("x+D..m..V"));
    });
}

/// The least and the most HP, the same of sanity, and each fate with its percentage.
fn loss(cost: &TurnCost, unit: UnitId) -> ([i32; 4], Vec<(Fate, i32)>) {
    let Loss { hurt: Hurt { hp, sanity }, fates, .. } = cost.of(unit).unwrap();
    ([hp.least, hp.most, sanity.least, sanity.most], fates.iter().map(|&(fate, odds)| (fate, odds.percent())).collect())
}

fn shooter(grid: crate::grid::Grid, row: &str, ap: i32) -> crate::testing::Sketch {
    let gun = "target: Foe, range: 9, aim: (chance: 60, within: 9, falloff: 0, graze: 1), effects: [Harm(3)]";
    let brain = r#"brain: [(actions: [(ability: "gun", score: [Flat(9)], prefer: [Lowest(TargetHp)])])]"#;
    sketch(grid, &[row]).ability("gun", gun).subject(&format!(r#"hp: 5, ap: {ap}, abilities: ["gun"], {brain}"#))
}

#[test]
fn a_shot_costs_a_range_and_downs_at_its_own_odds() {
    on_both(|grid| {
        let s = shooter(grid, "VD...s", 2).with("D", "hp: 4").begin();
        let Foresight { omens, cost, .. } = foresee(&s.view("D"), Skill::Skilled, None);
        // Only two grazes, at 40% each, leave him standing.
        assert_eq!(loss(&cost, s.id("D")), ([2, 4, 0, 0], vec![(Fate::Down, 84)]));
        assert_eq!(loss(&cost, s.id("V")), ([0; 4], vec![]));
        assert_eq!((cost.total.hp, omens[0].hurt.hp), (Span { least: 2, most: 4 }, Span { least: 2, most: 4 }));
        assert!(omens[0].is_certain() && !cost.is_guess && cost.is_grave() && cost.defeat == Odds(0));
    });
}

#[test]
fn with_too_many_futures_it_is_a_guess_that_still_spans_the_best_and_the_worst() {
    on_both(|grid| {
        let s = shooter(grid, "Hssssssss", 3).hero("hp: 99, sanity: 9, ap: 4, sight: 9").begin();
        let cost = cost(&s, None);
        assert!(cost.is_guess && !omens(&s, None)[7].is_certain());
        assert_eq!(loss(&cost, s.id("H")), ([24, 72, 0, 0], vec![]));
    });
}

#[test]
fn the_cost_takes_in_the_clock_hazards_and_the_way_there_with_no_monster_in_sight() {
    on_both(|grid| {
        let clock = r#"clock: [(round: 2, text: "Bell", happens: [Dread(2), Hazard("fire", (0, 0), 2)])]"#;
        let s = sketch(grid, &["D...V#x"]).with("V", "sanity: 1").scene(clock).begin();
        let seen = foresee(&s.view("D"), Skill::Skilled, None);
        let burn = s.game.mission().content.hazards.iter().find(|(_, it)| it.harm.0 > 0).unwrap();
        assert_eq!(loss(&seen.cost, s.id("D")).0[2..], [2, 2]);
        assert_eq!(loss(&seen.cost, s.id("D")).0[0], burn.1.harm.0);
        assert_eq!(loss(&seen.cost, s.id("V")), ([0, 0, 1, 1], vec![(Fate::Breaks, 100)]));
        assert!(seen.perils.iter().map(|it| it.source).take(2).eq([PerilSource::Clock, PerilSource::Hazard(burn.0)]));
        assert_eq!(loss(&cost(&s, Some(&s.move_order("D", (2, 0), None))), s.id("D")).0[0], 0);
    });
}

#[test]
fn a_chain_takes_and_a_deadline_defeats() {
    on_both(|grid| {
        let s = sketch(grid, &["V..D..m..."]).with("D", "sanity: 7").begin();
        assert_eq!(loss(&cost(&s, None), s.id("D")).1, [(Fate::Taken, 100)]);
        let s = sketch(grid, &["D..x"]).scene(r#"clock: [(round: 2, text: "End", happens: [Defeat])]"#).begin();
        assert_eq!(cost(&s, None).defeat, Odds::CERTAIN);
    });
}

fn actor(step: &Step) -> Option<UnitId> {
    match step.command {
        Command::Act { unit, .. } | Command::Finish { unit, .. } | Command::Perform { unit, .. } => Some(unit),
        _ => None,
    }
}

/// Calls `check` with each position in which the squad ended its turn.
fn at_each_turns_end(count: u64, mut check: impl FnMut(&Setup, &Battle)) {
    let all = skirmishes(count).chain(modded_skirmishes(count / 2)).chain(reactive_skirmishes(count / 4));
    for mut skirmish in all {
        let mut game = Game::new(skirmish.sketch.setup());
        loop {
            let before = game.battle().clone();
            let Some(step) = next_step(&mut game, &mut skirmish) else { break };
            if step.command == Command::EndTurn && before.turn.side == Side::Squad {
                check(game.setup(), &before);
            }
        }
    }
}

/// What really happens from the end of the turn to the squad's next decision, with these dice.
fn played_on(setup: &Setup, before: &Battle, seed: u64) -> Vec<Step> {
    let mut game = Game::starting_at(Setup { seed: Seed(seed), ..setup.clone() }, before.clone());
    let mut steps = vec![game.order(Command::EndTurn).unwrap()];
    while game.battle().decider() != Decider::Squad
        && let Some(step) = game.advance()
    {
        steps.push(step);
    }
    steps
}

/// The HP and sanity that an investigator really lost, and the fates that they met.
fn real_loss(before: &Battle, steps: &[Step], id: UnitId) -> (i32, i32, Vec<Fate>) {
    let (mut battle, mut hp, mut sanity, mut fates) = (before.clone(), 0, 0, Vec::new());
    for event in steps.iter().flat_map(|step| &step.events) {
        let Some(was) = battle.unit(id).cloned() else { break };
        battle.apply(event);
        let Some(now) = battle.unit(id) else {
            fates.push(if matches!(event, Event::Removed { exit: Exit::Maddened, .. }) {
                Fate::GoesMad
            } else {
                Fate::Dies
            });
            break;
        };
        hp += was.body.hp.saturating_sub(now.body.hp).0;
        sanity += was.sanity().saturating_sub(now.sanity()).0;
        let is_taken = was.bond.is_none() && now.bond.is_some() || was.enthralled < now.enthralled;
        let breaks = matches!(*event, Event::Broke { unit, .. } if unit == id);
        let met = [(was.stands() && !now.stands(), Fate::Down), (breaks, Fate::Breaks), (is_taken, Fate::Taken)];
        fates.extend(met.into_iter().filter(|(holds, _)| *holds).map(|(_, fate)| fate));
    }
    (hp, sanity, fates)
}

fn holds(span: Span, amount: i32) -> bool {
    (span.least..=span.most).contains(&amount)
}

#[test]
fn with_no_unseen_monster_certain_omens_come_true_and_the_cost_lies_in_its_range() {
    let (mut exact, mut ranged, mut guessed, mut kept, mut grave) = (0, 0, 0, 0, 0);
    at_each_turns_end(120, |setup, before| {
        let is_secret = |unit: &rules::Unit| !unit.is_seen_by(Side::Squad) || unit.presumed.is_some();
        let view = rules::observe(&setup.mission, before, Side::Squad);
        // A hazard that the squad has not seen is as good as an unseen monster.
        if before.units.iter().any(is_secret) || view.hazards != before.hazards {
            return;
        }
        let Foresight { omens, cost, .. } = foresee(&view, Skill::Skilled, None);
        for seed in 0..3 {
            let steps = played_on(setup, before, seed);
            for omen in omens.iter().filter(|omen| omen.is_certain()) {
                // One who is enthralled acts again in the squad's turn, and no omen speaks of that.
                let turn = steps[1..].iter().take_while(|step| step.command != Command::EndTurn);
                let own = turn.filter(|step| actor(step) == Some(omen.unit));
                let actions: Vec<_> = own.flat_map(|step| OmenAction::all_of(omen.unit, &step.events)).collect();
                let told = format!("{actions:?} in round {}, but {omen:?}", before.turn.round);
                assert!(OmenAction::uses(&actions).eq(OmenAction::uses(&omen.actions)), "{told}");
                assert!(omen.certainty < Certainty::Steps || actions == omen.actions, "{told}");
                kept += usize::from(!actions.is_empty());
            }
            let has_dice = steps.iter().flat_map(|step| &step.events).any(|it| matches!(it, Event::Rolled { .. }));
            let (mut all_hp, mut all_sanity) = (0, 0);
            for Loss { unit, hurt, fates, .. } in cost.losses.iter().filter(|loss| !loss.is_guess) {
                let (hp, sanity, met) = real_loss(before, &steps, *unit);
                let told = format!("{unit:?} lost {hp}, {sanity}, {met:?} in round {}: {cost:?}", before.turn.round);
                assert!(holds(hurt.hp, hp) && holds(hurt.sanity, sanity), "{told}");
                assert!(has_dice || hurt.hp.is_exact() && hurt.sanity.is_exact(), "{told}");
                assert!(met.iter().all(|fate| fates.iter().any(|(foretold, _)| foretold == fate)), "{told}");
                assert!(
                    fates.iter().all(|(fate, odds)| met.contains(fate) || has_dice && *odds < Odds::CERTAIN),
                    "{told}"
                );
                (all_hp, all_sanity) = (all_hp + hp, all_sanity + sanity);
                grave += met.len();
            }
            if cost.is_guess {
                guessed += 1;
                continue;
            }
            assert!(holds(cost.total.hp, all_hp) && holds(cost.total.sanity, all_sanity), "{cost:?}");
            *if has_dice { &mut ranged } else { &mut exact } += usize::from(all_hp + all_sanity > 0);
        }
    });
    let counts = format!("{exact} exact, {ranged} with dice, {guessed} guessed, {kept} omens kept, {grave} fates");
    assert!(exact > 150 && ranged > 100 && kept > 300 && grave > 100 && 5 * guessed < exact + ranged, "{counts}");
}

#[test]
fn foresight_depends_neither_on_the_dice_nor_on_what_an_unseen_monster_is_up_to() {
    let mut with_secrets = 0;
    at_each_turns_end(40, |setup, before| {
        let seen = |battle| foresee(&rules::observe(&setup.mission, battle, Side::Squad), Skill::Skilled, None);
        // A mission holds no seed, so the count of rolls made is the only part of a die's key within reach.
        let mut other = before.clone();
        for unit in &mut other.units {
            unit.rolls.0 = [77; 3];
        }
        other.units.retain(|unit| unit.side() == Side::Squad || unit.track != Track::Unknown);
        let foresight = seen(before);
        assert_eq!(seen(&other), foresight);
        assert!(foresight.omens.iter().all(|omen| before.unit(omen.unit).unwrap().track == Track::Seen));
        with_secrets += usize::from(other.units.len() < before.units.len() && !foresight.omens.is_empty());
    });
    assert!(with_secrets > 10, "{with_secrets} turns with both an omen and a hidden monster");
}

#[test]
fn a_way_that_may_lie_through_uncharted_ground_is_not_foretold_for_certain() {
    on_both(|grid| {
        // The cultist is across a pit. There is a way round it only if the ground behind the corner is open.
        let told = |behind: &str| {
            let rows = ["..D:c..", "#.###.#", "#.###.#", "#.###.#", behind, "#######"];
            foresee(&sketch(grid, &rows).begin().view("D"), Skill::Skilled, None)
        };
        for seen in [told("#.....#"), told("#..#..#")] {
            assert!(!seen.omens[0].is_certain(), "{seen:?}");
        }
    });
}
