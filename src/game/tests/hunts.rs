use std::sync::Arc;

use super::*;
use crate::ai::{Planner, Player};
use crate::content::{Content, Difficulty, Sources};
use crate::dice::Seed;
use crate::expert::Expert;
use crate::narration::HuntAccount;
use crate::replay::Verdict;
use crate::rules::Goal;
use crate::testing::{chase_sketch, fork_sketch, hunt_sketch};

fn hunt_setup(grid: Grid, map: &str) -> HuntSetup {
    let content = Arc::new(Content::load(Sources::built_in()).unwrap());
    HuntSetup { content, map: Some(map.to_owned()), grid: Some(grid), difficulty: Difficulty::Normal }
}

#[test]
fn a_hunt_on_every_shipped_map_ends_and_verifies_and_resumes_as_if_it_had_never_stopped() {
    let content = Content::load(Sources::built_in()).unwrap();
    let grounds =
        content.scenes.iter().filter(|(_, scene)| scene.has_hunt_marks()).map(|(id, _)| content.scenes.name(id));
    for (map, seed) in content.generators.names().chain(grounds).zip(0..) {
        on_both(|grid| {
            let mut game = Game::recorded(hunt_setup(grid, map).setup(Seed(seed)).unwrap());
            let mut text = game.take_lines();
            for step in 0.. {
                let twin = (step % 60 == 7).then(|| resumed(&text).advance());
                let played = game.advance();
                assert!(twin.is_none_or(|twin| twin == played), "{map}, step {step}");
                let mut cells: Vec<_> = game.battle().units.iter().map(|unit| unit.at).collect();
                cells.sort_unstable();
                assert!(cells.is_sorted_by(|a, b| a < b), "{map}, step {step}: two units share a cell");
                text += &game.take_lines();
                if played.is_none() {
                    break;
                }
            }
            assert_eq!(verdict(&text), Verdict::Matches, "{map}");
            let again = HuntSetup::like(resumed(&text).mission()).unwrap().setup(Seed(seed)).unwrap();
            assert_eq!(Game::new(again).hash(), Game::new(game.setup().clone()).hash(), "{map}");
        });
    }
}

#[test]
fn the_squad_follows_only_what_it_has_seen() {
    on_both(|grid| {
        let first_leg = |far_side: [&str; 3]| {
            let rows = [
                format!("......#{}", far_side[0]),
                format!("D=====+{}", far_side[1]),
                format!("......#{}", far_side[2]),
            ];
            let mut scenario = hunt_sketch(grid, &rows, "Clue").begin();
            scenario.travel((5, 1));
            let view = scenario.view("D");
            (view.leg(Goal::Trail), Planner::default().decide(&view))
        };
        assert_eq!(first_leg(["=====x", "......", "!....."]), first_leg(["......", "......", "=====x"]));
    });
}

#[test]
fn the_computer_turns_aside_only_for_what_is_worth_the_dread() {
    on_both(|grid| {
        let choice = |outcomes, hp| {
            let scenario = hunt_sketch(grid, &["!...D====#x"], outcomes).with("D", hp).begin();
            Planner::default().decide(&scenario.view("D")).options.remove(0)
        };
        let (aside, onwards) = (Command::Travel(Goal::Cell((0, 0).into())), Command::Travel(Goal::Trail));
        assert_eq!([choice("Heal(8)", "hp: 1"), choice("Clue", "hp: 9")], [aside.clone(), aside]);
        assert_eq!([choice("Heal(8)", "hp: 9"), choice("Clue, Alarm(100)", "hp: 9")], [onwards.clone(), onwards]);
    });
}

#[test]
fn travel_and_choices_cannot_be_undone() {
    on_both(|grid| {
        let mut scenario = hunt_sketch(grid, &["!D===#x"], "Clue").begin();
        scenario.visit();
        assert!(!scenario.game.can_undo());
        scenario.travel((3, 0));
        assert!(!scenario.game.can_undo());
    });
}

