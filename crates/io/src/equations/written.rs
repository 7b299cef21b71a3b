//! Equations as people write them.
//!
//! ```text
//! line      equation {("," | ";") equation}
//! equation  sum ("=" | "==") sum
//! sum       term {("^" | "xor" | "⊕" | "+") term}      any terms may stand in parentheses
//! term      number | name                              x, k_1, s[12], état
//! ```

use std::ops::Range;

use gf2::SparseMatrix;
use num_bigint::BigUint;

use super::{Equations, Sides};
use crate::cells::alphabet::Alphabet;
use crate::cells::natural;
use crate::cells::title::has_letter;
use crate::cells::token::Kind;
use crate::error::{Error, Result};
use crate::network::Names;
use crate::note::IS_TITLE;
use crate::quote::{chars, first_char};
use crate::rules::lines::Room;
use crate::rules::words::comment;
use crate::shape::dialect::width_of;
use crate::shape::head::Head;
use crate::shape::rows::starts_literal;
use crate::shape::scanner::Scanner;
use crate::text::lines::Line;

const TERM: &str = "a name or a whole number from 0";
const NOT_LINEAR: &str = "terms are joined by `^`, `xor` or `⊕`; other operators are not linear";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Name,
    Number,
    Truth(bool),
    Xor,
    Plus,
    Equals,
    Open,
    Close,
    /// Of the line, or of one of its equations.
    End,
    Other,
}

/// The tokens of a line, up to any comment. The last is an [`End`](Token::End).
fn tokens(line: Line<'_>) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut start = Some(0);
    std::iter::from_fn(move || {
        let is_space = |char| Kind::of(char).is_blank() || char == '"';
        let rest = &line.text[start?..];
        let at = start?
            + chars(rest).find(|&(_, it)| !is_space(it)).map_or(rest.len(), |(span, _)| span.start);
        let rest = &line.text[at..];
        let first =
            first_char(rest).filter(|_| !rest.starts_with(b"#") && !rest.starts_with(b"//"));
        let Some((first, len)) = first else {
            start = None;
            return Some((Token::End, at..at));
        };
        let (token, len) = match first {
            '^' | '⊕' => (Token::Xor, len),
            '+' => (Token::Plus, len),
            '=' => (Token::Equals, 1 + usize::from(rest.starts_with(b"=="))),
            '(' => (Token::Open, len),
            ')' => (Token::Close, len),
            ',' | ';' => (Token::End, len),
            _ if first.is_alphabetic() || first.is_ascii_digit() || first == '_' => word(rest),
            _ => (Token::Other, len),
        };
        start = Some(at + len);
        Some((token, at..at + len))
    })
}

/// The word that starts a text, and its length.
fn word(text: &[u8]) -> (Token, usize) {
    let mut depth = 0_usize;
    let mut goes_on = |char: char| {
        depth += usize::from(char == '[');
        let is_closing = char == ']' && depth > 0;
        depth -= usize::from(is_closing);
        char.is_alphanumeric()
            || matches!(char, '_' | '.' | '\'')
            || is_closing
            || (depth > 0 && "[,".contains(char))
    };
    let len = chars(text).map_while(|(span, char)| goes_on(char).then_some(span.end));
    let word = &text[..len.last().unwrap_or(0)];
    let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
    let count = |bracket| word.iter().filter(|&&byte| byte == bracket).count();
    let token = match () {
        () if word[0].is_ascii_digit() => Token::Number,
        () if is("xor") => Token::Xor,
        () if is("true") || is("false") => Token::Truth(is("true")),
        () if count(b'[') != count(b']') || word.ends_with(b".") => Token::Other,
        () => Token::Name,
    };
    (token, word.len())
}

/// Whether a line has a mark that a title would not have.
fn is_like_equation(line: Line<'_>) -> bool {
    tokens(line).skip(1).any(|(token, _)| matches!(token, Token::Xor | Token::Plus | Token::Equals))
}

