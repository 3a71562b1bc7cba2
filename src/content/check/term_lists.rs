//! Shared lists of terms. A list is checked once for its numbers, and again for its facts wherever it is used.

use super::brains::{Place, misuse};
use super::{Checker, Known, limits};
use crate::content::{Fact, Ref, Term, TermList};

/// All that one list comes to, with the lists that it uses written out.
struct Expansion<'k> {
    known: &'k Known,
    /// The lists being opened, the outermost first.
    open: Vec<&'k str>,
    facts: Vec<&'k Fact>,
    size: usize,
}

impl Checker<'_> {
    pub fn term_list(&mut self, list: &mut TermList) {
        self.each(0, &mut list.0, |checker, term| checker.term(term, Place::Shared));
        if let Err(cause) = Expansion::of(self.known, &list.0) {
            self.hard_report(&cause);
        }
    }

    pub(super) fn use_of_list(&mut self, list: &mut Ref<TermList>, place: Place) {
        // A list that cannot be written out is reported in its own file.
        if let Some(id) = self.link(list)
            && let Some(TermList(terms)) = &self.known.term_files[id.index()]
            && let Ok(facts) = Expansion::of(self.known, terms)
            && let Some((fact, reason)) = facts.into_iter().find_map(|fact| Some((fact, misuse(fact, place)?)))
        {
            self.hard_report(&format!("`{}` cannot be used here: it reads `{fact:?}`, which {reason}", list.name));
        }
    }
}

impl<'k> Expansion<'k> {
    /// Every fact that the list reads.
    fn of(known: &'k Known, terms: &'k [Term]) -> Result<Vec<&'k Fact>, String> {
        let mut expansion = Self { known, open: Vec::new(), facts: Vec::new(), size: 0 };
        for term in terms {
            expansion.add(term)?;
        }
        Ok(expansion.facts)
    }

    fn add_list(&mut self, name: &str) -> Result<(), String> {
        let Ok(index) = self.known.terms.binary_search_by(|known| known.as_str().cmp(name)) else { return Ok(()) };
        if self.open.contains(&name) {
            return Err(format!("this goes in a circle: {} uses {name}", self.open.join(" uses ")));
        }
        if self.open.len() >= limits::NESTED_LISTS {
            return Err(format!("this uses lists more than {} deep, which is the limit", limits::NESTED_LISTS));
        }
        self.open.push(&self.known.terms[index]);
        for term in self.known.term_files[index].iter().flat_map(|list| &list.0) {
            self.add(term)?;
        }
        self.open.pop();
        Ok(())
    }

    fn add(&mut self, term: &'k Term) -> Result<(), String> {
        self.size += 1;
        if self.size > limits::TERMS {
            return Err(format!(
                "with the lists that it uses, this has more than {} terms, which is the limit",
                limits::TERMS
            ));
        }
        match term {
            Term::Flat(_) => {}
            Term::Per(fact, _) | Term::If(fact, ..) | Term::Curve(fact, _) => self.facts.push(fact),
            Term::Scaled(term, percent) => {
                self.add(term)?;
                self.add(percent)?;
            }
            Term::Use(list) => self.add_list(&list.name)?,
            Term::When(condition, terms) => {
                condition.each_fact(&mut |fact| self.facts.push(fact));
                for term in terms {
                    self.add(term)?;
                }
            }
        }
        Ok(())
    }
}
