//! The layering that `docs/architecture.md` describes, held against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only from earlier rows.
const LAYERS: [&[&str]; 16] = [
    &["grid", "dice", "files"],
    &["content"],
    &["levels"],
    &["rules"],
    &["ai"],
    &["chronicle"],
    &["journal"],
    &["step"],
    &["expert"],
    &["game", "narration"],
    &["replay", "analysis", "veil"],
    &["transcript", "ladder", "review", "bot", "share"],
    &["sim"],
    &["workshop"],
    &["ui"],
    &["cli"],
];

struct File {
    path: PathBuf,
    module: String,
    /// Its module's path from the crate's root.
    parts: Vec<String>,
    /// Without its tests.
    text: String,
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn sources() -> Vec<File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let place = path.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = place.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        let is_product = !parts.iter().any(|part| ["tests", "testing", "fuzz", "lib", "main"].contains(part));
        let text = fs::read_to_string(&path).unwrap().split("\nmod tests {").next().unwrap().to_owned();
        is_product.then(|| File {
            module: parts[0].to_owned(),
            parts: parts.iter().map(ToString::to_string).collect(),
            path,
            text,
        })
    };
    let rust = files_under(&root).into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    rust.filter_map(read).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

impl File {
    fn code(&self) -> String {
        self.text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    }

    /// The other top-level modules that it names, however the path is spelt.
    fn imports(&self) -> Vec<String> {
        let code = self.code().replace(&"super::".repeat(self.parts.len()), "crate::");
        let named = code.split("crate::").skip(1).flat_map(|rest| {
            let count = if rest.starts_with('{') { usize::MAX } else { 1 };
            words(rest.split(';').next().unwrap()).take(count)
        });
        named.filter(|name| *name != self.module && layer(name).is_some()).map(str::to_owned).collect()
    }
}

