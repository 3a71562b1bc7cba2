//! What the parlour offers one investigator. The rules are asked once, and not for every frame.

use macroquad::color::Color;

use super::cards;
use crate::chronicle::{Denial, Member, Order, Standing};
use crate::content::{Dollars, Hp, Id, Sort, Status};
use crate::game::Campaign;
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, SANITY, TEXT};
use crate::ui::widgets::{Card, Row};

#[derive(Default)]
pub struct Offers {
    pub care: Vec<Offer>,
    /// One for each of the chronicle's wares.
    pub wares: Vec<Offer>,
}

pub struct Offer {
    pub order: Order,
    pub icon: String,
    pub colour: Color,
    pub label: String,
    pub card: Card,
    /// `None` if it is free, or not to be had at any price.
    pub price: Option<Dollars>,
    pub denial: Option<Denial>,
}

struct Client<'a> {
    campaign: &'a Campaign,
    member: &'a Member,
}

impl Offers {
    /// `member` is a place in the roster.
    pub fn to(campaign: &Campaign, member: usize) -> Self {
        let chronicle = campaign.chronicle();
        let Some(member) = chronicle.members.get(member) else { return Self::default() };
        let client = Client { campaign, member };
        Self { care: client.care(), wares: chronicle.wares.iter().map(|&ware| client.ware(ware)).collect() }
    }
}

impl Client<'_> {
    fn care(&self) -> Vec<Offer> {
        let (who, saga) = (self.member.recruit, self.campaign.premise().saga());
        match self.member.standing {
            Standing::Dead | Standing::Mad => Vec::new(),
            Standing::Stranger => {
                let text = "They come with the experience of the nights gone by. With more than can go out, the hurt can rest.";
                vec![self.offer(Order::Hire(who), ("recruit", GOOD), "Hire".to_owned(), Card::note("Hire", "", text))]
            }
            Standing::In | Standing::Out => {
                let doctor = Card::note("The doctor", "", &format!("${} for each HP.", saga.town.hp));
                let draught =
                    Card::note("A sleeping draught", "", &format!("${} for each point of sanity.", saga.town.sanity));
                let courses = [
                    (Order::Heal(who), ("heart", HURT), "See the doctor", doctor),
                    (Order::Calm(who), ("mind", SANITY), "Take a draught", draught),
                ];
                let courses = courses.map(|(order, sign, name, card)| {
                    self.offer(order, sign, self.gain(order).unwrap_or_else(|| name.to_owned()), card)
                });
                [self.post()]
                    .into_iter()
                    .chain(courses)
                    .chain(self.member.scars.iter().map(|&scar| self.cure(scar)))
                    .collect()
            }
        }
    }

    /// What a course of treatment would give back, if it can be had.
    fn gain(&self, order: Order) -> Option<String> {
        let (premise, before) = (self.campaign.premise(), self.campaign.chronicle());
        let after = premise.obey(before, order).ok()?;
        let then = premise.vitals(&after, after.member(self.member.recruit)?);
        let now = premise.vitals(before, self.member);
        let (hp, sanity) = (then.hp - now.hp, then.sanity - now.sanity);
        Some(if hp > Hp::ZERO { format!("Heal {hp} HP") } else { format!("Restore {sanity} sanity") })
    }

    fn post(&self) -> Offer {
        let (out, size) = (self.member.standing == Standing::In, self.campaign.premise().saga().squad);
        let (icon, label) = if out { ("move", "Go out tonight") } else { ("asleep", "Stay in bed") };
        let card = Card::note(label, "", &format!("Up to {size} go out. Those in bed mend faster, and learn less."));
        self.offer(Order::Post { who: self.member.recruit, out }, (icon, TEXT), label.to_owned(), card)
    }

    fn cure(&self, scar: Id<Status>) -> Offer {
        let (content, order) = (self.campaign.premise().content(), Order::Treat { who: self.member.recruit, scar });
        let label = format!("Cure {}", content.statuses[scar].name);
        self.offer(order, (content.status_icon_of(scar), HURT), label, cards::status(content, scar))
    }

    fn ware(&self, ware: Id<Status>) -> Offer {
        let (premise, who) = (self.campaign.premise(), self.member.recruit);
        let (status, icon) = (&premise.content().statuses[ware], premise.content().status_icon_of(ware));
        let mut card = cards::status(premise.content(), ware);
        if status.sort == Sort::Relic {
            return self.offer(Order::Buy(ware), (icon, GOLD), status.name.clone(), card);
        }
        card.0.push(Row::Text(format!("The {} would learn it.", premise.name(who)), SANITY));
        self.offer(Order::Learn { who, spell: ware }, (icon, SANITY), format!("Learn {}", status.name), card)
    }

    fn offer(&self, order: Order, (icon, colour): (&str, Color), label: String, mut card: Card) -> Offer {
        let (premise, chronicle) = (self.campaign.premise(), self.campaign.chronicle());
        let denial = premise.obey(chronicle, order).err();
        let price = premise.price(chronicle, order).filter(|&price| price > Dollars::ZERO);
        card.0.extend(denial.map(|why| Row::Text(format!("{why}."), HURT)));
        Offer { order, icon: icon.to_owned(), colour, label, card, price, denial }
    }
}
