from shop_errors import CheckoutError, RefundDeniedError


def pay(till):
    raise CheckoutError(f"The till {till} is closed")


def refund(order):
    raise RefundDeniedError("till", order=order)
