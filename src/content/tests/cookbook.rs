//! The cookbook quotes the example mod, so what it shows is what the tests of that mod play.

use std::fs;
use std::path::Path;

const COOKBOOK: &str = include_str!("../../../docs/cookbook.md");
const BLOCK: &str = "```ron";

fn without_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The path in the link that ends this text.
fn last_link(text: &str) -> Option<&str> {
    text.trim_end().strip_suffix(')')?.rsplit_once("](").map(|(_, path)| path)
}

#[test]
fn each_block_is_an_excerpt_of_the_file_named_above_it() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    for (start, _) in COOKBOOK.match_indices(BLOCK) {
        let (block, _) = COOKBOOK[start + BLOCK.len()..].split_once("```").unwrap();
        let path = last_link(&COOKBOOK[..start]).unwrap_or_else(|| panic!("no file is named above {block}"));
        assert!(path.starts_with("../examples/classics/"), "{path} is not in the example");
        let file = fs::read_to_string(docs.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));
        let excerpt = without_whitespace(block);
        assert!(!excerpt.is_empty() && without_whitespace(&file).contains(&excerpt), "{path} does not hold {block}");
    }
}

#[test]
fn it_has_seventeen_designs_and_quotes_each() {
    let designs: Vec<_> = COOKBOOK.split("\n## ").skip(1).collect();
    assert_eq!(designs.len(), 17);
    for (number, design) in (1..).zip(designs) {
        assert!(design.starts_with(&format!("{number}. ")) && design.contains(BLOCK), "design {number} is {design}");
    }
}
