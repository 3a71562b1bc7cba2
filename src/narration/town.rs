//! A chronicle's doings between missions, in words.

use super::listed;
use crate::chronicle::{Availability, Chronicle, ChronicleSetup, News, OpenDilemma, Order, Outcome};
use crate::content::{Consequence, Content, Id, MarkRules, Recruit, Status};

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// A text from the data, with someone's name in its place.
pub fn naming(setup: &ChronicleSetup, chronicle: &Chronicle, text: &str, who: Option<Id<Recruit>>) -> String {
    who.map_or_else(|| text.to_owned(), |who| capitalised(&text.replace("{name}", &setup.called(chronicle, who))))
}

pub fn prologue<'a>(setup: &'a ChronicleSetup, chronicle: &Chronicle) -> &'a str {
    setup.sleeper(chronicle).map_or(&setup.rules().prologue, |sleeper| &sleeper.prologue)
}

/// `None` for an order that is not worth telling.
pub fn order(setup: &ChronicleSetup, before: &Chronicle, order: Order, after: &Chronicle) -> Option<String> {
    let (content, price) = (setup.content(), before.funds.saturating_sub(after.funds));
    let name = |who| capitalised(&setup.called(before, who));
    let thing = |status: Id<Status>| &content.statuses[status].name;
    Some(match order {
        Order::Heal(who) => format!("{} sees the doctor, for ${price}.", name(who)),
        Order::Calm(who) => format!("{} takes a sleeping draught, for ${price}.", name(who)),
        Order::Rest => format!("They all rest, for ${price}."),
        Order::Treat { who, scar } => format!("{} is cured of {}, for ${price}.", name(who), thing(scar)),
        Order::Learn { who, spell } => format!("{} learns {}, for ${price}.", name(who), thing(spell)),
        Order::Buy(relic) => format!("They buy the {}, for ${price}.", thing(relic)),
        Order::Equip { who, relic } => format!("{} takes up the {}.", name(who), thing(relic?)),
        Order::Upgrade { who, upgrade } => format!("{} gains {}.", name(who), thing(upgrade)),
        Order::Hire(who) => format!("{} joins them, for ${price}.", capitalised(&introduced(setup, before, who))),
        Order::Post { who, out } => format!("{} {}.", name(who), if out { "will go out" } else { "stays in bed" }),
        Order::Rename { who, name: new } => format!("{} will be known as {new}.", name(who)),
        Order::Decide(choice) => {
            let OpenDilemma { dilemma, about } = before.dilemma?;
            let (written, named) = (&content.dilemmas[dilemma], |text| naming(setup, before, text, about));
            let put = format!("{} “{}.”", named(&written.text), named(&written.choices.get(choice)?.label));
            let results = headlines(setup, after, after.split_news().1).into_iter().map(|(_, text)| text);
            [put].into_iter().chain(results).collect::<Vec<_>>().join(" ")
        }
        Order::Embark(_) => format!("They set out: {}.", content.cases[after.open_case()?.case].name),
        Order::Return => return None,
    })
}

/// "Ada Thorne (detective, light sleeper)", or "the Detective".
pub fn introduced(setup: &ChronicleSetup, chronicle: &Chronicle, who: Id<Recruit>) -> String {
    let Some(member) = chronicle.member(who).filter(|it| it.name.is_some()) else {
        return setup.called(chronicle, who);
    };
    let quirk = member.quirk.map(|quirk| format!(", {}", setup.content().statuses[quirk].name)).unwrap_or_default();
    format!("{} ({})", setup.label(member), format!("{}{quirk}", setup.name(who)).to_lowercase())
}

