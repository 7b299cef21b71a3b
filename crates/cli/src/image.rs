//! An image file, which is written whole or not at all.
//!
//! The image is made in memory, put in a temporary file beside its place, and then renamed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use flipsolve_io::{Picture, printable};
use gf2::MemoryLimit;
use tempfile::NamedTempFile;

use crate::exit::{Failure, Result};

/// The lines of pixels that the PNG encoder holds at once, with room to spare.
const LINES_HELD: usize = 5;

/// Where an image is to go.
pub(crate) struct ImageFile<'a> {
    path: &'a Path,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    Svg,
    Png,
}

impl<'a> ImageFile<'a> {
    /// Refuses a wrong extension or an unwritable path, before any time goes into solving.
    pub(crate) fn check(path: &'a Path) -> Result<Self> {
        let format = match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Format::Svg,
            Some(extension) if extension.eq_ignore_ascii_case("png") => Format::Png,
            _ => return Err(unwritable(path, &io::Error::other("expected a .svg or .png file"))),
        };
        Destination::open(path).map_err(|error| unwritable(path, &error))?;
        Ok(Self { path, format })
    }

    pub(crate) fn write(
        &self,
        picture: &Picture<'_>,
        caption: &str,
        memory: MemoryLimit,
    ) -> Result<()> {
        // The encoder allocates its lines, of up to half a byte a cell, without asking.
        drop(gf2::BitVec::try_zeros(picture.ncols().saturating_mul(4 * LINES_HELD), memory)?);
        let mut image = Buffer { bytes: Vec::new(), memory };
        let made = match self.format {
            Format::Svg => picture.write_svg(caption, &mut image),
            Format::Png => picture.write_png(&mut image),
        };
        let saved = made.and_then(|()| Destination::open(self.path)?.save(&image.bytes));
        saved.map_err(|error| unwritable(self.path, &error))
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
    memory: MemoryLimit,
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.memory.check((self.bytes.len() + bytes.len()) as u128).map_err(io::Error::other)?;
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
