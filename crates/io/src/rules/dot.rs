//! Graphviz's DOT language, by recursive descent. Only nodes and edges count; attributes are skipped.
//!
//! ```text
//! graph      [strict] graph [ID] { statement… }
//! statement  (graph | node | edge) attributes  |  ID = ID  |  end (-- end)… [attributes]
//! end        node (, node)…  |  [subgraph [ID]] { statement… }
//! node       ID [: ID [: ID]]
//! ```

use std::ops::Range;

use memchr::{memchr, memmem};

use super::lines::Room;
use super::words::text_of;
use crate::error::{Error, Result};
use crate::network::{Names, Network};
use crate::quote::quoted;
use crate::text::lines::Line;

/// Subgraphs within subgraphs, each of which takes some stack.
const DEEPEST: usize = 100;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// Whether the text opens as DOT does, rather than with an edge from a node called `graph`.
pub(super) fn is_dot(file: &str, text: &[u8]) -> bool {
    Lexer::new(file, text).and_then(|mut lexer| lexer.opening()).is_ok()
}

pub(super) fn read(file: &str, text: &[u8], room: Room) -> Result<Network> {
    let mut lexer = Lexer::new(file, text)?;
    if let Some(keyword) = lexer.opening()? {
        return Err(lexer.at(keyword, directed));
    }
    let mut parser = Parser { lexer, room, nodes: Names::new("node"), edges: Vec::new() };
    parser.block(0)?;
    let Parser { lexer, nodes, edges, .. } = parser;
    match lexer.kind {
        Kind::End if nodes.count() == 0 => Err(lexer.expected("a graph with at least one node")),
        Kind::End => Ok(Network::new(nodes, None, edges)),
        _ => Err(lexer.expected("the input to end after one graph")),
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    room: Room,
    nodes: Names,
    edges: Vec<(usize, usize)>,
}

impl Parser<'_> {
    /// Statements within braces. Returns the nodes that they name.
    fn block(&mut self, depth: usize) -> Result<Vec<usize>> {
        if depth > DEEPEST {
            return Err(self.lexer.expected(&format!("at most {DEEPEST} nested subgraphs")));
        }
        self.lexer.expect("{")?;
        let mut named = Vec::new();
        while !self.lexer.take("}")? {
            if !self.lexer.take(";")? {
                self.statement(depth, &mut named)?;
            }
        }
        named.sort_unstable();
        named.dedup();
        Ok(named)
    }

    fn statement(&mut self, depth: usize, named: &mut Vec<usize>) -> Result<()> {
        if self.lexer.take("graph")? || self.lexer.take("node")? || self.lexer.take("edge")? {
            return if self.lexer.is("[") { self.attributes() } else { self.lexer.expect("[") };
        }
        let mut ahead = self.lexer.clone();
        if ahead.skip_id()? && ahead.take("=")? {
            self.lexer = ahead;
            return self.value();
        }
        let mut left = self.end(depth)?;
        while self.lexer.take("--")? {
            let right = self.end(depth)?;
            self.room.take_links(left.len() as u128 * right.len() as u128, self.lexer.line())?;
            self.edges.extend(left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b))));
            named.append(&mut std::mem::replace(&mut left, right));
        }
        if self.lexer.is("->") {
            return Err(self.lexer.at(self.lexer.span.clone(), directed));
        }
        named.append(&mut left);
        self.attributes()
    }

    /// The nodes at one end of an edge.
    fn end(&mut self, depth: usize) -> Result<Vec<usize>> {
        if self.lexer.take("subgraph")? {
            self.lexer.skip_id()?;
            return self.block(depth + 1);
        }
        if self.lexer.is("{") {
            return self.block(depth + 1);
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.lexer.take(",")? {
            let name = self.lexer.name()?;
            self.room.take_links(1, self.lexer.line())?;
            nodes.push(self.room.add_name(&mut self.nodes, &name, self.lexer.line())?);
            while self.lexer.take(":")? {
                self.value()?;
            }
        }
        Ok(nodes)
    }

    fn attributes(&mut self) -> Result<()> {
        while self.lexer.take("[")? {
            while !self.lexer.take("]")? {
                let is_mark =
                    self.lexer.take("=")? || self.lexer.take(",")? || self.lexer.take(";")?;
                if !is_mark && !self.lexer.skip_id()? {
                    return Err(self.lexer.expected("an attribute or `]`"));
                }
            }
        }
        Ok(())
    }

    fn value(&mut self) -> Result<()> {
        if self.lexer.skip_id()? { Ok(()) } else { Err(self.lexer.expected("a value")) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A word or a number.
    Bare,
    /// Within `"` or, as HTML, within `<` and `>`.
    Enclosed,
    Mark,
    End,
}

/// A cursor on the current token.
#[derive(Clone)]
struct Lexer<'a> {
    file: &'a str,
    text: &'a [u8],
    kind: Kind,
    span: Range<usize>,
    line_number: usize,
}

impl<'a> Lexer<'a> {
    fn new(file: &'a str, text: &'a [u8]) -> Result<Self> {
        let mut lexer = Self { file, text, kind: Kind::End, span: 0..0, line_number: 1 };
        lexer.advance()?;
        Ok(lexer)
    }

    /// Moves to the graph's opening brace. Returns where it says `digraph`, if it does.
    fn opening(&mut self) -> Result<Option<Range<usize>>> {
        self.take("strict")?;
        let keyword = self.span.clone();
        let is_directed = self.take("digraph")?;
        if !is_directed {
            self.expect("graph")?;
        }
        self.skip_id()?;
        if self.is("{") { Ok(is_directed.then_some(keyword)) } else { Err(self.expected("`{`")) }
    }

    fn is(&self, token: &str) -> bool {
        self.text[self.span.clone()].eq_ignore_ascii_case(token.as_bytes())
    }

    fn take(&mut self, token: &str) -> Result<bool> {
        if self.is(token) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.take(token)? { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn is_id(&self) -> bool {
        matches!(self.kind, Kind::Bare | Kind::Enclosed)
            && !KEYWORDS.iter().any(|word| self.is(word))
    }

    fn skip_id(&mut self) -> Result<bool> {
        let is_id = self.is_id();
        while self.is_id() {
            self.advance()?;
            if !self.take("+")? {
                break;
            }
        }
        Ok(is_id)
    }

    /// An ID as text. Quoted parts may be joined by `+`.
    fn name(&mut self) -> Result<String> {
        let (mut name, first) = (String::new(), self.clone());
        loop {
            if !self.is_id() {
                return Err(self.expected("a node name"));
            }
            let Ok(text) = str::from_utf8(&self.text[self.span.clone()]) else {
                let blame = |line: Line<'_>, span: Range<usize>| {
                    let elsewhere = || line.expected(span.clone(), "a name in UTF-8");
                    text_of(line, span.clone()).err().unwrap_or_else(elsewhere)
                };
                return Err(self.at(self.span.clone(), blame));
            };
            name += &match self.kind {
                Kind::Bare => text.to_owned(),
                _ => text[1..text.len() - 1].replace("\\\n", "").replace("\\\"", "\""),
            };
            self.advance()?;
            if !self.take("+")? {
                return if name.is_empty() { Err(first.expected("a node name")) } else { Ok(name) };
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        let mut start = self.span.end;
        while let Some(len) = self.gap_at(start)? {
            start += len;
        }
        let rest = &self.text[start..];
        let is_bare =
            |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | 0x80..);
        let bare_len =
            |from: usize| from + rest[from..].iter().take_while(|byte| is_bare(byte)).count();
        let (kind, len) = match rest {
            [] => (Kind::End, Some(0)),
            [b'-', b'-' | b'>', ..] => (Kind::Mark, Some(2)),
            [b'-', b'0'..=b'9' | b'.', ..] if !self.is_joined_at(start) => {
                (Kind::Bare, Some(bare_len(1)))
            }
            [b'"', ..] => (Kind::Enclosed, quoted_len(rest)),
            [b'<', ..] => (Kind::Enclosed, html_len(rest)),
            [first, ..] if is_bare(first) => (Kind::Bare, Some(bare_len(0))),
            _ => (Kind::Mark, Some(1)),
        };
        let len = len.ok_or_else(|| self.unclosed(start..start + 1))?;
        self.line_number += memchr::memchr_iter(b'\n', &self.text[self.span.start..start]).count();
        (self.kind, self.span) = (kind, start..start + len);
        Ok(())
    }

    /// Whether a name ends right here. Graphviz would silently read `a-1` as two nodes.
    fn is_joined_at(&self, start: usize) -> bool {
        self.kind == Kind::Bare && self.span.end == start
    }

    /// The length of the white space or comment at `start`, if there is one.
    fn gap_at(&self, start: usize) -> Result<Option<usize>> {
        Ok(match &self.text[start..] {
            [byte, ..] if byte.is_ascii_whitespace() => Some(1),
            // A no-break space, as web pages indent with.
            [0xc2, 0xa0, ..] => Some(2),
            rest @ ([b'#', ..] | [b'/', b'/', ..]) => {
                Some(memchr(b'\n', rest).unwrap_or(rest.len()))
            }
            [b'/', b'*', rest @ ..] => {
                Some(4 + memmem::find(rest, b"*/").ok_or_else(|| self.unclosed(start..start + 2))?)
            }
            _ => None,
        })
    }

    /// The current line's number, without its text.
    fn line(&self) -> Line<'a> {
        Line { file: self.file, number: self.line_number, text: &[] }
    }

    /// An error about these bytes, as far as they are on one line.
    fn at(&self, span: Range<usize>, error: impl FnOnce(Line<'_>, Range<usize>) -> Error) -> Error {
        let (before, after) = self.text.split_at(span.start);
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let end = span.start + memchr(b'\n', after).unwrap_or(after.len());
        let number = 1 + memchr::memchr_iter(b'\n', before).count();
        let line = Line { file: self.file, number, text: &self.text[start..end] };
        error(line, span.start - start..span.end.min(end) - start)
    }

    fn expected(&self, what: &str) -> Error {
        self.at(self.span.clone(), |line, span| match self.kind {
            Kind::End => {
                line.error(span, format_args!("expected {what}, found the end of the input"))
            }
            _ => line.expected(span, what),
        })
    }

    fn unclosed(&self, span: Range<usize>) -> Error {
        self.at(span, |line, span| line.error(span, "this is never closed"))
    }
}

fn quoted_len(text: &[u8]) -> Option<usize> {
    let mut is_escaped = false;
    let is_end = |&byte: &u8| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    };
    text[1..].iter().position(is_end).map(|inner| inner + 2)
}

fn html_len(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let is_end = |&byte: &u8| {
        depth += isize::from(byte == b'<') - isize::from(byte == b'>');
        depth == 0
    };
    text.iter().position(is_end).map(|last| last + 1)
}

pub(super) fn directed(line: Line<'_>, span: Range<usize>) -> Error {
    let found = quoted(&line.text[span.clone()]);
    line.error(span, format_args!("expected an undirected graph, but {found} makes it directed"))
        .with_help("a press that works one way fits a list of buttons, such as `a: a b`")
}
