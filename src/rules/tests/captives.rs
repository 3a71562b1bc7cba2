use super::*;

/// The monsters' turn, with `D` just chained by `m`.
fn seized(sketch: &crate::testing::Sketch) -> TestBattle {
    let mut s = sketch.begin();
    s.luck = Some(true);
    s.pass();
    s.cast("m", "chain", "D");
    assert!(is_held(&s));
    s
}

fn is_held(s: &TestBattle) -> bool {
    s.unit("D").bond.is_some()
}

#[test]
fn a_captive_follows_in_its_captors_steps_at_the_usual_cost() {
    on_both(|grid| {
        let mut s = seized(&sketch(grid, &["D..m..."]));
        s.go("m", (5, 0));
        assert_eq!((s.at("m"), s.at("D"), s.ap("m")), ((5, 0), (4, 0), 0));
    });
}

#[test]
fn nobody_is_dragged_through_a_crowd() {
    on_both(|grid| assert_eq!(seized(&sketch(grid, &["Dmx."])).cost("m", (3, 0)), None));
}

#[test]
fn a_captive_loses_sanity_each_round_and_struggles_free_in_two_turns() {
    on_both(|grid| {
        let mut s = seized(&sketch(grid, &[".Dm"]));
        s.pass();
        assert_eq!(s.try_go("D", (0, 0)), Err(Refusal::Captive));
        assert_eq!(s.try_cast("D", "revolver", "m"), Err(Refusal::Captive));
        s.cast("D", "struggle", ());
        assert_eq!((is_held(&s), s.sanity("D"), s.ap("D")), (true, 8, 0));
        s.next_round();
        s.cast("D", "struggle", ());
        assert_eq!((is_held(&s), s.sanity("D")), (false, 6));
        s.next_round();
        assert_eq!(s.sanity("D"), 6);
        assert_eq!(s.try_cast("D", "struggle", ()), Err(Refusal::NoEffect));
    });
}

#[test]
fn shoving_the_captor_or_cutting_the_chain_frees_the_captive() {
    on_both(|grid| {
        for (friend, ability, target) in [("V", "shove", "m"), ("A", "cut_chain", "D")] {
            let mut s = seized(&sketch(grid, &["ADmV"]));
            s.pass();
            s.cast(friend, ability, target);
            assert!(!is_held(&s), "{ability}");
        }
    });
}

#[test]
fn hurting_the_captor_badly_or_killing_him_frees_the_captive() {
    on_both(|grid| {
        let mut s = seized(&sketch(grid, &["Dm.A"]));
        s.pass();
        s.cast("A", "revolver", "m");
        assert!(is_held(&s), "3 harm is not enough");
        s.cast("A", "revolver", "m");
        assert!(!is_held(&s));

        let mut s = seized(&sketch(grid, &["Dm.Ax"]).with("m", "hp: 1"));
        s.pass();
        s.cast("A", "revolver", "m");
        assert!(!is_held(&s));
    });
}

#[test]
fn a_captive_who_goes_down_is_dropped() {
    on_both(|grid| {
        let mut s = seized(&sketch(grid, &["mDx.V"]).with("D", "hp: 2"));
        s.cast("x", "knife", "D");
        assert!(!is_held(&s));
    });
}

#[test]
fn a_captor_who_loses_his_hold_on_the_way_stops_there() {
    on_both(|grid| {
        let mut s = sketch(grid, &["Dm....O"]).begin();
        s.cast("O", "balefire", (3, 0));
        s.pass();
        s.cast("m", "chain", "D");
        s.next_round();
        s.pass();
        // The second burn breaks the hold, and leaves the captive on the way back.
        let path = [2, 3, 2].map(|x| Cell::new(x, 0)).to_vec();
        s.give(Command::Act { unit: s.id("m"), path, ability_use: None }).unwrap();
        assert_eq!((is_held(&s), s.at("D"), s.at("m")), (false, (2, 0), (3, 0)));
    });
}

#[test]
fn one_captive_has_one_captor() {
    on_both(|grid| assert_eq!(seized(&sketch(grid, &["mDm"])).try_cast("m2", "chain", "D"), Err(Refusal::AlreadyHeld)));
}

#[test]
fn a_captive_held_from_afar_is_let_go_and_not_dragged() {
    let web = r#"(name: "", ap: 1, target: Foe, range: 3, effects: [Hold(grip: 2, dread: 1, breaks_at: 5)])"#;
    on_both(|grid| {
        let mut s = seized(&sketch(grid, &["D:.m.."]).file("abilities/chain.ron", web));
        s.go("m", (4, 0));
        assert_eq!((is_held(&s), s.at("D")), (false, (0, 0)));
    });
}
