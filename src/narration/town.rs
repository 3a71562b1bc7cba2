//! A chronicle's doings between missions, in words.

use crate::chronicle::{Chronicle, ChronicleEnding, ChronicleSetup, News, Order, Outcome};
use crate::content::{Id, Status};

/// `None` for an order that is not worth telling.
pub fn order(setup: &ChronicleSetup, before: &Chronicle, order: Order, after: &Chronicle) -> Option<String> {
    let (content, price) = (setup.content(), before.funds.saturating_sub(after.funds));
    let (name, thing) = (|who| setup.name(who), |status: Id<Status>| &content.statuses[status].name);
    Some(match order {
        Order::Heal(who) => format!("The {} sees the doctor, for ${price}.", name(who)),
        Order::Calm(who) => format!("The {} takes a sleeping draught, for ${price}.", name(who)),
        Order::Treat { who, scar } => format!("The {} is cured of {}, for ${price}.", name(who), thing(scar)),
        Order::Learn { who, spell } => format!("The {} learns {}, for ${price}.", name(who), thing(spell)),
        Order::Buy(relic) => format!("They buy the {}, for ${price}.", thing(relic)),
        Order::Equip { who, relic } => format!("The {} takes up the {}.", name(who), thing(relic?)),
        Order::Upgrade { who, upgrade } => format!("The {} gains {}.", name(who), thing(upgrade)),
        Order::Hire(who) => format!("The {} joins them, for ${price}.", name(who)),
        Order::Post { who, out } => format!("The {} {}.", name(who), if out { "will go out" } else { "stays in bed" }),
        Order::Embark(_) => format!("They set out: {}.", content.cases[after.open_case()?.case].name),
        Order::Return => return None,
    })
}

pub fn news(setup: &ChronicleSetup, news: News) -> String {
    let content = setup.content();
    let (name, thing) = (|who| setup.name(who), |status: Id<Status>| &content.statuses[status]);
    match news {
        News::Case { case, outcome } => {
            let case = &content.cases[case];
            match outcome {
                Outcome::Closed => format!("Closed: {}. {}", case.name, case.closed),
                Outcome::Failed => format!("Lost: {}. {}", case.name, case.neglect.text),
                Outcome::Neglected => format!("Left alone: {}. {}", case.name, case.neglect.text),
            }
        }
        News::Paid(sum) => format!("They are ${sum} the richer."),
        News::Found(relic) => format!("They bring home the {}.", thing(relic).name),
        News::Died(who) => format!("The {} is dead.", name(who)),
        News::Maddened(who) => format!("The {} is lost to madness.", name(who)),
        News::Scarred { who, scar } => format!("The {} bears a scar: {}.", name(who), thing(scar).name),
        News::Levelled(who) => format!("The {} has gained a level.", name(who)),
        News::Stirred(index) => {
            format!("It stirs. {}", setup.rules().awakening.stirrings.get(index).map_or("", |it| &it.text))
        }
    }
    .trim_end()
    .to_owned()
}

/// A heading, and what is told under it.
pub fn ending(setup: &ChronicleSetup, ending: ChronicleEnding) -> (&'static str, String) {
    let rules = setup.rules();
    let cause = match ending {
        ChronicleEnding::Victory => return ("It sleeps", rules.victory.clone()),
        ChronicleEnding::Awakened => "Too much was left undone.",
        ChronicleEnding::Spent => "Nobody was left to go out.",
        ChronicleEnding::Overwhelmed => "They came within sight of it, and no nearer.",
    };
    ("The Awakening", format!("{cause} {}", rules.defeat))
}
