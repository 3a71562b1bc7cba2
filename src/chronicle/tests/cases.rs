use super::super::encounter::Recipe;
use super::*;
use crate::content::{Scene, Side, Sources};
use crate::testing::GRIDS;

fn built(town: &Town, open_case: usize) -> Scene {
    town.setup.mission_scene(&town.now, &town.now.open_cases[open_case]).unwrap()
}

fn kinds(scene: &Scene) -> Vec<&str> {
    scene.units.iter().map(|unit| unit.kind.name.as_str()).collect()
}

#[test]
fn a_seed_is_one_chronicle_and_seeds_differ() {
    assert_eq!(test_chronicle(None, 7).begin(), test_chronicle(None, 7).begin());
    assert!((0..5).any(|seed| test_chronicle(None, seed).begin().members != test_chronicle(None, 7).begin().members));
    let mut setup = test_chronicle(None, 7);
    setup.absent = vec![setup.begin().members[0].recruit];
    let chronicle = setup.begin();
    assert_eq!((chronicle.member(setup.absent[0]), chronicle.party().count()), (None, 3));
}

#[test]
fn a_band_keeps_to_its_budget_and_partners_come_together() {
    let setup = test_chronicle(None, 0);
    let (content, id) = (&*setup.content, |name| setup.content.archetypes.find(name).unwrap());
    let bands = |night, kept: &[_]| -> Vec<_> {
        let recipe = Recipe { budget: 4, night, favours: &[], kept, cult: &[], unmet: &[] };
        (0..300).map(|seed| recipe.compose(content, &mut RandomStream::new(Seed(seed), Topic::Cases))).collect()
    };
    let cost = |band: &Vec<_>| band.iter().map(|&kind| encounter::cost_of(content, kind)).sum::<i32>();
    assert!(bands(2, &[]).iter().all(|band| (3..=4).contains(&cost(band))));
    let maniacs = |night, kept: &[_]| bands(night, kept).iter().filter(|band| band.contains(&id("maniac"))).count();
    assert_eq!((maniacs(1, &[]), maniacs(2, &[id("maniac")])), (0, 0), "too early, and too many");
    assert!(maniacs(2, &[id("gunman")]) > maniacs(2, &[]) + 60);
}

#[test]
fn the_party_goes_out_as_it_is_and_the_band_stands_in_its_ranks() {
    on_both(|grid| {
        let mut town = Town::new(grid);
        let (yard, id) = (town.open_case("yard"), |name| town.setup.content.archetypes.find(name).unwrap());
        town.now.open_cases[yard].bands = vec![vec![id("cultist"), id("gunman")]];
        (town.member("detective").wounds, town.member("detective").scars) = (Hp(4), vec![town.thing("limp")]);
        let scene = built(&town, yard);
        assert_eq!((kinds(&scene), scene.grid), (vec!["detective", "veteran", "occultist", "cultist", "gunman"], grid));
        let statuses: Vec<_> = scene.units[0].statuses.iter().map(|status| status.name.as_str()).collect();
        assert_eq!((scene.units[0].hp, statuses), (Some(Hp(town.vitals("detective")[1] - 4)), vec!["limp", "dim"]));
        assert_eq!([3, 4].map(|unit| <(i16, i16)>::from(scene.units[unit].at)), [(7, 1), (9, 3)]);
    });
}

#[test]
fn a_hunt_has_the_cases_prey_as_hurt_as_the_night_says() {
    on_both(|grid| {
        let town = Town::new(grid);
        let scene = built(&town, town.open_case("lane"));
        let prey = scene.units.last().unwrap();
        let whole = town.setup.content.archetypes[prey.kind.id].hp;
        assert_eq!((prey.kind.name.as_str(), prey.hp, scene.hunt.is_some()), ("deep_one", Some(Hp(whole.0 / 2)), true));
    });
}

