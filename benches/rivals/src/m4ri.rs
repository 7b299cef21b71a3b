//! A safe wrapper over the few calls of M4RI that are measured.
//!
//! The layout of `mzd_t` differs between releases, so it stays opaque: entries go in through a
//! callback, and results are compared by M4RI itself.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::ptr::{NonNull, null_mut};
use std::slice;

use gf2::BitMatrix;

/// Asks for the reduced form and not just an echelon form.
const FULL: c_int = 1;

/// Leaves a table size or a recursion cutoff to M4RI.
const AUTOMATIC: c_int = 0;

#[repr(C)]
struct Mzd {
    _opaque: [u8; 0],
}

type WordSource = unsafe extern "C" fn(state: *mut c_void) -> u64;

type Multiply = unsafe extern "C" fn(*mut Mzd, *const Mzd, *const Mzd, c_int) -> *mut Mzd;

/// One release of M4RI. It is loaded at run time, so that several can race in one run.
#[derive(Debug)]
pub struct Release {
    /// The name of its file.
    pub name: String,
    init: extern "C" fn(nrows: c_int, ncols: c_int) -> *mut Mzd,
    free: unsafe extern "C" fn(*mut Mzd),
    randomize_custom: unsafe extern "C" fn(*mut Mzd, WordSource, state: *mut c_void),
    copy: unsafe extern "C" fn(target: *mut Mzd, source: *const Mzd) -> *mut Mzd,
    equal: unsafe extern "C" fn(*const Mzd, *const Mzd) -> c_int,
    echelonize_m4ri: unsafe extern "C" fn(*mut Mzd, full: c_int, k: c_int) -> c_int,
    echelonize_pluq: unsafe extern "C" fn(*mut Mzd, full: c_int) -> c_int,
    mul_m4rm: Multiply,
    mul: Multiply,
}

impl Release {
    /// Loads a shared library for good, by its path or by a name that the system's loader finds.
    pub fn load(path: &str) -> Result<&'static Self, libloading::Error> {
        // SAFETY: the file is M4RI, whose headers declare these types, and it is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(path)?));
            Ok(Box::leak(Box::new(Self {
                name: path.rsplit('/').next().unwrap_or(path).to_owned(),
                init: *library.get(b"mzd_init")?,
                free: *library.get(b"mzd_free")?,
                randomize_custom: *library.get(b"mzd_randomize_custom")?,
                copy: *library.get(b"mzd_copy")?,
                equal: *library.get(b"mzd_equal")?,
                echelonize_m4ri: *library.get(b"mzd_echelonize_m4ri")?,
                echelonize_pluq: *library.get(b"mzd_echelonize_pluq")?,
                mul_m4rm: *library.get(b"mzd_mul_m4rm")?,
                mul: *library.get(b"mzd_mul")?,
            })))
        }
    }

    fn own(&'static self, raw: *mut Mzd) -> Matrix {
        Matrix(NonNull::new(raw).expect("M4RI returns a matrix or aborts"), self)
    }
}

/// An owned `mzd_t`. M4RI's allocator is not thread-safe, so only one thread may use this type.
/// Only matrices of one release may meet.
pub struct Matrix(NonNull<Mzd>, &'static Release);

impl Matrix {
    pub fn new(release: &'static Release, source: &BitMatrix) -> Self {
        unsafe extern "C" fn next_word(state: *mut c_void) -> u64 {
            // SAFETY: `state` is the iterator below, which nothing else uses during the call.
            let words = unsafe { &mut *state.cast::<slice::Iter<u64>>() };
            *words.next().expect("M4RI asks for each word once")
        }

        let side = |side| c_int::try_from(side).expect("a side fits an int");
        let matrix = release.own((release.init)(side(source.nrows()), side(source.ncols())));
        // M4RI fills row by row, and orders the bits of a word as gf2 does.
        let mut words = source.as_words().iter();
        // SAFETY: the matrix is live, and the state is what `next_word` expects.
        unsafe { (release.randomize_custom)(matrix.raw(), next_word, (&raw mut words).cast()) };
        matrix
    }

    pub fn rref_m4ri(&self) -> Self {
        let copy = self.clone();
        // SAFETY: the copy is live and not shared.
        unsafe { (self.1.echelonize_m4ri)(copy.raw(), FULL, AUTOMATIC) };
        copy
    }

    pub fn rref_pluq(&self) -> Self {
        let copy = self.clone();
        // SAFETY: the copy is live and not shared.
        unsafe { (self.1.echelonize_pluq)(copy.raw(), FULL) };
        copy
    }

    pub fn mul_m4rm(&self, right: &Self) -> Self {
        // SAFETY: both are live; M4RI checks the shapes, and allocates for a null target.
        self.1.own(unsafe { (self.1.mul_m4rm)(null_mut(), self.raw(), right.raw(), AUTOMATIC) })
    }

    pub fn mul_strassen(&self, right: &Self) -> Self {
        // SAFETY: both are live; M4RI checks the shapes, and allocates for a null target.
        self.1.own(unsafe { (self.1.mul)(null_mut(), self.raw(), right.raw(), AUTOMATIC) })
    }

    fn raw(&self) -> *mut Mzd {
        self.0.as_ptr()
    }
}

impl Clone for Matrix {
    fn clone(&self) -> Self {
        // SAFETY: the source is live, and M4RI allocates for a null target.
        self.1.own(unsafe { (self.1.copy)(null_mut(), self.raw()) })
    }
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: both are live.
        unsafe { (self.1.equal)(self.raw(), other.raw()) != 0 }
    }
}

impl Drop for Matrix {
    fn drop(&mut self) {
        // SAFETY: this is the only owner.
        unsafe { (self.1.free)(self.raw()) }
    }
}
