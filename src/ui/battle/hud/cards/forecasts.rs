//! What a proposed order would do: the rules' own forecast, in words.

use super::toll;
use crate::content::{Ability, Hp};
use crate::game::Omen;
use crate::rules::{Cause, Consequence, Forecast, Shot, Track, Unit, UnitId, View};
use crate::ui::battle::play::Order;
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MUTED, OMEN, SANITY, TEXT};
use crate::ui::widgets::{Card, Row};

const MOST_ROWS: usize = 10;

/// A plain move gets a card only if there is something to say of it.
pub fn order(view: &View, order: &Order, omens: &[Omen]) -> Option<Card> {
    let actor = view.unit(order.unit)?;
    let mut rows = Vec::new();
    let mut title = "Move".to_owned();
    if let Some((ability_use, forecast)) = &order.ability_use {
        let ability = view.ability(ability_use.ability);
        title.clone_from(&ability.name);
        rows.extend(forecast.consequences.iter().flat_map(|it| consequence(view, ability, it)).take(MOST_ROWS));
        let is_unseen =
            |id: &UnitId| view.unit(*id).is_some_and(|unit| unit.side() != actor.side() && unit.track != Track::Seen);
        rows.extend(
            forecast.affected.iter().any(is_unseen).then(|| Row::Text("If it is still there.".to_owned(), MUTED)),
        );
        rows.extend(dodgers(view, actor, forecast));
        rows.extend(price(actor, ability));
    }
    rows.extend(on_the_way(view, actor, order));
    if order.ability_use.is_none() {
        let after_them =
            omens.iter().filter(|omen| omen.quarries.contains(&actor.id) && omen.attack(view.content()).is_some());
        let names: Vec<_> =
            after_them.filter_map(|omen| Some(view.kind(view.unit(omen.unit)?).name.as_str())).collect();
        rows.extend(
            (!names.is_empty())
                .then(|| Row::Noted("threat".to_owned(), format!("Attacked here by: {}.", names.join(", ")), OMEN)),
        );
        if rows.is_empty() {
            return None;
        }
    }
    let note = if order.ability_use.is_some() && !order.path.is_empty() { "with move, " } else { "" };
    rows.insert(0, Row::Title(title, GOLD, format!("{note}{} AP", order.cost)));
    Some(Card(rows))
}

fn consequence(view: &View, ability: &Ability, consequence: &Consequence) -> Vec<Row> {
    let name = |id| view.unit(id).map_or_else(String::new, |unit| view.kind(unit).name.clone());
    let lethal = |id, hp: Hp| if view.unit(id).is_some_and(|unit| unit.body.hp <= hp) { ", lethal" } else { "" };
    let pair = |id, value: String, colour| vec![Row::Pair(name(id), value, colour)];
    match *consequence {
        Consequence::Shot { unit, shot } => odds(ability, shot, !lethal(unit, shot.hit).is_empty()),
        Consequence::Harm { unit, hp, cause: Cause::Ability(_) } => {
            pair(unit, format!("−{hp} HP{}", lethal(unit, hp)), HURT)
        }
        Consequence::Harm { unit, hp, .. } => pair(unit, format!("crash, −{hp} HP{}", lethal(unit, hp)), HURT),
        Consequence::Burn { unit, hp, sanity } => {
            pair(unit, format!("−{}{}", toll(hp.0, sanity.0), lethal(unit, hp)), HURT)
        }
        Consequence::Dread { unit, sanity } => pair(unit, format!("−{sanity} sanity"), SANITY),
        Consequence::Heal { unit, hp } => pair(unit, format!("+{hp} HP"), GOOD),
        Consequence::Soothe { unit, sanity } => pair(unit, format!("+{sanity} sanity"), GOOD),
        Consequence::Fall { unit, .. } => pair(unit, "falls to its death".to_owned(), HURT),
        Consequence::Hold { unit, .. } => pair(unit, "held".to_owned(), TEXT),
        Consequence::Release { unit } => pair(unit, "goes free".to_owned(), GOOD),
        Consequence::Status { unit, active } => pair(unit, view.content().statuses[active.status].name.clone(), TEXT),
        Consequence::Door { .. } => vec![Row::Text(ability.text.clone(), TEXT)],
        // These are drawn on the board.
        _ => Vec::new(),
    }
}

