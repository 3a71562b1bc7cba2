use super::Checker;
use super::chronicles::{MOST_CHAPTERS, count};
use crate::content::limits::{AMOUNT, LIST, ROUNDS};
use crate::content::{BargainOffer, Sleeper, SleeperRules, Sort, Speech, Status, Twist, unknown};

/// As many as the window can lay side by side.
const MOST_GIFTS: usize = 3;

impl Checker<'_> {
    pub fn sleeper(&mut self, sleeper: &mut Sleeper) {
        self.at("kind", |checker| checker.link_monster(&mut sleeper.kind));
        self.each_of_at_most(MOST_CHAPTERS, "finale", &mut sleeper.finale, |checker, part| _ = checker.link(part));
        self.at("cult", |checker| checker.each("monsters", &mut sleeper.cult.monsters, Self::link_monster));
        self.backdrop("picture", sleeper.picture.as_deref());
        self.backdrop("bay", sleeper.bay.as_deref());
        self.require("voice", !sleeper.voice.is_empty(), "a Sleeper needs something to say as it offers a bargain");
        self.at("turned", |checker| checker.placeholders(&sleeper.turned, true));
        self.each("signs", &mut sleeper.signs, |checker, sign| {
            checker.hard_range("at", sign.at, 1..=AMOUNT);
            checker.twist(&mut sign.twist);
        });
        self.each("lore", &mut sleeper.lore, |checker, lore| {
            checker.twist(&mut lore.twist);
            if (lore.twist.pay_percent, lore.twist.price_percent) != (100, 100) {
                checker.warn("twist", "lore changes only the finale's fights, so this changes no pay or price");
            }
        });
    }

    pub(super) fn sleeper_rules(&mut self, rules: &mut SleeperRules) {
        self.hard_range("gifts", count(rules.gifts), 0..=MOST_GIFTS as i32);
        self.hard_range("bestiary_percent", rules.bestiary_percent, 0..=100);
        self.at("marks", |checker| {
            let marks = &mut rules.marks;
            checker.hard_range("awakening", marks.awakening, 0..=AMOUNT);
            checker.hard_percents([("price_percent", marks.price_percent)]);
            checker.link_all("borne", &mut marks.borne);
            checker.hard_range("turns_at", marks.turns_at, 1..=AMOUNT);
            checker.hard_range("spares_below", marks.spares_below, 0..=AMOUNT);
        });
    }

    pub(super) fn twist(&mut self, twist: &mut Twist) {
        self.at("twist", |checker| {
            checker.link_all("squad", &mut twist.squad);
            checker.link_all("monsters", &mut twist.monsters);
            checker.link_all("masters", &mut twist.masters);
            checker.hard_percents([("budget_percent", twist.budget_percent), ("pay_percent", twist.pay_percent)]);
            checker.hard_percents([("rest_percent", twist.rest_percent), ("price_percent", twist.price_percent)]);
            checker.hard_range("rounds", twist.rounds, -ROUNDS..=ROUNDS);
            checker.champions(twist.champions);
        });
    }

    pub(super) fn gift(&mut self, status: &Status) {
        let Some(gift) = &status.bargain else {
            let cause = "a file in bargains/ needs `bargain: (marks: 1, mark: \"...\", epilogue: \"...\")`";
            return self.require("name", status.sort != Sort::Bargain, cause);
        };
        self.require(
            "bargain",
            status.sort == Sort::Bargain,
            "only a file in bargains/ is offered as one; move it there",
        );
        self.at("bargain", |checker| {
            checker.hard_range("marks", gift.marks, 0..=LIST as i32);
            checker.at("epilogue", |checker| checker.placeholders(&gift.epilogue, true));
            // A battle's own data has no Sleepers to compare with.
            let sleepers = &checker.known.sleepers;
            if let Some(from) = gift.from.as_ref().filter(|from| !sleepers.is_empty() && !sleepers.contains(from)) {
                checker.require("from", false, &unknown("Sleeper", from, sleepers.iter().map(String::as_str)));
            }
        });
    }

    pub(super) fn bargain_offer(&mut self, offer: &mut BargainOffer) {
        self.require("gifts", !offer.gifts.is_empty(), "a bargain needs at least one gift");
        self.each_of_at_most(MOST_GIFTS, "gifts", &mut offer.gifts, |checker, gift| _ = checker.link(gift));
        self.hard_amounts([("later_missions", offer.later_missions), ("mark_price", offer.mark_price.0)]);
    }

    pub(super) fn speech(&mut self, Speech { kill, fall, bargain, refusal, mourning }: &mut Speech) {
        for (field, lines) in [("kill", kill), ("fall", fall), ("bargain", bargain), ("refusal", refusal)] {
            self.each(field, lines, |checker, line| checker.placeholders(line, false));
        }
        self.each("mourning", mourning, |checker, line| checker.placeholders(line, true));
    }

    /// Braces that would be shown to the player as they are.
    pub(super) fn placeholders(&mut self, text: &str, has_name: bool) {
        if !has_name && text.contains("{name}") {
            self.report("`{name}` stands for nobody here; a dilemma is about someone only if it has `about`");
        } else if text.replace("{name}", "").contains(['{', '}']) {
            self.report("only `{name}` can be written in braces");
        }
    }
}
