use super::*;

#[test]
fn everyone_has_a_name_of_their_own_and_can_be_given_another() {
    let setup = test_campaign(None, 5);
    let start = setup.begin();
    let mut names: Vec<_> = start.members.iter().map(|it| setup.label(it)).collect();
    names.sort();
    assert_eq!(names, ["Ames", "Baird", "Coffin", "Doane"]);
    let (who, name) = (start.members[0].recruit, Name::new("  Zoë\tof\u{202e} the very long name ").unwrap());
    let after = setup.apply_order(&start, Order::Rename { who, name }).unwrap();
    assert_eq!(setup.called(&after, who), "Zoë of\u{fffd} the very long");
    assert_eq!(Name::new(" \n"), None);
}

#[test]
fn saves_make_a_bond_that_holds_while_both_go_out_and_a_death_is_felt() {
    let mut town = Town::campaign(Grid::Hex);
    let is_bonded = |town: &Town| town.setup.statuses(&town.now, &town.now.members[0]).contains(&town.thing("warded"));
    town.come_home(MissionReport { saves: vec![(0, 1), (2, 0)], ..MissionReport::default() });
    assert!(!is_bonded(&town));
    town.come_home(MissionReport { saves: vec![(1, 0)], ..MissionReport::default() });
    assert!(is_bonded(&town));
    town.give(Order::Post { who: town.who("veteran"), out: false }).unwrap();
    assert!(!is_bonded(&town));
    town.give(Order::Post { who: town.who("veteran"), out: true }).unwrap();

    town.come_home(MissionReport { party: vec![UNHURT, MemberReport::Dead, UNHURT], ..MissionReport::default() });
    assert!(town.now.news.contains(&News::Mourned { who: town.who("veteran"), by: town.who("detective") }));
    assert_eq!(town.member("detective").scars.clone(), [town.thing("frail")]);
    assert_eq!((town.member("occultist").strain, town.member("occultist").scars.len()), (Sanity(2), 0));
    assert_eq!(town.now.passing, [town.thing("slowed")]);
    town.come_home(MissionReport::default());
    assert!(town.now.passing.is_empty());
}

#[test]
fn a_draft_holds_all_that_the_levels_have_opened_and_nothing_twice() {
    let mut town = Town::campaign(Grid::Hex);
    let (who, hardy, late) = (town.who("veteran"), town.thing("upgrades/hardy"), town.thing("upgrades/late"));
    town.member("veteran").experience = 2;
    town.come_home(MissionReport::default());
    assert!(town.member("veteran").choice.len() == 2 && !town.member("veteran").choice.contains(&late));
    town.give(Order::Upgrade { who, upgrade: hardy }).unwrap();
    let second = town.member("veteran").choice.clone();
    assert!(second.len() == 2 && second.contains(&late) && !second.contains(&hardy));
}

#[test]
fn one_payment_rests_everyone() {
    let mut town = Town::campaign(Grid::Hex);
    assert_eq!(town.give(Order::Rest), Err(OrderRefusal::Needless));
    (town.member("veteran").wounds, town.member("occultist").strain) = (Hp(5), Sanity(3));
    assert_eq!(town.give(Order::Heal(town.who("veteran"))), Err(OrderRefusal::NotOffered));
    town.give(Order::Rest).unwrap();
    assert_eq!((town.member("veteran").wounds, town.member("occultist").strain), (Hp(0), Sanity(0)));
    assert_eq!(town.now.funds, Dollars(40));
}

#[test]
fn a_lone_survivor_speaks_once_of_several_dead() {
    let mut town = Town::campaign(Grid::Hex);
    let party = vec![UNHURT, MemberReport::Dead, MemberReport::Mad];
    town.come_home(MissionReport { party, ..MissionReport::default() });
    assert_eq!(town.now.news.iter().filter(|news| matches!(news, News::Mourned { .. })).count(), 1);
}
