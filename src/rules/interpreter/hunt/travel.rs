//! The squad moving as one, until anything new turns up.

use crate::content::Side;
use crate::grid::{Cell, Door, Flood, Frame, PathCost, Terrain};
use crate::rules::interpreter::Interpreter;
use crate::rules::{Event, Gait, Goal, HuntEvent, SiteState, observe};

/// A break in the trail that takes no more steps than this to cross is no reason to stop.
const SHORT_GAP: usize = 5;
/// One order to follow a lost trail searches no farther than this.
const LONGEST_CAST: usize = 24;
/// A squad that follows the trail pauses this near to a point of interest.
const BESIDE_TRAIL: i32 = 3;
/// How far the smashing of a door carries.
const SMASH_NOISE: i32 = 10;
/// How far a straggler walks to rejoin the leader.
const REGROUP: i32 = 64;

impl Interpreter<'_> {
    pub(in crate::rules::interpreter) fn travel(&mut self, goal: Goal) {
        let (mut followed, mut cast) = (0, 0);
        while let Ok(leg) = observe(self.mission, self.battle, Side::Squad).leg(goal) {
            if leg.is_casting && followed > 0 && cast + leg.path.len() > SHORT_GAP {
                return self.note(HuntEvent::TrailLost);
            }
            if leg.path.is_empty() {
                // Nowhere is left to look, but time passes all the same.
                self.pass_time(None);
                return;
            }
            let passes_site = |rules: &Self, from, to| goal == Goal::Trail && rules.draws_near_site(from, to);
            let mut steps = std::iter::once(&leg.from).chain(&leg.path).zip(&leg.path);
            if !steps.all(|(&from, &to)| self.march(to) && !passes_site(self, from, to)) {
                return;
            }
            (followed, cast) = if leg.is_casting { (followed, cast + leg.path.len()) } else { (followed + 1, 0) };
            if goal != Goal::Trail || cast >= LONGEST_CAST {
                return;
            }
        }
    }

    /// One step for everyone. Says whether the squad can go on without a new order.
    fn march(&mut self, to: Cell) -> bool {
        let (mission, before) = (self.mission, self.events.len());
        let column: Vec<_> = self.battle.column().map(|unit| (unit.id, unit.at)).collect();
        let Some(&(leader, from)) = column.first() else { return false };
        let mut sighted = false;
        if let Terrain::Door(door @ (Door::Closed | Door::Locked)) = self.battle.board.at(to)
            && let Some(opened) = self.battle.forced(mission, door)
        {
            self.set_terrain(to, Terrain::Door(opened));
            if opened == Door::Smashed {
                self.make_noise(leader, SMASH_NOISE);
            }
            sighted = self.perceive().startles(Side::Squad, false);
        }
        let stepped = !sighted && self.battle.can_march(mission, from, to);
        if stepped {
            // Each takes the place of the one ahead. When the column turns back, they change places.
            let places = std::iter::once(to).chain(column.iter().map(|&(_, at)| at).filter(|&cell| cell != to));
            for (&(unit, at), to) in column.iter().zip(places) {
                if at != to {
                    self.emit(Event::Moved { unit, to, gait: Gait::March });
                }
            }
            sighted = self.perceive().startles(Side::Squad, false);
        }
        self.pass_time(stepped.then_some(to));
        if sighted || self.anyone_is_aware() {
            self.make_contact(Side::Squad);
        }
        let is_news =
            |event: &Event| matches!(event, Event::Hunt(HuntEvent::Found { .. } | HuntEvent::ThresholdReached { .. }));
        stepped && self.battle.is_travelling() && !self.is_over() && !self.events[before..].iter().any(is_news)
    }

    /// One that was seen long ago is easily walked past.
    fn draws_near_site(&self, from: Cell, to: Cell) -> bool {
        let Some(((layout, _), hunt)) = self.mission.hunt().zip(self.battle.hunt.as_ref()) else { return false };
        let is_near = |cell, site| self.battle.board.distance(cell, site) <= BESIDE_TRAIL;
        let mut sites = layout.sites.iter().zip(&hunt.sites);
        sites.any(|(&(_, at), state)| *state == SiteState::Found && is_near(to, at) && !is_near(from, at))
    }

    /// The dread of one step, which is less on the trail.
    fn pass_time(&mut self, onto: Option<Cell>) {
        let Some((hunt, layout, rules)) = self.hunt() else { return };
        let index = layout.trail.iter().flatten().position(|&mark| Some(mark) == onto);
        if let Some(index) = index.filter(|&index| index >= hunt.passed) {
            self.note(HuntEvent::Followed { passed: index + 1 });
        }
        self.raise_dread(if index.is_some() { rules.dread.trail_step } else { rules.dread.step });
    }

    /// After a fight, everyone walks back to the leader.
    pub(super) fn regroup(&mut self) {
        let truth = self.battle.clone();
        let Some(leader) = truth.column().next() else { return };
        let (board, mut ways) = (&truth.board, Flood::default());
        ways.run(Frame::around(board, [leader.at], REGROUP), [(leader.at, 0)], REGROUP, |flood, node| {
            for to in board
                .grid()
                .neighbours(node.cell)
                .filter(|&to| board.at(to).is_walkable() && truth.can_march(self.mission, node.cell, to))
            {
                flood.offer(to, PathCost::of(1));
            }
        });
        for follower in truth.column().skip(1) {
            let mut way: Vec<_> =
                ways.index_of(follower.at).into_iter().flat_map(|index| ways.route_back(index).skip(1)).collect();
            while way.pop_if(|cell| self.battle.unit_at(*cell).is_some()).is_some() {}
            for to in way {
                self.emit(Event::Moved { unit: follower.id, to, gait: Gait::March });
            }
        }
    }
}
