//! Graphs: a list of edges, or else [DOT](super::dot).

use super::dot::{self, directed};
use super::reader::{Reader, Room};
use super::words::{Word, comment, fields, joined, words};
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
    let heading = Heading::find(lines.clone().filter(|&line| comment(line).is_none()));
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
        if let Some(fields) = heading.and_then(|heading| heading.fields) {
            if let Some(kind) = names.iter().find(|name| name.text == "Directed") {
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
    }
    Ok(Network::new(nodes, None, edges))
}

/// The fields of a line if it has several, and otherwise its words.
fn names_on(line: Line<'_>) -> Result<Vec<Word<'_>>> {
    let mut words = words(line, 0)?;
    // networkx follows each edge with its attributes, as in `a b {'weight': 3}`.
    let attributes =
        words.iter().skip(2).position(|word| !word.is_quoted && word.text.starts_with('{'));
    if let Some(skipped) = attributes.filter(|_| line.text.trim_ascii_end().ends_with(b"}")) {
        words.truncate(2 + skipped);
    }
    let has_fields = words.first().zip(words.last()).is_some_and(|(a, b)| a.field != b.field);
    Ok(if has_fields { fields(&words).map(|field| joined(line, field)).collect() } else { words })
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
