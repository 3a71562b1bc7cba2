//! Reads a path that was typed, pasted or dropped.

use std::path::{Path, PathBuf};

use directories::UserDirs;

/// A path as a terminal or a file manager gives it: perhaps quoted, from `~`, or as a `file://` address.
pub fn path_in(text: &str) -> PathBuf {
    if Path::new(text).is_file() {
        return text.into();
    }
    let text = text.trim().trim_matches(['"', '\'']);
    if let Some(address) = text.strip_prefix("file://") {
        let path = unescaped(address.strip_prefix("localhost").unwrap_or(address));
        return if cfg!(windows) { path.trim_start_matches('/').into() } else { path.into() };
    }
    let text = if cfg!(windows) { text.to_owned() } else { text.replace("\\ ", " ") };
    let at_home = text.strip_prefix("~/").zip(UserDirs::new()).map(|(rest, dirs)| dirs.home_dir().join(rest));
    at_home.unwrap_or_else(|| text.into())
}

fn unescaped(address: &str) -> String {
    let mut pieces = address.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend("%".bytes().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn quotes_escapes_and_addresses_are_undone() {
        for text in [" '/a b/c.ichor' ", "/a\\ b/c.ichor", "file:///a%20b/c.ichor", "file://localhost/a%20b/c.ichor"] {
            assert_eq!(path_in(text), Path::new("/a b/c.ichor"));
        }
    }
}
