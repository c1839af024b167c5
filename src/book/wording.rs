//! Titles and names in settings, kept as they are written whatever type TOML or YAML would give.

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Text that may be written as a number or a date: `volume = 2`.
#[derive(Debug, Clone, Default)]
pub struct Wording(pub String);

/// One name or a list. A name may be a table with a `name`, as in Quarto.
#[derive(Debug, Clone, Default)]
pub struct NameList(pub Vec<String>);

fn text_of<E: Error>(value: &Value) -> Result<String, E> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Null => Ok(String::new()),
        Value::Number(number) if !number.is_f64() => Ok(number.to_string()),
        // By now 1.10 has become 1.1, and `No` has become false.
        Value::Number(_) | Value::Bool(_) => {
            Err(E::custom("put this in quotes, so that it stays as it is written"))
        }
        // TOML hands a date over as a table with one private key.
        Value::Object(table) => {
            match table.iter().find(|(key, _)| *key == "name" || key.starts_with("$__toml")) {
                Some((_, inner)) => text_of(inner),
                None => Err(E::custom("expected text, found a table")),
            }
        }
        Value::Array(_) => Err(E::custom("expected text, found a list")),
    }
}

impl<'de> Deserialize<'de> for Wording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_option(AsWritten).map(Self)
    }
}

/// YAML gives the very text when it is asked for a string. TOML gives the type that it found.
struct AsWritten;

impl<'de> Visitor<'de> for AsWritten {
    type Value = String;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_none<E: Error>(self) -> Result<String, E> {
        Ok(String::new())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<String, E> {
        Ok(text.into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<String, M::Error> {
        text_of(&Value::deserialize(MapAccessDeserializer::new(table))?)
    }
}

impl<'de> Deserialize<'de> for NameList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Array(names) => names.iter().map(text_of).collect::<Result<_, _>>().map(Self),
            one => Ok(Self(vec![text_of(&one)?])),
        }
    }
}
