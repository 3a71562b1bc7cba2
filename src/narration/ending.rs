//! How a chronicle ended, what it will be remembered for, and what became of those who took part.

use super::listed;
use super::town::{capitalised, naming};
use crate::chronicle::{Chapter, Chronicle, ChronicleEnding, ChronicleSetup, Member, News, Outcome};
use crate::content::DilemmaChoice;

/// A heading, and what is told under it.
pub fn ending(setup: &ChronicleSetup, chronicle: &Chronicle, ending: ChronicleEnding) -> (&'static str, String) {
    let rules = setup.rules();
    let (victory, defeat) =
        setup.sleeper(chronicle).map_or((&rules.victory, &rules.defeat), |it| (&it.victory, &it.defeat));
    let cause = match ending {
        ChronicleEnding::Victory => return ("It sleeps", victory.clone()),
        ChronicleEnding::Awakened => "Too much was left undone.",
        ChronicleEnding::Spent => "Nobody was left to go out.",
        ChronicleEnding::Overwhelmed => "They came within sight of it, and no nearer.",
    };
    ("The Awakening", format!("{cause} {defeat}"))
}

/// `None` for someone who never joined. One who lives keeps the last gift that they took.
pub fn epilogue(
    setup: &ChronicleSetup,
    chronicle: &Chronicle,
    member: &Member,
    ending: ChronicleEnding,
) -> Option<String> {
    let mut gifts = member.gifts.iter().filter_map(|&id| setup.content().statuses[id].bargain.as_ref());
    let gift = gifts.next_back().filter(|_| member.serves() && member.marks > 0);
    let parts = [setup.epilogue(chronicle, member.recruit, member.fate(ending)?)]
        .into_iter()
        .chain(gift.map(|it| &*it.epilogue));
    Some(parts.map(|text| naming(setup, chronicle, text, Some(member.recruit))).collect::<Vec<_>>().join(" "))
}

/// Each chapter that was played, with what it is remembered for.
pub fn retelling(setup: &ChronicleSetup, chronicle: &Chronicle) -> Vec<(Chapter, String)> {
    let content = setup.content();
    let name = |who| capitalised(&setup.called(chronicle, who));
    let recall = |news: News| {
        Some(match news {
            News::Died(who) => format!("{} died.", name(who)),
            News::Maddened(who) => format!("{} went mad.", name(who)),
            News::GivenBack(who) => format!("{} was given back.", name(who)),
            News::Turned(who) => format!("{} went over.", name(who)),
            News::Bargained { who, gift: Some(gift) } => format!("{} took {}.", name(who), content.statuses[gift].name),
            News::Bargained { who, gift: None } => format!("{} said no.", name(who)),
            News::Bonded { who, friendship } => {
                format!("{} saved {}.", name(who), setup.called(chronicle, friendship.with))
            }
            News::Learnt(place) => format!("They learnt of {}.", setup.lore(chronicle, place)?.name),
            News::Decided { open, choice } => {
                let dilemma = &content.dilemmas[open.dilemma];
                let label = naming(setup, chronicle, &dilemma.choices.get(choice)?.label, open.about);
                format!("{}: “{label}.”", dilemma.name)
            }
            _ => return None,
        })
    };
    let is_given = |news| {
        let News::Decided { open, choice } = news else { return false };
        content.dilemmas[open.dilemma].choices.get(choice).is_some_and(DilemmaChoice::takes_a_life)
    };
    let taken = chronicle.past.iter().filter(|record| record.outcome != Outcome::Neglected);
    let tell = |record: &crate::chronicle::Record| {
        let verb = if record.outcome == Outcome::Closed { "won" } else { "lost" };
        let is_finale = setup.finale_part(record.chapter).is_some();
        let stake = setup.rules().stakes.get(record.stake).filter(|_| !is_finale);
        let stake = stake.map(|it| format!(" ({})", it.name.to_lowercase())).unwrap_or_default();
        let mut all: Vec<_> =
            chronicle.memories.iter().filter(|it| it.chapter == record.chapter).map(|it| it.news).collect();
        // The town's part of the night came first. Someone who keeps refusing is told of once.
        let given = all.windows(2).find(|it| matches!(it, [News::Decided { .. }, News::Died(_)] if is_given(it[0])));
        let given = given.map(|it| it[1]);
        let is_of_the_town =
            |news: &News| matches!(news, News::Decided { .. } | News::Turned(_)) || Some(*news) == given;
        all.sort_by_key(|news| !is_of_the_town(news));
        all.retain(|news| chronicle.memories.iter().all(|it| it.news != *news || it.chapter >= record.chapter));
        let (town, field) = all.split_at(all.partition_point(is_of_the_town));
        let case = format!("{}{stake}, {verb}.", content.cases[record.case].name);
        let sentences =
            town.iter().copied().filter_map(recall).chain([case]).chain(field.iter().copied().filter_map(recall));
        (record.chapter, sentences.collect::<Vec<_>>().join(" "))
    };
    taken.map(tell).collect()
}

/// "Ada Thorne and Ezra Pike came through."
pub fn survivors(setup: &ChronicleSetup, chronicle: &Chronicle) -> String {
    let living: Vec<_> = chronicle.living().map(|member| setup.called(chronicle, member.recruit)).collect();
    capitalised(&format!("{} came through.", listed(&living)))
}
