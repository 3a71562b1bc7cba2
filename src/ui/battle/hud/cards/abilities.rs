//! What an ability costs and does, as written.

use super::{counted, loss_in_words};
use crate::content::{
    Ability, Affects, Condition, Content, Effect, Fact, Id, Occurrence, Shape, Subject, Targets, Trigger, TriggerAim,
};
use crate::rules::{Observation, Refusal, Unit};
use crate::ui::gfx::palette::{GOLD, HURT, SANITY, TEXT};
use crate::ui::widgets::{Card, Row};

/// An ability with more `OnStatus` cases than this is told by its own text, since nobody could follow them all.
const CASES_SPELT_OUT: usize = 2;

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
    let mut parts = vec![describe_all(content, &ability.effects, "; ", false)];
    parts.extend((ability.target != Targets::User && ability.range > 1).then(|| format!("range {}", ability.range)));
    parts.extend(area(ability));
    if ability.delay.0 > 0 {
        parts.push(format!("marks the ground, and lands {} later", counted(ability.delay.0, "round")));
    }
    sentence(&parts.join("; "))
}

/// "3 damage."
pub fn effects(content: &Content, ability: &Ability) -> String {
    text_if_intricate(ability).unwrap_or_else(|| sentence(&describe_all(content, &ability.effects, "; ", false)))
}

fn text_if_intricate(ability: &Ability) -> Option<String> {
    let cases = ability.effects.iter().filter(|effect| matches!(effect, Effect::OnStatus(..))).count();
    (cases > CASES_SPELT_OUT && !ability.text.is_empty()).then(|| ability.text.clone())
}

fn area(ability: &Ability) -> Option<String> {
    let shape = match ability.shape {
        Some(Shape::Line) => "in a line".to_owned(),
        Some(Shape::Cone) => "in a cone".to_owned(),
        None => format!("radius {}", ability.radius?),
    };
    Some(match ability.affects {
        Affects::Everyone if ability.is_attack() => format!("{shape}, friend or foe"),
        Affects::Friends => format!("{shape}, friends only"),
        Affects::Everyone | Affects::Foes => shape,
    })
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// "When it is hurt: Riposte, at whoever did it, if beside it, once a round. 3 damage."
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
    let ability = &content.abilities[trigger.ability.id];
    let aim = match (trigger.at, trigger.of) {
        (TriggerAim::User, _) => String::new(),
        (TriggerAim::Other, Subject::Owner) if ability.range <= 1 => format!(" on {other}, if beside it"),
        (TriggerAim::Other, Subject::Owner) => format!(" on {other}"),
        (TriggerAim::Other, _) => " on them".to_owned(),
    };
    let how_often = match (ability.charges, trigger.per_round) {
        _ if trigger.on == Occurrence::Death && trigger.of == Subject::Owner => String::new(),
        (Some(1), _) => ", once".to_owned(),
        _ if other.is_empty() => String::new(),
        (_, 1) => ", once a round".to_owned(),
        (_, 2) => ", twice a round".to_owned(),
        (_, times) => format!(", {times} times a round"),
    };
    let conditions: Option<String> =
        trigger.when.iter().map(|it| Some(format!(" and {}", condition(content, it)?))).collect();
    let may = if conditions.is_some() { "" } else { "may use " };
    let (conditions, name) = (conditions.unwrap_or_default(), &ability.name);
    let conditions =
        if trigger.of == Subject::Owner { conditions } else { conditions.replace(" and ", " and this one ") };
    let result = text_if_intricate(ability).unwrap_or_else(|| summary(content, ability));
    format!("When {who} {does}{conditions}: {may}{name}{aim}{how_often}. {result}")
}

