//! Battles under mods drawn at random from the whole language, the same on every run.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::{Skirmish, skirmishes};

const ON_UNITS: &str = r#"Harm(2);Harm(4);Dread(2);Heal(2);Soothe(2);Push(2);Release;Ap(1);Ap(-1);Status("heedless", 1);
Status("reactive", 2);Cure("reactive");OnUser([Heal(1)]);OnUser([Harm(1), Ap(1)]);OnUser([Hazard("fire", 1)]);
Harm(1), OnHit([Push(1), OnUser([Status("guarded", 1)])]);Harm(1), OnHit([Dread(1)]);Hazard("fire", 2);Hazard("miasma", 1);
OnStatus("reactive", [Harm(2), Push(1)]);Ground(Water), Push(1);Ground(Pit)"#;
const ON_A_FOE: &str = "Pull;Swap;Dash;Enthral(1);Hold(grip: 2, dread: 1, breaks_at: 3)";
const AREAS: &str = "radius: 1, affects: Everyone;radius: 2;shape: Line, affects: Everyone;shape: Cone";
const SUMMONS: &str = r#"Summon(kinds: ["wisp", "cultist"], cap: 2, bound: false)"#;
const WITH_ANOTHER: &str = "Hurt;Harms;Death;Shaken;Touched;Break;Shoved";
const CONDITIONS: &str =
    ";;Above(HpPercent, 40);Is(Count(Allies, 2));Not(Is(InWater));Exceeds(Known(Foes), Known(Allies))";

fn one_of(list: &str, rng: &mut ChaCha8Rng) -> String {
    list.split(';').collect::<Vec<_>>().choose(rng).unwrap().trim().to_owned()
}

/// `aimed` is its target and range, and `extra` holds more effects that it may have.
fn ability(aimed: &str, is_area: bool, extra: &str, rng: &mut ChaCha8Rng) -> String {
    let area = if is_area { one_of(AREAS, rng) + "," } else { String::new() };
    let area = if aimed.contains("User") {
        area.replace("shape: Line", "radius: 1").replace("shape: Cone", "radius: 2")
    } else {
        area
    };
    let effects = [one_of(&format!("{ON_UNITS}{extra}"), rng), one_of(ON_UNITS, rng)].join(", ");
    let aim = if rng.random_ratio(1, 3) { "aim: (chance: 70, within: 2, falloff: 5, graze: 1)," } else { "" };
    format!(r#"(name: "", ap: 2, {aimed}, {area} {aim} effects: [{effects}])"#)
}

fn trigger(has_summons: bool, rng: &mut ChaCha8Rng) -> String {
    let aim = match rng.random_range(0..if has_summons { 6 } else { 5 }) {
        0 => format!(r#"on: {}, ability: "around""#, one_of(&format!("TurnStart;TurnEnd;Kill;{WITH_ANOTHER}"), rng)),
        1 | 2 => format!(r#"on: {}, ability: "answer", at: Other"#, one_of(WITH_ANOTHER, rng)),
        3 => format!(r#"on: {}, ability: "ground", at: Other"#, one_of("Kill;Hurt", rng)),
        4 => format!(
            r#"on: {}, of: {}, ability: "ground", at: Other"#,
            one_of("Death;Hurt", rng),
            one_of("Allies(3);Foes(2)", rng)
        ),
        _ => format!(r#"on: {}, ability: "breed""#, one_of("Death;Hurt", rng)),
    };
    format!("({aim}, when: [{}], per_round: {})", one_of(CONDITIONS, rng), rng.random_range(1..3))
}

/// Skirmishes in which the attacks are remade at random, and most units have triggers.
pub fn reactive_skirmishes(count: u64) -> impl Iterator<Item = Skirmish> {
    skirmishes(count).map(|Skirmish { mut sketch, mut rng }| {
        let (random, on_a_foe) = (&mut rng, format!(";{ON_A_FOE};{ON_A_FOE}"));
        let mut files = vec![
            ("abilities/around".to_owned(), ability("target: User", random.random(), "", random)),
            ("abilities/answer".to_owned(), ability("target: Foe, range: 4", false, &on_a_foe, random)),
            ("abilities/ground".to_owned(), ability("target: Cell, range: 4", true, ";Teleport;Dash", random)),
            (
                "abilities/breed".to_owned(),
                format!(r#"(name: "", ap: 1, charges: 1, target: User, effects: [{SUMMONS}])"#),
            ),
            ("statuses/reactive".to_owned(), format!(r#"(name: "", triggers: [{}])"#, trigger(false, random))),
        ];
        for id in ["knife", "bite", "claw", "rifle", "revolver", "shotgun", "shove", "wither"] {
            let (is_area, delay) = (random.random(), one_of("0;0;0;0;1", random));
            let aimed = format!("target: Foe, range: 3, delay: {delay}");
            files.push((
                format!("abilities/{id}"),
                ability(&aimed, is_area, if is_area { "" } else { &on_a_foe }, random),
            ));
        }
        for path in [
            "monsters/gunman",
            "monsters/creeper",
            "monsters/deep_one",
            "monsters/maniac",
            "investigators/veteran",
            "investigators/detective",
        ] {
            let file = sketch.sources.iter().find(|file| file.path == format!("{path}.ron")).unwrap();
            let triggers = [(); 2].map(|()| trigger(path.starts_with("monsters"), random)).join(", ");
            let innate = one_of(r#";;"reactive""#, random);
            files.push((
                path.to_owned(),
                file.text.replacen("name:", &format!("triggers: [{triggers}], statuses: [{innate}], name:"), 1),
            ));
        }
        for (path, text) in files {
            println!(
                "{path}: {}",
                text.split("name:").take(if path.starts_with(['m', 'i']) { 1 } else { 2 }).collect::<String>()
            );
            sketch = sketch.file(&format!("{path}.ron"), &text);
        }
        Skirmish { sketch, rng }
    })
}
