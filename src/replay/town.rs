//! A chronicle between two missions, or before the first, or after the last.

use super::TimedSentence;
use crate::chronicle::{Chronicle, ChronicleSetup, News};
use crate::content::printable;
use crate::journal::TownStep;
use crate::narration::{Tone, listed, town};

pub struct TownReplay {
    pub setup: ChronicleSetup,
    /// One for each moment, with the line that holds it.
    states: Vec<(usize, Chronicle)>,
    told: Vec<TimedSentence>,
}

impl TownReplay {
    pub(super) fn first(setup: ChronicleSetup, line: usize, start: Chronicle) -> Self {
        let party: Vec<_> = start.party().map(|member| format!("the {}", setup.name(member.recruit))).collect();
        let mut lines = vec![
            (Tone::Plain, setup.rules().prologue.clone()),
            (Tone::Plain, format!("The squad is {}.", listed(&party))),
        ];
        lines.extend(setup.portent(&start).map(|it| (Tone::Mind, format!("The portent: {}. {}", it.name, it.text))));
        Self::new(setup, line, start, lines)
    }

    pub(super) fn after_mission(setup: ChronicleSetup, line: usize, home: Chronicle) -> Self {
        let alike = home.news.chunk_by(|a, b| matches!((a, b), (News::Levelled(_), News::Levelled(_))));
        let tell = |alike: &[News]| {
            let name = |news: &News| if let News::Levelled(who) = *news { setup.name(who) } else { "" };
            let names: Vec<_> = alike.iter().map(|news| format!("the {}", name(news))).collect();
            match alike {
                [only] => town::news(&setup, *only),
                _ => format!("A level is gained by {}.", listed(&names)),
            }
        };
        let lines = alike.map(|alike| (Tone::Plain, tell(alike))).collect();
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
        chronicle
            .ending()
            .map_or_else(|| self.setup.title(chronicle.chapter), |it| town::ending(&self.setup, it).0.into())
    }

    fn new(setup: ChronicleSetup, line: usize, state: Chronicle, mut lines: Vec<(Tone, String)>) -> Self {
        let mut town_replay = Self { setup, states: vec![(line, state)], told: Vec::new() };
        let (setup, state) = (&town_replay.setup, town_replay.at(0));
        lines.push((Tone::Heading, town_replay.title()));
        if let Some(ending) = state.ending() {
            let fates = state.members.iter().filter_map(|it| Some(setup.epilogue(it.recruit, it.fate(ending)?)));
            let credits = state.score.iter().map(|it| format!("{} ({}): {}.", it.kind.name(), it.count, it.points));
            lines.push((Tone::Plain, town::ending(setup, ending).1));
            lines.extend(fates.map(|epilogue| (Tone::Plain, epilogue.to_owned())));
            lines.push((Tone::Heading, format!("Score: {}", state.total_score())));
            lines.push((Tone::Plain, credits.collect::<Vec<_>>().join(" ")));
        } else if setup.finale_part(state.chapter).is_none() {
            lines.push((Tone::Plain, setup.night(state.chapter).text.clone()));
        }
        town_replay.tell(lines);
        town_replay
    }

    fn tell(&mut self, lines: impl IntoIterator<Item = (Tone, String)>) {
        let (moment, lines) = (self.steps(), lines.into_iter().filter(|(_, text)| !text.is_empty()));
        self.told.extend(lines.map(|(tone, text)| (moment, vec![(tone, printable(&text))])));
    }
}
