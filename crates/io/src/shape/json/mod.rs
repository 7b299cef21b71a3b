//! JSON with objects or escapes, through `serde_json`. Plain lists are [literals](super::literal).
//!
//! Each value is folded into a [`Node`] as it is parsed, so a cell never takes more than its bits.
//! An [`object`] stands for the one grid, or list of grids, among its values.

mod object;
mod table;

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, Read};

use gf2::{BitVec, MemoryLimit};
use memchr::memmem;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use self::object::Members;
use self::table::{Scalar, Table};
use super::level::Level;
use super::literal::{DEEPEST, too_deep};
use super::scanner::Scanner;
use crate::cells::alphabet::Alphabet;
use crate::error::{Error, Place, Result};
use crate::note::Advice;
use crate::text::lines::Lines;
use crate::text::source::Source;

/// The bytes in which an object or an escape has to turn up.
const LOOKAHEAD: usize = 1 << 12;

/// Whether JSON that is no mere literal starts on the current line. Only the `first` value of an
/// input is searched for that; a later one has to start with an object.
pub(super) fn starts(lines: &mut Lines<'_>, is_first: bool) -> Result<bool> {
    if !matches!(lines.line().text.trim_ascii_start(), [b'{' | b'[', ..]) {
        return Ok(false);
    }
    let head = lines.peek(LOOKAHEAD)?;

    let rest = &head[head.iter().take_while(|byte| b"[ \t\n".contains(byte)).count()..];
    let starts_object = |text: &[u8]| {
        let Some(key) =
            text.strip_prefix(b"{").and_then(|rest| rest.trim_ascii_start().strip_prefix(b"\""))
        else {
            return false;
        };
        memchr::memchr(b'"', key)
            .is_some_and(|end| key[end + 1..].trim_ascii_start().starts_with(b":"))
    };
    let is_list = is_first
        && matches!(rest, [b'"' | b'0' | b'1' | b't' | b'f', ..])
        && head.trim_ascii_start().starts_with(b"[");
    let list = || {
        let mut depth = 0;
        let closes = |&byte: &u8| {
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            byte == b']' && depth == 0
        };
        &head[..head.iter().position(closes).unwrap_or(head.len())]
    };
    let has_more = |list: &[u8]| {
        memmem::find(list, br"\u").is_some()
            || memchr::memchr_iter(b'{', list).any(|at| starts_object(&list[at..]))
    };
    Ok(starts_object(rest) || (is_list && has_more(list())))
}

impl Scanner<'_> {
    /// Reads one JSON value as a matrix: its cells in reading order, and its shape.
    pub(super) fn json_matrix(&mut self, alphabet: &Alphabet) -> Result<(BitVec, [usize; 2])> {
        let table = self.json_table(alphabet)?;
        let shape = table.shape();
        self.has_halves = table.has_halves;
        Ok((table.into_cells(), shape))
    }

    /// Reads one JSON value as a board, or as several of which all but the last go to the pack.
    pub(super) fn json_levels(&mut self, alphabet: &Alphabet) -> Result<Level> {
        if self.rows.pack.is_none() {
            let table = self.json_table(alphabet)?;
            return table.into_level().ok_or_else(|| self.error_in_last_line(NO_CELLS));
        }
        let mut last = None;
        for table in self.json_tables(alphabet)? {
            let level =
                table.checked()?.into_level().ok_or_else(|| self.error_in_last_line(NO_CELLS))?;
            if let Some((level, pack)) = last.replace(level).zip(self.rows.pack.as_mut()) {
                pack.push(level).map_err(|cause| self.too_large(&cause))?;
            }
        }
        last.ok_or_else(|| self.error_in_last_line(NO_CELLS))
    }

    fn json_table(&mut self, alphabet: &Alphabet) -> Result<Table> {
        let number = self.rows.lines.number();
        match <[_; 1]>::try_from(self.json_tables(alphabet)?) {
            Ok([table]) => table.checked(),
            Err(tables) => {
                let error = self.rows.lines.error_in(
                    number,
                    format_args!("expected one grid, found a list of {}", tables.len()),
                );
                Err(if alphabet.is_board() { error.with_help(Advice::ReadPack) } else { error })
            }
        }
    }

    fn json_tables(&mut self, alphabet: &Alphabet) -> Result<Vec<Table>> {
        self.settle_titles();
        let (is_pack, is_assumed_clean) = (self.rows.pack.is_some(), self.is_assumed_clean);
        let (source, skipped_lines) = self.rest();
        let (file, memory) = (source.name().to_owned(), source.ledger().left());
        let context = Context {
            file: &file,
            alphabet,
            is_pack,
            is_assumed_clean,
            memory,
            place: Cell::new((skipped_lines + 1, 0)),
            bytes: Cell::new(0),
            fatal: Cell::new(None),
        };
        let mut parser =
            serde_json::Deserializer::from_reader(Tracked { source, context: &context });
        let node =
            Fold { context: &context, depth: 0 }.deserialize(&mut parser).map_err(|error| {
                context.fatal.take().unwrap_or_else(|| match error.is_io() {
                    true => Error::unreadable(&file, &error.into()),
                    false => {
                        let text = error.to_string();
                        context.error(format_args!(
                            "invalid JSON: {}",
                            text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause)
                        ))
                    }
                })
            })?;
        self.rows.lines.skip_lines(0, context.place.get().0 - skipped_lines - 1);
        Ok(match node {
            Node::Pack(tables) => tables,
            Node::Texts(table) => vec![table.into_row_if_column()],
            Node::Row(table) | Node::Grid(table) => vec![table],
            Node::Scalar(_) | Node::Text(_) => Vec::new(),
        })
    }
}

