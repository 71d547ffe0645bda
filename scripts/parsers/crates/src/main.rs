//! An `exec:` worker for the published Rust parsers. Its argument names the crate.

use std::io::stdin;
use std::panic::catch_unwind;

use k8s_quantity_parser::QuantityParser;
use kube_quantity::ParsedQuantity;
use old_k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use serde_json::{Value, json};

fn bytes(parser: &str, text: &str) -> Result<Option<i64>, String> {
    match parser {
        "kube_quantity" => ParsedQuantity::try_from(text)
            .map(|parsed| parsed.to_bytes_i64())
            .map_err(|error| error.to_string()),
        _ => Quantity(text.to_owned()).to_bytes().map_err(|error| error.to_string()),
    }
}

fn main() {
    let parser = std::env::args().nth(1).expect("a crate's name");
    println!("{}", json!({"millicore": 1}));
    for line in stdin().lines().map_while(Result::ok) {
        let request: Value = serde_json::from_str(&line).expect("a request");
        let reply =
            match catch_unwind(|| bytes(&parser, request["value"].as_str().expect("a value"))) {
                Ok(Ok(Some(bytes))) => json!({"type": "integer", "value": bytes.to_string()}),
                Ok(Ok(None)) => json!({"error": "None"}),
                Ok(Err(error)) => json!({"error": error}),
                Err(_) => json!({"error": "", "classes": ["panic"]}),
            };
        println!("{reply}");
    }
}
