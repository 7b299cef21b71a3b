//! What a program prints around a matrix: `array(…, dtype=uint8)`, `GF(…, order=2)`, `H = …`.

use std::ops::Range;

use memchr::{memchr, memmem};

use crate::cells::alphabet::Alphabet;
use crate::cells::title::is_one_of;
use crate::cells::token::{Kind, Token};
use crate::error::Result;
use crate::text::lines::{Line, Lines};
use crate::text::source::MAX_INPUT;

/// The calls that give a matrix as it is written, unlike `diag` or `column_matrix`.
const CONSTRUCTORS: &str = "array asarray ndarray matrix asmatrix mat immutablematrix vector \
    tensor gf gf2 f f2 ff ms fieldarray bitmatrix dataframe series list print \
    coo_array coo_matrix csc_array csc_matrix csr_array csr_matrix";

/// The start of a wrapper.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    /// The byte at which the matrix's own bracket stands.
    pub(crate) offset: usize,
    /// The parentheses that are open there.
    pub(crate) calls: usize,
}

/// Finds a matrix that begins after a call, an assignment or a prompt.
pub(crate) fn opening(line: Line<'_>) -> Result<Option<Opening>> {
    let (mut calls, mut previous) = (Calls::default(), None::<Token>);
    let mut marks = line.tokens_from(0).filter(|token| !token.kind.is_blank());
    while let Some(token) = marks.next() {
        let before = previous.as_ref().map_or(b' ', |previous| line.text[previous.span.end - 1]);
        let may_open = b"(=:".contains(&before) || (before == b',' && calls.depth > 0);
        match token.kind {
            Kind::Open(b')') => calls.open(line, previous),
            Kind::Close(b')') => calls.close(),
            Kind::Word if line.text[token.span.start].is_ascii_digit() && calls.depth == 1 => {
                calls.size.get_or_insert(token.span.clone());
            }
            Kind::Open(b']') if may_open && holds_cells(line, marks.clone()) => {
                check_field(line, 0..token.span.start)?;
                let is_flat = marks.next().is_none_or(|next| next.kind == Kind::Word);
                calls.check(line, is_flat)?;
                return Ok(Some(Opening { offset: token.span.start, calls: calls.depth }));
            }
            _ => {}
        }
        previous = Some(token);
    }
    Ok(None)
}

/// Whether the marks after a bracket can begin a matrix. Those of `[10, 4]` name a code.
fn holds_cells(line: Line<'_>, mut marks: impl Iterator<Item = Token>) -> bool {
    let Some(word) = marks.next().filter(|token| token.kind == Kind::Word) else { return true };
    match Alphabet::Matrix.count_cells(&line.text[word.span]) {
        Some(2..) => marks.next().is_none_or(|next| next.kind != Kind::Comma),
        cells => cells.is_some(),
    }
}

/// The calls that are open at some point of a line.
#[derive(Default)]
struct Calls {
    depth: usize,
    /// The outermost that is no constructor: its depth and its name.
    unknown: Option<(usize, Range<usize>)>,
    /// A number among the arguments, as in Sage's `matrix(GF(2), 2, 2, [1, 0, 0, 1])`.
    size: Option<Range<usize>>,
}

impl Calls {
    fn open(&mut self, line: Line<'_>, name: Option<Token>) {
        self.depth += 1;
        if let Some(Token { kind: Kind::Word, span }) = name {
            let last = line.text[span.clone()].rsplit(|byte| b".=:>".contains(byte)).next();
            if last.is_some_and(|last| !last.is_empty() && !is_one_of(CONSTRUCTORS, last)) {
                self.unknown.get_or_insert((self.depth, span));
            }
        }
    }

    fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        self.unknown.take_if(|(depth, _)| *depth > self.depth);
        self.size.take_if(|_| self.depth == 0);
    }

    /// Refuses calls that make another matrix of the list than the one it shows.
    fn check(&self, line: Line<'_>, is_flat: bool) -> Result<()> {
        let error = match (&self.unknown, &self.size) {
            (Some((_, name)), _) => {
                line.expected(name.clone(), "a wrapper such as `array` or `GF`")
            }
            (_, Some(size)) if is_flat => {
                line.expected(size.clone(), "a list of rows, with no size")
            }
            _ => return Ok(()),
        };
        Err(error.with_help("code is not run; print the matrix, and give what is printed"))
    }
}

/// The size in `[], shape=(0, 3)`, as numpy prints a matrix of no cells, and the byte after `]`.
pub(crate) fn empty_shape(line: Line<'_>, offset: usize) -> Option<([usize; 2], usize)> {
    let shape = line.text[offset..].strip_prefix(b"[], shape=(")?;
    let shape = str::from_utf8(&shape[..memchr(b')', shape)?]).ok()?;
    let (nrows, ncols) = shape.split_once(',')?;
    let size = |text: &str| text.trim().parse().ok().filter(|&size| size as u64 <= MAX_INPUT);
    let shape = [size(nrows)?, size(ncols)?];
    shape.contains(&0).then_some((shape, offset + "[]".len()))
}

/// Moves past the arguments that follow the matrix, and returns the byte after the last `)`.
pub(crate) fn close(lines: &mut Lines, mut offset: usize, mut calls: usize) -> Result<usize> {
    let outer_calls = calls;
    while lines.load()? {
        let line = lines.line();
        check_field(line, offset..line.text.len())?;
        for token in line.tokens_from(offset) {
            let text = &line.text[token.span.clone()];
            let is_name = || text[0].is_ascii_alphabetic() || text[0] == b'=' || text == b"2";
            match token.kind {
                Kind::Open(b')') => calls += 1,
                Kind::Close(b')') if calls == 1 => return Ok(token.span.end),
                Kind::Close(b')') => calls -= 1,
                Kind::Word if calls > outer_calls || is_name() => {}
                kind if kind.is_filler() => {}
                _ => return Err(line.expected(token.span, "a named argument or `)`")),
            }
        }
        lines.advance();
        offset = 0;
    }
    Err(lines.ended("`)`"))
}

/// Refuses a wrapper that names another field, in which the same digits mean something else.
fn check_field(line: Line<'_>, part: Range<usize>) -> Result<()> {
    for name in ["GF(", "FiniteField(", "Zmod(", "Integers(", "order"] {
        for found in memmem::find_iter(&line.text[part.clone()], name) {
            let start = part.start + found;
            let rest = &line.text[start + name.len()..part.end];
            let value = rest.iter().position(|byte| !b" =".contains(byte)).unwrap_or(rest.len());
            let len =
                rest[value..].iter().take_while(|byte| b"0123456789^*".contains(byte)).count();
            if len > 0 && rest[value..value + len] != *b"2" {
                let bracket =
                    usize::from(name.ends_with('(') && rest.get(value + len) == Some(&b')'));
                let end = start + name.len() + value + len + bracket;
                return Err(line.expected(start..end, "a matrix over GF(2)"));
            }
        }
    }
    Ok(())
}
