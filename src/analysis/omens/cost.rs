//! What a turn takes from the squad, and the running count of it in one future.

use smallvec::{SmallVec, smallvec};

use crate::dice::Odds;
use crate::rules::{Battle, Event, Exit, Unit, UnitId};

/// From the least to the most, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub least: i32,
    pub most: i32,
}

/// HP and sanity lost. What is healed meanwhile is not taken off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hurt {
    pub hp: Span,
    pub sanity: Span,
}

/// Something grave that can befall an investigator, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Dies,
    /// A second break, which is final.
    GoesMad,
    Down,
    Breaks,
    /// Chained, or enthralled.
    Taken,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    pub unit: UnitId,
    pub hurt: Hurt,
    /// Only those that can happen, the gravest first.
    pub fates: Vec<(Fate, Odds)>,
    /// Like [`TurnCost::is_guess`], but false for one who is down before any guessing begins.
    pub is_guess: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TurnCost {
    /// One for each investigator, in unit order.
    pub losses: Vec<Loss>,
    /// Narrower than the sum of the losses, where a blow must land on one or another.
    pub total: Hurt,
    /// That the battle is lost.
    pub defeat: Odds,
    /// The truth may lie outside these figures: there were too many futures to follow, or a monster's choice hangs on
    /// something that the squad has not seen.
    pub is_guess: bool,
}

impl Span {
    pub fn exactly(amount: i32) -> Self {
        Self { least: amount, most: amount }
    }

    pub fn is_exact(self) -> bool {
        self.least == self.most
    }

    fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    fn plus(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }

    fn within(self, bounds: Self) -> Self {
        let clamp = |amount: i32| amount.clamp(bounds.least, bounds.most);
        Self { least: clamp(self.least), most: clamp(self.most) }
    }
}

impl Hurt {
    pub fn is_nothing(self) -> bool {
        self == Self::default()
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self { hp: self.hp.or(other.hp), sanity: self.sanity.or(other.sanity) }
    }

    fn plus(self, other: Self) -> Self {
        Self { hp: self.hp.plus(other.hp), sanity: self.sanity.plus(other.sanity) }
    }

    fn exactly(hp: i32, sanity: i32) -> Self {
        Self { hp: Span::exactly(hp), sanity: Span::exactly(sanity) }
    }
}

impl Fate {
    pub const ALL: [Self; 5] = [Self::Dies, Self::GoesMad, Self::Down, Self::Breaks, Self::Taken];
}

impl TurnCost {
    pub fn of(&self, unit: UnitId) -> Option<&Loss> {
        self.losses.iter().find(|loss| loss.unit == unit)
    }

    /// Whether anyone may meet a [`Fate`], or the battle be lost.
    pub fn is_grave(&self) -> bool {
        self.defeat > Odds(0) || self.losses.iter().any(|loss| !loss.fates.is_empty())
    }
}

/// One way that an investigator may have fared so far.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Course {
    hp: i32,
    sanity: i32,
    hp_lost: i32,
    sanity_lost: i32,
    /// By [`Fate`].
    has_met: [bool; Fate::ALL.len()],
}

#[derive(Clone)]
struct Account {
    unit: UnitId,
    /// As they are in the future's own battle.
    hp: i32,
    sanity: i32,
    is_held: bool,
    has_broken: bool,
    /// Its own course, and those of the futures that have been joined to it. Each takes the same blows from then on.
    courses: SmallVec<[(Course, Odds); 2]>,
}

/// The cost so far, in one future.
#[derive(Clone)]
pub(super) struct Ledger {
    accounts: Vec<Account>,
    total: Hurt,
    /// The part of the total since it was last cleared.
    pub recent: Hurt,
}

impl Ledger {
    pub fn new(battle: &Battle) -> Self {
        let account = |unit: &Unit| {
            let (hp, sanity) = (unit.body.hp.0, unit.sanity().0);
            let course = Course { hp, sanity, hp_lost: 0, sanity_lost: 0, has_met: Default::default() };
            let (is_held, has_broken) = (unit.bond.is_some(), unit.mind.is_some_and(|mind| mind.has_broken));
            Account { unit: unit.id, hp, sanity, is_held, has_broken, courses: smallvec![(course, Odds::CERTAIN)] }
        };
        let accounts = battle.units.iter().filter(|unit| unit.is_investigator()).map(account).collect();
        Self { accounts, total: Hurt::default(), recent: Hurt::default() }
    }

    /// Says whether an investigator lost anything by it.
    pub fn note(&mut self, event: &Event) -> bool {
        let (Event::HpChanged { unit, .. }
        | Event::SanityChanged { unit, .. }
        | Event::Bound { unit, .. }
        | Event::Enthralled { unit, .. }
        | Event::Removed { unit, .. }) = *event
        else {
            return false;
        };
        let Some(account) = self.accounts.iter_mut().find(|account| account.unit == unit) else { return false };
        let hurt = account.note(event);
        (self.total, self.recent) = (self.total.plus(hurt), self.recent.plus(hurt));
        !hurt.is_nothing()
    }

