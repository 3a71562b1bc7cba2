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

fn at_the_last_door(marks: [i32; 3]) -> Town {
    let mut town = Town::campaign(Grid::Hex);
    Arc::make_mut(&mut town.setup.rules).sleepers.as_mut().unwrap().marks.turns_at = 3;
    for (member, marks) in town.now.members.iter_mut().zip(marks) {
        member.marks = marks;
    }
    town.now.chapter = Chapter(4);
    town.setup.open_chapter(&mut town.now);
    town
}

#[test]
fn the_last_door_asks_for_the_most_marked_but_never_the_last_one_living() {
    let asked = |marks| at_the_last_door(marks).now.dilemma.and_then(|it| it.about);
    let town = at_the_last_door([0; 3]);
    assert_eq!(asked([1, 2, 0]), Some(town.who("veteran")));
    assert_eq!(asked([1, 3, 0]), Some(town.who("detective")));
    assert_eq!([asked([0, 0, 0]), asked([1, 3, 3])], [None; 2]);
}

#[test]
fn a_life_that_is_given_is_mourned_once_and_weakens_the_quarry() {
    let mut town = at_the_last_door([1, 2, 0]);
    let (helm, earlier) = (town.thing("relics/helm"), News::Died(town.who("alienist")));
    (town.member("veteran").relic, town.member("alienist").availability) = (Some(helm), Availability::In);
    town.now.news.push(earlier);
    town.give(Order::Decide(0)).unwrap();
    assert_eq!((town.member("veteran").availability, town.member("detective").strain), (Availability::Dead, Sanity(2)));
    assert_eq!((town.now.party().count(), &town.now.stash), (3, &vec![helm]));
    let scene = town.scene(0);
    let monsters = scene.units[3..].iter().filter(|unit| unit.statuses.iter().any(|it| it.name == "slowed"));
    assert_eq!(monsters.map(|unit| scene.objective.is_to_slay(&unit.id)).collect::<Vec<_>>(), [true]);
}

#[test]
fn a_monster_that_is_sent_at_the_last_door_joins_the_last_fight() {
    let mut town = at_the_last_door([1, 0, 0]);
    let before = town.now.open_cases[0].bands[0].len();
    town.give(Order::Decide(1)).unwrap();
    assert_eq!((town.now.open_cases[0].bands[0].len(), town.now.living().count()), (before + 1, 3));
}
