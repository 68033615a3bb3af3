//! Reads YAML into a [`Value`]. The crate's own loader has no limits, and a small file could exhaust it.

use std::collections::HashMap;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::value::Value;
use crate::base::error::{Error, Result};
use crate::base::io::text::printable;

/// Real settings nest four or five deep.
const MAX_DEPTH: usize = 32;

/// Of the values with their aliases written out, where each value counts a byte besides its text.
const MAX_EXPANDED_BYTES: usize = 2 << 20;

/// The first document of a text.
pub(super) fn parse(file: &str, text: &str) -> Result<Value> {
    let mut reader =
        YamlParser { file, parser: Parser::new_from_str(text), line: 1, anchors: HashMap::new(), bytes: 0 };
    loop {
        match reader.next()? {
            Event::StreamStart | Event::DocumentStart => {}
            Event::StreamEnd => return Ok(Value::Null),
            first => {
                let value = reader.value(first, 0)?;
                // What follows may still be a mistake.
                return reader.next().map(|_| value);
            }
        }
    }
}

struct YamlParser<'a> {
    file: &'a str,
    parser: Parser<std::str::Chars<'a>>,
    line: usize,
    /// Each value with its size.
    anchors: HashMap<usize, (Value, usize)>,
    bytes: usize,
}

impl YamlParser<'_> {
    fn error(&self, cause: impl Into<String>) -> Error {
        Error::in_file(self.file, self.line as u64, cause.into())
    }

    fn next(&mut self) -> Result<Event> {
        let next = self.parser.next_token();
        self.line = next.as_ref().map_or_else(|fault| fault.marker().line(), |(_, marker)| marker.line());
        next.map(|(event, _)| event).map_err(|fault| self.error(printable(fault.info())))
    }

    /// The value that starts with `first`.
    fn value(&mut self, first: Event, depth: usize) -> Result<Value> {
        if depth > MAX_DEPTH {
            return Err(self.error(format!("values are nested beyond the limit of {MAX_DEPTH} levels")));
        }
        let bytes_before = self.bytes;
        self.spend(1)?;
        let (value, anchor) = match first {
            Event::Scalar(text, style, anchor, _) => {
                self.spend(text.len())?;
                let is_null = style == TScalarStyle::Plain && ["", "~", "null"].contains(&text.as_str());
                (if is_null { Value::Null } else { Value::Text(text) }, anchor)
            }
            Event::SequenceStart(anchor, _) => (Value::List(self.items(depth)?), anchor),
            Event::MappingStart(anchor, _) => (self.map(depth)?, anchor),
            Event::Alias(anchor) => {
                let (value, bytes) = self.anchors.get(&anchor).cloned().unwrap_or((Value::Null, 0));
                return self.spend(bytes).map(|()| value);
            }
            _ => return Ok(Value::Null),
        };
        if anchor > 0 {
            self.anchors.insert(anchor, (value.clone(), self.bytes - bytes_before));
        }
        Ok(value)
    }

    /// The values up to the end of a list, or the keys and values up to the end of a map.
    fn items(&mut self, depth: usize) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd | Event::MappingEnd => return Ok(items),
                first => items.push(self.value(first, depth + 1)?),
            }
        }
    }

    fn map(&mut self, depth: usize) -> Result<Value> {
        let mut items = self.items(depth)?.into_iter();
        let mut entries = Vec::new();
        while let (Some(key), Some(value)) = (items.next(), items.next()) {
            entries.push((key.text().unwrap_or_default().to_owned(), value));
        }
        let mut keys: Vec<&str> = entries.iter().map(|(key, _)| key.as_str()).collect();
        keys.sort_unstable();
        if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(self.error(format!("the key '{}' is set twice", printable(pair[0]))));
        }
        Ok(Value::Map(entries))
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > MAX_EXPANDED_BYTES {
            return Err(self.error("with its aliases written out, the file is over the limit of 2 MB"));
        }
        Ok(())
    }
}
