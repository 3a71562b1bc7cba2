//! What one unit's attack would do to another, wherever they stand: a forecast with the two alone on open ground.

use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::Forecaster;
use crate::content::{Ability, Ap, Archetype, Hp, Id, Round, Sanity, Side, Status, Targets, limits};
use crate::dice::Odds;
use crate::grid::{Board, Cell, Grid};
use crate::rules::observation::FIRST_IMAGINED_ID;
use crate::rules::{ActiveStatus, Aimed, Battle, Mission, Target, Unit, UnitId};

/// Enough HP and sanity that no one attack runs out of either.
const PLENTY: i32 = 100 * limits::AMOUNT;

/// An attacker on the first cell shoots across the cover, and there is room behind either victim for any push.
static GROUND: LazyLock<Arc<Board>> = LazyLock::new(|| {
    Arc::new(Board::from_rows(Grid::Square, &[format!(".o{}", ".".repeat(3 * limits::RANGE as usize))]))
});

/// All that a duel knows of a unit, so the same fighters always give the same blow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fighter {
    kind: Id<Archetype>,
    is_touched: bool,
    statuses: SmallVec<[Id<Status>; 8]>,
}

/// What one use does to one victim at the best range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blow {
    /// The HP that it can be expected to take, in hundredths.
    pub harm: i32,
    /// The most sanity that it takes. A captive suffers once for each struggle that it takes to get free.
    pub dread: i32,
    /// The most HP and sanity that it takes together.
    pub most: i32,
}

impl Fighter {
    pub fn of(unit: &Unit) -> Self {
        let statuses = unit.statuses.iter().map(|active| active.status).collect();
        Self { kind: unit.identity.kind, is_touched: unit.is_touched(), statuses }
    }

    pub fn is(&self, unit: &Unit) -> bool {
        (self.kind, self.is_touched) == (unit.identity.kind, unit.is_touched())
            && self.statuses.iter().copied().eq(unit.statuses.iter().map(|active| active.status))
    }

    fn unit(&self, mission: &Mission, side: Side, at: Cell) -> Unit {
        // A placed unit's id would bring that unit's outfit with it.
        let mut unit = Unit::new(mission, UnitId(FIRST_IMAGINED_ID + side as u32), "", self.kind, at);
        unit.identity.side = side;
        (unit.body.hp, unit.body.max, unit.readiness.ap) = (Hp(PLENTY), Hp(PLENTY), Ap(limits::AP));
        if let Some(mind) = &mut unit.mind {
            (mind.sanity, mind.max) = (Sanity(if self.is_touched { PLENTY / 2 } else { PLENTY }), Sanity(PLENTY));
        }
        unit.statuses = self.statuses.iter().map(|&status| ActiveStatus { status, until: None }).collect();
        unit
    }
}

impl Blow {
    /// The HP that this many uses can be expected to take, in tenths.
    pub fn tenths(self, uses: i32) -> i32 {
        self.harm.saturating_mul(uses) / 10
    }

    pub fn of(mission: &Mission, attacker: &Fighter, id: Id<Ability>, victim: &Fighter, is_covered: bool) -> Self {
        let (from, to) = if is_covered { (0, 2) } else { (2, 3) };
        let attacker = attacker.unit(mission, Side::Monsters, Cell::new(from, 0));
        let victim = victim.unit(mission, Side::Squad, Cell::new(to, 0));
        let mut battle = Battle::new(GROUND.clone(), vec![victim.clone(), attacker.clone()]);
        (battle.turn.round, battle.turn.side) = (Round(1), Side::Monsters);
        battle.next_id = UnitId(attacker.id.0 + 1);
        let aimed = match mission.ability(id).target {
            Targets::User => Aimed { target: Target::User, ..Aimed::at_unit(&attacker) },
            Targets::Foe | Targets::Anyone => Aimed::at_unit(&victim),
            _ => Aimed::at_cell(&battle, victim.at),
        };
        let (mut blow, mut harm) = (Self::default(), 0);
        Forecaster::over(mission, &battle).run(&attacker, attacker.at, Ap::ZERO, id, &aimed, |run| {
            let Some(change) = run.changes.iter().find(|change| change.unit == victim.id) else { return };
            let struggles = run.after.unit(victim.id).and_then(|victim| victim.bond).map_or(1, |bond| bond.grip);
            let dread = change.sanity_lost.0 + change.sanity_due.0 * struggles;
            harm += run.odds.0 * i64::from(change.harm().0);
            (blow.dread, blow.most) = (blow.dread.max(dread), blow.most.max(change.harm().0 + dread));
        });
        Self { harm: (harm / (Odds::CERTAIN.0 / 100)) as i32, ..blow }
    }
}
