//! Tooltips, and the words for what is worth a second thought.

use crate::chronicle::{Availability, Chronicle, ChronicleSetup, Member, OpenCase};
use crate::content::{Ability, Awakening, Content, Id, Sort, Stake, Status};
use crate::game::ChronicleSession;
use crate::narration::town::capitalised;
use crate::ui::battle::ability_summary;
use crate::ui::gfx::palette::{GOLD, HURT, ICHOR, MUTED, SANITY, TEXT};
use crate::ui::widgets::{Card, Gauge, Row};

const STATUSES_LISTED: usize = 6;

pub fn status(content: &Content, id: Id<Status>) -> Card {
    let status = &content.statuses[id];
    let sort = match status.sort {
        Sort::Plain => "",
        Sort::Bargain => "bargain",
        Sort::Quirk => "quirk",
        Sort::Upgrade => "upgrade",
        Sort::Spell => "spell",
        Sort::Relic => "relic",
    };
    let mut rows = vec![Row::Title(status.name.clone(), GOLD, sort.to_owned()), Row::Text(status.text.clone(), TEXT)];
    rows.extend(taught(content, status).map(|(icon, text)| Row::Noted(icon.to_owned(), text, MUTED)));
    rows.extend(status.bargain.as_ref().map(|gift| Row::Flavour(gift.mark.clone())));
    let names: Vec<_> = status.offer.to.iter().map(|kind| content.archetypes[kind.id].name.as_str()).collect();
    rows.extend(
        (status.sort != Sort::Upgrade && !names.is_empty())
            .then(|| Row::Text(format!("Only for: {}.", names.join(", ")), MUTED)),
    );
    Card(rows)
}

/// What is special about a case's monsters, each with a name that says whose it is.
pub fn traits(setup: &ChronicleSetup, chronicle: &Chronicle, open_case: &OpenCase) -> Vec<(String, Id<Status>)> {
    let content = setup.content();
    let champions = setup.champions(open_case).into_iter().map(|champion| {
        let (status, kind) = (&content.statuses[champion.status], &content.archetypes[champion.kind]);
        (format!("{} {}", status.name, kind.name), champion.status)
    });
    let shared = setup.band_statuses(chronicle, open_case);
    champions.chain(shared.iter().map(|it| (format!("All {}", content.statuses[it.id].name), it.id))).collect()
}

pub fn statuses(title: &str, content: &Content, statuses: &[(String, Id<Status>)]) -> Card {
    let mut rows = vec![Row::Title(title.to_owned(), GOLD, String::new())];
    rows.extend(statuses.iter().take(2 * STATUSES_LISTED).map(|(name, id)| {
        Row::Noted(content.status_icon_of(*id).to_owned(), format!("{name}. {}", content.statuses[*id].text), TEXT)
    }));
    Card(rows)
}

fn noted(content: &Content, id: Id<Status>) -> Row {
    let status = &content.statuses[id];
    Row::Noted(content.status_icon_of(id).to_owned(), format!("{}. {}", status.name, status.text), TEXT)
}

pub fn risk(session: &ChronicleSession, open_case: &OpenCase, stake: &Stake) -> Card {
    let (setup, percent) = (session.setup(), stake.budget_percent);
    let text = format!(
        "Its monsters come to {percent}% of a usual night's. The higher the risk, the better the reward and the score."
    );
    let mut card = Card::note(&stake.name, "", &text);
    if stake.experience > 0 {
        card.0.push(Row::Text(format!("To win it gives {} more experience.", stake.experience), GOLD));
    }
    if let Some(relapse) = setup.rules().relapse.as_ref().filter(|_| open_case.is_relapse) {
        let more = relapse.twist.budget_percent - 100;
        let text = format!(
            "It was left or lost before, and has {more}% more monsters. To close it calls back what it sent to the finale."
        );
        card.0.push(Row::Text(text, HURT));
        let own = setup.content().cases[open_case.case].relapse.iter().flat_map(|it| &it.twist.squad);
        card.0.extend(own.take(STATUSES_LISTED).map(|it| noted(setup.content(), it.id)));
    }
    card
}

pub fn marks(setup: &ChronicleSetup, member: &Member) -> Card {
    let mut card = Card::note("Marks", &member.marks.to_string(), &crate::narration::town::mark_terms(setup.content()));
    card.0.extend(setup.mark_status(member).map(|id| noted(setup.content(), id)));
    card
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
    let mut rows = vec![Row::Title(
        setup.label(member),
        GOLD,
        format!("level {}", setup.level_shown(session.chronicle(), member)),
    )];
    rows.extend(gauges.map(Row::Gauge).into_iter().filter(|_| member.serves()));
    rows.push(Row::Flavour(content.archetypes[setup.kind(member.recruit)].text.clone()));
    rows.extend(member.quirk.map(|quirk| noted(content, quirk)));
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
        "A case won gives {}, one lost {}, and a night in bed {}. Each level is a choice of upgrades.",
        rules.won, rules.lost, rules.idle
    );
    Card::note("Experience", "", &text)
}

pub fn recovery(session: &ChronicleSession, of_mind: bool) -> Card {
    let (setup, chronicle) = (session.setup(), session.chronicle());
    let (out, bed) =
        (setup.overnight_recovery(chronicle, Availability::Out), setup.overnight_recovery(chronicle, Availability::In));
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

/// The Sleeper's signs, and the stirrings.
pub fn notches(session: &ChronicleSession) -> Vec<(Awakening, &str)> {
    let signs = session.setup().signs(session.chronicle()).iter().map(|it| (it.at, &*it.text));
    signs.chain(session.setup().rules().awakening.stirrings.iter().map(|it| (it.at, &*it.text))).collect()
}

pub fn awakening(session: &ChronicleSession) -> Card {
    let (setup, chronicle) = (session.setup(), session.chronicle());
    let rules = &setup.rules().awakening;
    let text =
        format!("Each case that is left or lost raises it. At {} the chronicle is lost. Before that:", rules.limit);
    let mut rows = vec![Row::Title("The Awakening".to_owned(), ICHOR, String::new()), Row::Text(text, TEXT)];
    let mut notches = notches(session);
    notches.sort();
    rows.extend(notches.into_iter().take(STATUSES_LISTED).map(|(at, text)| {
        let (icon, colour) = if at <= chronicle.awakening { ("awakening", ICHOR) } else { ("asleep", MUTED) };
        Row::Noted(icon.to_owned(), format!("{at}: {text}"), colour)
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
    let in_bed = chronicle.living().filter(|it| it.availability == Availability::In).filter_map(|it| it.relic);
    for relic in chronicle.stash.iter().copied().chain(in_bed) {
        if chronicle.party().any(|member| member.relic.is_none() && setup.is_for(relic, member.recruit)) {
            worries.push(format!(
                "The {} stays behind, and someone has a free hand.",
                setup.content().statuses[relic].name
            ));
        }
    }
    for member in chronicle.party() {
        let (name, vitals) = (capitalised(&setup.called(chronicle, member.recruit)), setup.vitals(chronicle, member));
        let is_low = 2 * vitals.hp.0 <= vitals.max_hp.0 || 3 * vitals.sanity.0 <= vitals.max_sanity.0;
        worries.extend((!member.choice.is_empty()).then(|| format!("{name} has an upgrade to choose.")));
        worries.extend(
            (is_low && setup.is_open(chronicle))
                .then(|| format!("{name} has {} HP and {} sanity.", vitals.hp, vitals.sanity)),
        );
    }
    worries
}
