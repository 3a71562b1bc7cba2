//! A chronicle between two missions, or before the first, or after the last.

use super::Told;
use crate::chronicle::{Chronicle, News, Premise};
use crate::content::printable;
use crate::game::narrator::listed;
use crate::game::{Tone, town};
use crate::journal::TownStep;

pub struct Stay {
    pub premise: Premise,
    /// One for each moment, with the line that holds it.
    states: Vec<(usize, Chronicle)>,
    told: Vec<Told>,
}

impl Stay {
    pub(super) fn first(premise: Premise, line: usize, start: Chronicle) -> Self {
        let party: Vec<_> = start.party().map(|member| format!("the {}", premise.name(member.recruit))).collect();
        let mut lines = vec![
            (Tone::Plain, premise.saga().prologue.clone()),
            (Tone::Plain, format!("The squad is {}.", listed(&party))),
        ];
        lines.extend(premise.portent(&start).map(|it| (Tone::Mind, format!("The portent: {}. {}", it.name, it.text))));
        Self::new(premise, line, start, lines)
    }

    pub(super) fn homecoming(premise: Premise, line: usize, home: Chronicle) -> Self {
        let alike = home.news.chunk_by(|a, b| matches!((a, b), (News::Levelled(_), News::Levelled(_))));
        let tell = |alike: &[News]| {
            let name = |news: &News| if let News::Levelled(who) = *news { premise.name(who) } else { "" };
            let names: Vec<_> = alike.iter().map(|news| format!("the {}", name(news))).collect();
            match alike {
                [only] => town::news(&premise, *only),
                _ => format!("A level is gained by {}.", listed(&names)),
            }
        };
        let lines = alike.map(|alike| (Tone::Plain, tell(alike))).collect();
        Self::new(premise, line, home, lines)
    }

    pub(super) fn add(&mut self, line: usize, step: TownStep) {
        let text = town::order(&self.premise, self.at(self.steps()), step.order, &step.after);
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

    pub fn told(&self) -> &[Told] {
        &self.told
    }

    /// "Night 3 of 7", or how it all ended.
    pub fn title(&self) -> String {
        let chronicle = self.at(0);
        chronicle
            .close()
            .map_or_else(|| self.premise.title(chronicle.chapter), |it| town::ending(&self.premise, it).0.into())
    }

    fn new(premise: Premise, line: usize, state: Chronicle, mut lines: Vec<(Tone, String)>) -> Self {
        let mut stay = Self { premise, states: vec![(line, state)], told: Vec::new() };
        let (premise, state) = (&stay.premise, stay.at(0));
        lines.push((Tone::Heading, stay.title()));
        if let Some(close) = state.close() {
            let fates = state.members.iter().filter_map(|it| Some(premise.epilogue(it.recruit, it.fate(close)?)));
            let credits = state.score.iter().map(|it| format!("{} ({}): {}.", it.merit.name(), it.count, it.points));
            lines.push((Tone::Plain, town::ending(premise, close).1));
            lines.extend(fates.map(|epilogue| (Tone::Plain, epilogue.to_owned())));
            lines.push((Tone::Heading, format!("Score: {}", state.total_score())));
            lines.push((Tone::Plain, credits.collect::<Vec<_>>().join(" ")));
        } else if premise.finale_stage(state.chapter).is_none() {
            lines.push((Tone::Plain, premise.night(state.chapter).text.clone()));
        }
        stay.tell(lines);
        stay
    }

    fn tell(&mut self, lines: impl IntoIterator<Item = (Tone, String)>) {
        let (moment, lines) = (self.steps(), lines.into_iter().filter(|(_, text)| !text.is_empty()));
        self.told.extend(lines.map(|(tone, text)| (moment, vec![(tone, printable(&text))])));
    }
}