impl Scanner<'_> {
    /// Whether the first lines have an equation with a name, and nothing that starts a matrix.
    pub(super) fn starts_with_equation(&mut self) -> Result<bool> {
        let alphabet = Alphabet::Matrix { is_mod2: true };
        let lines = self.peek(Head::LEN)?.split(|&byte| byte == b'\n').map(Line::unplaced);
        let mut lines = lines.filter(|&line| comment(line).is_none());
        let has = |line: Line<'_>, wanted| tokens(line).any(|(token, _)| token == wanted);
        let is_named =
            |line| has(line, Token::Name) && (has(line, Token::Equals) || has(line, Token::Xor));
        let is_matrix = |line: Line<'_>| {
            let text = line.text.trim_ascii();
            let left =
                Line::unplaced(text.split(|byte| b"|=".contains(byte)).next().unwrap_or(text));
            let is_bracketed = text.iter().any(|byte| b"[{".contains(byte))
                || text.ends_with(b"(")
                || text.contains(&b',');
            (width_of(left, &alphabet) > Some(1) && (left.text == text || !has(line, Token::Name)))
                || (text.contains(&b'|') && !has_letter(text))
                || (is_bracketed && starts_literal(line, &alphabet))
                || text.starts_with(b"{")
        };
        Ok(lines.clone().any(is_named) && !lines.any(is_matrix))
    }

    pub(super) fn written_equations(&mut self) -> Result<Equations> {
        let mut parser = Parser {
            room: self.room(),
            names: Names::new("unknown"),
            ones: Vec::new(),
            values: Vec::new(),
            lines: Vec::new(),
            plus: None,
            has_large_number: false,
        };
        self.hold_titles(is_like_equation)?;
        while !self.is_at_end()? {
            let line = self.rows.lines.line();
            if comment(line).is_none() {
                parser.line(line)?;
            }
            self.rows.lines.advance();
        }
        // A title that starts with an unknown is more likely an equation with a slip.
        let mistyped = self.first_doubt(|line| {
            let (_, name) = tokens(line).next()?;
            parser.names.index_of(str::from_utf8(&line.text[name]).ok()?)?;
            Some(line.unexpected("an equation, with `=`"))
        });
        self.doubt(mistyped, IS_TITLE)?;
        self.settle_titles();
        let Parser { room, names, ones, values, lines, plus, has_large_number } = parser;
        plus.filter(|_| has_large_number).map_or(Ok(()), Err)?;
        let pack = || {
            let limit = room.left();
            let rows = natural::rows(&values, natural::width(&values).max(1), limit)?;
            let planes = rows.try_transpose(limit.beside(size_of_val(rows.as_words()) as u128))?;
            Ok((SparseMatrix::try_from_entries(lines.len(), names.count(), ones, limit)?, planes))
        };
        let (matrix, planes) = pack().map_err(|cause| self.too_large(&cause))?;
        Ok(Equations { matrix: matrix.into(), sides: Sides { planes }, names: Some(names), lines })
    }
}

struct Parser {
    room: Room,
    names: Names,
    /// The equation and the unknown of each term. Two that are the same cancel.
    ones: Vec<(usize, usize)>,
    values: Vec<BigUint>,
    lines: Vec<usize>,
    /// The error for the first `+`, which adds as XOR does only among bits.
    plus: Option<Error>,
    has_large_number: bool,
}

impl Parser {
    fn line(&mut self, line: Line<'_>) -> Result<()> {
        let (mut value, mut depth, mut has_equals) = (BigUint::ZERO, 0_usize, false);
        let (mut wants_term, mut is_empty) = (true, true);
        for (token, span) in tokens(line) {
            match (token, wants_term) {
                (Token::End, _) if is_empty => continue,
                (Token::Name, true) => {
                    let name = String::from_utf8_lossy(&line.text[span]);
                    self.room.take_links(1, line)?;
                    self.ones.push((
                        self.lines.len(),
                        self.room.add_name(&mut self.names, &name, line)?,
                    ));
                }
                (Token::Number, true) => {
                    let number = natural::parse(line, span)?;
                    self.has_large_number |= number.bits() > 1;
                    value ^= number;
                }
                (Token::Truth(truth), true) => value ^= BigUint::from(truth),
                (Token::Open, true) => depth += 1,
                (Token::Close, false) if depth > 0 => depth -= 1,
                (Token::Xor, false) => {}
                (Token::Plus, false) => {
                    self.plus.get_or_insert_with(|| {
                        line.error(span, "`+` is read as XOR only if every number is 0 or 1")
                            .with_help("write `^` for XOR; sums with carries are not solved")
                    });
                }
                (Token::Equals, false) if !has_equals => has_equals = true,
                (Token::End, false) if has_equals && depth == 0 => {
                    self.room.take(natural::bytes(&value) + 16, line)?;
                    self.values.push(std::mem::take(&mut value));
                    self.lines.push(line.number);
                    has_equals = false;
                }
                (_, true) => return Err(line.expected(span, TERM)),
                (_, false) => {
                    let end = if depth > 0 {
                        "`)`"
                    } else if has_equals {
                        "the end"
                    } else {
                        "`=`"
                    };
                    let error = line.expected(span, format_args!("`^` or {end}"));
                    return Err(if token == Token::Other {
                        error.with_help(NOT_LINEAR)
                    } else {
                        error
                    });
                }
            }
            is_empty = token == Token::End;
            wants_term =
                !matches!(token, Token::Name | Token::Number | Token::Truth(_) | Token::Close);
        }
        Ok(())
    }
}
