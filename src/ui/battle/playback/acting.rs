//! What a figure can act out: each is a few of the stage's pieces, with their timing.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use crate::content::Side;
use crate::grid::Cell;
use crate::rules::{Gait, UnitId};
use crate::ui::battle::layout::Layout;
use crate::ui::battle::stage::{
    Animation, Burst, Decal, Ease, Gesture, Light, Matter, Piece, Pose, Slide, Spotlight, Stain, Trace, Word,
};
use crate::ui::gfx::palette::{FIRE, GOOD, HP, HURT, ICHOR, LAMPLIGHT, MARKED, MONSTER, MUTED, SANITY};

const REST: Pose = Pose::REST;
/// Head thrown back and arms up, to roar or to cast.
const REARED: Pose = Pose { swell: vec2(0.0, 0.08), lean: -0.12, arm: -0.7, head: -0.25, jaw: 0.4, ..REST };
/// Dull, so that it is not taken for a hunt's trail.
const SPILT_ICHOR: Color = Color::from_hex(0x3c_6844);
/// A blow of this much harm is shown as heavily as any.
const HEAVIEST: f32 = 6.0;

/// One unit, about to be animated from where it stands.
#[derive(Clone, Copy)]
pub(super) struct Performer {
    pub unit: UnitId,
    /// The side that it was born to.
    pub side: Side,
    pub cell: Cell,
    pub layout: Layout,
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Lunge,
    Shot,
    Chain,
    /// With a radius, it bursts.
    Bolt {
        radius: Option<i32>,
        colour: Color,
        scorches: bool,
    },
    Summon,
    Aura {
        radius: i32,
        colour: Color,
    },
    /// Puts out a hand.
    Reach,
    /// Gathers itself, for a rush or a vanishing.
    Crouch,
    /// Flings something that [`Performer::sweep`] shows.
    Throw,
}

pub(super) fn caption(text: String) -> Animation {
    let seconds = 0.5 + 0.035 * text.chars().count().min(60) as f32;
    Piece::Caption(text).lasting(seconds)
}

pub(super) fn remains(layout: Layout, cell: Cell) -> Piece {
    Piece::Decal(layout.feet(cell), Decal { cell, stain: Stain::Remains, radius: 0.4, way: Vec2::X })
}

/// What a blow on a unit of this side leaves on the ground.
pub(super) fn splash(layout: Layout, side: Side, cell: Cell, harm: i32, attacker: Option<Cell>) -> Piece {
    let (weight, way) = blow(layout, cell, harm, attacker);
    let stain = Stain::Splash(if side == Side::Monsters { SPILT_ICHOR } else { HP });
    // No two blows of a fight fling their blood quite alike.
    let flung = Vec2::from_angle(harm as f32 + f32::from(cell.x) * 2.4).lerp(way, 0.7).normalize_or(Vec2::X);
    Piece::Decal(
        layout.feet(cell) + flung * vec2(0.45, 0.3),
        Decal { cell, stain, radius: 0.26 + 0.24 * weight, way: flung },
    )
}

/// Its weight, up to 1, and the way that it goes.
fn blow(layout: Layout, cell: Cell, harm: i32, attacker: Option<Cell>) -> (f32, Vec2) {
    let way = attacker.map_or(Vec2::ZERO, |at| layout.centre(cell) - layout.centre(at));
    ((harm as f32 / HEAVIEST).clamp(0.2, 1.0), way.normalize_or_zero())
}

impl Performer {
    pub fn say(self, text: &str, colour: Color) -> Animation {
        self.word(Word { text: text.to_owned(), colour, is_number: false })
    }

    pub fn speak(self, line: &str) -> Animation {
        let word = Word { text: format!("“{line}”"), colour: crate::ui::gfx::palette::LAMPLIGHT, is_number: false };
        Piece::Word(self.head(), word).lasting(2.8).in_background()
    }

