use super::*;

#[test]
fn a_senseless_order_is_refused_and_changes_nothing() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D...x"]);
        let (before, unit) = (s.battle().clone(), s.id("D"));
        let walk = |unit, path: &[(i16, i16)]| Command::Act {
            unit,
            path: path.iter().map(|&cell| cell.into()).collect(),
            ability_use: None,
        };
        let cases = [
            (walk(unit, &[]), Refusal::Idle),
            (walk(unit, &[(2, 0)]), Refusal::NoWay),
            (walk(unit, &[(0, 0)]), Refusal::NoWay),
            (walk(unit, &[(-1, 0)]), Refusal::NoWay),
            (walk(unit, &[(i16::MAX, i16::MIN)]), Refusal::NoWay),
            (walk(s.id("x"), &[(3, 0)]), Refusal::OutOfTurn),
            (walk(UnitId(99), &[(1, 0)]), Refusal::OutOfTurn),
            (Command::Finish { unit: s.id("x"), hiding: false }, Refusal::OutOfTurn),
            (s.move_order("D", (0, 0), Some(s.ability_use("wither", "x"))), Refusal::NotTheirs),
            (s.move_order("D", (0, 0), Some(s.ability_use("revolver", "D"))), Refusal::WrongTarget),
            (s.move_order("D", (0, 0), Some(s.ability_use("open_door", (-9, 900)))), Refusal::WrongTarget),
            (s.move_order("D", (3, 0), Some(s.ability_use("revolver", "x"))), Refusal::NeedsAp(Ap(5))),
        ];
        for (command, refusal) in cases {
            assert_eq!(s.give(command.clone()), Err(refusal), "{command:?}");
        }
        assert_eq!(s.battle().clone(), before);
    });
}

#[test]
fn the_squad_acts_first_and_then_each_monster_in_order() {
    let mut s = test_battle(Grid::Hex, &["x.DV.x"]);
    let mut deciders = vec![s.game.battle().decider()];
    s.pass();
    for _ in 0..4 {
        deciders.push(s.game.battle().decider());
        s.game.advance();
    }
    let [first, second] = ["x", "x2"].map(|id| Decider::Brain(s.id(id)));
    assert_eq!(deciders, [Decider::Squad, first, second, Decider::Clock, Decider::Squad]);
}

#[test]
fn a_cooldown_counts_rounds() {
    let mut s = test_battle(Grid::Hex, &["V.x"]);
    s.cast("V", "guard", ());
    s.next_round();
    assert_eq!(s.try_cast("V", "guard", ()), Err(Refusal::Recharging(Round(3))));
    s.next_round();
    assert!(s.try_cast("V", "guard", ()).is_ok());
}
