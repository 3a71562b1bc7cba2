//! The top edge: the round, the objective and the clock, and the tools beside them.

use macroquad::math::{Rect, vec2};

use super::cards::counted;
use super::{BANNER_HEIGHT, MARGIN, Panels};
use crate::content::{Objective, Round, Side};
use crate::rules::Observation;
use crate::ui::battle::play::{Action, Dialog, Overlay};
use crate::ui::gfx::palette::{FRAME, GOLD, HURT, ICHOR, MONSTER, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face};
use crate::ui::settings::Binding;
use crate::ui::widgets::{Card, Look, Row, centred};

const WIDTH: f32 = 640.0;
const TOOL: f32 = 42.0;
const TOOL_STEP: f32 = 41.0;
const TOOL_GAP: f32 = 4.0;
const TOOLS_WIDTH: f32 = 7.0 * TOOL_STEP + 2.0 * MARGIN;
/// With this many rounds left, the clock turns red.
const URGENT: i32 = 3;
const TICKS_LISTED: usize = 8;

impl Panels<'_> {
    pub(super) fn draw_banner(&mut self) {
        let (view, scene) = (self.view, self.view.mission.scene());
        let middle = self.bounds.center().x.min(self.bounds.w - TOOLS_WIDTH - WIDTH / 2.0);
        let rect = centred(vec2(middle, MARGIN + BANNER_HEIGHT / 2.0), vec2(WIDTH, BANNER_HEIGHT));
        let canvas = &mut *self.canvas;
        canvas.panel(rect, Look::Plain);
        if rect.right() + 66.0 <= self.bounds.w - TOOLS_WIDTH + 2.0 * MARGIN {
            canvas.flourish(vec2(rect.x - 2.0, rect.center().y), -1.0, FRAME);
            canvas.flourish(vec2(rect.right() + 2.0, rect.center().y), 1.0, FRAME);
        }
        let (whose, colour) = if view.turn.side == Side::Squad { ("Round", GOLD) } else { ("Their turn", MONSTER) };
        let mut stat = |x: f32, label: &str, number: i32, colour| {
            canvas.text(label, vec2(x, rect.y + 15.0), Anchor::Centre, Face::Sans.at(14.0, MUTED));
            canvas.text(&number.to_string(), vec2(x, rect.y + 35.0), Anchor::Centre, Face::Serif.at(26.0, colour));
        };
        if let Some(hunt) = &view.hunt {
            stat(rect.right() - 52.0, "Clues", hunt.clues as i32, TEXT);
        }
        if !view.is_travelling() {
            stat(rect.x + 48.0, whose, view.turn.round.0, colour);
        }
        let wait = |round: Round| round.saturating_sub(view.turn.round).0;
        if let Some(left) = scene.deadline().map(|tick| wait(tick.round)) {
            stat(rect.right() - 52.0, "Rounds left", left, if left <= URGENT { HURT } else { TEXT });
            canvas.line(&[10.0, rect.h - 10.0].map(|y| vec2(rect.right() - 102.0, rect.y + y)), 1.0, FRAME);
        }
        canvas.line(&[10.0, rect.h - 10.0].map(|y| vec2(rect.x + 94.0, rect.y + y)), 1.0, FRAME);

        if view.is_travelling() {
            canvas.icon("trail", vec2(rect.x + 48.0, rect.center().y), 34.0, ICHOR);
        }

        let (left, room) = (rect.x + 106.0, WIDTH - 216.0);
        let spare = room - self.draw_freshness(vec2(left + room, rect.y + 17.0));
        let canvas = &mut *self.canvas;
        canvas.text_within(
            &objective(view),
            vec2(left, rect.y + 17.0),
            Anchor::Left,
            Face::Serif.at(21.0, TEXT),
            spare,
        );
        let coming = || scene.clock.iter().filter(|tick| wait(tick.round) > 0);
        if let Some(next) = coming().min_by_key(|tick| tick.round) {
            let when = if wait(next.round) == 1 {
                "Next round".to_owned()
            } else {
                format!("In {}", counted(wait(next.round), "round"))
            };
            canvas.text_within(
                &format!("{when}: {}", next.text),
                vec2(left, rect.y + 37.0),
                Anchor::Left,
                Face::Sans.at(14.0, MUTED),
                room,
            );
        }
        self.draw_dread(Rect::new(left, rect.y + 28.0, room, 18.0));
        // A button only so that the keyboard can reach its card.
        if self.hotspots.add(rect, Action::Skip) {
            let mut rows =
                vec![Row::Title(scene.name.clone(), GOLD, String::new()), Row::Flavour(scene.text.clone()), Row::Rule];
            rows.extend(
                coming().take(TICKS_LISTED).map(|tick| {
                    Row::Noted("hourglass".to_owned(), format!("Round {}: {}.", tick.round, tick.text), TEXT)
                }),
            );
            rows.extend(self.hunt_rows());
            self.hotspots.tip(rect, Card(rows));
        }
    }

    pub(super) fn draw_tools(&mut self) {
        let undo = "Takes back an order, until a die is rolled or new ground comes into view.";
        let tools = [
            ("undo", Action::Undo, Card::note("Undo", &self.key(Binding::Undo), undo)),
            (
                "threat",
                Action::ToggleThreats,
                Card::note(
                    "Threats",
                    &self.key(Binding::Threats),
                    "Marks every cell that a known monster could strike next turn.",
                ),
            ),
            (
                "footing",
                Action::ToggleFooting,
                Card::note(
                    "Each cell's cost",
                    &self.key(Binding::Footing),
                    "What the selected investigator would lose by ending the turn on each cell in reach.",
                ),
            ),
            (
                "counsel",
                Action::Counsel,
                Card::note(
                    "Counsel",
                    &self.key(Binding::Counsel),
                    "Shows the order that the expert would give. The game is then marked, and stays off the ladder.",
                ),
            ),
            ("log", Action::Open(Dialog::Log), Card::note("Log", &self.key(Binding::Log), "All that has happened.")),
            (
                "unknown",
                Action::Help,
                Card::note("Help", &self.key(Binding::Help), "The rules in brief, and the keys."),
            ),
            (
                "menu",
                Action::Open(Dialog::Menu),
                Card::note("Menu", "Esc", "Settings, start again, or leave. The battle is saved as you play."),
            ),
        ];
        let left = self.bounds.w - MARGIN + TOOL_GAP - TOOL_STEP * tools.len() as f32;
        let overlay = self.controller.controls.overlay;
        for (index, (icon, action, card)) in tools.into_iter().enumerate() {
            let rect = Rect::new(left + TOOL_STEP * index as f32, MARGIN, TOOL_STEP - TOOL_GAP, TOOL);
            let is_pointed = self.hotspots.add(rect, action);
            let look = match action {
                Action::Undo if !self.controller.game.can_undo() => Look::Disabled,
                Action::Counsel if self.view.turn.ending.is_some() => Look::Disabled,
                Action::Counsel => Look::of(self.controller.counsel().is_some(), is_pointed),
                Action::ToggleThreats => Look::of(overlay == Some(Overlay::Threats), is_pointed),
                Action::ToggleFooting => Look::of(overlay == Some(Overlay::Footing), is_pointed),
                _ => Look::of(false, is_pointed),
            };
            self.canvas.panel(rect, look);
            self.canvas.icon(icon, rect.center(), 22.0, look.text());
            if is_pointed {
                self.hotspots.tip(rect, card);
            }
        }
    }
}

