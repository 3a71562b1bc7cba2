//! Figures that a mod brings and that nothing is drawn with.

use std::collections::BTreeSet;

use crate::content::{Content, Problems, Severity, assets, fold, nearest};

/// A spare figure is allowed, but one whose name just misses what it was drawn for is an error.
pub fn unused(content: &Content) -> Problems {
    let Content { archetypes, hazards, sites, sources, .. } = content;
    let mut wanted: BTreeSet<_> = assets::names("figures").collect();
    wanted.extend(archetypes.iter().map(|(id, kind)| kind.figure.as_deref().unwrap_or(archetypes.name(id))));
    let of_hazards = hazards.iter().map(|(id, hazard)| hazard.figure.as_deref().unwrap_or(hazards.name(id)));
    wanted.extend(of_hazards.filter(|name| assets::hazards().all(|own| own != *name)));
    let of_sites = sites.iter().map(|(id, site)| site.figure.as_deref().unwrap_or(sites.name(id)));
    wanted.extend(of_sites.filter(|name| assets::names("sites").all(|own| own != *name)));
    let unmet: Vec<_> = wanted.iter().copied().filter(|name| !sources.figures.contains_key(*name)).collect();

    let mut problems = Problems::default();
    for (name, file) in sources.figures.iter().filter(|(name, _)| !wanted.contains(name.as_str())) {
        let folded = fold(name.strip_suffix(".svg").unwrap_or(name));
        let alike = unmet.iter().copied().find(|other| fold(other) == folded);
        let (severity, advice) = match alike.or_else(|| nearest(name, unmet.iter().copied())) {
            Some(meant) => {
                let has_picture = assets::names("figures").any(|own| own == meant);
                let severity = if alike.is_none() && has_picture { Severity::Warning } else { Severity::Error };
                (severity, format!("did you mean `{meant}.svg`?"))
            }
            None if archetypes.find(name).is_some() => {
                (Severity::Warning, format!("`{name}` has another, so give it `figure: \"{name}\"`"))
            }
            None => (Severity::Warning, "give it the id of what it shows, or name it in a `figure` field".to_owned()),
        };
        problems.about_file(
            severity,
            &file.path.to_string_lossy(),
            &format!("nothing is drawn with this figure; {advice}"),
        );
    }
    problems
}
