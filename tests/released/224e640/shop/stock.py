class StockError(Exception):
    pass


class RecalledError(StockError):
    pass


def take(item, count, shelf):
    if count < 1:
        raise ValueError(f"The count must be positive, not {count}")
    if shelf is None:
        raise StockError(f"No shelf has {item}")
    if shelf.is_locked:
        raise StockError(f"The shelf {shelf} is being counted")
    if item in shelf.recalled:
        raise RecalledError(f"{item} was recalled — don't sell it")
    if count > shelf.count:
        raise StockError(f"Only {shelf.count} of {item} are left")
