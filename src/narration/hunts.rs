//! A hunt's own events in words.

use super::{Sentence, Tone, Wording, plain};
use crate::content::Side;
use crate::rules::HuntEvent;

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
            HuntEvent::Spoils(_) if self.is_unpaid_bounty() => return None,
            HuntEvent::Spoils(now) => plain(format!("Spoils: ${}.", now - self.battle.hunt.as_ref()?.spoils)),
            _ => return None,
        }])
    }

    /// A chronicle's case has its own pay in place of the price on the prey's head.
    fn is_unpaid_bounty(&self) -> bool {
        let is_case = self.mission.content.cases.find(self.mission.scene_id()).is_some();
        is_case && self.mission.prey().is_some() && !self.battle.units.iter().any(|unit| self.mission.is_quarry(unit))
    }
}
