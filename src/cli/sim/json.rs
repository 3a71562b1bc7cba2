//! The report for programs. Every key is a promise.

use serde_json::{Map, Value, json};

use super::odds::{Change, win_rate};
use crate::content::Side;
use crate::sim::{Deeds, Landings, Report};

pub fn report(report: &Report, against: Option<&Report>) -> Value {
    let mut object = one(report);
    if let Some(against) = against {
        let Change { gained, lost, win_rate } = Change::between(report, against);
        object["against"] = one(against);
        object["change"] = json!({
            "win_rate": rounded(win_rate.value),
            "win_rate_interval": [rounded(win_rate.low), rounded(win_rate.high)],
            "seeds_gained": gained,
            "seeds_lost": lost,
        });
    }
    object
}

fn one(report: &Report) -> Value {
    let landings = |landings: &Landings| json!({"times": landings.times, "battles": landings.battles});
    let (rate, (shortest, longest)) = (win_rate(report), report.extreme_rounds());
    json!({
        "runs": report.runs,
        "squad_wins": report.squad_wins,
        "monster_wins": report.monster_wins,
        "unfinished": report.unfinished,
        "out_of_time": report.out_of_time,
        "win_rate": rounded(rate.value),
        "win_rate_interval": [rounded(rate.low), rounded(rate.high)],
        "median_rounds": report.median_rounds().0,
        "min_rounds": shortest.0,
        "max_rounds": longest.0,
        "commands": report.commands,
        "digest": format!("{:016x}", report.digest),
        "leaps": landings(&report.leaps),
        "downs": landings(&report.downs),
        "breaks": landings(&report.breaks),
        "landed": report.abilities.iter().map(|(name, count)| (name.clone(), landings(count))).collect::<Map<_, _>>(),
        "archetypes": report.archetypes.iter().map(|(id, it)| (id.clone(), deeds(it))).collect::<Map<_, _>>(),
    })
}

fn deeds(deeds: &Deeds) -> Value {
    json!({
        "side": if deeds.side == Side::Squad { "squad" } else { "monsters" },
        "fielded": deeds.fielded,
        "survived": deeds.survived,
        "damage": deeds.damage,
        "sanity_drained": deeds.sanity_drained,
        "uses": deeds.uses,
        "never_used": deeds.never_used().collect::<Vec<_>>(),
    })
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
