//! A chronicle between two missions, or before the first, or after the last.

use super::TimedSentence;
use crate::chronicle::{Chronicle, ChronicleSetup};
use crate::content::printable;
use crate::journal::TownStep;
use crate::narration::{Tone, ending, listed, town};

pub struct TownReplay {
    pub setup: ChronicleSetup,
    /// One for each moment, with the line that holds it.
    states: Vec<(usize, Chronicle)>,
    told: Vec<TimedSentence>,
}

impl TownReplay {
    pub(super) fn first(setup: ChronicleSetup, line: usize, start: Chronicle) -> Self {
        let party: Vec<_> = start.party().map(|member| town::introduced(&setup, &start, member.recruit)).collect();
        let mut lines = vec![
            (Tone::Plain, town::prologue(&setup, &start).to_owned()),
            (Tone::Plain, format!("The squad is {}.", listed(&party))),
        ];
        lines.extend(setup.portent(&start).map(|it| (Tone::Mind, format!("The portent: {}. {}", it.name, it.text))));
        lines.extend(
            (1..).zip(setup.tiers()).map(|(number, tier)| (Tone::Mind, format!("Tier {number}: {}", tier.text))),
        );
        Self::new(setup, line, start, lines)
    }

    pub(super) fn after_mission(setup: ChronicleSetup, line: usize, home: Chronicle) -> Self {
        let lines =
            town::headlines(&setup, &home, &home.news).into_iter().map(|(_, text)| (Tone::Plain, text)).collect();
        Self::new(setup, line, home, lines)
    }

    pub(super) fn add(&mut self, line: usize, step: TownStep) {
        let text = town::order(&self.setup, self.at(self.steps()), step.order, &step.after);
        self.states.push((line, step.after));
        self.tell(text.map(|text| (Tone::Plain, text)));
    }

    pub fn steps(&self) -> usize {
        self.states.len() - 1
    }

    pub fn at(&self, moment: usize) -> &Chronicle {
        &self.states[moment].1
    }

    pub fn line(&self, moment: usize) -> usize {
        self.states[moment].0
    }

    pub fn told(&self) -> &[TimedSentence] {
        &self.told
    }

    /// "Night 3 of 7", or how it all ended.
    pub fn title(&self) -> String {
        let chronicle = self.at(0);
        chronicle.ending().map_or_else(
            || self.setup.title(chronicle.chapter),
            |it| ending::ending(&self.setup, chronicle, it).0.into(),
        )
    }

    fn new(setup: ChronicleSetup, line: usize, state: Chronicle, mut lines: Vec<(Tone, String)>) -> Self {
        let mut town_replay = Self { setup, states: vec![(line, state)], told: Vec::new() };
        let (setup, state) = (&town_replay.setup, town_replay.at(0));
        lines.push((Tone::Heading, town_replay.title()));
        if let Some(ending) = state.ending() {
            let fates = state.members.iter().filter_map(|it| ending::epilogue(setup, state, it, ending));
            let credits = state.score.iter().map(|it| format!("{} ({}): {}.", it.kind.name(), it.count, it.points));
            lines.push((Tone::Plain, ending::ending(setup, state, ending).1));
            lines.extend(fates.map(|epilogue| (Tone::Plain, epilogue)));
            lines.push((Tone::Heading, format!("Score: {}", state.total_score())));
            lines.push((Tone::Plain, credits.collect::<Vec<_>>().join(" ")));
        } else if let Some(weather) = setup.weather(state) {
            lines.push((Tone::Plain, weather.to_owned()));
        }
        town_replay.tell(lines);
        town_replay
    }

    fn tell(&mut self, lines: impl IntoIterator<Item = (Tone, String)>) {
        let (moment, lines) = (self.steps(), lines.into_iter().filter(|(_, text)| !text.is_empty()));
        self.told.extend(lines.map(|(tone, text)| (moment, vec![(tone, printable(&text))])));
    }
}
