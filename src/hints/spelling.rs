//! The nearest name to a misspelt one.

/// `word` is in lower case.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    let allowed = match length {
        0..=2 | 40.. => return None,
        3..=6 => 1,
        _ => 2,
    };
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let edits = strsim::osa_distance(word, &name);
        // `ball2` is not a slip for `ball1`, and one letter makes a short word into many others.
        let is_numbered = letters(word) == letters(&name);
        let is_unlike = length.min(name.chars().count()) <= 4
            && word.chars().next() != name.chars().next()
            && !is_anagram(word, &name);
        (edits > 0 && edits <= allowed && !is_numbered && !is_unlike && name.chars().count() > 1).then_some(edits)
    };
    let near = names.into_iter().filter(|name| name.len().abs_diff(word.len()) <= 4 * allowed);
    near.filter_map(|name| Some((distance(name)?, !is_anagram(word, name), name))).min().map(|(.., name)| name)
}

fn is_anagram(a: &str, b: &str) -> bool {
    let sorted = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    sorted(a) == sorted(b)
}

pub fn did_you_mean<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, names).map(|name| format!("did you mean `{name}`?"))
}
