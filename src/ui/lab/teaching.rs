//! Teaching by example: the option that a unit should have taken becomes an expectation, and the lab finds the weights.

use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::designer_files::save_scene;
use super::state::LabState;
use super::{Action, LabScreen};
use crate::analysis::Move;
use crate::content::{Content, Expectation, Scene, printable, unused_id};
use crate::rules::{Target, Unit};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::inspector::Inspector;
use crate::ui::job::{Job, headline};
use crate::ui::screen::Shell;
use crate::ui::widgets::{Look, columns, cut};
use crate::workshop::{Conditions, Example, Taught, Verdict, teach};

const MOST_LINES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeachAction {
    /// With the option that is open.
    Begin,
    /// Whether it must act from that very cell.
    FixCell(bool),
    Accept,
    /// Saves the expectation, and changes no weight.
    KeepExpectation,
    Cancel,
}

pub struct Teaching {
    unit: Unit,
    option: Move,
    expectation: Expectation,
    /// The battle as it stood, with that one expectation.
    scene: Scene,
    /// How many the mod had before it.
    earlier: usize,
    job: Job<Taught>,
    pub result: Option<Result<Taught, String>>,
}

impl Teaching {
    /// Unless told, the cell is part of it only if that is all that differs from what the unit does.
    pub fn begin(state: &LabState, option: Move, fixes_cell: Option<bool>) -> anyhow::Result<Self> {
        let (Some(unit), Some(numbers)) = (state.selected(), state.numbers()) else {
            anyhow::bail!("no unit is selected")
        };
        let mut planned = state.explanation.iter().flat_map(|it| &it.decision).map(|it| Move::planned(unit.at, it));
        let fixes_cell = fixes_cell
            .unwrap_or_else(|| planned.all(|it| it.ability_use == option.ability_use && it.from != option.from));
        let expectation = expectation(state, &unit, option, fixes_cell);
        let name = format!("{} should {}", state.stepped.mission().kind(&unit).name, Verdict::words_for(&expectation));
        let scene = Scene {
            name,
            text: String::new(),
            expect: vec![expectation.clone()],
            listed: false,
            ..state.scene_as_shown()
        };

        let mut layers = state.layers.on_disk();
        layers.changes = [state.layers.changes.clone(), state.unsaved_numbers()].concat();
        layers.changes.retain(|change| !change.path.starts_with("scenes/"));
        let mut sources = layers.sources()?;
        let id = unused_id("this_lesson", |id| sources.find(&format!("scenes/{id}")).is_some());
        sources.insert(&format!("scenes/{id}.ron"), "the lesson", scene.to_ron());
        let (content, owner) = (Arc::new(Content::load(sources)?), layers.folder().map(ToOwned::to_owned));
        let mut examples = owner.as_deref().map(|owner| Example::all(&content, Some(owner))).unwrap_or_default();
        let (earlier, pupil) = (examples.len(), numbers.own_file);
        examples.push(Example { scene: id, index: 0 });
        // They are checked as `ichor test` will check them.
        let job = Job::start(move |tick| {
            teach(&content, &examples, (owner.as_deref(), Some(&pupil)), Conditions::default(), tick)
        });
        Ok(Self { unit, option, expectation, scene, earlier, job, result: None })
    }

    /// Says whether the answer has just come.
    pub fn poll(&mut self) -> bool {
        let Some(result) = self.job.finish() else { return false };
        self.result = Some(result);
        true
    }

    pub fn is_solved(&self) -> bool {
        matches!(self.result, Some(Ok(Taught::Changes(_))))
    }
}

fn expectation(state: &LabState, unit: &Unit, Move { from, ability_use }: Move, fixes_cell: bool) -> Expectation {
    let target = ability_use.map(|it| it.target);
    let label = |id| state.stepped.battle().unit(id).map(|unit| unit.identity.label.to_string());
    Expectation {
        unit: unit.identity.label.to_string(),
        ability: ability_use.map(|it| state.content().abilities.reference(it.ability)),
        target: if let Some(Target::Unit(id)) = target { label(id) } else { None },
        target_cell: if let Some(Target::Cell(cell)) = target { Some(cell) } else { None },
        from: (fixes_cell || ability_use.is_none()).then_some(from),
        acts: ability_use.is_none().then_some(false),
    }
}

impl LabScreen {
    pub(super) fn teach(&mut self, action: TeachAction, shell: &mut Shell) {
        let teaching = self.teaching.take();
        let (option, fixes_cell) = match (action, teaching) {
            (TeachAction::Begin, _) => (self.state.explanation.as_ref().and_then(|it| self.inspector.opened(it)), None),
            (TeachAction::FixCell(fixes_cell), Some(teaching)) => (Some(teaching.option), Some(fixes_cell)),
            (TeachAction::Accept | TeachAction::KeepExpectation, Some(teaching)) => {
                self.notice = self.keep(&teaching, action == TeachAction::Accept, shell).unwrap_or_else(|cause| cause);
                return;
            }
            _ => return,
        };
        match option.map(|option| Teaching::begin(&self.state, option, fixes_cell)) {
            Some(Ok(teaching)) => self.teaching = Some(teaching),
            Some(Err(error)) => self.notice = format!("It cannot be taught here: {}", headline(&error)),
            None => "Select a unit, and open the option that it should take.".clone_into(&mut self.notice),
        }
    }

