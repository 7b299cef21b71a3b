//! Pictures as PNG: smooth tiles on a small board, down to a pixel a cell on a huge one.
//!
//! There are only five kinds of cell. Each is painted once as a sprite of palette indices, and the
//! image is streamed a line of pixels at a time.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::look::{self, BACKGROUND, CELL, CORNER, Colour, DIAMOND, DISC, INSET};
use super::{Cell, Mark, Picture};

/// Cells are as large as fits in so many pixels, within these bounds.
const LONGEST_SIDE: usize = 1024;
const LARGEST_CELL: usize = 64;
/// A smaller cell has no room for shapes, and is one flat colour.
const SMALLEST_TILE: usize = 8;
/// Samples along each side of a pixel. Their 17 blends of four edges fit a palette.
const SAMPLES: usize = 4;
/// Past so many pixels, a thorough compression would take far longer than solving.
const THOROUGH_PIXELS: usize = 1 << 22;

const KINDS: [Cell; 5] = [
    Cell::Light { is_lit: false, is_marked: false },
    Cell::Light { is_lit: true, is_marked: false },
    Cell::Light { is_lit: false, is_marked: true },
    Cell::Light { is_lit: true, is_marked: true },
    Cell::Hole,
];

/// The place in [`KINDS`].
fn kind(cell: Cell) -> usize {
    match cell {
        Cell::Light { is_lit, is_marked } => usize::from(is_lit) + 2 * usize::from(is_marked),
        Cell::Hole => 4,
    }
}

/// The pixels along each side of a cell.
fn scale(picture: &Picture<'_>) -> usize {
    (LONGEST_SIDE / picture.nrows().max(picture.ncols())).clamp(1, LARGEST_CELL)
}

/// The width and the height in pixels.
pub(super) fn size(picture: &Picture<'_>) -> [usize; 2] {
    [picture.ncols(), picture.nrows()].map(|cells| cells * scale(picture))
}

impl Picture<'_> {
    /// Writes a PNG of about 1024 pixels across, or of a pixel a cell if the board is larger.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        write(self, out)
    }
}

fn write(picture: &Picture<'_>, out: impl Write) -> io::Result<()> {
    let (scale, [width, height]) = (scale(picture), size(picture));
    let kinds = &KINDS[..KINDS.len() - usize::from(picture.holes.is_none())];
    let mut palette = Vec::new();
    let sprites: Vec<_> =
        kinds.iter().map(|&cell| sprite(cell, picture.mark, scale, &mut palette)).collect();
    let depth = match palette.len() {
        ..=4 => BitDepth::Two,
        5..=16 => BitDepth::Four,
        _ => BitDepth::Eight,
    };

    let side = |pixels| i32::try_from(pixels).map_err(|_| io::Error::other("too large for a PNG"));
    let mut encoder = Encoder::new(out, side(width)? as u32, side(height)? as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    encoder.set_depth(depth);
    let level = if width * height <= THOROUGH_PIXELS { 6 } else { 1 };
    encoder.set_deflate_compression(DeflateCompression::Level(level));
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut line = Vec::new();
    for (row, y) in (0..height).map(|y| (y / scale, y % scale)) {
        if scale == 1 {
            pack(picture.row(row).map(|cell| sprites[kind(cell)][0]), depth, &mut line);
        } else {
            let strips = picture.row(row).map(|cell| &sprites[kind(cell)][y * scale..][..scale]);
            pack(strips.flatten().copied(), depth, &mut line);
        }
        stream.write_all(&line)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Fills `line` with these palette indices, the first in the high bits.
fn pack(indices: impl Iterator<Item = u8>, depth: BitDepth, line: &mut Vec<u8>) {
    let (mut byte, mut free) = (0, 8);
    line.clear();
    for index in indices {
        free -= depth as u8;
        byte |= index << free;
        if free == 0 {
            line.push(byte);
            (byte, free) = (0, 8);
        }
    }
    line.extend((free < 8).then_some(byte));
}

/// A cell's pixels in reading order, as indices into `palette`, which gains what it lacks.
fn sprite(cell: Cell, mark: Mark, scale: usize, palette: &mut Vec<Colour>) -> Vec<u8> {
    let index = |pixel: usize| {
        let colour = match scale {
            ..SMALLEST_TILE => paint(cell, mark, [0.0; 2]),
            _ => blend(|at| paint(cell, mark, at), [pixel % scale, pixel / scale], scale),
        };
        let known = palette.iter().position(|&other| other == colour);
        known.unwrap_or_else(|| {
            palette.push(colour);
            palette.len() - 1
        }) as u8
    };
    (0..scale * scale).map(index).collect()
}

/// The mean colour over one pixel of a cell.
fn blend(paint: impl Fn([f64; 2]) -> Colour, [x, y]: [usize; 2], scale: usize) -> Colour {
    let from_centre = |step| ((step as f64 + 0.5) / (scale * SAMPLES) as f64 - 0.5) * CELL as f64;
    let samples: [Colour; SAMPLES * SAMPLES] = std::array::from_fn(|sample| {
        paint([x * SAMPLES + sample % SAMPLES, y * SAMPLES + sample / SAMPLES].map(from_centre))
    });
    let sum = |channel: usize| samples.iter().map(|rgb| usize::from(rgb[channel])).sum::<usize>();
    std::array::from_fn(|channel| (sum(channel) / samples.len()) as u8)
}

/// The colour at a point, which is measured from the centre of the cell.
fn paint(cell: Cell, mark: Mark, point: [f64; 2]) -> Colour {
    let Cell::Light { is_lit, is_marked } = cell else { return BACKGROUND };
    let [x, y] = point.map(f64::abs);
    let is_on_mark = match mark {
        Mark::Press => x.hypot(y) <= DISC as f64,
        Mark::Witness => x + y <= DIAMOND as f64,
    };
    let into_corner = |distance: f64| (distance - (CELL / 2 - INSET - CORNER) as f64).max(0.0);
    if is_marked && is_on_mark {
        look::mark(mark, is_lit)
    } else if into_corner(x).hypot(into_corner(y)) <= CORNER as f64 {
        look::tile(is_lit)
    } else {
        BACKGROUND
    }
}
