//! Copies the four typefaces that the window uses out of their crates, so that no other font ends up in the binary.
//! For Windows, it also gives the binary its icon and version.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // Both folders are built into the binary.
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=assets");

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let serif = |name: &str| {
        let is_named = |font: &&[u8]| {
            let face = ttf_parser::Face::parse(font, 0);
            face.is_ok_and(|face| face.names().into_iter().any(|entry| entry.to_string().as_deref() == Some(name)))
        };
        typst_assets::fonts().find(is_named).ok_or(format!("typst-assets has no {name}"))
    };
    fs::write(out.join("serif-bold.otf"), serif("LibertinusSerif-Bold")?)?;
    fs::write(out.join("serif-italic.otf"), serif("LibertinusSerif-Italic")?)?;
    fs::write(out.join("sans.ttf"), dejavu::sans::regular())?;
    fs::write(out.join("sans-bold.ttf"), dejavu::sans::bold())?;

    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        resources.set("ProductName", "Ichor").set("FileDescription", "Ichor").set_icon("assets/icon.ico").compile()?;
    }
    Ok(())
}
