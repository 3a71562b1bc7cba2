//! Things by id. Data names them; the running game uses small typed indices.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Index;

use serde::{Deserialize, Deserializer};

/// A place in a [`Catalog`]. It means nothing under other content, so it is never saved.
pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(super) fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// One file's mention of another. Checking fills in `id`.
pub struct Ref<T> {
    pub name: String,
    pub id: Id<T>,
}

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), id: self.id }
    }
}

impl<T> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> Eq for Ref<T> {}

/// As it is written in RON.
impl<T> fmt::Debug for Ref<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl<'de, T> Deserialize<'de> for Ref<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { name: String::deserialize(deserializer)?, id: Id(u32::MAX, PhantomData) })
    }
}

/// Every thing of one sort, in the order of their ids.
#[derive(Debug)]
pub struct Catalog<T> {
    names: Vec<String>,
    items: Vec<T>,
}

impl<T> Catalog<T> {
    /// `names` are sorted, and match `items` one for one.
    pub(super) fn new(names: Vec<String>, items: Vec<T>) -> Self {
        Self { names, items }
    }

    pub fn find(&self, name: &str) -> Option<Id<T>> {
        self.names.binary_search_by(|known| known.as_str().cmp(name)).ok().map(Id::new)
    }

    pub fn name(&self, id: Id<T>) -> &str {
        &self.names[id.index()]
    }

    pub fn reference(&self, id: Id<T>) -> Ref<T> {
        Ref { name: self.name(id).to_owned(), id }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id<T>, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (Id::new(index), item))
    }
}

impl<T> Index<Id<T>> for Catalog<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.items[id.index()]
    }
}
