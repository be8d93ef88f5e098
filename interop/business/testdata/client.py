"""client.py URL FOLDER: gets two orders in each format, and sends them back at twice the price.

FOLDER has what protoc has made of the file from brisk proto.
"""

import http.client
import sys
import urllib.parse
from decimal import Decimal
from uuid import UUID

import msgpack

sys.path.append(sys.argv[2])
import order_pb2

ORDER_ID = UUID("0192e5a1-7c3b-7def-8a41-5b6c7d8e9f00")
CUSTOMER_ID = UUID(bytes=b"0123456789abcdef")
PRICE = Decimal("12345678901234567890.05")

server = http.client.HTTPConnection(urllib.parse.urlsplit(sys.argv[1]).netloc, timeout=60)


def call(method, path, media_type, body=None):
    server.request(method, path, body, {"Accept": media_type, "Content-Type": media_type})
    response = server.getresponse()
    data = response.read()
    assert response.status == 200, (response.status, data)
    return data


for path, parent, fee, tip in ("/0", None, "0", None), ("/1", str(CUSTOMER_ID), "1.5", "2.5"):
    order = msgpack.unpackb(call("GET", path, "application/msgpack"))
    assert order == {
        "id": str(ORDER_ID), "customer": str(CUSTOMER_ID), "parent": parent, "status": "paid", "price": str(PRICE),
        "fee": fee, "tip": tip, "taxes": {"vat": "-0.19"}, "rate": "1.0825", "from": "49.46.50.51",
    }, order
    order["price"] = str(2 * Decimal(order["price"]))
    call("POST", path, "application/msgpack", msgpack.packb(order))

for path, parent, fee, tip in ("/0", "", "0", ""), ("/1", str(CUSTOMER_ID), "1.5", "2.5"):
    order = order_pb2.Order.FromString(call("GET", path, "application/x-protobuf"))
    assert (UUID(bytes=order.id), UUID(order.customer), order.parent) == (ORDER_ID, CUSTOMER_ID, parent), order
    assert order_pb2.Status.Name(order.status) == "STATUS_PAID", order
    assert (Decimal(order.price), order.fee, order.tip, order.rate) == (PRICE, fee, tip, "1.0825"), order
    assert (dict(order.taxes), getattr(order, "from")) == ({"vat": "-0.19"}, "49.46.50.51"), order
    order.price = str(2 * Decimal(order.price))
    call("POST", path, "application/x-protobuf", order.SerializeToString())
