//! The numbers of an archetype that can be dragged, taught or tuned, each with the path that `--set` takes.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::content::{Ability, Approach, Archetype, Content, Effect, Id, Side, Term, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    pub path: String,
    pub value: i32,
    /// What it is, as in "claw: Flat".
    pub label: String,
    /// What the data's checks allow.
    pub limits: RangeInclusive<i32>,
}

/// One line of a mode, laid open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrainPart {
    pub place: NumberPlace,
    /// How many terms it lies within.
    pub depth: usize,
    pub shown: Shown,
    /// The id of the file that holds it.
    pub file: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberPlace {
    Action(Id<Ability>),
    Standing,
    Approach,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shown {
    Heading(String),
    Weight(String, Number),
    /// Each point's x and y.
    Curve(String, Vec<[Number; 2]>),
}

/// One archetype's numbers.
pub struct Numbers<'a> {
    content: &'a Content,
    kind: &'a Archetype,
    /// The id of its own file.
    pub own_file: String,
    /// The id of the file in which its brain is changed.
    pub brain_file: String,
}

impl BrainPart {
    /// Those that points are in proportion to, so not a curve's x.
    pub fn weights(&self) -> Vec<&Number> {
        match &self.shown {
            Shown::Heading(_) => Vec::new(),
            Shown::Weight(_, number) => vec![number],
            Shown::Curve(_, points) => points.iter().map(|[_, y]| y).collect(),
        }
    }
}

impl<'a> Numbers<'a> {
    /// A brain that is inherited within the mod `owner` is changed where it is written. Any other is copied first.
    pub fn of(content: &'a Content, id: Id<Archetype>, owner: Option<&Path>) -> Self {
        let (kind, sources) = (&content.archetypes[id], &content.sources);
        let folder = if kind.side == Side::Squad { "investigators" } else { "monsters" };
        let own_file = format!("{folder}/{}", content.archetypes.name(id));
        let giver = sources.find(&own_file).and_then(|source| sources.giver(source, "brain"));
        let giver = giver.filter(|giver| owner.is_some() && giver.owner.as_deref() == owner);
        let brain_file = giver.map_or_else(|| own_file.clone(), |giver| giver.full_id().to_owned());
        Self { content, kind, own_file, brain_file }
    }

    pub fn mode_name(&self, index: usize) -> String {
        let name = &self.kind.brain[index].name;
        if name.is_empty() { format!("mode {}", index + 1) } else { name.clone() }
    }

    pub fn mode_count(&self) -> usize {
        self.kind.brain.len()
    }

    /// Its body, and the amounts in its abilities.
    pub fn stats(&self) -> Vec<Number> {
        let (kind, amount) = (self.kind, 1..=limits::AMOUNT);
        let own = |field: &str, value, limits| Number {
            path: format!("{}.{field}", self.own_file),
            value,
            label: field.to_owned(),
            limits,
        };
        let mut stats = vec![own("hp", kind.hp.0, amount.clone()), own("ap", kind.ap.0, 0..=limits::AP)];
        stats.extend(kind.sanity.map(|sanity| own("sanity", sanity.0, amount.clone())));
        for ability in kind.abilities.iter().filter(|it| !self.content.tuning.common_abilities.contains(it)) {
            for (index, effect) in self.content.abilities[ability.id].effects.iter().enumerate() {
                let (name, value) = match *effect {
                    Effect::Harm(hp) => ("Harm", hp.0),
                    Effect::Heal(hp) => ("Heal", hp.0),
                    Effect::Dread(sanity) => ("Dread", sanity.0),
                    Effect::Soothe(sanity) => ("Soothe", sanity.0),
                    _ => continue,
                };
                let (path, label) =
                    (format!("abilities/{}.effects.{index}.0", ability.name), format!("{}: {name}", ability.name));
                stats.push(Number { path, value, label, limits: amount.clone() });
            }
        }
        stats
    }

