//! The cards for whatever the pointer is over.

mod abilities;
mod costs;
mod forecasts;
mod omens;
mod units;

pub use abilities::{ability, summary as ability_summary};
pub use costs::cost;
use macroquad::math::{Rect, vec2};
pub use units::{fate, innate, traits, unit as unit_card};

use super::{BANNER_HEIGHT, MARGIN, Panels, ROSTER_WIDTH, board_area};
use crate::content::{Happening, Objective};
use crate::grid::{Cell, Door, Terrain};
use crate::rules::{Observation, Unit};
use crate::ui::battle::play::{Action, Proposal};
use crate::ui::gfx::palette::{HURT, OMEN, TEXT};
use crate::ui::widgets::{Card, Row, inset};

const GAP: f32 = 6.0;
const BUTTON: f32 = 30.0;

impl Panels<'_> {
    /// Gives the places that they take.
    pub(super) fn draw_cards(&mut self, strip: Option<Rect>) -> Vec<Rect> {
        let (view, preview) = (self.view, self.controller.preview());
        let proposal = match &preview.proposal {
            Proposal::Order(order) => forecasts::order(view, order, preview),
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

        let mut taken = Vec::from_iter(self.counsel_rect());
        match preview.inspected.and_then(|id| view.unit(id)) {
            Some(unit) if self.controller.controls.pinned == Some(unit.id) => taken.push(self.draw_pinned(unit)),
            Some(unit) => {
                let outlook = self.outlook_of(unit);
                // With an ability in hand, the order's own card needs the room.
                let card = if preview.is_aiming {
                    units::brief(view, unit, outlook)
                } else {
                    units::unit(view, unit, outlook, false)
                };
                taken.push(self.draw_clear(&card, strip, &taken));
            }
            None => {
                let card = preview.pointed.and_then(|cell| ground(view, cell));
                taken.extend(card.map(|card| self.draw_clear(&card, strip, &[])));
            }
        }
        if let Some(card) = proposal {
            taken.push(self.draw_clear(&card, strip, &taken));
        }
        taken
    }

    fn outlook_of(&self, unit: &Unit) -> Vec<Row> {
        let preview = self.controller.preview();
        let loss = preview.now.cost.of(unit.id).and_then(costs::own);
        omens::intents(self.view, unit, preview).into_iter().chain(loss).collect()
    }

    /// It stays over End turn, wherever the pointer goes, so that its button can be reached.
    fn draw_pinned(&mut self, unit: &Unit) -> Rect {
        let (reason, shows_scores) = (self.controller.preview().reason.as_ref(), self.controller.controls.shows_scores);
        let mut outlook = self.outlook_of(unit);
        outlook.extend(reason.map(|reason| Row::Noted("clue".to_owned(), reason.sentence.clone(), OMEN)));
        let mut card = match reason.filter(|_| shows_scores) {
            Some(reason) => units::brief(
                self.view,
                unit,
                [outlook, vec![Row::Rule], omens::scores(self.view, &reason.explanation)].concat(),
            ),
            None => units::unit(self.view, unit, outlook, true),
        };
        let end = self.end_turn_rect();
        let button = Rect { y: end.y - GAP - BUTTON, h: BUTTON, ..end };
        let bottom = if reason.is_some() { button.y } else { end.y } - GAP;
        // A card that would outgrow the window loses its flavour, and then its last rows.
        while card.size(self.canvas).y > bottom - 8.0 && card.0.len() > 1 {
            let flavour = card.0.iter().position(|row| matches!(row, Row::Flavour(_)));
            card.0.remove(flavour.unwrap_or(card.0.len() - 1));
        }
        let size = card.size(self.canvas);
        let rect = Rect::new(end.right() - size.x, bottom - size.y, size.x, size.y);
        card.draw(self.canvas, rect.point());
        self.hotspots.block(rect);
        if reason.is_some() {
            let label = if shows_scores { "Hide the scores" } else { "Show the scores" };
            self.button(button, label, Action::ToggleScores);
        }
        rect.combine_with(button)
    }

    /// A card's own places are off the fight: over End turn, and over the log. It comes onto the board only if it
    /// would cover a portrait, or hide more there than on it.
    fn draw_clear(&mut self, card: &Card, strip: Option<Rect>, taken: &[Rect]) -> Rect {
        let (size, area, end) = (card.size(self.canvas), board_area(self.bounds), self.end_turn_rect());
        let (low, inner) =
            (self.bar_top() - GAP - size.y, strip.map_or(end.right() - size.x, |strip| strip.x - GAP - size.x));
        let over_log = if self.log_width().is_some() { self.bounds.h - MARGIN - size.y } else { low };
        let stacked = taken.iter().map(|other| vec2(other.x, other.y - GAP - size.y));
        let own = [vec2(end.right() - size.x, end.y - GAP - size.y), vec2(MARGIN, over_log)].into_iter().chain(stacked);
        let on_board = [vec2(area.x, low), vec2(area.x, area.y), vec2(inner, low - 14.0), vec2(inner, area.y)];
        let layout = self.outside.layout;
        let pointer = self.outside.cursor.map_or(self.hotspots.pointer, |cell| layout.centre(cell));
        let roster = Rect::new(MARGIN, 0.0, ROSTER_WIDTH, self.roster_bottom());
        let hidden = |rect: &Rect| {
            let room = inset(*rect, -0.4 * layout.size);
            let seen = self.view.units.iter().filter(|unit| unit.is_seen_by(self.view.side));
            let units =
                seen.filter(|unit| room.contains(layout.chest(unit.at)) || room.contains(layout.feet(unit.at))).count();
            // A unit counts for as much as three rows of the strip.
            let rows = strip.and_then(|strip| rect.intersect(strip)).map_or(0.0, |both| both.h);
            let is_barred = rect.y < BANNER_HEIGHT || taken.iter().any(|other| other.overlaps(rect));
            (is_barred, rect.overlaps(&roster), inset(*rect, -16.0).contains(pointer), 110 * units + rows as usize)
        };
        let places = own.chain(on_board).map(|at| Rect::new(at.x, at.y, size.x, size.y));
        let rect = places.min_by_key(hidden).unwrap_or_default();

        card.draw(self.canvas, rect.point());
        rect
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