    pub fn go(self, to: Cell, gait: Gait) -> Animation {
        let stride = if (to.x + to.y) % 2 == 0 { 1.0 } else { -1.0 };
        let (seconds, ease, midway) = match gait {
            Gait::Walk => (0.15, Ease::Linear, Pose { lift: 0.06, lean: 0.08, topple: 0.05 * stride, ..REST }),
            Gait::March => (0.1, Ease::Linear, Pose { lift: 0.05, topple: 0.04 * stride, ..REST }),
            Gait::Leap => (0.42, Ease::Linear, Pose { lift: 1.0, lean: 0.3, arm: -0.8, kneel: 0.4, jaw: 0.3, ..REST }),
            Gait::Dodge => (0.09, Ease::Linear, Pose { lift: 0.1, lean: 0.4, fade: 0.4, ..REST }),
            Gait::Dash => (0.07, Ease::Linear, Pose { lean: 0.5, arm: -0.6, ..REST }),
            Gait::Teleport => return self.teleport(to),
            // The two pass one above the other.
            Gait::Swapped => {
                (0.55, Ease::Out, Pose { lift: if to > self.cell { 0.7 } else { 0.1 }, fade: 0.45, ..REST })
            }
            Gait::Pushed => (0.1, Ease::Linear, Pose { lean: -0.4, head: -0.3, arm: -0.5, ..REST }),
            Gait::Pulled => (0.25, Ease::In, Pose { lean: -0.4, head: -0.3, arm: -0.5, ..REST }),
            Gait::Dragged => (0.15, Ease::Linear, Pose { lean: -0.3, kneel: 0.4, ..REST }),
        };
        let slide = Slide { from: self.layout.centre(self.cell), to: self.layout.centre(to), ease };
        let mut step = Piece::Slide(self.unit, slide)
            .lasting(seconds)
            .with(self.tween(REST, midway, seconds, Ease::ThereAndBack))
            .with(Piece::Focus(to).lasting(seconds));
        if !matches!(gait, Gait::Pushed | Gait::Pulled) {
            step = step.with(self.face(to));
        }
        if gait == Gait::Dash {
            let streak = Trace::Beam { from: self.layout.chest(self.cell), to: self.layout.chest(to), colour: MUTED };
            step = step.with(Piece::Trace(streak).lasting(0.35).in_background()).with(self.dust(4));
        }
        if gait == Gait::Swapped {
            let link = Trace::Beam { from: self.layout.feet(self.cell), to: self.layout.feet(to), colour: SANITY };
            step = step.with(Piece::Trace(link).lasting(0.7).with(self.sigil(SANITY)).in_background());
        }
        if gait == Gait::Leap {
            let landing = self.tween(Pose { kneel: 0.7, lean: 0.2, ..REST }, REST, 0.25, Ease::Out);
            step = step.then(landing.with(Self { cell: to, ..self }.dust(6)).in_background());
        }
        step
    }

    /// It thins to nothing where it stands, and is never seen in between.
    fn teleport(self, to: Cell) -> Animation {
        let (gone, there) = (Pose { fade: 1.0, swell: vec2(-0.7, 0.4), ..REST }, Self { cell: to, ..self });
        let here = self.layout.centre(self.cell);
        let stay = Piece::Slide(self.unit, Slide { from: here, to: here, ease: Ease::Linear }).lasting(0.3);
        let vanish = stay.with(self.tween(REST, gone, 0.3, Ease::In)).with(self.sigil(SANITY));
        let arrive = self.tween(gone, REST, 0.3, Ease::Out).with(there.sigil(SANITY));
        vanish.then(arrive.with(there.burst(Matter::Mote, SANITY, 10, Vec2::ZERO))).with(Piece::Focus(to).lasting(0.6))
    }

    /// Lights each cell of an area in turn, outwards from where it stands.
    pub fn sweep(self, cells: &[Cell], colour: Color) -> Animation {
        let mut all = Animation::default();
        for &cell in cells {
            let delay = 0.04 * self.layout.centre(cell).distance(self.layout.centre(self.cell));
            let flare = Piece::Trace(Trace::Flare { cell, colour }).lasting(0.8);
            let motes =
                Self { cell, ..self }.burst(Matter::Mote, colour, if cells.len() < 30 { 3 } else { 0 }, Vec2::ZERO);
            all = all.with(Animation::pause(delay).then(flare.with(motes)));
        }
        all.in_background().then(Animation::pause(0.25))
    }

    pub fn beam(self, to: Cell, colour: Color) -> Animation {
        let (from, to) = (self.layout.chest(self.cell), self.layout.chest(to));
        Piece::Trace(Trace::Beam { from, to, colour }).lasting(0.5).in_background()
    }

    /// A delayed attack comes down on this cell, and the marks round it stay lit until it does.
    pub fn land(self, name: &str, cells: &[Cell]) -> Animation {
        let ground = self.layout.feet(self.cell);
        let fall =
            Piece::Trace(Trace::Beam { from: ground + vec2(1.2, -6.0), to: ground, colour: MARKED }).lasting(0.6);
        let warning = self.say(name, MARKED).with(self.sweep(cells, MARKED)).with(Piece::Focus(self.cell).lasting(0.4));
        let blast = self.sweep(cells, FIRE).with(flash(ground, MARKED, 2.5)).with(shake(6.0));
        warning.then(fall.in_background()).then(Animation::pause(0.2)).then(blast)
    }

