//! Random battles, the same on every run.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{GRIDS, Sketch, sketch};
use crate::content::{Difficulty, Side};
use crate::game::Game;

use crate::rules::{AbilityUse, Choices, Command, Target};

/// Mixed armies on a board of mixed terrain, with a clock that ends the battle by round 9.
pub struct Skirmish {
    pub sketch: Sketch,
    pub rng: ChaCha8Rng,
}

/// The grids alternate. The output of a failed test ends with the board that it failed on.
pub fn skirmishes(count: u64) -> impl Iterator<Item = Skirmish> {
    (0..count).map(|seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (width, height) = (rng.random_range(7..13), rng.random_range(5..9));
        let ground =
            if seed % 4 < 2 { &b"..........................#oo~~:"[..] } else { b"................###o~~:+*/" };
        let mut marks = b"DVOA"[..rng.random_range(2..=4)].to_vec();
        let frail = format!("hp: {}, sanity: {}", rng.random_range(2..9), rng.random_range(1..7));
        marks.extend((0..rng.random_range(2..6)).map(|_| *b"cggrremmpw".choose(&mut rng).unwrap()));
        marks.resize_with(width * height, || *ground.choose(&mut rng).unwrap());
        marks.shuffle(&mut rng);
        let rows: Vec<_> = marks.chunks(width).map(|row| String::from_utf8_lossy(row).into_owned()).collect();
        let grid = GRIDS[seed as usize % 2];
        println!("skirmish {seed} on {grid:?}: {rows:#?}");

        let home = marks.iter().position(|&mark| mark == b'V').unwrap();
        let home = format!("({}, {})", home % width, home / width);
        let clock = format!(
            r#"clock: [
                (round: 3, text: "Tide", happens: [Flood, Hazard("miasma", {home}, 2)]),
                (round: 4, text: "Bell", happens: [Dread(2), Arrive("drowned", {home})]),
                (round: 9, text: "End", happens: [Defeat]),
            ]"#
        );
        let difficulty = if seed % 5 == 0 { Difficulty::Story } else { Difficulty::Normal };
        Skirmish { sketch: sketch(grid, &rows).with("D", &frail).scene(&clock).seed(seed).difficulty(difficulty), rng }
    })
}

/// Skirmishes in which the attacks are remade from effects drawn at random, as a mod might combine them.
pub fn modded_skirmishes(count: u64) -> impl Iterator<Item = Skirmish> {
    const EFFECTS: [&str; 9] = [
        "Harm(2)",
        "Harm(5)",
        "Dread(3)",
        "Heal(2)",
        "Soothe(2)",
        "Release",
        "Overwatch(4)",
        r#"Status("heedless", 1)"#,
        r#"Hazard("fire", 2)"#,
    ];
    const FORCES: [&str; 5] = [
        "Push(2)",
        "Pull",
        "Hold(grip: 2, dread: 1, breaks_at: 3)",
        "Pull, Hold(grip: 2, dread: 1, breaks_at: 3)",
        "Hold(grip: 1, dread: 0, breaks_at: 9), Push(1)",
    ];
    skirmishes(count).map(|Skirmish { mut sketch, mut rng }| {
        for id in ["knife", "bite", "claw", "chain", "rifle", "revolver", "shotgun", "shove", "wither"] {
            let (shape, forces): (_, &[&str]) = match rng.random_range(0..4) {
                0 => ("radius: 1, affects: Everyone,", &["Push(2)"]),
                1 => ("radius: 2,", &["Push(3)"]),
                _ => ("", &FORCES),
            };
            let mut effects = [*forces.choose(&mut rng).unwrap(), EFFECTS.choose(&mut rng).unwrap(), "Harm(1)"];
            effects.shuffle(&mut rng);
            let aim = if rng.random() { "aim: (chance: 70, within: 2, falloff: 5, graze: 1)," } else { "" };
            let text =
                format!(r#"(name: "", ap: 2, target: Foe, range: 3, {shape} {aim} effects: [{}])"#, effects.join(", "));
            println!("{id}: {text}");
            sketch = sketch.file(&format!("abilities/{id}.ron"), &text);
        }
        Skirmish { sketch, rng }
    })
}

impl Skirmish {
    /// An order such as a careless player might give. It may well be refused.
    pub fn random_command(&mut self, game: &Game) -> Command {
        let (view, rng) = (game.view(Side::Squad), &mut self.rng);
        let able: Vec<_> = view.units.iter().filter(|unit| unit.side() == Side::Squad && unit.can_act()).collect();
        let Some(&actor) = able.choose(rng) else { return Command::EndTurn };
        let choices = Choices::of(&view, actor);
        let spot = if rng.random() { 0 } else { rng.random_range(0..choices.reach.nodes().len()) };
        let from = choices.reach.nodes()[spot].cell;
        let units = view.units.iter().map(|unit| Target::Unit(unit.id));
        let cells = view.board.grid().neighbours(from).map(Target::Cell);
        let targets: Vec<_> = units.chain(cells).chain([Target::User]).collect();
        let abilities = game.mission().abilities(actor).iter();
        let uses = abilities.flat_map(|own| targets.iter().map(|&target| AbilityUse { ability: own.id, target }));
        let uses: Vec<_> = uses.filter(|&ability_use| view.can_use(actor, from, ability_use).is_ok()).collect();
        choices.command(spot, uses.choose(rng).copied().filter(|_| rng.random_ratio(3, 4)))
    }
}
