//! Lays out positions from whole games as the battle screen would, and measures them against finer pictures than the
//! placer has.

use std::collections::BTreeMap;
use std::sync::Arc;

use macroquad::math::UVec2;
use resvg::tiny_skia::Pixmap;

use super::*;
use crate::content::{Content, Side, Sources};
use crate::dice::Seed;
use crate::game::Game;
use crate::journal::Setup;
use crate::rules::{Decider, Mission};
use crate::testing::GRIDS;
use crate::ui::battle::board::figures::frame;
use crate::ui::battle::board::{Camera, EdgeMarker, Reframe};
use crate::ui::battle::play::{Action, BattleController, Focus};
use crate::ui::battle::stage::Comfort;
use crate::ui::battle::{SMALLEST_CELL, framing, hud};
use crate::ui::gfx::palette::OMEN;
use crate::ui::gfx::{Art, COMPACT, Part, Silhouette, scale_for};

const WINDOWS: [Vec2; 3] = [vec2(1280.0, 720.0), vec2(800.0, 600.0), vec2(1920.0, 1080.0)];
/// For each grid: so many of the most crowded positions, and as many of the rest.
const CROWDED: usize = 50;
const FINE: UVec2 = UVec2::new(48, 60);

struct Picture {
    silhouette: Silhouette,
    solid: Vec<bool>,
    /// In fractions of the picture.
    body: Vec<Vec2>,
    head: Vec<Vec2>,
}

impl Picture {
    fn of(art: &Art, name: &str) -> Self {
        let solid = |picture: Pixmap| picture.pixels().iter().map(|pixel| pixel.alpha() > 160).collect::<Vec<_>>();
        let points = |solid: &[bool]| {
            let indices = (0..).zip(solid).filter(|(_, is_solid)| **is_solid).map(|(index, _)| index);
            indices
                .map(|at| (UVec2::new(at % FINE.x, at / FINE.x).as_vec2() + 0.5) / FINE.as_vec2())
                .collect::<Vec<_>>()
        };
        let (whole, puppet) = (solid(art.render(name, FINE).unwrap()), art.puppet(name).unwrap());
        let heads = puppet.layers().enumerate().filter(|(_, part)| *part == Part::Head);
        let head = heads.flat_map(|(layer, _)| points(&solid(art.render_layer(name, &puppet, layer, FINE).unwrap())));
        Self { silhouette: Silhouette::of(art, name), head: head.collect(), body: points(&whole), solid: whole }
    }
}

/// A figure's picture, on the canvas.
struct Drawn<'a> {
    picture: &'a Picture,
    frame: Rect,
    faces_left: bool,
}

impl Drawn<'_> {
    fn mirrored(&self, share: Vec2) -> Vec2 {
        if self.faces_left { vec2(1.0 - share.x, share.y) } else { share }
    }

    fn covers(&self, point: Vec2) -> bool {
        let pixel = (self.mirrored((point - self.frame.point()) / self.frame.size()) * FINE.as_vec2()).as_uvec2();
        self.frame.contains(point)
            && pixel.cmplt(FINE).all()
            && self.picture.solid[(pixel.y * FINE.x + pixel.x) as usize]
    }

    fn share(&self, points: &[Vec2], is_hidden: impl Fn(Vec2) -> bool) -> f32 {
        let placed = points.iter().map(|&point| self.frame.point() + self.frame.size() * self.mirrored(point));
        placed.filter(|&point| is_hidden(point)).count() as f32 / points.len().max(1) as f32
    }
}

/// How many pairs of units in sight are side by side.
fn crowding(game: &Game) -> usize {
    let battle = game.battle();
    let seen = || battle.units.iter().filter(|unit| unit.is_seen_by(Side::Squad));
    seen().map(|unit| seen().filter(|other| battle.board.distance(unit.at, other.at) == 1).count()).sum()
}

