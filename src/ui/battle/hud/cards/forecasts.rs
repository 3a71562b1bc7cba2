//! What a proposed order would do: the rules' own forecast, in words.

use macroquad::color::Color;

use super::abilities::effects;
use super::{costs, counted, loss_in_words};
use crate::content::{Ability, Hp, Round, Sanity};
use crate::dice::Odds;
use crate::rules::{Event, Exit, Forecast, Observation, Shot, Unit, UnitChange, UnitId};
use crate::ui::battle::play::{HitOdds, Order, Preview};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MARKED, MUTED, OMEN, SANITY, TEXT};
use crate::ui::widgets::{Card, Row};

const MOST_ROWS: usize = 10;

/// A plain move gets a card only if there is something to say of it.
pub fn order(view: &Observation, order: &Order, preview: &Preview) -> Option<Card> {
    let actor = view.unit(order.unit)?;
    let mut rows = Vec::new();
    let mut title = "Move".to_owned();
    if let Some((ability_use, forecast)) = &order.ability_use {
        let ability = view.ability(ability_use.ability);
        title.clone_from(&ability.name);
        rows.extend(results(view, ability, forecast, preview));
        rows.extend(dodgers(view, actor, forecast, preview));
        rows.extend(price(actor, ability));
    }
    rows.extend(on_the_way(view, actor, order));
    if order.ability_use.is_none() {
        let attackers = preview
            .latest()
            .omens
            .iter()
            .filter(|omen| omen.targets.contains(&actor.id) && omen.attack(view.content()).is_some());
        let names: Vec<_> = attackers.filter_map(|omen| Some(view.kind(view.unit(omen.unit)?).name.as_str())).collect();
        if !names.is_empty() {
            rows.push(Row::Noted("threat".to_owned(), format!("Attacked here by: {}.", names.join(", ")), OMEN));
        }
        rows.extend(shots_from_there(view, order, preview));
    }
    rows.extend(costs::comparison(view, &preview.now.cost, &preview.latest().cost));
    if rows.is_empty() && order.ability_use.is_none() {
        return None;
    }
    let note = if order.ability_use.is_some() && !order.path.is_empty() { "with move, " } else { "" };
    rows.insert(0, Row::Title(title, GOLD, format!("{note}{} AP", order.cost)));
    Some(Card(rows))
}

/// The best few, if the move leaves the AP for one.
fn shots_from_there(view: &Observation, order: &Order, preview: &Preview) -> Vec<Row> {
    let mut odds = preview.odds.clone();
    odds.retain(|_| preview.reach_with_attack.contains(&order.end));
    odds.sort_by_key(|odds| -odds.chance * odds.harm.0);
    let row = |odds: &HitOdds| {
        let name = &view.kind(view.unit(odds.unit)?).name;
        Some(Row::Pair(format!("Shot at {name}"), format!("{}% for {}", odds.chance, odds.harm), GOLD))
    };
    odds.iter().take(2).filter_map(row).collect()
}

fn results(view: &Observation, ability: &Ability, forecast: &Forecast, preview: &Preview) -> Vec<Row> {
    let mut rows = Vec::new();
    if let [shot] = forecast.shots[..] {
        rows.extend(odds(ability, shot));
    }
    if ability.delay > Round::ZERO {
        let text = format!("Lands in {}. If nobody moves:", counted(ability.delay.0, "round"));
        rows.push(Row::Noted("hourglass".to_owned(), text, MARKED));
    }
    rows.extend(triggers(view, forecast));
    let mut changes = Vec::new();
    for unit in forecast.changed() {
        let mut known =
            view.unit(unit).into_iter().chain(forecast.outcomes.iter().filter_map(|it| it.after.unit(unit)));
        let mut name = known.next().map(|unit| view.kind(unit).name.clone());
        let dodges = preview.dodges.iter().any(|dodge| dodge.unit == unit);
        // Each is named once, or two rows for one Cultist would read as two Cultists.
        let row = |(text, colour)| Row::Pair(name.take().unwrap_or_default(), text, colour);
        changes.extend(changes_to(view, forecast, unit, dodges).into_iter().map(row));
    }
    if changes.len() > MOST_ROWS {
        let left_out = changes.split_off(MOST_ROWS - 1).len();
        changes.push(Row::Text(format!("And {left_out} more."), MUTED));
    }
    if changes.is_empty() && forecast.shots.is_empty() && preview.dodges.is_empty() {
        changes.push(Row::Text(ability.text.clone(), TEXT));
    }
    rows.extend(changes);
    if forecast.impact.affected.iter().any(|&id| view.unit(id).is_some_and(|unit| !unit.is_seen_by(view.side))) {
        rows.push(Row::Text("If it is still there.".to_owned(), MUTED));
    }
    if !forecast.is_exact {
        rows.push(Row::Text("With so many dice, these odds are an estimate.".to_owned(), MUTED));
    }
    rows
}

