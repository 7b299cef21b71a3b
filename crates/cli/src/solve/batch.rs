//! `solve --batch`: a result for each board, printed as it comes.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::games::{Games, Target};
use super::print::Printer;
use super::tally::Tally;
use super::{Args, print_all, solve};
use crate::exit::{Failure, Result, Status};
use crate::game::Size;
use crate::image::ImageFile;
use crate::options::Options;
use crate::streams;

/// Results are held back for no longer than this, so that slow ones show as they come.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Past this nullity a search takes far longer than a write, and may take all of its time limit.
const QUICK_NULLITY: usize = 20;

pub(super) fn run(args: &Args, options: &Options, mut printer: Printer<'_>) -> Result<Status> {
    let images = args.image.as_deref().map(ImageNames::check).transpose()?;
    let mut games = Games::new(&args.game, Target::read(args, options)?, options.memory);
    let searcher = args.searcher(options);
    let (mut tally, mut last_flush) = (Tally::default(), Instant::now());
    for level in streams::open(args.file.as_deref(), options.memory)?.levels(args.symbols)? {
        let level = &level?;
        let number = tally.next_number();
        let puzzle = games.puzzle(Size::of(&level.lights), &level.rules);
        let puzzle = puzzle.inspect_err(|_| tally.note_failure())?;
        if puzzle.nullity() > QUICK_NULLITY {
            printer.flush()?;
        }
        let status = if args.all {
            printer.begin_board(number)?;
            let unsolvable = print_all(level, puzzle, &mut printer)?;
            unsolvable.iter().try_for_each(|answer| printer.next(answer))?;
            let status = unsolvable.map_or(Status::Answered, |_| Status::NoSolution);
            tally.add(status);
            status
        } else {
            let (answer, status) = solve(level, puzzle, searcher)?;
            if let Some(path) = images.as_ref().map(|images| images.path(number)) {
                ImageFile::check(&path)?.write(
                    &answer.picture(),
                    &answer.summary(),
                    options.memory,
                )?;
            }
            printer.next(&answer)?;
            tally.add(status);
            tally.note_shortfall(&answer);
            status
        };
        if last_flush.elapsed() >= FLUSH_INTERVAL {
            printer.flush()?;
            last_flush = Instant::now();
        }
        if status == Status::Interrupted {
            break;
        }
    }
    printer.flush()?;
    Ok(tally.finish())
}

/// A path with a place for a board's number.
struct ImageNames<'a>(&'a str);

impl<'a> ImageNames<'a> {
    const PLACE: &'static str = "{}";

    fn check(pattern: &'a Path) -> Result<Self> {
        let names = pattern.to_str().filter(|text| text.contains(Self::PLACE)).map(Self);
        let names = names.ok_or_else(|| {
            Failure::refused("with --batch, --image needs a name for each board")
                .with_help("`{}` stands for the board's number: `--image 'level-{}.svg'`")
        })?;
        ImageFile::check(&names.path(1))?;
        Ok(names)
    }

    fn path(&self, number: usize) -> PathBuf {
        self.0.replace(Self::PLACE, &number.to_string()).into()
    }
}
