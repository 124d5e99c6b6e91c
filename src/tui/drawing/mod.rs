//! What every widget and screen draws with: the surface, the styles, and helpers for text.

mod appearance;
mod sides;
mod surface;
pub mod theme;
mod wording;
mod wrapping;

pub use sides::Sides;
pub use surface::Surface;
pub use wording::{as_sentence, cut_or_padded, first_that_fits, short_count, value_in_words};
pub use wrapping::{wrap_evenly, wrap_lines};
