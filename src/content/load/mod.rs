//! From files to checked [`Content`].

mod figures;
mod inheritance;
mod mods;
mod package;
mod parsed_files;
mod sources;
mod strays;
mod zip;

pub(super) use inheritance::Draft;

pub use mods::{About, PendingMap};
pub use package::{ModFile, Package};
use parsed_files::ParsedFiles;
pub use sources::Sources;

use super::check::{Finding, Key, Known, Strictness, wasted_ap};
use super::source::layout::Folder;
use super::{
    Ability, Content, Dilemma, ExpertRules, Id, LevelRules, Occasion, Problems, Routine, Scene, SetPiece, Severity,
    Status, TermList, Tuning,
};

#[expect(clippy::redundant_closure_for_method_calls, reason = "a method's path would fix the checker's lifetime")]
impl Content {
    /// A designer's files get every check; those from [`Sources::of_save`] get only the hard ones.
    #[expect(clippy::too_many_lines, reason = "each folder takes a line in each of three lists")]
    pub fn load(sources: Sources) -> Result<Self, Problems> {
        let mut found = Problems::default();
        let problems = &mut found;
        let mut tuning: ParsedFiles<Tuning> = ParsedFiles::read(&sources, &[Folder::Rules], problems);
        let mut abilities: ParsedFiles<Ability> = ParsedFiles::read(&sources, &[Folder::Abilities], problems);
        let drafts: ParsedFiles<Draft> =
            ParsedFiles::read(&sources, &[Folder::Investigators, Folder::Monsters], problems);
        let mut archetypes = drafts.resolve(problems);
        let mut statuses = ParsedFiles::statuses(&sources, problems);
        let mut hazards = ParsedFiles::read(&sources, &[Folder::Hazards], problems);
        let mut afflictions = ParsedFiles::read(&sources, &[Folder::Afflictions], problems);
        let mut scenes = ParsedFiles::read(&sources, &[Folder::Scenes], problems);
        let mut generators = ParsedFiles::read(&sources, &[Folder::Generators], problems);
        let mut set_pieces: ParsedFiles<SetPiece> = ParsedFiles::read(&sources, &[Folder::SetPieces], problems);
        let mut routines: ParsedFiles<Routine> = ParsedFiles::read(&sources, &[Folder::Routines], problems);
        let mut terms: ParsedFiles<TermList> = ParsedFiles::read(&sources, &[Folder::Terms], problems);
        let mut sites = ParsedFiles::read(&sources, &[Folder::Sites], problems);
        let mut hunt_rules = ParsedFiles::read(&sources, &[Folder::Hunt], problems);
        let mut trails = ParsedFiles::read(&sources, &[Folder::Trails], problems);
        let mut level_rules: ParsedFiles<LevelRules> = ParsedFiles::read(&sources, &[Folder::Levels], problems);
        let mut chronicle_rules = ParsedFiles::read(&sources, &[Folder::Chronicle], problems);
        let mut cases = ParsedFiles::read(&sources, &[Folder::Cases], problems);
        let mut musters = ParsedFiles::read(&sources, &[Folder::Musters], problems);
        let mut portents = ParsedFiles::read(&sources, &[Folder::Portents], problems);
        let mut recruits = ParsedFiles::read(&sources, &[Folder::Recruits], problems);
        let mut sleepers = ParsedFiles::read(&sources, &[Folder::Sleepers], problems);
        let mut dilemmas: ParsedFiles<Dilemma> = ParsedFiles::read(&sources, &[Folder::Dilemmas], problems);
        let mut expert = ParsedFiles::read(&sources, &[Folder::Expert], problems);
        if tuning.files.is_empty() || afflictions.files.is_empty() {
            problems.in_file("data", "it needs rules.ron and at least one affliction");
        }

        let tags: Option<Vec<_>> = archetypes.summary(|archetype| archetype.tags.clone()).into_iter().collect();
        let mut known = Known {
            abilities: abilities.names(),
            archetypes: archetypes.names(),
            statuses: statuses.names(),
            hazards: hazards.names(),
            set_pieces: set_pieces.names(),
            routines: routines.names(),
            terms: terms.names(),
            sites: sites.names(),
            scenes: scenes.names(),
            generators: generators.names(),
            cases: cases.names(),
            sleepers: sleepers.names(),
            dilemmas: dilemmas.names(),
            dilemma_choices: dilemmas.summary(|dilemma| dilemma.choices.len()),
            tags: tags.map(|lists| lists.into_iter().flatten().collect()),
            start_cells: level_rules.summary(|level_rules| level_rules.squad).pop().flatten(),
            has_recruits: !recruits.files.is_empty(),
            has_hunt_rules: !hunt_rules.files.is_empty(),
            door_routines: routines.summary(|routine| routine.tree.serves(Occasion::Door)),
            lairs: set_pieces.summary(|piece| piece.lairs() > 0),
            ability_files: abilities.summary(Ability::clone),
            term_files: terms.summary(TermList::clone),
            kits: statuses.summary(|status: &Status| status.kit.is_some()),
            bodies: archetypes.summary(|archetype| (archetype.side, archetype.clip)),
            common: None,
            figures: sources.figures.keys().cloned().collect(),
        };
        tuning.check(&known, problems, |checker, tuning| checker.tuning(tuning));
        known.common = tuning.summary(|tuning| tuning.common_abilities.clone()).pop().flatten();
        abilities.check(&known, problems, |checker, ability| checker.ability(ability));
        drafts.check_resolved(&mut archetypes, &known, problems);
        statuses.check(&known, problems, |checker, status| checker.status(status));
        statuses.default_icons();
        hazards.check(&known, problems, |checker, hazard| checker.hazard(hazard));
        afflictions.check(&known, problems, |checker, affliction| checker.affliction(affliction));
        scenes.check(&known, problems, |checker, scene| checker.scene(scene));
        generators.check(&known, problems, |checker, generator| checker.generator(generator));
        set_pieces.check(&known, problems, |checker, piece| checker.set_piece(piece));
        routines.check(&known, problems, |checker, routine| checker.routine(routine));
        terms.check(&known, problems, |checker, list| checker.term_list(list));
        sites.check(&known, problems, |checker, site| checker.site(site));
        hunt_rules.check(&known, problems, |checker, hunt_rules| checker.hunt_rules(hunt_rules));
        trails.check(&known, problems, |checker, trails| checker.trails(trails));
        level_rules.check(&known, problems, |checker, level_rules| checker.level_rules(level_rules));
        chronicle_rules.check(&known, problems, |checker, chronicle_rules| checker.chronicle_rules(chronicle_rules));
        cases.check(&known, problems, |checker, case| checker.case(case));
        musters.check(&known, problems, |checker, muster| checker.muster(muster));
        portents.check(&known, problems, |checker, portent| checker.portent(portent));
        recruits.check(&known, problems, |checker, recruit| checker.recruit(recruit));
        sleepers.check(&known, problems, |checker, sleeper| checker.sleeper(sleeper));
        dilemmas.check(&known, problems, |checker, dilemma| checker.dilemma(dilemma));
        expert.check(&known, problems, |checker, expert| checker.expert(expert));

        let (Some((_, Some(tuning))), 0) = (tuning.files.pop(), found.count(Severity::Error)) else {
            return Err(found);
        };
        let content = Self {
            tuning,
            abilities: abilities.into_catalog(),
            archetypes: archetypes.into_catalog(),
            statuses: statuses.into_catalog(),
            hazards: hazards.into_catalog(),
            afflictions: afflictions.into_catalog(),
            scenes: scenes.into_catalog(),
            generators: generators.into_catalog(),
            set_pieces: set_pieces.into_catalog(),
            routines: routines.into_catalog(),
            terms: terms.into_catalog(),
            sites: sites.into_catalog(),
            cases: cases.into_catalog(),
            musters: musters.into_catalog(),
            portents: portents.into_catalog(),
            recruits: recruits.into_catalog(),
            sleepers: sleepers.into_catalog(),
            dilemmas: dilemmas.into_catalog(),
            hunt_rules: hunt_rules.into_only(),
            trails: trails.into_only(),
            level_rules: level_rules.into_only(),
            chronicle_rules: chronicle_rules.into_only(),
            expert: expert.into_only().unwrap_or_else(built_in_expert),
            sources,
            warnings: found,
            known,
        };
        content.check_whole()
    }

