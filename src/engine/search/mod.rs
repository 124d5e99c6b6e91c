//! What the searches of the different engines share.

pub mod transpositions;
pub mod weight_file;