    /// Rings close on its head, in the colour of the side that it goes over to.
    pub fn change_sides(self, words: &str, colour: Color) -> Animation {
        let mut all = self.say(words, colour).with(self.spotlight(colour, 1.0));
        for delay in [0.0, 0.15, 0.3, 0.45] {
            let ripple = Piece::Trace(Trace::Ripple { at: self.head(), colour }).lasting(0.45);
            all = all.with(Animation::pause(delay).then(ripple));
        }
        all.with(self.tween(REST, Pose { head: -0.5, lean: -0.15, lift: 0.1, ..REST }, 0.9, Ease::ThereAndBack))
    }

    pub fn count(self, text: String, colour: Color) -> Animation {
        self.word(Word { text, colour, is_number: true }).then(Animation::pause(0.22))
    }

    fn sigil(self, colour: Color) -> Animation {
        Piece::Trace(Trace::Sigil { at: self.layout.feet(self.cell), colour }).lasting(0.8).in_background()
    }

    /// Ends as the blow lands. The follow-through plays on behind whatever the blow does.
    pub fn strike(self, target: Cell, style: Style) -> Animation {
        let (from, to, ground) = (self.layout.chest(self.cell), self.layout.chest(target), self.layout.feet(target));
        let way = (to - from).normalize_or_zero();
        let ring = |at, radius: f32, colour| Piece::Trace(Trace::Ring { at, radius, colour }).lasting(0.45);
        let strike = match style {
            Style::Lunge => {
                let back = Pose { shift: way * -0.14, lean: -0.24, arm: -1.0, head: -0.15, jaw: 0.45, ..REST };
                let blow = Pose {
                    shift: (to - from).clamp_length_max(1.4) * 0.42,
                    lean: 0.34,
                    arm: 0.55,
                    head: 0.12,
                    jaw: -0.15,
                    ..REST
                };
                self.swing(back, blow).then(Piece::Trace(Trace::Slash { at: to, way }).lasting(0.22).in_background())
            }
            Style::Shot => self.shoot(from + way * 0.4 - Vec2::Y * 0.1, to),
            Style::Chain => self.throw(way).then(Piece::Trace(Trace::Chain { from, to }).lasting(0.25)),
            Style::Bolt { radius, colour, scorches } => {
                let reach = radius.map_or(0.6, |radius| radius as f32 + 0.5);
                let mut burst = ring(ground, reach, colour).with(flash(ground, colour, reach * 1.4));
                if scorches {
                    let scorch = Decal { cell: target, stain: Stain::Scorch, radius: 0.7, way: Vec2::X };
                    let embers = Self { cell: target, ..self }.burst(Matter::Mote, FIRE, 14, Vec2::ZERO);
                    burst = burst.with(Piece::Decal(ground, scorch).lasting(0.2)).with(embers).with(shake(5.0));
                }
                let bolt = Piece::Trace(Trace::Bolt { from, to, colour }).lasting(0.3);
                self.throw(way).then(bolt).then(burst.in_background())
            }
            Style::Summon => {
                let sigil = Piece::Trace(Trace::Sigil { at: ground, colour: ICHOR }).lasting(1.0);
                let motes = Self { cell: target, ..self }.burst(Matter::Mote, ICHOR, 12, Vec2::ZERO);
                self.hold(REARED, 0.7).with(sigil.with(motes).in_background())
            }
            Style::Aura { radius, colour } => {
                let wave = |delay| Animation::pause(delay).then(ring(ground, radius as f32 + 0.5, colour));
                let pose = if radius > 0 { REARED } else { REARED * 0.4 };
                self.hold(pose, 0.48).with(wave(0.12).with(wave(0.24)).in_background())
            }
            Style::Crouch => self.hold(Pose { shift: way * -0.12, kneel: 0.45, lean: 0.25, head: 0.3, ..REST }, 0.35),
            Style::Throw => self.throw(way),
            Style::Reach => self.hold(Pose { shift: way * 0.2, lean: 0.15, ..REST }, 0.3),
        };
        self.face(target).with(Piece::Focus(target).lasting(strike.seconds())).with(strike)
    }

