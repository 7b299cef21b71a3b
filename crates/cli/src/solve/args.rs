//! The arguments of `flipsolve solve`.

use std::path::{Path, PathBuf};

use flipsolve_io::{States, Symbols};
use puzzles::Size;

use crate::exit::{Failure, Result};
use crate::game::{self, NAMED};
use crate::options::Options;
use crate::search::Searcher;
use crate::shards::{self, SHARDED};

const AFTER_HELP: &str = "\
A board is rows of cells. Lit ones are 1 # * x or X, dark ones 0 . or -, and _ is a hole: it has
no light and no button, and moves pass over it. A game ID of Simon Tatham's Flip is read too.

A terminal gets a picture. Piped, the answer is the presses as rows of 0, 1 and _; with --graph or
--buttons, a name a line. Of equally few presses, the first in reading order are printed. A board
without a solution gets a witness: cells of which every press toggles an even number, while an
odd number must change.

Examples:
  flipsolve solve --board 110/101/011 --steps
  flipsolve solve samples/heart.txt --image heart.svg
  flipsolve solve --size 19x19 --move knight --wrap
  flipsolve solve --states 4 --target same --board 0312
  flipsolve solve --buttons samples/stage.txt --lit left,right
  flipsolve solve samples/pack.txt --batch --json

Exit codes: 0 solved, 1 no solution, 2 bad input, 3 not proven fewest, 130 interrupted";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_group(SHARDED, |group| group.conflicts_with_all(["any", "all", "batch"])))]
pub(crate) struct Args {
    /// The board [default: standard input]
    pub(super) file: Option<PathBuf>,

    /// The board itself instead of a file, with / between its rows: 110/101/011
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["file", "size", "batch", NAMED])]
    pub(super) board: Option<String>,

    /// Start from the all-lit board of this size instead of a file
    #[arg(long, value_name = "ROWSxCOLS", conflicts_with_all = ["file", "batch", NAMED])]
    pub(super) size: Option<Size>,

    /// With --graph or --buttons, the lights that are on, such as a,b or a=2,b [default: all]
    #[arg(long, value_name = "NAMES", requires = NAMED, conflicts_with_all = ["file", "batch", "board", "size"])]
    #[arg(value_parser = game::maybe_empty())]
    pub(super) lit: Option<PathBuf>,

    /// The dark and the lit character, such as '#O', instead of the usual ones
    ///
    /// More than two, such as NESW, are the states in the order in which a press steps through them.
    #[arg(long, value_name = "SYMBOLS", value_parser = parse_symbols, allow_hyphen_values = true, conflicts_with = NAMED)]
    pub(super) symbols: Option<Alphabet>,

    /// What to reach: every light off, every light on, all the same, or the board in a file
    ///
    /// With more than two states, one state such as 3 stands for every cell in that state.
    #[arg(long, value_name = "off|on|same|FILE", default_value = "off")]
    pub(super) target: PathBuf,

    /// Find the cheapest presses: a number for each button, laid out as the board
    ///
    /// With --graph or --buttons, lines of `NAME COST`, and 1 for a name that is absent. JSON gains
    /// the key "cost", to which "lower_bound" and "optimal" then refer.
    #[arg(long, value_name = "FILE")]
    pub(super) costs: Option<PathBuf>,

    /// Print any solution, with no search for the fewest presses
    #[arg(long)]
    any: bool,

    /// Print every solution, in any order, with a blank line between them
    ///
    /// With --batch, a line `Board N` heads each board's solutions; JSON has the key "board".
    #[arg(long, conflicts_with_all = ["any", "image"])]
    pub(super) all: bool,

    /// Solve many boards, with blank lines between them; IMPOSSIBLE stands for no solution
    ///
    /// With --graph or --buttons, each line of the input names the lights that are on.
    #[arg(long)]
    pub(super) batch: bool,

    /// Print the presses as lines such as `row 2, column 3`
    #[arg(long, conflicts_with = "json")]
    pub(super) steps: bool,

    /// Print only the first line of --steps
    #[arg(long, conflicts_with_all = ["json", "steps", "all"])]
    pub(super) hint: bool,

    /// Print a JSON object on one line for each result
    ///
    /// {"solvable":true,"presses":["010"],"count":1,"lower_bound":1,"optimal":true,"nullity":0}
    /// {"solvable":false,"witness":["11"]}
    #[arg(long, verbatim_doc_comment)]
    pub(super) json: bool,

    /// Also draw the board and its presses, or its witness, in a .svg or .png file
    ///
    /// With --batch, OUT has {} where the board's number goes, as in 'level-{}.svg'.
    #[arg(long, value_name = "OUT")]
    pub(super) image: Option<PathBuf>,

    // That of `analyze` and `generate`, so that a refusal can say why.
    #[arg(long, hide = true)]
    shape: Option<PathBuf>,

    #[command(flatten)]
    pub(super) game: game::Args,

    #[command(flatten)]
    pub(super) shards: shards::Args,
}

/// The value of `--symbols`.
#[derive(Clone)]
pub(super) enum Alphabet {
    Two(Symbols),
    Many(States),
}

fn parse_symbols(text: &str) -> Result<Alphabet, &'static str> {
    match text.parse::<States>() {
        Ok(states) if states.count() > 2 => Ok(Alphabet::Many(states)),
        Err(reason) if text.chars().count() > 2 => text.parse().map(Alphabet::Two).or(Err(reason)),
        _ => text.parse().map(Alphabet::Two),
    }
}

impl Args {
    pub(super) fn two_symbols(&self) -> Option<Symbols> {
        match self.symbols {
            Some(Alphabet::Two(symbols)) => Some(symbols),
            _ => None,
        }
    }

    /// Whether `--target` is this word.
    pub(super) fn is_target(&self, word: &str) -> bool {
        self.target.as_os_str().eq_ignore_ascii_case(word)
    }

    /// Where no board was read, says which one was assumed.
    pub(super) fn about_board(&self, text: String) -> String {
        self.assumed_board().map(|board| format!("{board}: {text}")).unwrap_or(text)
    }

    pub(super) fn searcher(&self, options: &Options) -> Option<Searcher> {
        (!self.any).then(|| Searcher::new(options))
    }

    /// Where the boards are read from, unless the command line gives the board.
    pub(super) fn input(&self) -> Option<&Path> {
        let is_given =
            self.board.is_some() || self.size.is_some() || self.game.is_named() && !self.batch;
        self.file.as_deref().or((!is_given).then_some(Path::new("-")))
    }

    /// In words, the board that is solved when none is given.
    pub(super) fn assumed_board(&self) -> Option<String> {
        let is_unlisted = self.game.is_named() && self.lit.is_none() && self.input().is_none();
        let sized = self.size.map(|size| format!("the all-lit {size} board"));
        sized.or_else(|| is_unlisted.then(|| "the all-lit board".to_owned()))
    }

    /// Refuses what clap cannot.
    pub(super) fn check(&self) -> Result<()> {
        if self.shape.is_some() {
            let message =
                "--shape is for `analyze` and `generate`; `solve` takes the holes from its board";
            return Err(Failure::refused(message));
        }
        self.game.check_stdin(&[
            ("the board", self.input()),
            ("--lit", self.lit.as_deref()),
            ("--target", Some(&self.target)),
            ("--costs", self.costs.as_deref()),
            ("--merge", self.shards.records()),
        ])
    }
}
