//! What every widget and screen draws with.

mod sides;
mod surface;
pub mod theme;
mod wording;

pub use sides::Sides;
pub use surface::Surface;
pub use wording::{brief, fitting, in_own_moves, padded, sentence, wrap_evenly, wrap_lines};
