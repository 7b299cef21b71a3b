//! Pictures as SVG: a shape for each cell or, for a huge board, a PNG inside.

use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;

use super::look::{self, BACKGROUND, CELL, CORNER, Colour, DIAMOND, DISC, INSET, TEXT};
use super::{Cell, Mark, Picture, png};
use crate::quote::printable;

/// With more cells than this, shapes are too small to see and slow a browser down.
const MOST_SHAPES: usize = 128 * 128;
const MARGIN: usize = 18;
/// The height of the caption and the legend, and the width that they need.
const FOOTER: (usize, usize) = (58, 300);
/// A larger picture is scaled down to so many pixels across.
const LONGEST_SIDE: f64 = 1024.0;

impl Picture<'_> {
    /// Writes an SVG with a legend and a caption, which may be any text.
    pub fn write_svg(&self, caption: &str, mut out: impl Write) -> io::Result<()> {
        write(self, &escaped(caption), &mut out)
    }
}

/// Any text as the content of an element.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn write(picture: &Picture<'_>, caption: &str, out: &mut impl Write) -> io::Result<()> {
    if picture.nrows() * picture.ncols() > MOST_SHAPES {
        return write_pixels(picture, caption, out);
    }
    let (board_width, board_height) = (picture.ncols() * CELL, picture.nrows() * CELL);
    // The footer grows with the board, so that it can still be read once that is scaled down.
    let zoom = (board_width.max(board_height) as f64 / LONGEST_SIDE).ceil() as usize;
    let (margin, footer) = (MARGIN * zoom, FOOTER.0 * zoom);
    let width = (board_width + 2 * margin).max(FOOTER.1 * zoom);
    let height = board_height + 2 * margin + footer;
    open(out, [width, height], zoom, caption)?;
    define_cells(picture.mark, out)?;
    let (background, corner) = (hex(BACKGROUND), 2 * CORNER * zoom);
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" rx="{corner}" fill="{background}"/>"#
    )?;
    for row in 0..picture.nrows() {
        for (col, cell) in picture.row(row).enumerate() {
            if let Cell::Light { is_lit, is_marked } = cell {
                let (x, y) = ((width - board_width) / 2 + col * CELL, margin + row * CELL);
                let id = id(is_lit, is_marked);
                writeln!(out, r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##)?;
            }
        }
    }
    let (x, y, text) = (width / 2, margin + board_height, hex(TEXT));
    let font = r#"font-family="Helvetica, Arial, sans-serif""#;
    writeln!(out, r#"<g transform="translate({x} {y}) scale({zoom})" fill="{text}" {font}>"#)?;
    write_footer(picture.mark, caption, out)?;
    writeln!(out, "</g>\n</svg>")
}

fn write_pixels(picture: &Picture<'_>, caption: &str, out: &mut impl Write) -> io::Result<()> {
    let [width, height] = png::size(picture);
    open(out, [width, height], 1, caption)?;
    write!(out, r#"<image width="{width}" height="{height}" image-rendering="optimizeSpeed" "#)?;
    write!(out, r#"style="image-rendering:pixelated" xlink:href="data:image/png;base64,"#)?;
    let mut encoder = EncoderWriter::new(out, &STANDARD);
    picture.write_png(&mut encoder)?;
    writeln!(encoder.finish()?, "\"/>\n</svg>")
}

/// Starts a picture of this size, which is shown `zoom` times smaller.
fn open(out: &mut impl Write, size: [usize; 2], zoom: usize, title: &str) -> io::Result<()> {
    let ([width, height], [shown_width, shown_height]) = (size, size.map(|side| side / zoom));
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" "#)?;
    write!(out, r#"xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {width} {height}" "#)?;
    writeln!(out, r#"width="{shown_width}" height="{shown_height}" role="img">"#)?;
    writeln!(out, "<title>{title}</title>")
}

fn define_cells(mark: Mark, out: &mut impl Write) -> io::Result<()> {
    let (side, centre) = (CELL - 2 * INSET, CELL / 2);
    let tile =
        format!(r#"rect x="{INSET}" y="{INSET}" width="{side}" height="{side}" rx="{CORNER}""#);
    let (near, far) = (centre - DIAMOND, centre + DIAMOND);
    let shape = match mark {
        Mark::Press => format!(r#"circle cx="{centre}" cy="{centre}" r="{DISC}""#),
        Mark::Witness => {
            format!(r#"path d="M{centre} {near} {far} {centre} {centre} {far} {near} {centre}z""#)
        }
    };
    writeln!(out, "<defs>")?;
    for is_lit in [false, true] {
        let (plain, marked) = (id(is_lit, false), id(is_lit, true));
        let (fill, ink) = (hex(look::tile(is_lit)), hex(look::mark(mark, is_lit)));
        writeln!(out, r#"<{tile} fill="{fill}" id="{plain}"/>"#)?;
        writeln!(out, r#"<g id="{marked}"><{tile} fill="{fill}"/><{shape} fill="{ink}"/></g>"#)?;
    }
    writeln!(out, "</defs>")
}

/// The caption and the legend, centred below the origin.
fn write_footer(mark: Mark, caption: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<text y="26" font-size="16" text-anchor="middle">{caption}</text>"#)?;
    let entries =
        [(-95, true, false, "lit"), (-40, false, false, "dark"), (30, false, true, mark.name())];
    for (x, is_lit, is_marked, name) in entries {
        let id = id(is_lit, is_marked);
        writeln!(out, r##"<use xlink:href="#{id}" transform="translate({x} 40) scale(.5)"/>"##)?;
        writeln!(out, r#"<text x="{}" y="55" font-size="13">{name}</text>"#, x + 25)?;
    }
    Ok(())
}

fn id(is_lit: bool, is_marked: bool) -> &'static str {
    [["dark", "dark-marked"], ["lit", "lit-marked"]][usize::from(is_lit)][usize::from(is_marked)]
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
