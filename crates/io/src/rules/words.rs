//! A line cut into names.
//!
//! Spaces part words. Commas, semicolons, bars and tabs part fields, so that a name in a spreadsheet
//! may have spaces. Within quotes anything goes, and a doubled quote stands for itself.

use std::borrow::Cow;
use std::ops::Range;

use crate::cells::token::Kind;
use crate::error::{Error, Result};
use crate::text::lines::Line;

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    /// Without its quotes. Never empty.
    pub(super) text: Cow<'a, str>,
    pub(super) span: Range<usize>,
    pub(super) is_quoted: bool,
    /// The marks before it on its line, such as commas.
    pub(super) field: usize,
}

impl Word<'_> {
    /// Whether this is the given punctuation, and no name.
    pub(super) fn is(&self, mark: &str) -> bool {
        !self.is_quoted && self.text == mark
    }

    /// Refuses a name such as the `(0` of `(0, 1)`, which would pass for another than `0`.
    pub(super) fn check_brackets(&self, line: Line<'_>) -> Result<()> {
        let count = |brackets: [char; 3]| self.text.matches(brackets).count();
        if self.is_quoted || count(['(', '[', '{']) == count([')', ']', '}']) {
            return Ok(());
        }
        let error = line.expected(self.span.clone(), "a name with no stray bracket");
        Err(error.with_help(
            "names stand without brackets around them; a name that has one goes in quotes",
        ))
    }
}

/// Some bytes of a line as text. Names that differ only in undecodable bytes must not merge.
pub(super) fn text_of<'a>(line: Line<'a>, span: Range<usize>) -> Result<&'a str> {
    str::from_utf8(&line.text[span.clone()]).map_err(|error| {
        let start = span.start + error.valid_up_to();
        let error =
            line.error(start..start + 1, "expected a name in UTF-8, found another encoding");
        error.with_help("save the file as UTF-8")
    })
}

/// The text of a comment line, after its `#`, `%` or `//`.
pub(crate) fn comment(line: Line<'_>) -> Option<&[u8]> {
    let text = line.text.trim_ascii_start();
    [&b"#"[..], b"%", b"//"].into_iter().find_map(|mark| text.strip_prefix(mark))
}

/// The reading of a doubtful comment under which it is skipped.
pub(super) const IS_COMMENT: &str = "this line is a comment";

/// The error for a line such as `#1 #2`, which may be a comment or `what` it looks like.
pub(super) fn comment_or(line: Line<'_>, what: &str) -> Error {
    line.refused(format_args!("this line could be a comment or {what}"))
        .with_help("a comment has a space after its mark, and such a name goes in quotes")
}

/// The words from the byte `from` on, up to a lone `#` or `//`.
pub(super) fn words(line: Line<'_>, from: usize) -> Result<Vec<Word<'_>>> {
    let text = text_of(line, from..line.text.len())?;
    let (mut words, mut field, mut at) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        if is_gap(first) {
            field += usize::from(Kind::of(first) != Kind::Space);
            at += first.len_utf8();
            continue;
        }
        let rest = &text[at..];
        let bare = &rest[..rest.find(is_gap).unwrap_or(rest.len())];
        let (name, len, is_quoted) = match unquote(rest) {
            Some((name, len)) if rest[len..].chars().next().is_none_or(is_gap) => (name, len, true),
            _ if first == '"' => {
                let span = from + at..from + at + bare.len();
                return Err(line.expected(span, "a name between two quotes"));
            }
            _ if matches!(bare, "#" | "//") => break,
            _ => (bare.into(), bare.len(), false),
        };
        if !name.is_empty() {
            words.push(Word { text: name, span: from + at..from + at + len, is_quoted, field });
        }
        at += len;
    }
    Ok(words)
}

fn is_gap(char: char) -> bool {
    let kind = Kind::of(char);
    kind.is_filler() && kind != Kind::Quote
}

/// The name within the quotes that `text` starts with, and their length.
pub(super) fn unquote(text: &str) -> Option<(Cow<'_, str>, usize)> {
    const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let (open, close) = QUOTES.into_iter().find(|&(open, _)| text.starts_with(open))?;
    let (mut name, mut rest) = (String::new(), &text[open.len_utf8()..]);
    loop {
        let (part, after) = rest.split_once(close)?;
        name += part;
        let Some(after) = after.strip_prefix(close) else {
            return Some((name.into(), text.len() - after.len()));
        };
        name.push(close);
        rest = after;
    }
}

/// Whether commas or the like stand among these words.
pub(super) fn has_fields(words: &[Word<'_>]) -> bool {
    words.first().zip(words.last()).is_some_and(|(a, b)| a.field != b.field)
}

/// The runs of words that can each be one name: those of one field, if none is quoted.
pub(super) fn fields<'w, 'a>(words: &'w [Word<'a>]) -> impl Iterator<Item = &'w [Word<'a>]> {
    words.chunk_by(|a, b| a.field == b.field && !a.is_quoted && !b.is_quoted)
}

/// One or more words as one name, spaces and all.
pub(super) fn joined<'a>(line: Line<'a>, words: &[Word<'a>]) -> Word<'a> {
    let (first, span) = (words[0].clone(), words[0].span.start..words[words.len() - 1].span.end);
    match words {
        [_] => first,
        _ => Word { text: String::from_utf8_lossy(&line.text[span.clone()]), span, ..first },
    }
}
