//! Chances, counted by playing the mission out from a moment with other dice.

use crate::ai::{Planner, Skill};
use crate::content::Side;
use crate::expert::{Opening, SampleDice, play_out};
use crate::replay::BattleReplay;
use crate::rules::{self, Battle, Command, Mission, imagine, observe};

/// A playout is allowed this many commands on average. A long mission, such as a hunt, gets fewer playouts instead.
const COMMANDS_TO_A_PLAYOUT: usize = 200;
/// It gets at least this share of them.
const FEWEST: usize = 4;

pub struct Playouts<'a> {
    pub replay: &'a BattleReplay,
    pub has_secrets: bool,
}

impl Playouts<'_> {
    /// In percent.
    pub fn chance(&self, moment: usize) -> i32 {
        self.chances(moment, &[None], 1)[0]
    }

    /// The chance after each opening, from the same dice, with `times` the usual number of playouts.
    pub fn chances(&self, moment: usize, openings: &[Option<&Opening>], times: usize) -> Vec<i32> {
        let (mission, start) = self.start(moment);
        let most = times * mission.content.expert.review.playouts as usize;
        let mut planners = [Skill::Skilled, self.replay.setup.skills[Side::Monsters as usize]].map(Planner::new);
        let (mut wins, mut samples, mut commands) = (vec![0; openings.len()], 0, 0);
        while samples < most && (samples * FEWEST < most || commands < most * COMMANDS_TO_A_PLAYOUT * openings.len()) {
            for (wins, opening) in wins.iter_mut().zip(openings) {
                // A salt of its own for each makes the samples independent, as a whole game's many rolls need.
                let (mut battle, mut dice) = (start.clone(), SampleDice { salt: samples as u64, sample: 0 });
                if let Some(opening) = opening {
                    open(&mission, &mut battle, opening, &mut dice);
                }
                commands += play_out(&mission, &mut battle, &mut planners, &mut dice, |_| {});
                *wins += usize::from(battle.turn.ending.is_some_and(|ending| ending.winner() == Side::Squad));
            }
            samples += 1;
        }
        wins.into_iter().map(|wins| ((100 * wins + samples / 2) / samples) as i32).collect()
    }

    fn start(&self, moment: usize) -> (Mission, Battle) {
        let (mission, battle) = (self.replay.mission(), self.replay.at(moment));
        if !self.has_secrets {
            return (mission.clone(), battle);
        }
        let view = observe(mission, &battle, Side::Squad);
        let mut known = imagine(&view);
        // A trail that has not been seen cannot be followed, so only the fight in hand is played out.
        known.hunt = None;
        (view.mission.clone(), known)
    }
}

fn open(mission: &Mission, battle: &mut Battle, opening: &Opening, dice: &mut SampleDice) {
    let finish = opening.first.unit().filter(|_| opening.stays).map(|unit| Command::Finish { unit, hiding: false });
    for command in std::iter::once(&opening.first).chain(&finish) {
        // A unit that has fallen on its way has nothing to finish.
        let _ = rules::execute(mission, battle, command, dice);
    }
}