#[test]
fn the_finale_is_shaped_by_what_was_left_alone() {
    on_both(|grid| {
        let mut town = Town::new(grid);
        (0..2).for_each(|_| town.win());
        let sent: Vec<_> = town.setup.finale_reinforcements(&town.now).into_iter().map(|(part, _)| part).collect();
        assert_eq!(sent, [0, 1, 0]);
        let mut spared = town.now.clone();
        (spared.past, spared.awakening) = (Vec::new(), crate::content::Awakening(2));
        town.setup.open_chapter(&mut spared);
        assert_eq!(town.now.open_cases[0].bands[0].len(), spared.open_cases[0].bands[0].len() + 2);

        town.win();
        let has = |scene: &Scene, side, status: &str| {
            let mut units = scene.units.iter().filter(|unit| town.setup.content.archetypes[unit.kind.id].side == side);
            units.any(|unit| unit.statuses.iter().any(|it| it.name == status))
        };
        let (stirred, calm) = (built(&town, 0), town.setup.mission_scene(&spared, &town.now.open_cases[0]).unwrap());
        assert_eq!([&stirred, &calm].map(|it| has(it, Side::Monsters, "guarded")), [true, false]);
        assert_eq!([&stirred, &calm].map(|it| has(it, Side::Squad, "tremor")), [true, false]);
    });
}

#[test]
fn a_closed_case_is_not_offered_while_any_other_is_left() {
    let setup = ChronicleSetup::new(Arc::new(Content::load(Sources::built_in()).unwrap()), Seed(0)).unwrap();
    let mut chronicle = setup.begin();
    let scenes = setup.content.cases.iter().filter(|(_, it)| matches!(it.mission, crate::content::Venue::Scene(_)));
    let closed = |(case, _)| Record { chapter: Chapter(0), case, stake: 0, outcome: Outcome::Closed };
    (chronicle.past, chronicle.chapter) = (scenes.map(closed).collect(), Chapter(6));
    setup.open_chapter(&mut chronicle);
    assert_eq!(chronicle.open_cases.len(), 3);
    assert!(chronicle.open_cases.iter().all(|open| chronicle.past.iter().all(|record| record.case != open.case)));
}

#[test]
fn what_is_laid_on_the_harrow_is_not_laid_on_its_kegs() {
    let setup = ChronicleSetup::new(Arc::new(Content::load(Sources::built_in()).unwrap()), Seed(0)).unwrap();
    let mut chronicle = setup.begin();
    (chronicle.chapter, chronicle.awakening) = (Chapter(9), crate::content::Awakening(39));
    chronicle.sleeper = setup.content.sleepers.find("harrow");
    setup.open_chapter(&mut chronicle);
    let scene = setup.mission_scene(&chronicle, &chronicle.open_cases[0]).unwrap();
    let is_laid = |kind: &str| scene.units.iter().any(|unit| unit.kind.name == kind && !unit.statuses.is_empty());
    assert!(kinds(&scene).contains(&"lime_keg") && is_laid("harrow") && !is_laid("lime_keg"));
}

#[test]
fn every_shipped_case_is_staged_as_a_sound_scene_on_both_grids() {
    let mut setup = ChronicleSetup::new(Arc::new(Content::load(Sources::built_in()).unwrap()), Seed(0)).unwrap();
    let (content, chronicle) = (setup.content.clone(), setup.begin());
    for ((case, written), grid) in content.cases.iter().flat_map(|case| GRIDS.map(|grid| (case, grid))) {
        setup.grid = Some(grid);
        let text =
            setup.mission_scene(&chronicle, &OpenCase { case, ..chronicle.open_cases[0].clone() }).unwrap().to_ron();
        let scene = content.read_scene(&written.name, &text).unwrap_or_else(|problems| panic!("{problems}"));
        let squad = scene.units.iter().filter(|unit| content.side_of(unit) == Side::Squad).count();
        assert_eq!((scene.grid, squad, scene.units.len() > squad), (grid, setup.rules.squad, true), "{}", written.name);
    }
}
