//! Pictures as SVG: a shape for each cell or, for a huge board, a PNG inside.
//!
//! The limits are those of librsvg 2.54, and of the libxml2 that it parses with.

use std::fmt;
use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;

use super::layout::{Font, Label, Layout, Page, SAMPLE};
use super::look::{
    self, BACKGROUND, CELL, CORNER, CROSS, Colour, DIAMOND, DIAMOND_STROKE, DISC, FRAME,
    FRAMED_TILE, HEX_ROW, RIM, STROKE, TEXT, TILE, WITNESS,
};
use super::{Cell, Kinds, Light, Mark, Picture, png};
use crate::network::shown;

/// With more cells than this, shapes are too small to see and slow a browser down.
const MOST_SHAPES: usize = 128 * 128;
const LARGEST_CELL: usize = CELL as usize;
/// The pixels along a side that can be rendered. A longer image is scaled down to that.
const LONGEST_SIDE: usize = 32_767;
/// The PNG is cut into pieces well short of that, ...
const LONGEST_PIECE: usize = 1 << 14;
/// ... and of the 10 MB that an attribute holds, even if a pixel's four bits do not compress.
const MOST_PIECE_PIXELS: usize = 14_000_000;
/// The parser refuses 10 MB of long elements in a row. So many spaces make it empty its buffer.
const SPACES: usize = 8192;

impl Picture<'_> {
    /// Writes an SVG with a legend and a caption, which may be any text.
    pub fn write_svg(&self, caption: &str, mut out: impl Write) -> io::Result<()> {
        self.check_size()?;
        let (caption, out) = (&shown(caption), &mut out);
        let layout = Layout::new(self, caption, LARGEST_CELL);
        let has_shapes = self.nrows() * self.ncols() <= MOST_SHAPES;
        let outline = match layout.tiling {
            tiling if tiling.is_flat && !has_shapes => Outline::Flat,
            tiling if tiling.is_hexagonal => Outline::Hexagon,
            _ => Outline::Square,
        };
        open(&layout.page, caption, self.kinds(), outline, out)?;
        if has_shapes {
            write_shapes(self, &layout, out)
        } else {
            write_pixels(self, &layout, out)
        }?;
        write_labels(&layout.faces, out)?;
        writeln!(out, "</svg>")
    }
}

