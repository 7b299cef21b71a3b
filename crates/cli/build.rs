//! Links the release build with glibc statically, where its archives are installed.
//!
//! Loading three shared libraries and relocating the program takes a third of a small run, and
//! more with every dependency. Rust's own `crt-static` cannot be set for one binary of a workspace.
//! A build with flags of its own, such as a distribution's, is left as it is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Each library that rustc asks the linker for, and the archives that stand in for it.
const LIBRARIES: [(&str, &[&str]); 7] = [
    ("c", &["c", "gcc", "gcc_eh"]),
    ("dl", &["dl"]),
    ("gcc_s", &["gcc_eh"]),
    ("m", &["m"]),
    ("pthread", &["pthread"]),
    ("rt", &["rt"]),
    ("util", &["util"]),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let var = |name| env::var(name).unwrap_or_default();
    let is_plain = var("CARGO_ENCODED_RUSTFLAGS").is_empty() && var("RUSTC_LINKER").is_empty();
    let is_native = var("TARGET") == var("HOST") && var("TARGET") == "x86_64-unknown-linux-gnu";
    if var("PROFILE") != "release" || !is_plain || !is_native {
        return Ok(());
    }
    // Linker scripts in a folder that is searched first take the place of the shared libraries.
    let folder = PathBuf::from(var("OUT_DIR"));
    for (name, archives) in LIBRARIES {
        let paths: Option<String> = archives.iter().map(|archive| quoted_path(archive)).collect();
        let Some(paths) = paths else { return Ok(()) };
        fs::write(folder.join(format!("lib{name}.a")), format!("GROUP({paths})"))?;
    }
    for argument in [&format!("-L{}", folder.display()), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Where the C compiler finds an archive, if it does.
fn quoted_path(name: &str) -> Option<String> {
    let found = Command::new("cc").arg(format!("-print-file-name=lib{name}.a")).output().ok()?;
    let path = str::from_utf8(&found.stdout).ok()?.trim_end();
    Path::new(path).is_absolute().then(|| format!(" \"{path}\" "))
}
