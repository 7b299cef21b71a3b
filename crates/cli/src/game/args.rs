//! The flags that describe a game, and the values that may be typed or be in a file.

use std::path::{Path, PathBuf};

use clap::ArgGroup;
use clap::builder::{OsStringValueParser, TypedValueParser};
use flipsolve_io::{Advice, DialLevel, Input, Level, Mask, Names, Rules, States, Symbols};
use puzzles::{Board, Move, Size};

use crate::exit::{Failure, Result};
use crate::options::Options;
use crate::streams::{self, is_stdin};

/// The group of `--graph` and `--buttons`.
pub(crate) const NAMED: &str = "named";
/// The cause for which most options are refused.
pub(crate) const MANY_STATES: &str = "--states above 2";

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "The game")]
#[command(group = ArgGroup::new(NAMED).conflicts_with_all(["step", "wrap", "inside"]))]
pub(crate) struct Args {
    /// What a press toggles: plus, x, square, knight, lines, hex, or a drawing [default: plus]
    ///
    /// Each named move toggles the pressed cell and, up to the edge:
    ///   plus    its four neighbours
    ///   x       its four diagonal neighbours
    ///   square  its 3x3 block
    ///   knight  the cells a knight's move away
    ///   lines   its whole row and column
    ///   hex     its six neighbours among hexagons: 011/111/110
    /// A drawing, such as 010/011/000, shows exactly what is toggled. The pressed
    /// cell is its centre or, along an even side, the cell above or left of that.
    #[arg(long = "move", value_name = "MOVE", verbatim_doc_comment)]
    pub(super) step: Option<Move>,

    /// The states of a cell, from 2 to 36: a press adds 1, and the last comes round to 0 [default: 2]
    ///
    /// Cells are digits, then letters, or numbers with separators. The answer says how often to
    /// press each button, and JSON has "solutions" in place of "nullity".
    #[arg(long, value_name = "M", value_parser = parse_states)]
    pub(crate) states: Option<States>,

    /// Play on a torus; a cell that one press reaches twice toggles once
    #[arg(long)]
    pub(super) wrap: bool,

    /// Allow only presses whose whole move lies within the grid
    #[arg(long, conflicts_with = "wrap")]
    pub(super) inside: bool,

    /// Buttons that cannot be pressed: a 1 for each, in a file or as in 010/000; or their names
    #[arg(long, value_name = "MASK", value_parser = maybe_empty())]
    pub(super) locked: Option<PathBuf>,

    /// Lights whose final state does not matter, given as for --locked
    #[arg(long, value_name = "MASK", value_parser = maybe_empty())]
    pub(super) ignore: Option<PathBuf>,

    /// Play on a graph, where a press toggles a node and its neighbours: lines of two names, or DOT
    #[arg(long, value_name = "FILE", group = NAMED)]
    pub(super) graph: Option<PathBuf>,

    /// Play with named buttons: lines of `BUTTON: LIGHT LIGHT ...`
    #[arg(long, value_name = "FILE", group = NAMED)]
    pub(super) buttons: Option<PathBuf>,
}

fn parse_states(text: &str) -> Result<States, &'static str> {
    text.parse().ok().and_then(States::digits).ok_or("expected a number of states from 2 to 36")
}

impl Args {
    /// The states, if there are more than two.
    pub(crate) fn many_states(&self) -> Option<&States> {
        self.states.as_ref().filter(|states| states.count() > 2)
    }

    pub(crate) fn is_named(&self) -> bool {
        self.graph.is_some() || self.buttons.is_some()
    }

    /// Refuses to read standard input twice, among these flags and the `others`.
    pub(crate) fn check_stdin(&self, others: &[(&str, Option<&Path>)]) -> Result<()> {
        let own = [
            ("--graph", &self.graph),
            ("--buttons", &self.buttons),
            ("--locked", &self.locked),
            ("--ignore", &self.ignore),
        ];
        let own = own.map(|(flag, path)| (flag, path.as_deref()));
        streams::check_one_reader(&[others, &own].concat())
    }
}

// Where the cells are, for the commands that need no lights. clap would print a doc comment.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = ArgGroup::new("place").args(["size", "shape", "graph", "buttons"]).required(true))]
pub(crate) struct Shape {
    /// The size of the board, such as 5x5
    #[arg(value_name = "ROWSxCOLS")]
    size: Option<Size>,

    /// Take the size and the holes of this board instead: a file, or rows as in _1_/111
    #[arg(long, alias = "board", value_name = "FILE")]
    shape: Option<PathBuf>,

