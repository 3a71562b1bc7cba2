//! The report for programs. Every key is a promise.

use serde_json::{Map, Value, json};

use super::odds::{Comparison, win_rate};
use crate::content::Side;
use crate::sim::{ArchetypeStats, Battles, HuntCounts, Landings, Report};

pub fn report(report: &Report<Battles>, against: Option<&Report<Battles>>) -> Value {
    let mut object = one(report);
    if let Some(against) = against {
        (object["against"], object["change"]) = (one(against), change(report, against));
    }
    object
}

pub fn change<D>(report: &Report<D>, against: &Report<D>) -> Value {
    let Comparison { gained, lost, win_rate } = Comparison::between(report, against);
    json!({
        "win_rate": rounded(win_rate.value),
        "win_rate_interval": [rounded(win_rate.low), rounded(win_rate.high)],
        "seeds_gained": gained,
        "seeds_lost": lost,
    })
}

/// What every kind of game has.
pub fn results<D>(report: &Report<D>) -> Value {
    let rate = win_rate(report);
    json!({
        "runs": report.runs,
        "squad_wins": report.squad_wins,
        "monster_wins": report.monster_wins,
        "unfinished": report.unfinished,
        "win_rate": rounded(rate.value),
        "win_rate_interval": [rounded(rate.low), rounded(rate.high)],
        "commands": report.commands,
        "digest": format!("{:016x}", report.digest),
    })
}

pub fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

fn one(report: &Report<Battles>) -> Value {
    let landings = |landings: &Landings| json!({"times": landings.times, "battles": landings.battles});
    let (mut object, (shortest, longest)) = (results(report), report.extreme_rounds());
    let more = json!({
        "out_of_time": report.detail.out_of_time,
        "median_rounds": report.median_rounds().0,
        "min_rounds": shortest.0,
        "max_rounds": longest.0,
        "leaps": landings(&report.detail.leaps),
        "downs": landings(&report.detail.downs),
        "breaks": landings(&report.detail.breaks),
        "landed": report.detail.abilities.iter().map(|(name, count)| (name.clone(), landings(count))).collect::<Map<_, _>>(),
        "archetypes": report.detail.archetypes.iter().map(|(id, it)| (id.clone(), stats(it))).collect::<Map<_, _>>(),
    });
    for (key, _, count) in report.detail.hunts.iter().flat_map(HuntCounts::named) {
        object[key] = landings(&count);
    }
    merge(&mut object, more);
    object
}

fn stats(stats: &ArchetypeStats) -> Value {
    json!({
        "side": if stats.side == Side::Squad { "squad" } else { "monsters" },
        "fielded": stats.fielded,
        "survived": stats.survived,
        "damage": stats.damage,
        "sanity_drained": stats.sanity_drained,
        "uses": stats.uses,
        "never_used": stats.never_used().collect::<Vec<_>>(),
    })
}

pub fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
