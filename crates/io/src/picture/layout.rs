//! Where an image has its cells, its row and column numbers, its caption and its legend, in pixels.

use puzzles::Move;

use super::dials::Dials;
use super::look::{CELL, HEX_ROW};
use super::{Cell, Goal, Kinds, Light, Mark, Picture, has};

/// Cells are as large as fits in so many pixels.
const LONGEST_SIDE: usize = 1024;
/// A smaller cell has no room for shapes, and is one flat colour.
const SMALLEST_TILE: usize = 8;
/// Hexagons cannot be flat, so their image grows instead: to 3072 pixels with this many a side.
const LONGEST_HEXAGONAL: usize = 256;
/// The characters of a drawn move of 7×7. A longer one would be wider than most boards.
const LONGEST_DRAWING: usize = 55;
/// Past so many cells along a side, margins would be most of the image, and too small to read.
const LONGEST_LABELLED: usize = 1 << 14;

pub(super) const MARGIN: usize = 18;
/// The side of a cell in the legend.
pub(super) const SAMPLE: usize = 20;
/// The space between a text and what it names.
const GAP: usize = 6;

const WITNESS_MEANS: [&str; 2] = [
    "An odd number of the marked cells must change,",
    "but every press toggles an even number of them.",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Font {
    Small,
    Large,
}

impl Font {
    /// The width and the height of a character, as the PNG's font has them. An SVG's are no wider.
    pub(super) fn size(self) -> [usize; 2] {
        match self {
            Self::Small => [7, 16],
            Self::Large => [9, 20],
        }
    }

    pub(super) fn width(self, text: &str) -> usize {
        text.chars().count() * self.size()[0]
    }
}

pub(super) struct Label {
    pub(super) text: String,
    pub(super) centre: [usize; 2],
    pub(super) font: Font,
}

/// An image, apart from the cells of its board.
#[derive(Default)]
pub(super) struct Page {
    pub(super) size: [usize; 2],
    pub(super) labels: Vec<Label>,
    /// The legend's cells, each with its centre.
    pub(super) samples: Vec<(Cell, [usize; 2])>,
}

impl Page {
    /// A page for a drawing of this size, with a footer below it, and the drawing's top left corner.
    pub(super) fn around(size: [usize; 2], caption: &str, kinds: Kinds) -> (Self, [usize; 2]) {
        Self::with_legend(size, caption, &[], kinds.legend())
    }

    fn with_legend(
        [width, height]: [usize; 2],
        caption: &str,
        rules: &[String],
        legend: Vec<(Cell, &str)>,
    ) -> (Self, [usize; 2]) {
        let has_witness = legend.iter().any(|(cell, _)| cell.mark == Some(Mark::Witness));
        let meaning = WITNESS_MEANS.into_iter().filter(|_| has_witness);
        let small = meaning.chain(rules.iter().map(String::as_str)).map(|line| (line, Font::Small));
        let lines = [(caption, Font::Large)].into_iter().chain(small);
        let lines: Vec<_> = lines.filter(|line| !line.0.is_empty()).collect();
        let entry_width = |name| SAMPLE + GAP + Font::Small.width(name) + MARGIN;
        let legend_width = legend.iter().map(|(_, name)| entry_width(name)).sum::<usize>();
        let legend_width = legend_width.saturating_sub(MARGIN);
        let widths = lines.iter().map(|(text, font)| font.width(text));
        let page_width = widths.fold(width.max(legend_width), usize::max) + 2 * MARGIN;

        let (mut page, mut y) = (Self::default(), MARGIN + height + 2 * GAP);
        for (text, font) in lines {
            page.label(text, [page_width / 2, y + font.size()[1] / 2], font);
            y += font.size()[1] + GAP / 2;
        }
        let (mut x, y) = ((page_width - legend_width) / 2, y + GAP + SAMPLE / 2);
        for (cell, name) in legend {
            page.samples.push((cell, [x + SAMPLE / 2, y]));
            page.label(name, [x + SAMPLE + GAP + Font::Small.width(name) / 2, y], Font::Small);
            x += entry_width(name);
        }
        page.size = [page_width, y + SAMPLE / 2 + MARGIN];
        (page, [(page_width - width) / 2, MARGIN])
    }

    fn label(&mut self, text: &str, centre: [usize; 2], font: Font) {
        self.labels.push(Label { text: text.to_owned(), centre, font });
    }
}

/// The shape and size of cells.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    /// From one cell of a row to the next.
    pub(super) pitch: usize,
    pub(super) is_hexagonal: bool,
    pub(super) is_flat: bool,
}

