//! The clock by which budgets and deadlines run out. A unit test can put a fake one in its place.

use std::time::{Duration, Instant};

pub(crate) fn now() -> Instant {
    #[cfg(test)]
    if let Some(clock) = fake::current() {
        return clock.now();
    }
    Instant::now()
}

pub(crate) fn since(start: Instant) -> Duration {
    now().saturating_duration_since(start)
}

/// The time that a whole run may take, as `--time` gives it. Each stage stops at its own share of that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    start: Instant,
    allowed: Option<Duration>,
}

impl Timer {
    /// With `None`, it never runs out.
    pub(crate) fn start(allowed: Option<Duration>) -> Self {
        Self { start: now(), allowed }
    }

    pub(crate) fn elapsed(self) -> Duration {
        since(self.start)
    }

    /// How long it is until that share of the time has been used.
    pub(crate) fn left_until(self, share: f64) -> Duration {
        self.allowed.map_or(Duration::MAX, |allowed| allowed.mul_f64(share).saturating_sub(self.elapsed()))
    }

    pub(crate) fn has_used(self, share: f64) -> bool {
        self.left_until(share).is_zero()
    }

    pub(crate) fn is_up(self) -> bool {
        self.has_used(1.0)
    }
}

#[cfg(test)]
pub(crate) mod fake {
    use std::cell::RefCell;
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::base::lock::lock;

    thread_local! {
        static CURRENT: RefCell<Option<FakeClock>> = const { RefCell::new(None) };
    }

    /// It moves only when told to.
    #[derive(Clone)]
    pub(crate) struct FakeClock(Arc<Mutex<Instant>>);

    impl FakeClock {
        pub(super) fn now(&self) -> Instant {
            *lock(&self.0)
        }
    }

    pub(crate) fn current() -> Option<FakeClock> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Workers take their caller's clock by this.
    pub(crate) fn set(clock: Option<FakeClock>) {
        CURRENT.set(clock);
    }

    pub(crate) fn advance(time: Duration) {
        *lock(&current().expect("the clock is a fake").0) += time;
    }

    /// Runs a test on a fake clock, with one worker, so that runs follow one another.
    pub(crate) fn run<T: Send>(test: impl FnOnce() -> T + Send) -> T {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        pool.install(|| {
            set(Some(FakeClock(Arc::new(Mutex::new(Instant::now())))));
            test()
        })
    }
}
