//! Serves one Rust handler: requests on descriptor 3, replies on 4.
//! Usage: worker whole|short
//!
//! This is compiled into the user's crate, in its edition. The adapter adds an `impl Entry` beside
//! the handler, where even a private one can be called.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{Debug, Display};
use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::time::Instant;
use std::{any, env, hint, panic, process};

const LONGEST_ANSWER: usize = 4096;
const MOST_FIELDS: usize = 8;

/// A tag and a text, as the protocol has them.
pub struct Value(pub String, pub String);

/// It does not implement `Debug`, so that it can be made from every error that does.
pub struct Refusal(String);

pub type Outcome = Result<Value, Refusal>;

pub struct Handler;

pub trait Entry {
    /// `inputs` has the one or two of a request.
    fn call(inputs: &[Value]) -> Outcome;
}

impl<E: Debug> From<E> for Refusal {
    fn from(error: E) -> Self {
        Refusal(format!("{error:?}"))
    }
}

/// The types that a parameter may have. An input that does not fit is refused.
pub trait Given<'a>: Sized {
    fn of(input: &'a Value) -> Result<Self, Refusal>;
}

macro_rules! given {
    ($input:ident => $made:expr, $($kind:ty),+) => {$(
        impl<'a> Given<'a> for $kind {
            fn of($input: &'a Value) -> Result<Self, Refusal> {
                Ok($made)
            }
        }
    )+};
}

given!(input => &input.1, &'a str, &'a String);
given!(input => input.1.as_str().into(), String, Cow<'a, str>, Box<str>, Vec<u8>);
given!(input => input.1.as_bytes(), &'a [u8]);
given!(input => input.1.parse()?, i8, i16, i32, i64, i128, isize, f32, f64, bool, char);
given!(input => input.1.parse()?, u8, u16, u32, u64, u128, usize);

impl<'a, T: Given<'a>> Given<'a> for Option<T> {
    fn of(input: &'a Value) -> Result<Self, Refusal> {
        if input.0 == "null" { Ok(None) } else { T::of(input).map(Some) }
    }
}

/// Takes a `Result` or an `Option` off an answer. Any other type gets the trait's method.
pub struct Layer<T>(pub T);

impl<T, E> Layer<Result<T, E>> {
    pub fn peel(self) -> Result<T, E> {
        self.0
    }
}

impl<T> Layer<Option<T>> {
    pub fn peel(self) -> Result<T, &'static str> {
        self.0.ok_or("None")
    }
}

pub trait Bare<T> {
    fn peel(self) -> Result<T, &'static str>;
}

impl<T> Bare<T> for Layer<T> {
    fn peel(self) -> Result<T, &'static str> {
        Ok(self.0)
    }
}

/// The types that are answers as they are.
pub trait Plain {
    fn tagged(&self) -> (&'static str, String);
}

macro_rules! plain {
    ($tag:literal, $answer:ident => $text:expr, $($kind:ty),+) => {$(
        impl Plain for $kind {
            fn tagged(&self) -> (&'static str, String) {
                let $answer = self;
                ($tag, $text)
            }
        }
    )+};
}

plain!("integer", it => it.to_string(), i8, i16, i32, i64, i128, isize);
plain!("integer", it => it.to_string(), u8, u16, u32, u64, u128, usize);
plain!("integer", it => (*it as i8).to_string(), Ordering);
plain!("float", it => format!("{it:?}").replace("inf", "Infinity"), f32, f64);
plain!("boolean", it => it.to_string(), bool);
plain!("null", _it => "null".to_string(), ());

/// `(&&&&Shown(&answer)).value()` picks the first of the four traits below that fits its type.
pub struct Shown<'a, T>(pub &'a T);

macro_rules! way {
    ($name:ident, $receiver:ty, [$($bound:ident)?], $it:ident => $tagged:expr) => {
        pub trait $name {
            fn value(&self) -> Value;
        }

        impl<T $(: $bound)?> $name for $receiver {
            fn value(&self) -> Value {
                let $it = self.0;
                let (tag, text) = $tagged;
                Value(tag.to_string(), text)
            }
        }
    };
}