impl Tiling {
    fn of(picture: &Picture<'_>, largest: usize) -> Self {
        let (nrows, ncols) = (picture.nrows(), picture.ncols());
        let least = if picture.dials.is_some() { CELL as usize } else { 1 };
        let fitting = |cells: usize| (LONGEST_SIDE / cells.max(nrows)).clamp(least, largest);
        let is_hexagonal = picture.is_hexagonal && nrows.max(ncols) <= LONGEST_HEXAGONAL;
        let pitch = match is_hexagonal {
            // An even pitch shifts each row by whole pixels.
            true => fitting(ncols + nrows / 2).max(SMALLEST_TILE) & !1,
            false => fitting(ncols),
        };
        Self { pitch, is_hexagonal, is_flat: pitch < SMALLEST_TILE }
    }

    /// The height of a cell. Hexagons stand on a corner.
    pub(super) fn height(self) -> usize {
        if self.is_hexagonal {
            (self.pitch as f64 / HEX_ROW / 2.0).ceil() as usize * 2
        } else {
            self.pitch
        }
    }

    /// How far each row lies to the right of the one above, and below it.
    pub(super) fn row_step(self) -> [usize; 2] {
        match self.is_hexagonal {
            true => [self.pitch / 2, (self.pitch as f64 * HEX_ROW).round() as usize],
            false => [0, self.pitch],
        }
    }
}

pub(super) struct Layout {
    /// The texts on top of the cells.
    pub(super) faces: Vec<Label>,
    pub(super) page: Page,
    pub(super) tiling: Tiling,
    /// The top left corner of the first cell.
    pub(super) origin: [usize; 2],
}

impl Layout {
    /// The board alone, in cells of at most `largest` pixels.
    pub(super) fn bare(picture: &Picture<'_>, largest: usize) -> Self {
        let tiling = Tiling::of(picture, largest);
        let [right, down] = tiling.row_step().map(|step| step * (picture.nrows() - 1));
        let size = [picture.ncols() * tiling.pitch + right, tiling.height() + down];
        Self { page: Page { size, ..Page::default() }, tiling, origin: [0, 0], faces: Vec::new() }
    }

