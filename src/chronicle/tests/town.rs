use super::*;

#[test]
fn the_doctor_heals_as_much_as_the_funds_pay_for() {
    let mut town = Town::new(Grid::Hex);
    let (who, [_, most, ..]) = (town.who("detective"), town.vitals("detective"));
    assert_eq!(town.give(Order::Heal(who)), Err(OrderRefusal::Needless));
    (town.member("detective").wounds, town.now.funds) = (Hp(5), Dollars(35));
    town.give(Order::Heal(who)).unwrap();
    assert_eq!((town.vitals("detective")[0], town.now.funds), (most - 2, Dollars(5)));
    assert_eq!(town.give(Order::Heal(who)), Err(OrderRefusal::NeedsFunds(Dollars(10))));
}

#[test]
fn a_scar_is_cured_and_a_mind_calmed_for_their_prices() {
    let mut town = Town::new(Grid::Hex);
    let (who, scar, whole) = (town.who("veteran"), town.thing("limp"), town.vitals("veteran"));
    (town.member("veteran").scars, town.member("veteran").strain) = (vec![scar], Sanity(3));
    town.give(Order::Treat { who, scar }).unwrap();
    town.give(Order::Calm(who)).unwrap();
    assert_eq!((town.vitals("veteran"), town.now.funds), (whole, Dollars(20)));
    assert_eq!(town.give(Order::Treat { who, scar }), Err(OrderRefusal::Needless));
}

#[test]
fn a_relic_changes_hands_and_heals_nobody() {
    let mut town = Town::new(Grid::Hex);
    let (helm, [_, hp, _, sanity]) = (town.thing("relics/helm"), town.vitals("detective"));
    let [detective, veteran] = ["detective", "veteran"].map(|id| Order::Equip { who: town.who(id), relic: Some(helm) });
    (town.now.wares, town.member("detective").wounds) = (vec![helm], Hp(3));
    assert_eq!(town.give(detective), Err(OrderRefusal::NotOffered));
    town.give(Order::Buy(helm)).unwrap();
    town.give(detective).unwrap();
    assert_eq!(town.vitals("detective"), [hp + 1, hp + 4, sanity - 2, sanity - 2]);
    town.give(veteran).unwrap();
    assert_eq!(town.vitals("detective"), [hp - 3, hp, sanity, sanity]);
    assert_eq!(
        (town.member("veteran").relic, town.now.stash.len(), town.give(Order::Buy(helm))),
        (Some(helm), 0, Err(OrderRefusal::NotOffered))
    );
}

#[test]
fn a_spell_is_learnt_once_and_only_by_those_it_is_for() {
    let mut town = Town::new(Grid::Hex);
    let spell = town.thing("spells/knife");
    let [occultist, detective] = ["occultist", "detective"].map(|id| Order::Learn { who: town.who(id), spell });
    town.now.wares = vec![spell];
    assert_eq!(town.give(occultist), Err(OrderRefusal::NotTheirs));
    assert_eq!(town.give(Order::Buy(spell)), Err(OrderRefusal::NotOffered));
    town.give(detective).unwrap();
    let kind = town.setup.outfitted(&town.now, &town.now.members[0]).into_owned();
    assert!(kind.abilities.iter().any(|ability| ability.name == "knife"));
    town.now.wares = vec![spell];
    assert_eq!(town.give(detective), Err(OrderRefusal::Known));
}

#[test]
fn a_level_is_one_of_two_upgrades() {
    let mut town = Town::new(Grid::Hex);
    let (who, [_, hp, ..]) = (town.who("detective"), town.vitals("detective"));
    let [hardy, keen] = ["upgrades/hardy", "upgrades/keen"].map(|id| Order::Upgrade { who, upgrade: town.thing(id) });
    assert_eq!(town.give(hardy), Err(OrderRefusal::NotOffered));
    town.win();
    town.give(hardy).unwrap();
    assert_eq!((town.vitals("detective")[1], town.give(keen)), (hp + 2, Err(OrderRefusal::NotOffered)));
}

#[test]
fn a_recruit_waits_in_bed_until_there_is_room() {
    let mut town = Town::new(Grid::Hex);
    let [alienist, veteran] = ["alienist", "veteran"].map(|id| town.who(id));
    assert_eq!(town.give(Order::Heal(alienist)), Err(OrderRefusal::Absent));
    town.give(Order::Hire(alienist)).unwrap();
    assert_eq!(town.give(Order::Post { who: alienist, out: true }), Err(OrderRefusal::PartyFull(3)));
    town.give(Order::Post { who: veteran, out: false }).unwrap();
    town.give(Order::Post { who: alienist, out: true }).unwrap();
    let party: Vec<_> = town.now.party().map(|member| town.setup.name(member.recruit)).collect();
    assert_eq!((party, town.now.funds), (vec!["Detective", "Occultist", "Alienist"], Dollars(20)));
}

#[test]
fn nothing_is_sold_between_the_finales_stages_or_ordered_in_the_field() {
    let mut town = Town::new(Grid::Hex);
    let heal = Order::Heal(town.who("detective"));
    (0..2).for_each(|_| town.win());
    town.member("detective").wounds = Hp(1);
    town.give(heal).unwrap();
    town.win();
    town.member("detective").wounds = Hp(1);
    assert_eq!(town.give(heal), Err(OrderRefusal::Shut));
    town.give(Order::Embark(0)).unwrap();
    assert_eq!(town.give(Order::Embark(0)), Err(OrderRefusal::NotNow));
}

#[test]
fn the_computer_fills_its_party_and_tends_it_before_it_sets_out() {
    let mut town = Town::new(Grid::Hex);
    (town.member("occultist").availability, town.member("veteran").wounds) = (Availability::Dead, Hp(8));
    town.now.funds = Dollars(160);
    while town.now.phase == Phase::Town {
        town.give(town.setup.choose_order(&town.now)).unwrap();
    }
    assert_eq!((town.now.party().count(), town.member("veteran").wounds), (3, Hp(0)));
}
