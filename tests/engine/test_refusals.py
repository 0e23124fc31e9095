"""Every reason for a refusal has words, and every test of a refusal reads them."""

import ast
import inspect
from pathlib import Path

from bot.render.refusals import WORDS

ROOT = Path(__file__).parents[2]


def nodes(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            yield path.relative_to(ROOT), node


def test_every_reason_has_words_for_just_its_facts_and_no_words_are_unused():
    raised = set()
    for path, node in nodes("bot", "cogs"):
        match node:
            case ast.Call(ast.Name("Illegal"), [reason], facts):
                assert isinstance(reason, ast.Constant), f"{path}:{node.lineno} must spell out its reason"
                inspect.signature(WORDS[reason.value]).bind(**{fact.arg: None for fact in facts})
                raised.add(reason.value)
    assert raised == WORDS.keys()


def test_no_test_throws_away_the_words_of_a_refusal():
    unread = []
    for path, node in nodes("tests"):
        match node:
            case ast.Expr(ast.Await(call)) | ast.Assert(ast.Await(call)):
                if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(".refuse"):
                    unread.append(f"{path}:{node.lineno}")
    assert not unread
