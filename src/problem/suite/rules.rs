//! What a file of cases may say besides them.

use std::path::PathBuf;
use std::time::Duration;

pub(crate) struct ParsedRules {
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit_kb: Option<u64>,
    pub(crate) input_file: Option<PathBuf>,
    pub(crate) output_file: Option<PathBuf>,
    pub(crate) is_interactive: bool,
    /// Whether the judge allows slower languages more than these limits.
    pub(crate) raises_limits: bool,
}
