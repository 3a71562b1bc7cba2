use super::*;
use crate::content::{Awakening, Placement};

fn has(unit: &Placement, status: &str) -> bool {
    unit.statuses.iter().any(|it| it.name == status)
}

#[test]
fn each_sleeper_is_drawn_with_its_own_finale_gifts_and_monsters() {
    let mut met = Vec::new();
    for seed in 0..12 {
        let setup = test_campaign(None, seed);
        let (content, mut chronicle) = (setup.content(), setup.begin());
        let id = content.sleepers.name(chronicle.sleeper.unwrap());
        let (last, rival, gifts) = if id == "tide" { ("altar", "maniac", 2) } else { ("spire", "gunman", 1) };
        assert_eq!([0, 1].map(|part| content.cases.name(setup.finale_stage(&chronicle, part))), ["gate", last]);
        assert_eq!(setup.bargain(&chronicle).unwrap().gifts.len(), gifts);
        chronicle.chapter = Chapter(2);
        setup.open_chapter(&mut chronicle);
        for open_case in &chronicle.open_cases {
            assert!(!["altar", "spire"].contains(&content.cases.name(open_case.case)));
            assert!(open_case.bands.concat().iter().all(|&kind| content.archetypes.name(kind) != rival));
        }
        met.push(id.to_owned());
    }
    assert!(met.contains(&"tide".to_owned()) && met.contains(&"wind".to_owned()));
}

#[test]
fn a_bargain_is_kept_and_paid_for_in_the_town_and_the_finale() {
    on_both(|grid| {
        let (mut town, mut refused) = (Town::campaign(grid), Town::campaign(grid));
        let shell = town.thing("bargains/shell");
        town.come_home(MissionReport { bargain: Some((1, Some(shell))), ..MissionReport::default() });
        refused.come_home(MissionReport { bargain: Some((1, None)), ..MissionReport::default() });
        assert_eq!((town.member("veteran").marks, refused.member("veteran").marks), (2, 0));
        assert_eq!(town.now.awakening, refused.now.awakening + Awakening(4));
        assert_eq!(town.setup.price(&town.now, Order::Hire(town.who("alienist"))), Some(Dollars(96)));
        let scene = town.scene(0);
        assert!(has(&scene.units[1], "bargains/shell") && has(&scene.units[1], "dim"));
        assert!(scene.bargain.unwrap().gifts.iter().all(|gift| gift.id != shell));

        town.come_home(MissionReport { party: vec![UNHURT, UNHURT, MemberReport::Mad], ..MissionReport::default() });
        town.come_home(MissionReport::default());
        assert!(town.member("veteran").serves() && town.scene(0).units.iter().all(|unit| !unit.turned));
        town.come_home(MissionReport::default());
        assert_eq!(town.member("veteran").availability, Availability::Turned);
        let last = town.scene(0);
        let turned: Vec<_> = last.units.iter().filter(|unit| unit.turned).collect();
        assert_eq!(turned.iter().map(|it| &*it.kind.name).collect::<Vec<_>>(), ["veteran", "occultist"]);
        assert!(has(turned[0], "bargains/shell") && last.bargain.is_none());
    });
}

#[test]
fn somebody_always_stays_to_face_the_marked() {
    let mut town = Town::campaign(Grid::Hex);
    for (id, marks) in [("detective", 3), ("veteran", 2), ("occultist", 4)] {
        town.member(id).marks = marks;
    }
    town.setup.collect_marks(&mut town.now);
    assert_eq!(town.now.party().map(|it| it.recruit).collect::<Vec<_>>(), [town.who("veteran")]);
}

#[test]
fn signs_bite_at_once_and_lore_only_in_the_finale() {
    let mut town = Town::campaign(Grid::Square);
    let yard = town.open_case("yard");
    (town.now.lore, town.now.awakening) = (vec![0], Awakening(9));
    assert!(!has(&town.scene(yard).units[0], "tremor"));
    assert_eq!(town.scene(yard).deadline().unwrap().round.0, 12);
    town.come_home(MissionReport::default());
    assert!(town.now.news.contains(&News::Sign(0)) && has(&town.scene(0).units[0], "tremor"));
    town.now.chapter = Chapter(4);
    town.setup.open_chapter(&mut town.now);
    let last = town.scene(0);
    assert!(has(last.units.last().unwrap(), "heedless"));
    assert_eq!(last.deadline().unwrap().round.0, 15);
}

