use super::*;

/// The squad's turn, after `D` has been struck down.
fn fallen(grid: Grid) -> TestBattle {
    let mut s = sketch(grid, &["AVDx"]).with("D", "hp: 1").begin();
    s.pass();
    s.cast("x", "knife", "D");
    assert_eq!(s.try_cast("x", "knife", "D"), Err(Refusal::WrongTarget), "the downed are nobody's quarry");
    s.pass();
    s
}

#[test]
fn the_downed_cannot_act_and_die_in_three_rounds() {
    on_both(|grid| {
        let mut s = fallen(grid);
        assert_eq!(s.try_cast("D", "revolver", "x"), Err(Refusal::OutOfTurn));
        for left in [3, 2] {
            assert_eq!(s.unit("D").body.bleeding, Round(left));
            s.next_round();
        }
        assert_eq!(exits(&s.pass()), [Exit::BledOut]);
    });
}

#[test]
fn one_who_is_helped_up_stops_bleeding_and_acts_from_the_next_turn() {
    on_both(|grid| {
        let mut s = fallen(grid);
        s.next_round();
        s.next_round();
        assert_eq!(s.try_cast("A", "help_up", "D"), Err(Refusal::OutOfRange));
        s.cast("V", "help_up", "D");
        assert_eq!((s.hp("D"), s.ap("D")), (4, 0));
        s.next_round();
        assert_eq!((s.hp("D"), s.ap("D")), (4, 4));
    });
}

#[test]
fn the_squad_loses_when_nobody_stands() {
    on_both(|grid| {
        let mut s = sketch(grid, &["VDx"]).with("V", "hp: 0").with("D", "hp: 2").begin();
        s.pass();
        s.cast("x", "knife", "D");
        assert_eq!(s.ending(), Some(Ending::SquadFell));
        assert_eq!(s.give(Command::EndTurn), Err(Refusal::OutOfTurn));
    });
}

#[test]
fn healing_stops_at_full_health_and_runs_out() {
    on_both(|grid| {
        let mut s = sketch(grid, &["DAV.x"]).with("D", "hp: 8").with("V", "hp: 1").begin();
        assert_eq!(s.try_cast("A", "mend", "A"), Err(Refusal::NoEffect));
        s.cast("A", "mend", "D");
        s.cast("A", "mend", "V");
        assert_eq!((s.hp("D"), s.hp("V")), (10, 6));
        s.next_round();
        assert_eq!(s.try_cast("A", "mend", "V"), Err(Refusal::NoCharges));
    });
}