/// Only the simplest have plain words.
fn condition(content: &Content, condition: &Condition) -> Option<String> {
    let amount = |fact: &Fact, number: i32| match fact {
        Fact::Hp => Some(format!("{number} HP")),
        Fact::HpPercent => Some(format!("{number}% of its HP")),
        Fact::Sanity => Some(format!("{number} sanity")),
        Fact::SanityPercent => Some(format!("{number}% of its sanity")),
        _ => None,
    };
    match condition {
        Condition::Below(Fact::HpPercent, 100) => Some("is wounded".to_owned()),
        Condition::Below(fact, number) => Some(format!("has {} or less", amount(fact, number.saturating_sub(1))?)),
        Condition::Above(fact, number) => Some(format!("has more than {}", amount(fact, *number)?)),
        Condition::Is(Fact::Has(status)) => Some(format!("is {}", content.statuses[status.id].name)),
        _ => None,
    }
}

/// An effect that is written several times running is told once. Harm `is_extra` if other harm has gone before it.
fn describe_all(content: &Content, effects: &[Effect], between: &str, is_extra: bool) -> String {
    let first_harm = effects.iter().position(|effect| matches!(effect, Effect::Harm(_)));
    let tell = |(place, effect): (usize, &Effect)| {
        let is_conditional = matches!(effect, Effect::OnHit(_) | Effect::OnStatus(..));
        describe(content, effect, is_extra || is_conditional && first_harm.is_some_and(|first| first < place))
    };
    let each: Vec<_> = effects.iter().enumerate().map(tell).collect();
    let runs = each.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].clone(),
        2 => format!("{}, twice", run[0]),
        times => format!("{}, {times} times", run[0]),
    });
    runs.collect::<Vec<_>>().join(between)
}

fn describe(content: &Content, effect: &Effect, is_extra: bool) -> String {
    let listed = |effects: &[Effect]| describe_all(content, effects, ", ", is_extra);
    match effect {
        Effect::OnUser(effects) => format!("for its user, {}", listed(effects)),
        Effect::OnHit(effects) => format!("on a hit, {}", listed(effects)),
        Effect::OnStatus(status, effects) => format!("if {}, {}", content.statuses[status.id].name, listed(effects)),
        Effect::Ground(surface) => format!("leaves {}", surface.terrain().name()),
        Effect::Ap(by @ 0..) => format!("gives {by} AP"),
        Effect::Ap(by) => format!("takes {} AP", by.abs()),
        Effect::Dash => "rushes in".to_owned(),
        Effect::Teleport => "goes there in an instant".to_owned(),
        Effect::Swap => "changes places".to_owned(),
        Effect::Cure(status) => format!("ends {}", content.statuses[status.id].name),
        Effect::Enthral(rounds) => format!("makes a foe change sides for {}", counted(rounds.0, "round")),
        Effect::Harm(hp) if is_extra => format!("{hp} more damage"),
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
        Effect::Summon { kinds, cap, .. } => {
            let names: Vec<_> = kinds.iter().map(|kind| &*content.archetypes[kind.id].name).collect();
            format!("summons one {} (up to {cap} at once)", names.join(" or "))
        }
        Effect::Status(status, rounds) => {
            let status = &content.statuses[status.id];
            let mut letters = status.text.trim_end_matches('.').chars();
            let gist: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
            let lasts = if *rounds >= content.tuning.round_limit {
                String::new()
            } else {
                format!(" for {}", counted(rounds.0, "round"))
            };
            format!("{}{lasts} ({gist})", status.name)
        }
        Effect::Hazard(kind, rounds) => {
            let hazard = &content.hazards[kind.id];
            let loss = loss_in_words(hazard.harm.0, hazard.dread.0);
            format!(
                "{} for {} ({loss} on entering it or starting a turn in it)",
                hazard.name,
                counted(rounds.0, "round")
            )
        }
        Effect::Reload => "fills the clip".to_owned(),
        Effect::Overwatch(range) => format!("one shot at the first to move within {range}"),
        Effect::OpenDoor => "opens a door".to_owned(),
        Effect::CloseDoor => "closes a door".to_owned(),
    }
}
