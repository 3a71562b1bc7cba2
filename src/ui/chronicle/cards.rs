//! Tooltips, and the words for what is worth a second thought.

use crate::chronicle::{Availability, ChronicleSetup, Member};
use crate::content::{Ability, Content, Id, Sort, Status};
use crate::game::ChronicleSession;
use crate::ui::battle::ability_summary;
use crate::ui::gfx::palette::{GOLD, HURT, ICHOR, MUTED, SANITY, TEXT};
use crate::ui::widgets::{Card, Gauge, Row};

const STATUSES_LISTED: usize = 6;

pub fn status(content: &Content, id: Id<Status>) -> Card {
    let status = &content.statuses[id];
    let sort = match status.sort {
        Sort::Plain => "scar",
        Sort::Upgrade => "upgrade",
        Sort::Spell => "spell",
        Sort::Relic => "relic",
    };
    let mut rows = vec![Row::Title(status.name.clone(), GOLD, sort.to_owned()), Row::Text(status.text.clone(), TEXT)];
    rows.extend(taught(content, status).map(|(icon, text)| Row::Noted(icon.to_owned(), text, MUTED)));
    let names: Vec<_> = status.offer.to.iter().map(|kind| content.archetypes[kind.id].name.as_str()).collect();
    rows.extend(
        (status.sort != Sort::Upgrade && !names.is_empty())
            .then(|| Row::Text(format!("Only for: {}.", names.join(", ")), MUTED)),
    );
    Card(rows)
}

/// The icon and the gist of each ability that a status brings.
pub fn taught<'a>(content: &'a Content, status: &'a Status) -> impl Iterator<Item = (&'a str, String)> {
    let new = status.kit.iter().flat_map(|kit| kit.abilities.iter().chain(kit.swaps.iter().map(|(_, new)| new)));
    new.map(|it| {
        let ability = &content.abilities[it.id];
        (content.icon_of(it.id), format!("{}, {}. {}", ability.name, cost(ability), ability_summary(content, ability)))
    })
}

fn cost(ability: &Ability) -> String {
    let mut parts = vec![format!("{} AP", ability.ap)];
    parts.extend(ability.is_spell().then(|| format!("{} sanity", ability.sanity)));
    parts.extend(ability.charges.map(|charges| format!("{charges} a mission")));
    parts.join(", ")
}

pub fn ability(content: &Content, id: Id<Ability>) -> Card {
    let ability = &content.abilities[id];
    Card(vec![
        Row::Title(ability.name.clone(), GOLD, String::new()),
        Row::Flavour(ability.text.clone()),
        Row::Text(format!("{}. {}", cost(ability), ability_summary(content, ability)), TEXT),
    ])
}

pub fn member(session: &ChronicleSession, member: &Member, gauges: [Gauge; 2]) -> Card {
    let (setup, content) = (session.setup(), session.setup().content());
    let mut rows =
        vec![Row::Title(setup.name(member.recruit).to_owned(), GOLD, format!("level {}", member.experience_level))];
    rows.extend(gauges.map(Row::Gauge).into_iter().filter(|_| member.serves()));
    rows.push(Row::Flavour(content.archetypes[setup.kind(member.recruit)].text.clone()));
    let marks = member
        .scars
        .iter()
        .map(|&it| (it, HURT))
        .chain(member.relic.map(|it| (it, GOLD)))
        .chain(member.gifts.iter().map(|&it| (it, TEXT)));
    rows.extend(marks.take(STATUSES_LISTED).map(|(it, colour)| {
        Row::Noted(content.status_icon_of(it).to_owned(), content.statuses[it].name.clone(), colour)
    }));
    Card(rows)
}

pub fn experience(setup: &ChronicleSetup) -> Card {
    let rules = &setup.rules().experience;
    let text = format!(
        "A case won gives {}, one lost {}, and a night in bed {}. Each level is a choice of two upgrades.",
        rules.won, rules.lost, rules.idle
    );
    Card::note("Experience", "", &text)
}

pub fn recovery(session: &ChronicleSession, of_mind: bool) -> Card {
    let (setup, chronicle) = (session.setup(), session.chronicle());
    let (out, bed) = (setup.rest(chronicle, Availability::Out), setup.rest(chronicle, Availability::In));
    let grave = setup.rules().recovery.grave_percent;
    let (title, out, bed, warning) = if of_mind {
        ("Sanity", out.1.0, bed.1.0, "A mind that breaks is scarred. Twice in one mission is madness.".to_owned())
    } else {
        ("HP", out.0.0, bed.0.0, format!("To come home with {grave}% or less leaves a scar."))
    };
    let text = format!(
        "It carries on from mission to mission. {out} comes back after going out, and {bed} after a night in bed."
    );
    Card(vec![
        Row::Title(title.to_owned(), GOLD, String::new()),
        Row::Text(text, TEXT),
        Row::Text(warning, if of_mind { SANITY } else { HURT }),
    ])
}

pub fn awakening(session: &ChronicleSession) -> Card {
    let (setup, chronicle) = (session.setup(), session.chronicle());
    let rules = &setup.rules().awakening;
    let text = format!(
        "Each case that is left or lost raises it. At {} the chronicle is lost. Before that, it hardens the finale:",
        rules.limit
    );
    let mut rows = vec![Row::Title("The Awakening".to_owned(), ICHOR, String::new()), Row::Text(text, TEXT)];
    rows.extend(rules.stirrings.iter().take(STATUSES_LISTED).map(|stirring| {
        let (icon, colour) = if stirring.at <= chronicle.awakening { ("awakening", ICHOR) } else { ("asleep", MUTED) };
        Row::Noted(icon.to_owned(), format!("{}: {}", stirring.at, stirring.text), colour)
    }));
    let gathering: Vec<_> = setup
        .finale_reinforcements(chronicle)
        .into_iter()
        .map(|(_, kind)| setup.content().archetypes[kind].name.as_str())
        .collect();
    rows.extend(
        (!gathering.is_empty())
            .then(|| Row::Text(format!("Gathering for the finale: {}.", gathering.join(", ")), HURT)),
    );
    Card(rows)
}

/// What a player would be sorry to have overlooked before setting out.
pub fn worries(session: &ChronicleSession, open_case: usize) -> Vec<String> {
    let (setup, chronicle) = (session.setup(), session.chronicle());
    let mut worries = Vec::new();
    let is_fatal =
        |open_case| chronicle.awakening + setup.neglect(chronicle, open_case) >= setup.rules().awakening.limit;
    if is_fatal(open_case) && chronicle.open_cases.len() > 1 {
        worries.push("The cases left alone will complete the Awakening.".to_owned());
    }
    if chronicle.party().count() < chronicle.living().count().min(setup.rules().squad) {
        worries.push("Someone is in bed who could go out.".to_owned());
    }
    if !chronicle.stash.is_empty() && chronicle.party().all(|member| member.relic.is_none()) {
        worries.push("The squad owns a relic, and nobody carries one.".to_owned());
    }
    for member in chronicle.party() {
        let (name, vitals) = (setup.name(member.recruit), setup.vitals(chronicle, member));
        let is_low = 2 * vitals.hp.0 <= vitals.max_hp.0 || 3 * vitals.sanity.0 <= vitals.max_sanity.0;
        worries.extend((!member.choice.is_empty()).then(|| format!("The {name} has an upgrade to choose.")));
        worries.extend(
            (is_low && setup.is_open(chronicle))
                .then(|| format!("The {name} has {} HP and {} sanity.", vitals.hp, vitals.sanity)),
        );
    }
    worries
}
