//! How a runtime value becomes its saved twin and back.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::canonical::Canonical;
use super::rows::rows_of;
use crate::chronicle::{Chapter, Name};
use crate::content::{
    Ability, Affliction, Ap, Archetype, Awakening, Case, Content, Dilemma, Dollars, Dread, HazardKind, Hp, Id, Portent,
    Recruit, Round, Sanity, Sleeper, Status, limits, unknown,
};
use crate::grid::{Board, Cell, Grid, Terrain};
use crate::rules::{ApChange, Battle, Mission, Moment, Rolls, UnitId};

/// What a saved value is checked against as it loads.
pub struct Scope<'a> {
    content: &'a Content,
    grid: Grid,
    /// Columns and rows.
    size: (usize, usize),
}

impl<'a> Scope<'a> {
    pub fn of(mission: &'a Mission) -> Self {
        let map = &mission.scene().map;
        Self { content: &mission.content, grid: mission.grid, size: (map[0].len(), map.len()) }
    }

    /// Where there is no board.
    pub fn bare(content: &'a Content) -> Self {
        Self { content, grid: Grid::Hex, size: (0, 0) }
    }
}

pub trait Stored: Sized {
    type Saved: Serialize + DeserializeOwned + Canonical;

    fn save(&self, content: &Content) -> Self::Saved;

    /// Files come from strangers: whatever the rules rely on is checked here.
    fn load(saved: Self::Saved, scope: &Scope) -> Result<Self, String>;
}

/// A battle under other content, in which the same names may have other ids.
pub fn translate(battle: &Battle, from: &Content, to: &Mission) -> Result<Battle, String> {
    Battle::load(battle.save(from), &Scope::of(to))
}

/// `runtime as saved: |value, content| save, |saved, scope| load;`
macro_rules! stored_as {
    ($($runtime:ty as $saved:ty: |$value:pat_param, $content:pat_param| $save:expr, |$kept:pat_param, $scope:pat_param| $load:expr;)*) => {$(
        impl Stored for $runtime {
            type Saved = $saved;

            fn save(&self, $content: &Content) -> $saved {
                let $value = self;
                $save
            }

            fn load($kept: $saved, $scope: &Scope) -> Result<Self, String> {
                $load
            }
        }
    )*};
}

/// Above anything that the rules make from data within its limits, and far from overflow.
const LARGEST: i32 = 1_000_000;

fn within(number: i32, most: i32) -> Result<i32, String> {
    if (0..=most).contains(&number) { Ok(number) } else { Err(format!("{number} is not from 0 to {most}")) }
}

fn on_board((x, y): (i16, i16), scope: &Scope) -> Result<Cell, String> {
    let (cell, (width, height)) = (Cell::new(x, y), scope.size);
    if (x as usize) < width && (y as usize) < height { Ok(cell) } else { Err(format!("{cell} is off the map")) }
}

fn terrain(mark: char) -> Result<Terrain, String> {
    let uncharted = (mark == Terrain::UNCHARTED_MARK).then_some(Terrain::Uncharted);
    Terrain::from_mark(mark).or(uncharted).ok_or_else(|| format!("`{mark}` is not a terrain"))
}

fn board(rows: &[String], scope: &Scope) -> Result<Arc<Board>, String> {
    let (width, height) = scope.size;
    if rows.len() != height || rows.iter().any(|row| row.len() != width) {
        return Err("a board is not the size of the scene's map".to_owned());
    }
    rows.iter().flat_map(|row| row.chars()).try_for_each(|mark| terrain(mark).map(drop))?;
    Ok(Arc::new(Board::from_rows(scope.grid, rows)))
}

/// Format 1 wrote three counts. Later ones are left out while they are zero, so a new purpose changes no saved hash.
const LEAST_ROLL_COUNTS: usize = 3;

fn roll_counts(counts: &[u32]) -> Vec<u32> {
    let used = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
    counts[..used.max(LEAST_ROLL_COUNTS)].to_vec()
}

fn padded<const N: usize>(counts: &[u32]) -> Result<[u32; N], String> {
    let mut all = [0; N];
    all.get_mut(..counts.len()).ok_or("a unit has too many roll counts")?.copy_from_slice(counts);
    Ok(all)
}