    /// The authoring checks that need everything linked.
    fn check_whole(mut self) -> Result<Self, Problems> {
        if self.sources.strictness == Strictness::Authoring {
            self.warnings.absorb(figures::unused(&self));
            self.warnings.absorb(wasted_ap(&self));
        }
        if self.warnings.count(Severity::Error) > 0 { Err(self.warnings) } else { Ok(self) }
    }

    /// Places an error in a scene's file, at `field` or at one entry of it, for the checks that need levels.
    pub fn blame_scene(&self, scene: Id<Scene>, field: &'static str, entry: Option<usize>, cause: String) -> Problems {
        let path = [Key::Field(field)].into_iter().chain(entry.map(Key::Item)).collect();
        let (finding, mut problems) = (Finding { severity: Severity::Error, path, cause }, Problems::default());
        if let Some(source) = self.sources.get(Folder::Scenes, self.scenes.name(scene)) {
            finding.place(source, &mut problems);
        }
        problems
    }

    /// A scene that the game wrote, for a hunt or a mission. It gets only the hard checks.
    pub fn read_scene(&self, origin: &str, text: &str) -> Result<Scene, Problems> {
        let (mut sources, mut problems) = (Sources::of_save(), Problems::default());
        sources.insert("scenes/scene.ron", origin, text.to_owned());
        let mut scenes = ParsedFiles::read(&sources, &[Folder::Scenes], &mut problems);
        scenes.check(&self.known, &mut problems, |checker, scene: &mut Scene| checker.scene(scene));
        scenes.into_only().filter(|_| problems.count(Severity::Error) == 0).ok_or(problems)
    }
}

/// A recording from before there was an expert has none of its own.
fn built_in_expert() -> ExpertRules {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(include_str!("../../../data/expert.ron")).expect("the tests load the built-in data")
}
