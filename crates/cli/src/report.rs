//! Standard error: notes and errors, coloured on a terminal.

use std::io::{ErrorKind, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use flipsolve_io::{Advice, Place, printable};

use crate::exit::{Failure, Status};
use crate::process::quota;

const NOTE: Style = AnsiColor::BrightGreen.on_default().bold();
const HELP: Style = AnsiColor::BrightCyan.on_default().bold();
const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

pub(crate) fn note(text: &str) {
    labelled(NOTE, "note", text);
}

/// Prints why a run failed, and returns how it is to end.
pub(crate) fn failure(failure: Failure) -> Status {
    match &failure {
        Failure::Usage(error) if error.use_stderr() => drop(error.print()),
        Failure::Usage(help) => {
            let printed = help.print().map_err(Failure::Output);
            return printed.map_or_else(self::failure, |()| Status::Answered);
        }
        // The reader has all that it wants.
        Failure::Output(error) if error.kind() == ErrorKind::BrokenPipe => return Status::Answered,
        Failure::Output(_) => labelled(ERROR, "error", &failure.to_string()),
        Failure::Input(error) => input_error(error),
        Failure::Other { status, message, help } => {
            labelled(ERROR, "error", message);
            help.iter().for_each(|help| labelled(HELP, "help", help));
            return *status;
        }
    }
    Status::Refused
}

fn input_error(error: &flipsolve_io::Error) {
    let (file, message) = (error.file(), error.message());
    let title = match error.place() {
        Some(Place { line, column, .. }) => {
            format!("{file}, line {line}, column {column}: {message}")
        }
        None => format!("{file}: {message}"),
    };
    let mut report = Group::with_title(Level::ERROR.primary_title(title));
    if let Some(Place { line, excerpt, span, .. }) = error.place()
        && !excerpt.is_empty()
    {
        let mark = AnnotationKind::Primary.span(span.clone());
        report = report.element(Snippet::source(excerpt).line_start(*line).annotation(mark));
    }
    print(&Renderer::styled().render(&[report]));
    let advice: Vec<_> = error.advice().iter().map(in_flags).collect();
    if !advice.is_empty() {
        labelled(HELP, "help", &advice.join("; "));
    }
}

/// Advice in terms of the command line.
fn in_flags(advice: &Advice) -> String {
    let text = match advice {
        Advice::NameSymbols => "`--symbols` names another dark and lit character: `--symbols '#O'`",
        Advice::CheckSymbols => "`--symbols` names the dark character, then the lit one",
        Advice::NameStates => "if cells have more than two states, `--states 3` says how many",
        Advice::OrderStates => "for letters, `--symbols NESW` gives them in the order of pressing",
        Advice::CountStatesFromZero => {
            "states count from 0, and `--states` says how many there are; `--symbols`, such as 123 for three, counts from 1"
        }
        Advice::ReadPack => "`--batch` solves several boards",
        Advice::NameFormat => "`--format` names another kind",
        Advice::ReduceMod2 => "`--mod2` takes whole numbers mod 2",
        Advice::NameNumbers => {
            "`--format integers` takes each number for a row, and `--format positions` for the column of a one"
        }
        Advice::NameOrientation => {
            "`--transpose` says rows first, and `--format alist` columns first"
        }
        Advice::AssumeClean(reading) => return format!("if {reading}, `--assume-clean` says so"),
        Advice::RaiseMemoryLimit => return quota::memory_advice(),
        _ => return advice.to_string(),
    };
    text.to_owned()
}

fn labelled(style: Style, label: &str, text: &str) {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    print(&format!("{style}{label}{style:#}: {}", lines.join("\n")));
}

/// If standard error fails too, there is nobody left to tell.
fn print(text: &str) {
    drop(writeln!(anstream::stderr(), "{text}"));
}