    /// For a future that has split, of which this is one part.
    pub fn scale(&mut self, share: Odds) {
        for (_, odds) in self.accounts.iter_mut().flat_map(|account| &mut account.courses) {
            *odds = both(*odds, share);
        }
    }

    pub fn join(&mut self, other: &Self) {
        (self.total, self.recent) = (self.total.or(other.total), self.recent.or(other.recent));
        for (account, other) in self.accounts.iter_mut().zip(&other.accounts) {
            for &(course, odds) in &other.courses {
                match account.courses.iter_mut().find(|(known, _)| *known == course) {
                    Some((_, known)) => known.0 += odds.0,
                    None => account.courses.push((course, odds)),
                }
            }
        }
    }

    /// The squad's HP and sanity in the future's own battle.
    pub fn health(&self) -> i32 {
        self.accounts.iter().map(|account| account.hp + account.sanity).sum()
    }

    /// How far apart two futures' investigators are.
    pub fn distance(&self, other: &Self) -> i32 {
        let pairs = self.accounts.iter().zip(&other.accounts);
        pairs.map(|(a, b)| (a.hp - b.hp).abs() + (a.sanity - b.sanity).abs()).sum()
    }

    /// Once every future has been joined to it. No guess touches those who are `settled`.
    pub fn into_cost(self, defeat: Odds, is_guess: bool, settled: &[UnitId]) -> TurnCost {
        let losses: Vec<_> = self.accounts.iter().map(|it| it.loss(is_guess && !settled.contains(&it.unit))).collect();
        let sum = losses.iter().fold(Hurt::default(), |sum, loss| sum.plus(loss.hurt));
        let total = Hurt { hp: self.total.hp.within(sum.hp), sanity: self.total.sanity.within(sum.sanity) };
        TurnCost { losses, total, defeat, is_guess }
    }
}

impl Account {
    fn note(&mut self, event: &Event) -> Hurt {
        let (mut hp, mut sanity, mut fate) = (self.hp, self.sanity, None);
        match *event {
            Event::HpChanged { hp: now, .. } => hp = now.0,
            Event::SanityChanged { sanity: now, .. } => sanity = now.0,
            Event::Bound { bond, .. } => {
                fate = (bond.is_some() && !self.is_held).then_some(Fate::Taken);
                self.is_held = bond.is_some();
            }
            Event::Enthralled { until, .. } => fate = until.map(|_| Fate::Taken),
            Event::Removed { exit: Exit::Maddened, .. } => fate = Some(Fate::GoesMad),
            Event::Removed { .. } => fate = Some(Fate::Dies),
            _ => {}
        }
        let (harm, dread) = (self.hp - hp, self.sanity - sanity);
        let on_breaking = if self.has_broken { Fate::GoesMad } else { Fate::Breaks };
        for (course, _) in &mut self.courses {
            if take(&mut course.hp, &mut course.hp_lost, harm) {
                course.has_met[Fate::Down as usize] = true;
            }
            if take(&mut course.sanity, &mut course.sanity_lost, dread) {
                course.has_met[on_breaking as usize] = true;
            }
            if let Some(fate) = fate {
                course.has_met[fate as usize] = true;
            }
        }
        self.has_broken |= dread > 0 && sanity == 0;
        (self.hp, self.sanity) = (hp, sanity);
        Hurt::exactly(harm.max(0), dread.max(0))
    }

    fn loss(&self, is_guess: bool) -> Loss {
        let hurts = self.courses.iter().map(|(course, _)| Hurt::exactly(course.hp_lost, course.sanity_lost));
        let odds_of = |fate: Fate| {
            let odds = share(self.courses.iter().map(|&(course, odds)| (course.has_met[fate as usize], odds)));
            (odds > Odds(0)).then_some((fate, odds))
        };
        let fates = Fate::ALL.into_iter().filter_map(odds_of).collect();
        Loss { unit: self.unit, hurt: hurts.reduce(Hurt::or).unwrap_or_default(), fates, is_guess }
    }
}

/// Takes `amount` from what is left, or below zero adds it. Says whether that took the last of it.
fn take(left: &mut i32, lost: &mut i32, amount: i32) -> bool {
    let taken = amount.min(*left);
    *left -= taken;
    *lost += taken.max(0);
    taken > 0 && *left == 0
}

/// The odds of two things together. What can happen is never rounded down to what cannot.
pub(super) fn both(a: Odds, b: Odds) -> Odds {
    Odds(((i128::from(a.0) * i128::from(b.0) / i128::from(Odds::CERTAIN.0)) as i64).max(1))
}

/// The odds of the cases that hold, among them all. It is certain only if all hold, whatever was lost to rounding.
pub(super) fn share(cases: impl Iterator<Item = (bool, Odds)>) -> Odds {
    let (mut holding, mut all) = (0, 0);
    for (holds, Odds(odds)) in cases {
        holding += if holds { i128::from(odds) } else { 0 };
        all += i128::from(odds);
    }
    match holding {
        0 => Odds(0),
        _ if holding == all => Odds::CERTAIN,
        _ => Odds(((holding * i128::from(Odds::CERTAIN.0) / all) as i64).clamp(1, Odds::CERTAIN.0 - 1)),
    }
}
