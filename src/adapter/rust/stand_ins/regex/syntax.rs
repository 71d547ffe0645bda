//! Reads a pattern. Whatever it is not sure of halts the worker, and so does a wrong pattern.

use super::classes::{self, Class, Member, halt};

const MOST_REPEATS: usize = 100;
const DEEPEST: usize = 40;

#[derive(Clone, Debug)]
pub enum Pattern {
    One(Class),
    Place(Place),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Group(usize, Box<Pattern>),
    Repeat { body: Box<Pattern>, least: usize, most: Option<usize>, is_greedy: bool },
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Start,
    End,
    LineStart,
    LineEnd,
    WordEdge(bool),
}

#[derive(Clone, Copy, Default)]
struct Flags {
    ignores_case: bool,
    ignores_blanks: bool,
    has_lines: bool,
    dot_takes_all: bool,
}

/// With the name of each group, the whole match first.
pub fn read(text: &str) -> (Pattern, Vec<Option<String>>) {
    let mut reader = Reader { text, rest: text, flags: Flags::default(), names: vec![None] };
    let pattern = reader.choice(0);
    reader.require(reader.rest.is_empty());
    (Pattern::Group(0, pattern.into()), reader.names)
}

impl Pattern {
    fn may_be_empty(&self) -> bool {
        match self {
            Self::One(_) => false,
            Self::Place(_) => true,
            Self::Sequence(parts) => parts.iter().all(Self::may_be_empty),
            Self::Choice(options) => options.iter().any(Self::may_be_empty),
            Self::Group(_, body) => body.may_be_empty(),
            Self::Repeat { body, least, .. } => *least == 0 || body.may_be_empty(),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    flags: Flags,
    names: Vec<Option<String>>,
}

impl<'a> Reader<'a> {
    fn unknown(&self) -> ! {
        halt(&format!("the pattern {}", self.text))
    }

    fn require(&self, is_known: bool) {
        if !is_known {
            self.unknown();
        }
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn letter(&mut self) -> char {
        let letter = self.rest.chars().next().unwrap_or_else(|| self.unknown());
        self.rest = &self.rest[letter.len_utf8()..];
        letter
    }

    fn until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or_else(|| self.unknown());
        self.rest = rest;
        taken
    }

    fn skip_blanks(&mut self) {
        while self.flags.ignores_blanks {
            self.rest = self.rest.trim_start();
            if !self.eat("#") {
                break;
            }
            self.rest = self.rest.split_once('\n').map_or("", |it| it.1);
        }
    }

    fn choice(&mut self, depth: usize) -> Pattern {
        self.require(depth < DEEPEST);
        let mut options = vec![self.sequence(depth)];
        while self.eat("|") {
            options.push(self.sequence(depth));
        }
        Pattern::Choice(options)
    }

    fn sequence(&mut self, depth: usize) -> Pattern {
        let mut parts = Vec::new();
        loop {
            self.skip_blanks();
            if self.rest.is_empty() || self.rest.starts_with(['|', ')']) {
                return Pattern::Sequence(parts);
            } else if let Some(atom) = self.atom(depth) {
                self.skip_blanks();
                parts.push(self.repeated(atom));
            }
        }
    }

    fn repeated(&mut self, body: Pattern) -> Pattern {
        let (least, most) = match () {
            () if self.eat("?") => (0, Some(1)),
            () if self.eat("*") => (0, None),
            () if self.eat("+") => (1, None),
            () if self.eat("{") => self.counts(),
            () => return body,
        };
        // Engines differ on what a loop captures in a round that takes nothing.
        self.require(most.is_some() || !body.may_be_empty());
        Pattern::Repeat { body: body.into(), least, most, is_greedy: !self.eat("?") }
    }

    fn counts(&mut self) -> (usize, Option<usize>) {
        let inside = self.until("}");
        let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
        let count = |digits: &str| match digits.parse() {
            Ok(count @ ..=MOST_REPEATS) if !digits.starts_with('+') => count,
            _ => self.unknown(),
        };
        let (least, most) = (count(least), (!most.is_empty()).then(|| count(most)));
        self.require(most.is_none_or(|most| most >= least.max(1)));
        (least, most)
    }

    /// `None` for what only sets flags.
    fn atom(&mut self, depth: usize) -> Option<Pattern> {
        let Flags { has_lines, dot_takes_all, .. } = self.flags;
        Some(match self.letter() {
            '(' => return self.group(depth),
            '[' => self.class(),
            '^' => Pattern::Place(if has_lines { Place::LineStart } else { Place::Start }),
            '$' => Pattern::Place(if has_lines { Place::LineEnd } else { Place::End }),
            '.' if dot_takes_all => self.one(Vec::new(), true),
            '.' => self.one(vec![Member::Range('\n'..='\n')], true),
            '?' | '*' | '+' | '{' => self.unknown(),
            '\\' if self.eat("A") => Pattern::Place(Place::Start),
            '\\' if self.eat("z") => Pattern::Place(Place::End),
            '\\' if self.eat("b") => Pattern::Place(Place::WordEdge(true)),
            '\\' if self.eat("B") => Pattern::Place(Place::WordEdge(false)),
            letter => {
                let member = self.member(letter);
                self.one(vec![member], false)
            }
        })
    }

    fn group(&mut self, depth: usize) -> Option<Pattern> {
        let (outer, number) = (self.flags, self.names.len());
        if self.eat("?P<") || self.eat("?<") {
            let name = self.until(">");
            let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
            let is_new = !self.names.iter().flatten().any(|it| it == name);
            self.require(is_plain && is_new && name.starts_with(|it: char| !it.is_ascii_digit()));
            self.names.push(Some(name.to_owned()));
        } else if !self.eat("?") {
            self.names.push(None);
        } else if !self.eat(":") && self.set_flags() == ')' {
            return None;
        }
        let captures = self.names.len() > number;
        let body = self.choice(depth + 1);
        self.flags = outer;
        let is_closed = self.eat(")");
        self.require(is_closed);
        Some(if captures { Pattern::Group(number, body.into()) } else { body })
    }

    /// Gives what ends them.
    fn set_flags(&mut self) -> char {
        let mut seen = String::new();
        loop {
            let (letter, is_on) = (self.letter(), !seen.contains('-'));
            match letter {
                _ if seen.contains(letter) => self.unknown(),
                ':' | ')' if seen.ends_with(char::is_alphabetic) => return letter,
                'i' => self.flags.ignores_case = is_on,
                'x' => self.flags.ignores_blanks = is_on,
                'm' => self.flags.has_lines = is_on,
                's' => self.flags.dot_takes_all = is_on,
                _ => self.require(letter == '-'),
            }
            seen.push(letter);
        }
    }

    fn class(&mut self) -> Pattern {
        let (is_negated, mut members) = (self.eat("^"), Vec::new());
        while members.is_empty() || !self.eat("]") {
            if self.eat("[:") {
                members.extend(classes::posix(self.until(":]")));
                self.require(!self.rest.starts_with('-') || self.rest.starts_with("-]"));
                continue;
            }
            let mut member = self.class_member();
            if self.rest.starts_with('-') && !self.rest.starts_with("-]") {
                self.require(!self.rest.starts_with("--"));
                self.letter();
                member = match (member, self.class_member()) {
                    (Member::Range(low), Member::Range(high)) if low.start() <= high.start() => {
                        Member::Range(*low.start()..=*high.start())
                    }
                    _ => self.unknown(),
                };
            }
            members.push(member);
        }
        self.one(members, is_negated)
    }

    fn class_member(&mut self) -> Member {
        let is_operator = ["&&", "--", "~~", "[", "]"].iter().any(|it| self.rest.starts_with(it));
        let letter = self.letter();
        let is_skipped = self.flags.ignores_blanks && (letter.is_whitespace() || letter == '#');
        self.require(!is_operator && !is_skipped);
        self.member(letter)
    }

    /// A character, or the escape that it starts.
    fn member(&mut self, first: char) -> Member {
        let letter = match (first == '\\').then(|| self.letter()) {
            None => first,
            Some(kind @ ('d' | 'D')) => return Member::Kind(classes::is_digit, kind == 'd'),
            Some(kind @ ('s' | 'S')) => return Member::Kind(classes::is_space, kind == 's'),
            Some(kind @ ('w' | 'W')) => return Member::Kind(classes::is_word, kind == 'w'),
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some(mark) if mark == ' ' || (mark.is_ascii_punctuation() && !"<>".contains(mark)) => {
                mark
            }
            Some(_) => self.unknown(),
        };
        // Only the cases of ASCII's letters are known.
        self.require(letter.is_ascii() || !self.flags.ignores_case);
        Member::Range(letter..=letter)
    }

    fn one(&self, members: Vec<Member>, is_negated: bool) -> Pattern {
        Pattern::One(Class { members, is_negated, ignores_case: self.flags.ignores_case })
    }
}
