//! Quantities, as marks that can be counted.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use crate::analysis::Span;
use crate::chronicle::{Chronicle, ChronicleSetup, Member};
use crate::content::{Hp, Sanity};
use crate::rules::Unit;
use crate::ui::gfx::palette::{EMPTY, FRAME, GOLD, HP, HURT, INK, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};

/// For the number at a gauge's end.
const NUMBER_ROOM: f32 = 24.0;

/// A row of marks for a quantity, of which the last `losing` are about to go: white if they will, hollow if they may.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub now: i32,
    pub most: i32,
    pub losing: Span,
    pub colour: Color,
    pub round: bool,
}

impl Gauge {
    /// Its body, and its mind if it has one.
    pub fn of_unit(unit: &Unit) -> impl Iterator<Item = Self> + use<> {
        [Self::body(unit.body.hp, unit.body.max)]
            .into_iter()
            .chain(unit.mind.map(|mind| Self::mind(mind.sanity, mind.max)))
    }

    pub fn of_member(setup: &ChronicleSetup, chronicle: &Chronicle, member: &Member) -> [Self; 2] {
        let vitals = setup.vitals(chronicle, member);
        [Self::body(vitals.hp, vitals.max_hp), Self::mind(vitals.sanity, vitals.max_sanity)]
    }

    fn body(now: Hp, most: Hp) -> Self {
        Self { now: now.0, most: most.0, losing: Span::default(), colour: HP, round: false }
    }

    fn mind(now: Sanity, most: Sanity) -> Self {
        Self { now: now.0, most: most.0, losing: Span::default(), colour: SANITY, round: true }
    }
}

impl Canvas {
    /// An action point, spent or not.
    pub fn diamond(&mut self, centre: Vec2, radius: f32, full: bool) {
        let points = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| centre + way * radius);
        self.shape(&points, if full { GOLD } else { INK }, if full { GOLD } else { FRAME }, 1.2);
    }

    /// Pips where there is room to count them, and else a bar.
    pub fn gauge(&mut self, rect: Rect, gauge: Gauge) {
        let [safe, kept] = [gauge.losing.most, gauge.losing.least].map(|lost| (gauge.now - lost).max(0));
        let step = (rect.w / gauge.most.max(1) as f32).min(rect.h * 1.3);
        if step < 3.0 {
            let up_to = |amount: i32| rect.w * (amount as f32 / gauge.most.max(1) as f32).min(1.0);
            for (amount, colour) in [(gauge.most, EMPTY), (gauge.now, TEXT), (safe, gauge.colour)] {
                self.rect(Rect { w: up_to(amount), ..rect }, colour);
            }
            self.hollow(Rect { x: rect.x + up_to(safe), w: up_to(kept) - up_to(safe), ..rect });
            return;
        }
        for pip in 0..gauge.most {
            let colour = if pip < safe {
                gauge.colour
            } else if pip < gauge.now {
                TEXT
            } else {
                EMPTY
            };
            let slot = Rect { x: rect.x + step * pip as f32, w: step - if step < 7.0 { 1.0 } else { 2.0 }, ..rect };
            let is_hollow = (safe..kept).contains(&pip);
            if gauge.round && step >= 6.0 {
                self.disc(
                    slot.center(),
                    slot.w.min(slot.h) / 2.0 - 0.3,
                    if is_hollow { INK } else { colour },
                    colour,
                    1.0,
                );
            } else {
                self.rect(slot, colour);
                if is_hollow {
                    self.hollow(slot);
                }
            }
            // Struck through, so that colour is not the only sign.
            if (kept..gauge.now).contains(&pip) && step >= 6.0 {
                self.line(&[vec2(slot.x, slot.bottom()), vec2(slot.right(), slot.y)], 1.3, INK);
            }
        }
    }

    /// One too narrow to have sides keeps only its top and its foot.
    fn hollow(&mut self, pip: Rect) {
        let side = if pip.w >= 4.0 { 1.0 } else { 0.0 };
        self.rect(Rect::new(pip.x + side, pip.y + 1.0, pip.w - 2.0 * side, pip.h - 2.0), INK);
    }

    /// With its number at the right.
    pub fn numbered_gauge(&mut self, rect: Rect, gauge: Gauge) {
        let style = Face::SansBold.at(14.0, if gauge.colour == HP { HURT } else { gauge.colour });
        self.gauge(Rect { w: rect.w - NUMBER_ROOM, ..rect }, gauge);
        self.text(&gauge.now.to_string(), vec2(rect.right(), rect.center().y), Anchor::Right, style);
    }
}
