//! A line cut into words and punctuation. Every reader agrees on what is which.

use std::ops::Range;

use crate::quote::first_char;
use crate::text::lines::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A run of anything but punctuation: cells, a number, or a word of a title.
    Word,
    Space,
    Tab,
    Comma,
    Semicolon,
    Bar,
    Quote,
    /// An opening bracket, with the one that closes it.
    Open(u8),
    Close(u8),
}

impl Kind {
    #[inline(always)]
    pub(crate) fn of(char: char) -> Self {
        match char {
            '0' | '1' => Self::Word,
            '\t' => Self::Tab,
            ',' | '，' => Self::Comma,
            ';' | '；' => Self::Semicolon,
            '|' | '│' | '｜' => Self::Bar,
            '"' | '\'' | '“' | '”' | '‘' | '’' => Self::Quote,
            '[' => Self::Open(b']'),
            '(' => Self::Open(b')'),
            '{' => Self::Open(b'}'),
            ']' | ')' | '}' => Self::Close(char as u8),
            // Spaces of no width come with web pages, and with files that were joined.
            ' ' | '\u{200b}' | '\u{feff}' => Self::Space,
            // Some programs end a line at these, so they are not safe to pass over.
            '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Self::Word,
            _ if char.is_whitespace() => Self::Space,
            _ => Self::Word,
        }
    }

    pub(crate) fn is_blank(self) -> bool {
        matches!(self, Self::Space | Self::Tab)
    }

    /// Whether this can stand between cells, and alone says nothing.
    pub(crate) fn is_filler(self) -> bool {
        !matches!(self, Self::Word | Self::Open(_) | Self::Close(_))
    }
}

/// Whether this can stand between two cells, two numbers or two words of a line.
pub(crate) fn is_separator(char: char) -> bool {
    Kind::of(char).is_filler() && char != '\n'
}

/// The separators in ASCII that are not white space.
#[inline]
pub(crate) fn is_separating_mark(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'|' | b'"' | b'\'')
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Range<usize>,
}

/// The tokens of a line: a word, or one character of punctuation.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Line<'a> {
    /// The tokens from the byte `offset` on.
    pub(crate) fn tokens_from(self, offset: usize) -> Tokens<'a> {
        Tokens { text: self.text, offset }
    }

    pub(crate) fn words(self) -> impl Iterator<Item = Token> + 'a {
        self.tokens_from(0).filter(|token| token.kind == Kind::Word)
    }

    /// The words and the brackets from the byte `offset` on.
    pub(crate) fn marks_from(self, offset: usize) -> impl Iterator<Item = Token> + Clone + 'a {
        self.tokens_from(offset).filter(|token| !token.kind.is_filler())
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let start = self.offset;
        let (first, len) = first_char(&self.text[start..])?;
        let kind = Kind::of(first);
        self.offset += len;
        while kind == Kind::Word
            && let Some((char, len)) = first_char(&self.text[self.offset..])
            && Kind::of(char) == Kind::Word
        {
            self.offset += len;
        }
        Some(Token { kind, span: start..self.offset })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_of_a_byte_agrees_with_the_table() {
        for byte in (0..128).filter(u8::is_ascii_graphic) {
            assert_eq!(is_separating_mark(byte), is_separator(byte.into()), "{byte}");
        }
    }
}
