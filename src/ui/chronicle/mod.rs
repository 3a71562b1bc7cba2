//! A chronicle between its missions: the town's map, the squad's parlour, and the ending.

mod bar;
mod cards;
mod case;
mod dialogs;
mod dilemma;
mod ending;
mod lessons;
mod map;
mod offers;
mod painter;
mod roster;
mod sleeper;
mod squad_page;
#[cfg(test)]
mod tests;
mod wares;

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

use self::offers::Offers;
use self::painter::PagePainter;
use super::battle::BattleScreen;
use super::bestiary::{BestiaryScreen, KnownMonsters};
use super::gfx::{COMPACT, Canvas};
use super::help::HelpScreen;
use super::input::Input;
use super::ladder::{LadderScreen, PastRunsScreen, Submission, past_runs};
use super::saves::{BattleSession, Saver};
use super::screen::{Next, Screen, Shell};
use super::settings::SettingsScreen;
use super::share::ShareScreen;
use super::sound::{Mood, Sfx};
use super::widgets::{Heard, Hotspots, TextField};
use crate::chronicle::{Chapter, ChronicleEnding, Name, Order};
use crate::content::{Sources, limits};
use crate::dice::Seed;
use crate::game::ChronicleSession;
use crate::ladder::PastRun;
use crate::share::ShareOffer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Map,
    Squad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialog {
    Prologue,
    /// The first night's lesson with this place.
    Lesson(usize),
    News,
    Dilemma,
    /// What came of the dilemma.
    Outcome,
    Sleeper,
    /// The ending's retelling of the run.
    Story,
    /// For the chosen member.
    Rename,
    /// For the member with this place.
    LevelUp(usize),
    /// Asks before setting out with something left undone.
    Unready,
    Menu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Page(Page),
    OpenCase(usize),
    Member(usize),
    Order(Order),
    SetOut,
    Open(Dialog),
    Close,
    /// Something that only has a tooltip. They are numbered as they are drawn.
    Look(usize),
    Bestiary,
    Ladder,
    Share,
    Help,
    Settings,
    Again,
    NewChronicle,
    PastRuns,
    /// Gives the chosen member the name that has been typed.
    Rename,
    Title,
    Quit,
}

/// What the player has open and chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Choices {
    page: Page,
    dialog: Option<Dialog>,
    open_case: usize,
    member: usize,
}

pub struct ChronicleScreen {
    /// It goes with the squad when that sets out.
    session: Option<ChronicleSession>,
    saver: Saver,
    known_monsters: KnownMonsters,
    choices: Choices,
    /// To the chosen member, as of the last action.
    offers: Offers,
    /// For a place on the ladder, once the chronicle is over.
    submission: Option<Submission>,
    /// Whether the player has yet to finish a chronicle.
    is_first_run: bool,
    /// What the ending has to say of the record of past runs.
    record_note: String,
    new_name: TextField,
    hotspots: Hotspots<Action>,
}