    /// The heavier the blow, the farther it reels, the more it bleeds and the longer all else waits.
    pub fn flinch(self, harm: i32, attacker: Option<Cell>) -> Animation {
        let (weight, way) = blow(self.layout, self.cell, harm, attacker);
        let reeling = Pose { shift: way * 0.22, lean: -0.42, head: -0.4, arm: -0.45, jaw: 0.4, kneel: 0.2, ..REST };
        let reeling = reeling * (0.45 + 0.55 * weight);
        let struck = Pose { flash: 0.6, ..reeling };
        let reel =
            self.tween(struck, reeling, 0.05 + 0.08 * weight, Ease::In).then(self.tween(reeling, REST, 0.3, Ease::Out));
        let splash = splash(self.layout, self.side, self.cell, harm, attacker).lasting(0.2);
        let all = reel
            .with(self.face(attacker.unwrap_or(self.cell)))
            .with(self.word(Word { text: format!("−{harm}"), colour: HURT, is_number: true }))
            .with(self.burst(Matter::Drop, self.blood(), 5 + (12.0 * weight) as usize, way * (0.6 + weight)))
            .with(Animation::pause(0.15).then(splash))
            .with(shake(1.5 + 5.5 * weight));
        all.in_background().then(Animation::pause(0.18 + 0.16 * weight))
    }

    pub fn duck(self) -> Animation {
        self.tween(REST, Pose { kneel: 0.45, lean: 0.2, head: 0.25, ..REST }, 0.3, Ease::ThereAndBack).in_background()
    }

    pub fn shudder(self, lost: i32) -> Animation {
        let ripple = || Piece::Trace(Trace::Ripple { at: self.head(), colour: SANITY }).lasting(0.45);
        let cringe = Pose { kneel: 0.2, head: 0.35, arm: -0.5, lean: 0.1, ..REST };
        let all = self
            .word(Word { text: format!("−{lost} sanity"), colour: SANITY, is_number: true })
            .with(self.tween(REST, cringe, 0.45, Ease::ThereAndBack))
            .with(ripple())
            .with(Animation::pause(0.14).then(ripple()));
        all.in_background().then(Animation::pause(0.22))
    }

    pub fn mend(self, text: String) -> Animation {
        let number = self.word(Word { text, colour: GOOD, is_number: true });
        number.with(self.burst(Matter::Mote, GOOD, 10, Vec2::ZERO)).then(Animation::pause(0.22))
    }

    /// The figure's stance is down from the first instant, so this undoes that and then gives way to it.
    pub fn go_down(self, words: String) -> Animation {
        let upright = Pose::DOWN * -1.0;
        let sink = self.tween(upright, upright, 0.3, Ease::Linear).then(self.tween(upright, REST, 0.4, Ease::In));
        sink.then(self.dust(6).with(shake(4.0))).with(self.spotlight(HP, 1.4)).with(Piece::Caption(words).lasting(1.4))
    }

    pub fn get_up(self) -> Animation {
        self.tween(Pose::DOWN, REST, 0.4, Ease::Out)
    }

    pub fn break_down(self, words: String) -> Animation {
        let howl = Pose { lean: -0.3, head: -0.55, arm: -1.1, kneel: 0.45, ..REST };
        let mut fit = self.tween(REST, howl, 0.2, Ease::Out);
        for way in [1.0, -1.0, 1.0, -1.0, 1.0] {
            let thrash = Pose { head: howl.head + 0.3 * way, lean: howl.lean + 0.1 * way, ..howl };
            let ripple = Piece::Trace(Trace::Ripple { at: self.head(), colour: SANITY }).lasting(0.45);
            fit = fit.then(self.tween(howl, thrash, 0.16, Ease::ThereAndBack).with(ripple.in_background()));
        }
        fit.then(self.tween(howl, REST, 0.3, Ease::Out))
            .with(self.spotlight(SANITY, 1.4))
            .with(Piece::Caption(words).lasting(1.4))
    }

    /// What a death that takes `seconds` leaves behind.
    pub fn spill(self, seconds: f32) -> Animation {
        let mess = self.burst(Matter::Drop, self.blood(), 14, Vec2::ZERO).with(self.dust(5));
        Animation::pause(seconds * 0.4)
            .then(mess.with(remains(self.layout, self.cell).lasting(seconds * 0.5)))
            .in_background()
    }

    pub fn appear(self) -> Animation {
        let rise = self.tween(Pose { fade: 1.0, swell: vec2(0.0, -0.4), ..REST }, REST, 0.3, Ease::Out);
        rise.in_background().then(Animation::pause(0.12))
    }