    fn keep(&mut self, teaching: &Teaching, with_weights: bool, shell: &mut Shell) -> Result<String, String> {
        let id = format!("{}_lesson", self.state.content().archetypes.name(teaching.unit.identity.kind));
        let saved = self.own_folder(shell).and_then(|root| Ok(save_scene(&root, &id, 1, &teaching.scene.to_ron())?));
        let path = saved.map_err(|error| format!("The lesson cannot be saved: {error}"))?;
        if let Some(Ok(Taught::Changes(changes))) = teaching.result.as_ref().filter(|_| with_weights)
            && (!changes.is_empty() || !self.state.unsaved_numbers().is_empty())
        {
            let numbers: Vec<_> = changes.iter().map(|(weight, value)| (weight.path.clone(), *value)).collect();
            self.state.set_numbers(&numbers, false)?;
            self.inspector = Inspector::default();
            return Ok(format!("The lesson is {}. {}", path.display(), self.save_numbers(shell)?));
        }
        Ok(format!("The lesson is {}.", path.display()))
    }

    pub(super) fn draw_teaching(&mut self, canvas: &mut Canvas) {
        let Some(teaching) = self.teaching.take() else { return };
        let mut room = self.hotspots.dialog(canvas, "Teach by example", TEXT, vec2(760.0, 440.0));
        let buttons = Rect { y: room.bottom() - 46.0, h: 46.0, ..room };
        let head = cut(&mut room, 30.0, 8.0);
        let name = printable(&teaching.scene.name);
        canvas.text_within(&name, head.center(), Anchor::Centre, Face::Serif.at(24.0, GOLD), head.w);
        if teaching.option.ability_use.is_some() {
            let (is_fixed, here) = (teaching.expectation.from.is_some(), format!("Only from {}", teaching.option.from));
            for (rect, (label, fixes)) in
                columns(cut(&mut room, 32.0, 12.0), 2).zip([("From any cell", false), (&here, true)])
            {
                self.button(
                    canvas,
                    rect,
                    label,
                    TeachAction::FixCell(fixes).into(),
                    Look::of(is_fixed == fixes, false),
                );
            }
        }
        room.h -= 54.0;
        for (text, colour) in self.teaching_lines(&teaching) {
            let used = canvas.paragraph(&text, Rect { h: room.h.min(60.0), ..room }, Face::Sans.at(15.0, colour), 20.0);
            cut(&mut room, used, 5.0);
            if room.h < 20.0 {
                break;
            }
        }
        let answers = [
            ("Cancel", TeachAction::Cancel),
            ("Keep only the lesson", TeachAction::KeepExpectation),
            ("Accept", TeachAction::Accept),
        ];
        for (rect, (label, action)) in columns(buttons, answers.len()).zip(answers) {
            match action {
                TeachAction::Accept if teaching.is_solved() => {
                    canvas.main_button(rect, label, "Enter", self.hotspots.add(rect, Action::Teach(action)));
                }
                TeachAction::Accept => canvas.button(rect, label, Look::Disabled),
                _ => _ = self.hotspots.button(canvas, rect, label, Action::Teach(action)),
            }
        }
        self.teaching = Some(teaching);
    }

    fn teaching_lines(&self, teaching: &Teaching) -> Vec<(String, Color)> {
        let all = match teaching.earlier {
            0 => "this".to_owned(),
            1 => "this and the mod's earlier expectation".to_owned(),
            count => format!("this and the mod's {count} earlier expectations"),
        };
        let mut lines = match &teaching.result {
            None => vec![(
                format!("Looking for the smallest change: {} sets of weights tried…", teaching.job.ticks()),
                MUTED,
            )],
            Some(Err(cause)) => vec![(format!("It cannot be taught: {cause}"), HURT)],
            Some(Ok(Taught::Changes(changes))) if changes.is_empty() => {
                vec![(format!("The weights already meet {all}."), GOOD)]
            }
            Some(Ok(Taught::Changes(changes))) => {
                let each = changes
                    .iter()
                    .map(|(it, value)| (printable(&format!("{}, from {} to {value}", it.label, it.value)), GOOD));
                [(format!("The smallest change that meets {all}:"), TEXT)].into_iter().chain(each).collect()
            }
            Some(Ok(Taught::Stuck(stuck))) => {
                let each = stuck.examples.iter().take(MOST_LINES).map(|example| (example.to_string(), HURT));
                [(stuck.heading.to_owned(), TEXT)].into_iter().chain(each).chain([(stuck.advice(), TEXT)]).collect()
            }
        };
        if teaching.is_solved() {
            let also = if self.state.unsaved_numbers().is_empty() { "" } else { ", with your other unsaved numbers" };
            lines.push((format!("Accepting saves the weights and the lesson to {}{also}.", self.folder_name()), MUTED));
        }
        if self.state.is_midway() {
            let remark = "A lesson is a scene, so it starts a fresh turn, with no hazards, holds or cooldowns.";
            lines.push((remark.to_owned(), MUTED));
        }
        lines
    }
}
