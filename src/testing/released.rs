//! The files that releases wrote.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

/// A copy of the home folder that 0.1.0 wrote, which a test may change.
pub fn released_home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/0.1.0"), home.path());
    home
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::write(to.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}
