//! Facts about this machine.

/// Only tools that come from Unix heed it.
pub(crate) const UTF8_LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// CPU time is counted in steps of 16 ms.
pub(crate) const HAS_FINE_CPU_CLOCK: bool = false;

/// What an interpreter's own executable can be trusted to have.
const INTERPRETER_STACK_KB: u64 = 1800;

/// The processor's model, if the system tells it.
pub(crate) fn processor() -> Option<String> {
    std::env::var("PROCESSOR_IDENTIFIER").ok()
}

/// A stack is fixed when its program is linked.
pub(crate) fn obtainable_stack_kb(wanted_kb: u64) -> u64 {
    wanted_kb.min(INTERPRETER_STACK_KB)
}

/// An exception's code and its usual cause.
pub(crate) fn describe_signal(code: i32) -> String {
    let cause = match code.cast_unsigned() {
        0xC000_0005 => ", a bad memory access",
        0xC000_001D => ", an illegal instruction",
        0xC000_0094 => ", a division by zero",
        0xC000_00FD => ", a stack overflow",
        0xC000_0135 => ", a missing DLL",
        0xC000_0409 => ", an abort or a failed assertion",
        _ => "",
    };
    format!("exception {code:#X}{cause}")
}

/// There is no hangup signal.
pub(crate) fn keeping_hangup_ignored(install: impl FnOnce()) {
    install();
}

/// The system does that as we exit, since each program's job then closes.
pub(crate) fn end_all_programs() {}
