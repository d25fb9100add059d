"""Edits of `catalog_edits.CATALOG` that take several keys at once, or that chance would seldom make."""

import yaml


def rename(data, random):
    old = random.choice(list(data["errors"]))
    data.update(yaml.safe_load(yaml.safe_dump(data, sort_keys=False).replace(old, f"{old}Two")))
    data["errors"][f"{old}Two"].setdefault(random.choice(["aliases", "renamed_from"]), []).append(old)


def swap_aliases_and_former_names(data, random):
    error = random.choice(list(data["errors"].values()))
    error["aliases"], error["renamed_from"] = error.get("renamed_from", []), error.get("aliases", [])


def retire_an_error(data, random):
    name = random.choice(list(data["errors"]))
    data["retired"][data["errors"].pop(name).get("code", name)] = {"summary": "Gone."}
    _orphan_children(data, name)


def retire_a_code(data, random):
    name = random.choice(["Parent", random.choice(list(data["errors"]))])
    error = data["errors"][name]
    data["retired"][error.get("code", "S-6")] = {"summary": "Gone."}
    error["code"] = "S-5"
    if random.random() < 0.5:
        _orphan_children(data, name)


def merge_two_errors(data, random):
    gone, kept = random.sample(list(data["errors"]), 2)
    del data["errors"][gone]
    data["errors"][kept].setdefault("renamed_from", []).append(gone)


def drop_uses(data, random):
    del data["uses"]


def move_an_output(data, random):
    key = random.choice(["typescript", "openapi", "json"])
    data["outputs"][key] = data["outputs"][key].replace("../", "../moved/")


def drop_a_hand_written_status(data, random):
    del data["errors"]["Unpaid"]["http_status"]


def drop_a_hand_written_alias(data, random):
    del data["errors"]["Unpaid"]["aliases"]


def give_a_hand_written_entry_a_generated_parent(data, random):
    data["errors"]["Ledger"]["extends"] = ["Parent"]


def drop_a_plain_hint(data, random):
    del data["errors"]["Price"]["hint"]


def _orphan_children(data, name):
    for error in data["errors"].values():
        if name in error.get("extends", ()):
            error["extends"] = [base for base in error["extends"] if base != name] or ["Exception"]


COMPOUND = {
    edit.__name__: edit
    for edit in (
        rename,
        swap_aliases_and_former_names,
        retire_an_error,
        retire_a_code,
        merge_two_errors,
        drop_uses,
        move_an_output,
        drop_a_hand_written_status,
        drop_a_hand_written_alias,
        give_a_hand_written_entry_a_generated_parent,
        drop_a_plain_hint,
    )
}
