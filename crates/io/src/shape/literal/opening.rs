//! Whether a line starts a literal, or is a title that happens to have brackets.

use gf2::formats::is_odd;
use memchr::memchr3;

use super::{DEEPEST, NOT_RUN, call, is_comment};
use crate::cells::alphabet::Alphabet;
use crate::cells::token::{Kind, Token};
use crate::error::Result;
use crate::text::lines::Line;

/// A longer line is no title.
const LONGEST_TITLE: usize = 240;
/// What makes another matrix of a literal that it stands before.
const OPERATORS: &[u8] = b"+-*@~^&|";

/// Where a literal starts, after any label.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    pub(super) offset: usize,
    pub(super) is_call: bool,
    pub(crate) doubt: Doubt,
}

/// What would make a title of a line that holds a whole literal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    None,
    /// A row below it, as below `solution = [[0, 1], [1, 1]]`.
    RowBelow,
    /// Anything below it, as below `Code: [7, 4]`.
    AnythingBelow,
}

impl Opening {
    /// A list whose bracket is at the byte `offset`.
    pub(crate) fn list(offset: usize) -> Self {
        Self { offset, is_call: false, doubt: Doubt::None }
    }

    /// Whether a line is a list with nothing before it, whose letters are those of its entries.
    pub(crate) fn is_bare_list(line: Line<'_>, alphabet: &Alphabet) -> bool {
        Self::find(line, alphabet).is_some_and(|opening| {
            !opening.is_call && line.text[..opening.offset].trim_ascii().is_empty()
        })
    }

    /// Refuses an operator between the label and the literal, as in `H = 1 - array(…)` or `H += […]`.
    pub(super) fn check_operators(self, line: Line<'_>) -> Result<()> {
        let bracket = memchr3(b'[', b'(', b'{', &line.text[self.offset..]);
        let before = &line.text[..self.offset + bracket.unwrap_or(0)];
        let is_label_end =
            |&at: &usize| b"=:>".contains(&before[at]) || before[..=at].ends_with(b"<-");
        let mut code = match (0..before.len()).rfind(is_label_end) {
            Some(at) if before[at] == b'=' => at.saturating_sub(1),
            Some(at) => at + 1,
            // A bullet or a table's bar has nothing to work on.
            None => before.iter().take_while(|byte| b"-*| \t".contains(byte)).count(),
        }..before.len();
        let is_operator =
            |&at: &usize| OPERATORS.contains(&before[at]) || before[at..].starts_with(b"!=");
        code.find(is_operator).map_or(Ok(()), |at| {
            Err(line.expected(at..at + 1, "a list with no operator before it").with_help(NOT_RUN))
        })
    }

    /// Finds a call that holds a list, or a list after a label or a type. A list with nothing
    /// before it counts only if it is nested or has calls, since `[1 easy]` may be a title.
    pub(crate) fn find(line: Line<'_>, alphabet: &Alphabet) -> Option<Self> {
        memchr3(b'[', b'(', b'{', line.text)?;
        // The outermost open call: where it starts, and the parentheses that are open.
        let (mut call, mut previous) = (None::<(usize, usize)>, None::<Token>);
        for token in line.tokens_from(0).filter(|token| !token.kind.is_blank()) {
            let before =
                previous.as_ref().map_or(&[][..], |previous| &line.text[previous.span.clone()]);
            let is_labelled = before.ends_with(b"=")
                || before.ends_with(b":")
                || before == b"<-"
                || before.ends_with(b">>");
            let name = previous
                .as_ref()
                .filter(|it| it.kind == Kind::Word && !is_labelled)
                .map(|word| name_start(line, word));
            let start = match (token.kind, &mut call) {
                (Kind::Open(b')'), None)
                    if name.is_some() || matches!(before, b")" | b"}" | b"]") =>
                {
                    call = Some((name.unwrap_or(token.span.start), 1));
                    None
                }
                (Kind::Open(b')'), Some((_, depth)))
                    if !matches!(before, b"(" | b",") || !holds_entries(line, &token, alphabet) =>
                {
                    *depth += 1;
                    None
                }
                (Kind::Close(b')'), Some((_, depth))) => {
                    *depth -= 1;
                    call.take_if(|(_, depth)| *depth == 0);
                    None
                }
                (Kind::Open(_), _) => {
                    let is_typed = previous.as_ref().zip(name).is_some_and(|(word, start)| {
                        word.span.end == token.span.start
                            && token.kind == Kind::Open(b']')
                            && is_type(&line.text[start..word.span.end])
                    });
                    match call {
                        Some((start, _)) => {
                            (is_labelled || is_typed || matches!(before, b"(" | b","))
                                .then_some(start)
                        }
                        None if is_typed => name,
                        None => (is_labelled || previous.is_none()).then_some(token.span.start),
                    }
                }
                _ => None,
            };
            if let Some(offset) = start.filter(|_| holds_entries(line, &token, alphabet)) {
                let survey = Survey::of(line, offset, alphabet);
                let is_smiley =
                    before.ends_with(b":") && line.text[offset..].trim_ascii_end() == b"(";
                let is_bare = previous.is_none();
                if !is_smiley && (!is_bare || survey.is_surely_literal(line, &token)) {
                    let doubt = survey.doubt(alphabet, &token, before);
                    return Some(Self { offset, is_call: call.is_some(), doubt });
                }
            }
            previous = Some(token);
        }
        // A wrapper may leave its list to the next line.
        let (offset, _) = call?;
        let name = line.marks_from(offset).next()?;
        let ends_open =
            previous.is_some_and(|last| matches!(last.kind, Kind::Open(b')') | Kind::Comma));
        let is_known = name.kind != Kind::Word || call::is_known(&line.text[name.span]);
        (ends_open && is_known).then_some(Self { offset, is_call: true, doubt: Doubt::None })
    }
}

