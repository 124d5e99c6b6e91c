//! Makes text safe to print on a terminal.

/// Returns the text with its control characters and other invisible characters spelled out, as in
/// `\n` or `\u{1b}`, so that none of them reaches a terminal.
pub fn printable(text: &str) -> String {
    let mut printed = String::new();
    for c in text.chars() {
        if is_always_kept(c) {
            printed.push(c);
        } else {
            printed.push_str(&escape_if_invisible(c));
        }
    }
    printed
}

/// Returns whether a character is ordinary text, even though Rust's escaping might spell it out.
/// That is so for quotes and backslashes, for the spaces of other widths, and for the joiners that
/// emoji and Persian need.
const fn is_always_kept(c: char) -> bool {
    let is_printable_ascii = matches!(c, ' '..='~');
    let is_other_space = matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}');
    let is_joiner = matches!(c, '\u{200c}' | '\u{200d}');
    is_printable_ascii || is_other_space || is_joiner
}

/// Returns a visible character as it is, and an invisible one as Rust would spell it in a string.
fn escape_if_invisible(c: char) -> String {
    // `escape_debug` also escapes a combining mark, but only at the start of a string. Such marks
    // are ordinary text, so a letter is put in front and then taken off again.
    let after_a_letter = format!("a{c}");
    after_a_letter.escape_debug().skip(1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out_and_the_rest_is_kept() {
        assert_eq!(printable("é'\\\x1b[1m\u{9b}\u{202e}\n"), r"é'\\u{1b}[1m\u{9b}\u{202e}\n");
        assert_eq!(printable("ผู้เล่น"), "ผู้เล่น");
    }
}
