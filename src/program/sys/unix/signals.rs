//! Signals.

/// A signal's name and its usual cause.
pub(crate) fn describe_signal(signal: i32) -> String {
    let description = match signal {
        libc::SIGSEGV => "SIGSEGV, a bad memory access",
        libc::SIGABRT => "SIGABRT, an abort or a failed assertion",
        libc::SIGFPE => "SIGFPE, such as a division by zero",
        libc::SIGILL => "SIGILL, an illegal instruction",
        libc::SIGBUS => "SIGBUS, a bad memory access",
        libc::SIGKILL => "SIGKILL",
        _ => return format!("signal {signal}"),
    };
    format!("signal {description}")
}

/// Runs `install`, which sets signal handlers, and leaves SIGHUP ignored if it was so before, as under `nohup`.
#[expect(unsafe_code, reason = "neither std nor rustix sets a signal's disposition")]
pub(crate) fn keeping_hangup_ignored(install: impl FnOnce()) {
    // SAFETY: ignoring a signal runs none of our code.
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore() == libc::SIG_IGN;
    install();
    if was_ignored {
        ignore();
    }
}
