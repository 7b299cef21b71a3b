//! Why a request was refused, in the page's words.

use std::fmt::Display;

use flipsolve_io::judge::Unanswered;
use flipsolve_io::{Advice, Note, Place};
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::paste::Manner;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// A message for the page to show.
#[derive(Debug, Default, Serialize)]
pub struct Failure {
    pub(crate) message: String,
    /// A line of the input: before the mistake, the mistake, and after it.
    pub(crate) excerpt: Option<[String; 3]>,
    pub(crate) advice: Vec<String>,
    /// The ways in which a paste could be read after all, each with the label of its button.
    pub(crate) retries: Vec<(String, Manner)>,
    /// The other problems that could read a judge's input.
    pub(crate) problems: Vec<&'static str>,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    /// The same failure, told as part of a larger one.
    pub(crate) fn within(self, context: impl Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

/// A note on the one input that the page has, which needs no name.
pub(crate) fn remark(note: &Note) -> String {
    match note.line {
        Some(line) => format!("line {line}: {}", note.kind),
        None => note.kind.to_string(),
    }
}

/// Advice in terms of the page's controls, unless it has none for that.
fn in_controls(advice: &Advice) -> Option<String> {
    let text = match advice {
        Advice::NameSymbols => "under Symbols, type the dark character and then the lit one",
        Advice::CheckSymbols => "Symbols takes the dark character, then the lit one",
        Advice::NameStates => "do the cells have more than two states?",
        Advice::CountStatesFromZero => "states count from 0; how many has a cell?",
        Advice::RaiseMemoryLimit => "the flipsolve command takes larger inputs",
        Advice::Hint(text) => text,
        _ => return None,
    };
    Some(text.to_owned())
}

impl From<flipsolve_io::Error> for Failure {
    fn from(error: flipsolve_io::Error) -> Self {
        let advice = match error.advice() {
            // Two buttons then do the work of the Symbols field.
            [Advice::ChooseSymbols(_), ..] => vec!["which of the two symbols is lit?".to_owned()],
            advice => advice.iter().filter_map(in_controls).collect(),
        };
        let failure = Self { advice, ..Self::new(error.message()) };
        let Some(Place { line, column, excerpt, span, .. }) = error.place() else { return failure };
        let parts = [0..span.start, span.clone(), span.end..excerpt.len()];
        let excerpt = (!excerpt.is_empty()).then(|| parts.map(|part| excerpt[part].to_owned()));
        Self { excerpt, ..failure }.within(format_args!("line {line}, column {column}"))
    }
}

macro_rules! failures_from {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}

failures_from!(
    gf2::Error,
    gf2::ParseError,
    puzzles::Error,
    Unanswered,
    std::io::Error,
    serde_wasm_bindgen::Error
);

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_wasm_bindgen::to_value(&failure).unwrap_or_else(Self::from)
    }
}
