//! Omens and costs as words and tags, the same on the board and in the panels.

use macroquad::color::Color;

use crate::analysis::{Fate, Hurt, Loss, Omen, Span};
use crate::dice::Odds;
use crate::rules::Observation;
use crate::ui::gfx::palette::{GOOD, HURT, INK, MUTED, OMEN, OMEN_DARK, SANITY, TEXT};
use crate::ui::widgets::{Tag, TagPart};

const GRAVE: Color = Color::from_hex(0xc4_2820);

/// How much room there is for a cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// "−2 to 4", with an icon.
    Full,
    /// "2–4", with an icon.
    Short,
    /// "2–4".
    Bare,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Full, Self::Short, Self::Bare];
}

/// "3", or "2 to 4".
pub fn amount(span: Span) -> String {
    if span.is_exact() { span.most.to_string() } else { format!("{} to {}", span.least, span.most) }
}

pub fn short_amount(span: Span) -> String {
    if span.is_exact() { span.most.to_string() } else { format!("{}–{}", span.least, span.most) }
}

/// "2 to 4 HP, 1 sanity", or "nothing".
pub fn hurt_in_words(hurt: Hurt) -> String {
    let parts = [(hurt.hp, "HP"), (hurt.sanity, "sanity")].into_iter().filter(|(span, _)| span.most > 0);
    let parts: Vec<_> = parts.map(|(span, noun)| format!("{} {noun}", amount(span))).collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

/// HP on the left and sanity on the right. Where `before` differs, it leads: "4→1".
pub fn cost_parts(hurt: Hurt, before: Option<Hurt>, is_guess: bool, detail: Detail) -> Vec<TagPart> {
    let (before, mut parts) = (before.unwrap_or(hurt), Vec::new());
    // "0→0 to 3" could not be read, so ranges are short wherever two are compared.
    let is_worded = detail == Detail::Full && before == hurt;
    let arrow = if detail == Detail::Full { " → " } else { "→" };
    let loss = |span: Span| match (is_worded, span.least) {
        _ if span.most == 0 => "0".to_owned(),
        (true, 0) => amount(span),
        (true, _) => format!("−{}", amount(span)),
        (false, _) if span.is_exact() => format!("−{}", span.most),
        (false, _) => short_amount(span),
    };
    for (span, was, icon, colour) in [(hurt.hp, before.hp, "heart", HURT), (hurt.sanity, before.sanity, "mind", SANITY)]
    {
        if span.most == 0 && was.most == 0 {
            continue;
        }
        parts.extend((!parts.is_empty()).then_some(TagPart::Space));
        if was != span {
            parts.push(TagPart::Text(format!("{}{arrow}", loss(was)), MUTED));
        }
        let is_better = span.least + span.most < was.least + was.most;
        parts.push(TagPart::Text(loss(span), if is_better { GOOD } else { colour }));
        parts.extend((detail != Detail::Bare).then(|| TagPart::icon(icon, colour)));
    }
    parts.extend((is_guess && !parts.is_empty()).then(|| TagPart::Text("?".to_owned(), TEXT)));
    parts
}

impl Fate {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Dies => "DIES",
            Self::GoesMad => "MAD",
            Self::Down => "DOWN",
            Self::Breaks => "BREAKS",
            Self::Taken => "TAKEN",
        }
    }

    /// Its icon, and the colours of its plate and of the words on that.
    fn look(self) -> (&'static str, Color, Color) {
        match self {
            Self::Dies => ("skull", GRAVE, TEXT),
            Self::Down => ("downed", GRAVE, TEXT),
            Self::GoesMad | Self::Breaks => ("broken", SANITY, INK),
            Self::Taken => ("captive", OMEN, INK),
        }
    }

    /// From the fullest to the smallest: with the odds, the word alone, and an icon.
    pub(super) fn tags(self, odds: Odds, is_guess: bool) -> [Tag; 3] {
        let (icon, inside, ink) = self.look();
        let text = |text: String| Tag::bright(vec![TagPart::Text(text, ink)], inside);
        let doubt = if odds < Odds::CERTAIN || is_guess { "?" } else { "" };
        [
            text(with_odds(self.word(), odds, is_guess)),
            text(format!("{}{doubt}", self.word())),
            Tag::bright(vec![TagPart::icon(icon, ink)], inside),
        ]
    }

    /// Any words, in this fate's colours.
    pub(super) fn tag_of(self, text: String) -> Tag {
        let (_, inside, ink) = self.look();
        Tag::bright(vec![TagPart::Text(text, ink)], inside)
    }
}

