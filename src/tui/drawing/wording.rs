//! Shorter ways to say a thing, for when there is little room.

/// The first of the spellings that fits, or else the last.
pub fn fitting<const N: usize>(spellings: [String; N], width: u16) -> String {
    let fits = spellings.iter().position(|text| text.chars().count() <= width.into());
    spellings.into_iter().nth(fits.unwrap_or(N - 1)).unwrap_or_default()
}

/// A count in five characters or so.
pub fn brief(count: u64) -> String {
    if count < 100_000 {
        return count.to_string();
    }
    let thousands = count.ilog10() / 3;
    let scaled = count as f64 / 1000_f64.powi(thousands as i32);
    let suffix = ['k', 'M', 'G', 'T', 'P', 'E'][thousands as usize - 1];
    format!("{scaled:.*}{suffix}", usize::from(scaled < 100.0))
}
