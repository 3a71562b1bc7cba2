use super::{Chronicle, Close, LARGEST, Outcome, Premise};

/// One line of the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credit {
    pub merit: Merit,
    pub count: i32,
    pub points: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merit {
    Cases,
    Stages,
    Monsters,
    Survivors,
    Unscarred,
    Margin,
    Savings,
    Victory,
}

impl Merit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cases => "Cases closed",
            Self::Stages => "Stages of the finale",
            Self::Monsters => "Monsters slain",
            Self::Survivors => "Survivors",
            Self::Unscarred => "Without a scar",
            Self::Margin => "Awakening held back",
            Self::Savings => "Dollars left",
            Self::Victory => "Victory",
        }
    }
}

impl Premise {
    pub(super) fn score(&self, chronicle: &Chronicle, close: Close) -> Vec<Credit> {
        let (each, won) = (self.saga.score, close == Close::Victory);
        let closed = |in_finale: bool| {
            let closed = chronicle.past.iter().filter(|record| record.outcome == Outcome::Closed);
            closed.filter(move |record| self.finale_stage(record.chapter).is_some() == in_finale)
        };
        let credit =
            |merit, count: i32, points: i64| Credit { merit, count, points: points.min(LARGEST.into()) as i32 };
        let plain = |merit, count: i32, each: i32| credit(merit, count, i64::from(count) * i64::from(each));
        let stakes: i64 = closed(false).map(|record| record.stake as i64 + 1).sum();
        let mut score = vec![
            credit(Merit::Cases, closed(false).count() as i32, stakes * i64::from(each.case)),
            plain(Merit::Stages, closed(true).count() as i32, each.stage),
            plain(Merit::Monsters, chronicle.slain, each.monster),
        ];
        // What is saved counts for nothing under the sea, or losing early would pay.
        if won {
            let unscarred = chronicle.living().filter(|member| member.scars.is_empty()).count();
            score.extend([
                plain(Merit::Survivors, chronicle.living().count() as i32, each.survivor),
                plain(Merit::Unscarred, unscarred as i32, each.unscarred),
                plain(Merit::Margin, (self.saga.awakening.limit - chronicle.awakening).0, each.margin),
                credit(Merit::Savings, chronicle.funds.0, i64::from(chronicle.funds.0 / 10) * i64::from(each.savings)),
                plain(Merit::Victory, 1, each.victory),
            ]);
        }
        score
    }
}