fn odds(gun: &Ability, shot: Shot, is_lethal: bool) -> Vec<Row> {
    let mut rows = vec![
        Row::Odds(shot.chance(), shot.hit.to_string()),
        Row::Rule,
        Row::Pair(gun.name.clone(), shot.base.to_string(), TEXT),
    ];
    for (reason, points) in [("Range", shot.range), ("Low cover", shot.cover), ("Condition", shot.statuses)] {
        let (sign, colour) = if points < 0 { ('−', HURT) } else { ('+', GOOD) };
        rows.extend((points != 0).then(|| Row::Pair(reason.to_owned(), format!("{sign}{}", points.abs()), colour)));
    }
    rows.extend(
        (shot.blocked > Hp::ZERO).then(|| Row::Pair("Hide or armour stops".to_owned(), shot.blocked.to_string(), HURT)),
    );
    rows.extend(
        (shot.graze > Hp::ZERO && shot.chance() < 100)
            .then(|| Row::Pair("A miss grazes for".to_owned(), shot.graze.to_string(), TEXT)),
    );
    rows.extend((shot.hit == Hp::ZERO).then(|| Row::Text("Even a hit would do no harm.".to_owned(), HURT)));
    rows.extend(is_lethal.then(|| Row::Noted("skull".to_owned(), "A hit kills.".to_owned(), GOLD)));
    rows
}

fn dodgers(view: &View, actor: &Unit, forecast: &Forecast) -> Vec<Row> {
    let is_caught = |foe: &&Unit| {
        forecast.consequences.iter().any(|it| matches!(it, Consequence::Hazard(hazard) if hazard.at == foe.at))
    };
    let warning = |foe: &Unit| format!("The {} can dodge, if it has a safe cell.", view.kind(foe).name);
    let able = view.foes(actor.side()).filter(is_caught).filter(|foe| view.may_react(foe));
    able.map(|foe| Row::Noted("dodge".to_owned(), warning(foe), GOLD)).collect()
}

fn price(caster: &Unit, spell: &Ability) -> Vec<Row> {
    let Some(mind) = caster.mind.filter(|_| spell.is_spell()) else { return Vec::new() };
    let mut rows = vec![Row::Pair("Price".to_owned(), format!("−{} sanity", spell.sanity), SANITY)];
    let warning = if mind.has_broken {
        "It is the last of it: a second break is madness."
    } else {
        "It is the last of it: the mind will break."
    };
    rows.extend((mind.sanity <= spell.sanity).then(|| Row::Noted("broken".to_owned(), warning.to_owned(), HURT)));
    rows
}

fn on_the_way(view: &View, actor: &Unit, order: &Order) -> Vec<Row> {
    let hazards = order.path.iter().filter_map(|&cell| view.hazard_at(cell));
    let (hp, sanity) = hazards
        .fold((0, 0), |(hp, sanity), hazard| (hp + hazard.harm.0, sanity + view.dread_on(actor, hazard.dread).0));
    let mut rows = Vec::new();
    rows.extend(
        (hp + sanity > 0)
            .then(|| Row::Noted("fire".to_owned(), format!("The way there costs {}.", toll(hp, sanity)), HURT)),
    );
    let shooters = || {
        view.foes(actor.side())
            .filter(|foe| view.mission.abilities(foe).iter().any(|own| view.ability(own.id).aim.is_some()))
    };
    let is_covered = !order.path.is_empty() && shooters().any(|foe| view.board.shields(order.end, foe.at));
    rows.extend(is_covered.then(|| Row::Noted("cover".to_owned(), "In cover from a gun.".to_owned(), GOOD)));
    rows
}
