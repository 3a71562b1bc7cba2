use macroquad::input::KeyCode::{Enter, Escape, Key2, S};

use super::*;
use crate::testing::saga;

fn press(screen: &mut ChronicleScreen, keys: &[KeyCode]) -> Option<Next> {
    keys.iter().fold(None, |_, &key| screen.handle(&Input::key(key), &mut Shell::default()))
}

#[test]
fn a_key_meant_for_a_dialog_or_the_parlour_does_not_set_out() {
    let mut screen = ChronicleScreen::new(Campaign::new(saga(None, 3)), Saver::never());
    assert!(press(&mut screen, &[Key2, Enter, S, Enter, Escape, Enter]).is_none());
    assert_eq!(screen.choices, Choices { page: Page::Map, dialog: None, deal: 0, member: 0 });
    assert!(matches!(press(&mut screen, &[Key2, Enter]), Some(Next::Instead(_))));
}

#[test]
fn the_news_leads_to_each_level_and_setting_out_asks_about_one_that_was_put_off() {
    let mut campaign = Campaign::new(saga(None, 3));
    while campaign.advance().is_some() {}
    let mut game = campaign.sortie().unwrap();
    while game.advance().is_some() {}
    campaign.come_home(&mut game).unwrap();
    let mut screen = ChronicleScreen::new(campaign, Saver::never());
    press(&mut screen, &[Enter, Key2]);
    assert_eq!(screen.choices.dialog, Some(Dialog::Level(1)));
    assert_eq!(screen.campaign.as_ref().unwrap().chronicle().members[0].level, 1);
    assert!(press(&mut screen, &[Escape, Enter]).is_none());
    assert_eq!(screen.choices.dialog, Some(Dialog::Unready));
    assert!(press(&mut screen, &[Enter]).is_some());
}
