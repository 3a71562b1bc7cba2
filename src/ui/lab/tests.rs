use std::fs;
use std::sync::Arc;

use macroquad::input::KeyCode;
use tempfile::TempDir;

use super::*;
use crate::analysis::{Phrases, heat};
use crate::content::{Content, Sources};
use crate::rules::UnitId;
use crate::testing::{on_both, sketch};

const BRAIN: &str = r#"(name: "Subject", hp: 9, ap: 4, abilities: ["knife"], door_routine: "gate", brain: [(
    name: "keen",
    actions: [(ability: "knife", score: [Curve(TargetHp, [(0, WEIGHT), (20, 0)])], veto: [Above(TargetHp, 8)])],
    stand: [Per(MoveAp, -1)],
    approach: Nearest,
)])"#;

struct Desk {
    folder: TempDir,
    state: LabState,
}

/// The subject is in a mod on disk. `D` has 4 HP, and `V` is unhurt.
fn desk(grid: Grid, rows: &[&str]) -> Desk {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("monsters")).unwrap();
    fs::write(folder.path().join("monsters/subject.ron"), BRAIN.replace("WEIGHT", "100")).unwrap();
    let gate = "(tree: Sequence([Selector([IsOpen, Open]), GoThrough]))";
    let (base, root) =
        (sketch(grid, rows).with("D", "hp: 4").file("routines/gate.ron", gate).all_sources(), folder.path().to_owned());
    let layers = DataLayers { base: Some(Arc::new(base)), mods: vec![root], ..DataLayers::default() };
    let mut state = LabState::open(layers, Path::new("sketch"), Seed(0), Difficulty::Normal).unwrap();
    let subject = state.stepped.battle().units.iter().find(|unit| &*unit.identity.label == "s").unwrap();
    state.select(Some(subject.id));
    Desk { folder, state }
}

impl Desk {
    fn best(&self) -> Option<i64> {
        self.state.explanation.as_ref()?.candidates.first().map(|best| best.score)
    }

    /// As many editors do: to another name first.
    fn save_by_renaming(&mut self, text: &str) {
        let (draft, file) =
            (self.folder.path().join("monsters/.subject.tmp"), self.folder.path().join("monsters/subject.ron"));
        fs::write(&draft, text).unwrap();
        fs::rename(draft, file).unwrap();
        assert!(self.state.reload());
    }

    fn hp(&self, unit: u32) -> i32 {
        self.state.stepped.battle().unit(UnitId(unit)).unwrap().body.hp.0
    }
}

#[test]
fn a_selected_monster_shows_its_mode_scores_curve_and_vetoes() {
    on_both(|grid| {
        let desk = desk(grid, &["D.s.V"]);
        let explanation = desk.state.explanation.as_ref().unwrap();
        let (knife, term) = (explanation.abilities[0].0, &explanation.candidates[0].terms[0]);
        assert_eq!(
            (explanation.mode.as_str(), term.value, term.points, &term.curve[..]),
            ("keen", 4, 80, &[(0, 100), (20, 0)][..])
        );
        assert_eq!(heat(explanation, Some(knife)), [(Cell::new(1, 0), 80)]);
        assert_eq!(heat(explanation, None), [(Cell::new(3, 0), 9), (Cell::new(1, 0), 9), (Cell::new(2, 0), 0)]);
        let phrases =
            Phrases { content: &desk.state.stepped.mission().content, units: &desk.state.stepped.battle().units };
        assert_eq!(
            phrases.vetoes(explanation, None),
            [("knife on V from (3, 0)".to_owned(), "Above(TargetHp, 8)".to_owned())]
        );
        assert_eq!(phrases.decision(Cell::new(2, 0), explanation), "It will use knife on D from (1, 0).");
    });
}

#[test]
fn the_path_through_a_routine_is_shown() {
    on_both(|grid| {
        let desk = desk(grid, &["s+......D"]);
        let visits = desk
            .state
            .explanation
            .as_ref()
            .unwrap()
            .routine
            .iter()
            .map(|it| (it.depth, it.node.as_str(), it.succeeded));
        let expected = [
            (0, "Sequence", true),
            (1, "Selector", true),
            (2, "IsOpen", false),
            (2, "Open", true),
            (1, "GoThrough", true),
        ];
        assert_eq!(visits.collect::<Vec<_>>(), expected);
    });
}

