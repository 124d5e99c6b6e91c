//! The Smart Game Format. `B` is X, and a point is two letters from `aa` at the top left.
//!
//! `RU` holds the Gomocup protocol's rule number. SGF has no words for another line length, for
//! misère or for moves that were given, so ours are `WIN[3]`, `MISERE[1]` and `OPENING[2]`.

mod collection;
mod reader;
mod syntax;
mod writer;

pub use collection::find_start;
pub use reader::read;
pub use writer::write;
