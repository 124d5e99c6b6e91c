//! From the text of SGF to one game's main line, within limits.

use anyhow::{Context, ensure};
use sgf_parse::{GameTree, SgfNode, SgfProp};

use crate::formats::transcript::index;

/// The library frees its trees by recursion. The longest game has 400 moves.
const DEEPEST: usize = 2000;

pub struct Property {
    pub name: String,
    pub values: Vec<String>,
}

/// The properties of the first variation, in order.
pub fn main_line(text: &str, number: Option<u64>) -> anyhow::Result<Vec<Property>> {
    let trees = sgf_parse::parse(within_limits(text)?).context("it is not well-formed SGF")?;
    Ok(match &trees[index(trees.len() as u64, number)?] {
        GameTree::GoGame(root) => properties(root),
        GameTree::Unknown(root) => properties(root),
    })
}

/// The text up to the end of its last game, if it is not too deep to parse.
fn within_limits(text: &str) -> anyhow::Result<&str> {
    let (mut outer, mut depth, mut end) = (Vec::new(), 0, text.len());
    let (mut in_value, mut bytes) = (false, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match (in_value, byte) {
            (true, b'\\') => _ = bytes.next(),
            (_, b'[' | b']') => in_value = byte == b'[',
            (false, b'(') => {
                outer.push(depth);
                end = text.len();
            }
            (false, b')') => {
                depth = outer.pop().unwrap_or(0);
                end = if outer.is_empty() { at + 1 } else { end };
            }
            (false, b';') => depth += 1,
            _ => {}
        }
        ensure!(
            depth.max(outer.len()) <= DEEPEST,
            "it nests more than {DEEPEST} moves or variations deep"
        );
    }
    Ok(&text[..end])
}

/// The library types each property by the game that the file claims to be, which real files get
/// wrong. Its spelling of them is the same for all.
fn properties<P: SgfProp>(root: &SgfNode<P>) -> Vec<Property> {
    let respelled = |property: &P| {
        let (name, text) = (property.identifier(), property.to_string());
        let mut chars = text[name.len()..].chars();
        let mut values = Vec::<String>::new();
        while chars.next().is_some() {
            let unescaped = std::iter::from_fn(|| match chars.next()? {
                ']' => None,
                '\\' => chars.next(),
                c => Some(c),
            });
            values.push(unescaped.collect());
        }
        Property { name, values }
    };
    root.main_variation().flat_map(SgfNode::properties).map(respelled).collect()
}
