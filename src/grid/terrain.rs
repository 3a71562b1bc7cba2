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
