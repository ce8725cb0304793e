//! Blocking threads that stay for a moment, so that heavy jobs in a row run on the same one.
//!
//! tokio hands each job to the thread that has idled longest. The kernel then often puts two jobs
//! on one core, and slows the cheap lane's threads for the heavy work that they did before.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, ThreadId};
use std::time::Duration;

use tokio::task::spawn_blocking;

const STAY: Duration = Duration::from_millis(10);

/// Work for a thread. It returns its last act, which runs once its thread can be given the next
/// job.
type Job = Box<dyn FnOnce() -> Box<dyn FnOnce()> + Send>;

#[derive(Default)]
pub(super) struct Threads {
    idle: Mutex<Vec<(ThreadId, Sender<Job>)>>,
}

impl Threads {
    pub fn run(self: &Arc<Self>, job: Job) {
        let mut idle = self.idle();
        if let Some((_, thread)) = idle.pop() {
            return thread.send(job).expect("a thread only leaves under the lock");
        }
        let threads = Arc::clone(self);
        spawn_blocking(move || threads.work_from(job));
    }

    fn work_from(&self, first: Job) {
        let (sender, jobs) = mpsc::channel();
        let me = thread::current().id();
        let mut next = Some(first);
        while let Some(job) = next {
            let last_act = job();
            self.idle().push((me, sender.clone()));
            last_act();
            next = jobs.recv_timeout(STAY).ok().or_else(|| {
                self.idle().retain(|&(thread, _)| thread != me);
                jobs.try_recv().ok()
            });
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(ThreadId, Sender<Job>)>> {
        self.idle.lock().expect("no job runs under the lock")
    }
}
