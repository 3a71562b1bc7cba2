use super::*;
use crate::chronicle::{ChronicleSetup, Order};
use crate::content::Content;
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game};
use crate::journal::{Journal, Setup};
use crate::replay::{Verdict, audit};
use crate::rules::{Battle, Ending, Event, Track};
use crate::testing::{
    Sketch, TestBattle, chronicle_sources, hunt_sketch, on_both, reactive_skirmishes, sketch, skirmishes,
};

const SKILLS: [Skill; 2] = [Skill::Expert, Skill::Skilled];

fn by_expert(scene: Sketch) -> Game {
    Game::recorded(Setup { skills: SKILLS, ..scene.with_expert_rules().setup() })
}

/// Plays the squad's first turn and the monsters' answer.
fn after_a_round(scene: Sketch) -> (TestBattle, Vec<Event>) {
    let (mut game, mut events) = (by_expert(scene), Vec::new());
    while game.battle().turn.round == Round(1)
        && let Some(step) = game.advance()
    {
        events.extend(step.events);
    }
    (game.into(), events)
}

/// An investigator whose brain has no use for anything.
fn idler(abilities: &str) -> String {
    format!("hp: 9, sanity: 9, ap: 2, abilities: [{abilities}], brain: [()]")
}

#[test]
fn it_shoves_a_monster_into_a_pit_though_no_brain_tells_it_to() {
    on_both(|grid| {
        let (played, _) = after_a_round(sketch(grid, &["H.c:."]).hero(&idler(r#""shove""#)));
        assert_eq!(played.ending(), Some(Ending::Cleared));
    });
}

#[test]
fn it_shuts_a_door_on_what_cannot_open_one() {
    let brute = r#"hp: 30, ap: 6, movement: (doors: Never), abilities: ["knife"],
        brain: [(actions: [(ability: "knife", score: [Flat(9)])], approach: Nearest)]"#;
    on_both(|grid| {
        let (played, _) = after_a_round(sketch(grid, &["H/.s"]).hero(&idler("")).subject(brute));
        assert_eq!((played.terrain((1, 0)), played.hp("H")), ('+', 9));
    });
}

#[test]
fn it_steps_out_of_reach_when_it_cannot_strike() {
    on_both(|grid| {
        let (played, _) = after_a_round(sketch(grid, &["....H..c"]).hero(&idler("").replace("hp: 9", "hp: 3")));
        assert_eq!(played.hp("H"), 3);
    });
}

#[test]
fn it_shoots_a_monster_that_bursts_only_from_outside_the_burst() {
    let bomber = r#"hp: 1, ap: 1, triggers: [(on: Death, ability: "burst")]"#;
    let shooter = r#"hp: 9, sanity: 9, ap: 3, abilities: ["dart"],
        brain: [(actions: [(ability: "dart", score: [Flat(50), Per(MoveAp, -5)])])]"#;
    on_both(|grid| {
        let scene = sketch(grid, &["..Hs.....#x"])
            .subject(bomber)
            .hero(shooter)
            .ability("dart", "target: Foe, range: 4, effects: [Harm(1)]")
            .ability("burst", "target: User, radius: 1, affects: Everyone, effects: [Harm(6)]");
        let mut skilled = scene.begin();
        skilled.game.advance();
        assert_eq!(skilled.hp("H"), 3);
        let (played, _) = after_a_round(scene);
        assert_eq!((played.find("s").is_none(), played.hp("H")), (true, 9));
    });
}

#[test]
fn it_plays_an_investigator_who_has_no_brain() {
    on_both(|grid| {
        let mut game =
            by_expert(sketch(grid, &["H...........c"]).hero(r#"hp: 20, sanity: 9, ap: 4, abilities: ["knife"]"#));
        std::iter::from_fn(|| game.advance()).take(200).for_each(drop);
        assert_eq!(game.battle().turn.ending, Some(Ending::Cleared));
    });
}

/// Moves, wounds and re-counts the dice of every monster that the squad does not see, and the dice of those that it does.
fn change_what_is_hidden(battle: &mut Battle, seen: impl Fn(crate::grid::Cell) -> bool) -> usize {
    let free = |cell: &_| battle.board.is_walkable(*cell) && battle.unit_at(*cell).is_none() && !seen(*cell);
    let (mut places, mut changed): (Vec<_>, _) = (battle.board.cells().filter(free).collect(), 0);
    for unit in battle.units.iter_mut().filter(|unit| !unit.is_investigator()) {
        unit.rolls.0[1] += 3;
        if unit.track != Track::Seen
            && let Some(place) = places.pop()
        {
            (unit.at, unit.body.hp.0, changed) = (place, 1, changed + 1);
        }
    }
    changed
}

#[test]
fn neither_the_real_dice_nor_anything_unseen_changes_its_next_order() {
    let (mut orders, mut hidden) = (0, 0);
    for skirmish in skirmishes(12).chain(reactive_skirmishes(4)) {
        let mut game = by_expert(skirmish.sketch);
        for _ in 0..24 {
            let mut twin = game.is_experts_turn().then(|| {
                let (view, mut battle) = (game.view(Side::Squad), game.battle().clone());
                hidden +=
                    change_what_is_hidden(&mut battle, |cell| view.foes(Side::Monsters).any(|it| view.sees(it, cell)));
                Game::starting_at(Setup { seed: Seed(999), ..game.setup().clone() }, battle)
            });
            let Some(step) = game.advance() else { break };
            if let Some(twin) = &mut twin {
                // The twin's expert is new, so this also shows that nothing kept from earlier decisions counts.
                assert_eq!(Expert::default().decide(&twin.view(Side::Squad)).options, [step.command]);
                orders += 1;
            }
        }
    }
    assert!(orders > 80 && hidden > 30, "{orders} orders, {hidden} hidden monsters");
}

#[test]
fn its_recordings_verify_by_their_orders_whatever_becomes_of_the_search() {
    on_both(|grid| {
        let battle = sketch(grid, &["D..o...c", "V......g", "...:...r"]);
        let hunt = hunt_sketch(grid, &["DV====!==========.x", "..................c"], "Heal(2)");
        for scene in [battle, hunt] {
            let mut game = by_expert(scene);
            std::iter::from_fn(|| game.advance()).take(500).for_each(drop);
            let text = game.take_lines();
            assert!(game.battle().turn.ending.is_some() && text.contains("quarry: 380"));
            let changed = text.replace("nodes: 120", "nodes: 0").replace("quarry: 380", "quarry: -380");
            assert_eq!(audit(&Journal::parse(&changed).unwrap()), (Verdict::Matches, true));
        }
    });
}

#[test]
fn counsel_is_an_order_that_a_person_can_give() {
    on_both(|grid| {
        let scene = sketch(grid, &["H:.c"]).hero(&idler("")).with_expert_rules().begin();
        let view = scene.view("H");
        assert!(matches!(Expert::default().decide(&view).options[..], [Command::Finish { .. }]));
        assert_eq!(Expert::default().counsel(&view), Command::EndTurn);
    });
}

fn chronicle(seed: u64) -> ChronicleSetup {
    let mut sources = chronicle_sources();
    sources.insert("expert.ron", "", include_str!("../../tests/data/expert.ron").replace("nodes: 120", "nodes: 0"));
    let mut setup = ChronicleSetup::new(Content::load(sources).unwrap().into(), Seed(seed)).unwrap();
    setup.skills = SKILLS;
    setup
}

#[test]
fn in_town_it_passes_over_a_case_that_would_kill_the_squad_whatever_the_real_seed() {
    let setup = chronicle(1);
    let mut town = setup.begin();
    let horde = vec![setup.content().archetypes.find("deep_one").unwrap(); 12];
    let (mut deadly, mut easy) = (town.open_cases[0].clone(), town.open_cases[0].clone());
    (deadly.bands, deadly.pay.0, easy.bands) = (vec![horde], easy.pay.0 + 100, vec![Vec::new()]);
    (town.open_cases, town.funds.0) = (vec![deadly, easy], 0);
    assert_eq!(setup.choose_order(&town), Order::Embark(0));
    assert_eq!([setup, chronicle(2)].map(|setup| choose_town_order(&setup, &town)), [Order::Embark(1); 2]);
}

#[test]
fn its_chronicles_end_and_verify() {
    let text = ChronicleSession::play_alone(chronicle(3), 20_000).unwrap();
    let journal = Journal::parse(&text).unwrap();
    assert!(matches!(&journal, Journal::Chronicle(it) if it.latest().ending().is_some()));
    assert_eq!(audit(&journal), (Verdict::Matches, true));
}

#[test]
fn it_drafts_the_upgrade_that_wins_the_mission_though_the_steward_prices_another_higher() {
    let mut sources = crate::testing::chronicle_sources();
    let rules = include_str!("../../tests/data/expert.ron")
        .replace("town: (", "town: (trials: 2, doubt: 20, trust_percent: 100, ");
    sources.insert("expert.ron", "", rules);
    sources.insert(
        "upgrades/hardy.ron",
        "",
        r#"(name: "", armour: 99, resolve: 99, harm: 9, offer: (level: 1, worth: 40))"#.to_owned(),
    );
    sources.insert("upgrades/keen.ron", "", r#"(name: "", ap: -4, offer: (level: 1, worth: 55))"#.to_owned());
    let mut setup = crate::chronicle::ChronicleSetup::new(
        crate::content::Content::load(sources).unwrap().into(),
        crate::dice::Seed(1),
    )
    .unwrap();
    setup.skills[0] = crate::ai::Skill::Expert;
    let (content, mut town) = (setup.content(), setup.begin());
    let [strong, dear] = ["upgrades/hardy", "upgrades/keen"].map(|id| content.statuses.find(id).unwrap());
    town.members[0].choice = vec![strong, dear];
    for open_case in &mut town.open_cases {
        open_case.bands = vec![vec![content.archetypes.find("gunman").unwrap(); 5]];
    }
    let who = town.members[0].recruit;
    assert_eq!(setup.choose_order(&town), Order::Upgrade { who, upgrade: dear });
    assert_eq!(choose_town_order(&setup, &town), Order::Upgrade { who, upgrade: strong });
}
