//! What is certain: the threats that each free cell would make, and the wins that they force.

mod map;
mod pattern;
mod prover;
mod shape;
mod situation;
mod vcf;

pub use map::ThreatMap;
pub use pattern::{Pattern, Threat};
pub use prover::ThreatProver;
pub use shape::Shape;
pub use situation::Situation;
pub use vcf::vcf;
