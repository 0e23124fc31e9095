"""The `bogey` command. Each subcommand imports what it needs, so that the others start quickly."""

import argparse
import asyncio
import contextlib
import io
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import get_args

from bot.basics import limits, logs
from bot.basics.errors import HostError, Refusal
from bot.basics.text import counted, unesc
from bot.formats import examples
from bot.model.settings import RuleSet
from bot.model.values import Level, WarLevel
from bot.rules.war.numbers import SIDES

# Tells a supervisor that starting again will not help. Discord resets a token after 1,000 logins in a day.
EXIT_HOST_ERROR = 78
MOST_GAMES = 1_000_000
SMALLEST_DISCORD_ID = 10**15  # a shorter number could match part of someone else's id


def _run(arguments: argparse.Namespace) -> int:
    from bot.config import load_config
    from bot.host.serving import serve

    config = load_config(arguments.config)
    logs.configure(config.log_level)
    asyncio.run(serve(config))
    return 0


def _check(arguments: argparse.Namespace) -> int:
    from bot.config import load_config
    from bot.host.checking import check

    check(load_config(arguments.config))
    return 0


def _erase(arguments: argparse.Namespace) -> int:
    from bot.config import load_config
    from bot.host.copying import existing_database
    from bot.host.erasing import erase

    if arguments.kind != "campaign" and arguments.id < SMALLEST_DISCORD_ID:
        raise Refusal(f"{arguments.id} is too short for an id. In Discord's Developer Mode, use Copy ID.")
    asyncio.run(erase(existing_database(load_config(arguments.config)), arguments.kind, arguments.id))
    return 0


def _backup(arguments: argparse.Namespace) -> int:
    from bot.config import load_config
    from bot.host.copying import back_up

    back_up(load_config(arguments.config), arguments.file)
    return 0


def _read_record(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.RECORD_BYTES:
            raise Refusal(f"That file has more than {limits.RECORD_BYTES // limits.MIB} MiB, so it is not a record.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read that file: {error.strerror}.") from None


def _verify(arguments: argparse.Namespace) -> int:
    from bot.formats.verify import verify
    from bot.formats.war_verify import is_of_a_war, verify_war

    first, *others = files = list(map(_read_record, arguments.files))
    is_war = any(map(is_of_a_war, files))
    verdict = verify_war(files, arguments.hash) if is_war else verify(first, arguments.hash, others)
    header, contest = verdict.header, "war" if is_war else "battle"
    print(f"{verdict.name}: {counted(verdict.dice, 'die', 'dice')} recomputed from the seed.")
    if verdict.faults:
        print(*verdict.faults[:50], f"FAILED: {counted(len(verdict.faults), 'fault')}.", sep="\n")
        return 1
    compare = "" if arguments.hash else f" Compare it with the one posted when the {contest} began."
    print(f"Every die matches. The seed's hash is {header.seed_hash}.{compare}")
    if verdict.actions is None:
        print(
            f"That is all that I could check. The {contest} was played under another version of Bogey, so I cannot "
            "replay it to check its orders, modifiers and damage."
        )
    else:
        battles = "battle, " if is_war else ""
        actions = counted(verdict.actions, "action")
        print(f"Replayed from its start: {actions} give every turn, {battles}modifier and damage.")
    return 0


def _demo(arguments: argparse.Namespace) -> int:
    from bot.demo.play import play

    logs.configure("WARNING")
    asyncio.run(play(arguments.example, arguments.save, is_war=arguments.war))
    return 0


def _sandbox(arguments: argparse.Namespace) -> int:
    if find_spec("markdown_it") is None:
        raise HostError('The sandbox is an extra. Install it from your checkout with: pip install ".[sandbox]"')
    from bot.demo.sandbox.hosting import host

    logs.configure("WARNING")
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(host(arguments.port, open_browser=not arguments.no_browser))
    print("\nThe sandbox has stopped, and its game is gone.")
    return 0


def _simulate(arguments: argparse.Namespace) -> int:
    source, options = arguments.source, (arguments.games, arguments.seed, arguments.jobs, dict(arguments.level))
    if arguments.war:
        from bot.simulation import war_command

        print(war_command.simulate(source, arguments.sides, arguments.rules, *options, as_json=arguments.json))
    elif source is None:
        raise Refusal("Give a scenario to simulate, or `--war`.")
    elif arguments.sides or arguments.rules:
        raise Refusal("`--sides` and `--rules` are for `--war`. A scenario has its own.")
    else:
        from bot.simulation import command

        print(command.simulate(source, *options, as_json=arguments.json))
    return 0


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"give a number from {lowest} to {highest:,}")
        return int(text)

    return read


