use fontdb::Database;
use macroquad::math::{Rect, vec2};

use super::fonts::{FontId, Fonts};
use super::palette::TEXT;
use super::shaping::Shaped;
use super::*;
use crate::ui::widgets::Look;

const STYLE: Style = Face::Sans.at(14.0, TEXT);

fn no_system() -> Database {
    panic!("the system's fonts were listed");
}

fn shaped(text: &str) -> Shaped {
    Shaped::new(text, Face::Sans, &mut Fonts::new(no_system).unwrap())
}

/// From left to right.
fn glyphs(text: &str) -> Vec<u16> {
    shaped(text).glyphs.iter().map(|glyph| glyph.id).collect()
}

fn canvas() -> Canvas {
    let mut canvas = Canvas::new(Art::load(&[]).unwrap()).unwrap();
    canvas.begin(ROOMY, 1.0);
    canvas
}

#[test]
fn arabic_is_joined_and_read_from_the_right() {
    // The letters of "محمد" in their final, medial and initial forms, each shaped alone.
    let forms = ["\u{feaa}", "\u{fee4}", "\u{fea4}", "\u{fee3}"].map(|form| glyphs(form)[0]);
    assert_eq!(glyphs("محمد"), forms);
    let line = shaped("محمد");
    assert_eq!([line.caret(0), line.caret("محمد".len())].map(f32::to_bits), [line.width, 0.0].map(f32::to_bits));
}

#[test]
fn a_name_keeps_its_place_in_a_sentence() {
    assert_eq!(glyphs("ليلى بدر: 3 HP"), ["بدر", " ", "ليلى", ": 3 HP"].map(glyphs).concat());
    assert!(glyphs("a\u{202e}b hits").ends_with(&glyphs("b hits")));
}

#[test]
fn the_system_is_asked_only_for_a_character_that_is_missing() {
    fn system() -> Database {
        let mut fonts = Database::new();
        fonts.load_font_data(include_bytes!(concat!(env!("OUT_DIR"), "/serif-italic.otf")).to_vec());
        fonts
    }
    shaped("Ктулху φθάνει à\tInnsmouth…\u{200d}\n");

    let mut fonts = Fonts::new(system).unwrap();
    let is_rare = |&it: &char| fonts.with(it, Face::Sans).is_none() && fonts.with(it, Face::Italic).is_some();
    let rare = ('\u{e000}'..='\u{f8ff}').find(is_rare).unwrap();
    let [common, found, lacking] = Shaped::new(&format!("a{rare}海"), Face::Sans, &mut fonts).glyphs[..] else {
        panic!()
    };
    assert_eq!([common.font, lacking.font], [FontId::from(Face::Sans); 2]);
    assert!(found.id != 0 && found.font != common.font && found.font != Face::Italic.into());
}

#[test]
fn lines_break_between_words_or_chinese_characters_and_say_when_there_is_more() {
    let canvas = canvas();
    let wrap = |text, widest, most| canvas.wrap(text, STYLE, canvas.measure(widest, STYLE) + 1.0, most);
    assert_eq!(wrap("the tide is out\nand in", "the tide is", 9), ["the tide is", "out", "and in"]);
    assert_eq!(wrap("a 海神来了。", "a 海神", 9), ["a 海神", "来了。"]);
    assert_eq!(wrap("mmmmm", "mm", 9), ["mm", "mm", "m"]);
    assert_eq!(wrap("e\u{301}e\u{301}", "", 9), ["e\u{301}", "e\u{301}"]);
    assert_eq!(wrap("tide in, tidewater out", "tide in, tide", 1), ["tide in,…"]);
}

#[test]
fn a_long_line_in_a_field_keeps_its_caret_in_view() {
    let canvas = canvas();
    for text in ["the tide is out at Innsmouth", "المد والجزر في المدينة القديمة", "a海b神 ليلى e\u{301} 12 بدر end"]
    {
        for caret in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
            let (shown, x) = canvas.around_caret(text, caret, STYLE, 80.0);
            assert!(canvas.measure(&shown, STYLE) < 80.1 && (0.0..80.1).contains(&x), "{shown} {x}");
        }
    }
    assert!(canvas.around_caret("the tide is out at Innsmouth", 28, STYLE, 80.0).0.ends_with("mouth"));
}

#[test]
fn the_proof_finds_text_that_leaves_its_panel_or_the_window_or_meets_other_text() {
    let mut canvas = canvas();
    canvas.text("hidden", vec2(10.0, 20.0), Anchor::Left, STYLE);
    canvas.panel(Rect::new(0.0, 0.0, 100.0, 100.0), Look::Plain);
    for (text, x, y) in
        [("fits", 10.0, 20.0), ("wide", 90.0, 40.0), ("one", 10.0, 60.0), ("two", 20.0, 62.0), ("far", 1270.0, 9.0)]
    {
        canvas.text(text, vec2(x, y), Anchor::Left, STYLE);
    }
    let expected = [
        r#""wide" at [90, 40] leaves its panel"#,
        r#""one" at [10, 60] runs into "two""#,
        r#""far" at [1270, 9] leaves the window"#,
    ];
    assert_eq!(canvas.proof.faults(), expected);
}
