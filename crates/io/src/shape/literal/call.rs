//! What a program prints around a list or an entry: `array(…, dtype=uint8)`, `np.int64(1)`.
//!
//! Code is not run, so only the calls that give their list as it is written are passed over.

use std::ops::Range;

use super::{NOT_RUN, Parser, Shape};
use crate::cells::title::is_one_of;
use crate::cells::token::{Kind, Token};
use crate::error::{Error, Result};
use crate::shape::dialect;
use crate::text::lines::Line;

/// Unlike `diag` or `column_matrix`, these leave their list as it is.
const CONSTRUCTORS: &str = "array asarray ndarray matrix asmatrix mat immutablematrix vector \
    tensor gf gf2 f f2 ff ms fieldarray bitmatrix dataframe series list print vec! array! \
    coo_array coo_matrix csc_array csc_matrix csr_array csr_matrix sparse logical";
/// The types of entries, without their number of bits.
const TYPES: &str = "int uint float bool bool_ int_ intc integer long longlong double";
/// Arguments that cut a flat list into rows.
const SIZES: &str = "nrow ncol nrows ncols shape";
/// The bytes from a word on in which an argument may name a field, as `order = 2^8` does.
const FIELD_NAME: usize = 32;

impl Parser<'_, '_> {
    /// Reads a call, whose name may be missing as in `GF(2)(…)`, or a list after its type.
    pub(super) fn call(&mut self, is_nested: bool) -> Result<Shape> {
        let first = self.mark()?;
        let line = self.lines.line();
        let missing = line.expected(first.span.clone(), "a call that holds a list");
        let mut unknown = None;
        if first.kind == Kind::Word {
            unknown = unknown_name(line, first.span.clone());
            check_field(line, &first)?;
            self.offset = first.span.end;
        }
        let shape = match self.mark()?.kind {
            Kind::Open(b')') => self.arguments(Some(is_nested))?,
            _ => Some(self.list(is_nested)?),
        };
        unknown.map_or(shape.ok_or(missing), Err)
    }

    /// Reads a pair of parentheses, and gives the shape of the list among the arguments, if one is.
    /// `list` says whether that is nested, and is `None` where there may be none.
    fn arguments(&mut self, list: Option<bool>) -> Result<Option<Shape>> {
        self.open()?;
        self.calls += 1;
        let (mut shape, mut size, mut name) = (None, None::<Error>, None::<Error>);
        let mut is_value = false;
        loop {
            let (mark, line) = (self.mark()?, self.lines.line());
            let (text, wanted) = (&line.text[mark.span.clone()], list.filter(|_| shape.is_none()));
            let follows_name =
                mark.span.start > 0 && !b" \t,(=".contains(&line.text[mark.span.start - 1]);
            match (mark.kind, wanted) {
                (Kind::Close(_), _) => {
                    self.close(mark)?;
                    self.calls -= 1;
                    return size
                        .filter(|_| shape.is_some_and(|shape| shape != Shape::Lists))
                        .map_or(Ok(shape), Err);
                }
                (Kind::Word, _) => {
                    check_field(line, &mark)?;
                    let is_number = text[0].is_ascii_digit() && !is_value;
                    if list.is_some()
                        && shape.is_some()
                        && !(is_value || text[0].is_ascii_alphabetic() || text[0] == b'=')
                    {
                        return Err(line.expected(mark.span, "a named argument or `)`"));
                    }
                    let key = text.split(|&byte| byte == b'=').next().unwrap_or_default();
                    if size.is_none()
                        && (is_number
                            || (is_one_of(SIZES, key)
                                && self.grid.ncols != Some(0)
                                && self.grid.nrows > 0
                                && key != b"shape"))
                    {
                        size = Some(
                            line.expected(mark.span.clone(), "a list of rows, with no size")
                                .with_help(NOT_RUN),
                        );
                    }
                    name = is_name(line, &mark)
                        .then(|| unknown_name(line, mark.span.clone()))
                        .flatten();
                    (is_value, self.offset) = (text.ends_with(b"="), mark.span.end);
                    continue;
                }
                (Kind::Open(b')'), _) if follows_name || wanted.is_none() => {
                    let inner = self.arguments(wanted)?;
                    name.take().filter(|_| inner.is_some()).map_or(Ok(()), Err)?;
                    shape = shape.or(inner);
                }
                (_, Some(is_nested)) => {
                    name.take().map_or(Ok(()), Err)?;
                    shape = Some(self.list(is_nested)?);
                }
                (_, None) => return Err(line.expected(mark.span, "a named argument or `)`")),
            }
            is_value = false;
        }
    }
}

fn check_field(line: Line<'_>, word: &Token) -> Result<()> {
    dialect::check_field(line, word.span.start..line.text.len().min(word.span.end + FIELD_NAME))
}

/// Whether `mark` is a word that a bracket follows at once.
#[inline]
pub(super) fn is_name(line: Line<'_>, mark: &Token) -> bool {
    mark.kind == Kind::Word
        && matches!(line.text.get(mark.span.end), Some(b'(' | b'['))
        && line.text[mark.span.start].is_ascii_alphabetic()
}

/// Whether a name, whatever its module, leaves a list as it is.
pub(super) fn is_known(name: &[u8]) -> bool {
    let last = name.rsplit(|byte| b".=:>".contains(byte)).next().unwrap_or_default();
    let bits = last.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    last.is_empty() || is_one_of(TYPES, &last[..last.len() - bits]) || is_one_of(CONSTRUCTORS, last)
}

fn unknown_name(line: Line<'_>, name: Range<usize>) -> Option<Error> {
    let error =
        || line.expected(name.clone(), "a wrapper such as `array` or `GF`").with_help(NOT_RUN);
    (!is_known(&line.text[name.clone()])).then(error)
}

/// If an entry such as `np.int64(1)` or `GF(1, order=2)` starts with `name`: its value, and its end.
#[inline]
pub(super) fn scalar(line: Line<'_>, name: &Token) -> Option<(Range<usize>, usize)> {
    if line.text.get(name.span.end) != Some(&b'(') || !is_name(line, name) {
        return None;
    }
    let mut marks = line.marks_from(name.span.end + 1).take(4);
    let value = marks.next().filter(|value| value.kind == Kind::Word)?;
    let end = marks
        .find(|mark| mark.kind != Kind::Word || !line.text[mark.span.clone()].contains(&b'='))?;
    let is_scalar = end.kind == Kind::Close(b')') && line.text.get(end.span.end) != Some(&b'(');
    (is_scalar && is_known(&line.text[name.span.clone()])).then_some((value.span, end.span.end))
}
