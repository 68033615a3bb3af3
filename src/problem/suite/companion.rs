//! A problem as the Competitive Companion extension parses it from a judge's page, and as cph saves that.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use super::rules::ParsedRules;
use crate::base::error::{Context, Error, Result, error};
use crate::base::io::decode::decode;
use crate::base::io::text::shown;
use crate::problem::case::read_input;

/// It holds a page's samples, and what a user has typed.
const MAX_BYTES: u64 = 16 << 20;

/// Writes the file's tests into `folder`, and gives the rest of what it says.
pub(super) fn unpack(path: &Path, folder: &Path) -> Result<ParsedRules> {
    let name = shown(path);
    if path.metadata().cannot("read", path)?.len() > MAX_BYTES {
        return Err(error!(Limit, "{name} is over the limit of 16 MB for a problem in JSON"));
    }
    let problem: Value = serde_json::from_str(&decode(&read_input(path)?))
        .map_err(|why| Error::in_file(&name, why.line() as u64, why.to_string()))?;
    let invalid = |cause: &str| error!(Input, "{name}: {cause}");

    let tests = problem["tests"].as_array().filter(|tests| !tests.is_empty());
    for (number, test) in (1..).zip(tests.ok_or_else(|| invalid("it has no tests"))?) {
        let (Some(input), Some(output)) = (test["input"].as_str(), test["output"].as_str()) else {
            return Err(invalid(&format!("test {number} lacks its input or its output")));
        };
        // cph leaves the output of a new test empty.
        let answer = Some(("out", output)).filter(|_| !output.is_empty());
        for (extension, text) in [("in", input)].into_iter().chain(answer) {
            let file = folder.join(format!("sample-{number}.{extension}"));
            let text = text.replace("\r\n", "\n");
            fs::write(&file, format!("{}\n", text.strip_suffix('\n').unwrap_or(&text)))
                .cannot("write", &file)?;
        }
    }

    let limit = |key: &str| match &problem[key] {
        Value::Null => Ok(None),
        value => {
            let amount = value.as_f64().filter(|amount| (1.0..=1e9).contains(amount));
            amount.map(Some).ok_or_else(|| invalid(&format!("{key} is no positive number")))
        }
    };
    let file = |key: &str| match problem[key]["type"].as_str() {
        None | Some("stdin" | "stdout") => Ok(None),
        Some("file") => {
            let name = problem[key]["fileName"].as_str().map(PathBuf::from);
            let name = name.filter(|name| name.file_name() == Some(name.as_os_str()));
            name.map(Some)
                .ok_or_else(|| invalid(&format!("the {key}'s fileName must be a name with no folder")))
        }
        Some(_) => Err(invalid(&format!("the {key} is neither a stream nor one named file"))),
    };
    Ok(ParsedRules {
        time_limit: limit("timeLimit")?.map(|milliseconds| Duration::from_secs_f64(milliseconds / 1000.0)),
        memory_limit_kb: limit("memoryLimit")?.map(|megabytes| (megabytes * 1024.0) as u64),
        input_file: file("input")?,
        output_file: file("output")?,
        is_interactive: problem["interactive"] == true,
        // Baekjoon does so for slower languages.
        raises_limits: problem["url"].as_str().is_some_and(|url| url.contains("acmicpc.net")),
    })
}
