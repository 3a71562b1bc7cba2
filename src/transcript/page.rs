//! Sentences into paragraphs. What one unit does next, or what several do alike, is run into one sentence.

use crate::content::printable;
use crate::narration::listed;
use crate::narration::town::capitalised;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub is_heading: bool,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Page {
    passages: Vec<Passage>,
    /// Whether the last paragraph takes more sentences.
    is_open: bool,
    /// The sentence being gathered. At most one of these has more than one entry.
    subjects: Vec<String>,
    predicates: Vec<String>,
    /// The squad, who need not be listed when they all do alike.
    pub everyone: Vec<String>,
}

const MOST_PREDICATES: usize = 3;
const PLURALS: [(&str, &str); 10] = [
    ("is", "are"),
    ("has", "have"),
    ("comes", "come"),
    ("stirs", "stir"),
    ("suffers", "suffer"),
    ("recovers", "recover"),
    ("uses", "use"),
    ("flees", "flee"),
    ("dies", "die"),
    ("dodges", "dodge"),
];

fn plural(predicate: &str) -> Option<String> {
    let verb = predicate.split(' ').next()?;
    let (_, plural) = PLURALS.iter().find(|(singular, _)| *singular == verb)?;
    Some(format!("{plural}{}", predicate[verb.len()..].replace(" its ", " their ")))
}

impl Page {
    pub fn finish(mut self) -> Vec<Passage> {
        self.end_paragraph();
        self.passages
    }

    pub fn heading(&mut self, text: &str) {
        self.end_paragraph();
        // A round in which nothing was done is passed over.
        self.passages.pop_if(|last| last.is_heading && last.text.starts_with("Round "));
        self.passages.push(Passage { is_heading: true, text: printable(text) });
    }

    pub fn clause(&mut self, subject: &str, predicate: &str) {
        let (subject, predicate) = (subject.to_owned(), predicate.to_owned());
        let is_repeat = self.subjects.contains(&subject) && self.predicates.contains(&predicate);
        if is_repeat && !predicate.contains(char::is_numeric) {
            return;
        }
        if !is_repeat && self.subjects == [subject.as_str()] && self.predicates.len() < MOST_PREDICATES {
            self.predicates.push(predicate);
        } else if !is_repeat && self.predicates == [predicate.as_str()] && plural(&predicate).is_some() {
            self.subjects.push(subject);
        } else {
            self.end_sentence();
            let predicate = if is_repeat { predicate + " again" } else { predicate };
            (self.subjects, self.predicates) = (vec![subject], vec![predicate]);
        }
    }

    pub fn sentence(&mut self, text: &str) {
        self.end_sentence();
        let text = printable(&capitalised(text.trim()));
        if text.is_empty() {
            return;
        }
        match self.passages.last_mut().filter(|_| self.is_open) {
            Some(last) => last.text.extend([" ", &text]),
            None => self.passages.push(Passage { is_heading: false, text }),
        }
        self.is_open = true;
    }

    pub fn paragraph(&mut self, text: &str) {
        self.end_paragraph();
        self.sentence(text);
        self.end_paragraph();
    }

    pub fn end_paragraph(&mut self) {
        self.end_sentence();
        self.is_open = false;
    }

    fn end_sentence(&mut self) {
        let (subjects, predicates) = (std::mem::take(&mut self.subjects), std::mem::take(&mut self.predicates));
        match subjects.len() {
            0 => {}
            1 => self.sentence(&format!("{} {}.", subjects[0], listed(&predicates))),
            count => {
                let is_everyone =
                    count > 2 && count == self.everyone.len() && self.everyone.iter().all(|it| subjects.contains(it));
                let who = if is_everyone { "they all".to_owned() } else { listed(&subjects) };
                self.sentence(&format!("{who} {}.", plural(&predicates[0]).unwrap_or_default()));
            }
        }
    }
}