fn objective(view: &Observation) -> String {
    let scene = view.mission.scene();
    match &scene.objective {
        Objective::DestroyAll => "Destroy them all".to_owned(),
        Objective::Slay(id) => {
            let name = view.mission.quarry_kind().map_or(id, |kind| &kind.name);
            let way = view.other_way.and_then(|status| view.content().statuses[status].other_way.as_ref());
            way.map_or_else(|| format!("Kill the {name}"), |(_, way)| format!("Kill the {name}, or {way}"))
        }
        Objective::Bind { monster, .. } => {
            let name = view.mission.quarry_kind().map_or(monster, |kind| &kind.name);
            format!(
                "Kill the {name}, or step on {}",
                counted(view.mission.objective_cells(&view.turn).len() as i32, "sigil")
            )
        }
        Objective::Ritual(_) => format!("Step on the sigils: {} left", view.mission.objective_cells(&view.turn).len()),
        Objective::Rescue { kind, .. } if view.turn.reached.is_empty() => {
            format!("Reach the {}", view.content().archetypes[kind.id].name)
        }
        Objective::Rescue { kind, .. } => format!("Lead the {} out", view.content().archetypes[kind.id].name),
        Objective::Escape(_) => "Get everyone to the exit".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::Grid;
    use crate::testing::sketch;

    #[test]
    fn the_one_to_be_slain_is_named_by_its_kind_even_before_it_is_seen() {
        let s = sketch(Grid::Hex, &["D#e"]).scene(r#"objective: Slay("e")"#).begin();
        assert_eq!(super::objective(&s.view("D")), "Kill the Deep One");
    }

    #[test]
    fn the_shortest_other_way_to_win_is_told_though_the_quarry_is_out_of_sight() {
        let told = |born: &str, placed: &str| {
            let s = sketch(Grid::Hex, &["D#s"])
                .file("statuses/far.ron", r#"(name: "Far", other_way: (2, "ask twice"))"#)
                .file("statuses/near.ron", r#"(name: "Near", other_way: (1, "say please"))"#)
                .subject(&format!(r#"extends: "deep_one", statuses: [{born}]"#))
                .with("s", &format!("statuses: [{placed}]"))
                .scene(r#"objective: Slay("s")"#)
                .begin();
            super::objective(&s.view("D"))
        };
        assert_eq!(told(r#""far""#, ""), "Kill the Subject, or ask twice");
        assert_eq!(told(r#""far""#, r#""near""#), "Kill the Subject, or say please");
        assert_eq!(told("", r#""near""#), "Kill the Subject");
    }
}
