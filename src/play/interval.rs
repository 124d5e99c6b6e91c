//! How sure a measured share is.

/// The normal deviate that leaves 2.5% on each side.
const Z: f64 = 1.959_964;

/// Wilson's 95% interval for a `share` of the points, from 0 to 1, that was measured on `games`.
///
/// A draw varies less than a win or a loss, so with a share of `draws` the games count for more, by the
/// ratio of the two variances. That ratio is taken with one more win and one more loss, so that a run of
/// nothing but draws still leaves doubt.
pub fn interval(share: f64, draws: f64, games: u64) -> (f64, f64) {
    if games == 0 {
        return (0.0, 1.0);
    }
    let (games, z2, undrawn) = (games as f64, Z * Z, share * (1.0 - share));
    let games = games * (games * undrawn + 0.5) / (games * (undrawn - draws / 4.0) + 0.5);
    let centre = (share * games + z2 / 2.0) / (games + z2);
    let margin = Z * (games * undrawn + z2 / 4.0).sqrt() / (games + z2);
    // Rounded, which also makes the ends of a clean sweep exact.
    let rounded = |share: f64| (share * 1e6).round().abs() / 1e6;
    (rounded(centre - margin), rounded(centre + margin))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_textbook_intervals() {
        assert_eq!(interval(0.5, 0.0, 100), (0.403832, 0.596168));
        assert_eq!(
            [interval(0.0, 0.0, 10), interval(1.0, 0.0, 10)],
            [(0.0, 0.277533), (0.722467, 1.0)]
        );
    }
}
