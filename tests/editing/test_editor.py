import json
import os
import random
import re

import pytest
import yaml
from errdex import errors
from errdex.editing.editor import Editor
from errdex.editing.yaml_writer import catalog_text

TEXTS = [
    "word",
    "a: b",
    "{x} y",
    "no",
    "1e3",
    "it's # so",
    'C:\\temp "x"',
    "a:\nfoo\n",
    "é\x00\x85\u2028😀",
    "",
    "a\nb",
]


def opened(tmp_path, content):
    path = tmp_path / "errors.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Editor([path])


@pytest.mark.parametrize(
    ("before", "operation", "after"),
    [
        ("a:  x  # c\r\nb: z", ("set", ("a",), "no"), 'a:  "no"  # c\r\nb: z'),
        ("a: x\r\nb: z", ("set", ("c",), 1), "a: x\r\nb: z\r\nc: 1"),
        ("---\na:\n- x\n...\n", ("append", ("a",), "z"), "---\na:\n- x\n- z\n...\n"),
        ("extends: A # c\n", ("append", ("extends",), "B"), "extends: [A, B] # c\n"),
        ("messages: # c\n", ("append", ("messages",), {"text": "t"}), "messages: # c\n  - {text: t}\n"),
        ("a:\n  # up\n  - x # by\nb: 1\n", ("remove", ("a", 0)), "# up\n# by\nb: 1\n"),
        ("a: 1\n\nb: 2\n\nc: 3\n", ("remove", ("b",)), "a: 1\n\nc: 3\n"),
        ("a: {}\n", ("set", ("a", "k"), 1), "a:\n  k: 1\n"),
        ("{}\n", ("set", ("a",), 1), '{"a": 1}\n'),
        ("a: 1\n  # on a\n# last\n", ("set", ("b",), 2), "a: 1\n  # on a\n\nb: 2\n# last\n"),
        ("a: x\rb: y\r\n", ("set", ("c",), 1), "a: x\rb: y\r\nc: 1\r\n"),
        ("a: [p, q, r]\n", ("remove", ("a", 2)), "a: [p, q]\n"),
        ('{\n  "a": 1\n}\n', ("set", ("b",), ["x"]), '{\n  "a": 1,\n  "b": ["x"]\n}\n'),
        ("a: &a [1]\nb: *a\n", ("append", ("b",), 2), "a: &a [1]\nb:\n  - 1\n  - 2\n"),
        ("a: &a {k: 1}\nb: {<<: *a}\n", ("set", ("b", "k"), 2), "a: &a {k: 1}\nb: {<<: *a, k: 2}\n"),
        ("description: >\n  x\n\nb: 1\n", ("set", ("description",), "p\nq"), 'description: "p\\nq"\n\nb: 1\n'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_only_the_change_shows(tmp_path, before, operation, after, encoding):
    editor = opened(tmp_path, before.encode(encoding))
    getattr(editor, operation[0])(*operation[1:])
    assert list(editor.edited().values()) == [after.encode(encoding)]


def test_new_entries_follow_their_sibling_into_its_file(tmp_path):
    main, part = tmp_path / "main.yaml", tmp_path / "part.yaml"
    main.write_text("errors:\n")
    part.write_text("errors:\n    A: {}\n\n    # Next\n    Z: {}\n")
    editor = Editor([main, part])
    for name in "BCD":
        editor.set(("errors", name), {"code": name}, after="A")
    assert list(editor.edited()) == [part]
    editor.save()
    added = "".join(f"\n    {name}:\n        code: {name}\n" for name in "BCD")
    assert part.read_text() == f"errors:\n    A: {{}}\n{added}\n    # Next\n    Z: {{}}\n"


def test_a_value_that_others_share_is_refused(tmp_path):
    editor = opened(tmp_path, "a: &a {k: 1}\nb: *a\n")
    editor.set(("a", "k"), 2)
    with pytest.raises(errors.CannotEditError, match="anchor"):
        editor.save()


def test_a_file_that_changed_meanwhile_is_kept(tmp_path):
    editor = opened(tmp_path, "a: 1\n")
    editor.set(("a",), 2)
    (tmp_path / "errors.yaml").write_text("a: 3\n")
    with pytest.raises(errors.CannotEditError, match="has changed since"):
        editor.save()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["a: 3\n"]


def test_saving_goes_through_a_link_and_keeps_the_mode(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "link.yaml"
    real.write_text("a: 1\n")
    real.chmod(0o640)
    link.symlink_to(real)
    editor = Editor([link])
    editor.set(("a",), "\ud800")
    editor.save()
    assert real.read_text(encoding="utf-8") == "a: \ufffd\n"
    assert real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("text", TEXTS)
def test_a_new_catalog_reads_back(text):
    data = {"errors": {text: {"description": text, "extends": [text], "messages": [text, {"text": text}]}}}
    assert yaml.safe_load(catalog_text(data)) == data


def random_text(rng, data):
    if rng.random() < 0.2:
        return json.dumps(data, indent=rng.choice([None, 2]), ensure_ascii=False).translate(
            {0x85: "\\u0085", 0x2028: "\\u2028"}
        )
    if rng.random() < 0.4:
        text = catalog_text(data)
    else:
        flow = rng.choice([True, False, None])
        text = yaml.safe_dump(data, default_flow_style=flow, indent=rng.choice([2, 4]), sort_keys=False)
    lines = text.splitlines()
    for index in range(len(lines)):
        plain = lines[index]
        lines[index] = rng.choice([plain, plain, f"{plain}  # note{index}.", f"# note{index}.\n{plain}"])
        try:
            is_same = yaml.load("\n".join(lines), yaml.CSafeLoader) == data
        except yaml.YAMLError:
            is_same = False
        if not is_same:
            lines[index] = plain
    return "\n".join(lines).replace("\n", rng.choice(["\n", "\r\n"])) + rng.choice(["", "\n"])


@pytest.mark.parametrize("seed", range(200))
def test_random_operations(tmp_path, seed):
    rng = random.Random(seed)
    entries = {name: {"description": rng.choice(TEXTS), "messages": rng.sample(TEXTS, 3)} for name in "ABC"}
    data = {"first": {"kept": "one"}, "errors": entries, "last": {"kept": "two"}}
    before = random_text(rng, data)
    editor = opened(tmp_path, before)
    for name, entry in list(entries.items()):
        path = ("errors", name)
        if rng.random() < 0.3:
            entries[name * 2] = {"messages": [{"text": rng.choice(TEXTS)}], "description": rng.choice(TEXTS)}
            editor.set(("errors", name * 2), entries[name * 2], after=name)
        if rng.random() < 0.2:
            editor.remove(path)
            del entries[name]
            continue
        key = rng.choice(["description", "hint"])
        entry[key] = rng.choice([*TEXTS, 5, True, ["p"], {"k": "v"}])
        editor.set((*path, key), entry[key])
        for index in (2, 1, 0):
            if rng.random() < 0.4:
                editor.remove((*path, "messages", index))
                del entry["messages"][index]
            elif rng.random() < 0.3:
                entry["messages"][index] = {"text": rng.choice(TEXTS), "former": True}
                editor.set((*path, "messages", index), entry["messages"][index])
        for text in rng.sample(TEXTS, rng.randrange(3)):
            editor.append((*path, "messages"), text)
            entry["messages"].append(text)
        if not entry["messages"]:
            del entry["messages"]
    editor.save()
    after = (tmp_path / "errors.yaml").read_bytes().decode()
    assert (json.loads if before.startswith(('{"', '{\n  "')) else yaml.safe_load)(after) == data
    assert sorted(re.findall(r"# note\d+", after)) == sorted(re.findall(r"# note\d+", before))
    assert after.startswith(before[: before.index("errors")])
    assert after.endswith(before[before.index("last") :])


def test_a_warning_does_not_stop_an_edit(tmp_path):
    editor = opened(tmp_path, "a: &unused x\n")
    editor.set(("b",), 2)
    assert list(editor.edited().values()) == [b"a: &unused x\n\nb: 2\n"]


@pytest.mark.parametrize("content", ["a: 1\na: 2\n", "a: [", "- a\n", b"a: \xff\xfa\n"])
def test_a_faulty_file_is_refused(tmp_path, content):
    with pytest.raises(errors.CannotEditError, match="well-formed"):
        opened(tmp_path, content)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_root_leaves_the_catalog_and_its_outputs_to_their_owner(generated):
    files = [generated.catalog, generated.root / "reference.md"]
    for file in files:
        os.chown(file, 1234, 2345)
    assert generated.run("add", "Late").returncode == 0
    assert [("Late" in file.read_text(), file.stat().st_uid, file.stat().st_gid) for file in files] == [
        (True, 1234, 2345)
    ] * 2
