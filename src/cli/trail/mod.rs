mod picture;

use std::f64::consts::SQRT_2;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use clap::Args;
use serde_json::json;

use super::args::{Force, Options};
use super::table::{heading, table};
use super::{Answer, json_line};
use crate::content::Content;
use crate::dice::Seed;
use crate::files::{Existing, check_picture_path, write_output};
use crate::grid::{Cell, Grid};
use crate::levels::ground::{Ground, Reach};
use crate::levels::trail::{self, Course, Measures, PASSING, Shortcoming};
use crate::levels::{self, Level, LevelError, MarkedMap, Origin, SitePlace};

#[derive(Args)]
pub struct TrailArguments {
    /// A generator's or a scene's name, or a .map, .tmx or scene file
    map: PathBuf,
    /// Where the trail starts [default: where a hunt on this map would]
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true, requires = "to")]
    from: Option<Place>,
    /// Where it ends [default: at the lair]
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true, requires = "from")]
    to: Option<Place>,
    /// A point of interest, in place of the map's own; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true)]
    poi: Vec<Place>,
    /// Draw the phases: the shortest path, the discovered paths, their graph and the trail
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// A column and a row as they were typed, which may be far off any map.
#[derive(Clone, Copy)]
struct Place(i64, i64);

fn place(text: &str) -> Result<Place, &'static str> {
    let numbers = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    numbers.map(|(x, y)| Place(x, y)).ok_or("write a column and a row, such as 12,5")
}

impl Place {
    fn cell(self, landmark: levels::Landmark) -> anyhow::Result<Cell> {
        let Self(x, y) = self;
        let cell = i16::try_from(x).ok().zip(i16::try_from(y).ok());
        cell.map(Cell::from).ok_or_else(|| anyhow!("{landmark} ({x}, {y}) is off the map"))
    }
}

pub fn run(arguments: &TrailArguments, options: &Options) -> anyhow::Result<Answer> {
    let (content, origin) = options.map(&arguments.map)?;
    let level = level(arguments, &content, origin, options.grid, options.seed.unwrap_or_default())?;
    if let Some(file) = &arguments.png {
        let failure = || format!("{} cannot be written", file.display());
        check_picture_path(file, arguments.force.existing()).with_context(failure)?;
        write_output(file, &picture::png(&level)?, Existing::Replace).with_context(failure)?;
    }
    Ok(if options.json { json(&level)? } else { text(&level) }.into())
}

/// The hunt's own level, changed by any marks among the arguments.
fn level(
    arguments: &TrailArguments,
    content: &Content,
    origin: Origin,
    grid: Option<Grid>,
    seed: Seed,
) -> anyhow::Result<Level> {
    let ends = arguments.from.zip(arguments.to);
    if ends.is_none() && arguments.poi.is_empty() {
        return Ok(origin.level(content, grid, seed)?);
    }
    let mut marked_map = origin.marked_map(content, grid, seed)?;
    if !arguments.poi.is_empty() {
        marked_map.pois = arguments.poi.iter().map(|poi| poi.cell(levels::Landmark::Poi)).collect::<Result<_, _>>()?;
    }
    let Some((from, to)) = ends else { return Ok(levels::populate(content, &marked_map, seed)?) };

    // Only a trail is asked for, so there need be no room for a squad or for monsters.
    let MarkedMap { name, text, theme, board, lamps, pois, .. } = marked_map;
    let course = Course { start: from.cell(levels::Landmark::Start)?, goal: to.cell(levels::Landmark::Goal)?, pois };
    let settings = content.trails.as_ref().ok_or(LevelError::NoSettings("trails.ron"))?;
    let trail = trail::lay(&board, &course, settings, seed)?;
    let off_trail = Reach::from(&Ground::new(&board), &trail.cells);
    let sites = course
        .pois
        .iter()
        .map(|&at| SitePlace { at, on_trail: off_trail.steps(at) <= PASSING, is_prize: off_trail.steps(at) > PASSING })
        .collect();
    let (start, lair) = (vec![course.start], course.goal);
    Ok(Level { name, text, theme, board, lamps, start, lair, sites, packs: Vec::new(), trail, chase: None })
}

fn shortest_length(Level { board, trail, .. }: &Level) -> f64 {
    let diagonals = trail.shortest.windows(2).filter(|step| board.grid().corner(step[0], step[1]).is_some()).count();
    let length = (trail.shortest.len() - 1 - diagonals) as f64 + diagonals as f64 * SQRT_2;
    (length * 1e4).round() / 1e4
}

/// Tautness, stretch, and the share of sharp turns.
fn ratios(measures: &Measures) -> [f64; 3] {
    let Measures { direct, steps, taut, sharp, .. } = *measures;
    [(taut, direct), (steps, direct), (sharp, steps - 1)].map(|(part, whole)| f64::from(part) / f64::from(whole.max(1)))
}

fn json(level: &Level) -> anyhow::Result<String> {
    let trail = &level.trail;
    let [taut, stretch, sharp] = ratios(&trail.measures);
    json_line(&json!({
        "trail": trail.cells,
        "shortest": trail.shortest,
        "discovered": trail.discovered,
        "edges": trail.edges,
        "shortcomings": trail.measures.shortcomings().map(Shortcoming::name).collect::<Vec<_>>(),
        "shortest_length": shortest_length(level),
        "interesting": trail.measures.is_interesting(),
        "measures": {"taut": taut, "stretch": stretch, "sharp": sharp, "pois": trail.measures.pois_passed},
        "pois": level.sites.iter().map(|site| site.at).collect::<Vec<_>>(),
    }))
}

fn text(level: &Level) -> String {
    let (trail, measures) = (&level.trail, &level.trail.measures);
    let [taut, stretch, sharp] = ratios(measures);
    let rows = [
        ("steps", measures.steps.to_string()),
        ("fewest steps", measures.direct.to_string()),
        ("shortest length", format!("{:.2}", shortest_length(level))),
        ("taut", format!("{taut:.2}")),
        ("stretch", format!("{stretch:.2}")),
        ("sharp turns", format!("{:.0}%", sharp * 100.0)),
        ("points of interest", measures.pois_offered.to_string()),
        ("  passed", measures.pois_passed.to_string()),
        ("paths discovered", trail.discovered.len().to_string()),
    ];
    let explain = |shortcoming: Shortcoming| match shortcoming {
        Shortcoming::TooShort => "too-short: no trail was found that is much longer than the shortest way\n",
        Shortcoming::MissesPoints => "misses-points: no trail was found that passes enough points of interest\n",
    };
    let mut verdict: String = measures.shortcomings().map(explain).collect();
    if !measures.is_smooth() {
        verdict += "It turns sharply too often to look like a flight.\n";
    }
    [
        heading(&format!("{}: a trail from {} to {}", level.name, trail.cells[0], level.lair)),
        table(["measure", "value"], rows.map(|(name, value)| [name.to_owned(), value])),
        if measures.is_interesting() { "It is interesting.\n".to_owned() } else { verdict },
    ]
    .join("\n")
}
