//! Quantities, as marks that can be counted.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use crate::chronicle::{Chronicle, ChronicleSetup, Member};
use crate::content::{Hp, Sanity};
use crate::rules::Unit;
use crate::ui::gfx::palette::{EMPTY, FRAME, GOLD, HP, HURT, INK, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};

/// For the number at a gauge's end.
const NUMBER_ROOM: f32 = 24.0;

/// A row of marks for a quantity, of which the last `losing` are about to go.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub now: i32,
    pub most: i32,
    pub losing: i32,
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
        Self { now: now.0, most: most.0, losing: 0, colour: HP, round: false }
    }

    fn mind(now: Sanity, most: Sanity) -> Self {
        Self { now: now.0, most: most.0, losing: 0, colour: SANITY, round: true }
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
        let kept = (gauge.now - gauge.losing).max(0);
        let step = (rect.w / gauge.most.max(1) as f32).min(rect.h * 1.3);
        if step < 3.0 {
            for (amount, colour) in [(gauge.most, EMPTY), (gauge.now, TEXT), (kept, gauge.colour)] {
                self.rect(Rect { w: rect.w * (amount as f32 / gauge.most.max(1) as f32).min(1.0), ..rect }, colour);
            }
            return;
        }
        for pip in 0..gauge.most {
            let colour = if pip < kept {
                gauge.colour
            } else if pip < gauge.now {
                TEXT
            } else {
                EMPTY
            };
            let slot = Rect { x: rect.x + step * pip as f32, w: step - if step < 7.0 { 1.0 } else { 2.0 }, ..rect };
            if gauge.round && step >= 6.0 {
                self.disc(slot.center(), slot.w.min(slot.h) / 2.0 - 0.3, colour, colour, 1.0);
            } else {
                self.rect(slot, colour);
            }
        }
    }

    /// With its number at the right.
    pub fn numbered_gauge(&mut self, rect: Rect, gauge: Gauge) {
        let style = Face::SansBold.at(14.0, if gauge.colour == HP { HURT } else { gauge.colour });
        self.gauge(Rect { w: rect.w - NUMBER_ROOM, ..rect }, gauge);
        self.text(&gauge.now.to_string(), vec2(rect.right(), rect.center().y), Anchor::Right, style);
    }
}