/// Each trigger that it could set off, once.
fn triggers(view: &Observation, forecast: &Forecast) -> Vec<Row> {
    let fired = |event: &Event| {
        if let Event::Triggered { unit, firing, .. } = *event { Some((unit, firing.ability)) } else { None }
    };
    let mut all = Vec::new();
    for trigger in forecast.outcomes.iter().flat_map(|outcome| &outcome.events).filter_map(fired) {
        if !all.contains(&trigger) {
            all.push(trigger);
        }
    }
    let row = |trigger: (UnitId, _)| {
        let outcomes =
            forecast.outcomes.iter().filter(|it| it.events.iter().any(|event| fired(event) == Some(trigger)));
        let (owner, chance) = (view.unit(trigger.0)?, chance(outcomes.map(|outcome| outcome.odds).sum())?);
        let ability = view.ability(trigger.1);
        let chance = if chance.is_empty() { chance } else { format!(" ({})", chance.trim()) };
        let text = format!(
            "Sets off {}'s {}{chance}. {}",
            view.mission.the(owner),
            ability.name,
            effects(view.content(), ability)
        );
        let colour = if owner.side() == view.side { GOOD } else { HURT };
        Some(Row::Noted(view.content().icon_of(trigger.1).to_owned(), text, colour))
    };
    all.into_iter().filter_map(row).take(MOST_ROWS / 2).collect()
}

/// Nothing for what is certain, and `None` for what cannot happen.
fn chance(odds: Odds) -> Option<String> {
    match odds.percent() {
        0 => None,
        100 => Some(String::new()),
        percent => Some(format!(" {percent}%")),
    }
}

/// One that `dodges` is spared what the ground under it would do.
fn changes_to(view: &Observation, forecast: &Forecast, unit: UnitId, dodges: bool) -> Vec<(String, Color)> {
    let mut lines = Vec::new();
    let mut add_amount =
        |amount: fn(&UnitChange) -> i32, sign: char, noun: &str, colour| match forecast.range(unit, amount) {
            (_, ..=0) => {}
            (least, most) if least == most => lines.push((format!("{sign}{most} {noun}"), colour)),
            (..=0, most) => lines.push((format!("up to {sign}{most} {noun}"), colour)),
            (least, most) => lines.push((format!("{sign}{least} to {most} {noun}"), colour)),
        };
    if forecast.odds_that(unit, |change| change.is_lethal() && change.exit.is_some()).percent() < 100 {
        add_amount(if dodges { |change| change.hp_lost.0 } else { |change| change.harm().0 }, '−', "HP", HURT);
    }
    add_amount(|change| change.dread().0, '−', "sanity", SANITY);
    add_amount(|change| change.hp_gained.0, '+', "HP", GOOD);
    add_amount(|change| change.sanity_gained.0, '+', "sanity", GOOD);
    add_amount(|change| change.ap_gained, '+', "AP", GOLD);
    add_amount(|change| -change.ap_gained, '−', "AP", GOLD);
    let mut add =
        |odds, text: &str, colour| lines.extend(chance(odds).map(|chance| (format!("{text}{chance}"), colour)));
    let (before, falls) = (view.unit(unit), |change: &UnitChange| change.exit == Some(Exit::Fell));
    let lethal = if before.is_some_and(Unit::is_investigator) { "goes down" } else { "dies" };
    add(
        forecast.odds_that(unit, |change| change.is_lethal() && !falls(change) && (!dodges || change.hp == Hp::ZERO)),
        lethal,
        HURT,
    );
    add(forecast.odds_that(unit, falls), "falls to its death", HURT);
    add(forecast.odds_that(unit, UnitChange::breaks), "breaks", SANITY);
    add(forecast.odds_that(unit, |change| change.is_freed), "goes free", GOOD);
    add(forecast.odds_that(unit, |change| change.is_new), "appears", TEXT);
    let Some(before) = before else { return lines };
    let odds_after = |test: &dyn Fn(&Unit) -> bool| {
        forecast.outcomes.iter().filter(|it| it.after.unit(unit).is_some_and(test)).map(|it| it.odds).sum()
    };
    add(odds_after(&|after| after.bond.is_some() && before.bond.is_none()), "held", TEXT);
    add(odds_after(&|after| after.side() != before.side()), "changes sides", GOLD);
    for (id, status) in view.content().statuses.iter() {
        let is_new = |after: &Unit| after.statuses.iter().any(|it| it.status == id && !before.statuses.contains(it));
        add(odds_after(&is_new), &status.name, TEXT);
        add(odds_after(&|after| before.has(id) && !after.has(id)), &format!("no longer {}", status.name), TEXT);
    }
    lines
}

