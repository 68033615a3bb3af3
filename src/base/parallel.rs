//! Works on all cores yet delivers results in order, so that nothing depends on the number of workers.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier, Condvar, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::{Error, Result, error};
use super::interrupt;
use super::lock::lock;
use super::named::named_enum;

/// How many results may wait for the oldest unfinished one, besides two a worker. This bounds memory.
const LEAD: u64 = 64;

/// Room for a solver that recurses.
pub(crate) const WORKER_STACK: usize = 64 << 20;

/// Pools that no run is using. They are kept, as shrinking makes hundreds of short runs.
static IDLE_POOLS: Mutex<Vec<ThreadPool>> = Mutex::new(Vec::new());

/// Told how many more cases are done.
pub(crate) type Progress<'a> = &'a (dyn Fn(u64) + Sync);

named_enum! {
    /// Whether a run reached its end.
    pub(crate) enum Completion as "status" {
        /// It ran out of work, or found what it was looking for.
        Complete = "complete",
        /// It was cut short; the results are those of a first part of the work.
        Partial = "partial",
    }
}

/// What a run got done, which an interruption or an error does not take away.
pub(crate) struct Ended<T> {
    pub(crate) done: T,
    pub(crate) ending: Result<Completion>,
}

impl<T> Ended<T> {
    /// For work that reports an interruption as an error.
    pub(crate) fn of(done: T, result: Result<()>) -> Self {
        let ending = match result {
            Ok(()) => Ok(Completion::Complete),
            Err(error) if error.is_interrupted() => Ok(Completion::Partial),
            Err(error) => Err(error),
        };
        Self { done, ending }
    }

    pub(crate) fn complete(done: T) -> Self {
        Self { done, ending: Ok(Completion::Complete) }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Ended<U> {
        Ended { done: change(self.done), ending: self.ending }
    }

    /// For a caller that has no use for a part of the results.
    pub(crate) fn whole(self) -> Result<T> {
        if self.ending? == Completion::Complete { Ok(self.done) } else { Err(Error::interrupted()) }
    }

    pub(crate) fn completion(&self) -> Completion {
        *self.ending.as_ref().unwrap_or(&Completion::Partial)
    }
}

pub(crate) fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Runs `work` on every item and hands the results to `take`, in the items' order.
pub(crate) fn for_each<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R> + Sync,
    mut take: impl FnMut(R) -> Result<()> + Send,
) -> Result<Completion> {
    until(items, |(): &mut (), item| work(item), |result| take(result).map(ControlFlow::Continue))
}

/// As [`for_each`], but each worker keeps a state of its own, and `take` may end the run.
pub(crate) fn until<S: Default, T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut S, T) -> Result<R> + Sync,
    take: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
) -> Result<Completion> {
    let items = Mutex::new((0u64..).zip(items.fuse()));
    let take = &Mutex::new(take);
    on_all_workers(&|run| {
        let mut state = S::default();
        loop {
            let Some((index, item)) = lock(&items).next() else { return };
            if run.wait_until_near(index).is_break() {
                return;
            }
            let result = interrupt::check()
                .and_then(|()| interrupt::also_when(&run.has_ended, || work(&mut state, item)));
            run.deliver(index, Box::new(move || lock(take)(result?)));
        }
    })
}

/// Hands one result to the caller. Behind this, all else here is compiled once, and not for each caller's types.
type Delivery<'a> = Box<dyn FnOnce() -> Result<ControlFlow<()>> + Send + 'a>;

fn on_all_workers<'a>(worker: &(dyn Fn(&Run<'a>) + Sync)) -> Result<Completion> {
    let workers = rayon::current_num_threads();
    let run = Run { lead: LEAD + 2 * workers as u64, ..Run::default() };

    // A worker may use rayon itself. One that came late could steal a part of that work, enter this run in
    // the middle of the part, and then wait for a result that waits for it.
    let all_have_come = Barrier::new(workers);

    #[cfg(test)]
    let clock = super::clock::fake::current();
    let pool = take_pool(workers)?;
    pool.broadcast(|_| {
        #[cfg(test)]
        super::clock::fake::set(clock.clone());
        all_have_come.wait();
        let _release_others = EndOnPanic(&run);
        worker(&run);
    });
    lock(&IDLE_POOLS).push(pool);

    let end = lock(&run.queue).end.take();
    Ended::of((), end.unwrap_or(Ok(()))).ending
}

