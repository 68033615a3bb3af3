//! A filter of system calls, for what Landlock leaves open.
//!
//! It is assembled here, since it needs an error for each call, and must let a 32-bit program live.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::LazyLock;

use landlock::AccessFs;
use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_int, c_long, sock_filter};

use super::paths::can_deny;

/// The kernel's name for our kind of system call, from `linux/audit.h`.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

/// Offsets in the kernel's `seccomp_data`.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

/// The call is not made, and reports success. Right programs make such calls in passing.
const IGNORED: c_int = 0;

/// A call that starts a process group is made only with this for a third argument. Our new processes know it, and their programs do not.
pub(super) static GROUP_KEY: LazyLock<c_int> = LazyLock::new(|| RandomState::new().hash_one(0) as c_int);

pub(super) struct Filter(Vec<sock_filter>);

/// A call that is not made, and the error that it then gives.
struct Rule(c_long, When, c_int);

enum When {
    Always,
    /// The argument of this index, under this mask, has this value.
    Argument(u32, c_int, c_int),
    ArgumentIsNot(u32, c_int, c_int),
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn rules(allows_local_sockets: bool, denies_truncation: bool) -> Vec<Rule> {
    const SYS_FCHMODAT2: c_long = 452;
    let locks_owner_out = |mode| When::ArgumentIsNot(mode, 0o700, 0o700);
    let truncates_unopened = |flags| When::Argument(flags, libc::O_ACCMODE | libc::O_TRUNC, libc::O_TRUNC);
    let is_remote =
        if allows_local_sockets { When::ArgumentIsNot(0, !0, libc::AF_UNIX) } else { When::Always };
    let mut rules = vec![
        // No child can leave the process group, so ending that ends them all.
        Rule(libc::SYS_setsid, When::ArgumentIsNot(2, !0, *GROUP_KEY), IGNORED),
        Rule(libc::SYS_setpgid, When::ArgumentIsNot(2, !0, *GROUP_KEY), IGNORED),
        // Landlock has learned the kinds of socket one by one, the last in Linux 7.2.
        Rule(libc::SYS_socket, is_remote, libc::EACCES),
        // A ring makes calls that no filter sees.
        Rule(libc::SYS_io_uring_setup, When::Always, libc::ENOSYS),
        // This could fill a disk between two looks at the scratch folder. The C library then writes instead.
        Rule(libc::SYS_fallocate, When::Always, libc::EOPNOTSUPP),
        // Landlock does not guard a file's mode. A linker must still be able to make its output executable.
        Rule(libc::SYS_fchmod, locks_owner_out(1), IGNORED),
        Rule(libc::SYS_fchmodat, locks_owner_out(2), IGNORED),
        Rule(SYS_FCHMODAT2, locks_owner_out(2), IGNORED),
        #[cfg(target_arch = "x86_64")]
        Rule(libc::SYS_chmod, locks_owner_out(1), IGNORED),
    ];
    if denies_truncation {
        rules.extend([
            Rule(libc::SYS_truncate, When::Always, libc::EACCES),
            Rule(libc::SYS_openat, truncates_unopened(2), libc::EACCES),
            Rule(libc::SYS_openat2, When::Always, libc::ENOSYS),
            #[cfg(target_arch = "x86_64")]
            Rule(libc::SYS_open, truncates_unopened(1), libc::EACCES),
        ]);
    }
    rules
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn rules(_allows_local_sockets: bool, _denies_truncation: bool) -> Vec<Rule> {
    Vec::new()
}

impl Filter {
    pub(super) fn new(allows_local_sockets: bool) -> Self {
        // Before Linux 6.2, Landlock lets a program empty a file that it may only read.
        Self(assemble(allows_local_sockets, !can_deny(AccessFs::Truncate)))
    }

    /// Binds this thread, and all that it starts. It allocates nothing.
    #[expect(unsafe_code, reason = "neither std nor rustix installs a filter")]
    pub(super) fn install(&self) -> io::Result<()> {
        rustix::thread::set_no_new_privs(true)?;
        let program = libc::sock_fprog { len: self.0.len() as u16, filter: self.0.as_ptr().cast_mut() };
        // Before Linux 5.16, a filter would otherwise turn on a mitigation that slows the program.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: the kernel only reads `program`, and the live slice that it describes.
        let result = unsafe {
            libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
        };
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}

fn assemble(allows_local_sockets: bool, denies_truncation: bool) -> Vec<sock_filter> {
    let allow = statement(BPF_RET, libc::SECCOMP_RET_ALLOW);
    let mut filter = vec![load(ARCHITECTURE_AT), skip(ARCHITECTURE, 1, 0), allow, load(NUMBER_AT)];
    for Rule(number, when, error) in rules(allows_local_sockets, denies_truncation) {
        let deny = statement(BPF_RET, libc::SECCOMP_RET_ERRNO | error as u32);
        let test = |index: u32, mask: c_int, value: c_int, [if_equal, otherwise]: [sock_filter; 2]| {
            let masking = statement(BPF_ALU | BPF_AND, mask as u32);
            vec![load(ARGUMENTS_AT + 8 * index), masking, skip(value as u32, 0, 1), if_equal, otherwise]
        };
        let body = match when {
            When::Always => vec![deny],
            When::Argument(index, mask, value) => test(index, mask, value, [deny, allow]),
            When::ArgumentIsNot(index, mask, value) => test(index, mask, value, [allow, deny]),
        };
        filter.push(skip(number as u32, 0, body.len() as u8));
        filter.extend(body);
    }
    filter.push(allow);
    filter
}

fn statement(code: u32, operand: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k: operand }
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

/// Skips so many statements, by whether what was loaded equals `value`.
fn skip(value: u32, if_equal: u8, otherwise: u8) -> sock_filter {
    sock_filter { jt: if_equal, jf: otherwise, ..statement(BPF_JMP | BPF_JEQ, value) }
}

#[cfg(test)]
mod tests {
    use rustix::fs::{Mode, OFlags};

    use super::*;

    #[test]
    fn an_old_kernel_is_kept_from_emptying_a_file_that_is_opened_for_reading() {
        let left_after = |denies_truncation| {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, "kept").unwrap();
            let empty_it = || {
                Filter(assemble(false, denies_truncation)).install().unwrap();
                drop(rustix::fs::open(file.path(), OFlags::RDONLY | OFlags::TRUNC, Mode::empty()));
                std::fs::read_to_string(&file).unwrap()
            };
            std::thread::scope(|scope| scope.spawn(empty_it).join().unwrap())
        };
        assert_eq!([left_after(true), left_after(false)], ["kept", ""]);
    }
}