/// Where the name starts in a word such as `H=array`.
fn name_start(line: Line<'_>, word: &Token) -> usize {
    let label = line.text[word.span.clone()].iter().rposition(|byte| b"=>".contains(byte));
    label.map_or(word.span.start, |end| word.span.start + end + 1)
}

/// Unlike Julia's `Bool[1 0]`, `H[1]` and `mat[1]` pick an entry.
fn is_type(name: &[u8]) -> bool {
    let is_like_type = name.ends_with(b"!")
        || [&b"Bool"[..], b"Int", b"UInt", b"Float"].iter().any(|start| name.starts_with(start));
    is_like_type && call::is_known(name)
}

/// Whether the list that starts at `open` has an entry first, or leaves that to the next line.
fn holds_entries(line: Line<'_>, open: &Token, alphabet: &Alphabet) -> bool {
    let mut marks = line.marks_from(open.span.end).take(DEEPEST);
    match marks.find(|mark| !matches!(mark.kind, Kind::Open(_))) {
        None => true,
        Some(Token { kind: Kind::Close(_), span }) => {
            line.text[span.end..].starts_with(b", shape=")
        }
        Some(mark) => {
            let word = &line.text[mark.span.clone()];
            alphabet.count_cells(word).is_some()
                || is_odd(word).is_some()
                || (word.contains(&b'.') && word[0].is_ascii_digit())
                || (call::is_name(line, &mark) && call::is_known(word))
                || is_comment(line, &mark, alphabet)
        }
    }
}

/// How much of a literal a short line holds.
#[derive(Default)]
struct Survey {
    is_closed: bool,
    /// Whether words follow it.
    has_remark: bool,
    /// Whether an entry is a number that is no cell, such as `7`, or `10` before a comma.
    has_numbers: bool,
    has_several_rows: bool,
}

impl Survey {
    fn of(line: Line<'_>, offset: usize, alphabet: &Alphabet) -> Self {
        let (mut survey, mut depth, mut has_closed_list) = (Self::default(), 0_usize, false);
        if line.text.len() > LONGEST_TITLE {
            return survey;
        }
        for token in line.tokens_from(offset) {
            let text = &line.text[token.span.clone()];
            match token.kind {
                Kind::Word if survey.is_closed => {
                    survey.has_remark = !is_comment(line, &token, alphabet);
                    break;
                }
                _ if survey.is_closed => {}
                Kind::Open(_) => {
                    (depth, survey.has_several_rows) =
                        (depth + 1, survey.has_several_rows || has_closed_list)
                }
                Kind::Close(_) => {
                    (depth, has_closed_list) = (depth.saturating_sub(1), true);
                    survey.is_closed = depth == 0;
                }
                Kind::Semicolon => survey.has_several_rows = true,
                Kind::Quote if depth > 0 => survey.has_several_rows = true,
                Kind::Word if !has_closed_list && text.iter().all(u8::is_ascii_digit) => {
                    let is_long = text.len() > 1 && line.text.get(token.span.end) == Some(&b',');
                    survey.has_numbers |=
                        is_long || text.iter().any(|digit| !b"01".contains(digit));
                }
                _ => {}
            }
        }
        survey
    }

    /// For a list with no label.
    fn is_surely_literal(&self, line: Line<'_>, open: &Token) -> bool {
        let second = line.marks_from(open.span.end).next();
        let is_nested = second
            .is_none_or(|mark| matches!(mark.kind, Kind::Open(_)) || call::is_name(line, &mark));
        (is_nested || self.has_several_rows || !self.is_closed && line.text.len() > LONGEST_TITLE)
            && !self.has_remark
    }

    /// A matrix may go on below `H = [1 0 1]`, so there only numbers and other brackets give doubt.
    fn doubt(&self, alphabet: &Alphabet, open: &Token, label: &[u8]) -> Doubt {
        let is_matrix_list = alphabet.is_matrix() && open.kind == Kind::Open(b']');
        match self.has_several_rows {
            _ if !self.is_closed || (is_matrix_list && !self.has_numbers) => Doubt::None,
            _ if self.has_remark => Doubt::AnythingBelow,
            false if self.has_numbers || !label.ends_with(b"=") && !label.is_empty() => {
                Doubt::AnythingBelow
            }
            _ if label.is_empty() => Doubt::None,
            _ => Doubt::RowBelow,
        }
    }
}
