//! A network as SVG: a graph's nodes around a circle, or a column of buttons beside one of lights.

use std::f64::consts::TAU;
use std::io::{self, Write};

use puzzles::Board;
use smol_str::SmolStr;

use super::layout::{Font, Page};
use super::look::{CELL, LINK};
use super::svg::{self, Hex, Outline, escaped, rounded};
use super::{Cell, Kinds, Mark, has};
use crate::network::{Names, Network, shown};

/// From one node to the next, and from a node's centre to its name.
const SPACING: f64 = 1.3 * CELL;
const TO_NAME: f64 = 0.65 * CELL;
const SMALLEST_RADIUS: f64 = 2.0 * CELL;
const BETWEEN_COLUMNS: f64 = 5.0 * CELL;
/// Around a circle of more nodes than this, level names would run into each other.
const MOST_LEVEL_NAMES: usize = 8;
/// A path stays far below the length that an attribute may have.
const LINKS_IN_A_PATH: usize = 200;
/// librsvg opens a million elements: two for each node, and the paths.
const MOST_NODES: usize = 400_000;
const MOST_LINKS: usize = 100_000 * LINKS_IN_A_PATH;

/// A [`Network`] with some lights on, and some buttons or lights marked.
///
/// ```
/// use flipsolve_io::{Input, Mark, NetworkPicture};
///
/// let path = Input::new("path", &b"a b\nb c\n"[..]).graph()?;
/// let (lights, presses) = ("111".parse()?, "010".parse()?);
/// let mut svg = Vec::new();
/// NetworkPicture::new(&path, &lights).marks(&presses, Mark::Press).write_svg("1 press", &mut svg)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct NetworkPicture<'a> {
    network: &'a Network,
    lights: &'a Board,
    locked: Option<&'a Board>,
    ignored: Option<&'a Board>,
    marks: Option<(&'a Board, Mark)>,
}

struct Node {
    cell: Cell,
    name: String,
    /// From the centre of the drawing.
    at: [f64; 2],
    /// The direction in which its name lies, in turns from the right.
    outward: f64,
}

impl<'a> NetworkPicture<'a> {
    /// The network with these lights on.
    pub fn new(network: &'a Network, lights: &'a Board) -> Self {
        Self { network, lights, locked: None, ignored: None, marks: None }
    }

    /// Marks these buttons as presses, or these lights as a witness.
    pub fn marks(self, marks: &'a Board, mark: Mark) -> Self {
        Self { marks: Some((marks, mark)), ..self }
    }

    /// Shows that these buttons cannot be pressed.
    pub fn locked(self, locked: Option<&'a Board>) -> Self {
        Self { locked, ..self }
    }

    /// Shows these lights as neither lit nor dark.
    pub fn ignored(self, ignored: Option<&'a Board>) -> Self {
        Self { ignored, ..self }
    }

    /// Fails if the network is too large for an image, as writing one would.
    pub fn check_size(&self) -> io::Result<()> {
        let Network { lights, buttons, links, .. } = self.network;
        let nodes = lights.count() + buttons.as_ref().map_or(0, Names::count);
        for (what, count, most) in
            [("nodes", nodes, MOST_NODES), ("links", links.len(), MOST_LINKS)]
        {
            if count > most {
                let reason =
                    format!("it would have {count} {what}, and viewers open at most {most}");
                return Err(io::Error::other(reason));
            }
        }
        Ok(())
    }

