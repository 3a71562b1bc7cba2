//! Where the monsters wait.

use super::chase::Placing;
use super::{Populator, TrailView};
use crate::content::{Archetype, Feature, Ref, Side};
use crate::grid::{Cell, CellMask, CellSet};
use crate::levels::ground::Reach;
use crate::levels::random::RandomStream;
use crate::levels::{Level, Pack, Post};

/// A pack stands within this many steps of its post.
const HUDDLE: i32 = 4;
/// A pack is usually woken from about this far from its post.
const BERTH: i32 = 6;

type Roster = Vec<Ref<Archetype>>;

impl Populator<'_> {
    /// The map's own monsters, each in a pack with an earlier one that stands near.
    pub(super) fn placed_packs(&self) -> Vec<Pack> {
        let mut packs: Vec<Pack> = Vec::new();
        let mut reach = Reach::new(&self.ground);
        for monster in self.units_of(Side::Monsters) {
            reach.spread(&self.ground, &[monster.at], HUDDLE);
            match packs.iter_mut().find(|pack| pack.members.iter().any(|&(_, at)| reach.contains(at))) {
                Some(pack) => pack.members.push((monster.kind, monster.at)),
                None => packs.push(Pack { post: Post::Placed, members: vec![(monster.kind, monster.at)] }),
            }
        }
        packs
    }

    /// Posts packs on none of the `barred` cells and out of the squad's sight. Gives how many found no place.
    pub(super) fn post_packs(
        &self,
        level: &mut Level,
        view: &TrailView,
        placings: &[Placing],
        mut barred: CellSet,
        random: &mut RandomStream,
    ) -> usize {
        for &eye in &level.start {
            barred.add(&level.board.sight(eye, CellMask::RADIUS));
        }
        let mut placer = PackPlacer { populator: self, barred, reach: Reach::new(&self.ground), packs: Vec::new() };
        let mut missing = 0;
        if let Some(roster) = random.pick(&self.monsters.escorts) {
            missing += usize::from(!placer.post(Post::Lair, level.lair, roster, |_| Some(0), random));
        }
        placer.keep_clear(level.lair);

        let trail = &level.trail.cells;
        let fights = random.within(self.settings.fights) as usize;
        let mut rosters = random.shuffled(&self.monsters.packs).into_iter().cycle();
        let (mut walked, mut barred_but_for_forks) = (trail.len(), None);
        if let Some(chase) = &level.chase {
            walked = chase.haunt;
            placer.keep_clear(trail[chase.haunt]);
            // Prey wakes as soon as it is seen, and must not be seen from another fight.
            for at in [trail[chase.haunt], level.lair] {
                placer.barred.add(&level.board.sight(at, CellMask::RADIUS));
            }
            for (placing, roster) in
                placings.iter().filter(|placing| placing.feature == Feature::Pack).zip(&mut rosters)
            {
                let along = Reach::from(&self.ground, &placing.cells);
                let is_posted = placing.cells.iter().any(|&at| {
                    placer.post(
                        Post::Branch,
                        at,
                        roster,
                        |cell| (!placing.barred.contains(cell)).then(|| along.steps(cell)),
                        random,
                    )
                });
                missing += usize::from(!is_posted);
            }
            barred_but_for_forks = Some(placer.barred.clone());
            let branches: Vec<_> = chase.branches(trail).collect();
            placer.bar(&branches, HUDDLE + 1);
        }
        for (fight, roster) in rosters.take(fights).enumerate() {
            let due = walked * (fight + 1) / (fights + 1);
            let mut marks: Vec<_> = (0..trail.len()).collect();
            marks.sort_by_key(|place| place.abs_diff(due));
            if let Some(stealth) = self.content.hunt_rules.as_ref().and_then(|rules| rules.stealth.as_ref()) {
                marks.retain(|&place| !placer.barred.contains(trail[place]));
                let roomy = marks
                    .iter()
                    .position(|&place| self.has_way_round(trail, place, stealth.way_round, &mut placer.reach));
                marks.rotate_left(roomy.unwrap_or(0));
            }
            let off_trail = |cell| Some((view.off_trail.steps(cell) - 1).abs());
            let mut posted =
                marks.iter().any(|&place| placer.post(Post::Trail, trail[place], roster, off_trail, random));
            // Where forks take up the whole trail, the way's only pack may lie on or by a branch, whose signs tell of it.
            if placer.packs.iter().all(|pack| pack.post == Post::Lair)
                && let Some(barred) = barred_but_for_forks.take()
            {
                placer.barred = barred;
                let mut ways: Vec<_> = trail[..walked].to_vec();
                ways.extend(level.chase.iter().flat_map(|chase| &chase.junctions).flat_map(|it| &it.cells));
                let along = Reach::from(&self.ground, &ways);
                posted =
                    ways.iter().any(|&at| placer.post(Post::Trail, at, roster, |it| Some(along.steps(it)), random));
            }
            missing += usize::from(!posted && fight < self.settings.fights.0 as usize);
        }

        // Guards keep out of sight of the trail where they can, so that the fight is the squad's own choice.
        let exposure = |cell| Some(i32::from(view.seen.contains(cell)) * HUDDLE - view.off_trail.steps(cell));
        let mut prizes: Vec<_> = level.sites.iter().filter(|site| !site.on_trail).map(|site| site.at).collect();
        prizes.sort_by_key(|&prize| -view.off_trail.steps(prize));
        let rosters = random.shuffled(&self.monsters.guards);
        let mut guarded = 0;
        for (&prize, roster) in prizes.iter().zip(rosters.iter().cycle()) {
            if guarded < self.settings.guarded && placer.post(Post::Prize(prize), prize, roster, exposure, random) {
                guarded += 1;
            }
        }
        missing += usize::from(guarded == 0 && self.settings.guarded > 0 && !rosters.is_empty() && !prizes.is_empty());
        level.packs = placer.packs;
        missing
    }

    /// Whether a squad could get past a pack at this place of the trail in so many steps, without waking it.
    fn has_way_round(&self, trail: &[Cell], place: usize, steps: i32, reach: &mut Reach) -> bool {
        let (before, after) = (trail[place.saturating_sub(BERTH as usize + 2)], trail.get(place + BERTH as usize + 2));
        let waking = self.marked_map.board.sight(trail[place], BERTH);
        reach.spread_while(&self.ground, &[before], |cell, walked| walked < steps && !waking.contains(cell));
        after.is_some_and(|&after| reach.contains(after) && !waking.contains(after))
    }
}