    /// Every term of a mode, with the shared lists opened.
    pub fn mode(&self, index: usize) -> Vec<BrainPart> {
        let Some(mode) = self.kind.brain.get(index) else { return Vec::new() };
        let (root, mut parts) = (format!("{}.brain.{index}", self.brain_file), Vec::new());
        let walk = |place, name: &str| Walk {
            content: self.content,
            place,
            name: name.to_owned(),
            depth: 0,
            file: self.brain_file.clone(),
        };
        for (number, action) in mode.actions.iter().enumerate() {
            let (name, place) = (&action.ability.name, NumberPlace::Action(action.ability.id));
            walk(place, name).list(name, &format!("{root}.actions.{number}.score"), &action.score, &mut parts);
            let name = format!("{name}, times");
            walk(place, &name).list(&name, &format!("{root}.actions.{number}.times"), &action.times, &mut parts);
        }
        walk(NumberPlace::Standing, "standing").list("standing", &format!("{root}.stand"), &mode.stand, &mut parts);
        if !matches!(mode.approach, Approach::Stay) {
            let walk = walk(NumberPlace::Approach, "approach");
            let pace = Number { limits: 0..=limits::WEIGHT, ..walk.number("pace", format!("{root}.pace"), mode.pace) };
            parts.push(walk.part(Shown::Heading(format!("approach: {:?}", mode.approach))));
            parts.push(walk.deeper().part(Shown::Weight("pace".to_owned(), pace)));
        }
        parts
    }
}

#[derive(Clone)]
struct Walk<'a> {
    content: &'a Content,
    place: NumberPlace,
    name: String,
    depth: usize,
    file: String,
}

impl Walk<'_> {
    fn list(&self, heading: &str, path: &str, terms: &[Term], parts: &mut Vec<BrainPart>) {
        if !terms.is_empty() {
            parts.push(self.part(Shown::Heading(heading.to_owned())));
        }
        for (index, term) in terms.iter().enumerate() {
            self.deeper().term(&format!("{path}.{index}"), term, parts);
        }
    }

    fn term(&self, path: &str, term: &Term, parts: &mut Vec<BrainPart>) {
        let weight = |name: String, index: usize, value: i32| {
            let number = self.number(&name, format!("{path}.{index}"), value);
            self.part(Shown::Weight(name, number))
        };
        match term {
            Term::Flat(points) => parts.push(weight("Flat".to_owned(), 0, *points)),
            Term::Per(fact, points) => parts.push(weight(format!("Per {fact:?}"), 1, *points)),
            Term::If(fact, yes, no) => {
                parts.extend([weight(format!("If {fact:?}"), 1, *yes), weight(format!("If not {fact:?}"), 2, *no)]);
            }
            Term::Curve(fact, curve) => {
                let point = |(index, &(x, y)): (usize, &(i32, i32))| {
                    let name = format!("{fact:?} at {x}");
                    [(0, x), (1, y)].map(|(axis, value)| self.number(&name, format!("{path}.1.{index}.{axis}"), value))
                };
                parts.push(
                    self.part(Shown::Curve(term.to_string(), curve.points.iter().enumerate().map(point).collect())),
                );
            }
            Term::Scaled(term, percent) => {
                self.term(&format!("{path}.0"), term, parts);
                parts.push(self.part(Shown::Heading("scaled by".to_owned())));
                self.deeper().term(&format!("{path}.1"), percent, parts);
            }
            Term::When(_, terms) => self.list(&term.to_string(), &format!("{path}.1"), terms, parts),
            Term::Use(list) => {
                let inside = Self { file: format!("terms/{}", list.name), ..self.clone() };
                inside.list(&term.to_string(), &format!("{}.0", inside.file), &self.content.terms[list.id].0, parts);
            }
        }
    }

    fn deeper(&self) -> Self {
        Self { depth: self.depth + 1, ..self.clone() }
    }

    fn part(&self, shown: Shown) -> BrainPart {
        BrainPart { place: self.place, depth: self.depth, shown, file: self.file.clone() }
    }

    fn number(&self, name: &str, path: String, value: i32) -> Number {
        Number { path, value, label: format!("{}: {name}", self.name), limits: -limits::WEIGHT..=limits::WEIGHT }
    }
}