    /// Writes an SVG with the names, a legend and a caption.
    ///
    /// # Panics
    /// If a board has fewer cells than the network has lights or buttons.
    pub fn write_svg(&self, caption: &str, mut out: impl Write) -> io::Result<()> {
        self.check_size()?;
        let (nodes, first_light) = match &self.network.buttons {
            Some(buttons) => (self.columns(buttons), buttons.count()),
            None => (self.circle(), 0),
        };
        let is_radial = first_light == 0 && nodes.len() > MOST_LEVEL_NAMES;
        let name_width = |node: &Node| {
            // Characters of East Asian scripts are twice as wide, and capitals somewhat.
            Font::Large.width(&node.name) * if node.name.is_ascii() { 1 } else { 2 }
        };
        let names = TO_NAME + nodes.iter().map(name_width).max().unwrap_or(0) as f64;
        let reach = |axis: usize| nodes.iter().map(|node| node.at[axis].abs()).fold(0.0, f64::max);
        let half = [reach(0) + names, reach(1) + if is_radial { names } else { CELL }];

        let (has_locked, has_ignored) = (self.locked.is_some(), self.ignored.is_some());
        let mark = self.marks.map(|(_, mark)| mark);
        let kinds = Kinds { states: None, mark, has_locked, has_ignored, has_goal: false };
        let (caption, out) = (&shown(caption), &mut out);
        let (page, corner) = Page::around(half.map(|half| (2.0 * half) as usize), caption, kinds);
        svg::open(&page, caption, kinds, Outline::Circle, out)?;
        let [x, y] = [0, 1].map(|axis| rounded(corner[axis] as f64 + half[axis]));
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        for links in self.network.links.chunks(LINKS_IN_A_PATH) {
            write!(out, r#"<path stroke="{}" stroke-width="2" d=""#, Hex(LINK))?;
            for &(from, to) in links {
                let [[x1, y1], [x2, y2]] =
                    [from, first_light + to].map(|node| nodes[node].at.map(rounded));
                write!(out, "M{x1} {y1} {x2} {y2}")?;
            }
            writeln!(out, "\"/>")?;
        }
        for node in &nodes {
            svg::place(node.cell, node.at, out)?;
            write_name(node, is_radial, out)?;
        }
        writeln!(out, "</g>\n</svg>")
    }

    fn circle(&self) -> Vec<Node> {
        let count = self.network.lights.count() as f64;
        let radius = (count * SPACING / TAU).max(SMALLEST_RADIUS);
        let node = |(index, name): (usize, &SmolStr)| {
            let outward = index as f64 / count - 0.25;
            let (sin, cos) = (outward * TAU).sin_cos();
            let is_lit = has(Some(self.lights), index);
            let cell = Cell::at(index, is_lit, [self.locked, self.ignored], self.marks);
            Node { cell, name: shown(name), at: [radius * cos, radius * sin], outward }
        };
        self.network.lights.list.iter().enumerate().map(node).collect()
    }

    fn columns(&self, buttons: &Names) -> Vec<Node> {
        let marks = |mark| self.marks.filter(|marks| marks.1 == mark);
        let button = |index| Cell::at(index, false, [self.locked, None], marks(Mark::Press));
        let light = |index| {
            Cell::at(
                index,
                has(Some(self.lights), index),
                [None, self.ignored],
                marks(Mark::Witness),
            )
        };
        let mut nodes = column(buttons, 0.5, button);
        nodes.extend(column(&self.network.lights, 0.0, light));
        nodes
    }
}

fn column(names: &Names, outward: f64, cell: impl Fn(usize) -> Cell) -> Vec<Node> {
    let (x, middle) =
        ((outward * TAU).cos() * BETWEEN_COLUMNS / 2.0, (names.count() - 1) as f64 / 2.0);
    let node = |(index, name): (usize, &SmolStr)| {
        let at = [x, (index as f64 - middle) * SPACING];
        Node { cell: cell(index), name: shown(name), at, outward }
    };
    names.list.iter().enumerate().map(node).collect()
}

fn write_name(node: &Node, is_radial: bool, out: &mut impl Write) -> io::Result<()> {
    let (sin, cos) = (node.outward * TAU).sin_cos();
    let [x, y] = [node.at[0] + TO_NAME * cos, node.at[1] + TO_NAME * sin].map(rounded);
    let anchor = match cos {
        _ if !is_radial && cos.abs() < 0.1 => "middle",
        ..0.0 => "end",
        _ => "start",
    };
    write!(out, r#"<text x="{x}" y="{y}" dy=".35em" text-anchor="{anchor}""#)?;
    if is_radial {
        let degrees = rounded(360.0 * node.outward + if cos < 0.0 { 180.0 } else { 0.0 });
        write!(out, r#" transform="rotate({degrees} {x} {y})""#)?;
    }
    writeln!(out, ">{}</text>", escaped(&node.name))
}