    /// It rises out of the dark, and roars under its name.
    pub fn make_entrance(self, name: String) -> Animation {
        let (hidden, at) =
            (Pose { fade: 1.0, grey: 1.0, swell: vec2(-0.15, -0.6), ..REST }, self.layout.feet(self.cell));
        let wave = |delay| {
            Animation::pause(delay).then(Piece::Trace(Trace::Ring { at, radius: 3.0, colour: MONSTER }).lasting(0.7))
        };
        let roar = self.hold(REARED * 1.5, 1.0).with(wave(0.1)).with(wave(0.3)).with(Piece::Shake(7.0).lasting(0.9));
        let rise = self.tween(hidden, REST, 0.9, Ease::Out).with(self.dust(10));
        rise.then(roar)
            .with(self.spotlight(MONSTER, 2.3))
            .with(Animation::pause(0.5).then(Piece::Caption(name).lasting(1.8)))
    }

    pub fn spotlight(self, colour: Color, seconds: f32) -> Animation {
        let spotlight = Piece::Spotlight(Spotlight { unit: self.unit, colour });
        spotlight.lasting(seconds).with(Piece::Focus(self.cell).lasting(seconds))
    }

    fn tween(self, from: Pose, to: Pose, seconds: f32, ease: Ease) -> Animation {
        Piece::Gesture(self.unit, Gesture { from, to, ease }).lasting(seconds)
    }

    /// Takes up a pose and keeps it, and after `seconds` lets it go.
    fn hold(self, pose: Pose, seconds: f32) -> Animation {
        self.tween(REST, pose, seconds * 0.4, Ease::Out)
            .then(self.tween(pose, pose, seconds * 0.6, Ease::Linear))
            .then(self.tween(pose, REST, 0.2, Ease::Out).in_background())
    }

    /// Winds up slowly and strikes fast. It sticks for an instant as it lands, which gives the blow its weight.
    fn swing(self, back: Pose, blow: Pose) -> Animation {
        let recover = self.tween(blow, blow, 0.09, Ease::Linear).then(self.tween(blow, REST, 0.22, Ease::Out));
        self.tween(REST, back, 0.22, Ease::Out)
            .then(self.tween(back, blow, 0.07, Ease::In))
            .then(recover.in_background())
    }

    fn throw(self, way: Vec2) -> Animation {
        let back = Pose { lean: -0.2, arm: -0.9, head: -0.12, jaw: 0.3, ..REST };
        self.swing(back, Pose { shift: way * 0.1, lean: 0.2, arm: 0.35, jaw: 0.4, ..REST })
    }

    fn shoot(self, muzzle: Vec2, to: Vec2) -> Animation {
        let way = (to - muzzle).normalize_or_zero();
        let aim = Pose { lean: 0.08, kneel: 0.12, head: 0.08, arm: 0.45 * way.y - 0.08, ..REST };
        let kick = Pose { shift: way * -0.12, lean: -0.18, head: -0.1, arm: aim.arm - 0.4, ..REST };
        let recoil = self.tween(aim, kick, 0.05, Ease::Out).then(self.tween(kick, REST, 0.35, Ease::Out));
        let smoke = Burst { matter: Matter::Smoke, colour: MUTED, count: 4, at: muzzle, height: 0.0, push: way * 0.4 };
        let bang = recoil
            .with(Piece::Trace(Trace::Shot { from: muzzle, to }).lasting(0.2))
            .with(flash(muzzle, LAMPLIGHT, 1.7))
            .with(Piece::Burst(smoke).lasting(0.7));
        self.tween(REST, aim, 0.18, Ease::Out).then(bang.in_background()).then(Animation::pause(0.12))
    }

    fn face(self, towards: Cell) -> Animation {
        Piece::Turn(self.unit, self.layout.centre(towards) - self.layout.centre(self.cell)).lasting(0.0)
    }

    fn word(self, word: Word) -> Animation {
        Piece::Word(self.head(), word).lasting(1.2).in_background()
    }

    fn burst(self, matter: Matter, colour: Color, count: usize, push: Vec2) -> Animation {
        let height = if matter == Matter::Drop { 0.45 } else { 0.0 };
        let burst = Burst { matter, colour, count, at: self.layout.feet(self.cell), height, push };
        Piece::Burst(burst).lasting(0.75).in_background()
    }

    fn dust(self, count: usize) -> Animation {
        self.burst(Matter::Smoke, MUTED, count, Vec2::ZERO)
    }

    fn head(self) -> Vec2 {
        self.layout.chest(self.cell) - Vec2::Y * 0.25
    }

    fn blood(self) -> Color {
        if self.side == Side::Monsters { ICHOR } else { HP }
    }
}

fn flash(at: Vec2, colour: Color, radius: f32) -> Animation {
    Piece::Light(at, Light { colour, radius }).lasting(0.25)
}

fn shake(strength: f32) -> Animation {
    Piece::Shake(strength).lasting(0.3).in_background()
}
