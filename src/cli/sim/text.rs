//! The report for people. With `--against`, the other version's figure follows each in brackets.

use std::collections::BTreeSet;

use super::odds::{Comparison, win_rate};
use crate::cli::table::{heading, table};
use crate::content::Side;
use crate::sim::{ArchetypeStats, Battles, Landings, Report};

struct Page<'a> {
    /// `battle` or `hunt`.
    noun: &'a str,
    report: &'a Report<Battles>,
    against: Option<&'a Report<Battles>>,
}

pub fn report(
    title: &str,
    noun: &str,
    report: &Report<Battles>,
    against: Option<&Report<Battles>>,
    names: &[String; 2],
) -> String {
    let page = Page { noun, report, against };
    let plural = if report.runs == 1 { "" } else { "s" };
    [
        heading(&format!("{title}: {} {noun}{plural}", report.runs))
            + &verdict(report, against, names, length)
            + against.map_or("", |_| "The figures with --against are in brackets.\n"),
        page.results(),
        page.archetypes(),
        page.uses(),
        page.happenings(),
        format!("{} commands, digest {:016x}\n", report.commands, report.digest),
    ]
    .join("\n")
}

/// The win rate, and what `--against` does to it. `more` adds to the sentence about each report, and
/// `names` are those of the two versions.
pub fn verdict<D>(
    report: &Report<D>,
    against: Option<&Report<D>>,
    names: &[String; 2],
    more: impl Fn(&Report<D>) -> String,
) -> String {
    let summary = |report: &Report<D>| {
        let rate = win_rate(report);
        let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| share * 100.0);
        format!("squad wins {value:.1}% (95% confidence: {low:.1}% to {high:.1}%){}.\n", more(report))
    };
    let Some(against) = against else { return format!("The {}", summary(report)) };
    let change = Comparison::between(report, against);
    let [value, low, high] = [change.win_rate.value, change.win_rate.low, change.win_rate.high].map(|it| it * 100.0);
    let [this, other] = names;
    let (easier, harder) = if value > 0.0 { (this, other) } else { (other, this) };
    let judgement = match () {
        () if report.digest == against.digest => "Neither version wins more: every seed ended exactly alike".to_owned(),
        () if change.gained == change.lost => "The squad wins as often with either version".to_owned(),
        () if change.could_be_chance() => {
            format!("The squad wins more with {easier} than with {harder}, but it could be chance")
        }
        () => format!("The squad wins more with {easier} than with {harder}, and it is unlikely to be chance"),
    };
    format!(
        "{judgement}.\nWith {this}, the {}With {other}, the {}The difference is {value:+.1} points ({low:+.1} to \
         {high:+.1}). Seeds won only with the first: {}. Only with the second: {}.\n",
        summary(report),
        summary(against),
        change.gained,
        change.lost,
    )
}

fn length(report: &Report<Battles>) -> String {
    let (shortest, longest) = report.extreme_rounds();
    format!(", in a median of {} rounds ({shortest} to {longest})", report.median_rounds())
}

/// What each archetype did, over the missions of many chronicles.
pub fn units(report: &Report<Battles>) -> String {
    let page = Page { noun: "mission", report, against: None };
    page.archetypes() + "\n" + &page.uses()
}

