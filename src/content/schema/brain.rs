//! The utility language.

use std::fmt;

use serde::Deserialize;

use super::{Ability, Curve, Fact, Who};
use crate::content::Content;
use crate::content::Ref;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mode {
    pub name: String,
    pub when: Vec<Condition>,
    pub actions: Vec<Action>,
    /// Scores the cell where the turn would end.
    pub stand: Vec<Term>,
    pub approach: Approach,
    /// Points for each step gained in the approach.
    pub pace: i32,
    pub pick: Pick,
    /// Marks a mode that keeps out of the fight, as any with an `Away` approach does. Such monsters can rout.
    pub hiding: bool,
}

impl Default for Mode {
    fn default() -> Self {
        Self {
            name: String::new(),
            when: Vec::new(),
            actions: Vec::new(),
            stand: Vec::new(),
            approach: Approach::Stay,
            pace: 10,
            pick: Pick::Best,
            hiding: false,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub ability: Ref<Ability>,
    #[serde(default)]
    pub score: Vec<Term>,
    /// Percentages, applied in turn to a positive sum.
    #[serde(default)]
    pub times: Vec<Term>,
    #[serde(default)]
    pub veto: Vec<Condition>,
    /// Of its options that score above zero, only the best by each of these in turn compete.
    #[serde(default)]
    pub prefer: Vec<Preference>,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Preference {
    Lowest(Fact),
    Highest(Fact),
}

/// A list of terms that brains share.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Terms")]
pub struct TermList(pub Vec<Term>);

#[derive(Clone, Debug, Deserialize)]
pub enum Term {
    Flat(i32),
    Per(Fact, i32),
    If(Fact, i32, i32),
    Curve(Fact, Curve),
    /// The first term's points, scaled by the second read as a percentage.
    Scaled(Box<Term>, Box<Term>),
    /// The sum of a shared list.
    Use(Ref<TermList>),
    /// Their sum if the condition holds, and else 0.
    When(Condition, Vec<Term>),
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum Condition {
    Above(Fact, i32),
    Below(Fact, i32),
    /// The fact is not zero.
    Is(Fact),
    /// The first fact is more than the second.
    Exceeds(Fact, Fact),
    Any(Vec<Condition>),
    All(Vec<Condition>),
    Not(Box<Condition>),
}

/// Where a unit goes when it does not act.
#[derive(Clone, Debug, Deserialize)]
pub enum Approach {
    Stay,
    Nearest,
    Lowest(Fact),
    Highest(Fact),
    Toward(Who),
    Away(Who),
    Keep(Who, i32),
    Crowd(i32),
    Objective,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Pick {
    Best,
    Within(i32),
    AtLeast(i32),
}

impl Term {
    /// The fact whose value explains the term.
    pub fn fact(&self) -> Option<&Fact> {
        match self {
            Self::Flat(_) | Self::Use(_) | Self::When(..) => None,
            Self::Per(fact, _) | Self::If(fact, ..) | Self::Curve(fact, _) => Some(fact),
            Self::Scaled(term, _) => term.fact(),
        }
    }

    /// Whether any fact in it, or in a list that it uses, passes a test.
    pub fn reads(&self, content: &Content, test: fn(&Fact) -> bool) -> bool {
        let any = |terms: &[Self]| terms.iter().any(|term| term.reads(content, test));
        match self {
            Self::Flat(_) => false,
            Self::Per(fact, _) | Self::If(fact, ..) | Self::Curve(fact, _) => test(fact),
            Self::Use(list) => any(&content.terms[list.id].0),
            Self::Scaled(term, percent) => term.reads(content, test) || percent.reads(content, test),
            Self::When(condition, terms) => {
                let mut is_read = any(terms);
                condition.each_fact(&mut |fact| is_read |= test(fact));
                is_read
            }
        }
    }
}

impl Condition {
    /// Visits every fact that it reads.
    pub fn each_fact<'c>(&'c self, visit: &mut impl FnMut(&'c Fact)) {
        match self {
            Self::Above(fact, _) | Self::Below(fact, _) | Self::Is(fact) => visit(fact),
            Self::Exceeds(one, other) => {
                visit(one);
                visit(other);
            }
            Self::Any(parts) | Self::All(parts) => {
                for part in parts {
                    part.each_fact(visit);
                }
            }
            Self::Not(inner) => inner.each_fact(visit),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flat(points) => write!(f, "Flat {points}"),
            Self::Per(fact, points) => write!(f, "{fact:?} x {points}"),
            Self::If(fact, yes, no) => write!(f, "If {fact:?} then {yes} else {no}"),
            Self::Curve(fact, _) => write!(f, "Curve of {fact:?}"),
            Self::Scaled(term, percent) => write!(f, "{term}, scaled by {percent}"),
            Self::Use(list) => write!(f, "Use {list:?}"),
            Self::When(condition, _) => write!(f, "When {condition:?}"),
        }
    }
}
