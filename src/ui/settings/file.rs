//! `settings.ron`, in the game's home folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Context;
use ron::ser::PrettyConfig;
use serde::Deserialize;

use super::{Percent, SCALES, Settings};
use crate::content::limits;
use crate::files::{self, decode};

/// Rises with each release that adds a setting, a choice or a key, so that earlier ones leave its file alone.
pub(super) const VERSION: u32 = 2;
const NAME: &str = "settings.ron";

/// Why a file's settings are not in force.
#[derive(Debug, thiserror::Error)]
enum Unusable {
    #[error("{NAME} is from a later version of the game")]
    Later,
    #[error("{NAME} cannot be read ({0})")]
    Unread(#[from] io::Error),
    #[error("{NAME} is damaged ({0})")]
    Damaged(String),
}

/// The one field that every version's file has.
#[derive(Deserialize)]
#[serde(rename = "Settings")]
struct Versioned {
    version: u32,
}

impl Settings {
    /// If the file cannot be used, the player is told so. Only a damaged one is set aside.
    pub fn load(home: &Path) -> (Self, Option<String>) {
        let cause = match Self::read(&home.join(NAME)) {
            Ok(settings) => return (settings, None),
            Err(cause) => cause,
        };
        let fate = match cause {
            Unusable::Later | Unusable::Unread(_) => "It is left as it is".to_owned(),
            Unusable::Damaged(_) => match set_aside(home) {
                Ok(aside) => format!("It is kept as {}", aside.display()),
                Err(_) => "It could not be moved".to_owned(),
            },
        };
        (Self::default(), Some(format!("{cause}, so the usual settings are in force. {fate}.")))
    }

    /// Changes nothing on disk, so it can be asked before there is a window.
    pub fn saved_mods(home: &Path) -> Vec<String> {
        Self::read(&home.join(NAME)).map(|settings| settings.mods).unwrap_or_default()
    }

    /// Replaces only a file that this version can read.
    pub fn save(&self, home: &Path) -> anyhow::Result<()> {
        let path = home.join(NAME);
        match Self::read(&path) {
            Ok(_) => {}
            Err(Unusable::Damaged(_)) => drop(set_aside(home)?),
            Err(cause @ (Unusable::Later | Unusable::Unread(_))) => anyhow::bail!("{cause}"),
        }
        let text = ron::ser::to_string_pretty(self, PrettyConfig::default())? + "\n";
        let written = fs::create_dir_all(home).and_then(|()| files::replace(&path, text.as_bytes()));
        written.with_context(|| path.display().to_string())
    }

    fn read(path: &Path) -> Result<Self, Unusable> {
        let length = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            about => about?.len(),
        };
        if length > limits::FILE_BYTES {
            return Err(Unusable::Damaged("it is far too large".to_owned()));
        }
        let text = decode(&fs::read(path)?).text;
        if ron::from_str::<Versioned>(&text).is_ok_and(|file| file.version > VERSION) {
            return Err(Unusable::Later);
        }
        Self::parse(&text).map_err(Unusable::Damaged)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let settings: Self =
            ron::from_str(text).map_err(|error| format!("line {}: {}", error.span.start.line, error.code))?;
        if settings.volume.max(settings.effects).max(settings.ambience) > Percent(100) {
            return Err("a volume is over 100".to_owned());
        }
        let [least, .., most] = SCALES;
        if !(least..=most).contains(&settings.interface_scale) {
            return Err(format!("the scale is not from {} to {}", least.0, most.0));
        }
        Ok(Self { version: VERSION, ..settings })
    }
}

fn set_aside(home: &Path) -> anyhow::Result<PathBuf> {
    let mut names = (1..1000).map(|number| home.join(format!("settings-damaged-{number}.ron")));
    let aside = names.find(|name| !name.exists()).context("there are too many damaged settings files")?;
    fs::rename(home.join(NAME), &aside).with_context(|| format!("the damaged {NAME} cannot be moved"))?;
    Ok(aside)
}
