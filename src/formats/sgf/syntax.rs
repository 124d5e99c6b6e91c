//! The syntax of SGF. No tree is built: the main line's properties are read straight from the text,
//! so a large collection takes little memory.

pub struct Property<'a> {
    pub name: String,
    /// As they are written, each in its brackets.
    values: &'a str,
}

impl<'a> Property<'a> {
    /// Still escaped, which makes no difference to a point.
    pub fn values(&self) -> impl Iterator<Item = &'a str> {
        let mut rest = self.values;
        std::iter::from_fn(move || {
            let (value, after) = split_value(rest)?;
            rest = after;
            Some(value.trim())
        })
    }

    /// The first value, unescaped and on one line.
    pub fn text(&self) -> String {
        self.lines().replace('\n', " ")
    }

    /// The same with its line breaks, but for those after a backslash, which only fold a long line.
    pub fn lines(&self) -> String {
        let mut chars = self.values().next().unwrap_or_default().chars().peekable();
        let mut text = String::new();
        while let Some(first) = chars.next() {
            let is_escaped = first == '\\';
            match if is_escaped { chars.next() } else { Some(first) } {
                Some(end @ ('\r' | '\n')) => {
                    chars.next_if(|&next| matches!(next, '\r' | '\n') && next != end);
                    text.extend((!is_escaped).then_some('\n'));
                }
                Some('\t') => text.push(' '),
                other => text.extend(other),
            }
        }
        text
    }
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace(':', "\\:")
}

/// The properties of a game's first variation. It is read up to the first `)`.
pub struct MainLine<'a>(pub &'a str);

impl MainLine<'_> {
    /// For when all of it has been read.
    pub fn has_variations(&self) -> bool {
        self.0.contains('(')
    }
}

impl<'a> Iterator for MainLine<'a> {
    type Item = Property<'a>;

    fn next(&mut self) -> Option<Property<'a>> {
        let (before, values) = self.0.split_at(self.0.find(['[', ')'])?);
        self.0 = values;
        while let Some((_, after)) = split_value(self.0) {
            self.0 = after;
        }
        // Early versions of the format allow small letters among the capitals, which do not count.
        let name =
            before.rsplit([';', '(']).next()?.matches(|c: char| c.is_ascii_uppercase()).collect();
        let values = &values[..values.len() - self.0.len()];
        (!values.is_empty()).then_some(Property { name, values })
    }
}

/// The value in brackets at the start of the text, and what follows it.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let (text, mut is_escaped) = (text.trim_start().strip_prefix('[')?, false);
    let end = text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })?;
    Some((&text[..end], &text[end + 1..]))
}
