"""A shop that sells pens and ink. Run it with `uvicorn service:app`."""

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from pydantic import BaseModel, Field
from shop_errors import CardDeclinedError, DeclineReason, ItemNotFoundError, OutOfStockError, PaymentError
from shop_errors.fastapi import install, responses

STOCK = {"pen": 3, "ink": 0}

app = FastAPI(title="Shop")
app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"])
install(app)


class Order(BaseModel):
    item: str = Field(examples=list(STOCK))
    quantity: int = Field(gt=0, examples=[1])
    card: str = Field(examples=["good", "expired", "slow"])


@app.get("/stock/{item}", responses=responses(ItemNotFoundError))
def in_stock(item: str) -> int:
    if item not in STOCK:
        raise ItemNotFoundError(item=item)
    return STOCK[item]


@app.post("/orders", responses=responses(ItemNotFoundError, OutOfStockError, PaymentError))
def place(order: Order) -> Order:
    left = in_stock(order.item)
    if order.quantity > left:
        raise OutOfStockError(item=order.item, left=left)
    charge(order.card)
    return order


def charge(card: str) -> None:
    """Stands in for a bank. The catalog's `match` rule turns its timeout into BankUnavailableError."""
    if card == "expired":
        raise CardDeclinedError(reason=DeclineReason.EXPIRED, card=card)
    if card == "slow":
        raise TimeoutError("no answer from bank.internal")
