//! The first line of a list of edges, which may be a heading or the counts of nodes and edges.

use super::words::Word;
use crate::error::Error;
use crate::network::Names;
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

/// A line such as `source,target`. Whatever is above it is a title.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub(super) line: usize,
    /// The fields of the two ends, where there are others too.
    pub(super) fields: Option<[usize; 2]>,
}

impl Heading {
    /// Finds it among the lines that have names, each with its number.
    pub(super) fn find<'a>(
        named: impl Iterator<Item = (usize, Vec<Word<'a>>)> + Clone,
    ) -> Option<Self> {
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

/// The error for a first edge, on this line, that could as well be something else.
///
/// Quotes say that it is an edge, unless the edge below has them too: programs that quote every name
/// also quote their headings.
pub(super) fn doubt_first_edge(
    line: Line<'_>,
    [is_quoted, is_next_quoted]: [bool; 2],
    nodes: &Names,
    edges: &[(usize, usize)],
) -> Option<Error> {
    let ((a, b), others) = (edges[0], &edges[1..]);
    let is_alone = a != b && !others.is_empty() && others.iter().all(|&(c, d)| c.min(d) > 1);
    let is_number = |node: usize| nodes.list[node].parse::<usize>().is_ok();
    let is_table = line.text.iter().any(|byte| b",;".contains(byte))
        || (line.text.contains(&b'\t') && !is_number(a));
    // As in `Level 1`, above edges of numbers.
    let is_label = !is_number(a)
        && !others.is_empty()
        && others.iter().all(|&(c, d)| is_number(c) && is_number(d));
    let is_unlike = |node: usize| {
        let kind = Spelling::of(&nodes.list[node]);
        nodes.list[2..].iter().all(|other| Spelling::of(other) != kind)
    };
    let what = match () {
        () if is_quoted && !is_next_quoted => return None,
        () if fits_as_counts(nodes, edges) => "the counts of nodes and edges",
        () if is_label || is_alone && (is_table || is_unlike(a) || is_unlike(b)) => "a heading",
        () => return None,
    };
    let error = line.refused(format_args!("this line could be an edge, or {what}"));
    Some(error.with_help(match is_quoted {
        true => "a `#` before it makes it a comment",
        false => "a `#` before it makes it a comment, and quotes around its names an edge",
    }))
}

fn fits_as_counts(nodes: &Names, edges: &[(usize, usize)]) -> bool {
    let number = |node: usize| nodes.list[node].parse::<usize>().ok();
    let (Some(most), Some(count)) = (number(edges[0].0), number(edges[0].1)) else { return false };
    let is_within = |node| number(node).is_none_or(|number| number <= most);
    count == edges.len() - 1 && edges[1..].iter().all(|&(a, b)| is_within(a) && is_within(b))
}

/// What kind of name a node has. The names of one graph are mostly of one kind.
#[derive(PartialEq, Eq)]
struct Spelling {
    has_digit: bool,
    has_several_letters: bool,
    has_letter: bool,
    is_capitalised: bool,
}

impl Spelling {
    fn of(name: &str) -> Self {
        let letters = name.chars().filter(|char| char.is_alphabetic()).count();
        Self {
            has_digit: name.contains(|char: char| char.is_ascii_digit()),
            has_several_letters: letters > 1,
            has_letter: letters > 0,
            is_capitalised: name.starts_with(char::is_uppercase),
        }
    }
}
