//! The town, with a marker on each of tonight's cases.

use macroquad::math::{Rect, Vec2, vec2};

use super::Action;
use super::offers::Offer;
use super::painter::PagePainter;
use crate::chronicle::{OpenCase, Outcome};
use crate::content::{Case, Objective, Venue};
use crate::ui::gfx::palette::{FRAME, GOLD, HURT, ICHOR, INK, MUTED, PANEL, PANEL_LIT, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint, ROOMY};
use crate::ui::widgets::{Card, Look, bevelled, centred};

pub(super) const CASE_WIDTH: f32 = 350.0;
/// The part of the picture that holds every place.
const INHABITED: Vec2 = vec2(880.0, 575.0);
/// The eye of what lies under the bay, in the picture.
const EYE: Vec2 = vec2(672.0, 415.0);
const MARKER: f32 = 21.0;

impl PagePainter<'_> {
    pub(super) fn draw_map(&mut self, rest: Option<&Offer>) {
        let body = self.body();
        let panel = Rect { x: body.right() - CASE_WIDTH, w: CASE_WIDTH, ..body };
        let scale = (vec2(panel.x, body.bottom()) / INHABITED).min_element();
        let corner = vec2(0.0, ((body.bottom() - INHABITED.y * scale) / 2.0).min(body.y));
        self.draw_town(Rect::new(corner.x, corner.y, ROOMY.x * scale, ROOMY.y * scale));
        let risen = self.chronicle.awakening.0 as f32 / self.setup.rules().awakening.limit.0 as f32;
        let lair = self
            .setup
            .sleeper(self.chronicle)
            .and_then(|it| it.finale.last())
            .map(|it| self.content.cases[it.id].place);
        self.canvas.glow(
            corner + lair.map_or(EYE, |(x, y)| vec2(x as f32, y as f32)) * scale,
            vec2(120.0, 56.0) * scale,
            ICHOR.with_alpha(0.6 * risen),
        );

        let place = |case: &Case| corner + vec2(case.place.0 as f32, case.place.1 as f32) * scale;
        for record in self.chronicle.past.iter().filter(|record| record.outcome != Outcome::Neglected) {
            let (case, is_closed) = (&self.content.cases[record.case], record.outcome == Outcome::Closed);
            if self.chronicle.open_cases.iter().all(|open_case| self.content.cases[open_case.case].place != case.place)
            {
                self.canvas.disc(place(case), 12.0, INK, FRAME, 1.5);
                self.canvas.icon(
                    if is_closed { "star" } else { "skull" },
                    place(case),
                    15.0,
                    if is_closed { MUTED } else { HURT },
                );
                let (note, text) = if is_closed { ("closed", &case.closed) } else { ("lost", &case.neglect.text) };
                self.explain(centred(place(case), Vec2::splat(26.0)), |_| Card::note(&case.name, note, text));
            }
        }
        for (index, open_case) in self.chronicle.open_cases.iter().enumerate() {
            self.draw_marker(index, open_case, place(&self.content.cases[open_case.case]));
        }
        let mut errand = Rect::new(panel.x - 258.0, body.bottom() - 40.0, 250.0, 40.0);
        if let Some(rest) = rest.filter(|it| it.price.is_some() && self.setup.is_open(self.chronicle)) {
            self.draw_offer(errand, rest);
            errand.x -= errand.w + 8.0;
        }
        if let Some(open) = self.chronicle.dilemma {
            self.hotspots.add(errand, Action::Open(super::Dialog::Dilemma));
            self.canvas.button(errand, &self.content.dilemmas[open.dilemma].name, Look::Chosen);
        }
        if let Some(open_case) = self.chronicle.open_cases.get(self.choices.open_case) {
            self.draw_case(open_case, panel);
        }
    }

    /// The water, with whatever shows in it, and then the land.
    fn town_layers(&self) -> [String; 2] {
        let bay = self.setup.sleeper(self.chronicle).map_or("bay_shadow", |it| it.bay.as_deref().unwrap_or("bay"));
        [self.canvas.picture_or(format!("pictures/{bay}"), "pictures/bay"), "pictures/town".to_owned()]
    }

    pub(super) fn draw_town(&mut self, rect: Rect) {
        // In steps, so that dragging the window's edge does not draw it again for every pixel.
        let height = (rect.h * self.canvas.scale() / 180.0).round().max(1.0) * 180.0 / self.canvas.scale();
        self.canvas.rect(self.bounds, INK);
        for layer in self.town_layers() {
            let picture = self.canvas.texture(&layer, ROOMY * height / ROOMY.y);
            self.canvas.picture(&picture, rect);
        }
        for (edge, inward) in [(rect.y, 40.0), (rect.bottom(), -60.0)] {
            let corners = [
                (rect.x, edge, 1.0),
                (rect.right(), edge, 1.0),
                (rect.right(), edge + inward, 0.0),
                (rect.x, edge + inward, 0.0),
            ];
            self.canvas
                .shade(corners.into_iter().map(|(x, y, alpha)| (vec2(x, y), Paint::from(INK.with_alpha(alpha)))));
        }
    }

    fn draw_marker(&mut self, index: usize, open_case: &OpenCase, at: Vec2) {
        let (case, is_chosen) = (&self.content.cases[open_case.case], index == self.choices.open_case);
        let style = Face::Serif.at(18.0, if is_chosen { GOLD } else { TEXT });
        let width = (self.canvas.measure(&case.name, style).min(170.0) + 20.0).max(124.0);
        let plate = centred(vec2(at.x.max(width / 2.0 + 4.0), at.y + MARKER + 22.0), vec2(width, 44.0));
        let is_pointed =
            self.hotspots.add(plate.combine_with(centred(at, Vec2::splat(2.0 * MARKER))), Action::OpenCase(index));
        let border = if is_chosen {
            GOLD
        } else if is_pointed {
            TEXT
        } else if open_case.is_relapse {
            HURT
        } else {
            FRAME
        };
        if is_chosen {
            self.canvas.glow(at, Vec2::splat(80.0), GOLD.with_alpha(0.35));
        }
        self.canvas.shape(&bevelled(plate, 5.0), INK.with_alpha(0.94), border, if is_chosen { 2.0 } else { 1.0 });
        self.canvas.disc(
            at,
            MARKER,
            if is_chosen { PANEL_LIT } else { PANEL },
            border,
            if is_chosen { 3.5 } else { 2.0 },
        );
        self.canvas.icon(self.task(open_case).0, at, 26.0, if is_chosen { GOLD } else { TEXT });
        self.canvas.text_within(&case.name, vec2(plate.center().x, plate.y + 13.0), Anchor::Centre, style, 170.0);
        let y = plate.y + 32.0;
        if self.setup.finale_part(self.chronicle.chapter).is_some() {
            self.canvas.text("The finale", vec2(plate.center().x, y), Anchor::Centre, Face::Sans.at(14.0, HURT));
            return;
        }
        for skull in 0..=open_case.stake.min(3) {
            self.canvas.icon("skull", vec2(plate.x + 15.0 + 15.0 * skull as f32, y), 15.0, HURT);
        }
        let used = self.canvas.text(
            &format!("${}", open_case.pay),
            vec2(plate.right() - 8.0, y),
            Anchor::Right,
            Face::SansBold.at(14.0, GOLD),
        );
        let prizes = open_case.relic.map(|_| "relic").into_iter().chain(open_case.lore.map(|_| "book"));
        for (place, icon) in prizes.enumerate() {
            self.canvas.icon(icon, vec2(plate.right() - used - 19.0 - 17.0 * place as f32, y), 16.0, GOLD);
        }
    }

    /// An icon for what must be done there, and that in words.
    pub(super) fn task(&self, open_case: &OpenCase) -> (&'static str, String) {
        let case = &self.content.cases[open_case.case];
        let name = |kind| &self.content.archetypes[kind].name;
        let scene = match &case.mission {
            Venue::Hunt { prey, .. } => return ("trail", format!("A long hunt: track down the {}", name(prey.id))),
            Venue::Scene(scene) => &self.content.scenes[scene.id],
        };
        let mut clock = scene.clock.clone();
        crate::content::put_off_deadline(&mut clock, self.setup.extra_rounds(self.chronicle, open_case));
        let deadline = clock.iter().find(|tick| tick.is_deadline());
        let (icon, words) = match &scene.objective {
            Objective::DestroyAll => ("threat", "Destroy them all".to_owned()),
            Objective::Slay(id) | Objective::Bind { monster: id, .. } => (
                "skull",
                format!("Kill the {}", scene.units.iter().find(|it| it.id == *id).map_or(id, |it| name(it.kind.id))),
            ),
            Objective::Ritual(_) => ("sigil", "Stop the ritual".to_owned()),
            Objective::Rescue { kind, .. } => ("rescue", format!("Rescue the {}", name(kind.id))),
            Objective::Escape(_) => ("exit", "Get everyone out".to_owned()),
        };
        (icon, words + &deadline.map(|tick| format!(", in {} rounds", tick.round.0 - 1)).unwrap_or_default())
    }
}