#[test]
fn a_neglected_case_comes_back_worse_and_closing_it_calls_its_monster_back() {
    let mut town = Town::campaign(Grid::Hex);
    town.come_home(MissionReport::default());
    assert_eq!(town.setup.finale_reinforcements(&town.now).len(), 2);
    let is_scene = |it: &OpenCase| town.setup.content.cases.name(it.case) != "lane";
    let place = town.now.open_cases.iter().position(|it| it.is_relapse && is_scene(it)).unwrap();
    let relapse = town.now.open_cases[place].clone();
    assert_eq!(
        (town.setup.price_of_leaving(&relapse), relapse.pay.0),
        (Awakening(3), 100 * (relapse.stake as i32 + 1))
    );
    assert!(town.scene(place).units[3..].iter().all(|unit| has(unit, "slowed")) && town.scene(place).units.len() > 3);
    town.now.open_cases = vec![relapse];
    town.come_home(MissionReport::default());
    assert_eq!(town.setup.finale_reinforcements(&town.now).len(), 1);
}

#[test]
fn each_tier_adds_its_rule_to_those_below() {
    let at = |tier| {
        let setup = test_campaign(None, 1).at_tier(tier).unwrap();
        let start = setup.begin();
        (setup.price_percent(&start), setup.extra_rounds(&start, &start.open_cases[0]), start.awakening.0)
    };
    assert_eq!([at(0), at(1), at(2)], [(100, 0, 0), (150, 0, 0), (195, -2, 1)]);
    assert!(test_campaign(None, 1).at_tier(3).unwrap_err().to_string().contains("from 0 to 2"));
}

#[test]
fn the_left_behind_are_given_back_with_a_mark_unless_they_are_marked_or_it_is_the_finale() {
    let left = || vec![MemberReport::LeftBehind, MemberReport::LeftBehind, UNHURT];
    let sparing = || {
        let mut town = Town::campaign(Grid::Hex);
        Arc::make_mut(&mut town.setup.rules).sleepers.as_mut().unwrap().marks.spares_below = 1;
        town
    };
    let mut town = sparing();
    (town.member("veteran").marks, town.member("detective").wounds) = (1, Hp(5));
    town.play(0, false, &left());
    assert_eq!(town.member("veteran").availability, Availability::Dead);
    let detective = town.member("detective").clone();
    assert_eq!((detective.availability, detective.marks, detective.wounds), (Availability::Out, 1, Hp(0)));
    assert!(town.now.memories.iter().any(|it| it.news == News::GivenBack(detective.recruit)));

    let mut finale = sparing();
    finale.now.chapter = Chapter(3);
    finale.setup.open_chapter(&mut finale.now);
    for mut town in [finale, Town::campaign(Grid::Hex)] {
        town.come_home(MissionReport { party: left(), ..MissionReport::default() });
        assert_eq!(town.now.living().count(), 1);
    }
}

#[test]
fn champions_are_counted_from_the_stake_and_the_difficulty_and_are_the_dearest_monsters() {
    on_both(|grid| {
        let mut town = Town::campaign(grid);
        let statuses = ["warded", "heedless"].map(|id| town.setup.content.statuses.reference(town.thing(id)));
        let rules = Arc::make_mut(&mut town.setup.rules);
        (rules.champions, rules.stakes[2].champions, rules.hard.champions) = (statuses.into(), 1, 5);
        for (difficulty, counts) in [(Difficulty::Normal, [0, 0, 1]), (Difficulty::Hard, [2, 2, 2])] {
            town.setup.difficulty = difficulty;
            town.setup.open_chapter(&mut town.now);
            for (place, open_case) in town.now.open_cases.iter().enumerate() {
                let (champions, band) = (town.setup.champions(open_case), open_case.bands.concat());
                assert_eq!(champions.len(), counts[place].min(band.len()));
                let cost = |kind| encounter::cost_of(&town.setup.content, kind);
                assert!(champions.first().is_none_or(|first| band.iter().all(|&it| cost(it) <= cost(first.kind))));
                let units = town.scene(place).units;
                for champion in champions {
                    let bearers = units.iter().filter(|unit| unit.statuses.iter().any(|it| it.id == champion.status));
                    assert_eq!(bearers.map(|unit| unit.kind.id).collect::<Vec<_>>(), [champion.kind]);
                }
            }
        }
    });
}
