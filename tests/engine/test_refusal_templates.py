"""A template is filled in only when someone is refused, so a wrong name in it must be found here."""

import ast
import re

from bot.render.refusals import SENTENCES
from tests.engine.test_refusals import nodes


def test_each_template_names_just_the_facts_that_it_is_given():
    checked = set()
    for path, node in nodes("bot", "cogs"):
        match node:
            case ast.Call(ast.Name("Illegal"), [ast.Constant(reason)], facts) if isinstance(SENTENCES[reason], str):
                named = set(re.findall(r"{(\w+)", SENTENCES[reason])) - {"limits"}
                assert named == {fact.arg for fact in facts}, f"{path}:{node.lineno}"
                checked.add(reason)
    assert checked == {reason for reason, words in SENTENCES.items() if isinstance(words, str)}
