//! An image file, which is written whole or not at all.
//!
//! The image is made in memory, put in a temporary file beside its place, and then renamed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use flipsolve_io::printable;
use gf2::{Ledger, MemoryLimit};

use tempfile::NamedTempFile;

use crate::exit::{Failure, Result};
use crate::game::{self, Cells, Marks, View};

/// The pixels of a line take a byte each, and the PNG encoder holds a few more lines.
const BYTES_PER_COLUMN: u128 = 4;

/// Where an image is to go.
pub(crate) struct ImageFile {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    Svg,
    Png,
}

impl ImageFile {
    /// Refuses a wrong extension or an unwritable path, before any time goes into solving.
    pub(crate) fn check(path: &Path, game: &game::Args) -> Result<Self> {
        let is = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        let refused = |reason| Err(unwritable(path, &io::Error::other(reason)));
        let format = match (is("svg"), is("png")) {
            (true, _) => Format::Svg,
            _ if game.is_named() => {
                return refused("expected a .svg file, in which names stay text");
            }
            (_, true) => Format::Png,
            _ => return refused("expected a .svg or .png file"),
        };
        Destination::open(path).map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.to_owned(), format })
    }

    /// Refuses a picture that no viewer would open, before any time goes into searching.
    pub(crate) fn check_size(&self, view: View<'_>, lights: &impl Cells) -> Result<()> {
        let fits = match lights.network_picture(view, None) {
            Some(network) => network.check_size(),
            None => lights.picture(view, None).check_size(),
        };
        fits.map_err(|error| unwritable(&self.path, &error))
    }

    pub(crate) fn write<C: Cells>(
        &self,
        view: View<'_>,
        lights: &C,
        marks: Marks<'_, C>,
        caption: &str,
        memory: MemoryLimit,
    ) -> Result<()> {
        if let Some(network) = lights.network_picture(view, marks) {
            return self.save(memory, |image| network.write_svg(caption, image));
        }
        let picture = lights.picture(view, marks);
        memory.check(picture.ncols() as u128 * BYTES_PER_COLUMN)?;
        self.save(memory, |image| match self.format {
            Format::Svg => picture.write_svg(caption, image),
            Format::Png => picture.write_png(caption, image),
        })
    }

    fn save(
        &self,
        memory: MemoryLimit,
        draw: impl FnOnce(&mut Buffer) -> io::Result<()>,
    ) -> Result<()> {
        let mut image = Buffer { bytes: Vec::new(), ledger: Ledger::new(memory) };
        let made = draw(&mut image);
        let saved = made.and_then(|()| Destination::open(&self.path)?.save(&image.bytes));
        saved.map_err(|error| unwritable(&self.path, &error))
    }
}

/// A path with a place for a board's number.
pub(crate) struct ImageNames<'a> {
    pattern: &'a Path,
    game: &'a game::Args,
}

impl<'a> ImageNames<'a> {
    const PLACE: &'static str = "{}";

    /// The place may be missing unless there are `several` boards.
    pub(crate) fn check(pattern: &'a Path, several: bool, game: &'a game::Args) -> Result<Self> {
        if several && !pattern.to_str().is_some_and(|text| text.contains(Self::PLACE)) {
            return Err(Failure::refused("--image needs a name for each board")
                .with_help("`{}` stands for the board's number: `--image 'level-{}.svg'`"));
        }
        let names = Self { pattern, game };
        names.file(1).map(|_| names)
    }

    pub(crate) fn file(&self, number: usize) -> Result<ImageFile> {
        let path = self.pattern.to_str().map(|text| text.replace(Self::PLACE, &number.to_string()));
        ImageFile::check(path.as_ref().map_or(self.pattern, Path::new), self.game)
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let path = printable(&path.to_string_lossy());
    Failure::refused(format_args!("cannot write the image `{path}`: {error}"))
}

enum Destination {
    /// A draft, and the path that it is to take over.
    File(NamedTempFile, PathBuf),
    /// A device or a pipe, which must not be replaced.
    Stream(PathBuf),
}

impl Destination {
    fn open(path: &Path) -> io::Result<Self> {
        let (path, permissions) = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => return Ok(Self::Stream(path.to_owned())),
            Ok(old) => {
                // A rename would replace a file that is read-only, and a link instead of its file.
                File::options().write(true).open(path)?;
                (path.canonicalize()?, Some(old.permissions()))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        // Made this way, the draft has a new file's permissions, and errors do not name it.
        let folder = path.parent().unwrap_or(&path);
        let create = |draft: &Path| File::create_new(draft);
        let draft = tempfile::Builder::new().prefix(".flipsolve").make_in(folder, create)?;
        permissions.map(|permissions| draft.as_file().set_permissions(permissions)).transpose()?;
        Ok(Self::File(draft, path))
    }

    fn save(self, bytes: &[u8]) -> io::Result<()> {
        // Left alone, a limit on file sizes ends the process. Caught, it is an error like any other.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
        match self {
            Self::Stream(path) => fs::write(path, bytes),
            Self::File(draft, path) => {
                draft.as_file().write_all(bytes)?;
                // Some file systems tell of a full disk only here.
                draft.as_file().sync_data()?;
                draft.persist(path).map(drop).map_err(|failure| failure.error)
            }
        }
    }
}

/// Bytes in memory, whose growth can fail.
struct Buffer {
    bytes: Vec<u8>,
    ledger: Ledger,
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.ledger.grow(&mut self.bytes, bytes.len()).map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
