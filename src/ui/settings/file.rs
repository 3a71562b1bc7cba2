//! `settings.ron`, in the game's home folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use ron::ser::PrettyConfig;

use super::{Percent, SCALES, Settings};
use crate::content::{decode, limits};

pub(super) const VERSION: u32 = 1;
const NAME: &str = "settings.ron";

impl Settings {
    /// A file that cannot be used is set aside, and the player is told so.
    pub fn load(home: &Path) -> (Self, Option<String>) {
        let path = home.join(NAME);
        match path.exists().then(|| Self::read(&path)) {
            None => (Self::default(), None),
            Some(Ok(settings)) => (settings, None),
            Some(Err(cause)) => {
                let names = (1..1000).map(|number| home.join(format!("settings-damaged-{number}.ron")));
                let aside = names.into_iter().find(|name| !name.exists());
                let fate = match aside.filter(|aside| fs::rename(&path, aside).is_ok()) {
                    Some(aside) => format!("It is kept as {}", aside.display()),
                    None => "It could not be moved".to_owned(),
                };
                let notice = format!("{NAME} is damaged ({cause:#}), so the usual settings are in force. {fate}.");
                (Self::default(), Some(notice))
            }
        }
    }

    pub fn save(&self, home: &Path) -> anyhow::Result<()> {
        let (path, draft) = (home.join(NAME), home.join(NAME).with_extension("tmp"));
        let text = ron::ser::to_string_pretty(self, PrettyConfig::default())? + "\n";
        // Renamed into place, so that a crash leaves the old file or the new one.
        let written = fs::create_dir_all(home).and_then(|()| fs::write(&draft, text));
        written.and_then(|()| fs::rename(&draft, &path)).with_context(|| path.display().to_string())
    }

    fn read(path: &Path) -> anyhow::Result<Self> {
        ensure!(fs::metadata(path)?.len() <= limits::FILE_BYTES, "it is far too large");
        let text = decode(&fs::read(path)?).map_err(anyhow::Error::msg)?;
        let settings: Self =
            ron::from_str(&text).map_err(|error| anyhow::anyhow!("line {}: {}", error.span.start.line, error.code))?;
        ensure!(settings.version <= VERSION, "it is from a later version of the game");
        let loudest = settings.volume.max(settings.effects).max(settings.ambience);
        ensure!(loudest <= Percent(100), "a volume is over 100");
        let [least, .., most] = SCALES;
        ensure!((least..=most).contains(&settings.interface_scale), "the scale is not from {} to {}", least.0, most.0);
        Ok(settings)
    }
}
