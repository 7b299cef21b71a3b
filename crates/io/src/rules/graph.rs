//! Graphs: a list of edges, or else [DOT](super::dot).

use std::cell::LazyCell;

use super::dot::{self, directed};
use super::reader::{Reader, Room};
use super::words::{Word, comment, fields, has_fields, joined, words};
use crate::error::Result;
use crate::input::Input;
use crate::network::{Names, Network};
use crate::note::NoteKind;
use crate::quote::quoted;
use crate::text::lines::Line;

/// What spreadsheets and graph tools call the two ends, above the edges.
const HEADINGS: [[&str; 2]; 5] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["node 1", "node 2"],
];

/// A heading has at most a few titles above it.
const LOWEST_HEADING: usize = 5;

impl Input<'_> {
    /// Reads an undirected graph: lines of two node names, or Graphviz DOT.
    ///
    /// A node without neighbours is an edge to itself, and a repeated edge counts once.
    pub fn graph(self) -> Result<Network> {
        let mut reader = Reader::new(self)?;
        let (mut text, mut room, file) = (Vec::new(), reader.room(), reader.name().to_owned());
        while let Some(line) = reader.next_line()? {
            room.take(2 * (line.text.len() as u128 + 1), line)?;
            text.extend_from_slice(line.text);
            text.push(b'\n');
        }
        if dot::is_dot(&file, &text) {
            return dot::read(&file, &text, room);
        }

        let lines = text.split(|&byte| byte == b'\n').zip(1..);
        edge_list(lines.map(|(text, number)| Line { file: &file, number, text }), reader, room)
    }
}

fn edge_list<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    mut reader: Reader<'_>,
    mut room: Room,
) -> Result<Network> {
    let uncommented = lines.clone().filter(|&line| comment(line).is_none());
    let heading = Heading::find(uncommented.clone());
    let is_table = LazyCell::new(|| {
        uncommented.clone().any(|line| words(line, 0).is_ok_and(|words| has_fields(&words)))
    });
    let (mut nodes, mut edges) = (Names::new("node"), Vec::new());
    for line in lines.filter(|line| !line.text.trim_ascii().is_empty()) {
        let is_title = match comment(line) {
            // `#1 #2` may have been meant as an edge.
            Some(remark) if remark.first().is_some_and(u8::is_ascii_alphanumeric) => true,
            Some(_) => continue,
            None => heading.is_some_and(|heading| line.number <= heading.line),
        };
        if is_title {
            reader.note_title_at(line.number, quoted(line.text));
            continue;
        }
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
        edges.push((a?, b?));
    }
    if edges.is_empty() {
        return Err(reader.scanner.ended("a line of two node names"));
    }
    if starts_like_sizes(&nodes, &edges) {
        reader.scanner.note(None, NoteKind::EdgeLikeSizes);
    } else if heading.is_none() && starts_like_title(&nodes, &edges) {
        reader.scanner.note(None, NoteKind::EdgeLikeTitle);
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

/// A line such as `source,target`. Whatever is above it is a title.
#[derive(Clone, Copy)]
struct Heading {
    line: usize,
    /// The fields of the two ends, where there are others too.
    fields: Option<[usize; 2]>,
}

impl Heading {
    fn find<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Self> {
        let named = lines.filter_map(|line| Some((line.number, names_on(line).ok()?)));
        let named = named.filter(|(_, names)| !names.is_empty());
        Self::by_its_words(named.clone()).or_else(|| Self::above_numbers(named))
    }

    /// Whatever its words, a line of them is no edge if several of numbers alone follow.
    fn above_numbers<'a>(mut named: impl Iterator<Item = (usize, Vec<Word<'a>>)>) -> Option<Self> {
        let (line, names) = named.next()?;
        let is_word = |name: &Word<'_>| name.text.starts_with(char::is_alphabetic);
        let is_number = |name: &Word<'_>| name.text.bytes().all(|byte| byte.is_ascii_digit());
        if !names.iter().all(is_word) {
            return None;
        }
        let below = named.try_fold(0_usize, |count, (_, names)| {
            names.iter().all(is_number).then_some(count + 1)
        })?;
        (below > 1).then_some(Self { line, fields: None })
    }

    fn by_its_words<'a>(
        named: impl Iterator<Item = (usize, Vec<Word<'a>>)> + Clone,
    ) -> Option<Self> {
        let (heading, ends) =
            named.clone().take(LOWEST_HEADING).enumerate().find_map(|(above, (line, names))| {
                let field_of = |end: &str| {
                    Some(names.iter().find(|name| name.text.eq_ignore_ascii_case(end))?.field)
                };
                HEADINGS.iter().find_map(|ends @ [a, b]| {
                    let fields = [field_of(a)?, field_of(b)?];
                    let has_others =
                        fields[0] != fields[1] && (names.len() > 2 || !fields.contains(&0));
                    let heading = Self { line, fields: has_others.then_some(fields) };
                    // Only a spreadsheet has titles, and it has fields.
                    let is_heading = fields[0] != fields[1] || above == 0 && names.len() == 2;
                    is_heading.then_some((heading, ends))
                })
            })?;
        // Beside a `node3`, or another edge from `source`, it is an edge like any other.
        let stem =
            |name: &str| name.trim_end_matches(|char: char| char.is_ascii_digit()).to_lowercase();
        let is_alike = |name: &Word<'_>| ends.iter().any(|end| stem(end) == stem(&name.text));
        let mut others = named.filter(|&(line, _)| line != heading.line);
        let is_edge =
            others.clone().next().is_none() || others.any(|(_, names)| names.iter().any(is_alike));
        (!is_edge).then_some(heading)
    }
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

/// Whether the first edge could be a judge's line `NODES EDGES`.
fn starts_like_sizes(nodes: &Names, edges: &[(usize, usize)]) -> bool {
    let number = |node: usize| nodes.list[node].parse::<usize>().ok();
    let (most, count) = (number(edges[0].0), number(edges[0].1));
    let is_within = |node| number(node).is_some_and(|number| Some(number) <= most);
    count == Some(edges.len() - 1) && edges[1..].iter().all(|&(a, b)| is_within(a) && is_within(b))
}

/// Whether the first edge is two words that come nowhere else, above edges that do meet.
fn starts_like_title(nodes: &Names, edges: &[(usize, usize)]) -> bool {
    let is_word = |name: &String| name.starts_with(char::is_alphabetic);
    edges[0] == (0, 1)
        && nodes.list[..2].iter().all(is_word)
        && nodes.count() < 2 * edges.len()
        && edges[1..].iter().all(|&(a, b)| a.min(b) > 1)
}
