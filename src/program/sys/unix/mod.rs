//! Linux, macOS and their like.

mod files;
mod groups;
mod machine;
pub(crate) mod meter;
mod process;
mod signals;
mod stack;
mod usage;

pub(crate) use files::{
    STDIN, STDOUT, SharedFile, input_file, is_inherited_stream, link_devices, make_executable, never_block,
    path_from_bytes, static_size_kb,
};
pub(crate) use groups::end_all_programs;
pub(crate) use machine::{IDLE_COMMAND, UTF8_LOCALE, own_cpu_time, processor};
pub(crate) use process::Process;
pub(crate) use signals::{describe_signal, keeping_hangup_ignored};
pub(crate) use stack::obtainable_stack_kb;