impl ChronicleScreen {
    pub fn new(mut session: ChronicleSession, mut saver: Saver) -> Self {
        saver.save_chronicle(&mut session);
        let chronicle = session.chronicle();
        let dialog = match chronicle.ending() {
            Some(_) => (!chronicle.memories.is_empty()).then_some(Dialog::Story),
            None if chronicle.chapter == Chapter(0) => Some(Dialog::Prologue),
            None => Some(Dialog::News),
        };
        let submission = chronicle.ending().and(saver.path()).map(Submission::of_own);
        let (choices, known_monsters) =
            (Choices { page: Page::Map, dialog, open_case: 0, member: 0 }, saver.known_monsters().clone());
        let offers = Offers::to(&session, choices.member);
        // A game that is not saved has no home to keep a record in.
        let is_saved = saver.path().is_some();
        Self {
            is_first_run: is_saved
                && chronicle.chapter == Chapter(0)
                && past_runs().is_ok_and(|past| past.runs.is_empty()),
            record_note: if is_saved { record(&session) } else { String::new() },
            new_name: TextField::new("", limits::NAME),
            session: Some(session),
            saver,
            known_monsters,
            choices,
            offers,
            submission,
            hotspots: Hotspots::new(),
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Option<Next> {
        let (session, choices) = (self.session.as_mut()?, &mut self.choices);
        match action {
            Action::Page(page) => (choices.page, choices.dialog) = (page, None),
            Action::OpenCase(open_case) => choices.open_case = open_case,
            Action::Member(member) => (choices.page, choices.member) = (Page::Squad, member),
            Action::SetOut if session.chronicle().dilemma.is_some() => choices.dialog = Some(Dialog::Dilemma),
            Action::SetOut if choices.dialog.is_none() && !cards::worries(session, choices.open_case).is_empty() => {
                choices.dialog = Some(Dialog::Unready);
            }
            Action::SetOut => return self.order(Order::Embark(self.choices.open_case), shell),
            Action::Order(order) => return self.order(order, shell),
            Action::Open(Dialog::Rename) => {
                choices.dialog = Some(Dialog::Rename);
                self.new_name.set("");
            }
            Action::Rename => {
                let who = session.chronicle().members.get(choices.member)?.recruit;
                choices.dialog = None;
                return self.order(Order::Rename { who, name: Name::new(self.new_name.text())? }, shell);
            }
            Action::Open(dialog @ Dialog::Lesson(_)) => (choices.page, choices.dialog) = (Page::Map, Some(dialog)),
            Action::Open(dialog) => choices.dialog = Some(dialog),
            Action::Close => {
                let lesson = |place| (place < session.setup().rules().lessons.len()).then_some(Dialog::Lesson(place));
                choices.dialog = match choices.dialog {
                    Some(Dialog::Prologue) if self.is_first_run => lesson(0),
                    Some(Dialog::Lesson(place)) => lesson(place + 1),
                    Some(Dialog::News) if session.chronicle().dilemma.is_some() => Some(Dialog::Dilemma),
                    Some(Dialog::News | Dialog::Outcome) => next_level_up(session),
                    _ => None,
                };
            }
            Action::PastRuns => return Some(Next::over(PastRunsScreen::new())),
            Action::NewChronicle => {
                let mut setup = session.setup().clone();
                (setup.seed, setup.tier) = (Seed::fresh(), next_tier(session));
                return Some(Next::Chronicle(setup));
            }
            Action::Look(_) => {}
            Action::Bestiary => {
                return Some(Next::over(BestiaryScreen::new(
                    session.setup().content().clone(),
                    self.known_monsters.clone(),
                )));
            }
            Action::Ladder => return Some(Next::over(LadderScreen::new(Some(session.setup().seed)))),
            Action::Share => {
                let offer = ShareOffer::of_chronicle(session.setup(), &Sources::built_in());
                return Some(Next::over(ShareScreen::new(offer)));
            }
            Action::Help => return Some(Next::over(HelpScreen::new())),
            Action::Settings => return Some(Next::over(SettingsScreen::new())),
            Action::Again => return Some(Next::Chronicle(session.setup().clone())),
            Action::Title => return Some(Next::Title),
            Action::Quit => return Some(Next::Quit),
        }
        None
    }

    fn order(&mut self, order: Order, shell: &mut Shell) -> Option<Next> {
        let session = self.session.as_mut()?;
        // A mod's case that cannot be staged must not be set out on, or the save could never go on.
        let (setup, chronicle) = (session.setup(), session.chronicle());
        if let Order::Embark(open_case) = order
            && let Some(Err(why)) =
                chronicle.open_cases.get(open_case).map(|open_case| setup.mission_scene(chronicle, open_case))
        {
            shell.notice = Some(format!("This case cannot be played: {why}."));
            return None;
        }
        shell.notice = session.order(order).err().map(|why| format!("{why}."));
        if shell.notice.is_some() {
            shell.speaker.play(Sfx::Refuse);
        }
        self.saver.save_chronicle(session);
        self.choices.dialog = match order {
            Order::Decide(_) if session.chronicle().dilemma.is_some() => Some(Dialog::Dilemma),
            Order::Decide(_) => Some(Dialog::Outcome),
            Order::Upgrade { .. } | Order::Hire(_) => next_level_up(session),
            _ => None,
        };
        session.chronicle().open_case()?;
        Some(match session.start_mission() {
            Ok(game) => {
                let battle_session =
                    BattleSession { game: game.into(), past: None, saver: std::mem::take(&mut self.saver) };
                Next::instead(BattleScreen::new(battle_session).within(self.session.take()?))
            }
            Err(error) => Next::Trouble(format!("{error:#}")),
        })
    }

    /// What a key means when no button has taken it.
    fn shortcut(&self, code: KeyCode) -> Option<Action> {
        let chronicle = self.session.as_ref()?.chronicle();
        let is_at_the_end = chronicle.ending().is_some() && self.choices.dialog.is_none();
        let place = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3, KeyCode::Key4, KeyCode::Key5, KeyCode::Key6];
        let place = place.iter().position(|&key| key == code);
        Some(match (self.choices.dialog, self.choices.page, code) {
            // Not Enter, which was pressed to get here and may be pressed once too often.
            (_, _, KeyCode::Escape) if is_at_the_end => Action::Title,
            _ if is_at_the_end => return None,
            (Some(Dialog::Unready), _, KeyCode::Enter) | (None, Page::Map, KeyCode::Enter) => Action::SetOut,
            (Some(Dialog::LevelUp(member)), ..) if code != KeyCode::Escape => {
                let member = chronicle.members.get(member)?;
                Action::Order(Order::Upgrade { who: member.recruit, upgrade: *member.choice.get(place?)? })
            }
            (Some(Dialog::Dilemma), ..) if code != KeyCode::Escape => {
                let choices =
                    self.session.as_ref()?.setup().content().dilemmas[chronicle.dilemma?.dilemma].choices.len();
                Action::Order(Order::Decide(place.filter(|&it| it < choices)?))
            }

            (Some(Dialog::Lesson(_)), _, KeyCode::Escape)
            | (None, Page::Squad, KeyCode::Escape | KeyCode::Enter | KeyCode::S) => Action::Page(Page::Map),
            (Some(Dialog::Rename), _, KeyCode::Enter) => Action::Rename,
            (Some(_), _, KeyCode::Escape | KeyCode::Enter) => Action::Close,
            (Some(_), ..) => return None,

            (None, Page::Map, KeyCode::Escape) => Action::Open(Dialog::Menu),
            (None, _, KeyCode::S) => Action::Page(Page::Squad),
            (None, _, KeyCode::R) => Action::Order(Order::Rest),
            (None, _, KeyCode::F1) => Action::Help,
            (None, Page::Map, _) => Action::OpenCase(place.filter(|&it| it < chronicle.open_cases.len())?),
            (None, Page::Squad, _) => Action::Member(place.filter(|&it| it < chronicle.members.len())?),
        })
    }
}

/// A victory leads to the tier above.
fn next_tier(session: &ChronicleSession) -> usize {
    let (setup, has_won) = (session.setup(), session.chronicle().ending() == Some(ChronicleEnding::Victory));
    (setup.tier + usize::from(has_won)).min(setup.rules().tiers.len())
}

/// Enters a finished chronicle among the past runs, and says what that opens, or why it cannot be entered.
fn record(session: &ChronicleSession) -> String {
    let (setup, tier) = (session.setup(), next_tier(session));
    match PastRun::of(setup, session.chronicle()).map(|run| past_runs()?.add(run)) {
        Some(Err(error)) => format!("It cannot be kept among the past runs: {error:#}."),
        Some(Ok(())) if tier > setup.tier => format!("Tier {tier} is open. {}", setup.rules().tiers[tier - 1].text),
        _ => String::new(),
    }
}

fn next_level_up(session: &ChronicleSession) -> Option<Dialog> {
    session
        .chronicle()
        .members
        .iter()
        .position(|member| member.serves() && !member.choice.is_empty())
        .map(Dialog::LevelUp)
}

impl Screen for ChronicleScreen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        let action = match (self.hotspots.handle(input), input) {
            (Heard::Pressed(action), _) => action,
            (Heard::Nothing, _)
                if self.choices.dialog == Some(Dialog::Rename)
                    && !matches!(input, Input::Key { code: KeyCode::Enter, .. })
                    && self.new_name.handle(input) =>
            {
                return None;
            }
            (Heard::Nothing, &Input::Key { code, repeat: false, .. }) => self.shortcut(code)?,
            _ => return None,
        };
        let before = self.choices;
        let next = self.act(action, shell);
        self.offers = self.session.as_ref().map(|it| Offers::to(it, self.choices.member)).unwrap_or_default();
        if (before.page, before.dialog) != (self.choices.page, self.choices.dialog) {
            self.hotspots.blur();
        }
        next
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        let Some(session) = &self.session else { return false };
        self.hotspots.clear();
        let mut sheet = PagePainter::new(canvas, &mut self.hotspots, session, &self.known_monsters, self.choices);
        if let Some(ending) = session.chronicle().ending() {
            sheet.draw_ending(ending, self.submission.as_ref().map_or("", Submission::status), &self.record_note);
        } else {
            match self.choices.page {
                Page::Map => sheet.draw_map(self.offers.rest.as_ref()),
                Page::Squad => sheet.draw_squad_page(&self.offers),
            }
            sheet.draw_roster();
            sheet.draw_bar();
        }
        sheet.draw_dialog(&self.new_name);
        if self.choices.dialog == Some(Dialog::Rename) && self.hotspots.focused().is_none() {
            self.hotspots.focus_on(Action::Rename);
        }
        self.hotspots.finish(canvas);
        if let Some(trouble) = self.saver.trouble() {
            canvas.notice(trouble);
        }
        false
    }

    fn poll(&mut self, _: &mut Canvas) -> bool {
        self.submission.as_mut().is_some_and(Submission::poll)
    }

    fn mood(&self) -> Option<Mood> {
        let session = self.session.as_ref()?;
        let dread = session.chronicle().awakening.0 as f32 / session.setup().rules().awakening.limit.0 as f32;
        Some(Mood {
            dread: if session.chronicle().ending() == Some(ChronicleEnding::Victory) { 0.0 } else { dread.min(1.0) },
            combat: 0.0,
        })
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}
