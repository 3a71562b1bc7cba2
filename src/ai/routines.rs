//! Runs behaviour trees. A tree is ticked once, in the imagination, and what it did becomes one command.

use std::cmp::Reverse;

use super::side_context::SideContext;
use super::unit_context::UnitContext;
use crate::content::{Ap, Condition, Node, Query};
use crate::grid::{Cell, Door, Terrain};
use crate::rules::{Choices, Command, DoorStep, Unit};

/// One node that a routine came to.
pub struct VisitedNode {
    pub depth: usize,
    pub node: String,
    pub succeeded: bool,
}

/// The first of a startled unit's reactions that succeeds. With none, it stays where it is.
pub(super) fn react(side: &SideContext, actor: &Unit) -> Command {
    let (view, context) = (side.view, UnitContext::new(side, actor));
    let tick = |tree| RoutineState::new(&context).after(tree, 0);
    let run = view.kind(actor).reactions.iter().find_map(|routine| tick(&view.content().routines[routine.id].tree));
    Command::React { unit: actor.id, path: run.map(|run| run.dodge).unwrap_or_default() }
}

impl UnitContext<'_, '_> {
    /// Hands the first door on a command's path to the actor's door routine, if it names one. The rest of the command
    /// is planned again from the far side. `None` if the routine will not get it past the door.
    pub(super) fn by_door_routine(&self, command: Command) -> Option<Command> {
        let (Some(routine), Command::Act { unit, path, .. }) = (&self.view.kind(self.actor).door_routine, &command)
        else {
            return Some(command);
        };
        let door_at = |(index, &cell)| {
            if let Terrain::Door(door) = self.view.board.at(cell) { Some((index, door)) } else { None }
        };
        let Some((index, door)) = path.iter().enumerate().find_map(door_at) else { return Some(command) };
        let (approach, through) = (&path[..index], &path[index..path.len().min(index + 2)]);
        let mut run = RoutineState::new(self);
        let is_beside = |from| self.view.board.distance(from, through[0]) == 1;
        // Among friends in a doorway, or leaping through it, there is no room for ceremony.
        if !run.walk(approach) || !is_beside(run.at) || through.last().is_some_and(|&end| !self.mover.can_stop(end)) {
            return Some(command);
        }
        run.doorway = Some((through, door));
        let door_steps = run.after(&self.view.content().routines[routine.id].tree, 0)?.door_steps;
        let works_door = door_steps.iter().any(|door_step| matches!(door_step, DoorStep::Door { .. }));
        match (works_door, Terrain::Door(door).is_walkable()) {
            (true, _) => Some(Command::Perform { unit: *unit, door_steps }),
            (false, is_open) => is_open.then_some(command),
        }
    }
}

/// How things would stand part of the way through a routine.
#[derive(Clone)]
struct RoutineState<'a, 'v> {
    context: &'a UnitContext<'a, 'v>,
    at: Cell,
    ap: Ap,
    /// The door's cell and the one beyond, and the door's state.
    doorway: Option<(&'a [Cell], Door)>,
    door_steps: Vec<DoorStep>,
    dodge: Vec<Cell>,
}

impl<'a, 'v> RoutineState<'a, 'v> {
    fn new(context: &'a UnitContext<'a, 'v>) -> Self {
        let (at, ap) = (context.actor.at, context.actor.readiness.ap);
        Self { context, at, ap, doorway: None, door_steps: Vec::new(), dodge: Vec::new() }
    }

    /// `None` if the node fails.
    fn after(self, node: &Node, depth: usize) -> Option<Self> {
        let Some(trace) = &self.context.side.trace else { return self.tick(node, depth + 1) };
        let name = match node {
            Node::Sequence(_) => "Sequence".to_owned(),
            Node::Selector(_) => "Selector".to_owned(),
            Node::Try(_) => "Try".to_owned(),
            Node::Dodge(query) => format!("Dodge within {}", query.within),
            leaf => format!("{leaf:?}"),
        };
        let index = trace.borrow().len();
        trace.borrow_mut().push(VisitedNode { depth, node: name, succeeded: false });
        let after = self.tick(node, depth + 1);
        trace.borrow_mut()[index].succeeded = after.is_some();
        after
    }

