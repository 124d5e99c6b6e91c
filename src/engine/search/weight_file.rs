//! The text files of tuned weights.

/// Each line is a name, and then its weights.
pub fn parse_rows<const N: usize>(text: &str) -> Vec<[i32; N]> {
    let row = |line: &str| {
        let mut numbers = line.split_whitespace().filter_map(|word| word.parse().ok());
        [(); N].map(|()| numbers.next().expect("each row is whole"))
    };
    text.lines().map(row).collect()
}