struct PackPlacer<'a> {
    populator: &'a Populator<'a>,
    barred: CellSet,
    reach: Reach,
    packs: Vec<Pack>,
}

impl PackPlacer<'_> {
    /// Stands a pack around `centre` on the cells with the least `dislike`, if there is room for all of it. A cell
    /// with none is out of the question.
    fn post(
        &mut self,
        post: Post,
        centre: Cell,
        roster: &Roster,
        dislike: impl Fn(Cell) -> Option<i32>,
        random: &mut RandomStream,
    ) -> bool {
        if matches!(post, Post::Trail | Post::Branch) && self.barred.contains(centre) {
            return false;
        }
        let around = self.reach.spread(&self.populator.ground, &[centre], HUDDLE);
        let free =
            |&cell: &Cell| self.populator.is_floor(cell) && !self.barred.contains(cell) && dislike(cell).is_some();
        let mut cells = random.shuffled(around.cells().iter().copied().filter(free));
        if cells.len() < roster.len() {
            return false;
        }
        let crowding = |cell| if matches!(post, Post::Prize(_)) { 0 } else { (around.steps(cell) - 2).abs() };
        cells.sort_by_key(|&cell| dislike(cell).map(|points| points + crowding(cell)));
        let members: Vec<_> = roster.iter().map(|kind| kind.id).zip(cells).collect();
        for &(_, at) in &members {
            self.keep_clear(at);
        }
        self.packs.push(Pack { post, members });
        true
    }

    fn keep_clear(&mut self, of: Cell) {
        self.bar(&[of], self.populator.settings.pack_spacing - 1);
    }

    fn bar(&mut self, around: &[Cell], steps: i32) {
        for &cell in self.reach.spread(&self.populator.ground, around, steps).cells() {
            self.barred.set(cell, true);
        }
    }
}
