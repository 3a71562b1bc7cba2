//! A whole recording as prose, with no cells, ids or footwork: a paragraph for each side's turn.

use std::collections::{BTreeMap, BTreeSet};

use super::ability_results::AbilityResults;
use super::page::{Page, Passage};

use crate::content::{Ability, Effect, Id, Side};
use crate::narration::{Narrator, Sentence, Tone, Viewpoint, intro, listed};
use crate::replay::{BattleReplay, Replay, ReplayPart, TownReplay};
use crate::rules::{Battle, Cause, Event, Firing, Gait, HuntEvent, Mission, Track, Unit, UnitId};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

pub fn story(replay: &Replay) -> Vec<Passage> {
    let mut page = Page::default();
    let viewpoint = if replay.has_secrets() { Viewpoint::Squad } else { Viewpoint::AllSeeing };
    for part in &replay.parts {
        match part {
            ReplayPart::Town(town_replay) => tell_town(&mut page, town_replay),
            ReplayPart::Battle(battle_replay) => {
                tell_battle(&mut page, battle_replay, viewpoint, replay.parts.len() > 1);
            }
        }
    }
    if !replay.is_over() {
        page.paragraph("There the story stands, unfinished.");
    }
    page.finish()
}

pub(super) fn words(phrases: &[(Tone, String)]) -> String {
    phrases.iter().map(|(_, text)| text.as_str()).collect()
}

fn tell_town(page: &mut Page, town_replay: &TownReplay) {
    let mut has_begun = false;
    page.end_paragraph();
    for (moment, sentence) in town_replay.told() {
        if *moment > 0 && !std::mem::replace(&mut has_begun, true) {
            page.end_paragraph();
        }
        if sentence[0].0 == Tone::Heading { page.heading(&words(sentence)) } else { page.sentence(&words(sentence)) }
    }
}

fn tell_battle(page: &mut Page, battle_replay: &BattleReplay, viewpoint: Viewpoint, is_titled: bool) {
    let (mission, narrator) =
        (battle_replay.mission(), Narrator::new(viewpoint).with_names(cast(battle_replay, viewpoint)));
    let mut writer =
        StoryWriter { page, mission, narrator, pending: None, wielded: BTreeMap::new(), set_off: BTreeSet::new() };
    let squad = battle_replay.start().units.iter().filter(|unit| unit.side() == Side::Squad).map(|unit| unit.id);
    let names: Vec<_> = squad.clone().map(|unit| writer.name(unit)).collect();
    if is_titled {
        writer.page.heading(&mission.scene().name);
    }
    writer.page.paragraph(&format!("{} It falls to {}.", mission.scene().text, listed(&names)));
    writer.page.everyone = names;
    writer.page.heading(&intro(mission, battle_replay.start()));
    let mut result = None;
    battle_replay.each_event(|_, battle, event| match event {
        // The result is told after all that came with it.
        Event::Ended(_) => result = writer.narrator.tell(mission, battle, event),
        _ if viewpoint.shows(mission, battle, event) => writer.hear(battle, event),
        _ => writer.overhear(battle, event),
    });
    writer.finish_ability();
    if let Some(result) = result {
        let end = battle_replay.at(battle_replay.steps());
        let (left, gone): (Vec<_>, Vec<_>) =
            squad.filter(|&unit| end.is_lost(unit)).partition(|&unit| end.unit(unit).is_some());
        let called = |units: Vec<UnitId>| units.into_iter().map(|unit| writer.name(unit)).collect::<Vec<_>>();
        let losses = [("It has cost them", called(gone)), ("Left on the field:", called(left))];
        page.heading(&words(&result));
        for (opening, names) in losses.iter().filter(|(_, names)| !names.is_empty()) {
            page.paragraph(&format!("{opening} {}.", listed(names)));
        }
    }
}

struct StoryWriter<'a> {
    page: &'a mut Page,
    mission: &'a Mission,
    narrator: Narrator,
    pending: Option<AbilityResults>,
    /// What each unit last struck with, which need not be named again.
    wielded: BTreeMap<UnitId, Id<Ability>>,
    /// The indices of the abilities that triggers have used so far.
    set_off: BTreeSet<usize>,
}

