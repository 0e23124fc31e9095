"""Takes zip files apart, changes them, and puts them together again."""

import gzip
import io
import json
import zipfile


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, stored=False):
    buffer = io.BytesIO()
    with zipfile.ZipFile(
        buffer, "w", zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def document(files, name):
    return json.loads(gzip.decompress(files[name]) if name.endswith(".gz") else files[name])


def with_value(files, name, path, value):
    """The archive, with one value of one document replaced."""
    whole = holder = document(files, name)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    data = json.dumps(whole).encode()
    return zipped(files | {name: gzip.compress(data) if name.endswith(".gz") else data})


def leaves(value, path=()):
    """The path to each number and text, and what is there."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    elif value is not None and not isinstance(value, bool):
        yield path, value


async def export(game):
    return (await game.ref("campaign export")).files["campaign.zip"]
