//! A chronicle between its missions: the town's map, the squad's parlour, and the ending.

mod bar;
mod cards;
mod case;
mod dialogs;
mod ending;
mod map;
mod offers;
mod parlour;
mod roster;
mod sheet;
#[cfg(test)]
mod tests;
mod wares;

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

use self::offers::Offers;
use self::sheet::Sheet;
use super::battle::BattleScreen;
use super::bestiary::{BestiaryScreen, Lore};
use super::gfx::{COMPACT, Canvas};
use super::help::HelpScreen;
use super::input::Input;
use super::ladder::{Application, LadderScreen};
use super::saves::{Saver, Sitting};
use super::screen::{Next, Screen, Shell};
use super::settings::SettingsScreen;
use super::sound::{Mood, Sfx};
use super::widgets::{Heard, Hotspots};
use crate::chronicle::{Chapter, Close, Order};
use crate::game::Campaign;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Map,
    Parlour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialog {
    Prologue,
    News,
    /// For the member with this place.
    Level(usize),
    /// Asks before setting out with something left undone.
    Unready,
    Menu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Page(Page),
    Deal(usize),
    Member(usize),
    Order(Order),
    SetOut,
    Open(Dialog),
    Close,
    /// Something that only has a tooltip. They are numbered as they are drawn.
    Look(usize),
    Bestiary,
    Ladder,
    Help,
    Settings,
    Again,
    Title,
    Quit,
}

/// What the player has open and chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Choices {
    page: Page,
    dialog: Option<Dialog>,
    deal: usize,
    member: usize,
}

pub struct ChronicleScreen {
    /// It goes with the squad when that sets out.
    campaign: Option<Campaign>,
    saver: Saver,
    lore: Lore,
    choices: Choices,
    /// To the chosen member, as of the last action.
    offers: Offers,
    /// For a place on the ladder, once the chronicle is over.
    application: Option<Application>,
    hotspots: Hotspots<Action>,
}

impl ChronicleScreen {
    pub fn new(mut campaign: Campaign, mut saver: Saver) -> Self {
        saver.save_campaign(&mut campaign);
        let chronicle = campaign.chronicle();
        let dialog = match chronicle.close() {
            Some(_) => None,
            None if chronicle.chapter == Chapter(0) => Some(Dialog::Prologue),
            None => Some(Dialog::News),
        };
        let application = chronicle.close().and(saver.path()).map(Application::of_own);
        let (choices, lore) = (Choices { page: Page::Map, dialog, deal: 0, member: 0 }, saver.lore().clone());
        let offers = Offers::to(&campaign, choices.member);
        Self { campaign: Some(campaign), saver, lore, choices, offers, application, hotspots: Hotspots::new() }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Option<Next> {
        let (campaign, choices) = (self.campaign.as_mut()?, &mut self.choices);
        match action {
            Action::Page(page) => choices.page = page,
            Action::Deal(deal) => choices.deal = deal,
            Action::Member(member) => (choices.page, choices.member) = (Page::Parlour, member),
            Action::SetOut if choices.dialog.is_none() && !cards::worries(campaign, choices.deal).is_empty() => {
                choices.dialog = Some(Dialog::Unready);
            }
            Action::SetOut => return self.order(Order::Embark(self.choices.deal), shell),
            Action::Order(order) => return self.order(order, shell),
            Action::Open(dialog) => choices.dialog = Some(dialog),
            Action::Close => {
                let is_morning = choices.dialog == Some(Dialog::News);
                choices.dialog = next_level(campaign).filter(|_| is_morning);
            }
            Action::Look(_) => {}
            Action::Bestiary => {
                return Some(Next::over(BestiaryScreen::new(campaign.premise().content().clone(), self.lore.clone())));
            }
            Action::Ladder => return Some(Next::over(LadderScreen::new(Some(campaign.premise().seed)))),
            Action::Help => return Some(Next::over(HelpScreen::new())),
            Action::Settings => return Some(Next::over(SettingsScreen::new())),
            Action::Again => return Some(Next::Chronicle(campaign.premise().clone())),
            Action::Title => return Some(Next::Title),
            Action::Quit => return Some(Next::Quit),
        }
        None
    }

    fn order(&mut self, order: Order, shell: &mut Shell) -> Option<Next> {
        let campaign = self.campaign.as_mut()?;
        // A mod's case that cannot be staged must not be set out on, or the save could never go on.
        let (premise, chronicle) = (campaign.premise(), campaign.chronicle());
        if let Order::Embark(deal) = order
            && let Some(Err(why)) = chronicle.deals.get(deal).map(|deal| premise.stage(chronicle, deal))
        {
            shell.notice = Some(format!("This case cannot be played: {why}."));
            return None;
        }
        shell.notice = campaign.order(order).err().map(|why| format!("{why}."));
        if shell.notice.is_some() {
            shell.speaker.play(Sfx::Refuse);
        }
        self.saver.save_campaign(campaign);
        self.choices.dialog = next_level(campaign).filter(|_| matches!(order, Order::Upgrade { .. } | Order::Hire(_)));
        campaign.chronicle().deal()?;
        Some(match campaign.sortie() {
            Ok(game) => {
                let sitting = Sitting { game, past: None, saver: std::mem::take(&mut self.saver) };
                Next::instead(BattleScreen::new(sitting).within(self.campaign.take()?))
            }
            Err(error) => Next::Trouble(format!("{error:#}")),
        })
    }

    /// What a key means when no button has taken it.
    fn shortcut(&self, code: KeyCode) -> Option<Action> {
        let chronicle = self.campaign.as_ref()?.chronicle();
        let place = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3, KeyCode::Key4, KeyCode::Key5, KeyCode::Key6];
        let place = place.iter().position(|&key| key == code);
        Some(match (self.choices.dialog, self.choices.page, code) {
            // Not Enter, which was pressed to get here and may be pressed once too often.
            (_, _, KeyCode::Escape) if chronicle.close().is_some() => Action::Title,
            _ if chronicle.close().is_some() => return None,
            (Some(Dialog::Unready), _, KeyCode::Enter) | (None, Page::Map, KeyCode::Enter) => Action::SetOut,
            (Some(Dialog::Level(member)), ..) if code != KeyCode::Escape => {
                let member = chronicle.members.get(member)?;
                Action::Order(Order::Upgrade { who: member.recruit, upgrade: *member.choice.get(place?)? })
            }
            (Some(_), _, KeyCode::Escape | KeyCode::Enter) => Action::Close,
            (Some(_), ..) => return None,
            (None, Page::Parlour, KeyCode::Escape | KeyCode::Enter | KeyCode::S) => Action::Page(Page::Map),
            (None, Page::Map, KeyCode::Escape) => Action::Open(Dialog::Menu),
            (None, _, KeyCode::S) => Action::Page(Page::Parlour),
            (None, _, KeyCode::F1) => Action::Help,
            (None, Page::Map, _) => Action::Deal(place.filter(|&it| it < chronicle.deals.len())?),
            (None, Page::Parlour, _) => Action::Member(place.filter(|&it| it < chronicle.members.len())?),
        })
    }
}

