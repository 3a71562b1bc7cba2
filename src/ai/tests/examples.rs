//! The two published scores.

use super::*;

const BELLOWER: &str = r#"hp: 24, ap: 3, abilities: ["roar"], brain: [(
    actions: [(ability: "roar", score: [Per(FoesAffected, 25), Per(MoveAp, -10)])],
    approach: Nearest,
)]"#;

const RIFLEMAN: &str = r#"hp: 6, ap: 3, clip: 10, abilities: ["reload"], brain: [(actions: [(
    ability: "reload",
    score: [Curve(AmmoPercent, [(0, 100), (100, 0)]), If(InCover, 30, -5), Per(NearestFoeDistance, 1)],
)])]"#;

fn terms_at(s: &TestBattle, cell: (i16, i16)) -> (Score, Vec<(i32, Score)>) {
    let candidate = candidates(s, "s").into_iter().find(|candidate| candidate.from == cell.into()).unwrap();
    (candidate.score, candidate.terms.iter().map(|term| (term.value, term.points)).collect())
}

#[test]
fn roar_scores_90_a_step_left_50_in_place_and_minus_10_a_step_right() {
    let boards = [
        (Grid::Square, [".D....", "O.....", "...s..", "A.....", ".V...."], 9),
        (Grid::Hex, ["..D...", "O.....", "...s..", "A.....", "..V..."], 7),
    ];
    for (grid, rows, cells) in boards {
        let mut s = their_turn(&sketch(grid, &rows).subject(BELLOWER));
        assert_eq!(terms_at(&s, (2, 2)), (90, vec![(4, 100), (1, -10)]));
        assert_eq!(terms_at(&s, (3, 2)), (50, vec![(2, 50), (0, 0)]));
        assert_eq!(terms_at(&s, (4, 2)), (-10, vec![(0, 0), (1, -10)]));
        assert_eq!(candidates(&s, "s").len(), cells);
        s.let_brains_play();
        assert_eq!((s.at("s"), ["D", "V", "O", "A"].map(|id| s.sanity(id))), ((2, 2), [8, 7, 12, 10]));
    }
}

#[test]
fn reload_scores_95_with_three_rounds_in_ten_in_the_open_thirty_cells_away() {
    on_both(|grid| {
        let terms = |beside: char| {
            let row = format!("s{beside}{}D", ".".repeat(28));
            terms_at(&their_turn(&sketch(grid, &[row]).subject(RIFLEMAN).with("s", "ammo: 3")), (0, 0))
        };
        assert_eq!(terms('.'), (95, vec![(30, 70), (0, -5), (30, 30)]));
        assert_eq!(terms('o').0, 130);
    });
}