fn positions(content: &Arc<Content>, grid: Grid) -> Vec<Game> {
    let mut all = Vec::new();
    for (scene, _) in content.scenes.iter() {
        let mut game = Game::new(Setup::new(Mission { grid, ..Mission::new(content.clone(), scene) }, Seed(1)));
        for step in 0..400 {
            let can_act = crate::ui::battle::play::idle(&game.view(Side::Squad)).next().is_some();
            if game.battle().decider() == Decider::Squad && can_act && !game.battle().is_travelling() && step % 2 == 0 {
                all.push(Game::starting_at(game.setup().clone(), game.battle().clone()));
            }
            if game.advance().is_none() {
                break;
            }
        }
    }
    all.sort_by_cached_key(|game| std::cmp::Reverse(crowding(game)));
    let rest = all.split_off(CROWDED);
    let stride = rest.len() / CROWDED;
    all.extend(rest.into_iter().step_by(stride).take(CROWDED));
    all
}

/// How many labels of one kind were wanted, and how many found a place.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    wanted: usize,
    placed: usize,
}

impl Tally {
    fn add(&mut self, is_placed: bool) {
        self.wanted += 1;
        self.placed += usize::from(is_placed);
    }
}

#[derive(Debug, Default)]
struct Tallies {
    intents: Tally,
    costs: Tally,
    footings: Tally,
}

/// Gives what is wrong with one layout, and counts its labels.
fn faults(controller: &BattleController, window: Vec2, kit: &Kit, tallies: &mut Tallies) -> Vec<String> {
    let (view, preview, size) =
        (controller.game.view(), controller.preview(), window / scale_for(window, COMPACT, 1.0));
    let clear = hud::free_area(Rect::new(0.0, 0.0, size.x, size.y), &view, true);
    let mut camera = Camera::new(&view.board, SMALLEST_CELL).close_up();
    camera.set_area(clear);
    framing::frame(&mut camera, &view, controller.controls.actor(&view).unwrap().at, Reframe::Afresh);
    let layout = camera.layout;
    let actors = controller.playback.stage().snapshot(Comfort { motion: true, flashes: true }).actors;
    let figures = PlacedFigure::of_all(&actors, &layout, |kind| kit.pictures[&kind.index()].silhouette);
    let figures = PlacedFigure::with_ghosts(figures, &layout, preview);
    let picture = |figure: &PlacedFigure| &kit.pictures[&figure.actor.figure.kind.index()];

    let labels = LabelInputs { view: &view, preview, layout, figures: &figures, clear }.labels(&kit.glyphs);

    let mut faults = Vec::new();
    for (index, label) in labels.iter().enumerate() {
        if labels[..index].iter().any(|other| other.rect.overlaps(&label.rect)) {
            faults.push(format!("a label of {:?} overlaps another", label.owner));
        }
    }
    let markers = EdgeMarker::all(&view, &layout, clear, |_| true);
    let real: Vec<_> = figures.iter().filter(|figure| !figure.is_ghost).collect();
    let drawn = real.iter().map(|&it| Drawn {
        picture: picture(it),
        frame: frame(&layout, it.feet, it.scale),
        faces_left: it.actor.faces_left,
    });
    let drawn: Vec<_> = drawn.collect();
    for (index, own) in drawn.iter().enumerate() {
        let Some(unit) = view.unit_in_sight(real[index].actor.figure.unit) else { continue };
        if markers.iter().any(|marker| marker.cell == unit.at) {
            continue;
        }
        let near: Vec<_> = labels.iter().map(|label| label.rect).filter(|rect| rect.overlaps(&own.frame)).collect();
        let in_front: Vec<_> = drawn[index + 1..].iter().filter(|other| other.frame.overlaps(&own.frame)).collect();
        let is_labelled = |point| near.iter().any(|rect| rect.contains(point));
        let is_behind = |point| in_front.iter().any(|other| other.covers(point));
        let hidden = own.share(&own.picture.body, |at| is_labelled(at) || is_behind(at) || !clear.contains(at));
        let labelled = own.share(&own.picture.head, is_labelled);
        let head_hidden = own.share(&own.picture.head, |at| is_behind(at) || !clear.contains(at));
        if hidden > 0.2 || labelled > 0.0 || head_hidden > 0.0 {
            let name = &view.kind(unit).name;
            faults.push(format!("{name}: {hidden} hidden, of its head {head_hidden}, and {labelled} under a label"));
        }
        let has_chip =
            preview.on_board().omens.iter().any(|omen| omen.unit == unit.id && !chips(&view, omen).is_empty());
        let has_tag = |border| {
            let mut own = labels.iter().filter(|label| label.owner == Some(unit.id));
            own.any(|label| matches!(&label.kind, LabelKind::Tag(tag) if tag.border == border))
        };
        if has_chip {
            tallies.intents.add(has_tag(OMEN));
        }
        let is_hurt = preview.now.cost.of(unit.id).is_some_and(|loss| !loss.hurt.is_nothing());
        if is_hurt && preview.order().is_none() && preview.footings.is_empty() && layout.size >= NARROWEST_FOR_NUMBERS {
            tallies.costs.add(has_tag(FRAME));
        }
    }
    for &cell in preview.footings.keys().filter(|&&cell| view.unit_at(cell).is_none()) {
        let is_on_it = |label: &Label| label.owner.is_none() && layout.cell_at(label.rect.center()) == cell;
        if layout.size >= NARROWEST_FOR_NUMBERS {
            tallies.footings.add(labels.iter().any(is_on_it));
        }
    }
    let place = format!("{} on {:?}, {window}, cells of {}", view.mission.scene().name, layout.grid, layout.size);
    faults.into_iter().map(|fault| format!("{place}: {fault}")).collect()
}

