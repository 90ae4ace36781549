from runtime.conversations import chores, deadlines, store
from runtime.reminders import schedule

store.turns_stored.connect(schedule.follow)
chores.every(deadlines.LOOK_SECONDS, schedule.reminders.meet)
