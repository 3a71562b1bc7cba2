//! A whole recording as prose, with no cells, ids or footwork: a paragraph for each side's turn.

use std::collections::BTreeMap;

use super::blows::Blow;
use super::page::{Page, Passage};
use super::{Narrator, Sentence, Tone, Witness, listed, opening};
use crate::content::{Ability, Effect, Id, Side};
use crate::game::{Part, Reel, Stay, Take};
use crate::rules::{Battle, Cause, Event, Firing, Gait, HuntEvent, Mission, Track, Unit, UnitId};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

pub fn story(reel: &Reel) -> Vec<Passage> {
    let mut page = Page::default();
    for part in &reel.parts {
        match part {
            Part::Town(stay) => tell_town(&mut page, stay),
            Part::Field(take) => tell_field(&mut page, take, reel.parts.len() > 1),
        }
    }
    if !reel.is_over() {
        page.paragraph("There the story stands, unfinished.");
    }
    page.finish()
}

pub(super) fn words(phrases: &[(Tone, String)]) -> String {
    phrases.iter().map(|(_, text)| text.as_str()).collect()
}

fn tell_town(page: &mut Page, stay: &Stay) {
    let mut has_begun = false;
    page.end_paragraph();
    for (moment, sentence) in stay.told() {
        if *moment > 0 && !std::mem::replace(&mut has_begun, true) {
            page.end_paragraph();
        }
        if sentence[0].0 == Tone::Heading { page.heading(&words(sentence)) } else { page.sentence(&words(sentence)) }
    }
}

fn tell_field(page: &mut Page, take: &Take, is_titled: bool) {
    let (mission, narrator) = (take.mission(), Narrator { names: cast(take), ..Narrator::new(Witness::Onlooker) });
    let mut teller = Teller { page, mission, narrator, blow: None, wielded: BTreeMap::new() };
    let squad = take.start().units.iter().filter(|unit| unit.side() == Side::Squad).map(|unit| unit.id);
    let names: Vec<_> = squad.clone().map(|unit| teller.name(unit)).collect();
    if is_titled {
        teller.page.heading(&mission.scene().name);
    }
    teller.page.paragraph(&format!("{} It falls to {}.", mission.scene().text, listed(&names)));
    teller.page.everyone = names;
    teller.page.heading(&opening(mission, take.start()));
    let mut result = None;
    take.each_event(|_, battle, event| match event {
        // The result is told after all that came with it.
        Event::Ended(_) => result = teller.narrator.tell(mission, battle, event),
        _ => teller.hear(battle, event),
    });
    teller.finish_blow();
    if let Some(result) = result {
        let end = take.at(take.steps());
        let lost: Vec<_> = squad.filter(|&unit| end.is_lost(unit)).map(|unit| teller.name(unit)).collect();
        page.heading(&words(&result));
        if !lost.is_empty() {
            page.paragraph(&format!("It has cost them {}.", listed(&lost)));
        }
    }
}

struct Teller<'a> {
    page: &'a mut Page,
    mission: &'a Mission,
    narrator: Narrator,
    blow: Option<Blow>,
    /// What each unit last struck with, which need not be named again.
    wielded: BTreeMap<UnitId, Id<Ability>>,
}

