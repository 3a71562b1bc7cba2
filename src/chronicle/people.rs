//! Investigators as people: their names and quirks, their bonds, and their grief.

use std::fmt;

use super::{Chapter, Chronicle, ChronicleSetup, Member, News};
use crate::content::{Id, Recruit, Sort, Status, limits, printable};
use crate::levels::Topic;

/// It has a fixed size, so that an order that holds one is still a plain value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    letters: [char; limits::NAME],
    length: usize,
}

impl Name {
    /// As much of the text as fits, on one line. `None` if it is blank.
    pub fn new(text: &str) -> Option<Self> {
        let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let fitting: String = printable(&tidy(text)).chars().take(limits::NAME).collect();
        let mut name = Self { letters: [' '; limits::NAME], length: 0 };
        for letter in fitting.trim_end().chars() {
            name.letters[name.length] = letter;
            name.length += 1;
        }
        (name.length > 0).then_some(name)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.letters[..self.length].iter().collect::<String>())
    }
}

/// A bond between two investigators. Each holds one that names the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Friendship {
    pub with: Id<Recruit>,
    pub status: Id<Status>,
}

impl ChronicleSetup {
    /// "Ada Thorne", or for someone with no name "the Detective".
    pub fn called(&self, chronicle: &Chronicle, who: Id<Recruit>) -> String {
        let name = chronicle.member(who).and_then(|member| member.name);
        name.map_or_else(|| format!("the {}", self.name(who)), |name| name.to_string())
    }

    /// "Ada Thorne", or "Detective".
    pub fn label(&self, member: &Member) -> String {
        member.name.map_or_else(|| self.name(member.recruit).to_owned(), |name| name.to_string())
    }

    /// No two share a surname or a quirk, while there are enough.
    pub(super) fn introduce(&self, members: &mut [Member]) {
        let Some(people) = &self.rules.people else { return };
        let mut random = self.random(Topic::People, Chapter(0));
        let quirks = self.content.statuses.iter().filter(|(_, status)| status.sort == Sort::Quirk);
        let mut quirks = random.shuffled(quirks.map(|(id, _)| id));
        let mut surnames = random.shuffled(&people.surnames).into_iter().cycle();
        for member in members {
            let given = random.pick(&self.content.recruits[member.recruit].names);
            let parts: Vec<_> = given.into_iter().chain(surnames.next()).map(String::as_str).collect();
            member.name = Name::new(&parts.join(" "));
            let quirk = quirks.iter().position(|&quirk| self.is_for(quirk, member.recruit));
            member.quirk = quirk.map(|place| quirks.remove(place));
        }
    }

    /// `who` has helped `other` up, or set them free.
    pub(super) fn note_save(&self, chronicle: &mut Chronicle, who: Id<Recruit>, other: Id<Recruit>) {
        let Some(people) = &self.rules.people else { return };
        let is_free = |it| chronicle.member(it).is_some_and(|it| it.serves() && it.friendship.is_none());
        if !is_free(who) || !is_free(other) {
            return;
        }
        if let Some(member) = chronicle.member_mut(who).filter(|it| it.saved.len() < limits::LIST) {
            member.saved.push(other);
        }
        let saves = |by, of| chronicle.member(by).map_or(0, |it| it.saved.iter().filter(|&&it| it == of).count());
        let is_unused =
            |&bond: &Id<Status>| chronicle.living().all(|it| it.friendship.is_none_or(|it| it.status != bond));
        let bonds = self.random(Topic::People, Chapter(1)).shuffled(people.bonds.iter().map(|bond| bond.id));
        if saves(who, other) + saves(other, who) >= people.saves
            && let Some(status) = bonds.into_iter().find(is_unused)
        {
            for (one, with) in [(who, other), (other, who)] {
                if let Some(member) = chronicle.member_mut(one) {
                    member.friendship = Some(Friendship { with, status });
                }
            }
            chronicle.remember(News::Bonded { who, friendship: Friendship { with: other, status } });
        }
    }

    /// For each whom the news, from that place on, says is dead or mad. It comes after the night's rest, so that it is felt.
    pub(super) fn mourn(&self, chronicle: &mut Chronicle, from: usize) {
        let Some(people) = &self.rules.people else { return };
        for news in chronicle.news.split_off(from) {
            let (News::Died(who) | News::Maddened(who)) = news else {
                chronicle.news.push(news);
                continue;
            };
            chronicle.remember(news);
            let is_friend = |member: &Member| member.friendship.is_some_and(|it| it.with == who);
            // Nobody speaks twice in a morning, since they would say the same.
            let has_spoken =
                |it| chronicle.news.iter().any(|news| matches!(*news, News::Mourned { by, .. } if by == it));
            let silent: Vec<_> = chronicle.living().filter(|member| !has_spoken(member.recruit)).collect();
            let anyone = silent.iter().cycle().nth(who.index());
            let mourner = silent.iter().find(|it| is_friend(it)).or(anyone).map(|it| it.recruit);
            chronicle.news.extend(mourner.map(|by| News::Mourned { who, by }));
            for member in chronicle.members.iter_mut().filter(|member| member.serves()) {
                member.strain += people.grief;
                if is_friend(member) {
                    member.friendship = None;
                    self.scar(member, people.bereft.id, &mut chronicle.news);
                }
            }
            if !chronicle.passing.contains(&people.mourning.id) {
                chronicle.passing.push(people.mourning.id);
            }
        }
        self.bound_wounds(chronicle);
    }

    /// Nobody lacks more than would leave them one point, or a later rest would be spent on what was never there.
    pub(super) fn bound_wounds(&self, chronicle: &mut Chronicle) {
        let all: Vec<_> = chronicle.members.iter().map(|member| self.vitals(chronicle, member)).collect();
        for (member, vitals) in chronicle.members.iter_mut().zip(all) {
            member.wounds = vitals.max_hp.saturating_sub(vitals.hp);
            member.strain = vitals.max_sanity.saturating_sub(vitals.sanity);
        }
    }
}
