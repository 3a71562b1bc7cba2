use macroquad::input::KeyCode::{self, Backspace, Delete, Down, Enter, Escape, Home, Left, Right, Space, Tab, Up};
use macroquad::math::{Rect, vec2};

use super::hotspots::Kind;
use super::*;
use crate::ui::input::Input;

fn place(column: u8, row: u8) -> Rect {
    Rect::new(110.0 * f32::from(column), 50.0 * f32::from(row), 100.0, 40.0)
}

/// `a b` over `c d`, and perhaps a dialog with `y` and `n`.
fn draw(hotspots: &mut Hotspots<char>, has_dialog: bool) {
    hotspots.clear();
    for (action, column, row) in [('a', 0, 0), ('b', 1, 0), ('c', 0, 1), ('d', 1, 1)] {
        hotspots.add(place(column, row), action);
    }
    if has_dialog {
        hotspots.trap();
        hotspots.add(place(3, 3), 'y');
        hotspots.add(place(4, 3), 'n');
    }
}

fn visits(hotspots: &mut Hotspots<char>, keys: &[KeyCode]) -> String {
    let visit = |&code| {
        hotspots.handle(&Input::key(code));
        hotspots.focused().unwrap_or('-')
    };
    keys.iter().map(visit).collect()
}

#[test]
fn arrows_go_by_place_and_tab_by_order_and_enter_presses_only_what_has_the_focus() {
    let mut hotspots = Hotspots::new();
    draw(&mut hotspots, false);
    assert_eq!(hotspots.handle(&Input::key(Enter)), Heard::Nothing);
    assert_eq!(visits(&mut hotspots, &[Down, Down, Down, Right, Up, Left, Tab, Tab, Tab, Tab]), "accdbabcda");
    assert_eq!(hotspots.handle(&Input::key(Space)), Heard::Pressed('a'));
    assert_eq!(hotspots.handle(&Input::Key { code: Enter, shift: false, repeat: true }), Heard::Taken);
    assert_eq!(hotspots.handle(&Input::key(Escape)), Heard::Nothing);

    hotspots.handle(&Input::Point(place(1, 1).center()));
    assert_eq!((hotspots.focused(), hotspots.pointed()), (None, Some('d')));
}

#[test]
fn a_dialog_traps_the_mouse_and_the_keys_and_gives_the_focus_back() {
    let mut hotspots = Hotspots::new();
    draw(&mut hotspots, false);
    visits(&mut hotspots, &[Tab, Tab]);
    draw(&mut hotspots, true);
    assert_eq!(hotspots.handle(&Input::key(Enter)), Heard::Nothing);
    assert_eq!(visits(&mut hotspots, &[Tab, Up, Left, Tab, Tab]), "yyyny");
    assert_eq!(hotspots.handle(&Input::Click(place(0, 0).center())), Heard::Taken);
    draw(&mut hotspots, false);
    assert_eq!(hotspots.focused(), Some('b'));
}

#[test]
fn a_slider_takes_arrows_clicks_and_drags_within_its_ends() {
    let (mut hotspots, rect) = (Hotspots::new(), Rect::new(0.0, 0.0, 276.0, 30.0));
    hotspots.add_kind(rect, 's', Kind::Slider(0.98));
    hotspots.focus_on('s');
    assert_eq!(hotspots.handle(&Input::key(Right)), Heard::Slid('s', 1.0));
    assert_eq!(hotspots.handle(&Input::Click(vec2(62.0, 9.0))), Heard::Slid('s', 0.25));
    assert_eq!(hotspots.handle(&Input::Drag { from: rect.center(), by: vec2(-900.0, 99.0) }), Heard::Slid('s', 0.0));
}

#[test]
fn a_list_scrolls_to_follow_the_focus_and_its_hidden_rows_take_no_clicks() {
    let (mut hotspots, mut list, area) = (Hotspots::new(), ScrollList::default(), Rect::new(0.0, 0.0, 200.0, 100.0));
    let shown = |list: &mut ScrollList, hotspots: &mut Hotspots<usize>| {
        hotspots.clear();
        let rows = list.lay_out(hotspots, area, (10, 30.0), |index| index);
        hotspots.add(Rect::new(0.0, 150.0, 200.0, 30.0), 99);
        rows.iter().map(|row| row.index).collect::<Vec<_>>()
    };
    assert_eq!(shown(&mut list, &mut hotspots), [0, 1, 2]);
    assert_eq!(hotspots.handle(&Input::Click(vec2(50.0, 115.0))), Heard::Nothing);
    for expected in (0..10).chain([99]) {
        hotspots.handle(&Input::key(Down));
        assert!(shown(&mut list, &mut hotspots).contains(&expected.min(9)));
        assert_eq!(hotspots.focused(), Some(expected));
    }
    assert!(list.handle(&Input::Wheel(true), area.center()));
    assert_eq!(shown(&mut list, &mut hotspots), [5, 6, 7]);
    assert!(list.handle(&Input::Click(vec2(195.0, 1.0)), area.center()));
    assert_eq!(shown(&mut list, &mut hotspots), [0, 1, 2]);
}

#[test]
fn a_field_edits_by_whole_characters_and_a_paste_is_cut_to_one_line_that_fits() {
    let mut field = TextField::new("añб", 6);
    for input in [Input::key(Left), Input::key(Backspace), Input::Text("海\n\tx".to_owned()), Input::key(Delete)] {
        assert!(field.handle(&input));
    }
    assert_eq!(field.text(), "a海x");
    for input in [Input::key(Delete), Input::key(Home), Input::key(Backspace), Input::Text("123456".to_owned())] {
        field.handle(&input);
    }
    assert_eq!(field.text(), "123a海x");
    assert!(!field.handle(&Input::key(Escape)));
}

#[test]
fn a_pasted_name_loses_the_marks_that_set_its_direction() {
    let mut field = TextField::new("", 3);
    field.handle(&Input::Text("\u{202b}דנה\u{202c}".to_owned()));
    assert_eq!(field.text(), "דנה");
}

#[test]
fn a_panel_grows_wider_only_when_it_is_too_tall_and_then_cuts_only_its_longest_parts() {
    let size = |area: f32| grown(200.0, vec2(400.0, 100.0), |width| (area / width).ceil());
    assert_eq!([10_000.0, 26_400.0, 90_000.0].map(size), [vec2(200.0, 50.0), vec2(264.0, 100.0), vec2(400.0, 100.0)]);
    assert_eq!(shares(&[90.0, 10.0, 50.0], 150.0), [90.0, 10.0, 50.0]);
    assert_eq!(shares(&[90.0, 10.0, 50.0], 90.0), [40.0, 10.0, 40.0]);
}