/// The gravest fate, from the fullest form to the smallest. Any others follow it as icons, while there is room.
pub fn fate_tags(loss: &Loss) -> Vec<Tag> {
    let Some((&(gravest, odds), others)) = loss.fates.split_first() else { return Vec::new() };
    let mut tags = Vec::new();
    for form in gravest.tags(odds, loss.is_guess) {
        let icons = others.iter().map(|(fate, _)| TagPart::icon(fate.look().0, gravest.look().2));
        tags.push(Tag { parts: form.parts.iter().cloned().chain(icons).collect(), ..form.clone() });
        tags.push(form);
    }
    tags
}

/// "DOWN 60%". What is certain needs no odds, unless it is only a guess.
pub fn with_odds(word: &str, odds: Odds, is_guess: bool) -> String {
    match odds.percent() {
        100 if is_guess => format!("{word}?"),
        100 => word.to_owned(),
        percent => format!("{word} {percent}%"),
    }
}

/// "4 HP, 1 sanity; DOWN 60%".
pub fn loss_in_words(loss: &Loss) -> String {
    let fates: Vec<_> = loss.fates.iter().map(|&(fate, odds)| with_odds(fate.word(), odds, loss.is_guess)).collect();
    match (loss.hurt.is_nothing(), fates.is_empty()) {
        (_, true) => hurt_in_words(loss.hurt),
        (true, false) => fates.join(", "),
        (false, false) => format!("{}; {}", hurt_in_words(loss.hurt), fates.join(", ")),
    }
}

/// A monster's intent, from the fullest to the smallest. There is none if it would do nothing.
pub fn chips(view: &Observation, omen: &Omen) -> Vec<Tag> {
    let icon = match omen.attack(view.content()).or(omen.abilities().next()) {
        Some(id) if view.ability(id).delay.0 > 0 => "hourglass",
        Some(id) => view.content().icon_of(id),
        None if omen.dies => "skull",
        None if omen.actions.is_empty() && omen.hurt.is_nothing() => return Vec::new(),
        None => "move",
    };
    let amounts = [(omen.hurt.hp, HURT), (omen.hurt.sanity, SANITY)].into_iter().filter(|(span, _)| span.most > 0);
    let mut parts = vec![TagPart::icon(icon, OMEN)];
    for (span, colour) in amounts {
        parts.extend((parts.len() > 1).then(|| TagPart::Text("+".to_owned(), OMEN)));
        parts.push(TagPart::Text(short_amount(span), colour));
    }
    let chip = |parts: &[TagPart]| Tag { parts: parts.to_vec(), inside: OMEN_DARK, border: OMEN, is_round: true };
    let mut lengths = vec![parts.len(), parts.len().min(2), 1];
    lengths.dedup();
    lengths.into_iter().map(|length| chip(&parts[..length])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(parts: &[TagPart]) -> String {
        let each = parts.iter().map(|part| match part {
            TagPart::Text(text, _) => text.as_str(),
            TagPart::Icon(..) => "",
            TagPart::Space => " ",
        });
        each.collect()
    }

    #[test]
    fn a_cost_shows_what_changes_and_says_when_it_is_a_guess() {
        let hurt = |least, most, sanity| Hurt { hp: Span { least, most }, sanity: Span::exactly(sanity) };
        assert_eq!(written(&cost_parts(hurt(2, 4, 1), None, false, Detail::Full)), "−2 to 4 −1");
        assert_eq!(written(&cost_parts(hurt(0, 0, 1), Some(hurt(2, 4, 1)), true, Detail::Bare)), "2–4→0 −1?");
        assert!(cost_parts(hurt(0, 0, 0), None, true, Detail::Full).is_empty());
        assert_eq!(with_odds("DOWN", Odds(Odds::CERTAIN.0 - 1), false), "DOWN 99%");
        assert_eq!(with_odds("DOWN", Odds::CERTAIN, true), "DOWN?");
    }
}
