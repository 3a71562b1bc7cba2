use std::path::Path;

use serde_json::json;

use super::args::Options;
use super::{Answer, inputs, json_line};
use crate::content::printable;
use crate::replay::{Verdict, verify};

pub fn run(file: &Path, options: &Options) -> anyhow::Result<Answer> {
    let recording = inputs::recording(file)?;
    let (steps, seed) = (recording.steps(), recording.seed().to_string());
    let verdict = verify(&recording);
    let (result, words) = match &verdict {
        Verdict::Matches => ("matches", format!("all {steps} steps play out the same from seed {seed}")),
        Verdict::OtherRules => {
            ("other-rules", format!("its {steps} steps from seed {seed} were played under other rules"))
        }
        Verdict::Diverges { step: 0, cause } => ("diverges", format!("before the first step, {cause}")),
        Verdict::Diverges { step, cause } => ("diverges", format!("at step {step}, {cause}")),
    };
    let mut object = json!({"result": result, "steps": steps, "seed": seed, "branched": recording.is_branched()});
    object["counselled"] = json!(recording.is_counselled());
    if let Verdict::Diverges { step, cause } = &verdict {
        (object["step"], object["cause"]) = (json!(step), json!(printable(cause)));
    }
    let text = if options.json { json_line(&object)? } else { printable(&format!("{result}: {words}")) + "\n" };
    Ok(Answer { text, held: !matches!(verdict, Verdict::Diverges { .. }) })
}
