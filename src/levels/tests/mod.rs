mod generators;
mod oracle;
mod populating;
mod trails;
mod variety;

use crate::content::{Content, Sources};

fn built_in() -> Content {
    Content::load(Sources::built_in()).unwrap()
}
