"""Reads the stream at a URL as MessagePack and as Protobuf, and compares it with the JSON on standard input.

The second argument is the folder in which protoc has written reading_pb2.
"""

import gzip
import http.client
import json
import sys
import urllib.request

import msgpack
from google.protobuf.internal.decoder import _DecodeVarint
from google.protobuf.message import DecodeError

url, folder = sys.argv[1:]
sys.path.insert(0, folder)
from reading_pb2 import Reading

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(address, accept, coding="identity"):
    return opener.open(urllib.request.Request(address, headers={"Accept": accept, "Accept-Encoding": coding}))


def read_msgpack(data):
    unpacker = msgpack.Unpacker()
    unpacker.feed(data)
    return list(unpacker)


def read_protobuf(data):
    rows, at = [], 0
    while at < len(data):
        length, at = _DecodeVarint(data, at)
        message = Reading.FromString(data[at : at + length])
        rows.append({"n": message.n, "text": message.text})
        at += length
    return rows


def fails(call, argument, error):
    try:
        call(argument)
    except error:
        return True
    return False


want = json.load(sys.stdin.buffer)
for accept, read, error in [
    ("application/msgpack", read_msgpack, msgpack.FormatError),
    ("application/x-protobuf", read_protobuf, DecodeError),
]:
    assert read(fetch(url, accept).read()) == want, accept
    assert read(gzip.decompress(fetch(url, accept, "gzip").read())) == want, accept
    try:
        fetch(url + "?fail", accept).read()
    except http.client.IncompleteRead as cut:
        assert fails(read, cut.partial, error), f"{accept}: what there is of a cut-off stream parses"
    else:
        sys.exit(f"{accept}: a cut-off stream has passed for whole")