impl StoryWriter<'_> {
    fn hear(&mut self, battle: &Battle, event: &Event) {
        self.tell(battle, event);
        if let Some(remark) = self.narrator.remark(self.mission, battle) {
            self.finish_ability();
            self.page.sentence(&words(&remark));
        }
    }

    fn tell(&mut self, battle: &Battle, event: &Event) {
        let sentence = self.narrator.tell(self.mission, battle, event);
        if self.pending.as_mut().and_then(|pending| pending.add(battle, event)).is_some() {
            return;
        }
        let was = |unit, test: fn(&Unit) -> bool| battle.unit(unit).is_some_and(test);
        match *event {
            Event::Used { unit, ability, .. }
            | Event::Landed { unit, ability, .. }
            | Event::Triggered { unit, firing: Firing { ability, .. }, .. } => {
                let is_reload = matches!(self.mission.content.abilities[ability].effects[..], [Effect::Reload]);
                if !is_reload
                    && self.pending.as_ref().is_none_or(|pending| (pending.user, pending.ability) != (unit, ability))
                {
                    self.finish_ability();
                    // A trigger that comes to nothing is told of once, since some fire every round.
                    let is_stale = matches!(event, Event::Triggered { .. }) && !self.set_off.insert(ability.index());
                    self.pending = Some(AbilityResults::new(unit, ability, sentence.is_some() && !is_stale));
                }
            }
            Event::Moved { gait: Gait::Leap, .. } => {}
            Event::Bleeding { unit, rounds } if rounds.0 > 0 && was(unit, |it| it.body.bleeding.0 > 0) => {}
            Event::Tracked { unit, track: Track::Seen } if was(unit, |it| !is_met(it)) => {
                self.clause(unit, if sentence.is_some() { "is found unaware" } else { "comes into sight" });
            }
            Event::Appeared(ref unit) if is_met(unit) => self.clause(unit.id, "appears"),
            Event::Hunt(HuntEvent::Alerted { unit, .. }) if was(unit, |it| !is_met(it)) => {}
            Event::TurnBegan { .. }
            | Event::Hunt(
                HuntEvent::Chose { .. } | HuntEvent::Contact(_) | HuntEvent::Forked { .. } | HuntEvent::Phase(_),
            ) => {
                self.finish_ability();
                self.pending = None;
                self.page.end_paragraph();
                self.write(sentence.as_ref());
            }
            Event::HpChanged { unit, cause: Cause::Hazard(kind), .. }
            | Event::SanityChanged { unit, cause: Cause::Hazard(kind), .. } => {
                self.clause(
                    unit,
                    &format!("is caught in the {}", self.mission.content.hazards[kind].name.to_lowercase()),
                );
            }
            _ => self.write(sentence.as_ref()),
        }
    }

    /// For an event out of sight, of which at most a noise is told.
    fn overhear(&mut self, battle: &Battle, event: &Event) {
        if event.ability_use().is_some() {
            self.finish_ability();
            self.pending = None;
        }
        let sentence = self.narrator.tell(self.mission, battle, event);
        self.write(sentence.as_ref());
    }

    fn write(&mut self, sentence: Option<&Sentence>) {
        let Some(sentence) = sentence else { return };
        self.finish_ability();
        let text = |phrases: &[(Tone, String)]| match phrases {
            [ability_use @ .., _, (Tone::Body | Tone::Mind, amount), _] => {
                format!("{} ({amount}).", words(ability_use))
            }
            _ => words(phrases),
        };
        match sentence.as_slice() {
            [(Tone::Heading, _), ..] => self.page.heading(&words(sentence)),
            [(Tone::Name(_), name), rest @ ..]
                if words(rest).starts_with(' ') && !words(rest).contains(". ") && !words(rest).contains('“') =>
            {
                self.page.clause(name, text(rest).trim().trim_end_matches('.'));
            }
            whole => self.page.sentence(&text(whole)),
        }
    }

    fn clause(&mut self, unit: UnitId, predicate: &str) {
        self.finish_ability();
        self.page.clause(&self.name(unit), predicate);
    }

    /// Tells what it has come to so far. More may follow.
    fn finish_ability(&mut self) {
        let Some(mut pending) = self.pending.take() else { return };
        let (user, ability) = (self.name(pending.user), &self.mission.content.abilities[pending.ability].name);
        match (pending.take_results(&|unit| self.name(unit)), std::mem::take(&mut pending.is_news)) {
            (Some(results), _) if self.wielded.insert(pending.user, pending.ability) == Some(pending.ability) => {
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
        self.pending = Some(pending);
    }

    fn name(&self, unit: UnitId) -> String {
        self.narrator.name(unit).unwrap_or("something").to_owned()
    }
}

fn is_met(unit: &Unit) -> bool {
    unit.side() == Side::Squad || unit.track != Track::Unknown
}

/// A name for everyone who comes into the story. Those of one kind are told apart by the order in which they do.
fn cast(battle_replay: &BattleReplay, viewpoint: Viewpoint) -> BTreeMap<UnitId, String> {
    let mut kinds = BTreeMap::<&str, Vec<UnitId>>::new();
    let mut names = BTreeMap::new();
    let mut enrol = |unit: &Unit| {
        if battle_replay.mission().is_named(unit) {
            names.insert(unit.id, battle_replay.mission().the(unit));
            return;
        }
        let alike = kinds.entry(&battle_replay.mission().kind(unit).name).or_default();
        alike.extend(Some(unit.id).filter(|id| !alike.contains(id)));
    };
    battle_replay.start().units.iter().filter(|unit| is_met(unit)).for_each(&mut enrol);
    battle_replay.each_event(|_, battle, event| match *event {
        _ if !viewpoint.shows(battle_replay.mission(), battle, event) => {}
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