impl Page<'_> {
    fn results(&self) -> String {
        let row = |name: &str, count: fn(&Report<Battles>) -> u64| {
            [name.to_owned(), self.cell(|it| Some(count(it).to_string())), self.cell(|it| share(count(it), it.runs))]
        };
        let rows = [
            row("squad wins", |it| it.squad_wins),
            row("monsters win", |it| it.monster_wins),
            row("  by the clock", |it| it.detail.out_of_time),
            row("unfinished", |it| it.unfinished),
        ];
        table(["result", &format!("{}s", self.noun), "share"], rows)
    }

    fn archetypes(&self) -> String {
        let rows = self.kinds().map(|id| {
            let each = |count: fn(&ArchetypeStats) -> u64| {
                self.cell(|it| it.detail.archetypes.get(id).and_then(|stats| mean(count(stats), stats.fielded)))
            };
            [
                id.to_owned(),
                self.cell(|it| mean(it.detail.archetypes.get(id)?.fielded, it.runs)),
                each(|stats| stats.damage),
                each(|stats| stats.sanity_drained),
                self.cell(|it| it.detail.archetypes.get(id).and_then(|stats| share(stats.survived, stats.fielded))),
            ]
        });
        table(["archetype", &format!("units a {}", self.noun), "damage each", "sanity drained each", "survive"], rows)
    }

    fn uses(&self) -> String {
        let rows = self.kinds().flat_map(|id| {
            let abilities: BTreeSet<_> =
                self.both().filter_map(|it| it.detail.archetypes.get(id)).flat_map(|stats| stats.uses.keys()).collect();
            abilities.into_iter().enumerate().map(move |(index, ability)| {
                let uses = |it: &Report<Battles>| {
                    it.detail.archetypes.get(id).and_then(|it| Some((*it.uses.get(ability)?, it.fielded)))
                };
                [
                    if index == 0 { id } else { "" }.to_owned(),
                    ability.clone(),
                    self.cell(|it| uses(it).and_then(|(uses, fielded)| mean(uses, fielded))),
                    if matches!(uses(self.report), Some((0, _))) { "never used" } else { "" }.to_owned(),
                ]
            })
        });
        table(["archetype", "ability", "uses each", ""], rows)
    }

    fn happenings(&self) -> String {
        let row = |name: &str, count: &dyn Fn(&Report<Battles>) -> Landings| {
            let battles = self.cell(|it| share(count(it).battles, it.runs));
            [name.to_owned(), battles, self.cell(|it| mean(count(it).times, it.runs))]
        };
        let mut rows =
            vec![row("an investigator goes down", &|it| it.detail.downs), row("a mind breaks", &|it| it.detail.breaks)];
        rows.extend(
            self.both().any(|it| it.detail.leaps.times > 0).then(|| row("a unit leaps", &|it| it.detail.leaps)),
        );
        let hunts = self.both().find_map(|it| it.detail.hunts.as_ref());
        for (place, (_, words, _)) in hunts.iter().flat_map(|counts| counts.named()).enumerate() {
            rows.push(row(words, &|it| it.detail.hunts.as_ref().map(|counts| counts.0[place]).unwrap_or_default()));
        }
        for name in self.both().flat_map(|it| it.detail.abilities.keys()).collect::<BTreeSet<_>>() {
            rows.push(row(&format!("{name} lands"), &|it| it.detail.abilities.get(name).copied().unwrap_or_default()));
        }
        table(["event", &format!("{}s with it", self.noun), &format!("times a {}", self.noun)], rows)
    }

    fn both(&self) -> impl Iterator<Item = &Report<Battles>> {
        std::iter::once(self.report).chain(self.against)
    }

    /// The squad first.
    fn kinds(&self) -> impl Iterator<Item = &str> {
        let all = self.both().flat_map(|it| &it.detail.archetypes);
        let sorted: BTreeSet<_> = all.map(|(id, stats)| (stats.side == Side::Monsters, id.as_str())).collect();
        sorted.into_iter().map(|(_, id)| id)
    }

    fn cell(&self, figure: impl Fn(&Report<Battles>) -> Option<String>) -> String {
        let figure = |report| figure(report).unwrap_or_else(|| "-".to_owned());
        match self.against {
            Some(against) => format!("{} ({})", figure(self.report), figure(against)),
            None => figure(self.report),
        }
    }
}

pub fn mean(sum: u64, count: u64) -> Option<String> {
    (count > 0).then(|| format!("{:.2}", sum as f64 / count as f64))
}

pub fn share(part: u64, whole: u64) -> Option<String> {
    (whole > 0).then(|| format!("{:.1}%", 100.0 * part as f64 / whole as f64))
}
