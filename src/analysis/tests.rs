use super::{Omen, OmenAction, foresee};
use crate::ai::Skill;
use crate::content::Side;
use crate::game::Game;
use crate::game::tests::next_step;
use crate::journal::Step;
use crate::rules::{self, Command, Decider, Event, Track, UnitId};
use crate::testing::{TestBattle, modded_skirmishes, on_both, sketch, skirmishes, test_battle};

fn omens(s: &TestBattle, order: Option<&Command>) -> Vec<Omen> {
    foresee(&s.game.view(Side::Squad), Skill::Skilled, order)
}

#[test]
fn hovering_over_a_move_shows_the_new_quarry_and_changes_nothing() {
    on_both(|grid| {
        let mut s = sketch(grid, &["..D.c..V"]).record();
        s.game.take_lines();
        let before = s.battle().clone();
        assert_eq!(omens(&s, None)[0].quarries, [s.id("D")]);
        assert_eq!(omens(&s, Some(&s.move_order("D", (0, 0), None)))[0].quarries, [s.id("V")]);
        assert_eq!((s.battle().clone(), s.game.take_lines()), (before, String::new()));
    });
}

#[test]
fn one_monsters_roar_changes_the_next_ones_victim() {
    on_both(|grid| {
        for (row, victim) in [("x.D..m..V", "V"), ("e.D..m..V", "D")] {
            let s = sketch(grid, &[row]).with("D", "sanity: 8").with("V", "sanity: 7").begin();
            let seen = omens(&s, None);
            assert_eq!((&seen[1].quarries, seen[1].certain), (&vec![s.id(victim)], true));
        }
    });
}

#[test]
fn what_hangs_on_a_die_or_a_pick_is_uncertain() {
    on_both(|grid| {
        assert!(!omens(&test_battle(grid, &["D...ogo...D"]), None)[0].certain, "either of two targets");

        let mut s = sketch(grid, &["D....c"]).with("c", "hp: 3").begin();
        assert!(omens(&s, None)[0].certain);
        let shot = s.move_order("D", (0, 0), Some(s.ability_use("revolver", "c")));
        assert!(matches!(omens(&s, Some(&shot))[..], [Omen { dies: true, certain: false, .. }]));
        s.cast("D", "overwatch", ());
        assert!(matches!(omens(&s, None)[..], [Omen { dies: true, certain: false, .. }]));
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

fn actor(step: &Step) -> Option<UnitId> {
    match step.command {
        Command::Act { unit, .. } | Command::Finish { unit, .. } | Command::Perform { unit, .. } => Some(unit),
        _ => None,
    }
}

/// Calls `check` as each of the squad's turns ends, with the omens and with the monsters' turn that followed.
fn at_each_turns_end(count: u64, mut check: impl FnMut(&Game, &rules::Battle, &[Omen], &[Step])) {
    for mut skirmish in skirmishes(count).chain(modded_skirmishes(count / 2)) {
        let mut game = Game::new(skirmish.sketch.setup());
        loop {
            let before = game.battle().clone();
            let Some(step) = next_step(&mut game, &mut skirmish) else { break };
            if step.command == Command::EndTurn && before.turn.side == Side::Squad {
                let omens = foresee(&rules::observe(game.mission(), &before, Side::Squad), Skill::Skilled, None);
                let mut steps = vec![step];
                while matches!(game.battle().decider(), Decider::Brain(_)) {
                    steps.extend(game.advance());
                }
                check(&game, &before, &omens, &steps);
            }
        }
    }
}

#[test]
fn every_certain_omen_comes_true_unless_something_unseen_intervenes() {
    let (mut kept, mut uncertain, mut misled) = (0, 0, 0);
    at_each_turns_end(120, |game, before, omens, steps| {
        let view = rules::observe(game.mission(), before, Side::Squad);
        let is_secret = |unit: &rules::Unit| !unit.is_seen_by(Side::Squad) || unit.presumed.is_some();
        let is_searching = !before.knowledge(Side::Monsters).lookouts.is_empty();
        if before.units.iter().any(is_secret) || view.hazards != before.hazards || is_searching {
            return;
        }
        uncertain += omens.iter().filter(|omen| !omen.certain).count();
        for omen in omens.iter().filter(|omen| omen.certain) {
            let own = steps.iter().filter(|step| actor(step) == Some(omen.unit));
            let actions: Vec<_> = own.flat_map(|step| OmenAction::all_of(omen.unit, &step.events)).collect();
            let mut so_far = steps.iter().filter(|step| actor(step) <= Some(omen.unit)).flat_map(|step| &step.events);
            let died = so_far.any(|event| matches!(event, Event::Removed { unit, .. } if *unit == omen.unit));
            if (&actions, died) != (&omen.actions, omen.dies) {
                // Only ground that the squad has never seen may be to blame.
                let mut charted = before.clone();
                charted.knowledge[Side::Squad as usize].chart = before.board.clone();
                let informed = foresee(&rules::observe(game.mission(), &charted, Side::Squad), Skill::Skilled, None);
                let informed = informed.iter().find(|other| other.unit == omen.unit).unwrap();
                assert_eq!((&actions, died), (&informed.actions, informed.dies), "{omen:?}");
                misled += 1;
            }
            kept += usize::from(!omen.actions.is_empty());
        }
    });
    assert!(kept > 150 && uncertain > 20, "{kept} certain omens with a deed or a move, {uncertain} uncertain");
    assert!(misled * 50 < kept, "uncharted ground belied {misled} of {kept} omens");
}

#[test]
fn omens_depend_neither_on_the_dice_nor_on_what_an_unseen_monster_is_up_to() {
    let mut with_secrets = 0;
    at_each_turns_end(40, |game, before, omens, _| {
        // A mission holds no seed, so the count of rolls made is the only part of a die's key within reach.
        let mut other = before.clone();
        other.units.iter_mut().for_each(|unit| unit.rolls.0 = [77; 3]);
        let is_hidden = |unit: &rules::Unit| unit.side() == Side::Monsters && unit.track != Track::Seen;
        let hidden: Vec<UnitId> = before.units.iter().filter(|unit| is_hidden(unit)).map(|unit| unit.id).collect();
        other.units.retain(|unit| !hidden.contains(&unit.id));
        assert_eq!(foresee(&rules::observe(game.mission(), &other, Side::Squad), Skill::Skilled, None), omens);
        assert!(omens.iter().all(|omen| !hidden.contains(&omen.unit)));
        with_secrets += usize::from(!hidden.is_empty() && !omens.is_empty());
    });
    assert!(with_secrets > 20, "{with_secrets} turns with both an omen and a hidden monster");
}