fn odds(gun: &Ability, shot: Shot) -> Vec<Row> {
    let mut rows = vec![
        Row::Odds(shot.chance(), shot.hit.to_string()),
        Row::Rule,
        Row::Pair(gun.name.clone(), shot.base.to_string(), TEXT),
    ];
    for (reason, points) in [("Range", shot.range), ("Low cover", shot.cover), ("Condition", shot.statuses)] {
        let (sign, colour) = if points < 0 { ('−', HURT) } else { ('+', GOOD) };
        if points != 0 {
            rows.push(Row::Pair(reason.to_owned(), format!("{sign}{}", points.abs()), colour));
        }
    }
    if shot.blocked > Hp::ZERO {
        rows.push(Row::Pair("Hide or armour stops".to_owned(), shot.blocked.to_string(), HURT));
    }
    if shot.graze > Hp::ZERO && shot.chance() < 100 {
        rows.push(Row::Pair("A miss grazes for".to_owned(), shot.graze.to_string(), TEXT));
    }
    rows.push(if shot.hit == Hp::ZERO {
        Row::Text("Even a hit would do no harm.".to_owned(), HURT)
    } else {
        Row::Rule
    });
    rows
}

fn dodgers(view: &Observation, actor: &Unit, forecast: &Forecast, preview: &Preview) -> Vec<Row> {
    let events = || forecast.outcomes.iter().flat_map(|outcome| &outcome.events);
    let is_caught =
        |foe: &&Unit| events().any(|event| matches!(event, Event::HazardLaid(hazard) if hazard.at == foe.at));
    let warning = |foe: &Unit| match (preview.dodges.iter().find(|dodge| dodge.unit == foe.id), &view.kind(foe).name) {
        (Some(dodge), name) if dodge.is_certain => format!("The {name} will dodge out of it, to where its ghost is."),
        (Some(_), name) => format!("The {name} will dodge out of it, most likely to where its ghost is."),
        (None, name) if foe.is_seen_by(view.side) => {
            format!("The {name} has no safe cell to dodge to, that you know of.")
        }
        (None, name) => format!("The {name} can dodge, if it has a safe cell."),
    };
    let able = view.foes(actor.side()).filter(|foe| view.mission.may_react(view, foe)).filter(is_caught);
    able.map(|foe| Row::Noted("dodge".to_owned(), warning(foe), GOLD)).collect()
}

fn price(caster: &Unit, spell: &Ability) -> Vec<Row> {
    let Some(mind) = caster.mind.filter(|_| spell.is_spell()) else { return Vec::new() };
    let mut rows = vec![Row::Pair("Price".to_owned(), format!("−{} sanity", spell.sanity), SANITY)];
    if mind.sanity <= spell.sanity {
        let then = if mind.has_broken { "a second break is madness" } else { "the mind will break" };
        rows.push(Row::Noted("broken".to_owned(), format!("It is the last of it: {then}."), HURT));
    }
    rows
}

fn on_the_way(view: &Observation, actor: &Unit, order: &Order) -> Vec<Row> {
    let (mut rows, mut hp, mut sanity) = (Vec::new(), Hp::ZERO, Sanity::ZERO);
    for hazard in order.path.iter().filter_map(|&cell| view.hazard_at(cell)) {
        let loss = view.mission.hazard_loss(actor, hazard);
        (hp, sanity) = (hp + loss.0, sanity + loss.1);
    }
    if hp.0 + sanity.0 > 0 {
        rows.push(Row::Noted(
            "fire".to_owned(),
            format!("The way there costs {}.", loss_in_words(hp.0, sanity.0)),
            HURT,
        ));
    }
    for attack in order.marks_at_end(view) {
        let (ability, left) = (view.ability(attack.ability), view.turn.moment().rounds_until(attack.lands).0);
        let when = if left > 1 { format!("in {left} turns") } else { "after this turn".to_owned() };
        let text =
            format!("Ends on marked ground. {} lands here {when}. {}", ability.name, effects(view.content(), ability));
        rows.push(Row::Noted("hourglass".to_owned(), text, MARKED));
    }
    let has_gun = |foe: &&Unit| view.mission.abilities(foe).iter().any(|own| view.ability(own.id).aim.is_some());
    if !order.path.is_empty()
        && view.foes(actor.side()).filter(has_gun).any(|foe| view.board.shields(order.end, foe.at))
    {
        rows.push(Row::Noted("cover".to_owned(), "In cover from a gun.".to_owned(), GOOD));
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{on_both, sketch};

    #[test]
    fn a_certain_death_is_told_without_its_damage() {
        on_both(|grid| {
            let told = |hp: i32| {
                let s = sketch(grid, &["D.c..x"]).with("c", &format!("hp: {hp}")).begin();
                let changes = changes_to(&s.view("D"), &s.forecast("D", "revolver", "c").unwrap(), s.id("c"), false);
                changes.into_iter().map(|(text, _)| text).collect::<Vec<_>>()
            };
            assert_eq!(told(1), ["dies"]);
            assert_eq!(told(2), ["−1 to 2 HP", "dies 90%"]);
        });
    }
}
