//! This folder reads and writes SGF, the Smart Game Format.
//!
//! A game is a tree of nodes in round brackets. Each node begins with `;` and holds properties, which are
//! a name and values in square brackets: `(;SZ[15];B[hh]C[a comment];W[ig])`. `B` is a move by X and `W`
//! a move by O. A point is two letters, from `aa` at the top left.
//!
//! `RU` holds the Gomocup protocol's rule number. SGF has no words for another line length, for misère or
//! for an opening, so this program writes `WIN[3]`, `MISERE[1]` and `OPENING[2]`. The last says
//! that the first two moves are *given moves*: they were set before play began, as by `--moves`, so
//! neither player chose them and a review does not judge them.

mod collection;
mod encoding;
mod header;
mod reader;
mod syntax;
mod writer;

pub use collection::find_start;
pub use reader::read;
pub use writer::write;