/// A pool for one run alone. In a shared one, a worker that waits for a part of its own work could enter
/// another run, and wait there for a worker that is waiting for it.
fn take_pool(workers: usize) -> Result<ThreadPool> {
    let mut idle = lock(&IDLE_POOLS);
    if let Some(at) = idle.iter().position(|pool| pool.current_num_threads() == workers) {
        return Ok(idle.swap_remove(at));
    }
    let builder = ThreadPoolBuilder::new().num_threads(workers).stack_size(WORKER_STACK);
    builder.build().map_err(|error| error!(System, "cannot start the workers: {error}"))
}

/// What the workers of one run share.
#[derive(Default)]
struct Run<'a> {
    queue: Mutex<Queue<'a>>,
    queue_has_moved: Condvar,
    /// How far a worker may be ahead of the oldest unfinished item.
    lead: u64,
    /// Once it is set, a program that is still running for this run need not use up its time limit.
    has_ended: Arc<AtomicBool>,
}

#[derive(Default)]
struct Queue<'a> {
    waiting: BTreeMap<u64, Delivery<'a>>,
    next: u64,
    end: Option<Result<()>>,
}

impl<'a> Run<'a> {
    /// Breaks if the run ends first.
    fn wait_until_near(&self, index: u64) -> ControlFlow<()> {
        let is_too_early = |queue: &mut Queue<'a>| queue.end.is_none() && index >= queue.next + self.lead;
        let queue = self.queue_has_moved.wait_while(lock(&self.queue), is_too_early);
        stop_if(queue.map_or(true, |queue| queue.end.is_some()))
    }

    /// Queues a result, and hands over all whose turn has come.
    fn deliver(&self, index: u64, delivery: Delivery<'a>) {
        let queue = &mut *lock(&self.queue);
        queue.waiting.insert(index, delivery);
        while queue.end.is_none()
            && let Some(deliver) = queue.waiting.remove(&queue.next)
        {
            queue.next += 1;
            queue.end = match deliver() {
                Ok(ControlFlow::Continue(())) => None,
                Ok(ControlFlow::Break(())) => Some(Ok(())),
                Err(error) => Some(Err(error)),
            };
        }
        self.has_ended.store(queue.end.is_some(), Ordering::Relaxed);
        self.queue_has_moved.notify_all();
    }
}

/// Keeps the other workers from waiting for one that has panicked.
struct EndOnPanic<'r, 'a>(&'r Run<'a>);

impl Drop for EndOnPanic<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.queue).end = Some(Err(Error::interrupted()));
            self.0.queue_has_moved.notify_all();
        }
    }
}

/// Cuts `range` at the multiples of `size`.
pub(crate) fn batches(range: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> + Send {
    (range.start / size..range.end.div_ceil(size))
        .map(move |batch| (batch * size).max(range.start)..(batch * size).saturating_add(size).min(range.end))
        .filter(|batch| !batch.is_empty())
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    fn on_four_workers<T: Send>(run: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap().install(run)
    }

    #[test]
    fn results_and_errors_arrive_in_order() {
        let mut seen = Vec::new();
        let work = |item: u32| if item < 5000 { Ok(item) } else { Err(error!(Usage, "item {item}")) };
        let error = on_four_workers(|| {
            for_each(0.., work, |item| {
                seen.push(item);
                Ok(())
            })
        });
        assert_eq!(error.unwrap_err().to_string(), "item 5000");
        assert!(seen.into_iter().eq(0..5000));
    }

    /// Many short runs, since the hazard is a race at a run's start.
    #[test]
    #[ignore = "a slow sweep"]
    fn both_the_work_and_the_caller_may_use_rayon() {
        let work = |item| Ok((0..if item == 0 { 64u32 } else { 0 }).into_par_iter().with_max_len(1).count());
        let run = |_| assert_eq!(for_each(0..2 * LEAD, work, |_| Ok(())).unwrap(), Completion::Complete);
        on_four_workers(|| {
            (0..10_000).for_each(run);
            (0..100).for_each(|_| (0..10).into_par_iter().for_each(run));
        });
    }

    #[test]
    #[should_panic(expected = "broken")]
    fn a_panic_ends_the_run_rather_than_hanging_it() {
        let _ = on_four_workers(|| {
            for_each(0u64.., |item| if item == 9 { panic!("broken") } else { Ok(()) }, Ok)
        });
    }
}
