use super::Checker;
use super::chronicles::count;
use crate::content::limits::{AMOUNT, LIST};
use crate::content::{Circumstance, Consequence, Dilemma, Dollars, Trait};

const MOST_CHOICES: usize = 3;

impl Checker<'_> {
    pub fn dilemma(&mut self, dilemma: &mut Dilemma) {
        let has_name = dilemma.about.is_some();
        self.icon(dilemma.icon.as_deref());
        self.at("text", |checker| checker.placeholders(&dilemma.text, has_name));
        self.hard_range("weight", count(dilemma.weight), 0..=LIST as i32);
        if let Some(traits) = &mut dilemma.about {
            self.each("about", traits, Self::personal_trait);
        }
        self.each("when", &mut dilemma.when, Self::circumstance);
        let errors = self.errors();
        self.each_of_at_most(MOST_CHOICES, "choices", &mut dilemma.choices, |checker, choice| {
            checker.at("label", |checker| checker.placeholders(&choice.label, has_name));
            checker.at("told", |checker| checker.placeholders(&choice.told, has_name));
            checker.each("results", &mut choice.results, Self::consequence);
            let cause = "`Dies` takes the life of whoever the dilemma is about, so it needs `about`";
            checker.hard_require("results", has_name || !choice.takes_a_life(), cause);
        });
        if self.errors() == errors {
            let has_free_choice = dilemma.choices.iter().any(|choice| choice.price() == Dollars::ZERO);
            let cause = "a dilemma must be answered, so it needs a choice with no `Pay`, for a squad with no money";
            self.hard_require("choices", has_free_choice, cause);
        }
    }

    fn personal_trait(&mut self, it: &mut Trait) {
        match it {
            Trait::Kind(kind) => self.at(0, |checker| checker.link_investigator(kind)),
            Trait::Has(status) => _ = self.link_at(0, status),
            Trait::Marked(marks) => self.hard_range(0, *marks, 1..=AMOUNT),
            Trait::MostMarked | Trait::Scarred | Trait::Carrying | Trait::Bonded => {}
        }
    }

    fn circumstance(&mut self, it: &mut Circumstance) {
        match it {
            Circumstance::Nights(first, last) => {
                self.hard_range(0, *first, 1..=LIST as i32);
                self.hard_range(1, *last, *first..=LIST as i32);
            }
            Circumstance::Against(sleeper) => _ = self.link_at(0, sleeper),
            Circumstance::Risen(awakening) => self.hard_range(0, *awakening, 0..=AMOUNT),
            Circumstance::Neglected(case) | Circumstance::Closed(case) => _ = self.link_at(0, case),
            Circumstance::Bereaved | Circumstance::LastFight => {}
            Circumstance::Chose(dilemma, choice) => {
                if let Some(choices) = self.link_at(0, dilemma).and_then(|id| self.known.dilemma_choices[id.index()]) {
                    let cause = format!("`{}` has {choices} choices, which are counted from 1", dilemma.name);
                    self.require(1, (1..=choices).contains(choice), &cause);
                }
            }
        }
    }

    fn consequence(&mut self, it: &mut Consequence) {
        match it {
            Consequence::Pay(sum) | Consequence::Earn(sum) => self.hard_range(0, *sum, 1..=AMOUNT),
            Consequence::Experience(points) => self.hard_range(0, *points, 1..=AMOUNT),
            Consequence::Awakening(by) | Consequence::Hp(by) | Consequence::Sanity(by) | Consequence::Marks(by) => {
                self.hard_range(0, *by, -AMOUNT..=AMOUNT);
                self.require(0, *by != 0, "this would change nothing");
            }
            Consequence::Monster(kind) => self.at(0, |checker| checker.link_monster(kind)),
            Consequence::Boon(status)
            | Consequence::Quarry(status)
            | Consequence::Gain(status)
            | Consequence::Scar(status) => {
                self.link_at(0, status);
            }
            Consequence::Lore | Consequence::Relic | Consequence::Cure | Consequence::LoseRelic | Consequence::Dies => {
            }
        }
    }
}