const NO_CELLS: &str = "expected a board, found a JSON list of no cells";

/// What all the values of one parse share.
struct Context<'a> {
    file: &'a str,
    alphabet: &'a Alphabet,
    is_pack: bool,
    is_assumed_clean: bool,
    memory: MemoryLimit,
    /// The line and the column of the last character read.
    place: Cell<(usize, usize)>,
    /// What the tables take, at most.
    bytes: Cell<usize>,
    /// The error behind one that ends the parse, since serde's own have room for text alone.
    fatal: Cell<Option<Error>>,
}

impl Context<'_> {
    fn error(&self, message: impl fmt::Display) -> Error {
        let (line, column) = self.place.get();
        Error::new(self.file, Some(Place::bare(line, column.max(1))), message)
    }

    fn fail<E: de::Error>(&self, error: Error) -> E {
        self.fatal.set(Some(error));
        E::custom("")
    }

    fn charge(&self, bytes: usize) -> Result<()> {
        self.bytes.set(self.bytes.get() + bytes);
        let place = || Some(Place::bare(self.place.get().0, 1));
        self.memory
            .check(self.bytes.get() as u128)
            .map_err(|cause| Error::too_large(self.file, place(), &cause))
    }
}

/// Gives the parser a byte at a time, so that it takes none past its value, and counts them.
struct Tracked<'a, 'b> {
    source: &'a mut Source<'b>,
    context: &'a Context<'a>,
}

impl Read for Tracked<'_, '_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(&byte), Some(slot)) = (self.source.fill_buf()?.first(), buffer.first_mut())
        else {
            return Ok(0);
        };
        self.source.consume(1);
        *slot = byte;
        let (line, column) = self.context.place.get();
        self.context.place.set(if byte == b'\n' {
            (line + 1, 0)
        } else {
            (line, column + usize::from(byte & 0xc0 != 0x80))
        });
        // The parser holds a string whole, and no string goes past its line.
        if column > self.context.memory.as_bytes() / 4 && !self.source.buffered().contains(&b'\n') {
            return Err(io::Error::other("a line is too long for the memory limit"));
        }
        Ok(1)
    }
}

/// What a JSON value comes to.
enum Node {
    Scalar(Scalar),
    Text(String),
    /// A list of scalars.
    Row(Table),
    /// A list of strings, each a row.
    Texts(Table),
    Grid(Table),
    Pack(Vec<Table>),
}

/// Turns the next value into a [`Node`].
#[derive(Clone, Copy)]
struct Fold<'a> {
    context: &'a Context<'a>,
    depth: usize,
}

impl Fold<'_> {
    fn inner<E: de::Error>(self) -> Result<Self, E> {
        match self.depth {
            DEEPEST => Err(self.context.fail(self.context.error(too_deep()))),
            depth => Ok(Self { depth: depth + 1, ..self }),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Fold<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Fold<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Scalar::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Scalar(Scalar::Truth(value)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Scalar(Scalar::Whole(value.into())))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Scalar(Scalar::Whole(value.into())))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        let is_exact = value.fract() == 0.0 && value.abs() < 2_f64.powi(53);
        Ok(Node::Scalar(if is_exact {
            Scalar::Whole(value as i128)
        } else {
            Scalar::Inexact(value)
        }))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let (context, inner) = (self.context, self.inner()?);
        let (mut table, mut pack) = (Table::default(), Vec::new());
        let (mut has_scalars, mut has_texts, mut has_rows) = (false, false, false);
        while let Some(node) = list.next_element_seed(inner)? {
            let before = (table.bytes(), pack.len());
            match node {
                Node::Scalar(scalar) => {
                    table.push_scalar(scalar, context);
                    has_scalars = true;
                }
                Node::Text(text) => {
                    table.push_text(&text, context);
                    has_texts = true;
                }
                Node::Texts(texts) if texts.shape()[1] != 1 => pack.push(texts),
                Node::Row(row) | Node::Texts(row) => {
                    table.push_row(row.into_row_if_column(), context);
                    has_rows = true;
                }
                Node::Grid(grid) => pack.push(grid),
                Node::Pack(grids) => pack.extend(grids),
            }
            context
                .charge(table.bytes() - before.0 + (pack.len() - before.1) * Table::OVERHEAD)
                .map_err(|error| context.fail(error))?;
        }
        if [has_scalars, has_texts, has_rows, !pack.is_empty()]
            .into_iter()
            .filter(|&has| has)
            .count()
            > 1
        {
            table.add_fault(|| context.error("this list mixes cells, rows and grids"));
            return Ok(Node::Grid(table));
        }
        Ok(match () {
            () if has_texts => Node::Texts(table),
            () if has_rows => Node::Grid(table),
            () if !pack.is_empty() => Node::Pack(pack),
            () => {
                table.end_row(context);
                Node::Row(table)
            }
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Node, A::Error> {
        let (context, inner) = (self.context, self.inner()?);
        let mut members = Members::default();
        while let Some(key) = object.next_key::<String>()? {
            let value = object.next_value_seed(inner)?;
            members.add(key, value, context).map_err(|error| context.fail(error))?;
        }
        members.into_node(context).map_err(|error| context.fail(error))
    }
}