#[test]
fn a_module_imports_only_from_the_layers_above_it() {
    let mut imports = 0;
    for file in sources() {
        let own = layer(&file.module).unwrap_or_else(|| panic!("`{}` has no layer", file.module));
        for import in file.imports() {
            let is_spared = file.module == "levels" && ["rules", "ai"].contains(&import.as_str());
            assert!(layer(&import) < Some(own) && !is_spared, "{} imports `{import}`", file.path.display());
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}

type Module = Vec<String>;

impl File {
    /// The whole path of each item in its `use` lines.
    fn used(&self) -> Vec<Module> {
        let (code, mut found) = (self.code(), Vec::new());
        for tree in code.split("use ").skip(1).filter_map(|rest| rest.split(';').next()) {
            let (mut path, mut braces) = (self.parts.clone(), vec![self.parts.clone()]);
            for piece in tree.split_inclusive([':', ',', '{', '}']) {
                match words(piece).next() {
                    Some("crate") => path.clear(),
                    Some("super") => drop(path.pop()),
                    Some("self") | None => {}
                    Some(name) => path.push(name.to_owned()),
                }
                if piece.ends_with('{') {
                    braces.push(path.clone());
                } else if !piece.ends_with(':') {
                    found.push(path.clone());
                    if piece.ends_with('}') && braces.len() > 1 {
                        braces.pop();
                    }
                    path.clone_from(&braces[braces.len() - 1]);
                }
            }
        }
        found
    }
}

#[test]
fn no_folders_import_one_another_in_a_circle() {
    let files = sources();
    let folders: BTreeSet<_> = files.iter().filter(|it| it.path.ends_with("mod.rs")).map(|it| &it.parts).collect();
    // A name that a folder passes on belongs to where it came from.
    let mut homes = BTreeMap::new();
    for file in files.iter().filter(|file| folders.contains(&file.parts)) {
        for path in file.used().into_iter().filter(|path| path.starts_with(&file.parts)) {
            homes.insert([&file.parts[..], &path[path.len() - 1..]].concat(), path);
        }
    }
    let mut edges = BTreeSet::new();
    for file in &files {
        for used in file.used() {
            let path = homes.get(&used).unwrap_or(&used);
            let shared = file.parts.iter().zip(path).take_while(|(own, other)| own == other).count();
            if let (Some(from), Some(to)) = (file.parts.get(..=shared), path.get(..=shared))
                && [from, to].iter().all(|end| folders.contains(&end.to_vec()))
            {
                edges.insert((from.join("/"), to.join("/")));
            }
        }
    }
    assert!(edges.contains(&("content/load".to_owned(), "content/schema".to_owned())) && edges.len() > 100);
    // Taking away each import of a folder that imports nothing leaves only what leads to a circle.
    while let Some(edge) = edges.iter().find(|(_, to)| edges.iter().all(|(from, _)| from != to)).cloned() {
        edges.remove(&edge);
    }
    assert_eq!(edges, BTreeSet::new());
}

#[test]
fn every_spelling_of_an_import_is_found() {
    let text = "use crate::{ai::Plan, ui};\n// crate::sim\nuse super::super::cli;\nuse super::game;\nfn f(_: crate::journal::Step) {}";
    let file = File {
        path: PathBuf::new(),
        module: "rules".to_owned(),
        parts: vec!["rules".to_owned(), "area".to_owned()],
        text: text.to_owned(),
    };
    assert_eq!(file.imports(), ["ai", "ui", "cli", "journal"]);
}

#[test]
fn only_the_window_uses_macroquad_and_only_the_stage_hecs() {
    for file in sources() {
        let uses = |name| words(&file.code()).any(|word| word == name);
        assert!(file.module == "ui" || !uses("macroquad"), "{}", file.path.display());
        assert!(file.path.parent().unwrap().ends_with("ui/battle/stage") || !uses("hecs"), "{}", file.path.display());
    }
}

#[test]
fn the_battle_screen_and_the_planner_name_nothing_that_holds_the_truth() {
    let holders = ["Game", "Recording", "Journal", "observe", "unveiled", "set_up"];
    let mut checked = [0; 2];
    for file in sources() {
        let is_under = |folder| file.path.ancestors().any(|it| it.ends_with(folder));
        let Some(index) = ["ui/battle", "src/ai"].into_iter().position(is_under) else { continue };
        let code = file.code();
        // A true battle cannot be come by without one of those, and `imagine` needs no name for its own.
        let found = words(&code).find(|word| *word == "Battle" || holders.contains(word));
        assert_eq!(found, None, "{}", file.path.display());
        checked[index] += 1;
    }
    assert!(checked.iter().all(|&files| files > 10), "only {checked:?} files were found");
}

#[test]
fn no_battle_depends_on_floats_hash_order_or_the_clock() {
    // Tiled places objects in pixels. What it yields is whole cells, and a recording holds those.
    let reads_pixels = |file: &File| file.path.parent().unwrap().ends_with("levels/import/tiled");
    // Their solver and statistics only propose whole numbers for the data.
    let proposes =
        |file: &File| ["workshop/teach", "workshop/tune"].iter().any(|it| file.path.parent().unwrap().ends_with(it));
    for file in sources().iter().filter(|file| layer(&file.module) < layer("ui") && !reads_pixels(file)) {
        let code = if proposes(file) { file.code().replace("f64", "") } else { file.code() };
        let found =
            words(&code).find(|word| ["f32", "f64", "HashMap", "HashSet", "Instant", "SystemTime"].contains(word));
        assert_eq!(found, None, "{}", file.path.display());
    }
}

#[test]
fn no_rust_outside_tests_names_a_monster() {
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data/monsters"));
    let monsters: Vec<_> = files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()).collect();
    // `Sleeper` is also the type of the files in data/sleepers, so the code that handles chronicles may use the word.
    let handles_chronicles = |file: &File| {
        let modules = ["content", "chronicle", "chronicles", "journal", "ladder", "narration"];
        file.parts.iter().any(|part| modules.contains(&part.as_str())) || file.parts == ["levels", "random"]
    };
    assert!(monsters.len() >= 6);
    for file in sources() {
        let code = file.code();
        let quotes_it = code.replace(r#"sleeper = "sleeper":"#, "").contains(r#"sleeper""#);
        assert!(!quotes_it, "{}", file.path.display());
        let is_monster = |word: &&str| {
            monsters.iter().any(|id| word.eq_ignore_ascii_case(id) || word.eq_ignore_ascii_case(&id.replace('_', "")))
        };
        let is_the_type = |word: &&str| word.eq_ignore_ascii_case("sleeper") && handles_chronicles(&file);
        assert_eq!(words(&code).filter(|word| !is_the_type(word)).find(is_monster), None, "{}", file.path.display());
    }
}

#[test]
fn the_library_exports_only_run() {
    let (promised, internals) = include_str!("../src/lib.rs").split_once("#[doc(hidden)]").unwrap();
    let public = |text: &'static str| text.lines().filter(|line| line.starts_with("pub ")).collect::<Vec<_>>();
    assert_eq!(public(promised), ["pub fn run() -> std::process::ExitCode {"]);
    assert_eq!(public(internals), ["pub mod internals {"]);
    assert!(promised.trim_end().ends_with(r#"#[cfg(feature = "internals")]"#));
}