fn write_shapes(picture: &Picture<'_>, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let (tiling, [x, y]) = (layout.tiling, layout.origin);
    let (x, y) = (x as f64 + tiling.pitch as f64 / 2.0, y as f64 + tiling.height() as f64 / 2.0);
    let scale = tiling.pitch as f64 / CELL;
    let [right, down] = tiling.row_step().map(|step| step as f64 * CELL / tiling.pitch as f64);
    writeln!(out, r#"<g transform="translate({x} {y}) scale({scale})">"#)?;
    for row in 0..picture.nrows() {
        for (col, cell) in picture.row(row).enumerate() {
            let centre = [col as f64 * CELL + row as f64 * right, row as f64 * down];
            cell.map_or(Ok(()), |cell| place(cell, centre, out))?;
        }
    }
    writeln!(out, "</g>")
}

fn write_pixels(picture: &Picture<'_>, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let bare = Layout::bare(picture, LARGEST_CELL);
    let ([left, top], [width, height]) = (layout.origin, bare.page.size);
    let across = width.min(LONGEST_PIECE);
    let down = (MOST_PIECE_PIXELS / across).min(LONGEST_PIECE);
    for (y, x) in
        (0..height).step_by(down).flat_map(|y| (0..width).step_by(across).map(move |x| (y, x)))
    {
        if (x, y) != (0, 0) {
            writeln!(out, "{:SPACES$}", "")?;
        }
        let [xs, ys] = [x..width.min(x + across), y..height.min(y + down)];
        write!(out, r#"<image x="{}" y="{}" "#, left + x, top + y)?;
        write!(out, r#"width="{}" height="{}" "#, xs.len(), ys.len())?;
        write!(out, r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated" "#)?;
        write!(out, r#"xlink:href="data:image/png;base64,"#)?;
        let mut encoder = EncoderWriter::new(&mut *out, &STANDARD);
        png::write(picture, &bare, [xs, ys], &mut encoder)?;
        writeln!(encoder.finish()?, "\"/>")?;
    }
    Ok(())
}

/// Starts the image, and writes all that is on its page.
pub(super) fn open(
    page: &Page,
    title: &str,
    kinds: Kinds,
    outline: Outline,
    out: &mut impl Write,
) -> io::Result<()> {
    let ([width, height], background, text) = (page.size, Hex(BACKGROUND), Hex(TEXT));
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" "#)?;
    write!(out, r#"xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {width} {height}" "#)?;
    let longest = width.max(height).max(LONGEST_SIDE) as u64;
    let [across, down] =
        page.size.map(|side| (side as u64 * LONGEST_SIDE as u64).div_ceil(longest));
    write!(out, r#"width="{across}" height="{down}" role="img" fill="{text}" "#)?;
    writeln!(
        out,
        r#"font-family="Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle">"#
    )?;
    writeln!(out, "<title>{}</title>\n<defs>", escaped(title))?;
    kinds.all().try_for_each(|cell| define(cell, outline, out))?;
    writeln!(out, "</defs>")?;
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" rx="{CORNER}" fill="{background}"/>"#
    )?;
    write_labels(&page.labels, out)?;
    page.samples.iter().try_for_each(|&(cell, [x, y])| {
        let (id, scale) = (Id(cell), SAMPLE as f64 / CELL);
        writeln!(
            out,
            r##"<use xlink:href="#{id}" transform="translate({x} {y}) scale({scale})"/>"##
        )
    })
}

fn write_labels(labels: &[Label], out: &mut impl Write) -> io::Result<()> {
    labels.iter().try_for_each(|Label { text, centre: [x, y], font }| {
        let size = if *font == Font::Large { r#" font-size="16""# } else { "" };
        writeln!(out, r#"<text x="{x}" y="{y}" dy=".35em"{size}>{}</text>"#, escaped(text))
    })
}

pub(super) fn place(cell: Cell, centre: [f64; 2], out: &mut impl Write) -> io::Result<()> {
    let [x, y] = centre.map(rounded);
    writeln!(out, r##"<use xlink:href="#{}" x="{x}" y="{y}"/>"##, Id(cell))
}

/// Near enough for the eye, and short.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// Text without control characters, as the content of an element.
pub(super) fn escaped(text: &str) -> String {
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outline {
    Square,
    Hexagon,
    Circle,
    /// A square of one colour, to explain a PNG's pixels.
    Flat,
}

impl Outline {
    /// This shape around the origin, with its sides `reach` away.
    fn fill(self, reach: f64, colour: Colour) -> String {
        let shape = match self {
            Self::Square | Self::Flat => {
                let (side, corner) = (2.0 * reach, reach - (TILE - CORNER));
                format!(
                    r#"rect x="-{reach}" y="-{reach}" width="{side}" height="{side}" rx="{corner}""#
                )
            }
            Self::Hexagon => {
                let (tip, side) = (rounded(reach / HEX_ROW), rounded(reach / HEX_ROW / 2.0));
                format!(
                    r#"path d="M0-{tip} {reach}-{side}V{side}L0 {tip}-{reach} {side}V-{side}z""#
                )
            }
            Self::Circle => format!(r#"circle r="{reach}""#),
        };
        format!(r#"<{shape} fill="{}"/>"#, Hex(colour))
    }
}

fn define(cell: Cell, outline: Outline, out: &mut impl Write) -> io::Result<()> {
    let (light, tile) = (cell.light, |reach| outline.fill(reach, look::tile(cell.light)));
    let mut shapes = match (cell.mark, outline) {
        (None, _) => tile(TILE),
        (Some(mark), _) if matches!(light, Light::State { .. }) => {
            outline.fill(TILE, look::rim(mark)) + &tile(RIM)
        }
        (Some(Mark::Press), Outline::Flat) => outline.fill(TILE, look::press(light)),
        (Some(Mark::Witness), Outline::Flat) => outline.fill(TILE, look::flat_witness(light)),
        (Some(Mark::Press), _) => tile(TILE) + &Outline::Circle.fill(DISC, look::press(light)),
        (Some(Mark::Witness), _) => {
            outline.fill(TILE, WITNESS) + &outline.fill(FRAME, BACKGROUND) + &tile(FRAMED_TILE)
        }
    };
    if cell.is_locked {
        let path = format!("M-{CROSS}-{CROSS} {CROSS} {CROSS}M{CROSS}-{CROSS}-{CROSS} {CROSS}");
        shapes += &format!(
            r#"<path d="{path}" stroke="{}" stroke-width="{STROKE}"/>"#,
            Hex(look::ink(light))
        );
    }
    if cell.is_goal {
        let path = format!("M0-{DIAMOND} {DIAMOND} 0 0 {DIAMOND}-{DIAMOND} 0z");
        shapes += &format!(
            r#"<path d="{path}" fill="none" stroke="{}" stroke-width="{DIAMOND_STROKE}"/>"#,
            Hex(look::ink(light))
        );
    }
    writeln!(out, r#"<g id="{}">{shapes}</g>"#, Id(cell))
}

struct Id(Cell);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.light {
            Light::Dark => f.write_str("dark"),
            Light::Lit => f.write_str("lit"),
            Light::Ignored => f.write_str("ignored"),
            Light::State { state, .. } => write!(f, "state-{state}"),
        }?;
        f.write_str(if self.0.is_locked { "-locked" } else { "" })?;
        f.write_str(if self.0.is_goal { "-goal" } else { "" })?;
        f.write_str(if self.0.mark.is_some() { "-marked" } else { "" })
    }
}

pub(super) struct Hex(pub(super) Colour);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
