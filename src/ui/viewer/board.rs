//! A mission on the board, with the squad down its left edge.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Action, Pane, ROSTER_WIDTH, ViewerScreen};
use crate::content::Side;
use crate::grid::Cell;
use crate::narration::outro;
use crate::replay::PortraitInfo;
use crate::rules::{Observation, Unit};
use crate::ui::battle::{Camera, Framing, draw_replay, pick, unit_card};
use crate::ui::gfx::palette::{GOLD, HURT, INK, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::inspector::Heat;
use crate::ui::screen::Shell;
use crate::ui::widgets::{Gauge, Look, centred, inset};

const SMALLEST_CELL: f32 = 40.0;
const MEMBER_HEIGHT: f32 = 90.0;

impl ViewerScreen {
    /// Says whether anything is still moving.
    pub(super) fn show_board(&mut self, canvas: &mut Canvas, shell: &mut Shell, elapsed: f32, has_moved: bool) -> bool {
        self.aim_camera(has_moved);
        let order = self.settle_review();
        if has_moved {
            self.look_at_order(&order);
        }
        let seconds = (!shell.settings.reduce_motion).then_some(elapsed * self.transport.speed().max(1.0));
        let (Some(playback), Some((_, camera))) = (&mut self.transport.playback, &mut self.camera) else {
            return false;
        };
        let is_gliding = camera.glide(seconds);
        camera.listen(playback, &shell.speaker);
        let (Some(playback), Some((_, camera))) = (&self.transport.playback, &self.camera) else { return false };
        let (view, decision) = (playback.view(), self.transport.decision().filter(|_| self.pane == Pane::Decision));
        let heat = decision
            .filter(|_| self.shows_scores)
            .map(|it| Heat::new(&self.inspector, &it.explanation, &view))
            .unwrap_or_default();
        let selected = decision.map(|it| it.unit.id);
        draw_replay(
            canvas,
            playback,
            camera,
            selected.or(order.order().map(|it| it.unit)),
            &order,
            &shell.settings,
            &|canvas, layout| heat.wash(canvas, layout),
        );
        heat.label(canvas, &camera.layout, decision.map(|it| it.unit.at));
        self.draw_caption(canvas, &view);

        let pointer = self.hotspots.pointer;
        let beneath =
            self.under(pointer).filter(|_| self.places.board.contains(pointer) && !self.transport.is_playing());
        if let Some((cell, Some(unit))) = beneath.filter(|_| self.hotspots.focused().is_none()) {
            let place = centred(camera.layout.centre(cell), Vec2::splat(camera.layout.size * 1.6));
            self.hotspots.tip(place, unit_card(&view, &unit, Vec::new(), true));
        }
        playback.is_moving() || is_gliding
    }

    /// The cell at a point, and whoever is on it.
    pub(super) fn under(&self, point: Vec2) -> Option<(Cell, Option<Unit>)> {
        let view = self.transport.playback.as_ref()?.view();
        let cell = pick(&self.camera.as_ref()?.1, &view, point, false);
        Some((cell, view.unit_at(cell).cloned()))
    }

    pub(super) fn draw_roster(&mut self, canvas: &mut Canvas) {
        let (Some(battle_replay), Some(playback)) = (self.transport.battle_replay(), &self.transport.playback) else {
            return;
        };
        let (view, area) = (playback.view(), self.places.middle);
        let squad: Vec<_> = battle_replay.start().units.iter().filter(|unit| unit.is_investigator()).collect();
        let rows = ((area.h + 6.0) / (MEMBER_HEIGHT + 6.0)) as usize;
        for (index, first) in squad.into_iter().enumerate() {
            let corner = area.point()
                + vec2((index / rows) as f32, (index % rows) as f32) * vec2(ROSTER_WIDTH + 6.0, MEMBER_HEIGHT + 6.0);
            let (rect, unit) = (Rect::new(corner.x, corner.y, ROSTER_WIDTH, MEMBER_HEIGHT), view.unit(first.id));
            let is_pointed = self.hotspots.add(rect, Action::Show(first.id));
            canvas.panel(rect, if unit.is_some() { Look::of(false, is_pointed) } else { Look::Disabled });
            let portrait_info = PortraitInfo::of(view.content(), first.identity.kind, unit.is_none());
            canvas.portrait_of(&portrait_info, Rect::new(rect.x + 6.0, rect.y + 6.0, rect.w - 12.0, 60.0));
            let Some(unit) = unit else { continue };
            if !unit.stands() {
                canvas.rect(inset(rect, 6.0), INK.with_alpha(0.6));
                canvas.icon("downed", rect.center() - vec2(0.0, 9.0), 30.0, HURT);
            }
            for (gauge, y) in Gauge::of_unit(unit).zip([69.0, 77.0]) {
                canvas.gauge(Rect::new(rect.x + 7.0, rect.y + y, rect.w - 13.0, 5.0), gauge);
            }
            if is_pointed {
                self.hotspots.tip(rect, unit_card(&view, unit, Vec::new(), true));
            }
        }
    }

    /// Keeps the action in view, and after a seek whoever acts next.
    fn aim_camera(&mut self, has_moved: bool) {
        let Some(playback) = &self.transport.playback else { return };
        let (view, (part, _)) = (playback.view(), self.transport.place());
        let leader = view.units.iter().find(|unit| unit.side() == Side::Squad);
        let actor = self
            .transport
            .decider()
            .or(self.transport.actor())
            .and_then(|id| view.unit(id))
            .or(leader)
            .map(|unit| unit.at);
        self.camera.take_if(|(of, _)| *of != part);
        let (_, camera) = self.camera.get_or_insert_with(|| (part, Camera::new(&view.board, SMALLEST_CELL)));
        camera.resize(self.places.board, actor.unwrap_or_default());
        if playback.is_busy() {
            camera.follow(playback);
        } else if has_moved {
            camera.look_at(actor.filter(|&cell| !camera.shows_well(cell)).map(|cell| (cell, Framing::Centre)));
        }
    }

    /// The result once it is reached, and before that whatever is being heralded.
    fn draw_caption(&self, canvas: &mut Canvas, view: &Observation) {
        let caption = self.transport.playback.as_ref().and_then(|playback| playback.stage().caption());
        let (text, colour, alpha) = match (view.turn.ending, &caption) {
            (Some(ending), _) if ending.winner() == Side::Squad => ("Victory", GOLD, 1.0),
            (Some(_), _) => ("Defeat", HURT, 1.0),
            (None, Some((text, alpha))) => (text.as_str(), TEXT, *alpha),
            (None, None) => return,
        };
        let (board, centre) = (self.places.board, vec2(self.places.board.center().x, self.places.board.y + 34.0));
        for _ in 0..3 {
            canvas.glow(centre + vec2(0.0, 10.0), vec2(320.0, 60.0), INK.with_alpha(alpha));
        }
        canvas.text_within(text, centre, Anchor::Centre, Face::Serif.at(36.0, colour.with_alpha(alpha)), board.w);
        if let Some(ending) = view.turn.ending {
            let (words, style) = (outro(&view.mission, ending), Face::Italic.at(19.0, TEXT));
            canvas.text_within(&words, centre + vec2(0.0, 31.0), Anchor::Centre, style, board.w);
        }
    }
}
