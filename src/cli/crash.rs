//! What a player is told if the game panics, which is always a fault in the game.

use std::panic;
use std::path::Path;

use super::args::version;
use super::complain;
use crate::ui;

pub fn explain_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |fault| {
        usual(fault);
        let advice = advice(ui::saves_folder().as_deref());
        complain(&advice);
        #[cfg(windows)]
        super::console::show_if_unseen(&format!("{fault}\n{advice}"));
    }));
}

fn advice(saves: Option<&Path>) -> String {
    let place = saves.map_or("there is no home folder, so no game was saved".to_owned(), |folder| {
        format!("any game is saved up to its last step in {}, and Continue goes on with it", folder.display())
    });
    format!(
        "\nThis is a fault in Ichor {}; {place}.\nPlease report it on the issue tracker of the place where you got the \
         game, with these lines and the newest save or the command that you ran.",
        version().replace('\n', ", ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_says_where_the_save_is_and_how_to_report() {
        let text = advice(Some(Path::new("home/saves")));
        assert!(["home/saves", "report it", "format 1"].iter().all(|part| text.contains(part)), "{text}");
        assert!(advice(None).contains("no game was saved"));
    }
}
