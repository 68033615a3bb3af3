//! Keeps `nohup` working.

/// Runs `install`, which sets signal handlers, and leaves SIGHUP ignored if it was so before.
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
