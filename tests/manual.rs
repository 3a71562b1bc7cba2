//! Every link in the manual leads to a file, and to a heading if it names one.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root, &root.join("docs")].into_iter().flat_map(|it| fs::read_dir(it).unwrap()).collect::<Vec<_>>();
    files
        .into_iter()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()))
        .collect()
}

/// The text outside fenced blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept =
            heading.trim_start_matches('#').trim().chars().filter(|it| it.is_alphanumeric() || " -_".contains(*it));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn no_link_is_dead() {
    let (mut count, mut dead) = (0, Vec::new());
    for page in pages() {
        let outside_code: String = prose(&page).split('`').step_by(2).collect();
        for link in outside_code.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_live = || target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
            if !link.contains("://") && !is_live() {
                dead.push(format!("{}: {link}", page.display()));
            }
            count += 1;
        }
    }
    assert!(count > 100 && dead.is_empty(), "of {count} links: {dead:#?}");
}
