//! The saved record: one game a line, in a file that is only ever appended to.

mod archive;
mod file;
mod record;
mod saved;

pub use archive::Archive;
pub use file::History;
pub use record::{Pairing, Record};
pub use saved::{Entry, SavedGame};
