//! The most that an action could score, read off its terms before any of its options is tried.

use super::Score;
use super::unit_context::UnitContext;
use crate::content::{Action, Fact, FactScope, Term};

impl UnitContext<'_, '_> {
    /// [`Score::MAX`] if its terms set no bound.
    pub(super) fn most_for(&self, action: &Action) -> Score {
        let scale = |most: Score, term| Some(most.saturating_mul(self.most_of(term)?.max(0)) / 100);
        let most = self.most_of_all(&action.score).and_then(|most| action.times.iter().try_fold(most.max(0), scale));
        most.unwrap_or(Score::MAX)
    }

    fn most_of_all(&self, terms: &[Term]) -> Option<Score> {
        terms.iter().map(|term| self.most_of(term)).sum()
    }

    fn most_of(&self, term: &Term) -> Option<Score> {
        let is_own = |fact: &Fact| fact.scope() == FactScope::Actor;
        // The evaluator clamps a nested sum, which can raise a very low one.
        let nested = |terms| self.most_of_all(terms).map(|most| most.max(0));
        match *term {
            Term::Flat(points) => Some(points.into()),
            Term::Per(ref fact, points) if is_own(fact) => {
                Some(Score::from(self.actor_fact(fact)) * Score::from(points))
            }
            Term::Per(Fact::MoveAp | Fact::HazardOnPath, ..=0) => Some(0),
            Term::Per(Fact::AlliesAffected, points) => {
                let friends = self.view.units.iter().filter(|unit| unit.side() == self.actor.side());
                Some(friends.count() as Score * Score::from(points.max(0)))
            }
            Term::Curve(ref fact, ref curve) if is_own(fact) => Some(curve.at(self.actor_fact(fact)).into()),
            Term::Curve(_, ref curve) => curve.points.iter().map(|&(_, points)| points.into()).max(),
            Term::If(_, yes, no) => Some(yes.max(no).into()),
            Term::Use(ref list) => nested(&self.view.content().terms[list.id].0),
            Term::When(_, ref terms) => nested(terms),
            Term::Per(..) | Term::Scaled(..) => None,
        }
    }
}