    fn tick(mut self, node: &Node, depth: usize) -> Option<Self> {
        let door = self.doorway.map(|(_, door)| door);
        let succeeds = match node {
            Node::Sequence(nodes) => return nodes.iter().try_fold(self, |run, node| run.after(node, depth)),
            Node::Selector(nodes) => return nodes.iter().find_map(|node| self.clone().after(node, depth)),
            Node::Try(node) => return self.clone().after(node, depth).or(Some(self)),
            Node::When(condition) => {
                let spot = self.context.reach.index_of(self.at).unwrap_or(0);
                self.context.table([spot]).holds(condition).at(0)
            }
            Node::Dodge(query) => {
                self.dodge = self.search(query)?;
                true
            }
            Node::IsOpen => Terrain::Door(door?).is_walkable(),
            Node::Open => door? == Door::Closed && self.work(Door::Open),
            Node::Unlock => door? == Door::Locked && self.work(Door::Open),
            Node::Smash => self.work(Door::Smashed),
            Node::Close => self.work(Door::Closed),
            Node::GoThrough => Terrain::Door(door?).is_walkable() && self.go_through(),
        };
        succeeds.then_some(self)
    }

    /// The way to the best cell that a spatial query finds.
    fn search(&self, query: &Query) -> Option<Vec<Cell>> {
        let (side, actor) = (self.context.side, self.context.actor);
        let around = UnitContext::with(
            side,
            Choices::reaching(side.view, actor, |it, reach| {
                it.dodge_reach(side.view.mission.dodge_steps(actor, query.within), reach);
            }),
        );
        let mut table =
            around.table((1..around.cells().len()).filter(|&spot| around.mover.can_stop(around.cell(spot))));
        for filter in &query.filters {
            let fails = table.holds(&Condition::Not(Box::new(filter.clone())));
            table.remove_rows(&fails);
        }
        let scores = table.score(&query.score, &[]);
        let ranked = table.rows.iter().map(|row| row.spot).zip(scores);
        let (best, _) =
            ranked.min_by_key(|&(spot, score)| (Reverse(score), around.move_ap(spot), around.cell(spot)))?;
        Some(around.reach.route(best))
    }

    fn work(&mut self, to: Door) -> bool {
        let Some((way, was)) = self.doorway else { return false };
        let (view, at) = (self.context.view, way[0]);
        let was_just_opened = to == Door::Closed && view.board.at(at) != Terrain::Door(Door::Open);
        let cost =
            self.context.mover.door_step_ap(self.at, at, (was, to)).filter(|&ap| ap <= self.ap && !was_just_opened);
        let Some(ap) = cost else { return false };
        (self.ap, self.doorway) = (self.ap.saturating_sub(ap), Some((way, to)));
        self.door_steps.push(DoorStep::Door { at, door: to });
        true
    }

    fn go_through(&mut self) -> bool {
        let Some((way, _)) = self.doorway.filter(|(way, _)| !way.contains(&self.at)) else { return false };
        let beyond =
            way.get(1).map_or(Some(Ap::ZERO), |&to| self.context.mover.stride(way[0], to).map(|stride| stride.ap));
        beyond.is_some_and(|beyond| self.pay_for(way, Ap(1) + beyond))
    }

    fn walk(&mut self, path: &[Cell]) -> bool {
        path.is_empty() || self.context.mover.cost(path).is_ok_and(|cost| self.pay_for(path, cost))
    }

    fn pay_for(&mut self, path: &[Cell], cost: Ap) -> bool {
        let Some(&end) = path.last().filter(|_| cost <= self.ap) else { return false };
        (self.at, self.ap) = (end, self.ap.saturating_sub(cost));
        self.door_steps.push(DoorStep::Walk(path.to_vec()));
        true
    }
}
