//! What the parlour offers one investigator. The rules are asked once, and not for every frame.

use macroquad::color::Color;

use super::cards;
use crate::chronicle::{Availability, Member, Order, OrderRefusal};
use crate::content::{Dollars, Hp, Id, Sort, Status};
use crate::game::ChronicleSession;
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, SANITY, TEXT};
use crate::ui::widgets::{Card, Row};

#[derive(Default)]
pub struct Offers {
    pub care: Vec<Offer>,
    /// One for each of the chronicle's wares.
    pub wares: Vec<Offer>,
    /// For the whole squad, if the town offers that.
    pub rest: Option<Offer>,
}

pub struct Offer {
    pub order: Order,
    pub icon: String,
    pub colour: Color,
    pub label: String,
    pub card: Card,
    /// `None` if it is free, or not to be had at any price.
    pub price: Option<Dollars>,
    pub denial: Option<OrderRefusal>,
}

struct Client<'a> {
    session: &'a ChronicleSession,
    member: &'a Member,
}

impl Offers {
    /// `member` is a place in the roster.
    pub fn to(session: &ChronicleSession, member: usize) -> Self {
        let chronicle = session.chronicle();
        let Some(member) = chronicle.members.get(member) else { return Self::default() };
        let client = Client { session, member };
        Self {
            rest: client.rest(),
            care: client.care(),
            wares: chronicle.wares.iter().map(|&ware| client.ware(ware)).collect(),
        }
    }
}

impl Client<'_> {
    fn care(&self) -> Vec<Offer> {
        let (who, rules) = (self.member.recruit, self.session.setup().rules());
        match self.member.availability {
            Availability::Dead | Availability::Mad | Availability::Turned => Vec::new(),
            Availability::Stranger => {
                let text = "They come with the experience of the nights gone by. With more than can go out, the hurt can rest.";
                vec![self.offer(Order::Hire(who), ("recruit", GOOD), "Hire".to_owned(), Card::note("Hire", "", text))]
            }
            Availability::In | Availability::Out => {
                let doctor = Card::note("The doctor", "", &format!("${} for each HP.", rules.town.hp));
                let draught =
                    Card::note("A sleeping draught", "", &format!("${} for each point of sanity.", rules.town.sanity));
                let courses = [
                    (Order::Heal(who), ("heart", HURT), "See the doctor", doctor),
                    (Order::Calm(who), ("mind", SANITY), "Take a draught", draught),
                ];
                let courses =
                    courses.into_iter().filter(|_| rules.town.rest.is_none()).map(|(order, sign, name, card)| {
                        self.offer(order, sign, self.gain(order).unwrap_or_else(|| name.to_owned()), card)
                    });
                [self.post()]
                    .into_iter()
                    .chain(courses)
                    .chain(self.rest())
                    .chain(self.member.scars.iter().map(|&scar| self.cure(scar)))
                    .collect()
            }
        }
    }

    fn rest(&self) -> Option<Offer> {
        let (setup, chronicle) = (self.session.setup(), self.session.chronicle());
        setup.rules().town.rest?;
        let missing = chronicle.living().map(|member| setup.vitals(chronicle, member));
        let (hp, sanity) = missing
            .fold((0, 0), |(hp, sanity), it| (hp + it.max_hp.0 - it.hp.0, sanity + it.max_sanity.0 - it.sanity.0));
        let text = format!(
            "The doctor, a hot meal and a locked door make everyone well, at one price however bad they are. Tonight that is {hp} HP and {sanity} sanity in all."
        );
        Some(self.offer(
            Order::Rest,
            ("heart", HURT),
            "Rest the squad".to_owned(),
            Card::note("Rest the squad", "R", &text),
        ))
    }

    /// What a course of treatment would give back, if it can be had.
    fn gain(&self, order: Order) -> Option<String> {
        let (setup, before) = (self.session.setup(), self.session.chronicle());
        let after = setup.apply_order(before, order).ok()?;
        let then = setup.vitals(&after, after.member(self.member.recruit)?);
        let now = setup.vitals(before, self.member);
        let (hp, sanity) = (then.hp.saturating_sub(now.hp), then.sanity.saturating_sub(now.sanity));
        Some(if hp > Hp::ZERO { format!("Heal {hp} HP") } else { format!("Restore {sanity} sanity") })
    }

    fn post(&self) -> Offer {
        let (out, size) = (self.member.availability == Availability::In, self.session.setup().rules().squad);
        let (icon, label) = if out { ("move", "Go out tonight") } else { ("asleep", "Stay in bed") };
        let card = Card::note(label, "", &format!("Up to {size} go out. Those in bed mend faster, and learn less."));
        self.offer(Order::Post { who: self.member.recruit, out }, (icon, TEXT), label.to_owned(), card)
    }

    fn cure(&self, scar: Id<Status>) -> Offer {
        let (content, order) = (self.session.setup().content(), Order::Treat { who: self.member.recruit, scar });
        let label = format!("Cure {}", content.statuses[scar].name);
        self.offer(order, (content.status_icon_of(scar), HURT), label, cards::status(content, scar))
    }

    fn ware(&self, ware: Id<Status>) -> Offer {
        let (setup, who) = (self.session.setup(), self.member.recruit);
        let (status, icon) = (&setup.content().statuses[ware], setup.content().status_icon_of(ware));
        let mut card = cards::status(setup.content(), ware);
        if status.sort == Sort::Relic {
            return self.offer(Order::Buy(ware), (icon, GOLD), status.name.clone(), card);
        }
        card.0.push(Row::Text(
            format!("It is {} who would learn it.", setup.called(self.session.chronicle(), who)),
            SANITY,
        ));
        self.offer(Order::Learn { who, spell: ware }, (icon, SANITY), format!("Learn {}", status.name), card)
    }

    fn offer(&self, order: Order, (icon, colour): (&str, Color), label: String, mut card: Card) -> Offer {
        let (setup, chronicle) = (self.session.setup(), self.session.chronicle());
        let denial = setup.apply_order(chronicle, order).err();
        let price = setup.price(chronicle, order).filter(|&price| price > Dollars::ZERO);
        card.0.extend(denial.map(|why| Row::Text(format!("{why}."), HURT)));
        Offer { order, icon: icon.to_owned(), colour, label, card, price, denial }
    }
}
