use super::{Narrator, Viewpoint};
use crate::grid::Grid;
use crate::rules::Event;
use crate::testing::{TestBattle, on_both, sketch, test_battle};

/// What is told of the events that `play` brings about.
fn told(mut s: TestBattle, viewpoint: Viewpoint, play: impl Fn(&mut TestBattle) -> Vec<Event>) -> Vec<String> {
    let (mut battle, mut narrator) = (s.battle().clone(), Narrator::new(viewpoint));
    let events = play(&mut s);
    let tell = |event: &Event| {
        let sentence = narrator.tell(s.game.mission(), &battle, event);
        battle.apply(event).unwrap();
        sentence.map(|phrases| phrases.into_iter().map(|(_, text)| text).collect())
    };
    events.iter().filter_map(tell).collect()
}

#[test]
fn a_shot_is_told_by_its_result() {
    let cases = [
        ("D.x", true, "Detective's Revolver hits Dummy: -3 HP."),
        ("D.x", false, "Detective's Revolver grazes Dummy: -1 HP."),
        ("D.ox", false, "Detective's Revolver misses Dummy at 55%."),
    ];
    for (row, hits, line) in cases {
        let s = TestBattle { luck: Some(hits), ..test_battle(Grid::Hex, &[row]) };
        assert_eq!(told(s, Viewpoint::Squad, |s| s.cast("D", "revolver", "x")), [line]);
    }
}

#[test]
fn the_squad_hears_a_summons_but_is_told_nothing_else_that_it_cannot_see() {
    let play = |s: &mut TestBattle| [s.pass(), s.cast("p", "summon", (3, 0)), s.go("r", (8, 0))].concat();
    on_both(|grid| {
        let scene = || test_battle(grid, &["D#p..r::."]);
        assert_eq!(told(scene(), Viewpoint::Squad, play), ["Priestess uses Summon."]);
        assert_eq!(
            told(scene(), Viewpoint::Detailed, play),
            [
                "Priestess [p] uses Summon on (3, 0).",
                "Drowned [drowned-3] appears at (3, 0).",
                "Creeper [r] leaps to (8, 0)."
            ]
        );
    });
}

#[test]
fn a_noise_out_of_earshot_is_not_told() {
    for (noise, lines) in [(2, 0), (3, 1)] {
        let roar = format!(r#"(name: "Roar", ap: 1, noise: {noise}, target: User, radius: 1, effects: [Dread(1)])"#);
        let mut s = sketch(Grid::Hex, &["D/.e"]).file("abilities/roar.ron", &roar).begin();
        s.cast("D", "close_door", (1, 0));
        s.pass();
        assert_eq!(told(s, Viewpoint::Squad, |s| s.cast("e", "roar", ())).len(), lines);
    }
}

#[test]
fn a_dilemmas_terms_name_someone_once_for_a_row_of_amounts() {
    use crate::content::Consequence::{Hp, Lore, Sanity};
    let content = test_battle(Grid::Hex, &["D.x"]).game.mission().content.clone();
    assert_eq!(
        super::town::consequences(&content, &[Hp(-2), Sanity(3), Lore, Hp(1)], "Ada"),
        "Ada: −2 HP. +3 sanity. Lore for the finale. Ada: +1 HP."
    );
}

#[test]
fn a_night_does_not_report_the_bargain_of_someone_whom_it_lost() {
    use crate::chronicle::News;
    let setup = crate::testing::test_campaign(None, 0);
    let chronicle = setup.begin();
    let [lost, home] = [0, 1].map(|place| chronicle.members[place].recruit);
    for (who, count) in [(lost, 1), (home, 2)] {
        for loss in [News::Died(lost), News::Maddened(lost)] {
            let all = [News::Bargained { who, gift: None }, loss];
            assert_eq!(super::town::headlines(&setup, &chronicle, &all).len(), count);
        }
    }
}

#[test]
fn an_answer_warns_only_when_it_gives_the_mark_that_turns() {
    use crate::chronicle::{OpenDilemma, Order};
    let mut sources = crate::testing::campaign_sources();
    let ink = r#"(name: "Ink", text: "",
        choices: [(label: "Sign", told: "", results: [Marks(1)]), (label: "No", told: "", results: [])])"#;
    sources.insert("dilemmas/ink.ron", "ink.ron", ink.to_owned());
    let content = std::sync::Arc::new(crate::content::Content::load(sources).unwrap());
    let setup = crate::chronicle::ChronicleSetup::new(content.clone(), crate::dice::Seed(0)).unwrap();
    let (mut chronicle, turns_at) = (setup.begin(), setup.rules().sleepers.as_ref().unwrap().marks.turns_at);
    let about = Some(chronicle.members[0].recruit);
    chronicle.dilemma = Some(OpenDilemma { dilemma: content.dilemmas.find("ink").unwrap(), about });
    let warns = [turns_at - 2, turns_at - 1, turns_at].map(|marks| {
        chronicle.members[0].marks = marks;
        super::town::would_go_over(&setup, &chronicle, Order::Decide(0)).contains("would go over")
    });
    assert_eq!(warns, [false, true, false]);
}
