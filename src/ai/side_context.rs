//! What is the same for every unit of a side. Whatever is costly is worked out on first use, and once.

use std::cell::{OnceCell, RefCell};

use super::Threat;
use super::routines::Visit;
use crate::content::Side;
use crate::rules::{Unit, View};

pub struct SideContext<'a> {
    pub view: &'a View<'a>,
    pub foes: Vec<Foe<'a>>,
    /// The nodes of routines, as they are run. It is kept only for an explanation.
    pub trace: Option<RefCell<Vec<Visit>>>,
}

pub struct Foe<'a> {
    pub unit: &'a Unit,
    span: OnceCell<i32>,
    threat: OnceCell<Box<Threat>>,
    danger: OnceCell<i32>,
}

impl<'a> SideContext<'a> {
    pub fn new(view: &'a View<'a>, side: Side) -> Self {
        let mut foes = Vec::with_capacity(view.units.len());
        let foe = |unit| Foe { unit, span: OnceCell::new(), threat: OnceCell::new(), danger: OnceCell::new() };
        foes.extend(view.foes(side).map(foe));
        Self { view, foes, trace: None }
    }

    pub fn tracing(view: &'a View<'a>, side: Side) -> Self {
        Self { trace: Some(RefCell::default()), ..Self::new(view, side) }
    }

    pub fn take_trace(&self) -> Vec<Visit> {
        self.trace.as_ref().map(RefCell::take).unwrap_or_default()
    }
}

impl Foe<'_> {
    /// Its threat covers nothing farther off than this.
    pub fn span(&self, view: &View) -> i32 {
        *self.span.get_or_init(|| Threat::span(view, self.unit))
    }

    pub fn threat(&self, view: &View) -> &Threat {
        self.threat.get_or_init(|| Box::new(Threat::of(view, self.unit)))
    }

    /// The worst that it could do to the surveying side as that stands now.
    pub fn danger(&self, view: &View) -> i32 {
        *self.danger.get_or_init(|| {
            let is_near = |cell: &_| view.board.distance(self.unit.at, *cell) <= self.span(view);
            let near = view.foes(self.unit.side()).map(|friend| friend.at).filter(is_near);
            if near.clone().next().is_some() { self.threat(view).worst(view, &near) } else { 0 }
        })
    }
}
