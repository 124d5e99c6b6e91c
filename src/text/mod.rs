//! Handles text that comes from outside the program. [`Decoded`] turns its bytes into UTF-8,
//! [`Lines`] reads it a line at a time in bounded memory, and [`printable`] makes it safe to print.

mod decoded;
mod lines;
mod printable;

pub use decoded::Decoded;
pub use lines::{Lines, TooLong};
pub use printable::printable;