#[test]
fn the_selected_monster_steps_first_and_going_back_restores_everything() {
    on_both(|grid| {
        let mut desk = desk(grid, &["D.s.V"]);
        let start = desk.state.stepped.battle().clone();
        desk.state.advance(StepSize::Decision);
        assert!(desk.hp(0) < 4 && desk.state.stepped.battle().turn.round.0 == 1);
        desk.state.advance(StepSize::Turn);
        assert_eq!(desk.state.stepped.battle().turn.round.0, 2);
        desk.state.back();
        desk.state.back();
        assert_eq!((desk.state.stepped.battle().clone(), desk.state.stepped.log().len()), (start, 0));
    });
}

#[test]
fn a_saved_file_is_taken_in_and_a_broken_one_leaves_the_last_good_data_in_force() {
    let mut desk = desk(Grid::Hex, &["D.s.V"]);
    desk.state.edit(Edit::Hp(0, Hp(2))).unwrap();
    assert!(!desk.state.reload());
    desk.save_by_renaming(&BRAIN.replace("WEIGHT", "1000"));
    assert_eq!((desk.best(), desk.state.fault.as_deref()), (Some(900), None));
    desk.save_by_renaming(&BRAIN.replace("WEIGHT", "ten"));
    assert!(desk.state.fault.as_ref().unwrap().contains("subject.ron:3:"));
    desk.state.edit(Edit::Hp(0, Hp(4))).unwrap();
    assert_eq!(desk.best(), Some(800));
    desk.save_by_renaming(&BRAIN.replace("WEIGHT", "10"));
    assert_eq!((desk.best(), desk.state.fault.as_deref()), (Some(8), None));
}

#[test]
fn a_scene_read_as_the_other_grid_still_follows_its_file() {
    let mut desk = desk(Grid::Hex, &["D.s.V"]);
    desk.state.play_on(Grid::Square).unwrap();
    desk.save_by_renaming(&BRAIN.replace("WEIGHT", "1000"));
    assert_eq!((desk.state.stepped.mission().grid, desk.state.is_edited()), (Grid::Square, false));
    desk.state.edit(Edit::Hp(0, Hp(2))).unwrap();
    assert_eq!(desk.state.stepped.mission().grid, Grid::Square);
    desk.state.edit(Edit::Grid(Grid::Hex)).unwrap();
    assert_eq!(desk.state.stepped.mission().grid, Grid::Hex);
}

#[test]
fn edits_change_the_scores_and_can_be_undone_and_unsound_ones_are_refused() {
    on_both(|grid| {
        let mut desk = desk(grid, &["D.s.V"]);
        assert!(desk.state.edit(Edit::Paint(Cell::new(0, 0), Terrain::Wall)).unwrap_err().contains("nobody can stand"));
        assert!(desk.state.edit(Edit::Move(0, Cell::new(2, 0))).unwrap_err().contains("already stands"));
        assert!(desk.state.edit(Edit::Paint(Cell::new(-1, 9), Terrain::Wall)).is_err() && !desk.state.is_edited());
        desk.state.edit(Edit::Paint(Cell::new(1, 0), Terrain::Pit)).unwrap();
        assert_eq!(desk.best(), None);
        desk.state.undo_edit().unwrap();
        desk.state.edit(Edit::Remove(0)).unwrap();
        assert_eq!((desk.best(), desk.state.selected().unwrap().id), (None, UnitId(0)));
        desk.state.undo_edit().unwrap();
        assert_eq!(desk.best(), Some(80));
    });
}

#[test]
fn a_unit_that_the_scene_names_can_be_removed() {
    let names = r#"objective: Slay("x"), expect: [(unit: "x", acts: false), (unit: "c", target: "D")],
        lessons: [(title: "", text: "", when: [Sees("x")], until: [NextRound])]"#;
    let base = Some(Arc::new(sketch(Grid::Hex, &["xcDV"]).scene(names).all_sources()));
    let layers = DataLayers { base, ..DataLayers::default() };
    let mut state = LabState::open(layers, Path::new("sketch"), Seed(0), Difficulty::Normal).unwrap();
    for (id, expectations) in [("x", 1), ("D", 0)] {
        state.edit(Edit::Remove(state.scene().units.iter().position(|unit| unit.id == id).unwrap())).unwrap();
        assert_eq!(state.stepped.mission().scene().expect.len(), expectations);
    }
}

