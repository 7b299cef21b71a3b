//! Pictures as PNG: smooth tiles on a small board, down to a pixel a cell on a huge one.
//!
//! There are few kinds of cell. Each is painted once as a sprite of palette indices, as is each
//! label, and the image is streamed a line of pixels at a time.

use std::io::{self, Write};
use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};
use puzzles::Digits;

use super::layout::{Font, Label, Layout, SAMPLE, Tiling};
use super::look::{
    self, BACKGROUND, CELL, CORNER, CROSS, Colour, DIAMOND, DIAMOND_STROKE, DISC, FRAME,
    FRAMED_TILE, HEX_ROW, RIM, STROKE, TEXT, TILE, WITNESS,
};
use super::{Cell, Light, Mark, Picture};

const LARGEST_CELL: usize = 64;
/// Samples along each side of a pixel. Their blends mostly fit a palette.
const SAMPLES: usize = 4;
/// The shades of text, which with flat cells fit four bits.
const SHADES: usize = 7;
/// Past so many pixels, a thorough compression would take far longer than solving.
const THOROUGH_PIXELS: usize = 1 << 22;
/// The background's place in the palette. In a sprite it lets through what is below.
const CLEAR: u8 = 0;

impl Picture<'_> {
    /// Writes a PNG with a legend and a caption, in which anything but ASCII shows as `?`.
    ///
    /// The board is at most 1024 pixels across, or a pixel a cell if it is larger. Hexagons take
    /// eight pixels or more, and are drawn up to 256 a side.
    pub fn write_png(&self, caption: &str, out: impl Write) -> io::Result<()> {
        self.check_size()?;
        let layout = Layout::new(self, caption, LARGEST_CELL);
        write(self, &layout, layout.page.size.map(|side| 0..side), out)
    }
}

