use super::*;
use crate::content::Awakening;

#[test]
fn a_case_won_pays_and_those_left_alone_raise_the_awakening() {
    let mut town = Town::new(Grid::Hex);
    let dire = town.now.open_cases[2].clone();
    assert_eq!(town.now.open_cases.iter().map(|open_case| open_case.pay.0).collect::<Vec<_>>(), [50, 100, 150]);
    town.play(2, true, &[UNHURT; 3]);
    assert_eq!((town.now.funds, town.now.awakening, town.now.chapter), (Dollars(250), Awakening(2), Chapter(1)));
    assert_eq!(town.now.stash, [dire.relic.unwrap()]);
    assert!(town.now.open_cases.iter().all(|open_case| open_case.case != dire.case), "a case is taken once");
}

#[test]
fn wounds_and_scars_carry_on_and_bed_heals_more() {
    let mut town = Town::new(Grid::Hex);
    town.give(Order::Hire(town.who("alienist"))).unwrap();
    town.member("alienist").wounds = Hp(7);
    let [tremor, limp] = ["tremor", "limp"].map(|id| town.thing(id));
    let hurt = MemberReport::Home { wounds: Hp(7), strain: Sanity(4), is_grave: true, scars: vec![tremor] };
    town.play(0, true, &[hurt, UNHURT, UNHURT]);
    let detective = town.member("detective").clone();
    assert_eq!((detective.wounds, detective.strain, detective.scars), (Hp(5), Sanity(3), vec![tremor, limp]));
    assert_eq!(
        (detective.experience, town.member("alienist").experience, town.member("alienist").wounds),
        (2, 1, Hp(1))
    );
}

#[test]
fn a_scar_that_lowers_the_most_hp_takes_none_of_what_is_left() {
    let mut town = Town::new(Grid::Hex);
    let ([_, most, ..], scars) = (town.vitals("detective"), vec![town.thing("frail")]);
    town.play(
        0,
        true,
        &[MemberReport::Home { wounds: Hp(6), strain: Sanity(0), is_grave: false, scars }, UNHURT, UNHURT],
    );
    assert_eq!(town.vitals("detective")[..2], [most - 6 + 2, most - 3]);
}

#[test]
fn the_dead_and_the_mad_stay_so_and_a_reserve_steps_in() {
    let mut town = Town::new(Grid::Hex);
    town.give(Order::Hire(town.who("alienist"))).unwrap();
    town.member("detective").relic = Some(town.thing("relics/helm"));
    town.play(0, false, &[MemberReport::Dead, MemberReport::Mad, UNHURT]);
    let availabilities: Vec<_> = town.now.members.iter().map(|member| member.availability).collect();
    assert_eq!(availabilities, [Availability::Dead, Availability::Mad, Availability::Out, Availability::Out]);
    assert!(!town.now.owns(town.thing("relics/helm")), "the field was not held");
    assert_eq!(town.give(Order::Hire(town.who("detective"))), Err(OrderRefusal::NotOffered));
}

#[test]
fn with_nobody_left_the_money_can_go_only_on_a_recruit() {
    let mut town = Town::new(Grid::Hex);
    town.play(0, false, &[MemberReport::Dead, MemberReport::Dead, MemberReport::Mad]);
    let helm = town.thing("relics/helm");
    (town.now.funds, town.now.wares) = (Dollars(1000), vec![helm]);
    assert_eq!(town.give(Order::Buy(helm)), Err(OrderRefusal::NobodyLeft));
    town.give(Order::Hire(town.who("alienist"))).unwrap();
    town.give(Order::Buy(helm)).unwrap();
}

#[test]
fn each_way_to_lose_ends_it() {
    let ending = |play: fn(&mut Town)| {
        let mut town = Town::new(Grid::Hex);
        play(&mut town);
        town.now.ending()
    };
    assert_eq!(ending(|town| (0..2).for_each(|_| town.play(0, false, &[UNHURT; 3]))), Some(ChronicleEnding::Awakened));
    assert_eq!(
        ending(|town| town.play(0, false, &[MemberReport::Dead, MemberReport::Dead, MemberReport::Mad])),
        None,
        "one can still be hired"
    );
    let penniless = |town: &mut Town| {
        town.now.funds = Dollars(79);
        town.play(0, false, &[MemberReport::Dead, MemberReport::Dead, MemberReport::Mad]);
    };
    assert_eq!(ending(penniless), Some(ChronicleEnding::Spent));
    assert_eq!(
        ending(|town| (0..3).for_each(|chapter| town.play(0, chapter < 2, &[UNHURT; 3]))),
        Some(ChronicleEnding::Overwhelmed)
    );
}

#[test]
fn a_victory_is_scored_item_by_item_with_a_fate_for_each() {
    let mut town = Town::new(Grid::Hex);
    town.play(1, true, &[UNHURT; 3]);
    (town.now.open_cases[0].stake, town.now.open_cases[0].pay) = (0, Dollars(55));
    (0..2).for_each(|_| town.win());
    let scarred = MemberReport::Home { wounds: Hp(9), strain: Sanity(0), is_grave: true, scars: Vec::new() };
    town.play(0, true, &[scarred, MemberReport::Dead, UNHURT]);
    let score: Vec<_> = town.now.score.iter().map(|score_line| (score_line.count, score_line.points)).collect();
    assert_eq!(score, [(2, 300), (2, 400), (8, 40), (2, 300), (1, 50), (2, 80), (255, 125), (1, 1000)]);
    let fates: Vec<_> = town.now.members.iter().map(|member| member.fate(ChronicleEnding::Victory)).collect();
    assert_eq!(fates, [Some(Fate::Scarred), Some(Fate::Dead), Some(Fate::Whole), None]);
}