#[test]
fn a_saved_scene_replaces_no_file_and_does_not_disturb_the_lab() {
    let mut desk = desk(Grid::Square, &["D.s.V"]);
    let kind = desk.state.scene().units[0].kind.clone();
    desk.state.edit(Edit::Place(kind, Cell::new(3, 0))).unwrap();
    desk.state.advance(StepSize::Decision);
    let text = desk.state.scene().to_ron();
    let paths = [(); 2].map(|()| designer_files::save_scene(desk.folder.path(), "sketch", 2, &text).unwrap());
    assert!(
        paths[0] != paths[1] && desk.state.reload() && desk.state.fault.is_none() && desk.state.stepped.has_begun()
    );
    let saved = LabState::open(desk.state.layers.clone(), Path::new("sketch"), Seed(0), Difficulty::Normal).unwrap();
    let scenes = &saved.stepped.mission().content.scenes;
    assert_eq!(scenes[scenes.find("sketch_2").unwrap()].units[3].id, "detective");
}

#[test]
fn every_shipped_scene_is_written_out_whole() {
    let content = Content::load(Sources::built_in()).unwrap();
    let mut sources = Sources::built_in();
    for (id, scene) in content.scenes.iter() {
        sources.insert(&format!("scenes/{}.ron", content.scenes.name(id)), "written", scene.to_ron());
    }
    assert_eq!(format!("{:?}", Content::load(sources).unwrap().scenes), format!("{:?}", content.scenes));
}

#[test]
fn a_trial_is_shown_beside_the_one_from_before_the_last_edit() {
    let mut desk = desk(Grid::Hex, &["D..s"]);
    let try_out = |state: &mut LabState| {
        state.background_sim.start(state.stepped.setup());
        while !state.background_sim.poll() {
            std::thread::yield_now();
        }
        state.background_sim.latest.unwrap()
    };
    let fair = try_out(&mut desk.state);
    desk.state.edit(Edit::Hp(1, Hp(900))).unwrap();
    let hopeless = try_out(&mut desk.state);
    assert!(hopeless.wins < fair.wins && desk.state.background_sim.earlier == Some(fair));
}

#[test]
fn holding_the_key_down_saves_the_scene_once() {
    let desk = desk(Grid::Hex, &["D..s"]);
    let mut lab = LabScreen::open(desk.state.layers, Path::new("sketch"), None, Seed(0), Difficulty::Normal).unwrap();
    for repeat in [false, true, true] {
        lab.handle(&Input::Key { code: KeyCode::S, shift: false, repeat }, &mut Shell::default());
    }
    assert_eq!(fs::read_dir(desk.folder.path().join("scenes")).unwrap().count(), 1);
}

#[test]
fn closing_keeps_the_edits_or_says_why_it_cannot() {
    let desk = desk(Grid::Hex, &["D..s"]);
    let scenes = desk.folder.path().join("scenes");
    let mut lab = LabScreen::open(desk.state.layers, Path::new("sketch"), None, Seed(0), Difficulty::Normal).unwrap();
    lab.edit(Edit::Hp(1, Hp(7)));
    lab.edit(Edit::Hp(1, Hp(8)));
    fs::write(&scenes, "in the way").unwrap();
    assert!(lab.close().unwrap_err().contains("cannot be saved"));
    fs::remove_file(&scenes).unwrap();
    lab.close().unwrap();
    assert!(fs::read_to_string(scenes.join("sketch_2.ron")).unwrap().contains("hp: 8"));

    lab.act(Action::UndoEdit, &mut Shell::default());
    lab.close().unwrap();
    assert!(fs::read_to_string(scenes.join("sketch_3.ron")).unwrap().contains("hp: 7"));

    lab.edit(Edit::Hp(1, Hp(6)));
    assert!(
        lab.act(Action::Leave, &mut Shell::default()).is_none()
            && lab.act(Action::Leave, &mut Shell::default()).is_some()
    );
    lab.close().unwrap();
    assert_eq!(fs::read_dir(scenes).unwrap().count(), 2, "edits that were given up are saved");
}

fn lab(desk: &Desk) -> LabScreen {
    let mut lab =
        LabScreen::open(desk.state.layers.clone(), Path::new("sketch"), None, Seed(0), Difficulty::Normal).unwrap();
    lab.select(desk.state.selected().map(|unit| unit.id));
    lab
}

fn finish_jobs(lab: &mut LabScreen) {
    while lab.is_busy() {
        lab.poll_jobs();
        std::thread::yield_now();
    }
}

const TOP_OF_CURVE: &str = "monsters/subject.brain.0.actions.0.score.0.1.0.1";

