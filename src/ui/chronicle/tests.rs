use macroquad::input::KeyCode::{Enter, Escape, Key1, Key2, Key3, S};
use macroquad::math::Rect;

use super::*;
use crate::testing::test_chronicle;

fn press(screen: &mut ChronicleScreen, keys: &[KeyCode]) -> Option<Next> {
    keys.iter().fold(None, |_, &key| screen.handle(&Input::key(key), &mut Shell::default()))
}

fn second_morning() -> ChronicleScreen {
    let mut session = ChronicleSession::new(test_chronicle(None, 3));
    while session.advance().is_some() {}
    let mut game = session.start_mission().unwrap();
    while game.advance().is_some() {}
    session.finish_mission(&mut game).unwrap();
    ChronicleScreen::new(session, Saver::never())
}

#[test]
fn a_key_meant_for_a_dialog_or_the_squad_page_does_not_set_out() {
    let mut screen = ChronicleScreen::new(ChronicleSession::new(test_chronicle(None, 3)), Saver::never());
    assert!(press(&mut screen, &[Key2, Enter, S, Enter, Escape, Enter]).is_none());
    assert_eq!(screen.choices, Choices { page: Page::Map, dialog: None, open_case: 0, member: 0 });
    assert!(matches!(press(&mut screen, &[Key2, Enter]), Some(Next::Instead(_))));
}

#[test]
fn the_news_leads_to_each_level_and_setting_out_asks_about_one_that_was_put_off() {
    let mut screen = second_morning();
    press(&mut screen, &[Enter, Key2]);
    assert_eq!(screen.choices.dialog, Some(Dialog::LevelUp(1)));
    assert_eq!(screen.session.as_ref().unwrap().chronicle().members[0].experience_level, 1);
    assert!(press(&mut screen, &[Escape, Enter]).is_none());
    assert_eq!(screen.choices.dialog, Some(Dialog::Unready));
    assert!(press(&mut screen, &[Enter]).is_some());
}

#[test]
fn an_offer_gives_what_it_says_at_its_price_and_is_renewed_once_taken() {
    let mut screen = second_morning();
    press(&mut screen, &[Enter, Escape, S]);
    let state = |screen: &ChronicleScreen| {
        let (session, member) = (screen.session.as_ref().unwrap(), screen.choices.member);
        (session.setup().vitals(session.chronicle(), &session.chronicle().members[member]), session.chronicle().funds)
    };
    let mut taken = 0;
    for (key, course) in [Key1, Key2, Key3].into_iter().flat_map(|key| [(key, 1), (key, 2)]) {
        press(&mut screen, &[key]);
        let Some(offer) = screen.offers.care.get(course).filter(|it| it.denial.is_none()) else { continue };
        let (order, label, price, (before, funds)) = (offer.order, offer.label.clone(), offer.price, state(&screen));
        let button = Rect::new(0.0, 0.0, 9.0, 9.0);
        screen.hotspots.add(button, Action::Order(order));
        screen.handle(&Input::Click(button.center()), &mut Shell::default());
        let (after, left) = state(&screen);
        let gains = [
            format!("Heal {} HP", after.hp.saturating_sub(before.hp)),
            format!("Restore {} sanity", after.sanity.saturating_sub(before.sanity)),
        ];
        assert_eq!((&label, price), (&gains[course - 1], Some(funds.saturating_sub(left))));
        assert!(screen.offers.care[course].denial.is_some(), "{label} is still on offer");
        taken += 1;
    }
    assert!(taken > 0, "nobody came home hurt");
}

#[test]
fn the_first_night_is_taught_and_typing_a_name_presses_no_shortcut() {
    let mut screen =
        ChronicleScreen::new(ChronicleSession::new(crate::testing::test_campaign(None, 3)), Saver::never());
    screen.is_first_run = true;
    press(&mut screen, &[Enter, Enter]);
    assert_eq!(screen.choices.dialog, Some(Dialog::Lesson(1)));
    press(&mut screen, &[Enter, S]);
    screen.act(Action::Open(Dialog::Rename), &mut Shell::default());
    press(&mut screen, &[S, Key2]);
    screen.handle(&Input::Text("Ada".to_owned()), &mut Shell::default());
    press(&mut screen, &[Enter]);
    assert_eq!(screen.choices, Choices { page: Page::Squad, dialog: None, open_case: 0, member: 0 });
    assert_eq!(screen.session.unwrap().chronicle().members[0].name, Name::new("Ada"));
}
