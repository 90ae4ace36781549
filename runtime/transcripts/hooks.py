from runtime.conversations import chores, store
from runtime.transcripts import indexing, retention, scrubbing, submissions, summaries

store.turns_stored.connect(summaries.follow)
store.turns_stored.connect(submissions.follow)
chores.every(indexing.LOOK_SECONDS, indexing.keep_up)
chores.every(retention.SWEEP_SECONDS, retention.sweep)
chores.every(scrubbing.RETRY_SECONDS, scrubbing.scrub_if_owed)
