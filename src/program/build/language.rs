//! The languages whose source can be run, and what their source tells.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
    JavaScript,
}

impl Language {
    pub(super) const EXTENSIONS: &str = ".c, .cpp, .cc, .cxx, .rs, .java, .py, .js";

    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Self::C,
            "c" | "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            _ => return None,
        })
    }

    /// The compilers or interpreters to look for, in order.
    pub(super) fn tools(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc", "cc", "clang"],
            Self::Cpp => &["g++", "c++", "clang++"],
            Self::Rust => &["rustc"],
            Self::Java => &["javac"],
            Self::Python => &["python3", "python", "pypy3"],
            Self::JavaScript => &["node", "nodejs"],
        }
    }

    /// The flags that `--flags` replaces.
    pub(super) fn usual_flags(self) -> &'static str {
        match self {
            Self::C => "-O2 -std=gnu11",
            Self::Cpp => "-O2 -std=gnu++20",
            Self::Rust => "-O --edition=2021",
            Self::Java | Self::Python | Self::JavaScript => "",
        }
    }

    pub(super) fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Rust)
    }

    /// False only if a native build with the usual flags reads nothing of the user's but `source`.
    pub(super) fn may_include_files(self, source: &str) -> bool {
        let is_standard = |rest: &str| {
            rest.trim_start().strip_prefix('<').is_some_and(|name| !name.starts_with(['/', '.']))
        };
        let search_paths = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
        match self {
            Self::Rust => source.contains("mod ") || source.contains("include"),
            _ => {
                search_paths.iter().any(|name| std::env::var_os(name).is_some())
                    || !source.split("include").skip(1).all(is_standard)
            }
        }
    }
}

/// Whether a source seems to take its input from a file, as people do while testing at home.
pub(super) fn opens_a_file(source: &str) -> bool {
    const REDIRECTS: [&str; 6] =
        ["freopen(", "ifstream", "stdin=open(", "System.setIn(", "FileInputStream(", "FileReader("];
    let code = source
        .lines()
        .map(|line| line.replace(' ', ""))
        .filter(|line| !line.starts_with("//") && !line.starts_with('#'));
    let redirects = code
        .filter(|line| !line.contains("open(0"))
        .any(|line| REDIRECTS.iter().any(|call| line.contains(call)));
    redirects && !source.contains("ONLINE_JUDGE")
}
