//! Composes a band of monsters from a budget, so that they work together.

use crate::content::{Archetype, Content, Id, Muster, Ref};
use crate::levels::RandomStream;

/// How many times likelier a monster is where the case favours it, and beside one that it works well with.
const FAVOURED: usize = 8;
const PARTNERED: usize = 4;
const OF_THE_CULT: usize = 3;
const LARGEST_BAND: usize = 24;

pub struct Recipe<'a> {
    pub budget: i32,
    pub night: i32,
    pub favours: &'a [Ref<Archetype>],
    /// Those who are there already, and have been paid for.
    pub kept: &'a [Id<Archetype>],
    pub cult: &'a [Ref<Archetype>],
    pub unmet: &'a [Id<Archetype>],
}

impl Recipe<'_> {
    pub fn compose(&self, content: &Content, random: &mut RandomStream) -> Vec<Id<Archetype>> {
        let musters: Vec<_> = content
            .musters
            .iter()
            .map(|(_, it)| it)
            .filter(|it| it.night <= self.night && !self.unmet.contains(&it.kind.id))
            .collect();
        let (mut band, mut left) = (Vec::<&Muster>::new(), self.budget);
        while band.len() < LARGEST_BAND {
            let present: Vec<_> = self.kept.iter().copied().chain(band.iter().map(|it| it.kind.id)).collect();
            let names = |list: &[Ref<Archetype>], kind| list.iter().any(|it| it.id == kind);
            let weight = |muster: &&Muster| {
                let kind = muster.kind.id;
                if muster.cost > left || present.iter().filter(|&&it| it == kind).count() >= muster.most {
                    return 0;
                }
                let is_partner = present.iter().any(|&other| names(&muster.with, other))
                    || musters.iter().any(|other| present.contains(&other.kind.id) && names(&other.with, kind));
                // By cost too, or cheap monsters would crowd out the rest.
                let (favour, fit) =
                    (if names(self.favours, kind) { FAVOURED } else { 1 }, if is_partner { PARTNERED } else { 1 });
                muster.cost as usize * favour * fit * if names(self.cult, kind) { OF_THE_CULT } else { 1 }
            };
            let Some(drawn) = random.weighted(&musters.iter().map(weight).collect::<Vec<_>>()) else { break };
            left -= musters[drawn].cost;
            band.push(musters[drawn]);
        }
        band.into_iter().map(|muster| muster.kind.id).collect()
    }
}

pub fn cost_of(content: &Content, kind: Id<Archetype>) -> i32 {
    muster_of(content, kind).map_or(0, |muster| muster.cost)
}

fn muster_of(content: &Content, kind: Id<Archetype>) -> Option<&Muster> {
    content.musters.iter().map(|(_, muster)| muster).find(|muster| muster.kind.id == kind)
}

/// Front to back.
pub fn form_ranks(content: &Content, band: &mut [Id<Archetype>]) {
    band.sort_by_key(|&kind| (muster_of(content, kind).map_or(0, |muster| muster.rank), kind.index()));
}
