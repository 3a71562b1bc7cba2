//! What an ability costs and does, as written.

use super::counted;
use crate::content::{Ability, Content, Effect, Id, Occurrence, Shape, Subject, Targets, Trigger, TriggerAim};
use crate::rules::{Observation, Refusal, Unit};
use crate::ui::gfx::palette::{GOLD, HURT, SANITY, TEXT};
use crate::ui::widgets::{Card, Row};

pub fn ability(view: &Observation, user: &Unit, id: Id<Ability>, refusal: Option<Refusal>) -> Card {
    let ability = view.ability(id);
    let cost = format!("{} AP", ability.ap);
    let mut rows = vec![Row::Title(ability.name.clone(), GOLD, cost), Row::Flavour(ability.text.clone()), Row::Rule];
    rows.push(Row::Text(summary(view.content(), ability), TEXT));
    let mut pair = |holds: bool, label: &str, value: String, colour| {
        rows.extend(holds.then(|| Row::Pair(label.to_owned(), value, colour)));
    };
    if let Some(aim) = ability.aim {
        pair(true, &format!("Odds within {}", aim.within), format!("{}%", aim.chance), TEXT);
        pair(aim.falloff > 0, "Each step farther", format!("−{}", aim.falloff), HURT);
    }
    pair(ability.is_spell(), "Price", format!("{} sanity", ability.sanity), SANITY);
    pair(ability.ammo > 0, "Rounds in the clip", format!("{}/{}", user.readiness.ammo, view.kind(user).clip), TEXT);
    pair(
        ability.charges.is_some(),
        "Uses left",
        (ability.charges.unwrap_or(0) - user.usage(id).times).to_string(),
        TEXT,
    );
    pair(ability.cooldown.0 > 0, "Once in", counted(ability.cooldown.0, "round"), TEXT);
    pair(ability.ends_turn, "Spends all AP left", String::new(), TEXT);
    rows.extend(refusal.map(|why| Row::Text(format!("{why}."), HURT)));
    Card(rows)
}

/// "3 damage; range 6."
pub fn summary(content: &Content, ability: &Ability) -> String {
    let mut parts: Vec<_> = ability.effects.iter().map(|effect| describe(content, effect)).collect();
    parts.extend((ability.target != Targets::User && ability.range > 1).then(|| format!("range {}", ability.range)));
    parts.extend(ability.radius.map(|radius| format!("radius {radius}")));
    parts.extend(ability.shape.map(|shape| match shape {
        Shape::Line => "in a line".to_owned(),
        Shape::Cone => "in a cone".to_owned(),
    }));
    if ability.delay.0 > 0 {
        parts.push(format!("lands after {}", counted(ability.delay.0, "round")));
    }
    let text = parts.join("; ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// "When hurt: Riposte, at the other. 3 damage."
pub fn trigger(content: &Content, trigger: &Trigger) -> String {
    let who = match trigger.of {
        Subject::Owner => "it".to_owned(),
        Subject::Allies(radius) => format!("an ally within {radius}"),
        Subject::Foes(radius) => format!("a foe within {radius}"),
        Subject::Anyone(radius) => format!("anyone within {radius}"),
    };
    let (does, other) = match trigger.on {
        Occurrence::TurnStart => ("begins a turn", ""),
        Occurrence::TurnEnd => ("ends a turn", ""),
        Occurrence::Hurt => ("is hurt", "whoever did it"),
        Occurrence::Harms => ("does harm", "the victim"),
        Occurrence::Kill => ("kills", "the body"),
        Occurrence::Death => ("falls", "whoever did it"),
        Occurrence::Shaken => ("loses sanity", "whoever did it"),
        Occurrence::Touched => ("becomes Touched", "whoever did it"),
        Occurrence::Break => ("breaks", "whoever did it"),
        Occurrence::Shoved => ("is shoved", "whoever did it"),
    };
    let aim = match (trigger.at, trigger.of) {
        (TriggerAim::User, _) => String::new(),
        (TriggerAim::Other, Subject::Owner) => format!(" at {other}"),
        (TriggerAim::Other, _) => " at them".to_owned(),
    };
    let ability = &content.abilities[trigger.ability.id];
    let how_often = match (ability.charges, trigger.per_round) {
        _ if trigger.on == Occurrence::Death && trigger.of == Subject::Owner => String::new(),
        (Some(1), _) => ", once".to_owned(),
        _ if other.is_empty() => String::new(),
        (_, 1) => ", once a round".to_owned(),
        (_, times) => format!(", {times} times a round"),
    };
    let may = if trigger.when.is_empty() { "" } else { "may use " };
    format!("When {who} {does}: {may}{}{aim}{how_often}. {}", ability.name, summary(content, ability))
}

fn describe(content: &Content, effect: &Effect) -> String {
    let listed = |effects: &[Effect]| effects.iter().map(|it| describe(content, it)).collect::<Vec<_>>().join(", ");
    match effect {
        Effect::OnUser(effects) => format!("on its user, {}", listed(effects)),
        Effect::OnHit(effects) => format!("on a hit, {}", listed(effects)),
        Effect::Ap(by @ 0..) => format!("gives {by} AP"),
        Effect::Ap(by) => format!("takes {} AP", by.abs()),
        Effect::Dash => "rushes in".to_owned(),
        Effect::Teleport => "goes there in an instant".to_owned(),
        Effect::Swap => "changes places".to_owned(),
        Effect::Cure(status) => format!("ends {}", content.statuses[status.id].name),
        Effect::Enthral(rounds) => format!("turns a foe for {}", counted(rounds.0, "round")),
        Effect::Harm(hp) => format!("{hp} damage"),
        Effect::Dread(sanity) => format!("takes {sanity} sanity"),
        Effect::Heal(hp) => format!("heals {hp} HP"),
        Effect::Soothe(sanity) => format!("restores {sanity} sanity"),
        Effect::Raise(hp) => format!("raises the downed with {hp} HP"),
        Effect::Push(cells) => format!("pushes {}", counted(*cells, "cell")),
        Effect::Pull => "pulls".to_owned(),
        Effect::Hold { dread, .. } => format!("holds, for {dread} sanity a round"),
        Effect::Release => "frees a captive".to_owned(),
        Effect::Struggle => "loosens the bonds".to_owned(),
        Effect::Summon { cap, .. } => format!("summons, up to {cap} at once"),
        Effect::Status(status, rounds) => {
            let status = &content.statuses[status.id];
            let mut letters = status.text.trim_end_matches('.').chars();
            let gist: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
            format!("{} for {} ({})", status.name, counted(rounds.0, "round"), gist)
        }
        Effect::Hazard(kind, rounds) => format!("{} for {}", content.hazards[kind.id].name, counted(rounds.0, "round")),
        Effect::Reload => "fills the clip".to_owned(),
        Effect::Overwatch(range) => format!("one shot at the first to move within {range}"),
        Effect::OpenDoor => "opens a door".to_owned(),
        Effect::CloseDoor => "closes a door".to_owned(),
    }
}
