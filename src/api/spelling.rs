//! Words in messages: the name that a misspelt one was meant to be, and plurals.

/// How many letters a name must have for each wrong one, to count as near.
const LETTERS_FOR_AN_EDIT: usize = 3;

/// The nearest of the known names, if any is near.
pub fn nearest<'a>(misspelt: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut near = Vec::new();
    for name in known {
        let most_edits = name.len() / LETTERS_FOR_AN_EDIT;
        // The lengths rule most names out, and are much quicker to compare.
        if name.len().abs_diff(misspelt.len()) > most_edits {
            continue;
        }
        let edits = strsim::osa_distance(misspelt, name);
        if edits <= most_edits {
            near.push((edits, name));
        }
    }
    near.into_iter().min().map(|(_, name)| name)
}

/// A number and its noun, like `1 square` or `2 squares`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    match (count.to_string().as_str(), noun.strip_suffix('y')) {
        ("1", _) => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}ies"),
        (count, None) => format!("{count} {noun}s"),
    }
}
