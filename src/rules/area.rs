//! Where an ability lands, and on whom.

use smallvec::SmallVec;

use super::{Battle, DelayedAttack, Mission, Target, Unit, UnitId};
use crate::content::{Ability, Affects, Round, Shape, Side, Targets};
use crate::grid::{Board, Cell, Terrain};

pub type UnitIds = SmallVec<[UnitId; 4]>;

/// A target, with its cell and whoever is on it.
#[derive(Clone, Copy)]
pub struct Aimed<'a> {
    pub target: Target,
    pub cell: Cell,
    pub unit: Option<&'a Unit>,
}

impl<'a> Aimed<'a> {
    pub fn at_unit(unit: &'a Unit) -> Self {
        Self { target: Target::Unit(unit.id), cell: unit.at, unit: Some(unit) }
    }

    pub fn at_cell(battle: &'a Battle, cell: Cell) -> Self {
        Self { target: Target::Cell(cell), cell, unit: battle.unit_at(cell) }
    }

    /// The cell that it lands on when `user` acts from `from`, which differs from `cell` if it is aimed at its user.
    pub fn centre(&self, user: UnitId, from: Cell) -> Cell {
        if self.target == Target::User || self.target == Target::Unit(user) { from } else { self.cell }
    }
}

/// The cells that one use of an ability covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Area {
    /// Whatever is in sight of the centre. An ability with no area has a radius of 0.
    Disc {
        centre: Cell,
        radius: i32,
    },
    Cells(Vec<Cell>),
}

impl Area {
    pub fn of(board: &Board, ability: &Ability, from: Cell, aim: Cell) -> Self {
        match ability.shape {
            Some(Shape::Line) => Self::Cells(board.line_through(from, aim, ability.range)),
            Some(Shape::Cone) => Self::Cells(board.cone_towards(from, aim, ability.range)),
            None => Self::Disc { centre: aim, radius: ability.radius.unwrap_or(0) },
        }
    }

    #[inline]
    pub fn contains(&self, board: &Board, cell: Cell) -> bool {
        match *self {
            Self::Disc { centre, radius } => {
                board.distance(centre, cell) <= radius && board.clear_between(centre, cell)
            }
            Self::Cells(ref cells) => cells.contains(&cell),
        }
    }

    /// Those that can be stood on.
    pub fn cells(&self, board: &Board) -> Vec<Cell> {
        match *self {
            Self::Disc { centre, radius } => {
                let mut cells = Vec::with_capacity(9);
                board.each_within(centre, radius, Terrain::is_walkable, |cell| {
                    if board.clear_between(centre, cell) {
                        cells.push(cell);
                    }
                });
                cells
            }
            Self::Cells(ref cells) => cells.iter().copied().filter(|&cell| board.is_walkable(cell)).collect(),
        }
    }

    /// Those in it whom the ability affects when `side` uses it, in unit order.
    pub fn catches(&self, battle: &Battle, ability: &Ability, side: Side) -> UnitIds {
        let mut caught = UnitIds::new();
        for unit in &battle.units {
            if self.contains(&battle.board, unit.at) && is_affected(ability, side, unit) {
                caught.push(unit.id);
            }
        }
        caught
    }
}

impl DelayedAttack {
    /// Whether it would land on `unit`, if that stood on `cell`.
    pub fn would_catch(&self, mission: &Mission, unit: &Unit, cell: Cell) -> bool {
        self.cells.contains(&cell) && is_affected(mission.ability(self.ability), self.side, unit)
    }
}

/// An attack with no area that lands later takes whoever it could have been aimed at.
fn is_affected(ability: &Ability, side: Side, unit: &Unit) -> bool {
    let affects = match ability.target {
        _ if ability.has_area() => ability.affects,
        Targets::User | Targets::Ally | Targets::Friend => Affects::Friends,
        Targets::DownedAlly => return !unit.stands() && unit.side() == side,
        Targets::Anyone => Affects::Everyone,
        Targets::Foe => Affects::Foes,
        Targets::Cell | Targets::FreeCell | Targets::Door => ability.affects,
    };
    unit.stands()
        && match affects {
            Affects::Foes => unit.side() != side,
            Affects::Friends => unit.side() == side,
            Affects::Everyone => true,
        }
}

/// One use of an ability, with its area and who is in it settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impact {
    pub centre: Cell,
    pub area: Area,
    /// Everyone that it lands on, whether or not it changes anything for them.
    pub affected: UnitIds,
}

impl Impact {
    pub fn of(battle: &Battle, user: &Unit, ability: &Ability, target: Target, centre: Cell) -> Self {
        let area = Area::of(&battle.board, ability, user.at, centre);
        let affected = match target {
            _ if ability.has_area() || ability.delay > Round::ZERO => area.catches(battle, ability, user.side()),
            Target::Unit(unit) => UnitIds::from_slice(&[unit]),
            Target::User => UnitIds::from_slice(&[user.id]),
            Target::Cell(_) => UnitIds::new(),
        };
        Self { centre, area, affected }
    }
}
