use super::*;
use crate::content::Awakening;

#[test]
fn a_case_won_pays_and_those_left_alone_raise_the_awakening() {
    let mut town = Town::new(Grid::Hex);
    let dire = town.now.deals[2].clone();
    assert_eq!(town.now.deals.iter().map(|deal| deal.pay.0).collect::<Vec<_>>(), [50, 100, 150]);
    town.play(2, true, &[UNHURT; 3]);
    assert_eq!((town.now.funds, town.now.awakening, town.now.chapter), (Dollars(250), Awakening(2), Chapter(1)));
    assert_eq!(town.now.stash, [dire.relic.unwrap()]);
    assert!(town.now.deals.iter().all(|deal| deal.case != dire.case), "a case is taken once");
}

#[test]
fn wounds_and_scars_carry_on_and_bed_heals_more() {
    let mut town = Town::new(Grid::Hex);
    town.give(Order::Hire(town.who("alienist"))).unwrap();
    town.member("alienist").wounds = Hp(7);
    let [tremor, limp] = ["tremor", "limp"].map(|id| town.thing(id));
    let hurt = Fared::Home { wounds: Hp(7), strain: Sanity(4), is_grave: true, scars: vec![tremor] };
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
    town.play(0, true, &[Fared::Home { wounds: Hp(6), strain: Sanity(0), is_grave: false, scars }, UNHURT, UNHURT]);
    assert_eq!(town.vitals("detective")[..2], [most - 6 + 2, most - 3]);
}

#[test]
fn the_dead_and_the_mad_stay_so_and_a_reserve_steps_in() {
    let mut town = Town::new(Grid::Hex);
    town.give(Order::Hire(town.who("alienist"))).unwrap();
    town.member("detective").relic = Some(town.thing("relics/helm"));
    town.play(0, false, &[Fared::Dead, Fared::Mad, UNHURT]);
    let standings: Vec<_> = town.now.members.iter().map(|member| member.standing).collect();
    assert_eq!(standings, [Standing::Dead, Standing::Mad, Standing::Out, Standing::Out]);
    assert!(!town.now.owns(town.thing("relics/helm")), "the field was not held");
    assert_eq!(town.give(Order::Hire(town.who("detective"))), Err(Denial::NotOffered));
}

#[test]
fn each_way_to_lose_ends_it() {
    let close = |play: fn(&mut Town)| {
        let mut town = Town::new(Grid::Hex);
        play(&mut town);
        town.now.close()
    };
    assert_eq!(close(|town| (0..2).for_each(|_| town.play(0, false, &[UNHURT; 3]))), Some(Close::Awakened));
    assert_eq!(
        close(|town| town.play(0, false, &[Fared::Dead, Fared::Dead, Fared::Mad])),
        None,
        "one can still be hired"
    );
    let penniless = |town: &mut Town| {
        town.now.funds = Dollars(79);
        town.play(0, false, &[Fared::Dead, Fared::Dead, Fared::Mad]);
    };
    assert_eq!(close(penniless), Some(Close::Spent));
    assert_eq!(
        close(|town| (0..3).for_each(|chapter| town.play(0, chapter < 2, &[UNHURT; 3]))),
        Some(Close::Overwhelmed)
    );
}

#[test]
fn a_victory_is_scored_item_by_item_with_a_fate_for_each() {
    let mut town = Town::new(Grid::Hex);
    town.play(1, true, &[UNHURT; 3]);
    (town.now.deals[0].stake, town.now.deals[0].pay) = (0, Dollars(55));
    (0..2).for_each(|_| town.win());
    let scarred = Fared::Home { wounds: Hp(9), strain: Sanity(0), is_grave: true, scars: Vec::new() };
    town.play(0, true, &[scarred, Fared::Dead, UNHURT]);
    let score: Vec<_> = town.now.score.iter().map(|credit| (credit.count, credit.points)).collect();
    assert_eq!(score, [(2, 300), (2, 400), (8, 40), (2, 300), (1, 50), (2, 80), (255, 125), (1, 1000)]);
    let fates: Vec<_> = town.now.members.iter().map(|member| member.fate(Close::Victory)).collect();
    assert_eq!(fates, [Some(RollSource::Scarred), Some(RollSource::Dead), Some(RollSource::Whole), None]);
}
