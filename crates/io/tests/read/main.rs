//! Tests of the readers.

mod cases;
mod containers;
mod dialects;
mod literals;
mod printouts;
mod properties;
mod readings;
mod slips;

use std::io::{self, Cursor, Read};

use flipsolve_io::judge::Problem;
use flipsolve_io::{Error, Format, Input, Level, Symbols};
use gf2::{MemoryLimit, Search};
use puzzles::Method;

/// Hands out at most `step` bytes a read, as a slow pipe does.
struct Trickle {
    bytes: Cursor<Vec<u8>>,
    step: usize,
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.step);
        self.bytes.read(&mut buffer[..len])
    }
}

fn input(bytes: &[u8], step: usize) -> Input<'static> {
    let reader = Trickle { bytes: Cursor::new(bytes.to_vec()), step };
    Input::new("test", reader).memory_limit(MemoryLimit::bytes(1 << 24))
}

/// Each reader, giving its rows with `/` between them, and ` ` between boards.
#[derive(Clone, Copy, Debug)]
enum Reader {
    /// A size and a grid, of which only the rank comes back.
    Judge,
    Matrix,
    Mod2,
    Board(Option<Symbols>),
    Batch,
}

impl Reader {
    fn read(self, bytes: &[u8], step: usize) -> Result<String, Error> {
        self.read_from(input(bytes, step))
    }

    fn read_from(self, input: Input<'_>) -> Result<String, Error> {
        let text = match self {
            Self::Judge => {
                let instance = Problem::named("lc-rank").unwrap().read(input)?;
                instance.solve(Method::Auto, &Search::new()).unwrap().to_string()
            }
            Self::Matrix | Self::Mod2 => match input
                .mod2(matches!(self, Self::Mod2))
                .matrix(Some(Format::Plain))?
                .0
                .into_dense()
            {
                empty if empty.as_words().is_empty() => {
                    format!("{}x{}", empty.nrows(), empty.ncols())
                }
                matrix => matrix.to_string(),
            },
            Self::Board(symbols) => draw(&input.level(symbols)?),
            Self::Batch => {
                let boards = input.levels(None)?.map(|level| Ok(draw(&level?)));
                boards.collect::<Result<Vec<_>, Error>>()?.join(" ")
            }
        };
        Ok(text.replace('\n', "/"))
    }
}

fn draw(Level { lights, rules, .. }: &Level) -> String {
    let Some(holes) = rules.holes() else { return lights.to_string() };
    let (lights, holes) = (lights.to_string(), holes.to_string());
    let cells = lights.chars().zip(holes.chars());
    cells.map(|(light, hole)| if hole == '1' { '_' } else { light }).collect()
}
