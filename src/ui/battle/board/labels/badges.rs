//! The icons for what a unit is going through.

use macroquad::color::Color;

use crate::content::{Side, Sort};
use crate::rules::{ActiveStatus, MindState, Observation, Unit};
use crate::ui::gfx::palette::{GOLD, HURT, MARKED, MONSTER, SANITY, TEXT};

/// The most pressing first.
pub fn of(view: &Observation, unit: &Unit) -> Vec<(String, Color)> {
    let state = unit.mind.map(|mind| if mind.afflicted.is_some() { MindState::Broken } else { mind.state() });
    let is_marked = view.delayed.iter().any(|attack| attack.would_catch(&view.mission, unit, unit.at));
    let plain = [
        (unit.enthralled.is_some(), "enthralled", if unit.side() == Side::Squad { GOLD } else { MONSTER }),
        (is_marked, "hourglass", MARKED),
        (!unit.stands() && unit.side() == Side::Squad, "downed", HURT),
        (unit.bond.is_some(), "captive", HURT),
        (state == Some(MindState::Broken), "broken", SANITY),
        (state == Some(MindState::Touched), "touched", SANITY),
        (unit.readiness.unaware, "asleep", TEXT),
        (unit.readiness.watch.is_some(), "overwatch", GOLD),
    ];
    // What an investigator always has would crowd out what has just happened. Their card lists it.
    let placed = view.mission.scene().units.iter().find(|it| unit.mind.is_some() && *it.id == *unit.identity.label);
    let is_news = |it: &&ActiveStatus| {
        let status = &view.content().statuses[it.status];
        let is_kit = it.until.is_none() && status.sort != Sort::Plain;
        !view.is_travelling()
            && !status.quiet
            && !is_kit
            && placed.is_none_or(|placed| placed.statuses.iter().all(|own| own.id != it.status))
    };
    let active = unit.statuses.iter().filter(is_news).map(|it| (view.content().status_icon_of(it.status), TEXT));
    let plain = plain.into_iter().filter(|(holds, ..)| *holds).map(|(_, icon, colour)| (icon, colour));
    plain.chain(active).map(|(icon, colour)| (icon.to_owned(), colour)).collect()
}
