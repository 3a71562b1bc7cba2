//! A squad's order in words.

use crate::content::printable;
use crate::rules::{AbilityUse, Command, Goal, Observation, Target, UnitId};

/// "Veteran moves to (4, 5) and uses Shotgun on Cultist". `view` is the position that it is given in.
pub fn order_in_words(view: &Observation, order: &Command) -> String {
    let name = |id: UnitId| view.unit(id).map_or("someone", |unit| &view.kind(unit).name);
    let uses = |user, AbilityUse { ability, target }| {
        let target = match target {
            Target::Unit(unit) if unit != user => {
                let at = view.unit(unit).map(|unit| format!(" at {}", unit.at)).unwrap_or_default();
                format!(" on {}{at}", name(unit))
            }
            Target::Cell(cell) => format!(" on {cell}"),
            Target::Unit(_) | Target::User => String::new(),
        };
        format!("uses {}{target}", view.ability(ability).name)
    };
    printable(&match *order {
        Command::Act { unit, ref path, ability_use } => {
            let parts = path.last().map(|end| format!("moves to {end}")).into_iter();
            let parts: Vec<_> = parts.chain(ability_use.map(|it| uses(unit, it))).collect();
            format!("{} {}", name(unit), parts.join(" and "))
        }
        Command::Finish { unit, .. } | Command::React { unit, .. } => format!("{} stays put", name(unit)),
        Command::Perform { unit, .. } => format!("{} goes through a door", name(unit)),
        Command::EndTurn => "End the turn".to_owned(),
        Command::Travel(Goal::Trail) => "Follow the trail".to_owned(),
        Command::Travel(Goal::Cell(cell)) => format!("Travel to {cell}"),
        Command::Visit { site, choice } => {
            let find = view.finds().find(|find| find.index == site);
            let chosen = find.and_then(|find| view.content().sites[find.kind].choices.get(choice));
            chosen.map_or_else(|| "Look into it".to_owned(), |it| it.label.clone())
        }
        Command::Travel(Goal::Branch(way)) => format!("Take branch {} of the fork", way + 1),
        Command::Travel(Goal::Round) => "Go round the sleeping pack".to_owned(),
        Command::Engage => "Take turns".to_owned(),
        Command::Bargain(Some(gift)) => format!("Take the gift of {}", view.content().statuses[gift].name),
        Command::Bargain(None) => "Refuse the bargain".to_owned(),
        Command::Withdraw => "Withdraw".to_owned(),
    })
}