    // Those of `solve`, so that a refusal can say why.
    #[arg(long, hide = true)]
    costs: Option<PathBuf>,
    #[arg(long, hide = true)]
    lit: Option<PathBuf>,
    #[arg(long, hide = true, alias = "hint")]
    steps: bool,
}

impl Shape {
    pub(super) fn check(&self, game: &Args) -> Result<()> {
        let reason = match self {
            Self { costs: Some(_), .. } => "--costs choose among a board's solutions",
            Self { lit: Some(_), .. } => "--lit describes one board",
            Self { steps: true, .. } => "--steps and --hint show a board's solution",
            _ => return game.check_stdin(&[("--shape", self.shape.as_deref())]),
        };
        Err(Failure::refused(format_args!("{reason}, which is for `flipsolve solve` alone")))
    }

    /// `None` for a game of names.
    pub(super) fn read(
        &self,
        states: Option<&States>,
        options: &Options,
    ) -> Result<Option<(Size, Rules)>> {
        let Some(shape) = &self.shape else {
            return Ok(self.size.map(|size| (size, Rules::WHOLE_GRID)));
        };
        if let Some(states) = states {
            let DialLevel { digits, holes } = read_dials("--shape", shape, states, options)?;
            return Ok(Some((digits.size(), Rules::Grid { holes })));
        }
        let level =
            read_level("--shape", shape, None, options).map_err(|failure| match failure {
                Failure::Input(error) => error.without(&Advice::NameSymbols).into(),
                other => other,
            })?;
        Ok(Some((level.lights.size(), level.rules)))
    }
}

/// A path or a list of names, which may be empty.
pub(crate) fn maybe_empty() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().map(PathBuf::from)
}

/// The value itself as an input.
fn typed<'a>(flag: &str, value: &'a Path) -> Input<'a> {
    Input::new(flag, value.as_os_str().as_encoded_bytes())
}

fn is_readable(value: &Path) -> bool {
    is_stdin(Some(value)) || value.exists() && !value.is_dir()
}

/// The value itself, if it looks like rows of cells and no file has that name.
fn typed_rows(value: &Path) -> Option<&str> {
    let text = value.to_str().filter(|_| !is_stdin(Some(value)) && !value.is_file())?;
    let is_cells = text.chars().all(|char| char.is_ascii_digit() || "_/#*xX.-, ".contains(char));
    // A mistyped cell is better shown in its row than reported as a missing file.
    let is_mistyped = text.starts_with(['0', '1']) && !text.contains('.') && !value.exists();
    (is_cells || is_mistyped).then_some(text)
}

/// A board in a file or, if there is no such file, typed as rows.
pub(crate) fn read_level(
    flag: &str,
    value: &Path,
    symbols: Option<Symbols>,
    options: &Options,
) -> Result<Level> {
    Ok(match typed_rows(value) {
        Some(rows) => Level::from_rows(flag, rows, symbols)?,
        None => streams::open(Some(value), options)?.level(symbols)?,
    })
}

/// The same for a board of several states, whose cells may be letters.
pub(crate) fn read_dials(
    flag: &str,
    value: &Path,
    states: &States,
    options: &Options,
) -> Result<DialLevel> {
    Ok(match (!is_readable(value)).then(|| typed(flag, value).dial_level(states)) {
        Some(level) if level.is_ok() || typed_rows(value).is_some() => level?,
        _ => streams::open(Some(value), options)?.dial_level(states)?,
    })
}

pub(super) fn read_mask(flag: &str, value: &Path, options: &Options) -> Result<Mask> {
    Ok(match typed_rows(value) {
        Some(rows) => Mask::from_rows(flag, rows)?,
        None => streams::open(Some(value), options)?.mask()?,
    })
}

/// The names that are typed or, if those are unknown and name a file, the names in it.
pub(crate) fn read_names(
    flag: &str,
    value: &Path,
    names: &Names,
    options: &Options,
) -> Result<Board> {
    typed_or_in_file(flag, value, options, |input| input.names(names))
}

/// What `read` makes of the value itself or, failing that, of the file that it names.
pub(crate) fn typed_or_in_file<T>(
    flag: &str,
    value: &Path,
    options: &Options,
    read: impl Fn(Input<'_>) -> Result<T, flipsolve_io::Error>,
) -> Result<T> {
    match read(typed(flag, value)) {
        Err(_) if is_readable(value) => Ok(read(streams::open(Some(value), options)?)?),
        typed => Ok(typed?),
    }
}