/// The news in the order that it is told: a loss comes before any pay, and levels are told as one.
pub fn headlines(setup: &ChronicleSetup, chronicle: &Chronicle, all: &[News]) -> Vec<(News, String)> {
    // The bargain of someone who is lost is of no more use, and would be told after their death.
    let is_lost = |who| all.contains(&News::Died(who)) || all.contains(&News::Maddened(who));
    let is_told = |news: &&News| !matches!(news, News::Bargained { who, .. } if is_lost(*who));
    let mut all: Vec<_> = all.iter().filter(is_told).copied().collect();
    all.sort_by_key(|news| match news {
        News::Died(_)
        | News::Maddened(_)
        | News::Mourned { .. }
        | News::Turned(_)
        | News::GivenBack(_)
        | News::Decided { .. } => 0,
        News::Case { outcome: Outcome::Closed | Outcome::Failed, .. } => 1,
        News::Bargained { .. } | News::Bonded { .. } | News::Scarred { .. } | News::RelicLost(_) => 2,
        News::Paid(_) | News::Found(_) | News::Learnt(_) => 3,
        News::Levelled(_) => 4,
        News::Case { .. } | News::Sign(_) | News::Stirred(_) => 5,
    });
    let tell = |alike: &[News]| {
        let name =
            |news: &News| if let News::Levelled(who) = *news { setup.called(chronicle, who) } else { String::new() };
        match alike {
            [only] => (*only, news(setup, chronicle, *only)),
            _ => (alike[0], format!("A level is gained by {}.", listed(&alike.iter().map(name).collect::<Vec<_>>()))),
        }
    };
    all.chunk_by(|a, b| matches!((a, b), (News::Levelled(_), News::Levelled(_)))).map(tell).collect()
}

pub fn news(setup: &ChronicleSetup, chronicle: &Chronicle, news: News) -> String {
    let content = setup.content();
    let (name, thing) = (|who| capitalised(&setup.called(chronicle, who)), |id: Id<Status>| &content.statuses[id]);
    match news {
        News::Case { case, outcome } => {
            let is_again = chronicle.past.iter().filter(|record| record.case == case).count() > 1;
            let case = &content.cases[case];
            match outcome {
                Outcome::Closed => format!("Closed: {}. {}", case.name, case.closed),
                Outcome::Failed => format!("Lost: {}. {}", case.name, case.neglect.text),
                Outcome::Neglected if is_again => format!("Left alone again: {}.", case.name),
                Outcome::Neglected => format!("Left alone: {}. {}", case.name, case.neglect.text),
            }
        }
        News::Paid(sum) => format!("They are ${sum} the richer."),
        News::Found(relic) => format!("They bring home the {}.", thing(relic).name),
        News::RelicLost(relic) => format!("The {} is gone.", thing(relic).name),
        News::Died(who) => format!("{} is dead.", name(who)),
        News::Maddened(who) => format!("{} is lost to madness.", name(who)),
        News::Turned(who) if chronicle.member(who).is_some_and(|it| it.availability == Availability::Mad) => {
            format!("{} has got out of the locked ward, and will be waiting with it.", name(who))
        }
        News::Turned(who) => format!("The marks are called in. {} has gone on ahead, and will be waiting.", name(who)),
        News::GivenBack(who) => {
            format!("{} was left behind, and is on the doorstep at dawn with a mark and not a scratch.", name(who))
        }
        News::Mourned { who, by } => {
            let member = chronicle.member(by).into_iter().flat_map(crate::chronicle::Member::own_statuses);
            let lines: Vec<_> = member.filter_map(|id| thing(id).speech.as_ref()).flat_map(|it| &it.mourning).collect();
            match lines.into_iter().cycle().nth(who.index()) {
                Some(line) => format!("{}: “{}”", name(by), naming(setup, chronicle, line, Some(who))),
                None => format!("{} sits up all night.", name(by)),
            }
        }
        News::Scarred { who, scar } => format!("{} bears a scar: {}.", name(who), thing(scar).name),
        News::Levelled(who) => format!("{} has gained a level.", name(who)),
        News::Bargained { who, gift: None } => format!("{} heard an offer, and refused it.", name(who)),
        News::Bargained { who, gift: Some(gift) } => {
            let mark = thing(gift).bargain.as_ref().map_or("", |it| &it.mark);
            format!("{} has struck a bargain: {}. {mark}", name(who), thing(gift).name)
        }
        News::Bonded { who, friendship } => {
            let (other, bond) = (setup.called(chronicle, friendship.with), thing(friendship.status));
            format!("{} and {other} now have a bond: {}. {}", name(who), bond.name, bond.text)
        }
        News::Learnt(place) => {
            setup.lore(chronicle, place).map(|it| format!("Lore: {}. {}", it.name, it.text)).unwrap_or_default()
        }
        News::Sign(place) => format!("A sign. {}", setup.signs(chronicle).get(place).map_or("", |it| &it.text)),
        News::Stirred(index) => {
            format!("It stirs. {}", setup.rules().awakening.stirrings.get(index).map_or("", |it| &it.text))
        }
        News::Decided { open, choice } => {
            let told = content.dilemmas[open.dilemma].choices.get(choice).map_or("", |it| &it.told);
            naming(setup, chronicle, told, open.about)
        }
    }
    .trim_end()
    .to_owned()
}

