import { type AnyError, fromProblem } from "./errors.js";

export interface Order {
  item: string;
  quantity: number;
  card: string;
}

/** Throws the error that the service raised. */
export async function placeOrder(shop: string, order: Order): Promise<Order> {
  const response = await fetch(new URL("orders", shop), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(order),
  });
  // A proxy may answer with a page, and then there is no JSON.
  if (!response.ok) throw fromProblem(await response.json().catch(() => null));
  return (await response.json()) as Order;
}

/** What to tell the customer. If the catalog gains an error, `tsc` fails until it has a case here. */
export function advice(error: AnyError): string {
  switch (error.name) {
    case "OutOfStockError":
      return `We have ${error.fields.left} left.`;
    case "BankUnavailableError":
      return `Try again in ${error.fields.retry_after} seconds.`;
    case "CardDeclinedError":
      return error.hint ?? error.message;
    case "RequestInvalidError":
    case "ItemNotFoundError":
    case "PaymentError":
    case "ShopError":
      return error.message;
  }
}