    /// The board with its numbers, a caption and a legend.
    pub(super) fn new(picture: &Picture<'_>, caption: &str, largest: usize) -> Self {
        let (bare, nrows, ncols) = (Self::bare(picture, largest), picture.nrows(), picture.ncols());
        if nrows.max(ncols) > LONGEST_LABELLED {
            return bare;
        }
        let (tiling, [width, height], [_, line]) =
            (bare.tiling, bare.page.size, Font::Small.size());
        let digits = |number: usize| Font::Small.width(&number.to_string());
        let (left, top) = (digits(nrows) + GAP, line + GAP / 2);
        let kinds = match tiling.is_flat {
            true => Kinds { has_locked: false, has_goal: false, ..picture.kinds() },
            false => picture.kinds(),
        };
        let mut legend = kinds.legend();
        // A flat cell shows its mark and its light by one colour.
        if let Some((cell, _)) = legend.pop_if(|(cell, _)| tiling.is_flat && cell.mark.is_some()) {
            let names = match cell.mark {
                Some(Mark::Press) => ["press on lit", "press on dark"],
                _ => ["marked and lit", "marked and dark"],
            };
            legend.extend([Cell { light: Light::Lit, ..cell }, cell].into_iter().zip(names));
        }
        let (size, mut rules) = ([width + 2 * left, top + height], unseen_rules(picture, tiling));
        if let Some(dials) = picture.dials {
            (legend, rules) = (Vec::new(), [picture.dial_rules(dials), rules].concat());
        }
        let (mut page, [x, y]) = Page::with_legend(size, caption, &rules, legend);
        let (x, y, [right, down]) = (x + left, y + top, tiling.row_step());
        // A slanting column of hexagons is numbered where it would go on.
        for col in numbered(ncols, tiling.pitch, digits(ncols) + GAP) {
            let centre = x + (col - 1) * tiling.pitch + tiling.pitch / 2 - right * 3 / 4;
            page.label(&col.to_string(), [centre, y - top + line / 2], Font::Small);
        }
        for row in numbered(nrows, down, line) {
            let centre = x + (row - 1) * right - GAP - digits(row).div_ceil(2);
            page.label(
                &row.to_string(),
                [centre, y + (row - 1) * down + tiling.height() / 2],
                Font::Small,
            );
        }
        let mut layout = Self { page, tiling, origin: [x, y], faces: Vec::new() };
        picture.dials.into_iter().for_each(|dials| layout.add_faces(picture, dials));
        layout
    }

    /// A state stands in the middle of its cell, or above its mark.
    fn add_faces(&mut self, picture: &Picture<'_>, dials: Dials<'_>) {
        let (pitch, ncols) = (self.tiling.pitch, picture.ncols());
        for index in (0..picture.nrows() * ncols).filter(|&index| !has(picture.holes, index)) {
            let [left, top] = self.row_start(index / ncols);
            let (x, y) = (left + index % ncols * pitch + pitch / 2, top + self.tiling.height() / 2);
            let (state, mark) = picture.face(dials, index);
            let (shift, font) =
                if mark.is_some() { (pitch / 6, Font::Small) } else { (0, Font::Large) };
            self.faces.push(Label { text: state, centre: [x, y - shift], font });
            self.faces.extend(mark.map(|text| Label {
                text,
                centre: [x, y + shift],
                font: Font::Large,
            }));
        }
    }

    /// The top left corner of a row's first cell.
    pub(super) fn row_start(&self, row: usize) -> [usize; 2] {
        let ([x, y], [right, down]) = (self.origin, self.tiling.row_step());
        [x + row * right, y + row * down]
    }
}

/// Where the rules differ from the classic game's and the cells do not show it, a line each.
fn unseen_rules(picture: &Picture<'_>, tiling: Tiling) -> Vec<String> {
    let step = picture.spec.and_then(|spec| spec.step.as_ref());
    let step = step.filter(|step| **step != Move::Plus).map(Move::to_string);
    let step = step.map(|name| match name.len() {
        ..=LONGEST_DRAWING => format!("Move: {name}"),
        _ => "Move: a large drawing".to_owned(),
    });
    let goal = match picture.goal {
        Goal::Lit => Some("Target: all lit"),
        Goal::Pattern(_) if tiling.is_flat => Some("Target: a pattern, too fine to show"),
        _ => None,
    };
    let is_squared = picture.is_hexagonal && !tiling.is_hexagonal;
    let others = [
        is_squared.then_some("The hexagons are too many to draw, and stand as squares"),
        picture.spec.is_some_and(|spec| spec.wrap).then_some("The edges wrap around"),
        picture.spec.is_some_and(|spec| spec.inside).then_some("No move may reach past the edge"),
        goal,
    ];
    step.into_iter().chain(others.into_iter().flatten().map(String::from)).collect()
}

/// Every number up to `count` or, where those lie closer than `room`, the round ones.
fn numbered(count: usize, pitch: usize, room: usize) -> impl Iterator<Item = usize> {
    let step = [1, 5, 10, 20, 50].into_iter().find(|step| step * pitch >= room).unwrap_or(100);
    (step.min(count)..=count).step_by(step)
}
