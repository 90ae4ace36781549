"""The commands on stored bots. Models can be imported only once Django is up, hence the imports inside."""

import sys
from functools import partial
from pathlib import Path

from runtime.bot.checks import find_problems
from runtime.bot.documents import Files, parse_bot
from runtime.bot.folder import read_folder, write_folder
from talkloom.cli import CommandError
from talkloom.cli.database import database
from talkloom.cli.folders import note_blank_pages, read_and_report, show_progress, unreadable


@database()
def import_folder(folder: Path, deploy: bool) -> None:
    from flows_editor.bots import import_and_deploy, import_as_draft
    from flows_editor.drafts import work_of_others
    from runtime.conversations.turns import toolbox
    from talkloom.teams.audit import OPERATOR

    read = read_and_report(folder)
    replaced = work_of_others(read.bot_id, read.files, OPERATOR)
    if deploy:
        deployment = import_and_deploy(
            read.bot_id, read.files, OPERATOR, contents=read.contents, progress=show_progress
        )
        print(f"{read.bot_id}: deployment {deployment.number} is live.")
    else:
        import_as_draft(read.bot_id, read.files, OPERATOR, read.contents)
        print(f"{read.bot_id}: imported as the draft.")
    for path, author in sorted(replaced.items()):
        print(f"This replaced {path} as {author} saved it; the editor can restore that version.", file=sys.stderr)
    bot = parse_bot(read.bot_id, read.files)
    if deploy:
        note_blank_pages(toolbox().library, bot)
    elif problems := [*find_problems(bot), *unreadable(toolbox().library, bot, read)]:
        print("It cannot be deployed yet:", *problems, sep="\n", file=sys.stderr)


@database()
def export_folder(bot: str, folder: Path, deployment: int | None, force: bool) -> None:
    from flows_editor.drafts import is_in_history
    from runtime.indexing.files import content_of
    from talkloom.teams.audit import OPERATOR, record

    files = _stored_files(bot, deployment)
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file, not a folder.")
    present = read_folder(folder).files if folder.exists() and not force else {}
    if unsaved := [path for path, text in present.items() if not is_in_history(bot, path, text)]:
        raise CommandError(
            f"{folder} holds work that was never imported: {', '.join(unsaved)}.\n"
            "Import it first, export to another folder, or overwrite it with --force."
        )
    write_folder(folder, files, partial(content_of, bot))
    record(OPERATOR, "bot.exported", bot, f"#{deployment}" if deployment else "")
    print(f"{bot}: exported to {folder}.")


def _stored_files(bot_id: str, number: int | None) -> Files:
    from flows_editor.drafts import keep_draft
    from flows_editor.reading import draft_files
    from runtime.conversations.models import Bot

    if not (bot := Bot.objects.filter(id=bot_id).first()):
        known = ", ".join(Bot.objects.order_by("id").values_list("id", flat=True))
        raise CommandError(f"There is no bot {bot_id!r}." + (f" The bots are: {known}." if known else ""))
    if number is None:
        keep_draft(bot_id)  # so that the next export knows the folder's files from the history
        return draft_files(bot_id)
    if not (deployment := bot.deployments.filter(number=number).first()):
        raise CommandError(f"The bot {bot_id!r} has no deployment {number}; it has {bot.deployments.count()}.")
    return dict(deployment.files)
