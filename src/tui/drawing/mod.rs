//! What every widget and screen draws with: the surface, the styles, and helpers for text.

mod appearance;
mod sides;
mod surface;
pub mod theme;
mod wording;
mod wrapping;

pub use sides::Sides;
pub use surface::Surface;
pub use wording::{brief, fitting, in_own_moves, padded, sentence};
pub use wrapping::{wrap_evenly, wrap_lines};
