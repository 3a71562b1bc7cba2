use serde_json::Value;

use super::*;

/// Checks that each count in `whole` is the sum of those in `parts`, and says how many there were.
fn add_up(whole: &Value, parts: [&Value; 2], key: &str) -> usize {
    match whole {
        Value::Object(fields) => {
            fields.iter().map(|(key, whole)| add_up(whole, parts.map(|part| &part[key]), key)).sum()
        }
        Value::Number(count) if count.is_u64() && !key.ends_with("_rounds") => {
            assert_eq!(count.as_u64(), Some(parts.iter().filter_map(|part| part.as_u64()).sum()), "{key}");
            1
        }
        _ => 0,
    }
}

#[test]
fn ranges_of_seeds_run_apart_add_up_to_one_run() {
    let desk = Desk::new();
    let [whole, first, second] = ["0..7", "0..3", "3..7"].map(|seeds| desk.json(&format!("sim wharf --seeds {seeds}")));
    assert!(add_up(&whole, [&first, &second], "") > 50);
}