struct Kit {
    glyphs: Glyphs,
    /// By archetype.
    pictures: BTreeMap<usize, Picture>,
}

#[test]
fn in_200_positions_nothing_hides_a_head_a_label_or_a_fifth_of_a_figure_and_nobody_is_lost_under_a_panel() {
    let mut sources = Sources::built_in();
    sources.insert("scenes/crowd.ron", "the test", include_str!("../../../../../assets/screens/crowd.ron").to_owned());
    let (art, content) = (Art::load(&[]).unwrap(), Arc::new(Content::load(sources).unwrap()));
    let pictures = content.archetypes.iter().map(|(id, kind)| {
        let name = kind.figure.as_deref().unwrap_or(content.archetypes.name(id));
        (id.index(), Picture::of(&art, &format!("figures/{name}")))
    });
    let kit = Kit { glyphs: Glyphs::new().unwrap(), pictures: pictures.collect() };
    let games: Vec<_> = GRIDS.into_iter().flat_map(|grid| positions(&content, grid)).collect();
    assert!(games.len() >= 200 && crowding(&games[0]) >= 24);
    let (mut all, mut tallies) = (Vec::new(), Tallies::default());
    for (index, game) in games.into_iter().enumerate() {
        let mut controller = BattleController::new(game.into(), None);
        controller.playback.skip();
        controller.look(Focus::Nothing);
        let step =
            controller.preview().reach.iter().find(|&&cell| controller.game.view().unit_at(cell).is_none()).copied();
        // Each position is seen at rest, and in turn with an attack in hand, a move pointed at, or each cell's cost.
        for is_at_rest in [true, false] {
            match index % 3 {
                _ if is_at_rest => {}
                0 => controller.look(Focus::Slot(0)),
                1 => controller.look(step.map_or(Focus::Nothing, Focus::Cell)),
                _ => {
                    controller.act(Action::ToggleFooting);
                    controller.look(Focus::Nothing);
                }
            }
            for window in WINDOWS {
                all.extend(faults(&controller, window, &kit, &mut tallies));
            }
        }
    }
    all.dedup();
    assert!(all.is_empty(), "{} faults: {:#?}", all.len(), &all[..all.len().min(40)]);
    for Tally { wanted, placed } in [tallies.intents, tallies.costs, tallies.footings] {
        assert!(wanted > 500 && 10 * placed > 9 * wanted, "{tallies:?}");
    }
}
