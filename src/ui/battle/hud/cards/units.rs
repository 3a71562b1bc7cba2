//! A unit's card: what it is, how it stands, and what it means to do.

use super::abilities::{summary, trigger};
use super::counted;
use crate::content::{Archetype, Content, Sort, Trigger};
use crate::rules::{ActiveStatus, Exit, MindState, Observation, Unit};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::widgets::{Card, Gauge, Row};

const ABILITIES_LISTED: usize = 5;
/// With more triggers than this, spelling each out would fill the window.
const TRIGGERS_SPELT_OUT: usize = 2;

/// Its name and its gauges, and the `outlook` that says what lies ahead of it.
pub fn brief(view: &Observation, unit: &Unit, outlook: Vec<Row>) -> Card {
    let (kind, is_monster) = (view.kind(unit), !unit.is_investigator());
    let note =
        if unit.is_seen_by(view.side) { format!("{} AP", view.full_ap(unit)) } else { "last seen here".to_owned() };
    let mut rows = vec![Row::Title(kind.name.clone(), if is_monster { MONSTER } else { GOLD }, note)];
    rows.extend(Gauge::of_unit(unit).map(Row::Gauge));
    rows.extend(outlook);
    Card(rows)
}

/// A full card lists a monster's abilities too.
pub fn unit(view: &Observation, unit: &Unit, outlook: Vec<Row>, is_full: bool) -> Card {
    let (kind, is_monster, Card(mut rows)) = (view.kind(unit), !unit.is_investigator(), brief(view, unit, outlook));
    rows.push(Row::Flavour(kind.text.clone()));
    if !kind.counter.is_empty() {
        rows.push(Row::Text(format!("Counter: {}", kind.counter), GOOD));
    }
    rows.extend(conditions(view, unit));
    if is_monster && is_full {
        rows.push(Row::Rule);
        rows.extend(kind.abilities.iter().take(ABILITIES_LISTED).map(|own| {
            let ability = view.ability(own.id);
            let text = format!("{}, {} AP. {}", ability.name, ability.ap, summary(view.content(), ability));
            Row::Noted(view.content().icon_of(own.id).to_owned(), text, TEXT)
        }));
        rows.extend(traits(kind));
    } else if is_monster {
        rows.push(Row::Text("Right-click for its reasons.".to_owned(), MUTED));
    }
    Card(rows)
}

pub fn traits(kind: &Archetype) -> impl Iterator<Item = Row> {
    let traits = [
        kind.movement.leap.map(|leap| ("leap", format!("Leaps up to {} for {} AP.", leap.range, leap.ap))),
        kind.hide.map(|hide| ("guard", format!("Takes {} less from shots beyond {}.", hide.blocks, hide.beyond))),
        kind.unearthly.then(|| ("unmake", "Only blasphemy harms it.".to_owned())),
        kind.movement.swims.then(|| ("move", "Swims.".to_owned())),
        kind.small.then(|| ("shove", "Small: a pit kills it.".to_owned())),
    ];
    traits.into_iter().flatten().map(|(icon, text)| Row::Noted(icon.to_owned(), text, TEXT))
}

/// The statuses that it is born with, and its triggers and theirs.
pub fn innate(content: &Content, kind: &Archetype) -> Vec<Row> {
    let (mut rows, mut triggers) = (Vec::new(), Vec::from_iter(&kind.triggers));
    for own in &kind.statuses {
        let status = &content.statuses[own.id];
        let text = format!("Begins {}. {}", status.name, status.text);
        rows.push(Row::Noted(content.status_icon_of(own.id).to_owned(), text, TEXT));
        triggers.extend(&status.triggers);
    }
    for own in &triggers {
        let ability = &content.abilities[own.ability.id];
        let is_brief = triggers.len() > TRIGGERS_SPELT_OUT && !ability.text.is_empty();
        let text = if is_brief { format!("{}. {}", ability.name, ability.text) } else { trigger(content, own) };
        rows.push(Row::Noted(content.icon_of(own.ability.id).to_owned(), text, GOLD));
    }
    rows
}

