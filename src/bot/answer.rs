//! Reads what a bot says.

use std::io::{self, BufRead, Read};

use serde_json::Value;

use crate::files::decode;

/// In bytes, without its end.
pub const LONGEST_LINE: usize = 4_096;

/// The next line as a place among this many orders, or why it is none. `None` once the input has ended.
pub fn read_answer(input: &mut impl BufRead, orders: usize) -> io::Result<Option<Result<usize, String>>> {
    let mut line = Vec::new();
    if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > LONGEST_LINE && line.last() != Some(&b'\n') {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("the line is over the limit of {LONGEST_LINE} bytes"))));
    }
    Ok(Some(parse(&decode(&line).text, orders)))
}

fn parse(line: &str, orders: usize) -> Result<usize, String> {
    let expected = format!(r#"answer {{"order": N}}, with N from 0 to {}"#, orders.saturating_sub(1));
    let value: Value = serde_json::from_str(line).map_err(|error| format!("that is not JSON ({error}); {expected}"))?;
    let index = value.as_object().filter(|object| object.len() == 1).and_then(|object| object.get("order")?.as_u64());
    index.filter(|&index| index < orders as u64).map(|index| index as usize).ok_or(expected)
}