/// What a choice in a dilemma will do. `whom` is a name, or "Everyone", and is not repeated in a row of amounts.
pub fn consequences(content: &Content, results: &[Consequence], whom: &str) -> String {
    if results.is_empty() {
        return "Nothing comes of it, for now.".to_owned();
    }
    let (prefix, mut sentences, mut is_named) = (format!("{whom}: "), Vec::new(), false);
    for result in results {
        let sentence = consequence(content, result, whom);
        let amount = sentence.strip_prefix(&prefix);
        sentences.push(amount.filter(|_| is_named).unwrap_or(&sentence).to_owned());
        is_named = amount.is_some();
    }
    sentences.join(" ")
}

/// A warning of who would have marks enough to go over if this order were given. It is empty if nobody would.
pub fn would_go_over(setup: &ChronicleSetup, chronicle: &Chronicle, order: Order) -> String {
    let Ok(after) = setup.apply_order(chronicle, order) else { return String::new() };
    let was_claimed = |who| chronicle.member(who).is_some_and(|member| setup.is_claimed(member));
    let claimed = after.living().filter(|member| setup.is_claimed(member) && !was_claimed(member.recruit));
    match &claimed.map(|member| setup.called(chronicle, member.recruit)).collect::<Vec<_>>()[..] {
        [] => String::new(),
        names => format!("{} would go over to the other side before the last fight.", capitalised(&listed(names))),
    }
}

fn consequence(content: &Content, result: &Consequence, whom: &str) -> String {
    let status = |id: Id<Status>| format!("{}. {}", content.statuses[id].name, content.statuses[id].text);
    let signed = |by: i32| format!("{}{}", if by < 0 { '−' } else { '+' }, by.abs());
    match result {
        Consequence::Pay(sum) => format!("Pay ${sum}."),
        Consequence::Earn(sum) => format!("Earn ${sum}."),
        Consequence::Awakening(by) => format!("{} Awakening.", signed(*by)),
        Consequence::Lore => "Lore for the finale.".to_owned(),
        Consequence::Relic => "A relic.".to_owned(),
        Consequence::Monster(kind) => format!("One more {} in the finale.", content.archetypes[kind.id].name),
        Consequence::Boon(boon) => format!("For the next mission: {}", status(boon.id)),
        Consequence::Hp(by) => format!("{whom}: {} HP.", signed(*by)),
        Consequence::Sanity(by) => format!("{whom}: {} sanity.", signed(*by)),
        Consequence::Marks(by) => format!("{whom}: {} mark{}.", signed(*by), if by.abs() == 1 { "" } else { "s" }),
        Consequence::Experience(points) => format!("{whom}: +{points} experience."),
        Consequence::Gain(gift) => format!("{whom} gains {}", status(gift.id)),
        Consequence::Scar(scar) => format!("{whom} bears {}", status(scar.id)),
        Consequence::Cure => format!("{whom} is cured of a scar."),
        Consequence::LoseRelic => format!("{whom} gives up their relic."),
        Consequence::Quarry(laid) => format!("What you must kill next is {}", status(laid.id)),
        Consequence::Dies => format!("{whom} dies."),
    }
}

/// What marks cost, or nothing if the data has no rules for them.
pub fn mark_terms(content: &Content) -> String {
    let rules = content.chronicle_rules.as_ref().and_then(|rules| rules.sleepers.as_ref());
    let Some(MarkRules { awakening, price_percent, turns_at, warning, .. }) = rules.map(|it| &it.marks) else {
        return String::new();
    };
    let each = format!("Each mark wears the mind and adds {price_percent}% to the town's prices");
    let last = format!("Whoever has {turns_at} goes over to the other side before the last fight.");
    let stirs = (awakening.0 > 0).then(|| format!(", and each from a bargain adds {awakening} to the Awakening"));
    format!("{each}{}. {last} {warning}", stirs.unwrap_or_default()).trim_end().to_owned()
}