#[test]
fn every_shipped_point_of_interest_offers_something_to_a_squad_that_lacks_nothing() {
    let view = Game::new(hunt_setup(Grid::Hex, "caves").setup(Seed(0)).unwrap()).view(crate::content::Side::Squad);
    let sites = &view.content().sites;
    assert!(sites.iter().len() >= 15);
    for (id, site) in sites.iter() {
        assert!(view.offers(id).iter().all(|&choice| !view.is_wasted(&site.choices[choice])), "{}", site.name);
    }
}

#[test]
fn the_account_of_a_hunt_gives_each_episode_what_it_cost() {
    on_both(|grid| {
        let mut game = Game::new(fork_sketch(grid, ".............", "......!....", "Harm(2), Alarm(9)").setup());
        let (mut account, mut battle) = (HuntAccount::default(), game.battle().clone());
        let to_site = Command::Travel(Goal::Cell((10, 4).into()));
        let trail = Command::Travel(Goal::Trail);
        for command in [
            trail.clone(),
            trail.clone(),
            Command::Travel(Goal::Branch(1)),
            to_site,
            Command::Visit { site: 0, choice: 0 },
            trail,
        ] {
            if command == Command::Travel(Goal::Trail) && game.view(crate::content::Side::Squad).open_fork().is_some() {
                continue;
            }
            for event in game.order(command).unwrap().events {
                account.note(game.mission(), &battle, &event);
                battle.apply(&event);
            }
        }
        let told: Vec<_> =
            account.episodes.iter().map(|episode| format!("{}: {}", episode.text, episode.cost())).collect();
        assert_eq!(told, ["Took the shorter way: +11 dread", "Spot: Try: +9 dread, −2 HP"]);
    });
}

#[test]
fn the_expert_weighs_the_signs_at_a_fork_and_what_a_choice_would_do() {
    let weights = "travel: (samples: 2, dread: [(0, 20)], clue: 150, boon: 0, spoils: 0, charge: 0, prey_hp: 0, site: 100, pack: 100, cut_off: 0), town:";
    let rules = include_str!("../../../tests/data/expert.ron").replace("town:", weights);
    on_both(|grid| {
        let way = |top, bottom| {
            let mut scenario = fork_sketch(grid, top, bottom, "Clue").file("expert.ron", &rules).begin();
            scenario.follow();
            Expert::default().decide(&scenario.view("D")).options.remove(0)
        };
        let (bare_top, bare_bottom) = (".............", "...........");
        let ways = [way(bare_top, bare_bottom), way("......!......", bare_bottom), way(bare_top, "....c......")];
        assert_eq!(ways, [1, 0, 0].map(|way| Command::Travel(Goal::Branch(way))));

        let choice = |hp| {
            let scenario = chase_sketch(grid, &["!D====#x"], "Heal(8), Alarm(20)")
                .file("expert.ron", &rules)
                .with("D", hp)
                .begin();
            Expert::default().decide(&scenario.view("D")).options.remove(0)
        };
        assert_eq!(
            [choice("hp: 1"), choice("hp: 9")],
            [Command::Visit { site: 0, choice: 0 }, Command::Travel(Goal::Trail)]
        );
    });
}

#[test]
fn the_computer_takes_the_passage_that_rests_it_only_when_it_is_hurt() {
    let weights = "travel: (samples: 1, dread: [(0, 20)], clue: 0, boon: 0, spoils: 0, charge: 0, prey_hp: 0, site: 0, pack: 0, cut_off: 0), town:";
    let rules = include_str!("../../../tests/data/expert.ron").replace("town:", weights);
    let (rest, bare) = ("Heal(8), Alarm(20)", "");
    on_both(|grid| {
        for (hp, wanted) in [("hp: 1", rest), ("hp: 9", bare)] {
            let sketch = fork_sketch(grid, ".............", "...........", "Clue").passages(&[rest, bare]);
            let mut scenario = sketch.file("expert.ron", &rules).with("D", hp).begin();
            scenario.follow();
            let view = scenario.view("D");
            let mut branches = view.open_fork().unwrap().branches.iter();
            let way = branches.position(|signs| view.passage_along(signs).unwrap().name == wanted).unwrap();
            let skilled = Planner::default().decide(&view).options.remove(0);
            for order in [Expert::default().decide(&view).options.remove(0), skilled] {
                assert_eq!(order, Command::Travel(Goal::Branch(way)), "{hp}");
            }
        }
    });
}
