//! The files hold weights as rows of whole numbers, but they are fitted as one list of fractions.
//! This module converts between the two.

/// Returns the weights of `rows` as one list of fractions. In the rows, `one` stands for a weight
/// of 1.
pub fn to_fractions<const N: usize>(rows: &[[i32; N]], one: i32) -> Vec<f32> {
    rows.as_flattened().iter().map(|&weight| weight as f32 / one as f32).collect()
}

/// Rounds a list of fractions into rows of whole numbers, in which `one` stands for a weight of 1.
pub fn to_whole_rows<const N: usize>(fractions: &[f32], one: i32) -> Vec<[i32; N]> {
    let to_whole = |fraction: f32| (fraction * one as f32).round() as i32;
    let (rows, _) = fractions.as_chunks::<N>();
    rows.iter().map(|row| row.map(to_whole)).collect()
}
