//! `ichor show`.

use anyhow::anyhow;
use serde_json::json;

use super::args::Options;
use super::{Answer, json_line};
use crate::content::printable;

/// The data need not be sound, since looking at it is how it gets mended.
pub fn run(id: Option<&str>, options: &Options) -> anyhow::Result<Answer> {
    let sources = options.layers().sources()?;
    let Some(id) = id else {
        let ids = sources.full_ids();
        let lines = || ids.iter().map(|id| printable(id) + "\n").collect();
        return Ok(if options.json { json_line(&json!({"ids": ids}))? } else { lines() }.into());
    };
    let (path, text) = sources.file(id).map_err(|cause| anyhow!(cause))?;
    if options.json {
        return Ok(json_line(&json!({"path": path, "text": text}))?.into());
    }
    let safe = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n";
    Ok(text.lines().map(safe).collect::<String>().into())
}
