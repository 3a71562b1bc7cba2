//! A hunt's own events in words.

use super::hunt_choices::length_in_words;
use super::{Sentence, Tone, Wording, plain};
use crate::content::{Hp, Side};
use crate::rules::{HuntEvent, PreyPhase, Track, UnitId, WholeTrail};

impl Wording<'_> {
    pub(super) fn hunt(&self, event: HuntEvent) -> Option<Sentence> {
        let (hunt_layout, rules) = self.mission.hunt()?;
        let site = |index: usize| Some(&self.mission.content.sites[hunt_layout.sites.get(index)?.0.id]);
        Some(vec![match event {
            HuntEvent::Contact(Side::Monsters) => (Tone::Heading, "Ambush!".to_owned()),
            HuntEvent::Lull(_) => (Tone::Heading, "All is quiet".to_owned()),
            HuntEvent::Alerted { unit, aware: true } => {
                return Some(vec![self.name(self.known(unit)?), plain(" stirs.")]);
            }
            HuntEvent::ThresholdReached { index } => (Tone::Mind, format!("{}.", rules.stages.get(index)?.text)),
            HuntEvent::TrailLost => plain("The trail breaks off here."),
            HuntEvent::Found { site: index } => plain(format!("In sight: {}.", site(index)?.name)),
            HuntEvent::Chose { site: index, choice } => {
                let (name, choice) = (&site(index)?.name, site(index)?.choices.get(choice)?);
                plain(if choice.text.is_empty() { format!("{name}: {}.", choice.label) } else { choice.text.clone() })
            }
            HuntEvent::Learnt { clue } => {
                (Tone::Mind, format!("A clue: {}", self.mission.prey()?.clues.get(clue)?.text))
            }
            HuntEvent::Forked { .. } => plain("The prey has circled here. Prints lead both ways."),
            HuntEvent::Took(branch) => {
                let whole = WholeTrail::of(hunt_layout, self.battle.hunt.as_ref()?);
                let lengths = whole.forks.get(branch.fork)?.fork.branches.iter().map(|it| it.cells.len());
                plain(format!("The squad takes {}.", length_in_words(lengths, branch.way)))
            }
            HuntEvent::Crossed { passage, .. } => {
                let passage = self.mission.passage(passage)?;
                plain(format!("{}. {}", passage.name, passage.text).trim_end().to_owned())
            }
            HuntEvent::Halted => plain("Another step would wake them."),
            HuntEvent::WentRound => plain("The squad creeps round the sleeping pack."),
            HuntEvent::Blundered => plain("The squad walks into the sleeping pack."),
            HuntEvent::Ambushed => (Tone::Heading, "The squad sets an ambush".to_owned()),
            HuntEvent::Phase(phase) => (Tone::Mind, self.phase(phase)?),
            HuntEvent::Spoils(_) if self.is_unpaid_bounty() => return None,
            HuntEvent::Spoils(now) => plain(format!("Spoils: ${}.", now - self.battle.hunt.as_ref()?.spoils)),
            _ => return None,
        }])
    }

    /// A chased prey's sighting is told by its phase.
    pub(super) fn sighted(&self, unit: UnitId) -> Option<Sentence> {
        let unaware = self.battle.unit(unit).filter(|it| it.readiness.unaware && it.track == Track::Unknown)?;
        let is_chased = self.mission.is_quarry(unaware) && self.battle.hunt.as_ref()?.phase.is_some();
        (!is_chased).then(|| vec![plain("In sight, and unaware: "), self.name(unaware), plain(".")])
    }

    /// What a fled prey regains is told all at once, at its lair.
    pub(super) fn is_mending(&self, unit: UnitId, hp: Hp) -> bool {
        let has_fled = self.battle.hunt.as_ref().is_some_and(|hunt| hunt.phase == Some(PreyPhase::Fled));
        has_fled && self.battle.unit(unit).is_some_and(|prey| self.mission.is_quarry(prey) && hp > prey.body.hp)
    }

    /// In the prey's own words, if the data has any.
    fn phase(&self, phase: PreyPhase) -> Option<String> {
        let (name, prey) = (&self.mission.quarry_kind()?.name, self.mission.prey());
        let (flight, mended) = (prey.and_then(|prey| prey.flight.as_ref()), self.battle.hunt.as_ref()?.mended);
        let (own, fact) = match phase {
            PreyPhase::Ahead => return None,
            PreyPhase::Glimpsed => (prey.map(|it| &it.glimpsed), format!("The {name} is glimpsed, and is gone.")),
            PreyPhase::Heard => (prey.map(|it| &it.heard), format!("The {name} is heard, not far ahead.")),
            PreyPhase::Met => (prey.map(|it| &it.met), format!("The {name} is here.")),
            PreyPhase::Bolting => (None, format!("The {name} is badly hurt, and looks for a way out.")),
            PreyPhase::Fled => (flight.map(|it| &it.fled), format!("The {name} breaks away, and leaves a new trail.")),
            PreyPhase::AtLair => (flight.map(|it| &it.turned), format!("The {name} turns at its lair.")),
            PreyPhase::CutOff => (None, format!("The {name} is cut off, and turns at bay.")),
        };
        let text = own.filter(|text| !text.is_empty()).cloned().unwrap_or(fact);
        Some(if phase == PreyPhase::AtLair && mended.0 > 0 {
            format!("{text} It has mended {mended} HP.")
        } else {
            text
        })
    }

    /// A chronicle's case has its own pay in place of the price on the prey's head.
    fn is_unpaid_bounty(&self) -> bool {
        let is_case = self.mission.content.cases.find(self.mission.scene_id()).is_some();
        is_case && self.mission.prey().is_some() && !self.battle.units.iter().any(|unit| self.mission.is_quarry(unit))
    }
}