def _level(text: str) -> tuple[str, str]:
    side, _, level = text.rpartition("=")
    if not side or level.lower() not in (*get_args(Level), *get_args(WarLevel)):
        battle, war = (", ".join(get_args(levels)) for levels in (Level, WarLevel))
        raise argparse.ArgumentTypeError(f"give a side and one of {battle}, such as Red=drill; in a war, one of {war}")
    return side, level.lower()


def _idle() -> None:
    """Docker restarts a container whatever its status, so the only way not to be restarted is not to exit."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        print("bogey: Doing nothing until I am restarted.", file=sys.stderr)
        while True:
            time.sleep(3600)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bogey", description="A hidden-information referee for Full Thrust.")
    parser.add_argument("--version", action="version", version=f"bogey {version('bogey')}")
    parser.set_defaults(idle_on_error=False)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    configured = argparse.ArgumentParser(add_help=False)
    configured.add_argument("--config", type=Path, metavar="FILE", help="default: config.toml, if there is one")

    demo = commands.add_parser("demo", help="play a short battle or war on a simulated server: no token, no network")
    shown = demo.add_mutually_exclusive_group()
    shown.add_argument("--example", choices=examples.names(), help="which battle; else first-contact")
    shown.add_argument("--war", action="store_true", help="a war on a star map, against the computer")
    demo.add_argument("--save", type=Path, metavar="FOLDER", help="keep the maps and other files in this folder")
    demo.set_defaults(act=_demo)
    sandbox = commands.add_parser("sandbox", help="type commands as the referee, Red and Blue, in your browser")
    sandbox.add_argument(
        "--port", type=_number(0, 65535), default=0, metavar="N", help="on 127.0.0.1; default: any free one"
    )
    sandbox.add_argument("--no-browser", action="store_true", help="print the address, but do not open it")
    sandbox.set_defaults(act=_sandbox)
    simulate = commands.add_parser("simulate", help="let the computer play a scenario or a war, to see if it is fair")
    simulate.add_argument(
        "source", nargs="?", metavar="SCENARIO|MAP", help="a scenario file or an example's name; with --war, a map file"
    )
    simulate.add_argument("--war", action="store_true", help="play whole wars, each on a new map unless one is given")
    simulate.add_argument(
        "--sides", type=_number(2, limits.WAR_SIDES), metavar="N", help=f"in a war; default: the map's, or else {SIDES}"
    )
    simulate.add_argument("--rules", choices=get_args(RuleSet), help="for a war's battles; default: signature")
    simulate.add_argument("--games", type=_number(1, MOST_GAMES), default=200, metavar="N", help="default: 200")
    simulate.add_argument("--seed", type=int, metavar="N", help="default: the file's, or else 0")
    simulate.add_argument(
        "--jobs", type=_number(1, MOST_GAMES), metavar="N", help="the most cores to use; default: all"
    )
    simulate.add_argument(
        "--level", type=_level, action="append", default=[], metavar="SIDE=LEVEL", help="default: captain"
    )
    simulate.add_argument("--json", action="store_true", help="print the result as JSON")
    simulate.set_defaults(act=_simulate)
    run = commands.add_parser("run", parents=[configured], help="connect to Discord")
    run.add_argument("--idle-on-error", action="store_true", help="wait to be stopped before exiting with status 78")
    run.set_defaults(act=_run)
    check = commands.add_parser("check", parents=[configured], help="check the set-up and print the invitation link")
    check.set_defaults(act=_check)
    backup = commands.add_parser("backup", parents=[configured], help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(act=_backup)
    erase = commands.add_parser(
        "erase", parents=[configured], help="delete stored data, after asking; stop the bot first"
    )
    erase.add_argument("kind", choices=["server", "person", "campaign"])
    erase.add_argument(
        "id", type=_number(1, 2**63 - 1), metavar="ID", help="Discord's id, or a campaign's number from the log"
    )
    erase.set_defaults(act=_erase)
    verify = commands.add_parser("verify", help="replay a revealed battle or a finished war, and check every die")
    verify.add_argument("files", type=Path, nargs="+", metavar="FILE", help="all the files of its record")
    verify.add_argument("--hash", help="the hash that was posted when it began")
    verify.set_defaults(act=_verify)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe has no emoji
    try:
        status: int = arguments.act(arguments)
        sys.stdout.flush()
    except HostError as error:
        print(f"bogey: {error}", file=sys.stderr)
        if arguments.idle_on_error:
            _idle()
        return EXIT_HOST_ERROR
    except Refusal as refusal:
        print(f"bogey: {unesc(str(refusal))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would fail again as it flushed the rest on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
