//! Draws the labels where the placer has put them.

use macroquad::math::{Rect, Vec2};

use super::{Label, LabelInputs, LabelKind, pip_height};

use crate::ui::battle::board::Painter;
use crate::ui::battle::board::figures::PlacedFigure;
use crate::ui::battle::stage::Stance;
use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::{INK, MUTED};
use crate::ui::widgets::{Tag, inset};

impl Painter<'_> {
    pub(in crate::ui::battle::board) fn draw_labels(&self, canvas: &mut Canvas, figures: &[PlacedFigure], clear: Rect) {
        let (size, shown) = (self.layout.size, inset(canvas.bounds(), -2.0 * self.layout.size));
        let figures: Vec<_> =
            figures.iter().copied().filter(|it| it.actor.leaving.is_none() && shown.contains(it.feet)).collect();
        for figure in figures.iter().filter(|it| it.actor.figure.stance == Stance::Remembered) {
            canvas.icon("unknown", figure.feet - Vec2::Y * size * 0.4, size * 0.36, MUTED);
        }

        let inputs =
            LabelInputs { view: self.view, preview: self.preview, layout: self.layout, figures: &figures, clear };
        let labels = inputs.labels(canvas.glyphs());
        draw_ties(canvas, &labels);
        for Label { rect, kind, owner } in labels {
            let figure = figures.iter().find(|it| !it.is_ghost && Some(it.actor.figure.unit) == owner);
            let rect = rect.offset(figure.map_or(Vec2::ZERO, |it| it.feet - it.home_feet(&self.layout)));
            // Whoever is out of the spotlight, or has yet to appear, keeps quiet.
            let alpha = figure.map_or(1.0, |it| 1.0 - it.actor.pose.fade.clamp(0.0, 1.0)) * self.outside_spotlight();
            match kind {
                LabelKind::Tag(tag) => tag.draw(canvas, rect, alpha),
                LabelKind::Gauges(_) if alpha < 0.3 => {}
                LabelKind::Gauges(gauges) => {
                    canvas.rect(rect, INK);
                    let first = Rect { h: pip_height(size), ..inset(rect, 1.0) };
                    for (row, gauge) in gauges.into_iter().enumerate() {
                        canvas.gauge(first.offset(Vec2::Y * row as f32 * (first.h + 1.0)), gauge);
                    }
                }
            }
        }
    }
}

/// A plate that had to go apart from its unit's other labels is tied to that unit's pips.
fn draw_ties(canvas: &mut Canvas, labels: &[Label]) {
    for (index, label) in
        labels.iter().enumerate().filter(|(_, it)| it.owner.is_some() && it.rect.w > 1.5 * Tag::HEIGHT)
    {
        let earlier = || labels[..index].iter().filter(|other| other.owner == label.owner);
        if let Some(pips) = earlier().next()
            && label.rect.y > pips.rect.y
            && !earlier().any(|other| inset(other.rect, -4.0).overlaps(&label.rect))
        {
            let ends = [pips.rect.center(), label.rect.center()];
            canvas.line(&ends, 4.0, INK);
            canvas.line(&ends, 1.5, MUTED);
        }
    }
}
