//! Graphs: a list of edges, or else [DOT](super::dot).

use std::cell::LazyCell;

use super::dot::{self, directed};
use super::heading::{Heading, doubt_first_edge};
use super::lines::Room;
use super::words::{IS_COMMENT, Word, comment, comment_or, fields, has_fields, joined, words};
use crate::error::Result;
use crate::input::Input;
use crate::network::{Names, Network};
use crate::note::IS_TITLE;
use crate::quote::quoted;
use crate::shape::scanner::Scanner;
use crate::text::lines::Line;

impl Input<'_> {
    /// Reads an undirected graph: lines of two node names, or Graphviz DOT.
    ///
    /// A node without neighbours is an edge to itself, and a repeated edge counts once.
    pub fn graph(self) -> Result<Network> {
        let mut scanner = self.into_scanner()?;
        let (mut text, mut room, file) = (Vec::new(), scanner.room(), scanner.name().to_owned());
        while let Some(line) = scanner.next_line()? {
            room.take(2 * (line.text.len() as u128 + 1), line)?;
            text.extend_from_slice(line.text);
            text.push(b'\n');
        }
        if dot::is_dot(&file, &text) {
            return dot::read(&file, &text, room);
        }

        let lines = text.split(|&byte| byte == b'\n').zip(1..);
        edge_list(lines.map(|(text, number)| Line { file: &file, number, text }), scanner, room)
    }
}

fn edge_list<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    mut scanner: Scanner<'_>,
    mut room: Room,
) -> Result<Network> {
    let uncommented = lines.clone().filter(|&line| comment(line).is_none());
    let named = uncommented.clone().filter_map(|line| Some((line.number, names_on(line).ok()?)));
    let heading = Heading::find(named.filter(|(_, names)| !names.is_empty()));
    let is_title = |line: &Line<'_>| heading.is_some_and(|heading| line.number <= heading.line);
    let is_table = LazyCell::new(|| {
        uncommented.clone().any(|line| words(line, 0).is_ok_and(|words| has_fields(&words)))
    });
    let (mut nodes, mut edges) = (Names::new("node"), Vec::new());
    let (mut first_line, mut are_quoted) = (None, [false; 2]);
    for line in uncommented.clone().filter(|line| !is_title(line)) {
        let mut names = names_on(line)?;
        if names.is_empty() {
            continue;
        }
        // In a table, `New York,` is one name beside an empty field.
        if line.text.trim_ascii_end().ends_with(b",") && !has_fields(&names) && *is_table {
            names = fields(&names).map(|field| joined(line, field)).collect();
        }
        if let Some(fields) = heading.and_then(|heading| heading.fields) {
            let mut others = names.iter().filter(|name| !fields.contains(&name.field));
            if let Some(kind) = others.find(|name| name.text.eq_ignore_ascii_case("directed")) {
                return Err(directed(line, kind.span.clone()));
            }
            names.retain(|name| fields.contains(&name.field));
        }
        let [a, b] = ends(line, &names)?.map(|name| room.add_name(&mut nodes, name, line));
        room.take_links(1, line)?;
        if let Some(is_quoted) = are_quoted.get_mut(edges.len()) {
            *is_quoted = names.iter().any(|name| name.is_quoted);
        }
        first_line.get_or_insert(line);
        edges.push((a?, b?));
    }
    let first_line = first_line.ok_or_else(|| scanner.ended("a line of two node names"))?;
    if heading.is_none() {
        scanner.doubt(doubt_first_edge(first_line, are_quoted, &nodes, &edges), "it is an edge")?;
    }
    // Whatever is skipped must not look like an edge of this graph.
    let is_node = |name: &Word<'_>| nodes.index_of(&name.text).is_some();
    for line in lines.filter(|line| comment(*line).is_some() || is_title(line)) {
        let names = names_on(line).unwrap_or_default();
        if comment(line).is_some() {
            let is_edge = matches!(&names[..], [a, b] if is_node(a) || b.text.starts_with('#') && !b.text.ends_with('#'));
            scanner.doubt(is_edge.then(|| comment_or(line, "an edge")), IS_COMMENT)?;
        } else if !line.text.trim_ascii().is_empty() {
            let is_edge = names.len() == 2 && names.iter().any(is_node);
            let doubt = is_edge.then(|| line.refused("found an edge where titles are expected"));
            let help = "a heading such as `source,target` stands above all edges";
            scanner.doubt(doubt.map(|error| error.with_help(help)), IS_TITLE)?;
            scanner.note_title(line.number, quoted(line.text));
        }
    }
    Ok(Network::new(nodes, None, edges))
}

/// The fields of a line if it has several, and otherwise its words.
fn names_on(line: Line<'_>) -> Result<Vec<Word<'_>>> {
    let mut words = words(line, 0)?;
    // networkx follows each edge with its attributes, as in `a b {'weight': 3}`.
    let opens_attributes = |word: &Word<'_>| {
        !word.is_quoted && matches!(line.text[word.span.start..], [b'{', b'}' | b'\'' | b'"', ..])
    };
    let attributes = words.iter().skip(2).position(opens_attributes);
    if let Some(skipped) = attributes.filter(|_| line.text.trim_ascii_end().ends_with(b"}")) {
        words.truncate(2 + skipped);
    }
    Ok(if has_fields(&words) {
        fields(&words).map(|field| joined(line, field)).collect()
    } else {
        words
    })
}

fn ends<'w>(line: Line<'_>, names: &'w [Word<'_>]) -> Result<[&'w str; 2]> {
    let is_arrow = |name: &&Word<'_>| match names {
        [_] => !name.is_quoted && name.text.contains("->"),
        _ => ["->", "<-", "-->", "=>", "→"].iter().any(|arrow| name.is(arrow)),
    };
    if let Some(arrow) = names.iter().find(is_arrow) {
        return Err(directed(line, arrow.span.clone()));
    }
    if let Some(brace) = names.iter().find(|name| name.is("{")) {
        return Err(line.expected(brace.span.clone(), "two node names").with_help(
            "DOT starts with `graph {` or `graph \"NAME\" {`, and has only comments above that",
        ));
    }
    if let Some(label) = names.iter().find(|name| !name.is_quoted && name.text.ends_with(':')) {
        return Err(line
            .expected(label.span.clone(), "a node name with no colon after it")
            .with_help("lines such as `a: a b` are a list of buttons, and `#` starts a comment"));
    }
    names.iter().try_for_each(|name| name.check_brackets(line))?;
    let is_dash = |name: &Word<'_>| ["--", "-", "–", "<->"].iter().any(|dash| name.is(dash));
    match names {
        [a, b] if !is_dash(b) => Ok([&a.text, &b.text]),
        [a, dash, b] if is_dash(dash) => Ok([&a.text, &b.text]),
        [_, _, extra, ..] => {
            let error = line.expected(extra.span.clone(), "the line to end after two node names");
            Err(error.with_help("a name with spaces goes in quotes, and `#` starts a comment"))
        }
        _ => Err(line.expected(line.end(), "a second node name").with_help(
            "spaces or commas part names, `a a` is a node without neighbours, and `#` starts a comment",
        )),
    }
}