impl Teller<'_> {
    fn hear(&mut self, battle: &Battle, event: &Event) {
        let sentence = self.narrator.tell(self.mission, battle, event);
        if self.blow.as_mut().and_then(|blow| blow.add(battle, event)).is_some() {
            return;
        }
        let was = |unit, test: fn(&Unit) -> bool| battle.unit(unit).is_some_and(test);
        match *event {
            Event::Used { unit, ability, .. }
            | Event::Landed { unit, ability, .. }
            | Event::Triggered { unit, firing: Firing { ability, .. }, .. } => {
                let is_reload = matches!(self.mission.content.abilities[ability].effects[..], [Effect::Reload]);
                if !is_reload && self.blow.as_ref().is_none_or(|blow| (blow.user, blow.ability) != (unit, ability)) {
                    self.finish_blow();
                    self.blow = Some(Blow::new(unit, ability, sentence.is_some()));
                }
            }
            Event::Moved { gait: Gait::Leap, .. } => {}
            Event::Bleeding { unit, rounds } if rounds.0 > 0 && was(unit, |it| it.body.bleeding.0 > 0) => {}
            Event::Tracked { unit, track: Track::Seen } if was(unit, |it| !is_met(it)) => {
                self.clause(unit, if sentence.is_some() { "is found unaware" } else { "comes into sight" });
            }
            Event::Appeared(ref unit) if is_met(unit) => self.clause(unit.id, "appears"),
            Event::Hunt(HuntEvent::Alerted { unit, .. }) if was(unit, |it| !is_met(it)) => {}
            Event::TurnBegan { .. } | Event::Hunt(HuntEvent::Chose { .. } | HuntEvent::Contact(_)) => {
                self.finish_blow();
                self.blow = None;
                self.page.end_paragraph();
                sentence.inspect(|sentence| self.write(sentence));
            }
            Event::HpChanged { unit, cause: Cause::Hazard(kind), .. }
            | Event::SanityChanged { unit, cause: Cause::Hazard(kind), .. } => {
                self.clause(
                    unit,
                    &format!("is caught in the {}", self.mission.content.hazards[kind].name.to_lowercase()),
                );
            }
            _ => drop(sentence.inspect(|sentence| self.write(sentence))),
        }
    }

    fn write(&mut self, sentence: &Sentence) {
        self.finish_blow();
        let text = |phrases: &[(Tone, String)]| match phrases {
            [ability_use @ .., _, (Tone::Body | Tone::Mind, amount), _] => {
                format!("{} ({amount}).", words(ability_use))
            }
            _ => words(phrases),
        };
        match sentence.as_slice() {
            [(Tone::Heading, _), ..] => self.page.heading(&words(sentence)),
            [(Tone::Name(_), name), rest @ ..] if words(rest).starts_with(' ') && !words(rest).contains(". ") => {
                self.page.clause(name, text(rest).trim().trim_end_matches('.'));
            }
            whole => self.page.sentence(&text(whole)),
        }
    }

    fn clause(&mut self, unit: UnitId, predicate: &str) {
        self.finish_blow();
        self.page.clause(&self.name(unit), predicate);
    }

    /// Tells what it has come to so far. More may follow.
    fn finish_blow(&mut self) {
        let Some(mut blow) = self.blow.take() else { return };
        let (user, ability) = (self.name(blow.user), &self.mission.content.abilities[blow.ability].name);
        match (blow.take_results(&|unit| self.name(unit)), std::mem::take(&mut blow.is_news)) {
            (Some(results), _) if self.wielded.insert(blow.user, blow.ability) == Some(blow.ability) => {
                // A list within a list could not be followed.
                if results.contains(" and ") {
                    self.page.sentence(&format!("{user} {results}."));
                } else {
                    self.page.clause(&user, &results);
                }
            }
            (Some(results), _) => self.page.sentence(&format!("{user}'s {ability} {results}.")),
            (None, true) => self.page.clause(&user, &format!("uses {ability}")),
            (None, false) => {}
        }
        self.blow = Some(blow);
    }

    fn name(&self, unit: UnitId) -> String {
        self.narrator.names.get(&unit).cloned().unwrap_or_else(|| "something".to_owned())
    }
}

fn is_met(unit: &Unit) -> bool {
    unit.side() == Side::Squad || unit.track != Track::Unknown
}

/// A name for everyone who comes into the story. Those of one kind are told apart by the order in which they do.
fn cast(take: &Take) -> BTreeMap<UnitId, String> {
    let mut kinds = BTreeMap::<&str, Vec<UnitId>>::new();
    let mut enrol = |unit: &Unit| {
        let alike = kinds.entry(&take.mission().kind(unit).name).or_default();
        alike.extend(Some(unit.id).filter(|id| !alike.contains(id)));
    };
    take.start().units.iter().filter(|unit| is_met(unit)).for_each(&mut enrol);
    take.each_event(|_, battle, event| match *event {
        Event::Appeared(ref unit) if is_met(unit) => enrol(unit),
        Event::Tracked { unit, track: Track::Seen }
        | Event::Used { unit, .. }
        | Event::Triggered { unit, .. }
        | Event::Shot { target: unit, .. }
        | Event::HpChanged { unit, .. }
        | Event::SanityChanged { unit, .. }
        | Event::StatusGained { unit, .. }
        | Event::Reacted { unit, .. }
        | Event::Removed { unit, .. } => battle.unit(unit).into_iter().for_each(&mut enrol),
        _ => {}
    });
    let mut names = BTreeMap::new();
    for (name, units) in kinds {
        let name = name.strip_prefix("The ").unwrap_or(name);
        names.extend(units.iter().enumerate().map(|(place, &unit)| match ORDINALS.get(place) {
            _ if units.len() == 1 => (unit, format!("the {name}")),
            Some(ordinal) => (unit, format!("the {ordinal} {name}")),
            None => (unit, format!("{name} {}", place + 1)),
        }));
    }
    names
}