fn next_level(campaign: &Campaign) -> Option<Dialog> {
    campaign
        .chronicle()
        .members
        .iter()
        .position(|member| member.serves() && !member.choice.is_empty())
        .map(Dialog::Level)
}

impl Screen for ChronicleScreen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        let action = match (self.hotspots.handle(input), input) {
            (Heard::Pressed(action), _) => action,
            (Heard::Nothing, &Input::Key { code, repeat: false, .. }) => self.shortcut(code)?,
            _ => return None,
        };
        let before = self.choices;
        let next = self.act(action, shell);
        self.offers = self.campaign.as_ref().map(|it| Offers::to(it, self.choices.member)).unwrap_or_default();
        if (before.page, before.dialog) != (self.choices.page, self.choices.dialog) {
            self.hotspots.blur();
        }
        next
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        let Some(campaign) = &self.campaign else { return false };
        self.hotspots.clear();
        let mut sheet = Sheet::new(canvas, &mut self.hotspots, campaign, &self.lore, self.choices);
        if let Some(close) = campaign.chronicle().close() {
            sheet.draw_ending(close, self.application.as_ref().map_or("", Application::status));
        } else {
            match self.choices.page {
                Page::Map => sheet.draw_map(),
                Page::Parlour => sheet.draw_parlour(&self.offers),
            }
            sheet.draw_roster();
            sheet.draw_bar();
            sheet.draw_dialog();
        }
        self.hotspots.finish(canvas);
        if let Some(trouble) = self.saver.trouble() {
            canvas.notice(trouble);
        }
        false
    }

    fn poll(&mut self, _: &mut Canvas) -> bool {
        self.application.as_mut().is_some_and(Application::poll)
    }

    fn mood(&self) -> Option<Mood> {
        let campaign = self.campaign.as_ref()?;
        let dread = campaign.chronicle().awakening.0 as f32 / campaign.premise().saga().awakening.limit.0 as f32;
        Some(Mood {
            dread: if campaign.chronicle().close() == Some(Close::Victory) { 0.0 } else { dread.min(1.0) },
            combat: 0.0,
        })
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
