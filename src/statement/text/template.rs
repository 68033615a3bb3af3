//! Fills in a statement in Library Checker's source form, whose bounds and samples are in files beside it.

use std::path::Path;

use regex_lite::Captures;

use crate::base::io::decode::decode;
use crate::statement::pattern::pattern;

/// A text with no `@{…}` is given back as it is. What is not found stays, and is then listed as not understood.
pub(crate) fn filled(text: &str, folder: &Path) -> String {
    if !text.contains("@{") {
        return text.to_owned();
    }
    let read = |name: &str| Some(decode(&std::fs::read(folder.join(name)).ok()?).into_owned());
    let settings = read("info.toml").unwrap_or_default();
    let parameter = |name: &str| {
        let (_, value) =
            settings.lines().filter_map(|line| line.split_once('=')).find(|(key, _)| key.trim() == name)?;
        Some(value.split('#').next()?.trim().replace('_', ""))
    };
    let english = if text.contains("@{lang.en}") {
        pattern!(r"(?s)@\{lang\.ja\}.*?@\{lang\.(?:en|end)\}").replace_all(text, "")
    } else {
        text.into()
    };
    let fill = |mark: &Captures<'_>| {
        let name = &mark[2];
        let value = match &mark[1] {
            "keyword" => Some(name.to_owned()),
            "lang" => Some(String::new()),
            "param" => parameter(name),
            "example" => read(&format!("gen/{name}.in")).map(|sample| format!("\n```input\n{sample}\n```\n")),
            _ => None,
        };
        value.unwrap_or_else(|| mark[0].to_owned())
    };
    pattern!(r"@\{(\w+)\.(\w+)\}").replace_all(&english, fill).into_owned()
}
