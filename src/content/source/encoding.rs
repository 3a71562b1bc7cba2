//! Text as people's editors save it.

/// Why text that holds U+0000 does not parse.
pub const ZERO_BYTES: &str = "it holds zero bytes, as UTF-16 without a byte-order mark does; save the file as UTF-8";

/// Reads UTF-8, or whatever a byte-order mark names, and makes every line end a line feed.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = if text.contains('\n') { text.replace('\r', "") } else { text.replace('\r', "\n") };
    if is_malformed {
        let line = 1 + text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0);
        return Err(format!("line {line} is not {} text; save the file as UTF-8", encoding.name()));
    }
    Ok(text)
}
