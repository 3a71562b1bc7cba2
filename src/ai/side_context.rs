//! What is the same for every unit of a side. Whatever is costly is worked out on first use, and once.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::sync::Arc;

use super::Threat;
use super::cache::Cache;
use super::routines::VisitedNode;
use super::table::SpareLists;
use super::threat::BlowCache;
use crate::rules::{Choices, Forecaster, Observation, Unit};

pub struct SideContext<'a> {
    pub view: &'a Observation,
    pub foes: Vec<Foe<'a>>,
    pub blows: &'a BlowCache,
    pub spare_lists: &'a RefCell<SpareLists>,
    cache: &'a Cache,
    has_caught_up: Cell<bool>,
    /// The nodes of routines, as they are run. It is kept only for an explanation.
    pub trace: Option<RefCell<Vec<VisitedNode>>>,
    forecaster: RefCell<Option<Forecaster<'a>>>,
}

pub struct Foe<'a> {
    pub unit: &'a Unit,
    span: OnceCell<i32>,
    threat: OnceCell<Arc<Threat>>,
    danger: OnceCell<i32>,
}

impl<'a> SideContext<'a> {
    pub fn new(view: &'a Observation, cache: &'a Cache) -> Self {
        let foe = |unit| Foe { unit, span: OnceCell::new(), threat: OnceCell::new(), danger: OnceCell::new() };
        let mut foes = Vec::with_capacity(view.units.len());
        foes.extend(view.foes(view.side).map(foe));
        Self {
            view,
            foes,
            blows: &cache.blows,
            spare_lists: &cache.spare_lists,
            cache,
            has_caught_up: Cell::new(false),
            trace: None,
            forecaster: RefCell::new(None),
        }
    }

    pub fn tracing(view: &'a Observation, cache: &'a Cache) -> Self {
        Self { trace: Some(RefCell::default()), ..Self::new(view, cache) }
    }

    pub fn cache(&self) -> &'a Cache {
        if !self.has_caught_up.replace(true) {
            self.cache.catch_up(self.view);
        }
        self.cache
    }

    /// A monster plays its whole turn at once, so nothing of its own is worth keeping.
    pub fn choices<'s>(&'s self, actor: &'s Unit) -> Choices<'s> {
        if actor.is_investigator() { self.cache().choices(self.view, actor) } else { Choices::of(self.view, actor) }
    }

    pub fn take_trace(&self) -> Vec<VisitedNode> {
        self.trace.as_ref().map(RefCell::take).unwrap_or_default()
    }

    pub fn forecaster(&self) -> RefMut<'_, Forecaster<'a>> {
        RefMut::map(self.forecaster.borrow_mut(), |kept| kept.get_or_insert_with(|| Forecaster::new(self.view)))
    }
}

impl Foe<'_> {
    /// Its threat covers nothing farther off than this.
    pub fn span(&self, view: &Observation) -> i32 {
        *self.span.get_or_init(|| Threat::span(view, self.unit))
    }

    pub fn threat(&self, side: &SideContext) -> &Threat {
        self.threat.get_or_init(|| side.cache().threat(side.view, self.unit))
    }

    /// The worst that it could do to the deciding side as that stands now.
    pub fn danger(&self, side: &SideContext) -> i32 {
        *self.danger.get_or_init(|| {
            let view = side.view;
            let is_near = |friend: &&Unit| view.board.distance(self.unit.at, friend.at) <= self.span(view);
            let near = view.foes(self.unit.side()).filter(is_near);
            if near.clone().next().is_some() { self.threat(side).worst(side, self.unit, &near) } else { 0 }
        })
    }
}
