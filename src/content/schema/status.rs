use serde::Deserialize;

use super::{Ability, Action, Archetype, Gift, HazardKind, Leap, Mode, Trigger};
use crate::content::{Ap, Dollars, Hp, Ref, Sanity, limits};

/// Changes a unit while it lasts. A scar is a status that never ends, and so are relics, spells and upgrades.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "each is a field that designers write")]
pub struct Status {
    pub name: String,
    /// Set by the folder that the file is in.
    #[serde(skip)]
    pub sort: Sort,
    #[serde(default)]
    pub text: String,
    pub icon: Option<String>,
    /// Taken off each blow to the body.
    #[serde(default)]
    pub armour: Hp,
    /// Taken off each assault on the mind.
    #[serde(default)]
    pub resolve: Sanity,
    /// Added to the odds of the unit's shots.
    #[serde(default)]
    pub aim: i32,
    /// Added to the AP that its turn starts with.
    #[serde(default)]
    pub ap: Ap,
    /// The unit cannot react.
    #[serde(default)]
    pub rooted: bool,
    /// The unit cannot react, nor move except by force.
    #[serde(default)]
    pub immobile: bool,
    /// It is never pushed, pulled, swapped, held or enthralled.
    #[serde(default)]
    pub steadfast: bool,
    /// It has no badge on the board, for something that a whole band bears.
    #[serde(default)]
    pub quiet: bool,
    /// Statuses that this one ends, and keeps off while it lasts.
    #[serde(default)]
    pub prevents: Vec<Ref<Status>>,
    /// Lost as each of its turns ends.
    #[serde(default)]
    pub burns: Hp,
    /// Added to the steps of its dodge, which is never less than one.
    #[serde(default)]
    pub dodge: i32,
    /// Each of these hazards takes this much more from it.
    #[serde(default)]
    pub fears: Vec<(Ref<HazardKind>, Hp)>,
    /// Added to each blow and shot that it deals.
    #[serde(default)]
    pub harm: Hp,
    /// Added to the harm, healing and hazards of its spells.
    #[serde(default)]
    pub power: i32,
    /// Regained as each of its turns begins.
    #[serde(default)]
    pub mends: Hp,
    /// Lost as each of its turns begins, though never the last point.
    #[serde(default)]
    pub haunts: Sanity,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    pub kit: Option<Kit>,
    #[serde(default)]
    pub offer: Offer,
    pub bargain: Option<Gift>,
    pub speech: Option<Speech>,
    /// On a monster that must be slain: how many steps are left of another way to beat it, and that way in words.
    pub other_way: Option<(i32, String)>,
}

/// What a status's bearer may say.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Speech {
    pub kill: Vec<String>,
    pub fall: Vec<String>,
    pub bargain: Vec<String>,
    pub refusal: Vec<String>,
    /// `{name}` stands for the dead.
    pub mourning: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Plain,
    Upgrade,
    Spell,
    Relic,
    Bargain,
    Quirk,
}

/// Changes the archetype of a unit that begins a battle with the status.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kit {
    pub hp: Hp,
    pub sanity: Sanity,
    pub sight: i32,
    pub clip: i32,
    pub swims: bool,
    pub leap: Option<Leap>,
    pub abilities: Vec<Ref<Ability>>,
    /// How the computer uses those. They join every mode of the brain.
    pub actions: Vec<Action>,
    /// The second of each pair takes the place of the first, in the brain too.
    pub swaps: Vec<(Ref<Ability>, Ref<Ability>)>,
}

/// How a chronicle offers a relic, a spell or an upgrade.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Offer {
    pub price: Dollars,
    /// Who can have it. With nobody listed, anyone can.
    pub to: Vec<Ref<Archetype>>,
    /// The level at which an upgrade is offered.
    pub level: i32,
    /// What the computer's squad would pay for it.
    pub worth: Dollars,
    /// Whom the computer's squad would rather give it to.
    pub suits: Vec<Ref<Archetype>>,
}

impl Archetype {
    /// Itself as these statuses change it, if any does.
    pub fn outfitted<'a>(&self, statuses: impl IntoIterator<Item = &'a Status>) -> Option<Self> {
        let mut kits = statuses.into_iter().filter_map(|status| status.kit.as_ref()).peekable();
        let mut whole = kits.peek().map(|_| self.clone())?;
        kits.for_each(|kit| whole.take_on(kit));
        whole.hp.0 = whole.hp.0.clamp(1, limits::AMOUNT);
        whole.sanity = whole.sanity.map(|sanity| Sanity(sanity.0.clamp(1, limits::AMOUNT)));
        whole.sight = whole.sight.clamp(1, limits::RANGE);
        whole.clip = if self.clip == 0 { 0 } else { whole.clip.clamp(1, limits::AMOUNT) };
        Some(whole)
    }

    fn take_on(&mut self, kit: &Kit) {
        self.hp += kit.hp;
        self.sanity = self.sanity.map(|sanity| sanity + kit.sanity);
        self.sight += kit.sight;
        self.clip += kit.clip;
        self.movement.swims |= kit.swims;
        self.movement.leap = kit.leap.or(self.movement.leap);
        for (old, new) in &kit.swaps {
            if self.abilities.contains(new) {
                continue;
            }
            let scored = self.brain.iter_mut().flat_map(|mode| &mut mode.actions).map(|action| &mut action.ability);
            self.abilities.iter_mut().chain(scored).filter(|it| *it == old).for_each(|it| it.clone_from(new));
        }
        if self.brain.is_empty() {
            self.brain.push(Mode::default());
        }
        for ability in &kit.abilities {
            if self.abilities.contains(ability) {
                continue;
            }
            self.abilities.push(ability.clone());
            for mode in &mut self.brain {
                mode.actions.extend(kit.actions.iter().filter(|action| action.ability == *ability).cloned());
            }
        }
    }
}