fn conditions(view: &Observation, unit: &Unit) -> Vec<Row> {
    let (mut rows, content) = (Vec::new(), view.content());
    let mut note = |icon: &str, text: String, colour| rows.push(Row::Noted(icon.to_owned(), text, colour));
    if !unit.stands() {
        note("downed", format!("Down, with {} to be helped up.", counted(unit.body.bleeding.0, "turn")), HURT);
    }
    if let Some(bond) = unit.bond {
        let (struggles, harm) = (counted(bond.grip, "struggle"), bond.strength);
        note(
            "captive",
            format!(
                "Captive, losing {} sanity a round. Freed by {struggles}, a friend, a shove, or {harm} damage to the captor.",
                bond.dread
            ),
            HURT,
        );
    }
    match unit.mind.map(|mind| (mind.state(), mind.has_broken)) {
        Some((MindState::Broken, _)) => note("broken", "Broken: the next turn is not theirs.".to_owned(), SANITY),
        Some((_, true)) => note("broken", "Has broken once. A second time is madness.".to_owned(), SANITY),
        _ => {}
    }
    if unit.is_touched() {
        let more = content.tuning.touched_dread;
        note(
            "touched",
            format!("Touched: stronger spells and fuller omens, but each horror costs {more} more."),
            SANITY,
        );
    }
    if let Some((_, rules)) = view.mission.hunt().filter(|_| unit.readiness.unaware) {
        note(
            "asleep",
            format!("Unaware. It wakes to gunfire, or to anyone in sight within {}.", rules.senses.notice),
            TEXT,
        );
    }
    if let Some(until) = unit.enthralled {
        let left = counted(view.turn.moment().rounds_until(until).0, "round");
        let (side, colour) = if unit.is_investigator() { ("the monsters", HURT) } else { ("you", GOOD) };
        note("enthralled", format!("Enthralled: fights for {side}, as it sees fit, for {left}."), colour);
    }
    let is_left = |own: &&Trigger| {
        view.ability(own.ability.id).charges.is_none_or(|most| unit.usage(own.ability.id).times < most)
    };
    let triggers: Vec<_> = view.mission.triggers(unit).filter(is_left).collect();
    if triggers.len() > TRIGGERS_SPELT_OUT {
        let names: Vec<_> = triggers.iter().map(|own| &*view.ability(own.ability.id).name).collect();
        note("ability", format!("Can set off: {}.", names.join(", ")), GOLD);
    } else {
        for own in triggers {
            note(content.icon_of(own.ability.id), trigger(content, own), GOLD);
        }
    }
    if !unit.patrol.is_empty() {
        note("move", "Walks a patrol.".to_owned(), TEXT);
    }
    if view.mission.may_react(view, unit) {
        note(
            "dodge",
            "Dodges out of fire, once a round. Make it dodge, and then set fire to where it lands.".to_owned(),
            TEXT,
        );
    }
    if let Some(watch) = unit.readiness.watch {
        note("overwatch", format!("Will shoot the first to move within {}.", watch.range), GOLD);
    }
    // What an upgrade or a spell does shows on the bar and in the forecasts.
    let is_told = |active: &&ActiveStatus| !matches!(content.statuses[active.status].sort, Sort::Upgrade | Sort::Spell);
    for active in unit.statuses.iter().rev().filter(is_told).take(5) {
        let status = &content.statuses[active.status];
        note(content.status_icon_of(active.status), format!("{}. {}", status.name, status.text), TEXT);
    }
    rows
}

/// How an investigator came out of a battle.
pub fn fate(unit: &Unit, exit: Option<Exit>) -> &'static str {
    match exit {
        Some(Exit::Maddened) => "Lost to madness",
        Some(_) => "Dead",
        None if !unit.stands() => "Down",
        None if unit.mind.is_some_and(|mind| mind.has_broken) => "Scarred",
        None if unit.is_touched() => "Touched",
        None if unit.body.hp < unit.body.max => "Wounded",
        None => "Unhurt",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::testing::sketch;

    #[test]
    fn harm_on_top_of_other_harm_is_told_as_more() {
        let told = |effects: &str| {
            let blow = format!("target: Foe, range: 1, effects: [{effects}]");
            let content = sketch(Grid::Hex, &["Dc"]).ability("blow", &blow).setup().mission.content;
            super::super::abilities::effects(&content, &content.abilities[content.abilities.find("blow").unwrap()])
        };
        assert_eq!(told(r#"Harm(4), OnStatus("guarded", [Harm(2)])"#), "4 damage; if Guarded, 2 more damage.");
        assert_eq!(told(r#"OnStatus("guarded", [Harm(2)])"#), "If Guarded, 2 damage.");
    }

    #[test]
    fn an_ability_of_many_cases_is_told_by_its_own_text() {
        let told = |text: &str, cases: usize| {
            let effects = r#"OnStatus("guarded", [Harm(2)]),"#.repeat(cases);
            let blow = format!(r#"text: "{text}", target: Foe, range: 1, effects: [{effects}]"#);
            let content = sketch(Grid::Hex, &["Dc"]).ability("blow", &blow).setup().mission.content;
            super::super::abilities::effects(&content, &content.abilities[content.abilities.find("blow").unwrap()])
        };
        assert_eq!(told("It depends.", 2), "If Guarded, 2 damage, twice.");
        assert_eq!(told("It depends.", 3), "It depends.");
        assert_eq!(told("", 3), "If Guarded, 2 damage, 3 times.");
    }

    #[test]
    fn innate_statuses_and_triggers_are_told_in_plain_words() {
        let content = sketch(Grid::Hex, &["Ds"]).classic("abbot").setup().mission.content;
        let told = |kind| {
            let rows = innate(&content, &content.archetypes[content.archetypes.find(kind).unwrap()]);
            let texts =
                rows.into_iter().filter_map(|row| if let Row::Noted(_, text, _) = row { Some(text) } else { None });
            texts.collect::<Vec<_>>().join(" ")
        };
        assert_eq!(told("bloater"), "When it falls: Burst. 4 damage; radius 1, friend or foe.");
        assert_eq!(told("duellist"), "When it is hurt: Maul on whoever did it, if beside it, twice a round. 2 damage.");
        assert!(told("abbot").starts_with("When it is hurt and has 50% of its HP or less: Unmask, once."));
        assert!(
            told("shield_bearer")
                .starts_with("Begins Shielded. Takes 3 less from each blow. When it is shoved: Stumble")
        );
    }
}
