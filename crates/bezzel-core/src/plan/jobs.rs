//! Joins the engines' jobs to the task's shard and checkpoint.

use std::borrow::Borrow;

use bezzel_solve::{Job, Keeper, Listener, Stop};
use parking_lot::Mutex;

use super::checkpoint::Variables;
use super::task::Task;
use crate::question::placement::Indices;

/// The jobs of one engine's work, one after another. A `Choice` is a placement as that engine has it.
pub(super) struct Jobs<'a, Choice: ?Sized> {
    task: Task<'a>,
    keeper: Option<&'a Keeper<'a>>,
    /// `None` if nobody would hear.
    pub listener: Option<Listener<'a, Choice>>,
    /// The best placement that the checkpoint has not been told of.
    news: &'a dyn Fn() -> Option<Indices>,
}

pub(super) fn with_jobs<Choice, T>(
    task: Task,
    placement: impl Fn(&Choice) -> Indices + Sync,
    work: impl FnOnce(&Jobs<Choice>) -> T,
) -> T
where
    Choice: ToOwned<Owned: Send> + ?Sized,
{
    // Better choices come far more often than saves, so a checkpoint makes a placement only of those that it saves.
    let latest = Mutex::new(None);
    let listener = |choice: &Choice| {
        *latest.lock() = Some(choice.to_owned());
        task.announce(|| Some(placement(choice)));
    };
    let is_heard = task.checkpoint.is_some() || task.herald.is_some();
    let news = || {
        let choice = latest.lock().take()?;
        task.completed(placement(choice.borrow()))
    };

    let write = task.checkpoint.map(|checkpoint| {
        move |left| {
            checkpoint.hold(Some(left), news());
            checkpoint.save()
        }
    });
    let keeper = write.as_ref().map(|write| Keeper::new(write, task.budget));
    work(&Jobs {
        task,
        keeper: keeper.as_ref(),
        listener: is_heard.then_some(&listener),
        news: &news,
    })
}

impl<Choice: ?Sized> Jobs<'_, Choice> {
    /// Does one job on a model with these `variables`, from where the checkpoint left it. With the result
    /// comes the fingerprint of a shard's split.
    pub fn run<T, E: From<Stop>>(
        &self,
        variables: impl FnOnce() -> Option<Variables>,
        work: impl FnOnce(&Job) -> Result<T, E>,
    ) -> Result<(T, u64), E> {
        let checkpoint = self.task.checkpoint;
        let left = checkpoint.map(|checkpoint| checkpoint.take_up(variables())).transpose()?;
        let job = Job::new(self.task.shard(), self.keeper, left.flatten());

        let result = work(&job);
        checkpoint.inspect(|checkpoint| checkpoint.hold(job.remainder(), (self.news)()));
        Ok((result?, job.split()))
    }

    /// What a search's shard calls its split.
    pub fn name_of(&self, split: u64) -> String {
        let inherited = self
            .task
            .checkpoint
            .filter(|_| split == 0)
            .and_then(|checkpoint| checkpoint.split_name());
        inherited.unwrap_or_else(|| format!("{split:016x}"))
    }
}
