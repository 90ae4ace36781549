"""Gives conversations back to the bot when no one has come."""

from runtime.conversations.deadlines import Deadlines
from runtime.engine.handover import TimeOut
from runtime.inbox.models import OpenHandover

timeouts = Deadlines("timeout", OpenHandover.objects, "until", TimeOut())
