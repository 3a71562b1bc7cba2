use super::{Chronicle, ChronicleEnding, ChronicleSetup, LARGEST, Outcome};

/// One line of the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreLine {
    pub kind: ScoreKind,
    pub count: i32,
    pub points: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreKind {
    Cases,
    FinaleParts,
    Monsters,
    Survivors,
    Unscarred,
    Margin,
    Savings,
    Victory,
}

impl ScoreKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cases => "Cases closed",
            Self::FinaleParts => "Stages of the finale",
            Self::Monsters => "Monsters slain",
            Self::Survivors => "Survivors",
            Self::Unscarred => "Without a scar",
            Self::Margin => "Awakening held back",
            Self::Savings => "Dollars left",
            Self::Victory => "Victory",
        }
    }
}

impl ChronicleSetup {
    pub(super) fn score(&self, chronicle: &Chronicle, ending: ChronicleEnding) -> Vec<ScoreLine> {
        let (each, won) = (self.rules.score, ending == ChronicleEnding::Victory);
        let closed = |in_finale: bool| {
            let closed = chronicle.past.iter().filter(|record| record.outcome == Outcome::Closed);
            closed.filter(move |record| self.finale_part(record.chapter).is_some() == in_finale)
        };
        let score_line =
            |kind, count: i32, points: i64| ScoreLine { kind, count, points: points.min(LARGEST.into()) as i32 };
        let plain = |kind, count: i32, each: i32| score_line(kind, count, i64::from(count) * i64::from(each));
        let stakes: i64 = closed(false).map(|record| record.stake as i64 + 1).sum();
        let mut score = vec![
            score_line(ScoreKind::Cases, closed(false).count() as i32, stakes * i64::from(each.case)),
            plain(ScoreKind::FinaleParts, closed(true).count() as i32, each.stage),
            plain(ScoreKind::Monsters, chronicle.slain, each.monster),
        ];
        // What is saved counts for nothing under the sea, or losing early would pay.
        if won {
            let unscarred = chronicle.living().filter(|member| member.scars.is_empty()).count();
            score.extend([
                plain(ScoreKind::Survivors, chronicle.living().count() as i32, each.survivor),
                plain(ScoreKind::Unscarred, unscarred as i32, each.unscarred),
                plain(ScoreKind::Margin, self.rules.awakening.limit.saturating_sub(chronicle.awakening).0, each.margin),
                score_line(
                    ScoreKind::Savings,
                    chronicle.funds.0,
                    i64::from(chronicle.funds.0 / 10) * i64::from(each.savings),
                ),
                plain(ScoreKind::Victory, 1, each.victory),
            ]);
        }
        score
    }
}
