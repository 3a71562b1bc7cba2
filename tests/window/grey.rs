//! Pictures with their colour taken out, from the X server's screen or from a PNG file.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use resvg::tiny_skia::Pixmap;

use super::desktop::{Desktop, ICHOR, output_of};

/// No test looks farther down the screen.
const ROWS: usize = 720;

pub struct Grey {
    width: usize,
    tones: Vec<u8>,
}

impl Desktop {
    /// What `ichor screens` draws for each name.
    pub fn drawn<const N: usize>(&self, names: [&str; N]) -> [Grey; N] {
        let folder = self.home.path().join("screens");
        let only = names.iter().flat_map(|name| ["--only", name]);
        output_of(self.command(ICHOR).arg("screens").arg(&folder).args(only));
        names.map(|name| Grey::of_png(&folder.join(name).with_extension("png")))
    }

    pub fn picture(&self) -> Grey {
        Grey::of_screen(&self.home.path().join("Xvfb_screen0"))
    }
}

impl Grey {
    /// From the XWD file in which Xvfb keeps its screen.
    pub fn of_screen(path: &Path) -> Self {
        let (mut file, mut header) = (File::open(path).unwrap(), [0; 100]);
        file.read_exact(&mut header).unwrap();
        let field = |index: usize| u32::from_be_bytes(header[4 * index..][..4].try_into().unwrap()) as usize;
        let (header_bytes, row_bytes, colours) = (field(0), field(12), field(19));
        let first_pixel = header_bytes - header.len() + 12 * colours;
        let mut bytes = vec![0; first_pixel + ROWS * row_bytes];
        file.read_exact(&mut bytes).unwrap();
        let tones = bytes[first_pixel..].chunks(4).map(|bgr| tone([bgr[2], bgr[1], bgr[0]])).collect();
        Self { width: row_bytes / 4, tones }
    }

    pub fn of_png(path: &Path) -> Self {
        let picture = Pixmap::load_png(path).unwrap();
        let tones = picture.pixels().iter().map(|pixel| tone([pixel.red(), pixel.green(), pixel.blue()])).collect();
        Self { width: picture.width() as usize, tones }
    }

    pub fn patch(&self, columns: Range<usize>, rows: Range<usize>) -> Vec<u8> {
        rows.flat_map(|row| &self.tones[row * self.width..][columns.clone()]).copied().collect()
    }
}

fn tone([red, green, blue]: [u8; 3]) -> u8 {
    ((30 * u32::from(red) + 59 * u32::from(green) + 11 * u32::from(blue)) / 100) as u8
}
