//! Follows `docs/tutorial.md`, with its own commands and files.

use std::io::Write;

use serde_json::json;

use super::*;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

impl Desk {
    fn zip(&self, name: &str, folder: &str) {
        let mut archive = rawzip::ZipArchiveWriter::new(std::fs::File::create(self.path().join(name)).unwrap());
        let mut pending = vec![folder.to_owned()];
        while let Some(path) = pending.pop() {
            if let Ok(entries) = std::fs::read_dir(self.path().join(&path)) {
                pending.extend(entries.map(|entry| format!("{path}/{}", entry.unwrap().file_name().display())));
                continue;
            }
            let (mut entry, config) = archive.new_file(path.as_str()).start().unwrap();
            let mut writer = config.wrap(&mut entry);
            writer.write_all(self.read(&path).as_bytes()).unwrap();
            let (_, descriptor) = writer.finish().unwrap();
            entry.finish(descriptor).unwrap();
        }
        archive.finish().unwrap();
    }

    /// The command's name, its exit code and its answer. A window's stands in for it with the same data.
    fn follow(&self, line: &str) -> Option<(String, i32, Value)> {
        let (name, line) = match line.split(' ').collect::<Vec<_>>()[..] {
            ["zip", "-r", name, folder] => {
                self.zip(name, folder);
                return None;
            }
            ["ichor", "lab", ref rest @ ..] => ("lab", format!("explain {} --unit deep_one", rest.join(" "))),
            ["ichor", "play", ref rest @ ..] => ("play", format!("sim {}", rest.join(" "))),
            ["ichor", name, ref rest @ ..] => (name, format!("{name} {}", rest.join(" "))),
            _ => panic!("this cannot be followed: {line}"),
        };
        let outcome = self.run(&format!("{line} --json"));
        let answer = serde_json::from_str(&outcome.out).unwrap_or_else(|_| panic!("{line}: {}", outcome.err));
        Some((name.to_owned(), outcome.code, answer))
    }
}

#[test]
fn the_tutorial_goes_as_it_says() {
    let (desk, mut steps) = (Desk::new(), Vec::new());
    for block in TUTORIAL.replace('\r', "").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("ron", text) => desk.write(&text.lines().next().unwrap()["// ".len()..], text),
            (_, lines) => steps.extend(lines.lines().filter_map(|line| desk.follow(line))),
        }
    }
    let answers = |name: &str| steps.iter().filter(|step| step.0 == name).map(|step| &step.2).collect::<Vec<_>>();
    let failed: Vec<_> = steps.iter().filter(|step| step.1 != 0).map(|step| (&step.0[..], &step.2["failed"])).collect();
    assert_eq!(failed, [("test", &json!(1))]);

    assert!(answers("sim")[0]["change"]["win_rate"].as_f64().unwrap() < 0.0, "{:?}", answers("sim"));
    let best = |name| ["ability", "score"].map(|key| answers(name)[0]["candidates"][0][key].clone());
    assert_eq!(
        [&best("lab")[0], &best("explain")[0], &best("explain")[1]],
        [&json!("roar"), &json!("keen"), &json!(50)]
    );
    assert_eq!((answers("teach")[0]["set"].as_object().unwrap().len(), &answers("test")[1]["passed"]), (1, &json!(2)));
    assert!(answers("check").iter().all(|report| report["problems"] == json!([])));

    let tuned = answers("tune")[0];
    assert_eq!(tuned["reached"], true, "{tuned}");
    let shared = desk.text("show monsters/mourner --data my_mod.zip");
    assert!(
        shared.contains(&format!("hp: {},", tuned["set"]["monsters/mourner.hp"]))
            && shared.starts_with("// A monster.")
    );
    assert!(desk.text("show monsters/deep_one --data my_mod.zip").contains("hp: 60"));
}
