//! The words of a name, however they are joined, and lists of words to compare them with.

/// Words with spaces between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WordList(pub &'static str);

impl WordList {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ')
    }

    pub fn contains(self, word: &str) -> bool {
        self.iter().any(|known| known == word)
    }

    pub fn has_word_of(self, words: &Words) -> bool {
        words.has(self.0)
    }
}

/// In small letters.
#[derive(Default)]
pub(crate) struct Words(pub Vec<String>);

impl Words {
    /// `proxyCPULimit`, `proxy_cpu_limit` and `PROXY-CPU-LIMIT` have the same. `MiB` is one word.
    pub fn of(key: &str) -> Self {
        let (mut words, letters) = (Vec::<String>::new(), key.as_bytes());
        for (at, letter) in letters.iter().enumerate().filter(|(_, it)| it.is_ascii_alphanumeric())
        {
            let before = at.checked_sub(1).map_or(b'_', |at| letters[at]);
            let leads_word = !before.is_ascii_uppercase()
                || letters.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            let is_first = !before.is_ascii_alphanumeric()
                || (letter.is_ascii_uppercase() && leads_word && !ends_unit(letters, at));
            match words.last_mut().filter(|_| !is_first) {
                Some(word) => word.push(letter.to_ascii_lowercase().into()),
                None => words.push(char::from(letter.to_ascii_lowercase()).into()),
            }
        }
        Self(words)
    }

    /// Whether it has one of the words of a list, which has spaces between them.
    pub fn has(&self, any_of: &str) -> bool {
        self.0.iter().any(|word| any_of.split(' ').any(|it| it == word))
    }

    /// The same for its last word, which may have lost its boundary, as in `devmemory`.
    pub fn ends_with(&self, any_of: &str) -> bool {
        self.0.last().is_some_and(|last| any_of.split(' ').any(|it| last.ends_with(it)))
    }

    pub fn ends_with_word(&self, any_of: &str) -> bool {
        self.0.last().is_some_and(|last| any_of.split(' ').any(|it| last == it))
    }

    pub fn is(&self, words: &[&str]) -> bool {
        self.0 == words
    }

    /// Whether a word of one list stands next to a word of the other, in either order.
    pub fn has_pair(&self, one: &str, other: &str) -> bool {
        let is_in = |word: &str, list: &str| {
            list.split(' ').any(|it| word == it || (it.len() > 4 && word.ends_with(it)))
        };
        self.0.windows(2).any(|it| {
            (is_in(&it[0], one) && is_in(&it[1], other))
                || (is_in(&it[1], one) && is_in(&it[0], other))
        })
    }
}

/// As the `B` of `MiB` does, and that of `apiBase` does not.
fn ends_unit(letters: &[u8], at: usize) -> bool {
    letters[..=at].ends_with(b"iB") && !letters.get(at + 1).is_some_and(u8::is_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn a_name_is_split_into_words_in_any_style() {
        for name in ["parseCPUToK8sMiB", "parse_cpu_to_k8s_mib", "parse.cpu-to-K8sMiB"] {
            assert_eq!(Words::of(name).0, ["parse", "cpu", "to", "k8s", "mib"], "{name}");
        }
        assert_eq!(Words::of("apiBase").0, ["api", "base"]);
    }
}
