use super::*;

fn with_the_priest() -> Town {
    let mut town = Town::campaign(Grid::Hex);
    town.member("veteran").marks = 1;
    town.come_home(MissionReport::default());
    town
}

#[test]
fn one_comes_only_when_it_fits_and_must_be_answered() {
    let mut unmarked = Town::campaign(Grid::Hex);
    unmarked.come_home(MissionReport::default());
    assert_eq!(unmarked.now.dilemma, None);

    let mut town = with_the_priest();
    assert_eq!(town.now.dilemma.unwrap().about, Some(town.who("veteran")));
    assert_eq!(town.give(Order::Embark(0)), Err(OrderRefusal::Undecided));
    assert_eq!(town.give(Order::Decide(0)), Err(OrderRefusal::NeedsFunds(Dollars(500))));
    assert_eq!(town.give(Order::Decide(3)), Err(OrderRefusal::NotOffered));
    town.now.funds = Dollars(500);
    town.give(Order::Decide(0)).unwrap();
    assert_eq!((town.now.funds, town.member("veteran").marks), (Dollars(0), 0));
}

#[test]
fn none_kills_or_completes_the_awakening() {
    let mut town = with_the_priest();
    let gathered = town.setup.finale_reinforcements(&town.now).len();
    town.give(Order::Decide(1)).unwrap();
    let [hp, most, ..] = town.vitals("veteran");
    assert_eq!((hp, town.member("veteran").wounds.0, town.member("detective").wounds.0), (1, most - 1, 0));
    assert_eq!((town.now.awakening.0, town.now.ending(), town.now.lore.len()), (19, None, 1));
    assert_eq!(town.setup.finale_reinforcements(&town.now).len(), gathered + 1);
    assert!(town.scene(0).units[0].statuses.iter().any(|it| it.name == "guarded"));
}

#[test]
fn an_answer_can_lead_to_another_and_none_comes_twice() {
    let mut town = with_the_priest();
    assert_eq!(town.setup.choose_order(&town.now), Order::Decide(2));
    town.give(Order::Decide(2)).unwrap();
    town.come_home(MissionReport::default());
    assert_eq!(town.setup.content.dilemmas.name(town.now.dilemma.unwrap().dilemma), "tithe");
    town.give(Order::Decide(0)).unwrap();
    assert!(town.now.living().all(|member| member.strain == Sanity(1)));
    town.come_home(MissionReport::default());
    assert_eq!(town.now.dilemma, None);
}
