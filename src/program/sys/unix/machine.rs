//! Facts about this machine.

/// The variable and value that select a UTF-8 locale.
pub(crate) const UTF8_LOCALE: (&str, &str) =
    ("LC_ALL", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" });

/// The processor's model, if the system tells it.
pub(crate) fn processor() -> Option<String> {
    let processors = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = processors.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(": ")?.1.to_owned())
}
