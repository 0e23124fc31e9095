"""Ways to play a war that the captain is measured against, other than the levels of `bogey simulate`."""

from dataclasses import replace

from bot.computer.war import admiral


def always_active(picture):
    return [replace(one, active=True) for one in admiral.detachments(picture)]


def never_active(picture):
    return [replace(one, active=False) for one in admiral.detachments(picture)]
