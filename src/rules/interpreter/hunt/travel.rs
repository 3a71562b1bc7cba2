//! The squad moving as one, until anything new turns up.

use crate::content::Side;
use crate::grid::{Cell, Door, Flood, Frame, Terrain};
use crate::rules::hunt::WholeTrail;
use crate::rules::interpreter::Interpreter;
use crate::rules::{Event, Gait, Goal, HuntEvent, Leg, Observation, SiteState, observe};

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

/// What the squad does after a step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    GoOn,
    /// It has sighted a sleeping pack, which may or may not be in its way.
    PlanAgain,
    Stop,
}

impl Interpreter<'_> {
    pub(in crate::rules::interpreter) fn travel(&mut self, goal: Goal) {
        match goal {
            Goal::Trail => self.follow_trail(0),
            Goal::Branch(way) => self.follow_trail(way),
            Goal::Cell(_) | Goal::Round => {
                let Ok(leg) = observe(self.mission, self.battle, Side::Squad).leg(goal) else { return };
                if goal == Goal::Round {
                    self.note(HuntEvent::WentRound);
                }
                if self.walk_leg(&leg, leg.is_halted(), false) == Next::GoOn
                    && let Goal::Cell(cell) = goal
                {
                    self.take_branch_at(cell);
                }
            }
        }
    }

    /// At an open fork it first takes this branch.
    fn follow_trail(&mut self, way: usize) {
        let is_choosing = observe(self.mission, self.battle, Side::Squad).open_fork().is_some();
        self.take_branch(way);
        let (mut followed, mut cast, mut is_first) = (0, 0, !is_choosing);
        while let Ok(leg) = observe(self.mission, self.battle, Side::Squad).leg(Goal::Trail) {
            // Prints that are known farther on must not draw the squad off its branch at a break.
            if (leg.is_casting || self.fork_in_hand().is_some()) && self.pick_up_trail() {
                continue;
            }
            if leg.is_casting && followed > 0 && cast + leg.path.len() > SHORT_GAP && self.mission.stealth().is_none() {
                return self.note(HuntEvent::TrailLost);
            }
            if leg.path.is_empty() {
                // Nowhere is left to look, but time passes all the same.
                self.pass_time(None);
                return;
            }
            if self.walk_leg(&leg, std::mem::take(&mut is_first) && leg.is_halted(), true) == Next::Stop {
                return;
            }
            (followed, cast) = if leg.is_casting { (followed, cast + leg.path.len()) } else { (followed + 1, 0) };
            if cast >= LONGEST_CAST {
                return;
            }
        }
    }

    /// With stealth a break in the trail is no gamble: the way to the next print is charted. Says whether any of it was new.
    fn pick_up_trail(&mut self) -> bool {
        let Some((hunt, ..)) = self.hunt().filter(|_| self.mission.stealth().is_some()) else { return false };
        let (whole, before) = (Observation::unveiled(self.mission, self.battle), self.events.len());
        let ahead: Vec<_> =
            whole.marks().filter(|it| it.index >= hunt.passed && hunt.follows(it)).map(|it| it.at).collect();
        let path = whole.leg(Goal::Trail).map(|leg| leg.path).unwrap_or_default();
        if let Some(end) = path.iter().position(|cell| ahead.contains(cell)) {
            self.chart_around(path[..=end].iter().copied(), 1);
        }
        self.events.len() > before
    }

    /// It halts at the edge of ground that would wake a pack, unless it `blunders` on by order.
    fn walk_leg(&mut self, leg: &Leg, blunders: bool, pauses_at_sites: bool) -> Next {
        if blunders {
            self.note(HuntEvent::Blundered);
        }
        let first = if blunders { Side::Monsters } else { Side::Squad };
        for (step, (&from, &to)) in std::iter::once(&leg.from).chain(&leg.path).zip(&leg.path).enumerate() {
            if leg.wakes_at == Some(step) && !blunders {
                self.note(HuntEvent::Halted);
                return Next::Stop;
            }
            match self.march(to, first) {
                Next::GoOn if pauses_at_sites && self.draws_near_site(from, to) => return Next::Stop,
                Next::GoOn => {}
                next => return next,
            }
        }
        Next::GoOn
    }

    /// One step for everyone. If it begins a fight, this side acts first.
    fn march(&mut self, to: Cell, first: Side) -> Next {
        let (mission, before) = (self.mission, self.events.len());
        let column: Vec<_> = self.battle.column().map(|unit| (unit.id, unit.at)).collect();
        let Some(&(leader, from)) = column.first() else { return Next::Stop };
        let mut sighted = false;
        if let Terrain::Door(door @ (Door::Closed | Door::Locked)) = self.battle.board.at(to)
            && let Some(opened) = self.battle.forced(mission, door)
        {
            self.set_terrain(to, Terrain::Door(opened));
            if opened == Door::Smashed {
                self.make_noise(leader, SMASH_NOISE);
            }
            sighted = self.perceive().interrupts(Side::Squad, false);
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
            sighted = self.perceive().interrupts(Side::Squad, false);
        }
        if first == Side::Monsters {
            self.take_in(sighted, first);
        }
        self.pass_time(stepped.then_some(to));
        self.take_in(sighted, first);
        let is_news = |event: &Event| match *event {
            Event::Hunt(HuntEvent::Found { site }) => !self.will_pause_at(site, to),
            Event::Hunt(
                HuntEvent::ThresholdReached { .. }
                | HuntEvent::Forked { .. }
                | HuntEvent::Crossed { .. }
                | HuntEvent::Phase(_),
            ) => true,
            _ => false,
        };
        if !self.battle.is_travelling() || self.is_over() || self.events[before..].iter().any(is_news) {
            Next::Stop
        } else if sighted {
            Next::PlanAgain
        } else if stepped {
            Next::GoOn
        } else {
            Next::Stop
        }
    }

    /// Whether the trail will bring the squad up to this point of interest, so that its sighting is no reason to stop.
    fn will_pause_at(&self, site: usize, from: Cell) -> bool {
        let Some((hunt, layout, _)) = self.hunt().filter(|_| self.mission.stealth().is_some()) else { return false };
        let is_near = |cell| self.battle.board.distance(cell, layout.sites[site].1) <= BESIDE_TRAIL;
        let whole = WholeTrail::of(layout, &hunt);
        !is_near(from) && whole.marks.iter().skip(hunt.passed).any(|mark| hunt.follows(mark) && is_near(mark.at))
    }

    /// One that was seen long ago is easily walked past.
    fn draws_near_site(&self, from: Cell, to: Cell) -> bool {
        let Some(((layout, _), hunt)) = self.mission.hunt().zip(self.battle.hunt.as_ref()) else { return false };
        let is_near = |cell, site| self.battle.board.distance(cell, site) <= BESIDE_TRAIL;
        let mut sites = layout.sites.iter().zip(&hunt.sites);
        sites.any(|(&(_, at), state)| *state == SiteState::Found && is_near(to, at) && !is_near(from, at))
    }

    /// The dread of one step, which is less on the trail, and what the step comes to.
    fn pass_time(&mut self, onto: Option<Cell>) {
        let Some((hunt, layout, rules)) = self.hunt() else { return };
        let whole = WholeTrail::of(layout, &hunt);
        let mut marks = whole.marks.iter().filter(|mark| Some(mark.at) == onto).peekable();
        let rise = if marks.peek().is_some() { rules.dread.trail_step } else { rules.dread.step };
        let crossed = onto.and_then(|cell| self.branch_crossed_at(cell));
        if let Some(mark) = marks.find(|mark| mark.index >= hunt.passed && hunt.follows(mark)) {
            self.note(HuntEvent::Followed { passed: mark.index + 1 });
            self.notice_fork();
        }
        self.raise_dread(rise);
        if let Some(branch) = crossed {
            self.cross(branch);
        }
    }

    /// After a fight, everyone walks back to the leader.
    pub(super) fn regroup(&mut self) {
        let truth = self.battle.clone();
        let Some(leader) = truth.column().next() else { return };
        let (board, mut ways) = (&truth.board, Flood::default());
        ways.run(Frame::around(board, [leader.at], REGROUP), [(leader.at, 0)], REGROUP, |flood, node| {
            flood.offer_steps(board.grid(), |to| board.is_walkable(to) && truth.can_march(self.mission, node.cell, to));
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