#[test]
fn a_dragged_weight_changes_the_scores_in_place_and_is_undone_in_one_go() {
    on_both(|grid| {
        let mut desk = desk(grid, &["Ds..V"]);
        desk.state.edit(Edit::Hp(0, Hp(8))).unwrap();
        desk.state.advance(StepSize::Decision);
        let (battle, before) = (desk.state.stepped.battle().clone(), desk.best().unwrap());
        for (value, amends) in [(150, false), (200, true)] {
            desk.state.set_numbers(&[(TOP_OF_CURVE.to_owned(), value)], amends).unwrap();
        }
        assert_eq!((desk.best(), desk.state.stepped.battle()), (Some(2 * before), &battle));
        desk.state.undo_edit().unwrap();
        assert_eq!((desk.best(), desk.state.unsaved_numbers()), (Some(before), Vec::new()));
    });
}

#[test]
fn saving_edits_the_mods_own_file_and_closing_leaves_it_alone() {
    let desk = desk(Grid::Hex, &["D.s.V"]);
    let (mut lab, read) = (lab(&desk), |path| fs::read_to_string(desk.folder.path().join(path)).unwrap());
    lab.act(WeightsAction::Step(3, -1).into(), &mut Shell::default());
    lab.close().unwrap();
    assert_eq!(read("~unsaved_1.txt"), "--set monsters/subject.brain.0.stand.0.1=-2\n");
    assert_eq!(read("monsters/subject.ron"), BRAIN.replace("WEIGHT", "100"));
    lab.act(Action::Save, &mut Shell::default());
    assert_eq!(read("monsters/subject.ron"), BRAIN.replace("WEIGHT", "100").replace("MoveAp, -1", "MoveAp, -2"));
    assert!(!lab.state.can_undo() && !lab.state.reload());
}

#[test]
fn a_taught_option_becomes_a_lesson_that_the_next_must_keep() {
    on_both(|grid| {
        let mut desk = desk(grid, &["D.s.V"]);
        desk.save_by_renaming(&BRAIN.replace("WEIGHT", "100").replace("TargetHp, 8", "TargetHp, 80"));
        let (mut lab, shell) = (lab(&desk), &mut Shell::default());
        let mut teach_second_best = |lab: &mut LabScreen| {
            for action in [Choice::Row(1).into(), TeachAction::Begin.into()] {
                lab.act(action, shell);
            }
            finish_jobs(lab);
        };
        teach_second_best(&mut lab);
        lab.act(TeachAction::Accept.into(), &mut Shell::default());
        let best = lab.state.explanation.as_ref().unwrap().candidates[0].from;
        assert_eq!(best, Cell::new(3, 0), "{}", lab.notice);
        let lesson = fs::read_to_string(desk.folder.path().join("scenes/subject_lesson_1.ron")).unwrap();
        assert!(lesson.contains(r#"(unit: "s", ability: "knife", target: "V")"#), "{lesson}");

        teach_second_best(&mut lab);
        let Some(Ok(crate::workshop::Taught::Stuck(stuck))) = &lab.teaching.as_ref().unwrap().result else { panic!() };
        assert_eq!(stuck.examples.iter().map(|it| &it.scene).collect::<Vec<_>>(), ["subject_lesson_1", "this_lesson"]);
    });
}

#[test]
fn a_step_of_a_recording_opens_under_the_designers_present_mod() {
    let mut desk = desk(Grid::Hex, &["Ds..V"]);
    desk.state.edit(Edit::Hp(0, Hp(8))).unwrap();
    desk.state.advance(StepSize::Decision);
    let position = Position { setup: desk.state.stepped.setup().clone(), battle: desk.state.stepped.battle().clone() };
    let (before, hp) = (desk.best().unwrap(), desk.hp(0));
    // A new ability moves every id after it.
    fs::create_dir(desk.folder.path().join("abilities")).unwrap();
    fs::write(desk.folder.path().join("abilities/aaa.ron"), r#"(name: "", ap: 1, target: Foe, effects: [Harm(1)])"#)
        .unwrap();
    desk.save_by_renaming(&BRAIN.replace("WEIGHT", "300"));
    desk.state = LabScreen::open_at(&desk.state.layers, position, Some(UnitId(1))).unwrap().state;
    assert_eq!((desk.best(), desk.hp(0)), (Some(3 * before), hp));
    desk.state.edit(Edit::Remove(desk.state.place_of(UnitId(2)))).unwrap();
    assert_eq!((desk.state.scene().units.len(), desk.hp(0)), (2, hp));
}
