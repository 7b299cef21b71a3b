//! Lists of buttons: a line `BUTTON: LIGHT LIGHT …` for each.

use super::words::{
    IS_COMMENT, Word, comment, comment_or, fields, has_fields, joined, text_of, unquote, words,
};
use crate::cells::token::is_separator;
use crate::error::Result;
use crate::input::Input;
use crate::network::{Names, Network};
use crate::text::lines::Line;

impl Input<'_> {
    /// Reads lines of `BUTTON: LIGHT LIGHT …`. A light that a line repeats counts once.
    pub fn buttons(self) -> Result<Network> {
        let mut scanner = self.into_scanner()?;
        let (mut buttons, mut lights) = (Names::new("button"), Names::new("light"));
        let (mut links, mut room) = (Vec::new(), scanner.room());
        while let Some(line) = scanner.next_line()? {
            if let Some(remark) = comment(line) {
                let is_like_button =
                    remark.first().is_some_and(u8::is_ascii_digit) && remark.contains(&b':');
                let doubt = is_like_button.then(|| comment_or(line, "a button"));
                scanner.doubt(doubt, IS_COMMENT)?;
                continue;
            }
            let Some((name, after_colon)) = button(line)? else { continue };
            if buttons.index_of(&name.text).is_some() {
                return Err(line.expected(name.span, "a button that no earlier line has"));
            }
            let button = room.add_name(&mut buttons, &name.text, line)?;
            for light in toggled(line, after_colon)? {
                room.take_links(1, line)?;
                links.push((button, room.add_name(&mut lights, &light.text, line)?));
            }
        }
        if lights.count() == 0 {
            return Err(scanner.ended("a line such as `BUTTON: LIGHT LIGHT`"));
        }
        Ok(Network::new(lights, Some(buttons), links))
    }
}

/// The name that a line starts with, and where its lights start. `None` for a blank line.
fn button(line: Line<'_>) -> Result<Option<(Word<'_>, usize)>> {
    let text = text_of(line, 0..line.text.len())?;
    let start = text.len() - text.trim_start().len();
    let quoted = unquote(&text[start..]);
    let from = start + quoted.as_ref().map_or(0, |(_, len)| *len);
    let mut colons =
        text[from..].match_indices([':', '：']).map(|(at, mark)| from + at..from + at + mark.len());
    let Some(first) = colons.next() else {
        let Some(first) = words(line, 0)?.into_iter().next() else { return Ok(None) };
        let error = line.expected(first.span.start..line.text.len(), "`BUTTON: LIGHT LIGHT …`");
        return Err(error.with_help("a colon follows the button's name, and `#` starts a comment"));
    };
    // A name such as `12:30` has a colon of its own.
    let word_end = text[first.end..].find(is_separator).map_or(text.len(), |at| first.end + at);
    let colon = colons.find(|colon| quoted.is_none() && colon.end == word_end).unwrap_or(first);
    let words = words(line.up_to(colon.start), 0)?;
    if words.is_empty() {
        return Err(line.expected(colon, "the button's name"));
    }
    Ok(Some((joined(line, &words), colon.end)))
}

fn toggled(line: Line<'_>, from: usize) -> Result<Vec<Word<'_>>> {
    let words = words(line, from)?;
    if let Some(second) = words.iter().find(|word| !word.is_quoted && word.text.ends_with(':')) {
        let error = line.expected(second.span.clone(), "a light");
        return Err(error.with_help("each button has a line of its own"));
    }
    let is_like_comment = |word: &&Word<'_>| {
        let remark = word.text.strip_prefix('#').or(word.text.strip_prefix("//"));
        !word.is_quoted && remark.is_some_and(|remark| remark.starts_with(char::is_alphabetic))
    };
    if let Some(word) = words.iter().find(is_like_comment) {
        let error = line.error(word.span.clone(), "this could be a light or a comment");
        return Err(
            error.with_help("a comment has a space after its mark, and such a name goes in quotes")
        );
    }
    let has_commas =
        has_fields(&words) && line.text[from..].iter().any(|byte| b",;".contains(byte));
    if let Some(field) = fields(&words).find(|field| has_commas && field.len() > 1) {
        let error = line.error(joined(line, field).span, "this could be one light or several");
        return Err(error.with_help(
            "part lights by spaces or by commas, and put a name with spaces in quotes",
        ));
    }
    words.iter().try_for_each(|word| word.check_brackets(line))?;
    Ok(words)
}
