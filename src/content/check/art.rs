//! The names of pictures. The window draws a stand-in for one that it lacks, so none of these checks is hard.

use std::collections::BTreeSet;

use super::Checker;
use crate::content::{assets, unknown};

impl Checker<'_> {
    pub fn figure(&mut self, name: Option<&str>) {
        let known = self.known;
        self.picture("figure", name, assets::names("figures").chain(known.figures.iter().map(String::as_str)));
    }

    pub(super) fn hazard_figure(&mut self, name: Option<&str>) {
        let known = self.known;
        let figures = assets::names("figures").chain(known.figures.iter().map(String::as_str));
        self.picture("figure", name, assets::hazards().chain(figures));
    }

    pub(super) fn site_figure(&mut self, name: Option<&str>) {
        let known = self.known;
        self.picture("figure", name, assets::names("sites").chain(known.figures.iter().map(String::as_str)));
    }

    pub(super) fn prints(&mut self, name: Option<&str>) {
        self.picture("prints", name, assets::names("prints"));
    }

    pub(super) fn icon(&mut self, name: Option<&str>) {
        self.picture("icon", name, assets::names("icons"));
    }

    pub(super) fn backdrop(&mut self, field: &'static str, name: Option<&str>) {
        self.picture(field, name, assets::names("pictures"));
    }

    pub(super) fn theme(&mut self, name: Option<&str>) {
        self.picture("theme", name, assets::names("tiles"));
    }

    fn picture<'name>(&mut self, field: &'static str, name: Option<&str>, choices: impl Iterator<Item = &'name str>) {
        let Some(name) = name else { return };
        let choices: Vec<_> = choices.collect();
        if choices.contains(&name) {
            return;
        }
        let choices = BTreeSet::from_iter(choices);
        // Someone who gives a file's path means its stem.
        let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let cause = match choices.get(file.strip_suffix(".svg").unwrap_or(file)) {
            Some(stem) => format!("a picture is named without its folder or ending; did you mean `{stem}`?"),
            None => unknown(field, name, choices),
        };
        self.require(field, false, &cause);
    }
}
