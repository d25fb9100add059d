"""A program written against the one module that 224e640 made of its till.yaml."""

import till_errors as errors
from caller import declared, main


def samples():
    denied = errors.DrawerError(number=3, why="jammed", token="hunter2")
    denied.errno, denied.filename = 13, "drawer"
    return {"denied": denied, "base": errors.TillError("Own words"), "plain": errors.PriceError("a", 1)}


def answers():
    described = {**samples(), "builtin": KeyError("No key A"), "another's builtin": KeyError("other")}
    return {name: errors.describe(error) for name, error in described.items()} | {"old": declared(errors.StuckError)}


if __name__ == "__main__":
    main(errors, samples, answers)
