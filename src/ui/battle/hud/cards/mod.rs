//! The cards for whatever the pointer is over.

mod abilities;
mod forecasts;
mod units;

pub use abilities::{ability, summary as ability_summary};
use macroquad::math::{Rect, Vec2, vec2};
pub use units::{fate, innate, traits, unit as unit_card};

use super::{Panels, board_area};
use crate::content::{Happening, Objective};
use crate::grid::{Cell, Door, Terrain};
use crate::rules::Observation;
use crate::ui::battle::play::Proposal;
use crate::ui::gfx::palette::{HURT, TEXT};
use crate::ui::widgets::{Card, Row, inset};

const GAP: f32 = 6.0;

impl Panels<'_> {
    pub(super) fn draw_cards(&mut self) {
        let (view, preview) = (self.view, self.controller.preview());
        let proposal = match &preview.proposal {
            Proposal::Order(order) => forecasts::order(view, order, &preview.omens),
            Proposal::Refused(Some(id), why)
                if preview.under_pointer.is_some() || self.controller.controls.armed.is_some() =>
            {
                Some(Card(vec![
                    Row::Title(view.ability(*id).name.clone(), TEXT, String::new()),
                    Row::Text(format!("{why}."), HURT),
                ]))
            }
            _ => None,
        };

        let subject = match preview.inspected.and_then(|id| view.unit(id)) {
            Some(unit) => {
                Some(units::unit(view, unit, &preview.omens, self.controller.controls.pinned == Some(unit.id)))
            }
            None => preview.pointed.and_then(|cell| ground(view, cell)),
        };
        let cards: Vec<_> = subject.into_iter().chain(proposal).collect();
        let heights: Vec<_> = cards.iter().map(|card| card.size(self.canvas).y + GAP).collect();

        // The corner of the board that is clear of the pointer, and hides the fewest units.
        let (area, size) = (board_area(self.bounds), vec2(Card::WIDTH, heights.iter().sum()));
        let (right, low) = (area.right() - size.x, (area.bottom() + 16.0 - size.y).max(8.0));
        let corners =
            [vec2(right, low), vec2(right, area.y.min(low)), vec2(area.x, low), vec2(area.x, area.y.min(low))];
        let layout = self.outside.layout;
        let pointer = self.outside.cursor.map_or(self.hotspots.pointer, |cell| layout.centre(cell));
        let hidden = |at: &Vec2| {
            let room = inset(Rect::new(at.x, at.y, size.x, size.y), -0.4 * layout.size);
            let units =
                view.units.iter().filter(|unit| room.contains(layout.centre(unit.at) - Vec2::Y * 0.4 * layout.size));
            (inset(room, -16.0).contains(pointer), units.count())
        };
        let mut corner = corners.into_iter().min_by_key(hidden).unwrap_or_default();
        for (card, height) in cards.iter().zip(heights) {
            card.draw(self.canvas, corner);
            corner.y += height;
        }
    }
}

/// Plain floor and walls need no card.
fn ground(view: &Observation, cell: Cell) -> Option<Card> {
    let tuning = &view.content().tuning;
    if let Some(find) = view.finds().find(|find| find.at == cell && !find.is_spent) {
        let advice =
            if view.is_travelling() { "Click to go and look." } else { "It can wait until the fight is over." };
        return Some(Card::note(&view.content().sites[find.kind].name, "", advice));
    }
    if let Some(card) = objective(view, cell) {
        return Some(card);
    }
    if let Some(attack) = view.delayed.iter().find(|attack| attack.cells.contains(&cell)) {
        let (ability, user) = (view.ability(attack.ability), &view.content().archetypes[attack.kind].name);
        let left = format!("in {}", counted(view.turn.moment().rounds_until(attack.lands).0, "turn"));
        let text = format!(
            "Lands on whoever is here, unless the {user} dies first. {}",
            abilities::effects(view.content(), ability)
        );
        return Some(Card::note(&ability.name, &left, &text));
    }
    if let Some(hazard) = view.hazard_at(cell) {
        let left = counted(view.turn.moment().rounds_until(hazard.until).0, "round");
        let text = format!(
            "Takes {} from whoever enters it or starts a turn in it.",
            loss_in_words(hazard.harm.0, hazard.dread.0)
        );
        return Some(Card::note(&view.content().hazards[hazard.kind].name, &left, &text));
    }
    let coming = view.coming_events().find_map(|(at, happening)| match happening {
        Happening::Arrive(kind, _) if at == cell => {
            Some((&view.content().archetypes[kind.id].name, "It arrives here."))
        }
        Happening::Hazard(kind, ..) if view.board.sight(at, 1).contains(cell) => {
            Some((&view.content().hazards[kind.id].name, "It spreads here, and hurts whoever it finds."))
        }
        _ => None,
    });
    if let Some((name, text)) = coming {
        return Some(Card::note(name, "next round", text));
    }
    let (name, text) = match view.board.at(cell) {
        Terrain::Cover => (
            "Low cover",
            format!("Shots across it at whoever is beside it lose {} points, and cannot graze.", tuning.cover),
        ),
        Terrain::Water => ("Water", format!("A step takes {} AP, unless one swims.", tuning.water_ap)),
        Terrain::Pit => (
            "Pit",
            format!("A shove into it kills a small monster, and takes {} HP from anything else.", tuning.pit_harm),
        ),
        Terrain::Door(Door::Closed) => ("Closed door", "As good as a wall, until someone opens it.".to_owned()),
        Terrain::Door(Door::Locked) => {
            ("Locked door", "Only a lock-pick or a strong shoulder gets through.".to_owned())
        }
        _ => return None,
    };
    Some(Card::note(name, "", &text))
}

fn objective(view: &Observation, cell: Cell) -> Option<Card> {
    let is_near = |&place: &Cell| view.board.distance(place, cell) <= view.mission.objective_radius(&view.turn);
    view.mission.objective_cells(&view.turn).iter().find(|place| is_near(place))?;
    Some(match &view.mission.scene().objective {
        Objective::Rescue { kind, .. } if view.turn.reached.is_empty() => {
            Card::note(&view.content().archetypes[kind.id].name, "prisoner", "Stop in the marked cells to free them.")
        }
        Objective::Rescue { .. } => Card::note("The way out", "", "The one you freed must stop here alive."),
        Objective::Escape(_) => {
            Card::note("The way out", "", "Bring everyone who stands here. Whoever is down is left behind.")
        }
        _ => Card::note("Sigil", "", "Stop on it to scuff it out. The ritual ends with the last one."),
    })
}

/// "1 round", "2 rounds".
pub fn counted(count: i32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "2 HP and 1 sanity".
fn loss_in_words(hp: i32, sanity: i32) -> String {
    match (hp, sanity) {
        (_, 0) => format!("{hp} HP"),
        (0, _) => format!("{sanity} sanity"),
        _ => format!("{hp} HP and {sanity} sanity"),
    }
}
