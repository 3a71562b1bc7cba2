#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Floor,
    Wall,
    Cover,
    Water,
    Pit,
    Door(Door),
    /// Only on a side's own chart: nothing has been seen here yet.
    Uncharted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    Open,
    Closed,
    Locked,
    Smashed,
}

const MARKS: [(char, Terrain); 9] = [
    ('.', Terrain::Floor),
    ('#', Terrain::Wall),
    ('o', Terrain::Cover),
    ('~', Terrain::Water),
    (':', Terrain::Pit),
    ('+', Terrain::Door(Door::Closed)),
    ('*', Terrain::Door(Door::Locked)),
    ('/', Terrain::Door(Door::Open)),
    ('_', Terrain::Door(Door::Smashed)),
];

impl Terrain {
    pub const UNCHARTED_MARK: char = '?';

    /// The terrain that a character stands for in a scene's map.
    pub fn from_mark(mark: char) -> Option<Self> {
        MARKS.iter().find(|(known, _)| *known == mark).map(|(_, terrain)| *terrain)
    }

    pub fn mark(self) -> char {
        MARKS.iter().find(|(_, known)| *known == self).map_or(Self::UNCHARTED_MARK, |(mark, _)| *mark)
    }

    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Water | Self::Door(Door::Open | Door::Smashed))
    }

    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Door(Door::Closed | Door::Locked) | Self::Uncharted)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "a wall",
            Self::Cover => "low cover",
            Self::Water => "water",
            Self::Pit => "a pit",
            Self::Door(Door::Open) => "an open door",
            Self::Door(Door::Closed) => "a closed door",
            Self::Door(Door::Locked) => "a locked door",
            Self::Door(Door::Smashed) => "a smashed door",
            Self::Uncharted => "darkness",
        }
    }
}

/// A terrain as a board holds it: a place in tables, with a bit for each of the two commonest questions. Asking a
/// [`Terrain`] takes branches that no processor can guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Code(u8);

impl Code {
    const WALKABLE: u8 = 16;
    const OPAQUE: u8 = 32;
    /// Never set on a board. A copy can use it as it likes.
    const MARKED: u8 = 64;
    /// By [`Code::index`], and filled out with wall so that no index needs a check.
    pub(super) const TERRAINS: [Terrain; 16] = {
        let (mut all, mut index) = ([Terrain::Wall; 16], 0);
        all[MARKS.len()] = Terrain::Uncharted;
        while index < MARKS.len() {
            all[index] = MARKS[index].1;
            index += 1;
        }
        all
    };

    #[inline]
    pub(super) fn of(terrain: Terrain) -> Self {
        let index = match terrain {
            Terrain::Floor => 0,
            Terrain::Wall => 1,
            Terrain::Cover => 2,
            Terrain::Water => 3,
            Terrain::Pit => 4,
            Terrain::Door(Door::Closed) => 5,
            Terrain::Door(Door::Locked) => 6,
            Terrain::Door(Door::Open) => 7,
            Terrain::Door(Door::Smashed) => 8,
            Terrain::Uncharted => 9,
        };
        Self(
            index
                | (Self::WALKABLE * u8::from(terrain.is_walkable()))
                | (Self::OPAQUE * u8::from(terrain.blocks_sight())),
        )
    }

    pub(super) fn marked(self) -> Self {
        Self(self.0 | Self::MARKED)
    }

    pub(super) fn is_marked(self) -> bool {
        self.0 & Self::MARKED != 0
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0 & 15)
    }

    pub(super) fn terrain(self) -> Terrain {
        Self::TERRAINS[self.index()]
    }

    pub(super) fn is_walkable(self) -> bool {
        self.0 & Self::WALKABLE != 0
    }

    pub(super) fn blocks_sight(self) -> bool {
        self.0 & Self::OPAQUE != 0
    }
}