way!(AsPlain, &&&Shown<'_, T>, [Plain], it => it.tagged());
way!(AsText, &&Shown<'_, T>, [Display], it => ("string", it.to_string()));
way!(AsFields, &Shown<'_, T>, [Debug], it => ("debug", format!("{it:?}")));
way!(AsType, Shown<'_, T>, [], _it => ("other", any::type_name::<T>().to_string()));

pub fn refusal(error: Value) -> Outcome {
    Err(Refusal(error.1))
}

pub fn serve<H: Entry>() -> std::io::Result<()> {
    let is_sent_whole = env::args().any(|it| it == "whole");
    let mut replies = open_replies()?;
    let requests = BufReader::new(File::open("/dev/fd/3")?);
    panic::set_hook(Box::new(|about| halt_if_asked(about.payload())));
    replies.write_all(b"{\"millicore\":1,\"millicore_repeats\":true,\"pairs\":true}\n")?;
    for line in requests.lines() {
        let line = line?;
        // The texts of a request are: type, its value, value, its value, and the same after "other".
        let texts = texts_in(&line);
        let places = [1, 6].iter().filter(|at| texts.len() > *at + 2);
        let inputs: Vec<Value> =
            places.map(|at| Value(texts[*at].clone(), texts[at + 2].clone())).collect();
        let call = || panic::catch_unwind(|| H::call(hint::black_box(&inputs)));
        let repeat =
            line.rsplit(':').next().and_then(|it| it.trim_end_matches('}').parse::<u64>().ok());
        let outcome = match repeat {
            Some(count) => {
                let start = Instant::now();
                (0..count).for_each(|_| drop(hint::black_box(call())));
                Ok(Ok(Value("integer".to_string(), start.elapsed().as_nanos().to_string())))
            }
            None => call(),
        };
        let reply = match outcome {
            Ok(Ok(answer)) => encode(answer, is_sent_whole),
            Ok(Err(Refusal(words))) => format!("\"error\":{}", brief(&words)),
            Err(payload) => {
                let words = payload.downcast_ref::<String>().map(String::as_str);
                let words = words.or(payload.downcast_ref::<&str>().copied()).unwrap_or("");
                format!("\"error\":{},\"classes\":[\"panic\"]", brief(words))
            }
        };
        replies.write_all(format!("{{{reply}}}\n").as_bytes())?;
    }
    Ok(())
}

/// A stand-in, or code that lifting has left out, halts by a panic with `millicore_halt`, its
/// package and its reason. The hook sees that before any handler can catch it.
fn halt_if_asked(payload: &(dyn any::Any + Send)) {
    if let Some(["millicore_halt", package, why]) = payload.downcast_ref::<[&str; 3]>() {
        let reply =
            format!("{{\"millicore_halt\":{},\"package\":{}}}\n", quoted(why), quoted(package));
        let _ = open_replies().and_then(|mut replies| replies.write_all(reply.as_bytes()));
        process::exit(1);
    }
}

fn open_replies() -> std::io::Result<File> {
    OpenOptions::new().append(true).open("/dev/fd/4")
}

fn encode(Value(tag, text): Value, is_sent_whole: bool) -> String {
    let tagged = |tag: &str, text: &str| format!("\"type\":\"{tag}\",\"value\":{}", quoted(text));
    match tag.as_str() {
        _ if is_sent_whole => tagged("string", &text),
        _ if text.len() > 4 * LONGEST_ANSWER => "\"too_long\":true".to_string(),
        "debug" if text.starts_with('[') => tagged("list", &text),
        // An object's numbers are read from what `Debug` shows of it.
        "debug" => {
            let (name, inside) = text.split_at(text.find(['{', '(']).unwrap_or(text.len()));
            let outermost = inside.get(1..).and_then(|it| it.split(['{', '(', '}', ')']).next());
            let members =
                outermost.unwrap_or("").split(',').enumerate().filter_map(|(place, member)| {
                    let (name, number) = member
                        .split_once(':')
                        .map_or((place.to_string(), member), |it| (it.0.trim().into(), it.1));
                    let tag = if number.contains(['.', 'e']) { "float" } else { "integer" };
                    number.trim().parse::<f64>().ok().filter(|number| number.is_finite())?;
                    Some(format!("{{\"name\":{},{}}}", quoted(&name), tagged(tag, number.trim())))
                });
            let fields: Vec<String> = members.take(MOST_FIELDS).collect();
            let name = if name.is_empty() { "tuple" } else { name.trim() };
            format!("{},\"millicore_fields\":[{}]", tagged("other", name), fields.join(","))
        }
        tag => tagged(tag, &text),
    }
}

fn brief(words: &str) -> String {
    quoted(&words.chars().take(200).collect::<String>())
}

fn quoted(text: &str) -> String {
    let mut json = String::from("\"");
    for letter in text.chars() {
        match letter {
            '"' | '\\' | '\0'..='\x1f' => json += &format!("\\u{:04x}", letter as u32),
            _ => json.push(letter),
        }
    }
    json + "\""
}

/// The strings of a line of JSON, keys and values alike.
fn texts_in(line: &str) -> Vec<String> {
    let (mut texts, mut letters) = (Vec::new(), line.chars());
    while letters.any(|letter| letter == '"') {
        let mut text = String::new();
        while let Some(letter) = letters.next().filter(|letter| *letter != '"') {
            text.extend(match (letter == '\\').then(|| letters.next()).flatten() {
                None => Some(letter),
                Some('u') => {
                    let digits: String = letters.by_ref().take(4).collect();
                    u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32)
                }
                Some(escape) => {
                    "bfnrt".find(escape).map_or(Some(escape), |at| "\x08\x0c\n\r\t".chars().nth(at))
                }
            });
        }
        texts.push(text);
    }
    texts
}
