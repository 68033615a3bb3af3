//! Turns a program's rights into Landlock's rules: on paths above all, and on signals.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use crate::program::sys::{Rights, Support};

/// The newest version that has been tried. An older kernel enforces the part that it knows.
const VERSION: ABI = ABI::V10;

/// Whether the filter of system calls knows this processor.
const HAS_FILTER: bool =
    cfg!(all(any(target_arch = "x86_64", target_arch = "aarch64"), target_pointer_width = "64"));

/// Where the system keeps its programs, libraries and settings, and tells of the machine.
pub(crate) const SYSTEM_FOLDERS: &[&str] = &[
    "/bin",
    "/etc",
    "/gnu/store",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc",
    "/sbin",
    "/snap",
    "/sys",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/share",
    "/usr/sbin",
    "/usr/share",
];

/// Any program may read and write these, as they keep nothing.
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// Where named semaphores and shared memory live.
pub(crate) const SHARED_MEMORY: &str = "/dev/shm";

pub(crate) fn sandbox_support() -> Support {
    static SUPPORT: LazyLock<Support> = LazyLock::new(|| {
        if !HAS_FILTER || !can_deny(AccessFs::WriteFile) {
            Support::None
        } else if strict().scope(Scope::Signal).is_err() {
            Support::AllButSignals
        } else {
            Support::Full
        }
    });
    *SUPPORT
}

/// Whether a program that may have local sockets can be kept from those of other programs.
pub(crate) fn can_guard_local_sockets() -> bool {
    can_deny(AccessFs::ResolveUnix)
}

pub(super) fn can_deny(access: AccessFs) -> bool {
    strict().handle_access(access).is_ok()
}

/// A ruleset that refuses whatever this kernel cannot enforce.
fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

/// The rules, as the kernel holds them. A path that cannot be opened gets none.
pub(super) fn rules_for(rights: &Rights) -> io::Result<OwnedFd> {
    create(rights).map_err(io::Error::other)?.ok_or_else(|| io::ErrorKind::Unsupported.into())
}

fn create(rights: &Rights) -> Result<Option<OwnedFd>, RulesetError> {
    let everything = AccessFs::from_all(VERSION);
    let in_shared_memory: BitFlags<AccessFs> =
        AccessFs::from_file(VERSION) | AccessFs::MakeReg | AccessFs::RemoveFile;
    let ruleset = Ruleset::default()
        .handle_access(everything)?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(&rights.readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(&rights.writable, everything))?
        .add_rules(path_beneath_rules(DEVICES, everything))?
        .add_rules(path_beneath_rules(
            rights.listable.iter().filter(|path| path.is_dir()),
            AccessFs::ReadDir,
        ))?
        .add_rules(path_beneath_rules(rights.has_shared_memory.then_some(SHARED_MEMORY), in_shared_memory))?;
    Ok(ruleset.into())
}
