"""The `talkloom` command. Each subcommand imports only what it needs, so that all of them start quickly."""

import argparse
import gc
import importlib
import sys
from pathlib import Path


class CommandError(Exception):
    pass


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="talkloom", description="A studio and runtime for chat assistants.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, text: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=text, description=text)
        subparser.set_defaults(function=function)
        return subparser

    serve = command("serve", "serve.serve", "serve the editor and the chat API")
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 takes a free one")
    serve.add_argument("--host", default="127.0.0.1", help="the address to listen on; default: 127.0.0.1")

    command("worker", "worker.worker", "run background jobs for the servers")

    import_ = command("import", "stored.import_folder", "make a folder that bot's draft")
    import_.add_argument("folder", type=Path, metavar="FOLDER")
    import_.add_argument("--deploy", action="store_true", help="deploy it too")

    export = command("export", "stored.export_folder", "write a bot's draft as a folder")
    export.add_argument("bot", metavar="BOT")
    export.add_argument("folder", type=Path, metavar="FOLDER")
    export.add_argument("--deployment", type=int, metavar="N", help="this deployment in place of the draft")
    export.add_argument("--force", action="store_true", help="overwrite changes that were never imported")

    from_rasa = command("from-rasa", "rasa.from_rasa", "convert a Rasa 3.x project into a bot's folder")
    from_rasa.add_argument("project", type=Path, metavar="PROJECT", help="its folder, or a zip file of that")
    from_rasa.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty one")

    secret = command("secret", "secrets.set_secret", "set a bot's secret to what comes from standard input")
    secret.add_argument("bot", metavar="BOT")
    secret.add_argument("name", metavar="NAME")

    variable = command("variable", "secrets.set_variable", "set a bot's variable")
    variable.add_argument("bot", metavar="BOT")
    variable.add_argument("name", metavar="NAME")
    variable.add_argument("value", metavar="VALUE")

    backup = command("backup", "backups.backup", "save the whole database to a file, also while servers run")
    backup.add_argument("file", type=Path, metavar="FILE")

    restore = command("restore", "backups.restore", "fill the database from a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--force", action="store_true", help="replace all that the database holds")
    restore.add_argument("--without-secrets", action="store_true", help="go on without the backup's secret key")

    replay = command("replay", "replay.replay", "run a bot's latest conversations against its draft")
    replay.add_argument("bot", metavar="BOT")
    replay.add_argument("--conversations", type=int, metavar="N", help="how many; default: 100")

    key = command("key", "accounts.print_key", "make an API key and print it")
    key.add_argument("--name", default="", help="what it is for")
    key.add_argument("--bot", action="append", dest="bots", metavar="BOT", help="only for this bot; may be repeated")
    key.add_argument("--chat-only", action="store_true", help="it cannot read or erase transcripts")
    key.add_argument("--rest-only", action="store_true", help="only for Rasa's REST channel, as in a web page")
    key.add_argument("--per-minute", type=int, metavar="N", help="at most so many requests a minute")
    key.add_argument("--days", type=int, metavar="N", help="it expires after so many days")

    recover = command("recover", "accounts.recover", "print a link that lets an administrator in")
    recover.add_argument("name", nargs="?", metavar="NAME", help="make this account one, and set its password")

    check = command("check", "check.check", "find the faults in a folder")
    check.add_argument("folder", type=Path, metavar="FOLDER")

    chat = command("chat", "chat.chat", "talk to a folder, a message a line")
    chat.add_argument("folder", type=Path, metavar="FOLDER")

    test = command("test", "test.test", "run a folder's conversation tests")
    test.add_argument("folder", type=Path, metavar="FOLDER")
    test.add_argument("--junit", type=Path, metavar="FILE", help="also write the results as JUnit XML")
    return parser


def main() -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    arguments = vars(_parser().parse_args())
    gc.set_threshold(50_000, 20, 20)  # imports make little garbage, and looking for it took a quarter of a command
    from runtime.bot.problems import FaultyBot
    from runtime.environment import BadSetting

    module, name = arguments.pop("function").split(".")
    try:
        getattr(importlib.import_module(f"talkloom.cli.{module}"), name)(**arguments)
    except (CommandError, FaultyBot, BadSetting) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # spares the last collection, of what the end of the process frees anyway
