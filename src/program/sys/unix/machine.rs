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

/// The CPU time that this process has used, over all its threads.
pub(crate) fn own_cpu_time() -> std::time::Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// Whether CPU time is counted finely enough to time a short run.
pub(crate) const HAS_FINE_CPU_CLOCK: bool = true;