stored_as! {
    bool as bool: |flag, _| *flag, |flag, _| Ok(flag);
    u32 as u32: |count, _| *count, |count, _| Ok(count);
    i32 as i32: |number, _| *number, |number, _| within(number, LARGEST);
    usize as i32: |index, _| *index as i32, |index, _| within(index, LARGEST).map(|index| index as usize);
    Hp as i32: |hp, _| hp.0, |hp, _| within(hp, LARGEST).map(Hp);
    Sanity as i32: |sanity, _| sanity.0, |sanity, _| within(sanity, LARGEST).map(Sanity);
    Ap as i32: |ap, _| ap.0, |ap, _| within(ap, limits::AP).map(Ap);
    ApChange as i32: |by, _| by.0, |by, _| within(by.saturating_abs(), limits::AP).map(|_| ApChange(by));
    Round as i32: |round, _| round.0, |round, _| within(round, LARGEST).map(Round);
    Dread as i32: |dread, _| dread.0, |dread, _| within(dread, LARGEST).map(Dread);
    Dollars as i32: |sum, _| sum.0, |sum, _| within(sum, LARGEST).map(Dollars);
    Awakening as i32: |risen, _| risen.0, |risen, _| within(risen, LARGEST).map(Awakening);
    Chapter as i32: |chapter, _| chapter.0 as i32, |chapter, _| within(chapter, limits::LIST as i32).map(|it| Chapter(it as usize));
    Moment as i32: |moment, _| moment.0, |moment, _| within(moment, 2 * LARGEST).map(Moment);
    UnitId as i32: |id, _| id.0 as i32, |id, _| within(id, LARGEST).map(|id| UnitId(id as u32));
    Rolls as Vec<u32>: |counts, _| roll_counts(&counts.0), |counts, _| padded(&counts).map(Rolls);
    Name as String: |name, _| name.to_string(), |text, _| Name::new(&text).ok_or("a name is empty".to_owned());
    Arc<str> as String: |text, _| text.to_string(), |text, _| Ok(text.into());
    Cell as (i16, i16): |cell, _| (cell.x, cell.y), |cell, scope| on_board(cell, scope);
    Terrain as char: |terrain, _| terrain.mark(), |mark, _| terrain(mark);
    Arc<Board> as Vec<String>: |board, _| rows_of(board), |rows, scope| board(&rows, scope);
}

/// Things from the data are saved by name.
macro_rules! stored_by_name {
    ($($sort:ty: $noun:literal in $catalog:ident;)*) => {
        stored_as! {$(
            Id<$sort> as String: |id, content| content.$catalog.name(*id).to_owned(), |name, scope| {
                let catalog = &scope.content.$catalog;
                catalog.find(&name).ok_or_else(|| unknown($noun, &name, catalog.names()))
            };
        )*}
    };
}

stored_by_name! {
    Ability: "ability" in abilities;
    Archetype: "archetype" in archetypes;
    Status: "status" in statuses;
    HazardKind: "hazard" in hazards;
    Affliction: "affliction" in afflictions;
    Case: "case" in cases;
    Portent: "portent" in portents;
    Recruit: "recruit" in recruits;
    Sleeper: "Sleeper" in sleepers;
    Dilemma: "dilemma" in dilemmas;
}

impl<T: Stored> Stored for Vec<T> {
    type Saved = Vec<T::Saved>;

    fn save(&self, content: &Content) -> Self::Saved {
        self.iter().map(|item| item.save(content)).collect()
    }

    fn load(saved: Self::Saved, scope: &Scope) -> Result<Self, String> {
        saved.into_iter().map(|item| T::load(item, scope)).collect()
    }
}

impl<T: Stored> Stored for Option<T> {
    type Saved = Option<T::Saved>;

    fn save(&self, content: &Content) -> Self::Saved {
        self.as_ref().map(|item| item.save(content))
    }

    fn load(saved: Self::Saved, scope: &Scope) -> Result<Self, String> {
        saved.map(|item| T::load(item, scope)).transpose()
    }
}

impl<T: Stored> Stored for Box<T> {
    type Saved = T::Saved;

    fn save(&self, content: &Content) -> Self::Saved {
        T::save(self, content)
    }

    fn load(saved: Self::Saved, scope: &Scope) -> Result<Self, String> {
        T::load(saved, scope).map(Self::new)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Saved = (A::Saved, B::Saved);

    fn save(&self, content: &Content) -> Self::Saved {
        (self.0.save(content), self.1.save(content))
    }

    fn load((a, b): Self::Saved, scope: &Scope) -> Result<Self, String> {
        Ok((A::load(a, scope)?, B::load(b, scope)?))
    }
}

/// One for each side.
impl<T: Stored> Stored for [T; 2] {
    type Saved = (T::Saved, T::Saved);

    fn save(&self, content: &Content) -> Self::Saved {
        (self[0].save(content), self[1].save(content))
    }

    fn load(saved: Self::Saved, scope: &Scope) -> Result<Self, String> {
        <(T, T)>::load(saved, scope).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_with_more_dice_purposes_reads_and_writes_the_same_counts() {
        let loaded = padded::<5>(&[4, 0, 0]).unwrap();
        assert_eq!(loaded, [4, 0, 0, 0, 0]);
        assert_eq!(roll_counts(&loaded), [4, 0, 0]);
        assert_eq!(roll_counts(&[4, 0, 0, 2, 0]), [4, 0, 0, 2]);
        assert!(padded::<3>(&[1, 2, 3, 4]).is_err());
    }
}
