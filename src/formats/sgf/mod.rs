//! The Smart Game Format. `B` is X, and a point is two letters from `aa` at the top left.
//!
//! `RU` holds the Gomocup protocol's rule number. SGF has no words for another line length or for
//! misère, so ours are `WIN[3]` and `MISERE[1]`.

mod reader;
mod syntax;
mod writer;

pub use reader::read;
pub use syntax::find_start;
pub use writer::write;
