//! Decides what a program under test may touch. `docs/sandbox.md` says what that does and does not prevent.

mod secrets;
pub(super) mod toolchain;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::sys::{self, Rights};
use secrets::Secrets;

/// All of our environment that someone else's program is given. Toolchains find their parts by these.
const TOOLCHAIN_VARIABLES: [&str; 13] = [
    "PATH",
    "HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "GOROOT",
    "CARGO_HOME",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "PYTHONHOME",
    "PYTHONUSERBASE",
];

/// These name the folders in which runtimes write behind a program's back.
const SCRATCH_VARIABLES: [&str; 2] = ["TMPDIR", "NUMBA_CACHE_DIR"];

/// How runtimes and shells report a denial.
const DENIALS: [&str; 4] =
    ["permission denied", "operation not permitted", "accessdeniedexception", "eacces"];

/// What holds for every confined program of a run.
#[derive(Debug)]
pub(crate) struct Sandbox {
    /// The user has opened these for reading and writing.
    allowed: Vec<PathBuf>,
    /// Folders of headers and modules.
    include: Vec<PathBuf>,
    secrets: Secrets,
    /// As it was at the start, so that no program can take it from the next.
    is_shared_memory_unused: bool,
}

/// What holds for one program.
#[derive(Debug)]
pub(crate) struct Confinement {
    sandbox: Arc<Sandbox>,
    reach: Reach,
}

/// What a program may read, other than secrets.
#[derive(Debug)]
enum Reach {
    /// It is the user's own.
    Anywhere,
    /// It is someone else's, and gets the system and these: its private copy and its toolchain.
    Only(Vec<PathBuf>),
}

impl Sandbox {
    /// `secrets` are files and folders that no program may read.
    pub(crate) fn new(allowed: Vec<PathBuf>, include: Vec<PathBuf>, secrets: Vec<PathBuf>) -> Self {
        let is_shared_memory_unused = holds_only_semaphores(sys::SHARED_MEMORY.as_ref());
        Self { allowed, include, secrets: Secrets::new(secrets), is_shared_memory_unused }
    }

    pub(crate) fn with_more_secrets(&self, secrets: Vec<PathBuf>) -> Self {
        Self::new(self.allowed.clone(), self.include.clone(), self.secrets.paths().chain(secrets).collect())
    }

    /// For a program of the user's own.
    pub(crate) fn confinement(self: &Arc<Self>) -> Arc<Confinement> {
        Arc::new(Confinement { sandbox: Arc::clone(self), reach: Reach::Anywhere })
    }
}

impl Confinement {
    /// For someone else's program, which may read these besides any that it may already.
    pub(super) fn narrowed_to(&self, paths: impl IntoIterator<Item = PathBuf>) -> Arc<Self> {
        let mut readable = Vec::from_iter(paths);
        if let Reach::Only(earlier) = &self.reach {
            readable.extend_from_slice(earlier);
        }
        Arc::new(Self { sandbox: Arc::clone(&self.sandbox), reach: Reach::Only(readable) })
    }

    pub(super) fn is_narrow(&self) -> bool {
        matches!(self.reach, Reach::Only(_))
    }

    pub(super) fn include(&self) -> &[PathBuf] {
        &self.sandbox.include
    }

    /// Adds what a pool of processes needs. Someone else's program gets only what opens nothing of the user's.
    pub(super) fn with_pool(&self, rights: Rights) -> Rights {
        let Sandbox { secrets, is_shared_memory_unused, .. } = &*self.sandbox;
        let is_own = !self.is_narrow();
        // Some people keep their suite or their temporary files there.
        let holds_secrets = secrets.lie_below(sys::SHARED_MEMORY.as_ref());
        Rights {
            has_shared_memory: !holds_secrets && (is_own || *is_shared_memory_unused),
            has_local_sockets: is_own || sys::can_guard_local_sockets(),
            ..rights
        }
    }

    /// The rights of a process that is made of the `own` files, and works in the `scratch` folders.
    pub(super) fn rights(&self, own: &[PathBuf], scratch: &[&Path]) -> Rights {
        let Sandbox { allowed, include, secrets, .. } = &*self.sandbox;
        let mut roots = [own, include].concat();
        match &self.reach {
            // The folders above ours may be closed to listing, so that is named too.
            Reach::Anywhere => roots.extend([PathBuf::from("/")].into_iter().chain(std::env::current_dir())),
            Reach::Only(paths) => {
                roots.extend_from_slice(paths);
                roots.extend(sys::SYSTEM_FOLDERS.iter().map(PathBuf::from));
            }
        }
        Rights {
            readable: secrets.left_out_of(&roots),
            writable: scratch.iter().map(PathBuf::from).chain(allowed.iter().cloned()).collect(),
            listable: roots,
            has_shared_memory: false,
            has_local_sockets: false,
        }
    }

    /// Changes the environment that a command inherits. What has been set on the command stays.
    pub(super) fn set_environment(&self, command: &mut Command, scratch: &Path) {
        let set: Vec<_> = command.get_envs().map(|(name, _)| name.to_owned()).collect();
        if self.is_narrow() {
            let is_kept = |name: &OsStr| {
                TOOLCHAIN_VARIABLES.iter().any(|kept| name == *kept) || set.iter().any(|set| set == name)
            };
            for (name, _) in std::env::vars_os().filter(|(name, _)| !is_kept(name)) {
                command.env_remove(name);
            }
        }
        command.envs(SCRATCH_VARIABLES.map(|name| (name, scratch)));
    }
}

/// Any pool that is starting has one there for an instant, and it holds no data.
fn holds_only_semaphores(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.all(|entry| entry.file_name().as_encoded_bytes().starts_with(b"sem."))
}

/// Whether a program or a compiler says that it was denied something.
pub(crate) fn reports_denial(stderr: &[u8]) -> bool {
    let said = String::from_utf8_lossy(stderr).to_lowercase();
    DENIALS.iter().any(|denial| said.contains(denial))
}