/// Writes these columns and lines of pixels. Only a bare layout can do without its first columns.
pub(super) fn write(
    picture: &Picture<'_>,
    layout: &Layout,
    [xs, ys]: [Range<usize>; 2],
    out: impl Write,
) -> io::Result<()> {
    let (Layout { page, tiling, .. }, mut palette) = (layout, Palette(vec![BACKGROUND]));
    let sample = Tiling { pitch: SAMPLE, ..*tiling };
    // Many states can fill the palette with blends, so their own colours go first.
    for cell in picture.kinds().all().filter(|_| picture.dials.is_some()) {
        palette.index(look::tile(cell.light));
        palette.index(cell.mark.map_or(BACKGROUND, look::rim));
    }
    let labels = page.labels.iter().chain(&layout.faces);
    let mut extras: Vec<_> = labels.map(|label| (palette.text(label), label.centre)).collect();
    let mut cells: [Sprite; KINDS] = std::array::from_fn(|_| Sprite::default());
    picture.kinds().all().for_each(|cell| cells[kind(cell)] = palette.cell(cell, *tiling));
    extras.extend(page.samples.iter().map(|&(cell, centre)| (palette.cell(cell, sample), centre)));
    let depth = match palette.0.len() {
        ..=4 => BitDepth::Two,
        5..=16 => BitDepth::Four,
        _ => BitDepth::Eight,
    };

    let [width, height] = page.size;
    let mut encoder = Encoder::new(out, xs.len() as u32, ys.len() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette.0.as_flattened());
    encoder.set_depth(depth);
    let level = if width * height <= THOROUGH_PIXELS { 6 } else { 1 };
    encoder.set_deflate_compression(DeflateCompression::Level(level));
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let (mut pixels, mut line) = (vec![CLEAR; width], Vec::new());
    let cols = xs.start / tiling.pitch..xs.end.div_ceil(tiling.pitch).min(picture.ncols());
    for y in ys {
        pixels[xs.clone()].fill(CLEAR);
        draw_cells(picture, layout, &cells, cols.clone(), y, &mut pixels);
        for (sprite, [centre, middle]) in &extras {
            if let Some(y) =
                (y + sprite.height / 2).checked_sub(*middle).filter(|&y| y < sprite.height)
            {
                sprite.draw(y, &mut pixels[centre - sprite.width / 2..]);
            }
        }
        pack(&pixels[xs.clone()], depth, &mut line);
        stream.write_all(&line)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

const KINDS: usize = Digits::MOST_STATES as usize * 2 * 2 * 2;

/// A number below [`KINDS`].
#[inline]
fn kind(cell: Cell) -> usize {
    let traits = [cell.mark.is_some(), cell.is_locked, cell.is_goal];
    let light = match cell.light {
        Light::Dark => 0,
        Light::Lit => 1,
        Light::Ignored => 2,
        Light::State { state, .. } => state.into(),
    };
    traits.into_iter().fold(light, |kind, has| 2 * kind + usize::from(has))
}

/// Draws the rows of cells that cross the line `y`: of hexagons, there may be two.
fn draw_cells(
    picture: &Picture<'_>,
    layout: &Layout,
    sprites: &[Sprite; KINDS],
    cols: Range<usize>,
    y: usize,
    pixels: &mut [u8],
) {
    let Some(below_top) = y.checked_sub(layout.origin[1]) else { return };
    let (tiling, [_, down]) = (layout.tiling, layout.tiling.row_step());
    let first = (below_top + 1).saturating_sub(tiling.height()).div_ceil(down);
    for row in first..picture.nrows().min(below_top / down + 1) {
        let [left, top] = layout.row_start(row);
        let places = pixels[left + cols.start * tiling.pitch..].chunks_mut(tiling.pitch);
        for (cell, pixels) in picture.row_part(row, cols.clone()).zip(places) {
            match cell.map(|cell| &sprites[kind(cell)]) {
                Some(sprite) if tiling.pitch == 1 => pixels[0] = sprite.pixels[0],
                Some(sprite) => sprite.draw(y - top, pixels),
                None => {}
            }
        }
    }
}

/// Fills `line` with these palette indices, the first in the high bits.
fn pack(pixels: &[u8], depth: BitDepth, line: &mut Vec<u8>) {
    let bits = depth as usize;
    let byte = |pixels: &[u8]| {
        pixels.iter().zip(1..).fold(0, |byte, (index, place)| byte | index << (8 - place * bits))
    };
    line.clear();
    line.extend(pixels.chunks(8 / bits).map(byte));
}

/// Palette indices in reading order.
#[derive(Default)]
struct Sprite {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Sprite {
    fn draw(&self, y: usize, line: &mut [u8]) {
        for (below, &pixel) in line.iter_mut().zip(&self.pixels[y * self.width..][..self.width]) {
            *below = if pixel == CLEAR { *below } else { pixel };
        }
    }
}

struct Palette(Vec<Colour>);

impl Palette {
    /// Adds the colour if it is new or, once the palette is full, takes the nearest.
    fn index(&mut self, colour: Colour) -> u8 {
        if let Some(known) = self.0.iter().position(|&other| other == colour) {
            return known as u8;
        }
        if let Ok(next) = u8::try_from(self.0.len()) {
            self.0.push(colour);
            return next;
        }
        let distance = |&index: &u8| {
            let channels = self.0[usize::from(index)].into_iter().zip(colour);
            channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
        };
        (0..=u8::MAX).min_by_key(distance).unwrap_or(CLEAR)
    }

    fn sprite(
        &mut self,
        [width, height]: [usize; 2],
        colour: impl Fn(usize, usize) -> Colour,
    ) -> Sprite {
        let pixels =
            (0..width * height).map(|pixel| self.index(colour(pixel % width, pixel / width)));
        Sprite { width, height, pixels: pixels.collect() }
    }

    fn cell(&mut self, cell: Cell, tiling: Tiling) -> Sprite {
        let size = [tiling.pitch, tiling.height()];
        self.sprite(size, |x, y| match cell.mark {
            _ if !tiling.is_flat => {
                let from_centre = |pixel: usize, sample: usize, side: usize| {
                    let at = pixel as f64 + (sample as f64 + 0.5) / SAMPLES as f64;
                    (at - side as f64 / 2.0).abs() * CELL / tiling.pitch as f64
                };
                mean((0..SAMPLES * SAMPLES).map(|sample| {
                    let x = from_centre(x, sample % SAMPLES, size[0]);
                    paint(cell, tiling.is_hexagonal, x, from_centre(y, sample / SAMPLES, size[1]))
                }))
            }
            Some(Mark::Press) => look::press(cell.light),
            Some(Mark::Witness) => look::flat_witness(cell.light),
            None => look::tile(cell.light),
        })
    }

    fn text(&mut self, Label { text, font, .. }: &Label) -> Sprite {
        let size = if *font == Font::Small { RasterHeight::Size16 } else { RasterHeight::Size20 };
        let glyph = |char| get_raster(char, FontWeight::Regular, size);
        let glyphs: Vec<_> =
            text.chars().filter_map(|char| glyph(char).or_else(|| glyph('?'))).collect();
        let [width, height] = font.size();
        self.sprite([glyphs.len() * width, height], |x, y| {
            let ink = usize::from(glyphs[x / width].pixel(x % width, y).unwrap_or(0));
            let shade = (ink * SHADES + 128) / 256;
            mean((0..SHADES).map(|step| if step < shade { TEXT } else { BACKGROUND }))
        })
    }
}

fn mean(colours: impl ExactSizeIterator<Item = Colour>) -> Colour {
    let count = colours.len();
    let add = |sum: [usize; 3], colour: Colour| {
        std::array::from_fn(|at| sum[at] + usize::from(colour[at]))
    };
    colours.fold([0; 3], add).map(|sum| (sum / count) as u8)
}

/// The colour at a point, by its distances from the two axes of the cell.
fn paint(cell: Cell, is_hexagonal: bool, x: f64, y: f64) -> Colour {
    let into_corner = |distance: f64| (distance - (TILE - CORNER)).max(0.0);
    // The distance to a side of the smallest tile that holds the point.
    let reach = match is_hexagonal {
        true => x.max(x / 2.0 + y * HEX_ROW),
        false => TILE - CORNER + into_corner(x).hypot(into_corner(y)),
    };
    let is_on_cross = (x - y).abs() <= STROKE / 2_f64.sqrt() && x + y <= 2.0 * CROSS;
    let is_on_diamond = (x + y - DIAMOND).abs() <= DIAMOND_STROKE / 2_f64.sqrt();
    match cell.mark {
        _ if reach > TILE => BACKGROUND,
        Some(mark) if matches!(cell.light, Light::State { .. }) => {
            if reach > RIM {
                look::rim(mark)
            } else {
                look::tile(cell.light)
            }
        }
        _ if cell.is_goal && is_on_diamond => look::ink(cell.light),
        Some(Mark::Witness) if reach > FRAME => WITNESS,
        Some(Mark::Witness) if reach > FRAMED_TILE => BACKGROUND,
        Some(Mark::Press) if x.hypot(y) <= DISC => look::press(cell.light),
        _ if cell.is_locked && is_on_cross => look::ink(cell.light),
        _ => look::tile(cell.light),
    }
}
