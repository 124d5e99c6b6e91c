//! This module reads the text files of weights that `tools/tune` writes.

/// Parses a file that has a row of `N` weights on each line. A line may begin with words that name
/// its row, and those are skipped.
///
/// It panics if a row is short. The files are built into the program, so that would be a bug.
pub fn parse_weight_rows<const N: usize>(text: &str) -> Vec<[i32; N]> {
    text.lines().map(parse_row).collect()
}

fn parse_row<const N: usize>(line: &str) -> [i32; N] {
    let mut numbers = line.split_whitespace().filter_map(|word| word.parse().ok());
    std::array::from_fn(|_| numbers.next().expect("each row is whole"))
}
