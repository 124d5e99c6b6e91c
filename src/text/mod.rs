//! Handles text that comes from outside the program. [`DecodingReader`] turns its bytes into UTF-8,
//! [`LineReader`] reads it a line at a time in bounded memory, and [`printable`] makes it safe to print.

mod decoded;
mod lines;
mod printable;

pub use decoded::DecodingReader;
pub use lines::{LineReader, LineTooLong};
pub use printable::printable;
