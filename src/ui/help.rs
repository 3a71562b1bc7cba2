//! The rules in brief, and the keys as they are now bound.

use macroquad::color::Color;
use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::gfx::palette::{GOLD, HURT, ICHOR, OMEN, SANITY, TEXT};
use super::gfx::{Anchor, COMPACT, Canvas, Face};
use super::input::Input;
use super::screen::{Next, Screen, Shell};
use super::settings::{Binding, Keys, SettingsScreen};
use super::widgets::{Heard, Hotspots, columns};

const RULES: [(&str, Color, &str); 7] = [
    ("move", GOLD, "A step costs 1 AP. Stay inside the dashed line, and enough is left to attack."),
    (
        "threat",
        OMEN,
        "Violet omens show whom each monster will go for. White pips will be lost, and hollow ones may. Point at an order to see what it saves.",
    ),
    (
        "cover",
        TEXT,
        "Low cover shields whoever is beside it from shots across it. Claws, chains and spells always land.",
    ),
    (
        "touched",
        SANITY,
        "At half sanity an investigator is Touched: spells grow stronger and omens show whole plans, but horrors cut deeper.",
    ),
    ("broken", SANITY, "At no sanity a mind breaks for a turn, and keeps a scar. A second break is the last."),
    ("downed", HURT, "At no HP an investigator is down, and soon dies unless a friend helps them up."),
    (
        "trail",
        ICHOR,
        "In a hunt, kill the prey before dread fills. Hurt, it runs and mends. It dodges one fire a round, so throw two.",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Back,
    Settings,
}

pub struct HelpScreen(Hotspots<Action>);

impl HelpScreen {
    pub fn new() -> Self {
        Self(Hotspots::new())
    }
}

impl Screen for HelpScreen {
    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        let closes = |code| code == KeyCode::Enter || shell.settings.keys.binding(code) == Some(Binding::Help);
        match (self.0.handle(input), input) {
            (Heard::Pressed(Action::Settings), _) => Some(Next::over(SettingsScreen::new())),
            (Heard::Pressed(Action::Back), _) => Some(Next::Back),
            (Heard::Nothing, &Input::Key { code, repeat: false, .. }) if closes(code) => Some(Next::Back),
            _ => input.is_back().then_some(Next::Back),
        }
    }

    fn frame(&mut self, canvas: &mut Canvas, shell: &mut Shell, _: f32) -> bool {
        self.0.clear();
        canvas.dim_backdrop();
        let body = canvas.sheet("How to play", TEXT, vec2(944.0, 584.0));
        let (style, mut y) = (Face::Sans.at(15.0, TEXT), body.y + 10.0);
        for (icon, colour, text) in RULES {
            canvas.icon(icon, vec2(body.x + 14.0, y + 9.0), 28.0, colour);
            y += 17.0 + canvas.paragraph(text, Rect::new(body.x + 42.0, y - 10.0, 440.0, 60.0), style, 20.0);
        }
        for (row, (keys, meaning)) in controls(&shell.settings.keys).iter().enumerate() {
            let at = vec2(body.x + 664.0, body.y + 10.0 + 22.8 * row as f32);
            canvas.text_within(keys, at, Anchor::Right, Face::SansBold.at(14.0, GOLD), 180.0);
            canvas.text(meaning, at + vec2(14.0, 0.0), Anchor::Left, Face::Sans.at(14.0, TEXT));
        }
        let buttons = Rect::new(body.center().x - 230.0, body.bottom() - 44.0, 460.0, 44.0);
        for (rect, (label, action)) in columns(buttons, 2).zip([("Back", Action::Back), ("Settings", Action::Settings)])
        {
            self.0.button(canvas, rect, label, action);
        }
        self.0.finish(canvas);
        false
    }

    fn least_room(&self) -> Vec2 {
        COMPACT
    }
}

fn controls(keys: &Keys) -> [(String, &'static str); 19] {
    use Binding as B;
    let names = |bindings: &[Binding]| bindings.iter().map(|&it| keys.name(it)).collect::<Vec<_>>().join(", ");
    let abilities = names(&[1, 2, 3, 4, 5, 6, 7, 8, 9].map(B::Ability)).replace("1, 2, 3, 4, 5, 6, 7, 8, 9", "1 to 9");
    [
        ("Click".to_owned(), "Select, move or attack"),
        (names(&[B::Up, B::Down, B::Left, B::Right]).replace("Up, Down, Left, Right", "Arrows"), "Move the cursor"),
        (names(&[B::Act]), "Act at the cursor, or skip"),
        (names(&[B::NextTarget]), "Next target"),
        (format!("Right click, {}", names(&[B::Inspect])), "Cancel, or pin a card"),
        (abilities, "Choose an ability"),
        (names(&[B::NextInvestigator]), "Next investigator"),
        (names(&[B::EndTurn]), "End the turn"),
        (names(&[B::Undo]), "Undo"),
        (names(&[B::Threats, B::Footing]), "Every threat; each cell's cost"),
        (names(&[B::Counsel]), "Counsel; again to follow it"),
        (names(&[B::FollowTrail, B::TakeTurns]), "Follow the trail; take turns"),
        (names(&[B::Log, B::Map]), "The log; the hunt's map"),
        (names(&[B::Panels]), "Move among the panels"),
        (format!("Drag, {}", names(&[B::PanUp, B::PanLeft, B::PanDown, B::PanRight])), "Pan"),
        (format!("Wheel, {}", names(&[B::ZoomIn, B::ZoomOut])), "Zoom"),
        (names(&[B::Fit]), "Fit the board"),
        ("Arrows, Tab, Enter".to_owned(), "In a menu: move, and press"),
        ("Esc".to_owned(), "Back, or the menu"),
    ]
}
