//! Threads that carry the filter of system calls, for programs to inherit.
//!
//! The kernel compiles a filter each time that one is installed, which takes nearly half as long as a small program
//! runs. Handing the start to such a thread takes a sixth of that. Landlock cannot be inherited so: the program would
//! share the thread's domain, and could then signal it and read our memory.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};
use std::io;
use std::sync::mpsc::{Sender, channel};

use super::seccomp::Filter;

type Job = Box<dyn FnOnce() + Send>;

thread_local! {
    /// Each worker has its own, which end with it. There is one for each kind of filter.
    static STARTERS: RefCell<HashMap<bool, Sender<Job>>> = RefCell::default();
}

/// Calls `start` under the filter, and waits for it.
pub(super) fn under_filter<T: Send + 'static>(
    has_local_sockets: bool,
    start: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    let (reply, result) = channel();
    STARTERS.with_borrow_mut(|starters| {
        let starter = match starters.entry(has_local_sockets) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => vacant.insert(new_starter(Filter::new(has_local_sockets))?),
        };
        // If it has ended, the job is dropped, and the reply with it.
        let _ = starter.send(Box::new(move || drop(reply.send(start()))));
        io::Result::Ok(())
    })?;
    result.recv().map_err(|_| io::Error::other("the kernel refused a seccomp filter"))?
}

fn new_starter(filter: Filter) -> io::Result<Sender<Job>> {
    let (starter, jobs) = channel::<Job>();
    std::thread::Builder::new()
        .spawn(move || filter.install().map(|()| jobs.into_iter().for_each(|job| job())))?;
    Ok(starter)
}
