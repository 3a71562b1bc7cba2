use super::Checker;
use super::brains::Place;
use crate::content::limits::LEAP;
use crate::content::{Node, Occasion, Ref, Routine};

impl Checker<'_> {
    pub fn routine(&mut self, routine: &mut Routine) {
        let is_mixed = routine.tree.serves(Occasion::Door) && routine.tree.serves(Occasion::Reaction);
        self.require("tree", !is_mixed, "a routine either dodges or deals with a door; make two");
        self.at("tree", |checker| checker.node(&mut routine.tree));
    }

    pub(super) fn link_routine(&mut self, routine: &mut Ref<Routine>, occasion: Occasion) {
        let serves_doors = self.link(routine).and_then(|id| self.known.door_routines[id.index()]);
        match (serves_doors, occasion) {
            (Some(true), Occasion::Reaction) => {
                self.report(&format!("`{}` is for doors, and is no reaction", routine.name));
            }
            (Some(false), Occasion::Door) => self.report(&format!("`{}` does nothing with a door", routine.name)),
            _ => {}
        }
    }

    fn node(&mut self, node: &mut Node) {
        match node {
            Node::Sequence(nodes) | Node::Selector(nodes) => self.each(0, nodes, Self::node),
            Node::Try(inner) => self.at(0, |checker| checker.node(inner)),
            Node::When(condition) => self.at(0, |checker| checker.condition(condition, Place::When)),
            Node::Dodge(query) => self.at(0, |checker| {
                checker.hard_range("within", query.within, 1..=LEAP);
                checker.each("filters", &mut query.filters, |checker, filter| checker.condition(filter, Place::When));
                checker.each("score", &mut query.score, |checker, term| checker.term(term, Place::When));
            }),
            Node::IsOpen | Node::Open | Node::Unlock | Node::Smash | Node::GoThrough | Node::Close => {}
        }
    }
}
