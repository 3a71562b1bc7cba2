//! The planner chooses just as the plain one does, in every position of random battles.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;

use crate::game::Game;

use crate::testing::{Skirmish, modded_skirmishes, reactive_skirmishes, skirmishes};

const STEPS: usize = 40;

/// Gives how many of the decisions were more than to end a turn.
fn compare(battles: impl Iterator<Item = Skirmish>, skill: Skill) -> usize {
    let mut decisions = 0;
    for mut skirmish in battles {
        let mut game = Game::new(skirmish.sketch.setup());
        let mut planner = Planner::new(skill);
        for step in 0..STEPS {
            let view = game.view(game.battle().turn.side);
            if let Some(plain) = plain::decide(&view, skill) {
                assert_eq!(planner.decide(&view), plain, "at step {step}");
                decisions += usize::from(!matches!(plain.options[0], Command::Finish { .. } | Command::EndTurn));
            }
            // A careless player brings about positions that the computer would avoid.
            let random_command = skirmish.rng.random_ratio(1, 3).then(|| skirmish.random_command(&game));
            if random_command.is_none_or(|random_command| game.order(random_command).is_err())
                && game.advance().is_none()
            {
                break;
            }
        }
    }
    decisions
}

#[test]
fn with_the_usual_brains() {
    assert!(compare(skirmishes(24), Skill::Skilled) > 300);
    assert!(compare(skirmishes(6), Skill::Naive) > 60);
}

#[test]
fn with_the_shipped_brains() {
    let shipped = skirmishes(10).map(|skirmish| Skirmish { sketch: skirmish.sketch.shipped(), ..skirmish });
    assert!(compare(shipped, Skill::Skilled) > 100);
}

#[test]
fn with_abilities_made_at_random() {
    assert!(compare(modded_skirmishes(16), Skill::Skilled) > 200);
}

#[test]
fn with_triggers_shapes_and_delays_made_at_random() {
    assert!(compare(reactive_skirmishes(40), Skill::Skilled) > 400);
}

#[test]
fn with_bodies_and_brains_made_at_random() {
    assert!(compare(skirmishes(40).map(with_strangers), Skill::Skilled) > 400);
}

const CELL_FACTS: &str = "MoveAp;Progress;InCover;InWater;InDoorway;NearestFoeDistance;Distance(Allies);Count(Foes, 2);\
    InSight(Allies, 4);Watchers;Flankers;Danger;MindDanger;Openness(3);HazardHere;HazardOnPath;OverwatchOnPath;Hp;\
    Most(TargetDanger);Least(TargetDistance);Most(CountNearTarget(Foes, 2))";
const FORECAST_FACTS: &str =
    "FoesAffected;AlliesAffected;HitChance;Damage;FriendlyDamage;Kills;Healing;SanityDrained;ApLeft";
const TARGET_FACTS: &str = "TargetHp;TargetDanger;TargetDistance;TargetIs(Allies);CountNearTarget(Foes, 1)";
const APPROACHES: &str =
    "Stay;Nearest;Lowest(TargetHp);Highest(TargetDanger);Toward(Allies);Away(Foes);Keep(Foes, 3);Crowd(2)";
/// The last can go farther than a mask reaches.
const BODIES: &str = "ap: 3;ap: 5, movement: (swims: true, doors: Never);ap: 4, movement: (crushes: true, doors: Smashes);\
    ap: 3, movement: (leap: (ap: 1, range: 2), doors: Unlocks);ap: 6, movement: (leap: (ap: 2, range: 4));\
    ap: 4, movement: (leap: (ap: 1, range: 8))";
/// Each with whether it has a target.
const ABILITIES: [(&str, bool); 10] = [
    ("knife", true),
    ("rifle", true),
    ("shove", true),
    ("balefire", true),
    ("summon", true),
    ("mend", true),
    ("chain", true),
    ("roar", false),
    ("guard", false),
    ("open_door", true),
];

/// Gives two kinds of monster new bodies and brains, drawn from most of the language.
fn with_strangers(Skirmish { mut sketch, mut rng }: Skirmish) -> Skirmish {
    for kind in ["gunman", "maniac"] {
        let mut one_of = |lists: &[&str]| {
            lists.iter().flat_map(|list| list.split(';')).collect::<Vec<_>>().choose(&mut rng).unwrap().to_string()
        };
        let mut term = |facts: &[&str]| {
            let shapes = "Per(@, 3);Per(@, -2);If(@, 9, -4);Curve(@, [(0, 7), (3, -11), (40, 20)]);Curve(@, [(1, 5), (2000, -900)]);\
                Scaled(Per(@, 5), Curve(#, [(0, 0), (4, 170)]))";
            one_of(&[shapes]).replace('@', &one_of(facts)).replace('#', &one_of(facts))
        };
        let stand = [(); 4].map(|()| term(&[CELL_FACTS])).join(", ");
        let scores = ABILITIES.map(|(_, has_target)| {
            let facts = &[CELL_FACTS, FORECAST_FACTS, FORECAST_FACTS, TARGET_FACTS][..3 + usize::from(has_target)];
            [(); 3].map(|()| term(facts))
        });
        let (mut names, mut actions) = (Vec::new(), Vec::new());
        for ((name, _), [one, other, percent]) in ABILITIES.iter().zip(scores) {
            if one_of(&["yes;no;no"]) == "yes" {
                let veto = format!("Above({}, 3)", one_of(&[CELL_FACTS, FORECAST_FACTS]));
                let score = format!("score: [Flat(30), {one}, {other}], times: [Scaled(Flat(900), {percent})]");
                let prefer = one_of(&[";;Lowest(Danger);Highest(Damage), Lowest(MoveAp)"]);
                names.push(format!("{name:?}"));
                actions.push(format!("(ability: {name:?}, {score}, veto: [{veto}], prefer: [{prefer}])"));
            }
        }
        let (body, approach, pick) =
            (one_of(&[BODIES]), one_of(&[APPROACHES]), one_of(&["Best;Within(9);AtLeast(20)"]));
        let brain = format!("actions: [{}], stand: [{stand}], approach: {approach}, pick: {pick}", actions.join(", "));
        let text =
            format!(r#"(name: "", hp: 7, clip: 3, {body}, abilities: [{}], brain: [({brain})])"#, names.join(", "));
        println!("{kind}: {text}");
        sketch = sketch.file(&format!("monsters/{kind}.ron"), &text);
    }
    Skirmish { sketch, rng }
}
